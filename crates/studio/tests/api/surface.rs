//! The routes of `/api/v1`, the fields that they take and the keys that they
//! answer with.
//!
//! A field is recorded if a case sends it, and an answer's key if a case brings it out.

use std::collections::BTreeSet;

use gridwise_testkit::{Shapes, snapshot};
use serde_json::{Value as Json, json};

use crate::client::{Client, Reply, file};

#[test]
fn it_matches_the_snapshot() {
    let mut api = Recorder::new();
    api.get("catalog", "catalog");
    api.get("jobs/{name}", "jobs/none");
    api.watch_a_job();
    api.shapes.add("any refusal", &api.client.get("/api/v1/nothing").json());
    maps_and_paths(&mut api);
    generation(&mut api);
    levels(&mut api);
    battleship(&mut api);
    halite(&mut api);

    let router = include_str!("../../src/api/mod.rs").split(".route(\"/").skip(1);
    let posted = router.map(|rest| rest.split('"').next().unwrap());
    let routes: BTreeSet<_> = posted.chain(["catalog", "jobs/{name}"]).map(String::from).collect();
    assert_eq!(api.routes, routes, "every route needs a case");
    snapshot(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/api/surface.txt"), &api.shapes.text());
}

fn maps_and_paths(api: &mut Recorder) {
    let mut level =
        api.post("grid/read", json!({"files": [file("a.txt", "..#.\n..#.\n")]}))["level"].take();
    api.post("grid/read", json!({"files": [file("a.txt", "..~\n")]}));
    let tiled = api.client.ask("wfc/export", json!({"format": "tmx", "request": dungeon()}));
    let files_of_tiled = &tiled["files"];
    let tiled =
        api.post("grid/read", json!({"files": files_of_tiled, "map": "map.tmx", "preview": true}));
    api.post(
        "grid/neighbors",
        json!({"size": "4x4", "cell": 0, "layout": "square", "wrap": "x", "sides_only": true}),
    );

    api.post(
        "grid/window",
        json!({"level": level, "at": [0, 0], "radius": 1, "wrap": "x", "pad": "#"}),
    );

    let picture = &tiled["level"]["legend"][0]["picture"];
    level["legend"][0] = json!({
        "name": "floor", "cost": 1, "symbol": ".", "color": "#ffffff", "picture": picture,
        "open_sides": ["north", "east", "south"],
    });
    let with = |mut request: Json, more: Json| {
        request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        request
    };
    let ground = json!({
        "level": level, "key": "a", "wrap": "none", "diagonal": "never", "diagonal_cost": 1.5,
        "portal": ["0,0:1,1=9"], "wall": ["#"], "layout": "square",
    });
    let unit = with(
        ground.clone(),
        json!({
            "unit_size": 1, "turn_cost": 1, "occupied_ends": false, "budget": 999, "time_limit": 9,
        }),
    );
    let route = with(
        unit.clone(),
        json!({
            "from": 0, "to": 4, "algorithm": "astar", "trace": true, "closest": true, "smooth": true,
            "show_search": true,
        }),
    );
    api.post("path/find", route.clone());
    api.post("path/find", json!({"key": "a", "from": 0, "to": 3}));
    api.post("path/field", with(unit.clone(), json!({"from": 0, "range": 9, "facing": false})));
    api.post("path/field", with(unit, json!({"to": 4})));
    api.post("path/survey", with(ground.clone(), json!({"from": 0, "to": 4, "unit_size": 1})));
    api.post("path/view", with(ground.clone(), json!({"from": 0})));
    api.post("path/steps", with(ground.clone(), json!({"from": 0})));
    let orders = json!([
        {"kind": "add", "cells": [0, 1], "size": 1, "speed": 0.5, "most": 2},
        {"kind": "stop", "units": [0], "hold": true},
        {"kind": "remove", "units": [1]},
        {"kind": "send", "units": [0], "to": 4},
    ]);
    let crowd =
        api.post("path/tick", with(ground.clone(), json!({"orders": orders})))["crowd"].take();
    api.post("path/tick", with(ground.clone(), json!({"crowd": crowd, "ticks": 2})));
    api.post("path/cut", with(ground.clone(), json!({"at": 1, "from": 0, "to": 4})));
    api.post(
        "path/crowd",
        with(ground.clone(), json!({"from": [0, 4], "to": [4, 0], "first": true})),
    );
    let plan = json!({"files": [file("plan.json", "[[0, 1], [1, 0]]")], "plan": "plan.json"});
    api.post("path/verify", with(ground.clone(), plan));
    api.post("path/sight", with(ground, json!({"from": 0, "to": 4})));
    let files = [file("a.txt", "..\n"), file("a.scen", "0 a.txt 2 1 0 0 1 0 1\n")];
    api.post("path/scen", json!({"files": files, "scen": "a.scen", "map": "a.txt", "threads": 1}));
    api.export("path", "txt csv tmx tmj png svg", &route);
    let plain = json!({"level": api.client.level("..\n"), "from": 0, "to": 1});
    api.export("path", "npy map", &plain);
    let original = json!({"files": files_of_tiled, "map": "map.tmx", "rules": [["1", 2]]});
    let edited = json!({"level": tiled["level"], "original": original, "tint": true});
    api.export("path", "tmx png", &with(edited, json!({"view": true, "from": 0, "radius": 3})));
}

fn dungeon() -> Json {
    json!({"built_in": "dungeon", "size": "24x24", "seed": 1})
}

fn generation(api: &mut Recorder) {
    let mut request = json!({
        "files": [file("a.txt", "....\n.##.\n....\n")], "size": "6x6", "seed": 1, "wrap": "none",
        "pattern": 1, "symmetry": 1, "pin": ["0,0=."], "connect": ["."], "bare": true,
        "trace": true,
    });
    request["fill"] = api.post("wfc/generate", request.clone())["level"]["cells"].take();
    (request["erase"], request["fill_sample"]) = (json!(["0,0:2,2"]), json!(false));
    api.post("wfc/generate", request.clone());
    api.export("wfc", "txt csv npy map png tmx tmj vox svg gif fill", &request);
    api.export("wfc", "txt", &dungeon());

    api.post("wfc/generate", dungeon());
    api.post(
        "wfc/generate",
        json!({"built_in": "isle", "size": "12x12", "seed": 1, "preview": true}),
    );
    let several = json!({"built_in": "crypt", "size": "16x16", "seed": 1, "count": 2});
    api.post("wfc/generate", several.clone());
    api.export("wfc", "picture", &several);
    api.post("wfc/generate", json!({"built_in": "town", "size": "6x6x4", "seed": 3}));
    api.post("wfc/generate", json!({"built_in": "crypt", "size": "16x16", "pin": ["0,0=."]}));
    // Three colours with no two alike side by side meet contradictions, which the film shows.
    let colors = "format = 1
        [[tile]]\nname = 'a'\nneighbors = ['b', 'c']
        [[tile]]\nname = 'b'\nneighbors = ['c']
        [[tile]]\nname = 'c'";
    let files = [file("colors.toml", colors)];
    api.post(
        "wfc/generate",
        json!({"files": files, "size": "32x32", "wrap": "xy", "seed": 0, "trace": true}),
    );
    api.post(
        "wfc/generate",
        json!({"built_in": "coast", "size": "8x8", "seed": 1, "chunk": "0,0"}),
    );
    api.post("wfc/inspect", json!({"files": files, "tile": ["a"]}));
    let picture = api.client.export("wfc", "png", json!({"built_in": "crypt", "seed": 1}));
    let entries = r#"<samples><overlapping name="Crypt" size="9"/></samples>"#;
    let files = [file("samples.xml", entries), file("Crypt.png", picture)];
    api.post("wfc/batch", json!({"list": "samples.xml", "files": files, "seed": 1}));
}

fn levels(api: &mut Recorder) {
    let rooms = json!({
        "kind": "rooms", "size": "30x20", "seed": 1, "rooms": 3, "room_size": "4:7", "loops": 0,
        "dead_ends": 1, "thickness": 1,
    });
    let files = api.post("level/sketch", rooms)["files"].take();
    let caves = json!({
        "kind": "caves", "size": "12x12", "seed": 1, "share": 0.5, "scale": 5, "dress": "dungeon",
        "means": ["wall=rock"], "budget": 10_000_000, "time_limit": 60,
    });
    api.post("level/sketch", caves);
    let inspect = json!({
        "files": files, "map": "level.txt", "preview": true, "pillar": 4, "wrap": "none", "wall": ["#"],
    });
    api.post("level/inspect", inspect);
    let furnish = json!({
        "files": files, "seed": 1, "distance": 5, "locks": 1, "scatter": ["gem=1"], "spacing": ["2"],
        "from_start": ["gem=1:"], "in_dead_ends": ["gem"], "door_width": 1,
    });
    api.post("level/furnish", furnish.clone());
    api.export("level", "txt csv tmx tmj json ldtk picture svg structure", &furnish);
}

fn battleship(api: &mut Recorder) {
    api.post("battleship/read", json!({"files": [file("a.txt", "....\n")]}));
    api.post("battleship/read", json!({"files": [file("a.txt", "AB\n..\n")]}));
    let rules = json!({
        "preset": "classic", "size": "2x1", "fleet": "2", "touching": "none", "sinkings": "length",
        "axes": "1,A", "named_hits": false, "salvo": 1,
    });
    api.post("battleship/read", json!({"files": [file("a.log", "A1 hit\n")], "rules": rules}));
    let position = json!({
        "rules": rules, "board": [".."], "shots": ["A1 hit"], "method": "exact", "seed": 1,
        "trials": 9, "sampling": "uniform", "ship": 2, "budget": 1_000_000, "time_limit": 9,
    });
    api.post("battleship/odds", position.clone());
    api.post("battleship/odds", json!({"method": "density"}));
    api.post("battleship/odds", json!({"method": "sample", "trials": 9}));
    api.post("battleship/odds", json!({"rules": {"fleet": "2"}, "board": ["+-.."]}));
    api.post("battleship/odds", json!({"rules": {"fleet": "2,2"}, "board": ["..."]}));
    api.export("battleship", "txt log png svg", &position);
    for board in ["..", "+-"] {
        let advice = json!({"rules": rules, "board": [board], "shooter": "hunt", "seed": 1});
        api.post("battleship/advise", advice);
    }
    let arena = json!({
        "rules": rules, "shooter": ["hunt"], "games": 2, "layouts": "edges", "seed": 1,
        "threads": 1, "budget": 9, "time_limit": 9,
    });
    api.post("battleship/arena", arena);
    api.post("battleship/arena", json!({"shooter": ["hunt"], "games": 2, "belief": "people"}));
    api.post("battleship/hide", json!({"rules": rules, "ships": ["A1-A2"], "games": 2, "seed": 1}));
    let belief = json!({
        "rules": rules, "layouts": "uniform", "spacing": 2, "weight": ["A1-A2=3"], "seen": ["A1-A2"],
    });
    for route in ["battleship/odds", "battleship/advise", "battleship/duel"] {
        api.post(route, belief.clone());
    }
    api.export("battleship", "memory", &belief);
    for shots in [json!(["A1"]), json!(["A1", "A2"])] {
        let duel = json!({"rules": rules, "shooter": "hunt", "seed": 1, "shots": shots, "ships": ["A1-A2"]});
        api.post("battleship/duel", duel);
    }
}

fn halite(api: &mut Recorder) {
    let film = api.post("halite/play", json!({"bots": ["greedy"], "size": "16x16", "seed": 1}));
    let moment = json!({"game": film["game"], "turn": 2, "ship": film["frames"][1]["ships"][0][0]});
    api.post("halite/window", moment.clone());
    api.export("halite", "hlt npy png svg", &moment);
    let replay = api.client.export("halite", "hlt", moment);
    let files = json!({"files": [file("a.hlt", replay)]});
    for route in ["halite/read", "halite/verify", "halite/dataset"] {
        api.post(route, files.clone());
    }
    api.post("halite/show", json!({"game": film["game"], "scores": true}));
    api.post("halite/observe", json!({"game": film["game"], "turn": 2, "player": 0}));
    api.post("halite/feed", json!({"game": film["game"], "player": 0, "until": 2}));
    api.post("halite/feed", json!({"game": film["game"], "player": 0, "bot": "idle"}));
    api.post("halite/tournament", json!({"bots": ["idle", "random"], "sizes": [8], "rounds": 1}));
}

struct Recorder {
    client: Client,
    shapes: Shapes,
    routes: BTreeSet<String>,
    sent: BTreeSet<String>,
}

impl Recorder {
    fn new() -> Self {
        let (shapes, routes, sent) = Default::default();
        Self { client: Client::new(), shapes, routes, sent }
    }

    fn get(&mut self, route: &str, path: &str) -> Json {
        let reply = self.client.get(&format!("/api/v1/{path}"));
        assert_eq!(reply.status, 200, "{}", reply.body);
        self.shapes.add(&format!("GET /{route} answer"), &reply.json());
        self.routes.insert(route.into());
        reply.json()
    }

    /// The game is far too long to end before it is seen, and closing its connection cancels it.
    fn watch_a_job(&mut self) {
        let game = json!({"bots": vec!["captain"; 16], "size": "128x128", "seed": 1});
        let _connection = self.client.start("halite/play", &game.to_string());
        let is_seen = (0..6000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(5));
            !self.get("jobs/{name}", "jobs/test").is_null()
        });
        assert!(is_seen, "the job was never listed");
    }

    #[track_caller]
    fn post(&mut self, route: &str, request: Json) -> Json {
        let answer = self.client.ask(route, request.clone());
        let path = format!("POST /{route} request");
        self.shapes.add(&path, &request);
        self.shapes.add(&format!("POST /{route} answer"), &answer);
        self.routes.insert(route.into());
        self.probe(route, &request, &path, "");
        answer
    }

    #[track_caller]
    fn export(&mut self, engine: &str, formats: &str, request: &Json) {
        let route = format!("{engine}/export");
        for format in formats.split(' ') {
            self.post(&route, json!({"format": format, "request": request}));
            self.shapes.note(&format!("POST /{route} request.format"), &format!("{format:?}"));
        }
    }

    /// Finds out, of each object at `pointer` or within, which fields it must have.
    fn probe(&mut self, route: &str, request: &Json, path: &str, pointer: &str) {
        let fields = match request.pointer(pointer).unwrap() {
            Json::Array(items) if !items.is_empty() => {
                return self.probe(route, request, &format!("{path}[]"), &format!("{pointer}/0"));
            }
            Json::Object(fields) => fields,
            _ => return,
        };
        let refusal = |client: &Client, fields: serde_json::Map<String, Json>, after: &str| {
            let mut changed = request.clone();
            *changed.pointer_mut(pointer).unwrap() = fields.into();
            let reply = Reply::of(client.start(route, &format!("{changed}{after}")));
            reply.json()["error"].as_str().unwrap_or_default().to_owned()
        };
        let mut more = fields.clone();
        more.insert("?".into(), Json::Null);
        let unknown = refusal(&self.client, more, "");
        assert!(unknown.starts_with("unknown field `?`"), "{path} takes any field: {unknown}");

        for name in fields.keys() {
            let (path, mut others) = (format!("{path}.{name}"), fields.clone());
            others.remove(name);
            // What follows the JSON is found after any fault within it, and stops any work.
            if self.sent.insert(path.clone())
                && refusal(&self.client, others, "!") == format!("missing field `{name}`")
            {
                self.shapes.note(&path, "required");
            }
            self.probe(route, request, &path, &format!("{pointer}/{name}"));
        }
    }
}
