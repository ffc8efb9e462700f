//! Carrying a search over edits of its map (after Ramalingam and Reps).
//!
//! A node keeps its cost as long as some neighbour still *supports* it, by leading to it for no
//! more. One that loses all support is forgotten, and its children are looked at in turn. The gaps,
//! and the edited places, are then offered again from their neighbours, and the search goes on: it
//! fills the gaps, and spreads whatever has become cheaper.
//!
//! ```text
//!   0 1 2 3        0 1 2 3        0 1 2 3
//!   1 2 3 4   ->   1 2 3 4   ->   1 2 3 4      most cells behind a new wall
//!   2 3 4 5        # 3 4 5        # 3 4 5      have another way that is as cheap
//!   3 4 5 6        ? 4 5 6        5 4 5 6
//! ```

use gridwise_grid::Cell;

use super::{Frontier, Order, Visit};
use crate::Error;
use crate::moves::Walk;

/// What adding the same costs in another order may change, relative to their sum.
const SLACK: f64 = 1e-14;

/// The search that is repaired.
pub(crate) trait Seeded {
    /// The cost at which a node is a start, if it is one.
    fn seed(&self, node: u32) -> Option<f64>;

    /// The priority of a visit, unless the search leaves it out.
    fn key(&self, visit: Visit) -> Option<f64>;
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Repair {
    /// Both ends of every step that may have changed, and any place whose seed has.
    pub(crate) places: Vec<Cell>,
    suspects: Vec<u32>,
    /// The nodes that the last repair may have changed.
    pub(crate) touched: Vec<u32>,
}

impl Repair {
    /// Makes the frontier that of a search of the map as it is now, and clears the places.
    pub(crate) fn run(
        &mut self,
        frontier: &mut Frontier,
        moves: &impl Walk,
        search: &impl Seeded,
        order: Order,
    ) -> Result<(), Error> {
        self.touched.clear();
        self.touched.extend(self.places.drain(..).flat_map(|place| moves.states().of(place)));
        self.suspects.clone_from(&self.touched);
        let mut next = 0;
        while let Some(&node) = self.suspects.get(next) {
            next += 1;
            let Some(visit) = frontier.known(node) else { continue };
            if let Some(way) = support(visit, frontier, moves, search)? {
                if (way.parent, way.heading) != (visit.parent, visit.heading) {
                    frontier.redirect(way);
                    self.touched.push(node);
                }
                continue;
            }
            frontier.forget(node);
            self.touched.push(node);
            // The children of a place that no longer fits are among the edited places.
            if moves.fits(moves.states().cell(node)) {
                moves.for_each(node, |step| {
                    if frontier.known(step.to).is_some_and(|child| child.parent == node) {
                        self.suspects.push(step.to);
                    }
                })?;
            }
        }
        for &node in self.touched.iter().filter(|&&node| moves.fits(moves.states().cell(node))) {
            let mut best = search.seed(node).map(|cost| Visit::start(node, cost));
            moves.for_each_into(node, |from, step| {
                if let Some(way) = frontier.closed(from).map(|from| from.then(step))
                    && best.is_none_or(|best| way.cost < best.cost)
                {
                    best = Some(way);
                }
            })?;
            if let Some(way) = best {
                frontier.offer_if(way, |way| search.key(way));
            }
        }
        frontier.reorder(moves.usual_step(), order, |visit| search.key(visit));
        Ok(())
    }
}

/// A way to a node that costs no more than it is known to: its own if that still holds.
fn support(
    visit: Visit,
    frontier: &Frontier,
    moves: &impl Walk,
    search: &impl Seeded,
) -> Result<Option<Visit>, Error> {
    if !moves.fits(moves.states().cell(visit.node)) || search.key(visit).is_none() {
        return Ok(None);
    }
    let most = visit.cost + visit.cost.abs() * SLACK;
    if let Some(cost) = search.seed(visit.node).filter(|&cost| cost <= most) {
        return Ok(Some(Visit::start(visit.node, cost)));
    }
    let mut found = None;
    moves.for_each_into(visit.node, |from, step| {
        let Some(from) = frontier.known(from).filter(|from| from.then(step).cost <= most) else {
            return;
        };
        // A new parent must be strictly cheaper, or free portals could support each other in a ring.
        let is_parent = from.node == visit.parent && from.node != visit.node;
        if is_parent || found.is_none() && from.cost < visit.cost {
            found = Some(from.then(step));
        }
    })?;
    Ok(found)
}
