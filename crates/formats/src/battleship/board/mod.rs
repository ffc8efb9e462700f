//! Boards: rows of `.` unknown, `-` miss, `+` hit and `#` sunk.

mod labels;
mod legend;

use gridwise_battleship::{Axes, MAX_SIDE, Mark, Rules};
use gridwise_grid::Grid;

use self::labels::Labels;
use self::legend::Legend;
use super::{fields, rules_line};
use crate::{Error, Place, Result, limits};

const FORMAT: &str = "gridwise-board";

/// Far more than the largest board has with its frame and titles.
const MOST_LINES: usize = 500;

/// The marks of a board, and what it calls its squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// The mark on each square.
    pub marks: Grid<Mark>,
    /// Its own labels, if they have letters. Numbers alone name no square.
    pub axes: Option<Axes>,
    /// The rules that it names.
    pub rules: Option<Rules>,
}

/// A line that holds something.
#[derive(Clone)]
struct Row<'a> {
    line: usize,
    fields: Vec<&'a str>,
}

impl Board {
    /// Reads a board. Its squares may be separated, and it may have a title, a legend, a frame, and
    /// labels for its rows and columns.
    pub fn parse(text: &str) -> Result<Self> {
        limits::HANDWRITTEN_BYTES.check(text.len())?;
        let (mut legend, mut rows) = (Legend::default(), Vec::new());
        let mut rules = None;
        for (line, content) in (1..).zip(text.lines()) {
            if let Some(comment) = content.trim_matches(fields::is_padding).strip_prefix('#')
                && let Some(named) =
                    rules_line::read(FORMAT, comment).map_err(|it| it.at_line(line))?
            {
                rules = Some(named);
                continue;
            }
            let fields = fields::split(content.trim_start().trim_start_matches(['|', '│']));
            let is_blank = fields.iter().all(|field| field.is_empty());
            let is_markup = content.starts_with("sep=") || content.starts_with("```");
            if !is_blank && !is_markup && !legend.learn(content) {
                rows.push(Row { line, fields });
            }
            if rows.len() > MOST_LINES {
                return Err(
                    Error::new(format!("a board has at most {MAX_SIDE} rows")).at_line(line)
                );
            }
        }
        let heading = rows.iter().take_while(|row| row.is_heading(&legend)).count();
        // With nothing under it, what looked like a heading is better reported as a wrong row.
        let mut body = rows.split_off(if heading < rows.len() { heading } else { 0 });
        let labels = Labels::take(&rows, &mut body, &legend);
        Ok(Self { marks: read_marks(&body, &labels, &legend)?, axes: labels.axes()?, rules })
    }

    /// The board as [`Self::parse`] reads it, with labels unless they are the usual ones.
    pub fn text(marks: &Grid<Mark>, axes: &Axes) -> String {
        if *axes == Axes::default() {
            return Self::rows(marks).join("\n") + "\n";
        }
        let (columns, rows) = axes.sides(marks.size());
        let mut text = String::from("  ");
        text.extend(columns.iter().map(|label| format!("{label:>3}")));
        for (label, row) in rows.iter().zip(marks.rows()) {
            text += &format!("\n{label:>2}");
            text.extend(row.iter().map(|mark| format!("{:>3}", mark.symbol())));
        }
        text + "\n"
    }

    /// Like [`Self::text`], under a line that names the rules.
    pub fn text_with_rules(marks: &Grid<Mark>, rules: &Rules) -> String {
        rules_line::write(FORMAT, rules) + &Self::text(marks, rules.axes())
    }

    /// Bare rows of marks.
    pub fn rows(marks: &Grid<Mark>) -> Vec<String> {
        marks.rows().map(|row| row.iter().map(|mark| mark.symbol()).collect()).collect()
    }
}

impl Row<'_> {
    fn symbols(&self) -> impl Iterator<Item = char> {
        self.fields.iter().flat_map(|field| field.chars()).filter(|symbol| !symbol.is_whitespace())
    }

    /// The number of its squares, if it has some and nothing else but a label.
    fn width(&self, legend: &Legend) -> Option<usize> {
        let count = |row: &Row| -> Option<usize> {
            row.symbols().map(|it| Some(legend.marks(it)?.len())).sum()
        };
        count(self).or_else(|| count(&labels::split_label(self)?.1)).filter(|&width| width > 0)
    }

    /// Whether it is a title or the columns' labels, and not a row of marks with a slip in it.
    fn is_heading(&self, legend: &Legend) -> bool {
        let is_mark = |&symbol: &char| !symbol.is_alphabetic() && legend.marks(symbol).is_some();
        let marks = self.symbols().filter(is_mark).count();
        let letters = self.symbols().filter(|symbol| symbol.is_alphabetic());
        let mut letters: Vec<char> = letters.flat_map(char::to_lowercase).collect();
        let is_mostly_letters = letters.len() > 2 * marks;
        letters.sort_unstable();
        letters.dedup();
        let is_title = is_mostly_letters && letters.len() > 3;
        self.width(legend).is_none() && (is_title || labels::is_ruler(self) || self.is_drawn_line())
    }

    /// Whether it is a line of a frame, in characters that are no marks.
    fn is_drawn_line(&self) -> bool {
        self.symbols().all(|symbol| ('─'..='╿').contains(&symbol) || symbol == '=')
    }

    /// Whether it could be a line of a frame, such as `+---+`, which could also be a row of marks.
    fn is_like_a_frame(&self) -> bool {
        self.is_drawn_line() || self.symbols().all(|symbol| "+-=_:|".contains(symbol))
    }
}

fn read_marks(rows: &[Row], labels: &Labels, legend: &Legend) -> Result<Grid<Mark>> {
    let first = rows.first().ok_or_else(|| Error::new("the board has no rows"))?;
    let mut marks: Vec<Vec<Mark>> = Vec::new();
    for row in rows {
        let squares = read_row(row, labels.table_width(), legend)?;
        let (found, expected) = (squares.len(), marks.first().map_or(squares.len(), Vec::len));
        let cause = match labels.width() {
            _ if found != expected => format!(
                "this row has {found} squares, but the row on line {} has {expected}",
                first.line
            ),
            _ if found > MAX_SIDE => format!("a row has at most {MAX_SIDE} squares, not {found}"),
            _ if marks.len() == MAX_SIDE => format!("a board has at most {MAX_SIDE} rows"),
            Some(width) if width != found => {
                format!("this row has {found} squares, but the columns have {width} labels")
            }
            _ => {
                marks.push(squares);
                continue;
            }
        };
        return Err(Error::new(cause).at_line(row.line));
    }
    let marks = Grid::from_rows(marks)?;
    legend.check(rows.iter().flat_map(Row::symbols), &marks)?;
    Ok(marks)
}

/// An empty field is an unknown square only in a table whose labels fix the place of every field.
fn read_row(row: &Row, table_width: Option<usize>, legend: &Legend) -> Result<Vec<Mark>> {
    let table_width = table_width.filter(|&width| row.fields.len() >= width);
    let filled = row.fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
    let mut marks = Vec::new();
    for (index, field) in row.fields.iter().enumerate() {
        let place =
            |marks: &[Mark]| Place::Part(format!("line {}, square {}", row.line, marks.len() + 1));
        if field.is_empty() && table_width.is_some_and(|width| marks.len() < width) {
            marks.push(Mark::Unknown);
        } else if field.is_empty() && index < filled {
            let error = Error::new("it is empty: write `.` for an unknown square");
            return Err(error.at(place(&marks)));
        }
        for symbol in field.chars().filter(|symbol| !symbol.is_whitespace()) {
            let more = legend.marks(symbol);
            marks.extend(more.ok_or_else(|| legend::no_mark(symbol).at(place(&marks)))?);
        }
    }
    Ok(marks)
}
