//! The rules by which text becomes cells, and values become terrain.

use gridwise_formats::{Bundle, Format, Map, MapFile, ReadOptions, TerrainRules};
use gridwise_grid::Cell;

const WALL: f64 = f64::INFINITY;

/// The rows of the map, between slashes.
fn rows(map: &Map) -> String {
    let values: Vec<_> =
        (0..map.cells().len()).map(|index| map.entry(Cell::new(index)).value.to_string()).collect();
    values
        .chunks(map.size().layer().width() as usize)
        .map(<[_]>::concat)
        .collect::<Vec<_>>()
        .join("/")
}

fn level(text: &str, level: Option<&str>) -> String {
    let reading = ReadOptions { labels: None, level: level.map(|level| level.parse().unwrap()) };
    Map::from_text(text, &reading).map_or_else(|error| error.to_string(), |map| rows(&map))
}

#[track_caller]
fn all_read(cases: &[(&str, &str)]) {
    let found = cases.iter().map(|&(text, expected)| (text, expected, level(text, None)));
    let wrong: Vec<_> = found.filter(|(_, expected, found)| found != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[track_caller]
fn all_refused(cases: &[(&str, &str)]) {
    let found = cases.iter().map(|&(text, words)| (text, words, level(text, None)));
    let wrong: Vec<_> = found.filter(|(_, words, found)| !found.contains(words)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn spaces_are_floor_where_nothing_else_is() {
    all_read(&[
        ("#S#E#\n# # #\n     \n#####\n", "#S#E#/# # #/     /#####"),
        ("S##E\n ## \n    \n", "S##E/ ## /    "),
        ("    \n ## \n  S \n", "    / ## /  S "),
        ("S  #  E\n   #\n \n", "S  #  E/   #   /       "),
        (" # \n#  \n", " # /#  "),
        ("#   #\n#   #\n", "#   #/#   #"),
        (" # #\n# # \n", " # #/# # "),
        (" ####\n##  ###\n#@ $ .#\n#######\n", " ####  /##  ###/#@ $ .#/#######"),
        ("#\u{a0}#\n#.#\n", "# #/#.#"),
        ("## #\n\n#  #\n\n####\n", "## #/#  #/####"),
    ]);
}

#[test]
fn around_a_floor_of_dots_lies_wall() {
    all_read(&[
        ("  xx\n x..x  \nx...\n", "##xx#/#x..x/x...#"),
        ("  .#\n  ..\n", "##.#/##.."),
        (" \n..\n..\n  \n", "../.."),
        ("123 \n456 \n", "123/456"),
        ("\"#.#\",\n\"...\"\n", "#.#/..."),
    ]);
    all_refused(&[
        (". . #\n. .\n", "line 2: this row has 2 cells"),
        ("1 2 3\n4 5\n6 7 8\n", "line 2: this row has 2 cells"),
        ("123\n45\n", "line 2: `45` is shorter"),
        ("#S#E#\n# # #\n\n#####\n", "line 3: this line may be a row of floor"),
        ("####\n#\t#\n####\n", "line 2: a tab"),
        ("Dear all, here is\nthe map that you asked for\n", "no drawn map"),
    ]);
}

#[test]
fn a_size_comes_off_only_if_it_is_the_size() {
    all_read(&[
        ("2 4\n####\n#..#\n", "####/#..#"),
        ("4 2\n#  #\n#S #\n", "#  #/#S #"),
        ("4x2\n\n####\n#..#\n", "####/#..#"),
        ("2 4 7\n####\n#..#\n", "####/#..#"),
        ("3 3\n.#.\n.#.\n...\n", ".#./.#./..."),
        ("2\n..\n.#\n", "../.#"),
        ("2 4\n0110\n0001\n", "0110/0001"),
        ("2 3\n. # .\n. . .\n", ".#./..."),
        ("2 3\n0 1 0\n0 0 1\n", "010/001"),
        ("2,3\n0,1,0\n0,0,1\n", "010/001"),
        ("12\n..\n", "12/.."),
        ("1 2 3\n. S .\n. # G\n", "123/.S./.#G"),
    ]);
    all_refused(&[
        ("3 4\n####\n#..#\n", "line 1: `3 4` may be"),
        ("2 4\n####\n#..#\n0 0\n", "line 1: `2 4` may be"),
        ("2 2\n. #\n. .\n", "line 1: `2 2` may be a row of cells or the size"),
        ("2 2\n1 5\n5 1\n", "line 1: `2 2` may be a row of cells or the size"),
        ("3 3\n# #\n#S#\n###\n", "line 1: `3 3` may be a row of cells or the size"),
        ("7\n####\n#..#\n", "line 1: `7` may be"),
    ]);
}

#[test]
fn levels_are_chosen_by_number() {
    let collection = "; Two rooms, by nobody\n\n; 1\n'Hall'\n\n####\n#@.#\n####\nAuthor: Nobody\n\n\
                      ;2\n ###\n## #\n#$.#\nTitle: Cellar\nSolution: r2\n";
    let (hall, cellar) = ("####/#@.#/####", " ###/## #/#$.#");
    assert!(level(collection, None).contains("holds 2 levels"));
    assert_eq!([level(collection, Some("1")), level(collection, Some("2"))], [hall, cellar]);
    assert!(level(collection, Some("3")).contains("no level `3`"));
    assert!(level(collection, Some("Attic")).contains("no level `Attic`"));
    assert_eq!(level("..\n.#\n\n#.\n..\n", Some("all")), "../.#/#./..");
    assert_eq!(level("1 3\n.#.\n\n", Some("1")), ".#.");
    assert_eq!(level("2 3\n.#.\n...\n\n2 4\n..#.\n....\n", Some("2")), "..#./....");
    assert_eq!(level("First\n1,2\n3,4\n,\nSecond\n5,6,7\n8,9,9\n", Some("2")), "567/899");
    assert_eq!(level("a = [[1, 2], [3, 4]]\nb = [[5], [6]]\n", Some("2")), "5/6");
    all_read(&[
        ("No. 5\n#  #\n# ##\n", "#  #/# ##"),
        ("```text\n#..#\n....\n```\n", "#..#/...."),
        ("  abc\n.xxxx.\n.GED..\n", "##abc#/.xxxx./.GED.."),
        ("..\n\n.#\n..\n", "../.#/.."),
        ("Crypt of bones\n==============\n.#.\n...\nDrawn by hand\n", ".#./..."),
        ("# layer 0\n..\n..\n\n# layer 1\n##\n##\n", "../../##/##"),
    ]);
    all_refused(&[
        ("Level 1\n..\n.#\nLevel 2\n#.\n..\n", "line 4: `Level 2` may be"),
        ("L1\n####\n#SE#\n####\n", "line 1: `L1` may be"),
        ("####\n#SE#\n####\nEND\n", "line 4: `END` may be"),
        ("A  ##\nB ###\n", "the rows start with `A`, `B`, as cells or as labels"),
    ]);
}

#[test]
fn an_array_may_be_pasted_from_any_language() {
    for text in [
        "[[0,1,0],\n [0,0,1]]",
        "[\n  [\n    0,\n    1,\n    0\n  ],\n  [0, 0, 1]\n]\n",
        "[[0 1 0]\n [0 0 1]]",
        "[[0. 1. 0.]\n [0. 0. 1.]]",
        "array([[0, 1, 0],\n       [0, 0, 1]], dtype=uint8)",
        "import numpy as np\nmaze = np.array([\n    [0, 1, 0],  # row 0\n    [0, 0, 1],\n])",
        "int map[2][3] = {{0, 1, 0}, // top\n{0, 0, 1}};",
        "const map = [\n  0, 1, 0,\n  0, 0, 1,\n];",
        "[(0, 1, 0), (0, 0, 1)]",
        "[0, 1, 0]\n[0, 0, 1]\n",
        "[[false, true, false], [False, False, True]]",
        "[\"010\", \"001\"]",
    ] {
        assert_eq!(level(text, None), "010/001", "{text}");
    }
    all_read(&[
        ("[['#', ' '], ['S', '.']]", "# /S."),
        ("maze = [\n  \"# \\u2588\",\n  'S  ',\n]", "# █/S  "),
        ("[]..\n.[].\n", "[]../.[]."),
    ]);
    assert_eq!(Map::decode(b"[[[1,2]],[[3,4]]]", Format::Text).unwrap().size().depth(), 2);
    all_refused(&[
        ("[[0,1],\n[0]]", "line 2: this row has 1 cells"),
        ("[[0,1],\n[0,1]", "not closed"),
        ("[[0 1 ... 0]\n [0 0 ... 1]]", "`...` is not a cell"),
        ("[[0,1],2,3]", "not a list of rows"),
    ]);
}

fn costs(text: &str, format: Format, walls: &[&str]) -> Result<(Vec<f64>, String), String> {
    let map = Map::decode(text.as_bytes(), format).unwrap();
    let rules = walls.iter().copied().fold(TerrainRules::new(), TerrainRules::wall);
    let terrain = rules.apply(&map).map_err(|error| error.to_string())?;
    Ok((terrain.costs(&map), terrain.assumed().join(" ")))
}

#[test]
fn a_few_single_marks_cost_1_and_are_listed() {
    let text = |text| costs(text, Format::Text, &[]);
    assert_eq!(text("S #E"), Ok((vec![1.0, 1.0, WALL, 1.0], "S E".into())));
    assert_eq!(costs("S,1,inf,3", Format::Csv, &[]), Ok((vec![1.0, 1.0, WALL, 3.0], "S".into())));
    for refused in ["S.TT", ".~", "..┬", "abcdefghi.", "SE"] {
        assert!(text(refused).unwrap_err().contains("no terrain is known"), "{refused}");
    }
    let map = Map::decode(b"S..\n.#E", Format::Text).unwrap();
    assert_eq!(map.name(map.marked("E").unwrap()), "2,1");
    assert!(map.marked(".").unwrap_err().to_string().starts_with("3 cells hold `.`"));
    assert!(map.marked("G").unwrap_err().to_string().starts_with("no cell holds `G`"));
}

#[test]
fn whole_numbers_with_0_or_minus_1_are_ids_or_costs_as_the_walls_show() {
    let table = |text, walls| costs(text, Format::Csv, walls);
    for doubtful in ["2,0,3", "-1,7,7", "0,S,1,1"] {
        assert!(table(doubtful, &[]).unwrap_err().contains("`wall: "), "{doubtful}");
    }
    assert_eq!(table("2,0,3", &["0"]), Ok((vec![2.0, WALL, 3.0], String::new())));
    assert_eq!(table("2,0,3", &["3"]), Ok((vec![1.0, 1.0, WALL], "2 0".into())));
    assert_eq!(table("-1,7,5", &["7"]).unwrap().0, [1.0, WALL, 1.0]);
    assert_eq!(table("-1,7,5", &["-1"]).unwrap().0, [WALL, 7.0, 5.0]);
    assert_eq!(table("-1,1,1", &[]).unwrap().0, [WALL, 1.0, 1.0]);
    assert_eq!(table("-1,1,1", &["1"]).unwrap().0, [1.0, WALL, WALL]);
    assert_eq!(costs("0120", Format::Text, &["1"]).unwrap().0, [1.0, WALL, 1.0, 1.0]);
    // An array's -1 is a wall, so a table whose -1 may not be one cannot become an array.
    assert!(Map::decode(b"-1,7,5", Format::Csv).unwrap().encode(Format::Npy).is_err());
}

#[test]
fn a_ros_map_has_its_own_thresholds_and_unknown_cells_are_walls() {
    let load = |settings: &str| {
        let yaml = format!("image: room.pgm\nresolution: 0.1\noccupied_thresh: 0.65\n{settings}");
        let files =
            Bundle::new().with("room.yaml", yaml).with("room.pgm", "P2\n3 1\n255\n254 205 0\n");
        let map = Map::load_from(&files, "room.yaml").map_err(|error| error.to_string())?;
        Ok::<_, String>((
            map.to_text().unwrap(),
            TerrainRules::new().apply(&map).unwrap().costs(&map),
        ))
    };
    assert_eq!(load("free_thresh: 0.196\nnegate: 0"), Ok((".?#\n".into(), vec![1.0, WALL, WALL])));
    assert_eq!(load("free_thresh: 0.25").unwrap().0, "..#\n");
    assert_eq!(load("free_thresh: 0.196\nnegate: true").unwrap().0, "##.\n");
    assert_eq!(load("free_thresh: 0.196\nmode: raw").unwrap().0, "??.\n");
    assert!(load("").unwrap_err().contains("free_thresh"));
}

#[test]
fn other_formats_are_refused_by_name() {
    let load = |name: &str, bytes: &[u8]| {
        Map::load_from(&Bundle::new().with(name, bytes), name)
            .map_or_else(|error| error.to_string(), |map| rows(&map))
    };
    for (name, bytes, words) in [
        ("a.png", &b"\xff\xd8\xff\xe0\0\x10JFIF"[..], "a JPEG file"),
        ("a.txt.gz", b"\x1f\x8b\x08\0\0", "a gzip file"),
        ("a", b"%PDF-1.4\n", "a PDF file"),
        ("a.tscn", b"[gd_scene]", "a Godot scene"),
        ("a.svg", b"<svg/>", "an SVG drawing"),
        ("a.txt", b"BM..\n....\n", "BM../...."),
        ("a.json", b"[[1,2],[3,4]]", "12/34"),
    ] {
        assert!(load(name, bytes).contains(words), "{name}: {}", load(name, bytes));
    }
}
