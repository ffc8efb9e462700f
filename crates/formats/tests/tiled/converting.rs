//! What is read is written again, with any terrain that was given to it.

use std::fs;

use gridwise_formats::{Entry, Format, Map, MapFile, Sides, TerrainRules};
use gridwise_grid::{Cell, Dir, Wrap};

use crate::{Folder, SQUARES, declared, ground, layer, map, opened_in_the_editor, terrain};

const NAMES: [&str; 3] = ["out/copy.tmx", "out/copy.tmj", "out/copy.json"];

const DOOR: &str = r##"<properties><property name="door" type="class" propertytype="Door"><properties>
    <property name="sound" type="file" value="sfx/open.wav"/><property name="tint" type="color" value="#ffff0000"/>
    <property name="speed" type="float" value="2"/><property name="keys" type="list"><item type="file" value="a.png"/>
    <item type="list"><item type="bool" value="true"/></item><item>two
lines</item></property></properties></property></properties>"##;

#[test]
fn classes_and_lists_keep_their_types_and_paths() {
    let folder = Folder::new();
    let export =
        r#"<editorsettings><export target="build/level.lua" format="lua"/></editorsettings>"#;
    let text = map(SQUARES, "", &format!("{export}{DOOR}{}", ground()));
    let has_all = |written: &str| {
        for part in [
            r#"<property name="sound" type="file" value="../sfx/open.wav"/>"#,
            r##"<property name="tint" type="color" value="#ffff0000"/>"##,
            r#"<property name="speed" type="float" value="2"/>"#,
            r#"<item type="file" value="../a.png"/>"#,
            r#"<item type="bool" value="true"/>"#,
            r#"<item value="two&#10;lines"/>"#,
            r#"target="../build/level.lua""#,
        ] {
            assert!(written.contains(part), "{part} is not in {written}");
        }
    };
    has_all(&folder.copy(&folder.load(&text), "out/copy.tmx").0);

    // JSON leaves the types of members to the project.
    let members = [("sound", "file"), ("tint", "color"), ("speed", "float"), ("keys", "list")];
    let members = members.map(|(name, kind)| serde_json::json!({"name": name, "type": kind}));
    let project = serde_json::json!({"propertyTypes": [{"name": "Door", "members": members}]});
    folder.write("a.tiled-project", &project.to_string());
    let (json, through_json) = folder.copy(&folder.load(&text), "copy.tmj");
    assert!(json.contains(r#""sound":"sfx/open.wav","speed":2"#), "{json}");
    has_all(&folder.copy(&through_json, "out/copy.tmx").0);
}

#[test]
fn an_embedded_image_stays_one_in_xml_and_becomes_a_file_in_json() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let folder = Folder::new();
    let text = map(SQUARES, "", &layer("", "", [1, 2, 3, 4, 4, 3, 2, 1, 0, 0, 0, 0]));
    let picture = folder.load(&text).picture().unwrap().unwrap();
    let base64 = BASE64_STANDARD.encode(fs::read(folder.path("t.png")).unwrap());
    let embedded =
        format!("<image format=\"png\"><data encoding=\"base64\">\n {base64}\n</data></image>");
    let level =
        folder.load(&text.replace(r#"<image source="t.png" width="64" height="16"/>"#, &embedded));
    fs::remove_file(folder.path("t.png")).unwrap();
    for name in NAMES {
        let (written, back) = folder.copy(&level, name);
        assert_eq!(written.contains(&base64), name.ends_with("tmx"));
        assert!(back.picture().unwrap().unwrap() == picture, "{name}");
    }
}

#[test]
fn the_editor_sees_no_difference_in_an_old_map() {
    let folder = Folder::new();
    let xml = map(
        SQUARES,
        r##"<terraintypes><terrain name="Grass" tile="0"/><terrain name="Water" tile="2"/></terraintypes>
        <tile id="0" terrain="0,,1,0" probability="0.5"/><wangsets><wangset name="S" tile="-1">
        <wangedgecolor name="Road" color="#0000ff" tile="-1" probability="1"/>
        <wangcornercolor name="Sand" color="#ff0000" tile="-1" probability="2"/>
        <wangtile tileid="1" wangid="0x10111001"/></wangset></wangsets>"##,
        &(ground()
            + r#"<objectgroup name="O"><object id="1" gid="2" x="3" y="20"/><object id="2" name="a&amp;b" width="30" height="9" visible="0">
            <text wrap="1"> two
 lines </text></object></objectgroup>"#),
    );
    let json = r#"{"version": 1, "width": 2, "height": 1, "tilewidth": 16, "tileheight": 16, "orientation": "isometric",
        "properties": {"music": "a.ogg", "n": 2}, "propertytypes": {"music": "file", "n": "float"},
        "tilesets": [{"firstgid": 1, "name": "t", "image": "t.png", "tilewidth": 16, "tileheight": 16,
            "tileproperties": {"0": {"type": "x"}, "1": {"solid": true}}, "tilepropertytypes": {"1": {"solid": "bool"}},
            "tiles": {"0": {"type": "water"}}}],
        "layers": [{"type": "tilelayer", "name": "G", "width": 2, "height": 1, "opacity": 1, "visible": true,
            "data": [1, 2], "properties": {"depth": "3"}}]}"#;
    for path in [folder.write("old.tmx", &xml), folder.write("old.json", json)] {
        let opened = |path: &std::path::Path| {
            let mut json = opened_in_the_editor(path, &folder.path("out"))?;
            // Old files had no ids for layers.
            json["layers"].as_array_mut()?.iter_mut().for_each(|layer| layer["id"] = 0.into());
            (json["nextlayerid"], json["nextobjectid"]) = (0.into(), 0.into());
            Some(json)
        };
        let Some(original) = opened(&path) else { return };
        for name in &NAMES[..2] {
            folder.copy(&Map::load(&path).unwrap(), name);
            assert_eq!(opened(&folder.path(name)).unwrap(), original, "{path:?} as {name}");
        }
    }
}

fn designed(attributes: &str) -> String {
    let objects = r#"<objectgroup name="Solid"><object id="7" name="Fence" width="32" height="16"/></objectgroup>"#;
    map(attributes, "", &(layer("", "", [1, 1, 1, 1, 1, 2, 3, 1, 1, 1, 1, 4]) + objects))
}

#[test]
fn rules_go_into_a_property_and_change_nothing_else() {
    let folder = Folder::new();
    let level = folder.load(&designed(SQUARES));
    let ruled =
        |map: &Map, rules: TerrainRules| map.clone().with_terrain(&rules.apply(map).unwrap());
    let first = ruled(&level, TerrainRules::new().wall("layer:Solid").wall("2").cost("3", 5.0));
    for name in NAMES {
        let (plain, (text, back)) = (folder.copy(&level, name).1, folder.copy(&first, name));
        assert_eq!(declared(&back), "##.. .#5. ....");
        let mut json = back.document().unwrap().json.clone();
        json.as_object_mut().unwrap().remove("properties");
        assert_eq!(json, plain.document().unwrap().json, "{text}");
        assert_eq!(terrain(&back, TerrainRules::new().wall("4")), "##.. .#5. ...#");

        let second = ruled(&back, TerrainRules::new().cost("2", 2.0).wall("4"));
        assert_eq!(declared(&folder.copy(&second, name).1), "##.. .25. ...#");
    }
}

#[test]
fn marks_walls_and_thin_walls_that_no_tile_has_are_kept() {
    let folder = Folder::new();
    for grid in [
        r#"orientation="orthogonal""#,
        r#"orientation="isometric""#,
        r#"orientation="oblique" skewx="5""#,
        r#"orientation="staggered" staggeraxis="y" staggerindex="even""#,
        r#"orientation="hexagonal" hexsidelength="8" staggeraxis="x" staggerindex="odd""#,
    ] {
        let level = folder.load(&designed(&format!(r#"tilewidth="16" tileheight="16" {grid}"#)));
        let rules = TerrainRules::new().wall("layer:Solid").wall("4");
        let mut level = level.clone().with_terrain(&rules.apply(&level).unwrap());
        let (floor, mut cells) = (level.entry(Cell::new(8)).clone(), level.cells().to_vec());
        cells[8] = level.add_entry(Entry { symbol: Some('S'), ..floor.clone() });
        cells[9] = level.add_entry(Entry { open_sides: Sides::from_iter([Dir::new(1)]), ..floor });
        // Neither a new map nor a window has the objects that made the walls.
        let edited = level.with_cells(level.size(), cells).unwrap();
        let window = edited.window(Cell::new(5), 1, Wrap::NONE, 0).unwrap();
        for (map, name) in [&edited, &window].into_iter().flat_map(|map| NAMES.map(|it| (map, it)))
        {
            let back = folder.copy(map, name).1;
            let cells = |map: &Map| -> Vec<_> {
                let entries = (0..map.cells().len()).map(|cell| map.entry(Cell::new(cell)));
                entries.map(|it| (it.value.clone(), it.cost, it.symbol, it.open_sides)).collect()
            };
            assert_eq!(cells(&back), cells(map), "{grid} as {name}");
        }
    }
}

#[test]
fn text_keeps_its_marks_and_what_it_leaves_unknown() {
    let folder = Folder::new();
    for name in NAMES {
        let maze = Map::decode(b"S.#\n3;E\n", Format::Text).unwrap();
        let back = folder.copy(&maze, name).1;
        assert_eq!((declared(&back).as_str(), back.marks()), ("..# 3..", maze.marks()));

        let lake = folder.copy(&Map::decode(b"~~#\n...\n", Format::Text).unwrap(), name).1;
        assert!(TerrainRules::new().apply(&lake).is_err());
        assert_eq!(terrain(&lake, TerrainRules::new().cost("~", 4.0)), "44# ...");
    }
}

#[test]
fn a_map_for_the_web_needs_no_tileset_or_template() {
    let folder = Folder::new();
    folder.write(
        "sets/t.tsx",
        r#"<tileset name="t" tilewidth="16" tileheight="16"><image source="..\t.png"/></tileset>"#,
    );
    folder.write(
        "sets/rock.tx",
        r#"<template><tileset firstgid="1" source="t.tsx"/><object gid="3" class="Rock" width="16" height="16">
        <properties><property name="wall" type="bool" value="true"/></properties></object></template>"#,
    );
    let level = folder.load(
        r#"<map width="2" height="1" tilewidth="16" tileheight="16"><tileset firstgid="7" source="sets/t.tsx"/>
        <layer width="2" height="1"><data encoding="base64">BwAAAAgAAAA=</data></layer>
        <objectgroup><object template="sets/rock.tx" x="16" y="16"/></objectgroup></map>"#,
    );
    let picture = level.picture().unwrap().unwrap();
    level.save(folder.path("out/web.json")).unwrap();
    fs::remove_dir_all(folder.path("sets")).unwrap();
    let back = Map::load(folder.path("out/web.json")).unwrap();
    assert_eq!(declared(&back), ".#");
    assert!(back.picture().unwrap().unwrap() == picture);
    let json: serde_json::Value =
        serde_json::from_slice(&fs::read(folder.path("out/web.json")).unwrap()).unwrap();
    assert_eq!(json["layers"][0]["data"], serde_json::json!([7, 8]));
    assert_eq!(json["layers"][1]["objects"][0]["type"], "Rock");
    assert_eq!(json["tilesets"][0]["tilecount"], 4);
}
