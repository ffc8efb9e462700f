//! LDtk projects, with a level in a file of its own. What is written of one is JSON, and reads back
//! with the same values.
#![no_main]

use gridwise_formats::{Bundle, Format, Level, Map, MapFile, ReadOptions, Thing};
use gridwise_grid::{Cell, Size};

const PICTURE: &[u8] = include_bytes!("../../crates/formats/tests/kept/level.tiles.png");

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (project, level) = text.split_once("\n---\n").unwrap_or((text, ""));
    let files = Bundle::new().with("t.png", PICTURE).with("level.ldtkl", level);
    let options = ReadOptions { level: Some(Level::Number(1)), ..ReadOptions::default() };
    let load =
        |bytes: &[u8]| Map::read(&files.clone().with("p.ldtk", bytes), "p.ldtk".as_ref(), &options);
    let Some(map) = load(project.as_bytes()).ok().filter(|map| map.cells().len() < 1 << 12) else {
        return;
    };
    if map.project().is_none() {
        return;
    }
    if map.tile_size().is_some_and(|tile| tile.width() <= 32) {
        _ = map.picture();
    }
    let values = |map: &Map| {
        let values = map.cells().iter().map(|&index| map.legend()[index as usize].value.clone());
        (map.size(), values.collect::<Vec<_>>())
    };
    if let Ok(written) = map.encode(Format::Ldtk) {
        assert_eq!(values(&load(&written.bytes).expect("what we write can be read")), values(&map));
    }

    // A further level, with a door and its key, in another folder.
    let Ok(sample) = map.trimmed() else { return };
    let cells = sample.cells().iter().copied().cycle().take(6).collect();
    let key = Thing::new("key", 'a', Cell::new(0));
    let door = Thing { key: Some("key".into()), ..Thing::new("door", 'A', Cell::new(5)) };
    let new = sample
        .with_cells(Size::new(3, 2).unwrap(), cells)
        .unwrap()
        .with_things([key, door])
        .unwrap();
    if let Ok(written) = new.encode_for("out/p.ldtk".as_ref()) {
        for bytes in written.beside.iter().map(|(_, bytes)| bytes).chain([&written.bytes]) {
            serde_json::from_slice::<serde::de::IgnoredAny>(bytes).expect("what we write is JSON");
        }
    }
});
