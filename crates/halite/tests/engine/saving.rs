//! Games that are saved in mid-play.

use gridwise_halite::Game;
use gridwise_halite::replay::Recorder;
use serde_json::{Value, json};

use crate::wild_game;

#[test]
fn a_game_that_is_saved_on_every_turn_ends_as_one_that_is_not() {
    for seed in 0..30 {
        let (game, mut bots) = wild_game(seed);
        let (mut whole, mut saved) = (Recorder::new(game.clone()), game);
        let mut commands = Vec::new();
        while !whole.game().is_over() {
            if seed % 3 == 0 && saved.state().turn() == 20 {
                whole.forfeit(1);
                saved.forfeit(1);
            }
            saved = serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap();
            assert_eq!(saved.events(), whole.game().events());
            saved.ask(&mut bots, &mut commands);
            assert_eq!(saved.step(&commands), whole.step(&commands));
            assert_eq!(saved.state(), whole.game().state());
            assert_eq!(saved.touched_cells(), whole.game().touched_cells());
        }
        assert!(saved.is_over());
        assert_eq!(saved.statistics(), whole.game().statistics());
        let again: Recorder = serde_json::from_value(json!(whole)).unwrap();
        assert_eq!(again.finish(["a"]), whole.finish(["a"]));
    }
}

/// The pointer to each number and flag in `value`, but for those of the map's cells.
fn leaves(value: &Value, pointer: String, found: &mut Vec<String>) {
    match value {
        _ if pointer == "/state/halite" => {}
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                leaves(item, format!("{pointer}/{index}"), found);
            }
        }
        Value::Object(fields) => {
            fields.iter().for_each(|(key, item)| leaves(item, format!("{pointer}/{key}"), found));
        }
        _ => found.push(pointer),
    }
}

#[test]
fn a_damaged_game_is_refused_or_plays_on() {
    let (mut game, mut bots) = wild_game(4);
    _ = game.play_within(&mut bots, &gridwise_grid::Budget::new().work(12));
    assert!(!game.is_over() && game.state().ships().count() > 1);
    let (saved, mut pointers, mut refused) = (json!(game), Vec::new(), 0);
    leaves(&saved, String::new(), &mut pointers);
    for pointer in pointers {
        for wrong in [json!(0), json!(-1), json!(u32::MAX), json!(u64::MAX), json!(true)] {
            let mut damaged = saved.clone();
            *damaged.pointer_mut(&pointer).unwrap() = wrong;
            match serde_json::from_value::<Game>(damaged) {
                Ok(mut game) => {
                    game.play(&mut bots);
                    assert!(game.statistics().iter().any(|player| player.rank == 1));
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 100);

    let mut reused = saved;
    reused["next_ship"] = json!(0);
    let message = serde_json::from_value::<Game>(reused).unwrap_err().to_string();
    assert!(message.contains("the next ship's id is 0"), "{message}");
}
