//! Keeping every chunk one region, with a way into each of the four beside it.
//!
//! The wrapped chunk is made so, and no block undoes it. The seams between chunks cut a block into
//! as many as four parts, and its rim never changes:
//!
//! ```text
//!   +-a---|---+      a and b were joined within their part, and stay so
//!   | |   |   |
//!   b-+   = --c      the seam had a way across here, and keeps one somewhere on this arm
//!   ------+----
//!   |     |   |      whatever is walkable reaches the rim within its part
//!   +-----|---+
//! ```
//!
//! A walk within a chunk goes from rim to rim of the blocks that cover it, and each leg still exists
//! afterwards. So blocks need to know nothing of each other.

use std::collections::BTreeMap;
use std::sync::Arc;

use gridwise_grid::{Cell, Size3};

use crate::constraints::{Connect, Crossing, Walkable};
use crate::generator::Plan;
use crate::search::Problem;
use crate::wave::{Link, Links};

const NO_PIECE: u32 = u32::MAX;

/// How the seams cut the wrapped chunk, or the blocks of one pass.
#[derive(Debug)]
pub(super) struct Seams {
    /// The edges that cross no seam.
    within: Arc<Links>,
    /// The edges across each stretch of seam that has the same two chunks beside it.
    arms: Vec<Vec<[Link; 2]>>,
    /// By cell: the column and row of its chunk.
    parts: Vec<[usize; 2]>,
}

impl Seams {
    /// For a plan whose cells fill `size`. Chunks have these `sides`, and one starts at `corner`.
    pub(super) fn new(plan: &Plan, size: Size3, sides: [usize; 2], corner: [usize; 2]) -> Self {
        let is_wrapped = size.layer().width() as usize == sides[0];
        let (mut parts, mut places) = (Vec::new(), Vec::new());
        for point in (0..size.volume()).map(|cell| size.point(Cell::new(cell))) {
            let at = [point.x as usize, point.y as usize];
            let at = [0, 1].map(|axis| at[axis] + sides[axis] - corner[axis]);
            parts.push([0, 1].map(|axis| if is_wrapped { 0 } else { at[axis] / sides[axis] }));
            places.push([0, 1].map(|axis| at[axis] % sides[axis]));
        }
        let crosses =
            |a: usize, b: usize| [0, 1].map(|axis| places[a][axis].abs_diff(places[b][axis]) > 1);
        let mut arms = BTreeMap::<_, Vec<_>>::new();
        for cell in plan.grid.cells() {
            for link in plan.grid.of(cell) {
                let (from, to) = (cell as usize, link.cell as usize);
                let axis = match crosses(from, to) {
                    [true, false] => 0,
                    [false, true] => 1,
                    _ => continue,
                };
                if places[to][axis] == 0 {
                    let back = plan.model.opposites[link.dir as usize].index() as u32;
                    let ends = [Link { cell, dir: link.dir }, Link { cell: link.cell, dir: back }];
                    arms.entry((axis, parts[from])).or_default().push(ends);
                }
            }
        }
        let within = plan.grid.filtered(|a, b| crosses(a, b) == [false; 2]);
        Self { within: Arc::new(within), arms: arms.into_values().collect(), parts }
    }

    /// Makes the wrapped chunk one region, with a way across each seam.
    pub(super) fn establish(&self, problem: &mut Problem, walkable: &Arc<Walkable>) {
        problem.add(Connect::new(
            problem.wave.model(),
            self.within.clone(),
            walkable.clone(),
            None,
        ));
        for arm in &self.arms {
            problem.add(Crossing::new(walkable.clone(), arm.clone()));
        }
    }

    /// Makes a block keep the ways that it had with the tiles of `before`.
    pub(super) fn preserve(
        &self,
        problem: &mut Problem,
        walkable: &Arc<Walkable>,
        before: &[u16],
        is_rim: &[bool],
    ) {
        let model = problem.wave.shared_model();
        let value = |cell: u32| model.pattern(before[cell as usize].into())[0];
        let was_open = |end: &Link| walkable.is_open(value(end.cell), end.dir);
        for arm in &self.arms {
            if arm.iter().any(|ends| ends.iter().all(was_open)) {
                problem.add(Crossing::new(walkable.clone(), arm.clone()));
            }
        }

        let was_joined = |cell: u32, link: &Link| {
            let back = model.opposites[link.dir as usize].index() as u32;
            walkable.is_open(value(cell), link.dir) && walkable.is_open(value(link.cell), back)
        };
        let is_gate = |&cell: &u32| is_rim[cell as usize] && walkable.values.contains(value(cell));
        let gates: Vec<u32> = self.within.cells().filter(is_gate).collect();
        let pieces = self.pieces(&gates, was_joined);
        let stretches =
            self.pieces(&gates, |cell, link| is_rim[link.cell as usize] && was_joined(cell, link));
        // By piece: a cell of each stretch of the rim that it had.
        let mut groups = BTreeMap::<u32, Vec<u32>>::new();
        for &gate in gates.iter().filter(|&&gate| stretches[gate as usize] == gate) {
            groups.entry(pieces[gate as usize]).or_default().push(gate);
        }

        // With one cell of each group tied to the next, all that reaches a group is one region.
        let firsts: Vec<u32> = groups.keys().copied().collect();
        let tied = Arc::new(self.within.tied(&firsts, model.sides.len() as u32));
        problem.add(Connect::new(&model, tied, walkable.clone(), None));
        for (first, group) in groups {
            let is_in_part = |cell: usize| self.parts[cell] == self.parts[first as usize];
            // A group that has its part to itself is joined by that already.
            let has_rival =
                firsts.iter().any(|&other| other != first && is_in_part(other as usize));
            if has_rival && group.len() > 1 {
                let links = Arc::new(self.within.filtered(|cell, _| is_in_part(cell)));
                problem.add(Connect::new(&model, links, walkable.clone(), Some(group)));
            }
        }
    }

    /// By cell: the first of the `seeds` that reaches it without crossing a seam.
    fn pieces(&self, seeds: &[u32], is_joined: impl Fn(u32, &Link) -> bool) -> Vec<u32> {
        let mut pieces = vec![NO_PIECE; self.within.cell_count()];
        for &seed in seeds {
            let mut open = vec![seed];
            while let Some(cell) = open.pop() {
                if pieces[cell as usize] == NO_PIECE {
                    pieces[cell as usize] = seed;
                    let links = self.within.of(cell).iter().filter(|link| is_joined(cell, link));
                    open.extend(links.map(|link| link.cell));
                }
            }
        }
        pieces
    }
}
