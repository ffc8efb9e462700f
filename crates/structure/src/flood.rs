//! Breadth-first search.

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
    order: Vec<u32>,
}

impl<'a> Flood<'a> {
    pub(crate) fn new(ground: &'a Ground) -> Self {
        Self { ground, steps: vec![FAR; ground.len()], order: Vec::new() }
    }

    /// Starts again from one cell, and reaches all that it can.
    pub(crate) fn sweep(&mut self, source: usize) {
        self.clear();
        self.spread([source], |_| true);
    }

    pub(crate) fn clear(&mut self) {
        if self.order.len() > self.steps.len() / 16 {
            self.steps.fill(FAR);
        } else {
            self.order.iter().for_each(|&cell| self.steps[cell as usize] = FAR);
        }
        self.order.clear();
    }

    /// Goes on from more sources, into the cells that are not reached yet and that it may enter.
    pub(crate) fn spread(
        &mut self,
        sources: impl IntoIterator<Item = usize>,
        mut may_enter: impl FnMut(usize) -> bool,
    ) {
        let mut next = self.order.len();
        for source in sources {
            if std::mem::replace(&mut self.steps[source], 0) == FAR {
                self.order.push(source as u32);
            }
        }
        while let Some(&cell) = self.order.get(next) {
            let steps = self.steps[cell as usize] + 1;
            for to in self.ground.steps(cell as usize) {
                if self.steps[to] == FAR && may_enter(to) {
                    self.steps[to] = steps;
                    self.order.push(to as u32);
                }
            }
            next += 1;
        }
    }

    /// The regions of the ground, the largest first.
    pub(crate) fn regions(&mut self) -> Vec<Region> {
        self.clear();
        let (ground, mut regions) = (self.ground, Vec::new());
        for first in ground.cells() {
            if self.steps[first] == FAR {
                let before = self.order.len();
                self.spread([first], |_| true);
                regions.push(Region { first, cells: self.order.len() - before });
            }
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
        self.order.iter().map(|&cell| cell as usize)
    }

    /// A farthest cell.
    pub(crate) fn last(&self) -> usize {
        self.order.last().map_or(0, |&cell| cell as usize)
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
