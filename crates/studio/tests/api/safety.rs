//! What the server refuses.

use std::net::TcpListener;
use std::time::{Duration, Instant};
use std::{fs, thread};

use gridwise_studio::{Error, Studio};
use serde_json::{Value as Json, json};

use crate::client::{Client, Reply, file};

#[test]
fn only_its_own_host_and_origin_are_answered() {
    let client = Client::new();
    let port = client.host.split_once(':').unwrap().1;
    let status = |headers: String| {
        Reply::of(client.send(&format!("GET /api/v1/catalog HTTP/1.1\r\n{headers}"), "")).status
    };
    let from = |origin: &str| status(format!("Host: {}\r\nOrigin: {origin}", client.host));

    assert_eq!(status(format!("Host: localhost:{port}")), 200);
    assert_eq!(from(&format!("http://127.0.0.1:{port}")), 200);
    for host in
        [format!("site.invalid:{port}"), format!("localhost.invalid:{port}"), "127.0.0.1:1".into()]
    {
        assert_eq!(status(format!("Host: {host}")), 403, "{host}");
        assert_eq!(from(&format!("http://{host}")), 403, "{host}");
    }
    assert_eq!(from("null"), 403);
    assert_eq!(status("Accept: */*".into()), 403);
}

#[test]
fn pages_come_with_a_policy_and_only_from_the_list() {
    let client = Client::new();
    let page = client.get("/");
    assert!(page.body.contains("<title>Gridwise studio</title>"));
    assert!(page.head.contains("content-security-policy: default-src 'self'"), "{}", page.head);
    assert!(client.get("/main.js").head.contains("text/javascript"));
    for path in ["/../Cargo.toml", "/%2e%2e/Cargo.toml", "/shared/../main.js", "/api/v1/nothing"] {
        client.get(path).assert_refusal(404, "there is no");
    }
    client.get("/api/v1/path/find").assert_refusal(405, "takes no GET");
}

#[test]
fn a_request_cannot_name_a_file_or_a_command() {
    let (client, folder) = (Client::new(), tempfile::tempdir().unwrap());
    let path = |name: &str| folder.path().join(name).display().to_string();
    fs::write(path("sample.txt"), "#.\n.#\n").unwrap();
    fs::write(path("set.tsx"), r#"<tileset name="t" tilewidth="1" tileheight="1"/>"#).unwrap();
    let map = format!(
        r#"<map width="1" height="1"><tileset firstgid="1" source="{}"/>
           <layer width="1" height="1"><data encoding="csv">1</data></layer></map>"#,
        path("set.tsx")
    );
    for route in ["grid/read", "wfc/generate"] {
        let request = json!({"files": [file("map.tmx", &map)]});
        client.assert_refuses(route, request, 400, "set.tsx: this file is needed");
    }
    client.assert_refuses(
        "wfc/generate",
        json!({"built_in": path("sample.txt")}),
        400,
        "not given",
    );

    let bots = [format!("touch {}", path("ran"))];
    client.assert_refuses(
        "halite/play",
        json!({"bots": bots, "size": "32x32", "seed": 1}),
        400,
        "captain",
    );
    assert!(!folder.path().join("ran").exists());
}

#[test]
fn requests_past_a_limit_are_refused_in_words() {
    let client = Client::new();
    let head = |lines: &str| {
        format!("POST /api/v1/grid/read HTTP/1.1\r\nHost: {}\r\n{lines}", client.host)
    };
    let huge = head("Content-Type: application/json\r\nContent-Length: 33554433");
    Reply::of(client.send(&huge, "")).assert_refusal(413, "33554432 bytes");
    Reply::of(client.send(&head("Content-Type: text/plain"), "")).assert_refusal(415, "send JSON");

    let level =
        json!({"width": 1025, "height": 1024, "layout": "square", "legend": [], "cells": []});
    let sample = file("a.txt", format!("{}\n", ".".repeat(257)).repeat(256));
    for (route, request, words) in [
        ("path/find", json!({"level": level}), "1048576 cells in a map"),
        (
            "wfc/generate",
            json!({"built_in": "coast", "size": "513x512"}),
            "262144 cells to generate",
        ),
        ("wfc/generate", json!({"built_in": "crypt", "pattern": 7}), "6 cells on a pattern's side"),
        ("wfc/generate", json!({"files": [sample]}), "65536 cells in the samples"),
        ("halite/play", json!({"bots": ["idle"], "size": "129x128", "seed": 1}), "16384 cells"),
    ] {
        client.assert_refuses(route, request, 413, words);
    }
}

#[test]
fn bad_requests_say_what_is_wrong() {
    let client = Client::new();
    let level = client.level("..\n..\n");
    let mut short = level.clone();
    short["cells"] = json!([0, 0, 0, 5]);
    Reply::of(client.start("path/find", "{")).assert_refusal(400, "malformed");
    for (route, request, words) in [
        ("path/find", json!({"level": level, "from": 0, "to": 4}), "cell 4 is off the map"),
        ("path/find", json!({"level": level, "form": 0}), "unknown field `form`"),
        ("path/find", json!({"level": level, "algorithm": "magic"}), "a method"),
        ("path/find", json!({"level": short, "from": 0, "to": 1}), "no entry 5"),
        ("path/find", json!({"key": "a", "wrap": "x"}), "send the `level` again"),
        ("wfc/generate", json!({"built_in": "coast", "erase": ["top"]}), "give one with `fill`"),
        ("path/field", json!({"level": level}), "either `from` or `to`"),
        ("grid/read", json!({"files": []}), "one file"),
        ("grid/read", json!({"files": [file("a.txt", ". .\n. . .\n")]}), "a.txt: line 2"),
        ("grid/read", json!({"files": [file("a.txt", "")]}), "a.txt: the file is empty"),
        ("wfc/generate", json!({}), "either `built_in` or `files`"),
        ("wfc/generate", json!({"built_in": "coast", "pin": ["0,0=lava"]}), "no value `lava`"),
        ("battleship/odds", json!({"board": ["..", ".?"]}), "line 2"),
        ("halite/read", json!({"files": [file("a.hlt", "hello")]}), "a.hlt: this is not a Halite"),
    ] {
        client.assert_refuses(route, request, 400, words);
    }
    client.assert_refuses("halite/window", json!({"game": "x", "turn": 1}), 404, "no longer holds");
}

/// Each of these would hold a worker until the time limit, and there are more of them than workers.
#[test]
fn closing_the_connection_cancels_the_work() {
    let client = Client::new();
    let endless = json!({"bots": vec!["captain"; 16], "size": "128x128", "seed": 1}).to_string();
    let await_job = |is_wanted: fn(&Json) -> bool| {
        let deadline = Instant::now() + Duration::from_secs(30);
        while !is_wanted(&client.get("/api/v1/jobs/test").json()) {
            assert!(Instant::now() < deadline, "the job never came to the state awaited");
            thread::sleep(Duration::from_millis(5));
        }
    };
    for _ in 0..6 {
        let connection = client.start("halite/play", &endless);
        await_job(|job| job["total"].as_u64() > Some(0));
        drop(connection);
        await_job(Json::is_null);
    }
}

#[test]
fn a_busy_port_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    assert!(matches!(Studio::bind(port), Err(Error::PortInUse(busy)) if busy == port));
}
