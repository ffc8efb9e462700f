//! The files in `kept/` were written by Gridwise 0.1, and every later version must read them the
//! same. Never write them again: a new version of a format gets a new file.

use std::path::{Path, PathBuf};

use gridwise_formats::{Format, Map, MapFile, TerrainRules};
use gridwise_grid::Cell;

fn kept(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/kept").join(name)
}

fn values(map: &Map) -> String {
    let cells = (0..map.cells().len()).map(|index| map.entry(Cell::new(index)).value.to_string());
    cells.collect::<Vec<_>>().join(" ")
}

#[test]
fn maps() {
    const LEVEL: &str = "1 inf 1 1 2 1 1 inf 1 9 inf 1";
    const LAYERS: &str = "inf 1 inf inf 2 1 1 inf";
    const FIELD: &str = "inf inf 4 5 1 2 3 inf 2 3 inf inf";
    for (name, shape, cells, costs) in [
        ("level.txt", "4x3 square", ". # . . 2 . . # . 9 # .", LEVEL),
        ("level.csv", "4x3 square", "1 -1 1 1 2 1 1 -1 1 9 -1 1", LEVEL),
        ("level.npy", "4x3 square", "1 -1 1 1 2 1 1 -1 1 9 -1 1", LEVEL),
        ("level.tmx", "4x3 square", "1 2 1 1 3 1 1 2 1 4 2 1", LEVEL),
        ("level.ldtk", "4x3 square", "0 1 0 0 2 0 0 1 0 3 1 0", LEVEL),
        ("hex.txt", "4x3 hex-even-columns", ". # . . 2 . . # . 9 # .", LEVEL),
        ("hex.tmj", "4x3 hex-even-columns", "1 2 1 1 3 1 1 2 1 4 2 1", LEVEL),
        ("layers.txt", "2x2x2 square", "# . # # 2 . . #", LAYERS),
        ("layers.csv", "2x2x2 square", "-1 1 -1 -1 2 1 1 -1", LAYERS),
        ("layers.npy", "2x2x2 square", "-1 1 -1 -1 2 1 1 -1", LAYERS),
        ("plain.map", "4x3 square", ". @ . . . . . @ . . @ .", "1 inf 1 1 1 1 1 inf 1 1 inf 1"),
        ("real.npy", "2x2 square", "0.5 -1 2.25 inf", "0.5 inf 2.25 inf"),
        ("field.csv", "4x3 square", "0 inf 4 5 1 2 3 inf 2 3 inf inf", FIELD),
    ] {
        let map = Map::load(kept(name)).unwrap();
        // Among other whole numbers, the -1 of a table may be a tile's id: the upgrade step.
        let needs_rule = ["level.csv", "layers.csv"].contains(&name);
        assert_eq!(TerrainRules::new().apply(&map).is_err(), needs_rule, "{name}");
        let rules = if needs_rule { TerrainRules::new().wall("-1") } else { TerrainRules::new() };
        let terrain = rules.apply(&map).unwrap().costs(&map);
        let terrain = terrain.iter().map(f64::to_string).collect::<Vec<_>>().join(" ");
        let found = [format!("{} {}", map.size(), map.layout()), values(&map), terrain];
        assert_eq!(found, [shape, cells, costs], "{name}");
    }
    assert_eq!(values(&Map::load(kept("names.csv")).unwrap()), "sea road 0 =x sea");
}

#[test]
fn pictures_and_the_names_of_tiles() {
    let colors = "#ffffff #000000 #ffffff #ffffff #0072b2 #ffffff \
                  #ffffff #000000 #ffffff #e69f00 #000000 #ffffff";
    assert_eq!(values(&Map::load(kept("level.png")).unwrap()), colors);
    for (tiled, text) in [("level.tmx", "level.txt"), ("hex.tmj", "hex.txt")] {
        let map = Map::load(kept(tiled)).unwrap();
        let color = |index| map.entry(Cell::new(index)).known_color().unwrap().to_string();
        assert_eq!((0..12).map(color).collect::<Vec<_>>().join(" "), colors);
        assert_eq!(map.encode(Format::Text).unwrap().bytes, std::fs::read(kept(text)).unwrap());
    }
}

/// Gridwise does not read models, so the one that it writes today must hold the same.
#[test]
fn a_model() {
    let today = Map::load(kept("layers.txt")).unwrap().encode(Format::Vox).unwrap().bytes;
    let [then, today] = [std::fs::read(kept("layers.vox")).unwrap(), today]
        .map(|bytes| dot_vox::load_bytes(&bytes).unwrap());
    assert_eq!((then.models, then.scenes), (today.models, today.scenes));
}

#[cfg(feature = "battleship")]
#[test]
fn a_shot_log() {
    use gridwise_battleship::{Position, Rules, Touching};
    let rules =
        Rules::builder().size("6x5".parse().unwrap()).fleet([3, 2]).touching(Touching::None);
    let mut expected = Position::new(rules.build().unwrap());
    for shot in ["C6 miss", "C1 hit", "D1 sunk 2"] {
        expected.record(shot.parse().unwrap()).unwrap();
    }
    let text = std::fs::read_to_string(kept("shots.log")).unwrap();
    let log = gridwise_formats::battleship::ShotLog::parse(&text).unwrap();
    let mut position = Position::new(log.rules().unwrap().clone());
    log.replay(&mut position).unwrap();
    assert_eq!(position, expected);
}

#[cfg(feature = "battleship")]
#[test]
fn a_board_with_its_rules() {
    use gridwise_battleship::{Rules, Sinkings, Touching};
    use gridwise_formats::battleship::Board;
    let rules = Rules::builder().size("4x3".parse().unwrap()).fleet([2, 1]);
    let rules = rules.touching(Touching::None).sinkings(Sinkings::Plain).build().unwrap();
    let board = Board::parse(&std::fs::read_to_string(kept("board.txt")).unwrap()).unwrap();
    assert_eq!(Board::rows(&board.marks), ["#...", "..+-", "...."]);
    assert_eq!(board.rules, Some(rules));
}

#[cfg(feature = "battleship")]
#[test]
fn a_memory() {
    use gridwise_battleship::{Rules, Touching};
    use gridwise_formats::battleship::Fleets;
    let rules = Rules::builder().size("6x5".parse().unwrap()).fleet([3, 2]).salvo(2);
    let rules = rules.touching(Touching::None).build().unwrap();
    let text = std::fs::read_to_string(kept("memory.txt")).unwrap();
    let memory = Fleets::memory(&text, &rules).unwrap();
    let ships = memory.layouts().concat().into_iter().map(|ship| ship.to_string());
    assert_eq!(Vec::from_iter(ships), ["A1-A3", "C2-D2", "A1-A2", "C6-E6"]);
}
