//! Styles, guides and several levels at once.

use gridwise_formats::image;
use serde_json::json;

use super::sandbox;
use crate::sandbox::Sandbox;

/// A folder with `mine.tmx` too.
fn with_sample() -> Sandbox {
    let sandbox = sandbox();
    sandbox.run("wfc generate coast --size 24x18 --seed 3 --out mine.tmx").exits(0);
    sandbox
}

#[test]
fn several_levels_are_those_of_their_seeds_on_any_threads() {
    let sandbox = with_sample();
    let line = "wfc generate mine.tmx --seed 4 --count 3 --threads 3 --out level-{n}.tmx --picture sheet.png --json";
    let answer = sandbox.run(line).exits(0).json();
    assert_eq!((&answer["status"], &answer["levels"][2]["seed"]), (&json!("solved"), &json!(6)));
    assert_eq!(answer["levels"][2]["files"], json!(["level-3.tmx"]));
    sandbox.run("wfc generate mine.tmx --seed 6 --out alone.tmx --out film.gif").exits(0);
    assert_eq!(sandbox.text("level-3.tmx"), sandbox.text("alone.tmx"));
    assert_ne!(sandbox.text("level-2.tmx"), sandbox.text("alone.tmx"));
    assert!(sandbox.text("alone.tmx").contains(r#"width="24" height="18""#));

    // The sample and three levels, of 24x18 tiles of 12 pixels, make two rows.
    let sheet = image::decode(&std::fs::read(sandbox.path("sheet.png")).unwrap()).unwrap().size();
    assert!(sheet.width() > 3 * 288 && sheet.height() > 2 * 216, "{sheet}");
}

#[test]
fn several_levels_need_a_name_each_and_no_world() {
    sandbox().run("wfc generate crypt --count 2 --out level.txt").refused(&["{n}"]);
    sandbox().run("wfc generate crypt --count 2 --chunk 0,0").refused(&["--count", "--chunk"]);
}

#[test]
fn a_guide_that_the_rules_can_draw_is_drawn() {
    let sandbox = sandbox().with("sketch.txt", super::ROOMS.replace('#', "X").replace('.', "o"));
    let line = "wfc generate rooms.txt --guide sketch.txt --means X=# --means o=. --out level.txt";
    sandbox.run(line).exits(0);
    assert_eq!(sandbox.text("level.txt"), super::ROOMS);
    sandbox.run("wfc generate rooms.txt --means X=#").refused(&["--guide"]);
    sandbox.run("wfc generate town --guide sketch.txt").refused(&["flat"]);
    sandbox.run("wfc generate rooms.txt --guide sketch.txt --out sketch.txt").refused(&["input"]);
}

#[test]
fn inspecting_a_tiled_sample_shows_its_ground() {
    let sandbox = with_sample();
    let answer = sandbox.run("wfc inspect mine.tmx --out found.svg --json").exits(0).json();
    let shares =
        answer["kinds"].as_array().unwrap().iter().map(|kind| kind["share"].as_f64().unwrap());
    assert!((shares.sum::<f64>() - 1.0).abs() < 1e-9);
    assert!(sandbox.text("found.svg").contains("Ground"));
    assert!(
        sandbox.run("wfc inspect mine.tmx --pattern 2 --json").exits(0).json()["kinds"].is_null()
    );
}
