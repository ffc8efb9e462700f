//! Every flag of the command is a key over HTTP, except paths and the commands of bots.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use crate::client::{Client, Reply};

const COMMANDS: &str = include_str!("../../../cli/tests/cli/surface.txt");

/// Files of the server's machine, and how the command prints or saves.
const LOCAL: &str = "out picture save results constants_file replay_directory memory plain version \
                     verbosity print_constants results_as_json no_compression no_logs no_replay";

/// The flags that say how a map is read. `/grid/read` takes them, and gives the level for the others.
const READING: &str = "cost labels layout level tiles wall";

/// Battleship's rules, which are the keys of `rules`.
const RULES: &str = "axes fleet named_hits preset salvo sinkings size touching";

/// The flags of each command, by its route.
fn flags() -> BTreeMap<String, Vec<String>> {
    let mut flags = BTreeMap::<_, Vec<_>>::new();
    for line in COMMANDS.lines() {
        let words: Vec<_> = line.split([' ', ';', '.']).collect();
        let [_, group, command, flag, ..] = words[..] else { continue };
        let Some(flag) = flag.strip_prefix("--").filter(|_| !command.starts_with('-')) else {
            continue;
        };
        let route = match (group, command) {
            ("grid", "show" | "convert") => "grid/read".into(),
            ("grid", _) if is_among(flag, READING) => "grid/read".into(),
            ("battleship", "play") => "battleship/duel".into(),
            _ => format!("{group}/{command}"),
        };
        flags.entry(route).or_default().push(flag.replace('-', "_"));
    }
    flags
}

/// What the route says of a request with `key`, whose value fits no option, so that no work is done.
fn refusal(client: &Client, route: &str, mut request: Json, key: &str) -> String {
    let is_rule = route.starts_with("battleship") && is_among(key, RULES);
    let object = if is_rule { &mut request["rules"] } else { &mut request };
    object[key] = json!([[[{"!": []}]]]);
    let reply = Reply::of(client.start(route, &request.to_string()));
    assert_eq!(reply.status, 400, "{route} {key}: {}", reply.body);
    reply.json()["error"].as_str().unwrap().to_owned()
}

fn is_among(word: &str, words: &str) -> bool {
    words.split_whitespace().any(|it| it == word)
}

#[test]
fn each_flag_is_a_key() {
    let (client, mut missing) = (Client::new(), Vec::new());
    let game = client.ask("halite/play", json!({"bots": ["idle"], "turn_limit": 1}));
    let required = json!({
        "files": [], "level": client.level("..\n"), "size": "2x2", "cell": 0, "at": [0, 0], "from": 0,
        "plan": "a",
        "to": 0, "list": "a", "scen": "a", "game": game["game"], "player": 0, "turn": 0,
        "kind": "maze",
    });
    for (route, flags) in flags() {
        // An unknown key may be noticed only when no key is missing.
        let mut request = json!({});
        loop {
            let said = refusal(&client, &route, request.clone(), "no_such_flag");
            if said.starts_with("unknown field `no_such_flag`") {
                break;
            }
            let key = said.strip_prefix("missing field `").and_then(|it| it.strip_suffix('`'));
            let key = key.filter(|&key| required.get(key).is_some() && request.get(key).is_none());
            let key = key.unwrap_or_else(|| panic!("{route}: {said}"));
            request[key] = required[key].clone();
        }
        for flag in flags.iter().filter(|flag| !is_among(flag, LOCAL)) {
            let key = match (route.as_str(), flag.as_str()) {
                ("grid/neighbors", "at") => "cell",
                (_, "rules") => "preset",
                (_, flag) => flag,
            };
            let said = refusal(&client, &route, request.clone(), key);
            if said.starts_with(&format!("unknown field `{key}`")) {
                missing.push(format!("{route} {flag}"));
            }
        }
    }
    assert!(missing.is_empty(), "these flags are no keys: {missing:#?}");
}
