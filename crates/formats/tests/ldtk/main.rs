//! LDtk projects, judged by the editor's own samples and by small projects whose results are plain.

mod reading;
mod rules;
mod writing;

use std::path::{Path, PathBuf};

use gridwise_formats::{
    Bundle, Disk, Files, Format, Map, MapFile, ReadOptions, Result, TerrainRules,
};
use gridwise_grid::Cell;
use serde_json::{Value as Json, json};

/// A level of 4x3 cells of 16 pixels. Its layers are `Actors`, `Deco` for tiles, and the IntGrid
/// `Ground`, whose `rock` and `brick` are in the group `walls`.
fn project() -> Json {
    let value = |value: u32, name: &str, group: u32| json!({"value": value, "identifier": name, "color": "#804020", "groupUid": group});
    json!({
        "jsonVersion": "1.5.3", "nextUid": 50, "identifierStyle": "Capitalize", "dummyWorldIid": "world",
        "worldLayout": "Free", "worldGridWidth": 32, "worldGridHeight": 32, "worlds": [], "toc": [],
        "defs": {
            "layers": [
                {"uid": 1, "__type": "Entities", "identifier": "Actors"},
                {"uid": 2, "__type": "Tiles", "identifier": "Deco"},
                {
                    "uid": 3, "__type": "IntGrid", "identifier": "Ground", "autoRuleGroups": [],
                    "intGridValues": [value(1, "rock", 1), value(2, "mud", 0), value(3, "brick", 1)],
                    "intGridValuesGroups": [{"uid": 1, "identifier": "walls"}],
                },
            ],
            "tilesets": [{"uid": 9, "relPath": "art/t.png", "pxWid": 64, "tileGridSize": 16}],
            "entities": [],
        },
        "levels": [level("Cave", [1, 1, 1, 3, 0, 2, 0, 3, 0, 0, 0, 0])],
    })
}

fn level(name: &str, numbers: [u32; 12]) -> Json {
    let mut ground = layer(3, "Ground", "IntGrid");
    ground["intGridCsv"] = json!(numbers);
    json!({
        "identifier": name, "iid": format!("iid-{name}"), "uid": 10, "worldX": 0, "worldY": 0, "pxWid": 64, "pxHei": 48,
        "layerInstances": [layer(1, "Actors", "Entities"), layer(2, "Deco", "Tiles"), ground],
    })
}

fn layer(uid: u32, name: &str, kind: &str) -> Json {
    json!({
        "__identifier": name, "__type": kind, "layerDefUid": uid, "iid": name, "__cWid": 4, "__cHei": 3,
        "__gridSize": 16, "__tilesetDefUid": 9, "intGridCsv": [], "autoLayerTiles": [], "gridTiles": [],
        "entityInstances": [],
    })
}

fn tile(id: u32, [x, y]: [i32; 2], flips: u8) -> Json {
    json!({"px": [x * 16, y * 16], "src": [id % 4 * 16, id / 4 * 16], "f": flips, "t": id, "d": [y * 4 + x], "a": 1})
}

fn read(files: &dyn Files, path: impl AsRef<Path>, level: &str) -> Result<Map> {
    let level = (!level.is_empty()).then(|| level.parse().unwrap());
    Map::read(files, path.as_ref(), &ReadOptions { level, ..ReadOptions::default() })
}

fn load(project: &Json, level: &str) -> Result<Map> {
    read(&Bundle::new().with("p.ldtk", project.to_string()), "p.ldtk", level)
}

fn written(map: &Map) -> Json {
    serde_json::from_slice(&map.encode(Format::Ldtk).unwrap().bytes).unwrap()
}

fn values(map: &Map) -> String {
    let cells = (0..map.cells().len()).map(|index| map.entry(Cell::new(index)).value.to_string());
    cells.collect::<Vec<_>>().join(" ")
}

fn costs(map: &Map) -> Vec<f64> {
    TerrainRules::new().apply(map).unwrap().costs(map)
}

/// The cells that `name` names.
fn named(map: &Map, name: &str) -> Vec<usize> {
    (0..map.cells().len()).filter(|&cell| map.entry(Cell::new(cell)).is_named(name)).collect()
}

/// The editor's sample projects.
fn samples() -> Vec<PathBuf> {
    gridwise_testkit::data("ldtk")
        .map_or(Vec::new(), |folder| gridwise_testkit::files(&folder, "ldtk"))
}

fn json_at(path: &Path) -> Json {
    serde_json::from_slice(&Disk.read(path).unwrap()).unwrap()
}

fn items(list: &Json) -> &[Json] {
    list.as_array().map_or(&[], Vec::as_slice)
}
