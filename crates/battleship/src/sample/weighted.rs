//! Layouts drawn by a belief, from layouts drawn uniformly.
//!
//! A new layout replaces the last with chance `its weight / the last one's weight` (Metropolis's
//! rule). A layout that was seen before would never come up by luck, so those are drawn apart.

use gridwise_grid::{Budget, Rng};

use crate::{Belief, Position, Ship};

/// The old layouts' share is counted if that takes no more than this, and else estimated.
const SHARE_WORK: u64 = 20_000_000;

pub(super) struct Weighting<'a> {
    belief: &'a Belief,
    last: Vec<Ship>,
    last_weight: f64,
    /// The old layouts that fit, each with its chance.
    old: Vec<(&'a [Ship], f64)>,
}

impl<'a> Weighting<'a> {
    pub(super) fn new(belief: &'a Belief, position: &'a Position) -> Self {
        let mut old = Vec::new();
        if belief.layouts_in(position).next().is_some()
            && let counted = belief.exactly(position, &mut Budget::new().work(SHARE_WORK).meter())
            && let Some(all) = counted.ok().or_else(|| belief.quickly(position))
        {
            old.extend(belief.layouts_in(position).map(|(it, own)| (&it[..], own / all.total)));
        }
        Self { belief, last: Vec::new(), last_weight: 0.0, old }
    }

    /// The layout to count in place of a uniform one.
    pub(super) fn choose(&mut self, uniform: &[Ship], rng: &mut Rng) -> &[Ship] {
        let weight = self.belief.weight_in_parts(uniform);
        if rng.unit() * self.last_weight <= weight {
            uniform.clone_into(&mut self.last);
            self.last_weight = weight;
        }
        let mut drawn = rng.unit();
        for &(ships, chance) in &self.old {
            drawn -= chance;
            if drawn < 0.0 {
                return ships;
            }
        }
        &self.last
    }
}
