//! Tiled maps in both syntaxes, with a tileset, a template and a project. What is read keeps its
//! tiles and its terrain when it is written as JSON.
#![no_main]

use gridwise_formats::{Bundle, Format, Map, MapFile, TerrainRules};

const PICTURE: &[u8] = include_bytes!("../../crates/formats/tests/kept/level.tiles.png");

// Text, since a file that starts as a PNG or an array is read as one, whatever its name.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut parts = text.split("\n---\n");
    let map = parts.next().unwrap_or_default();
    let mut files = Bundle::new().with("level.tiles.png", PICTURE);
    for (name, part) in ["set.tsx", "thing.tx", "game.tiled-project"].into_iter().zip(parts) {
        files = files.with(name, part);
    }
    let load = |bytes: &[u8]| Map::load_from(&files.clone().with("level.tmx", bytes), "level.tmx");
    let Some(map) = load(map.as_bytes()).ok().filter(|map| map.cells().len() < 1 << 12) else {
        return;
    };
    let Some(document) = map.document() else { return };
    _ = (map.trimmed(), document.wang_sets());
    if map.tile_size().is_some_and(|tile| tile.width().max(tile.height()) <= 32) {
        _ = map.picture_of_cells();
    }
    for format in [Format::Tmx, Format::Json] {
        _ = map.encode(format).map(|written| load(&written.bytes));
    }
    // Only a damaged embedded image is refused.
    let Ok(written) = map.encode(Format::Tmj) else { return assert!(text.contains("image")) };
    let back = load(&written.bytes).expect("what we write can be read");
    let held = |map: &Map| {
        let values = map.cells().iter().map(|&index| map.legend()[index as usize].value.clone());
        let terrain = TerrainRules::new().apply(map).ok().map(|terrain| terrain.costs(map));
        (map.size(), values.collect::<Vec<_>>(), terrain)
    };
    assert_eq!(held(&back), held(&map));
});
