//! What text and CSV maps share: comment lines for the layout, the labels and the layers.
//!
//! ```text
//! # layout hex-odd-rows          # layer 0
//! ..#.                           ..#.
//! .#..                           # layer 1
//!                                ###.
//! ```

use gridwise_grid::Size3;

use crate::{Error, Labels, Layout, Map, Result, table};

/// The text of a map without its comment lines, and what they said.
pub(super) struct Sheets {
    /// Comment lines are left blank, so every row keeps its line number.
    pub(super) body: String,
    pub(super) layout: Layout,
    pub(super) labels: Option<Labels>,
    /// The line of each `# layer` comment.
    layer_lines: Vec<usize>,
}

impl Sheets {
    /// `labels` outranks a comment about them.
    pub(super) fn split(text: &str, labels: Option<Labels>) -> Result<Self> {
        let (body, layout) = (String::with_capacity(text.len() + 1), Layout::Square);
        let mut sheets = Self { body, layout, labels: None, layer_lines: Vec::new() };
        for (number, line) in (1..).zip(text.lines()) {
            let at_line = |error: Error| error.at_line(number);
            // A spreadsheet may have quoted the line, or put its words in fields of their own.
            let is_gap = |character| table::is_padding(character) || character == '"';
            let comment = line.trim_matches(is_gap).strip_prefix('#').unwrap_or_default();
            let words = comment.strip_prefix(is_gap).and_then(|words| words.split_once(is_gap));
            let (key, value) = words.unwrap_or_default();
            match key.to_ascii_lowercase().as_str() {
                "layout" => sheets.layout = value.parse().map_err(at_line)?,
                "labels" => sheets.labels = Some(value.parse().map_err(at_line)?),
                "layer" => sheets.layer_lines.push(number),
                _ => sheets.body += line,
            }
            sheets.body.push('\n');
        }
        Ok(Self { labels: labels.or(sheets.labels), ..sheets })
    }

    /// The size of a map with these rows, each given as its line and its number of cells.
    pub(super) fn size(&self, rows: &[(usize, usize)]) -> Result<Size3> {
        let &(first_line, width) = rows.first().ok_or_else(|| Error::new("the map has no rows"))?;
        if let Some((line, found)) = rows.iter().find(|row| row.1 != width) {
            let cause =
                format!("this row has {found} cells, but that on line {first_line} has {width}");
            return Err(Error::new(cause).at_line(*line));
        }
        let layer_of =
            |row: &(usize, usize)| self.layer_lines.partition_point(|&line| line < row.0);
        let layers: Vec<_> = rows.chunk_by(|a, b| layer_of(a) == layer_of(b)).collect();
        let height = layers[0].len();
        if let Some(layer) = layers.iter().find(|layer| layer.len() != height) {
            let cause = format!("this layer has {} rows, but the first has {height}", layer.len());
            return Err(Error::new(cause).at_line(layer[0].0));
        }
        if let Some(&line) = self.layer_lines.last().filter(|&&line| line > rows[rows.len() - 1].0)
        {
            return Err(Error::new("this layer has no rows: is the file cut off?").at_line(line));
        }
        Ok(Size3::new(width as u32, height as u32, layers.len() as u32)?)
    }
}

/// The map's rows as `line` writes them, with the comments that it needs.
pub(super) fn join(map: &Map, line: impl Fn(&[u32]) -> String) -> String {
    let mut text = match map.layout() {
        Layout::Square => String::new(),
        layout => format!("# layout {layout}\n"),
    };
    for (number, layer) in map.layers().enumerate() {
        if map.size().depth() > 1 {
            text += &format!("# layer {number}\n");
        }
        text.extend(layer.rows().map(&line));
    }
    text
}
