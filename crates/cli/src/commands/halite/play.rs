//! `gridwise halite play`, and `bot`.

use std::io;

use anyhow::Result;
use clap::{ArgAction, Args};
use gridwise_api::halite;
use gridwise_arena::{Entrant, protocol};
use gridwise_formats::Disk;
use gridwise_halite_io::{constants_to_json, results_to_json};
use gridwise_network::bots;
use gridwise_render::halite::player_names;

use super::records::RecordFlags;
use super::{all_bots, quiet_if_closed, standings};
use crate::output::Output;
use crate::workspace::Workspace;

#[derive(Args)]
#[group(skip)]
pub(crate) struct Play {
    /// Print the official engine's results object, as --json does
    #[arg(long)]
    results_as_json: bool,
    /// Also print each warning and the bots' standard error
    #[arg(short, long, action = ArgAction::Count)]
    verbosity: u8,
    /// Print the constants, and stop
    #[arg(long)]
    print_constants: bool,
    #[command(flatten)]
    request: halite::Play,
    #[command(flatten)]
    records: RecordFlags,
}

impl Play {
    pub(super) fn run(mut self, output: &Output) -> Result<()> {
        let workspace = Workspace::new(output, &self.records.out)?;
        let context = workspace.context();
        if self.print_constants {
            return output.line(constants_to_json(&self.request.rules.constants(&context)?));
        }
        self.records.prepare(output)?;
        let outcome = self.request.run(&all_bots(&workspace)?, &context)?;
        let (replay, names) = (&outcome.replay, player_names(&outcome.replay));
        for (player, log) in outcome.reports.iter().map(|report| report.log()).enumerate() {
            if self.verbosity > 0 && !log.is_empty() {
                output
                    .note(format_args!("player {player}, {}, has this log:\n{log}", names[player]));
            }
        }
        let (replay_path, logs) = self.records.save(&outcome)?;
        if self.results_as_json || output.is_json() {
            return output.line(results_to_json(replay, replay_path.as_deref(), &logs)?);
        }
        for path in replay_path.iter().chain(logs.iter().filter_map(|log| log.path.as_ref())) {
            output.note(format_args!("wrote {}", path.display()));
        }
        let (size, seed, turns) = (replay.halite.size(), replay.seed, replay.turns());
        output.print(&format!("{size}, seed {seed}, ended on turn {turns}\n{}", standings(replay)))
    }
}

#[derive(Args)]
pub(crate) struct Bot {
    #[arg(help = format!("A model's .onnx file, or a built-in bot: {}", Vec::from_iter(bots::names()).join(", ")))]
    name: String,
}

impl Bot {
    pub(super) fn run(self) -> Result<()> {
        let mut bot = Entrant::named(&self.name, &Disk)?.in_process()?;
        protocol::serve(&mut bot, io::stdin().lock(), io::stdout().lock()).map_err(quiet_if_closed)
    }
}
