//! `gridwise path crowd` and `gridwise path verify`.

use serde_json::json;

use crate::sandbox::Sandbox;

const SWAP: &str = "--from 0,1 --to 4,1 --from 4,1 --to 0,1";

fn sandbox() -> Sandbox {
    Sandbox::new()
        .with("siding.txt", "##.##\n.....\n")
        .with("line.txt", "#####\n.....\n")
        .with("a.scen", "0 a 5 2 0 1 4 1 4\n0 a 5 2 4 1 0 1 4\n0 a 5 2 2 0 0 1 3\n")
}

#[test]
fn one_unit_waits_in_a_siding_and_the_plan_passes() {
    let sandbox = sandbox();
    for units in [SWAP, "--scen a.scen --units 2"] {
        let run =
            sandbox.run(&format!("path crowd siding.txt {units} --budget 50000 --json")).exits(0);
        let plan = run.json();
        assert_eq!(
            json!([plan["status"], plan["cost"], plan["lower_bound"]]),
            json!(["solved", 11, 8])
        );
        assert_eq!(plan["paths"][1][0], json!([4, 1]));
        let sandbox = self::sandbox().with("plan.json", run.stdout);
        let said = sandbox.run("path verify siding.txt --plan plan.json").exits(0).stdout;
        assert_eq!(said, "the plan is valid: 2 units, cost 11\n");
        let said = sandbox.run("path verify line.txt --plan plan.json").exits(1).stdout;
        assert!(said.ends_with("cannot step to 2,0\n"), "{said}");
    }
    sandbox.run(&format!("path crowd siding.txt {SWAP} --first --out a.gif")).exits(0);
    assert!(std::fs::read(sandbox.path("a.gif")).unwrap().starts_with(b"GIF89a"));
}

#[test]
fn no_plan_and_giving_up_are_told_apart() {
    let (sandbox, line) = (sandbox(), format!("path crowd line.txt {SWAP} --json --out a.gif"));
    assert_eq!(sandbox.run(&line).exits(1).json()["status"], "unsolvable");
    assert_eq!(sandbox.run(&(line + " --budget 1")).exits(3).json()["status"], "gave-up");
    assert!(!sandbox.path("a.gif").exists());
}

#[test]
fn bad_units_are_refused_by_name() {
    let sandbox = sandbox().with("roads.edges", "a -> b 1\nb c 1\n");
    for (arguments, words) in [
        ("siding.txt --scen a.scen", "units 1 and 2 have the same goal, 0,1"),
        ("siding.txt --scen a.scen --units 4", "it has 3 units"),
        ("siding.txt --from 0,1 --to 0,0", "unit 0 has no room at its goal, 0,0"),
        ("siding.txt --from 0,1 --from 1,1 --to 2,1", "2 starts and 1 goal"),
        ("siding.txt --from 0,1 --to 2,1 --unit-size 1,1", "2 sizes for 1 unit"),
        ("siding.txt", "--scen"),
        ("roads.edges --from b --to a", "unit 0 has no way from its start"),
    ] {
        sandbox.run(&format!("path crowd {arguments}")).refused(&[words]);
    }
}

#[test]
fn a_plan_from_elsewhere_has_its_first_collision_named() {
    let sandbox =
        sandbox().with("plan.json", "[[[0, 1], [1, 1], [2, 1]], [[2, 1], [2, 1], [1, 1]]]");
    let answer = sandbox.run("path verify line.txt --plan plan.json --json").exits(1).json();
    assert_eq!(answer["fault"], json!({"kind": "swap", "tick": 2, "units": [0, 1], "at": [2, 1]}));
}
