//! Choosing the start and the exit.
//!
//! The first start that is tried lies far out, in the middle of a room if it can. If no exit leaves
//! the locks or the distance from there, the next are the ends of the way with the most gates, and
//! of the longest way, and then each of the [`Starts`] that has the locks and could have the distance.
//! Locks that part the map into sizeable zones are preferred to any others.

use gridwise_map::{Error, ErrorKind, Result};

use super::Furnishing;
use super::gates::{Gate, Gates};
use super::site::Site;
use super::starts::Starts;
use crate::flood::{FAR, Region};
use crate::{counted, farthest, unmet};

/// A start or an exit is at least this share as far out as any could be.
const FAR_OUT: f64 = 0.8;
/// The search for a start that has both the locks and the distance gives up after so many starts
/// times cells, and never before so many starts.
const MOST_VISITS: usize = 1 << 24;
const FEWEST_STARTS: usize = 4;

/// The way from the start to the exit.
pub(super) struct Way {
    pub(super) start: usize,
    pub(super) exit: usize,
    pub(super) steps: u32,
    pub(super) gates: Vec<Gate>,
    /// The cells that each door can have before it, beyond those of the door before.
    pub(super) gap: usize,
    pub(super) free_cells: usize,
    pub(super) region_cells: usize,
}

struct Search<'a, 'b> {
    site: &'a mut Site<'b>,
    furnishing: &'a Furnishing,
    exit: Option<usize>,
    tried: Vec<usize>,
    /// A way whose locks are crowded.
    fallback: Option<Way>,
    /// The most that was seen: of steps, and of locks on a way that is long enough.
    most_steps: u32,
    most_locks: Option<u32>,
}

pub(super) fn choose(
    site: &mut Site,
    furnishing: &Furnishing,
    [start, exit]: [Option<usize>; 2],
) -> Result<Way> {
    if let Some(cell) = start.filter(|_| start == exit) {
        let cell = site.map.name(site.cell(cell));
        return Err(Error::new(format!("the start and the exit cannot both be at {cell}")));
    }
    exit.inspect(|&exit| site.take(exit));
    let (tried, fallback, most_steps, most_locks) = Default::default();
    let mut search = Search { site, furnishing, exit, tried, fallback, most_steps, most_locks };
    let way = match start {
        Some(start) => search.from(start)?,
        None => search.anywhere()?,
    };
    way.or(search.fallback.take()).ok_or_else(|| search.refusal(start))
}

impl Search<'_, '_> {
    fn anywhere(&mut self) -> Result<Option<Way>> {
        let mut anchor = match self.exit {
            Some(exit) => exit,
            None => {
                let Some(largest) = self.site.flood.regions().first().copied() else {
                    return Ok(None);
                };
                self.site.sweep(largest.first)?;
                let anywhere = self.site.rng.index(largest.cells);
                let anywhere = self.site.flood.reached().nth(anywhere).unwrap_or(largest.first);
                self.site.sweep(anywhere)?;
                self.site.flood.last()
            }
        };
        for by_gates in [false, false, true, true, true] {
            self.site.sweep(anchor)?;
            let site = &*self.site;
            let mut is_candidate = vec![!by_gates; site.ground.len()];
            if by_gates {
                Gates::new(site, anchor)
                    .deepest()
                    .into_iter()
                    .for_each(|cell| is_candidate[cell] = true);
            }
            let cells =
                site.flood.reached().rev().filter(|&cell| is_candidate[cell] && site.is_free(cell));
            let spots = site.far_spots(cells, FAR_OUT);
            let Some(&start) = self.site.rng.choose(&spots) else { continue };
            if let Some(way) = self.from(start)? {
                return Ok(Some(way));
            }
            anchor = self.exit.unwrap_or(start);
        }
        match self.fallback {
            Some(_) => Ok(None),
            None => self.everywhere(anchor),
        }
    }

    /// Tries the starts in the region of `anchor` until one gives a way, or none is left that could.
    fn everywhere(&mut self, anchor: usize) -> Result<Option<Way>> {
        let &Furnishing { locks, distance, .. } = self.furnishing;
        self.site.sweep(anchor)?;
        let site = &*self.site;
        let Some(root) = site.flood.reached().find(|&cell| site.is_free(cell)) else {
            return Ok(None);
        };
        let (starts, cells) = (Starts::new(site, root), site.flood.reached().len());
        // By cell: no exit is farther from it.
        let mut bounds = vec![FAR; site.ground.len()];
        let mut next = Vec::new();
        if self.exit.is_some() {
            site.flood.each(|cell, steps| bounds[cell] = steps);
            next.extend(site.flood.reached().rev().find(|&cell| site.is_free(cell)));
        } else if distance > 1 {
            let Site { flood, ground, meter, .. } = &mut *self.site;
            let region = [Region { first: anchor, cells }];
            if let Some(pair) = farthest::find(flood, ground, &region, meter)? {
                if pair.is_exact && pair.steps < distance {
                    self.most_steps = pair.steps;
                    return Ok(None);
                }
                // The middle of the longest way rules out the most starts.
                let ends = pair.ends.map(|end| ground.strips().place(end));
                flood.sweep(ends[0]);
                next.extend(flood.way_back(ends[1]).nth(pair.steps as usize / 2));
                next.extend(ends);
            }
        }
        for _ in 0..(MOST_VISITS / bounds.len()).max(FEWEST_STARTS) {
            let may_start = |cell: usize| bounds[cell] >= distance.max(1);
            let start = match next.pop() {
                Some(start) => start,
                None => match starts.best(self.site, may_start, self.exit) {
                    Some(walk) if walk.locks as usize >= locks => walk.start as usize,
                    walk => {
                        let most = walk.filter(|_| distance <= 1).map(|walk| walk.locks);
                        self.most_locks = self.most_locks.max(most);
                        return Ok(None);
                    }
                },
            };
            let way = if self.site.is_free(start) { self.from(start)? } else { None };
            if way.is_some() || self.fallback.is_some() {
                return Ok(way);
            }
            self.site.sweep(start)?;
            let flood = &self.site.flood;
            let reach = flood.steps(flood.last());
            flood.each(|cell, steps| bounds[cell] = bounds[cell].min(reach + steps));
            bounds[start] = 0;
        }
        let cause = format!(
            "none of the {} starts that were tried has {} and an exit {distance} steps away",
            self.tried.len(),
            counted(locks, "lock")
        );
        Err(Error::of_kind(ErrorKind::GaveUp, cause).hint("change", ["distance", "locks", "start"]))
    }

    /// The way from one start, if it has space between its locks.
    fn from(&mut self, start: usize) -> Result<Option<Way>> {
        if self.tried.contains(&start) {
            return Ok(None);
        }
        self.tried.push(start);
        self.site.sweep(start)?;
        let &Furnishing { locks, distance, .. } = self.furnishing;
        let gates = (locks > 0).then(|| Gates::new(self.site, start));
        let free_cells = gates.as_ref().map_or(0, |gates| gates.total);
        for gap in [(free_cells / 4 / locks.saturating_add(1)).max(2), 0] {
            let site = &*self.site;
            let capacities = gates.as_ref().map(|gates| gates.capacities(site.ground.len(), gap));
            let capacity = |cell: usize| capacities.as_ref().map_or(0, |by_cell| by_cell[cell]);
            let is_exit = |&cell: &usize| match self.exit {
                Some(exit) => cell == exit,
                None => cell != start && site.is_free(cell),
            };
            let exits = || site.flood.reached().rev().filter(is_exit);
            let far = || exits().take_while(|&cell| site.flood.steps(cell) >= distance);
            let spots =
                site.far_spots(far().filter(|&cell| capacity(cell) as usize >= locks), FAR_OUT);
            if spots.is_empty() {
                let steps = exits().next().map_or(0, |cell| site.flood.steps(cell));
                self.most_steps = self.most_steps.max(steps);
                self.most_locks = self.most_locks.max(far().map(capacity).max());
            }
            let Some(&exit) = self.site.rng.choose(&spots) else { continue };
            let way = Way {
                start,
                exit,
                steps: self.site.flood.steps(exit),
                gates: gates.as_ref().map_or(Vec::new(), |gates| gates.towards(exit)),
                gap,
                free_cells,
                region_cells: self.site.flood.reached().len(),
            };
            if gap > 0 {
                return Ok(Some(way));
            }
            self.fallback.get_or_insert(way);
        }
        Ok(None)
    }

    fn refusal(&self, start: Option<usize>) -> Error {
        let name = |cell: usize| self.site.map.name(self.site.cell(cell));
        let &Furnishing { locks, distance, door_width, .. } = self.furnishing;
        let door = match door_width {
            Some(width @ 2..) => format!("a row of up to {width} cells"),
            _ => "one cell".into(),
        };
        let rule = format!(
            "a door is {door} that every way to the exit passes, and each key needs a cell before it"
        );
        let remedy = "draw narrower ways and fewer loops, or change";
        match (start.zip(self.exit), self.most_locks) {
            (Some((start, exit)), _) if self.site.flood.steps(exit) == FAR => unmet(format!(
                "no way leads from the start at {} to the exit at {}",
                name(start),
                name(exit)
            )),
            _ if self.most_steps == 0 => unmet(
                "the map has no two free cells that are joined, for a start and an exit".into(),
            ),
            (_, None) => {
                let most = counted(self.most_steps as usize, "step");
                unmet(format!("the start and the exit can be {most} apart at most, not {distance}"))
                    .hint("ask for less with", ["distance"])
            }
            (_, Some(_)) if distance > 1 => unmet(format!(
                "no way of {distance} steps or more has a place for {} ({rule})",
                counted(locks, "lock")
            ))
            .hint(remedy, ["locks", "distance", "door_width"]),
            (_, Some(most)) => unmet(format!(
                "the map has a place for {}, not {locks} ({rule})",
                counted(most as usize, "lock")
            ))
            .hint(remedy, ["locks", "door_width"]),
        }
    }
}
