//! Numbers in captions.

use std::fmt::Display;
use std::time::Duration;

/// A whole number for people, such as `30,093,975,536`.
pub fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    let first = usize::from(text.starts_with('-')) + 1;
    for comma in (first..text.len().saturating_sub(2)).rev().step_by(3) {
        text.insert(comma, ',');
    }
    text
}

/// A number of things, such as `1 step` or `1,200 steps`.
pub fn counted(count: u64, thing: &str) -> String {
    format!("{} {thing}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A time for people, such as `1.25 ms`.
pub fn duration(seconds: f64) -> String {
    let text = format!("{:.2?}", Duration::try_from_secs_f64(seconds).unwrap_or_default());
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    format!("{number} {unit}")
}
