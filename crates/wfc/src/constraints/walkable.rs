//! The values that can be walked on, and the sides through which each is entered.

use crate::layout::{Holds, Selection, Site};
use crate::rules::Model;
use crate::wave::Wave;

#[derive(Clone, Debug)]
pub(crate) struct Walkable {
    pub(crate) values: Selection,
    pub(super) blocked: Selection,
    /// By value, one bit for each direction in which it is open. A blocked value has none.
    open_sides: Vec<u32>,
    /// By direction, the values that are open that way. Empty when no value declares its sides.
    open_towards: Vec<Selection>,
}

impl Walkable {
    /// `declared` has some values, each with one bit for each direction in which it is open.
    pub(crate) fn new(model: &Model, values: Selection, declared: &[(u32, u32)]) -> Self {
        let sides = |value| if values.contains(value) { !0 } else { 0 };
        let mut open_sides: Vec<u32> = (0..model.tiles.value_count as u32).map(sides).collect();
        let mut has_sides = false;
        for &(value, sides) in declared.iter().filter(|(value, _)| values.contains(*value)) {
            open_sides[value as usize] = sides;
            has_sides |= sides != !0;
        }
        let towards = |dir| Selection::new(model, |id| open_sides[id as usize] >> dir & 1 == 1);
        let open_towards = (0..model.sides.len()).filter(|_| has_sides).map(towards).collect();
        Self { blocked: values.complement(model), values, open_sides, open_towards }
    }

    pub(super) fn has_sides(&self) -> bool {
        !self.open_towards.is_empty()
    }

    pub(crate) fn is_open(&self, value: u32, dir: u32) -> bool {
        self.open_sides[value as usize] >> dir & 1 == 1
    }

    /// Whether a cell is walkable, and one bit for each direction in which it may be open.
    #[inline]
    pub(super) fn at(&self, site: Site, wave: &Wave) -> (Holds, u32) {
        let holds = self.values.holds(site, wave);
        let mut open = if holds == Holds::No { 0 } else { !0 };
        for (dir, values) in self.open_towards.iter().enumerate() {
            open &= !(u32::from(values.holds(site, wave) == Holds::No) << dir);
        }
        (holds, open)
    }
}
