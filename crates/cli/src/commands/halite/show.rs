//! `gridwise halite show`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use gridwise_formats::{disk, files};
use gridwise_halite::{Channel, Observer, Replay, ShipId, State};
use gridwise_render::halite::{self as draw, player_name};
use gridwise_render::{Drawing, Figure};
use serde_json::{Value, json};

use super::{blame, load, standings};
use crate::output::{Output, grouped, table};
use crate::words;

#[derive(Args)]
pub(crate) struct Show {
    /// A replay
    replay: PathBuf,
    /// Draw the board as the players saw it on this turn [default: the end]
    #[arg(long, value_name = "T")]
    turn: Option<u32>,
    /// Draw the window that this ship sees
    #[arg(long, value_name = "ID")]
    ship: Option<ShipId>,
    /// How far the ship's window reaches each way
    #[arg(long, value_name = "N", requires = "ship", default_value_t = Observer::DEFAULT_RADIUS)]
    radius: u32,
    /// Draw only this channel of the ship's window
    #[arg(long, value_name = "NAME", requires = "ship", value_parser = words::channels())]
    channel: Option<Channel>,
    /// Draw each player's bank over time
    #[arg(long, conflicts_with_all = ["turn", "ship"])]
    scores: bool,
    /// Also draw it to a .svg or .png; a .gif gets the whole game
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// In a .gif, show only every Nth turn
    #[arg(long, value_name = "N", requires = "out", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    every: u32,
}

impl Show {
    pub(super) fn run(self, output: &Output) -> Result<()> {
        let film = self.out.as_deref().filter(|path| files::extension(path) == "gif");
        match (film, &self.out) {
            (Some(_), _) => ensure!(
                self.turn.is_none() && self.ship.is_none() && !self.scores,
                "a .gif shows the whole game: for --turn, --ship or --scores, write a .png or .svg"
            ),
            (None, Some(path)) => Drawing::check_name(path)
                .map_err(|error| anyhow!("{error}; or .gif for the whole game"))?,
            (None, None) => {}
        }
        ensure!(film.is_some() || self.every == 1, "--every is for a .gif");
        let replay = load(&self.replay)?;
        let state = blame(&self.replay, replay.state(self.turn.unwrap_or(replay.turns() + 1)))?;
        let mut json = summary(&replay, &state);
        if let Some(path) = film {
            self.save_film(&replay, path, output)?;
            return output.answer(&json, |_| standings(&replay));
        }
        if self.scores {
            json["banks"] = (0..replay.seats.len())
                .map(|player| Value::from_iter(replay.banks(player)))
                .collect();
            output.save_drawing(self.out.as_deref(), || draw::scores(&replay).drawing())?;
            return output.answer(&json, |_| bank_lines(&replay));
        }
        let figure = self.figure(&replay, &state)?;
        output.save_drawing(self.out.as_deref(), || figure.drawing())?;
        output.answer(&json, |terminal| match (self.turn, self.ship) {
            (None, None) => format!("{}\n{}", figure.text(terminal), standings(&replay)),
            _ => figure.text(terminal),
        })
    }

    fn figure(&self, replay: &Replay, state: &State) -> Result<Figure> {
        let Some(id) = self.ship else { return Ok(draw::board(replay, state)) };
        let ship = state
            .ship(id)
            .ok_or_else(|| anyhow!("{}: {}", self.replay.display(), absence(replay, state, id)))?;
        Ok(match self.channel {
            Some(channel) => draw::channel(state, ship, self.radius, channel)?,
            None => draw::window(state, ship, self.radius)?,
        })
    }

    fn save_film(&self, replay: &Replay, path: &Path, output: &Output) -> Result<()> {
        let mut file = disk::AtomicFile::create(path)?;
        let progress = output.progress(u64::from(replay.turns()) + 1, "turns");
        let count = || {
            progress.inc(1);
            Ok(())
        };
        file.append(&draw::film(replay, self.every, count)?)?;
        file.commit()?;
        drop(progress);
        output.note(format_args!("wrote {}", path.display()));
        Ok(())
    }
}

/// Why a ship cannot be shown, and when it could be.
fn absence(replay: &Replay, state: &State, id: ShipId) -> String {
    let afloat = |turn: &usize| replay.frames[*turn].ships.iter().any(|ship| ship.id == id);
    let turns = || (1..replay.frames.len()).filter(afloat);
    match turns().next().zip(turns().next_back()) {
        Some((first, last)) => format!(
            "ship {id} is not afloat on turn {}: give a --turn from {first} to {last}",
            state.turn()
        ),
        None => format!("there is no ship {id} in this game: --json lists the ships of a turn"),
    }
}

/// Each player's bank over time as a line of bars, on one scale.
fn bank_lines(replay: &Replay) -> String {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    const COLUMNS: usize = 50;
    let banks: Vec<Vec<u64>> =
        (0..replay.seats.len()).map(|player| replay.banks(player).collect()).collect();
    let richest = banks.iter().flatten().fold(1, |most, &bank| bank.max(most));
    let row = |(player, banks): (usize, &Vec<u64>)| {
        let bank = |column| banks[column * (banks.len() - 1) / (COLUMNS - 1)];
        let bars =
            (0..COLUMNS).map(|column| BARS[((7 * bank(column) + richest / 2) / richest) as usize]);
        vec![
            player.to_string(),
            player_name(replay, player),
            bars.collect(),
            grouped(bank(COLUMNS - 1)),
        ]
    };
    let span = format!("bank, from the start to turn {}", replay.turns());
    table(&["player", "name", &span, "at the end"], banks.iter().enumerate().map(row))
}

fn summary(replay: &Replay, state: &State) -> Value {
    let players = replay.seats.iter().zip(&replay.statistics).zip(state.players());
    let players = players.map(|((seat, result), player)| {
        let ships = player.ships().iter().map(|ship| {
            let (x, y) = (ship.position.x, ship.position.y);
            json!({"id": ship.id, "x": x, "y": y, "cargo": ship.cargo, "inspired": ship.inspired})
        });
        json!({
            "name": seat.name,
            "rank": result.rank,
            "score": result.score,
            "bank": player.bank(),
            "structures": Value::from_iter(player.structures().map(|at| [at.x, at.y])),
            "ships": Value::from_iter(ships),
        })
    });
    json!({
        "seed": replay.seed,
        "width": state.size().width(),
        "height": state.size().height(),
        "turns": replay.turns(),
        "turn": state.turn(),
        "players": Value::from_iter(players),
    })
}
