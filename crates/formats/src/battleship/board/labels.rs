//! The labels along the sides of a board.

use gridwise_battleship::{Axes, MAX_SIDE};

use super::Row;
use super::legend::Legend;
use crate::Result;

/// Each alphabet, and the letters of it that a board may skip.
const ALPHABETS: [(&str, &str); 2] =
    [("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "I"), ("АБВГҐДЕЁЄЖЗИІЇЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ", "ҐЁЄІЇЙЪЫЬ")];

/// Latin letters, and the Cyrillic ones that look the same.
const LOOKALIKES: (&str, &str) = ("ABCEHKMOPTX", "АВСЕНКМОРТХ");

/// The labels of the columns and of the rows, where a board has them.
pub(super) struct Labels {
    columns: Option<Side>,
    rows: Option<Side>,
}

/// The labels along one side.
#[derive(PartialEq)]
enum Side {
    Letters(Vec<char>),
    Numbers { first: usize, last: usize },
}

impl Labels {
    /// Finds the labels, and leaves only marks in the `body`.
    pub(super) fn take(heading: &[Row], body: &mut Vec<Row>, legend: &Legend) -> Self {
        // A frame is known from rows of hits and misses only by having no label.
        let mut rows: Vec<Row> =
            body.iter().filter(|row| !row.is_like_a_frame()).cloned().collect();
        let is_ruler = |row: &mut Row| row.width(legend).is_none() && is_ruler(row);
        let mut rulers = heading.to_vec();
        if rows.len() > 1 && rows.first_mut().is_some_and(is_ruler) {
            rulers.push(rows.remove(0));
        }
        if rows.len() > 1 {
            rulers.extend(rows.pop_if(is_ruler));
        }
        let labelled: Option<(Vec<&str>, Vec<Row>)> = rows.iter().map(split_label).collect();
        if let Some((labels, mut bare)) = labelled
            && let Some(side) = Side::of_labels(&labels)
        {
            // On one row alone, the point of `10. . .` is a square.
            let has_point = |(row, label): (&Row, &&str)| {
                row.fields[0].strip_prefix(label).is_some_and(|rest| rest.starts_with(". "))
            };
            if rows.iter().zip(&labels).all(has_point) {
                bare.iter_mut().for_each(|row| row.fields[0] = &row.fields[0][2..]);
            }
            let width = bare[0].width(legend);
            let columns = find_columns(&rulers, width, matches!(side, Side::Numbers { .. }));
            // Other letters could be marks, unless the columns' labels leave no room for them.
            let is_set_apart = columns.as_ref().map(Side::len) == width && !side.starts_with_a();
            if side.is_customary() || is_set_apart && width.is_some() {
                *body = bare;
                return Self { columns, rows: Some(side) };
            }
        }
        body.retain(|row| !row.is_drawn_line());
        if body.len() > 1 {
            rulers.extend(body.pop_if(is_ruler));
        }
        let width = body.first().and_then(|row| row.width(legend));
        Self { columns: find_columns(&rulers, width, false), rows: None }
    }

    /// The number of labelled columns.
    pub(super) fn width(&self) -> Option<usize> {
        self.columns.as_ref().map(Side::len)
    }

    /// The same, if the rows are labelled too.
    pub(super) fn table_width(&self) -> Option<usize> {
        self.width().filter(|_| self.rows.is_some())
    }

    /// The axes, if a side has letters. If both have, the rows keep theirs.
    pub(super) fn axes(&self) -> Result<Option<Axes>> {
        let text = match (&self.columns, &self.rows) {
            (columns, Some(Side::Letters(rows))) => {
                format!("{},{}", numbers(columns.as_ref()), String::from_iter(rows))
            }
            (Some(Side::Letters(columns)), rows) => {
                format!("{},{}", String::from_iter(columns), numbers(rows.as_ref()))
            }
            _ => return Ok(None),
        };
        Ok(Some(text.parse()?))
    }
}

fn numbers(side: Option<&Side>) -> String {
    match side {
        Some(Side::Numbers { first, last }) => format!("{first}-{last}"),
        _ => "1".into(),
    }
}

/// The number or letter that a row starts with, and the row without it. It may end in it too.
pub(super) fn split_label<'a>(row: &Row<'a>) -> Option<(&'a str, Row<'a>)> {
    let start = row.fields.iter().position(|field| !field.is_empty())?;
    let mut fields = row.fields[start..].to_vec();
    let rest = match fields[0].strip_prefix(char::is_alphabetic) {
        Some(rest) => rest,
        None => fields[0].trim_start_matches(|symbol: char| symbol.is_ascii_digit()),
    };
    let label = &fields[0][..fields[0].len() - rest.len()];
    match rest.trim_start_matches([':', '|', ')', ' ']) {
        "" => _ = fields.remove(0),
        squares => fields[0] = squares,
    }
    // A label that could be a mark is never taken for its own echo.
    if !label.contains(['H', 'M', 'O', 'X', 'О', 'Х', 'h', 'm', 'o', 'x', 'о', 'х'])
        && let Some(last) = fields.iter().rposition(|field| !field.is_empty())
        && let Some(squares) = fields[last].strip_suffix(label)
    {
        fields[last] = squares;
    }
    (!label.is_empty()).then_some((label, Row { line: row.line, fields }))
}

/// Whether the row could be the columns' labels.
pub(super) fn is_ruler(row: &Row) -> bool {
    Side::of_ruler(row).is_some_and(|side| side.is_customary() || stands_apart(row))
}

fn stands_apart(row: &Row) -> bool {
    let mut words = row.fields.iter().flat_map(|field| field.split_whitespace());
    words.all(|word| word.chars().count() == 1)
}

/// Letters out of order, such as РЕСПУБЛИКА, are labels only if there is one for each column, and
/// they do not look like a title.
fn find_columns(rulers: &[Row], width: Option<usize>, has_row_numbers: bool) -> Option<Side> {
    rulers.iter().rev().find_map(|row| {
        let side = Side::of_ruler(row)?;
        let is_shouted = has_row_numbers && row.symbols().all(char::is_uppercase);
        let is_own = Some(side.len()) == width && (stands_apart(row) || is_shouted);
        (side.is_customary() || is_own).then_some(side)
    })
}

impl Side {
    fn of_labels(labels: &[&str]) -> Option<Self> {
        // `1` to `9` and then `0` is a way to count to ten.
        let is_label = |label: &str, number: usize| {
            label.parse::<usize>().is_ok_and(|found| found == number || found == number % 10)
        };
        let counts = |side: &Self| labels.iter().zip(side.numbers()).all(|(a, b)| is_label(a, b));
        let letters: Option<Vec<char>> = labels.iter().map(|label| label.parse().ok()).collect();
        Self::countings(labels.len()).find(counts).or_else(|| Self::of_letters(letters?))
    }

    /// A ruler may have a word in the corner above the rows' labels.
    fn of_ruler(row: &Row) -> Option<Self> {
        let words = row.fields.iter().flat_map(|field| field.split_whitespace());
        let words: Vec<&str> = words.take(2 * MAX_SIDE).collect();
        let whole = Self::of_text(&words.concat());
        if words.len() < 3 || whole.as_ref().is_some_and(Self::is_customary) {
            return whole;
        }
        Self::of_text(&words[1..].concat()).filter(Self::is_customary).or(whole)
    }

    /// Labels with nothing between them, whose numbers may keep only their last digit.
    fn of_text(text: &str) -> Option<Self> {
        if !text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Self::of_letters(text.chars().collect());
        }
        let spells = |side: &Self| {
            let digits =
                |modulus: usize| side.numbers().map(move |number| (number % modulus).to_string());
            [100, 10].into_iter().any(|modulus| digits(modulus).collect::<String>() == text)
        };
        (1..=MAX_SIDE).flat_map(Self::countings).find(spells)
    }

    fn of_letters(letters: Vec<char>) -> Option<Self> {
        let mut letters: Vec<char> = letters.into_iter().flat_map(char::to_uppercase).collect();
        if letters.iter().any(|&letter| ALPHABETS[1].0.contains(letter)) {
            for (latin, cyrillic) in LOOKALIKES.0.chars().zip(LOOKALIKES.1.chars()) {
                letters.iter_mut().filter(|it| **it == latin).for_each(|it| *it = cyrillic);
            }
        }
        let is_new = |(index, letter): (usize, &char)| {
            letter.is_alphabetic() && !letters[..index].contains(letter)
        };
        let is_sound =
            (1..=MAX_SIDE).contains(&letters.len()) && letters.iter().enumerate().all(is_new);
        is_sound.then_some(Self::Letters(letters))
    }

    /// The ways to number `count` labels: from 1 or from 0, up or down.
    fn countings(count: usize) -> impl Iterator<Item = Self> {
        let top = count.max(1);
        let ends = [(1, top), (0, top - 1), (top, 1), (top - 1, 0)];
        ends.into_iter()
            .take(if count == 0 { 0 } else { 4 })
            .map(|(first, last)| Self::Numbers { first, last })
    }

    fn numbers(&self) -> impl Iterator<Item = usize> + use<> {
        let (first, last) = match *self {
            Self::Numbers { first, last } => (first, last),
            Self::Letters(_) => (1, self.len()),
        };
        (0..self.len()).map(move |step| if first <= last { first + step } else { first - step })
    }

    fn len(&self) -> usize {
        match self {
            Self::Letters(letters) => letters.len(),
            Self::Numbers { first, last } => first.abs_diff(*last) + 1,
        }
    }

    fn starts_with_a(&self) -> bool {
        matches!(self, Self::Letters(letters) if ['A', 'А'].contains(&letters[0]))
    }

    /// Whether it is numbers, or the start of an alphabet in either direction.
    fn is_customary(&self) -> bool {
        let Self::Letters(letters) = self else { return true };
        ALPHABETS.into_iter().any(|(alphabet, optional)| {
            let used = |letter: &char| letters.contains(letter) || !optional.contains(*letter);
            let start: Vec<char> = alphabet.chars().filter(used).take(letters.len()).collect();
            start == *letters || start.iter().rev().eq(letters)
        })
    }
}
