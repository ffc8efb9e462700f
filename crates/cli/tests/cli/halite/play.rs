//! `play`, `bot` and `feed`, with bots as processes.

use std::fs;

use serde_json::{Value, json};

use super::with_game;
use crate::sandbox::{GRIDWISE, Sandbox};

fn own_bot(name: &str) -> String {
    format!("'{GRIDWISE}' halite bot {name}")
}

#[test]
fn a_bot_plays_the_same_game_in_process_and_over_the_protocol() {
    let sandbox = Sandbox::new();
    let snapshot = |bot: &str| {
        let flags = "halite play -s 8 --width 32 --height 24 --turn-limit 60 --no-replay --json";
        sandbox.run_with(flags, [bot; 4]).exits(0).json()["final_snapshot"].take()
    };
    assert_eq!(snapshot(&own_bot("random")), snapshot("random"));
    assert_ne!(snapshot("idle"), snapshot("random"));
}

#[test]
fn results_and_files_are_named_as_the_official_engines() {
    let sandbox = Sandbox::new().with("games/keep", "");
    let play = || {
        sandbox
            .run_with(
                "halite play -s 42 --width 32 -i games -o Ada --results-as-json idle",
                ["echo oh >&2; exit 5"],
            )
            .exits(0)
    };
    let (run, again) = (play(), play().json());
    let results = run.json();
    assert!(run.stdout.starts_with("{\n    \"error_logs\": {\n        \"1\": \"games/errorlog-2"));
    assert!(run.stderr.contains("eliminated at start-up: it exited with status 5"));
    assert_eq!(
        results["stats"],
        json!({"0": {"rank": 1, "score": 5000}, "1": {"rank": 2, "score": 0}})
    );
    assert_eq!((&results["terminated"], &results["map_height"]), (&json!({"1": true}), &json!(48)));
    assert!(sandbox.text(results["error_logs"]["1"].as_str().unwrap()).ends_with("\noh\n"));

    let replay = results["replay"].as_str().unwrap();
    assert!(replay.starts_with("games/replay-2") && replay.ends_with("+0000-42-32-48.hlt"));
    assert_ne!(again["replay"], replay, "the second game must not overwrite the first");
    assert_eq!(
        sandbox.run(&format!("halite show {replay} --json")).json()["players"][0]["name"],
        "Ada"
    );
}

#[test]
fn the_time_limit_can_be_set() {
    let slow = format!("echo slow; sleep 0.5; {} | sed -u 1d", own_bot("idle"));
    let terminated = |flags: &str| {
        let line = format!("halite play --turn-limit 3 --no-replay --json {flags}");
        Sandbox::new().run_with(&line, [&slow]).exits(0).json()["terminated"].take()
    };
    assert_eq!(terminated("--turn-time 0.1"), json!({"0": true}));
    assert_eq!(terminated("--no-timeout"), json!({}));
}

#[test]
fn constants_and_snapshots_set_up_a_game() {
    let sandbox = Sandbox::new().with("rich.json", r#"{"INITIAL_ENERGY": 7000}"#);
    let printed = sandbox.run("halite play --print-constants -c rich.json").exits(0).json();
    assert_eq!((&printed["INITIAL_ENERGY"], &printed["MAX_TURNS"]), (&json!(7000), &json!(500)));
    let first =
        sandbox.run("halite play -s 1 -n 4 -c rich.json --turn-limit 30 --json idle random").json();
    assert_eq!(first["stats"]["0"]["score"], 7000);

    let snapshot = first["final_snapshot"].as_str().unwrap();
    let resume = "halite play --turn-limit 9 --out more.hlt --json idle idle --from-snapshot";
    let second = sandbox.run_with(resume, [snapshot]).exits(0).json();
    assert_eq!(second["stats"], first["stats"]);
    let ships = |turn: u32| {
        sandbox.run(&format!("halite show more.hlt --json --turn {turn}")).json()["players"][1]["ships"].take()
    };
    assert!(ships(1)[0]["cargo"].as_u64() < ships(9)[0]["cargo"].as_u64());
    sandbox.run("halite verify more.hlt").exits(0);
}

#[test]
fn what_cannot_be_played_is_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.run("halite play -m basic idle").refused(&["`basic` is not supported"]);
    sandbox.run("halite play -m blur_tile idle").refused(&["`blur_tile` is not supported"]);
    sandbox.run("halite play --size 31x32 idle idle").refused(&["31x32", "multiple of 2"]);
    sandbox.run("halite play -c none.json idle").refused(&["none.json", "no such file"]);
    sandbox
        .run("halite play --from-snapshot hello idle")
        .refused(&["--from-snapshot", "not a snapshot"]);
    sandbox.run("halite play --out game.png idle").refused(&["game.png", ".hlt"]);
    sandbox.run("halite play --out nowhere/game.hlt idle").refused(&["nowhere/game.hlt"]);
    sandbox.run("halite bot admiral").refused(&["`admiral`", "idle, random"]);
    sandbox.run("halite bot idle").refused(&["line 1", "before the constants"]);
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 0);
}

#[test]
fn a_replay_is_fed_to_a_bot_or_printed() {
    let sandbox = with_game();
    let same = sandbox.run_with("halite feed game.hlt --player 1", [own_bot("random")]).exits(0);
    assert_eq!(same.stdout, "the bot played as recorded on 40 of 40 turns\n");
    let idle = sandbox.run("halite feed game.hlt --player 1 --until 1 idle").exits(0);
    assert!(idle.stdout.starts_with("turn 1: no spawn (was one)\n"));

    let input = sandbox.run("halite feed game.hlt --player 1 --until 2").exits(0).stdout;
    let constants: Value = serde_json::from_str(input.lines().next().unwrap()).unwrap();
    assert_eq!(constants["game_seed"], 3);
    assert!(input.ends_with("\n2\n0 1 0 4000\n1 4 6 0\n1 1 0 4000\n0 11 6 0\n0\n"), "{input}");
    sandbox.run("halite feed game.hlt --player 2").refused(&["game.hlt", "no player 2"]);
}

#[cfg(target_os = "linux")]
mod survivors {
    use std::os::unix::process::ExitStatusExt;
    use std::path::Path;
    use std::process::{Command, Stdio};
    use std::time::Duration;

    use super::*;

    /// Notes its own id, and those of a child, a child in a new session, and a true daemon.
    const FORKS: &str = "echo $$ > ids; sleep 60 & echo $! >> ids; setsid sleep 60 & echo $! >> ids; \
        setsid sh -c 'sleep 60 >/dev/null 2>&1 & echo $! >> ids'; touch forked";

    fn assert_all_gone(sandbox: &Sandbox) {
        let ids = sandbox.text("ids");
        let left: Vec<_> = ids.lines().filter(|id| Path::new("/proc").join(id).exists()).collect();
        assert_eq!((ids.lines().count(), left), (4, vec![]));
    }

    #[test]
    fn no_process_outlives_the_game() {
        for ending in ["exit 1".to_owned(), own_bot("idle")] {
            let sandbox = Sandbox::new();
            sandbox
                .run_with("halite play --turn-limit 5 idle", [format!("{FORKS}; {ending}")])
                .exits(0);
            assert_all_gone(&sandbox);
        }
    }

    #[test]
    fn no_process_outlives_an_interruption() {
        for (name, number) in [("INT", 2), ("TERM", 15)] {
            let sandbox = Sandbox::new();
            // Tests that run in the background of a script inherit an order to ignore Ctrl-C.
            let mut command = Command::new("env");
            command.args([
                "--default-signal",
                GRIDWISE,
                "halite",
                "play",
                &format!("{FORKS}; sleep 60"),
            ]);
            let mut engine =
                command.current_dir(sandbox.path("")).stderr(Stdio::null()).spawn().unwrap();
            let started = (0..1000).any(|_| {
                std::thread::sleep(Duration::from_millis(10));
                sandbox.path("forked").exists()
            });
            Command::new("sh")
                .args(["-c", &format!("kill -{name} {}", engine.id())])
                .status()
                .unwrap();
            assert_eq!((started, engine.wait().unwrap().signal()), (true, Some(number)));
            assert_all_gone(&sandbox);
        }
    }
}
