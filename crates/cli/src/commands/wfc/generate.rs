//! `gridwise wfc generate`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use gridwise_api::wfc::{self, Generated, Status};
use gridwise_formats::files;
use gridwise_render::wfc::level_figure;
use gridwise_wfc::WORLD_VERSION;

use super::{Sources, outcome};
use crate::flags::{map_name, picture_name};
use crate::output::{Outcome, Output, duration, flag, grouped};
use crate::workspace::Workspace;

/// A map that goes to a file is also shown in a terminal, if it has at most this many rows.
const MOST_ROWS_SHOWN: usize = 64;

#[derive(Args)]
#[group(skip)]
pub(crate) struct Generate {
    /// Write a map (.txt, .csv, .png, .npy, .map, .tmx, .tmj, .json, .vox) or the collapse (.gif);
    /// repeatable
    #[arg(long, value_name = "FILE", value_parser = output_name)]
    out: Vec<PathBuf>,

    /// Also draw it, enlarged and with axes, to a .svg or .png
    #[arg(long, value_name = "FILE", value_parser = picture_name)]
    picture: Option<PathBuf>,

    /// Keep what this map has drawn, and fill its holes: `?`, clear pixels or empty Tiled cells
    #[arg(long, value_name = "MAP", help_heading = "Control")]
    fill: Option<PathBuf>,

    #[command(flatten)]
    generate: wfc::Generate,

    #[command(flatten)]
    sources: Sources,
}

impl Generate {
    pub(super) fn run(mut self, output: &Output) -> Result<Outcome> {
        ensure!(
            self.generate.chunk.is_none() || !self.out.iter().any(|path| is_gif(path)),
            "a GIF shows one collapse, and a chunk is made of many: leave out --chunk"
        );
        let workspace = Workspace::new(output, self.out.iter().chain(&self.picture))?;
        let workspace = workspace.editing(self.refilled());
        let (context, Sources { paths, options }) = (workspace.context(), &self.sources);
        let source = match &self.fill {
            Some(fill) => {
                let (source, drawn) = wfc::load_with_fill(paths, fill, options, &context)?;
                self.generate.request.fill = Some(drawn);
                source
            }
            None => wfc::load(paths, options, &context)?,
        };
        let answer = self.generate.run(&source, &context)?;
        if let Some(map) = answer.map() {
            for path in &self.out {
                if is_gif(path) {
                    workspace.save(path, answer.gif(&context)?)?;
                } else {
                    workspace.save_map(path, map)?;
                }
            }
            let drawing = || wfc::figure(map, &wfc::title(paths), answer.seed).drawing();
            workspace.save_drawing(self.picture.as_deref(), drawing)?;
        }
        output.answer(&answer.json(), |terminal| {
            let shown = answer.map().filter(|map| {
                let rows = map.cells().len() / map.size().layer().width() as usize;
                let is_saved = !self.out.is_empty() || self.picture.is_some();
                !is_saved || (rows <= MOST_ROWS_SHOWN && terminal.color)
            });
            let text = shown.map(|map| level_figure(map).text(terminal));
            text.unwrap_or_default() + &summary(&answer)
        })?;
        Ok(outcome(Status::of(&answer.outcome).0))
    }

    /// The map to fill, if an output is a new version of it: not a picture, nor one of its levels.
    fn refilled(&self) -> Option<&Path> {
        let fill = self.fill.as_deref().filter(|_| self.sources.options.level.is_none())?;
        let is_fill = |out: &PathBuf| out.canonicalize().ok() == fill.canonicalize().ok();
        (!is_gif(fill) && self.out.iter().any(is_fill)).then_some(fill)
    }
}

fn summary(answer: &Generated) -> String {
    let (status, time) = (Status::of(&answer.outcome).0, duration(answer.seconds));
    let Some(map) = answer.map() else {
        let advice = answer.advice().map(|advice| advice.spelled(flag));
        return format!("{status} after {time}: {}", advice.unwrap_or_default());
    };
    let detail = match answer.stats() {
        Some(stats) => {
            format!("choices: {}, repairs: {}", grouped(stats.choices), grouped(stats.repairs))
        }
        None => format!("from cell {}, world version {WORLD_VERSION}", map.origin()),
    };
    format!("{status} {} in {time} with seed {} ({detail})", map.size(), answer.seed)
}

fn is_gif(path: &Path) -> bool {
    files::extension(path) == "gif"
}

fn output_name(text: &str) -> gridwise_formats::Result<PathBuf> {
    if is_gif(text.as_ref()) { Ok(text.into()) } else { map_name(text) }
}
