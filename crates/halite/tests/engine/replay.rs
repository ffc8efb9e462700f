//! Recording, reading back and verifying.

use gridwise_grid::Point;
use gridwise_halite::replay::Recorder;
use gridwise_halite::{Command, Direction, Error, Game, Replay};

use crate::wild_game;

#[test]
fn a_replay_gives_back_the_state_that_each_move_was_chosen_in() {
    for seed in 0..40 {
        let ((game, mut bots), mut commands) = (wild_game(seed), Vec::new());
        let mut seen = vec![game.state().clone()];
        let mut recorder = Recorder::new(game);
        while !recorder.game().is_over() {
            recorder.game().ask(&mut bots, &mut commands);
            recorder.step(&commands);
            seen.push(recorder.game().state().clone());
        }
        let replay = recorder.finish(["a", "b", "c", "d"]).unwrap();
        assert_eq!(replay.states().collect::<Result<Vec<_>, _>>().unwrap(), seen);
        assert_eq!(&replay.state(replay.turns()).unwrap(), &seen[seen.len() - 2]);
        assert_eq!(replay.verify().unwrap().difference, None);
        for turn in [0, replay.turns() + 2] {
            assert!(matches!(replay.state(turn), Err(Error::NoSuchTurn { .. })));
        }
    }
}

fn recorded() -> Replay {
    let game = Game::builder().seed(5).turn_limit(30).build().unwrap();
    Replay::record(game, &mut [gridwise_halite::bots::Random; 2]).unwrap()
}

#[test]
fn verifying_finds_each_kind_of_tampering() {
    type Tamper = fn(&mut Replay);
    let cases: [(Tamper, u32, &str); 11] = [
        (|replay| replay.halite[Point::new(3, 4)] += 1, 0, "halite at 3,4"),
        (|replay| replay.seats[0].shipyard.x += 1, 0, "shipyards"),
        (|replay| replay.frames[9].ships[0].cargo += 1, 9, "a ship differs"),
        (|replay| replay.frames[9].ships[0].inspired = true, 9, "inspired"),
        (|replay| replay.frames[9].cells[0].1 += 1, 9, "touched cell"),
        (|replay| replay.frames[9].banks[1] += 1, 9, "banks"),
        (|replay| replay.frames[9].deposited[1] += 1, 9, "deposits"),
        (|replay| replay.frames[1].incidents.clear(), 1, "spawns"),
        (
            |replay| replay.frames[9].commands[0] = Some(vec![Command::Move(77, Direction::East)]),
            9,
            "ship 77",
        ),
        (|replay| replay.statistics[1].mined += 1, 31, "mined"),
        (|replay| replay.frames.truncate(20), 19, "goes on"),
    ];
    for (tamper, turn, cause) in cases {
        let mut replay = recorded();
        tamper(&mut replay);
        let difference = replay.verify().unwrap().difference.expect(cause);
        assert!(difference.turn == turn && difference.description.contains(cause), "{difference}");
    }
}

#[test]
fn an_impossible_frame_is_named() {
    let mut replay = recorded();
    replay.frames[7].ships[0].position.x = 99;
    let message = replay.states().last().unwrap().unwrap_err().to_string();
    assert!(message.starts_with("frame 7: the ship at 99,"), "{message}");
}

#[test]
fn a_game_from_a_position_of_its_own_is_recorded_whole() {
    let (game, mut bots) = wild_game(2);
    let later = Replay::record(game, &mut bots).unwrap().state(20).unwrap();
    let mut start =
        gridwise_halite::State::builder(later.halite().clone()).player(Point::new(0, 0), 7000);
    start = start.dropoff(0, 0, Point::new(1, 1)).ship(0, 4, Point::new(1, 0), 300);
    let start = start.build().unwrap();
    let replay = Replay::record(Game::from_state(start.clone()), &mut bots[..1]).unwrap();
    assert_eq!(replay.state(1).unwrap(), start);
    assert_eq!(replay.verify().unwrap().difference, None);
}

#[test]
fn a_game_that_has_begun_is_not_recorded() {
    let (mut game, mut bots) = wild_game(2);
    game.step(&[[]]);
    assert_eq!(Replay::record(game, &mut bots), Err(gridwise_halite::Error::AlreadyBegun(2)));
}
