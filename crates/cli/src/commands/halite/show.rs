//! `gridwise halite show`, and `observe`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use gridwise_api::halite::{self, read_replay};
use gridwise_formats::disk::AtomicFile;
use gridwise_formats::files::extension;
use gridwise_halite::Replay;
use gridwise_render::halite::player_names;

use super::standings;
use crate::output::{Output, grouped, table};
use crate::workspace::Workspace;

#[derive(Args)]
#[group(skip)]
pub(crate) struct Show {
    /// A replay
    replay: PathBuf,
    #[command(flatten)]
    request: halite::Show,
    /// Also draw it to a .svg or .png; a .gif gets the whole game
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Show {
    pub(super) fn run(self, output: &Output) -> Result<()> {
        let Self { request, out, .. } = &self;
        request.check_output(out.as_deref())?;
        let workspace = Workspace::new(output, out)?;
        let context = workspace.context();
        let replay = read_replay(&self.replay, &context)?;
        let shown = request.run(&replay, &context).map_err(|error| error.in_file(&self.replay))?;
        if let Some(path) = out {
            workspace.save(path, request.encode_for(&shown, path, &context)?)?;
        }
        output.answer(&shown.json(), |terminal| match &shown.figure {
            None => bank_lines(&replay),
            Some(figure) if request.turn.or(request.ship).is_some() => figure.text(terminal),
            Some(_) if out.as_deref().is_some_and(|path| extension(path) == "gif") => {
                standings(&replay)
            }
            Some(figure) => format!("{}\n{}", figure.text(terminal), standings(&replay)),
        })
    }
}

/// Each player's bank over time as a line of bars, on one scale.
fn bank_lines(replay: &Replay) -> String {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    const COLUMNS: usize = 50;
    let all = (0..replay.seats.len()).flat_map(|player| replay.banks(player));
    let richest = all.fold(1, u64::max);
    let rows = player_names(replay).into_iter().enumerate().map(|(player, name)| {
        let banks: Vec<_> = replay.banks(player).collect();
        let bank = |column| banks[column * (banks.len() - 1) / (COLUMNS - 1)];
        let bar = |column| BARS[((7 * bank(column) + richest / 2) / richest) as usize];
        vec![player.to_string(), name, (0..COLUMNS).map(bar).collect(), grouped(bank(COLUMNS - 1))]
    });
    let span = format!("bank, from the start to turn {}", replay.turns());
    table(&["player", "name", &span, "at the end"], rows)
}

#[derive(Args)]
#[group(skip)]
pub(crate) struct Observe {
    /// A replay
    replay: PathBuf,
    /// The turn, from 1: the state in which its moves were chosen is written
    #[arg(long, value_name = "T")]
    turn: u32,
    /// The .npy to write: float32 [ships, rows, columns, channels], ships by ascending id
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    request: halite::Observe,
}

impl Observe {
    pub(super) fn run(self, output: &Output) -> Result<()> {
        let out = self.out.display();
        ensure!(extension(&self.out) == "npy", "{out}: an array's name must end in .npy");
        let workspace = Workspace::new(output, [&self.out])?;
        let blame = |error: gridwise_api::Error| error.in_file(&self.replay);
        let replay = read_replay(&self.replay, &workspace.context())?;
        let state = replay.state(self.turn).map_err(|error| blame(error.into()))?;
        let mut seen = self.request.run(&state, &workspace.context()).map_err(blame)?;
        let mut file = AtomicFile::create(&self.out)?;
        seen.write_npy(|bytes| file.append(bytes))?;
        file.commit()?;
        let mut json = seen.json();
        json["file"] = out.to_string().into();
        let channels =
            Vec::from_iter(seen.channels.iter().map(|channel| channel.name())).join(", ");
        output.answer(&json, |_| {
            format!("wrote {out}: float32 {:?}, with the channels {channels}", seen.shape)
        })
    }
}
