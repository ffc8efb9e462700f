//! Turns of several shots.

use gridwise_battleship::{Arena, Duel, Error, Game, Preset, Spread, Square, Strategy, Touching};
use gridwise_grid::{Budget, Rng};

use crate::{rules, square};

#[test]
fn every_shooter_finishes_in_salvos() {
    for &touching in Touching::ALL {
        let rules = rules(6, 5, &[3, 2, 1], touching).to_builder().salvo(4).build().unwrap();
        let arena = Arena::new(rules).games(20).threads(1);
        for strategy in Strategy::ALL {
            assert_eq!(arena.play(|| strategy.shooter()).unwrap().games(), 20);
        }
    }
    let arena = Arena::new(Preset::Salvo.rules()).games(400).threads(1);
    let champion = arena.play(|| Strategy::Champion.shooter()).unwrap().mean();
    assert!((45.5..50.0).contains(&champion), "unanswered shots cost a few more: {champion}");
}

#[test]
fn a_bad_salvo_fires_nothing() {
    let mut game = Game::random(Preset::Salvo.rules(), Spread::Uniform, &mut Rng::new(1)).unwrap();
    for names in [["A1", "A2", "A1"], ["A1", "A2", "K1"]] {
        assert!(game.fire_salvo(&names.map(square)).is_err());
        assert!(game.position().shots().is_empty());
    }
}

#[test]
fn each_side_of_a_duel_has_a_shot_for_each_ship_afloat() {
    let rules = Preset::Salvo.rules();
    let mut duel = Duel::new(&rules, Strategy::Champion, None, 2).unwrap();
    assert_eq!(duel.play_round((0, 0)), Err(Error::WrongSalvo { due: 5, found: 1 }));
    let afloat = |game: &Game| {
        5 - game.position().shots().iter().filter(|shot| shot.to_string().contains("sunk")).count()
    };
    let (mut squares, mut turns) = (rules.squares(), Vec::new());
    while duel.winner().is_none() {
        assert_eq!(duel.shots_due(), afloat(duel.yours()));
        let salvo: Vec<Square> = squares.by_ref().take(duel.shots_due()).collect();
        let turn = duel.play_turn(&salvo, &Budget::new()).unwrap();
        assert!(duel.winner().is_some() || turn.replies.len() == afloat(duel.theirs()));
        turns.push(turn);
        #[cfg(feature = "serde")]
        assert_eq!(
            rmp_serde::from_slice::<Duel>(&rmp_serde::to_vec(&duel).unwrap()).unwrap(),
            duel
        );
    }
    assert!(turns.iter().any(|turn| turn.shots.len() < 5));
    assert_eq!(duel.turns(), turns);
}
