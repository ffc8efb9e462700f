//! One line of a board: a row of marks, the columns' labels, a title or a part of a frame.

use std::collections::HashSet;

use gridwise_battleship::Mark;

use super::labels::Side;
use super::legend::{self, Legend};
use crate::battleship::fields;
use crate::{Error, Place, Result};

/// Stands for an empty field of a table.
const EMPTY: char = ' ';

#[derive(Clone)]
pub(super) struct Row<'a> {
    pub(super) line: usize,
    words: Vec<&'a str>,
    /// Its characters, with nothing between them.
    pub(super) symbols: String,
}

impl<'a> Row<'a> {
    pub(super) fn new(line: usize, text: &'a str) -> Self {
        let (mut words, mut symbols) = (Vec::new(), String::new());
        for field in fields::split(text.trim_start().trim_start_matches(['|', '│'])) {
            words.extend(field.split_whitespace());
            symbols.extend(field.split_whitespace());
            symbols.extend(field.is_empty().then_some(EMPTY));
        }
        Self { line, words, symbols }
    }

    /// The number or the letter that it starts with, and the row without it.
    pub(super) fn split_label(&self) -> Option<(String, Self)> {
        let symbols = self.symbols.trim_start();
        let after_digits = symbols.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        let rest = symbols.strip_prefix(char::is_alphabetic).unwrap_or(after_digits);
        let label = &symbols[..symbols.len() - rest.len()];
        // The label may stand on the right too, unless it could be a mark there.
        let is_mark = label.chars().any(|symbol| legend::by_custom(symbol).is_some());
        let rest = rest.trim_end().strip_suffix(label).filter(|_| !is_mark).unwrap_or(rest);
        let symbols = rest.trim_start_matches([':', '|', ')']).to_owned();
        (!label.is_empty()).then(|| (label.to_owned(), Self { symbols, ..self.clone() }))
    }

    /// Whether it starts like `1. #-..`.
    pub(super) fn has_point_after(&self, label: &str) -> bool {
        self.words.len() > 1 && self.words[0].strip_prefix(label) == Some(".")
    }

    /// The number of its squares, if it has some and nothing else but a label.
    pub(super) fn width(&self, legend: &Legend) -> Option<usize> {
        let count = |row: &Row| -> Option<usize> {
            row.filled().map(|symbol| Some(legend.marks(symbol)?.len())).sum()
        };
        count(self).or_else(|| count(&self.split_label()?.1)).filter(|&width| width > 0)
    }

    /// The labels of the columns that it gives. Letters out of order, such as РЕСПУБЛИКА, look like
    /// a title, unless they stand apart, or are capitals above `numbered` rows.
    pub(super) fn ruler(&self, numbered: bool) -> Option<Side> {
        let stands_apart = self.words.iter().all(|word| word.chars().count() == 1);
        let is_labels = stands_apart || numbered && self.filled().all(char::is_uppercase);
        Side::of_ruler(&self.words).filter(|side| side.is_customary || is_labels)
    }

    /// Whether it is words, and not a row of marks with a slip in it.
    pub(super) fn is_title(&self, legend: &Legend) -> bool {
        let (letters, others): (String, String) = self.filled().partition(|it| it.is_alphabetic());
        let marks = others.chars().filter(|&symbol| legend.marks(symbol).is_some()).count();
        let different: HashSet<char> = letters.to_lowercase().chars().collect();
        letters.chars().count() > 2 * marks && different.len() > 3
    }

    /// Whether it is a line of a frame, in characters that are no marks.
    pub(super) fn is_drawn_line(&self) -> bool {
        self.filled().all(|symbol| ('─'..='╿').contains(&symbol) || symbol == '=')
    }

    /// Whether it could be a line of a frame, such as `+---+`, which could also be a row of marks.
    pub(super) fn is_like_a_frame(&self) -> bool {
        self.is_drawn_line() || self.filled().all(|symbol| "+-=_:|".contains(symbol))
    }

    /// An empty field is an unknown square only in a table whose labels fix the place of every field.
    pub(super) fn marks(&self, table_width: Option<usize>, legend: &Legend) -> Result<Vec<Mark>> {
        let filled = self.symbols.trim_end().chars().count();
        let width = table_width.filter(|&width| self.symbols.chars().count() >= width);
        let mut marks = Vec::new();
        for symbol in self.symbols.chars().take(filled.max(width.unwrap_or(0))) {
            let place = Place::Part(format!("line {}, square {}", self.line, marks.len() + 1));
            match legend.marks(symbol) {
                Some(more) => marks.extend(more),
                None if symbol != EMPTY => return Err(legend::no_mark(symbol).at(place)),
                None if width.is_some() => marks.push(Mark::Unknown),
                None => {
                    return Err(
                        Error::new("it is empty: write `.` for an unknown square").at(place)
                    );
                }
            }
        }
        Ok(marks)
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = char> {
        self.symbols.chars().filter(|&symbol| symbol != EMPTY)
    }
}
