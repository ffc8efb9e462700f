//! Tiled maps in both syntaxes. What is read keeps its tiles when it is written as JSON.
#![no_main]

use gridwise_formats::{MapFile, Bundle, Format, Map};

const PICTURE: &[u8] = include_bytes!("../../crates/formats/tests/kept/level.tiles.png");

// Text, since a file that starts as a PNG or an array is read as one, whatever its name.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let load = |bytes: &[u8]| {
        let files = Bundle::new().with("level.tiles.png", PICTURE).with("level.tmx", bytes);
        Map::load_from(&files, "level.tmx")
    };
    let Some(map) = load(text.as_bytes()).ok().filter(|map| map.cells().len() < 1 << 12) else {
        return;
    };
    _ = map.trimmed();
    _ = map.encode(Format::Tmx).map(|written| load(&written.bytes));
    let back = load(&map.encode(Format::Tmj).expect("it came from Tiled").bytes);
    let back = back.expect("what we write can be read");
    assert_eq!((back.size(), back.cells()), (map.size(), map.cells()));
});
