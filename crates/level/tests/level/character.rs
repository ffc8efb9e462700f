//! What new maps keep of their sample as a whole: its roads, floor, landmarks and collisions.

use gridwise_grid::{Cell, Grid, Point, Regions, Size, Square, Wrap};
use gridwise_level::{Request, Source};
use gridwise_map::Map;
use serde_json::json;

use crate::lakeland::{BLOCK, GRASS, ROCK, TREE, WATER, count, files, layer, tmx};

fn source(text: String) -> Source {
    Source::load(&files("orthogonal", true).with("own.tmx", text), "own.tmx").unwrap()
}

fn drawn(side: u32, stack: impl Fn(Point) -> [u32; 3]) -> String {
    tmx("orthogonal", &Grid::from_fn(Size::new(side, side).unwrap(), stack))
}

/// The lakes, with each stack changed.
fn lakes(change: impl Fn(Point, [u32; 3]) -> [u32; 3]) -> String {
    let source = Source::load(&files("orthogonal", true), "lakes.tmx").unwrap();
    let layers = [0, 1, 2].map(|at| layer(&source.style().unwrap().samples()[0], at));
    drawn(32, |at| change(at, layers.each_ref().map(|layer| layer[at])))
}

fn pieces(ground: &Grid<u32>, is_in: impl Fn(u32) -> bool) -> usize {
    Regions::new(&Square::four(ground.size()).wrapped(Wrap::NONE), |cell| is_in(ground[cell]))
        .count()
}

#[test]
fn a_long_road_stays_in_one_piece() {
    let stretches =
        [(3, 4, 28, 6), (26, 4, 28, 17), (5, 15, 28, 17), (5, 15, 7, 28), (5, 26, 24, 28)];
    let is_road = |at: Point| {
        stretches.iter().any(|&(x, y, right, bottom)| {
            (x..=right).contains(&at.x) && (y..=bottom).contains(&at.y)
        })
    };
    let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(Point::from);
    let bits = |at: Point| (0..4).map(move |bit| u32::from(is_road(at + corners[bit])) << bit);
    let source = source(drawn(32, |at| [1 + bits(at).sum::<u32>(), 0, 0]));
    for seed in 0..3 {
        let level = source.generate(&Request::of_size(Size::new(80, 60).unwrap()), seed).unwrap();
        let ground = layer(&level, 0);
        let size = Size::new(81, 61).unwrap();
        let mut road = Grid::filled(size, 0);
        for ((at, id), bit) in ground.iter().flat_map(|cell| (0..4).map(move |bit| (cell, bit))) {
            road[at + corners[bit]] = (id - 1) >> bit & 1;
        }
        assert_eq!(pieces(&road, |is| is == 1), 1, "seed {seed}");
        assert!(count(&level, 0, WATER) > 500, "seed {seed}");
    }
}

#[test]
fn a_floor_among_empty_cells_stays_in_one_piece() {
    let is_floor = |x: i32, y: i32| (0..2).contains(&(x - y)) || (x.max(y) < 4) || x.min(y) > 19;
    let source = source(drawn(24, |at| {
        [u32::from(is_floor(at.x, at.y) || is_floor(23 - at.x, at.y)), 0, 0]
    }));
    for seed in 0..4 {
        let level = source.generate(&Request::default(), seed).unwrap();
        assert_eq!(pieces(&layer(&level, 0), |id| id == GRASS), 1, "seed {seed}");
    }
}

#[test]
fn empty_margins_are_part_of_the_size() {
    let is_floor = |at: Point| {
        [(4, 5, 11, 10), (9, 10, 10, 17), (8, 15, 18, 20)].iter().any(|&(x, y, right, bottom)| {
            (x..=right).contains(&at.x) && (y..=bottom).contains(&at.y)
        })
    };
    let source = source(drawn(30, |at| [u32::from(is_floor(at)), 0, 0]));
    let ground = layer(&source.generate(&Request::default(), 1).unwrap(), 0);
    assert_eq!((ground.size(), pieces(&ground, |id| id == GRASS)), (Size::new(30, 30).unwrap(), 1));
    let floor = ground.values().iter().filter(|&&id| id == GRASS).count();
    assert!((100..=145).contains(&floor), "{floor} cells, where the sample has 122");
}

#[test]
fn thin_walls_stay_long_and_straight() {
    let is_wall = |at: Point| {
        let rows = [(3, 2, 20), (12, 9, 29), (27, 4, 19)];
        let columns = [(25, 15, 29), (4, 7, 22)];
        rows.iter().any(|&(y, first, last)| at.y == y && (first..=last).contains(&at.x))
            || columns.iter().any(|&(x, first, last)| at.x == x && (first..=last).contains(&at.y))
    };
    let source = source(drawn(32, |at| [if is_wall(at) { BLOCK } else { GRASS }, 0, 0]));
    for seed in 0..2 {
        let level = source.generate(&Request::default(), seed).unwrap();
        let (walls, cells) = (pieces(&layer(&level, 0), |id| id == BLOCK), count(&level, 0, BLOCK));
        assert!(walls <= 7 && (75..=100).contains(&cells), "{walls} walls of {cells} cells");
    }
}

#[test]
fn what_is_built_into_the_ground_once_appears_again() {
    let source =
        source(lakes(|at, stack| if at == Point::new(21, 3) { [BLOCK, 0, 0] } else { stack }));
    for seed in 0..3 {
        assert_eq!(count(&source.generate(&Request::default(), seed).unwrap(), 0, BLOCK), 1);
    }
}

#[test]
fn holes_under_objects_do_not_show_in_the_open() {
    let source = source(lakes(|_, [ground, thing, block]| {
        [if thing == 0 { ground } else { 0 }, thing, block]
    }));
    let level = source.generate(&Request::default(), 1).unwrap();
    let [ground, things] = [0, 1].map(|at| layer(&level, at));
    assert!(ground.iter().all(|(at, &id)| (id == 0) == (things[at] != 0)));
    assert!(count(&level, 1, TREE) >= 4 && count(&level, 1, ROCK) >= 3);
}

/// Asserts that the rectangles of the layer of collisions cover just the shores, trunks and rocks.
fn check_rectangles(level: &Map) {
    let layers = level.document().unwrap().json["layers"].as_array().unwrap();
    let shapes: Vec<_> = layers.iter().filter(|layer| layer["name"] == "Collisions").collect();
    assert_eq!(shapes.len(), 1);
    let mut is_covered = Grid::filled(level.size().layer(), false);
    for object in shapes[0]["objects"].as_array().unwrap() {
        assert_eq!(object["type"], "collision");
        let [x, y, width, height] =
            ["x", "y", "width", "height"].map(|key| object[key].as_f64().unwrap() as i32 / 8);
        (0..width * height)
            .for_each(|at| is_covered[Point::new(x + at % width, y + at / width)] = true);
    }
    let [ground, things] = [0, 1].map(|at| layer(level, at));
    for (at, &is_covered) in is_covered.iter() {
        assert_eq!(is_covered, ground[at] != GRASS || things[at] >= TREE + 2, "at {at}");
    }
    let lattice = Square::four(is_covered.size());
    assert_eq!(Regions::new(&lattice, |cell: Cell| !is_covered[cell]).count(), 1);
}

#[test]
fn shapes_that_collide_follow_their_tiles_also_in_a_hole() {
    let blocks = layer(&source(lakes(|_, stack| stack)).style().unwrap().samples()[0], 2);
    let mut objects = String::new();
    for (y, row) in blocks.values().chunks(32).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            let (left, top, width) = (8 * x, 8 * y, 8 * run.len());
            if run[0] == BLOCK {
                objects += &format!(
                    r#"<object type="collision" x="{left}" y="{top}" width="{width}" height="8"/>"#
                );
            }
            x += run.len();
        }
    }
    let group = format!(r#"<objectgroup name="Collisions">{objects}</objectgroup></map>"#);
    let source =
        source(lakes(|_, [ground, thing, _]| [ground, thing, 0]).replace("</map>", &group));
    let level = source.generate(&Request::default(), 1).unwrap();
    check_rectangles(&level);

    let mut request: Request = serde_json::from_value(json!({"erase": ["0,0:15,31"]})).unwrap();
    request.fill = Some(level);
    check_rectangles(&source.generate(&request, 2).unwrap());
}
