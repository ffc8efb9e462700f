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
//! and only those whose ways they touch. New steps make use of a [`reserve`].

mod climb;
mod customize;
mod dissect;
mod reserve;
mod tree;
mod unfold;
mod weight;

use climb::Climb;
use gridwise_grid::{Budget, Cell, GaveUp, Meter};
use reserve::Arrivals;
use tree::Tree;
use weight::{Scale, Weights};

use super::landmarks::flood;
use crate::PathMap;
use crate::cache::Cache;
use crate::map::Routes;
use crate::moves::Move;
use crate::search::Frontier;

/// The most pairs of a start and a goal that are worth a climb each.
pub(crate) const MAX_PAIRS: usize = 16;

/// Searches and edits reach its code by pointers, so a program that builds none does not link that.
#[derive(Clone, Debug)]
pub(crate) struct Hierarchy {
    network: Cache<Network>,
    find: fn(&Self, &PathMap, Ends, &mut Climbs, &mut Vec<Move>) -> bool,
    admit: fn(&mut Arrivals, &mut Tree, &PathMap, Cell) -> bool,
}

/// The starts and the goals.
type Ends<'a> = (&'a [Cell], &'a [Cell]);

/// The arcs, and what has happened to the map since their weights were worked out.
#[derive(Clone, Debug, Default)]
struct Network {
    tree: Tree,
    weights: AnyWeights,
    /// Each edit as the two ends of a step, or as one cell twice.
    edits: Vec<[Cell; 2]>,
    /// Whether the edits were too many to list.
    is_void: bool,
    arrivals: Arrivals,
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
        let mut network = Cache::default();
        *network.get_mut() = Network { tree, weights, ..Network::default() };
        Ok(Some(Self { network, find: Self::climb, admit: Arrivals::admit }))
    }

    /// Notes an edit for the next query to follow, and says whether the tree has room for every step
    /// that it may have made.
    pub(super) fn follow(&mut self, map: &PathMap, ends: [Cell; 2], routes: Routes) -> bool {
        let Network { tree, edits, is_void, arrivals, .. } = self.network.get_mut();
        *is_void |= edits.len() > 64 + tree.cells.len() / 32;
        if !*is_void {
            edits.push(ends);
        }
        routes == Routes::OnlyDearer || (self.admit)(arrivals, tree, map, ends[0])
    }

    /// Writes the start and the steps of a cheapest route, and says whether it found one.
    pub(crate) fn find(
        &self,
        map: &PathMap,
        ends: Ends,
        climbs: &mut Climbs,
        steps: &mut Vec<Move>,
    ) -> bool {
        (self.find)(self, map, ends, climbs, steps)
    }

    fn climb(&self, map: &PathMap, ends: Ends, climbs: &mut Climbs, steps: &mut Vec<Move>) -> bool {
        let Network { tree, weights, .. } = self.network(map);
        match weights {
            AnyWeights::None => false,
            AnyWeights::Whole(weights) => climbs.whole.find(tree, weights, map, ends, steps),
            AnyWeights::Real(weights) => climbs.real.find(tree, weights, map, ends, steps),
        }
    }

    /// Works the edits so far into the weights.
    pub(crate) fn catch_up(&self, map: &PathMap) {
        self.network(map);
    }

    pub(super) fn bytes(&self, map: &PathMap) -> usize {
        let Network { tree, weights, .. } = self.network(map);
        tree.bytes()
            + match weights {
                AnyWeights::None => 0,
                AnyWeights::Whole(weights) => size_of_val(&weights.values[..]),
                AnyWeights::Real(weights) => size_of_val(&weights.values[..]),
            }
    }

    fn network(&self, map: &PathMap) -> &Network {
        self.network.get(|network| network.update(map))
    }
}

impl Network {
    fn update(&mut self, map: &PathMap) {
        let Self { tree, weights, edits, is_void, arrivals } = self;
        let whole = match weights {
            AnyWeights::Whole(weights) => Some(weights.scale),
            _ => None,
        };
        let whole = whole.filter(|scale| match *is_void {
            true => scale.suits(map, map.cells()),
            false => scale.suits(map, edits.iter().flatten().copied()),
        });
        let is_mended = match weights {
            AnyWeights::Whole(weights) if !*is_void && whole.is_some() => {
                arrivals.add_arcs(tree, map, &mut weights.values);
                weights.mend(tree, map, edits, arrivals)
            }
            AnyWeights::Real(weights) if !*is_void => {
                arrivals.add_arcs(tree, map, &mut weights.values);
                weights.mend(tree, map, edits, arrivals)
            }
            _ => {
                arrivals.add_arcs::<i32>(tree, map, &mut Vec::new());
                false
            }
        };
        if !is_mended {
            let meter = &mut Budget::new().meter();
            // The old weights go first, so that both are never in memory at once.
            *weights = AnyWeights::None;
            *weights = AnyWeights::new(tree, map, whole, meter).unwrap_or_default();
        }
        edits.clear();
        (*is_void, *arrivals) = (false, Arrivals::default());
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
