use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn a_view_shows_the_walls_that_bound_it() {
    let sandbox = Sandbox::new().with("m.txt", ".#.T.\n");
    let run = sandbox.run("path view m.txt --from 0,0 --out v.svg").exits(0);
    assert!(run.stdout.contains("0 @#░░░\n"), "{run:?}");
    assert!(sandbox.text("v.svg").contains("2 cells in view"));
    let answer = sandbox.run("path view m.txt --from 0,0 --opaque T --json").exits(0).json();
    assert_eq!(answer["visible"], json!([[0, 0], [1, 0], [2, 0], [3, 0]]));
    sandbox.run("path sight m.txt --from 0,0 --to 2,0").exits(1);
    sandbox.run("path sight m.txt --from 0,0 --to 2,0 --opaque T").exits(0);
    sandbox.run("path view m.txt --from 0,0 --cone 90").refused(&["--bearing"]);
    sandbox.run("path view m.txt --from 0,0 --opaque Q").refused(&["`Q`"]);
}

#[test]
fn opaque_values_are_all_that_a_view_needs_to_be_told() {
    let sandbox = Sandbox::new().with("m.csv", "0,0,1,0\n0,0,1,0\n");
    let answer = sandbox.run("path view m.csv --from 1,0 --opaque 1 --radius 1 --json").exits(0);
    assert_eq!(answer.json()["visible"], json!([[0, 0], [1, 0], [2, 0], [1, 1]]));
}
