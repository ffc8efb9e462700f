//! Marks: single characters on a map, such as the `S` and `E` of a maze.

use std::collections::HashMap;

use gridwise_grid::Cell;

use crate::words::quoted;
use crate::{Entry, Error, Map, Result};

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
