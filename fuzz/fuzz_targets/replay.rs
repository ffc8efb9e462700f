//! Halite replays and snapshots, and the states that they describe.
#![no_main]

use gridwise_halite_io::{replay, results_to_json, snapshot};
use gridwise_halite::Constants;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(game) = replay::decode(bytes) {
        _ = game.verify();
        _ = results_to_json(&game, None, &[]);
        _ = replay::encode(&game, replay::Compression::None);
    }
    if let Ok(state) = snapshot::decode(&String::from_utf8_lossy(bytes), Constants::default(), None)
    {
        let back = snapshot::decode(&snapshot::encode(&state), Constants::default(), None);
        assert_eq!(back.expect("what we write can be read").halite(), state.halite());
    }
});
