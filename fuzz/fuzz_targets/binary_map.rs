//! NumPy arrays and PNGs.
#![no_main]

use gridwise_formats::{MapFile, Format, Map};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Map::decode(bytes, Format::Png);
    if let Ok(map) = Map::decode(bytes, Format::Npy) {
        let written = map.encode(Format::Npy).expect("any array can be written");
        let back = Map::decode(&written.bytes, Format::Npy).expect("what we write can be read");
        assert_eq!(back.size(), map.size());
    }
});
