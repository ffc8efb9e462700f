//! The keys of every command's `--json`, with their types, are as they were released.
//!
//! A key is recorded only if a case here brings it out, so a new key needs a case.

use gridwise_formats::{Image, Rgba, image};
use gridwise_testkit::{Shapes, snapshot};

use crate::sandbox::{Run, Sandbox};
use crate::surface::commands;

/// A command, and its arguments. They run in order, in one folder.
const CASES: &[(&str, &str)] = &[
    ("demo", "--seed 1"),
    ("completions", "bash"),
    ("grid show", "level.txt"),
    ("grid show", "layers.csv"),
    ("grid neighbors", "level.txt --at 0,0"),
    ("grid neighbors", "layers.csv --at 0,0,0"),
    ("grid window", "level.txt --at 0,0 --radius 1"),
    ("grid window", "layers.csv --at 0,0,0 --radius 1"),
    ("grid convert", "level.txt --out level.csv"),
    ("wfc generate", "crypt --size 16x16 --seed 1"),
    ("wfc generate", "crypt --size 16x16 --seed 1 --pin 0,0=."),
    ("wfc generate", "crypt --size 16x16 --seed 1 --budget 1"),
    ("wfc generate", "crypt --size 32x32 --seed 1 --chunk 0,0"),
    ("wfc batch", "samples.xml --seed 1 --out made"),
    ("wfc batch", "samples.xml --seed 1 --out made --entry 0 --time-limit 0"),
    ("wfc inspect", "rules.toml"),
    ("level sketch", "rooms --size 30x20 --seed 1 --dead-ends 1 --out rooms.txt"),
    ("level sketch", "rooms --size 20x20 --seed 1 --rooms 50"),
    ("level inspect", "rooms.txt"),
    ("level furnish", "rooms.txt --seed 1 --locks 1 --scatter chest=1"),
    ("level furnish", "level.txt --seed 1 --locks 1"),
    ("path find", "level.txt --from 0,0 --to 1,1"),
    ("path find", "level.txt --from 0,0 --to 3,0"),
    ("path find", "level.txt --from 0,0 --to 3,0 --closest"),
    ("path find", "level.txt --from 0,0 --to 1,1 --algorithm dijkstra --budget 1 --show-search"),
    ("path find", "roads.edges --from a --to b"),
    ("path find", "level.txt --from 0,0 --to 1,1 --smooth"),
    ("path field", "level.txt --to 0,0"),
    ("path field", "level.txt --to 0,0 --turn-cost 1 --diagonal never"),
    ("path field", "level.txt --to 2,0"),
    ("path field", "level.txt --to 0,0 --budget 1"),
    ("path field", "layers.csv --to 0,0,0"),
    ("path field", "roads.edges --to b"),
    ("path sight", "level.txt --from 0,0 --to 1,1"),
    ("path view", "level.txt --from 0,0"),
    ("path steps", "level.txt --from 0,0"),
    ("path cut", "level.txt --at 1,0 --from 0,0 --to 1,1"),
    ("path crowd", "level.txt --from 0,0 --to 1,1 --from 1,1 --to 0,0 --first"),
    ("path crowd", "level.txt --from 0,0 --to 1,1 --budget 0"),
    ("path verify", "level.txt --plan valid.json"),
    ("path verify", "level.txt --plan swap.json"),
    ("path scen", "open.map.scen"),
    ("battleship odds", "--size 4x4 --fleet 3,2"),
    ("battleship odds", "--size 4x4 --fleet 3,2 --method sample --seed 1"),
    ("battleship odds", "--size 4x4 --fleet 3,2 --method density"),
    ("battleship odds", "--size 4x1 --fleet 2 --shots wrong.log"),
    ("battleship odds", "--method exact --budget 1"),
    ("battleship advise", "--size 4x1 --fleet 2 --seed 1"),
    ("battleship advise", "--size 4x1 --fleet 2 --seed 1 --shots wrong.log"),
    ("battleship advise", "--size 4x1 --fleet 2 --seed 1 --shots won.log"),
    ("battleship play", "--size 2x1 --fleet 2 --seed 1"),
    ("battleship play", "--size 4x4 --fleet 3,2 --seed 1"),
    ("battleship odds", "--size 4x4 --fleet 3,2 --spacing 2"),
    ("battleship hide", "--size 4x4 --fleet 3,2 --seed 1 --games 4"),
    ("battleship arena", "--size 4x4 --fleet 3,2 --seed 1 --games 1"),
    ("battleship arena", "--size 4x4 --fleet 3,2 --seed 1 --games 4"),
    ("halite play", "greedy random --size 16x16 --turn-limit 30 --seed 1 --out game.hlt"),
    ("halite play", "exit idle --size 16x16 --turn-limit 30 --seed 1 --no-replay"),
    ("halite show", "game.hlt --turn 2"),
    ("halite show", "game.hlt --scores"),
    ("halite verify", "game.hlt"),
    ("halite verify", "changed.hlt"),
    ("halite feed", "game.hlt idle --player 0"),
    ("halite observe", "game.hlt --turn 2 --player 0 --out windows.npy"),
    ("halite dataset", "game.hlt level.txt --out data"),
    ("halite dataset", "--bot greedy --games 1 --size 16x16 --turn-limit 9 --seed 1 --out data"),
    ("halite tournament", "greedy idle --sizes 16 --turn-limit 30 --rounds 1 --seed 1"),
];

/// `studio` does not end, and has a test of its own. `halite bot` speaks the official protocol.
const LEFT_OUT: [&str; 2] = ["studio", "halite bot"];

/// A game of two squares is won with these, and to an adviser they are no answers.
const TYPED: &str = "A1\nA2\n";

const SAMPLES: &str = r#"<samples>
  <overlapping name="chess" N="2" size="6" screenshots="1"/>
  <overlapping name="chess" N="2" size="6" screenshots="1" limit="0"/>
  <overlapping name="chess" N="2" size="5" screenshots="1" periodic="True"/>
  <overlapping name="missing"/>
</samples>"#;

/// Nothing fits beside `rock`.
const RULES: &str = "format = 1
[[tile]]
name = 'sea'
sockets = 'sea'
[[tile]]
name = 'rock'
";

#[test]
fn it_matches_the_snapshot() {
    let (sandbox, mut shapes) = (sandbox(), Shapes::default());
    for (name, arguments) in CASES {
        let run = Run::of(&mut sandbox.command(&format!("{name} {arguments} --json")), TYPED);
        shapes.add(&format!("gridwise {name} "), &run.json());
    }
    snapshot(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/json_surface.txt"), &shapes.text());
}

#[test]
fn every_command_has_a_case() {
    for command in commands().iter().filter(|command| !command.has_subcommands()) {
        let name = command.get_bin_name().unwrap().trim_start_matches("gridwise ");
        let has_case = CASES.iter().any(|case| case.0 == name);
        assert!(has_case || LEFT_OUT.contains(&name), "`{name}` has no case");
    }
}

fn sandbox() -> Sandbox {
    let chess = Image::from_rows([[Rgba::BLACK, Rgba::WHITE], [Rgba::WHITE, Rgba::BLACK]]).unwrap();
    let sandbox = Sandbox::new()
        .with("level.txt", "..#.\n..#.\n")
        .with("layers.csv", "# layer 0\n1,2\n2,inf\n# layer 1\n2,2\n2,1\n")
        .with("roads.edges", "a b 2\n")
        .with("open.map", "type octile\nheight 1\nwidth 2\nmap\n..\n")
        .with("open.map.scen", "version 1\n0 open.map 2 1 0 0 1 0 1\n")
        .with("valid.json", "[[[0, 0], [1, 0]]]")
        .with("swap.json", "[[[0, 0], [1, 0]], [[1, 0], [0, 0]]]")
        .with("samples.xml", SAMPLES)
        .with("samples/chess.png", image::encode(&chess))
        .with("rules.toml", RULES)
        .with("wrong.log", "A1 hit\nA2 miss\n")
        .with("won.log", "A1 hit\nA2 sunk 2\n");
    let flags = "--size 16x16 --turn-limit 9 --seed 1 --no-compression --out changed.hlt";
    sandbox.run(&format!("halite play idle {flags}")).exits(0);
    let changed =
        sandbox.text("changed.hlt").replace("\"map_generator_seed\":1", "\"map_generator_seed\":2");
    sandbox.with("changed.hlt", changed)
}
