use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const STRIP: &str = "battleship odds strip.txt --fleet 3,2 --touching none";

fn strip() -> Sandbox {
    Sandbox::new().with("strip.txt", "......++..\n")
}

#[test]
fn every_reference_position_and_log_matches() {
    let Some(folder) = gridwise_testkit::data("battleship") else { return };
    for (name, key, flag) in [("positions", "board", ""), ("games", "shots", "--shots")] {
        let text = std::fs::read_to_string(folder.join(format!("{name}.json"))).unwrap();
        for entry in serde_json::from_str::<Vec<Value>>(&text).unwrap() {
            let lines: Vec<&str> =
                entry[key].as_array().unwrap().iter().filter_map(Value::as_str).collect();
            let (fleet, touching) =
                (entry["fleet"].to_string(), entry["touching"].as_str().unwrap());
            let (fleet, size) =
                (fleet.trim_matches(['[', ']']), format!("{}x{}", entry["width"], entry["height"]));
            let line = format!(
                "battleship odds {flag} in.txt --size {size} --fleet {fleet} --touching {touching} --json"
            );
            let run = Sandbox::new().with("in.txt", lines.join("\n")).run(&line);
            let odds = run.exits(i32::from(entry["layouts"] == 0)).json();
            assert_eq!(odds["method"], "exact");
            assert_eq!(
                [&odds["layouts"], &odds["cells"]],
                [&entry["layouts"], &entry["cells"]],
                "{line}"
            );
        }
    }
}

#[test]
fn the_empty_classic_board_needs_no_arguments() {
    let run = Sandbox::new().run("battleship odds --json").exits(0);
    assert_eq!(run.json()["layouts"], 15_046_987_768_u64);
    assert_eq!(run.json()["best"], json!(["E5", "E6", "F5", "F6"]));
    assert_eq!(run.stderr, "", "an exact count has no seed to print");
}

#[test]
fn each_method_says_what_it_counted() {
    let odds = |flags: &str| strip().run(&format!("{STRIP} --json {flags}")).exits(0).json();
    let exact = odds("");
    assert_eq!(exact["cells"], json!([[2, 4, 4, 3, 1, 3, 7, 7, 4, 0]]));
    assert_eq!(
        exact["ships"][0],
        json!({ "length": 3, "cells": [[0, 0, 0, 0, 0, 3, 7, 7, 4, 0]] })
    );
    let density = odds("--method density");
    assert_eq!(
        [&density["cells"], &density["layouts"]],
        [&json!([[2, 4, 5, 4, 2, 1, 0, 0, 1, 0]]), &Value::Null]
    );
    let sample = odds("--method sample --seed 3");
    assert_eq!(
        [&sample["method"], &sample["layouts"], &sample["seed"]],
        [&json!("sample"), &json!(10_000), &json!(3)]
    );
    let (count, error) = (
        sample["cells"][0][8].as_f64().unwrap(),
        sample["standard_errors"][0][8].as_f64().unwrap(),
    );
    assert!((count / 10_000.0 - 4.0 / 7.0).abs() < 4.0 * error && error < 0.006);
    assert_eq!(odds("--method sample --seed 3")["cells"], sample["cells"]);
}

#[test]
fn the_heat_map_goes_to_the_terminal_and_to_files() {
    let sandbox = strip();
    let text = sandbox.run(&format!("{STRIP} --out heat.svg")).exits(0).stdout;
    assert!(
        text.contains("A  28.6  57.1* 57.1* 42.9  14.3  42.9     +     +  57.1*    0"),
        "{text}"
    );
    assert!(
        text.contains("exact, 7 layouts") && text.contains("Best: A2 A3 A9 at 57.1%"),
        "{text}"
    );
    for words in ["Chance of a ship", ">A<", ">10<", "57.1%", "likeliest"] {
        assert!(sandbox.text("heat.svg").contains(words), "{words}");
    }
    sandbox.run(&format!("{STRIP} --ship 2 --out heat.png")).exits(0);
    assert!(std::fs::read(sandbox.path("heat.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_board_is_answered_in_its_own_labels_and_its_log_is_read_in_them() {
    let odds = |board: &str, log: &str, flags: &str| {
        let sandbox = Sandbox::new().with("board.txt", board).with("game.log", log);
        sandbox.run(&format!("battleship odds board.txt --shots game.log --fleet 3,2 {flags}"))
    };
    let rows = "1 . . O . .\n2 . X X . .\n3 . . . . .\n";
    let bare = odds("..-..\n-++..\n.....\n", "C5 miss", "--json").exits(0).json();
    assert_eq!(bare["best"], json!(["B4"]));
    for (ruler, log, best) in
        [("A B C D E", "A2 miss\n3E miss", "D2"), ("А Б В Г Д", "а2 мимо\nД3 мимо", "Г2")]
    {
        let board = format!("  {ruler}\n{rows}");
        let own = odds(&board, log, "--json").exits(0).json();
        assert_eq!([&own["best"], &own["cells"]], [&json!([best]), &bare["cells"]]);
        let text = odds(&board, log, "").exits(0).stdout;
        let words: Vec<&str> = text.split_whitespace().collect();
        assert!(
            words.join(" ").contains(ruler) && text.contains(&format!("Best: {best}")),
            "{text}"
        );
    }
    let board = format!("  A B C D E\n{rows}");
    odds(&board, "C1 hit", "").refused(&["game.log", "C1 was already fired at"]);
    assert!(odds(&board, "E1 sunk 3", "").exits(1).stdout.contains("E1 (shot 1) from sunk 3"));
    odds("...\n...\n", "Б1 miss", "").refused(&["`Б1` is not a square"]);
}

#[test]
fn a_time_limit_that_expires_does_not_advise_a_larger_budget() {
    for line in ["odds --method exact", "odds --method sample", "odds", "arena"] {
        let run = Sandbox::new().run(&format!("battleship {line} --time-limit 0")).exits(3);
        let said = run.stdout + &run.stderr;
        assert!(said.contains("time limit") && !said.contains("budget"), "{said}");
    }
}

#[test]
fn an_impossible_board_exits_1_and_names_the_mends() {
    let sandbox = Sandbox::new().with("typo.txt", "+-...\n-....\n.....\n");
    for method in ["exact", "sample", "density"] {
        let odds = sandbox
            .run(&format!("battleship odds typo.txt --fleet 3,2 --method {method} --json"))
            .exits(1)
            .json();
        assert_eq!([&odds["layouts"], &odds["best"]], [&json!(0), &json!([])]);
        assert_eq!(
            odds["diagnosis"]["mends"][0],
            json!([{ "square": "A1", "from": "hit", "to": "miss" }])
        );
    }
    assert!(
        sandbox
            .run("battleship odds typo.txt --fleet 3,2")
            .exits(1)
            .stdout
            .contains("A1 from hit to miss")
    );
    assert!(
        sandbox.run("battleship odds --size 4x4").exits(1).stdout.contains("The fleet cannot fit")
    );
}

#[test]
fn a_spent_budget_samples_or_exits_3() {
    let run = |flags| {
        Sandbox::new().run(&format!("battleship odds --budget 1000 --trials 100 --json {flags}"))
    };
    let sampled = run("").exits(0);
    assert_eq!(sampled.json()["method"], "sample");
    assert!(sampled.stderr.starts_with("seed "));
    assert_eq!(run("--method exact").exits(3).json()["status"], "gave-up");
}

#[test]
fn counts_past_64_bits_are_printed_in_full() {
    let run = Sandbox::new()
        .run("battleship odds --size 10x10 --json --fleet 1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1");
    assert!(run.exits(0).stdout.contains("\"layouts\":535983370403809682970,"));
}

#[test]
fn bad_input_is_refused_and_leaves_the_old_picture() {
    let sandbox = strip()
        .with("bad.txt", "...\n.q.\n")
        .with("bad.log", "A1 miss\nZ9 hit\n")
        .with("old.svg", "old");
    let run = |flags: &str| sandbox.run(&format!("battleship odds --out old.svg {flags}"));
    run("bad.txt").refused(&["bad.txt", "line 2, square 2", "`q`"]);
    run("missing.txt").refused(&["missing.txt", "cannot open"]);
    run("--shots bad.log").refused(&["bad.log", "line 2", "Z9 is off the 10x10 board"]);
    run("strip.txt --size 9x1").refused(&["strip.txt", "10x1", "9x1"]);
    run("--size 27x3").refused(&["27x3", "26"]);
    run("--fleet 3,0").refused(&["length 0"]);
    run("--rules french").refused(&["french", "russian"]);
    run("--ship 6").refused(&["no ship of length 6"]);
    run("--trials 0").refused(&["trials"]);
    assert_eq!(sandbox.text("old.svg"), "old");
}
