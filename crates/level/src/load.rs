//! From files to a source.

use std::path::Path;

use gridwise_formats::files::extension;
#[cfg(feature = "clap")]
use gridwise_formats::words;
use gridwise_formats::{Files, Labels, Level, MapFile, ReadOptions};
use gridwise_grid::Wrap;
use gridwise_map::{Error, Layout, Map, Result};
use serde::Deserialize;

use crate::{Source, built_in, rule_file, tileset_xml, wang};

/// How to read a source. An option that does not apply to it is refused.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Rules"))]
#[non_exhaustive]
pub struct LoadOptions {
    /// The side of a sample's patterns; 1 learns only which values touch [default: 3; Tiled: a style]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub pattern: Option<usize>,

    /// How many turned and mirrored variants of a sample count; 2 only mirrors [default: 8; Tiled: 1; LDtk: 2]
    #[cfg_attr(feature = "clap", arg(long, value_name = "1..8"))]
    pub symmetry: Option<usize>,

    /// The axes on which a sample wraps: none, x, y or xy [default: xy; Tiled: none]
    #[cfg_attr(feature = "clap", arg(long, value_name = "WRAP", value_parser = words::wraps()))]
    #[cfg_attr(feature = "clap", arg(hide_possible_values = true))]
    pub wrap_input: Option<Wrap>,

    /// VALUE only separates the drawings in a sample
    #[cfg_attr(feature = "clap", arg(long, value_name = "VALUE", allow_hyphen_values = true))]
    pub gap: Vec<String>,

    /// Use only this subset of a tileset, or this Wang set of a Tiled tileset or map
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub subset: Option<String>,

    /// The shape of a sample's cells, if its file does not say, such as hex-odd-rows
    #[cfg_attr(feature = "clap", arg(long, value_parser = words::layouts()))]
    #[cfg_attr(feature = "clap", arg(hide_possible_values = true))]
    pub layout: Option<Layout>,

    /// Which labels a text or CSV map has, if they could be cells: none, rows, columns or both
    #[cfg_attr(feature = "clap", arg(long, value_parser = words::labels()))]
    #[cfg_attr(feature = "clap", arg(hide_possible_values = true))]
    pub labels: Option<Labels>,

    /// One map of a file that holds several: its number from 1, its name in an LDtk project, or `all` to join them
    #[cfg_attr(feature = "clap", arg(long, value_name = "N|NAME"))]
    pub level: Option<Level>,
}

impl Source {
    /// Loads a sample in any map format, a rule file, a tileset, or a built-in by its name.
    pub fn load(files: &dyn Files, path: impl AsRef<Path>) -> Result<Self> {
        Self::load_with(files, path, &LoadOptions::default())
    }

    /// Like [`load`](Self::load), with options.
    pub fn load_with(
        files: &dyn Files,
        path: impl AsRef<Path>,
        options: &LoadOptions,
    ) -> Result<Self> {
        let (path, subset) = (path.as_ref(), options.subset.as_deref());
        if options.is_sample(files, path) {
            let sample = options.read_map(files, path)?;
            return Self::from_samples(&[sample], options).map_err(|error| error.in_file(path));
        }
        let ending = extension(path);
        if ending.is_empty() {
            return built_in::load(&path.to_string_lossy(), options);
        }
        options.refuse_sample_options().map_err(|error| error.in_file(path))?;
        match ending.as_str() {
            "xml" => tileset_xml::load(files, path, subset),
            "toml" => files.parse_text(path, |text| {
                rule_file::parse(text, files, path.parent().unwrap_or(path), options)
            }),
            _ => wang::load(files, path, subset),
        }
    }

    /// One of the [`BUILT_INS`](crate::BUILT_INS).
    pub fn built_in(name: &str) -> Result<Self> {
        built_in::load(name, &LoadOptions::default())
    }
}

impl LoadOptions {
    /// Whether `path` would be read as a sample, and not as tile rules or a built-in's name.
    pub fn is_sample(&self, files: &dyn Files, path: &Path) -> bool {
        match extension(path).as_str() {
            "" => files.has_file(path),
            "toml" | "xml" | "tsx" | "tsj" => false,
            "tmx" | "tmj" | "json" => self.subset.is_none(),
            _ => true,
        }
    }

    /// Reads a sample, or a map to fill.
    pub fn read_map(&self, files: &dyn Files, path: &Path) -> Result<Map> {
        let reading = ReadOptions { labels: self.labels, level: self.level.clone() };
        let map = Map::read(files, path, &reading)?;
        let layout = self.layout.unwrap_or(map.layout());
        Ok(map.with_layout(layout))
    }

    /// Fails if an option is set that only a sample has a use for.
    pub(crate) fn refuse_sample_options(&self) -> Result<()> {
        let Self { pattern, symmetry, wrap_input, gap, subset: _, layout, labels, level } = self;
        let options = [
            ("pattern", pattern.is_some()),
            ("symmetry", symmetry.is_some()),
            ("wrap_input", wrap_input.is_some()),
            ("gap", !gap.is_empty()),
            ("layout", layout.is_some()),
            ("labels", labels.is_some()),
            ("level", level.is_some()),
        ];
        match options.into_iter().find(|&(_, is_set)| is_set) {
            Some((name, _)) => {
                Err(Error::new("these are tile rules, not a sample").hint("leave out", [name]))
            }
            None => Ok(()),
        }
    }
}
