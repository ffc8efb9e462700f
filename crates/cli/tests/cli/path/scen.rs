use crate::sandbox::Sandbox;

const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n";

fn scenario(queries: &[&str]) -> String {
    queries
        .iter()
        .fold("version 1\n".into(), |text, query| text + "0 maps/far/a.map 3 2 " + query + "\n")
}

#[test]
fn lengths_are_compared_and_blocked_ends_skipped() {
    let sandbox = Sandbox::new()
        .with("a.map", MAP)
        .with("good.scen", scenario(&["0 0 2 0 4.005", "1 0 2 0 1", "0 0 0 0 0"]))
        .with("wrong.scen", scenario(&["0 0 2 0 4", "0 0 2 0 4.006"]));
    for algorithm in ["auto", "astar", "jps", "index"] {
        let report = sandbox
            .run(&format!("path scen good.scen --json --threads 2 --algorithm {algorithm}"))
            .exits(0)
            .json();
        assert_eq!([&report["queries"], &report["skipped"], &report["mismatches"]], [2, 1, 0]);
        assert!(report["prepare_seconds"].is_f64() && report["search_seconds"].is_f64());
        assert_eq!(report["algorithm"], algorithm.replace("auto", "jps"));
    }
    assert_eq!(sandbox.run("path scen wrong.scen --json").exits(1).json()["mismatches"], 1);
    assert!(sandbox.run("path scen wrong.scen").stdout.contains("3   0,0  2,0     4.006      4"));
}

#[test]
fn faults_are_placed() {
    let run = |text: &str, flags: &str| {
        let sandbox = Sandbox::new().with("s.scen", text).with("b.map", MAP).with("tiny.txt", "..");
        sandbox.run(&format!("path scen s.scen {flags}"))
    };
    let good = scenario(&["0 0 2 0 4"]);
    run(&good, "--map b.map").exits(0);
    run(&good, "").refused(&["s.scen", "`a.map`", "--map"]);
    run(&good, "--map tiny.txt").refused(&["s.scen", "line 2", "3x2", "2x1"]);
    run("version 1\n", "").refused(&["s.scen", "no queries"]);
    run(&good.replace("version 1", "version 2"), "").refused(&["line 1", "version"]);
    run(&scenario(&["0 0 2 0 4", "0 0 2"]), "").refused(&["line 3", "7 fields"]);
    run(&scenario(&["0 x 2 0 4"]), "").refused(&["line 2, column 6", "`x`"]);
    run(&scenario(&["0 0 3 0 4"]), "").refused(&["line 2", "3,0 is off"]);
    run(&(good + "0 other.map 3 2 0 0 0 1 1\n"), "").refused(&["line 3", "other.map"]);
}

/// Runs every benchmark scenario that `is_wanted`, and returns the queries run and skipped.
fn run_reference(algorithm: &str, is_wanted: impl Fn(&str) -> bool) -> Option<[u64; 2]> {
    let files = gridwise_testkit::files(&gridwise_testkit::data("movingai")?, "scen");
    let wanted =
        files.iter().filter(|file| is_wanted(&file.file_name().unwrap().to_string_lossy()));
    let reports = wanted.map(|file| {
        Sandbox::new()
            .run_with(&format!("path scen --json --algorithm {algorithm}"), [file])
            .exits(0)
            .json()
    });
    Some(reports.fold([0, 0], |[run, skipped], report| {
        [run + report["queries"].as_u64().unwrap(), skipped + report["skipped"].as_u64().unwrap()]
    }))
}

#[test]
fn every_benchmark_query_matches() {
    let Some(counts) = run_reference("auto", |_| true) else { return };
    assert_eq!(counts, [51_649, 3]);
}

#[test]
fn each_method_matches_on_the_small_benchmarks() {
    let is_small =
        |name: &str| ["arena", "den520d", "Berlin"].iter().any(|small| name.starts_with(small));
    for algorithm in ["astar", "jps", "index"] {
        let Some(counts) = run_reference(algorithm, is_small) else { return };
        assert_eq!(counts, [1978, 0]);
    }
}

/// Its corners are too many for labels.
#[test]
fn the_index_matches_on_fine_noise() {
    let Some(counts) = run_reference("index", |name| name.starts_with("random512-10")) else {
        return;
    };
    assert_eq!(counts, [1670, 0]);
}
