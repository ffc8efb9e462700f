//! The wave with all that must follow it: the queue of cells, the constraints and the observer.

use std::sync::Arc;

use gridwise_grid::{Cell, Dir};

use super::census::Census;
use super::choose::Chooser;
use super::queue::{DECIDED, Queue};
use super::{Event, Problem, Stats};
use crate::constraints::Constraint;
use crate::costs::CostTable;
use crate::layout::Layout;
use crate::outcome::{Cause, Unsolvable};
use crate::rules::sorted;
use crate::tile_set::{self, TileSet};
use crate::wave::{Blame, Conflict, Wave};

/// A propagation that will never be undone drops its trail this often, to bound its memory.
const BATCH: usize = 1 << 14;
/// So few changes seldom repeat a cell, and are not worth sifting.
const FEW_CHANGES: usize = 8;

pub(crate) struct State {
    pub(crate) wave: Wave,
    pub(crate) layout: Layout,
    pub(crate) stats: Stats,
    /// Collected only while someone is watching.
    pub(crate) events: Option<Vec<Event>>,
    queue: Queue,
    chooser: Chooser,
    constraints: Vec<Box<dyn Constraint>>,
    /// By constraint: how often it has failed.
    failures: Vec<u64>,
    /// How many of the wave's changes the constraints have been told of.
    noticed: usize,
    /// The candidates before the first choice.
    start: Vec<u64>,
    /// Scratch for listing each changed cell once.
    distinct: Vec<u32>,
    listed: Vec<bool>,
}

impl State {
    pub(super) fn new(problem: Problem) -> Self {
        let Problem { wave, layout, constraints, weights, order, seed, .. } = problem;
        Self {
            listed: vec![false; wave.links().cell_count()],
            chooser: Chooser::new(order, seed, weights, wave.model().tile_count()),
            failures: vec![0; constraints.len()],
            wave,
            layout,
            stats: Stats::default(),
            events: None,
            queue: Queue::new(std::iter::empty()),
            constraints,
            noticed: 0,
            start: Vec::new(),
            distinct: Vec::new(),
        }
    }

    /// Draws every conclusion that holds before the first choice.
    pub(super) fn prepare(&mut self) -> Result<(), Conflict> {
        let model = self.wave.shared_model();
        if model.sides.iter().any(|side| side.partnered != model.all) {
            for cell in self.layout.links.cells() {
                for link in self.layout.links.of(cell) {
                    if !self.wave.restrict(cell, &model.sides[link.dir as usize].partnered) {
                        return Err(Conflict { cell, blame: Blame::Side(link.dir) });
                    }
                }
            }
        }
        while !self.wave.propagate_some(BATCH)? {
            self.wave.forget();
        }
        self.wave.forget();
        self.notice_all();
        self.settle()?;
        self.forget();
        self.start = self.wave.snapshot();
        self.rebuild_queue();
        Ok(())
    }

    pub(super) fn is_constrained(&self) -> bool {
        !self.constraints.is_empty()
    }

    pub(super) fn set_picky(&mut self, is_picky: bool) {
        self.constraints.iter_mut().for_each(|constraint| constraint.set_picky(is_picky));
    }

    /// From now on, decides the cells of each ring before those of the next.
    pub(super) fn order_by_rings(&mut self, rings: Vec<u16>) {
        // A front would drag its mistakes across whatever the costs ask for.
        if self.chooser.costs.is_none() {
            self.chooser.set_rings(rings);
            self.rebuild_queue();
        }
    }

    pub(super) fn next_cell(&self) -> Option<u32> {
        self.queue.best()
    }

    pub(crate) fn undecided(&self) -> usize {
        self.queue.undecided()
    }

    /// The length of the trail, to undo to.
    pub(super) fn mark(&self) -> usize {
        self.wave.changes().len()
    }

    /// Draws a tile for a cell and puts it there. The wave must be settled next.
    pub(super) fn collapse(&mut self, cell: u32) -> usize {
        let tile = self.chooser.draw(cell, &self.wave, &self.layout, &mut self.constraints);
        self.wave.assign(cell, tile);
        self.stats.choices += 1;
        self.emit(Event::Collapsed { cell: Cell::new(cell as usize), tile });
        tile
    }

    /// Undoes a choice with all that followed it, and bans it. The wave must be settled next.
    pub(super) fn retract(&mut self, mark: usize, cell: u32, tile: usize) {
        self.emit(Event::Undone { cell: Cell::new(cell as usize), tile });
        self.undo(mark);
        self.wave.reject(cell, tile);
        self.stats.undos += 1;
    }

    /// Propagates and enforces the constraints until nothing changes.
    pub(super) fn settle(&mut self) -> Result<(), Conflict> {
        let start = self.wave.propagated();
        let settled = self.reach_fixed_point();
        if self.events.is_some() {
            self.report_narrowing(start, settled.err());
        }
        settled
    }

    fn reach_fixed_point(&mut self) -> Result<(), Conflict> {
        loop {
            self.wave.propagate()?;
            if self.constraints.is_empty() {
                return Ok(());
            }
            let changes = &self.wave.changes()[self.noticed..];
            notify(&mut self.constraints, changes, &self.wave, &self.layout);
            self.noticed = self.mark();
            for (index, constraint) in self.constraints.iter_mut().enumerate() {
                let enforced = constraint.enforce(&mut self.wave, &self.layout);
                self.failures[index] += u64::from(enforced.is_err());
                enforced.map_err(|cell| Conflict { cell, blame: Blame::Constraint(index) })?;
            }
            if self.mark() == self.noticed {
                return Ok(());
            }
        }
    }

    pub(super) fn undo(&mut self, mark: usize) {
        self.list_changes(mark);
        self.wave.undo(mark);
        self.noticed = self.noticed.min(mark);
        report_reopened(&mut self.events, self.distinct.iter().copied(), &self.wave);
        notify(&mut self.constraints, &self.distinct, &self.wave, &self.layout);
        self.requeue_listed();
    }

    /// Brings the queue up to date with the changes since `mark`.
    pub(super) fn requeue(&mut self, mark: usize) {
        let changes = &self.wave.changes()[mark..];
        if changes.len() <= FEW_CHANGES {
            for &cell in changes {
                refresh(&mut self.queue, &mut self.chooser, &self.wave, cell);
            }
        } else if changes.len() >= self.listed.len() {
            self.rebuild_queue();
        } else {
            self.list_changes(mark);
            self.requeue_listed();
        }
    }

    /// Makes every change so far permanent.
    pub(super) fn forget(&mut self) {
        self.wave.forget();
        self.noticed = 0;
    }

    /// Gives a block of cells their first candidates again, as far as `rim`, the cells around it,
    /// allows.
    pub(super) fn reopen(&mut self, block: &[u32], rim: &[u32]) -> Result<(), Conflict> {
        block.iter().for_each(|&cell| self.wave.reopen(cell, &self.start));
        rim.iter().for_each(|&cell| self.wave.announce(cell));
        self.wave.charge(block.len());
        report_reopened(&mut self.events, block.iter().copied(), &self.wave);
        notify(&mut self.constraints, block, &self.wave, &self.layout);
        self.settle()?;
        self.chooser.reshuffle();
        self.requeue_block(block);
        self.requeue(0);
        self.forget();
        Ok(())
    }

    /// Goes back to before the first choice.
    pub(super) fn restart(&mut self) {
        self.wave.undo(0);
        self.forget();
        self.layout.grid.cells().for_each(|cell| self.wave.reopen(cell, &self.start));
        self.wave.charge(self.listed.len());
        self.notice_all();
        self.chooser.reshuffle();
        self.rebuild_queue();
        self.stats.restarts += 1;
        self.emit(Event::Restarted);
        report_reopened(&mut self.events, self.layout.grid.cells(), &self.wave);
    }

    /// From now on, follows these costs, or none.
    pub(super) fn follow(&mut self, costs: Option<Arc<CostTable>>) {
        self.chooser.costs = costs;
        self.rebuild_queue();
    }

    /// Gives every cell its tile at once, or changes nothing if they do not fit.
    pub(super) fn adopt(&mut self, tiles: &[usize]) {
        let words = self.wave.model().all.len();
        let fits = self.layout.grid.cells().zip(tiles).all(|(slot, &tile)| {
            !self.layout.is_in_use(slot) || self.wave.restrict(slot, &TileSet::of(words, [tile]))
        });
        if fits && self.settle().is_ok() {
            self.rebuild_queue();
        } else {
            self.undo(0);
        }
        self.forget();
    }

    /// The candidates of a cell before the first choice.
    pub(super) fn first_candidates(&self, cell: u32) -> &[u64] {
        let words = self.wave.model().all.len();
        &self.start[cell as usize * words..][..words]
    }

    /// Opens a block of a solved wave, unknown to the queue and the constraints. It must be put
    /// back as it was, or [replaced](Self::replace).
    pub(super) fn open_quietly(&mut self, block: &[u32], rim: &[u32]) {
        block.iter().for_each(|&cell| self.wave.reopen(cell, &self.start));
        rim.iter().for_each(|&cell| self.wave.announce(cell));
        self.wave.charge(block.len());
        let fits = self.wave.propagate().is_ok();
        debug_assert!(fits, "the tiles that were there still fit");
        self.forget();
    }

    /// A tile for a cell, whatever the constraints would like.
    pub(super) fn draw_freely(&mut self, cell: u32, whim: f64) -> usize {
        self.chooser.whim = whim;
        self.chooser.draw(cell, &self.wave, &self.layout, &mut [])
    }

    /// Puts tiles that fit in a block of a solved wave, and says whether the constraints agree.
    pub(super) fn replace(&mut self, block: &[u32], tiles: &[usize]) -> bool {
        block.iter().zip(tiles).for_each(|(&cell, &tile)| self.wave.put(cell, tile));
        report_reopened(&mut self.events, block.iter().copied(), &self.wave);
        notify(&mut self.constraints, block, &self.wave, &self.layout);
        self.reach_fixed_point().is_ok()
    }

    /// Puts back the tiles that a solved wave had in a block, before that was [reopened](Self::reopen).
    pub(super) fn restore(&mut self, block: &[u32], tiles: &[usize]) {
        self.undo(0);
        let holds = self.replace(block, tiles);
        debug_assert!(holds, "it was a solution");
        self.requeue_block(block);
    }

    /// Counts the tiles placed from now on. It must come before the first choice.
    pub(super) fn take_census(&mut self) {
        self.chooser.census = Some(Census::new(&self.wave));
    }

    /// Whether the draws make up for what the census finds lacking.
    pub(super) fn feed_back(&mut self, is_fed_back: bool) {
        self.chooser.is_fed_back = is_fed_back;
    }

    /// How far the census is from the weights.
    pub(super) fn gap(&self) -> f64 {
        self.chooser.census.as_ref().map_or(0.0, Census::gap)
    }

    /// Adds to the logarithm of each value's weight, while there are constraints.
    pub(super) fn lean(&mut self, log_factors: Vec<f64>) {
        self.chooser.lean = log_factors;
    }

    /// Does work on a solved wave that counts no choices, and of which an observer sees only the end.
    pub(super) fn unobserved<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (events, stats) = (self.events.take(), self.stats);
        let result = work(self);
        (self.events, self.stats) = (events, stats);
        report_reopened(&mut self.events, self.layout.grid.cells(), &self.wave);
        result
    }

    pub(super) fn emit(&mut self, event: Event) {
        if let Some(events) = &mut self.events {
            events.push(event);
        }
    }

    /// Puts a conflict in the user's terms. The wave must be as the conflict left it.
    pub(super) fn explain(&self, conflict: Conflict, searched: bool) -> Unsolvable<u32> {
        let model = self.wave.model();
        let lonely = |cell: u32, dir: usize| {
            let tiles = tile_set::tiles(self.wave.candidates(cell));
            let values = sorted(tiles.map(|tile| model.pattern(tile)[0]).collect());
            (cell, Cause::NoNeighbor { values, side: Dir::new(dir as u8) })
        };
        let count = |cell| tile_set::count(self.wave.candidates(cell));
        let (cell, cause) = match conflict.blame {
            // The end with fewer candidates is the better clue.
            Blame::Neighbor(link) if (1..count(conflict.cell)).contains(&count(link.cell)) => {
                lonely(link.cell, model.opposites[link.dir as usize].index())
            }
            Blame::Neighbor(link) => lonely(conflict.cell, link.dir as usize),
            Blame::Side(dir) => lonely(conflict.cell, dir as usize),
            Blame::Controls => (conflict.cell, Cause::NothingLeft),
            Blame::Constraint(index) => (conflict.cell, self.constraints[index].cause()),
        };
        Unsolvable { cell: Cell::new(cell as usize), cause, searched }
    }

    /// The constraint that has failed most often, if any has.
    pub(super) fn most_broken(&self) -> Option<Cause<u32>> {
        let failed = self.constraints.iter().zip(&self.failures).filter(|it| *it.1 > 0);
        Some(failed.max_by_key(|it| it.1)?.0.cause())
    }

    fn rebuild_queue(&mut self) {
        self.queue = Queue::new(self.chooser.keys(&self.wave));
        if let Some(census) = &mut self.chooser.census {
            let wave = &self.wave;
            wave.links().cells().for_each(|slot| census.notice(slot, wave.is_decided(slot), wave));
        }
    }

    fn requeue_block(&mut self, block: &[u32]) {
        block
            .iter()
            .for_each(|&cell| refresh(&mut self.queue, &mut self.chooser, &self.wave, cell));
    }

    fn notice_all(&mut self) {
        for constraint in &mut self.constraints {
            let cells = self.layout.grid.cells();
            cells.for_each(|cell| constraint.notice(cell, &self.wave, &self.layout));
        }
    }

    fn list_changes(&mut self, mark: usize) {
        let changes = &self.wave.changes()[mark..];
        self.distinct.clear();
        self.distinct.extend_from_slice(changes);
        let mut count = 0;
        for &cell in changes {
            self.distinct[count] = cell;
            count += usize::from(!std::mem::replace(&mut self.listed[cell as usize], true));
        }
        self.distinct.truncate(count);
    }

    fn requeue_listed(&mut self) {
        for &cell in &self.distinct {
            self.listed[cell as usize] = false;
            refresh(&mut self.queue, &mut self.chooser, &self.wave, cell);
        }
    }

    #[cold]
    fn report_narrowing(&mut self, mark: usize, conflict: Option<Conflict>) {
        self.list_changes(mark);
        let Some(events) = &mut self.events else { return };
        let collapsed = match events.last() {
            Some(&Event::Collapsed { cell, .. }) => Some(cell),
            _ => None,
        };
        for &index in &self.distinct {
            self.listed[index as usize] = false;
            let (cell, candidates) = (Cell::new(index as usize), self.wave.candidates(index));
            if Some(cell) != collapsed {
                events.push(Event::Narrowed { cell, candidates: tile_set::count(candidates) });
            }
        }
        let cell = conflict.map(|conflict| Cell::new(conflict.cell as usize));
        events.extend(cell.map(|cell| Event::Contradiction { cell }));
    }
}

/// Tells the queue and the census what a cell may hold now.
#[inline(always)]
fn refresh(queue: &mut Queue, chooser: &mut Chooser, wave: &Wave, cell: u32) {
    let key = chooser.key(wave, cell);
    queue.set(cell, key);
    if let Some(census) = &mut chooser.census {
        census.notice(cell, key == DECIDED, wave);
    }
}

fn report_reopened(events: &mut Option<Vec<Event>>, cells: impl Iterator<Item = u32>, wave: &Wave) {
    let Some(events) = events else { return };
    events.extend(cells.map(|cell| Event::Reopened {
        cell: Cell::new(cell as usize),
        candidates: tile_set::count(wave.candidates(cell)),
    }));
}

fn notify(constraints: &mut [Box<dyn Constraint>], slots: &[u32], wave: &Wave, layout: &Layout) {
    for constraint in constraints {
        let cells = slots.iter().flat_map(|&slot| layout.readers(slot));
        cells.for_each(|cell| constraint.notice(cell, wave, layout));
    }
}
