//! The files in `kept/` were written by Gridwise 0.1, and every later version must read them the
//! same. Never write them again: a new version of a format gets a new file. All but the constants
//! and the tournament are of one game.

use std::path::{Path, PathBuf};

use gridwise_formats::{Disk, disk, npy};
use gridwise_halite::{Channel, Command, Constants, Observer, Replay, State};
use gridwise_halite_io::dataset::{Dataset, Split};
use gridwise_halite_io::tournament::{Fixture, GameResult};
use gridwise_halite_io::{load_constants, replay, snapshot, tournament};
use serde_json::Value;

fn kept(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/kept").join(name)
}

fn game() -> Replay {
    replay::load(&Disk, &kept("game.hlt")).unwrap()
}

#[test]
fn replays() {
    let plain = replay::load(&Disk, &kept("plain.hlt")).unwrap();
    assert_eq!(Replay { milliseconds: plain.milliseconds, ..game() }, plain);
    assert_eq!(plain.verify().unwrap().difference, None);
    // Nothing that the file says was lost in reading it.
    let written = replay::encode(&plain, replay::Compression::None);
    let [then, today] = [std::fs::read(kept("plain.hlt")).unwrap(), written]
        .map(|bytes| serde_json::from_slice::<Value>(&bytes).unwrap());
    assert_eq!(then, today);
}

#[test]
fn a_snapshot() {
    let decode = |text: &str| snapshot::decode(text, Constants::default(), None);
    let content = |state: State| {
        let players = state.players().iter().map(|player| {
            let ships = player.ships().iter().map(|ship| (ship.position, ship.cargo));
            (player.bank(), player.shipyard(), ships.collect::<Vec<_>>())
        });
        (state.seed(), state.halite().clone(), players.collect::<Vec<_>>())
    };
    let state = disk::parse_text(&kept("snapshot.txt"), decode).unwrap();
    assert_eq!(content(state), content(game().state(7).unwrap()));
}

#[test]
fn constants_and_a_tournament() {
    assert_eq!(load_constants(&Disk, &kept("constants.json")).unwrap(), Constants::default());
    let results = tournament::load(&Disk, &kept("results.jsonl")).unwrap();
    let game = |bots: [&str; 2], seats| {
        let bots = bots.map(String::from).into();
        GameResult::new(Fixture { seed: 3, size: "8x8".parse().unwrap(), bots }, seats)
    };
    let games = vec![
        game(["greedy", "idle"], [(1, 5514, None), (2, 5000, None)]),
        game(["idle", "greedy"], [(2, 5000, None), (1, 5076, None)]),
    ];
    assert_eq!((results.seed, results.games, results.cut_off), (3, games, false));
}

#[test]
fn datasets_and_observations() {
    let (game, mut observer) = (game(), Observer::new(Channel::BASIC, 1).unwrap());
    let mut expected = Vec::new();
    for (player, turn) in (0..2).flat_map(|player| (1..=6).map(move |turn| (player, turn))) {
        let (state, sent) = (game.state(turn).unwrap(), game.commands(turn, player).unwrap());
        let moves = state.player(player).ships().iter().zip(state.actions(player, sent));
        for ((ship, action), window) in moves.zip(observer.windows(&state, player).chunks(27)) {
            let spawn = sent.contains(&Command::Spawn);
            expected.push((player, turn, ship.id, ship.position, action, spawn, window.to_vec()));
        }
    }
    assert_eq!(expected.len(), 19);
    for name in ["boards", "windows"] {
        let (dataset, mut found) = (Dataset::open(&Disk, &kept(name)).unwrap(), Vec::new());
        for shard in dataset.shards(Split::Train) {
            shard.unwrap().for_each(|it, window| {
                let window = window.to_vec();
                found.push((it.player, it.turn, it.ship, it.position, it.action, it.spawn, window));
            });
        }
        assert_eq!(found, expected, "{name}");
        let list = std::fs::read(kept(name).join("dataset.json")).unwrap();
        let list: Value = serde_json::from_slice(&list).unwrap();
        assert_eq!(serde_json::to_value(dataset.manifest()).unwrap(), list);
    }

    let array = disk::parse(&kept("observed.npy"), npy::decode).unwrap();
    let windows = observer.windows(&game.state(4).unwrap(), 0).iter().map(|&it| f64::from(it));
    assert_eq!((array.shape, array.values), (vec![2, 3, 3, 3], windows.collect()));
}
