//! Marks: single characters on a map, such as the `S` and `E` of a maze.

use std::collections::HashMap;

use gridwise_grid::{Cell, Point};

use crate::words::quoted;
use crate::{Entry, Error, Map, Result, Value};

/// More single characters than this are a map's terrain.
const MOST_MARKS: usize = 8;

/// Ground, walls and costs, what is drawn for water and for no cell, and lines and blocks.
pub(crate) fn is_terrain(symbol: char) -> bool {
    matches!(symbol, '.' | ' ' | '#' | '1'..='9' | '~' | '_' | '─'..='▟')
}

impl Map {
    /// For each entry of the legend, its character if it is a mark: one of a few that each stand
    /// on one cell, among others that do not.
    pub fn marks(&self) -> Vec<Option<char>> {
        let mut totals = HashMap::new();
        for (entry, count) in self.legend.iter().zip(self.counts()) {
            if let Some(symbol) = entry.known_symbol() {
                *totals.entry(symbol).or_insert(0) += count;
            }
        }
        let has_ground = ['.', ' ', '#'].iter().any(|ground| totals.contains_key(ground));
        totals.retain(|&symbol, total| {
            *total == 1 && !is_terrain(symbol) && (symbol != '0' || has_ground)
        });
        if totals.len() > MOST_MARKS || totals.len() == self.cells.len() {
            totals.clear();
        }
        let mark =
            |entry: &Entry| entry.known_symbol().filter(|symbol| totals.contains_key(symbol));
        self.legend.iter().map(mark).collect()
    }

    /// Whether an entry is a roguelike's door: a `+` among `.`, that mostly fills a gap between two
    /// `#`. The corners of a drawn wall do not.
    pub(crate) fn is_door(&self, index: usize) -> bool {
        let holds = |entry: &Entry, symbol| entry.value == Value::Char(symbol);
        if !holds(&self.legend[index], '+') || !self.legend.iter().any(|entry| holds(entry, '.')) {
            return false;
        }
        let fills_a_gap = |&cell: &usize| {
            let at = self.size.point(Cell::new(cell));
            let [north, east, south, west] = [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|by| {
                let beside = self.size.cell((at.flat() + Point::from(by)).in_layer(at.z));
                beside.map(|cell| holds(self.entry(cell), '#'))
            });
            north == south
                && east == west
                && north.zip(east).is_some_and(|(one, other)| one != other)
        };
        let cells = || (0..self.cells.len()).filter(|&cell| self.cells[cell] as usize == index);
        4 * cells().filter(fills_a_gap).count() >= 3 * cells().count()
    }

    /// The one cell that holds `value`, or an error if there are none or several.
    pub fn marked(&self, value: &str) -> Result<Cell> {
        let mut is_named = vec![false; self.legend.len()];
        self.select(value)?.iter().for_each(|&index| is_named[index as usize] = true);
        let mut cells = (0..self.cells.len())
            .filter(|&cell| is_named[self.cells[cell] as usize])
            .map(Cell::new);
        let value = quoted(value);
        match (cells.next(), cells.next()) {
            (Some(only), None) => Ok(only),
            (Some(first), Some(second)) => {
                let (count, first, second) =
                    (2 + cells.count(), self.name(first), self.name(second));
                Err(Error::new(format!(
                    "{count} cells hold {value}, such as {first} and {second}: give one as X,Y"
                )))
            }
            (None, _) => Err(Error::new(format!("no cell holds {value}"))),
        }
    }
}
