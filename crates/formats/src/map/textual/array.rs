//! Maps as arrays: JSON, or pasted from Python, NumPy, JavaScript, C or Lua.
//!
//! ```text
//! [[0, 1, 0],     maze = np.array([[0 1 0]      int map[2][3] = {{0, 1, 0},     ["#.#",
//!  [0, 0, 0]]                      [0 0 0]])                     {0, 0, 0}};     "..."]
//! ```

use std::borrow::Cow;

use super::fields::{Fields, Kind};
use super::{Labels, Level, drawn, labels, tabular};
use crate::text::{line_of, number, quoted};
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
        let word = first.split(' ').next().unwrap_or_default();
        let is_list = first.starts_with(['"', '\''])
            || first.contains(", ")
            || first.contains(',') && first.contains(|c: char| c.is_ascii_alphanumeric())
            || is_nested && (number(word).is_some() || ["True", "False"].contains(&word));
        above.lines().all(|line| line.trim().is_empty() || line.contains(char::is_alphabetic))
            && (before.trim().is_empty()
                || before.contains(char::is_alphabetic)
                    && (before.ends_with("array(")
                        || before.ends_with("tensor(")
                        || before.contains('=') && before.ends_with([' ', '=', '(', ']', '!'])))
            && is_list
    })
}

pub(super) fn read(
    text: &str,
    start: usize,
    labels: Option<Labels>,
    level: Option<&Level>,
) -> Result<Fields> {
    let (mut fields, depth) = lists(text, start)?;
    // The blocks of one array are its layers, unless one is asked for.
    let mut blocks: Vec<_> = fields.rows.iter().map(|row| row.layer).collect();
    blocks.dedup();
    match Level::among(level.or((depth == 3).then_some(&Level::All)), blocks.len())? {
        Some(index) => fields.rows.retain(|row| row.layer == blocks[index]),
        None if depth < 3 => fields.rows.iter_mut().for_each(|row| row.layer = 0),
        None => {}
    }
    if depth == 1 && text[start + 1..].trim_start().starts_with(['"', '\'']) {
        let mut rows = Vec::new();
        for row in &fields.rows {
            rows.extend(fields.spell(&row.ids).into_iter().map(|text| (row.line, text)));
        }
        return drawn::side_by_side(&rows);
    }
    labels::drop_edges(&mut fields, labels.or(Some(Labels::None)), true)?;
    tabular::settle_kind(&mut fields, false);
    Ok(fields)
}

/// The innermost lists as rows, and how deep they lie. A list that is in no other has a row on each
/// of its lines. A row's layer is how many lists of rows have ended before it.
fn lists(text: &str, start: usize) -> Result<(Fields, usize)> {
    let (mut fields, mut items) = (Fields::new(Kind::Name), Vec::<Cow<str>>::new());
    let (mut rest, mut line) = (&text[start..], line_of(text.as_bytes(), start));
    let (mut depth, mut row_depth, mut layer, mut is_after_list) = (0_usize, None, 0, false);
    while let Some(first) = rest.chars().next() {
        let next = match first {
            '(' if depth > 0 => '[',
            ')' if depth > 0 => ']',
            _ => first,
        };
        if !items.is_empty() && ("[]{}".contains(next) || next == '\n' && depth == 1) {
            if *row_depth.get_or_insert(depth) != depth || depth > 3 {
                let cause = "this is not a list of rows, or of layers of rows";
                return Err(Error::new(cause).at_line(line));
            }
            fields.push(line, items.iter().map(Cow::as_ref))?.layer = layer;
            items.clear();
        }
        let is_comment =
            rest.starts_with("//") || rest.starts_with("-- ") || next == '#' && is_after_list;
        let mut length = next.len_utf8();
        match next {
            '[' | '{' => (depth, is_after_list) = (depth + 1, false),
            ']' | '}' => {
                layer += usize::from(is_after_list);
                (depth, is_after_list) = (depth.saturating_sub(1), true);
            }
            '\n' => line += 1,
            _ if is_comment => length = rest.find('\n').unwrap_or(rest.len()),
            _ if depth == 0 || next == ',' || next.is_whitespace() => {}
            _ => {
                let item;
                (item, length) = value(rest).map_err(|error| error.at_line(line))?;
                items.push(item);
                limits::ROW_BYTES.check(items.len())?;
            }
        }
        rest = &rest[length..];
    }
    if depth > 0 {
        return Err(Error::new("the array is not closed: is the file cut off?"));
    }
    Ok((fields, row_depth.unwrap_or(0)))
}

/// The value that `text` starts with, and its length.
fn value(text: &str) -> Result<(Cow<'_, str>, usize)> {
    let Some(quote) = text.chars().next().filter(|&c| c == '"' || c == '\'') else {
        let word =
            text.split(|c: char| c.is_whitespace() || ",[]{}()".contains(c)).next().unwrap_or(text);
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
