//! What is written reads back with the same terrain and no option, or is refused.

use gridwise_formats::{Entry, Format, Layout, Map, MapFile, Sides, TerrainRules, Value};
use gridwise_grid::{Cell, Dir, Size3, Stagger, Topology, Wrap};
use proptest::prelude::*;
use proptest::sample::select;

const WALL: f64 = f64::INFINITY;

/// A cost, and whether each side is open.
type Ground = (f64, Vec<bool>);

/// The ground of each cell, or `None` if the terrain is not known.
fn terrain(map: &Map) -> Option<(Size3, Layout, Vec<Ground>)> {
    let costs = TerrainRules::new().apply(map).ok()?.costs(map);
    let lattice = map.topology(Wrap::NONE, false).unwrap();
    let sides = |cell| lattice.dirs().map(|dir| map.entry(cell).open_sides.contains(dir)).collect();
    Some((map.size(), map.layout(), costs.into_iter().zip(lattice.cells().map(sides)).collect()))
}

fn saved(map: &Map, ending: &str) -> Result<Map, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(format!("map.{ending}"));
    map.save(&path).map_err(|error| error.to_string())?;
    Ok(Map::load(&path).unwrap_or_else(|error| panic!("{error}")))
}

/// Values that readers could take for titles, labels, separators, comments or padding.
fn values() -> impl Strategy<Value = Vec<Value>> {
    let symbols = |all: &str| {
        prop::collection::vec(select(Vec::from_iter(all.chars().map(Value::Char))), 1..6)
    };
    let numbers = |all: &[f64]| {
        prop::collection::vec(select(Vec::from_iter(all.iter().copied().map(Value::Number))), 1..6)
    };
    let names = ["sea", "road 0", "a,b", "a;b", "=x", "\"q\"", "A", "row", "# x", "x=1"];
    prop_oneof![
        symbols(".# "),
        symbols(".# 29SE"),
        symbols("0123 "),
        symbols(".# 012ABCabc,;|\"'[]{}=-+@:é█"),
        numbers(&[-1.0, 0.0, 1.0, 2.0, 3.0, 70.0]),
        numbers(&[-1.0, -2.5, 0.0, 0.125, 1.25, 1e-7, 1234.567, WALL]),
        prop::collection::vec(select(names.map(|name| Value::Name(name.into())).to_vec()), 1..6),
    ]
}

fn maps() -> impl Strategy<Value = Map> {
    let layouts = [Layout::Hex(Stagger::EvenRows), Layout::Diamond(Stagger::OddColumns)];
    let shapes = prop_oneof![4 => Just((1, Layout::Square)), 1 => Just((2, Layout::Square)), 1 => (Just(1), select(layouts.to_vec()))];
    let declared = (
        select([None, Some(1.0), Some(2.5), Some(12.0), Some(WALL)].to_vec()),
        prop::option::weighted(0.3, 0..4_u8),
    );
    let declared = prop::option::of(prop::collection::vec(declared, 6));
    let picks = prop::collection::vec(0..60_usize, 50);
    (1..6_u32, 1..6_u32, shapes, values(), declared, picks, any::<bool>()).prop_map(
        |(width, height, (depth, layout), values, declared, picks, has_mark)| {
            let mut legend: Vec<Entry> = Vec::new();
            for (index, value) in values.into_iter().enumerate() {
                let (cost, closed) = declared.as_ref().map_or((None, None), |all| all[index]);
                let open_sides = closed.map_or(Sides::ALL, |closed| {
                    (0..4).filter(|&side| side != closed).map(Dir::new).collect()
                });
                legend.push(Entry { cost, open_sides, ..Entry::new(value) });
            }
            let size = Size3::new(width, height, depth).unwrap();
            let mut cells: Vec<_> =
                picks[..size.volume()].iter().map(|pick| (pick % legend.len()) as u32).collect();
            if has_mark && matches!(legend[0].value, Value::Char(_)) {
                cells[picks[0] % size.volume()] = legend.len() as u32;
                legend.push(Entry::new(Value::Char('G')));
            }
            Map::new(size, cells, legend).unwrap().with_layout(layout)
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1500))]

    #[test]
    fn text_and_tables_hold_everything(map in maps()) {
        for format in [Format::Text, Format::Csv] {
            let bytes = map.encode(format)?.bytes;
            let (back, text) = (Map::decode(&bytes, format)?, String::from_utf8(bytes)?);
            prop_assert_eq!((back.size(), back.layout()), (map.size(), map.layout()), "{}", text);
            if terrain(&map).is_some() {
                prop_assert_eq!(terrain(&back), terrain(&map), "{}", text);
            }
            if map.marks().contains(&Some('G')) {
                prop_assert_eq!(back.marked("G")?, map.marked("G")?, "{}", text);
            }
        }
    }

    #[test]
    fn arrays_and_moving_ai_maps_hold_the_terrain_or_refuse_it(map in maps()) {
        let Some((size, layout, cells)) = terrain(&map) else { return Ok(()) };
        let is_thin = |index| map.entry(Cell::new(index)).open_sides != Sides::ALL;
        let fits_array = layout == Layout::Square && !(0..cells.len()).any(is_thin);
        let is_plain = size.depth() == 1 && cells.iter().all(|cell| [1.0, WALL].contains(&cell.0));
        for (format, fits) in [(Format::Npy, fits_array), (Format::MovingAi, fits_array && is_plain)] {
            let encoded = map.encode(format);
            prop_assert_eq!(encoded.is_ok(), fits, "{:?}", format);
            if let Ok(encoded) = encoded {
                prop_assert_eq!(terrain(&Map::decode(&encoded.bytes, format)?), terrain(&map));
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(60))]

    #[test]
    fn a_chain_of_files_keeps_the_terrain_and_the_marks(
        map in maps().prop_filter("flat, of known terrain", |map| map.size().depth() == 1 && terrain(map).is_some()),
        endings in prop::collection::vec(select(["tmx", "tmj", "txt", "csv"].to_vec()), 1..4),
    ) {
        let mut back = map.clone();
        for ending in endings {
            back = saved(&back, ending).unwrap();
            prop_assert_eq!(terrain(&back), terrain(&map), "{}", ending);
            if map.marks().contains(&Some('G')) {
                prop_assert_eq!(back.marked("G")?, map.marked("G")?, "{}", ending);
            }
        }
    }
}

#[test]
fn comments_are_written_only_where_they_are_needed() {
    let written = |text: &str, rules: TerrainRules, format| {
        let mut map = Map::decode(text.as_bytes(), Format::Text).unwrap();
        if !rules.is_empty() {
            map = map.to_costs(&rules.apply(&map).unwrap()).unwrap();
        }
        String::from_utf8(map.encode(format).unwrap().bytes).unwrap()
    };
    let none = TerrainRules::new;
    assert_eq!(written("S#E\n.3.", none(), Format::Text), "S#E\n.3.\n");
    assert_eq!(written("S#E\n.3.", none(), Format::Csv), "S,inf,E\n1,3,1\n");
    assert_eq!(written("SxE\nx..", none().wall("x"), Format::Text), "S#E\n#..\n");
    assert_eq!(written("SxE\nx..", none().wall("x"), Format::Csv), "S,inf,E\ninf,1,1\n");
    assert_eq!(
        written("~#~\n...", none().cost("~", 2.5), Format::Text),
        "a#a\n...\n# value a=2.5\n"
    );
    assert_eq!(written("# rows exact\n# #\n# #", none(), Format::Text), "# rows exact\n# #\n# #\n");
    let thin = "...\n...\n# cell 1,0=open north west\n";
    assert_eq!(written(thin, none(), Format::Text), thin);
}

#[test]
fn a_mark_among_letters_that_all_have_costs_is_kept() {
    let map = Map::decode(b"GS\nSS\n# value G=1\n# value S=1\n", Format::Text).unwrap();
    assert_eq!(saved(&map, "csv").unwrap().marked("G").unwrap(), Cell::new(0));
}

#[test]
fn an_array_refuses_tile_ids_that_would_read_back_as_costs() {
    let tiles = |ids: [u32; 3]| {
        let entry = |&id: &u32| Entry::new(Value::Tiles(vec![id]));
        Map::from_values(Size3::new(3, 1, 1).unwrap(), ids, entry).unwrap()
    };
    assert!(saved(&tiles([30, 14, 30]), "npy").unwrap_err().contains("taken for costs"));
    assert_eq!(terrain(&saved(&tiles([30, 0, 14]), "npy").unwrap()), None);
    assert_eq!(terrain(&saved(&tiles([30, 14, 30]), "csv").unwrap()), None);
}
