//! A running crowd, which travels with its requests.

use serde_json::{Value as Json, json};

use crate::client::{Client, index, list};

/// The cell of each unit in a frame.
fn cells(frame: &Json) -> Vec<usize> {
    list(frame).iter().map(|place| index(&place[0])).collect()
}

fn last_frame(answer: &Json) -> &Json {
    list(&answer["frames"]).last().unwrap()
}

#[test]
fn ticks_are_the_same_in_one_request_and_in_many_to_other_servers() {
    let client = Client::new();
    let level = client.level("....#....\n..3......\n....#....\n");
    let orders = json!([
        {"kind": "add", "cells": [0, 1, 4, 9, 9, 18], "speed": 0.5},
        {"kind": "add", "cells": [8, 17, 26], "most": 2},
        {"kind": "send", "units": [0, 1, 2, 3], "to": 17},
        {"kind": "send", "units": [4, 5], "to": 9},
    ]);
    let whole = client.ask("path/tick", json!({"level": level, "orders": orders, "ticks": 256}));
    assert_eq!(cells(&whole["frames"][0]), [0, 1, 9, 18, 8, 17]);
    assert!(list(last_frame(&whole)).iter().all(|place| place[3] == "arrived"));
    assert_eq!(whole["settled"], true);

    let mut part = client.ask("path/tick", json!({"level": level, "orders": orders}));
    let (mut frames, other) = (list(&part["frames"]).to_vec(), Client::new());
    while frames.len() < list(&whole["frames"]).len() {
        part = other.ask("path/tick", json!({"level": level, "crowd": part["crowd"], "ticks": 3}));
        frames.extend_from_slice(&list(&part["frames"])[1..]);
    }
    assert_eq!(frames, list(&whole["frames"]));
}

#[test]
fn a_crowd_keeps_its_orders_on_an_edited_map_and_on_another_grid() {
    let client = Client::new();
    let orders = json!([{"kind": "add", "cells": [1]}, {"kind": "send", "units": [0], "to": 5}]);
    let sent =
        client.ask("path/tick", json!({"level": client.level("......\n"), "orders": orders}));

    let mut request =
        json!({"level": client.level("..#...\n"), "crowd": sent["crowd"], "ticks": 9});
    let walled = client.ask("path/tick", request.clone());
    assert_eq!(last_frame(&walled), &json!([[1, 1, 1.0, "unreachable"]]));
    request["wrap"] = "x".into();
    let wrapped = client.ask("path/tick", request.clone());
    assert_eq!(cells(&wrapped["frames"][1]), [0]);
    assert_eq!(cells(last_frame(&wrapped)), [5]);
    request["level"] = client.level(".#....\n");
    assert!(client.ask("path/tick", request)["notes"].to_string().contains("no room for 1"));
}

#[test]
fn a_crowd_has_limits_and_bad_orders_are_refused() {
    let client = Client::new();
    let level = client.level(&format!("{}\n", ".".repeat(50)).repeat(50));
    let orders = json!([{"kind": "add", "cells": Vec::from_iter(0..2500)}]);
    let full = client.ask("path/tick", json!({"level": level, "key": "a", "orders": orders}));
    assert_eq!(list(&full["added"]).len(), 2000);
    assert!(full["notes"].to_string().contains("2000 units at most"));

    for (key, value, words) in [
        ("ticks", json!(257), "256 ticks"),
        ("crowd", json!("AAAA"), "cannot be read"),
        ("orders", json!([{"kind": "remove", "units": [7]}]), "unit 7"),
        ("orders", json!([{"kind": "add", "cells": [2500]}]), "2500"),
        ("orders", json!([{"kind": "add", "cells": [0], "speed": 2}]), "speed"),
    ] {
        client.assert_refuses("path/tick", json!({"key": "a", key: value}), 400, words);
    }
}
