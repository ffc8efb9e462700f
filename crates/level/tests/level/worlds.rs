//! Endless worlds that can be walked.

use std::collections::HashSet;

use gridwise_formats::Bundle;
use gridwise_grid::{Budget, Cell, Point, Rng, Topology, Wrap};
use gridwise_level::{Outcome, Request, Source, World};
use gridwise_map::{Map, Result};
use serde_json::{Value as Json, json};

use crate::reference::assert_obeys;

/// Far more rock than floor, so that chance alone would join nothing.
const CAVES: &str = r#"
    controls = { connect = ["floor"] }
    tile = [
        { name = "rock", weight = 3, wall = true, sockets = "any" },
        { name = "floor", cost = 1, sockets = "any" },
    ]"#;

/// Neighbours are joined only where both are open, and any may lie beside any other.
const PIPES: &str = r#"
    controls = { connect = ["walkable"] }
    tile = [
        { name = "rock", weight = 2, wall = true, sockets = "any" },
        { name = "straight", turns = 2, cost = 1, open = "north south", sockets = "any" },
        { name = "bend", turns = 4, cost = 1, open = "north east", sockets = "any" },
        { name = "fork", turns = 4, cost = 1, open = "north east south", sockets = "any" },
    ]"#;

fn rules(grid: &str, text: &str) -> Source {
    let file = format!("format = 1\ngrid = '{grid}'\n{text}");
    Source::load(&Bundle::new().with("rules.toml", file), "rules.toml").unwrap()
}

fn start(source: &Source, request: Json, seed: u64) -> Result<Outcome<World>> {
    source.world(&serde_json::from_value::<Request>(request).unwrap(), seed, Budget::new())
}

fn world(source: &Source, request: Json, seed: u64) -> World {
    start(source, request, seed).unwrap().solved().unwrap()
}

fn window(world: &mut World, from: impl Into<Point>, to: impl Into<Point>) -> Map {
    world.chunks(from, to, 1, &Budget::new(), || ()).unwrap()
}

/// How many regions the cells that are no walls form, by a plain flood.
fn regions(source: &Source, map: &Map) -> usize {
    let lattice = source.topology(map.size(), Wrap::NONE).unwrap();
    let is_open = |cell: Cell| map.entry(cell).known_cost().is_some_and(f64::is_finite);
    let (mut seen, mut count) = (HashSet::new(), 0);
    for first in lattice.cells().filter(|&cell| is_open(cell)) {
        let mut open = Vec::from_iter(seen.insert(first).then_some(first));
        count += open.len();
        while let Some(cell) = open.pop() {
            for (dir, next) in lattice.neighbors(cell).filter(|&(_, next)| is_open(next)) {
                let is_joined = map.entry(cell).open_sides.contains(dir)
                    && map.entry(next).open_sides.contains(lattice.opposite(dir));
                if is_joined && seen.insert(next) {
                    open.push(next);
                }
            }
        }
    }
    count
}

/// Each chunk of a box, asked for in any order, is new and one region, alone and with each neighbour.
fn assert_walkable(source: &Source, size: &str, seeds: u64) {
    for seed in 0..seeds {
        let mut rng = Rng::new(seed);
        let corner = Point::new(rng.below(2000) as i32 - 1000, rng.below(4) as i32 - 3);
        let mut shuffled = world(source, json!({"size": size}), seed);
        let whole = window(&mut shuffled.clone(), corner, corner + Point::new(2, 1));
        assert_obeys(source, &whole, Wrap::NONE);
        assert_eq!(regions(source, &whole), 1, "{size}, seed {seed}");

        let mut places = Vec::from_iter((0..6).map(|at| corner + Point::new(at % 3, at / 3)));
        rng.shuffle(&mut places);
        let mut seen = HashSet::new();
        for at in places {
            let chunk = shuffled.chunk(at).unwrap();
            for (cell, &value) in (0..).map(Cell::new).zip(chunk.cells()) {
                assert_eq!(whole.cells()[whole.cell(chunk.point(cell)).unwrap().index()], value);
            }
            seen.insert(chunk.cells().to_vec());
            for step in [(0, 0), (1, 0), (0, 1)].map(Point::from) {
                let part = window(&mut shuffled, at, at + step);
                assert_eq!(regions(source, &part), 1, "{size}, seed {seed}, {at} and {step}");
            }
        }
        assert!(seen.len() >= 5, "{size}, seed {seed}: the chunks repeat");
    }
}

#[test]
fn the_built_ins_that_connect_make_connected_worlds() {
    let [crypt, dungeon] = ["crypt", "dungeon"].map(|name| Source::built_in(name).unwrap());
    assert_walkable(&crypt, "20x17", 3);
    assert_walkable(&crypt, "48x24", 1);
    assert_walkable(&dungeon, "8x9", 12);
    assert_walkable(&dungeon, "32x22", 3);
}

#[test]
fn rule_files_make_connected_worlds_on_every_grid() {
    assert_walkable(&rules("square", CAVES), "9x8", 30);
    assert_walkable(&rules("square", PIPES), "10x9", 6);
    assert_walkable(&rules("hex-odd-rows", CAVES), "9x10", 10);
    assert_walkable(&rules("hex-even-columns", CAVES), "14x9", 10);
    assert_walkable(&rules("cube", CAVES), "8x8x3", 5);
}

#[test]
fn a_request_connects_a_world_and_bare_does_not() {
    let caves = rules("square", CAVES);
    let count = |request| regions(&caves, &window(&mut world(&caves, request, 1), (0, 0), (1, 1)));
    assert!(count(json!({"size": "10x10", "bare": true})) > 10);
    assert_eq!(count(json!({"size": "10x10", "bare": true, "connect": ["floor"]})), 1);
}

/// The sums of version 1 are those of the released program's maps.
#[test]
fn each_version_of_a_world_never_changes() {
    let sum = |name, version: u32| {
        let request = json!({"size": "24x16", "world_version": version});
        let map = window(&mut world(&Source::built_in(name).unwrap(), request, 7), (-1, 0), (1, 0));
        let cells = (0..map.cells().len()).map(|cell| map.entry(Cell::new(cell)));
        let walls = cells.map(|entry| u64::from(entry.known_cost() == Some(f64::INFINITY)));
        walls.fold(0_u64, |sum, wall| sum.wrapping_mul(31).wrapping_add(wall))
    };
    assert_eq!([sum("crypt", 1), sum("dungeon", 1)], [14846928211700790317, 5148601173519479909,]);
    assert_eq!([sum("crypt", 2), sum("dungeon", 2)], [266307061641095178, 10077611930419577302]);
    assert_eq!(sum("coast", 1), sum("coast", 2));
}

#[test]
fn what_cannot_be_connected_is_told() {
    let stripes = rules(
        "square",
        r#"controls = { connect = ["lane"] }
        tile = [{ name = "lane", cost = 1, open = "east west", sockets = "any" }]"#,
    );
    let error = start(&stripes, json!({"size": "8x8"}), 1).unwrap().solved().unwrap_err();
    assert!(error.to_string().contains("cannot be one region"), "{error}");
    world(&stripes, json!({"size": "8x8", "world_version": 1}), 1);

    let refusal = |request| start(&stripes, request, 1).unwrap_err().to_string();
    assert!(refusal(json!({"world_version": 3})).contains("from 1 to 2"));
    assert!(refusal(json!({"world_version": 1, "connect": ["lane"]})).contains("not connected"));
    let finite = serde_json::from_value(json!({"world_version": 1})).unwrap();
    assert!(stripes.job(&finite).unwrap_err().to_string().contains("only an endless world"));
}
