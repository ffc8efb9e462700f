//! A write that fails or is killed half way leaves the old files as they were.
//!
//! A limit on the size of files stands in for both. A process that passes it is killed in the middle
//! of its write, or, if it ignores that signal, gets an error as from a full disk.
#![cfg(target_os = "linux")]

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::Sandbox;

const GAME: &str = "halite play greedy greedy --size 16x16 --turn-limit 20";

/// Each writes more than 512 bytes to a file, and something else for another `--seed`.
const SEEDED: [&str; 13] = [
    "wfc generate coast --size 32x32 --out level.txt",
    "wfc generate coast --size 32x32 --out level.csv",
    "wfc generate coast --size 16x16 --out level.npy",
    "wfc generate coast --size 8x8 --out level.png",
    "wfc generate coast --size 8x8 --out level.tmx",
    "wfc generate crypt --size 16x16 --out level.tmj",
    "wfc generate crypt --size 32x32 --out level.map",
    "wfc generate town --size 4x4x4 --out level.vox",
    "wfc generate crypt --size 12x12 --out steps.gif",
    "battleship odds --method sample --trials 50 --out odds.svg",
    "battleship odds --method sample --trials 50 --out odds.png",
    "halite play greedy greedy --size 16x16 --turn-limit 20 --no-logs --out other.hlt",
    "halite dataset --bot greedy --games 1 --size 16x16 --turn-limit 20 --out data",
];

/// Every file that is not hidden, as drafts are.
fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let shown = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let within = |path: PathBuf| match path.is_dir() {
        true => files(&path),
        false => BTreeMap::from([(path.clone(), fs::read(path).unwrap())]),
    };
    shown.flat_map(|entry| within(entry.path())).collect()
}

/// Runs `line` with room for so many blocks of 512 bytes in a file.
#[track_caller]
fn changes_nothing(sandbox: &Sandbox, blocks: u32, line: &str) {
    let before = files(&sandbox.path(""));
    let entries = || sandbox.path("").read_dir().unwrap().count();
    let entries_before = entries();
    let full = sandbox.run_after(&format!("trap '' XFSZ; ulimit -f {blocks}"), line).exits(2);
    assert!(full.stderr.contains("cannot write it: file too large"), "{line}: {}", full.stderr);
    assert_eq!(entries(), entries_before, "{line} left a draft");
    let killed = sandbox.run_after(&format!("ulimit -c 0; ulimit -f {blocks}"), line);
    assert_eq!(killed.code, None, "{line} was not killed");
    assert!(files(&sandbox.path("")) == before, "{line} changed a file");
}

#[test]
fn levels_pictures_replays_and_datasets_stay_whole() {
    for line in SEEDED {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("{line} --seed 1")).exits(0);
        changes_nothing(&sandbox, 1, &format!("{line} --seed 2"));
    }
}

#[test]
fn what_is_made_from_a_replay_or_a_map_stays_whole() {
    let sandbox = Sandbox::new().with("map.txt", "................\n".repeat(16));
    sandbox.run(&format!("{GAME} --seed 1 --out game.hlt")).exits(0);
    for (line, name) in [
        ("halite observe game.hlt --turn 9 --player 0", "windows.npy"),
        ("halite show game.hlt --every 10", "game.gif"),
        ("path field map.txt --to 0,0", "field.csv"),
        ("path find map.txt --from 0,0 --to 9,9", "route.svg"),
    ] {
        fs::write(sandbox.path(name), "old").unwrap();
        changes_nothing(&sandbox, 1, &format!("{line} --out {name}"));
    }
}

/// The picture fits, and the map does not.
#[test]
fn a_tiled_map_and_its_picture_are_replaced_together() {
    let sandbox = Sandbox::new().with("old.txt", ".#\n").with("new.txt", "#.2\n");
    sandbox.run("grid convert old.txt --out level.tmx").exits(0);
    changes_nothing(&sandbox, 1, "grid convert new.txt --out level.tmx");
}

#[test]
fn a_shot_log_stays_whole() {
    let sandbox = Sandbox::new().with("game.log", "E5  miss\n");
    changes_nothing(&sandbox, 0, "battleship advise --seed 1 --save game.log");
}

#[test]
fn a_tournament_keeps_its_games_and_goes_on() {
    let line = "halite tournament idle greedy --sizes 8 --turn-limit 9 --seed 1 --results r.jsonl";
    let sandbox = Sandbox::new();
    // Not even the first line fits.
    sandbox.run_after("trap '' XFSZ; ulimit -f 1", line).exits(2);
    sandbox.run(&format!("{line} --rounds 1")).exits(0);
    let begun = sandbox.text("r.jsonl");
    assert_eq!(sandbox.run_after("ulimit -c 0; ulimit -f 3", line).code, None);
    sandbox.run(line).exits(0);
    assert!(sandbox.text("r.jsonl").starts_with(&begun));
    assert_eq!(sandbox.text("r.jsonl").lines().count(), 21);
}
