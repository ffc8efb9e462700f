//! The heading of a log that is a table, which says what its columns hold.

use std::collections::HashMap;

use gridwise_battleship::Mark;

use super::words::{Word, holds_shot, words};
use crate::battleship::fields;
use crate::text::quoted;
use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq)]
enum Column {
    /// Whatever its words look like.
    Any,
    Turn,
    Length,
    /// The square's column.
    X,
    /// The square's row.
    Y,
    /// Yes or no.
    Hit,
    /// Yes or no, or the ship.
    Sunk,
    /// Whose shot, or which game: a log holds one.
    Owner,
    Note,
}

#[derive(Default)]
pub(super) struct Heading {
    columns: Vec<Column>,
    /// The first value in each column that must have only one.
    owners: HashMap<usize, String>,
    /// Which side the letters stood under, in a table with a column for each.
    pub(super) letters_name_columns: Option<bool>,
}

impl Heading {
    /// The heading that a line is, if two of its fields are names that are known.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let names = fields::split(line);
        let is_name = |name: &&str| !name.contains(|it: char| it.is_ascii_digit() || it == '=');
        if !names.iter().all(is_name) || holds_shot(line) {
            return None;
        }
        let known: Vec<Option<Column>> = names.into_iter().map(column).collect();
        known.iter().flatten().nth(1)?;
        let columns = known.iter().map(|column| column.unwrap_or(Column::Any)).collect();
        Some(Self { columns, ..Self::default() })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.columns.is_empty()
    }

    /// The words of a line under the heading.
    pub(super) fn words(&mut self, line: &str) -> Result<Vec<Word>> {
        let fields = fields::split(line);
        if self.is_empty() || fields.len() < 2 {
            return Ok(words(line));
        }
        let (mut found, mut square) = (Vec::new(), String::new());
        for (index, field) in fields.into_iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            let column = self.columns.get(index).copied().unwrap_or(Column::Any);
            match (column, yes_or_no(field)) {
                (Column::Note, _) | (Column::Sunk, Some(false)) => {}
                (Column::Owner, _) => self.check_owner(index, field)?,
                (Column::Hit, Some(false)) => found.push(Word::Answer(Mark::Miss)),
                (Column::Hit, Some(true)) => found.push(Word::Answer(Mark::Hit)),
                (Column::Sunk, Some(true)) => found.push(Word::Answer(Mark::Sunk)),
                (Column::X | Column::Y, _) if field.chars().all(char::is_alphabetic) => {
                    self.letters_name_columns = Some(column == Column::X);
                    square.insert_str(0, field);
                }
                (Column::X | Column::Y, _) => square += field,
                _ => found.extend(field_words(field, column)),
            }
        }
        if square.starts_with(|first: char| first.is_ascii_digit()) {
            let cause = "a row and a column that are both numbers could count from 0 or from 1";
            return Err(Error::new(format!("{cause}: give a square such as B7")));
        }
        if !square.is_empty() {
            found.insert(0, Word::Square(square));
        }
        Ok(found)
    }

    fn check_owner(&mut self, index: usize, field: &str) -> Result<()> {
        let first = self.owners.entry(index).or_insert_with(|| field.to_owned());
        if first.to_lowercase() == field.to_lowercase() {
            return Ok(());
        }
        let both = format!("{} and {}", quoted(first), quoted(field));
        Err(Error::new(format!("these are shots of {both}: a log holds those at one fleet")))
    }
}

fn field_words(field: &str, column: Column) -> Vec<Word> {
    let words = words(field);
    match (column, &words[..]) {
        (Column::Turn, &[Word::Number(turn)]) => vec![Word::Turn(turn)],
        (Column::Length, &[Word::Number(length)]) => vec![Word::Length(length)],
        (Column::Sunk, [_, ..]) => [&[Word::Answer(Mark::Sunk)], &words[..]].concat(),
        _ => words,
    }
}

fn column(name: &str) -> Option<Column> {
    let name = name.to_lowercase().replace(['_', '-', '?', '.'], " ");
    Some(match name.trim() {
        "square" | "cell" | "target" | "coordinate" | "coordinates" | "position" | "result"
        | "answer" | "outcome" | "клетка" | "результат" => Column::Any,
        "#" | "№" | "n" | "no" | "number" | "index" | "turn" | "round" | "move" | "shot"
        | "shot no" | "shot number" | "ход" => Column::Turn,
        "length" | "size" | "ship" | "ship length" | "ship size" => Column::Length,
        "row" | "y" => Column::Y,
        "column" | "col" | "x" => Column::X,
        "hit" => Column::Hit,
        "sunk" | "ship sunk" | "sunk ship" => Column::Sunk,
        "player" | "shooter" | "game" | "игрок" => Column::Owner,
        "note" | "notes" | "comment" | "comments" | "remarks" | "time" | "date" | "timestamp" => {
            Column::Note
        }
        _ => return None,
    })
}

fn yes_or_no(field: &str) -> Option<bool> {
    match field.to_lowercase().as_str() {
        "yes" | "y" | "true" | "1" => Some(true),
        "no" | "n" | "false" | "0" | "none" => Some(false),
        _ => None,
    }
}
