//! Fields of view against single rays, tried at every slope where anything can change.

use gridwise_grid::{Axial, Cell, Diamond, Hex, Point, Rng, Size, Square, Stagger, Topology, Wrap};
use gridwise_path::Diagonal::NoWalls;
use gridwise_path::{PathMap, View, ViewQuery};

use crate::{map, open, points};

const SIDE: i32 = 11;

/// The cell that lies so many rows ahead and columns across in a sector, on the map or off it.
fn locate(stagger: Option<Stagger>, eye: Point, sector: usize, row: i32, column: i32) -> Point {
    let mix = |ahead: (i32, i32), across: (i32, i32)| {
        (row * ahead.0 + column * across.0, row * ahead.1 + column * across.1)
    };
    let Some(stagger) = stagger else {
        let steps = [(0, -1), (1, 0), (0, 1), (-1, 0)];
        return eye + Point::from(mix(steps[sector], steps[(sector + 1) % 4]));
    };
    let steps = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];
    let ((q, r), eye) = (mix(steps[sector], steps[(sector + 2) % 6]), stagger.to_axial(eye));
    stagger.to_point(Axial::new(eye.q + q, eye.r + r))
}

fn plain_view(map: &PathMap, stagger: Option<Stagger>, eye: Point, radius: f64) -> Vec<Cell> {
    let (sectors, first) = if stagger.is_some() { (6, 0) } else { (4, -1) };
    let mut seen = vec![map.cell(eye).unwrap()];
    for (sector, row) in (0..sectors).flat_map(|sector| (1..2 * SIDE).map(move |row| (sector, row)))
    {
        for column in first * row..=row {
            let Ok(cell) = map.cell(locate(stagger, eye, sector, row, column)) else { continue };
            let passes = |slope: f64| {
                let is_clear = |row: i32| {
                    let at =
                        locate(stagger, eye, sector, row, (slope * f64::from(row)).round() as i32);
                    map.cell(at).is_err() || !map.is_opaque(at)
                };
                (f64::from(first)..=1.0).contains(&slope) && (1..row).all(is_clear)
            };
            let beside = |slope: f64| [slope - 1e-9, slope + 1e-9];
            let is_seen = if map.is_opaque(cell) {
                let edges = (1..=row).flat_map(|row| {
                    (-row..=row).map(move |at| (f64::from(at) + 0.5) / f64::from(row))
                });
                let hits = |slope: &f64| (slope * f64::from(row)).round() as i32 == column;
                edges.flat_map(beside).filter(hits).any(passes)
            } else {
                beside(f64::from(column) / f64::from(row)).into_iter().any(passes)
            };
            let distance =
                f64::from(row).hypot(if stagger.is_some() { 0.0 } else { column.into() });
            seen.extend((is_seen && distance <= radius).then_some(cell));
        }
    }
    seen.sort_unstable();
    seen.dedup();
    seen
}

fn scatter(map: &mut PathMap, rng: &mut Rng, count: u64) {
    for _ in 0..count {
        let cell = Cell::new(rng.index(map.topology().cell_count()));
        match rng.below(4) {
            0 => map.set_opaque(cell, [None, Some(false), Some(true)][rng.index(3)]).unwrap(),
            kind => map.set_wall(cell, kind > 1).unwrap(),
        }
    }
}

#[test]
fn shadows_agree_with_single_rays() {
    let (size, mut view) = (Size::new(SIDE as u32, SIDE as u32).unwrap(), View::default());
    for seed in 0..120 {
        let (mut rng, stagger) = (Rng::new(seed), Stagger::ALL.get(seed as usize % 8).copied());
        let mut map = match stagger {
            Some(stagger) => PathMap::new(Hex::new(size, stagger)),
            None => PathMap::new(Square::eight(size)),
        };
        for _ in 0..4 {
            scatter(&mut map, &mut rng, 12);
            let eye = size.point(Cell::new(rng.index(size.area())));
            let radius = if rng.chance(0.5) { f64::INFINITY } else { rng.below(16) as f64 / 2.0 };
            view.update(&map, &ViewQuery::new(eye).radius(radius)).unwrap();
            let mut cells = view.cells().to_vec();
            cells.sort_unstable();
            assert_eq!(cells, plain_view(&map, stagger, eye, radius), "seed {seed}");
            assert!(
                map.topology().cells().all(|cell| view.contains(cell) == cells.contains(&cell))
            );
        }
    }
}

#[test]
fn clear_cells_see_each_other_or_neither_does() {
    for seed in 0..48 {
        let (mut rng, size) = (Rng::new(seed), Size::new(8, 10).unwrap());
        let (stagger, wrap) =
            (Stagger::ALL[rng.index(4)], [Wrap::NONE, Wrap::X, Wrap::XY][rng.index(3)]);
        let mut map = match seed % 3 {
            0 => PathMap::new(Square::four(size).wrapped(wrap)),
            1 => PathMap::new(Hex::new(size, stagger).wrapped(wrap).unwrap()),
            _ => PathMap::new(Diamond::four(size, stagger).wrapped(wrap).unwrap()),
        };
        assert_eq!(map.view(&ViewQuery::new((0, 3))).unwrap().cells().len(), 80, "seed {seed}");
        scatter(&mut map, &mut rng, 20);
        let clear: Vec<_> = map.topology().cells().filter(|&cell| !map.is_opaque(cell)).collect();
        let views: Vec<_> =
            clear.iter().map(|&eye| (eye, map.view(&ViewQuery::new(eye)).unwrap())).collect();
        for (eye, view) in &views {
            let count = map.topology().cells().filter(|&cell| view.contains(cell)).count();
            assert_eq!((view.cells()[0], view.cells().len()), (*eye, count), "seed {seed}");
        }
        for ((a, from_a), (b, from_b)) in
            views.iter().flat_map(|a| views.iter().map(move |b| (a, b)))
        {
            assert_eq!(from_a.contains(*b), from_b.contains(*a), "seed {seed}");
            assert!(from_a.contains(*b) || !map.line_of_sight(*a, *b).unwrap(), "seed {seed}");
        }
    }
}

#[test]
fn a_cone_keeps_its_edges_and_a_closed_side_hides_what_is_behind_it() {
    let seen = |map: &PathMap, query: ViewQuery| {
        let mut cells = points(map, map.view(&query).unwrap().cells());
        cells.sort_unstable();
        cells
    };
    let eastward = ViewQuery::new((1, 1)).cone(90.0, 90.0);
    assert_eq!(seen(&open(3, 3, NoWalls), eastward), [(1, 1), (2, 0), (2, 1), (2, 2)]);
    let upward = ViewQuery::new((1, 1)).cone(0.0, 60.0).radius(1.0);
    let hexes = |stagger| PathMap::new(Hex::new(Size::new(3, 3).unwrap(), stagger));
    assert_eq!(seen(&hexes(Stagger::OddRows), upward), [(1, 0), (1, 1), (2, 0)]);
    assert_eq!(seen(&hexes(Stagger::OddColumns), upward), [(1, 0), (1, 1)]);

    let mut hall = map("....", NoWalls);
    hall.set_side((1, 0), Square::EAST, true).unwrap();
    assert_eq!(seen(&hall, ViewQuery::new((0, 0))), [(0, 0), (1, 0)]);
    hall.set_wall((2, 0), true).unwrap();
    assert_eq!(seen(&hall, ViewQuery::new((0, 0))), [(0, 0), (1, 0), (2, 0)], "but not a wall");

    // Light passes the corner of a wall, but not the closed sides that run on from it.
    let mut yard = map("...../.#.../...../.....", NoWalls);
    (0..5).for_each(|x| yard.set_side((x, 1), Square::NORTH, true).unwrap());
    for eye in (0..5).map(|x| (x, 0)) {
        assert!(seen(&yard, ViewQuery::new(eye)).iter().all(|&at| at.1 == 0 || at == (1, 1)));
    }
}
