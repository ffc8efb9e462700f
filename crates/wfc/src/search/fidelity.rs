//! Keeping a map like its sample: when to feed back, when to polish, and when to turn a map down.

use gridwise_grid::{GaveUp, Meter, Rng};

use super::Ending;
use super::polish::Polisher;
use super::region::{Lean, Region, Shortfall};
use super::state::State;
use crate::outcome::{Cause, Obstacle};

/// A search is stuck if this much work for each cell, counting so many more cells, has not decided
/// another of so many parts of the map.
const PATIENCE: u64 = 150;
const EXTRA_CELLS: u64 = 1_000;
const PARTS: usize = 16;
/// The doublings of a value's weight that a lean makes.
const LEAN: f64 = 8.0;
/// Shares of their expected cells that a region, and the rest, keep. Below the first a map is turned
/// down, and below the second it is mended, until it reaches the third.
const LEAST_KEPT: f64 = 1.0 / 3.0;
const FAIRLY_KEPT: f64 = 0.6;
const WELL_KEPT: f64 = 0.9;
/// Mending goes in rounds, for as long as each adds this much to that share.
const LEAST_GAIN: f64 = 0.01;
const MOST_ROUNDS: usize = 8;
/// How many times blocks cover the map: in the two halves of such a round, and in a polish.
const SPREADING_PASSES: usize = 12;
const MENDING_PASSES: usize = 6;
const POLISHING_PASSES: usize = 12;

/// What is asked of a map beyond its rules and constraints.
#[derive(Default)]
pub(crate) struct Aims {
    pub(crate) is_fed_back: bool,
    pub(crate) is_polished: bool,
    pub(crate) regions: Vec<Region>,
}

pub(super) struct Fidelity {
    aims: Aims,
    seed: u64,
    lean: Lean,
    /// The work at which the search may be called stuck.
    patience: u64,
    /// The undecided cells at the last progress.
    left: usize,
    /// The best of the maps that were turned down, and its region.
    refused: Option<(Shortfall, usize)>,
    is_judged: bool,
}

pub(super) enum Verdict {
    Good,
    /// The draws have been changed, and the map is to be started again.
    Again,
    Bad(Ending),
}

impl Fidelity {
    pub(super) fn new(aims: Aims, state: &mut State, seed: u64) -> Self {
        if aims.is_fed_back || aims.is_polished || !aims.regions.is_empty() {
            state.take_census();
        }
        state.feed_back(aims.is_fed_back);
        let may_be_stuck = aims.is_fed_back || !aims.regions.is_empty();
        let patience = if may_be_stuck { patience(state) } else { u64::MAX };
        Self {
            aims,
            seed,
            lean: Lean::Neither,
            patience,
            left: state.undecided(),
            refused: None,
            is_judged: false,
        }
    }

    pub(super) fn has_regions(&self) -> bool {
        !self.aims.regions.is_empty()
    }

    pub(super) fn is_stuck(&mut self, state: &State) -> bool {
        if state.wave.work() < self.patience {
            return false;
        }
        let part = state.layout.grid.cell_count() / PARTS;
        let is_stuck = state.undecided() + part >= self.left;
        (self.left, self.patience) = (state.undecided(), patience(state));
        is_stuck
    }

    /// Changes the draws for another start. Once every lean has been tried, a map that was turned
    /// down ends the search. Without one, it goes on with plain draws.
    pub(super) fn change_course(&mut self, state: &mut State) -> Result<(), Ending> {
        let (lean, log_factor) = match (self.lean, self.refused) {
            (Lean::Neither, _) if !self.aims.regions.is_empty() => (Lean::Towards, LEAN),
            (Lean::Towards, _) => (Lean::Away, -LEAN),
            (_, Some(refused)) => return Err(self.thwarted(refused)),
            _ => (Lean::Neither, 0.0),
        };
        let log_factor_of = |value| {
            let is_inside = self.aims.regions.iter().any(|region| region.values.contains(value));
            if is_inside { log_factor } else { 0.0 }
        };
        state.lean((0..state.wave.model().tiles.value_count as u32).map(log_factor_of).collect());
        state.feed_back(false);
        self.patience = if lean == Lean::Neither { u64::MAX } else { patience(state) };
        (self.lean, self.left) = (lean, state.layout.grid.cell_count());
        Ok(())
    }

    /// Polishes a solved map as far as it needs or as was asked, and says whether it will do.
    pub(super) fn judge(&mut self, state: &mut State, meter: &mut Meter) -> Verdict {
        if std::mem::replace(&mut self.is_judged, true) {
            return Verdict::Good;
        }
        let is_lopsided = self.worst(state).is_some_and(|(worst, _)| worst.kept() < FAIRLY_KEPT);
        let needs_mending = is_lopsided || self.lean != Lean::Neither;
        if !needs_mending && !self.aims.is_polished {
            return Verdict::Good;
        }
        let polished = state.unobserved(|state| self.polish(state, meter, needs_mending));
        let worst = self.worst(state).filter(|(worst, _)| worst.kept() < LEAST_KEPT);
        match (polished, worst) {
            (Err(why @ GaveUp::Cancelled), _) | (Err(why), Some(_)) => {
                Verdict::Bad(Ending::GaveUp(why))
            }
            // A map that ran out of work or time is still a solution.
            (_, None) => Verdict::Good,
            (Ok(()), Some(worst)) => {
                if self.refused.is_none_or(|(best, _)| best.kept() < worst.0.kept()) {
                    self.refused = Some(worst);
                }
                // Every lean has been tried.
                if self.patience == u64::MAX {
                    return Verdict::Bad(self.thwarted(worst));
                }
                let changed = self.change_course(state);
                self.is_judged = changed.is_err();
                changed.map_or_else(Verdict::Bad, |()| Verdict::Again)
            }
        }
    }

    fn polish(
        &self,
        state: &mut State,
        meter: &mut Meter,
        needs_mending: bool,
    ) -> Result<(), GaveUp> {
        state.forget();
        state.set_picky(false);
        state.lean(Vec::new());
        state.feed_back(true);
        let mut polisher = Polisher::new(state, Rng::for_item(self.seed, 2 + state.stats.restarts));
        if needs_mending {
            self.mend(&mut polisher, state, meter)?;
        }
        if self.aims.is_polished {
            polisher.run(state, meter, POLISHING_PASSES)?;
        }
        Ok(())
    }

    fn mend(
        &self,
        polisher: &mut Polisher,
        state: &mut State,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        let mut kept = 0.0;
        for round in 0..MOST_ROUNDS {
            let Some((worst, index)) = self.worst(state) else { break };
            if round > 0 && (worst.kept() > WELL_KEPT || worst.kept() < kept + LEAST_GAIN) {
                break;
            }
            kept = worst.kept();
            let region = &self.aims.regions[index];
            polisher.spread(state, meter, SPREADING_PASSES, |state, cell| {
                region.contains(state, cell)
            })?;
            polisher.run(state, meter, MENDING_PASSES)?;
        }
        Ok(())
    }

    /// The greatest shortfall of a solved map, and its region.
    fn worst(&self, state: &State) -> Option<(Shortfall, usize)> {
        let shortfalls = self.aims.regions.iter().map(|region| region.shortfall(state)).zip(0..);
        shortfalls.min_by(|a, b| a.0.kept().total_cmp(&b.0.kept()))
    }

    fn thwarted(&self, (shortfall, index): (Shortfall, usize)) -> Ending {
        let values = self.aims.regions[index].values.values();
        let (found, expected) = (shortfall.found, shortfall.expected.round() as usize);
        Ending::Thwarted(match shortfall.is_inside {
            true => Obstacle::Erased { values, found, expected },
            false => Obstacle::Flooded { values, found, expected },
        })
    }

    /// The ending of a search whose budget is spent. It blames a region if no lean has helped, and
    /// cuts in it were the commonest broken constraint.
    pub(super) fn explain(&self, why: GaveUp, state: &State) -> Ending {
        let has_leaned = self.has_regions() && self.patience == u64::MAX;
        match state.most_broken() {
            Some(Cause::Disconnected { values }) if has_leaned && why == GaveUp::Work => {
                Ending::Thwarted(Obstacle::Cut { values })
            }
            _ => Ending::GaveUp(why),
        }
    }
}

/// The work at which a start from now on has had its chance.
fn patience(state: &State) -> u64 {
    state.wave.work() + PATIENCE * (state.layout.grid.cell_count() as u64 + EXTRA_CELLS)
}
