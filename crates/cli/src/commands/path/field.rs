//! `gridwise path field`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use gridwise_api::path::{self, CellStyle, FieldTable, Ground, Sources, Steps, rounded};
use gridwise_formats::{Layout, files};
use gridwise_grid::Cell;

use super::{Input, outcome};
use crate::output::{Outcome, Output, table};
use crate::workspace::Workspace;

#[derive(Args)]
#[group(skip)]
pub(crate) struct Field {
    #[command(flatten)]
    request: path::Field,
    /// Also draw the field to a .svg or .png, or write its costs to a .csv or .npy
    #[arg(long, value_name = "FILE", value_parser = out_name, help_heading = None)]
    out: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

impl Field {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let workspace = Workspace::new(output, &self.out)?;
        let ground = self.input.read(&workspace)?;
        if self.out.is_some() {
            ground.map("--out")?;
        }
        let field = self.request.run(&ground, &workspace.context())?;
        if let Some(path) = &self.out {
            let backdrop = ground.backdrop()?;
            if holds_numbers(path) {
                // An array has no layout, and a field is not read back for its terrain.
                let is_array = files::extension(path) == "npy";
                let layout = if is_array { Layout::Square } else { backdrop.map.layout() };
                workspace
                    .save_map(path, &field.cost_map(backdrop.map.size())?.with_layout(layout))?;
            } else {
                workspace.save_drawing(Some(path), || field.figure(&backdrop).drawing())?;
            }
        }
        output.answer(&field.json(&ground, CellStyle::Coordinates), |terminal| {
            match ground.backdrop() {
                Ok(backdrop) => field.figure(&backdrop).text(terminal),
                Err(_) => format!("{}\n{}", field.verdict(), node_table(&field, &ground)),
            }
        })?;
        Ok(outcome(field.status, &workspace))
    }
}

/// The nodes that were reached, from the cheapest.
fn node_table(field: &FieldTable, ground: &Ground) -> String {
    let Steps { costs, next, .. } = &field.first;
    let mut nodes: Vec<_> = (0..costs.len()).filter(|&node| costs[node].is_finite()).collect();
    nodes.sort_by(|&a, &b| costs[a].total_cmp(&costs[b]));
    let row = |node: usize| {
        let next = if next[node].index() == node { String::new() } else { ground.name(next[node]) };
        vec![ground.name(Cell::new(node)), rounded(costs[node]), next]
    };
    table(
        &["node", "cost", if field.sources == Sources::Starts { "after" } else { "next" }],
        nodes.into_iter().map(row),
    )
}

fn holds_numbers(path: &Path) -> bool {
    matches!(files::extension(path).as_str(), "csv" | "npy")
}

fn out_name(text: &str) -> Result<PathBuf, &'static str> {
    let known = holds_numbers(text.as_ref()) || crate::flags::picture_name(text).is_ok();
    known.then(|| text.into()).ok_or("a field is drawn to .svg or .png, or written to .csv or .npy")
}
