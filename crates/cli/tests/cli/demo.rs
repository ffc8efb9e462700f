//! `gridwise demo`.

use crate::sandbox::Sandbox;

#[test]
fn the_demo_shows_four_engines_and_leaves_no_files() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("demo").exits(0);
    for part in [
        "1. Generate",
        "2. Navigate",
        "3. Infer",
        "4. Learn",
        "S start",
        "@ the ship",
        "> going east",
    ] {
        assert!(
            run.stdout.contains(part),
            "{part} is missing with {}:\n{}",
            run.stderr,
            run.stdout
        );
    }
    let (islands, _) = run.stdout.split_once("2. Navigate").unwrap();
    assert_eq!(islands.matches("seed ").count(), 6, "{islands}");
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 0);
}

#[test]
fn the_route_crosses_the_island() {
    for seed in [0, 10] {
        let answer = Sandbox::new().run(&format!("demo --json --seed {seed}")).exits(0).json();
        assert!(answer["navigate"]["cost"].as_f64().unwrap() > 25.0, "{answer}");
    }
}

#[test]
fn what_it_says_to_try_next_works() {
    let sandbox = Sandbox::new();
    let shown = sandbox.run("demo --seed 1").stdout;
    let lines = shown.split_once("Try next:\n").unwrap().1.lines();
    let commands: Vec<_> =
        lines.map(|line| line.replacen("gridwise", "", 1).replace('\'', "")).collect();
    assert!(commands.len() >= 4);
    for command in commands {
        sandbox.run(&command).exits(0);
    }
}
