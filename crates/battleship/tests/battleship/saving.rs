//! Saving and loading, whole and damaged.

use std::fmt::Debug;

use gridwise_battleship::{
    Arena, Duel, Game, Method, Odds, Position, Rules, Scores, Solver, Strategy, Touching,
};
use gridwise_grid::Rng;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{board, log, rules};

fn saved<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) -> T {
    let loaded: T = serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap();
    assert_eq!(&loaded, value);
    assert_eq!(&rmp_serde::from_slice::<T>(&rmp_serde::to_vec(value).unwrap()).unwrap(), value);
    loaded
}

fn duel() -> Duel {
    let rules = rules(4, 3, &[3, 2], Touching::Allowed).to_builder().axes("А,0".parse().unwrap());
    let mut duel = Duel::new(&rules.build().unwrap(), Strategy::Hunt, None, 3).unwrap();
    (0..3).for_each(|x| _ = duel.play_round((x, 1)).unwrap());
    duel
}

fn position() -> Position {
    let mut position = board("+-../....", &[2], Touching::Allowed);
    position.record("B4 miss".parse().unwrap()).unwrap();
    position
}

fn scores() -> Scores {
    let arena = Arena::new(rules(3, 1, &[2], Touching::Allowed)).games(9);
    arena.play(|| Strategy::Random.shooter()).unwrap()
}

#[test]
fn a_game_that_is_saved_after_every_round_ends_as_one_that_is_not() {
    let mut straight = Duel::new(&Rules::default(), Strategy::Champion, None, 7).unwrap();
    let mut resumed = straight.clone();
    for square in Rules::default().squares() {
        assert_eq!(resumed.play_round(square), straight.play_round(square));
        resumed = saved(&resumed);
    }
    assert!(resumed.winner().is_some());
    saved(&duel());
}

#[test]
fn positions_and_results_come_back_whole() {
    saved(&position());
    saved(&scores());
    for &method in Method::ALL {
        saved(&Solver::new().method(method).trials(50).odds(&position()).unwrap());
    }
    let past_64_bits = Position::new(rules(10, 10, &[1; 20], Touching::Allowed)).odds().unwrap();
    assert!(saved(&past_64_bits).layouts() > Some(u64::MAX.into()));
    let impossible = log(Rules::default(), "A1 hit,A2 miss,B1 miss");
    saved(&Solver::new().diagnose(&impossible).unwrap());
    assert!(!saved(&impossible.odds().unwrap()).is_possible());
}

#[test]
fn a_save_whose_parts_disagree_is_refused() {
    fn refusal<T: Serialize + DeserializeOwned + Debug>(it: &T, part: &str, new: Value) -> String {
        let mut save = serde_json::to_value(it).unwrap();
        *save.pointer_mut(part).unwrap() = new;
        serde_json::from_str::<T>(&save.to_string()).unwrap_err().to_string()
    }
    let ships = vec!["A1-A2".parse().unwrap()];
    let mut game = Game::new(rules(4, 1, &[2], Touching::Allowed), ships).unwrap();
    game.fire((0, 0)).unwrap();
    for (message, expected) in [
        (refusal(&game, "/shots/0", json!("A1 miss")), "an answer is not that of the ships"),
        (refusal(&game, "/ships/0", json!("A4-A5")), "off the board"),
        (refusal(&game, "/rules/fleet", json!([])), "a fleet cannot have 0 ships"),
        (refusal(&duel(), "/yours/shots", json!([])), "did not fire in turn"),
        (refusal(&duel(), "/yours/rules/axes", json!("1,A")), "different rules"),
        (refusal(&position(), "/board", json!(["..", ".."])), "the board is 2x2"),
        (refusal(&position(), "/shots/0", json!("A1 miss")), "already fired at"),
        (refusal(&position().odds().unwrap(), "/best/0", json!("Z1")), "not of one board"),
        (refusal(&position().odds().unwrap(), "/layouts", json!(0)), "more layouts"),
        (refusal(&scores(), "/games_by_shots", json!([0])), "no games"),
    ] {
        assert!(message.contains(expected), "{message}");
    }
}

/// Whatever still loads after a few bytes are changed can be used.
#[test]
fn a_damaged_save_never_panics() {
    fn damage<T: Serialize + DeserializeOwned>(value: &T, use_it: impl Fn(T)) {
        let (save, rng) = (serde_json::to_vec(value).unwrap(), &mut Rng::new(1));
        let digits: Vec<usize> = (0..save.len()).filter(|&at| save[at].is_ascii_digit()).collect();
        let mut loaded = 0;
        for _ in 0..2000 {
            let mut bytes = save.clone();
            for _ in 0..=rng.below(2) {
                bytes[*rng.choose(&digits).unwrap()] = b'0' + rng.below(10) as u8;
            }
            if let Ok(value) = serde_json::from_slice(&bytes) {
                use_it(value);
                loaded += 1;
            }
        }
        assert!((1..=2000).contains(&loaded));
    }
    damage(&duel(), |mut duel| Rules::default().squares().for_each(|at| _ = duel.play_round(at)));
    damage(&position(), |position| _ = (position.odds(), position.marks()));
    damage(&position().odds().unwrap(), |odds: Odds| {
        let chances = odds.chances();
        odds.best().iter().for_each(|best| _ = chances.as_ref().map(|it| it[best.point()]));
    });
    damage(&scores(), |scores| assert!(scores.best() <= scores.worst()));
}
