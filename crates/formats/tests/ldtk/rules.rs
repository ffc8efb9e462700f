//! Auto-layer rules.

use gridwise_formats::{Image, Rgba, image};
use gridwise_grid::Size;

use super::*;

#[test]
fn every_stored_tile_of_the_samples_comes_out_of_its_rules() {
    let mut count = 0;
    for path in samples() {
        let stored = json_at(&path);
        let mut bare = stored.clone();
        for level in bare["levels"].as_array_mut().unwrap() {
            for layer in level["layerInstances"].as_array_mut().into_iter().flatten() {
                count += layer["autoLayerTiles"].take().as_array().unwrap().len();
                layer["autoLayerTiles"] = json!([]);
            }
        }
        if stored["externalLevels"] == false {
            assert!(written(&load(&bare, "1").unwrap()) == stored, "{}", path.display());
        }
    }
    assert!(count == 10_535 || samples().is_empty(), "{count}");
}

/// A rule that lays tile 1 on every cell, with these changes.
fn rule(changes: Json) -> Json {
    let mut rule =
        json!({"uid": 20, "active": true, "size": 1, "pattern": [0], "tileRectsIds": [[1]]});
    rule.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    rule
}

fn with_rules(rules: Json) -> Json {
    let mut project = project();
    project["defs"]["layers"][2]["autoRuleGroups"] =
        json!([{"uid": 30, "active": true, "rules": rules}]);
    project
}

fn tiles(project: &Json) -> Vec<Json> {
    items(&written(&load(project, "").unwrap())["levels"][0]["layerInstances"][2]["autoLayerTiles"])
        .to_vec()
}

fn cells(project: &Json) -> Vec<u64> {
    tiles(project).iter().map(|tile| tile["d"][1].as_u64().unwrap()).collect()
}

#[test]
fn patterns_and_modulos_pick_their_cells() {
    let above = |term: i32| [0, term, 0, 0, 0, 0, 0, 0, 0];
    for (changes, expected) in [
        (json!({"pattern": [2000]}), vec![0, 1, 2, 3, 7]),
        (json!({"pattern": [-2000]}), vec![4, 5, 6, 8, 9, 10, 11]),
        (json!({"pattern": [-1000001]}), vec![4, 6, 8, 9, 10, 11]),
        (json!({"size": 3, "pattern": above(3)}), vec![7, 11]),
        (json!({"size": 3, "pattern": above(3), "outOfBoundsValue": 3}), vec![0, 1, 2, 3, 7, 11]),
        (json!({"size": 3, "pattern": above(2), "flipY": true}), vec![1, 9]),
        (json!({"xModulo": 2, "xOffset": 1, "yModulo": 2}), vec![1, 3, 9, 11]),
        (json!({"xModulo": 2, "checker": "Horizontal"}), vec![0, 2, 5, 7, 8, 10]),
        (json!({"yModulo": 3, "checker": "Vertical"}), vec![0, 2, 9, 11]),
        (json!({"chance": 0}), vec![]),
    ] {
        assert_eq!(cells(&with_rules(json!([rule(changes.clone())]))), expected, "{changes}");
    }
}

#[test]
fn a_stamp_turns_about_its_pivot_and_old_rules_list_their_tiles() {
    let stamp =
        json!({"pattern": [2], "tileMode": "Stamp", "pivotY": 1, "tileXOffset": 3, "flipX": true});
    let expected = json!([[19, 0], [35, 16], [13, 0], [-3, 16]]);
    for tiles_key in
        [json!({"tileRectsIds": [[0, 5]]}), json!({"tileRectsIds": [], "tileIds": [0, 5]})]
    {
        let mut rule = rule(stamp.clone());
        rule.as_object_mut().unwrap().extend(tiles_key.as_object().unwrap().clone());
        let places: Json =
            tiles(&with_rules(json!([rule]))).iter().map(|it| it["px"].clone()).collect();
        assert_eq!(places, expected);
    }
}

#[test]
fn painted_tiles_and_opaque_ones_keep_later_rules_off() {
    let mut project = with_rules(json!([rule(json!({"pattern": [3]}))]));
    project["defs"]["layers"][2]["autoTilesKilledByOtherLayerUid"] = 2.into();
    project["levels"][0]["layerInstances"][1]["gridTiles"] = json!([tile(0, [3, 0], 0)]);
    assert_eq!(cells(&project), [7]);

    let project = with_rules(json!([
        rule(json!({"pattern": [2]})),
        rule(json!({"uid": 21, "pattern": [2]}))
    ]));
    for (color, count) in [(Rgba::BLACK, 1), (Rgba::CLEAR, 2)] {
        let art = image::encode(&Image::filled(Size::new(64, 16).unwrap(), color));
        let files = Bundle::new().with("t.png", art).with("p.ldtk", project.to_string());
        let written = written(&read(&files, "p.ldtk", "").unwrap());
        assert_eq!(
            items(&written["levels"][0]["layerInstances"][2]["autoLayerTiles"]).len(),
            count
        );
    }
}

#[test]
fn a_group_may_be_optional_or_ask_for_all_of_its_biomes() {
    let mut project = with_rules(json!([rule(json!({"pattern": [2]}))]));
    project["defs"]["layers"][2]["autoRuleGroups"][0]["isOptional"] = true.into();
    assert!(cells(&project).is_empty());
    project["levels"][0]["layerInstances"][2]["optionalRules"] = json!([30]);
    assert_eq!(cells(&project), [5]);

    let def = &mut project["defs"]["layers"][2];
    def["biomeFieldUid"] = 40.into();
    def["autoRuleGroups"][0]["requiredBiomeValues"] = json!(["Cold", "Wet"]);
    def["autoRuleGroups"][0]["biomeRequirementMode"] = 1.into();
    for (biomes, count) in [(json!(["Wet"]), 0), (json!(["Wet", "Cold"]), 1)] {
        project["levels"][0]["fieldInstances"] =
            json!([{"__identifier": "biomes", "defUid": 40, "__value": biomes}]);
        assert_eq!(cells(&project).len(), count);
    }
}
