//! Levels, their values, names and terrain, and what is refused.

use super::*;

const WALL: f64 = f64::INFINITY;

#[test]
fn a_sample_level_has_the_numbers_of_its_intgrid() {
    for path in samples().into_iter().filter(|path| !path.to_string_lossy().contains("Test_file")) {
        for (number, level) in (1..).zip(items(&json_at(&path)["levels"])) {
            let own = level["externalRelPath"].as_str().map(|it| path.with_file_name(it));
            let whole = own.as_deref().map_or(level.clone(), json_at);
            let grid = items(&whole["layerInstances"])
                .iter()
                .find(|it| it["__type"] == "IntGrid")
                .unwrap();
            let numbers: Vec<_> = items(&grid["intGridCsv"]).iter().map(Json::to_string).collect();
            let ways = [format!("{number}"), level["identifier"].as_str().unwrap().into()]
                .map(|it| read(&Disk, &path, &it));
            for map in ways.into_iter().chain(own.map(Map::load)) {
                let map = map.unwrap();
                assert_eq!(
                    (values(&map), json!(map.size().layer().width())),
                    (numbers.join(" "), grid["__cWid"].clone())
                );
            }
        }
    }
}

#[test]
fn walls_are_called_so_and_documentation_gives_the_rest() {
    let mut project = project();
    let map = load(&project, "").unwrap();
    assert_eq!(costs(&map)[..8], [WALL, WALL, WALL, WALL, 1.0, 1.0, 1.0, WALL]);
    assert_eq!(TerrainRules::new().apply(&map).unwrap().assumed(), ["2"]);

    project["defs"]["layers"][2]["doc"] =
        "Mind the terrain: it is soft; terrain: mud=4; terrain: 3=2; symbol: 2=;".into();
    let map = load(&project, "").unwrap();
    assert_eq!(costs(&map)[..8], [WALL, WALL, WALL, 2.0, 1.0, 4.0, 1.0, 2.0]);
    assert_eq!(named(&map, ";"), [5]);

    project["defs"]["layers"][2]["doc"] = Json::Null;
    project["defs"]["layers"][2]["intGridValuesGroups"][0]["identifier"] = "stuff".into();
    let map = load(&project, "").unwrap();
    assert!(TerrainRules::new().apply(&map).unwrap_err().to_string().contains("terrain:rock"));
    assert_eq!(
        TerrainRules::new().wall("3").apply(&map).unwrap().costs(&map)[2..6],
        [1.0, WALL, 1.0, 1.0]
    );
}

#[test]
fn entities_tiles_and_other_grids_name_cells() {
    let mut project = project();
    project["defs"]["entities"] = json!([{"uid": 5}, {"uid": 6, "resizableX": true}]);
    project["defs"]["tilesets"][0]["enumTags"] = json!([{"enumValueId": "Sharp", "tileIds": [2]}]);
    let mut fine = layer(4, "Fine", "IntGrid");
    (fine["__gridSize"], fine["__cWid"], fine["__cHei"]) = (8.into(), 8.into(), 6.into());
    fine["intGridCsv"] = (0..48).map(|cell| u32::from(cell == 47 || cell == 0) * 7).collect();
    let layers = &mut project["levels"][0]["layerInstances"];
    layers[0]["entityInstances"] = json!([
        {"__identifier": "Hero", "defUid": 5, "px": [8, 48], "__pivot": [0.5, 1], "width": 40, "height": 40, "__tags": ["actor"]},
        {"__identifier": "Gate", "defUid": 6, "px": [16, 32], "width": 32, "height": 16, "fieldInstances": [
            {"__identifier": "locked", "__value": true}, {"__identifier": "needs", "__value": ["Gold"]},
        ]},
    ]);
    layers[1]["gridTiles"] = json!([tile(2, [0, 1], 0), tile(1, [2, 1], 0)]);
    layers.as_array_mut().unwrap().push(fine);
    let map = load(&project, "").unwrap();
    assert_eq!(values(&map), "1 1 1 3 0 2 0 3 0 0 0 0");
    for (names, cells) in [
        (&["Hero", "entity:Hero", "tag:actor"][..], &[8][..]),
        (&["Gate", "locked", "field:needs=Gold"], &[9, 10]),
        (&["layer:Deco"], &[4, 6]),
        (&["Sharp"], &[4]),
        (&["Fine:7", "7"], &[11]),
        (&["3", "brick", "Ground:3"], &[3, 7]),
        (&["walls"], &[0, 1, 2, 3, 7]),
    ] {
        names.iter().for_each(|name| assert_eq!(named(&map, name), cells, "{name}"));
    }
}

#[test]
fn several_intgrids_are_a_stack_and_without_any_the_tiles_are() {
    let mut project = project();
    let mut water = layer(4, "Water", "IntGrid");
    water["intGridCsv"] = json!([0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0]);
    project["levels"][0]["layerInstances"][0] = water;
    let map = load(&project, "").unwrap();
    assert_eq!(values(&map), "1 1 1 3 0+1 2+1 0 3 0 0 0 0");
    assert_eq!((named(&map, "1"), named(&map, "Water:1")), (vec![0, 1, 2, 4, 5], vec![4, 5]));

    project["levels"][0] = level("Art", [0; 12]);
    project["levels"][0]["layerInstances"][1]["gridTiles"] =
        json!([tile(2, [1, 0], 1), tile(0, [1, 0], 0), tile(2, [3, 2], 0)]);
    let map = load(&project, "").unwrap();
    assert_eq!(
        (values(&map), named(&map, "tile:2")),
        ("0 3+1 0 0 0 0 0 0 0 0 0 3".into(), vec![1, 11])
    );
}

#[test]
fn levels_are_chosen_across_worlds() {
    let mut project = project();
    let world =
        |name: &str, levels: Json| json!({"identifier": name, "iid": name, "levels": levels});
    project["levels"] = json!([]);
    project["worlds"] = json!([
        world("Up", json!([level("Hall", [1; 12]), level("Roof", [2; 12])])),
        world("Down", json!([level("Hall", [3; 12])])),
    ]);
    for (level, value) in
        [("1", "1"), ("3", "3"), ("roof", "2"), ("Down/Hall", "3"), ("iid-Roof", "2")]
    {
        assert_eq!(values(&load(&project, level).unwrap())[..1], *value, "{level}");
    }
    for (level, words) in [
        ("", "3 levels, `Hall`, `Roof`"),
        ("all", "choose one"),
        ("4", "no level `4`"),
        ("Hall", "2 levels are called"),
    ] {
        let error = load(&project, level).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn damaged_and_vast_projects_are_refused_with_the_cause() {
    const LAYER: &str = "/levels/0/layerInstances/2";
    let slow = json!({"active": true, "size": 1, "pattern": [0], "perlinActive": true, "perlinOctaves": 255});
    for (place, value, words) in [
        ("/jsonVersion".into(), json!("0.9.3"), "save it again in the editor"),
        ("/jsonVersion".into(), json!("2.0.0"), "only version 1"),
        ("/levels".into(), json!([]), "has no level"),
        ("/levels/0/layerInstances".into(), json!([]), "has no layer"),
        (
            "/levels/0/layerInstances".into(),
            json!(vec![layer(2, "L", "Tiles"); 1025]),
            "limit of 1024",
        ),
        (
            format!("{LAYER}/intGridCsv"),
            json!([1, 2]),
            "layer `Ground`: it is 4x3, but its IntGrid has 2 values",
        ),
        (format!("{LAYER}/intGridCsv/0"), json!(-1), "line 1: invalid value: integer `-1`"),
        (format!("{LAYER}/__gridSize"), json!(0), "nonzero"),
        (format!("{LAYER}/__cWid"), json!(2_000_000_000), "past the limit"),
    ] {
        let mut project = project();
        *project.pointer_mut(&place).unwrap() = value;
        let error = load(&project, "").unwrap_err().to_string();
        assert!(error.contains(words), "{place}: {error}");
    }
    let mut project = project();
    project["defs"]["layers"][2]["doc"] = "terrain: 2=soft".into();
    assert!(load(&project, "").unwrap_err().to_string().contains("`2=soft` is not a rule"));

    project["defs"]["layers"][2]["doc"] = Json::Null;
    project["defs"]["layers"][2]["autoRuleGroups"] =
        json!([{"active": true, "rules": vec![slow; 32]}]);
    let map = load(&project, "").unwrap();
    let large =
        map.with_cells(gridwise_grid::Size::new(256, 256).unwrap(), vec![0; 1 << 16]).unwrap();
    assert!(
        large.encode(Format::Ldtk).unwrap_err().to_string().contains("tests of auto-layer rules")
    );

    for (text, words) in [
        ("{\"levels\": [", "cut off"),
        ("[1]", "not an LDtk project"),
        ("{}", "not an LDtk project"),
    ] {
        let error = Map::decode(text.as_bytes(), Format::Ldtk).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_project_that_is_named_json_is_known_whatever_the_order_of_its_keys() {
    let files = Bundle::new().with("p.json", project().to_string());
    assert_eq!(values(&read(&files, "p.json", "").unwrap()), "1 1 1 3 0 2 0 3 0 0 0 0");
}
