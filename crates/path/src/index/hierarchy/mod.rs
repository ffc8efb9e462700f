//! A customizable contraction hierarchy (Dibbelt, Strasser and Wagner), for lattices of any costs.
//!
//! The map is cut in two along a short line, the *separator*, and each part is cut again. That makes
//! a tree of separators. Each cell has an arc to and from every cell above it that borders its part,
//! which weighs what the cheapest way between them does through the cells below both. Any cheapest
//! route is then some arcs up the tree and some down, so a query climbs from both ends, with no queue.
//!
//! ```text
//!   . b . a . c .          a
//!   . b . a c c c        /   \
//!   b b b a . . .       b     c
//!   . . . a . . .      / \   / \
//! ```
//!
//! The tree depends only on which steps exist. New costs and new walls change nothing but weights,
//! and only those whose ways they touch.

mod climb;
mod customize;
mod dissect;
mod tree;
mod unfold;
mod weight;

use climb::Climb;
use gridwise_grid::{Budget, Cell, GaveUp, Meter};
use tree::Tree;
use weight::{Scale, Weights};

use super::landmarks::flood;
use crate::PathMap;
use crate::cache::Cache;
use crate::map::Routes;
use crate::moves::{AnyMoves, Move, Moves};
use crate::search::{Frontier, node};

/// The most pairs of a start and a goal that are worth a climb each.
pub(crate) const MAX_PAIRS: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct Hierarchy {
    tree: Tree,
    metric: Cache<Metric>,
}

/// The weights, and what has happened to the map since they were worked out.
#[derive(Clone, Debug, Default)]
struct Metric {
    weights: AnyWeights,
    /// Each edit as the two ends of a step, or as one cell twice.
    edits: Vec<[Cell; 2]>,
    /// Whether the edits were too many to list.
    is_void: bool,
}

#[derive(Clone, Debug, Default)]
enum AnyWeights {
    #[default]
    None,
    Whole(Weights<i32>),
    Real(Weights<f64>),
}

/// The working memory of queries.
#[derive(Clone, Debug, Default)]
pub(crate) struct Climbs {
    whole: Climb<i32>,
    real: Climb<f64>,
}

impl Hierarchy {
    /// The hierarchy, unless the map is a graph or has no short separators, as a solid of cubes has not.
    pub(super) fn new(map: &PathMap, meter: &mut Meter) -> Result<Option<Self>, GaveUp> {
        let Some(tree) = dissect::dissect(map, meter)? else { return Ok(None) };
        // Whole weights have a short range. A route that outgrows it after all is left to A*.
        let mut scale = Scale::whole(map);
        if let Some(whole) = scale
            && let Some(first) = map.heartland(map.cells())
        {
            let (frontier, mut farthest) = (&mut Frontier::default(), 0.0);
            flood(&whole.moves(map), first, frontier, meter, &mut |visit| farthest = visit.cost)?;
            scale = whole.spans(2.0 * farthest).then_some(whole);
        }
        let weights = AnyWeights::new(&tree, map, scale, meter)?;
        let mut metric = Cache::<Metric>::default();
        metric.get_mut().weights = weights;
        Ok(Some(Self { tree, metric }))
    }

    /// Notes an edit for the next query to follow, and says whether the tree has every step that it
    /// may have made.
    pub(super) fn follow(&mut self, map: &PathMap, ends: [Cell; 2], routes: Routes) -> bool {
        let metric = self.metric.get_mut();
        metric.is_void |= metric.edits.len() > 64 + self.tree.cells.len() / 32;
        if !metric.is_void {
            metric.edits.push(ends);
        }
        if routes == Routes::OnlyDearer {
            return true;
        }
        let (moves, mut is_covered) = (AnyMoves::plain(map), true);
        map.shape.for_each_near(ends[0], 1, |cell| {
            if !map.terrain.is_open(cell) {
                return;
            }
            is_covered &= self.tree.vertex_of(cell).is_some();
            let mut check = |step: Move| {
                let other = Cell::new(step.to as usize);
                is_covered &= other == cell || self.tree.arc_between(cell, other).is_some();
            };
            // A portal may lead to a cell that has been opened, as well as from it.
            for backward in [false, true].into_iter().take(1 + usize::from(cell == ends[0])) {
                moves
                    .backward(backward)
                    .for_each(node(cell), &mut check)
                    .expect("only closures fail");
            }
        });
        is_covered
    }

    /// Writes the start and the steps of a cheapest route, and says whether it found one.
    pub(crate) fn find(
        &self,
        map: &PathMap,
        ends: (&[Cell], &[Cell]),
        climbs: &mut Climbs,
        steps: &mut Vec<Move>,
    ) -> bool {
        match &self.metric(map).weights {
            AnyWeights::None => false,
            AnyWeights::Whole(weights) => climbs.whole.find(&self.tree, weights, map, ends, steps),
            AnyWeights::Real(weights) => climbs.real.find(&self.tree, weights, map, ends, steps),
        }
    }

    /// Works the edits so far into the weights.
    pub(crate) fn catch_up(&self, map: &PathMap) {
        self.metric(map);
    }

    pub(super) fn bytes(&self, map: &PathMap) -> usize {
        self.tree.bytes()
            + match &self.metric(map).weights {
                AnyWeights::None => 0,
                AnyWeights::Whole(weights) => size_of_val(&weights.values[..]),
                AnyWeights::Real(weights) => size_of_val(&weights.values[..]),
            }
    }

    fn metric(&self, map: &PathMap) -> &Metric {
        self.metric.get(|Metric { weights, edits, is_void }| {
            let whole = match weights {
                AnyWeights::Whole(weights) => Some(weights.scale),
                _ => None,
            };
            let whole = whole.filter(|scale| match *is_void {
                true => scale.suits(map, map.cells()),
                false => scale.suits(map, edits.iter().flatten().copied()),
            });
            let is_mended = !*is_void
                && match weights {
                    AnyWeights::None => false,
                    AnyWeights::Whole(weights) => {
                        whole.is_some() && weights.mend(&self.tree, map, edits)
                    }
                    AnyWeights::Real(weights) => weights.mend(&self.tree, map, edits),
                };
            if !is_mended {
                let meter = &mut Budget::new().meter();
                // The old weights go first, so that both are never in memory at once.
                *weights = AnyWeights::None;
                *weights = AnyWeights::new(&self.tree, map, whole, meter).unwrap_or_default();
            }
            edits.clear();
            *is_void = false;
        })
    }
}

impl AnyWeights {
    fn new(
        tree: &Tree,
        map: &PathMap,
        whole: Option<Scale>,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        Ok(match whole {
            Some(scale) => Self::Whole(Weights::new(tree, map, scale, meter)?),
            None => Self::Real(Weights::new(tree, map, Scale::real(map), meter)?),
        })
    }
}
