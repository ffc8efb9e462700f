//! Real files with known checksums, and the real editor as the judge of what we write.

use std::fs;
use std::path::{Path, PathBuf};

use gridwise_formats::{Format, Layout, Map, MapFile, TerrainRules, Value};
use gridwise_grid::{Cell, Point, Stagger, Topology};

use crate::opened_in_the_editor;

/// Each cell that has a tile in layer `depth`: its point in the editor, and its global id.
fn tiles(map: &Map, depth: usize) -> Vec<(Point, u32)> {
    let tile = |cell: Cell| match &map.entry(cell).value {
        Value::Tiles(ids) => (map.point(cell).flat(), ids[depth]),
        other => panic!("{other:?} is not a stack of tiles"),
    };
    (0..map.cells().len()).map(Cell::new).map(tile).filter(|&(_, id)| id != 0).collect()
}

/// The rows of `expected.tsv`, by file.
fn expected(folder: &Path) -> Vec<(PathBuf, Vec<Vec<String>>)> {
    let text = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let rows: Vec<Vec<_>> =
        text.lines().skip(1).map(|row| row.split('\t').map(str::to_owned).collect()).collect();
    rows.chunk_by(|a, b| a[0] == b[0])
        .map(|rows| (folder.join(&rows[0][0]), rows.to_vec()))
        .collect()
}

fn assert_matches(path: &Path, rows: &[Vec<String>]) {
    let map = Map::load(path).unwrap();
    let orientation = match map.layout() {
        Layout::Square => "orthogonal",
        Layout::Hex(_) => "hexagonal",
        Layout::Diamond(_) => "staggered",
    };
    for (depth, row) in rows.iter().enumerate() {
        let tiles = tiles(&map, depth);
        let mut distinct: Vec<_> = tiles.iter().map(|(_, id)| id << 4).collect();
        distinct.sort_unstable();
        distinct.dedup();
        let flipped = tiles.iter().filter(|(_, id)| id >> 28 != 0).count();
        let term = |&(at, id): &(Point, u32)| id.wrapping_mul((1 + at.x + 1009 * at.y) as u32);
        let checksum = tiles.iter().map(term).fold(0, u32::wrapping_add);
        let found =
            [tiles.len(), distinct.len(), flipped, checksum as usize].map(|n| n.to_string());
        assert_eq!((orientation, &found[..]), (&*row[1], &row[6..]), "{}", path.display());
        let named = map.select(&format!("layer:{}", row[2])).unwrap();
        assert_eq!(map.cells().iter().filter(|index| named.contains(index)).count(), tiles.len());
    }
}

#[test]
fn every_layer_matches_as_read_and_as_written_again() {
    let Some(folder) = gridwise_testkit::data("tiled") else { return };
    let out = tempfile::tempdir().unwrap();
    let files = expected(&folder);
    assert_eq!(files.iter().map(|(_, rows)| rows.len()).sum::<usize>(), 29);
    for (path, rows) in files {
        assert_matches(&path, &rows);
        for name in ["copy.tmx", "copy.tmj"] {
            Map::load(&path).unwrap().save(out.path().join(name)).unwrap();
            assert_matches(&out.path().join(name), &rows);
        }
    }
}

#[test]
fn the_editor_sees_no_difference_in_a_map_written_elsewhere() {
    let Some(folder) = gridwise_testkit::data("tiled") else { return };
    let out = tempfile::tempdir().unwrap();
    fs::create_dir(out.path().join("deeper")).unwrap();
    for (path, _) in expected(&folder) {
        let Some(original) = opened_in_the_editor(&path, out.path()) else { return };
        for name in ["deeper/copy.tmx", "deeper/copy.tmj"] {
            Map::load(&path).unwrap().save(out.path().join(name)).unwrap();
            let copy = opened_in_the_editor(&out.path().join(name), out.path()).unwrap();
            assert!(copy == original, "{} as {name}:\n{copy}\n{original}", path.display());
        }
    }
}

#[test]
fn a_plain_map_gets_a_tileset_that_keeps_its_terrain() {
    let out = tempfile::tempdir().unwrap();
    let plain = Map::decode(b"# layout hex-even-columns\n.#3\n..#\n", Format::Text).unwrap();
    for name in ["level.tmx", "level.tmj"] {
        let path = out.path().join(name);
        plain.clone().with_origin(Point::new(-1, 4)).save(&path).unwrap();
        let back = Map::load(&path).unwrap();
        assert_eq!(back.origin(), Point::new(-1, 4));
        assert_eq!(back.encode(Format::Text).unwrap(), plain.encode(Format::Text).unwrap());
        let costs = TerrainRules::new().apply(&back).unwrap().costs(&back);
        assert_eq!(costs, [1.0, f64::INFINITY, 3.0, 1.0, 1.0, f64::INFINITY]);
        assert!(back.picture().unwrap().is_some());

        let Some(seen) = opened_in_the_editor(&path, out.path()) else { continue };
        assert_eq!([&seen["orientation"], &seen["staggerindex"]], ["hexagonal", "odd"]);
        assert_eq!(seen["tilesets"][0]["tilecount"], 3);
    }
}

fn tmx(attributes: &str, content: &str) -> Result<Map, gridwise_formats::Error> {
    let tileset = r#"<tileset firstgid="1" name="t" tilewidth="8" tileheight="8">
        <tile id="1" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
        <tile id="2"><properties><property name="open_sides" value="north,east"/></properties></tile>
    </tileset>"#;
    let text = format!(
        r#"<map width="2" height="1" tilewidth="8" tileheight="8" {attributes}>{tileset}{content}</map>"#
    );
    Map::decode(text.as_bytes(), Format::Tmx)
}

fn layer(name: &str, ids: &str) -> String {
    format!(
        r#"<layer name="{name}" width="2" height="1"><data encoding="csv">{ids}</data></layer>"#
    )
}

#[test]
fn walls_are_named_by_tile_layer_group_class_or_property() {
    let grouped = format!(r#"<group name="Things">{}</group>"#, layer("Rocks", "0,2147483650"));
    let map = tmx("", &(layer("Ground", "1,1") + &grouped)).unwrap();
    for name in [
        "2",
        "1+2",
        "layer:Rocks",
        "Rocks",
        "layer:Things",
        "class:rock",
        "property:solid",
        "solid",
    ] {
        let terrain = TerrainRules::new().wall(name).apply(&map).unwrap();
        assert_eq!(terrain.costs(&map), [1.0, f64::INFINITY], "{name}");
    }
    let refusal = TerrainRules::new().apply(&map).unwrap_err().to_string();
    assert!(refusal.contains("`1+2`") && refusal.contains("`layer:Rocks`"), "{refusal}");
    assert!(TerrainRules::new().wall("layer:Rock").apply(&map).is_err());
}

#[test]
fn open_sides_turn_with_their_tile() {
    let open = |attributes: &str, id: u32| {
        let map = tmx(attributes, &layer("a", &format!("{id},0")));
        let map = map.unwrap();
        let lattice = map.topology(Default::default(), false).unwrap();
        let open = lattice.dirs().filter(|&dir| map.legend()[0].open_sides.contains(dir));
        open.map(|dir| lattice.dir_name(dir)).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(open("", 3), "north east");
    assert_eq!(open("", 3 | 0x8000_0000), "north west");
    assert_eq!(open("", 3 | 0x4000_0000), "east south");
    assert_eq!(open("", 3 | 0x2000_0000), "south west");
    assert_eq!(open("", 3 | 0xa000_0000), "east south", "a quarter turn clockwise");
}

#[test]
fn an_infinite_map_keeps_the_editors_coordinates_and_stagger() {
    let chunk = r#"<chunk x="-2" y="-1" width="2" height="2">0,0,0,1</chunk>"#;
    let content = format!(r#"<layer name="a"><data encoding="csv">{chunk}</data></layer>"#);
    let map =
        tmx(r#"infinite="1" orientation="staggered" staggeraxis="y" staggerindex="odd""#, &content)
            .unwrap();
    assert_eq!(tiles(&map, 0), [(Point::new(-1, 0), 1)]);
    assert_eq!(map.layout(), Layout::Diamond(Stagger::EvenRows));
    let trimmed = map.trimmed().unwrap();
    assert_eq!((trimmed.cells().len(), trimmed.origin()), (1, Point::new(-1, 0)));
    assert_eq!(trimmed.layout(), Layout::Diamond(Stagger::OddRows));
}

#[test]
fn faults_are_named() {
    let packed = |text: &str| {
        format!(
            r#"<layer name="a" width="2" height="1"><data encoding="base64" compression="zlib">{text}</data></layer>"#
        )
    };
    for (content, message) in [
        (String::new(), "no layer"),
        (layer("a", "1"), "layer `a`: it has 1 tiles for 2 cells"),
        (layer("a", "1,x"), "line 4: `x` is not a tile id"),
        (packed("!!"), "Base64 is damaged"),
        (packed("AAAA"), "zlib data is damaged"),
        (
            r#"<tileset firstgid="9" source="gone.tsx"/>"#.to_owned() + &layer("a", "1,1"),
            "gone.tsx: this file is needed",
        ),
        ("<group>".repeat(5000), "levels of nesting"),
    ] {
        let error = tmx("", &content).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
