//! Text, CSV and Moving AI maps.
#![no_main]

use gridwise_formats::{MapFile, Format, Map, TerrainRules};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let formats = [Format::Text, Format::Csv, Format::MovingAi];
    for map in formats.iter().flat_map(|&format| Map::decode(bytes, format)) {
        _ = TerrainRules::new().apply(&map);
        formats.iter().for_each(|&format| _ = map.encode(format));
    }
});
