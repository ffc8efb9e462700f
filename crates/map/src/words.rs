//! Users' words: numbers as they type them, and their text within a message.

use std::fmt::Display;

/// Reads a number with a decimal point or a decimal comma. Infinity is a number; NaN is not.
pub fn number(text: &str) -> Option<f64> {
    let text = text.trim();
    let number = text.parse().or_else(|_| text.replace(',', ".").replace('−', "-").parse());
    number.ok().filter(|number: &f64| !number.is_nan())
}

/// Text from a file for a message: in backticks, and cut short if it is long.
pub fn quoted(text: impl Display) -> String {
    let text = text.to_string();
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("`{}...`", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// The first dozen items for a message, [quoted], and how many more there are.
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items = items.into_iter();
    let first = items.by_ref().take(12).map(quoted).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}
