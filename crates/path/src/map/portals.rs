use std::collections::BTreeMap;

use gridwise_grid::Cell;

/// A one-way step between any two cells.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Portal {
    /// The cell that it leaves.
    pub from: Cell,
    /// The cell that it leads to.
    pub to: Cell,
    /// The whole cost of the step.
    pub cost: f64,
}

/// The portals of a map, sorted by either end.
#[derive(Clone, Debug, Default)]
pub(crate) struct Portals {
    by_entry: BTreeMap<(Cell, Cell), Portal>,
    by_exit: BTreeMap<(Cell, Cell), Portal>,
}

impl Portals {
    pub(super) fn insert(&mut self, portal: Portal) {
        self.by_entry.insert((portal.from, portal.to), portal);
        self.by_exit.insert((portal.to, portal.from), portal);
    }

    pub(super) fn remove(&mut self, from: Cell, to: Cell) -> bool {
        self.by_exit.remove(&(to, from));
        self.by_entry.remove(&(from, to)).is_some()
    }

    pub(crate) fn len(&self) -> usize {
        self.by_entry.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.by_entry.is_empty()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Portal> {
        self.by_entry.values().copied()
    }

    /// The portals that leave `cell` or, `backward`, that lead to it.
    pub(crate) fn at(&self, cell: Cell, backward: bool) -> impl Iterator<Item = Portal> {
        let sorted = if backward { &self.by_exit } else { &self.by_entry };
        sorted
            .range((cell, Cell::new(0))..)
            .take_while(move |(key, _)| key.0 == cell)
            .map(|(_, &portal)| portal)
    }
}
