use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// The answer of `path find` on a text map whose rows are split by `/`.
#[track_caller]
fn find(rows: &str, flags: &str, code: i32) -> Value {
    let sandbox = Sandbox::new().with("m.txt", rows.replace('/', "\n"));
    sandbox.run(&format!("path find m.txt --json {flags}")).exits(code).json()
}

#[test]
fn a_route_is_listed_and_drawn() {
    let sandbox = Sandbox::new().with("m.txt", ".#.\n.#.\n...\n");
    let run = sandbox.run("path find m.txt --from 0,0 --to 2,0 --out r.svg").exits(0);
    assert!(run.stdout.contains("0 S#G\n1 *#*\n2 ***\n"), "{run:?}");
    assert!(
        run.stdout.contains("cost 6 in 6 steps") && run.stdout.contains("0,0 → 0,2 → 2,2 → 2,0")
    );
    assert!(sandbox.text("r.svg").contains("cost 6 in 6 steps"));

    let answer =
        sandbox.run("path find m.txt --from 0,0 --to 0,2 --json --out r.png").exits(0).json();
    assert_eq!(
        [&answer["status"], &answer["cost"], &answer["algorithm"]],
        [&json!("found"), &json!(2.0), &json!("jps")]
    );
    assert_eq!(answer["path"], json!([[0, 0], [0, 1], [0, 2]]));
    assert!(std::fs::read(sandbox.path("r.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn each_status_has_its_exit_code() {
    assert_eq!(find("..#.", "--from 0,0 --to 3,0", 1)["status"], "unreachable");
    assert_eq!(find("..#.", "--from 0,0 --to 3,0 --closest", 0)["status"], "partial");
    let paused = find(".....", "--from 0,0 --to 4,0 --algorithm astar --budget 2 --show-search", 3);
    assert_eq!((&paused["status"], &paused["cost"]), (&json!("gave-up"), &Value::Null));
    assert_eq!((&paused["closed"], &paused["open"]), (&json!([[0, 0], [1, 0]]), &json!([[2, 0]])));
}

#[test]
fn each_flag_reaches_the_engine() {
    for (rows, flags, cost) in [
        ("#./..", "--from 0,1 --to 1,0 --diagonal one-wall --diagonal-cost 1.25", 1.25),
        ("1211/1111", "--from 0,0 --to 3,0 --diagonal never --algorithm index", 4.0),
        (".#..", "--from 0,0 --to 2,0 --wrap x", 2.0),
        (".#..", "--from 0,0 --to 3,0 --portal 0,0:2,0=0.5 --portal 0,0:2,0=9", 1.5),
        (".~.", "--from 0,0 --to 2,0 --cost ~=5", 6.0),
        ("$...$", "--from 1,0 --to-value $ --cost $=1", 1.0),
        (".......", "--from 0,0 --from 3,0 --to 6,0 --to 5,0", 2.0),
        ("#.#", "--from 0,0 --to 2,0 --occupied-ends", 2.0),
        (".../...", "--from 0,0 --to 2,1 --diagonal never --turn-cost 1", 4.0),
        (
            "..#../...../..#../...../.....",
            "--from 0,0 --to 3,0 --diagonal never --unit-size 2",
            9.0,
        ),
        ("../..", "--from 0,0 --to 1,1 --layout hex-even-rows", 1.0),
        ("../..", "--from 0,0 --to 1,0 --layout diamond --diagonal never", 2.0),
        ("# layer 0/.#./# layer 1/...", "--from 0,0,0 --to 2,0,0", 4.0),
    ] {
        assert_eq!(find(rows, flags, 0)["cost"], cost, "{flags}");
    }
    assert_eq!(
        find("..../....", "--from 0,0 --to 3,1 --smooth", 0)["waypoints"],
        json!([[0, 0], [3, 1]])
    );
    assert_eq!(find("..", "--from 0,0 --to 1,0 --algorithm greedy", 0)["optimal"], false);
}

/// A Tiled map of one layer, whose only tile is open ground.
fn tiled(attributes: &str, data: &str) -> Sandbox {
    let tileset = r#"<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1"/>"#;
    let layer = format!(
        r#"<layer id="1" name="Ground" width="2" height="2"><data encoding="csv">{data}</data></layer>"#
    );
    let size = r#"width="2" height="2" tilewidth="8" tileheight="8""#;
    Sandbox::new().with("m.tmx", format!("<map {size} {attributes}>{tileset}{layer}</map>"))
}

#[test]
fn an_infinite_tiled_map_keeps_the_editors_coordinates() {
    let chunk = r#"<chunk x="-2" y="0" width="4" height="1">1,1,1,1</chunk>"#;
    let sandbox = tiled(r#"orientation="orthogonal" infinite="1""#, chunk);
    let answer =
        sandbox.run("path find m.tmx --cost 1=1 --from -1,0 --to 1,0 --json").exits(0).json();
    assert_eq!(
        (&answer["cost"], &answer["path"]),
        (&json!(2.0), &json!([[-1, 0], [0, 0], [1, 0]]))
    );
    assert!(
        sandbox
            .run("path find m.tmx --cost 1=1 --from -1,0 --to 1,0")
            .stdout
            .contains("-1,0 → 1,0")
    );
}

#[test]
fn a_staggered_tiled_map_is_not_read_as_squares() {
    let sandbox = tiled(r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#, "1,1,1,1");
    let run = sandbox.run("path find m.tmx --cost 1=1 --from 0,0 --to 1,0 --diagonal never --json");
    assert_eq!(run.exits(0).json()["path"], json!([[0, 0], [0, 1], [1, 0]]));
}

#[test]
fn heights_make_climbing_dearer() {
    let sandbox =
        Sandbox::new().with("m.txt", "...").with("h.csv", "0,2,2").with("short.csv", "1,2");
    for (ends, cost) in [("--from 0,0 --to 2,0", 4.0), ("--from 2,0 --to 0,0", 2.0)] {
        assert_eq!(
            sandbox.run(&format!("path find m.txt --heights h.csv --json {ends}")).json()["cost"],
            cost
        );
    }
    sandbox.run("path find m.txt --heights short.csv --from 0,0 --to 1,0").refused(&[
        "short.csv",
        "2x1",
        "3x1",
    ]);
}

#[test]
fn graphs_load_from_lists_of_edges() {
    let sandbox = Sandbox::new()
        .with("g.edges", "a b 4\nb c\nc -> a 0.5\nd\n")
        .with("g.csv", "Weight;Source;Target\n2,5;0;1\n")
        .with("gap.csv", "from,to,cost\na,b,\n")
        .with("bare.csv", "0,1,2\n1,2,3\n")
        .with("bad.edges", "a b 1\nb c -2\n");
    let answer = sandbox.run("path find g.edges --from b --to a --json").exits(0).json();
    assert_eq!((&answer["cost"], &answer["path"]), (&json!(1.5), &json!(["b", "c", "a"])));
    assert!(sandbox.run("path find g.edges --from a --to c").stdout.contains("a → b → c"));
    sandbox.run("path find g.edges --from a --to d").exits(1);
    assert_eq!(sandbox.run("path find g.csv --from 1 --to 0 --json").json()["cost"], 2.5);
    sandbox.run("path find g.csv --from 1 --to 0 --directed").exits(1);
    assert_eq!(
        sandbox.run("path find bare.csv --from 0 --to 2 --graph --json").json()["cost"],
        5.0
    );

    sandbox.run("path find gap.csv --from a --to b").refused(&["line 2", "no cost"]);
    sandbox.run("path find bare.csv --from 0 --to 2").refused(&["--graph"]);
    sandbox.run("path find g.edges --from a --to z").refused(&["g.edges", "no node `z`"]);
    sandbox.run("path find g.edges --from a --to b --out g.png").refused(&["needs a map"]);
    sandbox.run("path find bad.edges --from a --to b").refused(&[
        "bad.edges",
        "line 2, column 3",
        "`-2`",
    ]);
}

#[test]
fn bad_input_is_refused_and_leaves_the_picture_alone() {
    let sandbox = Sandbox::new().with("m.txt", "12\n11\n").with("r.svg", "old");
    let find = |flags| sandbox.run(&format!("path find m.txt --out r.svg --from 0,0 {flags}"));
    find("--to 2,0").refused(&["m.txt", "2,0", "off the 2x2 map"]);
    find("--to 1,1 --algorithm jps").refused(&["m.txt", "jps", "different costs"]);
    find("--to 1,1 --turn-cost -1").refused(&["turn cost"]);
    find("--to 1,1 --portal 0,0").refused(&["FROM:TO"]);
    find("--to 1,1 --layout hex --diagonal always").refused(&["squares"]);
    sandbox.run("path find none.txt --from 0,0 --to 0,0").refused(&["none.txt"]);
    assert_eq!(sandbox.text("r.svg"), "old");
}

#[test]
fn sight_is_blocked_by_a_corner() {
    let sandbox = Sandbox::new().with("m.txt", ".#\n..\n");
    assert_eq!(
        sandbox.run("path sight m.txt --from 0,0 --to 1,1 --json").exits(1).json()["visible"],
        false
    );
    assert_eq!(
        sandbox.run("path sight m.txt --from 0,1 --to 1,1").exits(0).stdout,
        "1,1 can be seen from 0,1\n"
    );
}

#[test]
fn marks_are_cells_and_what_is_taken_to_cost_one_is_shown() {
    let sandbox = Sandbox::new().with("m.txt", "S.#\n..#\n#.E\n");
    let run = sandbox.run("path find m.txt --from S --to E --diagonal never --json").exits(0);
    assert_eq!((&run.json()["cost"], &run.json()["assumed"]), (&json!(4.0), &json!(["S", "E"])));
    assert!(run.stderr.contains("taken to cost 1: `S`, `E`"), "{run:?}");
    let jump = sandbox.run("path find m.txt --from S --to E --portal S:E=0.5 --json").json();
    assert_eq!(jump["path"], json!([[0, 0], [2, 2]]));
    assert_eq!(sandbox.run("path field m.txt --to E --json").json()["costs"][2][2], 0.0);
    assert!(sandbox.run("path sight m.txt --from S --to E").exits(1).stdout.contains("2,2"));
    sandbox.run("path find m.txt --from . --to E").refused(&["4 cells hold `.`"]);
    sandbox.run("path find m.txt --from Q --to E").refused(&["`Q`", "`S`"]);
}

#[test]
fn a_smoothed_route_has_a_cost_of_its_own() {
    let answer =
        find("...../...../...../.....", "--from 0,0 --to 4,3 --diagonal never --smooth", 0);
    assert_eq!((&answer["cost"], &answer["smooth_cost"]), (&json!(7.0), &json!(5.0)));
}

#[test]
fn only_the_limit_that_was_met_is_named() {
    let sandbox = Sandbox::new().with("m.txt", "12\n21\n");
    for command in ["path find m.txt --from 0,0 --to 1,1", "path field m.txt --to 1,1"] {
        for (met, other) in [("--time-limit", "budget"), ("--budget", "time")] {
            let run = sandbox.run(&format!("{command} {met} 0")).exits(3);
            let said = run.stdout + &run.stderr;
            assert!(said.contains(met) && !said.contains(other), "{said}");
        }
    }
}

#[test]
fn doubts_about_a_list_of_edges_name_their_flag() {
    let sandbox = Sandbox::new()
        .with("two.csv", "from,to,km,minutes\na,b,10,7\n")
        .with("ends.edges", "start end\nstart a\na end\n");
    let (two, ends) =
        ("path find two.csv --from a --to b", "path find ends.edges --from start --to end");
    sandbox.run(two).refused(&["`km`, `minutes`", "--cost-column"]);
    sandbox.run(ends).refused(&["line 1", "--labels none"]);
    let cost =
        |command, flags| sandbox.run(&format!("{command} --json {flags}")).json()["cost"].take();
    assert_eq!(cost(two, "--cost-column minutes"), 7.0);
    assert_eq!([cost(ends, "--labels none"), cost(ends, "--labels columns")], [1.0, 2.0]);
}
