//! Rule files, the XML of the original WaveFunctionCollapse, and Wang sets.
#![no_main]

use gridwise_formats::Bundle;
use gridwise_level::{Request, Source};
use gridwise_grid::Size;

const PICTURE: &[u8] = include_bytes!("../../crates/formats/tests/kept/level.tiles.png");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["rules.toml", "rules.xml", "rules.tsx"] {
        let files = Bundle::new().with("a.png", PICTURE).with("b.png", PICTURE).with(name, bytes);
        if let Ok(source) = Source::load(&files, name) {
            _ = source.job(&Request::of_size(Size::new(4, 4).unwrap()));
        }
    }
});
