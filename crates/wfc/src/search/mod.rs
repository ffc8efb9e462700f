//! The search: choose a cell, draw a tile, propagate, and recover from contradictions.
//!
//! Repair finishes large maps but can never prove that there is no solution; backtracking can, but
//! stalls on large maps. So repair goes first. Whenever it comes to reopening the whole map, and
//! its work has doubled since last time, the complete search gets as much work again.
//!
//! A search with costs follows them until that proves hard, and then takes any solution. Either way
//! it ends by improving what it found, so costs never make it fail. One without costs keeps to its
//! sample, as [`fidelity`] says.

mod backtrack;
mod census;
mod choose;
mod fidelity;
mod improve;
mod insist;
mod polish;
mod queue;
mod region;
mod repair;
mod state;

use std::sync::Arc;

use gridwise_grid::{Budget, Cell, GaveUp, Meter, Rng};

use self::backtrack::Backtrack;
pub(crate) use self::choose::LocalWeights;
pub use self::choose::Order;
pub(crate) use self::fidelity::Aims;
use self::fidelity::{Fidelity, Verdict};
use self::improve::Improver;
pub(crate) use self::region::Region;
use self::repair::{Repair, Stuck};
use self::state::State;
use crate::constraints::Constraint;
use crate::costs::CostTable;
use crate::layout::{Layout, Site};
use crate::outcome::{Obstacle, Unsolvable};
use crate::wave::{Blame, Conflict, Wave};

/// The default budget: enough for any small problem, and then this much for each cell.
const BASE_WORK: u64 = 100_000_000;
const WORK_PER_CELL: u64 = 2_000;

/// Costs are followed for this much work on each cell, and as if there were so many more cells.
const FOLLOWING_WORK: u64 = 400;
const FOLLOWING_CELLS: u64 = 1_000;

/// Constraints may refuse what is legal but poor for this many starts. Then any solution will do.
const PICKY_STARTS: u64 = 4;

/// How the solver recovers from a contradiction.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = crate::Error, parse_err_fn = crate::Error::not_one_of::<Method>)]
#[non_exhaustive]
pub enum Method {
    /// Repair, with turns of the complete search when repair is stuck.
    #[default]
    Auto,
    /// Reopen a block around the contradiction. It cannot prove that there is no solution.
    Repair,
    /// Backtrack. It tries everything, and may stall on a large map.
    Complete,
}

/// Something that the solver did. With overlapping rules, a cell stands for the pattern whose top
/// left corner is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Event {
    /// It chose `tile` for `cell`.
    Collapsed { cell: Cell, tile: usize },
    /// `cell` lost tiles, and has `candidates` left.
    Narrowed { cell: Cell, candidates: usize },
    /// Nothing fits at `cell`, or a constraint is broken there.
    Contradiction { cell: Cell },
    /// It takes back the choice of `tile` for `cell`, with all that followed, and bans it.
    Undone { cell: Cell, tile: usize },
    /// It repairs the cells up to `radius` steps from `cell`.
    Repaired { cell: Cell, radius: usize },
    /// `cell` has `candidates` again, after an undo, a repair or a restart.
    Reopened { cell: Cell, candidates: usize },
    /// It starts the map again.
    Restarted,
}

/// How much a solver has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Tiles drawn.
    pub choices: u64,
    /// Choices taken back.
    pub undos: u64,
    /// Blocks reopened.
    pub repairs: u64,
    /// Fresh starts.
    pub restarts: u64,
    /// Cells visited: the unit of a [`Budget`].
    pub work: u64,
}

impl std::ops::AddAssign for Stats {
    fn add_assign(&mut self, more: Self) {
        self.choices += more.choices;
        self.undos += more.undos;
        self.repairs += more.repairs;
        self.restarts += more.restarts;
        self.work += more.work;
    }
}

/// All that a search starts from.
pub(crate) struct Problem {
    pub(crate) wave: Wave,
    pub(crate) layout: Layout,
    pub(crate) constraints: Vec<Box<dyn Constraint>>,
    pub(crate) weights: LocalWeights,
    pub(crate) costs: Option<Arc<CostTable>>,
    pub(crate) aims: Aims,
    /// A cell that the controls left with nothing.
    pub(crate) emptied: Option<u32>,
    pub(crate) order: Order,
    pub(crate) method: Method,
    pub(crate) seed: u64,
    pub(crate) budget: Budget,
}

#[derive(Clone, Debug)]
pub(crate) enum Ending {
    Solved,
    Unsolvable(Unsolvable<u32>),
    GaveUp(GaveUp),
    Thwarted(Obstacle<u32>),
}

pub(crate) struct Search {
    pub(crate) state: State,
    method: Method,
    repair: Repair,
    /// The complete search, while it has its turn, and the work at which the turn ends.
    backtrack: Option<(Backtrack, u64)>,
    /// The work from which the complete search is due another turn.
    next_turn: u64,
    meter: Meter,
    ending: Option<Ending>,
    /// The costs, until the solution has been improved by them, and the seed for that.
    costs: Option<(Arc<CostTable>, u64)>,
    /// The work at which choices stop following the costs.
    following_until: u64,
    fidelity: Fidelity,
}

impl Search {
    pub(crate) fn new(mut problem: Problem) -> Self {
        let cells = problem.layout.grid.cell_count() as u64;
        let meter = problem.budget.clone().default_work(BASE_WORK + WORK_PER_CELL * cells).meter();
        let (method, emptied) = (problem.method, problem.emptied);
        let costs = problem.costs.clone().map(|costs| (costs, problem.seed));
        let (aims, seed) = (std::mem::take(&mut problem.aims), problem.seed);
        let mut state = State::new(problem);
        let prepared = match emptied {
            Some(cell) => Err(Conflict { cell, blame: Blame::Controls }),
            None => state.prepare(),
        };
        // Costs already say what is poor.
        state.set_picky(method != Method::Complete && costs.is_none());
        let mut following_until = u64::MAX;
        if let (Some((costs, _)), Ok(())) = (&costs, prepared) {
            state.follow(Some(costs.clone()));
            costs.start.iter().for_each(|tiles| state.adopt(tiles));
            following_until = FOLLOWING_WORK * (cells + FOLLOWING_CELLS);
            // The complete search could not lift the bans, and would take them for a proof.
            if costs.is_firm && method != Method::Complete {
                insist::ban_dear_tiles(&mut state, costs);
                following_until += state.wave.work();
            }
        }
        Self {
            fidelity: Fidelity::new(aims, &mut state, seed),
            ending: prepared.err().map(|at| Ending::Unsolvable(state.explain(at, false))),
            backtrack: (method == Method::Complete).then(|| (Backtrack::default(), u64::MAX)),
            repair: Repair::default(),
            next_turn: 0,
            state,
            method,
            meter,
            costs,
            following_until,
        }
    }

    pub(crate) fn run(&mut self) -> Ending {
        loop {
            if let Some(ending) = self.steps(u64::MAX) {
                return ending;
            }
        }
    }

    /// Makes up to `count` choices, and says how the search has ended, if it has.
    pub(crate) fn steps(&mut self, count: u64) -> Option<Ending> {
        if self.ending.is_none() {
            self.ending = (0..count).try_for_each(|_| self.advance()).err();
        }
        if self.state.undecided() == 0 && matches!(self.ending, None | Some(Ending::Solved)) {
            self.improve();
            self.finish();
        }
        self.ending.clone().or((self.state.undecided() == 0).then_some(Ending::Solved))
    }

    /// The tile in each slot of a solved wave.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = usize> + '_ {
        self.state.layout.grid.cells().map(|slot| self.state.wave.first_candidate(slot))
    }

    /// The value of each cell of a solved wave.
    pub(crate) fn values(&self) -> Vec<Option<u32>> {
        let State { wave, layout, .. } = &self.state;
        let value = |cell| match layout.site(cell) {
            Site::Solved { slot, offset } => {
                Some(wave.model().pattern(wave.first_candidate(slot))[offset as usize])
            }
            Site::Kept(value) => Some(value),
            Site::Excluded => None,
        };
        layout.grid.cells().map(value).collect()
    }

    pub(crate) fn stats(&self) -> Stats {
        Stats { work: self.state.wave.work(), ..self.state.stats }
    }

    fn improve(&mut self) {
        let Some((costs, seed)) = self.costs.take() else { return };
        self.state.forget();
        self.state.set_picky(false);
        self.state.follow(Some(costs.clone()));
        let cells = self.state.layout.grid.cell_count();
        let improved = Improver::new(&costs, cells, Rng::for_item(seed, 1))
            .run(&mut self.state, &mut self.meter);
        // A map that ran out of work is still a solution, and the same one on every machine.
        if let Err(why @ (GaveUp::Cancelled | GaveUp::Time)) = improved {
            self.ending = Some(Ending::GaveUp(why));
        }
    }

    /// Polishes a solved map, or turns it down.
    fn finish(&mut self) {
        match self.fidelity.judge(&mut self.state, &mut self.meter) {
            Verdict::Good => {}
            Verdict::Again => self.start_afresh(),
            Verdict::Bad(ending) => self.ending = Some(ending),
        }
    }

    /// Starts the map again as if for the first time, after the draws have been changed.
    fn start_afresh(&mut self) {
        self.state.restart();
        self.state.set_picky(false);
        self.repair.cool();
        let is_complete = self.method == Method::Complete;
        self.backtrack = is_complete.then(|| (Backtrack::default(), u64::MAX));
        self.ending = None;
    }

    fn advance(&mut self) -> Result<(), Ending> {
        let cell = self.state.next_cell().ok_or(Ending::Solved)?;
        let work = self.state.wave.work();
        let spent = self.meter.spend(work - self.meter.spent());
        spent.map_err(|why| self.fidelity.explain(why, &self.state))?;
        if work >= self.following_until {
            self.following_until = u64::MAX;
            self.state.follow(None);
        }
        if self.method != Method::Complete && self.fidelity.is_stuck(&self.state) {
            self.fidelity.change_course(&mut self.state)?;
            if self.fidelity.has_regions() {
                self.start_afresh();
            }
            return self.advance();
        }
        match &mut self.backtrack {
            Some((search, until)) if work < *until => {
                let stepped = search.step(&mut self.state, cell);
                stepped
                    .map_err(|conflict| Ending::Unsolvable(self.state.explain(conflict, true)))?;
            }
            Some(_) => {
                self.backtrack = None;
                self.state.restart();
                return self.advance();
            }
            None => {
                if let Err(stuck) = self.repair.step(&mut self.state, cell) {
                    self.start_again(&stuck, work);
                }
            }
        }
        Ok(())
    }

    fn start_again(&mut self, stuck: &Stuck, work: u64) {
        self.state.restart();
        self.repair.cool();
        let is_picky = self.state.is_constrained() && self.state.stats.restarts < PICKY_STARTS;
        self.state.set_picky(is_picky);
        if self.method == Method::Auto && !is_picky && work >= self.next_turn {
            let turn = work / 2 + 1000;
            self.backtrack = Some((Backtrack::starting_at(stuck.cell), work + turn));
            self.next_turn = 2 * work + turn;
        }
    }
}
