//! `verify` and `show`.

use std::fs;

use super::with_game;

#[test]
fn verify_tells_a_true_replay_from_a_changed_one_and_from_a_broken_one() {
    let sandbox = with_game();
    let game = sandbox.text("game.hlt");
    let sandbox = sandbox
        .with("changed.hlt", game.replacen("4000,\"1\"", "4001,\"1\"", 1))
        .with("cut.hlt", &game[..999])
        .with("empty.hlt", "");
    let finding = sandbox.run("halite verify game.hlt --json").exits(0).json()["replays"][0].take();
    assert_eq!(
        (&finding["file"], &finding["matches"], &finding["turns"]),
        (&"game.hlt".into(), &true.into(), &40.into())
    );
    assert!(finding["step_seconds"].as_f64().unwrap() > 0.0);

    let changed = sandbox.run("halite verify game.hlt changed.hlt").exits(1);
    assert!(changed.stdout.contains("differs on turn 1: the list of banks is [4001, 4000]"));
    sandbox.run("halite verify cut.hlt").refused(&["cut.hlt", "column 999", "cut off"]);
    sandbox.run("halite verify empty.hlt").refused(&["empty.hlt", "empty"]);
    sandbox.run("halite verify missing.hlt").refused(&["missing.hlt", "no such file"]);
    let all = sandbox.run("halite verify .").exits(2);
    assert!(all.stdout.ends_with("1 of 2 match\n") && all.stderr.contains("2 of the 4"));
}

#[test]
fn show_draws_a_turn_a_window_and_the_scores_as_text() {
    let sandbox = with_game();
    let turn = sandbox.run("halite show game.hlt --turn 2").exits(0).stdout;
    let row = turn.lines().find_map(|line| line.strip_prefix(" 6 ")).unwrap();
    assert!(turn.starts_with("Turn 2 of 40\n") && turn.contains("a random: bank 4000, ships 1"));
    assert_eq!((row.find('a'), row.find('b')), (Some(4), Some(11)));

    let window = sandbox.run("halite show game.hlt --turn 2 --ship 1 --radius 7").exits(0).stdout;
    let middle = window.lines().find_map(|line| line.strip_prefix(" 0 ")).unwrap();
    assert_eq!((middle.find('@'), middle.find('x')), (Some(7), Some(14)));
    let owners = sandbox.run("halite show game.hlt --turn 2 --ship 1 --radius 7 --channel owners");
    assert!(owners.stdout.contains(" 0 .......9......-\n"), "{owners:?}");

    let banks = sandbox.run("halite show game.hlt --scores --json").json()["banks"][0].take();
    assert_eq!(
        (banks.as_array().unwrap().len(), &banks[0], &banks[1]),
        (41, &5000.into(), &4000.into())
    );
    assert!(sandbox.run("halite show game.hlt --scores").stdout.contains("random  █"));
}

#[test]
fn show_writes_pictures_in_which_names_stay_text() {
    let sandbox = with_game();
    let renamed = sandbox.text("game.hlt").replacen("random\"", "<b>\\u001b[2J\"", 1);
    let sandbox = sandbox.with("game.hlt", renamed);
    for view in ["", "--scores"] {
        let run = sandbox.run(&format!("halite show game.hlt {view} --out picture.svg")).exits(0);
        assert!(run.stdout.contains("<b>?[2J") && sandbox.text("picture.svg").contains("&lt;b"));
    }
    sandbox.run("halite show game.hlt --every 10 --out game.gif").exits(0);
    let Some(mut python) = gridwise_testkit::python() else { return };
    let check = "import sys, PIL.Image; assert PIL.Image.open(sys.argv[1]).n_frames == 5";
    assert!(python.args(["-c", check]).arg(sandbox.path("game.gif")).status().unwrap().success());
}

#[test]
fn show_says_what_the_replay_does_have() {
    let sandbox = with_game().with("old.png", "old");
    sandbox
        .run("halite show game.hlt --turn 42 --out old.png")
        .refused(&["game.hlt", "turns 1 to 40"]);
    sandbox.run("halite show game.hlt --turn 1 --ship 0").refused(&["turns 2 to", "--turn 2"]);
    sandbox.run("halite show game.hlt --ship 999").refused(&["no ship 999"]);
    sandbox.run("halite show game.hlt --turn 2 --out game.gif").refused(&["whole game"]);
    sandbox.run("halite show game.hlt --out game.jpg").refused(&["game.jpg", ".gif"]);
    assert_eq!(fs::read(sandbox.path("old.png")).unwrap(), b"old");
}
