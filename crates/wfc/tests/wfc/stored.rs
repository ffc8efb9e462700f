//! Rules through serde.
#![cfg(feature = "serde")]

use gridwise_grid::{Budget, Cell, Hex, Rng, Square, Stagger};
use gridwise_wfc::{Generator, Rules};
use serde_json::{Value as Json, json};

use crate::support::{free, rooms, size, solve, square};

/// A bed of two cells, on grass.
fn beds() -> Rules<char> {
    let rules = Rules::builder(&square(1, 1)).neighbors(',', [',', '<', '>']).tile('<', 0.3);
    rules.fuse('<', Square::EAST, '>').build().unwrap()
}

fn square_rules() -> [Rules<char>; 3] {
    let learned = |pattern| Rules::learn(&rooms()).pattern(pattern).build().unwrap();
    [beds(), learned(1), learned(3)]
}

fn reloaded(rules: &Rules<char>) -> Rules<char> {
    serde_json::from_str(&serde_json::to_string(rules).unwrap()).unwrap()
}

#[test]
fn loaded_rules_give_the_same_maps() {
    for (index, rules) in square_rules().iter().enumerate() {
        for seed in 0..5 {
            let map = |rules| {
                let generator = Generator::new(rules, &square(14, 11)).seed(seed);
                let row = (140..154).map(Cell::new);
                solve(&if index > 0 { generator.ground(row) } else { generator })
            };
            assert_eq!(map(&reloaded(rules)), map(rules));
        }
    }
    let hex = Hex::new(size(6, 6), Stagger::ALL[0]);
    let rules = free(&hex, "abc");
    let map = |rules: &Rules<char>| solve(&Generator::new(rules, &hex).seed(1));
    assert_eq!(map(&reloaded(&rules)), map(&rules));
}

#[test]
fn damage_is_named() {
    for (place, value, message) in [
        ("/weights/0", json!(-1), "0 or more"),
        ("/weights", json!([]), "no tiles"),
        ("/values/1", json!(","), "a value twice"),
        ("/opposites/0", json!(1), "unpaired directions"),
        ("/fit/listed/0/accepts/0", json!([7]), "a tile that they do not have"),
        ("/fit/listed/0/accepts/0", json!([0]), "one way only"),
        ("/fit/listed/0/class_of/0", json!(9), "a list for each tile"),
    ] {
        let mut stored = json!(beds());
        *stored.pointer_mut(place).unwrap() = value;
        let error = serde_json::from_value::<Rules<char>>(stored).unwrap_err().to_string();
        assert!(error.contains(message), "{place}: {error}");
    }
}

/// Changes one number, or shortens one list.
fn damage(json: &mut Json, rng: &mut Rng) {
    let choice = rng.next_u64() as usize;
    match json {
        Json::Number(_) => *json = json!(choice % 6),
        Json::Array(items) if items.is_empty() || choice.is_multiple_of(7) => drop(items.pop()),
        Json::Array(items) => {
            let index = choice % items.len();
            damage(&mut items[index], rng);
        }
        Json::Object(fields) => {
            let index = choice % fields.len();
            damage(fields.values_mut().nth(index).unwrap(), rng);
        }
        _ => {}
    }
}

#[test]
fn whatever_loads_after_random_damage_can_be_run() {
    let (mut rng, mut refused) = (Rng::new(1), 0);
    for rules in square_rules() {
        for _ in 0..200 {
            let mut stored = json!(rules);
            damage(&mut stored, &mut rng);
            match serde_json::from_value::<Rules<char>>(stored) {
                Ok(rules) => {
                    let budget = Budget::new().work(10_000);
                    drop(Generator::new(&rules, &square(5, 5)).budget(budget).run());
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!((100..550).contains(&refused), "{refused} were refused");
}
