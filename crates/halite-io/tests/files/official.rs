//! Against games that the official engine played.

use gridwise_formats::Disk;
use gridwise_halite::{Channel, Observer};
use gridwise_halite_io::replay;
use serde_json::Value;

#[test]
fn every_official_replay_verifies() {
    let Some(folder) = gridwise_testkit::data("halite/replays") else { return };
    let files = replay::expand_folders(&Disk, &[folder]).unwrap();
    assert_eq!(files.len(), 33);
    for file in files {
        let verdict = replay::load(&Disk, &file).unwrap().verify().unwrap();
        assert_eq!(verdict.difference, None, "{}", file.display());
    }
}

#[test]
fn basic_windows_are_the_tutorials() {
    let Some(folder) = gridwise_testkit::data("halite/replays") else { return };
    let cases = std::fs::read(folder.join("tutorial-windows.json")).unwrap();
    let cases: Vec<Value> = serde_json::from_slice(&cases).unwrap();
    assert_eq!(cases.len(), 6);
    let mut observer = Observer::new(Channel::BASIC, 16).unwrap();
    for case in cases {
        let number = |key: &str| case[key].as_u64().unwrap();
        let replay = replay::load(&Disk, &folder.join(case["replay"].as_str().unwrap())).unwrap();
        let (state, player) =
            (replay.state(number("turn") as u32).unwrap(), number("player") as usize);
        let ships = state.player(player).ships();
        let index = ships.iter().position(|ship| u64::from(ship.id) == number("ship")).unwrap();
        let rows: Vec<Vec<[f64; 3]>> = serde_json::from_value(case["hundredths"].clone()).unwrap();
        let expected: Vec<f32> =
            rows.concat().concat().iter().map(|value| (value / 100.0) as f32).collect();
        let window = observer.windows(&state, player).chunks(expected.len()).nth(index).unwrap();
        assert_eq!(window, expected, "{}", case["replay"]);
    }
}
