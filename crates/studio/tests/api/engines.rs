//! Each engine's routes, against answers that can be worked out another way.

use serde_json::{Value as Json, json};

use crate::client::{Client, file, index, list};

#[test]
fn neighbors_cross_wrapped_edges() {
    let client = Client::new();
    let cells = |request: Json| {
        let answer = client.ask("grid/neighbors", request);
        let mut cells: Vec<_> =
            list(&answer["neighbors"]).iter().map(|it| index(&it["cell"])).collect();
        cells.sort_unstable();
        cells
    };
    assert_eq!(cells(json!({"size": "4x4", "cell": 0})), [1, 4, 5]);
    assert_eq!(
        cells(json!({"size": "4x4", "cell": 0, "wrap": "xy", "sides_only": true})),
        [1, 3, 4, 12]
    );
    assert_eq!(
        cells(json!({"size": "4x4", "cell": 0, "wrap": "xy", "layout": "hex"})),
        [1, 3, 4, 7, 12, 15]
    );
}

#[test]
fn a_trace_is_the_search_in_order() {
    let client = Client::new();
    let level = client.level(".3.\n.#.\n...\n");
    let request = json!({"level": level, "from": 0, "to": 2, "diagonal": "never", "algorithm": "dijkstra", "trace": true});
    let found = client.ask("path/find", request);
    assert_eq!((&found["cost"], &found["path"]), (&json!(4.0), &json!([0, 1, 2])));

    let step = |kind: &str, cell: usize| index(&found["trace"][kind][cell]);
    // These cost 0, 1 and 2 to reach, and all others more.
    assert_eq!([0, 3, 6].map(|cell| step("closed", cell)), [1, 2, 3]);
    assert_eq!([1, 3, 6, 7].map(|cell| step("opened", cell)), [1, 1, 2, 3]);
    assert_eq!((step("opened", 4), step("closed", 4)), (0, 0));
}

#[test]
fn a_watched_search_floods_all_that_it_can_reach_of_a_sealed_map() {
    let client = Client::new();
    let level = client.level("...#.\n...#.\n");
    // The search that is not watched teaches the ground its regions.
    client.ask("path/find", json!({"level": level, "key": "a", "from": 0, "to": 4}));
    for algorithm in ["astar", "dijkstra", "greedy"] {
        let request =
            json!({"key": "a", "from": 0, "to": 4, "algorithm": algorithm, "trace": true});
        let found = client.ask("path/find", request);
        let closed = list(&found["trace"]["closed"]).iter().map(|step| index(step) > 0);
        assert!(closed.eq((0..10).map(|cell| cell % 5 < 3)), "{algorithm}");
        assert_eq!((&found["status"], &found["expanded"]), (&json!("unreachable"), &json!(6)));
    }
}

#[test]
fn a_survey_puts_the_ends_in_one_region_and_names_the_methods_that_would_fail() {
    let client = Client::new();
    let survey = |text: &str, mut request: Json| {
        request["level"] = client.level(text);
        let answer = client.ask("path/survey", request);
        let unsuited = answer["unsuited"].as_object().unwrap().keys().cloned();
        (index(&answer["from"]), index(&answer["to"]), Vec::from_iter(unsuited).join(" "))
    };
    assert_eq!(survey("..#...#..\n", json!({})), (3, 5, "bfs".into()));
    assert_eq!(survey("..#...#..\n", json!({"to": 8})), (7, 8, "bfs".into()));
    let wrapped = json!({"wrap": "x", "diagonal": "never"});
    assert_eq!(survey("..#...#..\n", wrapped), (0, 7, "jps".into()));
    assert_eq!(survey("#..3\n...#\n", json!({"unit_size": 2})), (1, 1, "bfs jps".into()));
    assert_eq!(survey("###.#.#\n", json!({"from": 0, "to": 6})), (3, 5, "bfs".into()));
    assert_eq!(survey("##\n", json!({})).0, 0);
}

#[test]
fn a_key_stands_for_a_level_until_newer_ones_push_it_out() {
    let client = Client::new();
    let keep = |key: &str| {
        let level = client.level("..#.\n");
        client.ask("path/field", json!({"level": level, "wrap": "x", "key": key, "to": 0}))
    };
    let by_key = json!({"key": "a", "from": 1, "to": 3});
    keep("a");
    assert_eq!(client.ask("path/find", by_key.clone())["path"], json!([1, 0, 3]));
    _ = ["b", "c", "d", "e"].map(keep);
    client.assert_refuses("path/find", by_key, 404, "send it again");
}

#[test]
fn an_index_is_prepared_with_its_level_and_kept_with_it() {
    let client = Client::new();
    let level = client.level("...\n.#.\n...\n");
    for request in [
        json!({"level": level, "key": "a", "from": 3, "to": 5, "algorithm": "index"}),
        json!({"key": "a", "from": 1, "to": 7, "algorithm": "index"}),
    ] {
        let found = client.ask("path/find", request);
        assert_eq!((&found["algorithm"], &found["cost"]), (&json!("index"), &json!(4.0)));
    }
}

#[test]
fn fields_give_costs_and_steps() {
    let client = Client::new();
    let level = client.level("..3.\n");
    let flow = client.ask("path/field", json!({"level": level, "to": 3}));
    assert_eq!(
        (&flow["costs"], &flow["next"]),
        (&json!([5.0, 4.0, 1.0, 0.0]), &json!([1, 2, 3, null]))
    );
    let range = client.ask("path/field", json!({"level": level, "from": 0, "range": 3}));
    assert_eq!(range["costs"], json!([0.0, 1.0, null, null]));
}

#[test]
fn views_steps_cuts_and_flight_on_a_corridor() {
    let client = Client::new();
    let level = client.level("..T.#.\n");
    let ask = |route: &str, mut request: Json| {
        request["level"] = level.clone();
        client.ask(route, request)
    };
    assert_eq!(ask("path/view", json!({"from": 1, "opaque": "T"}))["visible"], json!([0, 1, 2]));
    assert_eq!(ask("path/sight", json!({"from": 3, "to": 5, "opaque": "T"}))["visible"], true);
    assert_eq!(
        ask("path/steps", json!({"from": 0, "heading": "west", "turn_cost": 2}))["steps"],
        json!([{"to": 1, "direction": "east", "cost": 3.0}])
    );
    assert_eq!(
        ask("path/cut", json!({"at": 1, "from": 0, "to": 3, "cost": {"T": 1}}))["cuts"],
        true
    );
    let flight = ask("path/field", json!({"flee": 0, "daring": 2, "cost": {"T": 1}}));
    assert_eq!(flight["costs"], json!([-3.0, -4.0, -5.0, -6.0, null, null]));
}

#[test]
fn routes_take_the_options_of_the_command() {
    let client = Client::new();
    let level = client.level("S....\n.....\n.....\n....E\n");
    let ask = |mut request: Json| {
        (request["level"], request["diagonal"]) = (level.clone(), json!("never"));
        client.ask("path/find", request)
    };
    let smooth = ask(json!({"from": "S", "to": "E", "smooth": true}));
    assert_eq!((&smooth["smooth_cost"], &smooth["waypoints"]), (&json!(5.0), &json!([0, 19])));
    assert_eq!(ask(json!({"from": [0, "4,0"], "to_value": "E"}))["cost"], 3.0);
    assert_eq!(ask(json!({"from": 0, "to": 19, "turn_cost": 2}))["cost"], 9.0);
    assert_eq!(ask(json!({"from": 0, "to": 19, "portal": ["S:E=0.5"]}))["cost"], 0.5);
    assert_eq!(
        ask(json!({"from": 0, "to": 19, "wall": "E", "closest": true}))["status"],
        "partial"
    );
}

#[test]
fn graphs_and_scenarios_come_as_files() {
    let client = Client::new();
    let files = [file("r.csv", "from,to,km\nstart,to,2\nto,end,3\n")];
    let found = client
        .ask("path/find", json!({"files": files, "map": "r.csv", "from": "start", "to": "end"}));
    assert_eq!((&found["cost"], &found["path"]), (&json!(5.0), &json!(["start", "to", "end"])));
    assert!(found["notes"][0].as_str().unwrap().contains("`km`"));
    let unsent = json!({"map": "Cargo.toml", "from": 0, "to": 1});
    client.assert_refuses("path/find", unsent, 400, "was not given");

    let files =
        [file("a.txt", "...\n"), file("a.scen", "0 a.txt 3 1 0 0 2 0 2\n0 a.txt 3 1 0 0 1 0 5\n")];
    let report = client.ask("path/scen", json!({"files": files, "scen": "a.scen"}));
    assert_eq!([&report["queries"], &report["mismatches"]], [2, 1]);
}

#[test]
fn a_map_comes_back_from_every_format() {
    let client = Client::new();
    let level = client.level(".3.\n.#.\n");
    assert_eq!(client.export("path", "txt", json!({"level": level})), b".3.\n.#.\n");
    for format in ["csv", "npy", "tmx", "tmj"] {
        let saved =
            file(&format!("map.{format}"), client.export("path", format, json!({"level": level})));
        let read = client.ask("grid/read", json!({"files": [saved]}));
        let found = client.ask("path/find", json!({"level": read["level"], "from": 3, "to": 5}));
        assert_eq!(found["cost"], 6.0, "{format}");
    }
}

#[test]
fn a_film_starts_undecided_and_ends_on_the_level() {
    let client = Client::new();
    for built_in in list(&client.get("/api/v1/catalog").json()["built_ins"]) {
        let size = if built_in["name"] == "town" { "6x6x4" } else { "16x14" };
        let made = client.ask(
            "wfc/generate",
            json!({"built_in": built_in["name"], "size": size, "seed": 3, "trace": true}),
        );
        let (cells, film) = (list(&made["level"]["cells"]), &made["film"]);
        let mut shown = vec![&Json::Null; cells.len()];
        for (number, frame) in list(&film["frames"]).iter().enumerate() {
            for change in list(&frame["changes"]) {
                shown[index(&change[0])] = &film["states"][index(&change[1])];
            }
            assert!(number > 0 || shown.iter().any(|state| index(&state["count"]) > 1));
        }
        let legend = list(&made["level"]["legend"]);
        for (state, cell) in shown.into_iter().zip(cells) {
            // The film of a style is of its ground, without the objects.
            if legend[index(cell)]["tiles"][1].as_u64().is_some_and(|object| object != 0) {
                let ground = &legend[index(&state["values"][0][0])]["tiles"][0];
                assert_eq!(*ground, legend[index(cell)]["tiles"][0], "{built_in}");
                continue;
            }
            assert_eq!(*state, json!({"count": 1, "values": [[cell, 1000]]}), "{built_in}");
        }
    }
}

#[test]
fn pins_hold_and_a_refill_keeps_the_rest() {
    let client = Client::new();
    let request = json!({"built_in": "crypt", "size": "24x24", "seed": 1, "pin": ["9,9=."]});
    assert_eq!(client.export("wfc", "txt", request.clone())[9 * 25 + 9], b'.');

    let before = client.ask("wfc/generate", request)["level"]["cells"].take();
    let refill = json!({"built_in": "crypt", "size": "24x24", "seed": 2, "fill": before, "erase": ["0,0:23,15"]});
    let after = client.ask("wfc/generate", refill)["level"]["cells"].take();
    assert_eq!(list(&after)[16 * 24..], list(&before)[16 * 24..]);
    assert_ne!(after, before);

    let clash = client.ask("wfc/generate", json!({"built_in": "crypt", "pin": ["0,0=."]}));
    assert_eq!(clash["status"], "unsolvable");
}

#[test]
fn a_level_in_a_style_is_guided_and_refilled() {
    let client = Client::new();
    let sample = json!({"built_in": "coast", "size": "24x18", "seed": 3});
    let files =
        client.ask("wfc/export", json!({"format": "tmx", "request": sample}))["files"].take();
    let guided = json!({"files": files, "size": "16x16", "seed": 1, "guide": client.level("##..\n##..\n"), "trace": true});
    let before = client.ask("wfc/generate", guided)["level"].take();
    let entry = |level: &Json, cell: usize| level["legend"][index(&level["cells"][cell])].clone();
    assert!(
        entry(&before, 8 * 16)["cost"].is_null() && entry(&before, 8 * 16 + 15)["cost"].is_number()
    );

    let tiles: Vec<_> = list(&before["legend"]).iter().map(|entry| &entry["tiles"]).collect();
    let refill = json!({
        "files": files, "size": "16x16", "seed": 2, "fill": before["cells"], "fill_tiles": tiles, "erase": ["0,0:15,7"],
    });
    let after = client.ask("wfc/generate", refill)["level"].take();
    assert!((128..256).all(|cell| entry(&after, cell)["tiles"] == entry(&before, cell)["tiles"]));
}

#[test]
fn generation_takes_the_options_of_the_command() {
    let client = Client::new();
    let files = [file("a.txt", "..##$$.$#.\n")];
    let request = json!({
        "files": files, "pattern": 1, "size": "20x20", "order": "fewest", "border": ["."],
        "at_least": ["$=5"], "at_most": ["$=5"], "longest_run": ["#=2"], "time_limit": 30,
    });
    let text = String::from_utf8(client.export("wfc", "txt", request)).unwrap();
    let rows = text.lines().take(20).collect::<Vec<_>>().join("\n");
    assert!(rows.matches('$').count() == 5 && !rows.contains("###"), "{rows}");

    let fresh = client.ask("wfc/generate", json!({"built_in": "crypt"}));
    let again = client.ask("wfc/generate", json!({"built_in": "crypt", "seed": fresh["seed"]}));
    assert_eq!(fresh["level"], again["level"]);

    let chunks = |which| json!({"built_in": "coast", "size": "8x8", "seed": 1, "chunk": which});
    let cells = |which| client.ask("wfc/generate", chunks(which))["level"]["cells"].take();
    assert_eq!(list(&cells("0,0:0,1"))[64..], *list(&cells("0,1")));
    let old = json!({"built_in": "dungeon", "size": "8x8", "chunk": "0,0", "world_version": 1});
    assert_eq!(client.ask("wfc/generate", old)["world_version"], 1);
    client.assert_refuses("wfc/generate", chunks("0,0:99,99"), 413, "cells to generate");
    for route in ["wfc/generate", "wfc/inspect"] {
        let slip = json!({"built_in": "crypt", "conect": ["."]});
        client.assert_refuses(route, slip, 400, "unknown field `conect`");
    }
}

#[test]
fn rules_are_inspected_and_lists_are_run() {
    let client = Client::new();
    let stripes =
        json!({"files": [file("a.txt", "ab\nab\n")], "pattern": 2, "symmetry": 1, "tile": 1});
    let rules = client.ask("wfc/inspect", stripes);
    assert_eq!(rules["tiles"][0]["values"], json!(["b", "a", "b", "a"]));
    assert_eq!(
        (&rules["patterns"], &rules["tiles"][0]["neighbors"]["east"]),
        (&json!(2), &json!([0]))
    );

    let picture = client.export("wfc", "png", json!({"built_in": "crypt", "seed": 1}));
    let entries =
        r#"<samples><overlapping name="Crypt" size="9"/><overlapping name="Gone"/></samples>"#;
    let files = [file("samples.xml", entries), file("Crypt.png", picture)];
    let mut request = json!({"list": "samples.xml", "files": files, "count": 1, "seed": 1});
    let made = client.ask("wfc/batch", request.clone());
    let statuses: Vec<_> = list(&made["outputs"]).iter().map(|it| &it["status"]).collect();
    assert_eq!(statuses, ["solved", "error"]);
    assert_eq!(made["files"][0]["name"], made["outputs"][0]["file"]);
    request["count"] = json!(10_000);
    client.assert_refuses("wfc/batch", request.clone(), 413, "cells to generate");
    request["out"] = json!("folder");
    client.assert_refuses("wfc/batch", request, 400, "unknown field `out`");
}

#[test]
fn odds_are_exact_and_conflicts_are_named() {
    let client = Client::new();
    let odds = client.ask("battleship/odds", json!({"rules": {"fleet": "2"}, "board": ["...-"]}));
    assert_eq!(odds["layouts"], "2");
    assert_eq!((&odds["values"], &odds["best"]), (&json!([0.5, 1.0, 0.5, 0.0]), &json!([1])));

    let odds = client.ask("battleship/odds", json!({"rules": {"fleet": "2"}, "board": ["+-.."]}));
    assert_eq!(odds["status"], "impossible");
    let blamed: Vec<_> = list(&odds["mends"]).iter().map(|mend| index(&mend[0]["cell"])).collect();
    assert!(blamed.contains(&0) && blamed.contains(&1), "{odds}");
}

#[test]
fn a_position_comes_back_from_its_files_with_its_rules() {
    let client = Client::new();
    let saved = |format: &str, request: &Json| {
        let export = json!({"format": format, "request": request});
        let files = client.ask("battleship/export", export)["files"].take();
        client.ask("battleship/read", json!({"files": files}))
    };
    let rules = json!({"fleet": [3, 2, 1], "touching": "allowed", "sinkings": "plain", "salvo": 1});
    let shots = ["A1 hit", "A2 hit", "A3 sunk"];
    let mut position = json!({"rules": rules, "board": ["....", "....", "...#"], "shots": shots});
    // The ship of 2 may have sunk as well as the ship of 3, which a board cannot say.
    for format in ["log", "txt"] {
        let read = saved(format, &position);
        assert_eq!((&read["rules"], &read["board"]), (&rules, &position["board"]));
        assert_eq!(read["shots"], json!([[0, "hit"], [1, "hit"], [2, "sunk"]]));
    }
    position["shots"][2] = json!("A3 sunk 3");
    let read = saved("txt", &position);
    assert_eq!((&read["rules"], &read["board"]), (&rules, &json!(["###.", "....", "...#"])));
}

#[test]
fn several_levels_are_those_of_their_seeds() {
    let client = Client::new();
    let request = |seed| json!({"built_in": "crypt", "size": "16x16", "seed": seed});
    let mut several = request(5);
    several["count"] = json!(3);
    let levels = client.ask("wfc/generate", several.clone())["levels"].take();
    assert_eq!(list(&levels).len(), 3);
    for (made, seed) in list(&levels).iter().zip(5..) {
        assert_eq!(made["level"], client.ask("wfc/generate", request(seed))["level"]);
    }
    let sheet = String::from_utf8(client.export("wfc", "svg", several.clone())).unwrap();
    assert!(sheet.contains("seed 5") && sheet.contains("seed 7"));
    client.assert_refuses("wfc/export", json!({"format": "txt", "request": several}), 400, "seed");
}

#[test]
fn a_duel_is_the_same_shot_by_shot_as_all_at_once() {
    let squares: Vec<_> =
        (0..16).map(|cell| format!("{}{}", b"ABCD"[cell / 4] as char, cell % 4 + 1)).collect();
    let request = |count: usize| json!({"rules": {"size": "4x4", "fleet": "3,2"}, "shooter": "hunt", "seed": 5, "shots": squares[..count]});
    let client = Client::new();
    let mut rounds = (0..=16).map(|count| (count, client.ask("battleship/duel", request(count))));
    let (count, last) = rounds
        .find(|(_, duel)| {
            assert_eq!(duel["winner"].is_null(), duel["their_ships"].is_null());
            !duel["winner"].is_null()
        })
        .unwrap();
    assert_eq!(Client::new().ask("battleship/duel", request(count)), last);
}

#[test]
fn a_halite_game_survives_its_replay_and_a_window_is_centred_on_its_ship() {
    let client = Client::new();
    let film = client
        .ask("halite/play", json!({"bots": ["greedy", "random"], "size": "32x32", "seed": 4}));
    let saved = client.export("halite", "hlt", json!({"game": film["game"], "turn": 1}));
    let read = client.ask("halite/read", json!({"files": [file("game.hlt", saved)]}));
    assert_eq!(read["frames"], film["frames"]);

    let frames = &list(&film["frames"])[..50];
    let ship = list(&frames[49]["ships"]).iter().max_by_key(|ship| index(&ship[3])).unwrap();
    let changes = frames.iter().flat_map(|frame| list(&frame["halite"]));
    let under = changes.rev().find(|change| change[0] == ship[2]).map_or(0, |it| index(&it[1]));
    let window =
        client.ask("halite/window", json!({"game": film["game"], "turn": 50, "ship": ship[0]}));
    let middle = |channel: usize| {
        1000.0 * window["channels"][channel]["values"][33 * 33 / 2].as_f64().unwrap()
    };
    assert!((middle(0) - under as f64).abs() <= 5.001, "{} for {under}", middle(0));
    assert!((middle(1) - index(&ship[3]) as f64).abs() <= 5.001 && middle(1) > 0.0);
    let chances = list(&window["moves"]).iter().map(|it| it["probability"].as_f64().unwrap());
    assert!((chances.sum::<f64>() - 1.0).abs() < 1e-4 && window["moves"][4]["name"] == "stay");
}

#[test]
fn battleship_is_answered_in_the_boards_own_labels() {
    let client = Client::new();
    let board = ["  A B C D E", "1 . . O . .", "2 . X X . .", "3 . . . . ."];
    let mut request = json!({"rules": {"fleet": [3, 2]}, "board": board, "shots": ["A2 miss"]});
    assert_eq!(client.ask("battleship/odds", request.clone())["best"], json!([8]));
    request["shooter"] = json!("likeliest");
    let advice = client.ask("battleship/advise", request);
    assert_eq!([&advice["square"], &advice["cell"]], [&json!("D2"), &json!(8)]);

    let arena = json!({"rules": {"size": "2x1", "fleet": "2"}, "shooter": ["hunt"], "games": 3});
    assert_eq!(
        client.ask("battleship/arena", arena)["shooters"][0]["games_by_shots"],
        json!([0, 0, 3])
    );
}

#[test]
fn halite_takes_the_options_of_the_command() {
    let client = Client::new();
    let play = json!({"bots": ["greedy", "idle"], "width": 16, "height": 12, "seed": 4,
        "turn_limit": 20, "constants": {"INITIAL_ENERGY": 7000}, "override_names": ["Ada"]});
    let film = client.ask("halite/play", play);
    assert_eq!((&film["players"], list(&film["frames"]).len()), (&json!(["Ada", "idle"]), 21));
    assert_eq!(film["results"]["stats"]["1"]["score"], 7000);

    let game = &film["game"];
    let seen = json!({"game": game, "turn": 2, "player": 0, "channels": ["home"], "radius": 1});
    assert_eq!(client.ask("halite/observe", seen)["shape"], json!([1, 3, 3, 1]));
    let fed = client.ask("halite/feed", json!({"game": game, "player": 0, "bot": "greedy"}));
    assert_eq!((&fed["turns"], &fed["differing"]), (&json!(20), &json!(0)));
    assert!(client.export("halite", "gif", json!({"game": game, "every": 10})).starts_with(b"GIF"));
    let plain = client.export("halite", "json", json!({"game": game}));
    let files = json!([file("a.hlt", plain)]);
    assert_eq!(client.ask("halite/verify", json!({"files": files}))["replays"][0]["matches"], true);
    let made = client
        .ask("halite/dataset", json!({"files": files, "bot": "random", "games": 2, "size": "8x8"}));
    assert_eq!(made["train"]["games"], 3);
    assert_eq!(list(&made["files"]).last().unwrap()["name"], "dataset.json");
    let match_up =
        json!({"bots": ["random", "greedy"], "sizes": ["16x12"], "rounds": 2, "seed": 1});
    assert_eq!(client.ask("halite/tournament", match_up)["standings"][0]["bot"], "greedy");

    for (route, request, status, words) in [
        ("halite/play", json!({"bots": ["idle"], "turn_limit": 2001}), 413, "2000 turns"),
        ("halite/play", json!({"bots": ["idle"], "constants": "Cargo.toml"}), 400, "not given"),
        ("halite/tournament", json!({"bots": ["idle", "true"]}), 400, "no built-in bot `true`"),
        ("halite/tournament", json!({"results": "r.jsonl"}), 400, "unknown field `results`"),
        ("halite/dataset", json!({"bot": "random", "teacher": "true"}), 400, "no built-in bot"),
        ("halite/feed", json!({"game": game, "player": 0, "bot": "true"}), 400, "no built-in bot"),
    ] {
        client.assert_refuses(route, request, status, words);
    }
}
