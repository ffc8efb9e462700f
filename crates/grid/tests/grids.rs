//! Grids, bit grids, windows and regions against their plain definitions.

use gridwise_grid::{
    Cell, Error, Grid, Point, Point3, Regions, Size, Size3, Square, Topology, Wrap,
};
use proptest::prelude::*;

fn grids<T: Arbitrary>(widest: u32, tallest: u32) -> impl Strategy<Value = Grid<T>> {
    (1..=widest, 1..=tallest).prop_flat_map(|(width, height)| {
        let size = Size::new(width, height).unwrap();
        prop::collection::vec(any::<T>(), size.area())
            .prop_map(move |values| Grid::from_vec(size, values).unwrap())
    })
}

fn wraps() -> impl Strategy<Value = Wrap> {
    prop::sample::select(&[Wrap::NONE, Wrap::X, Wrap::Y, Wrap::XY])
}

proptest! {
    #[test]
    fn a_window_holds_what_lies_around_its_centre(
        grid in grids::<u16>(6, 6), x in -9..15, y in -9..15, radius in 0..9, wrap in wraps(),
    ) {
        let window = grid.window(Point::new(x, y), radius as u32, wrap, 7).unwrap();
        prop_assert_eq!(window.size(), Size::new(2 * radius as u32 + 1, 2 * radius as u32 + 1)?);
        for (at, &value) in window.iter() {
            let source = wrap.resolve(at + Point::new(x - radius, y - radius), grid.size());
            prop_assert_eq!(value, source.map_or(7, |source| grid[source]));
        }
    }

    #[test]
    fn turns_and_mirrors_compose(grid in grids::<u8>(5, 5)) {
        prop_assert_eq!(&grid.turned().turned().turned().turned(), &grid);
        prop_assert_eq!(grid.transposed().mirrored(), grid.turned());
    }

    #[test]
    fn regions_are_the_closure_of_the_edges(open in grids::<bool>(6, 6), wrap in wraps()) {
        let square = Square::four(open.size()).wrapped(wrap);
        let mut lowest: Vec<Cell> = square.cells().collect();
        for cell in square.cells().flat_map(|_| square.cells()).filter(|&cell| open[cell]) {
            for (_, next) in square.neighbors(cell).filter(|&(_, next)| open[next]) {
                lowest[next.index()] = lowest[next.index()].min(lowest[cell.index()]);
            }
        }
        let regions = Regions::new(&square, |cell| open[cell]);
        for a in square.cells() {
            let joined = |b: &Cell| open[a] && lowest[a.index()] == lowest[b.index()];
            prop_assert!(square.cells().all(|b| regions.connected(a, b) == joined(&b)));
            let size = regions.of(a).map_or(0, |region| regions.sizes()[region]);
            prop_assert_eq!(size, square.cells().filter(joined).count());
        }
    }
}

#[test]
fn closed_edges_part_regions() {
    let square = Square::four(Size::new(3, 2).unwrap());
    let sideways = |_, dir, _| dir == Square::EAST || dir == Square::WEST;
    assert_eq!(Regions::with_edges(&square, |_| true, sideways).sizes(), [3, 3]);
}

#[test]
fn bad_shapes_are_refused() {
    let ragged = Grid::from_rows(["ab", "ab", "a"].map(str::chars));
    assert_eq!(ragged, Err(Error::Ragged { row: 2, expected: 2, found: 1 }));
    assert_eq!(Grid::from_rows(["", ""].map(str::chars)), Err(Error::Empty));
    let grid = Grid::filled(Size::new(2, 2).unwrap(), 0);
    assert!(Grid::from_vec(grid.size(), vec![0; 3]).is_err());
    let vast = grid.window(Point::new(0, 0), u32::MAX, Wrap::XY, 0);
    assert!(matches!(vast, Err(Error::TooLarge { .. })));
    let far = grid.window(Point::new(i32::MIN, i32::MAX), 1, Wrap::NONE, 9).unwrap();
    assert_eq!(far.values(), [9; 9]);
}

#[test]
fn options_parse_as_they_print() {
    assert_eq!(" -3, 4".parse(), Ok(Point::new(-3, 4)));
    assert_eq!("1,2".parse(), Ok(Point3::new(1, 2, 0)));
    assert_eq!("48X32".parse::<Size>().unwrap().to_string(), "48x32");
    assert_eq!("4x3x2".parse::<Size3>().unwrap().to_string(), "4x3x2");
    assert_eq!("XY".parse(), Ok(Wrap::XY));
    assert_eq!("none".parse(), Ok(Wrap::NONE));
    for bad in ["", "3", "3,4,5", "3;4", "1.5,2", "3,"] {
        assert!(bad.parse::<Point>().unwrap_err().to_string().contains("write X,Y"));
    }
    for bad in ["", "0x4", "-1x4", "4", "99999x99999"] {
        assert!(bad.parse::<Size>().is_err(), "{bad}");
    }
    for bad in ["", "yes", "xx", "both"] {
        assert!(bad.parse::<Wrap>().is_err(), "{bad}");
    }
}
