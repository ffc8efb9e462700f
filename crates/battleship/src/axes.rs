//! How a board names its squares.

use std::fmt;
use std::str::FromStr;

use gridwise_grid::Size;

use crate::{Error, MAX_SIDE, Ship, Shot, Square};

/// The letters that boards use, unless they spell out their own. Russian ones skip Ё and Й.
const ALPHABETS: [&str; 2] = ["ABCDEFGHIJKLMNOPQRSTUVWXYZ", "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЭ"];

/// Stands where a board's own letters have run out.
const NO_LETTER: char = '?';

/// The labels of a board: letters along one side, and numbers along the other.
///
/// They are written `COLUMNS,ROWS`, each by its first label. The default is `1,A`.
///
/// ```text
///     1,A          A,1          А,0         ABD,2-1
///     1 2 3        A B C        А Б В        A B D
///   A . . .      1 . . .      0 . . .      2 . . .
///   B . . .      2 . . .      1 . . .      1 . . .
/// ```
///
/// ```
/// use gridwise_battleship::Axes;
///
/// let axes: Axes = "A,1".parse()?;
/// let square = axes.square("D2")?;
/// assert_eq!((square.x(), square.y()), (3, 1));
/// assert_eq!(Axes::default().label(square).to_string(), "B4");
/// # Ok::<(), gridwise_battleship::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Axes {
    letters: [char; MAX_SIDE],
    letters_name_columns: bool,
    first_number: u8,
    last_number: u8,
}

/// The name of a square on some [`Axes`], such as `B7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    letter: char,
    number: i32,
}

impl Axes {
    /// Rows from A, and columns from 1.
    pub(crate) const USUAL: Self = {
        let mut letters = ['A'; MAX_SIDE];
        let mut index = 0;
        while index < MAX_SIDE {
            letters[index] = (b'A' + index as u8) as char;
            index += 1;
        }
        Self { letters, letters_name_columns: false, first_number: 1, last_number: MAX_SIDE as u8 }
    };

    /// The name of a square.
    #[inline]
    pub fn label(&self, square: Square) -> Label {
        let (lettered, numbered) = self.letters_first(square.x(), square.y());
        Label { letter: self.letters[lettered], number: self.number(numbered) }
    }

    /// The square of a name, whose letter may come first or last: `E5`, `e-5` or `5E`.
    pub fn square(&self, name: &str) -> Result<Square, Error> {
        let found = name.parse().ok().and_then(|label| self.find(label));
        found.ok_or_else(|| Error::BadSquare { text: name.to_owned(), wanted: self.wanted() })
    }

    /// The ship between two ends, such as `B2-B5`, or on a single square.
    pub fn ship(&self, ends: &str) -> Result<Ship, Error> {
        let (one, other) = ends.split_once('-').unwrap_or((ends, ends));
        Ship::between(self.square(one)?, self.square(other)?)
            .ok_or_else(|| Error::BadShip(ends.to_owned()))
    }

    /// A ship as [`Self::ship`] reads it.
    pub fn ship_text(&self, ship: Ship) -> String {
        match ship.length() {
            1 => self.label(ship.start()).to_string(),
            _ => format!("{}-{}", self.label(ship.start()), self.label(ship.end())),
        }
    }

    /// The shot of a square and its answer, such as `E7 sunk 2`.
    pub fn shot(&self, text: &str) -> Result<Shot, Error> {
        let (square, answer) = text.trim().split_once(char::is_whitespace).unwrap_or((text, ""));
        Ok(Shot { square: self.square(square)?, answer: answer.parse()? })
    }

    /// A shot as [`Self::shot`] reads it.
    pub fn shot_text(&self, shot: Shot) -> String {
        format!("{} {}", self.label(shot.square), shot.answer)
    }

    /// The labels of a board's columns, from the left, and of its rows, from the top.
    pub fn sides(&self, size: Size) -> (Vec<String>, Vec<String>) {
        let (lettered, numbered) = self.letters_first(size.width(), size.height());
        let letters = self.letters.iter().take(lettered as usize).map(char::to_string).collect();
        let numbers = (0..numbered as usize).map(|index| self.number(index).to_string()).collect();
        self.letters_first(letters, numbers)
    }

    /// Whether the columns have the letters, and the rows the numbers.
    pub fn letters_name_columns(&self) -> bool {
        self.letters_name_columns
    }

    /// Whether every square of such a board has a name.
    pub(crate) fn cover(&self, width: usize, height: usize) -> bool {
        let (lettered, numbered) = self.letters_first(width, height);
        lettered <= self.letters().count() && numbered <= self.numbers()
    }

    /// Turns what belongs to the columns and the rows into what belongs to the letters and the
    /// numbers, or back.
    fn letters_first<T>(&self, one: T, other: T) -> (T, T) {
        if self.letters_name_columns { (one, other) } else { (other, one) }
    }

    fn letters(&self) -> impl Iterator<Item = char> {
        self.letters.into_iter().take_while(|&letter| letter != NO_LETTER)
    }

    fn numbers(&self) -> usize {
        usize::from(self.first_number.abs_diff(self.last_number)) + 1
    }

    fn number(&self, index: usize) -> i32 {
        let step = if self.last_number < self.first_number { -1 } else { 1 };
        i32::from(self.first_number) + step * index as i32
    }

    fn find(&self, label: Label) -> Option<Square> {
        // Of the letters that look alike in both alphabets, only A has the same place in them.
        let is_a = |letter| letter == 'A' || letter == 'А';
        let is_meant = |letter| letter == label.letter || is_a(letter) && is_a(label.letter);
        let lettered = self.letters().position(is_meant)?;
        let numbered = (0..self.numbers()).position(|index| self.number(index) == label.number)?;
        let (x, y) = self.letters_first(lettered, numbered);
        Square::new(x, y)
    }

    /// What the name of a square is made of, for a message.
    fn wanted(&self) -> String {
        let (lettered, numbered) = self.letters_first("column", "row");
        let mut letter = format!("a {lettered} letter");
        if self.letters != Self::USUAL.letters {
            letter += &format!(" from {}", String::from_iter(self.letters()));
        }
        let example = Label { letter: self.letters[0], number: self.number(0) };
        format!("{letter} and a {numbered} number, such as {example}")
    }
}

impl Default for Axes {
    fn default() -> Self {
        Self::USUAL
    }
}

impl fmt::Display for Axes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut letters = String::from_iter(self.letters());
        if ALPHABETS.contains(&letters.as_str()) {
            letters = self.letters[0].to_string();
        }
        let mut numbers = self.first_number.to_string();
        if self.last_number < self.first_number {
            numbers += &format!("-{}", self.last_number);
        }
        let (columns, rows) = self.letters_first(letters, numbers);
        write!(f, "{columns},{rows}")
    }
}

impl fmt::Debug for Axes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Axes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parse = || {
            let (columns, rows) = text.split_once(',')?;
            let letters_name_columns = columns.contains(char::is_alphabetic);
            let (letters, numbers) =
                if letters_name_columns { (columns, rows) } else { (rows, columns) };
            let (letters, (first_number, last_number)) =
                (read_letters(letters.trim())?, read_numbers(numbers.trim())?);
            Some(Self { letters, letters_name_columns, first_number, last_number })
        };
        parse().ok_or_else(|| Error::BadAxes(text.to_owned()))
    }
}

/// Different letters, which go on through their alphabet if they are the start of one.
fn read_letters(text: &str) -> Option<[char; MAX_SIDE]> {
    let given: String = text.chars().map(capital).collect();
    let alphabet = ALPHABETS.into_iter().find(|alphabet| alphabet.starts_with(&given));
    let mut letters = [NO_LETTER; MAX_SIDE];
    for (index, letter) in alphabet.unwrap_or(&given).chars().enumerate() {
        if !letter.is_alphabetic() || letters.contains(&letter) {
            return None;
        }
        *letters.get_mut(index)? = letter;
    }
    (!given.is_empty()).then_some(letters)
}

/// The first and last of `1`, `1-10` or `10-1`. Numbers that count up go on to the largest board.
fn read_numbers(text: &str) -> Option<(u8, u8)> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let (first, last): (u8, u8) = (first.parse().ok()?, last.parse().ok()?);
    (first < 100).then(|| (first, if last < first { last } else { first + MAX_SIDE as u8 - 1 }))
}

/// The few letters whose capital is several letters stay as they are.
fn capital(letter: char) -> char {
    let mut capitals = letter.to_uppercase();
    if capitals.len() == 1 { capitals.next().unwrap_or(letter) } else { letter }
}

impl Label {
    /// Its letter, as a capital.
    pub fn letter(self) -> char {
        self.letter
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match f.width() {
            None => write!(f, "{}{}", self.letter, self.number),
            Some(_) => f.pad(&format!("{}{}", self.letter, self.number)),
        }
    }
}

/// Reads a letter and a number, in either order, whatever board they belong to.
impl FromStr for Label {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parse = || {
            let name = text.trim();
            let letter = name.chars().find(|letter| letter.is_alphabetic())?;
            let digits = match name.strip_prefix(letter) {
                Some(rest) => rest.strip_prefix('-').unwrap_or(rest),
                None => name.strip_suffix(letter)?.trim_end_matches('-'),
            };
            let number = digits.parse::<u8>().ok().filter(|_| !digits.starts_with('+'))?;
            Some(Self { letter: capital(letter), number: number.into() })
        };
        let wanted = || "a letter and a number, such as B7".to_owned();
        parse().ok_or_else(|| Error::BadSquare { text: text.to_owned(), wanted: wanted() })
    }
}
