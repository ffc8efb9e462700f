//! From the arcs of a route to its steps. An arc is a step, or a line across even ground, or else two
//! arcs by way of a lower cell.
//!
//! Looking for that cell reads weights that are rarely in the cache. So all the arcs at hand go through
//! each stage together, and the processor waits for their weights at once instead of in turn.

use std::hint::black_box;
use std::ops::Range;

use gridwise_grid::Cell;

use super::tree::{Arc, Detours, NONE, Tree, Vertex};
use super::weight::{Scale, Weight, Weights, find_sum};
use crate::PathMap;
use crate::map::Tiling;
use crate::moves::{BakedMoves, Move};
use crate::search::node;

#[derive(Clone, Debug, Default)]
pub(super) struct Unfolder<W> {
    /// The route as a linked list: the steps of each arc, once they are known, and the place of the next.
    pieces: Vec<(Range<u32>, u32)>,
    steps: Vec<Move>,
    /// The arcs that may be steps or lines.
    fresh: Vec<Fold<W>>,
    /// Those that are not, each with the separator to look at next.
    folded: Vec<(Fold<W>, u32)>,
    runs: Vec<(Fold<W>, Detours)>,
}

#[derive(Clone, Copy, Debug)]
struct Fold<W> {
    arc: Arc,
    weight: W,
    /// The cells that it leaves and enters.
    cells: [Cell; 2],
    piece: u32,
}

impl<W: Weight> Unfolder<W> {
    /// Adds the steps of some arcs, which come in order, to `route`.
    pub(super) fn unfold(
        &mut self,
        tree: &Tree,
        weights: &Weights<W>,
        map: &PathMap,
        arcs: impl Iterator<Item = (Arc, W)>,
        route: &mut Vec<Move>,
    ) {
        let Self { pieces, steps, fresh, folded, runs } = self;
        steps.clear();
        pieces.clear();
        for (piece, (arc, weight)) in (0..).zip(arcs) {
            let cells = <[Vertex; 2]>::from(arc.ends()).map(|end| tree.cell_of(end));
            fresh.push(Fold { arc, weight, cells, piece });
            pieces.push((0..0, piece + 1));
        }
        if let Some((_, next)) = pieces.last_mut() {
            *next = NONE;
        }
        let (moves, values) = (weights.scale.moves(map), &weights.values[..]);
        while !(fresh.is_empty() && folded.is_empty()) {
            // Safe Rust has no prefetch, but a read that nothing waits for does as well.
            for &Fold { cells: [from, to], .. } in fresh.iter() {
                black_box((moves.table().exits(from), moves.cost_of(node(to))));
            }
            for fold in fresh.drain(..) {
                let first = steps.len();
                if walk_plainly(map, &moves, weights.scale, &fold, steps) {
                    pieces[fold.piece as usize].0 = first as u32..steps.len() as u32;
                } else {
                    folded.push((fold, fold.arc.low.separator));
                }
            }
            for &(_, next) in folded.iter() {
                for separator in tree.separators.iter().skip(next as usize).take(3) {
                    black_box(tree.boundaries.get(separator.first_boundary as usize).copied());
                }
            }
            for (fold, next) in folded.drain(..) {
                runs.extend(tree.detours(fold.arc, next).map(|detours| (fold, detours)));
            }
            for (_, detours) in runs.iter() {
                let (down, up) = detours.weights(values);
                black_box((down[0], up[0], tree.cell_of(detours.first)));
            }
            for (fold, detours) in runs.drain(..) {
                let (down, up) = detours.weights(values);
                let Some(at) = find_sum(down, up, fold.weight) else {
                    folded.push((fold, detours.first.separator + 1));
                    continue;
                };
                let via = Vertex { depth: detours.first.depth + at as u32, ..detours.first };
                let ((from, to), [first, last], middle) =
                    (fold.arc.ends(), fold.cells, tree.cell_of(via));
                let piece = pieces.len() as u32;
                let next = std::mem::replace(&mut pieces[fold.piece as usize].1, piece);
                pieces.push((0..0, next));
                let arc = Arc { low: via, high: from, is_up: false };
                fresh.push(Fold { arc, weight: down[at], cells: [first, middle], ..fold });
                let arc = Arc { low: via, high: to, is_up: true };
                fresh.push(Fold { arc, weight: up[at], cells: [middle, last], piece });
            }
        }
        let mut next = 0;
        while let Some((range, after)) = pieces.get(next) {
            route.extend(range.clone().map(|at| steps[at as usize]));
            next = *after as usize;
        }
    }
}

/// Tries for an arc's weight by one step or, on squares, by the shortest way over ground of one cost.
/// It lists the steps, and says whether they will do.
#[inline]
fn walk_plainly<W: Weight>(
    map: &PathMap,
    moves: &BakedMoves,
    scale: Scale,
    fold: &Fold<W>,
    steps: &mut Vec<Move>,
) -> bool {
    let Fold { cells: [from, to], weight, .. } = *fold;
    if map.ground.tiling == Tiling::Squares {
        let ([x, y, _], [to_x, to_y, _]) = (map.ground.locate(from), map.ground.locate(to));
        let across = (if to_x > x { 1 } else { 3 }, to_x.abs_diff(x));
        let down = (if to_y > y { 2 } else { 0 }, to_y.abs_diff(y));
        let legs = if moves.dirs() == 4 {
            [across, down]
        } else {
            let (dir, longer) = if across.1 > down.1 { across } else { down };
            let shorter = across.1.min(down.1);
            [
                ([[7, 4], [6, 5]][usize::from(to_y > y)][usize::from(to_x > x)], shorter),
                (dir, longer - shorter),
            ]
        };
        let ground = moves.cost_of(node(to));
        let length = f64::from(legs[0].1) * moves.last_length() + f64::from(legs[1].1);
        if weight.is_about(scale.weigh_cost(ground * length)) {
            let (mut at, mut is_even) = (from, true);
            for step in 0..legs[0].1 + legs[1].1 {
                let heading = legs[usize::from(step >= legs[0].1)].0;
                is_even &= moves.table().exits(at).legal() >> heading & 1 != 0;
                at = moves.table().neighbor(at, heading);
                is_even &= moves.cost_of(node(at)) == ground;
                steps.push(Move { to: node(at), heading, cost: 0.0 });
            }
            if is_even {
                return true;
            }
            steps.truncate(steps.len() - (legs[0].1 + legs[1].1) as usize);
        }
    }
    let step = moves.between(from, to).filter(|&step| scale.weigh::<W>(step) == weight);
    steps.extend(step);
    step.is_some()
}
