//! `gridwise level`.

use serde_json::{Value as Json, json};

use crate::sandbox::Sandbox;

fn name(at: &Json) -> String {
    format!("{},{}", at[0], at[1])
}

#[test]
fn a_furnished_level_needs_each_door_in_every_format() {
    let sandbox = Sandbox::new();
    for (dress, ending) in [("", "txt"), ("", "csv"), ("", "tmj"), ("--dress dungeon", "tmx")] {
        let sketch = format!("level sketch rooms --size 40x24 --seed 2 {dress} --out a.{ending}");
        sandbox.run(&sketch).exits(0);
        let furnish =
            format!("level furnish a.{ending} --seed 1 --locks 2 --out b.{ending} --json");
        let level = sandbox.run(&furnish).exits(0).json();

        let ends = format!("b.{ending} --from start --to exit --diagonal never");
        assert_eq!(
            sandbox.run(&format!("path find {ends} --json")).exits(0).json()["cost"].as_f64(),
            level["distance"].as_f64()
        );
        for (lock, door) in level["locks"].as_array().unwrap().iter().zip(["A", "B"]) {
            sandbox.run(&format!("path find {ends} --wall {door}")).exits(1);
            let key = format!("--from start --to {} --diagonal never", name(&lock["key"]));
            sandbox.run(&format!("path find b.{ending} {key} --wall {door}")).exits(0);
        }
    }
}

#[test]
fn inspecting_a_sketch_finds_what_was_asked_for() {
    let sandbox = Sandbox::new();
    sandbox
        .run("level sketch rooms --seed 1 --rooms 9 --loops 2 --dead-ends 3 --out a.txt")
        .exits(0);
    let run = sandbox.run("level inspect a.txt --out a.svg").exits(0);
    assert!(run.stdout.contains("9 rooms, 2 loops, 3 dead ends"), "{}", run.stdout);
    assert!(sandbox.text("a.svg").contains("chokepoint"));
}

#[test]
fn what_cannot_be_met_exits_1_with_its_cause_and_writes_nothing() {
    let sandbox = Sandbox::new().with("hall.txt", "....\n....\n");
    for (line, cause) in [
        ("level sketch rooms --size 20x20 --rooms 50", "space for 9 rooms"),
        ("level furnish hall.txt --locks 1", "a place for 0 locks"),
        ("level furnish hall.txt --distance 5", "4 steps apart at most"),
    ] {
        let answer = sandbox.run(&format!("{line} --out a.txt --json")).exits(1).json();
        assert_eq!(answer["status"], json!("unsolvable"));
        assert!(answer["reason"].as_str().unwrap().contains(cause), "{answer}");
        assert!(!sandbox.path("a.txt").exists());
    }
}

#[test]
fn bad_input_is_refused() {
    let sandbox = Sandbox::new().with("hall.txt", "....\n.#..\n");
    for (line, words) in [
        ("level sketch maze --rooms 3", "leave out --rooms"),
        ("level sketch rooms --room-size 9:4", "more than the most"),
        ("level sketch rooms --dress town", "cubes"),
        ("level sketch rooms --pattern 2", "--dress"),
        ("level furnish hall.txt --start 1,1", "is a wall"),
        ("level furnish hall.txt --scatter orc", "whole number"),
        ("level furnish hall.txt --scatter orc=1 --spacing elf=2", "no `elf` is scattered"),
        ("level furnish hall.txt --out hall.txt", "hall.txt"),
    ] {
        sandbox.run(line).refused(&[words]);
    }
}

#[test]
fn tile_rules_keep_the_structure_of_a_sketch() {
    let sandbox = Sandbox::new();
    let found = |name: &str| sandbox.run(&format!("level inspect {name} --json")).exits(0).json();
    for (kind, seed) in [("rooms", 1), ("rooms", 2), ("rooms", 3), ("maze", 1)] {
        let sketch = format!("level sketch {kind} --size 41x25 --seed {seed}");
        sandbox.run(&format!("{sketch} --out plan.txt")).exits(0);
        sandbox.run(&format!("{sketch} --dress dungeon --out dressed.csv")).exits(0);
        sandbox.run("wfc generate dungeon --guide plan.txt --seed 1 --out guided.csv").exits(0);
        let plan = found("plan.txt");
        for level in ["dressed.csv", "guided.csv"].map(found) {
            // Only pillars are added, and those stand in the open.
            let ground = |found: &Json| found["ground"].as_f64().unwrap();
            assert!((0.9..=1.0).contains(&(ground(&level) / ground(&plan))), "{kind} {seed}");
            assert_eq!(level["regions"].as_array().unwrap().len(), 1);
            let counts =
                |found: &Json| json!([found["rooms"].as_array().unwrap().len(), found["loops"]]);
            assert_eq!(counts(&level), counts(&plan), "{kind} {seed}");
            let has = |cell: &Json| level["chokepoints"].as_array().unwrap().contains(cell);
            assert!(plan["chokepoints"].as_array().unwrap().iter().all(has), "{kind} {seed}");
        }
    }
}

#[test]
fn the_rock_in_a_cave_is_not_drawn_as_pillars() {
    let sandbox = Sandbox::new();
    for seed in [1, 4] {
        let sketch = format!("level sketch caves --seed {seed} --dress dungeon --out a.tmx");
        sandbox.run(&sketch).exits(0);
        let ground = |flags: &str| {
            let found = sandbox.run(&format!("level inspect a.tmx {flags} --json")).exits(0).json();
            found["ground"].as_f64().unwrap()
        };
        let share = 1.0 - ground("") / ground("--cost pillar=1");
        assert!(share > 0.0 && share < 0.04, "{share}");
    }
}

#[test]
fn a_level_with_shores_takes_wide_doors() {
    let sandbox = Sandbox::new();
    sandbox.run("level sketch rooms --seed 1 --dress coast --out a.tmx").exits(0);
    sandbox.run("level furnish a.tmx --seed 1 --locks 2 --door-width 2 --out b.tmx").exits(0);
    let route = "path find b.tmx --from start --to exit";
    sandbox.run(route).exits(0);
    for door in ["door1", "door2"] {
        sandbox.run(&format!("{route} --wall {door}")).exits(1);
    }
}

#[test]
fn a_sketch_joins_an_ldtk_project_and_its_things_become_entities() {
    let sandbox = Sandbox::new().with("room.txt", "####\n#..#\n#..#\n####\n");
    let sketch = "level sketch rooms --size 30x20 --seed 1";
    for line in [
        "grid convert room.txt --out game.ldtk",
        &format!("{sketch} --out plan.txt"),
        &format!("{sketch} --dress game.ldtk --out more.ldtk"),
        "grid convert more.ldtk --level 2 --out back.txt",
    ] {
        sandbox.run(line).exits(0);
    }
    assert_eq!(sandbox.text("back.txt"), sandbox.text("plan.txt").replace('+', "."));

    let furnish = "level furnish more.ldtk --level 2 --seed 1 --locks 1 --out ready.ldtk --json";
    let told = sandbox.run(furnish).exits(0).json();
    let project: Json = serde_json::from_str(&sandbox.text("ready.ldtk")).unwrap();
    assert_eq!(project["levels"].as_array().unwrap().len(), 2);
    let layers = project["levels"][1]["layerInstances"].as_array().unwrap();
    let entities = layers.iter().flat_map(|layer| layer["entityInstances"].as_array().unwrap());
    let places: Vec<_> = entities.map(|entity| &entity["__grid"]).collect();
    let lock = &told["locks"][0];
    assert_eq!(places, [&told["start"], &told["exit"], &lock["key"], &lock["door"]]);
}
