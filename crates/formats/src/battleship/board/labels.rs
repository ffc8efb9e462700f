//! The labels along the sides of a board.

use gridwise_battleship::{Axes, MAX_SIDE};

use crate::Result;

/// Each alphabet, and the letters of it that a board may skip.
const ALPHABETS: [(&str, &str); 2] =
    [("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "I"), ("АБВГҐДЕЁЄЖЗИІЇЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ", "ҐЁЄІЇЙЪЫЬ")];

/// The labels along one side.
pub(super) struct Side {
    /// As [`Axes`] spells them: `ABC` or `1-3`.
    spelled: String,
    pub(super) count: usize,
    /// Whether they are numbers, or the start of an alphabet in either direction.
    pub(super) is_customary: bool,
}

impl Side {
    /// The labels that are written one after the other in `text`.
    pub(super) fn of(text: &str) -> Option<Self> {
        if text.starts_with(char::is_alphabetic) {
            Self::letters(text)
        } else {
            Self::numbers(text)
        }
    }

    /// The labels of the columns in a line, which may have a word in its corner.
    pub(super) fn of_ruler(words: &[&str]) -> Option<Self> {
        let whole = Self::of(&words.concat());
        if words.len() < 3 || whole.as_ref().is_some_and(|side| side.is_customary) {
            return whole;
        }
        Self::of(&words[1..].concat()).filter(|side| side.is_customary).or(whole)
    }

    /// Numbers from 1 or from 0, up or down. They may keep only their last digit.
    fn numbers(text: &str) -> Option<Self> {
        for count in 1..=MAX_SIDE.min(text.len()) {
            for (first, last) in [(1, count), (0, count - 1), (count, 1), (count - 1, 0)] {
                let number = |step| if first <= last { first + step } else { first - step };
                let written = |modulus: usize| -> String {
                    (0..count).map(|step| (number(step) % modulus).to_string()).collect()
                };
                if written(100) == text || written(10) == text {
                    return Some(Self {
                        spelled: format!("{first}-{last}"),
                        count,
                        is_customary: true,
                    });
                }
            }
        }
        None
    }

    /// Letters of which no two are the same.
    fn letters(text: &str) -> Option<Self> {
        let spelled = text.to_uppercase();
        let count = spelled.chars().count();
        let is_new =
            |(at, letter): (usize, char)| letter.is_alphabetic() && !spelled[..at].contains(letter);
        if count > MAX_SIDE || !spelled.char_indices().all(is_new) {
            return None;
        }
        let is_customary = ALPHABETS.into_iter().any(|(alphabet, optional)| {
            let is_used = |&letter: &char| spelled.contains(letter) || !optional.contains(letter);
            let start: String = alphabet.chars().filter(is_used).take(count).collect();
            start == spelled || start.chars().rev().eq(spelled.chars())
        });
        Some(Self { spelled, count, is_customary })
    }

    pub(super) fn has_letters(&self) -> bool {
        self.spelled.starts_with(char::is_alphabetic)
    }

    /// Whether its letters are a word of the board's own, and not an alphabet with a slip in it.
    pub(super) fn is_word(&self) -> bool {
        !self.is_customary && !self.spelled.starts_with(['A', 'А'])
    }
}

/// The axes, if a side has letters. If both have, the rows keep theirs.
pub(super) fn axes(columns: Option<&Side>, rows: Option<&Side>) -> Result<Option<Axes>> {
    let numbers = |side: Option<&Side>| match side {
        Some(side) if !side.has_letters() => side.spelled.clone(),
        _ => "1".into(),
    };
    let text = match (columns, rows) {
        (_, Some(rows)) if rows.has_letters() => format!("{},{}", numbers(columns), rows.spelled),
        (Some(columns), _) if columns.has_letters() => {
            format!("{},{}", columns.spelled, numbers(rows))
        }
        _ => return Ok(None),
    };
    Ok(Some(text.parse()?))
}
