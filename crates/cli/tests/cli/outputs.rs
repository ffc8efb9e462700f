//! No command loses an input or its work to `--out`.

use std::fs;

use crate::sandbox::Sandbox;

fn sandbox() -> Sandbox {
    let sandbox =
        Sandbox::new().with("level.csv", "1,2,1\n1,1,3\n").with("level.txt", "..#\n...\n");
    sandbox.run("grid convert level.txt --out level.png --json").exits(0);
    sandbox.run("grid convert level.txt --out art.tiles.png --json").exits(0);
    sandbox.run("grid convert level.txt --out level.tmx --json").exits(0);
    sandbox
}

#[test]
fn an_input_is_never_replaced() {
    let sandbox = sandbox();
    let wall = "--wall #000000";
    for (input, line) in [
        ("level.png", "grid show level.png --out ./level.png".to_owned()),
        ("level.png", "grid neighbors level.png --at 0,0 --out level.png".into()),
        ("level.txt", "grid window level.txt --at 0,0 --out level.txt".into()),
        ("level.csv", "grid convert level.csv --wall 3 --out level.csv".into()),
        ("level.tiles.png", "grid show level.tmx --out level.tiles.png".into()),
        ("art.tiles.png", "grid convert art.tiles.png --out art.tmx".into()),
        ("level.png", format!("path find level.png {wall} --from 0,0 --to 2,1 --out level.png")),
        ("level.csv", "path field level.csv --to 0,0 --out level.csv".into()),
        ("level.txt", "wfc generate level.txt --pattern 2 --out level.txt".into()),
        ("level.png", "wfc inspect level.png --pattern 2 --out level.png".into()),
    ] {
        let before = fs::read(sandbox.path(input)).unwrap();
        sandbox.run(&line).refused(&[input, "it is an input"]);
        assert_eq!(fs::read(sandbox.path(input)).unwrap(), before, "{line}");
    }
}

#[cfg(unix)]
#[test]
fn nor_is_one_behind_a_link() {
    let sandbox = sandbox();
    std::os::unix::fs::symlink("level.png", sandbox.path("link.png")).unwrap();
    sandbox.run("grid show level.png --out link.png").refused(&["it is an input"]);
}

#[test]
fn a_map_may_be_filled_in_place() {
    let sandbox = Sandbox::new();
    sandbox.run("wfc generate crypt --seed 1 --size 20x12 --out a.txt").exits(0);
    sandbox.run("wfc generate crypt --seed 2 --fill a.txt --erase 3,3:8,8 --out a.txt").exits(0);
}

#[test]
fn two_outputs_cannot_have_one_name() {
    let sandbox = Sandbox::new();
    sandbox.run("wfc generate crypt --out a.png --picture ./a.png").refused(&["two outputs"]);
    sandbox.run("wfc generate crypt --out a.tmx --out a.tiles.png").refused(&["a.tiles.png"]);
}

#[test]
fn a_missing_folder_is_told_before_the_work() {
    // The work itself would be refused for another cause.
    for line in [
        "grid show gone.txt --out no/a.png",
        "path find gone.txt --from 0,0 --to 1,1 --out no/a.png",
        "path field gone.txt --to 1,1 --out no/a.csv",
        "wfc generate gone.txt --out no/a.txt",
        "battleship odds gone.txt --out no/a.png",
        "halite show gone.hlt --out no/a.gif",
    ] {
        Sandbox::new().run(line).refused(&["no/a.", "its folder does not exist"]);
    }
}
