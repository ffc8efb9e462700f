//! A map that is saved and loaded is the same map, and a damaged one is refused.

use gridwise_grid::{Rng, Topology};
use gridwise_path::{Diagonal, FieldQuery, PathMap};
use serde_json::json;

use crate::world::World;

#[test]
fn a_loaded_map_answers_as_the_saved_one_even_under_its_walls() {
    for seed in 0..200 {
        let mut rng = Rng::new(seed);
        let mut world = World::any(&mut rng);
        world.map.set_opaque(world.cell(&mut rng), rng.chance(0.5)).unwrap();
        let text = serde_json::to_string(&world.map).unwrap();
        let bytes = rmp_serde::to_vec(&world.map).unwrap();
        let query = FieldQuery::toward([world.cell(&mut rng)]);
        let answers = |mut map: PathMap| {
            let cells: Vec<_> = map.topology().cells().collect();
            let opaque: Vec<_> = cells.iter().map(|&cell| map.is_opaque(cell)).collect();
            let walled: Vec<_> = map.field(&query).unwrap().costs().collect();
            map.set_walls(cells, false).unwrap();
            (opaque, walled, map.field(&query).unwrap().costs().collect::<Vec<_>>())
        };
        let expected = answers(world.map);
        assert_eq!(answers(serde_json::from_str(&text).unwrap()), expected, "seed {seed}");
        assert_eq!(answers(rmp_serde::from_slice(&bytes).unwrap()), expected, "seed {seed}");
    }
}

#[test]
fn a_damaged_map_is_refused() {
    let saved = serde_json::to_value(crate::map("12/#1", Diagonal::OneWall)).unwrap();
    for (key, value, words) in [
        ("open", json!([true]), "for 4 cells"),
        ("costs", json!([1, 1]), "for 4 cells"),
        ("costs", json!([1, -2, 1, 1]), "not a valid cost for 1,0"),
        ("diagonal", json!("maybe"), "write never"),
        ("diagonal_cost", json!(0), "diagonal cost"),
        ("closed_sides", json!([[0, 7]]), "a closed side"),
        ("opaque", json!([[4, true]]), "off the map"),
        ("portals", json!([[0, 9, 1]]), "off the map"),
        ("portals", json!([[0, 1, -1]]), "portal cost"),
    ] {
        let mut damaged = saved.clone();
        damaged[key] = value;
        let message = serde_json::from_value::<PathMap>(damaged).unwrap_err().to_string();
        assert!(message.contains(words), "{key}: {message}");
    }
}
