//! Which row of a list of edges holds its headings, and which column its costs.
//!
//! The words that head columns also name nodes: `start end` may be headings or an edge. The rest of
//! the list decides, and where it does not, the list is refused.

use std::collections::HashSet;

use super::EdgeOptions;
use crate::table::{self, Row};
use crate::text::{listed, number, quoted};
use crate::{Error, Labels, Message, Result};

const FROM: &[&str] = &["from", "source", "src", "start", "origin", "node1"];
const TO: &[&str] = &["to", "target", "dst", "dest", "destination", "end", "node2"];
const COST: &[&str] = &["cost", "weight", "length", "distance"];
/// Columns that number the rows.
const ROW_LABEL: &[&str] = &["", "id", "index", "key", "row", "no", "no.", "unnamed: 0"];
/// Columns that say which edges lead one way, and the values that say so.
const ONE_WAY: &[&str] = &["type", "directed", "oneway", "one_way", "one-way", "one way"];
const YES: &[&str] = &["yes", "true", "1", "1.0"];

/// The headings are in one of so many first rows.
pub(super) const TOP: usize = 5;

/// Which field of a row holds what.
#[derive(Debug, Default)]
pub(super) struct Columns {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) cost: Option<usize>,
    one_way: Option<usize>,
    /// The row of headings, below which the edges begin.
    pub(super) headings: Option<Row>,
    /// What a user would not assume of the choice of costs.
    pub(super) warning: Option<Message>,
}

impl Columns {
    pub(super) fn of(text: &str, options: &EdgeOptions) -> Result<Self> {
        let Some(headings) = headings(text, options.labels)? else {
            if let Some(name) = options.cost_column.as_ref() {
                let name = quoted(name);
                return Err(Error::new(format!(
                    "there is no column {name}: there are no headings"
                )));
            }
            return Ok(Self { to: 1, cost: Some(2), ..Self::default() });
        };
        let first = usize::from(options.labels == Some(Labels::Both));
        let (from, to) = ends_under(&headings).unwrap_or((first, first + 1));
        let one_way = headings.fields.iter().position(|field| is_one_of(field, ONE_WAY));
        let mut columns = Self { from, to, one_way, ..Self::default() };
        match options.cost_column.as_deref() {
            Some(name) => columns.cost = column_named(&headings, name)?,
            None => columns.choose_cost(text, &headings, first)?,
        }
        Ok(Self { headings: Some(headings), ..columns })
    }

    /// Whether the edge with these fields is said to lead one way only.
    pub(super) fn is_one_way(&self, fields: &[&str]) -> bool {
        let (Some(column), Some(headings)) = (self.one_way, &self.headings) else { return false };
        // Gephi writes `Directed` under `Type`, where others write a kind of road.
        let is_flag = !headings.fields[column].eq_ignore_ascii_case("type");
        let value = fields.get(column).unwrap_or(&"");
        value.eq_ignore_ascii_case("directed") || is_flag && is_one_of(value, YES)
    }

    /// Takes the column that is headed as costs, or else the only one of numbers.
    fn choose_cost(&mut self, text: &str, headings: &Row, first: usize) -> Result<()> {
        let name = |column: usize| headings.fields[column].as_str();
        let is_flag = |column| Some(column) == self.one_way && !is_one_of(name(column), &["type"]);
        let mut measures = Vec::new();
        for (column, has_numbers) in
            columns_of_numbers(text, headings)?.into_iter().enumerate().skip(first)
        {
            let has_other_use = [self.from, self.to].contains(&column)
                || is_flag(column)
                || is_one_of(name(column), ROW_LABEL);
            if !has_other_use && (has_numbers || is_one_of(name(column), COST)) {
                measures.push(column);
            }
        }
        let headed = |words| -> Vec<_> {
            measures.iter().copied().filter(|&column| is_one_of(name(column), words)).collect()
        };
        let choices = [headed(&["cost"]), headed(COST), measures.clone()];
        let names = |columns: &[usize]| listed(columns.iter().map(|&column| name(column)));
        let cost = match choices.iter().find(|choice| !choice.is_empty()).map(Vec::as_slice) {
            None => return Ok(()),
            Some(&[only]) => only,
            Some(several) => {
                let cause = format!("any of the columns {} may hold the costs", names(several));
                let error = Error::new(cause).at_line(headings.line);
                return Err(error.hint("say which with", [("cost_column", "HEADING")]));
            }
        };
        self.cost = Some(cost);
        measures.retain(|&column| column != cost);
        let mut taken = format!("the costs are those of the column {}", quoted(name(cost)));
        if !measures.is_empty() {
            taken += &format!(", not of {}", names(&measures));
        }
        if !measures.is_empty() || !is_one_of(name(cost), COST) {
            self.warning =
                Some(Message::new(taken).hint("choose with", [("cost_column", "HEADING")]));
        }
        Ok(())
    }
}

/// The columns of the first and second nodes, if the row reads as headings.
pub(super) fn ends_under(row: &Row) -> Option<(usize, usize)> {
    let headed = |words| row.fields.iter().position(|field| is_one_of(field, words));
    // `start end 3` and `start -> end` are edges.
    let is_edge = row.fields.iter().any(|field| number(field).is_some() || is_arrow(field));
    headed(FROM).zip(headed(TO)).filter(|_| !is_edge)
}

pub(super) fn is_arrow(field: &str) -> bool {
    matches!(field, "->" | "--")
}

/// The row of headings, if there is one. The rows above it are a title.
fn headings(text: &str, labels: Option<Labels>) -> Result<Option<Row>> {
    let mut top = Vec::new();
    table::for_each_row(text, |line, fields| {
        if top.len() < TOP {
            top.push(Row::new(line, fields));
        }
        Ok(())
    })?;
    let found = top.iter().position(|row| ends_under(row).is_some());
    let at = match (labels, found) {
        (Some(Labels::Rows), _) => {
            return Err(Error::new("the rows of a list of edges have labels only under headings"));
        }
        (Some(Labels::None), _) | (None, None) => return Ok(None),
        (Some(_), _) => return Ok(top.into_iter().nth(found.unwrap_or(0))),
        (None, Some(at)) => at,
    };

    let (above, row) = (&top[..at], &top[at]);
    let recurring = recurring_words(text, &top[..=at])?;
    let recurs = |word: &String| recurring.contains(word);
    let is_edge = |row: &Row| match &row.fields[..] {
        [from, to] => recurs(from) || recurs(to),
        [_, arrow, _] | [_, arrow, _, _] if is_arrow(arrow) => true,
        [from, to, cost] => number(cost).is_some() && (recurs(from) || recurs(to)),
        _ => false,
    };
    if above.iter().any(is_edge) {
        return Ok(None);
    }
    let may_be_edge = |row: &Row| match &row.fields[..] {
        [_, _, cost] => number(cost).is_some(),
        fields => fields.len() == 2,
    };
    if let [from, to] = &row.fields[..] {
        // A node may well be called `to`, but nobody calls one `from` and mentions it once.
        let is_doubtful = recurs(from) || recurs(to) && !from.eq_ignore_ascii_case("from");
        if is_doubtful || above.iter().any(may_be_edge) {
            let (from, to) = (quoted(from), quoted(to));
            let error =
                Error::new(format!("{from} and {to} may be headings, or the nodes of an edge"));
            let choices = [("labels", Labels::Columns), ("labels", Labels::None)];
            return Err(error.at_line(row.line).hint("say which with", choices));
        }
    }
    Ok(Some(top.swap_remove(at)))
}

/// Those of the first two words of each of `rows` that another row has too.
fn recurring_words(text: &str, rows: &[Row]) -> Result<HashSet<String>> {
    let mut recurring = HashSet::new();
    table::for_each_row(text, |line, fields| {
        for row in rows.iter().filter(|row| row.line != line) {
            for word in row.fields.iter().take(2) {
                if fields.iter().take(3).any(|field| field == word) && !recurring.contains(word) {
                    recurring.insert(word.clone());
                }
            }
        }
        Ok(())
    })?;
    Ok(recurring)
}

/// For each column, whether most of what it holds starts as a number does. So `10 km` counts, and
/// is then refused as a cost.
fn columns_of_numbers(text: &str, headings: &Row) -> Result<Vec<bool>> {
    let mut leads = vec![None::<i64>; headings.fields.len()];
    table::for_each_row(text, |line, fields| {
        let fields = fields.iter().filter(|field| line > headings.line && !is_arrow(field));
        for (lead, field) in leads.iter_mut().zip(fields).filter(|(_, field)| !field.is_empty()) {
            let digits = field.trim_start_matches(['-', '+', '.', '$', '€', '£', ' ']);
            let is_number = digits.starts_with(|c: char| c.is_ascii_digit());
            *lead.get_or_insert(0) += if is_number { 1 } else { -1 };
        }
        Ok(())
    })?;
    Ok(leads.into_iter().map(|lead| lead >= Some(0)).collect())
}

/// The column under this heading. `none` is no column, unless one is headed so.
fn column_named(headings: &Row, name: &str) -> Result<Option<usize>> {
    let column = headings.fields.iter().position(|field| field.eq_ignore_ascii_case(name));
    if column.is_none() && name != "none" {
        let (name, names) = (quoted(name), listed(&headings.fields));
        let cause = format!("there is no column {name}: the columns are {names}");
        return Err(Error::new(cause).at_line(headings.line));
    }
    Ok(column)
}

fn is_one_of(field: &str, words: &[&str]) -> bool {
    words.iter().any(|word| field.eq_ignore_ascii_case(word))
}
