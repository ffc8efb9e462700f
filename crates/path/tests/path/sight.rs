//! Lines against plain geometry: a line touches a cell if some point of it is nearest to that centre.

use gridwise_grid::{
    AnyTopology, Cell, Cube, Diamond, Hex, Rng, Size, Size3, Square, Stagger, Topology, Wrap,
};
use gridwise_path::Diagonal::{Always, NoWalls};
use gridwise_path::{PathMap, Unit};

use crate::{map, open, points};

type Vector = [f64; 3];

/// The centre of the cell at any point, on the map or off it.
fn center(topology: &AnyTopology, [x, y, z]: [i32; 3]) -> Vector {
    let (stagger, pitch) = match topology {
        AnyTopology::Hex(hex) => (hex.stagger(), 0.75_f64.sqrt()),
        AnyTopology::Diamond(diamond) => (diamond.stagger(), 0.5),
        _ => return [x, y, z].map(f64::from),
    };
    let (along, line) = if stagger.is_rows() { (x, y) } else { (y, x) };
    [
        f64::from(along) + if stagger.is_pushed((x, y).into()) { 0.5 } else { 0.0 },
        f64::from(line) * pitch,
        z.into(),
    ]
}

fn touches(map: &PathMap, [from, to, cell]: [Cell; 3]) -> bool {
    let at = |cell| map.point3(cell).map(|point| [point.x, point.y, point.z]).unwrap();
    let [start, end, own] = [from, to, cell].map(|cell| center(map.topology(), at(cell)));
    let squared =
        |a: Vector, b: Vector| (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>();
    let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
    for shift in (0..75).map(|n| [n % 5 - 2, n / 5 % 5 - 2, n / 25 - 1]) {
        let other =
            center(map.topology(), std::array::from_fn(|axis| at(cell)[axis] + shift[axis]));
        let [first, last] =
            [start, end].map(|point| squared(point, other) - squared(point, own) + 1e-9);
        match (first < 0.0, last < 0.0) {
            (true, true) => return false,
            (true, false) => enter = enter.max(first / (first - last)),
            (false, true) => leave = leave.min(first / (first - last)),
            (false, false) => {}
        }
    }
    enter <= leave
}

#[test]
fn sight_and_smoothing_agree_with_geometry() {
    for seed in 0..160 {
        let (mut rng, size, stagger) =
            (Rng::new(seed), Size::new(9, 9).unwrap(), Stagger::ALL[seed as usize / 4 % 4]);
        let mut map = match seed % 4 {
            0 => PathMap::new(Square::eight(size)),
            1 => PathMap::new(Hex::new(size, stagger)),
            2 => PathMap::new(Diamond::eight(size, stagger)),
            _ => PathMap::new(Cube::new(Size3::new(5, 4, 4).unwrap())),
        };
        // A shortcut along the ragged border of a staggered map would leave the map.
        let inner = |&cell: &Cell| {
            seed % 4 == 3
                || map
                    .point(cell)
                    .is_some_and(|at| (1..8).contains(&at.x) && (1..8).contains(&at.y))
        };
        let cells: Vec<_> = map.topology().cells().filter(inner).collect();
        let walls: Vec<_> = map.topology().cells().filter(|_| rng.chance(0.1)).collect();
        walls.iter().for_each(|&wall| map.set_wall(wall, true).unwrap());
        let is_clear = |from, to| {
            walls.iter().all(|&wall| wall == from || wall == to || !touches(&map, [from, to, wall]))
        };
        for _ in 0..25 {
            let [from, to] = [0; 2].map(|_| Cell::new(rng.index(map.topology().cell_count())));
            assert_eq!(
                map.line_of_sight(from, to),
                Ok(is_clear(from, to)),
                "seed {seed}: {:?}",
                points(&map, &[from, to])
            );
            let [from, to] = [0; 2].map(|_| *rng.choose(&cells).unwrap());
            let route = map.find_path(from, to).unwrap();
            let smooth = map.smooth(route.cells(), &Unit::new()).unwrap();
            assert!(smooth.windows(2).all(|leg| is_clear(leg[0], leg[1])), "seed {seed}");
            assert!(smooth.len() <= 2 || !is_clear(from, to), "seed {seed}");
            assert_eq!(
                (smooth.first(), smooth.last()),
                (route.cells().first(), route.cells().last())
            );
        }
    }
}

#[test]
fn sight_goes_the_short_way_and_stops_at_a_closed_side() {
    let mut map = PathMap::new(Square::eight(Size::new(9, 1).unwrap()).wrapped(Wrap::X));
    map.set_wall((4, 0), true).unwrap();
    assert_eq!(map.line_of_sight((1, 0), (7, 0)), Ok(true));
    map.set_side((0, 0), Square::WEST, true).unwrap();
    assert_eq!(map.line_of_sight((7, 0), (1, 0)), Ok(false));
}

#[test]
fn smoothing_respects_costs_closures_and_size() {
    let smoothed = |map: &PathMap, unit: &Unit<'static>, to| {
        let route = map.find(&gridwise_path::Query::new((0, 0), to).unit(unit)).unwrap();
        map.smooth(route.cells(), unit).unwrap().len()
    };
    assert_eq!(smoothed(&open(9, 9, Always), &Unit::new(), (8, 3)), 2);
    assert!(smoothed(&map("..9../.....", NoWalls), &Unit::new(), (4, 0)) > 2);
    let shy = Unit::new().edge_cost(1.0, |step| (step.to.index() != 2).then_some(step.cost));
    assert!(smoothed(&open(5, 2, NoWalls), &shy, (4, 0)) > 2);
    let pillar = map("......./...#.../......./.......", NoWalls);
    assert_eq!(smoothed(&pillar, &Unit::new(), (5, 0)), 2);
    assert!(smoothed(&pillar, &Unit::new().size(2), (5, 0)) > 2);
}

#[test]
fn sight_through_the_corner_of_eight_cubes_touches_all_their_inner_sides() {
    let cube = Cube::new(Size3::new(2, 2, 2).unwrap());
    for (cell, (side, _)) in cube.cells().flat_map(|at| cube.neighbors(at).map(move |it| (at, it)))
    {
        let mut map = PathMap::new(cube);
        map.set_side(cell, side, true).unwrap();
        assert_eq!(map.line_of_sight((0, 0, 0), (1, 1, 1)), Ok(false), "{cell:?} {side:?}");
    }
}

#[test]
fn smoothed_legs_cost_their_length_their_ground_and_their_bends() {
    let cost = |map: &PathMap, unit: Unit<'static>, to| {
        let route = map.find(&gridwise_path::Query::new((0, 0), to).unit(&unit)).unwrap();
        map.smooth_cost(route.cells(), &unit).unwrap()
    };
    let never = gridwise_path::Diagonal::Never;
    assert_eq!(cost(&open(10, 3, never), Unit::new(), (9, 2)), Some(85_f64.sqrt()));
    assert_eq!(cost(&map("3333/3333", NoWalls), Unit::new(), (3, 1)), Some(3.0 * 10_f64.sqrt()));
    assert_eq!(cost(&map("1152", NoWalls), Unit::new().turn_cost(9.0), (3, 0)), Some(8.0));
    assert_eq!(cost(&map(".#/..", NoWalls), Unit::new().turn_cost(9.0), (1, 1)), Some(11.0));
    let mut split = map("..#..", NoWalls);
    assert_eq!(cost(&split, Unit::new(), (4, 0)), None);
    split.add_portal((1, 0), (3, 0), 0.5).unwrap();
    assert_eq!(cost(&split, Unit::new().turn_cost(9.0), (4, 0)), Some(2.5));
    let hexes = PathMap::new(Hex::new(Size::new(3, 5).unwrap(), Stagger::OddRows));
    assert_eq!(cost(&hexes, Unit::new(), (1, 4)), Some(13_f64.sqrt()));
}
