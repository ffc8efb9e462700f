//! Each way in which games mark their walls.

use gridwise_formats::{Map, MapFile, TerrainRules};
use gridwise_grid::{Cell, Point};
use proptest::prelude::*;

use crate::{Folder, SQUARES, declared, ground, layer, map, property, terrain};

const ACROSS: u32 = 1 << 31;
const DOWN: u32 = 1 << 30;
const TRANSPOSED: u32 = 1 << 29;

fn wall(value: &str) -> String {
    property("wall", "bool", value)
}

/// The tile `id` in the cell 1,1.
fn one(id: u32) -> [u32; 12] {
    std::array::from_fn(|cell| if cell == 5 { id } else { 0 })
}

fn collides(shapes: &str) -> String {
    format!(r#"<tile id="1"><objectgroup>{shapes}</objectgroup></tile>"#)
}

#[test]
fn a_collision_shape_is_a_wall_where_it_covers_a_centre() {
    let folder = Folder::new();
    let walls = |shapes: &str, attributes: &str, id: u32| {
        declared(&folder.load(&map(
            SQUARES,
            &collides(shapes),
            &(ground() + &layer(attributes, "", one(id))),
        )))
    };
    assert_eq!(walls(r#"<object width="16" height="16"/>"#, "", 2), ".... .#.. ....");
    assert_eq!(walls(r#"<object width="4" height="4"/>"#, "", 2), ".... .... ....");
    assert_eq!(
        walls(r#"<object x="8" y="8"><point/></object><object width="1" height="1"/>"#, "", 2),
        ".... .... ...."
    );
    // A slope and a half both touch the centre, however they are flipped.
    for flips in (0..8).map(|bits| bits << 29) {
        let slope = r#"<object><polygon points="0,0 16,16 0,16"/></object>"#;
        assert_eq!(walls(slope, "", 2 | flips), ".... .#.. ....");
        assert_eq!(
            walls(r#"<object y="8" width="16" height="8"/>"#, "", 2 | flips),
            ".... .#.. ...."
        );
    }
    let right = r#"<object x="20" y="4" width="8" height="8"/>"#;
    assert_eq!(walls(right, "", 2), ".... ..#. ....");
    assert_eq!(walls(right, "", 2 | ACROSS), ".... #... ....");
    assert_eq!(walls(right, "", 2 | TRANSPOSED), ".... .... .#..");
    assert_eq!(walls(right, "", 2 | TRANSPOSED | DOWN), ".#.. .... ....");
    assert_eq!(walls(right, r#"offsetx="16" visible="0""#, 2), ".... ...# ....");
}

#[test]
fn a_tall_tile_walls_the_cells_above_it_but_not_in_a_sample() {
    let tall = r#"<tileset firstgid="5" name="tall" tilewidth="16" tileheight="32">
        <tile id="0"><objectgroup><object width="16" height="12"/></objectgroup></tile></tileset>"#;
    let level = Folder::new().load(&map(
        SQUARES,
        "",
        &(tall.to_owned() + &ground() + &layer("", "", one(5))),
    ));
    assert_eq!(declared(&level), ".#.. .... ....");
    assert_eq!(TerrainRules::new().apply(&level).unwrap().assumed(), ["1", "1+5"]);
    let sample = level.trimmed().unwrap();
    assert_eq!((declared(&sample).as_str(), sample.legend().len()), (".... .... ....", 2));
}

#[test]
fn the_nearest_wall_property_decides() {
    let folder = Folder::new();
    let walls = |on_group: &str, on_layer: &str, on_tile: &str| {
        let tiles = format!(r#"<tile id="1">{on_tile}</tile><tile id="3">{}</tile>"#, wall("true"));
        let group = format!("<group>{on_group}{}</group>", layer("", on_layer, one(2)));
        declared(&folder.load(&map(SQUARES, &tiles, &(ground() + &group)))).contains('#')
    };
    let (yes, no) = (&wall("true"), &wall("false"));
    let shape = r#"<objectgroup><object width="16" height="16"/></objectgroup>"#;
    assert!(walls(yes, "", "") && walls("", yes, "") && walls("", no, yes) && walls("", "", shape));
    assert!(
        !walls(yes, no, "") && !walls("", yes, no) && !walls("", no, shape) && !walls("", "", "")
    );
    assert!(!walls("", &property("wall", "string", "False"), ""));
}

#[test]
fn a_map_that_marks_no_wall_has_no_terrain() {
    let unused = collides(r#"<object width="16" height="16"/>"#);
    let objects = format!(
        r#"<objectgroup name="Shop"><object width="64" height="48">{}</object></objectgroup>"#,
        property("cost", "int", "100")
    );
    let level = Folder::new().load(&map(SQUARES, &unused, &(ground() + &objects)));
    assert!(TerrainRules::new().apply(&level).is_err());
    assert_eq!(terrain(&level, TerrainRules::new().wall("3")), ".... .... ....");
}

#[test]
fn a_second_way_of_marking_walls_is_not_taken_for_ground() {
    let tiles = collides(r#"<object width="16" height="16"/>"#)
        + &format!(r#"<tile id="2">{}</tile>"#, property("collides", "bool", "true"));
    let content = layer("", "", [2, 3, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]);
    let level = Folder::new().load(&map(SQUARES, &tiles, &content));
    let refusal = TerrainRules::new().apply(&level).unwrap_err().to_string();
    assert!(refusal.contains("for `3` (or `property:collides`)"), "{refusal}");
    assert_eq!(terrain(&level, TerrainRules::new().wall("collides")), "##.. .... ....");
}

#[test]
fn objects_of_every_kind_cover_centres() {
    let folder = Folder::new();
    folder.write("t.tsx", r#"<tileset name="u" tilewidth="32" tileheight="16" tilecount="1"/>"#);
    folder
        .write("box.tx", r#"<template><object width="32" height="16" rotation="90"/></template>"#);
    folder.write(
        "crate.tj",
        r#"{"type": "template", "tileset": {"firstgid": 1, "source": "t.tsx"}, "object": {"gid": 1}}"#,
    );
    let trunk = collides(r#"<object y="8" width="16" height="8"/>"#);
    for (object, expected) in [
        (r#"<object x="16" width="32" height="16"/>"#, ".##. .... ...."),
        (r#"<object x="32" width="48" height="16" rotation="90"/>"#, ".#.. .#.. .#.."),
        (r#"<object width="64" height="48"><ellipse/></object>"#, ".##. #### .##."),
        (r#"<object width="64" height="48"><capsule/></object>"#, "#### #### ####"),
        (r#"<object x="4" y="4" width="56" height="40"><capsule/></object>"#, ".##. #### .##."),
        (
            r#"<object><polygon points="0,0 64,0 64,48 48,48 48,16 0,16"/></object>"#,
            "#### ...# ...#",
        ),
        (r#"<object x="8" y="8"><polyline points="0,0 32,32 48,32"/></object>"#, "#... .#.. ..##"),
        (
            r#"<object width="64" height="48"><text>A label</text></object><object width="9" height="9"/>"#,
            "#... .... ....",
        ),
        (r#"<object gid="1" x="16" y="32"/>"#, ".... .#.. ...."),
        (r#"<object gid="2" x="16" y="32" width="32" height="32"/>"#, ".... .##. ...."),
        (r#"<object gid="1073741826" x="16" y="32" width="32" height="32"/>"#, ".##. .... ...."),
        (r#"<object template="box.tx" x="16"/>"#, "#... #... ...."),
        (r#"<object template="box.tx" x="16" rotation="0"/>"#, ".##. .... ...."),
        (r#"<object template="crate.tj" x="32" y="48"/>"#, ".... .... ..##"),
    ] {
        let objects = |property: &str| {
            let content = format!(r#"<objectgroup name="Solid">{property}{object}</objectgroup>"#);
            folder.load(&map(SQUARES, &trunk, &(ground() + &content)))
        };
        assert_eq!(declared(&objects(&wall("true"))), expected, "{object}");
        assert_eq!(
            terrain(&objects(""), TerrainRules::new().wall("layer:Solid")),
            expected,
            "{object}"
        );
    }
}

#[test]
fn objects_name_their_cells() {
    let objects = format!(
        r#"<group name="G" offsetx="16"><objectgroup class="Things">
        <object name="Start" x="17" y="47"><point/></object>
        <object type="Rock" width="16" height="16">{}</object></objectgroup></group>"#,
        property("hard", "bool", "true")
    );
    // A map needs no tile layer.
    let level = Folder::new().load(&map(SQUARES, "", &objects));
    for name in ["layer:G", "class:Things", "class:Rock", "property:hard"] {
        assert_eq!(terrain(&level, TerrainRules::new().wall(name)), ".#.. .... ....", "{name}");
    }
    assert_eq!(level.point(level.marked("Start").unwrap()).flat(), Point::new(2, 2));
}

#[test]
fn numbers_as_other_programs_write_them_place_a_shape_alike() {
    let read = |x: &str| {
        let text = format!(
            r#"{{"width": 3.0, "height": "1", "tilewidth": 16.0, "tileheight": 16.0, "layers": [{{"type": "objectgroup",
            "properties": {{"wall": true}}, "objects": [{{"x": {x}, "width": 16, "height": 16}}]}}]}}"#
        );
        Map::decode(text.as_bytes(), gridwise_formats::Format::Tmj)
    };
    assert_eq!(declared(&read(r#""16""#).unwrap()), ".#.");
    assert!(read(r#""n/a""#).unwrap_err().to_string().contains("`n/a` is not a valid `x`"));
}

fn project(wall: bool) -> String {
    let class = |name: &str, usage: &str| {
        format!(
            r#"{{"name": "{name}", "type": "class", "useAs": ["{usage}"], "members": [
            {{"name": "wall", "type": "bool", "value": {wall}}}, {{"name": "cost", "type": "float", "value": 0}}]}}"#
        )
    };
    let classes = [class("Rock", "tile"), class("Fence", "layer"), class("Crate", "object")];
    format!(r#"{{"folders": ["."], "propertyTypes": [{}]}}"#, classes.join(","))
}

#[test]
fn classes_take_their_defaults_from_the_project() {
    let folder = Folder::new();
    folder.write("game/a.tiled-project", &project(true));
    let tiles = format!(
        r#"<tile id="1" type="Rock"/><tile id="2" class="Rock">{}</tile><tile id="3" type="Fence"/>"#,
        wall("false")
    );
    let content = layer("", "", [2, 3, 4, 1, 1, 1, 1, 1, 1, 1, 1, 1])
        + &layer(r#"class="Fence""#, "", one(1))
        + r#"<objectgroup><object type="Crate" x="48" y="32" width="16" height="16"/></objectgroup>"#;
    let path = folder.write("game/maps/deep/map.tmx", &map(SQUARES, &tiles, &content));
    let level = Map::load(&path).unwrap();
    assert_eq!(declared(&level), "#... .#.. ...#");
    for (name, names_project) in [("game/b.tmx", false), ("out/b.tmx", true), ("out/b.json", true)]
    {
        let (text, back) = folder.copy(&level, name);
        assert_eq!(declared(&back), "#... .#.. ...#");
        assert_eq!(text.contains("../game/a.tiled-project"), names_project);
        assert!(!text.contains("overrides_terrain"));
    }

    folder.write("game/b.tiled-project", &project(false));
    let error = Map::load(&path).unwrap_err().to_string();
    assert!(error.contains("differ on the class") && error.contains("tiled_project"), "{error}");
}

#[test]
fn an_old_project_has_its_classes_in_another_file() {
    let folder = Folder::new();
    folder.write("a.tiled-project", r#"{"objectTypesFile": "types.xml"}"#);
    folder.write(
        "types.xml",
        r#"<objecttypes><objecttype name="Rock"><property name="wall" type="bool" default="true"/></objecttype></objecttypes>"#,
    );
    let level = folder.load(&map(SQUARES, r#"<tile id="1" type="Rock"/>"#, &layer("", "", one(2))));
    assert_eq!(declared(&level), ".... .#.. ....");
}

/// Each orientation, for tiles of 32x16.
const GRIDS: [&str; 7] = [
    r#"orientation="orthogonal""#,
    r#"orientation="isometric""#,
    r#"orientation="oblique" skewx="8" skewy="-4""#,
    r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#,
    r#"orientation="staggered" staggeraxis="x" staggerindex="even""#,
    r#"orientation="hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="even""#,
    r#"orientation="hexagonal" hexsidelength="16" staggeraxis="x" staggerindex="odd""#,
];

/// A cell's centre in the coordinates that objects have, by the format's own description.
fn centre(grid: usize, at: Point) -> (f64, f64) {
    let (x, y) = (f64::from(at.x), f64::from(at.y));
    let (odd_x, odd_y) = (x.rem_euclid(2.0), y.rem_euclid(2.0));
    match grid {
        1 => (16.0 * x + 8.0, 16.0 * y + 8.0),
        3 => (32.0 * x + 16.0 + 16.0 * odd_y, 8.0 * y + 8.0),
        4 => (16.0 * x + 16.0, 16.0 * y + 16.0 - 8.0 * odd_x),
        5 => (32.0 * x + 32.0 - 16.0 * odd_y, 12.0 * y + 8.0),
        6 => (24.0 * x + 16.0, 16.0 * y + 8.0 + 8.0 * odd_x),
        _ => (32.0 * x + 16.0, 16.0 * y + 8.0),
    }
}

proptest! {
    /// The slow twin takes each centre back into the object's own frame.
    #[test]
    fn turned_shapes_cover_the_same_centres_in_every_orientation(
        grid in 0..GRIDS.len(), kind in 0..3_usize, degrees in 0.0..360.0_f64,
        (x, y) in (-60.0..120.0_f64, -40.0..60.0_f64), (width, height) in (5.0..150.0_f64, 5.0..90.0_f64),
    ) {
        let shape = ["", "<ellipse/>", &format!(r#"<polygon points="0,0 {width},0 0,{height}"/>"#)][kind].to_owned();
        let text = format!(
            r#"<map infinite="1" width="5" height="5" tilewidth="32" tileheight="16" {}>
            <layer><data encoding="csv"><chunk x="-3" y="-3" width="9" height="9">{}</chunk></data></layer>
            <objectgroup>{}<object x="{x}" y="{y}" width="{width}" height="{height}" rotation="{degrees}">{shape}</object></objectgroup></map>"#,
            GRIDS[grid], ["0"; 81].join(","), wall("true"),
        );
        let level = Map::decode(text.as_bytes(), gridwise_formats::Format::Tmx).unwrap();
        let costs = TerrainRules::new().apply(&level).unwrap().costs(&level);
        // An object is turned on the screen, after any slant.
        let [a, b, c, d] = match grid {
            1 => [1.0, -1.0, 0.5, 0.5],
            2 => [1.0, 0.5, -0.125, 1.0],
            _ => [1.0, 0.0, 0.0, 1.0],
        };
        let (sine, cosine) = degrees.to_radians().sin_cos();
        for (cell, cost) in costs.into_iter().enumerate() {
            let (u, v) = centre(grid, level.point(Cell::new(cell)).flat());
            let (u, v) = (a * (u - x) + b * (v - y), c * (u - x) + d * (v - y));
            let (u, v) = (u * cosine + v * sine, v * cosine - u * sine);
            let (u, v) = ((d * u - b * v) / (a * d - b * c) / width, (a * v - c * u) / (a * d - b * c) / height);
            let inside = [u.min(v).min(1.0 - u).min(1.0 - v), 0.5 - (u - 0.5).hypot(v - 0.5), u.min(v).min(1.0 - u - v)][kind];
            prop_assert!(inside.abs() < 1e-4 || (inside > 0.0) == cost.is_infinite(), "cell {cell}");
        }
    }
}

#[test]
fn a_tile_collides_in_its_own_cell_in_every_orientation() {
    let folder = Folder::new();
    for grid in GRIDS {
        let tileset = r#"<tileset firstgid="5" tilewidth="32" tileheight="16">
            <tile id="0"><objectgroup><object x="10" y="4" width="14" height="8"><ellipse/></object></objectgroup></tile></tileset>"#;
        let content =
            tileset.to_owned() + &layer("", "", [0, 0, 5, 0, 0, 5 | ACROSS, 0, 0, 0, 0, 0, 5]);
        let level =
            folder.load(&map(&format!(r#"tilewidth="32" tileheight="16" {grid}"#), "", &content));
        assert_eq!(declared(&level), "..#. .#.. ...#", "{grid}");
    }
    // An isometric tileset has its shapes on the ground, in a cell of its grid's height each way.
    let tileset = r#"<tileset firstgid="5" tilewidth="32" tileheight="48"><grid orientation="isometric" width="32" height="16"/>
        <tile id="0"><objectgroup><object width="32" height="16"/></objectgroup></tile></tileset>"#;
    let attributes = r#"tilewidth="32" tileheight="16" orientation="isometric""#;
    let level = folder.load(&map(attributes, "", &(tileset.to_owned() + &layer("", "", one(5)))));
    assert_eq!(declared(&level), ".... .##. ....");
}
