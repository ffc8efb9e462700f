//! Text, CSV, pasted arrays and Moving AI maps.
#![no_main]

use gridwise_formats::{Format, Labels, Level, Map, MapFile, ReadOptions, TerrainRules};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let formats = [Format::Text, Format::Csv, Format::MovingAi];
    let costs = |map: &Map| TerrainRules::new().apply(map).ok().map(|terrain| terrain.costs(map));
    for map in formats.iter().flat_map(|&format| Map::decode(bytes, format)) {
        for format in formats {
            let Ok(written) = map.encode(format) else { continue };
            let back = Map::decode(&written.bytes, format).expect("what we write can be read");
            assert_eq!(back.size(), map.size());
            assert!(costs(&map).is_none() || costs(&back) == costs(&map));
        }
    }
    let text = String::from_utf8_lossy(bytes);
    for (labels, level) in [
        (None, Level::Number(2)),
        (Some(Labels::Both), Level::All),
        (Some(Labels::Rows), Level::Name("hall".into())),
    ] {
        _ = Map::from_text(&text, &ReadOptions { labels, level: Some(level) });
    }
});
