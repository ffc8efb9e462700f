//! A designer's map with another terrain.

use gridwise_formats::{Entry, Map, TerrainRules, Value};
use proptest::prelude::*;

use crate::{Folder, SQUARES, declared, ground, layer, map, property, terrain};

const SHAPES: [&str; 4] = [
    SQUARES,
    r#"orientation="isometric" tilewidth="32" tileheight="16""#,
    r#"orientation="staggered" tilewidth="32" tileheight="16" staggeraxis="y" staggerindex="odd""#,
    r#"orientation="hexagonal" tilewidth="16" tileheight="16" hexsidelength="8" staggeraxis="x" staggerindex="even""#,
];

/// Ground, trees in a layer of their own, and a wall that is an object.
fn yard(shape: &str) -> String {
    let trees = layer(r#"name="Trees""#, "", [0, 2, 2, 0, 0, 0, 3, 0, 0, 0, 0, 0]);
    let wall = property("wall", "bool", "true");
    let fence = format!(
        r#"<objectgroup name="Fence"><object y="16" width="32" height="32">{wall}</object></objectgroup>"#
    );
    map(shape, "", &(ground() + &trees + &fence))
}

fn drawn(like: &Map, rows: &str) -> Map {
    Map::from_values(like.size(), rows.replace(' ', "").chars(), |&c| Entry::new(Value::Char(c)))
        .unwrap()
}

fn tiles(map: &Map) -> Vec<Value> {
    map.cells().iter().map(|&index| map.legend()[index as usize].value.clone()).collect()
}

#[test]
fn rules_stay_rules_and_only_the_rest_is_painted() {
    let folder = Folder::new();
    let own = folder.load(&yard(SQUARES));
    let rules = [("layer:Trees".into(), f64::INFINITY), ("3".into(), 5.0)];
    let edited = own.clone().with_edits(&drawn(&own, ".##. ##5. ##.."), &rules).unwrap();
    let (text, _) = folder.copy(&edited, "ruled.tmx");
    assert!(text.contains("layer:Trees=wall") && !text.contains("Terrain"), "{text}");

    let edited = own.clone().with_edits(&drawn(&own, "..#. #.5. ##.9"), &rules).unwrap();
    let (_, copy) = folder.copy(&edited, "painted.tmx");
    assert_eq!(terrain(&copy, TerrainRules::new().cost("painted", 2.0)), ".2#. #25. ##.2");

    // A flag outranks paint, also in the file that it is written to.
    let walled = TerrainRules::new().wall("2").apply(&copy).unwrap();
    let (text, copy) = folder.copy(&copy.with_terrain(&walled), "walled.tmx");
    assert_eq!(declared(&copy), ".##. #.5. ##.9");
    assert_eq!(text.matches(r#"name="Terrain""#).count(), 1);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: proptest::test_runner::RngSeed::Fixed(19), ..ProptestConfig::default() })]

    #[test]
    fn edit_after_edit_reads_back_with_the_same_tiles(
        shape in 0..SHAPES.len(),
        rounds in prop::collection::vec(("[.#3]{4}( [.#3]{4}){2}", "1|2|layer:Trees|layer:Fence"), 3),
    ) {
        let folder = Folder::new();
        let own = folder.load(&yard(SHAPES[shape]));
        let mut map = own.clone();
        for ((rows, value), name) in rounds.into_iter().zip(["a.tmx", "b.tmj", "c.tmx"]) {
            let edited = map.with_edits(&drawn(&own, &rows), &[(value, f64::INFINITY)]).unwrap();
            map = folder.copy(&edited, name).1;
            prop_assert_eq!(declared(&map), rows);
            prop_assert_eq!(tiles(&map), tiles(&own));
        }
    }
}
