//! `gridwise halite tournament`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwise_api::halite::{self, Rated};
use gridwise_halite_io::tournament::Archive;

use super::all_bots;
use crate::output::{Output, grouped, table};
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
            let [bots, meetings] = rated.tables().map(|rows| {
                table(&Vec::from_iter(rows[0].iter().map(String::as_str)), rows[1..].to_vec())
            });
            let games = if rated.games.len() == 1 { "game" } else { "games" };
            format!("{} {games}\n{bots}\n{meetings}", grouped(rated.games.len()))
        })
    }
}
