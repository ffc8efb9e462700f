use super::sandbox;

#[test]
fn tiles_are_listed_with_their_neighbours_and_dead_ends() {
    let sandbox = sandbox();
    let run = sandbox.run("wfc inspect tilesets/pipes.xml --tile blank --out rules.svg").exits(0);
    assert!(run.stdout.contains("east: blank 0, line 1, bend 0, bend 3\n"), "{}", run.stdout);
    assert!(run.stderr.contains("tile `cap 0` can never appear"), "{}", run.stderr);
    assert!(sandbox.text("rules.svg").contains("weight 0.5"));

    let run =
        sandbox.run_with("wfc inspect tilesets/pipes.xml --json --subset", ["no caps"]).exits(0);
    let rules = run.json();
    assert_eq!((&rules["patterns"], &rules["weight_sum"]), (&7.into(), &6.5.into()));
    assert_eq!((run.stderr.as_str(), rules["dead_ends"].as_array().unwrap().len()), ("", 0));
}

#[test]
fn patterns_are_drawn_with_their_weights() {
    let sandbox = sandbox().with("stripes.txt", "ab\nab\n");
    let run = sandbox.run("wfc inspect stripes.txt --pattern 2 --symmetry 1").exits(0);
    let summary = "stripes.txt: 2 patterns of 2x2 over 2 values, 4 pairs of neighbours\n";
    assert_eq!(run.stdout, format!("0 x2  1 x2\nab    ba\nab    ba\n\n{summary}"));
    sandbox.run("wfc inspect stripes.txt --tile 99").refused(&["no pattern `99`"]);
}
