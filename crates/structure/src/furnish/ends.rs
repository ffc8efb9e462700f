//! Choosing the start and the exit.
//!
//! The first start that is tried lies far out, in the middle of a room if it can. If no exit leaves
//! the locks or the distance from there, the next are the ends of the way with the most gates, and
//! of the longest way, and on a small map every other cell. Locks that part the map into sizeable
//! zones are preferred to any others.

use gridwise_grid::Cell;
use gridwise_map::{Error, Result};

use super::Furnishing;
use super::gates::{Gate, Gates};
use super::site::Site;
use crate::flood::{FAR, Region};
use crate::{counted, farthest, unmet};

/// A start or an exit is at least this share as far out as any could be.
const FAR_OUT: f64 = 0.8;
/// Every start is tried before locks are refused, if the starts times the cells are at most this.
const MOST_VISITS: usize = 1 << 22;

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
        let cell = site.map.name(Cell::new(cell));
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
        if self.fallback.is_some() {
            return Ok(None);
        }
        self.site.sweep(anchor)?;
        let Site { flood, ground, meter, .. } = &mut *self.site;
        let is_small = flood.reached().len().saturating_mul(ground.len()) <= MOST_VISITS;
        let others: Vec<usize> =
            flood.reached().filter(|_| is_small && self.furnishing.locks > 0).collect();
        let ends = match self.exit {
            Some(_) => vec![flood.last()],
            None => {
                let region = [Region { first: anchor, cells: flood.reached().len() }];
                let pair = farthest::find(flood, ground.len(), &region, meter)?;
                pair.iter().flat_map(|pair| pair.ends).map(Cell::index).collect()
            }
        };
        for start in ends.into_iter().chain(others) {
            if self.site.is_free(start)
                && let Some(way) = self.from(start)?
            {
                return Ok(Some(way));
            }
            if self.fallback.is_some() {
                break;
            }
        }
        Ok(None)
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
        let name = |cell: usize| self.site.map.name(Cell::new(cell));
        let &Furnishing { locks, distance, .. } = self.furnishing;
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
            (_, Some(most)) => unmet(format!(
                "the map has a place for {}, not {locks} (a door is one cell that every way to the \
                 exit passes, and each key needs a cell before it)",
                counted(most as usize, "lock")
            ))
            .hint("draw narrower ways and fewer loops, or change", ["locks"]),
        }
    }
}
