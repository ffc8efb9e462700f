//! Crowds: stepped, planned and validated.

mod games;
mod plans;
mod random;
mod validator;

use gridwise_grid::Cell;
use gridwise_path::{Activity, Crowd, PathMap};

/// Steps a crowd, and has the validator check the tick. A unit on which a wall was built is excused.
fn checked_step(crowd: &mut Crowd, map: &PathMap) {
    let before: Vec<_> = crowd.units().collect();
    crowd.step(map).unwrap();
    let (mut paths, mut sizes) = (Vec::new(), Vec::new());
    for (before, after) in before.iter().zip(crowd.units()) {
        let unit = gridwise_path::Unit::new().size(after.size);
        let fits =
            |cell| matches!(map.check(&[cell], &unit).unwrap(), gridwise_path::Check::Clear { .. });
        assert_eq!(crowd.unit_at(after.cell), Some(after.id));
        if after.progress < 1.0 {
            let behind = crowd.unit(crowd.unit_at(after.from).unwrap()).unwrap();
            assert!(behind.progress <= after.progress, "nobody runs into a slow unit");
        }
        if before.progress < 1.0 {
            assert_eq!((before.from, before.cell), (after.from, after.cell));
        } else {
            assert_eq!(before.cell, after.from);
        }
        if fits(before.cell) {
            paths.push([before.cell, after.cell]);
            sizes.push(after.size);
        }
    }
    assert_eq!(map.check_plan(&paths, &sizes).unwrap(), None, "tick {}: {paths:?}", crowd.ticks());
}

/// Steps until the crowd is settled, which must not take more than so many ticks.
#[track_caller]
fn settle(crowd: &mut Crowd, map: &PathMap, most: u64) -> u64 {
    for ticks in 0..=most {
        if crowd.is_settled() {
            return ticks;
        }
        checked_step(crowd, map);
    }
    let late: Vec<_> = crowd.units().filter(|unit| unit.state != Activity::Arrived).collect();
    panic!(
        "{} units are not settled after {most} ticks: {:?}",
        late.len(),
        &late[..late.len().min(5)]
    );
}

fn cells(crowd: &Crowd) -> Vec<Cell> {
    crowd.units().map(|unit| unit.cell).collect()
}

fn all_are(crowd: &Crowd, state: Activity) -> bool {
    crowd.units().all(|unit| unit.state == state)
}
