//! The positions and shot logs of the reference data.

use gridwise_battleship::{Diagnosis, Method, Position, Solver};
use serde_json::Value;

use crate::{board, log, rules};

#[test]
fn every_reference_position_matches() {
    let Some(entries) = entries("positions") else { return };
    assert_eq!(entries.len(), 34);
    entries.iter().for_each(check);
}

#[test]
fn every_reference_log_matches() {
    let Some(entries) = entries("games") else { return };
    assert_eq!(entries.len(), 8);
    entries.iter().for_each(check);
}

#[test]
fn sampling_is_within_its_standard_error_on_the_reference_positions() {
    let Some(entries) = entries("positions") else { return };
    for entry in &entries {
        let odds =
            Solver::new().method(Method::Sample).trials(4000).odds(&position(entry)).unwrap();
        let layouts = entry["layouts"].as_f64().unwrap();
        let Some(chances) = odds.chances() else {
            assert_eq!(layouts, 0.0, "{}", entry["name"]);
            continue;
        };
        let errors = odds.standard_errors().unwrap().values();
        for ((chance, error), count) in chances.values().iter().zip(errors).zip(cells(entry)) {
            let off = (chance - count as f64 / layouts).abs();
            assert!(off <= 5.0 * error + 0.002, "{}: off by {off} ± {error}", entry["name"]);
        }
    }
}

#[test]
fn every_impossible_reference_position_is_explained() {
    let Some(entries) = entries("positions") else { return };
    for entry in &entries {
        let diagnosis = Solver::new().diagnose(&position(entry)).unwrap();
        assert_eq!(diagnosis == Diagnosis::Possible, entry["layouts"] != 0);
        let lacks_room = entry["name"] == "impossible-fleet-does-not-fit";
        assert_eq!(diagnosis == Diagnosis::FleetDoesNotFit, lacks_room);
    }
}

fn check(entry: &Value) {
    let odds = position(entry).odds().unwrap();
    assert_eq!(odds.method(), Method::Exact, "{}", entry["name"]);
    assert_eq!(odds.layouts(), entry["layouts"].as_u64().map(u128::from), "{}", entry["name"]);
    assert_eq!(odds.cells().values(), cells(entry), "{}", entry["name"]);
}

fn entries(name: &str) -> Option<Vec<Value>> {
    let path = gridwise_testkit::data(&format!("battleship/{name}.json"))?;
    Some(serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap())
}

fn position(entry: &Value) -> Position {
    let number = |value: &Value| value.as_u64().unwrap() as usize;
    let fleet: Vec<usize> = entry["fleet"].as_array().unwrap().iter().map(number).collect();
    let touching = entry["touching"].as_str().unwrap().parse().unwrap();
    let lines = |key: &str| {
        Some(entry[key].as_array()?.iter().filter_map(Value::as_str).collect::<Vec<_>>())
    };
    match lines("board") {
        Some(rows) => board(&rows.join("/"), &fleet, touching),
        None => {
            let rules = rules(number(&entry["width"]), number(&entry["height"]), &fleet, touching);
            log(rules, &lines("shots").unwrap().join(","))
        }
    }
}

fn cells(entry: &Value) -> Vec<u128> {
    let rows = entry["cells"].as_array().unwrap().iter();
    rows.flat_map(|row| row.as_array().unwrap())
        .map(|count| count.as_u64().unwrap().into())
        .collect()
}
