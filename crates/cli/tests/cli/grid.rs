//! `gridwise grid`, and the conventions that all commands share.

use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use crate::sandbox::{Run, Sandbox};

const LEVEL: &str = ".#.\n.2#\n";

fn level() -> Sandbox {
    Sandbox::new().with("level.txt", LEVEL)
}

#[test]
fn show_draws_the_map_and_says_what_its_values_mean() {
    let shown = level().run("grid show level.txt").exits(0).stdout;
    let expected =
        "level.txt\n3x2 square, 3 values\n  0\n0 .#.\n1 .2#\n. costs 1   # wall   2 costs 2\n";
    assert_eq!(shown, expected);
    let answer = level().run("grid show level.txt --json").exits(0).json();
    assert_eq!(answer["cells"], json!([[".", "#", "."], [".", "2", "#"]]));
}

#[test]
fn neighbors_are_listed_with_their_directions() {
    let listed = |flags: &str| {
        let answer =
            level().run(&format!("grid neighbors level.txt --json {flags}")).exits(0).json();
        let name = |near: &serde_json::Value| {
            format!("{} {}", near["direction"].as_str().unwrap(), near["cell"])
        };
        answer["neighbors"].as_array().unwrap().iter().map(name).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(listed("--at 0,0"), "east [1,0] south [0,1] southeast [1,1]");
    assert_eq!(listed("--at 0,0 --sides-only --wrap x"), "east [1,0] south [0,1] west [2,0]");
    assert_eq!(listed("--at 0,1 --layout hex"), "east [1,1] northwest [0,0] northeast [1,0]");
    let drawn = level().run("grid neighbors level.txt --at 0,0").exits(0).stdout;
    assert!(drawn.contains("0 @*.\n1 **#\n") && drawn.contains("southeast   1,1  2"), "{drawn}");
}

#[test]
fn a_window_may_be_wider_than_its_map() {
    let sandbox = level();
    sandbox.run("grid window level.txt --at 0,0 --radius 2 --wrap x --pad ~ --out w.txt").exits(0);
    assert_eq!(sandbox.text("w.txt"), "~~~~~\n~~~~~\n#..#.\n2#.2#\n~~~~~\n");
}

#[test]
fn terrain_survives_a_chain_of_formats() {
    let sandbox = level();
    for step in
        ["level.txt --out a.npy", "a.npy --out b.csv", "b.csv --out c.txt", "c.txt --out d.png"]
    {
        sandbox.run(&format!("grid convert {step}")).exits(0);
    }
    assert_eq!(
        (sandbox.text("b.csv"), sandbox.text("c.txt")),
        ("1,inf,1\n1,2,inf\n".into(), LEVEL.into())
    );
    sandbox.run("grid convert d.png --wall #000000 --out e.map").exits(0);
    assert_eq!(sandbox.text("e.map"), "type octile\nheight 2\nwidth 3\nmap\n.@.\n..@\n");
}

#[test]
fn a_level_is_chosen_and_its_marks_are_listed() {
    let sandbox = Sandbox::new().with("two.xsb", "; 1\n###\n#@#\n\n; 2\n ###\n#S E#\n");
    sandbox.run("grid show two.xsb").refused(&["2 levels", "--level N", "--level all"]);
    let run = sandbox.run("grid show two.xsb --level 2 --json");
    assert_eq!((&run.json()["width"], &run.json()["assumed"]), (&json!(5), &json!(["S", "E"])));
    assert!(run.stderr.contains("taken to cost 1: `S`, `E`"), "{}", run.stderr);
}

#[test]
fn bad_input_names_the_file_the_place_and_the_cause() {
    let sandbox = (level().with("empty.txt", "").with("ragged.txt", ". . .\n\n. .\n"))
        .with("cut.map", "type octile\nheight 3\nwidth 2\nmap\n..\n")
        .with("slip.csv", "1,2\n3,x\n");
    sandbox.run("grid show gone.txt").refused(&["gone.txt", "no such file"]);
    sandbox.run("grid show empty.txt").refused(&["empty.txt", "empty"]);
    sandbox.run("grid show ragged.txt").refused(&["ragged.txt: line 3", "2 cells"]);
    sandbox.run("grid show cut.map").refused(&["cut.map: line 5", "height is 3"]);
    sandbox.run("grid show slip.csv").refused(&["slip.csv: line 2, column 2", "not a number"]);
    sandbox
        .run("grid neighbors level.txt --at -1,0")
        .refused(&["level.txt: cell -1,0", "0,0 to 2,1"]);
    sandbox.run("grid show level.txt --out a.jpg").refused(&[".svg or .png"]);
}

#[test]
fn a_failed_run_leaves_the_output_file_as_it_was() {
    let sandbox = level().with("old.map", "precious");
    sandbox.run("grid convert level.txt --out old.map").refused(&["old.map", "other costs"]);
    assert_eq!(sandbox.text("old.map"), "precious");
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 2);
}

#[test]
fn colour_is_used_only_where_it_is_wanted() {
    let sandbox = level();
    let colored = |variables: &[(&str, &str)]| {
        let mut command = sandbox.command("grid show level.txt");
        Run::of(command.envs(variables.iter().copied()), "").stdout.contains('\x1b')
    };
    assert!(colored(&[("CLICOLOR_FORCE", "1")]));
    assert!(!colored(&[]) && !colored(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let sandbox = Sandbox::new().with("tall.txt", "..........\n".repeat(50_000));
    let mut command = sandbox.command("grid show tall.txt");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn tile_ids_do_not_become_costs_in_a_table() {
    let tiles = "<tileset firstgid='1' name='t' tilewidth='1' tileheight='1' tilecount='9'/>";
    let layer = "<layer name='a' width='3' height='1'><data encoding='csv'>2,7,2</data></layer>";
    let size = "width='3' height='1' tilewidth='1' tileheight='1'";
    let map = format!("<map orientation='orthogonal' {size}>{tiles}{layer}</map>");
    let sandbox = Sandbox::new().with("a.tmx", map);
    sandbox.run("grid convert a.tmx --out a.csv").exits(0);
    sandbox.run("grid convert a.csv --out b.csv").exits(0);
    sandbox.run("path find b.csv --from 0,0 --to 2,0").refused(&["no terrain is known"]);
    let route = sandbox.run("path find b.csv --from 0,0 --to 2,0 --cost 7=3 --json").json();
    assert_eq!(route["cost"], 4.0);
}
