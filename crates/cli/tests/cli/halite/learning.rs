//! `observe` and `dataset`.

use std::fs;

use gridwise_formats::{Disk, npy};
use gridwise_halite::{Bot, Command, Game, Replay, bots};
use gridwise_halite_io::dataset::{Dataset, Split};
use gridwise_halite_io::replay;
use serde_json::json;

use super::with_game;
use crate::sandbox::Sandbox;

#[test]
fn observe_writes_windows_or_the_board() {
    let sandbox = with_game();
    let observe = |flags: &str| {
        sandbox.run(&format!("halite observe game.hlt --player 0 --out seen.npy {flags}")).exits(0);
        npy::decode(&fs::read(sandbox.path("seen.npy")).unwrap()).unwrap()
    };
    assert_eq!(observe("--turn 1").shape, [0, 33, 33, 3]);
    assert_eq!(observe("--turn 2 --preset full").shape, [1, 33, 33, 9]);
    assert_eq!(
        observe("--turn 2 --radius 0 --channels structures,owners,home").values,
        [1.0, 1.0, 0.0]
    );
    let board = observe("--turn 2 --board --channels owners");
    assert_eq!(
        (&board.shape[..], board.values[6 * 16 + 4], board.values[6 * 16 + 11]),
        (&[12, 16, 1][..], 1.0, -1.0)
    );

    let refuse = |flags: &str, words| {
        sandbox.run(&format!("halite observe game.hlt {flags}")).refused(words)
    };
    refuse("--turn 0 --player 0 --out seen.npy", &["game.hlt", "no turn 0"]);
    refuse("--turn 1 --player 2 --out seen.npy", &["game.hlt", "no player 2"]);
    refuse("--turn 1 --player 0 --out seen.npy --channels gold", &["`gold`", "halite, ships"]);
    refuse("--turn 1 --player 0 --out seen.csv", &["seen.csv", ".npy"]);
    assert_eq!(npy::decode(&fs::read(sandbox.path("seen.npy")).unwrap()).unwrap(), board);
}

#[test]
fn a_bad_replay_is_reported_and_the_rest_go_on() {
    let sandbox = with_game().with("bad.hlt", "{}");
    let run = sandbox.run("halite dataset . --out data --json").exits(0);
    assert!(run.stderr.contains("skipped ./bad.hlt: line 1"));
    assert_eq!(
        (&run.json()["train"]["games"], run.json()["skipped"].as_array().unwrap().len()),
        (&json!(1), 1)
    );

    let before = sandbox.text("data/dataset.json");
    sandbox.run("halite dataset bad.hlt --out data").refused(&["no usable game"]);
    sandbox.run("halite dataset game.hlt --player nobody --out data").refused(&["--player"]);
    sandbox.run("halite dataset game.hlt --validation 10 --out data").refused(&["from 0 to 1"]);
    assert_eq!(sandbox.text("data/dataset.json"), before);
}

#[test]
fn played_games_give_the_same_dataset_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    for threads in [1, 3] {
        let games = "--bot random --bot random --games 10 --seed 5 --size 16x16 --turn-limit 20";
        let run = sandbox
            .run(&format!("halite dataset {games} --threads {threads} --out {threads} --json"));
        assert_eq!(run.exits(0).json()["validation"]["games"], 1);
    }
    for file in ["dataset.json", "train-00000.npz", "validation-00000.npz"] {
        let [one, three] =
            [1, 3].map(|threads| fs::read(sandbox.path(&format!("{threads}/{file}"))).unwrap());
        assert!(one == three, "{file}");
    }
}

#[test]
fn a_teacher_changes_the_moves_and_not_the_boards() {
    let sandbox = Sandbox::new();
    let make = |flags: &str| {
        let games = "--bot random --bot idle --games 1 --seed 5 --size 16x16 --turn-limit 40";
        sandbox.run(&format!("halite dataset {games} --out data {flags}")).exits(0);
        let dataset = Dataset::open(&Disk, &sandbox.path("data")).unwrap();
        dataset.shards(Split::Train).next().unwrap().unwrap()
    };
    let (played, taught) = (make(""), make("--teacher captain"));
    assert_eq!(played.boards(), taught.boards());
    assert_ne!(played.pairs(), taught.pairs());

    let game = Game::builder().seed(5).size("16x16".parse().unwrap()).turn_limit(40);
    let mut players = ["random", "idle"].map(|name| bots::by_name(name).unwrap());
    let recorded = Replay::record(game.build().unwrap(), &mut players).unwrap();
    for pair in taught.pairs() {
        let (state, mut commands) = (recorded.state(pair.turn).unwrap(), Vec::new());
        bots::Captain::new().play(&state, 0, &mut commands);
        let place = state.player(0).ships().iter().position(|ship| ship.id == pair.ship).unwrap();
        assert_eq!(pair.action, state.actions(0, &commands)[place]);
        assert_eq!(pair.spawn, commands.contains(&Command::Spawn));
    }

    gridwise_formats::disk::write(
        &sandbox.path("game.hlt"),
        replay::encode(&recorded, replay::Compression::Zstd),
    )
    .unwrap();
    let shard = fs::read(sandbox.path("data/train-00000.npz")).unwrap();
    sandbox.run("halite dataset game.hlt --teacher captain --out data").exits(0);
    let failing = sandbox.run("halite dataset game.hlt --teacher false --out data");
    failing.refused(&["teacher `false`", "turn 0"]);
    assert!(shard == fs::read(sandbox.path("data/train-00000.npz")).unwrap());
}

#[test]
fn the_best_games_are_kept_in_their_order() {
    let sandbox = Sandbox::new();
    let make = |flags: &str| {
        let games = "--bot greedy --games 9 --seed 1 --size 16x16 --turn-limit 60";
        sandbox.run(&format!("halite dataset {games} --out data {flags}")).exits(0);
        let dataset = Dataset::open(&Disk, &sandbox.path("data")).unwrap();
        Vec::from_iter(dataset.manifest().games.iter().map(|game| (game.seed, game.scores[0])))
    };
    let mut games = make("");
    games.sort_by_key(|&(_, score)| std::cmp::Reverse(score));
    games[..3].sort();
    assert_eq!(make("--best 3"), games[..3]);
}

#[test]
fn the_documented_numpy_reader_gives_the_windows_that_observe_does() {
    let Some(mut python) = gridwise_testkit::python() else { return };
    let sandbox = with_game();
    sandbox.run("halite dataset game.hlt --preset full --player 1 --out data").exits(0);
    sandbox
        .run("halite dataset game.hlt --preset full --player 1 --store windows --out ready")
        .exits(0);
    sandbox
        .run("halite observe game.hlt --preset full --player 1 --turn 30 --out seen.npy")
        .exits(0);
    let page = fs::read_to_string(gridwise_testkit::checkout().join("docs/halite.md")).unwrap();
    let reader = page.split("```python\n").nth(1).unwrap().split("```").next().unwrap();
    let check = "
windows, moves = map(np.concatenate, zip(*batches('data', 'train', 50)))
ready = np.load('ready/train-00000.npz')
assert windows.dtype == np.float32 and np.array_equal(windows, ready['observations'])
assert np.array_equal(moves, ready['move'])
seen = np.load('seen.npy')
assert len(seen) > 1 and np.array_equal(windows[ready['turn'] == 30], seen)";
    let status =
        python.args(["-c", &format!("{reader}{check}")]).current_dir(sandbox.path("")).status();
    assert!(status.unwrap().success());
}
