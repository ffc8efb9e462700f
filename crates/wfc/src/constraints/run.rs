//! The longest straight line of cells that may all hold a set of values.

use gridwise_grid::Dir;

use super::{Agenda, Constraint};
use crate::layout::{Holds, Layout, Selection};
use crate::outcome::Cause;
use crate::rules::Model;
use crate::wave::{Links, Wave};

pub(crate) struct Run {
    members: Selection,
    others: Selection,
    longest: usize,
    /// Each pair of opposite directions.
    axes: Vec<[Dir; 2]>,
    holds: Vec<Holds>,
    changed: Agenda,
}

impl Run {
    pub(crate) fn new(model: &Model, cells: usize, members: Selection, longest: usize) -> Self {
        let pairs = (0..=u8::MAX).map(Dir::new).zip(&model.opposites);
        Self {
            others: members.complement(model),
            members,
            longest,
            axes: pairs.map(|(dir, &back)| [dir, back]).filter(|[dir, back]| dir <= back).collect(),
            holds: vec![Holds::No; cells],
            changed: Agenda::new(cells),
        }
    }

    /// How many members lie in a row after `cell`, and the cell that ends the row. A row that goes
    /// right round a wrapped map ends at `cell` itself.
    fn reach(&self, grid: &Links, cell: u32, dir: Dir) -> (usize, Option<u32>) {
        let mut length = 0;
        for next in grid.line(cell, dir).skip(1) {
            if next == cell || self.holds[next as usize] != Holds::Yes || length > self.longest {
                return (length, Some(next));
            }
            length += 1;
        }
        (length, None)
    }

    /// Whether a member at `cell` makes too long a run.
    fn overruns(&self, grid: &Links, cell: u32, [dir, back]: [Dir; 2]) -> bool {
        let (ahead, end) = self.reach(grid, cell, dir);
        let behind =
            if end == Some(cell) || dir == back { 0 } else { self.reach(grid, cell, back).0 };
        ahead + 1 + behind > self.longest
    }
}

impl Constraint for Run {
    fn notice(&mut self, cell: u32, wave: &Wave, layout: &Layout) {
        let now = self.members.holds(layout.site(cell), wave);
        if std::mem::replace(&mut self.holds[cell as usize], now) != now && now != Holds::No {
            self.changed.push(cell);
        }
    }

    fn enforce(&mut self, wave: &mut Wave, layout: &Layout) -> Result<(), u32> {
        while let Some(changed) = self.changed.pop() {
            wave.charge(1);
            for &axis in &self.axes {
                let ends = axis.map(|dir| self.reach(&layout.grid, changed, dir).1);
                for cell in ends.into_iter().flatten().chain([changed]) {
                    let is_barred = self.holds[cell as usize] != Holds::No
                        && self.overruns(&layout.grid, cell, axis);
                    if is_barred && !self.others.impose(layout.site(cell), wave) {
                        return Err(cell);
                    }
                }
            }
        }
        Ok(())
    }

    fn cause(&self) -> Cause<u32> {
        Cause::Run { values: self.members.values(), longest: self.longest }
    }
}
