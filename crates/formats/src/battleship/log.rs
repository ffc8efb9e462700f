//! Shot logs: a shot a line, in order, such as `E7 sunk 2`.
//!
//! A `#` at the start of a line, or between spaces, starts a comment. A log of a game under other than the classic rules starts with one that
//! gives the format's version and the rules, so that it is never resumed under the wrong ones:
//!
//! ```text
//! # gridwise-shots 1 size=8x8 fleet=4,3,2 touching=allowed sinkings=plain named-hits=false
//! ```

use std::fmt;
use std::path::Path;

use gridwise_battleship::{Answer, Position, Rules, Shot, Square};

use super::options::{RuleOptions, parse_fleet};
use crate::text::{self, quoted};
use crate::{Error, Result, disk, limits, table};

const FORMAT: &str = "gridwise-shots";
const VERSION: &str = "1";

/// The shots of a game. It prints as the file that [`Self::parse`] reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShotLog {
    rules: Option<Rules>,
    /// Each with its line in the file.
    shots: Vec<(usize, Shot)>,
}

impl ShotLog {
    /// The log of a position's shots. It does not hold the board that they started from.
    pub fn of(position: &Position) -> Self {
        // An empty file would not read back.
        let needs_rules = *position.rules() != Rules::default() || position.shots().is_empty();
        let first_line = 1 + usize::from(needs_rules);
        let shots = (first_line..).zip(position.shots().iter().copied()).collect();
        Self { rules: needs_rules.then(|| position.rules().clone()), shots }
    }

    /// Reads a log. Its fields may be separated as in a spreadsheet, under a title or a heading,
    /// and its shots may be numbered.
    pub fn parse(text: &str) -> Result<Self> {
        limits::HANDWRITTEN_BYTES.check(text.len())?;
        let mut log = Self { rules: None, shots: Vec::new() };
        let mut title = None;
        for (line, content) in text::lines(text) {
            let (content, comment) = split_comment(content);
            if let Some(header) = comment.trim_matches(is_gap).to_lowercase().strip_prefix(FORMAT) {
                log.rules = Some(read_rules(header).map_err(|error| error.at_line(line))?);
            }
            let is_separator = |symbol: char| symbol.is_whitespace() || ",;:|\"".contains(symbol);
            let words: Vec<&str> =
                content.split(is_separator).filter(|word| !word.is_empty()).collect();
            match read_shot(&words) {
                Ok(shot) => log.shots.push((line, shot)),
                Err(_) if words.is_empty() => {}
                Err(error) if log.shots.is_empty() && is_title(&words) => {
                    title.get_or_insert(error.at_line(line));
                }
                Err(error) => return Err(error.at_line(line)),
            }
        }
        // Words with no shots under them are not a title, but the wrong kind of file.
        title.filter(|_| log.shots.is_empty()).map_or(Ok(log), Err)
    }

    /// Writes the log, replacing any file of that name in one step.
    pub fn save(&self, path: &Path) -> Result<()> {
        disk::write(path, self.to_string())
    }

    /// The rules that the log names.
    pub fn rules(&self) -> Option<&Rules> {
        self.rules.as_ref()
    }

    /// Records its shots in a position. An error names the line.
    pub fn replay(&self, position: &mut Position) -> Result<()> {
        let mut record =
            |&(line, shot)| position.record(shot).map_err(|error| Error::from(error).at_line(line));
        self.shots.iter().try_for_each(&mut record)
    }
}

impl fmt::Display for ShotLog {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(rules) = &self.rules {
            let fleet: Vec<String> = rules.fleet().iter().map(usize::to_string).collect();
            write!(f, "# {FORMAT} {VERSION} size={} fleet={}", rules.size(), fleet.join(","))?;
            write!(f, " touching={} sinkings={}", rules.touching(), rules.sinkings())?;
            writeln!(f, " named-hits={}", rules.named_hits())?;
        }
        self.shots.iter().try_for_each(|(_, shot)| writeln!(f, "{shot}"))
    }
}

/// A `#` inside a field is no comment, so that a spreadsheet's `#REF!` is not dropped in silence.
fn split_comment(line: &str) -> (&str, &str) {
    (line.trim_start_matches('"').strip_prefix('#'))
        .map(|comment| ("", comment))
        .or_else(|| line.split_once(" # "))
        .unwrap_or((line, ""))
}

/// What a spreadsheet may put around a comment, and between its words.
fn is_gap(symbol: char) -> bool {
    table::is_padding(symbol) || symbol == '"'
}

fn read_shot(words: &[&str]) -> Result<Shot> {
    let is_number = |word: &str| word.trim_end_matches(['.', ')']).parse::<usize>().is_ok();
    let words = match words {
        [number, square, ..] if is_number(number) && square.parse::<Square>().is_ok() => {
            &words[1..]
        }
        _ => words,
    };
    match words {
        [square] if square.parse::<Square>().is_ok() => {
            Err(Error::new(format!("{square} has no answer: add miss, hit or sunk")))
        }
        _ if words.iter().map(|word| word.len()).sum::<usize>() > 40 => {
            Err(Error::new(format!("{} is not a shot such as `E5 miss`", quoted(words.join(" ")))))
        }
        // A table with gaps in its column of lengths is often saved with `3.0`.
        _ => Ok(words.join(" ").trim_end_matches(".0").parse()?),
    }
}

/// Whether the words are far from being a shot with a slip in it.
fn is_title(words: &[&str]) -> bool {
    let is_part_of_a_shot =
        |word: &&str| word.parse::<Square>().is_ok() || word.parse::<Answer>().is_ok();
    !words.iter().take(3).any(is_part_of_a_shot)
}

fn read_rules(header: &str) -> Result<Rules> {
    let words = header.split([' ', '\t', ';']).map(|word| word.trim_matches(is_gap));
    let mut words = words.filter(|word| !word.is_empty());
    let version = words.next().unwrap_or_default();
    if version != VERSION {
        let cause = format!("this log has format {}, and only {VERSION} is known", quoted(version));
        return Err(Error::new(cause));
    }
    let options = words.try_fold(RuleOptions::new(), |options, word| -> Result<_> {
        Ok(match word.split_once('=') {
            Some(("size", size)) => options.size(size.parse()?),
            Some(("fleet", fleet)) => options.fleet(parse_fleet(fleet)?),
            Some(("touching", touching)) => options.touching(touching.parse()?),
            Some(("sinkings", sinkings)) => options.sinkings(sinkings.parse()?),
            Some(("named-hits", flag @ ("true" | "false"))) => options.named_hits(flag == "true"),
            _ => return Err(Error::new(format!("{} is not a rule", quoted(word)))),
        })
    })?;
    options.rules()
}
