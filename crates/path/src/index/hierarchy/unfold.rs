//! From the arcs of a route to its steps. An arc is a step, or two straight legs, or else two
//! arcs by way of a lower cell.
//!
//! Looking for that cell reads weights that are rarely in the cache. So all the arcs at hand go through
//! each stage together, and the processor waits for their weights at once instead of in turn.

use std::hint::{black_box, select_unpredictable};
use std::ops::Range;

use gridwise_grid::Cell;

use super::tree::{Arc, Detours, NONE, Tree, Vertex};
use super::weight::{Scale, Weight, Weights, find_sum};
use crate::PathMap;
use crate::map::Tiling;
use crate::moves::{BakedMoves, Move};
use crate::search::node;

/// An arc of up to so many steps is often two straight legs, whatever the ground.
const SHORT: u32 = 12;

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

/// Tries for an arc's weight by one step or, on squares, by two straight legs. It lists the steps, and
/// says whether they will do.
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
        let [first, second] = Leg::pair(map, moves, from, to);
        let length = f64::from(first.steps) * first.length + f64::from(second.steps);
        let is_even = || weight.is_about(scale.weigh_cost(moves.cost_of(node(to)) * length));
        if first.steps + second.steps <= SHORT || is_even() {
            let orders = [[first, second], [second, first]];
            for legs in &orders[..1 + usize::from(first.steps.min(second.steps) > 0)] {
                let mut at = node(from);
                let cost = legs[0].price(&mut at, moves) + legs[1].price(&mut at, moves);
                if cost < f64::INFINITY && weight.is_about(scale.weigh_cost(cost)) {
                    let mut at = node(from);
                    legs.iter().for_each(|leg| leg.list(&mut at, steps));
                    return true;
                }
            }
        }
        if map.portals.is_empty() && map.shape.plain_squares().is_some() {
            return false;
        }
    }
    let step = moves.between(from, to).filter(|&step| scale.weigh::<W>(step) == weight);
    steps.extend(step);
    step.is_some()
}

/// Some steps in one heading, over squares.
#[derive(Clone, Copy)]
struct Leg {
    heading: u8,
    steps: u32,
    /// What each step adds to a cell, and its length.
    stride: u32,
    length: f64,
}

impl Leg {
    /// The two legs of the shortest way between two cells.
    #[inline(always)]
    fn pair(map: &PathMap, moves: &BakedMoves, from: Cell, to: Cell) -> [Self; 2] {
        let ([x, y, _], [to_x, to_y, _]) = (map.ground.locate(from), map.ground.locate(to));
        let along = |heading: u8, offset: i32, stride: i32| Self {
            heading: heading ^ (2 * u8::from(offset < 0)),
            steps: offset.unsigned_abs(),
            stride: (stride * (offset >> 31 | 1)) as u32,
            length: 1.0,
        };
        let (across, down) = (along(1, to_x - x, 1), along(2, to_y - y, map.ground.extent[0]));
        if moves.dirs() == 4 {
            return [across, down];
        }
        let diagonal = Self {
            heading: [[5, 6], [4, 7]][usize::from(to_y < y)][usize::from(to_x < x)],
            steps: across.steps.min(down.steps),
            stride: across.stride.wrapping_add(down.stride),
            length: moves.last_length(),
        };
        let longer = select_unpredictable(across.steps > down.steps, across, down);
        [diagonal, Self { steps: longer.steps - diagonal.steps, ..longer }]
    }

    /// Walks on from a cell, and gives what that costs: infinity, if a step is not legal.
    #[inline(always)]
    fn price(self, at: &mut u32, moves: &BakedMoves) -> f64 {
        let (mut legal, mut ground) = (u8::MAX, 0.0);
        for _ in 0..self.steps {
            legal &= moves.table().exits(Cell::new(*at as usize)).legal();
            *at = at.wrapping_add(self.stride);
            ground += moves.cost_of(*at);
        }
        select_unpredictable(legal >> self.heading & 1 != 0, ground * self.length, f64::INFINITY)
    }

    #[inline(always)]
    fn list(self, at: &mut u32, steps: &mut Vec<Move>) {
        steps.extend((0..self.steps).map(|_| {
            *at = at.wrapping_add(self.stride);
            Move { to: *at, heading: self.heading, cost: 0.0 }
        }));
    }
}
