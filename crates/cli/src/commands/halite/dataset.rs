//! `gridwise halite dataset`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwise_api::halite::{self, Source};
use gridwise_halite_io::dataset::{Folder, Split};

use super::all_bots;
use crate::output::{Output, grouped, table};
use crate::workspace::Workspace;

#[derive(Args)]
#[group(skip)]
pub(crate) struct Dataset {
    /// Replays, or folders of them
    #[arg(value_name = "REPLAY")]
    replays: Vec<PathBuf>,
    /// The folder to write; a dataset that is already there is replaced
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    request: halite::Dataset,
}

impl Dataset {
    pub(super) fn run(self, output: &Output) -> Result<()> {
        let workspace = Workspace::new(output, None::<PathBuf>)?;
        let replays = self.replays.into_iter().map(Source::File).collect();
        let (open, bots) = (|| Folder::open(&self.out), all_bots(&workspace)?);
        let written = self.request.run(replays, open, &bots, &workspace.context())?;
        output.note(format_args!("wrote {}", self.out.display()));
        let mut json = written.json();
        json["folder"] = self.out.to_string_lossy().into();
        let rows = [Split::Train, Split::Validation].map(|split| {
            [split.name().into()].into_iter().chain(written.totals(split).map(grouped)).collect()
        });
        output.answer(&json, |_| table(&["part", "games", "pairs", "bytes"], rows))
    }
}
