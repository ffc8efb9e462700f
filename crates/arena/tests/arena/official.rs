//! The official engine's games, played again here by processes that send the same lines.

use std::fs;
use std::path::Path;

use gridwise_arena::{Entrant, Outcome, Referee};
use gridwise_halite::{Command, Game, Replay};
use gridwise_halite_io::replay::{self, Compression};
use gridwise_halite_io::{ErrorLog, results_to_json};
use serde_json::Value;

/// A player's name and then its lines: as it sent them where that is known, bad ones included.
fn script(file: &Path, recorded: &Replay, player: usize) -> Vec<String> {
    if recorded.seats[player].bank == 0 {
        return Vec::new();
    }
    let spelt =
        |commands: &[Command]| commands.iter().map(|command| format!("{command} ")).collect();
    let replies: Vec<String> = match fs::read(file.with_extension("replies.json")) {
        Ok(json) => serde_json::from_value(parse(&json)[player.to_string()].take()).unwrap(),
        Err(_) => (1..).map_while(|turn| recorded.commands(turn, player).map(spelt)).collect(),
    };
    [recorded.seats[player].name.clone()].into_iter().chain(replies).collect()
}

/// Plays the game again. `bot` makes a player's command from its id and its script's path.
fn play_again(file: &Path, bot: impl Fn(usize, &str) -> String) -> Outcome {
    let (recorded, folder) =
        (replay::load(&gridwise_formats::Disk, file).unwrap(), tempfile::tempdir().unwrap());
    let entrant = |player: usize| {
        let path = folder.path().join(player.to_string());
        fs::write(
            &path,
            script(file, &recorded, player)
                .iter()
                .flat_map(|line| [line, "\n"])
                .collect::<String>(),
        )
        .unwrap();
        Entrant::Command(bot(player, path.to_str().unwrap()))
    };
    let mut game = Game::builder()
        .seed(recorded.seed)
        .size(recorded.halite.size())
        .players(recorded.seats.len());
    if recorded.constants.min_turns != 400 {
        game = game.turn_limit(recorded.constants.min_turns);
    }
    Referee::new()
        .play(game.build().unwrap(), (0..recorded.seats.len()).map(entrant).collect())
        .unwrap()
}

/// Says its whole script at once, which the protocol allows, and then only listens.
fn reciter(_: usize, script: &str) -> String {
    format!("cat {script}; exec cat >/dev/null")
}

fn parse(json: &[u8]) -> Value {
    serde_json::from_slice(json).unwrap()
}

/// A replay's JSON without its time, and with every list sorted whose order means nothing.
fn normal_replay(json: &[u8]) -> Value {
    fn sort(list: &mut Value) {
        list.as_array_mut().unwrap().sort_by_cached_key(Value::to_string);
    }
    let mut replay = parse(json);
    replay["game_statistics"]["execution_time"].take();
    for player in replay["game_statistics"]["player_statistics"].as_array_mut().unwrap() {
        sort(&mut player["halite_per_dropoff"]);
    }
    for frame in replay["full_frames"].as_array_mut().unwrap() {
        sort(&mut frame["cells"]);
        let events = frame["events"].as_array_mut().unwrap();
        events.iter_mut().filter_map(|event| event.get_mut("ships")).for_each(sort);
        for wrecks in
            events.chunk_by_mut(|one, next| one["ships"].is_array() && next["ships"].is_array())
        {
            wrecks.sort_by_cached_key(Value::to_string);
        }
    }
    replay
}

/// Results without their time and paths, and with each player's ships sorted in the snapshot.
fn normal_results(json: &[u8]) -> Value {
    let mut results = parse(json);
    results["execution_time"].take();
    results["replay"].take();
    results["error_logs"].as_object_mut().unwrap().values_mut().for_each(|path| _ = path.take());
    let snapshot = results["final_snapshot"].as_str().unwrap().split(';');
    let mut parts: Vec<Vec<&str>> = snapshot.map(|part| part.split(',').collect()).collect();
    parts.iter_mut().skip(6).step_by(4).for_each(|ships| ships.sort_unstable());
    results["final_snapshot"] = serde_json::to_value(parts).unwrap();
    results
}

#[test]
fn every_game_gives_the_official_replay_and_results() {
    let Some(folder) = gridwise_testkit::data("halite/replays") else { return };
    let mut files = gridwise_testkit::files(&folder, "hlt");
    files.retain(|file| file.with_extension("results.json").exists());
    assert_eq!(files.len(), 27);
    for file in files {
        let Outcome { replay, reports, .. } = play_again(&file, reciter);
        let ours = normal_replay(&replay::encode(&replay, Compression::None));
        let official = normal_replay(&zstd::decode_all(&fs::read(&file).unwrap()[..]).unwrap());
        for (key, value) in official.as_object().unwrap() {
            assert!(ours[key] == *value, "{}: {key}", file.display());
        }

        let logs = reports.iter().enumerate().filter(|(_, report)| !report.log().is_empty());
        let logs: Vec<_> = logs
            .map(|(player, report)| ErrorLog {
                player,
                eliminated: report.elimination.is_some(),
                path: Some("log".into()),
            })
            .collect();
        let ours = normal_results(results_to_json(&replay, Some(&file), &logs).unwrap().as_bytes());
        let official = normal_results(&fs::read(file.with_extension("results.json")).unwrap());
        for (key, value) in official.as_object().unwrap() {
            assert_eq!(&ours[key], value, "{}: {key}", file.display());
        }
    }
}

/// The lines sent to a bot of a two-player game on 32x32, with each list of ships or cells sorted.
fn normal_transcript(text: &str) -> Vec<&str> {
    let mut lines: Vec<_> = text.lines().collect();
    let mut at = 37;
    while at < lines.len() {
        at += 1;
        for (field, is_player) in [(1, true), (1, true), (0, false)] {
            let counts: Vec<usize> =
                lines[at].split(' ').map(|number| number.parse().unwrap()).collect();
            lines[at + 1..][..counts[field]].sort_unstable();
            at += 1 + counts[field] + if is_player { counts[2] } else { 0 };
        }
    }
    lines
}

#[test]
fn a_bot_is_sent_the_official_transcript_live_and_from_the_replay() {
    let Some(file) = gridwise_testkit::data("halite/replays/16-32-2p-transcript.hlt") else {
        return;
    };
    let transcript = fs::read_to_string(file.with_extension("transcript.txt")).unwrap();
    let official: String =
        transcript.split_inclusive('\n').filter_map(|line| line.strip_prefix("< ")).collect();
    let heard = tempfile::NamedTempFile::new().unwrap();
    // Player 0 keeps its last line back until it has written down all that it was sent.
    play_again(&file, |player, script| {
        match (player, official.lines().count(), heard.path().display()) {
            (0, lines, heard) => {
                format!("sed '$d' {script}; head -n {lines} > {heard}; tail -n 1 {script}")
            }
            _ => reciter(player, script),
        }
    });
    assert_eq!(
        normal_transcript(&fs::read_to_string(heard.path()).unwrap()),
        normal_transcript(&official)
    );

    let mut fed = Vec::new();
    gridwise_arena::protocol::write_transcript(
        &replay::load(&gridwise_formats::Disk, &file).unwrap(),
        0,
        u32::MAX,
        &mut fed,
    )
    .unwrap();
    assert_eq!(normal_transcript(str::from_utf8(&fed).unwrap()), normal_transcript(&official));
}
