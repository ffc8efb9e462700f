//! One shot, as a line of a log gives it.

use gridwise_battleship::{self as battleship, Answer, Mark};

use super::words::Word;
use crate::text::quoted;
use crate::{Error, Result};

#[derive(Clone, Debug, Default)]
pub(super) struct Entry {
    pub(super) line: usize,
    /// The name of the square.
    pub(super) square: String,
    pub(super) mark: Mark,
    pub(super) ship: Option<&'static str>,
    pub(super) turn: Option<usize>,
    pub(super) length: Option<usize>,
    /// Numbers before the answer, until the whole log shows what they are.
    pub(super) before: Vec<usize>,
    /// Likewise after the answer.
    pub(super) after: Vec<usize>,
}

impl Entry {
    /// The shot on a line, which an error names.
    pub(super) fn read(line: usize, words: &[Word]) -> Result<Self> {
        Ok(Self { line, ..Self::of_words(words).map_err(|error| error.at_line(line))? })
    }

    pub(super) fn of_words(words: &[Word]) -> Result<Self> {
        let has_square = words.iter().any(Word::is_square);
        let has_answer = words.iter().any(Word::is_answer);
        let mut entry = Self::default();
        for word in words {
            match *word {
                Word::Square(ref name) if entry.square.is_empty() => entry.square = name.clone(),
                Word::Square(ref name) => {
                    let both = format!("{} and {}", quoted(&entry.square), quoted(name));
                    return Err(Error::new(format!("{both} are two squares: give a shot a line")));
                }
                Word::Answer(mark) => entry.hear(mark)?,
                Word::Letter('a' | 'A' | 'i' | 'I') if has_answer => {}
                Word::Letter(letter) => match letter.to_ascii_lowercase() {
                    'm' | 'o' => entry.hear(Mark::Miss)?,
                    'h' | 'x' => entry.hear(Mark::Hit)?,
                    's' => entry.hear(Mark::Sunk)?,
                    _ => return Err(stray(&letter.to_string(), has_square)),
                },
                Word::Ship(ship) if entry.ship.is_some_and(|other| other != ship) => {
                    return Err(Error::new("this shot names two ships"));
                }
                Word::Ship(ship) => entry.ship = Some(ship),
                Word::Turn(turn) => entry.turn = Some(turn),
                Word::Length(length) => entry.length = Some(length),
                Word::Number(number) if entry.mark == Mark::Unknown => entry.before.push(number),
                Word::Number(number) => entry.after.push(number),
                Word::Unknown(ref text) => return Err(stray(text, has_square)),
            }
        }
        match entry.mark {
            _ if !has_square => Err(Error::new("this shot has no square, such as B7")),
            Mark::Unknown => {
                Err(Error::new(format!("{} has no answer: add miss, hit or sunk", entry.square)))
            }
            _ => Ok(entry),
        }
    }

    /// Takes the number that is left for the length. In a column of lengths, 0 is none.
    pub(super) fn take_length(&mut self) -> Result<()> {
        let numbers = self.before.iter().chain(&self.after).copied().chain(self.length);
        let mut lengths = numbers.filter(|&length| length > 0);
        self.length = lengths.next();
        if self.mark == Mark::Miss && (self.length.is_some() || self.ship.is_some()) {
            return Err(Error::new("a miss has no ship, and no length"));
        }
        if let Some((one, other)) = self.length.zip(lengths.find(|&it| Some(it) != self.length)) {
            return Err(Error::new(format!("either {one} or {other} could be the length")));
        }
        Ok(())
    }

    pub(super) fn answer(&self, length: Option<usize>) -> Answer {
        match self.mark {
            Mark::Hit => Answer::Hit(length),
            Mark::Sunk => Answer::Sunk(length),
            Mark::Miss | Mark::Unknown => Answer::Miss,
        }
    }

    /// `hit and sunk` is `sunk`.
    fn hear(&mut self, mark: Mark) -> Result<()> {
        if self.mark != Mark::Unknown && (self.mark == Mark::Miss) != (mark == Mark::Miss) {
            return Err(Error::new(format!("this shot is both {} and {mark}", self.mark)));
        }
        self.mark = self.mark.max(mark);
        Ok(())
    }
}

fn stray(word: &str, has_square: bool) -> Error {
    let word: String = word.chars().take(40).collect();
    match word.parse::<battleship::Label>() {
        Err(error) if !has_square => error.into(),
        _ => battleship::Error::BadAnswer(word).into(),
    }
}
