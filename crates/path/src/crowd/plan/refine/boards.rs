//! One unit's earliest path among squares with four neighbours, 64 cells at a time.
//!
//! The cells on which the unit can be grow by a step each tick, less those that others take then.
//! Once they hold its goal, and nobody comes there later, the path is read backward out of them.
//!
//! ```text
//! x . b .      x x . .      x x x .      b walks down
//! . . . .      x . b .      x x . .
//! . . . .      . . . .      x . b .
//! ```

use gridwise_grid::{Cell, Rng};

use super::{Errand, Path, Router};
use crate::crowd::blocks::{Slot, shifted, spilled};
use crate::crowd::plan::distances::Plain;
use crate::crowd::plan::trips::Trip;

/// The most that the boards of one thread may take.
const MOST_BYTES: u64 = 256 << 20;
/// Units that rest at their goals are written once for so many ticks.
const SPELL: usize = 16;
/// On a map of more than a few blocks, a search first allows only so many lost ticks.
const TIGHT: usize = 4;
const FEW_BLOCKS: usize = 100;
/// The steps north, east, south and west, as they are added with wrapping.
const STRIDES: [[u32; 2]; 4] = [[0, u32::MAX], [1, 0], [0, 1], [u32::MAX, 0]];

#[derive(Clone)]
pub(super) struct Boards<'a> {
    plain: &'a Plain,
    trips: &'a [Trip],
    /// The ticks that are kept, in whole spells.
    ticks: usize,
    /// For each block and tick, the cells that units have entered from the north, east, south and west.
    /// A unit that waits counts as from the north.
    entered: Vec<[u64; 4]>,
    /// For each block and spell, the cells on which units rest throughout.
    rested_on: Vec<u64>,
    /// For each cell, from when the unit whose goal it is could rest there.
    wanted: Vec<u32>,
    /// The blocks that the search has reached, with their cells, tick after tick.
    reached: Vec<(usize, u64)>,
    /// Where each tick begins in that.
    firsts: Vec<usize>,
    patches: Vec<Patch>,
    /// The blocks that have seeds.
    sown: Vec<u32>,
    work: u64,
}

/// What a search keeps of a block.
#[derive(Clone, Copy)]
struct Patch {
    open: u64,
    /// The cells that the next tick may reach.
    seeds: u64,
    /// The unit that came here last, and the fewest steps from here to its goal.
    unit: usize,
    distance: usize,
}

/// The cells that are taken in a block at a tick, by the position of those in the boards.
#[inline(always)]
fn taken(entered: &[[u64; 4]], rested_on: &[u64], at: usize) -> u64 {
    let [north, east, south, west] = entered[at];
    north | east | south | west | rested_on[at / SPELL]
}

/// Where a path has its unit at a tick.
#[inline(always)]
fn at(path: &[Cell], tick: usize) -> Cell {
    path[tick.min(path.len() - 1)]
}

impl<'a> Boards<'a> {
    /// Boards with these paths on them, unless they would be too large.
    pub(super) fn new(plain: &'a Plain, trips: &'a [Trip], paths: &[Vec<Cell>]) -> Option<Self> {
        let ticks = (paths.iter().map(Vec::len).max()? + SPELL).next_multiple_of(SPELL);
        let count = plain.floods.blocks.count;
        if 32 * count as u64 * ticks as u64 > MOST_BYTES {
            return None;
        }
        let patch = |&open: &u64| Patch { open, seeds: 0, unit: usize::MAX, distance: 0 };
        let mut boards = Self {
            plain,
            trips,
            ticks,
            entered: vec![[0; 4]; count * ticks],
            rested_on: vec![0; count * ticks / SPELL],
            wanted: vec![u32::MAX; 64 * count],
            reached: Vec::new(),
            firsts: Vec::new(),
            patches: plain.floods.open.iter().map(patch).collect(),
            sown: vec![0; count + 1],
            work: 0,
        };
        for (path, trip) in paths.iter().zip(trips) {
            boards.toggle(path, 0);
            boards.wanted[trip.goal.index()] = trip.length;
        }
        Some(boards)
    }

    /// Adds a path from a tick on, or removes it if it is there.
    fn toggle(&mut self, path: &[Cell], since: usize) {
        let (blocks, since) = (&self.plain.floods.blocks, since.min(path.len()));
        let mut before = path[since.saturating_sub(1)];
        for (tick, &cell) in (since..).zip(&path[since..]) {
            let (slot, side) = (blocks.slot(cell), blocks.heading(cell, before).unwrap_or(0));
            self.entered[slot.block * self.ticks + tick][usize::from(side) % 4] ^= slot.mask();
            before = cell;
        }
        let goal = blocks.slot(before);
        let (first, end) = (goal.block * self.ticks + path.len(), (goal.block + 1) * self.ticks);
        let spell = first.div_ceil(SPELL);
        self.entered[first..spell * SPELL].iter_mut().for_each(|sides| sides[0] ^= goal.mask());
        self.rested_on[spell..end / SPELL].iter_mut().for_each(|cells| *cells ^= goal.mask());
        self.work += 4 + (path.len() - since) as u64 / 2;
    }

    /// The first tick from `earliest` to `latest` at which a unit can be at its goal.
    fn grow(&mut self, errand: &Errand, earliest: usize, latest: usize) -> Option<usize> {
        let (floods, detours) = (&self.plain.floods, &self.plain.units[errand.unit]);
        let [start, goal] =
            [errand.since, usize::MAX].map(|tick| floods.blocks.slot(at(errand.old, tick)));
        let Self { ticks, reached, firsts, .. } = self;
        let (entered, rested_on, ticks) = (&self.entered[..], &self.rested_on[..], *ticks);
        let (patches, sown) = (&mut self.patches[..], &mut self.sown[..]);
        reached.clear();
        reached.push((start.block, start.mask()));
        firsts.clear();
        firsts.push(0);
        for tick in errand.since + 1..latest + 1 {
            let (first, end, mut count) = (firsts[firsts.len() - 1], reached.len(), 0);
            firsts.push(end);
            let mut sow = |block: usize, cells: u64| {
                let (patch, next) = (&mut patches[block], &mut sown[count]);
                let cells = cells & patch.open;
                (*next, count) =
                    (block as u32, count + usize::from((patch.seeds == 0) & (cells != 0)));
                patch.seeds |= cells;
            };
            for &(block, cells) in &reached[first..] {
                // To leave by the side through which another comes in would be a swap.
                let [north, east, south, west] = entered[block * ticks + tick];
                let leaving = [cells & !north, cells & !east, cells & !south, cells & !west];
                sow(block, cells | shifted(leaving));
                let [north, east, south, west] = spilled(block, floods.blocks.stride, leaving);
                sow(north.0, north.1);
                sow(east.0, east.1);
                sow(south.0, south.1);
                sow(west.0, west.1);
            }
            reached.resize(end + count, (0, 0));
            let (mut kept, mut is_home) = (end, false);
            for block in sown[..count].iter().map(|&block| block as usize) {
                let patch = &mut patches[block];
                if patch.unit != errand.unit {
                    (patch.unit, patch.distance) =
                        (errand.unit, detours.least_distance(floods, block));
                }
                let cells = std::mem::take(&mut patch.seeds)
                    & !taken(entered, rested_on, block * ticks + tick);
                is_home |= (block == goal.block) & goal.is_in(cells);
                reached[kept] = (block, cells);
                kept += usize::from((cells != 0) & (tick + patch.distance <= latest));
            }
            reached.truncate(kept);
            self.work += 2 + (count + end - first) as u64 / 2;
            if is_home && tick >= earliest {
                return Some(tick);
            } else if kept == end {
                break;
            }
        }
        None
    }

    /// Reads a path backward out of the cells that were reached. Where it can choose, it keeps off the
    /// goals of others, who could then arrive sooner, and off the pending paths.
    fn trace(&mut self, errand: &Errand, arrival: usize, rng: &mut Rng) -> Path {
        let &Errand { old, since, pending, .. } = errand;
        let blocks = &self.plain.floods.blocks;
        let mut path: Vec<_> = (0..arrival + 1).map(|tick| at(old, tick)).collect();
        path[arrival] = old[old.len() - 1];
        let mut spot = blocks.locate(path[arrival]);
        for tick in (since..arrival).rev() {
            let reached = &self.reached[self.firsts[tick - since]..self.firsts[tick - since + 1]];
            let cells_of = |block| reached.iter().find(|it| it.0 == block).map_or(0, |it| it.1);
            let (here, luck) = (blocks.slot_at(spot), rng.next_u64());
            let own = cells_of(here.block);
            let was_reached = |slot: Slot| {
                slot.is_in(if slot.block == here.block { own } else { cells_of(slot.block) })
            };
            let harm = |cell: Cell| {
                let is_met = |other: &&Path| at(other, tick) == cell;
                let is_wanted = self.wanted[cell.index()] as usize <= tick;
                pending.iter().filter(is_met).count() + 2 * usize::from(is_wanted)
            };
            let mut best = (usize::MAX, 0, spot, path[tick + 1]);
            if here.is_in(own) {
                best = (harm(best.3), u8::MAX / 2, spot, best.3);
            }
            for (side, [across, down]) in STRIDES.into_iter().enumerate() {
                let from = [spot[0].wrapping_add(across), spot[1].wrapping_add(down)];
                let slot = blocks.slot_at(from);
                if was_reached(slot)
                    && !slot.is_in(self.entered[slot.block * self.ticks + tick + 1][side ^ 2])
                {
                    let cell = blocks.cell_at(from);
                    best = best.min((harm(cell), (luck >> (8 * side)) as u8, from, cell));
                }
            }
            (spot, path[tick]) = (best.2, best.3);
        }
        self.work += 4 * (arrival - since) as u64;
        path.into()
    }
}

impl Router for Boards<'_> {
    fn add(&mut self, _: usize, path: &[Cell], since: usize) {
        self.toggle(path, since);
    }

    fn remove(&mut self, _: usize, path: &[Cell], since: usize) {
        self.toggle(path, since);
    }

    fn route(&mut self, errand: &Errand, rng: &mut Rng) -> Option<Path> {
        let Trip { goal, length, .. } = self.trips[errand.unit];
        let (slot, latest) =
            (self.plain.floods.blocks.slot(goal), errand.latest.min(self.ticks - 1));
        let is_taken = |&tick: &usize| {
            slot.is_in(taken(&self.entered, &self.rested_on, slot.block * self.ticks + tick))
        };
        let least = errand.since.max(length as usize);
        let earliest = (least..self.ticks).rfind(is_taken).map_or(least, |tick| tick + 1);
        self.work += (self.ticks - earliest) as u64 / 8;
        if earliest == errand.since && at(errand.old, errand.since) == goal {
            let kept = &errand.old[..errand.old.len().min(errand.since + 1)];
            let arrival = kept.iter().rposition(|&cell| cell != goal).map_or(0, |tick| tick + 1);
            return (arrival <= latest).then(|| kept[..=arrival].into());
        } else if earliest > latest {
            return None;
        }
        // A tight deadline keeps the search narrow, and most often it is met.
        let soon = earliest + TIGHT;
        let is_wide = latest > soon + 2 * TIGHT && self.patches.len() > FEW_BLOCKS;
        let arrival = if is_wide { self.grow(errand, earliest, soon) } else { None };
        let arrival = arrival.or_else(|| self.grow(errand, earliest, latest))?;
        Some(self.trace(errand, arrival, rng))
    }

    fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }
}
