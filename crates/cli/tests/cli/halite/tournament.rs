//! `gridwise halite tournament`.

use std::fs;
use std::time::{Duration, Instant};

use crate::sandbox::{GRIDWISE, Sandbox};

const SHORT: &str = "halite tournament --sizes 16 --turn-limit 100";

/// A bot that answers with empty lines, and adds a line to `starts` each time that it is started.
const COUNTED: &str = "echo >> starts; yes ''";

#[test]
fn rates_the_bots_alike_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let line = format!("{SHORT} random captain idle --seed 1 --rounds 3 --json");
    let [one, three] =
        [1, 3].map(|count| sandbox.run(&format!("{line} --threads {count}")).exits(0).json());
    assert_eq!(one, three);
    assert_eq!(one["games"], 18);
    let best = &one["standings"][0];
    assert_eq!(
        (&best["bot"], &best["games"], &best["wins"]),
        (&"captain".into(), &12.into(), &12.into())
    );
    assert_eq!(one["meetings"][0]["ahead"], serde_json::json!([6, 0]));
}

#[test]
fn a_bot_plays_the_same_as_a_command_and_its_replays_verify() {
    let sandbox = Sandbox::new();
    let line = format!("{SHORT} --seed 1 --rounds 2 --players 2,4 -i games -o ours");
    let command = format!("'{GRIDWISE}' halite bot captain");
    let [inside, outside] =
        ["captain", &command].map(|bot| sandbox.run_with(&line, [bot, "greedy"]).exits(0).stdout);
    assert_eq!(inside, outside);
    assert!(inside.contains("ours") && inside.contains('±'), "{inside}");
    assert!(sandbox.path("games/2-16x16-1-0-1-0.hlt").is_file());
    let verified = sandbox.run("halite verify games --json").exits(0).json();
    assert_eq!(verified["replays"].as_array().unwrap().len(), 8);
}

#[test]
fn resumes_with_its_own_seed_and_plays_only_what_is_missing() {
    let sandbox = Sandbox::new();
    let run = |rounds| {
        sandbox
            .run_with(
                &format!("{SHORT} --results r.jsonl --json --rounds {rounds} greedy"),
                [COUNTED],
            )
            .exits(0)
    };
    let starts = || sandbox.text("starts").lines().count();
    run(1);
    let whole = run(3);
    assert!(whole.stderr.contains("2 of 6 games"), "{whole:?}");
    assert_eq!(starts(), 6);

    let text = sandbox.text("r.jsonl");
    fs::write(sandbox.path("r.jsonl"), &text[..text.len() - 20]).unwrap();
    let shown = sandbox.run("halite tournament --results r.jsonl --json").exits(0);
    assert!(shown.json()["games"] == 5 && shown.stderr.contains("cut off"), "{shown:?}");
    assert_eq!(run(3).stdout, whole.stdout);
    assert_eq!((starts(), sandbox.text("r.jsonl")), (7, text.clone()));
    assert_eq!(sandbox.run("halite tournament --results r.jsonl --json").stdout, whole.stdout);

    let fewer = run(1);
    assert!(fewer.json()["games"] == 2 && fewer.stderr.contains("4 games"), "{fewer:?}");
    assert_eq!(sandbox.text("r.jsonl"), text);
}

#[test]
fn a_killed_tournament_keeps_its_games_and_frees_its_file() {
    let sandbox = Sandbox::new();
    // The bot waits in its second game for as long as `hold` exists.
    let bot = "while [ -e hold ] && [ -e begun ]; do sleep 0.05; done; touch begun; yes ''";
    let sandbox = sandbox.with("hold", "");
    let line = format!("{SHORT} --results r.jsonl --seed 1 --rounds 2 --threads 1 --json idle");
    let mut running = sandbox.command(&line).arg(bot).spawn().unwrap();
    let deadline = Instant::now() + Duration::from_secs(25);
    while fs::read_to_string(sandbox.path("r.jsonl")).unwrap_or_default().lines().count() < 2
        && Instant::now() < deadline
    {
        std::thread::sleep(Duration::from_millis(20));
    }
    let second = sandbox.run_with(&line, ["greedy"]);
    running.kill().and_then(|()| running.wait()).unwrap();
    fs::remove_file(sandbox.path("hold")).unwrap();
    second.refused(&["r.jsonl", "another tournament"]);
    let resumed = sandbox.run_with(&line, [bot]).exits(0);
    assert!(resumed.json()["games"] == 4 && resumed.stderr.contains("1 of 4"), "{resumed:?}");
}

#[test]
fn a_failing_bot_loses_but_a_missing_one_stops_the_tournament() {
    let sandbox = Sandbox::new();
    let line = format!("{SHORT} --rounds 2 --json --results r.jsonl idle");
    let run = sandbox.run_with(&line, ["exit 3"]).exits(0);
    assert_eq!(run.json()["standings"][1]["eliminations"], 4);
    assert_eq!(run.stderr.matches("exited with status 3").count(), 1, "{run:?}");

    let before = sandbox.text("r.jsonl");
    sandbox.run_with(&line, ["./no-such-bot"]).refused(&["`./no-such-bot`", "not found"]);
    assert_eq!(sandbox.text("r.jsonl"), before);
}

#[test]
fn refuses_what_cannot_be_played_before_it_writes() {
    let sandbox = Sandbox::new();
    for (flags, words) in [
        ("idle", "two bots"),
        ("idle idle", "`idle` is listed twice"),
        ("idle greedy --sizes 32,32x32", "listed twice"),
        ("idle greedy --sizes 31", "31"),
        ("idle greedy --sizes wide", "wide"),
        ("idle greedy --players 1", "two players"),
        ("idle greedy --players 17", "17"),
        ("idle greedy --rounds 0", "a round"),
        ("idle greedy --rounds 4000000000", "1000000 games"),
        ("idle greedy -o a -o b -o c", "3 names"),
        ("", "cannot open it"),
    ] {
        sandbox.run(&format!("halite tournament --results r.jsonl {flags}")).refused(&[words]);
        assert!(!sandbox.path("r.jsonl").exists(), "{flags}");
    }
}

#[test]
fn leaves_a_file_that_it_cannot_resume_as_it_was() {
    let sandbox = Sandbox::new().with("cheap.json", r#"{"DROPOFF_COST": 10}"#);
    let line = "halite tournament idle random --sizes 16 --rounds 1 --seed 1 --results r.jsonl";
    sandbox.run(line).exits(0);
    let good = sandbox.text("r.jsonl");
    let last_line = good.lines().last().unwrap();
    for (text, flags, words) in [
        (good.clone(), "--turn-limit 9", ["the usual turn limit", "9"]),
        (good.clone(), "-c cheap.json", ["DROPOFF_COST 4000", "10"]),
        ("my notes".to_owned(), "", ["line 1", "not a tournament's"]),
        (good.replace(r#""version":1"#, r#""version":2"#), "", ["line 1", "version 2"]),
        (good.replacen(r#""ranks":["#, r#""ranks":[3,"#, 1), "", ["line 2", "every seat"]),
        (good.replacen(r#""16x16""#, "16x16", 1), "", ["line 2", "column"]),
        (format!("{good}{last_line}\n"), "", ["line 4", "also on line 3"]),
    ] {
        fs::write(sandbox.path("r.jsonl"), &text).unwrap();
        sandbox.run(&format!("{line} {flags}")).refused(&["r.jsonl", words[0], words[1]]);
        assert_eq!(sandbox.text("r.jsonl"), text);
    }
}
