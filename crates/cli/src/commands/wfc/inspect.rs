//! `gridwise wfc inspect`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwise_formats::text::{listed, quoted};
use gridwise_grid::Dir;
use gridwise_level::Source;
use gridwise_render::Terminal;
use gridwise_render::wfc::RuleSheet;
use serde_json::{Value as Json, json};

use super::source::SourceFlags;
use crate::flags::picture_name;
use crate::output::{Outcome, Output, table};

const MOST_SHOWN: usize = RuleSheet::MOST_SHOWN;
const MOST_WARNINGS: usize = 10;

#[derive(Args)]
pub(crate) struct Inspect {
    /// Draw each tile with its neighbours to a .svg or .png
    #[arg(long, value_name = "FILE", value_parser = picture_name)]
    out: Option<PathBuf>,

    /// Only this tile, or the pattern with this number, with all its neighbours; repeatable
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    tile: Vec<String>,

    #[command(flatten)]
    source: SourceFlags,
}

struct Inspection<'a> {
    source: &'a Source,
    sheet: RuleSheet<'a>,
    dead_ends: Vec<(usize, Dir)>,
}

impl Inspect {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let source = self.source.load(output)?;
        let dead_ends = source.rules().dead_ends();
        let rules = Inspection { source: &source, sheet: RuleSheet::new(&source)?, dead_ends };
        let (count, is_chosen) = (source.rules().tile_count(), !self.tile.is_empty());
        let tiles = if is_chosen { source.select_tiles(&self.tile)? } else { (0..count).collect() };
        let shown = if is_chosen { &tiles } else { &tiles[..count.min(MOST_SHOWN)] };
        let mut caption = rules.sheet.caption();
        if shown.len() < tiles.len() {
            caption += &format!("; the first {MOST_SHOWN} are shown, and --tile shows others");
        }
        if self.out.is_some() {
            let drawing = rules.sheet.drawing(&self.source.name(), &caption, shown)?;
            output.save_drawing(self.out.as_deref(), || drawing)?;
        }
        let json = if output.is_json() { rules.json(&tiles) } else { Json::Null };
        output.answer(&json, |terminal| {
            let body = match is_chosen {
                true => shown.iter().map(|&tile| rules.neighborhood(tile, terminal)).collect(),
                false => rules.overview(shown, terminal),
            };
            format!("{body}{}: {caption}", self.source.name())
        })?;
        rules.warn(output);
        Ok(Outcome::Answered)
    }
}

impl Inspection<'_> {
    fn is_overlapping(&self) -> bool {
        self.source.rules().pattern_size() > 1
    }

    fn neighbors(&self, tile: usize, dir: Dir) -> Vec<usize> {
        self.source.rules().neighbors(tile, dir).collect()
    }

    fn overview(&self, tiles: &[usize], terminal: Terminal) -> String {
        if self.is_overlapping() {
            return self.sheet.gallery(tiles, terminal);
        }
        let sides = self.sheet.sides();
        let room = (terminal.width.min(140).saturating_sub(32) / sides.len()).max(8);
        let row = |&tile: &usize| {
            let weight = self.source.rules().weights()[tile].to_string();
            let around = sides.iter().map(|&(dir, _)| self.names(&self.neighbors(tile, dir), room));
            [self.sheet.name(tile), weight].into_iter().chain(around).collect()
        };
        let heading =
            ["tile", "weight"].into_iter().chain(sides.iter().map(|(_, name)| name.as_str()));
        table(&heading.collect::<Vec<_>>(), tiles.iter().map(row))
    }

    fn neighborhood(&self, tile: usize, terminal: Terminal) -> String {
        let show = |tiles: &[usize]| match self.is_overlapping() && !tiles.is_empty() {
            true => format!("\n{}", self.sheet.gallery(tiles, terminal)),
            false => format!(" {}\n", self.names(tiles, usize::MAX)),
        };
        let sides = self.sheet.sides().iter();
        let sides =
            sides.map(|(dir, name)| format!("{name}:{}", show(&self.neighbors(tile, *dir))));
        let word = if self.is_overlapping() { "pattern" } else { "tile" };
        format!("{word}:{}{}\n", show(&[tile]), sides.collect::<String>())
    }

    /// As many names as fit in `room` characters, and how many more there are.
    fn names(&self, tiles: &[usize], room: usize) -> String {
        let mut text = String::new();
        for (shown, &tile) in tiles.iter().enumerate() {
            let (name, left) = (self.sheet.name(tile), tiles.len() - shown);
            if shown > 0 && text.len() + name.len() + if left > 1 { 6 } else { 2 } > room {
                return format!("{text} +{left}");
            }
            text += &if shown > 0 { format!(", {name}") } else { name };
        }
        if tiles.is_empty() { "nothing".into() } else { text }
    }

    fn side_name(&self, dir: Dir) -> &str {
        &self.sheet.sides()[dir.index()].1
    }

    fn warn(&self, output: &Output) {
        let word = if self.is_overlapping() { "pattern" } else { "tile" };
        for &(tile, dir) in self.dead_ends.iter().take(MOST_WARNINGS) {
            let (name, side) = (quoted(self.sheet.name(tile)), self.side_name(dir));
            let why = if self.neighbors(tile, dir).is_empty() {
                "nothing fits"
            } else {
                "only dead ends fit"
            };
            output.warn(format_args!(
                "{word} {name} can never appear away from a border: {why} its {side} side"
            ));
        }
        if let Some(more @ 1..) = self.dead_ends.len().checked_sub(MOST_WARNINGS) {
            output.warn(format_args!("and so it is with {more} more, which --json lists"));
        }
        let weights = self.source.rules().weights().iter().enumerate();
        let weightless =
            weights.filter(|&(_, &weight)| weight == 0.0).map(|(tile, _)| self.sheet.name(tile));
        if let weightless @ [_, ..] = &weightless.collect::<Vec<_>>()[..] {
            output.warn(format_args!(
                "of weight 0, and so only where forced: {}",
                listed(weightless)
            ));
        }
    }

    fn json(&self, tiles: &[usize]) -> Json {
        let rules = self.source.rules();
        let by_side = |of: &dyn Fn(Dir) -> Json| -> Json {
            self.sheet.sides().iter().map(|(dir, name)| (name.clone(), of(*dir))).collect()
        };
        let tile = |&tile: &usize| {
            json!({
                "index": tile,
                "values": Json::from_iter(rules.pattern(tile).map(|&value| self.source.name(value))),
                "weight": rules.weights()[tile],
                "neighbors": by_side(&|dir| self.neighbors(tile, dir).into()),
            })
        };
        let dead_end =
            |&(tile, dir): &(usize, Dir)| json!({ "index": tile, "side": self.side_name(dir) });
        json!({
            "patterns": rules.tile_count(),
            "pattern_size": rules.pattern_size(),
            "pairs": by_side(&|dir| self.sheet.pairs(dir).into()),
            "weight_sum": rules.weights().iter().sum::<f64>(),
            "dead_ends": Json::from_iter(self.dead_ends.iter().map(dead_end)),
            "tiles": Json::from_iter(tiles.iter().map(tile)),
        })
    }
}
