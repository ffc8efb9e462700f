//! Our two sides of the protocol against each other, and replays fed to bots.

use gridwise_arena::{feed, protocol};
use gridwise_grid::Budget;
use gridwise_halite::{Action, Bot, Command, Direction, Game, PlayerId, Replay, State, bots};

fn recorded() -> Replay {
    let game = Game::builder().seed(4).size("16x8".parse().unwrap()).players(4).turn_limit(40);
    Replay::record(game.build().unwrap(), &mut [bots::Random; 4]).unwrap()
}

fn transcript(replay: &Replay, player: usize) -> String {
    let mut bytes = Vec::new();
    protocol::write_transcript(replay, player, u32::MAX, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// Keeps all that it is shown.
struct Witness(Vec<(State, PlayerId)>);

impl Bot for Witness {
    fn name(&self) -> &str {
        "witness"
    }

    fn play(&mut self, state: &State, me: PlayerId, _: &mut Vec<Command>) {
        self.0.push((state.clone(), me));
    }
}

#[test]
fn a_served_bot_sees_the_recorded_game_turn_by_turn() {
    let replay = recorded();
    let text = transcript(&replay, 2).replace('\n', "\r\n");
    let mut witness = Witness(Vec::new());
    protocol::serve(&mut witness, text.as_bytes(), Vec::new()).unwrap();
    let states = replay.states().take(replay.turns() as usize);
    assert_eq!(witness.0, states.map(|state| (state.unwrap(), 2)).collect::<Vec<_>>());
}

#[test]
fn a_served_bot_answers_as_it_did_in_process() {
    let (replay, mut output) = (recorded(), Vec::new());
    protocol::serve(&mut bots::Random, transcript(&replay, 1).as_bytes(), &mut output).unwrap();
    let lines: Vec<_> = str::from_utf8(&output).unwrap().lines().collect();
    assert_eq!((lines[0], lines.len()), ("random", replay.turns() as usize + 1));
    for (turn, line) in (1..).zip(&lines[1..]) {
        let mut commands = Vec::new();
        protocol::parse_commands(line.as_bytes(), &mut commands).unwrap();
        assert_eq!(Some(&commands[..]), replay.commands(turn, 1));
    }
}

#[test]
fn bad_input_to_a_bot_names_its_line() {
    let text = transcript(&recorded(), 0);
    let cases = [
        (String::new(), "line 1 from the engine: the input ends before the constants"),
        (" ".repeat(70_000) + &text, "line 1 from the engine: it is longer than 65536 bytes"),
        ("hello\n".to_owned(), "line 1 from the engine: expected the constants"),
        (text.replacen("\n4 0\n", "\n4 4\n", 1), "line 2 from the engine: there is no player 4"),
        (
            text.replacen("\n16 8\n", "\n17 8\n", 1),
            "line 8 from the engine: expected a row of the map (17 numbers)",
        ),
        (text.split_inclusive('\n').take(18).collect(), "line 19 from the engine: the input ends"),
    ];
    for (input, start) in cases {
        let message =
            protocol::serve(&mut bots::Idle, input.as_bytes(), Vec::new()).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn feeding_reports_where_a_bot_would_play_otherwise() {
    let replay = recorded();
    let answers = |bot: &str, last_turn| {
        let mut answers = Vec::new();
        feed(&replay, 3, last_turn, crate::entrant(bot), &Budget::new(), |answer| {
            answers.push(answer)
        })
        .map(|()| answers)
    };
    let same = answers("random", u32::MAX).unwrap();
    assert_eq!(same.len() as u32, replay.turns());
    assert!(same.iter().all(|answer| answer.changes.is_empty() && !answer.spawn_changed));

    let passive = answers("yes '' & exec cat >/dev/null", 10).unwrap();
    assert!(passive.len() == 10 && passive[0].spawn_changed);
    let changes: Vec<_> = passive.iter().flat_map(|answer| &answer.changes).collect();
    assert!(
        !changes.is_empty()
            && changes.iter().all(|change| change.2 == Action::Move(Direction::Stay))
    );

    let error = answers("printf 'name\\n\\n?\\n'; cat >/dev/null", 10).unwrap_err().to_string();
    assert!(error.starts_with("the bot failed on turn 2"), "{error}");
}
