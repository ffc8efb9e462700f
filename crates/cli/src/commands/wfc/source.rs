//! The arguments that name a source of rules.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwise_formats::{Labels, Layout};
use gridwise_grid::Wrap;
use gridwise_level::{BUILT_INS, LoadOptions, Source};

use crate::output::Output;
use crate::words;

#[derive(Args)]
pub(super) struct SourceFlags {
    /// One or more samples in any map format, a file of tile rules, or a built-in's name
    #[arg(value_name = "SOURCE", required = true)]
    paths: Vec<PathBuf>,

    /// The side of a sample's patterns; 1 learns only which values touch [default: 3; Tiled: 2]
    #[arg(long, value_name = "N", help_heading = "Rules")]
    pattern: Option<usize>,

    /// How many turned and mirrored variants of a sample count; 2 only mirrors [default: 8; Tiled: 1]
    #[arg(long, value_name = "1..8", help_heading = "Rules")]
    symmetry: Option<usize>,

    /// The axes on which a sample wraps: none, x, y or xy [default: xy; Tiled: none]
    #[arg(long, value_name = "WRAP", help_heading = "Rules")]
    #[arg(value_parser = words::wraps(), hide_possible_values = true)]
    wrap_input: Option<Wrap>,

    /// VALUE only separates the drawings in a sample
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, help_heading = "Rules")]
    gap: Vec<String>,

    /// Use only this subset of a tileset
    #[arg(long, value_name = "NAME", help_heading = "Rules")]
    subset: Option<String>,

    /// The shape of a sample's cells, if its file does not say, such as hex-odd-rows
    #[arg(long, help_heading = "Rules")]
    #[arg(value_parser = words::layouts(), hide_possible_values = true)]
    pub(super) layout: Option<Layout>,

    /// Which labels a text or CSV sample has, if they could be cells: none, rows, columns or both
    #[arg(long, help_heading = "Rules")]
    #[arg(value_parser = words::labels(), hide_possible_values = true)]
    labels: Option<Labels>,
}

impl SourceFlags {
    pub(super) fn load(&self, output: &Output) -> Result<Source> {
        let mut options = LoadOptions::default();
        (options.pattern, options.symmetry) = (self.pattern, self.symmetry);
        (options.wrap, options.layout) = (self.wrap_input, self.layout);
        (options.gaps, options.subset) = (self.gap.clone(), self.subset.clone());
        options.labels = self.labels;
        let source = Source::load(&self.paths, &options)?;
        source.notes().iter().for_each(|note| output.warn(note));
        Ok(source)
    }

    /// The source, for a title.
    pub(super) fn name(&self) -> String {
        let names =
            self.paths.iter().map(|path| path.file_name().unwrap_or_default().to_string_lossy());
        names.collect::<Vec<_>>().join(", ")
    }
}

pub(super) fn built_ins_help() -> String {
    let width = BUILT_INS.iter().map(|built_in| built_in.name.len()).max().unwrap_or(0);
    let lines = BUILT_INS.iter().map(|it| format!("  {:width$}  {}\n", it.name, it.summary));
    format!("Built-ins:\n{}", lines.collect::<String>())
}
