//! The words of a line of a log, each known by its look and not by its place.

use gridwise_battleship::{Label, Mark};

use super::entry::Entry;
use super::ships;

/// Words that add nothing to a shot, as in `I fired at E5, and you sank my battleship`.
const FILLERS: [&str; 22] = [
    "the", "my", "your", "you", "and", "at", "on", "of", "it", "is", "was", "ship", "boat",
    "aircraft", "length", "size", "fire", "fired", "shot", "turn", "move", "ход",
];

const ANSWERS: [(Mark, &[&str]); 3] = [
    (Mark::Miss, &["miss", "missed", "misses", "мимо", "промах"]),
    (Mark::Hit, &["hit", "hits", "ранил", "ранен", "попал", "попадание"]),
    (Mark::Sunk, &["sunk", "sank", "sink", "sinks", "убил", "убит", "потопил", "потоплен"]),
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Word {
    Square(String),
    Answer(Mark),
    Ship(&'static str),
    /// The number of the shot, or the length of the ship.
    Number(usize),
    /// A number that can only be that of the shot.
    Turn(usize),
    /// A number that can only be that of the ship.
    Length(usize),
    /// Half of a square, or a short answer.
    Letter(char),
    Unknown(String),
}

impl Word {
    pub(super) fn is_square(&self) -> bool {
        matches!(self, Self::Square(_))
    }

    pub(super) fn is_answer(&self) -> bool {
        matches!(self, Self::Answer(_))
    }
}

/// The mark that a word of an answer leaves. It must be in lower case.
pub(in crate::battleship) fn answer(word: &str) -> Option<Mark> {
    ANSWERS.iter().find(|(_, words)| words.contains(&word)).map(|&(mark, _)| mark)
}

/// The words of a line, with a lone letter and its number joined as a square.
pub(super) fn words(text: &str) -> Vec<Word> {
    let is_gap = |symbol: char| symbol.is_whitespace() || ",;:|\"'()[]=>→–—!".contains(symbol);
    let mut words = Vec::new();
    for word in text.split(is_gap).map(|word| word.trim_matches('-')) {
        if is_square(word) {
            words.push(Word::Square(word.into()));
        } else {
            // As in `E5-miss` or `1.E5`. A table with gaps among its lengths is saved with `3.0`.
            words.extend(
                word.trim_end_matches(".0").split(['-', '_', '/', '.']).filter_map(classify),
            );
        }
    }
    // With no answer but a letter, as in `s 3`, the letter is that answer.
    let letters = words.iter().filter(|word| matches!(word, Word::Letter(_) | Word::Answer(_)));
    if letters.count() > 1
        && !words.iter().any(Word::is_square)
        && let Some(at) = words.iter().position(|word| matches!(word, Word::Letter(_)))
    {
        for start in [at, at.saturating_sub(1)] {
            if let [Word::Letter(letter), Word::Number(number), ..]
            | [Word::Number(number), Word::Letter(letter), ..] = words[start..]
            {
                words.splice(start..start + 2, [Word::Square(format!("{letter}{number}"))]);
                break;
            }
        }
    }
    words
}

fn is_square(word: &str) -> bool {
    word.contains(|symbol: char| symbol.is_ascii_digit()) && word.parse::<Label>().is_ok()
}

fn classify(word: &str) -> Option<Word> {
    let lower = word.to_lowercase();
    if ["", "#", "*", "№"].contains(&word) || FILLERS.contains(&lower.as_str()) {
        return None;
    }
    Some(if let Ok(number) = word.trim_start_matches(['#', '№']).parse() {
        Word::Number(number)
    } else if is_square(word) {
        Word::Square(word.into())
    } else if let Some(mark) = answer(&lower) {
        Word::Answer(mark)
    } else if let Some(ship) = ships::name(&lower) {
        Word::Ship(ship)
    } else if let Some(letter) = word.parse::<char>().ok().filter(|it| it.is_alphabetic()) {
        Word::Letter(letter)
    } else {
        Word::Unknown(word.into())
    })
}

/// Whether what follows a `#` is the number of a shot, and then a part of it.
pub(super) fn is_numbered_shot(text: &str) -> bool {
    matches!(words(text)[..], [Word::Number(_), Word::Square(_) | Word::Answer(_), ..])
}

/// Whether the text is a shot, or has a square next to its answer.
pub(super) fn holds_shot(text: &str) -> bool {
    let words = words(text);
    let is_shot = |pair: &[Word]| {
        matches!(pair, [Word::Square(_), Word::Answer(_)] | [Word::Answer(_), Word::Square(_)])
    };
    words.windows(2).any(is_shot) || Entry::of_words(&words).is_ok()
}

/// Whether the text is far from being a shot with a slip in it.
pub(super) fn is_title(text: &str) -> bool {
    let words = words(text);
    let has_both = words.iter().any(Word::is_square) && words.iter().any(Word::is_answer);
    !has_both && !words.iter().take(3).any(|word| word.is_square() || word.is_answer())
}
