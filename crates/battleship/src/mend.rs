//! The fewest marks to change in an impossible position.
//!
//! Any layout explains the position if enough marks are changed: those under a ship that it would
//! not have given, and the hits that no ship covers. So this is the search for a layout with an
//! allowance of changes, which is raised one at a time.

use std::collections::BTreeMap;
use std::fmt;

use gridwise_grid::{Budget, GaveUp, Meter};

use crate::area::Area;
use crate::partial::Partial;
use crate::search::{self, STEP_WORK};
use crate::{Answer, Axes, Error, Mark, Position, Ship, Sinkings, Square};

/// The search stops once it has this many mends, which are more than anyone reads.
const MOST_MENDS: usize = 1000;

/// Why no layout fits a position, if none does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Diagnosis {
    /// Some layout fits.
    Possible,
    /// The fleet does not fit even on the empty board.
    FleetDoesNotFit,
    /// Some marks are wrong.
    #[non_exhaustive]
    WrongMarks {
        /// Sets of changes, any one of which makes the position possible. They are equally large,
        /// and no smaller set will do. Those that break up a whole sunk ship come last.
        mends: Vec<Vec<Change>>,
        /// Whether every set of squares of that size that can mend it is listed.
        is_complete: bool,
    },
}

/// A change to one square. Other changes to the same square may serve as well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Change {
    /// A change to the board.
    Mark {
        /// The square.
        square: Square,
        /// Its mark now.
        from: Mark,
        /// Its mark after the change.
        to: Mark,
    },
    /// A change to the answer to a shot.
    Answer {
        /// The square.
        square: Square,
        /// The number of the shot, from 1.
        turn: usize,
        /// Its answer now.
        from: Answer,
        /// Its answer after the change.
        to: Answer,
    },
}

impl Change {
    /// The square that changes.
    pub fn square(self) -> Square {
        match self {
            Self::Mark { square, .. } | Self::Answer { square, .. } => square,
        }
    }

    /// The change in words, such as `A1 from hit to miss`.
    pub fn text(self, axes: &Axes) -> String {
        let square = axes.label(self.square());
        match self {
            Self::Mark { from, to, .. } => format!("{square} from {from} to {to}"),
            Self::Answer { turn, from, to, .. } => {
                format!("{square} (shot {turn}) from {from} to {to}")
            }
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(&Axes::USUAL))
    }
}

pub(crate) fn diagnose(position: &Position, budget: &Budget) -> Result<Diagnosis, Error> {
    let budget = &budget.started();
    if search::is_possible(position, budget)? {
        return Ok(Diagnosis::Possible);
    }
    if !search::is_possible(&Position::new(position.rules().clone()), budget)? {
        return Ok(Diagnosis::FleetDoesNotFit);
    }
    let start = Partial { open: position.rules().board(), ..Partial::new(position) };
    let mut mender = Mender { meter: budget.meter(), changes: Vec::new(), found: BTreeMap::new() };
    let mut outcome = Ok(());
    for allowance in 1.. {
        outcome = mender.explore(&start, allowance, None);
        if outcome.is_err() || !mender.found.is_empty() {
            break;
        }
    }
    if let Err(reason) = outcome
        && (mender.found.is_empty() || reason == GaveUp::Cancelled)
    {
        return Err(reason.into());
    }
    let wrecks = whole_wrecks(position);
    let mut mends: Vec<Vec<Change>> = mender.found.into_values().collect();
    mends.sort_by_key(|mend| mend.iter().filter(|change| wrecks.contains(change.square())).count());
    Ok(Diagnosis::WrongMarks { mends, is_complete: outcome.is_ok() })
}

struct Mender {
    meter: Meter,
    changes: Vec<Change>,
    found: BTreeMap<Vec<Square>, Vec<Change>>,
}

impl Mender {
    /// Finds the mends that make exactly `allowance` more changes.
    ///
    /// Here the open squares include the misses, and a hit may be left outside them by a ship that
    /// lies too near. Free ships that need changes are placed in order, after `previous`.
    fn explore(
        &mut self,
        partial: &Partial,
        allowance: usize,
        previous: Option<Ship>,
    ) -> Result<(), GaveUp> {
        self.meter.spend(STEP_WORK * (1 + partial.hits.len() as u64))?;
        let position = partial.position;
        let honest =
            Partial { open: partial.open & (position.unknown() | position.struck()), ..*partial };
        if allowance == 0 {
            return self.check(&honest);
        }
        let Some(hit) = search::hardest_hit(&honest) else {
            for ship in partial.left.lengths().flat_map(|length| partial.open.ships(length)) {
                if Some(ship) > previous && !honest.open.holds(ship) {
                    self.try_ship(partial, ship, allowance, Some(ship))?;
                }
            }
            return Ok(());
        };
        // The first change found for a square is the one reported, so the likelier slip goes first:
        // a hit that was a miss, but a sinking that was told wrongly.
        let is_plain = position.mark(hit) == Mark::Hit;
        if is_plain {
            self.try_miss(partial, hit, allowance)?;
        }
        for ship in partial.left.lengths().flat_map(|length| Ship::all_over(hit, length)) {
            if partial.open.holds(ship) {
                self.try_ship(partial, ship, allowance, None)?;
            }
        }
        if is_plain { Ok(()) } else { self.try_miss(partial, hit, allowance) }
    }

    fn try_miss(&mut self, partial: &Partial, hit: Square, allowance: usize) -> Result<(), GaveUp> {
        let mut without = *partial;
        without.open.remove(hit);
        without.hits.remove(hit);
        self.explore_with(
            &without,
            &[change_to(partial.position, hit, Answer::Miss)],
            allowance,
            None,
        )
    }

    fn try_ship(
        &mut self,
        partial: &Partial,
        ship: Ship,
        allowance: usize,
        previous: Option<Ship>,
    ) -> Result<(), GaveUp> {
        self.meter.spend(STEP_WORK)?;
        for changes in corrections(partial.position, ship) {
            if changes.len() <= allowance {
                self.explore_with(&partial.with(ship), &changes, allowance, previous)?;
            }
        }
        Ok(())
    }

    fn explore_with(
        &mut self,
        partial: &Partial,
        changes: &[Change],
        allowance: usize,
        previous: Option<Ship>,
    ) -> Result<(), GaveUp> {
        let before = self.changes.len();
        self.changes.extend(changes);
        self.explore(partial, allowance - changes.len(), previous)?;
        self.changes.truncate(before);
        Ok(())
    }

    /// Records the changes so far, if the other ships can be placed without more.
    fn check(&mut self, honest: &Partial) -> Result<(), GaveUp> {
        let mut mend = self.changes.clone();
        mend.sort_by_key(|change| change.square());
        let squares: Vec<Square> = mend.iter().map(|change| change.square()).collect();
        if !self.found.contains_key(&squares)
            && search::complete(honest, &mut Vec::new(), &mut self.meter)?
        {
            self.found.insert(squares, mend);
        }
        if self.found.len() < MOST_MENDS { Ok(()) } else { Err(GaveUp::Work) }
    }
}

/// The smallest sets of changes after which the position allows the ship.
fn corrections(position: &Position, ship: Ship) -> Vec<Vec<Change>> {
    if position.allows(ship) {
        return vec![Vec::new()];
    }
    let mark = |square, to| Change::Mark { square, from: position.mark(square), to };
    let on_board = ship.squares().filter(|&square| position.shot_at(square).is_none());
    let to_afloat =
        on_board.clone().filter(|&at| matches!(position.mark(at), Mark::Miss | Mark::Sunk));
    let is_whole = ship.squares().all(|square| position.mark(square) != Mark::Unknown);
    let must_sink = is_whole && position.rules().sinkings() != Sinkings::Untold;

    let last_turn = ship.squares().filter_map(|at| position.shot_at(at)).map(|shot| shot.0).max();
    let mut afloat: Vec<Change> = to_afloat.clone().map(|square| mark(square, Mark::Hit)).collect();
    if let Some(last_turn) = last_turn {
        let unknown = on_board.clone().filter(|&square| position.mark(square) == Mark::Unknown);
        let mut sunk: Vec<Change> = unknown.map(|square| mark(square, Mark::Hit)).collect();
        sunk.extend(afloat.iter().copied().chain(wrong_answers(position, ship, Some(last_turn))));
        let not_sinking = wrong_answers(position, ship, None);
        let spare = |spared: Square| {
            let others = afloat.iter().filter(|change| change.square() != spared);
            let spared =
                (position.mark(spared) != Mark::Unknown).then(|| mark(spared, Mark::Unknown));
            others.chain(&not_sinking).copied().chain(spared).collect()
        };
        // The last shot sinks the ship, unless one of its squares was never fired at.
        return on_board.map(spare).chain([sunk]).collect();
    }
    let not_sunk = ship.squares().filter(|&square| position.mark(square) != Mark::Sunk);
    let mut sets = vec![not_sunk.map(|square| mark(square, Mark::Sunk)).collect()];
    match afloat.first_mut() {
        _ if !must_sink => sets.push(afloat),
        // A ship that is afloat needs a square that was not fired at.
        Some(first) => {
            *first = mark(first.square(), Mark::Unknown);
            sets.push(afloat);
        }
        None => sets.extend(ship.squares().map(|square| vec![mark(square, Mark::Unknown)])),
    }
    sets
}

/// The changes to the answers on a ship that sinks at the turn `sinking`, or not at all.
fn wrong_answers(position: &Position, ship: Ship, sinking: Option<usize>) -> Vec<Change> {
    let rules = position.rules();
    let wrong = |square| {
        let (turn, given) = position.shot_at(square)?;
        let sinks = Some(turn) == sinking;
        let mark_fits = match given {
            Answer::Miss => false,
            Answer::Hit(_) => !sinks || rules.sinkings() == Sinkings::Untold,
            Answer::Sunk(_) => sinks,
        };
        let fits = mark_fits && given.length().is_none_or(|length| length == ship.length());
        (!fits).then(|| change_to(position, square, rules.answer(ship.length(), sinks)))
    };
    ship.squares().filter_map(wrong).collect()
}

fn change_to(position: &Position, square: Square, to: Answer) -> Change {
    match position.shot_at(square) {
        Some((turn, from)) => Change::Answer { square, turn, from, to },
        None => Change::Mark { square, from: position.mark(square), to: to.mark() },
    }
}

/// The squares of the sunk ships that look right: whole, and with no other sunk square beside them.
fn whole_wrecks(position: &Position) -> Area {
    let mut wrecks = Area::default();
    for ship in position.rules().lengths().into_iter().flat_map(|l| position.struck().ships(l)) {
        let body: Area = ship.squares().collect();
        let is_apart = ((body.neighbors() - body) & position.sunk()).is_empty();
        if is_apart && !(body & position.sunk()).is_empty() && position.allows(ship) {
            wrecks = wrecks | body;
        }
    }
    wrecks
}
