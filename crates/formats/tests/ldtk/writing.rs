//! Converting, new levels, edits, entities, and projects for maps that have none.

use std::fs;

use gridwise_formats::Thing;
use gridwise_grid::Size;

use super::*;

#[test]
fn a_converted_sample_is_the_same_byte_for_byte() {
    for path in samples() {
        let encoded = read(&Disk, &path, "1").unwrap().encode_for(&path).unwrap();
        for (path, bytes) in encoded.beside.into_iter().chain([(path, encoded.bytes)]) {
            assert!(bytes == fs::read(&path).unwrap(), "{}", path.display());
        }
    }
}

#[test]
fn paths_lead_from_the_new_folder_and_back() {
    let folder = tempfile::tempdir().unwrap();
    for path in samples() {
        let (map, copy) = (read(&Disk, &path, "1").unwrap(), folder.path().join("copy.ldtk"));
        map.save(&copy).unwrap();
        let moved = read(&Disk, &copy, "1").unwrap();
        assert!(moved.picture().unwrap() == map.picture().unwrap(), "{}", path.display());
        assert!(moved.encode_for(&path).unwrap().bytes == fs::read(&path).unwrap());
        let text = fs::read_to_string(copy).unwrap();
        assert!(
            ["\"atlas/", "\"README.md", "\"externEnums", "\"SeparateLevelFiles/"]
                .iter()
                .all(|it| !text.contains(it))
        );
    }
}

#[test]
fn a_path_in_the_contents_moves_once_though_two_entities_have_one_name() {
    let mut project = project();
    let field = json!({"identifier": "file", "__type": "FilePath"});
    let sign = |uid: u32| json!({"uid": uid, "identifier": "Sign", "fieldDefs": [field]});
    project["defs"]["entities"] = json!([sign(5), sign(6)]);
    project["toc"] =
        json!([{"identifier": "Sign", "instancesData": [{"fields": {"file": "a.txt"}}]}]);
    let moved = load(&project, "").unwrap().encode_for("out/p.ldtk".as_ref()).unwrap();
    let moved: Json = serde_json::from_slice(&moved.bytes).unwrap();
    assert_eq!(moved["toc"][0]["instancesData"][0]["fields"]["file"], "../a.txt");
}

#[test]
fn a_new_level_is_the_last_of_its_world_and_the_rest_stays() {
    let mut project = project();
    let rule = json!({"uid": 20, "active": true, "size": 1, "pattern": [3], "tileRectsIds": [[1]]});
    project["defs"]["layers"][2]["autoRuleGroups"] = json!([{"active": true, "rules": [rule]}]);
    project["levels"] = json!([]);
    project["worlds"] = json!([
        {"identifier": "Up", "worldLayout": "Free", "levels": [level("Hall", [1; 12]), level("Generated", [2; 12])]},
        {"identifier": "Down", "levels": [level("Cellar", [2; 12])]},
    ]);
    let sample = load(&project, "Hall").unwrap();
    let cells = ["brick", "0"].map(|name| sample.select(name).unwrap()[0]);
    let new = sample.with_cells(Size::new(1, 2).unwrap(), cells.into()).unwrap();
    assert_eq!(new.encode(Format::Ldtk).unwrap().level, Some(3));
    let mut after = written(&new);
    assert_eq!(values(&load(&after, "3").unwrap()), "3 0");

    let new = after["worlds"][0]["levels"].as_array_mut().unwrap().pop().unwrap();
    let heading = ["identifier", "uid", "worldX", "pxWid", "pxHei"].map(|key| new[key].clone());
    assert_eq!(json!(heading), json!(["Generated_2", 50, 80, 16, 32]));
    let laid = json!([{"px": [0, 0], "src": [16, 0], "f": 0, "t": 1, "d": [20, 0], "a": 1}]);
    assert_eq!(new["layerInstances"][2]["autoLayerTiles"], laid);
    project["nextUid"] = 51.into();
    assert_eq!(after, project);
}

#[test]
fn a_new_level_that_does_not_fill_the_worlds_grid_gets_a_note() {
    for (layout, width, count) in [("GridVania", 3, 1), ("GridVania", 4, 0), ("Free", 3, 0)] {
        let mut project = project();
        project["worldLayout"] = layout.into();
        let size = Size::new(width, 2).unwrap();
        let new = load(&project, "").unwrap().with_cells(size, vec![0; size.area()]).unwrap();
        assert_eq!(new.encode(Format::Ldtk).unwrap().notes.len(), count, "{layout} {width}");
    }
}

#[test]
fn separate_levels_get_a_folder_or_else_go_into_the_project() {
    let mut project = project();
    let [first, second] = [level("A", [1; 12]), level("B", [2; 12])];
    let stub = |name: &str| json!({"identifier": name, "iid": format!("iid-{name}"), "externalRelPath": format!("p/{name}.ldtkl"), "layerInstances": null, "pxWid": 64, "pxHei": 48});
    (project["levels"], project["externalLevels"]) = (json!([stub("A"), stub("B")]), true.into());
    let files =
        Bundle::new().with("p.ldtk", project.to_string()).with("A.ldtkl", first.to_string());
    let error = read(&files, "p.ldtk", "A").unwrap().encode(Format::Ldtk).unwrap_err().to_string();
    assert!(error.contains("would lose a level") && error.contains("B.ldtkl"), "{error}");

    project["levels"][0]["pxWid"] = (-1).into();
    let damaged = files.clone().with("p.ldtk", project.to_string());
    assert!(read(&damaged, "p.ldtk", "A").unwrap_err().to_string().contains("`-1`"));

    let map = Map::load_from(&files.with("B.ldtkl", second.to_string()), "B.ldtkl").unwrap();
    let new = map.with_cells(Size::new(2, 1).unwrap(), vec![0, 3]).unwrap();
    let folder = tempfile::tempdir().unwrap();
    new.save(folder.path().join("q.ldtk")).unwrap();
    let (flat, file) = (written(&new), |name| folder.path().join(format!("q/{name}.ldtkl")));
    for (name, start) in [("A", "1 1"), ("B", "2 2"), ("Generated", "0 3")] {
        assert_eq!(values(&Map::load(file(name)).unwrap())[..3], *start);
        assert_eq!(values(&load(&flat, name).unwrap())[..3], *start);
    }
    assert_eq!(flat["externalLevels"], false);
}

#[test]
fn painted_tiles_are_a_part_of_a_sample() {
    let mut project = project();
    let tiles = json!([tile(2, [0, 0], 1), tile(5, [0, 0], 2), tile(0, [3, 2], 0)]);
    project["levels"][0]["layerInstances"][1]["gridTiles"] = tiles.clone();
    let sample = load(&project, "").unwrap().trimmed().unwrap();
    assert_eq!(named(&sample, "1"), [0, 1, 2]);
    let layers = |json: &Json, level: usize, layer: usize, key: &str| {
        json["levels"][level]["layerInstances"][layer][key].clone()
    };
    let after = written(&sample);
    assert_eq!(
        (layers(&after, 1, 1, "gridTiles"), layers(&after, 1, 2, "intGridCsv")),
        (tiles, layers(&project, 0, 2, "intGridCsv"))
    );
}

#[test]
fn rules_are_kept_only_if_they_change_the_terrain() {
    let map = load(&project(), "").unwrap();
    let ruled =
        |rules: TerrainRules| written(&map.clone().with_terrain(&rules.apply(&map).unwrap()));
    assert_eq!(ruled(TerrainRules::new().wall("rock")), project());
    let muddy = ruled(TerrainRules::new().cost("mud", 2.5));
    assert_eq!(muddy["defs"]["layers"][2]["doc"], "terrain: mud=2.5");
    assert_eq!(costs(&load(&muddy, "").unwrap())[4..7], [1.0, 2.5, 1.0]);
}

#[test]
fn things_use_the_projects_entities_or_get_their_own() {
    let mut project = project();
    let field = |uid: u32, name: &str, kind: &str, usual: Json| json!({"uid": uid, "identifier": name, "__type": kind, "defaultOverride": usual});
    project["defs"]["entities"] = json!([{
        "uid": 5, "identifier": "Door", "width": 12, "height": 32, "pivotX": 0.5, "pivotY": 1, "exportToToc": true,
        "fieldDefs": [field(6, "locked", "Bool", json!({"id": "V_Bool", "params": [true]})), field(7, "hits", "Int", Json::Null)],
    }]);
    project["toc"] = json!([{"identifier": "Door", "instancesData": []}]);
    let key = Thing { name: "key1".into(), ..Thing::new("key", 'a', Cell::new(8)) };
    let door = Thing { key: Some("key1".into()), ..Thing::new("door", 'A', Cell::new(10)) };
    let after = written(&load(&project, "").unwrap().with_things([key, door]).unwrap());

    let back = load(&after, "").unwrap();
    assert_eq!([named(&back, "key1"), named(&back, "a"), named(&back, "locked")], [[8], [8], [10]]);
    assert_eq!(after["defs"]["entities"][0], project["defs"]["entities"][0]);
    let [key, door] =
        [0, 1].map(|index| &after["levels"][0]["layerInstances"][0]["entityInstances"][index]);
    assert_eq!(
        json!([door["px"], door["__grid"], door["fieldInstances"][1]["__value"]]),
        json!([[40, 48], [2, 2], 0])
    );
    let reference = json!({"entityIid": door["iid"], "layerIid": "Actors", "levelIid": "iid-Cave", "worldIid": "world"});
    assert_eq!(
        [&key["fieldInstances"][2]["__value"], &after["toc"][0]["instancesData"][0]["iids"]],
        [&reference; 2]
    );
}

#[test]
fn a_start_and_an_exit_are_the_projects_own_under_their_usual_names() {
    let mut project = project();
    let entity = |uid: u32, name: &str| json!({"uid": uid, "identifier": name, "width": 16, "height": 16, "pivotX": 0, "pivotY": 0, "maxCount": 1});
    project["defs"]["entities"] =
        json!([entity(5, "Hero"), entity(6, "Player_start"), entity(7, "Goal")]);
    let [start, exit] = [("start", 'S', 8), ("exit", 'E', 11)]
        .map(|(kind, mark, cell)| Thing::new(kind, mark, Cell::new(cell)));
    let after = written(&load(&project, "").unwrap().with_things([start.clone(), exit]).unwrap());
    assert_eq!(after["defs"], project["defs"]);

    let back = load(&after, "").unwrap();
    let names = ["Player_start", "start", "S", "Goal", "exit", "E"];
    assert_eq!(names.map(|name| named(&back, name)), [[8], [8], [8], [11], [11], [11]]);
    let notes = back.with_things([start]).unwrap().encode(Format::Ldtk).unwrap().notes;
    assert!(notes[0].to_string().contains("2 of `Player_start`, whose limit is 1"), "{}", notes[0]);
}

#[test]
fn painted_tiles_of_two_tilesets_are_told_apart() {
    let mut project = project();
    let mut floor = layer(4, "Floor", "Tiles");
    (floor["__tilesetDefUid"], floor["gridTiles"]) = (8.into(), json!([tile(2, [0, 0], 0)]));
    let layers = &mut project["levels"][0]["layerInstances"];
    (layers[1]["gridTiles"], layers[2]) = (json!([tile(2, [1, 0], 1)]), floor);
    let map = load(&project, "").unwrap();
    assert_eq!([named(&map, "3"), named(&map, "1000003")], [[0], [1]]);

    let swapped = map.with_cells(Size::new(2, 1).unwrap(), vec![map.cells()[1], map.cells()[0]]);
    let layers = &written(&swapped.unwrap())["levels"][1]["layerInstances"];
    let placed = [1, 2].map(|at| ["px", "t", "f"].map(|key| &layers[at]["gridTiles"][0][key]));
    assert_eq!(json!(placed), json!([[[0, 0], 2, 1], [[16, 0], 2, 0]]));
}

#[test]
fn any_flat_map_gets_a_project_with_its_terrain_and_marks() {
    for text in [
        "S.#\n3.E\n",
        "~.#\n+~.\n# value ~=2.5\n# value +=1 open north south\n",
        "1,0.5\ninf,2\n",
        "..\n..\n",
    ] {
        let map = Map::from_text(text, &ReadOptions::default()).unwrap();
        let back = load(&written(&map), "").unwrap();
        let sides = |map: &Map| {
            (0..map.cells().len()).map(|it| map.entry(Cell::new(it)).open_sides).collect::<Vec<_>>()
        };
        assert_eq!((costs(&back), sides(&back)), (costs(&map), sides(&map)), "{text}");
        assert!(text.contains(',') || back.to_text().unwrap() == map.to_text().unwrap(), "{text}");
    }
    for (text, numbers) in [("0,5\n1,0\n", "0 5 1 0"), (".TT\n#~~\n", "0 1 1 2 3 3")] {
        let back =
            load(&written(&Map::from_text(text, &ReadOptions::default()).unwrap()), "").unwrap();
        assert_eq!(
            (values(&back), TerrainRules::new().apply(&back).is_err()),
            (numbers.into(), true)
        );
    }
}

#[test]
fn a_map_is_saved_whole_with_serde() {
    let map = load(&project(), "")
        .unwrap()
        .with_things([Thing::new("start", 'S', Cell::new(4))])
        .unwrap();
    let back: Map = serde_json::from_str(&serde_json::to_string(&map).unwrap()).unwrap();
    assert_eq!(written(&back), written(&map));
}
