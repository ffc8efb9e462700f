//! Maps in text: drawn with characters, as a table, or as an array pasted from a program.
//!
//! No guess may drop, add or move a cell. Where a file has two likely readings that differ, it is
//! refused, with the option that settles it.

mod array;
mod comments;
mod drawn;
mod fields;
mod labels;
mod levels;
mod margin;
mod tabular;
mod titles;
pub(super) mod write;

use comments::Comments;
pub use labels::Labels;
pub use levels::Level;

use super::ReadOptions;
use crate::{Map, Result};

/// Reads text by its content. Only what may be either a table or a drawing goes by `is_csv`.
pub(super) fn decode(text: &str, is_csv: bool, options: &ReadOptions) -> Result<Map> {
    let (body, comments) = Comments::split(text)?;
    let labels = options.labels.or(comments.labels);
    let level = if comments.has_layers() { Some(&Level::All) } else { options.level.as_ref() };
    let mut fields = match array::start(&body) {
        _ if comments.is_exact && is_csv => tabular::exactly(&body)?,
        _ if comments.is_exact => drawn::exactly(&body)?,
        Some(start) => array::read(&body, start, labels, level)?,
        None if tabular::is_table(&body, is_csv) => tabular::read(&body, is_csv, labels, level)?,
        None => drawn::read(&body, labels, level)?,
    };
    comments.number_layers(&mut fields.rows)?;
    comments.apply(fields.into_map()?)
}
