//! Round trips, and what is said about bad input.

use gridwise_formats::Disk;
use gridwise_grid::Rng;
use gridwise_halite::{Constants, Game};
use gridwise_halite_io::replay::{self, Compression};
use gridwise_halite_io::{
    constants_to_json, greeting_to_json, load_constants, read_greeting, snapshot,
};

use crate::sample;

#[test]
fn a_replay_survives_both_encodings() {
    let game = sample(1);
    for compression in [Compression::Zstd, Compression::None] {
        assert_eq!(replay::decode(&replay::encode(&game, compression)).unwrap(), game);
    }
    let resaved =
        [b"\xef\xbb\xbf\r\n", &replay::encode(&game, Compression::None)[..], b"\r\n"].concat();
    assert_eq!(replay::decode(&resaved).unwrap(), game);
}

#[test]
fn a_bad_replay_is_refused_with_the_place_and_the_cause() {
    let json = String::from_utf8(replay::encode(&sample(1), Compression::None)).unwrap();
    let packed = replay::encode(&sample(1), Compression::Zstd);
    let edited = |from: &str, to: &str| json.replacen(from, to, 1).into_bytes();
    let cases = [
        (packed[..packed.len() / 2].to_vec(), "cut off"),
        (json.as_bytes()[..500].to_vec(), "line 1, column 500: the JSON ends too soon"),
        (b"\x89PNG".to_vec(), "not a Halite III replay"),
        (b"{\"version\": 11}".to_vec(), "another engine version, `11`"),
        (edited("VERSION\":3", "VERSION\":4"), "another engine version, file version 4"),
        (b"{\"ENGINE_VERSION\": \"0.9\"}".to_vec(), "another engine version, `0.9`"),
        (edited("\"is_inspired\"", "\"inspired\""), "missing field `is_inspired`"),
        (
            edited("\"EXTRACT_RATIO\":4", "\"EXTRACT_RATIO\":0"),
            "`GAME_CONSTANTS`: EXTRACT_RATIO is 0",
        ),
        (edited("\"type\":\"g\"", "\"type\":\"m\""), "frame 1: {\"type\":\"m\"} is not a command"),
        (edited("\"moves\":{\"0\"", "\"moves\":{\"7\""), "frame 1: there is no player 7"),
        (edited("\"width\":12", "\"width\":13"), "`production_map`: the grid is 12x8"),
    ];
    for (bytes, cause) in cases {
        let message = replay::decode(&bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn no_damaged_number_panics_and_most_are_noticed() {
    let json = replay::encode(&sample(2), Compression::None);
    let digits: Vec<_> = (0..json.len()).filter(|&at| json[at].is_ascii_digit()).collect();
    let (mut rng, mut noticed) = (Rng::new(1), 0);
    for _ in 0..400 {
        let at = *rng.choose(&digits).unwrap();
        let extra = rng
            .choose(&["-", "1", "99", "2147483647", "4294967295", "1844674407370955161"])
            .unwrap();
        let damaged = [&json[..at], extra.as_bytes(), &json[at..]].concat();
        let verdict = replay::decode(&damaged)
            .ok()
            .and_then(|replay| replay.check().and(replay.verify()).ok());
        noticed += usize::from(verdict.is_none_or(|verdict| verdict.difference.is_some()));
    }
    assert!(noticed > 380, "{noticed}");
}

#[test]
fn a_snapshot_restores_the_position_with_new_ids() {
    let text = "1.2.2.finals;fractal,4,2,2,9;0,5,6,0,7,0,8,9,;0;1200;0-0,3-1-1,;17-2-0-40,;1;0;3-0,;4-2-1-0,;";
    let state = snapshot::decode(text, Constants::default(), Some(25)).unwrap();
    let renumbered =
        text.replace("3-1-1", "0-1-1").replace("17-2", "0-2").replace("4-2-1", "1-2-1");
    assert_eq!((snapshot::encode(&state), state.turn_limit()), (renumbered, 25));

    let cases = [
        (text.replace("fractal", "basic"), "not of the type `fractal`"),
        (text.replace("8,9,", "8,"), "7 values were given for 8 cells"),
        (text.replace("17-2-0-40", "17-2-0"), "player 0: `17-2-0` is not a ship"),
        (text.replace("4-2-1", "4-2-0"), "two ships at 2,0"),
        (text[..text.len() - 15].to_owned(), "cut off"),
        ("hello".to_owned(), "not a snapshot"),
    ];
    for (text, cause) in cases {
        let message = snapshot::decode(&text, Constants::default(), None).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_constants_file_may_be_partial_but_not_misspelt() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("constants.json");
    let load = |text: &str| {
        std::fs::write(&path, text).unwrap();
        load_constants(&Disk, &path).map_err(|error| error.to_string())
    };
    let mut constants = Constants::default();
    (constants.max_cargo, constants.persistence) = (300, 1.0);
    assert_eq!(load(r#"{"MAX_ENERGY": 300.0, "PERSISTENCE": 1}"#), Ok(constants.clone()));
    assert_eq!(load(&constants_to_json(&constants)), Ok(constants));
    assert!(
        load(r#"{"MAX_ENERGIE": 3}"#)
            .unwrap_err()
            .contains("constants.json: there is no constant `MAX_ENERGIE`")
    );
    assert!(load(r#"{"MAX_ENERGY": -3}"#).unwrap_err().contains("MAX_ENERGY: invalid"));
    assert!(load(r#"{"CAPTURE_ENABLED": true}"#).unwrap_err().contains("not supported"));

    let game = Game::builder().seed(9).build().unwrap();
    let line = greeting_to_json(game.state());
    assert_eq!(read_greeting(&line).unwrap(), (game.state().constants().clone(), 9));
    assert_eq!(load(&line).as_ref(), Ok(game.state().constants()));
}
