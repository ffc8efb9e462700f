//! Counts layouts under any rules, by dynamic programming in reading order.
//!
//! Decide the squares one by one: each is water, or the start of a ship. A ship decides its own
//! squares and its margin too. What is decided then always ends in a *skyline*, and nothing else
//! about the ships so far matters, except how many of each length are left.
//!
//! ```text
//! ~ S S ~ ~ ~      S ship    ~ decided water
//! ~ ~ ~ ~ S ~      ? the next square to decide
//! ? . . ~ S ~
//! . . . ~ ~ ~      skyline 2 2 2 4 4 4
//! ```
//!
//! Skylines are the nodes of a graph (see [`super::graph`]), in which a layout is a path. Each node
//! has a vector with a count for each *remainder* of the fleet, so the hashing is done once for
//! all remainders, and the counting is plain vector arithmetic. A forward pass counts the paths
//! into each node. A backward pass overwrites that with the paths out, and on its way gives each
//! ship `paths into its edge x paths out of it`.
//!
//! Ships that lie down make most skylines, and at most half of a fleet lies in the rarer direction.
//! So a small fleet takes two small graphs: one with few ships down, and one, of the transposed
//! board, with few across. On a symmetric board the second may be the first again.
//! There a large fleet is halved too, by the direction of its longest ship, and a skyline has as
//! many ways on as its mirror image, so one node serves for both.

use std::ops::Range;

use gridwise_grid::{GaveUp, Meter};
use rustc_hash::FxHashMap;

use super::WORD_LIMIT;
use super::graph::{Edge, Graph, Sweep};
use crate::partial::Partial;
use crate::tally::Tally;
use crate::{Error, Ship, Touching};

/// With more ships than this, splitting the layouts by direction costs more than it saves.
const MOST_SPLIT: usize = 7;
const MOST_SPLIT_APART: usize = 5;

pub(super) fn count(partial: &Partial, tally: &mut Tally, meter: &mut Meter) -> Result<(), Error> {
    let ways = |length| {
        let places = partial.open.ship_count(length) as f64;
        (0..partial.left.count(length))
            .map(move |placed| (places - placed as f64) / (placed + 1) as f64)
    };
    let bound: f64 = partial.left.lengths().flat_map(ways).product();
    match bound < WORD_LIMIT {
        true => count_in::<u64>(partial, tally, meter),
        false => count_in::<u128>(partial, tally, meter),
    }
}

fn count_in<C: Count + Into<u128>>(
    partial: &Partial,
    tally: &mut Tally,
    meter: &mut Meter,
) -> Result<(), Error> {
    let (layouts, ships) = sum(partial, |_| C::ONE, meter)?;
    if layouts.into() == u128::MAX {
        return Err(Error::Overflow);
    }
    tally.layouts = layouts.into();
    ships.into_iter().for_each(|(ship, layouts)| tally.add(ship, layouts.into()));
    Ok(())
}

/// The weight of all layouts, and of those with each ship, which may be listed twice.
pub(super) fn sum<C: Count>(
    partial: &Partial,
    weight: impl Fn(Ship) -> C,
    meter: &mut Meter,
) -> Result<(C, Vec<(Ship, C)>), Error> {
    let (mut total, mut ships) = (C::default(), Vec::new());
    let is_turnable = is_symmetric(partial, &weight, Ship::transposed);
    let mut sweeps = sweeps(partial, is_turnable);
    let is_doubled =
        is_turnable && matches!(sweeps[..], [one, other] if one.most_down == other.most_down);
    sweeps.truncate(sweeps.len() - usize::from(is_doubled));
    for sweep in sweeps {
        let mirror = |ship: Ship| match sweep.is_transposed {
            true => ship.transposed().mirrored(partial.position.rules().height()).transposed(),
            false => ship.mirrored(partial.position.rules().width()),
        };
        let is_folded = is_symmetric(partial, &weight, mirror);
        let graph = Graph::build(partial, Sweep { is_folded, ..sweep }, size_of::<C>(), meter)?;
        let Some(end) = graph.end else { continue };
        let placed = || graph.ships.iter().map(|&(ship, _)| ship);
        let mut paths = Paths::new(&graph, placed().map(&weight).collect());
        paths.count_forward(meter)?;
        let through = placed().zip(paths.count_backward(end, meter)?);
        if is_folded {
            let through: FxHashMap<Ship, C> = through.collect();
            ships.extend(placed().map(|ship| (ship, through[&ship].mean(through[&mirror(ship)]))));
        } else {
            ships.extend(through);
        }
        total = total.plus(paths.counts[0]);
    }
    if is_doubled {
        total = total.plus(total);
        ships.extend(ships.clone().into_iter().map(|(ship, sum)| (ship.transposed(), sum)));
    }
    Ok((total, ships))
}

/// Sweeps that hold each layout once between them. A turnable position is its own transpose.
fn sweeps(partial: &Partial, is_turnable: bool) -> Vec<Sweep> {
    let (width, height) = (partial.position.rules().width(), partial.position.rules().height());
    let long = partial.left.len() - partial.left.count(1);
    let most = if partial.touching() == Touching::Allowed { MOST_SPLIT } else { MOST_SPLIT_APART };
    let longest = partial.left.lengths().last().unwrap_or(1);
    let (whole, turned) = (Sweep::default(), Sweep { is_transposed: true, ..Sweep::default() });
    // Reading along the longer side of a narrow board would cost more than the split saves.
    if (2..=most).contains(&long) && 2 * width.max(height) <= 3 * width.min(height) {
        vec![
            Sweep { most_down: Some(long / 2), ..whole },
            Sweep { most_down: Some((long - 1) / 2), ..turned },
        ]
    } else if is_turnable && longest > 1 && partial.left.count(longest) == 1 {
        [whole, turned].map(|sweep| Sweep { is_longest_across: true, ..sweep }).into()
    } else {
        vec![if width > height { turned } else { whole }]
    }
}

/// Whether the position and the weights are the same in this mirror.
fn is_symmetric<C: Count>(
    partial: &Partial,
    weight: impl Fn(Ship) -> C,
    mirror: impl Fn(Ship) -> Ship,
) -> bool {
    let mut ships = partial.left.lengths().flat_map(|length| partial.open.ships(length));
    partial.hits.is_empty()
        && ships
            .all(|ship| partial.open.holds(mirror(ship)) && weight(ship) == weight(mirror(ship)))
}

struct Paths<'a, C> {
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
    fn new(graph: &'a Graph, weights: Vec<C>) -> Self {
        let mask = |&is_left: &bool| if is_left { C::ALL_ONES } else { C::default() };
        let masks =
            graph.kinds.iter().map(|kind| kind.is_left.iter().map(mask).collect()).collect();
        let water_mask = vec![C::ALL_ONES; graph.nodes[0].remainders.end as usize];
        Self { graph, counts: vec![C::default(); graph.counts], masks, water_mask, weights }
    }

    fn count_forward(&mut self, meter: &mut Meter) -> Result<(), GaveUp> {
        self.counts[0] = C::ONE;
        for node in 0..self.graph.nodes.len() {
            for &edge in self.edges(node) {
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
    fn count_backward(&mut self, end: usize, meter: &mut Meter) -> Result<Vec<C>, GaveUp> {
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
            for &edge in self.edges(node) {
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

    fn weight(&self, edge: Edge) -> C {
        self.weights.get(usize::from(edge.ship)).copied().unwrap_or(C::ONE)
    }

    fn vector(&self, node: usize) -> Range<usize> {
        let node = &self.graph.nodes[node];
        node.offset as usize..node.offset as usize + node.remainders.len()
    }

    fn edges(&self, node: usize) -> &'a [Edge] {
        let nodes = &self.graph.nodes;
        let start = node.checked_sub(1).map_or(0, |before| nodes[before].edges_end);
        &self.graph.edges[start as usize..nodes[node].edges_end as usize]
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
