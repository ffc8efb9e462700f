//! What the official engine prints for `--results-as-json`.

use std::path::{Path, PathBuf};

use gridwise_formats::Result;
use gridwise_halite::{PlayerId, Replay};
use serde::Serialize;
use serde_json::ser::PrettyFormatter;
use serde_json::{Serializer, Value, json};

use super::snapshot;

/// A player about which there is something to log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ErrorLog {
    /// The player.
    pub player: PlayerId,
    /// Whether it was eliminated.
    pub eliminated: bool,
    /// Where its log was written, if it was.
    pub path: Option<PathBuf>,
}

/// The results of a game, with sorted keys and an indent of four.
pub fn results_to_json(
    replay: &Replay,
    replay_path: Option<&Path>,
    logs: &[ErrorLog],
) -> Result<String> {
    let (start, end) = (replay.state(1)?, replay.state(replay.turns() + 1)?);
    let standings = replay.statistics.iter().map(|it| json!({"rank": it.rank, "score": it.score}));
    let written =
        logs.iter().filter_map(|log| Some((log.player, log.path.as_ref()?.to_string_lossy())));
    let mut results = json!({
        "error_logs": by_player(written),
        "execution_time": replay.milliseconds,
        "final_snapshot": snapshot::encode(&end),
        "map_generator": "fractal",
        "map_height": start.size().height(),
        "map_seed": replay.seed,
        "map_total_halite": start.total_halite(),
        "map_width": start.size().width(),
        "stats": by_player(standings.enumerate()),
        "terminated": by_player(logs.iter().map(|log| (log.player, log.eliminated))),
    });
    if let Some(path) = replay_path {
        results["replay"] = path.to_string_lossy().into();
    }
    results.sort_all_objects();
    let mut text = Vec::new();
    results.serialize(&mut Serializer::with_formatter(
        &mut text,
        PrettyFormatter::with_indent(b"    "),
    ))?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

fn by_player(entries: impl Iterator<Item = (PlayerId, impl Into<Value>)>) -> Value {
    entries.map(|(player, value)| (player.to_string(), value)).collect()
}
