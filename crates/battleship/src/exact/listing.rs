//! The layouts themselves, read off the graph of skylines.
//!
//! The paths out of each node are counted, so layouts have ranks, and a walk goes only where a
//! wanted one lies. It meets no dead end.

use gridwise_grid::Meter;

use super::graph::{Graph, Sweep};
use super::paths::Paths;
use crate::partial::Partial;
use crate::plane::{self, Bits};
use crate::{Error, Position};

/// The squares of every layout, or of `most` that are evenly spread if there are more. The board
/// must fit [`Bits`], and the number of layouts 64 bits.
pub(crate) fn list(position: &Position, most: u64, meter: &mut Meter) -> Result<Vec<Bits>, Error> {
    let (partial, forced) = Partial::settled(position);
    let graph = Graph::build(&partial, Sweep::default(), size_of::<u64>(), meter)?;
    let Some(end) = graph.end else { return Ok(Vec::new()) };
    let mut paths = Paths::new(&graph, vec![1; graph.ships.len()]);
    paths.count_backward(end, meter)?;
    let whole_fleet = graph.fleets - 1;
    let total = paths.out_of(0, whole_fleet);
    let squares = graph.ships.iter().map(|&(ship, _)| plane::squares_of(ship)).collect();
    let spacing = (total as f64 / most as f64).max(1.0);
    let mut walk = Walk { graph: &graph, paths, squares, spacing, layouts: Vec::new() };
    if total > 0 {
        walk.visit(0, whole_fleet, 0, forced.into_iter().map(plane::squares_of).sum());
    }
    Ok(walk.layouts)
}

struct Walk<'a> {
    graph: &'a Graph,
    paths: Paths<'a, u64>,
    /// Of each ship of the graph.
    squares: Vec<Bits>,
    /// Between the ranks that are wanted.
    spacing: f64,
    layouts: Vec<Bits>,
}

impl Walk<'_> {
    /// Adds the wanted layouts that go on from here. `rank` is that of the first that does.
    fn visit(&mut self, node: usize, remainder: usize, mut rank: u64, squares: Bits) {
        if remainder == 0 {
            return self.layouts.push(squares);
        }
        for edge in self.graph.edges(node) {
            let (target, ship) = (edge.target as usize, usize::from(edge.ship));
            let (left, squares) = match self.graph.ships.get(ship) {
                None => (remainder, squares),
                Some(&(_, kind)) if self.graph.kinds[kind].is_left[remainder] => {
                    (remainder - self.graph.kinds[kind].unit, squares | self.squares[ship])
                }
                Some(_) => continue,
            };
            let after = rank + self.paths.out_of(target, left);
            if (self.layouts.len() as f64 + 0.5) * self.spacing < after as f64 {
                self.visit(target, left, rank, squares);
            }
            rank = after;
        }
    }
}
