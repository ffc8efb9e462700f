use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn a_flow_field_points_at_the_goal() {
    let sandbox = Sandbox::new().with("m.txt", ".#.\n..3\n");
    let run = sandbox.run("path field m.txt --to 0,0 --out f.csv").exits(0);
    assert!(run.stdout.contains("0 G#↓\n1 ↑←←\n"), "{run:?}");
    assert_eq!(sandbox.text("f.csv"), "0,inf,6\n1,2,3\n");
    let answer = sandbox.run("path field m.txt --to 0,0 --json --out f.svg").exits(0).json();
    assert_eq!(answer["next"], json!([[null, null, [2, 1]], [[0, 0], [0, 1], [1, 1]]]));
    assert!(sandbox.text("f.svg").contains("5 cells within a cost of 6"));
}

#[test]
fn a_range_stops_at_its_cost() {
    let sandbox = Sandbox::new().with("m.txt", ".#.\n.#.\n...\n");
    let answer = sandbox
        .run("path field m.txt --from 0,0 --range 5 --diagonal never --json")
        .exits(0)
        .json();
    assert_eq!(answer["costs"], json!([[0.0, null, null], [1.0, null, 5.0], [2.0, 3.0, 4.0]]));
    assert_eq!(sandbox.run("path field m.txt --from 1,0 --json").exits(1).json()["reached"], 0);
    assert_eq!(
        sandbox.run("path field m.txt --from 0,0 --budget 1 --json").exits(3).json()["status"],
        "gave-up"
    );
    sandbox.run("path field m.txt --from 0,0 --range -1").refused(&["range"]);
    sandbox.run("path field m.txt --from 0,0 --to 2,0").refused(&["--from", "--to"]);
    sandbox.run("path field m.txt --from 0,0 --out f.txt").refused(&[".npy"]);
}

#[test]
fn a_field_on_a_graph_is_by_name() {
    let sandbox = Sandbox::new().with("g.edges", "a -> b 2\nb -> c 3\n");
    let answer = sandbox.run("path field g.edges --to b --json").exits(0).json();
    assert_eq!(answer["costs"], json!({"a": 2.0, "b": 0.0, "c": null}));
    assert!(sandbox.run("path field g.edges --from a").stdout.contains("c        5  b"));
}

#[test]
fn with_a_turn_cost_the_steps_for_each_heading_cost_what_the_field_says() {
    const TURN: f64 = 5.0;
    let sandbox = Sandbox::new().with("m.txt", "....#\n#.#..\n.....\n..#..\n.....\n");
    let command = "path field m.txt --to 0,0 --turn-cost 5 --diagonal never";
    let field = sandbox.run(&format!("{command} --json")).exits(0).json();
    let mut differs_from_first_steps = false;
    for (x, y) in (0..25).map(|index| (index % 5, index / 5)) {
        let Some(promised) = field["costs"][y][x].as_f64() else { continue };
        let (mut steps, mut at, mut paid, mut last) = (&field, [x, y], 0.0, None);
        while let Ok(next) =
            serde_json::from_value::<[usize; 2]>(steps["next"][at[1]][at[0]].clone())
        {
            differs_from_first_steps |= field["next"][at[1]][at[0]] != json!(next);
            let way = [0, 1].map(|axis| next[axis] as i32 - at[axis] as i32);
            paid += if last.is_some_and(|last| last != way) { 1.0 + TURN } else { 1.0 };
            steps = &field["facing"][steps["heading"][at[1]][at[0]].as_str().unwrap()];
            (at, last) = (next, Some(way));
        }
        assert_eq!((at, paid), ([0, 0], promised), "from {x},{y}");
    }
    assert!(differs_from_first_steps);
    assert!(sandbox.run(command).stdout.contains("keep straight on"));
}

#[test]
fn a_value_gives_all_its_goals_one_initial_cost() {
    let sandbox = Sandbox::new().with("m.txt", "1....1\n");
    sandbox.run("path field m.txt --to 2,0 --to-value 1 --initial -1.5,-2 --out f.csv").exits(0);
    assert_eq!(sandbox.text("f.csv"), "-2,-1,-1.5,-0.5,-1,-2\n");
    let drawn = sandbox.run("path field m.txt --from 0,0 --initial -2").stdout;
    assert!(drawn.split_whitespace().collect::<String>().contains("S-10123"), "{drawn}");
    sandbox.run("path field m.txt --to 2,0 --initial 1,2").refused(&["1 source", "--initial"]);
}
