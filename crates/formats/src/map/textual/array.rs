//! Maps as arrays: JSON, or pasted from Python, NumPy, JavaScript, C or Lua.
//!
//! ```text
//! [[0, 1, 0],     maze = np.array([[0 1 0]      int map[2][3] = {{0, 1, 0},     ["#.#",
//!  [0, 0, 0]]                      [0 0 0]])                     {0, 0, 0}};     "..."]
//! ```

use std::borrow::Cow;

use super::fields::{Fields, Kind};
use super::{Labels, Level, drawn, labels, tabular};
use crate::text::{Line, line_of, quoted};
use crate::{Error, Result, limits};

const OPEN: [char; 2] = ['[', '{'];

/// Where the array starts, if the text is one.
pub(super) fn start(text: &str) -> Option<usize> {
    let head = &text[..text.floor_char_boundary(1000)];
    head.match_indices(OPEN).map(|(at, _)| at).find(|&at| {
        let (above, before) = head[..at].rsplit_once('\n').unwrap_or(("", &head[..at]));
        let inside =
            head[at..].trim_start_matches(|c: char| OPEN.contains(&c) || c.is_whitespace());
        let is_nested = head[at..head.len() - inside.len()].matches(OPEN).count() > 1;
        let first = inside.split([']', '}', '\n']).next().unwrap_or_default();
        let is_value = first.starts_with(|c: char| c.is_ascii_alphanumeric())
            || first.contains(|c: char| c.is_ascii_digit())
            || first.contains(", ");
        above.lines().all(|line| line.trim().is_empty() || line.contains(char::is_alphabetic))
            && (before.trim().is_empty()
                || before.contains(char::is_alphabetic)
                    && (before.ends_with("array(")
                        || before.ends_with("tensor(")
                        || before.contains('=') && before.ends_with([' ', '=', '(', ']', '!'])))
            && (first.starts_with(['"', '\'']) || is_value && (is_nested || first.contains(',')))
    })
}

/// An innermost list, and where it lies.
struct List<'a> {
    line: usize,
    /// How many lists of rows have ended before it.
    block: usize,
    depth: usize,
    items: Vec<Cow<'a, str>>,
}

pub(super) fn read(
    text: &str,
    start: usize,
    labels: Option<Labels>,
    level: Option<&Level>,
) -> Result<Fields> {
    let (mut fields, mut depth, mut has_strings) = (Fields::new(Kind::Name), 0, false);
    for_each_list(text, start, &mut has_strings, |list| {
        if depth != 0 && list.depth != depth || list.depth > 3 {
            return Err(
                Error::new("this is not a list of rows, or of layers of rows").at_line(list.line)
            );
        }
        depth = list.depth;
        fields.push(list.line, list.items.iter().map(Cow::as_ref))?;
        fields.rows.last_mut().into_iter().for_each(|row| row.layer = list.block);
        Ok(())
    })?;
    // The blocks of one array are its layers, unless one is asked for.
    let mut blocks: Vec<_> = fields.rows.iter().map(|row| row.layer).collect();
    blocks.dedup();
    match Level::among(level.or((depth == 3).then_some(&Level::All)), blocks.len())? {
        Some(index) => fields.rows.retain(|row| row.layer == blocks[index]),
        None if depth < 3 => fields.rows.iter_mut().for_each(|row| row.layer = 0),
        None => {}
    }
    if has_strings && depth == 1 {
        let rows = fields
            .rows
            .iter()
            .flat_map(|row| fields.spell(&row.ids).into_iter().map(|text| (row.line, text)));
        return drawn::side_by_side(&rows.collect::<Vec<Line>>());
    }
    labels::drop_edges(&mut fields, labels.or(Some(Labels::None)), true)?;
    tabular::settle_kind(&mut fields, false);
    Ok(fields)
}

/// Visits each innermost list. One that is in no other has a row on each of its lines.
fn for_each_list<'a>(
    text: &'a str,
    start: usize,
    has_strings: &mut bool,
    mut visit: impl FnMut(&List<'a>) -> Result<()>,
) -> Result<()> {
    let mut list =
        List { line: line_of(text.as_bytes(), start), block: 0, depth: 0, items: Vec::new() };
    let (mut rest, mut line, mut is_after_list) = (&text[start..], list.line, false);
    while let Some(next) = rest.chars().next() {
        let mut length = next.len_utf8();
        if !list.items.is_empty() && ("[]{}".contains(next) || next == '\n' && list.depth == 1) {
            visit(&list)?;
            list.items.clear();
        }
        match next {
            '[' | '{' => (list.depth, is_after_list) = (list.depth + 1, false),
            ']' | '}' => {
                list.block += usize::from(is_after_list);
                (list.depth, is_after_list) = (list.depth.saturating_sub(1), true);
            }
            '\n' => line += 1,
            _ if rest.starts_with("//")
                || rest.starts_with("-- ")
                || next == '#' && is_after_list =>
            {
                length = rest.find('\n').unwrap_or(rest.len());
            }
            _ if list.depth == 0 || next == ',' || next.is_whitespace() => {}
            _ => {
                let item;
                (item, length) = value(rest).map_err(|error| error.at_line(line))?;
                *has_strings |= next == '"' || next == '\'';
                list.line = if list.items.is_empty() { line } else { list.line };
                list.items.push(item);
                limits::ROW_BYTES.check(list.items.len())?;
            }
        }
        rest = &rest[length..];
    }
    match list.depth {
        0 => Ok(()),
        _ => Err(Error::new("the array is not closed: is the file cut off?").at_line(list.line)),
    }
}

/// The value that `text` starts with, and its length.
fn value(text: &str) -> Result<(Cow<'_, str>, usize)> {
    let Some(quote) = text.chars().next().filter(|&c| c == '"' || c == '\'') else {
        let word =
            text.split(|c: char| c.is_whitespace() || ",[]{}".contains(c)).next().unwrap_or(text);
        return match word {
            "true" | "True" => Ok(("1".into(), word.len())),
            "false" | "False" => Ok(("0".into(), word.len())),
            "..." | "null" | "None" | ":" => {
                Err(Error::new(format!("{} is not a cell", quoted(word))))
            }
            _ => Ok((word.into(), word.len())),
        };
    };
    let mut is_escaped = false;
    let end = text[1..].find(|c| {
        let is_end = c == quote && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        is_end
    });
    let inside = &text[1..1 + end.ok_or_else(|| Error::new("this quote is not closed"))?];
    let unescaped = inside
        .contains('\\')
        .then(|| serde_json::from_str::<String>(&format!("\"{inside}\"")).ok());
    Ok((unescaped.flatten().map_or(inside.into(), Cow::Owned), inside.len() + 2))
}
