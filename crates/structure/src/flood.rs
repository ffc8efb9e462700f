//! Breadth-first search.
//!
//! On a large map the front of a search is spread over more memory than a cache holds. So no branch
//! depends on what a cell holds, which lets the processor wait for many cells at once.

use crate::ground::Ground;

/// The steps to a cell that was not reached.
pub(crate) const FAR: u32 = u32::MAX;

/// A connected part of the ground.
#[derive(Clone, Copy)]
pub(crate) struct Region {
    pub(crate) first: usize,
    pub(crate) cells: usize,
}

/// The steps from some sources. It is used again at the cost of the cells that it reached.
pub(crate) struct Flood<'a> {
    ground: &'a Ground,
    steps: Vec<u32>,
    /// Its first `count` are the cells that were reached.
    order: Vec<u32>,
    count: usize,
    /// If it is a whole sweep: from where.
    source: Option<usize>,
}

impl<'a> Flood<'a> {
    pub(crate) fn new(ground: &'a Ground) -> Self {
        let (steps, order) = (vec![FAR; ground.len()], vec![0; ground.cells().count() + 1]);
        Self { ground, steps, order, count: 0, source: None }
    }

    /// Starts again from one cell, and reaches all that it can.
    pub(crate) fn sweep(&mut self, source: usize) {
        if self.source != Some(source) {
            self.clear();
            self.spread([source], |_| true);
            self.source = Some(source);
        }
    }

    pub(crate) fn clear(&mut self) {
        if self.is_wide() {
            self.steps.fill(FAR);
        } else {
            self.order[..self.count].iter().for_each(|&cell| self.steps[cell as usize] = FAR);
        }
        self.count = 0;
        self.source = None;
    }

    /// Goes on from more sources, into the cells that are not reached yet and that it may enter.
    pub(crate) fn spread(
        &mut self,
        sources: impl IntoIterator<Item = usize>,
        may_enter: impl Fn(usize) -> bool,
    ) {
        self.spread_to(None, sources, may_enter);
    }

    /// Like [`spread`](Self::spread), but it stops soon after it has reached a `goal`.
    pub(crate) fn spread_to(
        &mut self,
        goal: Option<usize>,
        sources: impl IntoIterator<Item = usize>,
        may_enter: impl Fn(usize) -> bool,
    ) {
        let (ground, steps, order) = (self.ground, &mut self.steps[..], &mut self.order[..]);
        let (mut next, mut count) = (self.count, self.count);
        for source in sources {
            order[count] = source as u32;
            count += usize::from(std::mem::replace(&mut steps[source], 0) == FAR);
        }
        while next < count && goal != Some(order[next] as usize) {
            let cell = order[next] as usize;
            let further = steps[cell] + 1;
            ground.each_side(cell, |to| {
                let is_new = (steps[to] == FAR) & may_enter(to);
                steps[to] = std::hint::select_unpredictable(is_new, further, steps[to]);
                order[count] = to as u32;
                count += usize::from(is_new);
            });
            next += 1;
        }
        self.count = count;
    }

    /// The regions of the ground, the largest first.
    pub(crate) fn regions(&mut self) -> Vec<Region> {
        self.clear();
        let (ground, mut regions) = (self.ground, Vec::new());
        for first in ground.cells() {
            if self.steps[first] == FAR {
                let before = self.count;
                self.spread([first], |_| true);
                regions.push(Region { first, cells: self.count - before });
            }
        }
        if let [only] = regions[..] {
            self.source = Some(only.first);
        }
        regions.sort_by_key(|region| std::cmp::Reverse(region.cells));
        regions
    }

    #[inline]
    pub(crate) fn steps(&self, cell: usize) -> u32 {
        self.steps[cell]
    }

    /// The cells that were reached, the nearest first.
    pub(crate) fn reached(&self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        self.order[..self.count].iter().map(|&cell| cell as usize)
    }

    /// Calls `visit` with each cell that was reached and its steps, in the order that is quickest.
    pub(crate) fn each(&self, mut visit: impl FnMut(usize, u32)) {
        if self.is_wide() {
            let cells = self.steps.iter().enumerate().filter(|(_, steps)| **steps != FAR);
            cells.for_each(|(cell, &steps)| visit(cell, steps));
        } else {
            self.reached().for_each(|cell| visit(cell, self.steps[cell]));
        }
    }

    /// Whether it has reached so many cells that a pass over all is quicker than a jump to each.
    fn is_wide(&self) -> bool {
        self.count > self.steps.len() / 16
    }

    /// A farthest cell.
    pub(crate) fn last(&self) -> usize {
        self.order[..self.count].last().map_or(0, |&cell| cell as usize)
    }

    /// The cell before this one on a shortest way from a source.
    fn before(&self, cell: usize) -> Option<usize> {
        self.ground.steps(cell).find(|&to| self.steps[to] < self.steps[cell])
    }

    /// A shortest way from a cell that was reached back to a source.
    pub(crate) fn way_back(&self, cell: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(cell), |&cell| self.before(cell))
    }
}
