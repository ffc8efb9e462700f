//! Things that are put on a map are found again in each format.

use gridwise_formats::{Bundle, Format, Map, MapFile, ReadOptions, TerrainRules, Thing};
use gridwise_grid::Cell;
use serde_json::Value as Json;

fn furnished(map: Map) -> Map {
    let thing = |kind: &str, mark, cell| Thing::new(kind, mark, Cell::new(cell));
    let key = Thing { name: "key1".into(), ..thing("key", 'a', 5) };
    let door = Thing { name: "door1".into(), key: Some("key1".into()), ..thing("door", 'A', 7) };
    let [chest, other] = [10, 11].map(|cell| thing("chest", '$', cell));
    map.with_things([thing("start", 'S', 0), thing("exit", 'E', 9), key, door, chest, other])
        .unwrap()
}

fn drawn() -> Map {
    Map::from_text("..#..\n.3...\n..###\n", &ReadOptions::default()).unwrap()
}

fn reread(map: &Map, name: &str) -> Map {
    let written = map.encode_for(name.as_ref()).unwrap();
    let files = written.beside.into_iter().fold(Bundle::new(), |all, it| all.with(it.0, it.1));
    Map::load_from(&files.with(name, written.bytes), name).unwrap()
}

#[test]
fn things_are_named_and_keep_the_terrain_in_every_format() {
    let costs = |map: &Map| TerrainRules::new().apply(map).unwrap().costs(map);
    for from in ["plain.txt", "plain.csv", "plain.tmx"] {
        let map = furnished(reread(&drawn(), from));
        for to in ["level.txt", "level.csv", "level.tmx", "level.tmj"] {
            let back = reread(&map, to);
            let cells = ["start", "exit"].map(|name| back.marked(name).unwrap().index());
            assert_eq!((cells, costs(&back)), ([0, 9], costs(&drawn())), "{from} to {to}");
            assert_eq!(back.to_text().unwrap(), "S.#..\na3A.E\n$$###\n", "{from} to {to}");
        }
    }
}

#[test]
fn a_tiled_door_refers_to_the_object_of_its_key() {
    let written = furnished(drawn()).encode(Format::Tmj).unwrap();
    let json: Json = serde_json::from_slice(&written.bytes).unwrap();
    let objects = &json["layers"][1]["objects"];
    assert_eq!([&objects[2]["name"], &objects[3]["name"]], ["key1", "door1"]);
    assert_eq!(objects[3]["properties"][1]["value"], objects[2]["id"]);
    assert_eq!([&objects[3]["x"], &objects[3]["y"]], [32.0, 16.0]);
    assert_eq!(json["tilesets"][0]["tilecount"], 3);
}
