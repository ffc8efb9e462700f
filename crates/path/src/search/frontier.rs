//! What every best-first search keeps: a record per node, and the open list.

use std::ops::Range;

use super::Queue;
use super::open::OpenList;
use crate::moves::Move;

/// The heading of a node that no step in a direction led to: a start, or the far end of a portal.
pub(crate) const NO_HEADING: u8 = 8;

const HEADING: u32 = 0b0_1111;
const CLOSED: u32 = 0b1_0000;
const EPOCH: u32 = 0b10_0000;

/// The share of its cost that a closed node must gain to be opened again. Less is rounding.
const GAIN: f64 = 1e-12;

/// The order in which a search closes nodes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Order {
    /// By key, and a closed node stays closed.
    Exact,
    /// By key, and a closed node is opened again for a lower cost.
    Correcting,
    /// By key to within half a step, which needs no sorting, and correcting. Where the key is the
    /// cost and no move is shorter than a step, nothing ever needs correcting.
    Rough,
}

/// The nodes that a search has seen, and the order in which to expand those still open.
///
/// A record counts only if it carries the current epoch, so a reset takes constant time.
#[derive(Clone, Debug, Default)]
pub(crate) struct Frontier {
    /// Cost, parent, and `epoch | CLOSED | heading`. A tuple of numbers is allocated as untouched
    /// zero pages, so a short search on a huge map pays only for what it visits.
    records: Vec<(f64, u32, u32)>,
    epoch: u32,
    reopens: bool,
    /// The nodes closed, less four for each that was opened again.
    credit: i64,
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
    pub(crate) fn start(node: u32, cost: f64) -> Self {
        Self { node, cost, parent: node, heading: NO_HEADING }
    }

    /// The visit that a move from here makes.
    #[inline]
    pub(crate) fn then(self, step: Move) -> Self {
        Self {
            node: step.to,
            cost: self.cost + step.cost,
            parent: self.node,
            heading: step.heading,
        }
    }
}

impl Frontier {
    /// Forgets the last search, and makes room for one over `nodes` nodes with steps of about `step`.
    pub(crate) fn reset(&mut self, nodes: usize, step: f64, order: Order) {
        if self.records.len() < nodes || self.epoch >= u32::MAX - 2 * EPOCH {
            self.records = vec![(0.0, 0, 0); nodes];
            self.epoch = 0;
        }
        self.epoch += EPOCH;
        (self.reopens, self.credit) = (order != Order::Exact, 256);
        self.open.reset(step, order == Order::Rough);
    }

    /// Goes on with the same nodes in another order, and with other keys.
    pub(crate) fn reorder(&mut self, step: f64, order: Order, key: impl Fn(Visit) -> Option<f64>) {
        (self.reopens, self.credit) = (order != Order::Exact, 256);
        let (records, epoch) = (&self.records, self.epoch);
        self.open.rebuild(step, order == Order::Rough, |node| {
            let (cost, parent, mark) = records[node as usize];
            let visit = Visit { node, cost, parent, heading: (mark & HEADING) as u8 };
            if mark & !HEADING == epoch { key(visit) } else { None }
        });
    }

    /// Opens a node with the priority `key`, unless it is already known as cheaply.
    #[inline(always)]
    pub(crate) fn offer(&mut self, visit: Visit, key: impl Fn() -> f64) {
        self.offer_if(visit, |_| Some(key()));
    }

    /// As [`offer`](Self::offer), but a node without a key is left out.
    #[inline(always)]
    pub(crate) fn offer_if(&mut self, visit: Visit, key: impl Fn(Visit) -> Option<f64>) {
        let (known, _, mark) = self.records[visit.node as usize];
        if !self.may_improve(visit.node, visit.cost)
            || mark >= (self.epoch | CLOSED) && !self.agrees_to_reopen(known, visit.cost)
        {
            return;
        }
        if let Some(key) = key(visit) {
            self.records[visit.node as usize] =
                (visit.cost, visit.parent, self.epoch | u32::from(visit.heading));
            self.open.push(key, visit.node);
        }
    }

    #[inline(always)]
    pub(crate) fn may_improve(&self, node: u32, cost: f64) -> bool {
        let (known, _, mark) = self.records[node as usize];
        (mark < self.epoch) | (cost < known)
    }

    /// A rough order that keeps needing corrections gives way to the exact one.
    #[inline(never)]
    fn agrees_to_reopen(&mut self, known: f64, cost: f64) -> bool {
        let agrees = self.reopens && cost < known - known.abs() * GAIN;
        self.credit -= 4 * i64::from(agrees);
        if self.credit < 0 {
            self.open.make_exact();
        }
        agrees
    }

    /// The way to `node`, if the search has seen it.
    #[inline]
    pub(crate) fn known(&self, node: u32) -> Option<Visit> {
        let &(cost, parent, mark) = self.records.get(node as usize)?;
        (mark >= self.epoch).then_some(Visit {
            node,
            cost,
            parent,
            heading: (mark & HEADING) as u8,
        })
    }

    /// The way to `node`, if the search has closed it.
    #[inline]
    pub(crate) fn closed(&self, node: u32) -> Option<Visit> {
        self.known(node).filter(|_| self.records[node as usize].2 & CLOSED != 0)
    }

    /// The least cost of a closed node among some, or infinity.
    #[inline]
    pub(crate) fn least_closed(&self, nodes: Range<u32>, except: u32) -> f64 {
        let records = &self.records[nodes.start as usize..nodes.end as usize];
        let mut least = f64::INFINITY;
        for (node, &(cost, _, mark)) in nodes.zip(records) {
            let counts = (mark >= (self.epoch | CLOSED)) & (node != except) & (cost < least);
            least = std::hint::select_unpredictable(counts, cost, least);
        }
        least
    }

    pub(crate) fn is_open(&self, node: u32) -> bool {
        self.known(node).is_some() && self.closed(node).is_none()
    }

    /// Gives a known node another way to it, at the cost that it has.
    pub(super) fn redirect(&mut self, way: Visit) {
        let (_, parent, mark) = &mut self.records[way.node as usize];
        (*parent, *mark) = (way.parent, *mark & !HEADING | u32::from(way.heading));
    }

    /// Forgets a node. The search must be [reordered](Self::reorder) before it goes on.
    pub(super) fn forget(&mut self, node: u32) {
        self.records[node as usize].2 = 0;
    }

    /// The known `node`, its parent, and so on back to a start.
    pub(crate) fn ancestry(&self, node: u32) -> impl Iterator<Item = Visit> {
        std::iter::successors(self.known(node), |child| {
            self.known(child.parent).filter(|_| child.parent != child.node)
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
                self.credit += 1;
                let heading = (*mark & HEADING) as u8;
                return Some(Visit { node, cost: *cost, parent: *parent, heading });
            }
        }
    }

    fn put_back(&mut self, visit: Visit) {
        self.records[visit.node as usize].2 &= !CLOSED;
        self.open.push(visit.cost, visit.node);
    }

    fn make_exact(&mut self) -> bool {
        self.open.make_exact()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_records_stay_forgotten_when_the_epoch_starts_over() {
        let mut frontier = Frontier::default();
        frontier.reset(2, 1.0, Order::Exact);
        frontier.epoch = u32::MAX - 4 * EPOCH + 1;
        for _ in 0..8 {
            frontier.reset(2, 1.0, Order::Exact);
            assert!(frontier.closed(1).is_none());
            frontier.offer(Visit::start(1, 0.0), || 0.0);
            assert_eq!(frontier.close_next().map(|visit| visit.node), Some(1));
        }
    }
}
