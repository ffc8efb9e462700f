//! What every best-first search keeps: a record per node, and the open list.

mod batch;
mod records;

use std::ops::Range;

use batch::Batch;
pub(crate) use batch::Lattice;
use records::Records;

use super::Queue;
use super::open::OpenList;
use crate::moves::Move;

/// The heading of a node that no step in a direction led to: a start, or the far end of a portal.
pub(crate) const NO_HEADING: u8 = 8;

/// A rough order gives way to the exact one once it has opened one node in this many again.
const CORRECTION: i64 = 4;

/// The order in which a search closes nodes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Order {
    /// By key, and a closed node stays closed.
    Exact,
    /// By key, and a closed node is opened again for a lower cost.
    Correcting,
    /// By key to within a step, which needs no sorting, and correcting. Where the key is the
    /// cost and no move is shorter than a step, nothing ever needs correcting.
    Rough,
}

/// The nodes that a search has seen, and the order in which to expand those still open.
#[derive(Clone, Debug, Default)]
pub(crate) struct Frontier {
    records: Records,
    batch: Batch,
    reopens: bool,
    /// The nodes closed, less [`CORRECTION`] for each that was opened again.
    credit: i64,
    open: OpenList<32>,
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
        self.records.reset(nodes);
        self.batch.clear();
        (self.reopens, self.credit) = (order != Order::Exact, 256);
        self.open.reset(step, order == Order::Rough);
    }

    /// Says, before the first offer, what a step in each heading adds to most nodes. Only speed depends on it.
    pub(crate) fn expect_strides(&mut self, strides: &[u32; 8]) {
        self.records.strides[..8].copy_from_slice(strides);
    }

    /// Goes on with the same nodes in another order, and with other keys.
    pub(crate) fn reorder(&mut self, step: f64, order: Order, key: impl Fn(Visit) -> Option<f64>) {
        (self.reopens, self.credit) = (order != Order::Exact, 256);
        for &node in self.batch.waiting() {
            self.records.set_closed(node, false);
            self.open.push(0.0, node);
        }
        self.batch.clear();
        let records = &self.records;
        let key = |node| records.get(node).filter(|_| !records.is_closed(node)).and_then(&key);
        self.open.rebuild(step, order == Order::Rough, key);
    }

    /// Opens a node with the priority `key`, unless it is already known as cheaply.
    #[inline(always)]
    pub(crate) fn offer(&mut self, visit: Visit, key: impl Fn() -> f64) {
        self.offer_if(visit, |_| Some(key()));
    }

    /// As [`offer`](Self::offer), but a node without a key is left out.
    #[inline(always)]
    pub(crate) fn offer_if(&mut self, visit: Visit, key: impl Fn(Visit) -> Option<f64>) {
        let mut writer = self.records.writer();
        let (known, is_closed) = writer.peek(visit.node);
        if visit.cost >= known || is_closed && !(self.reopens && is_gain(visit.cost, known)) {
            return;
        }
        if let Some(key) = key(visit) {
            writer.set(visit);
            self.credit -= CORRECTION * i64::from(is_closed);
            self.records.note(std::iter::once(visit.node));
            self.open.push(key, visit.node);
        }
    }

    #[inline(always)]
    pub(crate) fn may_improve(&self, node: u32, cost: f64) -> bool {
        cost < self.records.cost(node)
    }

    /// Whether the order is still rough, which it stops being once it has needed too many corrections.
    #[inline(always)]
    fn stays_rough(&mut self) -> bool {
        if self.credit < 0 {
            self.open.make_exact();
        }
        self.open.is_rough()
    }

    /// The least known cost of a node, which is infinite if the search has not seen it.
    #[inline]
    pub(crate) fn cost(&self, node: u32) -> f64 {
        self.records.cost(node)
    }

    /// The way to `node`, if the search has seen it.
    #[inline]
    pub(crate) fn known(&self, node: u32) -> Option<Visit> {
        self.records.get(node)
    }

    /// The way to `node`, if the search has closed it.
    #[inline]
    pub(crate) fn closed(&self, node: u32) -> Option<Visit> {
        self.known(node).filter(|_| self.records.is_closed(node))
    }

    /// The way to `node`, if the search has closed it and is not still to expand it.
    #[inline]
    pub(crate) fn expanded(&self, node: u32) -> Option<Visit> {
        self.closed(node).filter(|_| !self.batch.waiting().contains(&node))
    }

    /// The least cost of a closed node among some, or infinity.
    #[inline]
    pub(crate) fn least_closed(&self, nodes: Range<u32>, except: u32) -> f64 {
        let mut least = f64::INFINITY;
        for node in nodes {
            let counts = self.records.is_closed(node) & (node != except);
            let cost = records::decode(self.records.costs[node as usize] * u64::from(counts));
            least = if cost < least { cost } else { least };
        }
        least
    }

    /// Gives a known node another way to it, at the cost that it has.
    pub(super) fn redirect(&mut self, way: Visit) {
        let was_closed = self.records.is_closed(way.node);
        let cost = self.records.cost(way.node);
        self.records.writer().set(Visit { cost, ..way });
        self.records.set_closed(way.node, was_closed);
    }

    /// Forgets a node. The search must be [reordered](Self::reorder) before it goes on.
    pub(super) fn forget(&mut self, node: u32) {
        self.records.forget(node);
    }

    /// The known `node`, its parent, and so on back to a start.
    pub(crate) fn ancestry(&self, node: u32) -> impl Iterator<Item = Visit> {
        std::iter::successors(self.known(node), |child| {
            self.known(child.parent).filter(|_| child.parent != child.node)
        })
    }
}

/// Whether a cost is lower than a closed node's by more than rounding, and so worth opening it again.
#[inline(always)]
fn is_gain(cost: f64, known: f64) -> bool {
    cost < known - known.abs() * 1e-12
}

impl Queue for Frontier {
    #[inline(always)]
    fn close_next(&mut self) -> Option<Visit> {
        self.stays_rough();
        loop {
            let node = self.open.pop()?;
            if !self.records.set_closed(node, true) {
                self.credit += 1;
                return self.records.get(node);
            }
        }
    }

    fn put_back(&mut self, visit: Visit) {
        self.records.set_closed(visit.node, false);
        self.open.push(visit.cost, visit.node);
    }

    fn make_exact(&mut self) -> bool {
        self.open.make_exact()
    }
}
