//! The fields of a map in text, on their way from the rows of a file to cells.

use std::collections::HashMap;

use gridwise_grid::Size3;

use crate::text::{number, quoted};
use crate::{Entry, Error, Map, Place, Result, Value, limits, table};

/// What sort of thing a field is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    Letter,
    /// Any other single character.
    Symbol,
    /// Several characters that are no number.
    Name,
    /// Empty, or `nan`.
    Missing,
}

impl Kind {
    pub(super) fn of(field: &str) -> Self {
        match field.parse::<char>() {
            _ if field.is_empty() || field.eq_ignore_ascii_case("nan") => Self::Missing,
            _ if number(field).is_some() => Self::Number,
            Ok(letter) if letter.is_alphabetic() => Self::Letter,
            Ok(_) => Self::Symbol,
            Err(_) => Self::Name,
        }
    }
}

/// Rows of fields. Each distinct field is kept once, so a cell takes four bytes.
pub(super) struct Fields {
    pub(super) rows: Vec<Row>,
    pub(super) words: Vec<String>,
    /// What cells are: all characters, or numbers among which a word is a slip, or else anything.
    pub(super) kind: Kind,
    ids: HashMap<String, u32>,
    /// The ids of one-byte words, which most maps are made of.
    ascii: [Option<u32>; 128],
    count: usize,
    /// How many columns have been dropped from the left.
    dropped: usize,
}

pub(super) struct Row {
    pub(super) line: usize,
    pub(super) layer: usize,
    pub(super) ids: Vec<u32>,
}

impl Fields {
    pub(super) fn new(kind: Kind) -> Self {
        let (rows, words, ids) = Default::default();
        Self { rows, words, kind, ids, ascii: [None; 128], count: 0, dropped: 0 }
    }

    pub(super) fn push<'a>(
        &mut self,
        line: usize,
        fields: impl IntoIterator<Item = &'a str>,
    ) -> Result<&mut Row> {
        let ids: Vec<_> = fields.into_iter().map(|field| self.id(field)).collect();
        limits::CELLS.add(&mut self.count, ids.len())?;
        let y = self.rows.len();
        self.rows.push(Row { line, layer: 0, ids });
        Ok(&mut self.rows[y])
    }

    pub(super) fn push_symbols(&mut self, line: usize, symbols: impl Iterator<Item = char>) {
        let ids = symbols.map(|symbol| self.id(symbol.encode_utf8(&mut [0; 4]))).collect();
        self.rows.push(Row { line, layer: 0, ids });
    }

    fn id(&mut self, field: &str) -> u32 {
        let next = self.words.len() as u32;
        let id = match *field.as_bytes() {
            [byte] => *self.ascii[usize::from(byte)].get_or_insert(next),
            _ => self
                .ids
                .get(field)
                .copied()
                .unwrap_or_else(|| *self.ids.entry(field.to_owned()).or_insert(next)),
        };
        if id == next {
            self.words.push(field.to_owned());
        }
        id
    }

    pub(super) fn drop_columns(&mut self, count: usize) {
        for row in &mut self.rows {
            row.ids.drain(..count.min(row.ids.len()));
        }
        self.dropped += count;
    }

    pub(super) fn spell<'a>(&self, ids: impl IntoIterator<Item = &'a u32>) -> Vec<&str> {
        ids.into_iter().map(|&id| self.words[id as usize].as_str()).collect()
    }

    /// How often each word occurs, from row `y` down and from column `x` on.
    pub(super) fn counts(&self, y: usize, x: usize) -> Vec<usize> {
        let mut counts = vec![0; self.words.len()];
        for row in self.rows.iter().skip(y) {
            row.ids.iter().skip(x).for_each(|&id| counts[id as usize] += 1);
        }
        counts
    }

    /// How many fields of each [`Kind`] there are, in its order, given their `counts`.
    pub(super) fn kinds(&self, counts: &[usize]) -> [usize; 5] {
        let mut kinds = [0; 5];
        for (word, count) in self.words.iter().zip(counts) {
            kinds[Kind::of(word) as usize] += count;
        }
        kinds
    }

    /// Fields that spell the same value share an entry of the legend.
    pub(super) fn into_map(self) -> Result<Map> {
        let counts = if self.kind == Kind::Number { self.counts(0, 0) } else { Vec::new() };
        let mut indices = vec![None; self.words.len()];
        let (mut legend, mut known) = (Vec::new(), HashMap::new());
        let mut cells = Vec::with_capacity(self.rows.iter().map(|row| row.ids.len()).sum());
        for row in &self.rows {
            for (column, &id) in (self.dropped + 1..).zip(&row.ids) {
                let id = id as usize;
                if indices[id].is_none() {
                    let entry = self.entry(&self.words[id], counts.get(id) == Some(&1));
                    let entry = entry.map_err(|error| error.at(Place::Column(row.line, column)))?;
                    indices[id] =
                        Some(*known.entry(entry.value.to_string()).or_insert_with(|| {
                            legend.push(entry);
                            legend.len() as u32 - 1
                        }));
                }
                cells.extend(indices[id]);
            }
        }
        Map::new(self.size()?, cells, legend)
    }

    fn entry(&self, field: &str, is_single: bool) -> Result<Entry> {
        let (field, is_numeric) = (table::unguarded(field), self.kind == Kind::Number);
        let is_mark = |symbol: char| is_single && !symbol.is_lowercase() && !symbol.is_numeric();
        let value = match (field.parse::<char>(), number(field)) {
            (Ok(symbol), _) if self.kind == Kind::Symbol => Value::Char(symbol),
            // Adding zero makes -0 the same value as 0.
            (_, Some(number)) => Value::Number(number + 0.0),
            (Ok(symbol), _) if !is_numeric || ".#".contains(symbol) || is_mark(symbol) => {
                Value::Char(symbol)
            }
            _ if field.is_empty() => return Err(Error::new("this cell is empty")),
            _ if field.contains('\n') => {
                return Err(Error::new("this cell's quote is not closed on its line"));
            }
            _ if is_numeric => {
                return Err(Error::new(format!("{} is not a number", quoted(field))));
            }
            _ => field.parse().map_or_else(|_| Value::Name(field.to_owned()), Value::Color),
        };
        Ok(Entry { may_be_empty: value == Value::Number(-1.0), ..Entry::new(value) })
    }

    fn size(&self) -> Result<Size3> {
        let first = self.rows.iter().find(|row| !row.ids.is_empty());
        let first = first.ok_or_else(|| Error::new("the map has no cells"))?;
        let width = first.ids.len();
        if let Some(row) = self.rows.iter().find(|row| row.ids.len() != width) {
            let cause = format!(
                "this row has {} cells, but that on line {} has {width}",
                row.ids.len(),
                first.line
            );
            return Err(Error::new(cause).at_line(row.line));
        }
        let layers: Vec<_> = self.rows.chunk_by(|a, b| a.layer == b.layer).collect();
        let height = layers[0].len();
        if let Some(layer) = layers.iter().find(|layer| layer.len() != height) {
            let cause = format!("this layer has {} rows, but the first has {height}", layer.len());
            return Err(Error::new(cause).at_line(layer[0].line));
        }
        Ok(Size3::new(width as u32, height as u32, layers.len() as u32)?)
    }
}
