//! One game.

use gridwise_arena::{Fault, Outcome};
use gridwise_grid::Size;
use gridwise_halite::{Game, default_side};
use gridwise_halite_io::snapshot;
use serde::Deserialize;

use super::games::{entrants, seats};
use super::options::{build, check_game};
use super::{Clock, Roster, Rules};
use crate::{Context, Error, Result, spelling};

/// Asks for a game.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct Play {
    /// A bot for each player
    #[cfg_attr(feature = "clap", arg(value_name = "BOT", help = bots_help("For each player")))]
    pub bots: Vec<String>,

    /// Give the players these names, in order
    #[cfg_attr(feature = "clap", arg(short, long, value_name = "NAME"))]
    #[serde(deserialize_with = "spelling::values")]
    pub override_names: Vec<String>,

    /// End the game at the first unpaid move or self-collision
    #[cfg_attr(feature = "clap", arg(long))]
    pub strict: bool,

    /// The rules.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub rules: Rules,

    /// The map.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub map: MapOptions,

    /// The time limits.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub clock: Clock,
}

/// What a game is played on.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Map"))]
pub struct MapOptions {
    /// The map's seed, below 2^32 [default: a fresh one, which is printed]
    #[cfg_attr(feature = "clap", arg(short, long, value_name = "N"))]
    pub seed: Option<u32>,

    /// The map's size [default: the seed picks a side of 32, 40, 48, 56 or 64]
    #[cfg_attr(feature = "clap", arg(long, value_name = "WxH"))]
    pub size: Option<Size>,

    /// The map's width alone
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub width: Option<u32>,

    /// The map's height alone
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub height: Option<u32>,

    /// Make the map for this many players, though fewer play: 1, 2, 4, 8 or 16
    #[cfg_attr(feature = "clap", arg(short = 'n', long, value_name = "N"))]
    pub players: Option<usize>,

    /// Only the contest's is supported [default: fractal]
    #[cfg_attr(feature = "clap", arg(short, long, value_name = "TYPE"))]
    pub map_type: Option<String>,

    /// Start from this `final_snapshot`, which gives the map, its size and its seed
    #[cfg_attr(feature = "clap", arg(long, value_name = "TEXT"))]
    pub from_snapshot: Option<String>,
}

#[cfg(feature = "clap")]
pub(super) fn bots_help(whom: &str) -> String {
    let names = gridwise_network::bots::names().collect::<Vec<_>>().join(", ");
    format!("{whom}, a shell command, a model's .onnx file or a built-in bot: {names}")
}

impl Play {
    /// The start of such a game for this many players.
    pub fn start(&self, players: usize, context: &Context) -> Result<Game> {
        let Self { map, rules, .. } = self;
        let mut constants = rules.constants(context)?;
        constants.strict |= self.strict;
        if let Some(name) = map.map_type.as_ref().filter(|&name| name != "fractal") {
            let cause = "only `fractal`, which the contest used, is";
            return Err(Error::new(format!("the map type `{name}` is not supported: {cause}")));
        }
        if let Some(text) = map.from_snapshot.as_deref().filter(|text| !text.is_empty()) {
            let state = snapshot::decode(text, constants, rules.turn_limit)
                .map_err(|error| error.hint("check", ["from_snapshot"]))?;
            check_game(state.size(), state.turn_limit(), context)?;
            return Ok(Game::from_state(state));
        }
        let seed = map.seed.unwrap_or_else(|| context.host.fresh_seed());
        let side = |given: Option<u32>| given.unwrap_or_else(|| default_side(seed));
        let size = match (map.size, map.width.or(map.height)) {
            (None, _) => Size::new(side(map.width), side(map.height))?,
            (Some(size), None) => size,
            (Some(_), Some(_)) => {
                return Err(Error::new("a side is given twice").hint("leave out", ["size"]));
            }
        };
        let game =
            Game::builder().seed(seed).players(players).map_players(map.players.unwrap_or(0));
        build(game, size, constants, rules.turn_limit, context)
    }

    /// Plays it, with a warning for each bot that is eliminated or stops a strict game.
    pub fn run(&self, roster: &dyn Roster, context: &Context) -> Result<Outcome> {
        let game = self.start(seats(&self.bots)?, context)?;
        let (referee, turns) = (self.clock.limits()?.referee(context), game.state().turn_limit());
        if self.override_names.len() > self.bots.len() {
            let (names, bots) = (self.override_names.len(), self.bots.len());
            context.warn(format!("there are {names} names for {bots} bots"));
        }
        let mut outcome = referee.play_with(game, entrants(&self.bots, roster)?, |game| {
            let done = if game.is_over() { turns } else { game.state().turn() - 1 };
            context.host.progress(done.into(), turns.into(), "turns");
        })?;
        for (seat, name) in outcome.replay.seats.iter_mut().zip(&self.override_names) {
            seat.name.clone_from(name);
        }
        self.warn(&outcome, context);
        Ok(outcome)
    }

    fn warn(&self, outcome: &Outcome, context: &Context) {
        for (player, (bot, report)) in self.bots.iter().zip(&outcome.reports).enumerate() {
            if let Some(elimination) = &report.elimination {
                let mut warning = format!("player {player} (`{bot}`) was {elimination}");
                if let Fault::Exited(_) | Fault::Killed(_) = elimination.fault
                    && let Some(line) = report.stderr.lines().rfind(|line| !line.trim().is_empty())
                {
                    warning += "; its last words: ";
                    warning.extend(line.chars().filter(|c| !c.is_control()).take(200));
                }
                context.warn(warning);
            }
            if outcome.replay.constants.strict
                && let Some((turn, slip)) = report.warnings.first()
            {
                let who = format!("player {player} (`{bot}`)");
                context.warn(format!("{who} stopped the strict game on turn {turn}: {slip}"));
            }
        }
    }
}
