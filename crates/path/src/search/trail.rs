//! From what a search found to the cells and waypoints of a route.
//!
//! A search returns one of many equally cheap paths, and often a dogleg. To straighten it, the steps
//! of a stretch are dealt out again as evenly as possible, which needs no geometry and so works on
//! every lattice. The new stretch is kept if it can be walked for the same cost.
//!
//! ```text
//!   a . . . . . .        a * . . . . .
//!   . * . . . . .   ->   . . * * * . .
//!   . . * * * * b        . . . . . * b
//! ```

use gridwise_grid::Cell;

use super::{Frontier, NO_HEADING, node};
use crate::board::{Board, Heading, Spot};
use crate::moves::{Move, States, Walk};
use crate::{Error, Route};

/// What adding the same costs in another order may change, relative to their sum.
const ROUNDING: f64 = 1e-13;

#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    /// The start, as a step without a heading, and then every step, each `to` a cell.
    steps: Vec<Move>,
    redrawn: Vec<Move>,
}

impl Trail {
    /// Follows the parents of a node of a search over cells.
    pub(super) fn trace(&mut self, frontier: &Frontier, end: u32, states: States) {
        self.steps.clear();
        let step = |visit: super::Visit| Move {
            to: node(states.cell(visit.node)),
            heading: visit.heading,
            cost: 0.0,
        };
        self.steps.extend(frontier.ancestry(end).map(step));
        self.steps.reverse();
    }

    /// Walks straight from each waypoint to the next.
    pub(super) fn join(&mut self, board: &Board, waypoints: &[Cell]) {
        self.steps.clear();
        self.steps.push(Move { to: node(waypoints[0]), heading: NO_HEADING, cost: 0.0 });
        for leg in waypoints.windows(2) {
            let offset = board.spot(leg[1]) - board.spot(leg[0]);
            let heading = Heading::along(offset);
            let step = |count| Move {
                to: node(board.ahead(leg[0], heading, count)),
                heading: heading.index() as u8,
                cost: 0.0,
            };
            self.steps.extend((1..offset.steps() as usize + 1).map(step));
        }
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.steps.iter().map(|step| Cell::new(step.to as usize))
    }

    /// Redraws the longest stretches that it can, each of at most `mix` different headings.
    pub(super) fn straighten(&mut self, moves: &impl Walk, mix: usize) -> Result<(), Error> {
        for at in 1..self.steps.len() {
            let (from, heading) =
                (Cell::new(self.steps[at - 1].to as usize), self.steps[at].heading);
            if heading != NO_HEADING {
                self.steps[at].cost = moves.step(from, heading)?.map_or(0.0, |step| step.cost);
            }
        }
        let (mut from, last) = (0, self.steps.len() - 1);
        while from + 1 < last {
            let mut redraw = |to| self.redraw(from, to, moves, mix);
            let to =
                if from == 0 && redraw(last)? { last } else { farthest(from, last, &mut redraw)? };
            from = to;
        }
        Ok(())
    }

    /// Deals out the steps from `from` to `to` evenly, and says whether that could be kept.
    fn redraw(
        &mut self,
        from: usize,
        to: usize,
        moves: &impl Walk,
        mix: usize,
    ) -> Result<bool, Error> {
        let stretch = &self.steps[from + 1..=to];
        let Some(mut shares) = Shares::count(stretch, mix) else { return Ok(false) };
        if shares.kinds == 1 {
            return Ok(true);
        }
        let mut allowance = stretch.iter().map(|step| step.cost).sum::<f64>() * (1.0 + ROUNDING);
        let mut at = self.steps[from].to;
        self.redrawn.clear();
        for _ in stretch {
            let Some(step) = moves.step(Cell::new(at as usize), shares.deal())? else {
                return Ok(false);
            };
            (at, allowance) = (step.to, allowance - step.cost);
            self.redrawn.push(step);
        }
        if allowance >= 0.0 {
            self.steps[from + 1..=to].copy_from_slice(&self.redrawn);
        }
        Ok(allowance >= 0.0)
    }

    /// Writes the waypoints. `leaps` tells the steps that cross a wrapped edge.
    pub(super) fn list_waypoints(&self, route: &mut Route, leaps: impl Fn(Cell, u8) -> bool) {
        route.waypoints.clear();
        let mut arrival = NO_HEADING;
        for (cell, next) in self.cells().zip(&self.steps[1..]) {
            let departure = if next.heading == NO_HEADING || leaps(cell, next.heading) {
                NO_HEADING
            } else {
                next.heading
            };
            if departure != arrival || departure == NO_HEADING {
                route.waypoints.push(cell);
            }
            arrival = departure;
        }
        route.waypoints.extend(self.steps.last().map(|step| Cell::new(step.to as usize)));
    }
}

/// Writes the waypoints of a line through `bends`, and counts its straight and diagonal steps.
pub(super) fn list_turns(board: &Board, bends: &[Spot], waypoints: &mut Vec<Cell>) -> (u32, u32) {
    let (mut steps, mut diagonals) = (0, 0);
    let (mut kept, mut heading) = (0, Spot { x: 0, y: 0 });
    waypoints.resize(bends.len(), board.cell(bends[0]));
    // Without branches, because turns follow no pattern.
    for leg in bends.windows(2) {
        let offset = leg[1] - leg[0];
        let (moves, along) =
            (offset.steps() != 0, Spot { x: offset.x.signum(), y: offset.y.signum() });
        kept += usize::from(moves & (along != heading));
        heading = if moves { along } else { heading };
        waypoints[kept] = board.cell(leg[1]);
        steps += offset.steps() as u32;
        diagonals += offset.x.abs().min(offset.y.abs()) as u32;
    }
    waypoints.truncate(kept + 1);
    (steps - diagonals, diagonals)
}

/// The steps of a stretch by heading, to be dealt out like the pixels of a line.
struct Shares {
    kinds: usize,
    headings: [u8; 3],
    counts: [i64; 3],
    /// How far each heading is behind its share.
    owed: [i64; 3],
    total: i64,
}

impl Shares {
    fn count(stretch: &[Move], mix: usize) -> Option<Self> {
        let mut shares = Self {
            kinds: 0,
            headings: [NO_HEADING; 3],
            counts: [0; 3],
            owed: [0; 3],
            total: stretch.len() as i64,
        };
        for step in stretch {
            let kind = shares
                .headings
                .iter()
                .position(|&heading| heading == step.heading)
                .unwrap_or(shares.kinds);
            if kind >= mix || step.heading == NO_HEADING {
                return None;
            }
            shares.kinds = shares.kinds.max(kind + 1);
            shares.headings[kind] = step.heading;
            shares.counts[kind] += 1;
        }
        Some(shares)
    }

    /// After `total` calls, each heading has been dealt exactly its count.
    #[inline]
    fn deal(&mut self) -> u8 {
        let mut due = 0;
        for kind in 0..3 {
            self.owed[kind] += self.counts[kind];
            due = if self.owed[kind] > self.owed[due] { kind } else { due };
        }
        self.owed[due] -= self.total;
        self.headings[due]
    }
}

/// A far position after `from`, up to `last`, that `reaches`. The next position always does.
/// The distance doubles until a probe fails and is then halved, so success never moves back.
pub(crate) fn farthest(
    from: usize,
    last: usize,
    mut reaches: impl FnMut(usize) -> Result<bool, Error>,
) -> Result<usize, Error> {
    let (mut good, mut bad) = (from + 1, None);
    while good < last && bad != Some(good + 1) {
        let probe = bad.map_or((2 * good - from).min(last), |bad| good.midpoint(bad));
        if reaches(probe)? {
            good = probe;
        } else {
            bad = Some(probe);
        }
    }
    Ok(good)
}
