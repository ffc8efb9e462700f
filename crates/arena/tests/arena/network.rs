//! The built-in network. Python's tests compare the runtime with PyTorch, and try wrong models.

use gridwise_arena::{Entrant, Error, Outcome, Referee, load_model};
use gridwise_formats::Disk;
use gridwise_grid::Size;
use gridwise_halite::{Constants, Game, Warning};
use gridwise_network::Network;

fn play(seed: u32, [width, height]: [u32; 2], names: &[&str]) -> Result<Outcome, Error> {
    let size = Size::new(width, height).unwrap();
    let game = Game::builder().seed(seed).size(size).players(names.len()).build()?;
    Referee::new()
        .play(game, names.iter().map(|name| Entrant::named(name, &Disk)).collect::<Result<_, _>>()?)
}

/// The first bot's score. It may not break a rule, nor sink its own ships before the last turns.
fn score(outcome: &Outcome) -> u64 {
    assert!(outcome.reports.iter().all(|report| report.elimination.is_none()));
    for &(turn, warning) in &outcome.reports[0].warnings {
        let late = outcome.replay.turns() - turn <= 20;
        assert!(late && matches!(warning, Warning::SelfCollision(_)), "{turn}: {warning:?}");
    }
    outcome.replay.statistics[0].score
}

#[test]
fn cnn_banks_most_of_what_captain_does() {
    let haul = |bot| (1..=4).map(move |seed| score(&play(seed, [32, 32], &[bot, "idle"]).unwrap()));
    let [cnn, captain]: [u64; 2] = ["cnn", "captain"].map(|bot| haul(bot).sum());
    assert!(100 * cnn >= 75 * captain, "{cnn} of {captain}");
}

#[test]
fn cnn_beats_greedy() {
    for (seed, names) in [(1, &["cnn", "greedy"][..]), (2, &["cnn", "greedy", "greedy", "greedy"])]
    {
        let outcome = play(seed, [32, 32], names).unwrap();
        assert!(score(&outcome) > 0 && outcome.replay.statistics[0].rank == 1, "{names:?}");
    }
}

#[test]
fn cnn_plays_on_boards_smaller_than_it_wraps() {
    for size in [[4, 2], [6, 20], [12, 4]] {
        score(&play(1, size, &["cnn", "greedy"]).unwrap());
    }
}

#[test]
fn cnn_is_a_model_file_of_at_most_two_megabytes() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../network/src/cnn.onnx");
    assert!(std::fs::metadata(path).unwrap().len() <= 2_000_000);
    let state = play(1, [16, 16], &["random", "idle"]).unwrap().replay.state(20).unwrap();
    let chances = load_model(&Disk, path.as_ref()).unwrap().probabilities(&state, 0).unwrap();
    assert_eq!(chances.len(), state.player(0).ships().len());
    assert_eq!(chances, Network::cnn().unwrap().probabilities(&state, 0).unwrap());
}

#[test]
fn a_file_that_is_no_model_stops_the_game_before_it_starts() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my bot.onnx");
    let whole = include_bytes!("../../../network/src/cnn.onnx");
    for bytes in [&b"version https://git-lfs"[..], &whole[..whole.len() / 2]] {
        std::fs::write(&path, bytes).unwrap();
        let error = play(1, [8, 8], &[path.to_str().unwrap()]).unwrap_err().to_string();
        assert!(error.contains("my bot.onnx: cannot read it as an ONNX model"), "{error}");
    }
    let error = play(1, [8, 8], &["missing.onnx"]).unwrap_err().to_string();
    assert!(error.starts_with("missing.onnx: cannot open it"), "{error}");
    assert!(matches!(crate::entrant("python bot.py missing.onnx"), Entrant::Command(_)));
}

#[test]
fn cnn_builds_on_no_structure_where_dropoffs_are_free() {
    let mut constants = Constants::default();
    constants.dropoff_cost = 0;
    let game = Game::builder().seed(2).size(Size::new(48, 48).unwrap()).constants(constants);
    let entrants = vec![crate::entrant("cnn"), crate::entrant("idle")];
    let outcome = Referee::new().play(game.build().unwrap(), entrants).unwrap();
    assert!(outcome.reports.iter().all(|report| report.elimination.is_none()));
}
