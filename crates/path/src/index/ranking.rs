//! Which corners make the best hubs, judged from a sample of route trees (after Delling, Goldberg,
//! Pajor and Werneck).
//!
//! A corner lies on as many sampled routes as it has descendants. The corner with the most is
//! chosen, its subtrees are cut off, and so on, until too little of the sample is left to judge by.

use std::collections::BinaryHeap;

const NONE: u32 = u32::MAX;
/// A sample is used until one part in this many is left of it,
const LEFT_OVER: usize = 4;
/// or of its highest score. Past that, chance decides, and one bad early hub is in every label.
const FADED: u64 = 24;

#[derive(Default)]
pub(super) struct Forest {
    twigs: Vec<Twig>,
    /// For each corner, the last of its twigs.
    latest: Vec<u32>,
    uncut: usize,
    stack: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Twig {
    parent: u32,
    last_child: u32,
    sibling: u32,
    /// The twig of the same corner in an earlier tree.
    namesake: u32,
    /// The uncut twigs from here down, itself included.
    routes: u32,
}

impl Forest {
    pub(super) fn reset(&mut self, corners: usize) {
        self.twigs.clear();
        self.latest.clear();
        self.latest.resize(corners, NONE);
    }

    pub(super) fn len(&self) -> usize {
        self.twigs.len()
    }

    /// Adds a tree, given parents first as each corner with the position of its parent.
    pub(super) fn plant(&mut self, tree: impl Iterator<Item = (u32, u32)>) {
        let root = self.twigs.len() as u32;
        for (twig, (corner, parent)) in (root..).zip(tree) {
            let parent = if twig == root { NONE } else { root + parent };
            let sibling = self
                .twigs
                .get_mut(parent as usize)
                .map_or(NONE, |parent| std::mem::replace(&mut parent.last_child, twig));
            let namesake = std::mem::replace(&mut self.latest[corner as usize], twig);
            self.twigs.push(Twig { parent, last_child: NONE, sibling, namesake, routes: 1 });
        }
        for twig in (root as usize + 1..self.twigs.len()).rev() {
            let Twig { parent, routes, .. } = self.twigs[twig];
            self.twigs[parent as usize].routes += routes;
        }
    }

    /// The corners to make hubs next, in order. There is at least one if anything was planted.
    pub(super) fn most_travelled(&mut self) -> impl Iterator<Item = u32> {
        let planted =
            (0..self.latest.len() as u32).filter(|&corner| self.latest[corner as usize] != NONE);
        let mut queue: BinaryHeap<_> = planted.map(|corner| (self.score(corner), corner)).collect();
        self.uncut = self.twigs.len();
        let highest = queue.peek().map_or(0, |&(score, _)| score);
        // Scores only fall, so one that is still as high as when it was queued is the highest.
        std::iter::from_fn(move || {
            while self.uncut * LEFT_OVER >= self.twigs.len() {
                let (queued, corner) =
                    queue.pop().filter(|&(queued, _)| queued * FADED >= highest)?;
                let score = self.score(corner);
                if score == queued {
                    self.cut(corner);
                    return Some(corner);
                }
                queue.push((score, corner));
            }
            None
        })
    }

    /// The routes through a corner. Its best tree is left out, because any corner near a root has many.
    fn score(&self, corner: u32) -> u64 {
        let twigs =
            std::iter::successors(self.twigs.get(self.latest[corner as usize] as usize), |twig| {
                self.twigs.get(twig.namesake as usize)
            });
        let (sum, best) = twigs.fold((0, 0), |(sum, best), twig| {
            (sum + u64::from(twig.routes), best.max(twig.routes))
        });
        sum - u64::from(best)
    }

    fn cut(&mut self, corner: u32) {
        let mut at = self.latest[corner as usize];
        while let Some(&Twig { parent, namesake, routes, .. }) = self.twigs.get(at as usize) {
            if routes > 0 {
                self.uncut -= routes as usize;
                let mut above = parent;
                while let Some(ancestor) = self.twigs.get_mut(above as usize) {
                    ancestor.routes -= routes;
                    above = ancestor.parent;
                }
                self.clear_below(at);
            }
            at = namesake;
        }
    }

    fn clear_below(&mut self, top: u32) {
        self.stack.push(top);
        while let Some(at) = self.stack.pop() {
            self.twigs[at as usize].routes = 0;
            let mut child = self.twigs[at as usize].last_child;
            while let Some(twig) = self.twigs.get(child as usize) {
                self.stack.extend((twig.routes > 0).then_some(child));
                child = twig.sibling;
            }
        }
    }
}
