//! `gridwise wfc generate`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::Args;
use gridwise_api::wfc::{self, Generated, Status};
use gridwise_render::wfc::level_figure;
use serde_json::json;

use super::{Sources, outcome};
use crate::flags::{is_gif, map_name, picture_name};
use crate::output::{Outcome, Output, duration, flag, grouped, is_shown};
use crate::workspace::Workspace;

#[derive(Args)]
#[group(skip)]
pub(crate) struct Generate {
    /// Write a map (.txt, .csv, .png, .npy, .map, .tmx, .tmj, .json, .ldtk, .vox) or the collapse (.gif);
    /// repeatable
    #[arg(long, value_name = "FILE", value_parser = output_name)]
    out: Vec<PathBuf>,

    /// Also draw it, enlarged and with axes, to a .svg or .png; several make a contact sheet
    #[arg(long, value_name = "FILE", value_parser = picture_name)]
    picture: Option<PathBuf>,

    /// Follow this rough map, of any size and format, as closely as the rules allow
    #[arg(long, value_name = "MAP", help_heading = "Control")]
    guide: Option<PathBuf>,

    /// Keep what this map has drawn, and fill its holes: `?`, clear pixels or empty Tiled cells
    #[arg(long, value_name = "MAP", help_heading = "Control")]
    fill: Option<PathBuf>,

    #[command(flatten)]
    request: wfc::Several,

    #[command(flatten)]
    sources: Sources,
}

impl Generate {
    pub(super) fn run(mut self, output: &Output) -> Result<Outcome> {
        ensure!(
            self.request.generate.chunk.is_none() || !self.out.iter().any(|path| is_gif(path)),
            "a GIF shows one collapse, and a chunk is made of many: leave out --chunk"
        );
        let count = usize::from(self.request.count.unwrap_or(1));
        if let Some(path) = self.out.iter().find(|path| count > 1 && numbered(path, 0) == **path) {
            bail!(
                "{count} levels need {count} names, not {}: put {{n}} in it, as in --out 'level-{{n}}.tmx'",
                path.display()
            );
        }
        let names = (0..count).flat_map(|index| self.names(index));
        let workspace = Workspace::new(output, names.chain(self.picture.clone()))?;
        let workspace = workspace.editing(self.refilled());
        let (context, Sources { paths, options }) = (workspace.context(), &self.sources);
        let maps = [self.fill.as_deref(), self.guide.as_deref()];
        let request = &mut self.request.generate.request;
        let source = wfc::load_with_maps(paths, maps, options, request, &context)?;
        let levels = self.request.run(&source, &context)?;
        let mut reports = Vec::new();
        for (index, level) in levels.each.iter().enumerate() {
            let (mut report, files) = (level.json(), self.save(level, index, &workspace)?);
            if self.request.count.is_some() {
                report["files"] = json!(files);
            }
            reports.push(report);
        }
        if self.picture.is_some()
            && let Some(drawing) = levels.drawing(&wfc::title(paths), &source)?
        {
            workspace.save_drawing(self.picture.as_deref(), || drawing)?;
        }
        output.answer(&levels.json(reports), |terminal| {
            let is_saved = !self.out.is_empty() || self.picture.is_some();
            let text = |level: &Generated| {
                let shown = level
                    .map()
                    .filter(|map| is_shown(map, is_saved, terminal) && (count == 1 || !is_saved));
                let text = shown.map(|map| level_figure(map).text(terminal));
                text.unwrap_or_default() + &summary(level)
            };
            levels.each.iter().map(text).collect::<Vec<_>>().join("\n")
        })?;
        Ok(outcome(levels.status()))
    }

    /// The outputs of one level.
    fn names(&self, index: usize) -> Vec<PathBuf> {
        let name = |path: &PathBuf| {
            if self.request.count.is_some() { numbered(path, index) } else { path.clone() }
        };
        self.out.iter().map(name).collect()
    }

    /// Writes a level, if it is solved, and returns where.
    fn save(&self, answer: &Generated, index: usize, workspace: &Workspace) -> Result<Vec<String>> {
        let Some(map) = answer.map() else { return Ok(Vec::new()) };
        let paths = self.names(index);
        for path in &paths {
            if is_gif(path) {
                workspace.save(path, answer.gif(&workspace.context())?)?;
            } else {
                workspace.save_map(path, map)?;
            }
        }
        Ok(paths.iter().map(|path| path.display().to_string()).collect())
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
        None => {
            let version = answer.world_version.unwrap_or_default();
            format!("from cell {}, world version {version}", map.origin())
        }
    };
    format!("{status} {} in {time} with seed {} ({detail})", map.size(), answer.seed)
}

fn numbered(path: &Path, index: usize) -> PathBuf {
    path.to_str()
        .map_or(path.to_owned(), |name| name.replace("{n}", &(index + 1).to_string()).into())
}

fn output_name(text: &str) -> gridwise_formats::Result<PathBuf> {
    if is_gif(text.as_ref()) { Ok(text.into()) } else { map_name(text) }
}
