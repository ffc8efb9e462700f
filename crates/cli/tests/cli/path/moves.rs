use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn steps_are_listed_with_their_costs() {
    let sandbox = Sandbox::new().with("m.txt", "#.3.\n");
    let run = sandbox.run("path steps m.txt --from 1,0 --portal 1,0:3,0=2 --json").exits(0);
    let (east, portal) = (
        json!({"to": [2, 0], "direction": "east", "cost": 3.0}),
        json!({"to": [3, 0], "direction": null, "cost": 2.0}),
    );
    assert_eq!(run.json()["steps"], json!([east, portal]));
    assert!(sandbox.run("path steps m.txt --from 0,0").exits(1).stdout.contains("no step"));
}

#[test]
fn a_cut_is_a_yes_or_a_no() {
    let sandbox = Sandbox::new().with("m.txt", "S.E\n...\n");
    let no = sandbox.run("path cut m.txt --from S --to-value E --at 1,0").exits(1);
    assert_eq!(no.stdout, "no start would be cut off from the goals\n");
    sandbox.run("path cut m.txt --from S --to E --at 1,0 --at 1,1").exits(0);
}
