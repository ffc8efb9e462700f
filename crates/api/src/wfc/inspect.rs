//! The tiles or patterns of a source, and who may sit beside whom.

use gridwise_grid::Dir;
use gridwise_level::{Design, Ground, Source};
use gridwise_map::words::{listed, quoted};
use gridwise_render::Drawing;
use gridwise_render::wfc::{RuleSheet, style_sheet};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::{Context, Limit, Result, spelling};

const MOST_WARNINGS: usize = 10;

/// Which of a source's tiles to look at.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct Inspect {
    /// Only this tile, or the pattern with this number, with all its neighbours; repeatable
    #[cfg_attr(feature = "clap", arg(long, value_name = "VALUE", allow_hyphen_values = true))]
    #[serde(deserialize_with = "spelling::values")]
    pub tile: Vec<String>,
}

/// The answer to [`Inspect`].
#[derive(Debug)]
pub struct Inspection<'a> {
    /// The rules.
    pub source: &'a Source,
    /// Their names and looks.
    pub sheet: RuleSheet<'a>,
    /// The tiles that were asked for, or else all.
    pub tiles: Vec<usize>,
    /// Whether they were asked for.
    pub is_chosen: bool,
}

impl Inspect {
    /// Finds the tiles.
    pub fn run<'a>(&self, source: &'a Source) -> Result<Inspection<'a>> {
        let (count, is_chosen) = (source.rules().tile_count(), !self.tile.is_empty());
        let tiles = if is_chosen { source.select_tiles(&self.tile)? } else { (0..count).collect() };
        Ok(Inspection { source, sheet: RuleSheet::new(source)?, tiles, is_chosen })
    }
}

impl Inspection<'_> {
    /// The tiles that were asked for, or else the first `most`.
    pub fn shown(&self, most: usize) -> &[usize] {
        if self.is_chosen { &self.tiles } else { &self.tiles[..self.tiles.len().min(most)] }
    }

    /// How many tiles and pairs there are, and whether some are not [`shown`](Self::shown).
    pub fn caption(&self, most: usize) -> String {
        let caption = self.sheet.caption();
        if self.shown(most).len() == self.tiles.len() {
            return caption;
        }
        format!("{caption}; the first {most} are shown, and any can be chosen")
    }

    /// Each tile that is [`shown`](Self::shown), with its neighbours on every side; or, if none was
    /// chosen, what a style found.
    pub fn drawing(&self, title: &str, most: usize) -> Result<Drawing> {
        match self.source.style().filter(|_| !self.is_chosen) {
            Some(style) => style_sheet(title, self.source, style),
            None => self.sheet.drawing(title, &self.caption(most), self.shown(most)),
        }
    }

    /// `pattern` or `tile`, as the rules have them.
    pub fn noun(&self) -> &'static str {
        if self.source.rules().pattern_size() > 1 { "pattern" } else { "tile" }
    }

    /// Warns of the tiles that can hardly appear.
    pub fn warn(&self, context: &Context) {
        let (rules, noun) = (self.source.rules(), self.noun());
        let dead_ends = rules.dead_ends();
        for &(tile, dir) in dead_ends.iter().take(MOST_WARNINGS) {
            let (name, side) = (quoted(self.sheet.name(tile)), self.side_name(dir));
            let has_none = rules.neighbors(tile, dir).next().is_none();
            let why = if has_none { "nothing fits" } else { "only dead ends fit" };
            context.warn(format!(
                "{noun} {name} can never appear away from a border: {why} its {side} side"
            ));
        }
        if let Some(more @ 1..) = dead_ends.len().checked_sub(MOST_WARNINGS) {
            context.warn(format!("and so it is with {more} more, which the JSON lists"));
        }
        let weightless = (0..rules.tile_count()).filter(|&tile| rules.weights()[tile] == 0.0);
        let names = listed(weightless.map(|tile| self.sheet.name(tile)));
        if !names.is_empty() {
            context.warn(format!("of weight 0, and so only where forced: {names}"));
        }
    }

    /// The tiles with every neighbour, and the rules' counts and dead ends.
    pub fn json(&self, context: &Context) -> Result<Json> {
        let (rules, sides) = (self.source.rules(), self.sheet.sides());
        let (mut tiles, mut listed) = (Vec::new(), 0);
        for &tile in &self.tiles {
            let mut neighbors = serde_json::Map::new();
            for (dir, name) in sides {
                let others: Vec<_> = rules.neighbors(tile, *dir).collect();
                listed += others.len();
                neighbors.insert(name.clone(), others.into());
            }
            context.check(Limit::ListedPairs, listed)?;
            tiles.push(json!({
                "index": tile,
                "values": Json::from_iter(rules.pattern(tile).map(|&value| self.source.name(value))),
                "weight": rules.weights()[tile],
                "neighbors": neighbors,
            }));
        }
        let pairs = sides.iter().map(|(dir, name)| (name.clone(), self.sheet.pairs(*dir)));
        let dead_end = |(tile, dir)| json!({ "index": tile, "side": self.side_name(dir) });
        let mut json = json!({
            "patterns": rules.tile_count(),
            "pattern_size": rules.pattern_size(),
            "pairs": Json::from_iter(pairs),
            "weight_sum": rules.weights().iter().sum::<f64>(),
            "dead_ends": Json::from_iter(rules.dead_ends().into_iter().map(dead_end)),
        });
        json["tiles"] = tiles.into();
        if let Some(style) = self.source.style() {
            let ground = |it: Ground| {
                json!({
                    "name": it.name,
                    "share": it.share,
                    "color": it.color.to_string(),
                    "tile": self.source.name(it.tile),
                    "wall": it.is_wall,
                    "joined": it.is_joined,
                })
            };
            let object = |it: Design| {
                let size = [it.map.size().layer().width(), it.map.size().layer().height()];
                json!({"name": it.name, "count": it.count, "size": size, "ground": it.ground})
            };
            json["kinds"] = style.grounds().into_iter().map(ground).collect();
            json["objects"] = style.designs()?.into_iter().map(object).collect();
        }
        Ok(json)
    }

    fn side_name(&self, dir: Dir) -> &str {
        &self.sheet.sides()[dir.index()].1
    }
}
