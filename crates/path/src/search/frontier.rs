//! What every best-first search keeps: a record per node, and the open list.

use super::Queue;
use super::open::OpenList;
use crate::Error;
use crate::moves::{Move, Moves};

/// The heading of a node that no step in a direction led to: a start, or the far end of a portal.
pub(crate) const NO_HEADING: u8 = 8;

/// The most moves of one node that are sifted before any is offered.
const BATCH: usize = 8;

const HEADING: u32 = 0b0_1111;
const CLOSED: u32 = 0b1_0000;
const EPOCH: u32 = 0b10_0000;

/// The nodes that a search has seen, and the order in which to expand those still open.
///
/// A record counts only if it carries the current epoch, so a reset takes constant time.
#[derive(Clone, Debug, Default)]
pub(crate) struct Frontier {
    /// Cost, parent, and `epoch | CLOSED | heading`. A tuple of numbers is allocated as untouched
    /// zero pages, so a short search on a huge map pays only for what it visits.
    records: Vec<(f64, u32, u32)>,
    epoch: u32,
    /// The share of its cost that an offer must be below to replace an open record, and a closed one.
    margins: [f64; 2],
    open: OpenList,
}

/// The cheapest known way to a node.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visit {
    pub(crate) node: u32,
    pub(crate) cost: f64,
    /// A start is its own parent.
    pub(crate) parent: u32,
    pub(crate) heading: u8,
}

impl Visit {
    pub(crate) fn start(node: u32) -> Self {
        Self { node, cost: 0.0, parent: node, heading: NO_HEADING }
    }

    /// The visit that going on from here to `node` makes.
    #[inline]
    pub(crate) fn then(self, node: u32, cost: f64, heading: u8) -> Self {
        Self { node, cost: self.cost + cost, parent: self.node, heading }
    }
}

impl Frontier {
    /// Forgets the last search, and makes room for one over `nodes` nodes with steps of about `step`.
    pub(crate) fn reset(&mut self, nodes: usize, step: f64) {
        if self.records.len() < nodes || self.epoch >= u32::MAX - 2 * EPOCH {
            self.records = vec![(0.0, 0, 0); nodes];
            self.epoch = 0;
        }
        self.epoch += EPOCH;
        self.margins = [1.0, 0.0];
        self.open.reset(step);
    }

    /// Lets this search reopen a closed node for a cost that is lower by more than rounding.
    pub(crate) fn allow_reopening(&mut self) {
        self.margins[1] = 1.0 - 1e-12;
    }

    /// Opens a node with the priority `key`, unless it is already known as cheaply.
    #[inline(always)]
    pub(crate) fn offer(&mut self, visit: Visit, key: impl FnOnce() -> f64) {
        if self.improves(visit.node, visit.cost) {
            self.records[visit.node as usize] =
                (visit.cost, visit.parent, self.epoch | u32::from(visit.heading));
            self.open.push(key(), visit.node);
        }
    }

    /// Offers every node that a move from `from` leads to.
    ///
    /// Whether a move improves on a record is a coin toss, so the moves are sifted without branches
    /// first. That also lets the processor fetch all their records at once.
    #[inline(always)]
    pub(crate) fn offer_all(
        &mut self,
        from: Visit,
        moves: &impl Moves,
        key: impl Fn(Visit) -> f64,
    ) -> Result<(), Error> {
        let (mut batch, mut count) = ([Move { to: 0, heading: 0, cost: 0.0 }; BATCH], 0);
        moves.for_each_onward(
            from,
            #[inline(always)]
            |step| {
                if count == BATCH {
                    return self.offer_late(from.then(step.to, step.cost, step.heading), &key);
                }
                batch[count % BATCH] = step;
                count += usize::from(self.improves(step.to, from.cost + step.cost));
            },
        )?;
        for step in &batch[..count] {
            let visit = from.then(step.to, step.cost, step.heading);
            self.offer(visit, || key(visit));
        }
        Ok(())
    }

    #[inline(never)]
    fn offer_late(&mut self, visit: Visit, key: &impl Fn(Visit) -> f64) {
        self.offer(visit, || key(visit));
    }

    #[inline(always)]
    fn improves(&self, node: u32, cost: f64) -> bool {
        let (known, _, mark) = self.records[node as usize];
        (mark < self.epoch) | (cost < known * self.margins[usize::from(mark & CLOSED != 0)])
    }

    /// The way to `node`, if the search has closed it.
    pub(crate) fn closed(&self, node: u32) -> Option<Visit> {
        let &(cost, parent, mark) = self.records.get(node as usize)?;
        let heading = (mark & HEADING) as u8;
        (mark & !HEADING == self.epoch | CLOSED).then_some(Visit { node, cost, parent, heading })
    }

    pub(crate) fn is_open(&self, node: u32) -> bool {
        self.records.get(node as usize).is_some_and(|&(_, _, mark)| mark & !HEADING == self.epoch)
    }

    /// The closed `node`, its parent, and so on back to a start.
    pub(crate) fn ancestry(&self, node: u32) -> impl Iterator<Item = Visit> {
        let visit = |node: u32| {
            let (cost, parent, mark) = self.records[node as usize];
            Visit { node, cost, parent, heading: (mark & HEADING) as u8 }
        };
        std::iter::successors(Some(visit(node)), move |child| {
            (child.parent != child.node).then(|| visit(child.parent))
        })
    }
}

impl Queue for Frontier {
    #[inline(always)]
    fn close_next(&mut self) -> Option<Visit> {
        loop {
            let node = self.open.pop()?;
            let (cost, parent, mark) = &mut self.records[node as usize];
            if *mark & CLOSED == 0 {
                *mark |= CLOSED;
                return Some(Visit {
                    node,
                    cost: *cost,
                    parent: *parent,
                    heading: (*mark & HEADING) as u8,
                });
            }
        }
    }

    fn reopen(&mut self, node: u32) {
        self.records[node as usize].2 &= !CLOSED;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_records_stay_forgotten_when_the_epoch_starts_over() {
        let mut frontier = Frontier::default();
        frontier.reset(2, 1.0);
        frontier.epoch = u32::MAX - 4 * EPOCH + 1;
        for _ in 0..8 {
            frontier.reset(2, 1.0);
            assert!(frontier.closed(1).is_none());
            frontier.offer(Visit::start(1), || 0.0);
            assert_eq!(frontier.close_next().map(|visit| visit.node), Some(1));
        }
    }
}
