//! The fields of a text or CSV map, on their way from rows of a file to cells.

use std::collections::{HashMap, HashSet};

use gridwise_grid::Size3;

use super::labels::{Edge, Kind, Labels, Run, could_be_labels};
use super::sheets::Sheets;
use crate::text::listed;
use crate::{Entry, Error, Map, Place, Result, Value, limits};

/// What tables call their column of row labels.
const INDEX_NAMES: [&str; 6] = ["row", "y", "index", "id", "no", "unnamed: 0"];
const MOST_TITLES: usize = 16;

/// Rows of fields. Each distinct field is kept once, so a cell takes four bytes.
pub(super) struct Fields {
    rows: Vec<Row>,
    words: Vec<String>,
    ids: HashMap<String, u32>,
    /// The ids of one-byte words, which most maps are made of.
    ascii: [Option<u32>; 128],
    /// The rows that are expected, by which a map is found too large at its first.
    height: usize,
    /// How many columns have been dropped from the left.
    dropped: usize,
}

struct Row {
    line: usize,
    ids: Vec<u32>,
}

impl Fields {
    pub(super) fn for_rows(height: usize) -> Self {
        let (rows, words, ids) = Default::default();
        Self { rows, words, ids, ascii: [None; 128], height, dropped: 0 }
    }

    pub(super) fn push<'a>(
        &mut self,
        line: usize,
        fields: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<()> {
        let width = fields.clone().count();
        limits::CELLS.check(width.saturating_mul(self.height))?;
        let mut ids = Vec::with_capacity(width);
        ids.extend(fields.map(|field| self.id(field)));
        self.rows.push(Row { line, ids });
        Ok(())
    }

    fn id(&mut self, field: &str) -> u32 {
        let next = self.words.len() as u32;
        let id = match *field.as_bytes() {
            [byte] => *self.ascii[usize::from(byte)].get_or_insert(next),
            _ => self.ids.get(field).copied().unwrap_or_else(|| {
                self.ids.insert(field.to_owned(), next);
                next
            }),
        };
        if id == next {
            self.words.push(field.to_owned());
        }
        id
    }

    /// Drops a table's titles, and the empty columns on its left.
    pub(super) fn drop_margins(&mut self) {
        let width = self.rows.last().map_or(0, |row| row.ids.len());
        let above = self.rows.iter().take(MOST_TITLES).take_while(|row| row.ids.len() != width);
        let above = above.count();
        let in_body = self.occurring(above, 0);
        let is_title = |&index: &usize| {
            let ids = &self.rows[index].ids;
            let is = |kind, id: u32| Kind::of(self.word(id)) == kind;
            ids.iter().any(|&id| is(Kind::Name, id) && self.word(id).len() > 2)
                && !ids.iter().any(|&id| is(Kind::Name, id) && in_body[id as usize])
                && 2 * ids.iter().filter(|&&id| is(Kind::Number, id)).count() <= ids.len()
                && !self.has_corner(index)
        };
        let titles = (0..above).take_while(is_title).count();
        self.rows.drain(..titles);

        let blanks = |row: &Row| row.ids.iter().take_while(|&&id| self.word(id).is_empty()).count();
        self.drop_columns(self.rows.iter().map(blanks).min().unwrap_or(0));
    }

    /// Drops the labels that the user says there are, or else those that there plainly are.
    pub(super) fn drop_labels(&mut self, said: Option<Labels>, separated: bool) -> Result<()> {
        let labels = said.map_or_else(|| self.find_labels(separated), Ok)?;
        self.rows.drain(..usize::from(labels.has_columns()).min(self.rows.len()));
        self.drop_columns(labels.has_rows().into());
        Ok(())
    }

    fn drop_columns(&mut self, count: usize) {
        self.rows.iter_mut().for_each(|row| drop(row.ids.drain(..count.min(row.ids.len()))));
        self.dropped += count;
    }

    fn find_labels(&self, separated: bool) -> Result<Labels> {
        let [first, second, ..] = &self.rows[..] else { return Ok(Labels::None) };
        if separated && self.has_corner(0) {
            return Ok(Labels::Both);
        }
        let is_wide = second.ids.len() > 1;
        let is_within = self.occurring(1, is_wide.into());
        let words = self.words.iter().zip(&is_within).filter(|(_, is_within)| **is_within);
        let within: HashSet<_> = words.map(|(word, _)| Kind::of(word)).collect();
        let judge = |ids: &[u32], next: &[u32], name: &str, labels: Labels| {
            let recurs = ids.iter().any(|&id| is_within[id as usize]);
            let edge =
                Edge { fields: self.spell(ids), next: self.spell(next), within: &within, recurs };
            edge.is_labels(separated).ok_or_else(|| {
                let start = listed(edge.fields.iter().take(3));
                let what = format!("the first {name} counts {start}..., as cells or as labels");
                labels.doubt(what).at_line(first.line)
            })
        };
        let has_heading = judge(&first.ids, &second.ids, "row", Labels::Columns)?;
        let [without, with] = match has_heading {
            true => [Labels::Columns, Labels::Both],
            false => [Labels::None, Labels::Rows],
        };
        let [left, next] = [0, 1].map(|x| self.column(x, has_heading.into()));
        Ok(if is_wide && judge(&left, &next, "column", with)? { with } else { without })
    }

    /// Whether row `y` labels the columns, above labelled rows: its corner is missing, or is blank, or
    /// holds a word for the labels below.
    fn has_corner(&self, y: usize) -> bool {
        let [heading, below, ..] = &self.rows[y..] else { return false };
        let (heading, left) = (self.spell(&heading.ids), self.spell(&self.column(0, y + 1)));
        let counts = |labels| Run::of(labels).is_some_and(Run::is_usual);
        match heading[..] {
            _ if heading.len() + 1 == below.ids.len() => {
                counts(&left) && left.len() > 1 && could_be_labels(&heading)
            }
            ["", ref labels @ ..] => could_be_labels(labels) && could_be_labels(&left),
            [corner, ref labels @ ..] if heading.len() == below.ids.len() => {
                let is_index = INDEX_NAMES.iter().any(|name| name.eq_ignore_ascii_case(corner));
                let is_apart = Kind::of(corner) == Kind::Name && !could_be_labels(&heading);
                (is_index || is_apart) && counts(&left) && could_be_labels(labels)
            }
            _ => false,
        }
    }

    /// Whether most cells are of this kind, so that any other is a slip.
    pub(super) fn is_mostly(&self, kind: Kind) -> bool {
        let is_kind: Vec<_> = self.words.iter().map(|word| Kind::of(word) == kind).collect();
        let (count, all) = (self.cells().filter(|&id| is_kind[id as usize]).count(), self.cells());
        2 * count >= all.count()
    }

    /// Whether every cell is one character, and not every one a digit.
    pub(super) fn has_symbols_alone(&self) -> bool {
        let occurs = self.occurring(0, 0);
        let mut words = self.words.iter().zip(occurs).filter(|pair| pair.1).map(|pair| pair.0);
        words.clone().all(|word| word.parse::<char>().is_ok())
            && words.any(|word| Kind::of(word) != Kind::Number)
    }

    /// The map, with `value` of each field. Fields that spell the same value share an entry.
    pub(super) fn into_map(
        self,
        sheets: &Sheets,
        value: impl Fn(&str) -> Result<Value>,
    ) -> Result<Map> {
        let mut indices = vec![None; self.words.len()];
        let (mut legend, mut known) = (Vec::new(), HashMap::new());
        let mut cells = Vec::with_capacity(self.rows.iter().map(|row| row.ids.len()).sum());
        for Row { line, ids } in &self.rows {
            for (column, &id) in (self.dropped + 1..).zip(ids) {
                if indices[id as usize].is_none() {
                    let value = value(self.word(id))
                        .map_err(|error| error.at(Place::Column(*line, column)))?;
                    let index = known.entry(value.to_string()).or_insert_with(|| {
                        legend.push(Entry::new(value));
                        legend.len() as u32 - 1
                    });
                    indices[id as usize] = Some(*index);
                }
                cells.extend(indices[id as usize]);
            }
        }
        Ok(Map::new(self.size(sheets)?, cells, legend)?.with_layout(sheets.layout))
    }

    fn size(&self, sheets: &Sheets) -> Result<Size3> {
        let rows: Vec<_> = self.rows.iter().map(|row| (row.line, row.ids.len())).collect();
        if rows.iter().all(|&(_, width)| width == 0) {
            return Err(Error::new("the map has no cells"));
        }
        sheets.size(&rows)
    }

    /// For each word, whether it occurs from row `y` down and from column `x` on.
    fn occurring(&self, y: usize, x: usize) -> Vec<bool> {
        let mut occurs = vec![false; self.words.len()];
        let ids = self.rows[y..].iter().flat_map(|row| row.ids.iter().skip(x));
        ids.for_each(|&id| occurs[id as usize] = true);
        occurs
    }

    fn cells(&self) -> impl Iterator<Item = u32> {
        self.rows.iter().flat_map(|row| &row.ids).copied()
    }

    /// Column `x`, from row `y` down.
    fn column(&self, x: usize, y: usize) -> Vec<u32> {
        self.rows[y..].iter().filter_map(|row| row.ids.get(x)).copied().collect()
    }

    fn spell(&self, ids: &[u32]) -> Vec<&str> {
        ids.iter().map(|&id| self.word(id)).collect()
    }

    fn word(&self, id: u32) -> &str {
        &self.words[id as usize]
    }
}
