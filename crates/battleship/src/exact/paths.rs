//! Counts the paths of a graph of skylines, forward and backward. See [`super::skyline`].

use std::ops::Range;

use gridwise_grid::{GaveUp, Meter};

use super::graph::{Edge, Graph};

pub(super) struct Paths<'a, C> {
    graph: &'a Graph,
    /// The vectors of all nodes.
    counts: Vec<C>,
    /// For each kind and remainder, all ones if such a ship is left and 0 if not.
    masks: Vec<Vec<C>>,
    water_mask: Vec<C>,
    /// Of each ship of the graph.
    weights: Vec<C>,
}

/// An edge's two ends, lined up: the counts whose remainders it joins.
struct Link {
    source: Range<usize>,
    target: Range<usize>,
    /// The first of those remainders at the source.
    remainder: usize,
    kind: Option<usize>,
}

impl<'a, C: Count> Paths<'a, C> {
    pub(super) fn new(graph: &'a Graph, weights: Vec<C>) -> Self {
        let mask = |&is_left: &bool| if is_left { C::ALL_ONES } else { C::default() };
        let masks =
            graph.kinds.iter().map(|kind| kind.is_left.iter().map(mask).collect()).collect();
        let water_mask = vec![C::ALL_ONES; graph.nodes[0].remainders.end as usize];
        Self { graph, counts: vec![C::default(); graph.counts], masks, water_mask, weights }
    }

    pub(super) fn count_forward(&mut self, meter: &mut Meter) -> Result<(), GaveUp> {
        self.counts[0] = C::ONE;
        for node in 0..self.graph.nodes.len() {
            for &edge in self.graph.edges(node) {
                let link = self.link(node, edge);
                meter.spend(link.source.len() as u64)?;
                let mask = link.kind.map_or(&self.water_mask, |kind| &self.masks[kind]);
                let weight = self.weight(edge);
                let (before, target) = self.counts.split_at_mut(link.target.start);
                let sources = before[link.source].iter().zip(&mask[link.remainder..]);
                for (count, (&paths, &mask)) in target.iter_mut().zip(sources) {
                    *count = count.plus(paths.carried(mask, weight));
                }
            }
        }
        Ok(())
    }

    /// The layouts that contain each ship of the graph.
    pub(super) fn count_backward(
        &mut self,
        end: usize,
        meter: &mut Meter,
    ) -> Result<Vec<C>, GaveUp> {
        let mut layouts = vec![C::default(); self.graph.ships.len()];
        let finished = self.vector(end);
        for (count, left) in
            self.counts[finished].iter_mut().zip(self.graph.nodes[end].remainders.clone())
        {
            let is_done = (left as usize).is_multiple_of(self.graph.fleets);
            *count = if is_done { C::ONE } else { C::default() };
        }
        let mut paths_out = Vec::new();
        for node in (0..end).rev() {
            let vector = self.vector(node);
            paths_out.clear();
            paths_out.resize(vector.len(), C::default());
            for &edge in self.graph.edges(node) {
                let link = self.link(node, edge);
                meter.spend(2 * link.source.len() as u64)?;
                let mask = link.kind.map_or(&self.water_mask, |kind| &self.masks[kind]);
                let onward = self.counts[link.target].iter().zip(&mask[link.remainder..]);
                let weight = self.weight(edge);
                let onward = onward.map(|(&paths, &mask)| paths.carried(mask, weight));
                let sums = paths_out.iter_mut().skip(link.source.start - vector.start);
                sums.zip(onward.clone()).for_each(|(sum, paths)| *sum = sum.plus(paths));
                if let Some(total) = layouts.get_mut(usize::from(edge.ship)) {
                    let through = onward.zip(&self.counts[link.source]).map(|(a, &b)| a.times(b));
                    *total = through.fold(*total, C::plus);
                }
            }
            self.counts[vector].copy_from_slice(&paths_out);
        }
        Ok(layouts)
    }

    /// All paths, after the backward pass.
    pub(super) fn total(&self) -> C {
        self.counts[0]
    }

    /// The paths on from a node at which one arrives with this remainder, after the backward pass.
    pub(super) fn out_of(&self, node: usize, remainder: usize) -> C {
        let node = &self.graph.nodes[node];
        self.counts[node.offset as usize + remainder - node.remainders.start as usize]
    }

    fn weight(&self, edge: Edge) -> C {
        self.weights.get(usize::from(edge.ship)).copied().unwrap_or(C::ONE)
    }

    fn vector(&self, node: usize) -> Range<usize> {
        let node = &self.graph.nodes[node];
        node.offset as usize..node.offset as usize + node.remainders.len()
    }

    #[inline]
    fn link(&self, node: usize, edge: Edge) -> Link {
        let (source, target) = (&self.graph.nodes[node], &self.graph.nodes[edge.target as usize]);
        let kind = self.graph.ships.get(usize::from(edge.ship)).map(|&(_, kind)| kind);
        let unit = kind.map_or(0, |kind| self.graph.kinds[kind].unit as u32);
        // An edge exists only if it carries some remainder, so this range is not empty.
        let first = source.remainders.start.max(target.remainders.start + unit);
        let length = (source.remainders.end.min(target.remainders.end + unit) - first) as usize;
        let from = (source.offset + first - source.remainders.start) as usize;
        let to = (target.offset + first - unit - target.remainders.start) as usize;
        Link {
            source: from..from + length,
            target: to..to + length,
            remainder: first as usize,
            kind,
        }
    }
}

/// A number of paths.
///
/// `u64` wraps, and is used only where the results are known to fit. `u128` saturates, so a result
/// is exact unless it is the largest value.
pub(super) trait Count: Copy + Default + PartialEq {
    const ONE: Self;
    const ALL_ONES: Self;

    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn mean(self, other: Self) -> Self;
    /// What an edge passes on. Whole numbers count layouts that all weigh 1.
    fn carried(self, mask: Self, weight: Self) -> Self;
}

impl Count for u64 {
    const ONE: Self = 1;
    const ALL_ONES: Self = Self::MAX;

    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    fn times(self, other: Self) -> Self {
        self.wrapping_mul(other)
    }

    fn mean(self, other: Self) -> Self {
        self.midpoint(other)
    }

    fn carried(self, mask: Self, _: Self) -> Self {
        self & mask
    }
}

impl Count for u128 {
    const ONE: Self = 1;
    const ALL_ONES: Self = Self::MAX;

    fn plus(self, other: Self) -> Self {
        self.saturating_add(other)
    }

    fn times(self, other: Self) -> Self {
        self.saturating_mul(other)
    }

    fn mean(self, other: Self) -> Self {
        self.midpoint(other)
    }

    fn carried(self, mask: Self, _: Self) -> Self {
        self & mask
    }
}

impl Count for f64 {
    const ONE: Self = 1.0;
    const ALL_ONES: Self = 1.0;

    fn plus(self, other: Self) -> Self {
        self + other
    }

    fn times(self, other: Self) -> Self {
        self * other
    }

    fn mean(self, other: Self) -> Self {
        self.midpoint(other)
    }

    fn carried(self, mask: Self, weight: Self) -> Self {
        self * mask * weight
    }
}
