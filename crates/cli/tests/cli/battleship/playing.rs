use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use gridwise_battleship::{Game, Rules, Spread, Square};
use gridwise_grid::Rng;
use serde_json::json;

use crate::sandbox::{Run, Sandbox};

pub(super) fn talk(sandbox: &Sandbox, line: &str, input: &str) -> Run {
    Run::of(&mut sandbox.command(&format!("battleship {line} --seed 1")), input)
}

#[test]
fn the_plain_protocol_plays_one_game_after_another() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("battleship advise --plain --seed 1");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut answers, mut squares) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut shots = 0;
    for seed in 0..40 {
        let mut game =
            Game::random(Rules::default(), Spread::Uniform, &mut Rng::new(seed)).unwrap();
        while !game.position().is_over() {
            let square: Square = squares.next().unwrap().unwrap().parse().unwrap();
            writeln!(answers, "{}", game.fire(square).unwrap()).unwrap();
            shots += 1;
        }
    }
    drop(answers);
    assert_eq!(squares.count(), 1, "it opens one more game, and ends with its input");
    assert!(child.wait().unwrap().success());
    assert!(shots < 40 * 48, "{shots} shots");
}

#[test]
fn the_plain_protocol_stops_at_a_bad_or_impossible_answer() {
    let plain = |input| talk(&Sandbox::new(), "advise --plain", input);
    assert!(plain("miss\nsplash\n").exits(2).stderr.contains("stdin: line 2: `splash`"));
    assert!(plain("sunk 3\n").exits(1).stderr.contains("no layout fits"));
}

#[test]
fn advice_takes_own_shots_undoes_fixes_and_catches_contradictions() {
    let input = "h\nundo\nA1 hit\nnonsense\nA2 m\nB1 miss\nfix A1 miss\nB1 miss\nsave game.log\nquit\nJ1 miss\n";
    let sandbox = Sandbox::new();
    let run = talk(&sandbox, "advise --json", input).exits(0);
    assert_eq!(
        run.json(),
        json!({ "status": "unfinished", "seed": 1, "shots": ["A1 miss", "A2 miss", "B1 miss"] })
    );
    for words in [
        "Chance of a ship",
        "Shot 3: fire at B1 (100.0%)",
        "`nonsense`",
        "A1 (shot 1) from hit to miss",
        "Nothing was recorded",
    ] {
        assert!(run.stderr.contains(words), "`{words}` is not in {}", run.stderr);
    }
    assert_eq!(sandbox.text("game.log"), "A1 miss\nA2 miss\nB1 miss\n");
    assert!(
        talk(&sandbox, "advise --shots game.log", "").exits(0).stdout.contains("Shot 4: fire at")
    );
}

#[test]
fn a_kept_game_resumes_under_its_own_rules() {
    let sandbox = Sandbox::new();
    talk(&sandbox, "advise --size 5x1 --fleet 2 --save game.log", "A1 hit\n").exits(0);
    let resumed = talk(&sandbox, "advise --save game.log", "sunk 2\n").exits(0);
    assert!(resumed.stdout.contains("The fleet is sunk, in 2 shots"), "{}", resumed.stdout);
    assert!(sandbox.text("game.log").ends_with("A1 hit\nA2 sunk 2\n"));
    talk(&sandbox, "advise --save no/such/folder.log", "").refused(&["no/such/folder.log"]);
}

#[test]
fn games_are_played_and_kept_in_the_players_axes() {
    let (sandbox, rules) = (Sandbox::new(), "--size 3x1 --fleet 2 --axes А,1");
    let advice = talk(&sandbox, &format!("advise {rules} --save game.log"), "в1 ранил\n");
    assert!(advice.exits(0).stdout.contains("Shot 2: fire at Б1"));
    let won = talk(&sandbox, "advise --save game.log --json", "убил\n").exits(0);
    assert_eq!(won.json()["shots"], json!(["В1 hit", "Б1 sunk"]));
    assert_eq!(talk(&sandbox, &format!("advise {rules} --plain"), "").exits(0).stdout, "Б1\n");
    let duel =
        talk(&sandbox, &format!("play {rules} --ships Б1-В1 --json"), "1б\n").exits(0).json();
    assert_eq!([&duel["player"], &duel["computer"]], [&json!(["Б1 hit"]); 2]);
}

#[test]
fn a_game_against_the_computer_is_played_to_its_end() {
    let every_square: String =
        Rules::default().squares().map(|square| format!("{square}\n")).collect();
    let input = format!("hint\nZ1\nA1\n{every_square}");
    let run = talk(&Sandbox::new(), "play --json --ships A1-A5,C1-C4,E1-G1,J8-J10,E9-F9", &input)
        .exits(0);
    assert_eq!(run.json()["winner"], "computer");
    let shots = run.json()["computer"].to_string();
    assert_eq!(shots.matches("sunk").count(), 5, "{shots}");
    for words in [
        "Chance of a ship",
        "Z1 is off",
        "A1 was already fired at",
        "Your fleet",
        "The computer wins",
    ] {
        assert!(run.stderr.contains(words), "{words}");
    }
    let won = talk(&Sandbox::new(), "play --size 2x1 --fleet 2 --shooter random", "A1\nA2\n");
    assert!(won.exits(0).stdout.contains("You win, in 2 shots"));
}

#[test]
fn the_computers_ships_stay_hidden_and_a_bad_fleet_is_refused() {
    let text = talk(&Sandbox::new(), "play", "").exits(0).stdout;
    let before_the_end = text.split("fire>").next().unwrap();
    assert_eq!(
        before_the_end.matches(" O").count(),
        17 + 1,
        "the player's ships and the key:\n{text}"
    );
    talk(&Sandbox::new(), "play --fleet 2,2 --ships A1-A2,A2-B2", "")
        .refused(&["--ships", "A2-B2"]);
    talk(&Sandbox::new(), "play --size 3x3", "").exits(1);
}

#[test]
fn the_arena_reports_and_plots_the_same_on_any_threads() {
    let sandbox = Sandbox::new();
    let line = "arena --shooter hunt,champion --games 60 --layouts edges";
    let [one, three] = [1, 3].map(|threads| {
        talk(&sandbox, &format!("{line} --json --threads {threads}"), "").exits(0).json()
    });
    for key in ["name", "mean", "standard_error", "median", "worst", "games_by_shots"] {
        assert!(!one["shooters"][1][key].is_null());
        assert_eq!(one["shooters"][1][key], three["shooters"][1][key]);
    }
    let text = talk(&sandbox, &format!("{line} --out shots.svg"), "").exits(0).stdout;
    assert!(
        text.contains(&format!("{:.2}", one["shooters"][1]["mean"].as_f64().unwrap()))
            && text.contains('█'),
        "{text}"
    );
    assert!(sandbox.text("shots.svg").contains("champion, mean"));
}
