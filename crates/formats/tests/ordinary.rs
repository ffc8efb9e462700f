//! Labels, titles and numbers as people and spreadsheets write them: read right, or refused.

use gridwise_formats::{Entry, Format, Map, MapFile, Value, npy};
use gridwise_grid::{Cell, Size};

/// The map's rows, with spaces between the cells and slashes between the rows.
fn read(bytes: impl AsRef<[u8]>, format: Format) -> Result<String, String> {
    let map = Map::decode(bytes.as_ref(), format).map_err(|error| error.to_string())?;
    let values: Vec<_> =
        (0..map.cells().len()).map(|index| map.entry(Cell::new(index)).value.to_string()).collect();
    let rows = values.chunks(map.size().layer().width() as usize).map(|row| row.join(" "));
    Ok(rows.collect::<Vec<_>>().join("/"))
}

#[track_caller]
fn all_read_as(expected: &str, format: Format, texts: &[&str]) {
    let wrong = texts.iter().map(|text| (text, read(text, format)));
    let wrong: Vec<_> = wrong.filter(|(_, found)| found.as_deref() != Ok(expected)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[track_caller]
fn all_refused(format: Format, cases: &[(&str, &str)]) {
    let found = cases.iter().map(|&(text, words)| (text, words, read(text, format)));
    let wrong: Vec<_> = found
        .filter(|(_, words, found)| !found.as_ref().is_err_and(|it| it.contains(words)))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_text_map_is_found_among_its_labels_and_titles() {
    all_read_as(
        ". # . ./2 . . #/. . . .",
        Format::Text,
        &[
            "  0123\n0 .#..\n1 2..#\n2 ....\n",
            "  ABCD\n1 .#..\n2 2..#\n3 ....\n",
            "  1234\na .#..\nb 2..#\nc ....\n",
            " 0123\n0.#..\n12..#\n2....\n",
            "0123\n0 .#..\n1 2..#\n2 ....\n",
            "3 .#..\n2 2..#\n1 ....\n",
            "    1\n   9012\n9  .#..\n10 2..#\n11 ....\n",
            "   0123\n  +----\n0 |.#..\n1 |2..#\n2 |....\n",
            "0: .#..\n1: 2..#\n2: ....\n",
            "0\t.#..\n1\t2..#\n2\t....\n",
            "  0 1 2 3\n0 . # . .\n1 2 . . #\n2 . . . .\n",
            "Level 1\n\n  A B C D\n1 . # . .\n2 2 . . #\n3 . . . .\n",
            "\t1\t2\t3\t4\nA\t.\t#\t.\t.\nB\t2\t.\t.\t#\nC\t.\t.\t.\t.\n",
            "0 | . # . .\n1 | 2 . . #\n2 | . . . .\n",
            "A . # . .\nB 2 . . #\nC . . . .\n",
            "0 1 2 3\n. # . .\n2 . . #\n. . . .\n# labels columns\n",
            "The crypt\nSaved 2024-05-01\n\n.#..\n2..#\n....\n",
            "# The crypt\n.#..\n2..#\n....\n",
            "The crypt\n. # . .\n2 . . #\n. . . .\n",
            ".,#,.,.\n2,.,.,#\n.,.,.,.\n",
            ".;#;.;.;\n2;.;.;#;\n.;.;.;.;\n",
            ".#..;\n2..#;\n....;\n",
            "# labels both\nxabcd\nq.#..\nr2..#\ns....\n",
        ],
    );
}

#[test]
fn a_table_is_found_among_its_labels_and_titles() {
    all_read_as(
        "1 2.5 1/-1 1 7",
        Format::Csv,
        &[
            ",1,2,3\n1,1,2.5,1\n2,-1,1,7\n",
            "y\\x,0,1,2\n0,1,2.5,1\n1,-1,1,7\n",
            "row,a,b,c\n1,1,2.5,1\n2,-1,1,7\n",
            "\"V1\" \"V2\" \"V3\"\n\"1\" 1 2.5 1\n\"2\" -1 1 7\n",
            "Costs of level 2\n;A;B;C\n1;1;2,5;1\n2;-1;1;7\n",
            "Level 1\n1 2,5 1\n-1 1 7\n",
            ",,,\n,1,2.5,1\n,-1,1,7\n",
            "1,2.5,1;\n-1,1,7;\n",
            "1,\"2,5\",1\n-1,1,7\n",
            "north,1,2.5,1\nsouth,-1,1,7\n",
            "\"# labels columns\",,\n0,1,2\n1,2.5,1\n-1,1,7\n",
        ],
    );
    all_read_as(
        "sea sand sea/sea sea sand",
        Format::Csv,
        &["A,B,C\nsea,sand,sea\nsea,sea,sand\n", "0,1,2\nsea,sand,sea\nsea,sea,sand\n"],
    );
    all_read_as(". # ./2 . .", Format::Csv, &[".#.\n2..\n", "a,b,c\n.,#,.\n2,.,.\n"]);
}

#[test]
fn cells_that_resemble_labels_stay_cells() {
    all_read_as("1 2 3/4 5 6", Format::Csv, &["1,2,3\n4,5,6\n"]);
    all_read_as("0 1 2 3/1 1.5 2.5 3.5", Format::Csv, &["0,1,2,3\n1,1.5,2.5,3.5\n"]);
    all_read_as("A B C/C A B/B C A", Format::Text, &["ABC\nCAB\nBCA\n", "A B C\nC A B\nB C A\n"]);
    all_read_as("S . G/. # .", Format::Text, &["S.G\n.#.\n", "S . G\n. # .\n"]);
    all_read_as(". , ./. , .", Format::Text, &[".,.\n.,.\n"]);
    all_read_as("# #   # #/         /# #   # #", Format::Text, &["## ##\n     \n## ##\n"]);
    all_read_as("0 1 2 3/5 1 1 1", Format::Csv, &["# labels none\n0,1,2,3\n5,1,1,1\n"]);
}

#[test]
fn what_may_be_read_in_two_ways_is_refused_with_the_way_out() {
    all_refused(
        Format::Csv,
        &[
            ("0,1,2,3\n5,1,1,1\n", "`labels: columns` or `labels: none`"),
            ("S,1,1\nE,1,1\n", "`labels: rows` or `labels: none`"),
            ("0,5\n1,5\n2,1\n3,1\n", "`labels: rows` or `labels: none`"),
            ("a,b\n0,5\n1,5\n2,1\n3,1\n", "`labels: both` or `labels: columns`"),
            ("\"1,250\",3\n1,1\n", "line 1, column 1: `1,250` is ambiguous: write 1250 or 1.2500"),
            ("1.250;2,5\n1;1\n", "`1.250` is ambiguous"),
            ("1,2\n1,2,3\n4,5,6\n", "this row has 3 cells"),
            (",1\n2,3\n", "this cell is empty"),
            ("１,2,3\n1,1,1\n", "`１` is not a number"),
            ("W,W,W\n1,1,1\n1,1,1\n", "`W` is not a number"),
            ("sea,\"sand\nsea,sea\n", "quote is not closed"),
        ],
    );
    all_refused(
        Format::Text,
        &[
            ("01234\n.#...\n", "`labels: columns` or `labels: none`"),
            ("Crypt\n.#...\n.....\n", "`Crypt` may be a row of cells or a heading"),
            ("Map #1\n.#....\n......\n", "`Map #1` may be a row of cells or a heading"),
            ("1 2 3\n4 x5 6\n7 8 9\n1 1 1\n", "line 2, column 2: `x5` is not a number"),
        ],
    );
}

#[test]
fn a_moving_ai_map_may_be_dressed_up_too() {
    let texts = [
        "\u{feff}TYPE OCTILE\r\nHEIGHT 2\r\nWIDTH 2\r\nMAP\r\n.t\r\n@.\r\n",
        "Arena 3\ntype octile\nheight 2\nwidth 2\nmap\n. T\n@ .\n",
        "type;octile\nheight;2\nwidth;2\nmap;\n.T;\n;\n@.;\n",
    ];
    all_read_as(". T/@ .", Format::MovingAi, &texts);
    all_read_as(". T/@ .", Format::Text, &texts);
}

#[test]
fn names_stay_text_in_a_table_and_come_back_whole() {
    let names = ["=1+2", "@cmd", "+x", "-x", "'=x", "'x", "a \"b\", c", "road 0"];
    for size in [Size::new(8, 1), Size::new(1, 8), Size::new(2, 4)].map(Result::unwrap) {
        let map = Map::from_values(size, names, |&name| Entry::new(Value::Name(name.into())));
        let (map, csv) =
            map.map(|map| (map.clone(), map.encode(Format::Csv).unwrap().bytes)).unwrap();
        let mut table = csv::ReaderBuilder::new().has_headers(false).from_reader(&csv[..]);
        for record in table.records() {
            assert!(record.unwrap().iter().all(|field| !field.starts_with(['=', '@', '+', '-'])));
        }
        let back = Map::decode(&csv, Format::Csv).unwrap();
        assert_eq!((back.size(), back.legend()), (map.size(), map.legend()));
    }
}

#[test]
fn sixteen_bits_are_read_unless_eight_would_merge_two_values() {
    let picture = |levels: [u16; 3]| {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 3, 1);
        encoder.set_depth(png::BitDepth::Sixteen);
        let samples = levels.map(u16::to_be_bytes).concat();
        encoder.write_header().unwrap().write_image_data(&samples).unwrap();
        read(bytes, Format::Png)
    };
    assert_eq!(picture([0, 0x8040, 0xffff]).unwrap(), "#000000 #808080 #ffffff");
    assert!(picture([1, 1, 2]).unwrap_err().starts_with("cell 2,0: it differs from cell 0,0"));
}

#[test]
fn an_array_may_hold_characters_but_not_a_picture() {
    let mut array = npy::encode(&[1, 2], &[u32::from('.'), u32::from('é')]);
    let dtype = array.windows(3).position(|bytes| bytes == b"<u4").unwrap();
    array[dtype..dtype + 3].copy_from_slice(b"<U1");
    assert_eq!(read(array, Format::Npy).unwrap(), ". é");
    let picture = npy::encode(&[8, 8, 3], &[0_u8; 192]);
    assert!(read(picture, Format::Npy).unwrap_err().contains("may be a picture or layers"));
}

#[cfg(feature = "battleship")]
#[test]
fn a_logs_rules_survive_a_spreadsheet() {
    for header in [
        "\"# gridwise-shots 1 size=8x8 fleet=4,3,2\",,",
        "#;gridwise-shots;1;size=8x8;fleet=4,3,2;",
        "# GRIDWISE-SHOTS 1 SIZE=8X8 FLEET=4,3,2",
    ] {
        let log = gridwise_formats::battleship::ShotLog::parse(&format!("{header}\nA1 miss\n"));
        assert_eq!(log.unwrap().rules().unwrap().fleet(), [4, 3, 2], "{header}");
    }
}

#[cfg(feature = "path")]
#[test]
fn a_scenario_may_be_labelled() {
    let trials = |text| {
        let scenario = gridwise_formats::path::Scenario::parse(text).unwrap();
        scenario.trials().iter().map(|it| (it.start, it.goal, it.length)).collect::<Vec<_>>()
    };
    let clean = trials("version 1\n0 a.map 9 9 1 2 3 4 2.83\n0 a.map 9 9 1 1 1 2 1\n");
    let labelled = ";0;1;2;3;4;5;6;7;8\n0;0;a.map;9;9;1;2;3;4;2,83\n1;0;a.map;9;9;1;1;1;2;1\n";
    assert_eq!(trials(labelled), clean);
}
