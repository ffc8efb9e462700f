//! Landmarks (Goldberg and Harrelson): lower bounds from the triangle inequality.
//!
//! ```text
//! cost(v, goal) >= cost(L, goal) - cost(L, v)        cost(v, goal) >= cost(v, L) - cost(goal, L)
//! ```
//!
//! Costs are rounded down to whole *grains* and kept in 16 bits, so that 32 of them fill one cache
//! line. A grain is taken off the bound to allow for that. It then never overestimates, but may dip
//! by a grain between neighbours, so a search that uses it must be able to reopen a node.

use gridwise_grid::{Cell, GaveUp, Meter};

use crate::moves::Moves;
use crate::search::{Frontier, Order, Queue, Visit};

const LANES: usize = 32;
/// This many grains or more, or no route at all.
const FAR: i16 = i16::MAX;
/// The coarsest grain, in steps. A coarser one would have too many nodes reopened.
const COARSEST: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Row([i16; LANES]);

/// For each node, the costs from each landmark. If costs differ with the direction, every other
/// lane holds the negated cost to the landmark instead.
#[derive(Clone, Debug)]
pub(crate) struct Landmarks {
    rows: Vec<Row>,
    grain: f64,
}

/// The range that each lane takes over the goals, widened by the rounding.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    low: Row,
    /// As far as can be, unless costs are the same both ways.
    high: Row,
}

impl Landmarks {
    /// Spreads landmarks over the nodes that `first` leads to. Without `backward` moves, costs must
    /// be the same both ways.
    pub(super) fn new<M: Moves>(
        forward: &M,
        backward: Option<&M>,
        first: Option<u32>,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let mut this = Self { rows: vec![Row([0; LANES]); forward.node_count()], grain: 1.0 };
        let Some(first) = first else { return Ok(this) };
        let mut frontier = Frontier::default();
        let mut flood = |moves: &M, source, each: &mut dyn FnMut(Visit)| {
            flood(moves, source, &mut frontier, meter, each)
        };

        let mut farthest = Visit::start(first, 0.0);
        flood(forward, first, &mut |visit| farthest = visit)?;
        let step = forward.usual_step();
        let coarsest = if step > 0.0 { COARSEST * step } else { f64::INFINITY };
        this.grain = (2.0 * farthest.cost / f64::from(FAR)).min(coarsest).max(f64::MIN_POSITIVE);

        let (mut landmark, mut spread) = (farthest.node, Spread::new(this.rows.len()));
        let mut column = vec![FAR; this.rows.len()];
        for lane in 0..LANES {
            let backward = backward.filter(|_| lane % 2 == 0);
            column.fill(FAR);
            flood(backward.unwrap_or(forward), landmark, &mut |visit| {
                column[visit.node as usize] = this.grains(visit.cost)
            })?;
            let sign = if backward.is_some() { -1 } else { 1 };
            this.rows.iter_mut().zip(&column).for_each(|(row, grains)| row.0[lane] = sign * grains);
            if backward.is_none() {
                landmark = spread.next_after(&column).unwrap_or(landmark);
            }
        }
        Ok(this)
    }

    /// The target of goals that are nodes.
    pub(crate) fn target(&self, goals: &[Cell]) -> Target {
        let mut target = Target { low: Row([FAR; LANES]), high: Row([FAR; LANES]) };
        goals.iter().for_each(|goal| target.low.merge(&self.rows[goal.index()], -1, i16::min));
        target
    }

    /// The target of goals that lie off the graph, each given by its distances to nodes.
    /// Costs must be the same both ways.
    pub(super) fn target_beyond(
        &self,
        goals: impl Iterator<Item = impl Iterator<Item = (u32, f64)>>,
    ) -> Target {
        let mut target = Target { low: Row([FAR; LANES]), high: Row([0; LANES]) };
        for gates in goals {
            let mut nearest = Row([FAR; LANES]);
            gates.for_each(|(node, distance)| {
                nearest.merge(&self.rows[node as usize], self.grains(distance), i16::min)
            });
            target.low.merge(&nearest, -1, i16::min);
            target.high.merge(&nearest, 2, i16::max);
        }
        target
    }

    /// The best lower bound on the cost from a node to the target, or `known` if that is better.
    #[inline(always)]
    pub(crate) fn bound(&self, node: usize, target: &Target, known: f64) -> f64 {
        let (row, low, high) = (&self.rows[node].0, &target.low.0, &target.high.0);
        let lane = |lane: usize| {
            low[lane].saturating_sub(row[lane]).max(row[lane].saturating_sub(high[lane]))
        };
        let bound = f64::from((0..LANES).map(lane).fold(0, i16::max)) * self.grain;
        if bound > known { bound } else { known }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.rows[..])
    }

    #[inline]
    fn grains(&self, cost: f64) -> i16 {
        (cost / self.grain) as i16
    }
}

impl Row {
    fn merge(&mut self, other: &Self, plus: i16, pick: fn(i16, i16) -> i16) {
        self.0
            .iter_mut()
            .zip(other.0)
            .for_each(|(own, other)| *own = pick(*own, other.saturating_add(plus)));
    }
}

/// For each node, the least and the total of its costs from the landmarks so far.
struct Spread(Vec<(i16, u32)>);

impl Spread {
    fn new(nodes: usize) -> Self {
        Self(vec![(FAR, 0); nodes])
    }

    /// Takes in a landmark's costs, and picks the next: far from any other, and toward the rim,
    /// since a landmark helps the routes that it lies behind.
    fn next_after(&mut self, column: &[i16]) -> Option<u32> {
        for ((least, total), &grains) in self.0.iter_mut().zip(column) {
            (*least, *total) = (grains.min(*least), *total + grains as u32);
        }
        let reached = (0..).zip(&self.0).filter(|(_, (least, _))| *least < FAR);
        reached
            .max_by_key(|&(_, &(least, total))| least as u64 * u64::from(total).pow(2))
            .map(|(node, _)| node)
    }
}

/// Visits every node that `source` leads to, from the nearest.
pub(super) fn flood(
    moves: &impl Moves,
    source: u32,
    frontier: &mut Frontier,
    meter: &mut Meter,
    each: &mut dyn FnMut(Visit),
) -> Result<(), GaveUp> {
    frontier.reset(moves.node_count(), moves.usual_step(), Order::Exact);
    frontier.offer(Visit::start(source, 0.0), || 0.0);
    while let Some(from) = frontier.close_next() {
        meter.spend(1)?;
        each(from);
        moves.relax(from, frontier, |visit| Some(visit.cost)).expect("only closures fail");
    }
    Ok(())
}
