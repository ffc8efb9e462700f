//! From what a search found to the cells and waypoints of a route.
//!
//! A search returns one of many equally cheap paths, and often a dogleg. To straighten it, the steps
//! of a stretch are dealt out again as evenly as possible, which needs no geometry and so works on
//! every lattice. The new stretch is kept if it can be walked for the same cost. Where the ground
//! changes, a cheapest path has its reasons to bend, so a stretch ends there.
//!
//! ```text
//!   a . . . . . .        a * . . . . .
//!   . * . . . . .   ->   . . * * * . .
//!   . . * * * * b        . . . . . * b
//! ```

use gridwise_grid::Cell;

use super::{Frontier, NO_HEADING, node};
use crate::moves::{Move, States, Walk};
use crate::{Check, Error, Route, Unit};

/// What adding the same costs in another order may change, relative to their sum.
const SLACK: f64 = 1e-13;
/// The longest line that can be redrawn is found to within this part of its length.
const PRECISION: usize = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    /// The start, as a step without a heading, and then every step, each `to` a cell.
    pub(super) steps: Vec<Move>,
    /// For each cell of the stretch at hand, what the steps up to it add up to.
    tallies: Vec<Tally>,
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

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.steps.iter().map(|step| Cell::new(step.to as usize))
    }

    /// What the steps cost a unit, if it can take them.
    pub(super) fn cost(&self, moves: &impl Walk, unit: &Unit) -> Result<Option<f64>, Error> {
        let mut cells = self.cells();
        let Some(start) = cells.next() else { return Ok(None) };
        if moves.states() != States::CELLS
            || self.steps[1..].iter().any(|step| step.heading == NO_HEADING)
        {
            return Ok(match moves.check(unit.start(start), cells)? {
                Check::Clear { cost } => Some(cost),
                Check::Blocked { .. } => None,
            });
        }
        let mut cost = 0.0;
        for (cell, next) in self.cells().zip(&self.steps[1..]) {
            let Some(step) = moves.step(cell, next.heading)? else { return Ok(None) };
            cost += step.cost;
        }
        Ok(Some(cost))
    }

    /// Redraws the path, a stretch of at most `mix` different headings at a time.
    pub(super) fn straighten(&mut self, moves: &impl Walk, mix: usize) -> Result<(), Error> {
        let mut from = 0;
        while from + 2 < self.steps.len() {
            let (first, (headings, meets_other_ground)) =
                (from, self.tally_stretch(from, moves, mix)?);
            let last = first + self.tallies.len() - 1;
            let left = |trail: &Self, from: usize, to: usize| {
                trail.tallies[to - first].since(trail.tallies[from - first])
            };
            // A straight run at the end is left to begin the next stretch.
            while left(self, from, last).is_mixed() {
                let (mut good, mut bad, mut probe) = (from + 1, last + 1, last);
                while bad - good > 1 + (good - from) / PRECISION {
                    let dealer = Dealer::new(headings, left(self, from, probe));
                    *if self.redraw(from, dealer, moves)? { &mut good } else { &mut bad } = probe;
                    probe = good.midpoint(bad);
                }
                from = good;
            }
            from = if meets_other_ground { last } else { from.max(first + 1) };
            if last + 1 == self.steps.len() {
                break;
            }
        }
        Ok(())
    }

    /// Tallies the steps after `from` for as long as they keep to `mix` headings, each at one cost. It
    /// returns those, and whether the next step goes in one of them at another cost.
    fn tally_stretch(
        &mut self,
        from: usize,
        moves: &impl Walk,
        mix: usize,
    ) -> Result<([u8; 3], bool), Error> {
        let (mut headings, mut costs, mut tally) = ([NO_HEADING; 3], [0.0; 3], Tally::default());
        self.tallies.clear();
        self.tallies.push(tally);
        for pair in self.steps[from..].windows(2).take_while(|pair| pair[1].heading != NO_HEADING) {
            let (cell, heading) = (Cell::new(pair[0].to as usize), pair[1].heading);
            let Some(kind) =
                headings[..mix].iter().position(|&known| known == heading || known == NO_HEADING)
            else {
                break;
            };
            let cost = moves.step(cell, heading)?.map_or(0.0, |step| step.cost);
            if headings[kind] == heading && costs[kind] != cost {
                return Ok((headings, true));
            }
            (headings[kind], costs[kind]) = (heading, cost);
            tally.counts =
                std::array::from_fn(|other| tally.counts[other] + i32::from(other == kind));
            tally.cost += cost;
            self.tallies.push(tally);
        }
        Ok((headings, false))
    }

    /// Replaces the steps after `from` with the dealer's, if they can be walked for their cost.
    fn redraw(
        &mut self,
        from: usize,
        mut dealer: Dealer,
        moves: &impl Walk,
    ) -> Result<bool, Error> {
        if !dealer.tally.is_mixed() {
            return Ok(true);
        }
        let (mut at, mut cost) = (self.steps[from].to, 0.0);
        self.redrawn.clear();
        for _ in 0..dealer.total {
            let Some(step) = moves.step(Cell::new(at as usize), dealer.deal())? else {
                return Ok(false);
            };
            (at, cost) = (step.to, cost + step.cost);
            self.redrawn.push(step);
        }
        let as_cheap = cost <= dealer.tally.cost * (1.0 + SLACK);
        if as_cheap {
            self.steps[from + 1..][..self.redrawn.len()].copy_from_slice(&self.redrawn);
        }
        Ok(as_cheap)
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

/// Some steps: how many go in each of up to three headings, and their cost.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    counts: [i32; 3],
    cost: f64,
}

impl Tally {
    fn since(self, earlier: Self) -> Self {
        Self {
            counts: std::array::from_fn(|kind| self.counts[kind] - earlier.counts[kind]),
            cost: self.cost - earlier.cost,
        }
    }

    fn is_mixed(self) -> bool {
        self.counts.iter().filter(|&&count| count > 0).count() > 1
    }
}

/// Deals out steps like the pixels of a line.
struct Dealer {
    headings: [u8; 3],
    tally: Tally,
    total: i32,
    /// How far each heading is behind its share.
    owed: [i32; 3],
}

impl Dealer {
    fn new(headings: [u8; 3], tally: Tally) -> Self {
        Self { headings, tally, total: tally.counts.iter().sum(), owed: [0; 3] }
    }

    /// After `total` calls, each heading has been dealt exactly its count.
    #[inline]
    fn deal(&mut self) -> u8 {
        let [a, b, c]: [i32; 3] =
            std::array::from_fn(|kind| self.owed[kind] + self.tally.counts[kind]);
        let due = if c > a.max(b) { 2 } else { usize::from(b > a) };
        self.owed =
            std::array::from_fn(|kind| [a, b, c][kind] - self.total * i32::from(kind == due));
        self.headings[due]
    }
}
