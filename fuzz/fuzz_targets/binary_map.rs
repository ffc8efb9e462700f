//! NumPy arrays, pictures, ROS maps, and the signatures of other formats.
#![no_main]

use gridwise_formats::{Bundle, Format, Map, MapFile};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Map::decode(bytes, Format::Png);
    let files = Bundle::new().with("a", bytes).with("a.yaml", bytes).with("a.pgm", "P2 1 1 9 0 ");
    _ = ["a", "a.yaml"].map(|name| Map::load_from(&files, name));
    if let Ok(map) = Map::decode(bytes, Format::Npy) {
        let written = map.encode(Format::Npy).expect("any array can be written");
        let back = Map::decode(&written.bytes, Format::Npy).expect("what we write can be read");
        assert_eq!(back.size(), map.size());
    }
});
