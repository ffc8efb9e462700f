//! Landmarks (Goldberg and Harrelson): lower bounds from the triangle inequality.
//!
//! ```text
//! cost(v, goal) >= cost(L, goal) - cost(L, v)        cost(v, goal) >= cost(v, L) - cost(goal, L)
//! ```
//!
//! Sixteen such numbers for a node fill one cache line. To be exact in an `f32`, they are counted
//! in grains, with every step rounded down to whole grains. Those are true distances in a slightly
//! cheaper world, so the bound stays consistent and no node is ever expanded twice.

use gridwise_grid::{Cell, GaveUp, Meter};

use crate::moves::Moves;
use crate::search::{Frontier, Visit};

const LANES: usize = 16;
/// The most grains that are counted. Sums and differences of two such are exact in an `f32`.
const FAR: f32 = (1 << 23) as f32;

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Row([f32; LANES]);

/// For each node, the costs from each landmark. If costs differ with the direction, every other
/// lane holds the negated cost to the landmark instead.
#[derive(Clone, Debug)]
pub(crate) struct Landmarks {
    rows: Vec<Row>,
    grain: f64,
}

/// The range that each lane takes over the goals.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    low: Row,
    /// Infinite unless costs are the same both ways.
    high: Row,
}

impl Landmarks {
    /// Spreads landmarks over the nodes that `first` leads to, each the farthest from those before.
    /// Without `backward` moves, costs must be the same both ways.
    pub(super) fn new<M: Moves>(
        forward: &M,
        backward: Option<&M>,
        first: Option<u32>,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let mut rows = vec![Row([0.0; LANES]); forward.node_count()];
        let Some(first) = first else { return Ok(Self { rows, grain: 1.0 }) };
        let mut flood = Flood { frontier: Frontier::default(), meter };
        let mut farthest = Visit::start(first);
        flood.run(
            forward,
            farthest.node,
            |cost| cost,
            forward.usual_step(),
            |visit| farthest = visit,
        )?;
        let grain = power_of_two_above(2.0 * farthest.cost / f64::from(FAR));
        let (in_grains, step) = (
            |cost: f64| (cost / grain).min(FAR.into()) as i32 as f64,
            forward.usual_step() / grain,
        );

        let mut landmark = farthest.node;
        let (mut column, mut nearest) = (vec![FAR; rows.len()], vec![f32::INFINITY; rows.len()]);
        for lane in 0..LANES {
            let backward = backward.filter(|_| lane % 2 == 0);
            column.fill(FAR);
            flood.run(backward.unwrap_or(forward), landmark, in_grains, step, |visit| {
                column[visit.node as usize] = FAR.min(visit.cost as f32)
            })?;
            let sign = if backward.is_some() { -1.0 } else { 1.0 };
            rows.iter_mut().zip(&column).for_each(|(row, cost)| row.0[lane] = sign * cost);
            if backward.is_none() {
                nearest
                    .iter_mut()
                    .zip(&column)
                    .for_each(|(nearest, &cost)| *nearest = nearest.min(cost));
                let reached = (0..).zip(&nearest).filter(|&(_, &cost)| cost < FAR);
                landmark =
                    reached.max_by(|a, b| a.1.total_cmp(b.1)).map_or(landmark, |(node, _)| node);
            }
        }
        Ok(Self { rows, grain })
    }

    /// The target of goals that are nodes.
    pub(crate) fn target(&self, goals: &[Cell]) -> Target {
        let mut target =
            Target { low: Row([f32::INFINITY; LANES]), high: Row([f32::INFINITY; LANES]) };
        goals.iter().for_each(|goal| target.low.merge(&self.rows[goal.index()], 0.0, f32::min));
        target
    }

    /// The target of goals that lie off the graph, each given by its distances to nodes.
    /// Costs must be the same both ways.
    pub(super) fn target_beyond(
        &self,
        goals: impl Iterator<Item = impl Iterator<Item = (u32, f64)>>,
    ) -> Target {
        let mut target = Target { low: Row([f32::INFINITY; LANES]), high: Row([0.0; LANES]) };
        for gates in goals {
            let mut high = Row([f32::INFINITY; LANES]);
            for (node, distance) in gates {
                let grains = (distance / self.grain).min(f64::from(FAR) - 1.0) as i32 as f32;
                target.low.merge(&self.rows[node as usize], grains, f32::min);
                high.merge(&self.rows[node as usize], grains + 1.0, f32::min);
            }
            target.high.merge(&high, 0.0, f32::max);
        }
        target
    }

    /// The best lower bound on the cost from a node to the target, or `known` if that is better.
    #[inline]
    pub(crate) fn bound(&self, node: usize, target: &Target, known: f64) -> f64 {
        // Written so that it compiles to vector maxima.
        let larger = |a: f32, b: f32| if a > b { a } else { b };
        let row = &self.rows[node].0;
        let mut best = [0.0; 4];
        for lane in 0..LANES {
            best[lane % 4] = larger(
                best[lane % 4],
                larger(target.low.0[lane] - row[lane], row[lane] - target.high.0[lane]),
            );
        }
        let bound =
            f64::from(larger(larger(best[0], best[2]), larger(best[1], best[3]))) * self.grain;
        if bound > known { bound } else { known }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.rows[..])
    }
}

impl Row {
    fn merge(&mut self, other: &Self, plus: f32, pick: fn(f32, f32) -> f32) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own = pick(*own, other + plus));
    }
}

struct Flood<'a> {
    frontier: Frontier,
    meter: &'a mut Meter,
}

impl Flood<'_> {
    /// Visits every node that `source` leads to, from the nearest, with steps priced by `price`.
    fn run(
        &mut self,
        moves: &impl Moves,
        source: u32,
        price: impl Fn(f64) -> f64,
        step: f64,
        mut each: impl FnMut(Visit),
    ) -> Result<(), GaveUp> {
        self.frontier.reset(moves.node_count(), step);
        self.frontier.offer(Visit::start(source), || 0.0);
        while let Some(from) = self.frontier.close_next() {
            self.meter.spend(1)?;
            each(from);
            let offered = moves.for_each(from.node, |step| {
                let visit = from.then(step.to, price(step.cost), step.heading);
                self.frontier.offer(visit, || visit.cost);
            });
            offered.expect("only closures fail");
        }
        Ok(())
    }
}

/// Dividing by a power of two is exact.
fn power_of_two_above(value: f64) -> f64 {
    f64::from_bits(((value.to_bits() >> 52) + 1) << 52)
}
