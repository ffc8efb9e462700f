//! `gridwise halite tournament`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwise_api::halite::{self, Rated};
use gridwise_halite_io::tournament::Archive;
use gridwise_render::counted;

use super::all_bots;
use crate::output::{Output, headed};
use crate::workspace::Workspace;

#[derive(Args)]
#[group(skip)]
pub(crate) struct Tournament {
    /// Add each game to this JSON Lines file, and skip those that it has. With no bots, show its
    /// standings
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// Save each game's replay in this folder
    #[arg(short = 'i', long, value_name = "DIR", requires = "bots")]
    replay_directory: Option<PathBuf>,
    #[command(flatten)]
    request: halite::Tournament,
}

impl Tournament {
    pub(super) fn run(self, output: &Output) -> Result<()> {
        let workspace = Workspace::new(output, None::<PathBuf>)?;
        let rated = match self.results {
            Some(path) if self.request.bots.is_empty() => Rated::read(&path, &workspace.context())?,
            results => {
                let mut archive = Archive::new(results, self.replay_directory);
                self.request.run(&mut archive, &all_bots(&workspace)?, &workspace.context())?
            }
        };
        output.answer(&rated.json(), |_| {
            let [bots, meetings] = rated.tables().each_ref().map(headed);
            format!(
                "{}
{bots}
{meetings}",
                counted(rated.games.len() as u64, "game")
            )
        })
    }
}
