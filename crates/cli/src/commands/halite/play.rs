//! `gridwise halite play`.

use anyhow::{Result, bail};
use clap::{ArgAction, Args};
use gridwise_arena::{Entrant, Fault, Outcome, bots};
use gridwise_grid::Size;
use gridwise_halite::{Constants, Game, default_side};
use gridwise_halite_io::{constants_to_json, results_to_json, snapshot};
use gridwise_render::halite::player_name;

use super::flags::{ClockFlags, RuleFlags, seed_or_fresh};
use super::records::RecordFlags;
use crate::output::Output;

#[derive(Args)]
pub(crate) struct Play {
    #[arg(value_name = "BOT", required_unless_present = "print_constants", help = bots_help())]
    bots: Vec<String>,
    /// Give the players these names, in order
    #[arg(short, long, value_name = "NAME")]
    override_names: Vec<String>,
    /// Print the official engine's results object, as --json does
    #[arg(long)]
    results_as_json: bool,
    /// Also print each warning and the bots' standard error
    #[arg(short, long, action = ArgAction::Count)]
    verbosity: u8,
    #[command(flatten)]
    rules: RuleFlags,
    /// Print the constants, and stop
    #[arg(long)]
    print_constants: bool,
    /// End the game at the first unpaid move or self-collision
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    map: MapFlags,
    #[command(flatten)]
    records: RecordFlags,
    #[command(flatten)]
    clock: ClockFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Map")]
struct MapFlags {
    /// The map's seed, below 2^32 [default: a fresh one, which is printed]
    #[arg(short, long, value_name = "N")]
    seed: Option<u32>,
    /// The map's size [default: the seed picks a side of 32, 40, 48, 56 or 64]
    #[arg(long, value_name = "WxH", conflicts_with_all = ["width", "height"])]
    size: Option<Size>,
    /// The map's width alone
    #[arg(long, value_name = "N")]
    width: Option<u32>,
    /// The map's height alone
    #[arg(long, value_name = "N")]
    height: Option<u32>,
    /// Make the map for this many players, though fewer play: 1, 2, 4, 8 or 16
    #[arg(short = 'n', long, value_name = "N")]
    players: Option<usize>,
    /// Only `fractal`, the contest's, is supported
    #[arg(short, long, value_name = "TYPE", default_value = "fractal")]
    map_type: String,
    /// Start from this `final_snapshot`, which gives the map, its size and its seed
    #[arg(long, value_name = "TEXT")]
    from_snapshot: Option<String>,
}

fn bots_help() -> String {
    let names = bots::names().collect::<Vec<_>>().join(", ");
    format!("For each player, a shell command, a model's .onnx file or a built-in bot: {names}")
}

impl Play {
    pub(super) fn run(self, output: &Output) -> Result<()> {
        let mut constants = self.rules.constants()?;
        if self.print_constants {
            return output.line(constants_to_json(&constants));
        }
        constants.strict |= self.strict;
        let game = self.map.game(self.bots.len(), constants, self.rules.turn_limit)?;
        let records = self.records.prepare(output)?;

        let entrants = self.bots.iter().map(|bot| Entrant::new(bot)).collect();
        let progress = output.progress(game.state().turns_left().into(), "turns");
        let mut outcome = self.clock.referee()?.play_with(game, entrants, |_| progress.inc(1))?;
        drop(progress);
        for (seat, name) in outcome.replay.seats.iter_mut().zip(&self.override_names) {
            seat.name.clone_from(name);
        }
        self.report(&outcome, output);

        let (replay_path, logs) = records.save(&outcome)?;
        let replay = &outcome.replay;
        if self.results_as_json || output.is_json() {
            return output.line(results_to_json(replay, replay_path.as_deref(), &logs)?);
        }
        for path in replay_path.iter().chain(logs.iter().filter_map(|log| log.path.as_ref())) {
            output.note(format_args!("wrote {}", path.display()));
        }
        let (size, seed, turns) = (replay.halite.size(), replay.seed, replay.turns());
        output.print(&format!(
            "{size}, seed {seed}, ended on turn {turns}\n{}",
            super::standings(replay)
        ))
    }

    /// Says on stderr who was eliminated and why.
    fn report(&self, outcome: &Outcome, output: &Output) {
        for (player, report) in outcome.reports.iter().enumerate() {
            let who = format!("player {player}, {},", player_name(&outcome.replay, player));
            if self.verbosity > 0 && !report.log().is_empty() {
                output.note(format_args!("{who} has this log:\n{}", report.log()));
            }
            if let Some(elimination) = &report.elimination {
                let command = &self.bots[player];
                output.warn(format_args!("player {player} (`{command}`) was {elimination}"));
                let last_words = report.stderr.lines().rfind(|line| !line.trim().is_empty());
                if let (Some(line), Fault::Exited(_) | Fault::Killed(_)) =
                    (last_words, &elimination.fault)
                {
                    let line: String = line.chars().filter(|c| !c.is_control()).take(200).collect();
                    output.note(format_args!("  its last words: {line}"));
                }
            }
            if let Some((turn, warning)) =
                report.warnings.first().filter(|_| outcome.replay.constants.strict)
            {
                output
                    .warn(format_args!("{who} stopped the strict game on turn {turn}: {warning}"));
            }
        }
    }
}

impl MapFlags {
    fn game(&self, players: usize, constants: Constants, turn_limit: Option<u32>) -> Result<Game> {
        match self.map_type.as_str() {
            "fractal" => {}
            name @ ("basic" | "blur_tile") => {
                bail!(
                    "the map type `{name}` is not supported: only `fractal`, which the contest used, is"
                )
            }
            name => bail!("there is no map type `{name}`: use `fractal`"),
        }
        if let Some(text) = self.from_snapshot.as_deref().filter(|text| !text.is_empty()) {
            let state = snapshot::decode(text, constants, turn_limit);
            return Ok(Game::from_state(state.map_err(|error| error.in_file("--from-snapshot"))?));
        }
        let seed = seed_or_fresh(self.seed)?;
        let [width, height] =
            [self.width, self.height].map(|side| side.unwrap_or(default_side(seed)));
        let size = self.size.map_or_else(|| Size::new(width, height), Ok)?;
        let game = Game::builder().seed(seed).size(size).players(players).constants(constants);
        let game = self.players.into_iter().fold(game, |game, count| game.map_players(count));
        Ok(turn_limit.into_iter().fold(game, |game, turns| game.turn_limit(turns)).build()?)
    }
}
