use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use gridwise_battleship::{Game, Rules, Square};

use super::playing::talk;
use crate::sandbox::Sandbox;

const FLEET: &str = "A1-A5,C1-C4,E1-G1,J8-J10,E9-F9";

/// The shots of each game that `advise --plain` plays against [`FLEET`].
fn referee(sandbox: &Sandbox, flags: &str, games: usize) -> Vec<usize> {
    let mut command = sandbox.command(&format!("battleship advise --plain --seed 1 {flags}"));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = child.stdin.take().unwrap();
    let mut turns = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut play = |_| {
        let ships = FLEET.split(',').map(|ship| ship.parse().unwrap()).collect();
        let mut game = Game::new(Rules::default(), ships).unwrap();
        while !game.position().is_over() {
            let turn = turns.next().unwrap().unwrap();
            let squares: Vec<Square> = turn.split(' ').map(|it| it.parse().unwrap()).collect();
            assert_eq!(squares.len(), if flags.contains("salvo") { 5 } else { 1 });
            for shot in game.fire_salvo(&squares).unwrap() {
                writeln!(answers, "{}", shot.answer).unwrap();
            }
        }
        game.position().shots().len()
    };
    let shots = (0..games).map(&mut play).collect();
    drop(answers);
    assert!(child.wait().unwrap().success());
    shots
}

#[test]
fn a_memory_is_made_and_learns_within_a_run_and_between_runs() {
    let sandbox = Sandbox::new();
    let shots = referee(&sandbox, "--memory anna.txt", 3);
    assert!(shots[0] > 30 && shots[2] == 17, "{shots:?}");
    assert_eq!(referee(&sandbox, "--memory anna.txt --rules salvo", 2), [17, 17]);
    assert_eq!(sandbox.text("anna.txt").lines().skip(1).collect::<Vec<_>>(), [FLEET; 5]);
    let odds = talk(&sandbox, "odds --memory anna.txt --json", "").exits(0).json();
    assert!(odds["weighted"] == true && odds["cells"][0][0].as_f64().unwrap() > 0.7e12);
    let arena = talk(&sandbox, "arena --fleets anna.txt --shooter champion --games 9 --json", "");
    assert!(arena.exits(0).json()["shooters"][0]["mean"].as_f64().unwrap() > 45.0);
}

#[test]
fn a_file_that_is_not_this_memory_is_left_alone() {
    let sandbox = Sandbox::new();
    let cases = [
        ("my notes\n", "it is no memory"),
        ("# gridwise-fleets 2\n", "only 1 is known"),
        ("# gridwise-fleets 1 size=8x8\n", "another board"),
        ("# gridwise-fleets 1\nA1-A5\n", "line 2"),
    ];
    for (text, cause) in cases {
        let sandbox = Sandbox::new().with("old.txt", text);
        talk(&sandbox, "advise --memory old.txt", "").refused(&["old.txt", cause]);
        assert_eq!(sandbox.text("old.txt"), text);
    }
    let blank = Sandbox::new().with("new.txt", "");
    talk(&blank, "advise --memory new.txt", "").exits(0);
    assert!(blank.text("new.txt").starts_with("# gridwise-fleets 1"));
    talk(&sandbox, "odds --memory typo.txt", "").refused(&["typo.txt"]);
}

#[test]
fn only_a_game_that_stays_won_or_is_shown_is_remembered() {
    let sandbox = Sandbox::new();
    let fleets = |line: &str, input| {
        talk(&sandbox, &format!("{line} --size 5x1 --fleet 2 --memory m.txt"), input).exits(0);
        sandbox.text("m.txt").lines().skip(1).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(fleets("advise", "A1 hit\nA2 sunk\nundo\n"), "");
    assert_eq!(fleets("advise --save game.log", "A1 hit\nA2 sunk\n"), "A1-A2");
    assert_eq!(fleets("advise --save game.log", ""), "A1-A2");
    assert_eq!(fleets("advise", "A1 miss\nfleet A4 - A5\n"), "A1-A2 A4-A5");
    assert_eq!(fleets("play --ships A2-A3", "A1\nA2\nA3\nA4\nA5\n"), "A1-A2 A4-A5 A2-A3");
}

#[test]
fn only_talk_with_a_person_believes_in_people_by_default() {
    let is_weighted = |line| talk(&Sandbox::new(), line, "").exits(0).stdout.contains("weighted");
    assert!(is_weighted("advise") && is_weighted("odds --layouts people"));
    assert!(!is_weighted("odds") && !is_weighted("advise --layouts uniform"));
    assert!(!is_weighted("advise --rules sploosh-kaboom"));
    assert_eq!(referee(&Sandbox::new(), "", 2), referee(&Sandbox::new(), "--layouts uniform", 2));
    talk(&Sandbox::new(), "odds --rules russian --layouts people", "").refused(&["classic"]);
    talk(&Sandbox::new(), "odds --weight A1-A9=2", "").refused(&["A1-A9", "--weight"]);
}

#[test]
fn a_hidden_fleet_can_be_played_and_a_given_one_is_rated() {
    let sandbox = Sandbox::new();
    let hidden = talk(&sandbox, "hide --games 5 --json", "").exits(0).json();
    let ships: Vec<String> = serde_json::from_value(hidden["ships"].clone()).unwrap();
    talk(&sandbox, &format!("play --ships {}", ships.join(",")), "").exits(0);
    let rated = talk(&sandbox, &format!("hide --games 5 --ships {FLEET}"), "").exits(0).stdout;
    assert!(rated.contains(FLEET) && rated.contains("champion (people)"), "{rated}");
}

#[test]
fn a_salvo_is_typed_at_once_and_advised_before_its_answers() {
    let sandbox = Sandbox::new();
    let duel = talk(&sandbox, "play --rules salvo --json", "A1\nA1 A2 A3, A4 A5\n").exits(0);
    assert!(duel.stderr.contains("this turn has 5 shots, not 1"));
    assert_eq!(duel.json()["computer"].as_array().unwrap().len(), 5);
    let squares = |input| {
        let run = talk(&sandbox, "advise --rules salvo --layouts uniform --json", input).exits(0);
        let shots: Vec<String> = serde_json::from_value(run.json()["shots"].clone()).unwrap();
        Vec::from_iter(shots.iter().map(|shot| shot.split(' ').next().unwrap().to_owned()))
    };
    assert_eq!(squares("h\nm\nm\n"), squares("m\nm\nm\n"));
    assert_ne!(squares("salvo 1\nh\nm\nm\n"), squares("salvo 1\nm\nm\nm\n"));
}
