//! Rule files, Wang sets, and the voxels that cubes are written as.

use std::collections::{BTreeSet, HashMap};
use std::fs;

use gridwise_formats::{Disk, Format, Map, MapFile, Result, Rgba, Value, Voxels};
use gridwise_grid::{Cell, Point, Point3, Size3, Stagger, Topology, Wrap};
use gridwise_level::{Controls, Request, Source};

fn load(text: &str) -> Result<Source> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("rules.toml"), text).unwrap();
    Source::load(&Disk, folder.path().join("rules.toml"))
}

fn rules(tiles: &str) -> Source {
    load(&format!("format = 1\n{tiles}")).unwrap()
}

fn generate(source: &Source, size: &str, seed: u64) -> Map {
    source.generate(&Request::of_size(size.parse::<Size3>().unwrap()), seed).unwrap()
}

fn names(map: &Map) -> Vec<String> {
    (0..map.cells().len()).map(|index| map.entry(Cell::new(index)).value.to_string()).collect()
}

/// The tiles that may sit on one side of `tile`.
fn beside(source: &Source, tile: &str, side: &str) -> Vec<String> {
    let lattice = source.topology("1x1".parse().unwrap(), Wrap::NONE).unwrap();
    let tile = source.select(&[tile.into()]).unwrap()[0] as usize;
    let others = source.rules().neighbors(tile, lattice.dir_named(side).unwrap());
    others.map(|other| source.name(other as u32)).collect()
}

#[test]
fn neighbour_lists_hold_on_all_six_sides_in_every_stagger() {
    for stagger in Stagger::ALL {
        let source = rules(&format!(
            r#"grid = "hex-{stagger}"
            tile = [
                {{ name = "grass", neighbors = ["grass", "shallow"] }},
                {{ name = "shallow", tags = ["water"], neighbors = ["water"] }},
                {{ name = "deep", tags = ["water"], neighbors = ["deep"] }},
            ]"#
        ));
        let mut controls = Controls::default();
        controls.pin.extend(["2,3=grass", "5,4=deep"].map(|pin| pin.parse().unwrap()));
        let map = generate(&source.with_controls(controls), "8x8", 1);
        let (hex, names) = (map.topology(Wrap::NONE, false).unwrap(), names(&map));
        assert_eq!(names.iter().collect::<BTreeSet<_>>().len(), 3);
        for cell in hex.cells().filter(|cell| names[cell.index()] == "grass") {
            assert!(hex.neighbors(cell).all(|(_, other)| names[other.index()] != "deep"));
        }
    }
}

#[test]
fn a_socket_fits_its_own_words_backwards_in_every_turn_and_mirror_image() {
    let source = rules(
        r#"tile = [
            { name = "a", sockets = "x-y n n n", turns = 4, mirror = true, open = "north east" },
            { name = "b", sockets = "m m y-x m", beside = { west = ["b"] } },
        ]"#,
    );
    assert_eq!(beside(&source, "b", "south"), ["a 0"]);
    assert_eq!(beside(&source, "a 1", "east"), ["a 7"]);
    assert_eq!(beside(&source, "b", "east"), ["b"]);
    assert_eq!(source.rules().weights()[..2], [0.125; 2]);
    let square = source.topology("1x1".parse().unwrap(), Wrap::NONE).unwrap();
    let open = |variant: usize| {
        let sides = source.template().legend()[variant].open_sides;
        square
            .dirs()
            .filter(|&dir| sides.contains(dir))
            .map(|dir| square.dir_name(dir))
            .collect::<Vec<_>>()
    };
    assert_eq!([open(1), open(4)], [["east", "south"], ["north", "west"]]);
}

#[test]
fn a_hexagon_mirrors_left_to_right_and_a_lid_turns_with_its_cube() {
    for (grid, side, image) in
        [("hex", "east", "west"), ("hex-odd-columns", "southeast", "southwest")]
    {
        let source = rules(&format!(
            r#"grid = "{grid}"
            tile = [{{ name = "a", mirror = true, beside = {{ {side} = ["b"] }} }}, {{ name = "b" }}]"#
        ));
        assert_eq!([beside(&source, "a 0", side), beside(&source, "a 1", image)], [["b"], ["b"]]);
    }
    let stairs = rules(
        r#"grid = "cube"
        tile = [{ name = "s", turns = 4, sockets = "a a a a p-q-q-q q-p-q-q" }]"#,
    );
    assert_eq!(beside(&stairs, "s 0", "up"), ["s 3"]);
}

#[test]
fn a_house_of_two_by_two_is_only_ever_whole() {
    let source = rules(
        r#"tile = [{ name = "house", size = "2x2", sockets = "g" }, { name = "grass", sockets = "g" }]"#,
    );
    let outputs: BTreeSet<_> =
        (0..60).map(|seed| names(&generate(&source, "3x2", seed)).join(",")).collect();
    let expected = [
        "grass,grass,grass,grass,grass,grass",
        "grass,house part 0,house part 1,grass,house part 2,house part 3",
        "house part 0,house part 1,grass,house part 2,house part 3,grass",
    ];
    assert!(outputs.iter().eq(expected), "{outputs:?}");
}

#[test]
fn the_art_of_a_large_tile_turns_with_it() {
    let source = rules(
        r##"palette = { a = "#010000", b = "#020000", c = "#030000" }
        tile = [{ name = "bed", size = "2x1", turns = 4, art = "abcc\ncccc" }]"##,
    );
    let reds = |seed| {
        let picture = generate(&source, "1x2", seed).picture().unwrap().unwrap();
        picture.values().iter().map(|pixel| pixel.0[0]).collect::<Vec<_>>()
    };
    let seen: BTreeSet<_> = (0..20).map(reds).collect();
    assert_eq!(seen, [vec![3, 1, 3, 2, 3, 3, 3, 3], vec![3, 3, 3, 3, 2, 3, 1, 3]].into());
}

#[test]
fn slips_are_named_with_their_line() {
    for (text, message) in [
        ("[[tile]]\nname = 'a'", "line 1: a rule file starts with `format = 1`"),
        ("format = 2\nnew = 1", "reads format 1, not 2"),
        ("grid hex\nformat = 1\n[[tile]]\nname = 'a'", "line 1: "),
        ("gird = 'hex'\nformat = 1\n[[tile]]\nname = 'a'", "line 1: unknown field `gird`"),
        ("Roads\n\nformat = 1\n[[tile]]\nname = 'a'\nwieght = 2", "line 6: unknown field"),
        ("Only words", "line 1: a rule file starts with `format = 1`"),
        ("format = 1\n[[tile]]\nname = \"a\\nb\"", "its name has a line break"),
        ("format = 1\n[[tile]]\nname = 'a'\nwieght = 2", "line 4: unknown field `wieght`"),
        (
            "format = 1\n[[tile]]\nname = 'a'\n\nneighbors = ['see']",
            "line 5: there is no tile `see`: the tiles are `a`",
        ),
        (
            "format = 1\n[[tile]]\nname = 'a'\n[[tile]]\nname = 'a'",
            "line 5, tile `a`: an earlier tile",
        ),
        ("format = 1\n[[tile]]\nname = 'a'\nsockets = 'x y'", "one for each of `north`, `east`"),
        ("format = 1\n[[tile]]\nname = 'a'\nturns = 3", "`turns` is one of `1`, `2`, `4`, not 3"),
        ("format = 1\n[[tile]]\nname = 'a'\nopen = 'up'", "`up` is not a side"),
        ("format = 1\n[[tile]]\nname = 'a'\nart = 'q'", "`q` is not in the [palette]"),
        ("format = 1\n[[tile]]\nname = 'a'\nweight = -1", "a `weight` is 0 or more"),
        ("format = 1\n[[tile]]\nname = 'a'\npicture = 'gone.png'", "gone.png: cannot open it"),
        (
            "format = 1\ncontrols.ban = ['b']\n[[tile]]\nname = 'a'",
            "[controls]: the rules have no value `b`",
        ),
    ] {
        let error = load(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_socket_that_fits_no_other_tile_is_reported_unless_it_seems_meant() {
    let warned = |sockets: &[&str]| -> Vec<String> {
        let tile =
            |(index, sockets)| format!("[[tile]]\nname = 't{index}'\nsockets = '{sockets}'\n");
        let source = rules(&sockets.iter().enumerate().map(tile).collect::<String>());
        source.notes().iter().map(|note| note.split('`').nth(1).unwrap().to_owned()).collect()
    };
    assert!(warned(&["grass", "lane grass lane Grass"]).is_empty());
    assert!(warned(&["sea sea-land land land-sea", "sea", "land"]).is_empty());
    assert_eq!(warned(&["gras", "lane grass lane grass"]), ["gras", "grass", "lane"]);
    assert_eq!(warned(&["grass", "lane grass lane lawn"]), ["lawn"]);
    assert_eq!(warned(&["grass", "lane grass lane grass", "lane lane garss garss"]), ["garss"]);
    for built_in in gridwise_level::BUILT_INS {
        assert_eq!(Source::built_in(built_in.name).unwrap().notes(), [""; 0], "{}", built_in.name);
    }
}

#[test]
fn wang_corners_match_on_every_shared_edge() {
    for name in ["desert", "wangblob"] {
        let Some(path) = gridwise_testkit::data(&format!("tiled/tiled-examples/{name}.tsx")) else {
            return;
        };
        let text = fs::read_to_string(&path).unwrap();
        let first_set = text.split("</wangset>").next().unwrap();
        let wang_tiles = first_set.split("<wangtile ").skip(1).map(|tile| {
            let quoted: Vec<_> = tile.split('"').collect();
            (quoted[1].parse::<u32>().unwrap() + 1, quoted[3].split(',').collect::<Vec<_>>())
        });
        let colors: HashMap<_, _> = wang_tiles.collect();

        let map = generate(&Source::load(&Disk, &path).unwrap(), "30x30", 4);
        let of = |point: Point| match &map.entry(map.cell(point).ok()?).value {
            Value::Tiles(ids) => Some(&colors[&ids[0]]),
            _ => None,
        };
        for at in map.size().layer().points() {
            let here = of(at).unwrap();
            assert!(
                of(at + Point::new(1, 0))
                    .is_none_or(|east| here[1..4] == [east[7], east[6], east[5]])
            );
            assert!(
                of(at + Point::new(0, 1))
                    .is_none_or(|south| here[3..6] == [south[1], south[0], south[7]])
            );
        }
        assert!(names(&map).iter().collect::<BTreeSet<_>>().len() > 10);
    }
}

#[test]
fn text_of_a_dungeon_gets_its_terrain_back_from_the_tiles() {
    let source = Source::built_in("dungeon").unwrap();
    let map = generate(&source, "20x14", 2);
    let terrain = |map: &Map| {
        let of = |index| map.entry(Cell::new(index));
        (0..map.cells().len())
            .map(|index| (of(index).cost, of(index).open_sides))
            .collect::<Vec<_>>()
    };
    for format in [Format::Text, Format::Csv] {
        let back = Map::decode(&map.encode(format).unwrap().bytes, format).unwrap();
        assert_eq!(terrain(&back.with_tiles_of(source.template()).unwrap()), terrain(&map));
    }
}

#[test]
fn another_reader_finds_every_voxel_in_its_place() {
    let size = Size3::new(300, 3, 2).unwrap();
    let color = |Point3 { x, y, z }| {
        if (x + y) % 3 == z { Rgba([x as u8 % 7, y as u8, 9, 255]) } else { Rgba::CLEAR }
    };
    let solid = Voxels::from_fn(size, color);
    let file = dot_vox::load_bytes(&gridwise_formats::vox::encode(&solid).unwrap()).unwrap();
    let mut found = Vec::new();
    for node in &file.scenes {
        let dot_vox::SceneNode::Transform { frames, child, .. } = node else { continue };
        let dot_vox::SceneNode::Shape { models, .. } = &file.scenes[*child as usize] else {
            continue;
        };
        let (model, middle) =
            (&file.models[models[0].model_id as usize], frames[0].position().unwrap());
        for voxel in &model.voxels {
            let at =
                |middle: i32, side: u32, within: u8| middle - side as i32 / 2 + i32::from(within);
            let (x, y) = (at(middle.x, model.size.x, voxel.x), at(middle.y, model.size.y, voxel.y));
            let dot_vox::Color { r, g, b, a } = file.palette[usize::from(voxel.i)];
            found.push((
                Point3::new(x, 2 - y, at(middle.z, model.size.z, voxel.z)),
                Rgba([r, g, b, a]),
            ));
        }
    }
    found.sort_by_key(|&(at, _)| size.cell(at));
    assert_eq!((file.models.len(), found), (2, solid.solid().collect()));
}
