//! Numbers in captions.

use std::fmt::Display;

/// A whole number for people, such as `30,093,975,536`.
pub fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    let first = usize::from(text.starts_with('-')) + 1;
    for comma in (first..text.len().saturating_sub(2)).rev().step_by(3) {
        text.insert(comma, ',');
    }
    text
}
