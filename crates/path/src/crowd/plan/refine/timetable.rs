//! For each cell, who is on it and when. Its memory follows the paths, whatever the map's size.

use gridwise_grid::Cell;

use crate::crowd::plan::trips::Trip;
use crate::crowd::steps::{Steps, all_under, for_each_under};

/// The last tick of a unit's stay at its goal.
pub(super) const FOR_EVER: usize = u32::MAX as usize - 1;
/// The fine work of adding or removing a step.
const STEP_WORK: u64 = 5;

/// A unit's stay at one place, on one of the cells that it covers there.
#[derive(Clone, Copy)]
struct Stay {
    first: u32,
    last: u32,
    unit: u32,
    place: Cell,
    /// Where it goes then.
    next: Cell,
}

#[derive(Clone)]
pub(super) struct Timetable<'a> {
    pub(super) steps: &'a Steps<'a>,
    pub(super) trips: &'a [Trip],
    /// For each cell, the position of its list. The first is always empty.
    numbers: Vec<u32>,
    /// Each in the order of time.
    lists: Vec<Vec<Stay>>,
    work: u64,
}

impl<'a> Timetable<'a> {
    pub(super) fn new(steps: &'a Steps<'a>, trips: &'a [Trip]) -> Self {
        let numbers = vec![0; steps.map.shape.cell_count()];
        Self { steps, trips, numbers, lists: vec![Vec::new()], work: 0 }
    }

    /// Adds a path, but for the stays that it has left within so many cells.
    pub(super) fn add(&mut self, unit: usize, path: &[Cell], skipped: usize) {
        self.for_each_stay(unit, path, skipped, |list, at, stay| list.insert(at, stay));
    }

    pub(super) fn remove(&mut self, unit: usize, path: &[Cell], skipped: usize) {
        self.for_each_stay(unit, path, skipped, |list, at, _| _ = list.remove(at));
    }

    pub(super) fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// Gives the units that cover some of a place at this tick or later, the latest first.
    pub(super) fn visitors(
        &self,
        size: u32,
        place: Cell,
        tick: usize,
        mut each: impl FnMut(usize),
    ) {
        for_each_under(&self.steps.map.shape, size, place, |cell| {
            self.since(cell, tick).iter().rev().for_each(|stay| each(stay.unit as usize));
        });
    }

    /// Whether a path collides with no unit but the `ignored` ones.
    pub(super) fn is_clear(&self, unit: usize, path: &[Cell], ignored: &[usize]) -> bool {
        let (size, last) = (self.trips[unit].size, path.len() - 1);
        let mut is_left_alone = true;
        self.visitors(size, path[last], last, |other| is_left_alone &= ignored.contains(&other));
        is_left_alone
            && (1..=last)
                .all(|tick| self.blocker(size, path[tick - 1], path[tick], tick, ignored).is_none())
    }

    /// A unit, not among the `ignored`, that collides with a step which ends at this tick.
    #[inline]
    pub(super) fn blocker(
        &self,
        size: u32,
        from: Cell,
        to: Cell,
        tick: usize,
        ignored: &[usize],
    ) -> Option<usize> {
        let (shape, mut found) = (&self.steps.map.shape, None);
        let stay_on = |cell, tick: usize| {
            let stay = self.since(cell, tick).first().filter(|stay| stay.first as usize <= tick);
            stay.filter(|stay| !ignored.contains(&(stay.unit as usize)))
        };
        let leaving = |cell| stay_on(cell, tick - 1).filter(|stay| (stay.last as usize) < tick);
        let swaps = |stay: &&Stay| {
            let other_size = self.trips[stay.unit as usize].size;
            !all_under(shape, other_size, stay.next, |entered| {
                all_under(shape, size, from, |left| left != entered)
            })
        };
        for_each_under(shape, size, to, |cell| {
            found = found.or_else(|| stay_on(cell, tick)).or_else(|| leaving(cell).filter(swaps));
        });
        if found.is_none() && self.steps.has_diagonals {
            let step_from = |cell| leaving(cell).map(|stay| (stay.place, stay.next));
            found = self.steps.crossing(size, from, to, step_from).and_then(leaving);
        }
        found.map(|stay| stay.unit as usize)
    }

    /// The first tick from this one on at which a place is free, and the last for which it then is.
    #[inline]
    pub(super) fn gap(&self, size: u32, place: Cell, mut tick: usize) -> Option<(usize, usize)> {
        while tick <= FOR_EVER {
            let mut last = FOR_EVER;
            let is_free = all_under(&self.steps.map.shape, size, place, |cell| {
                let before = tick;
                for stay in self.since(cell, tick) {
                    if stay.first as usize > tick {
                        last = last.min(stay.first as usize - 1);
                        break;
                    }
                    tick = stay.last as usize + 1;
                }
                tick == before || size == 1 && tick <= FOR_EVER
            });
            if is_free {
                return Some((tick, last));
            }
        }
        None
    }

    /// The stays on a cell that have not ended before this tick.
    #[inline(always)]
    fn since(&self, cell: Cell, tick: usize) -> &[Stay] {
        let list = &self.lists[self.numbers[cell.index()] as usize];
        &list[list.partition_point(|stay| (stay.last as usize) < tick)..]
    }

    /// Gives each stay of a path, with the list and the position in it where that belongs.
    fn for_each_stay(
        &mut self,
        unit: usize,
        path: &[Cell],
        skipped: usize,
        each: impl Fn(&mut Vec<Stay>, usize, Stay),
    ) {
        let (size, mut first) = (self.trips[unit].size, skipped.saturating_sub(1));
        while first > 0 && path[first - 1] == path[first] {
            first -= 1;
        }
        for run in path[first..].chunk_by(|a, b| a == b) {
            let (place, end) = (run[0], first + run.len());
            let (last, next) = path.get(end).map_or((FOR_EVER, place), |&next| (end - 1, next));
            let stay =
                Stay { first: first as u32, last: last as u32, unit: unit as u32, place, next };
            for_each_under(&self.steps.map.shape, size, place, |cell| {
                if self.numbers[cell.index()] == 0 {
                    self.numbers[cell.index()] = self.lists.len() as u32;
                    self.lists.push(Vec::new());
                }
                let list = &mut self.lists[self.numbers[cell.index()] as usize];
                let at = list.partition_point(|other| other.last < stay.first);
                each(list, at, stay);
                self.work += STEP_WORK;
            });
            first = end;
        }
    }
}
