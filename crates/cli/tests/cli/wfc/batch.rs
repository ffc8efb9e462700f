use gridwise_formats::{Rgba, image};
use serde_json::Value as Json;

use super::{png, sandbox};
use crate::sandbox::{Run, Sandbox};

const LIST: &str = r#"<samples>
  <overlapping name="chess" N="2" size="6" periodic="TRUE" seed="5"/>
  <overlapping name="chess" N="2" size="5" periodic="True" screenshots="1"/>
  <simpletiled name="pipes" subset="no caps" width="4" height="2" screenshots="1" textOutput="True"/>
  <simpletiled name="pipes" subset="no caps" size="9" limit="1" screenshots="1" blackBackground="True"/>
  <overlapping name="missing"/>
  <overlapping name="chess" N="two"/>
</samples>"#;

fn listed() -> Sandbox {
    sandbox().with("samples.xml", LIST).with("samples/chess.png", png(2, "#..#"))
}

fn outputs(run: &Run) -> Vec<Json> {
    run.json()["outputs"].as_array().unwrap().clone()
}

#[test]
fn one_failed_entry_does_not_stop_the_rest() {
    let sandbox = listed();
    let run = sandbox.run("wfc batch samples.xml --out made --json").exits(2);
    let outputs = outputs(&run);
    let statuses: Vec<_> =
        outputs.iter().map(|output| output["status"].as_str().unwrap()).collect();
    assert_eq!(
        statuses,
        ["solved", "solved", "unsolvable", "solved", "unfinished", "error", "error"]
    );
    assert_eq!((&outputs[0]["seed"], &outputs[1]["seed"]), (&5.into(), &6.into()));
    assert!(run.stderr.contains("missing.png"));
    assert!(outputs[6]["reason"].as_str().unwrap().contains("samples.xml: line 7"));

    let picture = |at: usize| {
        gridwise_formats::disk::parse(
            &sandbox.path(outputs[at]["file"].as_str().unwrap()),
            image::decode,
        )
        .unwrap()
    };
    assert_eq!([0, 3, 4].map(|at| picture(at).size().to_string()), ["6x6", "12x6", "27x27"]);
    assert!(picture(4).values().iter().filter(|&&pixel| pixel == Rgba::BLACK).count() > 400);
    let text = sandbox.text("made/02-pipes-0.txt");
    assert_eq!((text.lines().count(), text.matches(", ").count()), (2, 8));
}

#[test]
fn flags_choose_entries_and_threads_change_nothing() {
    let sandbox = listed();
    let files = |threads| {
        let flags = format!("--entry 2 --size 10x10 --count 3 --seed 1 --threads {threads}");
        let run = sandbox.run(&format!("wfc batch samples.xml --out made --json {flags}")).exits(0);
        let read =
            |output: &Json| std::fs::read(sandbox.path(output["file"].as_str().unwrap())).unwrap();
        outputs(&run).iter().map(read).collect::<Vec<_>>()
    };
    let alone = files(1);
    assert!(alone.len() == 3 && alone[0] != alone[1] && files(3) == alone);
    sandbox.run("wfc batch samples.xml --out made --entry 1").exits(1);
    sandbox.run("wfc batch samples.xml --out made --entry 6").refused(&["no entry 6", "0 to 5"]);
}

#[test]
fn a_numeric_ground_is_the_number_of_its_pattern() {
    // Each row is one pattern, so the ground settles which rows are black.
    let entry = |ground| {
        format!(
            r#"<overlapping name="rows" N="2" symmetry="1" size="6" periodic="True" ground="{ground}"/>"#
        )
    };
    let list = format!("<samples>{}</samples>", ["True", "-1", "-2", "1"].map(entry).concat());
    let sandbox = sandbox().with("samples.xml", list).with("samples/rows.png", png(2, "....##"));
    let run = sandbox.run("wfc batch samples.xml --out made --size 4x3 --count 1 --json").exits(0);
    let black_row = |output: &Json| {
        let picture = gridwise_formats::disk::parse(
            &sandbox.path(output["file"].as_str().unwrap()),
            image::decode,
        )
        .unwrap();
        picture.rows().position(|row| row[0] == Rgba::BLACK).unwrap()
    };
    assert_eq!(outputs(&run).iter().map(black_row).collect::<Vec<_>>(), [2, 2, 0, 0]);
}

/// Reads a JSON list of `[entry, file]`, and has the reference checker judge each file.
const CHECK_ALL: &str = "
import json, sys
sys.path.insert(0, sys.argv[1])
import check
entries, models = check.entries(), {}
for entry, file in json.load(sys.stdin):
    entry = entries[entry] if isinstance(entry, int) else check.ET.fromstring(entry)
    if entry not in models:
        models[entry] = check.model(entry)
    errors, _ = models[entry].check(check.load(file), sys.argv[2] == 'any-size')
    print(file, errors[0] if errors else 'OK')
";

/// Asserts that the reference checker accepts the files, each with its entry's number or XML.
fn assert_valid(sandbox: &Sandbox, files: &[(Json, Json)], sizes: &str) {
    let (Some(data), Some(mut python)) =
        (gridwise_testkit::data("wfc"), gridwise_testkit::python())
    else {
        return;
    };
    python.args(["-B", "-c", CHECK_ALL]).arg(data).arg(sizes).current_dir(sandbox.path(""));
    let verdicts = Run::of(&mut python, &serde_json::to_string(files).unwrap()).exits(0).stdout;
    assert_eq!(
        verdicts.lines().filter(|line| line.ends_with(" OK")).count(),
        files.len(),
        "{verdicts}"
    );
}

/// Runs the reference list, and returns the entry and file of each output that was solved.
fn reference_batch(sandbox: &Sandbox, flags: &str) -> Option<(Run, Vec<(Json, Json)>)> {
    let list = gridwise_testkit::data("wfc/samples.xml")?;
    let run = sandbox.run_with(&format!("wfc batch --out made --seed 1 --json {flags}"), [list]);
    let solved = outputs(&run).into_iter().filter(|output| output["status"] == "solved");
    let files = solved.map(|output| (output["entry"].clone(), output["file"].clone())).collect();
    Some((run, files))
}

#[test]
fn every_reference_entry_is_solved_and_valid() {
    let sandbox = Sandbox::new();
    let Some((run, files)) = reference_batch(&sandbox, "--count 1") else { return };
    let outputs = outputs(&run.exits(1));
    assert_eq!(outputs.len(), 88);
    for (entry, output) in outputs.iter().enumerate() {
        let expected = match entry {
            1 => "unsolvable",
            83 | 84 => "unfinished",
            _ => "solved",
        };
        assert_eq!(output["status"], expected, "{output}");
    }
    assert_valid(&sandbox, &files, "own-size");
}

#[test]
fn a_large_town_is_valid() {
    let sandbox = Sandbox::new();
    let Some((run, files)) = reference_batch(&sandbox, "--entry 66 --size 256x256 --count 1")
    else {
        return;
    };
    run.exits(0);
    assert_valid(&sandbox, &files, "any-size");
}

#[test]
fn flowers_that_do_not_wrap_stand_on_soil() {
    let Some(flowers) = gridwise_testkit::data("wfc/samples/Flowers.png") else { return };
    let entry = r#"<overlapping name="Flowers" N="3" symmetry="2" size="24" ground="True"/>"#;
    let sandbox = Sandbox::new();
    let flags = "--symmetry 2 --size 24x24 --ground --seed 1 --out flowers.png";
    sandbox.run_with(&format!("wfc generate {flags}"), [flowers]).exits(0);
    assert_valid(&sandbox, &[(entry.into(), "flowers.png".into())], "own-size");
}
