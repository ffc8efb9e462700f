//! The validator names the first fault of a plan.

use gridwise_grid::Cell;
use gridwise_path::{Diagonal, Error};

fn verdict(rows: &str, paths: &[&[(i32, i32)]], sizes: &[u32]) -> String {
    let map = crate::map(rows, Diagonal::NoWalls);
    let cells = |path: &&[(i32, i32)]| path.iter().map(|&at| map.cell(at).unwrap()).collect();
    let paths: Vec<Vec<_>> = paths.iter().map(cells).collect();
    map.check_plan(&paths, sizes).unwrap().map_or("fine".into(), |fault| fault.to_string())
}

#[test]
fn each_kind_of_fault_is_named() {
    let open = "..../..../....";
    let (east, west) = (&[(0, 0), (1, 0), (2, 0)][..], &[(3, 0), (2, 0), (1, 0)][..]);
    assert_eq!(verdict(open, &[east, west], &[]), "at tick 2, units 0 and 1 swap cells at 2,0");
    assert_eq!(verdict(open, &[east, &[(2, 0)]], &[]), "at tick 2, units 0 and 1 are both on 2,0");
    assert_eq!(
        verdict(open, &[&[(1, 1)], &[(1, 1)]], &[]),
        "at tick 0, units 0 and 1 are both on 1,1"
    );
    assert_eq!(
        verdict(open, &[&[(0, 0), (1, 1)], &[(0, 1), (1, 0)]], &[]),
        "at tick 1, units 0 and 1 cross on diagonals at 1,1"
    );
    assert_eq!(verdict(open, &[&[(0, 0), (2, 0)]], &[]), "at tick 1, unit 0 cannot step to 2,0");
    assert_eq!(verdict(".#/..", &[&[(0, 0), (1, 1)]], &[]), "at tick 1, unit 0 cannot step to 1,1");
    assert_eq!(verdict(".#/..", &[&[(1, 0)]], &[]), "at tick 0, unit 0 cannot stand on 1,0");
    assert_eq!(
        verdict(open, &[east, &[(3, 1)]], &[2, 1]),
        "at tick 2, units 0 and 1 are both on 3,1"
    );
}

#[test]
fn following_and_circling_are_allowed() {
    let ring = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)];
    assert_eq!(verdict("../..", &ring.windows(2).collect::<Vec<_>>(), &[]), "fine");
    assert_eq!(verdict("..../....", &[&[(0, 0), (1, 0)], &[(2, 1), (3, 1)]], &[2, 1]), "fine");
}

#[test]
fn what_is_no_plan_is_refused() {
    let map = crate::open(2, 2, Diagonal::Never);
    assert_eq!(
        map.check_plan(&[vec![Cell::new(0)], vec![]], &[]),
        Err(Error::EmptyPath { unit: 1 })
    );
    assert!(matches!(map.check_plan(&[[Cell::new(4)]], &[]), Err(Error::OffMap { .. })));
    assert!(map.check_plan(&[[Cell::new(0)]], &[1, 1]).is_err());
}
