//! Shot logs: a shot a line, in order, such as `E7 sunk 2`.
//!
//! A log of a game under other than the classic rules starts with a comment that gives the format's
//! version and the rules, so that it is never resumed under the wrong ones.

mod entry;
mod heading;
mod numbering;
mod ships;
mod words;

use gridwise_battleship::{Axes, MAX_SIDE, Position, Rules, Shot};

use self::entry::Entry;
use self::heading::Heading;
pub(super) use self::words::answer;
use self::words::{Word, words};
use super::{fields, rules_line};
use crate::{Error, Result, limits};

const FORMAT: &str = "gridwise-shots";

/// More lines than this above the first shot are the wrong kind of file.
const MOST_TITLES: usize = 500;

/// The shots of a game as they were written. Which squares and ships they mean depends on the rules.
#[derive(Clone, Debug, Default)]
pub struct ShotLog {
    rules: Option<Rules>,
    /// Whether the heading puts the letters under `column`, or under `row`.
    letters_name_columns: Option<bool>,
    entries: Vec<Entry>,
}

impl ShotLog {
    /// Reads a log. It may have a title, a heading and comments, and its fields may be separated as
    /// in a spreadsheet, in any order.
    pub fn parse(text: &str) -> Result<Self> {
        limits::HANDWRITTEN_BYTES.check(text.len())?;
        let (mut log, mut heading, mut title) = (Self::default(), Heading::default(), None);
        let mut titles = 0;
        for (line, content) in (1..).zip(text.lines()) {
            let bare = content.trim_matches(fields::is_padding);
            if log.entries.is_empty()
                && let Some(found) = Heading::parse(content)
            {
                heading = found;
                continue;
            }
            if let Some(comment) = bare.strip_prefix('#')
                && !words::is_numbered_shot(comment)
            {
                log.read_comment(comment).map_err(|error| error.at_line(line))?;
                continue;
            }
            let is_above = log.entries.is_empty() && heading.is_empty() && titles < MOST_TITLES;
            let words = heading.words(without_comment(content)).map_err(|it| it.at_line(line))?;
            match Entry::read(line, &words) {
                Ok(_) if log.entries.len() == MAX_SIDE * MAX_SIDE => {
                    return Err(Error::new("these are more shots than any board has").at_line(line));
                }
                Ok(entry) => log.entries.push(entry),
                Err(_) if bare.is_empty() || bare.starts_with("```") => {}
                Err(error) if words.is_empty() || is_above && words::is_title(content) => {
                    title.get_or_insert(error);
                    titles += 1;
                }
                Err(error) => return Err(error),
            }
        }
        // Words with no shots under them are not a title, but the wrong kind of file.
        if let Some(error) = title.filter(|_| log.entries.is_empty()) {
            return Err(error);
        }
        log.letters_name_columns = heading.letters_name_columns;
        numbering::settle(&mut log.entries)?;
        Ok(log)
    }

    /// Reads shots that were given one by one, so that none is a title or a comment.
    pub fn of_shots(shots: &[impl AsRef<str>]) -> Result<Self> {
        let read = |(line, shot): (usize, &str)| Entry::read(line, &words(shot));
        let mut entries: Vec<Entry> =
            (1..).zip(shots.iter().map(AsRef::as_ref)).map(read).collect::<Result<_>>()?;
        numbering::settle(&mut entries)?;
        Ok(Self { entries, ..Self::default() })
    }

    /// The log of a position's shots. It does not hold the board that they started from.
    pub fn text(position: &Position) -> String {
        let (rules, mut text) = (position.rules(), String::new());
        // An empty file would not read back.
        if *rules != Rules::default() || position.shots().is_empty() {
            text = rules_line::write(FORMAT, rules);
        }
        text.extend(position.shots().iter().map(|&shot| rules.axes().shot_text(shot) + "\n"));
        text
    }

    /// The rules that the log names.
    pub fn rules(&self) -> Option<&Rules> {
        self.rules.as_ref()
    }

    /// The axes that the log names or implies.
    ///
    /// Cyrillic letters are taken for columns, as on Russian boards, unless the log follows a board.
    /// There a wrong guess would move the shots, while alone it only turns the picture.
    pub fn axes(&self, follows_board: bool) -> Option<Axes> {
        let is_cyrillic = self.entries.first().is_some_and(|first| !first.square.is_ascii());
        let letters_name_columns =
            self.letters_name_columns.or((is_cyrillic && !follows_board).then_some(true));
        let letter = if is_cyrillic { 'А' } else { 'A' };
        let spelled = |columns| if columns { format!("{letter},1") } else { format!("1,{letter}") };
        self.named_axes().or_else(|| spelled(letters_name_columns?).parse().ok())
    }

    /// Records its shots in a position, whose axes they are read in unless the log names its own.
    /// An error names the line.
    pub fn replay(&self, position: &mut Position) -> Result<()> {
        let axes = self.named_axes().unwrap_or(*position.rules().axes());
        if self.letters_name_columns.is_some_and(|said| said != axes.letters_name_columns()) {
            return Err(Error::new("the heading and the board disagree on which side has letters")
                .hint("settle it with", [("axes", "A,1"), ("axes", "1,A")]));
        }
        for entry in &self.entries {
            let shot = self.shot(entry, &axes, position);
            let recorded = shot.and_then(|shot| Ok(position.record(shot)?));
            recorded.map_err(|error| error.at_line(entry.line))?;
        }
        Ok(())
    }

    /// Reads one shot that a player typed, without recording it. Its square may be left out if there
    /// is a `suggested` one.
    pub fn typed(text: &str, position: &Position, suggested: Option<&str>) -> Result<Shot> {
        let mut words = words(text);
        if !words.iter().any(Word::is_square) {
            words.extend(suggested.map(|name| Word::Square(name.into())));
        }
        let mut entries = vec![Entry::of_words(&words)?];
        entries[0].take_length()?;
        let log = Self { entries, ..Self::default() };
        log.shot(&log.entries[0], position.rules().axes(), position)
    }

    fn shot(&self, entry: &Entry, axes: &Axes, position: &Position) -> Result<Shot> {
        let square =
            axes.square(&entry.square).map_err(|error| match *axes == Axes::default() {
                true if !entry.square.is_ascii() => Error::from(error).hint(
                    "say which side has these letters with",
                    [("axes", "А,1"), ("axes", "1,А")],
                ),
                _ => error.into(),
            })?;
        let length = match entry.length {
            None => ships::length(entry, square, &self.entries, position)?,
            length => length,
        };
        Ok(Shot { square, answer: entry.answer(length) })
    }

    fn named_axes(&self) -> Option<Axes> {
        self.rules.as_ref().map(|rules| *rules.axes()).filter(|axes| *axes != Axes::default())
    }

    fn read_comment(&mut self, comment: &str) -> Result<()> {
        let comment = comment.trim_matches(fields::is_padding);
        if let Some(rules) = rules_line::read(FORMAT, comment)? {
            self.rules = Some(rules);
        } else if words::holds_shot(comment) {
            let cure = "take away the `#` if it was fired, or the line if it was not";
            return Err(Error::new(format!("this comment holds a shot: {cure}")));
        }
        Ok(())
    }
}

/// A `#` inside a field is no comment, so that a spreadsheet's `#REF!` is not dropped in silence.
/// Nor is one before a shot, as in `shot # 1: E5 miss`.
fn without_comment(line: &str) -> &str {
    match line.split_once(" # ") {
        Some((shot, comment)) if !words::holds_shot(comment) => shot,
        _ => line,
    }
}
