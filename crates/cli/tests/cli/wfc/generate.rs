use std::collections::HashSet;

use gridwise_formats::{Image, Map, MapFile, Rgba, image};
use gridwise_grid::{Point, Regions, Size, Wrap};

use super::{PIPES, ROOMS, sandbox};
use crate::sandbox::Sandbox;

/// The rows that `gridwise wfc generate` writes as text, given these arguments.
fn rows(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    sandbox.run(&format!("wfc generate {arguments} --out level.txt")).exits(0);
    sandbox.text("level.txt").lines().map(String::from).collect()
}

fn floor_regions(sandbox: &Sandbox) -> Regions {
    let map = Map::load(sandbox.path("level.txt")).unwrap();
    Regions::new(&map.topology(Wrap::NONE, false).unwrap(), |cell| map.entry(cell).is_named("."))
}

fn windows(rows: &[String]) -> HashSet<String> {
    let strips = rows.windows(3).flat_map(|rows| (0..rows[0].len() - 2).map(move |x| (rows, x)));
    strips.map(|(rows, x)| rows.iter().map(|row| &row[x..x + 3]).collect()).collect()
}

#[test]
fn a_text_sample_gives_text_made_of_its_patterns() {
    let sandbox = sandbox();
    let arguments = "rooms.txt --size 30x20 --symmetry 1 --wrap-input none --seed 3";
    let level = rows(&sandbox, arguments);
    assert_eq!((level[0].len(), level.len()), (30, 20));
    assert!(
        windows(&level).is_subset(&windows(&ROOMS.lines().map(String::from).collect::<Vec<_>>()))
    );
    assert_eq!(rows(&sandbox, arguments), level);

    let report = sandbox.run(&format!("wfc generate {arguments} --json")).exits(0).json();
    assert_eq!((&report["status"], &report["seed"]), (&"solved".into(), &3.into()));
    assert!(report["seconds"].as_f64().unwrap() > 0.0);
}

#[test]
fn the_crypt_is_walled_and_connected() {
    let sandbox = Sandbox::new();
    for seed in 0..5 {
        let level = rows(&sandbox, &format!("crypt --seed {seed}"));
        assert!(!level[0].contains('.') && level.iter().all(|row| row.ends_with('#')));
        let regions = floor_regions(&sandbox);
        assert!(regions.count() == 1 && regions.sizes()[0] > 200, "{level:#?}");
    }
    assert!(rows(&sandbox, "crypt --bare --pin 0,0=.")[0].starts_with('.'));
}

#[test]
fn pins_bans_and_connectivity_hold_together() {
    let sandbox = sandbox();
    let controls = "--pin 1,1=. --pin 30,22=. --ban 12,8:18,14=. --border # --connect .";
    let level = rows(&sandbox, &format!("rooms.txt --size 32x24 --seed 1 {controls}"));
    assert_eq!((&level[1][..2], &level[22][30..]), ("#.", ".#"));
    assert!(level[8..=14].iter().all(|row| &row[12..=18] == "#######"));
    assert_eq!(floor_regions(&sandbox).count(), 1);
}

#[test]
fn counts_runs_weights_and_joins_hold() {
    let sandbox = Sandbox::new().with("all.txt", "..##$$.$#.\n");
    let level =
        |controls| rows(&sandbox, &format!("all.txt --pattern 1 --size 20x20 --seed 2 {controls}"));
    let counted = level("--at-least $=5 --at-most $=5 --longest-run #=2");
    assert_eq!(counted.concat().matches('$').count(), 5);
    assert!(counted.iter().all(|row| !row.contains("###")));
    assert!(!level("--weight top=#|$=0")[0].contains(['#', '$']));
    level("--join 0,0 --join 19,19 --through .");
    let [first, last] = [0, 399].map(gridwise_grid::Cell::new);
    assert!(floor_regions(&sandbox).connected(first, last));
    assert_eq!(&level("--exclude 0,0:2,0 --keep 3,0=$")[0][..4], "___$");
}

#[test]
fn holes_are_filled_and_the_drawing_is_kept() {
    let sandbox = Sandbox::new().with("shore.txt", "gWgg\n").with("sketch.txt", "WW?gS\n");
    let fill = "shore.txt --pattern 1 --symmetry 1 --fill sketch.txt";
    assert_eq!(rows(&sandbox, fill), ["WWggS"]);
    assert!(sandbox.run(&format!("wfc generate {fill}")).stderr.contains("the rules lack `S`"));
    assert_eq!(rows(&sandbox, &format!("{fill} --erase 0,0 --pin 4,0=g --erase 4,0")), ["gWggg"]);
    sandbox.run("wfc generate shore.txt --fill shore.txt").refused(&["no holes", "--erase"]);
    sandbox.run(&format!("wfc generate {fill} --size 9x9")).refused(&["5x1", "9x9"]);
}

#[test]
fn level_is_for_the_file_that_holds_several() {
    let two = "aa\na?\n\nb?\nbb\n";
    let sandbox = Sandbox::new()
        .with("samples.txt", "aa\naa\n\nbb\nbb\n")
        .with("sample.txt", "bb\nbb\n")
        .with("sketches.txt", two)
        .with("sketch.txt", "?b\nbb\n");
    for files in [
        "samples.txt --size 2x2",
        "samples.txt --fill sketch.txt",
        "sample.txt --fill sketches.txt",
        "samples.txt --fill sketches.txt",
    ] {
        assert_eq!(rows(&sandbox, &format!("{files} --pattern 1 --level 2")), ["bb", "bb"]);
        sandbox.run(&format!("wfc generate {files}")).refused(&["--level"]);
    }
    sandbox.run("wfc generate sample.txt --fill sketch.txt --level 2").refused(&["sample.txt"]);
    sandbox.run("wfc generate dungeon --level 2").refused(&["leave out --level"]);

    // Its other levels would be lost.
    let onto_itself = "sample.txt --pattern 1 --fill sketches.txt --level 2 --out sketches.txt";
    sandbox.run(&format!("wfc generate {onto_itself}")).refused(&["it is an input"]);
    assert_eq!(sandbox.text("sketches.txt"), two);
}

#[test]
fn a_picture_does_not_replace_the_map_to_fill() {
    let sandbox = Sandbox::new();
    sandbox.run("wfc generate crypt --size 12x12 --out a.png").exits(0);
    sandbox.run("wfc generate crypt --fill a.png --erase top --picture a.png").refused(&["input"]);
}

/// A Tiled map of one row, with an object on it.
fn tiled(tileset: &str, ids: &str) -> String {
    let width = ids.split(',').count();
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="1" tilewidth="8" tileheight="8">
  <tileset firstgid="1" name="{tileset}" tilewidth="8" tileheight="8" tilecount="4" columns="2"/>
  <layer name="Ground" width="{width}" height="1"><data encoding="csv">{ids}</data></layer>
  <objectgroup name="Things"><object id="1" name="Spawn" x="0" y="0"/></objectgroup>
</map>"#
    )
}

#[test]
fn a_filled_tiled_map_keeps_its_objects_and_needs_the_same_tilesets() {
    let sandbox = Sandbox::new()
        .with("sample.tmx", tiled("land", "1,2,3,1"))
        .with("sketch.tmx", tiled("land", "2,0,0,2"))
        .with("other.tmx", tiled("cave", "2,0,0,2"));
    let run = |arguments| sandbox.run(&format!("wfc generate sample.tmx {arguments} --pattern 1"));
    run("--fill sketch.tmx --out level.tmx").exits(0);
    let map = Map::load(sandbox.path("level.tmx")).unwrap();
    let ids = map.cells().iter().map(|&index| map.legend()[index as usize].value.to_string());
    assert_eq!(ids.collect::<String>(), "2312");
    assert!(sandbox.text("level.tmx").contains("Spawn"));
    run("--fill other.tmx").refused(&["tilesets in the same order"]);
    run("other.tmx").refused(&["tilesets in the same order"]);
}

#[test]
fn a_part_of_a_saved_level_is_made_again() {
    let sandbox = Sandbox::new();
    sandbox.run("wfc generate dungeon --size 20x20 --seed 1 --out a.tmx --out a.txt").exits(0);
    let level = rows(&sandbox, "dungeon --fill a.tmx --erase 0,10:19,19 --seed 2");
    let before: Vec<_> = sandbox.text("a.txt").lines().map(String::from).collect();
    assert!(level[..10] == before[..10] && level[10..] != before[10..]);
}

#[test]
fn a_tiled_map_that_is_filled_from_other_rules_keeps_what_its_designer_added() {
    for source in ["dungeon", "rooms.txt"] {
        let sandbox = sandbox();
        sandbox.run(&format!("wfc generate {source} --size 8x8 --seed 1 --out a.tmx")).exits(0);
        let added = format!(
            r#"<layer name="Decor" width="8" height="8"><data encoding="csv">2{}</data></layer>
            <objectgroup name="Things"><object id="1" name="Spawn" x="3" y="3"/></objectgroup></map>"#,
            ",0".repeat(63)
        );
        let designed = sandbox.text("a.tmx").replace("</map>", &added);
        let sandbox = sandbox.with("a.tmx", designed);
        let (before, sheet) =
            (Map::load(sandbox.path("a.tmx")).unwrap(), sandbox.path("a.tiles.png"));
        let pixels = std::fs::read(&sheet).unwrap();
        let fill = "--fill a.tmx --erase 0,3:7,7 --seed 2 --out a.tmx";
        sandbox.run(&format!("wfc generate {source} {fill}")).exits(0);

        let after = Map::load(sandbox.path("a.tmx")).unwrap();
        let values = |map: &Map| -> Vec<_> {
            map.cells().iter().map(|&index| map.legend()[index as usize].value.clone()).collect()
        };
        let (old, new) = (values(&before), values(&after));
        assert!(old[..24] == new[..24] && old[24..] != new[24..], "{source}");
        assert!(new.iter().all(|value| value.to_string() != "0"));
        assert!(after.marked("Spawn").is_ok() && std::fs::read(&sheet).unwrap() == pixels);
        assert_eq!(sandbox.text("a.tmx").matches("<tileset").count(), 1);
    }
}

#[test]
fn a_filled_tiled_map_has_its_own_terrain_and_may_hold_the_wang_set() {
    let set = r#"><wangsets><wangset name="S"><wangcolor/>
        <wangtile tileid="2" wangid="1,1,1,1,1,1,1,1"/></wangset></wangsets></tileset>"#;
    let rules = r#"<properties><property name="terrain_rules" value="3=4"/></properties><tileset"#;
    let sample = tiled("land", "1,1").replace(r#"columns="2"/>"#, set);
    let sandbox = Sandbox::new()
        .with("sample.tmx", sample.replace("<tileset", &rules.replace("3=4", "3=wall")))
        .with("sketch.tmx", tiled("land", "3,0,0").replace("<tileset", rules));
    sandbox.run("wfc generate sample.tmx --subset S --fill sketch.tmx --out level.tmx").exits(0);
    let route = sandbox.run("path find level.tmx --from 0,0 --to 2,0 --json").exits(0).json();
    assert_eq!(route["cost"], 8.0);
}

#[test]
fn several_samples_and_gaps() {
    let sandbox = Sandbox::new().with("a.txt", "AA_BB\n").with("c.txt", "CC\n");
    let arguments = "a.txt c.txt --pattern 1 --symmetry 1 --wrap-input none --gap _ --size 3x1";
    let levels = (0..24).map(|seed| rows(&sandbox, &format!("{arguments} --seed {seed}")).concat());
    assert_eq!(levels.collect::<HashSet<_>>(), ["AAA", "BBB", "CCC"].map(String::from).into());
}

#[test]
fn hexagons_and_cubes_are_learned_from_samples() {
    let sandbox = Sandbox::new().with("shore.txt", "~~~\n~~~\n,,,\n...\n...\n");
    let hex = "shore.txt --layout hex-odd-rows --size 6x9 --pin top=~ --pin bottom=. --seed 1";
    sandbox.run(&format!("wfc generate {hex} --out hex.txt --out hex.gif")).exits(0);
    let map = Map::load(sandbox.path("hex.txt")).unwrap();
    assert_eq!((map.layout().to_string(), map.counts()[1]), ("hex-odd-rows".into(), 6));
    sandbox.run(&format!("wfc generate {hex} --pattern 3")).refused(&["flat square sample"]);

    let cells = [0; 4].into_iter().chain([1; 8]).collect();
    let legend = Map::load(sandbox.path("shore.txt")).unwrap().legend().to_vec();
    let stack = Map::new("2x2x3".parse::<gridwise_grid::Size3>().unwrap(), cells, legend).unwrap();
    stack.save(sandbox.path("stack.txt")).unwrap();
    sandbox.run("wfc generate stack.txt --size 5x4x6 --pin lowest=~ --out out.txt").exits(0);
    assert_eq!(Map::load(sandbox.path("out.txt")).unwrap().counts(), [20, 100]);
    sandbox.run("wfc generate shore.txt --size 5x4x6").refused(&["flat maps"]);
}

#[test]
fn a_tileset_gives_a_picture_whose_pipes_meet() {
    let sandbox = sandbox();
    let arguments = "tilesets/pipes.xml --size 12x12 --wrap xy --pin 3,3=bend --out pipes.png";
    sandbox.run(&format!("wfc generate {arguments} --seed 1")).exits(0);
    let picture = gridwise_formats::disk::parse(&sandbox.path("pipes.png"), image::decode).unwrap();
    assert_eq!(picture.size().to_string(), "36x36");
    let is_pipe = |at: Point| picture[Wrap::XY.resolve(at, picture.size()).unwrap()] == Rgba::BLACK;
    for at in picture.size().points().filter(|&at| is_pipe(at)) {
        let steps = [(0, 1), (1, 0), (0, -1), (-1, 0)].map(Point::from);
        assert_eq!(steps.iter().filter(|&&step| is_pipe(at + step)).count(), 2, "at {at}");
    }
}

#[test]
fn chunks_are_the_same_alone_and_together() {
    let sandbox = sandbox();
    let chunks =
        |which| rows(&sandbox, &format!("rooms.txt --size 16x16 --seed 7 --chunk {which}"));
    let whole = chunks("-1,-1:0,0 --threads 2");
    assert_eq!(chunks("-1,-1:0,0 --threads 1"), whole);
    assert!(chunks("0,-1").iter().zip(&whole).all(|(part, row)| *part == row[16..]));
    assert!(chunks("-1,0").iter().zip(&whole[16..]).all(|(part, row)| *part == row[..16]));
    sandbox.run("wfc generate rooms.txt --chunk 0,0 --border #").refused(&["endless world"]);
}

#[test]
fn a_world_tells_its_version() {
    let sandbox = sandbox();
    let world = "dungeon --size 10x10 --seed 7 --chunk 0,0";
    let version = |more: &str| {
        sandbox.run(&format!("wfc generate {world} --json {more}")).json()["world_version"].take()
    };
    assert_eq!([version(""), version("--world-version 1")], [2, 1]);
    assert_ne!(rows(&sandbox, world), rows(&sandbox, &format!("{world} --world-version 1")));
    sandbox.run("wfc generate dungeon --world-version 1").refused(&["--chunk", "--world-version"]);
}

#[test]
fn the_collapse_is_filmed() {
    let sandbox = sandbox();
    sandbox.run("wfc generate rooms.txt --size 16x16 --out film.gif --picture map.svg").exits(0);
    let film = std::fs::read(sandbox.path("film.gif")).unwrap();
    let frames = film.windows(3).filter(|bytes| bytes == &[0x21, 0xf9, 0x04]).count();
    assert!(film.starts_with(b"GIF89a") && frames > 20, "{frames} frames");
    assert!(sandbox.text("map.svg").contains("rooms.txt"));
}

#[test]
fn no_solution_and_a_spent_budget_are_told_apart() {
    let sandbox = sandbox().with("level.txt", "old");
    let run = sandbox
        .run("wfc generate tilesets/pipes.xml --size 3x3 --pin 1,1=cap --out level.txt --json");
    let report = run.exits(1).json();
    assert_eq!((&report["status"], &report["cell"]), (&"unsolvable".into(), &[1, 1].into()));
    let reason = report["reason"].as_str().unwrap();
    assert!(
        ["north side", "`cap 0`", "cell 1,1"].iter().all(|word| reason.contains(word)),
        "{reason}"
    );

    let run = sandbox.run("wfc generate rooms.txt --budget 50 --out level.txt --json");
    assert_eq!(run.exits(3).json()["status"], "gave-up");
    assert_eq!(sandbox.text("level.txt"), "old");

    for (limit, other) in [("--budget", "--time-limit"), ("--time-limit", "--budget")] {
        let advice = sandbox.run(&format!("wfc generate rooms.txt {limit} 0")).exits(3).stdout;
        assert!(advice.contains(limit) && !advice.contains(other), "{advice}");
    }
    let advice = sandbox.run("wfc generate crypt --pin 0,0=.").exits(1).stdout;
    assert!(advice.trim_end().ends_with("own controls with --bare"), "{advice}");
}

#[test]
fn polish_changes_a_map_and_is_refused_where_it_has_no_aim() {
    let (sandbox, plain) = (sandbox(), "rooms.txt --size 24x24 --seed 1 --connect .");
    assert_ne!(rows(&sandbox, plain), rows(&sandbox, &format!("{plain} --polish")));
    assert_eq!(floor_regions(&sandbox).count(), 1);
    for other in ["--weight .=2", "--chunk 0,0", "--guide level.txt"] {
        let run = sandbox.run(&format!("wfc generate rooms.txt --polish {other}"));
        assert!(run.exits(2).stderr.contains("--polish"), "{other}");
    }
}

#[test]
fn a_value_that_cannot_be_connected_is_named_and_not_erased() {
    let sandbox = sandbox().with("dots.txt", "o....\n.....\n..o..\n.....\n.....\n");
    let dots = "dots.txt --size 24x24 --seed 1 --connect o";
    let report = sandbox.run(&format!("wfc generate {dots} --json")).exits(3).json();
    assert_eq!(report["status"], "gave-up");
    assert!(report["reason"].as_str().unwrap().contains("the pieces of `o` apart"), "{report}");
    assert!(rows(&sandbox, &format!("{dots} --at-least o=0")).concat().matches('o').count() <= 1);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let photo =
        Image::from_fn(Size::new(64, 64).unwrap(), |at| Rgba([at.x as u8, at.y as u8, 0, 255]));
    let sandbox = sandbox()
        .with("photo.png", image::encode(&photo))
        .with("tilesets/typo/data.xml", PIPES)
        .with("tilesets/pipes/data.xml", PIPES.replace("right=\"bend\"", "right=\"bent\""))
        .with("cut.xml", &PIPES[..200]);
    let refusals: [(&str, &[&str]); 14] = [
        ("photo.png", &["photo.png", "4096 colours"]),
        ("tilesets/pipes/data.xml", &["data.xml: line 11", "no tile `bent`"]),
        ("tilesets/typo/data.xml", &["blank.png"]),
        ("cut.xml", &["cut.xml", "line"]),
        ("missing.txt", &["missing.txt"]),
        ("krypt", &["`krypt`", "`crypt`"]),
        ("rooms.txt --size 20000x20000", &["MiB", "chunks"]),
        ("rooms.txt --size 2x2", &["too small"]),
        ("rooms.txt --size 8x8 --pin 8,0=#", &["cell 8,0", "off the 8x8 map"]),
        ("rooms.txt --pin 1,1=x", &["no value `x`", "`#`"]),
        ("rooms.txt --pin 1,1", &["X,Y=VALUE"]),
        ("rooms.txt --symmetry 9", &["1 to 8"]),
        ("tilesets/pipes.xml --pattern 2", &["not a sample: leave out --pattern"]),
        ("tilesets/pipes.xml --subset caps", &["no subset `caps`", "`no caps`"]),
    ];
    for (arguments, words) in refusals {
        sandbox.run(&format!("wfc generate {arguments}")).refused(words);
    }
}
