//! Pictures of a game.

use std::num::NonZero;
use std::path::Path;

use gridwise_formats::files;
use gridwise_halite::{Channel, Replay, ShipId, State};
use gridwise_render::{Drawing, Figure, halite as draw};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::options::default_radius;
use crate::{Context, Error, Limit, Result};

/// Asks for a picture of a turn, a ship's window, the scores or the whole game.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct Show {
    /// Draw the board as the players saw it on this turn [default: the end]
    #[cfg_attr(feature = "clap", arg(long, value_name = "T"))]
    pub turn: Option<u32>,

    /// Draw the window that this ship sees
    #[cfg_attr(feature = "clap", arg(long, value_name = "ID"))]
    pub ship: Option<ShipId>,

    /// How far the ship's window reaches each way
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", requires = "ship"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().radius))]
    pub radius: u32,

    /// Draw only this channel of the ship's window
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    #[cfg_attr(feature = "clap", arg(value_parser = crate::words::one_of(Channel::FULL, Channel::name)))]
    pub channel: Option<Channel>,

    /// Draw each player's bank over time
    #[cfg_attr(feature = "clap", arg(long))]
    pub scores: bool,

    /// In a .gif, show only every Nth turn
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Self::default().every))]
    pub every: NonZero<u32>,
}

impl Default for Show {
    fn default() -> Self {
        let (radius, every) = (default_radius(), NonZero::<u32>::MIN);
        Self { turn: None, ship: None, radius, channel: None, scores: false, every }
    }
}

/// A moment of a replay.
#[derive(Clone, Debug)]
pub struct Shown<'a> {
    /// The state at that moment.
    pub state: State,
    /// The board or the window. There is none for the scores.
    pub figure: Option<Figure>,
    replay: &'a Replay,
}

impl Show {
    /// Draws the part of `replay` that is asked for.
    pub fn run<'a>(&self, replay: &'a Replay, context: &Context) -> Result<Shown<'a>> {
        let state = replay.state(self.turn.unwrap_or(replay.turns() + 1))?;
        if self.scores {
            if self.turn.is_some() || self.ship.is_some() || self.channel.is_some() {
                let error = Error::new("the scores are of the whole game");
                return Err(error.hint("they take no", ["turn", "ship", "channel"]));
            }
            return Ok(Shown { state, figure: None, replay });
        }
        if let Some(id) = self.ship.filter(|&id| state.ship(id).is_none()) {
            return Err(absence(replay, &state, id));
        }
        let figure = self.figure(&state, &draw::player_names(replay), replay.turns(), context)?;
        Ok(Shown { state, figure: Some(figure), replay })
    }

    /// The board or the window in a state of any game, which has these players and lasts `turns`.
    pub fn figure(
        &self,
        state: &State,
        names: &[String],
        turns: u32,
        context: &Context,
    ) -> Result<Figure> {
        let Some(id) = self.ship else {
            if self.channel.is_some() {
                return Err(
                    Error::new("a channel is part of a ship's window").hint("give", ["ship"])
                );
            }
            return Ok(draw::board(state, names, turns));
        };
        let ship = state.ship(id).ok_or_else(|| not_afloat(state, id))?;
        context.check(Limit::MapCells, (2 * self.radius as usize + 1).saturating_pow(2))?;
        match self.channel {
            Some(channel) => draw::channel(state, ship, self.radius, channel),
            None => draw::window(state, ship, self.radius),
        }
    }

    /// Refuses a file that could not hold what is asked for, so that no work is lost to it.
    pub fn check_output(&self, path: Option<&Path>) -> Result<()> {
        let is_part = self.turn.is_some() || self.ship.is_some() || self.scores;
        match path.map(|path| (path, files::extension(path))) {
            Some((path, ending)) if !["gif", "png", "svg"].contains(&ending.as_str()) => {
                let cause = "a picture's name must end in .svg or .png, or .gif for the whole game";
                Err(Error::new(cause).in_file(path))
            }
            Some((_, ending)) if ending == "gif" && is_part => {
                let error = Error::new("a .gif shows the whole game");
                Err(error.hint("write a .png or .svg for", ["turn", "ship", "scores"]))
            }
            Some((_, ending)) if ending == "gif" => Ok(()),
            _ if self.every.get() == 1 => Ok(()),
            _ => {
                Err(Error::new("only a .gif leaves out turns").hint("it is needed for", ["every"]))
            }
        }
    }

    /// The bytes of the picture, in the format that `path` ends in.
    pub fn encode_for(&self, shown: &Shown, path: &Path, context: &Context) -> Result<Vec<u8>> {
        self.check_output(Some(path))?;
        if files::extension(path) != "gif" {
            return shown.drawing().encode_for(path);
        }
        let (mut meter, total) = (context.budget.meter(), u64::from(shown.replay.turns()) + 1);
        draw::film(shown.replay, self.every.get(), |done| {
            context.host.progress(done.into(), total, "turns");
            Ok(meter.check()?)
        })
    }
}

pub(super) fn not_afloat(state: &State, id: ShipId) -> Error {
    Error::new(format!("ship {id} is not afloat on turn {}", state.turn()))
}

/// Why a ship cannot be shown, and when it could be.
fn absence(replay: &Replay, state: &State, id: ShipId) -> Error {
    let afloat = |turn: &usize| replay.frames[*turn].ships.iter().any(|ship| ship.id == id);
    let turns = || (1..replay.frames.len()).filter(afloat);
    match turns().next().zip(turns().next_back()) {
        Some((first, last)) => not_afloat(state, id)
            .hint(format!("it is on turns {first} to {last}, as with"), [("turn", first)]),
        None => Error::new(format!("there is no ship {id} in this game")),
    }
}

impl Shown<'_> {
    /// The figure, or the chart of the scores.
    pub fn drawing(&self) -> Drawing {
        self.figure.as_ref().map_or_else(|| draw::scores(self.replay).drawing(), Figure::drawing)
    }

    /// The players and their ships at that moment, and for the scores each bank over time.
    pub fn json(&self) -> Json {
        let Self { replay, state, .. } = self;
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
                "structures": Vec::from_iter(player.structures()),
                "ships": Json::from_iter(ships),
            })
        });
        let mut json = json!({
            "seed": replay.seed,
            "width": state.size().width(),
            "height": state.size().height(),
            "turns": replay.turns(),
            "turn": state.turn(),
            "players": Json::from_iter(players),
        });
        if self.figure.is_none() {
            let banks = |player| Json::from_iter(replay.banks(player));
            json["banks"] = (0..replay.seats.len()).map(banks).collect();
        }
        json
    }
}
