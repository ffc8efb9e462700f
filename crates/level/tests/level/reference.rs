//! Generation on the original WaveFunctionCollapse samples, and on every built-in.

use std::collections::HashSet;

use gridwise_formats::Disk;
use gridwise_formats::Map;
use gridwise_grid::{Budget, Point, Size, Size3, Square, Topology, Wrap};
use gridwise_level::{BUILT_INS, BatchEntry, Placed, Request, Source};

fn entries() -> Option<Vec<BatchEntry>> {
    let entries = BatchEntry::load_all(&Disk, &gridwise_testkit::data("wfc/samples.xml")?).unwrap();
    Some(entries.into_iter().map(Result::unwrap).collect())
}

fn generate(source: &Source, request: &Request, seed: u64) -> Map {
    source.generate(request, seed).unwrap()
}

fn square(side: u32) -> Request {
    Request::of_size(Size::new(side, side).unwrap())
}

/// Checks every window of a map against the patterns, or every edge against the tiles' pairs.
pub(crate) fn assert_obeys(source: &Source, map: &Map, wrap: Wrap) {
    let rules = source.rules();
    let pattern = |tile| rules.pattern(tile).copied().collect::<Vec<u32>>();
    if rules.pattern_size() > 1 {
        let known: HashSet<_> = (0..rules.tile_count()).map(pattern).collect();
        let side = Size::from_lengths(rules.pattern_size(), rules.pattern_size()).unwrap();
        let grid = map.layers().next().unwrap();
        let window = |origin: Point| -> Option<Vec<u32>> {
            side.points().map(|at| Some(grid[wrap.resolve(origin + at, grid.size())?])).collect()
        };
        return assert!(grid.size().points().filter_map(window).all(|it| known.contains(&it)));
    }
    let topology = source.topology(map.size(), wrap).unwrap();
    let mut allowed = HashSet::new();
    for (tile, dir) in
        (0..rules.tile_count()).flat_map(|tile| topology.dirs().map(move |dir| (tile, dir)))
    {
        allowed.extend(
            rules.neighbors(tile, dir).map(|other| (pattern(tile)[0], dir, pattern(other)[0])),
        );
    }
    for (cell, &value) in topology.cells().zip(map.cells()) {
        let fits = |(dir, to): (_, gridwise_grid::Cell)| {
            allowed.contains(&(value, dir, map.cells()[to.index()]))
        };
        assert!(topology.neighbors(cell).all(fits), "at {}", map.name(cell));
    }
}

/// Checks that four chunks have valid seams, differ, and are the same when asked for alone.
fn assert_endless(source: &Source, side: u32) {
    let size = Size3::new(side, side, source.default_size().depth()).unwrap();
    let mut world =
        source.world(&Request::of_size(size), 7, Budget::new()).unwrap().solved().unwrap();
    let whole = world.chunks((-1, -1), (0, 0), 1, &Budget::new(), || ()).unwrap();
    assert_obeys(source, &whole, Wrap::NONE);
    let mut seen = HashSet::new();
    for at in [(0, 0), (-1, 0), (-1, -1), (0, -1)].map(Point::from) {
        let alone = world.chunk(at).unwrap();
        for (index, value) in alone.cells().iter().enumerate() {
            let cell = whole.cell(alone.point(gridwise_grid::Cell::new(index))).unwrap();
            assert_eq!(whole.cells()[cell.index()], *value);
        }
        assert!(seen.insert(alone.cells().to_vec()), "chunk {at} repeats another");
    }
}

#[test]
fn rule_counts_match_the_reference() {
    let (Some(entries), Some(table)) = (entries(), gridwise_testkit::data("wfc/expected.tsv"))
    else {
        return;
    };
    let table = std::fs::read_to_string(table).unwrap();
    assert_eq!((entries.len(), table.lines().count()), (88, 89));
    for (entry, line) in entries.iter().zip(table.lines().skip(1)) {
        let source = entry.source(&Disk).unwrap();
        let rules = source.rules();
        let pairs =
            |dir| (0..rules.tile_count()).flat_map(|tile| rules.neighbors(tile, dir)).count();
        let scale = source.template().tile_size().map_or(1, Size::width);
        let (width, height) = (entry.size.width(), entry.size.height());
        let sizes = [width, height, width * scale, height * scale].map(f64::from);
        let counts =
            [rules.tile_count(), pairs(Square::EAST), pairs(Square::SOUTH)].map(|n| n as f64);
        let found =
            [&sizes[..], &counts, &[(rules.weights().iter().sum::<f64>() * 1e6).round() / 1e6]]
                .concat();
        let expected: Vec<f64> =
            line.split('\t').skip(4).map(|field| field.parse().unwrap()).collect();
        assert_eq!(found, expected, "{line}");
        assert_eq!([pairs(Square::WEST), pairs(Square::NORTH)].map(|n| n as f64), counts[1..]);
    }
}

#[test]
fn summer_finishes_at_any_size() {
    let Some(entries) = entries() else { return };
    let summer = entries[25].source(&Disk).unwrap();
    for (side, seed) in (0..20).map(|seed| (128, seed)).chain([(256, 0), (256, 1)]) {
        assert_obeys(&summer, &generate(&summer, &square(side), seed), Wrap::NONE);
    }
}

#[test]
fn colours_pinned_in_rooms_hold() {
    let Some(entries) = entries() else { return };
    let rooms = entries[14].source(&Disk).unwrap();
    let pins = [((0, 0), "#000000"), ((1, 4), "#ffffff"), ((15, 15), "#ffffff")];
    let mut request = square(16);
    request.controls.pin.extend(pins.map(|(at, color)| Placed::new(at, [color])));
    for seed in 0..10 {
        let map = generate(&rooms, &request, seed);
        assert_obeys(&rooms, &map, Wrap::NONE);
        assert!(
            pins.iter()
                .all(|&(at, color)| map.entry(map.cell(Point::from(at)).unwrap()).is_named(color))
        );
    }
}

#[test]
fn knots_and_castle_make_endless_worlds() {
    let Some(entries) = entries() else { return };
    [26, 28]
        .into_iter()
        .for_each(|index| assert_endless(&entries[index].source(&Disk).unwrap(), 32));
}

#[test]
fn every_built_in_makes_maps_and_endless_worlds() {
    for built_in in BUILT_INS {
        // The rules of a style are only for its terrain, and its worlds are made of patterns.
        let source = Source::built_in(built_in.name).unwrap().plain().unwrap();
        assert_obeys(&source, &generate(&source, &Request::default(), 1), Wrap::NONE);
        assert_endless(&source, if source.is_cubic() { 12 } else { 32 });
    }
}
