//! Comment lines, which say what the rows alone cannot.
//!
//! ```text
//! # layout hex-odd-rows     # layer 0        # value ~=3
//! # labels none             # rows exact     # cell 3,2=1 open north east
//! ```

use std::collections::HashMap;

use gridwise_grid::{AnyTopology, Point3, Topology, Wrap};

use super::fields::Row;
use crate::text::{number, quoted};
use crate::{Entry, Error, Labels, Layout, Map, Result, Sides, table};

#[derive(Default)]
pub(super) struct Comments {
    layout: Layout,
    pub(super) labels: Option<Labels>,
    /// Whether every other line is a row, and nothing in it is a title, a label or padding.
    pub(super) is_exact: bool,
    /// Whether the numbers name tiles, and are no costs.
    has_ids: bool,
    /// The line of each `# layer`.
    layers: Vec<usize>,
    /// The line of each `# value`, and what follows that word.
    values: Vec<(usize, String)>,
    cells: Vec<(usize, String)>,
}

impl Comments {
    /// The text with its comment lines left empty, so that rows keep their line numbers.
    pub(super) fn split(text: &str) -> Result<(String, Self)> {
        let (mut body, mut comments) = (String::with_capacity(text.len() + 1), Self::default());
        for (at, line) in (1..).zip(unfenced(text).lines()) {
            // A spreadsheet may have quoted the line, or put its words in fields of their own.
            let is_gap = |character| table::is_padding(character) || character == '"';
            let comment = line.trim_matches(is_gap).strip_prefix('#').unwrap_or_default();
            let words = comment.strip_prefix(is_gap).and_then(|words| words.split_once(is_gap));
            let (key, rest) = words.unwrap_or_default();
            let at_line = |error: Error| error.at_line(at);
            match key.to_ascii_lowercase().as_str() {
                "layout" => comments.layout = rest.parse().map_err(at_line)?,
                "labels" => comments.labels = Some(rest.trim().parse().map_err(at_line)?),
                "rows" if rest.eq_ignore_ascii_case("exact") => comments.is_exact = true,
                "numbers" if rest.eq_ignore_ascii_case("ids") => comments.has_ids = true,
                "layer" => comments.layers.push(at),
                "value" if rest.contains('=') => {
                    comments.values.push((at, rest.replace("\"\"", "\"")))
                }
                "cell" if rest.contains('=') => comments.cells.push((at, rest.to_owned())),
                _ => body += line,
            }
            body.push('\n');
        }
        Ok((body, comments))
    }

    pub(super) fn has_layers(&self) -> bool {
        !self.layers.is_empty()
    }

    pub(super) fn number_layers(&self, rows: &mut [Row]) -> Result<()> {
        let Some(&last) = self.layers.last() else { return Ok(()) };
        if rows.last().is_some_and(|row| row.line < last) {
            return Err(Error::new("this layer has no rows: is the file cut off?").at_line(last));
        }
        for row in rows {
            row.layer = self.layers.partition_point(|&line| line < row.line);
        }
        Ok(())
    }

    /// The map with the layout and the terrain that the comments give it.
    pub(super) fn apply(&self, map: Map) -> Result<Map> {
        let mut map = map.with_layout(self.layout);
        map.legend_mut().iter_mut().for_each(|entry| entry.is_id = self.has_ids);
        if self.values.is_empty() && self.cells.is_empty() {
            return Ok(map);
        }
        let lattice = map.topology(Wrap::NONE, false)?;
        let (mut legend, mut cells) = (map.legend().to_vec(), map.cells().to_vec());
        let by_name: HashMap<_, _> =
            legend.iter().map(|entry| entry.value.to_string()).zip(0..).collect();
        for (line, comment) in &self.values {
            let (name, terrain) = comment.rsplit_once('=').unwrap_or_default();
            // The last cell of a value may have been edited away.
            if let Some(&index) = by_name.get(name) {
                declare(&mut legend[index], terrain, &lattice)
                    .map_err(|error| error.at_line(*line))?;
            }
        }
        let mut variants = HashMap::new();
        for (line, comment) in &self.cells {
            let (point, terrain) = comment.rsplit_once('=').unwrap_or_default();
            let at_line = |error: Error| error.at_line(*line);
            let point = point.parse::<Point3>().map_err(Error::from).map_err(at_line)?;
            let index = &mut cells[map.cell(point).map_err(at_line)?.index()];
            let next = legend.len() as u32;
            let variant = *variants.entry((*index, terrain)).or_insert(next);
            if variant == next {
                legend.push(legend[*index as usize].clone());
                declare(&mut legend[next as usize], terrain, &lattice).map_err(at_line)?;
            }
            *index = variant;
        }
        Ok(Map::new(map.size(), cells, legend)?.with_layout(self.layout))
    }
}

/// The text without a Markdown fence around it. Its first line stays, empty.
fn unfenced(text: &str) -> &str {
    let inside = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("\n```"));
    let inside = inside.map(|inside| inside.trim_start_matches(char::is_alphanumeric));
    inside.filter(|inside| inside.starts_with('\n')).unwrap_or(text)
}

/// Reads `3`, `wall`, `open north east`, or a cost and then the open sides.
fn declare(entry: &mut Entry, terrain: &str, lattice: &AnyTopology) -> Result<()> {
    let terrain = terrain.to_ascii_lowercase();
    let (cost, sides) =
        terrain.split_once("open").map_or((&*terrain, None), |(cost, sides)| (cost, Some(sides)));
    entry.cost = match (cost.trim_matches(table::is_padding), number(cost)) {
        ("", _) => None,
        ("wall", _) => Some(f64::INFINITY),
        (_, Some(cost)) if cost > 0.0 => Some(cost),
        (cost, _) => {
            return Err(Error::new(format!("{} is not `wall` or a cost above 0", quoted(cost))));
        }
    };
    let side = |name| {
        lattice
            .dir_named(name)
            .ok_or_else(|| Error::new(format!("a cell has no side {}", quoted(name))))
    };
    entry.open_sides = match sides {
        Some(names) => names
            .split(table::is_padding)
            .filter(|name| !name.is_empty())
            .map(side)
            .collect::<Result<_>>()?,
        None => Sides::ALL,
    };
    Ok(())
}
