//! Boards: rows of `.` unknown, `-` miss, `+` hit and `#` sunk.

mod labels;
mod legend;
mod row;

use gridwise_battleship::{Axes, MAX_SIDE, Mark, Rules};
use gridwise_grid::Grid;

use self::labels::Side;
use self::legend::Legend;
use self::row::Row;
use super::{fields, rules_line};
use crate::{Error, Result, limits};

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

impl Board {
    /// Reads a board. Its squares may be separated, and it may have a title, a legend, a frame, and
    /// labels for its rows and columns.
    pub fn parse(text: &str) -> Result<Self> {
        limits::HANDWRITTEN_BYTES.check(text.len())?;
        let (mut legend, mut rows, mut rules) = (Legend::default(), Vec::new(), None);
        for (line, content) in (1..).zip(text.lines()) {
            let comment = content.trim_matches(fields::is_padding).strip_prefix('#');
            let named = rules_line::read(FORMAT, comment.unwrap_or_default());
            let is_markup = content.starts_with("sep=") || content.starts_with("```");
            let row = Row::new(line, content);
            if let Some(named) = named.map_err(|error| error.at_line(line))? {
                rules = Some(named);
            } else if row.filled().next().is_some() && !is_markup && !legend.learn(content) {
                rows.push(row);
            }
            if rows.len() > MOST_LINES {
                return Err(too_many_rows().at_line(line));
            }
        }
        let rulers = take_margins(&mut rows, &legend);
        let (columns, labels) = take_labels(&mut rows, &rulers, &legend);
        let marks = read_marks(&rows, columns.as_ref(), labels.is_some(), &legend)?;
        Ok(Self { marks, axes: labels::axes(columns.as_ref(), labels.as_ref())?, rules })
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

/// Takes out the titles and rulers above the rows, and the rulers below them.
fn take_margins<'a>(rows: &mut Vec<Row<'a>>, legend: &Legend) -> Vec<Row<'a>> {
    let is_ruler = |row: &Row| row.width(legend).is_none() && row.ruler(false).is_some();
    let is_heading =
        |row: &Row| is_ruler(row) || row.width(legend).is_none() && row.is_title(legend);
    // With nothing under it, what looked like a heading is better reported as a wrong row.
    if rows.iter().all(is_heading) {
        return Vec::new();
    }
    let top = rows.iter().take_while(|row| is_heading(row) || row.is_like_a_frame()).count();
    let mut margins: Vec<Row> = rows.extract_if(..top, |row| is_heading(row)).collect();
    let bottom = rows.iter().rev().take_while(|row| is_ruler(row) || row.is_like_a_frame()).count();
    margins.extend(rows.extract_if(rows.len() - bottom.., |row| is_ruler(row)));
    rows.retain(|row| !row.is_drawn_line());
    margins
}

/// The labels of the columns and of the rows, where a board has them. Leaves only marks in the `rows`.
fn take_labels(
    rows: &mut Vec<Row>,
    rulers: &[Row],
    legend: &Legend,
) -> (Option<Side>, Option<Side>) {
    let columns = |rows: &[Row], numbered: bool| {
        let width = rows.first()?.width(legend);
        let mut sides = rulers.iter().rev().filter_map(|row| row.ruler(numbered));
        sides.find(|side| side.is_customary || Some(side.count) == width)
    };
    // A frame is known from rows of hits and misses only by having no label.
    let split = rows.iter().filter(|row| !row.is_like_a_frame()).map(Row::split_label);
    let (labels, mut bare): (Vec<String>, Vec<Row>) =
        split.collect::<Option<_>>().unwrap_or_default();
    if let Some(side) = Side::of(&labels.concat()).filter(|side| side.count == labels.len()) {
        // On one row alone, the point of `10. . .` is a square.
        if bare.iter().zip(&labels).all(|(row, label)| row.has_point_after(label)) {
            bare.iter_mut().for_each(|row| row.symbols = row.symbols.replacen('.', "", 1));
        }
        // Other letters could be marks, unless the columns' labels leave no room for them.
        let found = columns(&bare, !side.has_letters());
        let is_set_apart =
            found.as_ref().is_some_and(|found| Some(found.count) == bare[0].width(legend));
        if side.is_customary || side.is_word() && is_set_apart {
            *rows = bare;
            return (found, Some(side));
        }
    }
    (columns(rows, false), None)
}

fn read_marks(
    rows: &[Row],
    columns: Option<&Side>,
    are_labelled: bool,
    legend: &Legend,
) -> Result<Grid<Mark>> {
    let first = rows.first().ok_or_else(|| Error::new("the board has no rows"))?;
    if let Some(row) = rows.get(MAX_SIDE) {
        return Err(too_many_rows().at_line(row.line));
    }
    let labels = columns.map(|side| side.count);
    let mut marks: Vec<Vec<Mark>> = Vec::new();
    for row in rows {
        marks.push(row.marks(labels.filter(|_| are_labelled), legend)?);
        let (found, width) = (marks[marks.len() - 1].len(), marks[0].len());
        let cause = match labels {
            _ if found != width => {
                format!(
                    "this row has {found} squares, but the row on line {} has {width}",
                    first.line
                )
            }
            _ if found > MAX_SIDE => format!("a row has at most {MAX_SIDE} squares, not {found}"),
            Some(labels) if labels != found => {
                format!("this row has {found} squares, but the columns have {labels} labels")
            }
            _ => continue,
        };
        return Err(Error::new(cause).at_line(row.line));
    }
    let marks = Grid::from_rows(marks)?;
    legend.check(rows.iter().flat_map(Row::filled).collect(), &marks)?;
    Ok(marks)
}

fn too_many_rows() -> Error {
    Error::new(format!("a board has at most {MAX_SIDE} rows"))
}
