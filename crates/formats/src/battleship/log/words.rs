//! The words of a line of a log, each known by its look and not by its place.

use gridwise_battleship::{Label, Mark};

use super::entry::Entry;
use super::ships::ShipName;

/// Words that add nothing to a shot, as in `I fired at E5, and you sank my battleship`.
const FILLERS: [&str; 22] = [
    "the", "my", "your", "you", "and", "at", "on", "of", "it", "is", "was", "ship", "boat",
    "aircraft", "length", "size", "fire", "fired", "shot", "turn", "move", "ход",
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Word {
    Square(String),
    Answer(Mark),
    Ship(ShipName),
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

/// The mark that a word of an answer leaves. It must be in lower case.
pub(in crate::battleship) fn answer(word: &str) -> Option<Mark> {
    match word {
        "miss" | "missed" | "misses" | "мимо" | "промах" => Some(Mark::Miss),
        "hit" | "hits" | "ранил" | "ранен" | "попал" | "попадание" => {
            Some(Mark::Hit)
        }
        "sunk" | "sank" | "sink" | "sinks" | "убил" | "убит" | "потопил" | "потоплен" => {
            Some(Mark::Sunk)
        }
        _ => None,
    }
}

/// The words of a line, with a lone letter and its number joined as a square.
pub(super) fn words(text: &str) -> Vec<Word> {
    let mut words = loose_words(text);
    if words.iter().any(|word| matches!(word, Word::Square(_))) {
        return words;
    }
    // With no answer but a letter, as in `s 3`, the letter is that answer.
    let is_letter = |word: &&Word| matches!(word, Word::Letter(_) | Word::Answer(_));
    if words.iter().filter(is_letter).count() < 2 {
        return words;
    }
    let square = |pair: &[Word], is_letter_first: bool| match *pair {
        [Word::Letter(letter), Word::Number(number)] if is_letter_first => Some((letter, number)),
        [Word::Number(number), Word::Letter(letter)] if !is_letter_first => Some((letter, number)),
        _ => None,
    };
    let find = |is_letter_first| {
        let mut pairs = words.windows(2).enumerate();
        pairs.find_map(|(index, pair)| Some((index, square(pair, is_letter_first)?)))
    };
    if let Some((index, (letter, number))) = find(true).or_else(|| find(false)) {
        words.splice(index..index + 2, [Word::Square(format!("{letter}{number}"))]);
    }
    words
}

/// The words of a line or a field, each by itself.
pub(super) fn loose_words(text: &str) -> Vec<Word> {
    let is_gap = |symbol: char| symbol.is_whitespace() || ",;:|\"'()[]=>→–—!".contains(symbol);
    let mut words = Vec::new();
    for word in text.split(is_gap).map(|word| word.trim_matches('-')) {
        match is_square(word) {
            true => words.push(Word::Square(word.into())),
            // As in `E5-miss` or `1.E5`. A table with gaps among its lengths is saved with `3.0`.
            false => {
                let parts = word.trim_end_matches(".0").split(['-', '_', '/', '.']);
                words.extend(parts.filter_map(classify));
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
    } else if let Some(ship) = ShipName::of(&lower) {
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
    let is_part_of_a_shot = |word: &Word| matches!(word, Word::Square(_) | Word::Answer(_));
    let words = words(text);
    let has = |test: fn(&Word) -> bool| words.iter().any(test);
    let has_both =
        has(|it| matches!(it, Word::Square(_))) && has(|it| matches!(it, Word::Answer(_)));
    !has_both && !words.iter().take(3).any(is_part_of_a_shot)
}
