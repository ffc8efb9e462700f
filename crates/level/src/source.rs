//! What a sample, a rule file or a built-in becomes once it is loaded.

use std::sync::Arc;

use gridwise_grid::{AnyTopology, Cube, Size3, Wrap};
use gridwise_map::words::{listed, quoted};
use gridwise_map::{Entry, Error, Map, Result};
use gridwise_wfc::Rules;

use crate::landscape::Landscape;
use crate::sketch::Autotiler;
use crate::{Controls, LoadOptions, Style};

/// The word that names every value with a known, finite cost, unless a value has that name.
pub const WALKABLE: &str = "walkable";

/// Rules, with what their values look like and mean.
#[derive(Clone, Debug)]
pub struct Source {
    rules: Rules<u32>,
    template: Map,
    is_cubic: bool,
    controls: Controls,
    default_size: Option<Size3>,
    notes: Vec<String>,
    pub(crate) style: Option<Arc<Style>>,
    /// The Wang set whose tiles the values are.
    pub(crate) wang: Option<Arc<Autotiler>>,
    pub(crate) landscape: Option<Landscape>,
}

impl Source {
    /// Rules for a flat map, whose values index the legend of `template`. Outputs take its legend,
    /// layout and tilesets; its cells do not matter.
    pub fn new(rules: Rules<u32>, template: Map) -> Result<Self> {
        if let Some(index) =
            rules.values().iter().find(|&&at| at as usize >= template.legend().len())
        {
            return Err(Error::new(format!("the legend has no entry {index}")));
        }
        let (controls, notes, style, wang, landscape) = Default::default();
        Ok(Self {
            rules,
            template,
            is_cubic: false,
            controls,
            default_size: None,
            notes,
            style,
            wang,
            landscape,
        })
    }

    /// The same source, whose rules are for cubes.
    pub(crate) fn cubic(self) -> Self {
        Self { is_cubic: true, ..self }
    }

    /// The same source, with controls that apply unless a request is [bare](crate::Request::bare).
    pub fn with_controls(self, controls: Controls) -> Self {
        Self { controls, ..self }
    }

    /// The same source, with the size of its outputs when a request gives none.
    pub(crate) fn with_default_size(self, size: impl Into<Size3>) -> Self {
        Self { default_size: Some(size.into()), ..self }
    }

    /// The same source, with warnings for the user about how it was read.
    pub(crate) fn with_notes(self, notes: Vec<String>) -> Self {
        Self { notes, ..self }
    }

    pub(crate) fn with_style(self, style: Style) -> Self {
        Self { style: Some(Arc::new(style)), ..self }
    }

    /// What was learned from decorated Tiled samples. The rules are then those of their terrain.
    pub fn style(&self) -> Option<&Style> {
        self.style.as_deref()
    }

    /// The source without a style: in its place, the patterns of its samples' whole stacks of tiles.
    pub fn plain(&self) -> Result<Self> {
        match self.style() {
            Some(style) => Self::of_patterns(style.samples(), &LoadOptions::default()),
            None => Ok(self.clone()),
        }
    }

    pub(crate) fn autotiler(&self) -> Option<&Autotiler> {
        self.wang.as_deref()
    }

    /// The rules. Their values index the [`template`](Self::template)'s legend.
    pub fn rules(&self) -> &Rules<u32> {
        &self.rules
    }

    /// A map with the legend and layout of the outputs.
    pub fn template(&self) -> &Map {
        &self.template
    }

    /// Whether the rules are for cubes.
    pub fn is_cubic(&self) -> bool {
        self.is_cubic
    }

    /// The controls that apply by default.
    pub fn controls(&self) -> &Controls {
        &self.controls
    }

    /// The size of an output when a request gives none.
    pub fn default_size(&self) -> Size3 {
        let (side, depth) = match self.template.tile_size() {
            _ if self.is_cubic => (16, 8),
            Some(_) => (24, 1),
            None => (48, 1),
        };
        self.default_size.or(Size3::new(side, side, depth).ok()).unwrap_or(self.template.size())
    }

    /// Warnings for the user about how it was read.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The lattice of an output.
    pub fn topology(&self, size: Size3, wrap: Wrap) -> Result<AnyTopology> {
        match size.depth() {
            _ if self.is_cubic => Ok(Cube::new(size).wrapped(wrap).into()),
            1 => self.template.layout().topology(size, wrap, false),
            _ => Err(Error::new(format!(
                "the rules are for flat maps: write the size as WxH, not {size}"
            ))),
        }
    }

    /// The values of the rules that any of the words name. A word may be several joined by `|`.
    pub fn select(&self, words: &[String]) -> Result<Vec<u32>> {
        if words.is_empty() {
            return Err(Error::new("a control names no value"));
        }
        let mut selected = Vec::new();
        for word in words {
            let is_list = word.len() > 1 && self.named(word).is_empty();
            for name in if is_list { word.split('|').collect() } else { vec![word.as_str()] } {
                let named = self.named(name);
                if named.is_empty() {
                    let known = self.listed_values();
                    let name = quoted(name);
                    return Err(Error::new(format!(
                        "the rules have no value {name}: they have {known}"
                    )));
                }
                selected.extend(named);
            }
        }
        Ok(selected)
    }

    /// The tiles that any of the words name or, if the rules have patterns, those of these numbers.
    pub fn select_tiles(&self, words: &[String]) -> Result<Vec<usize>> {
        let count = self.rules.tile_count();
        if self.rules.pattern_size() > 1 {
            let number = |word: &String| {
                word.parse().ok().filter(|&tile| tile < count).ok_or_else(|| {
                    let (word, last) = (quoted(word), count - 1);
                    Error::new(format!("there is no pattern {word}: they run from 0 to {last}"))
                })
            };
            return words.iter().map(number).collect();
        }
        let values = self.select(words)?;
        let is_named = |&tile: &usize| self.rules.pattern(tile).any(|value| values.contains(value));
        Ok((0..count).filter(is_named).collect())
    }

    /// A value of the rules as users write it.
    pub fn name(&self, value: u32) -> String {
        let entry = self.template.legend().get(value as usize);
        entry.map_or_else(|| value.to_string(), |entry| entry.value.to_string())
    }

    /// The values for a message: first the classes and terrains that name some.
    pub(crate) fn listed_values(&self) -> String {
        let entries =
            self.rules.values().iter().map(|&value| &self.template.legend()[value as usize]);
        let mut names: Vec<&str> = entries.clone().filter_map(title_of).collect();
        names.sort_unstable();
        names.dedup();
        listed(
            names
                .into_iter()
                .map(str::to_owned)
                .chain(entries.map(|entry| entry.value.to_string())),
        )
    }

    pub(crate) fn named(&self, name: &str) -> Vec<u32> {
        let passing = |test: &dyn Fn(&Entry) -> bool| -> Vec<u32> {
            let values = self.rules.values().iter().copied();
            values.filter(|&value| test(&self.template.legend()[value as usize])).collect()
        };
        match passing(&|entry| entry.is_named(name)) {
            none if none.is_empty() && name == WALKABLE => {
                passing(&|entry| entry.known_cost().is_some_and(f64::is_finite))
            }
            named => named,
        }
    }
}

/// The class of one of an entry's tiles.
pub(crate) fn class_of(entry: &Entry) -> Option<&str> {
    entry.aliases.iter().find_map(|alias| alias.strip_prefix("class:"))
}

/// That, or else the terrain that it is all of.
pub(crate) fn title_of(entry: &Entry) -> Option<&str> {
    class_of(entry)
        .or_else(|| entry.aliases.iter().find_map(|alias| alias.strip_prefix("terrain:")))
}
