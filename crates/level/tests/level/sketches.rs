//! Following a sketch, and landscapes where there is none.

use gridwise_formats::{Bundle, image};
use gridwise_grid::{Cell, Grid, Point, Regions, Size, Wrap};
use gridwise_level::{LoadOptions, Request, Source};
use gridwise_map::{Map, Rgba};
use serde_json::json;

use crate::lakeland::{GRASS, WATER, check, check_shores, files, layer, wetness};

fn guided(json: serde_json::Value, name: &str, bytes: impl Into<Vec<u8>>) -> Request {
    let mut request: Request = serde_json::from_value(json).unwrap();
    let files = Bundle::new().with(name, bytes.into());
    request.guide = Some(LoadOptions::default().read_map(&files, name.as_ref()).unwrap());
    request
}

fn source(name: &str) -> Source {
    Source::load(&files("orthogonal", true), name).unwrap()
}

#[test]
fn a_wang_set_autotiles_a_sketch() {
    for (sketch, means) in [
        ("ggggg\ngwwgg\nggggg\n", json!([])),
        (".....\n.~~..\n.....\n", json!([])),
        ("11111\n12211\n11111\n", json!(["2=water", "1=Grass"])),
    ] {
        let level = source("lakes.tsx")
            .generate(&guided(json!({ "means": means }), "sketch.txt", sketch), 0)
            .unwrap();
        let corners = [[4, 12, 12, 8, 0], [6, 15, 15, 9, 0], [2, 3, 3, 1, 0]];
        assert_eq!(
            layer(&level, 0).map(|id| id - 1),
            Grid::from_rows(corners).unwrap(),
            "{sketch}"
        );
    }
}

#[test]
fn a_painting_of_another_size_is_matched_by_colour() {
    let painting = Grid::from_fn(Size::new(300, 200).unwrap(), |at| {
        let is_wet = (at.x - 100).pow(2) + (at.y - 100).pow(2) < 70 * 70;
        Rgba::hex(if is_wet { 0x0000ff } else { 0x00ff00 })
    });
    for name in ["lakes.tsx", "lakes.tmx"] {
        let request = guided(json!({"size": "45x30"}), "sketch.png", image::encode(&painting));
        let remarks = source(name).job(&request).unwrap().remarks().to_vec();
        assert!(remarks[0].to_string().contains("`#0000ff` for Water"));
        let level = source(name).generate(&request, 0).unwrap();
        if name == "lakes.tmx" {
            check(&level, Wrap::NONE)
        } else {
            check_shores(&level, Wrap::NONE)
        }
        for (at, &id) in layer(&level, 0).iter() {
            let square = (at.x - 15).pow(2) + (at.y - 15).pow(2);
            assert!(
                (square > 64 || id == WATER) && (square < 169 || id == GRASS),
                "{id} at {at} of {name}"
            );
        }
    }
}

#[test]
fn walls_and_floor_dress_a_style_and_blanks_are_free() {
    let sketch = "##..????\n##..????\n";
    let level = source("lakes.tmx")
        .generate(&guided(json!({"size": "64x24"}), "sketch.txt", sketch), 0)
        .unwrap();
    check(&level, Wrap::NONE);
    let ground = layer(&level, 0);
    assert!(
        (0..24).all(|y| ground[Point::new(8, y)] == WATER && ground[Point::new(24, y)] == GRASS)
    );
    assert!([GRASS, WATER].iter().all(|id| ground.iter().any(|(at, own)| at.x > 36 && own == id)));
}

#[test]
fn a_sketch_that_the_rules_cannot_draw_is_still_followed() {
    let row = |y: usize| {
        (0..24)
            .map(|x| if x >= 12 || (x + y).is_multiple_of(2) { '#' } else { '.' })
            .collect::<String>()
            + "\n"
    };
    let request = guided(json!({"bare": true}), "sketch.txt", (0..16).map(row).collect::<String>());
    for name in ["crypt", "dungeon", "coast", "realm"] {
        let level = Source::built_in(name).unwrap().generate(&request, 0).unwrap();
        let walls = (0..16 * 24)
            .filter(|cell| cell % 24 >= 16 && level.entry(Cell::new(*cell)).is_named("#"));
        assert!(walls.count() >= 120, "{name}");
    }
}

#[test]
fn a_wrong_meaning_is_refused() {
    let refusal = |means| {
        source("lakes.tsx")
            .job(&guided(json!({ "means": [means] }), "sketch.txt", "ab\nba\n"))
            .unwrap_err()
            .to_string()
    };
    assert!(refusal("a=Lava").contains("`Grass`, `Water`"));
    assert!(refusal("c=Water").contains("no cell holds `c`"));
}

#[test]
fn a_wang_set_alone_gives_lakes_and_not_speckle() {
    let made =
        |json| source("lakes.tsx").generate(&serde_json::from_value(json).unwrap(), 2).unwrap();
    let shores = |level: &Map| {
        layer(level, 0).values().iter().filter(|id| ![GRASS, WATER].contains(id)).count()
    };
    let level = made(json!({"size": "64x64"}));
    check_shores(&level, Wrap::NONE);
    assert!(shores(&level) < 800 && (0.3..0.5).contains(&wetness(&level)));
    assert!(shores(&made(json!({"size": "64x64", "bare": true}))) > 3000);
    assert!(wetness(&made(json!({"size": "64x64", "weight": ["Water=0.2"]}))) < 0.2);
}

#[test]
fn large_coasts_and_realms_have_large_features() {
    for (name, heights) in [("coast", &["wood"][..]), ("realm", &["mountain", "crag", "hills"])] {
        let request = Request::of_size(Size::new(100, 100).unwrap());
        let level = Source::built_in(name).unwrap().generate(&request, 1).unwrap();
        // Both have sea at their edges anyway, so only the middle counts.
        let largest = |names: &[&str]| {
            let is_inland = |at: Point| (15..85).contains(&at.x) && (15..85).contains(&at.y);
            let is_in = |cell: Cell| {
                is_inland(level.point(cell).flat())
                    && names.iter().any(|name| level.entry(cell).is_named(name))
            };
            let regions = Regions::new(&level.topology(Wrap::NONE, false).unwrap(), is_in);
            regions.sizes().iter().copied().max().unwrap_or(0)
        };
        assert!(largest(&["water"]) > 150 && largest(heights) > 150, "{name}");
    }
}

#[test]
fn a_narrow_stroke_among_free_cells_is_followed() {
    let row = |y| if y == 6 { "~" } else { "?" }.repeat(17) + "\n";
    let request = guided(json!({"size": "52x40"}), "a.txt", (0..13).map(row).collect::<String>());
    let isle = Source::built_in("isle").unwrap();
    for seed in 2..5 {
        let level = isle.generate(&request, seed).unwrap();
        let is_water = |x| level.entry(level.cell((x, 20)).unwrap()).cost == Some(f64::INFINITY);
        assert!((0..52).all(is_water), "seed {seed}");
    }
}

#[test]
fn the_rim_stays_where_a_sketch_leaves_it_free() {
    let request = guided(json!({"size": "40x30"}), "a.txt", "?????\n?...?\n?...?\n?????\n");
    for seed in 0..3 {
        let level = Source::built_in("isle").unwrap().generate(&request, seed).unwrap();
        let is_water = |at: Point| level.entry(level.cell(at).unwrap()).collides();
        let mut border =
            level.size().layer().points().filter(|at| at.x % 39 == 0 || at.y % 29 == 0);
        assert!(border.all(is_water), "seed {seed}");
    }
}

#[test]
fn the_rivers_of_a_large_realm_run_to_the_sea() {
    let request = Request::of_size(Size::new(100, 80).unwrap());
    let level = Source::built_in("realm").unwrap().generate(&request, 1).unwrap();
    let lattice = level.topology(Wrap::NONE, false).unwrap();
    let rivers = Regions::new(&lattice, |cell| level.entry(cell).is_named("river"));
    let mouths = (0..8000).map(Cell::new).filter(|&cell| level.entry(cell).is_named("mouth"));
    let lengths: Vec<usize> = mouths.map(|cell| rivers.sizes()[rivers.of(cell).unwrap()]).collect();
    assert!(lengths.iter().filter(|&&length| length >= 8).count() >= 6, "{lengths:?}");
}
