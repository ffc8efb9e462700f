//! Choosing a method, or refusing the one asked for.

use super::ends::Ends;
use super::{MAX_AIMS, Order};
use crate::index::{Index, MAX_PAIRS};
use crate::moves::AnyMoves;
use crate::query::Goal;
use crate::{Diagonal, Error, Method, PathMap, Query};

/// The method for a query, which is never [`Method::Auto`].
pub(super) fn choose(map: &PathMap, query: &Query, ends: &Ends) -> Result<Method, Error> {
    let moves = AnyMoves::new(map, &query.unit, &ends.exempt)?;
    let by_test = matches!(query.goal, Goal::Test(_)).then_some("a goal given as a test");
    if query.closest && (by_test.is_some() || !map.shape.is_lattice()) {
        return Err(Error::Unsupported {
            what: "the closest cell",
            needs: "goals that are cells of a lattice",
        });
    }
    let against_jumps = || map.obstacle_to_jumps().or(moves.peculiarity()).or(by_test);
    let against_index = |index: &Index| match index {
        Index::Corners(_) => against_jumps(),
        Index::Hierarchy(_) | Index::Landmarks(_) => moves.advantage().or(by_test),
    };
    let obstacle = match query.method {
        Method::Auto => {
            let pairs = ends.starts.len().saturating_mul(ends.aims.len());
            let is_plain = moves.peculiarity().or(by_test).is_none();
            return Ok(match (&map.index, against_jumps()) {
                (Some(Index::Corners(_)), None) if pairs <= MAX_AIMS => Method::Index,
                (_, None) if ends.aims.len() <= MAX_AIMS => Method::JumpPoint,
                (Some(Index::Hierarchy(_)), _) if is_plain && pairs <= MAX_PAIRS => Method::Index,
                (Some(index @ Index::Landmarks(_)), _) if against_index(index).is_none() => {
                    Method::Index
                }
                _ if by_test.is_some() || !map.shape.is_lattice() => Method::Dijkstra,
                _ => Method::AStar,
            });
        }
        Method::Index => against_index(map.index.as_ref().ok_or(Error::NotPrepared)?),
        Method::JumpPoint => against_jumps(),
        Method::BreadthFirst => unequal_steps(map, query, ends),
        Method::WeightedAStar(value) if !(1.0..=1e6).contains(&value) => {
            return Err(Error::OutOfRange {
                name: "weight",
                value,
                allowed: "from 1 to a million",
            });
        }
        Method::AStar | Method::Dijkstra | Method::Greedy | Method::WeightedAStar(_) => None,
    };
    obstacle.map_or(Ok(query.method), |what| Err(Error::Unsuited { method: query.method, what }))
}

/// The order in which a method closes cells.
pub(super) fn order(map: &PathMap, method: Method) -> Order {
    if !method.is_optimal() {
        Order::Exact
    } else if method != Method::Index && map.shape.is_lattice() {
        Order::Rough
    } else {
        Order::Correcting
    }
}

/// Why the route of fewest steps may not be the cheapest, if it may not.
fn unequal_steps(map: &PathMap, query: &Query, ends: &Ends) -> Option<&'static str> {
    let ((shortest, longest), cost) = (map.shape.lengths(), map.terrain.least_cost());
    if !map.terrain.is_uniform() || ends.exempt.iter().any(|&cell| map.terrain.cost(cell) != cost) {
        Some("cells of different costs")
    } else if map.diagonal() != Diagonal::Never && map.diagonal_cost() != 1.0 {
        Some("diagonal steps that cost more or less than straight ones")
    } else if shortest != longest || map.portals().any(|portal| portal.cost != cost * longest) {
        Some("edges of different costs")
    } else if query.unit.states().headings {
        Some("a turn cost")
    } else if query.unit.states().parities {
        Some("alternating diagonals")
    } else if query.unit.body().wall_reach > 0 {
        Some("a wall cost")
    } else {
        query.unit.edge_cost.as_ref().map(|_| "an edge cost")
    }
}
