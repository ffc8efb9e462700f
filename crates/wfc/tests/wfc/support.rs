//! Rule sets and checks that the tests share.

use std::collections::HashSet;

use gridwise_grid::{Cell, Grid, Point, Size, Square, Topology, Wrap};
use gridwise_wfc::{Generator, Outcome, Rules, Unsolvable, Value};

pub(crate) fn size(width: u32, height: u32) -> Size {
    Size::new(width, height).unwrap()
}

pub(crate) fn square(width: u32, height: u32) -> Square {
    Square::four(size(width, height))
}

pub(crate) fn at(square: &Square, x: i32, y: i32) -> Cell {
    square.size().cell(Point::new(x, y)).unwrap()
}

/// A grid from rows split by `/`.
pub(crate) fn grid(rows: &str) -> Grid<char> {
    Grid::from_rows(rows.split('/').map(str::chars)).unwrap()
}

/// Rules in which anything may touch anything.
pub(crate) fn free(topology: &impl Topology, tiles: &str) -> Rules<char> {
    let rules = Rules::builder(topology);
    tiles.chars().fold(rules, |rules, tile| rules.neighbors(tile, tiles.chars())).build().unwrap()
}

pub(crate) fn rooms() -> Grid<char> {
    grid(
        "############/#....####..#/#..........#/#....####..#/##.######.##/##.######.##/\
         #...####...#/#..........#/#...####...#/############",
    )
}

/// Pipes that never end or branch, numbered by the bits of their open sides. They must close into
/// loops, which makes contradictions common.
pub(crate) fn pipes() -> Rules<u8> {
    let shapes = (0..16_u8).filter(|shape| shape.count_ones() == 2 || *shape == 0);
    let square = square(1, 1);
    let sides = shapes.flat_map(|shape| square.dirs().map(move |dir| (shape, dir)));
    let socket = |shape: u8, dir: usize| if shape >> dir & 1 == 1 { "pipe" } else { "blank" };
    let rules = sides.fold(Rules::builder(&square), |rules, (shape, dir)| {
        rules.socket(shape, dir, socket(shape, dir.index()))
    });
    rules.build().unwrap()
}

pub(crate) fn solve<V: Value>(generator: &Generator<V>) -> Vec<V> {
    let solution = generator.run().unwrap().solution().unwrap();
    solution.values().flatten().cloned().collect()
}

pub(crate) fn text(generator: &Generator<char>) -> String {
    solve(generator).into_iter().collect()
}

/// Every different output of many seeds, sorted.
pub(crate) fn outputs(generator: &Generator<char>) -> Vec<String> {
    let all: HashSet<_> = (0..200).map(|seed| text(&generator.clone().seed(seed))).collect();
    let mut all = Vec::from_iter(all);
    all.sort();
    all
}

pub(crate) fn refuted<V: Value>(generator: &Generator<V>) -> Unsolvable<V> {
    match generator.run().unwrap() {
        Outcome::Unsolvable(why) => why,
        other => panic!("expected no solution, got {other:?}"),
    }
}

/// Checks every edge against rules whose tiles are their values.
pub(crate) fn assert_obeys<V: Value>(rules: &Rules<V>, topology: &impl Topology, values: &[V]) {
    assert_eq!(values.len(), topology.cell_count());
    let tile = |cell: Cell| rules.values().iter().position(|v| *v == values[cell.index()]).unwrap();
    for cell in topology.cells() {
        for (dir, next) in topology.neighbors(cell) {
            let fits = rules.neighbors(tile(cell), dir).any(|other| other == tile(next));
            assert!(fits, "{cell:?} and {next:?} may not touch");
        }
    }
}

/// Every `side` by `side` window of a grid.
pub(crate) fn windows<V: Value>(grid: &Grid<V>, side: u32, wrap: Wrap) -> Vec<Vec<V>> {
    let window = |origin: Point| {
        let points = size(side, side).points().map(|at| wrap.resolve(origin + at, grid.size()));
        points.map(|point| Some(grid[point?].clone())).collect::<Option<Vec<V>>>()
    };
    grid.size().points().filter_map(window).collect()
}

/// Checks that every window of the output is one of the rules' patterns.
pub(crate) fn assert_made_of_patterns<V: Value>(rules: &Rules<V>, output: &Grid<V>, wrap: Wrap) {
    let pattern = |tile| rules.pattern(tile).cloned().collect::<Vec<V>>();
    let known: HashSet<_> = (0..rules.tile_count()).map(pattern).collect();
    let seen = windows(output, rules.pattern_size() as u32, wrap);
    assert!(!seen.is_empty());
    seen.iter().for_each(|window| assert!(known.contains(window), "{window:?} is no pattern"));
}
