//! Rules about more than a pair of neighbours.
//!
//! A constraint keeps no history. It is told of every cell whose candidates change, whether they
//! shrink by propagation or grow by an undo or a repair, and works from what the cells may hold
//! now. So one implementation serves both local repair and the complete search.

mod connect;
mod count;
mod crossing;
mod run;
mod split;
mod walkable;

pub(crate) use self::connect::Connect;
pub(crate) use self::count::Count;
pub(crate) use self::crossing::Crossing;
pub(crate) use self::run::Run;
pub(crate) use self::walkable::Walkable;
use crate::layout::Layout;
use crate::outcome::Cause;
use crate::wave::Wave;

pub(crate) trait Constraint: Send + Sync {
    /// Takes note of what a cell may hold now. It is called once for every cell at the start.
    fn notice(&mut self, cell: u32, wave: &Wave, layout: &Layout);

    /// Removes candidates that no solution has, or fails with a cell near the trouble. Once every
    /// cell is decided, it must fail unless the constraint holds.
    fn enforce(&mut self, wave: &mut Wave, layout: &Layout) -> Result<(), u32>;

    /// Leans on the next draw, by adding to the base 2 logarithm of each value's weight.
    fn steer(&mut self, _log_factors: &mut [f64]) {}

    /// Whether it may also refuse what is legal but poor. A search that is to prove anything turns
    /// this off, as it is at the start.
    fn set_picky(&mut self, _is_picky: bool) {}

    /// What to tell the user when it fails.
    fn cause(&self) -> Cause<u32>;
}

/// Cells waiting for attention, each at most once.
struct Agenda {
    cells: Vec<u32>,
    listed: Vec<bool>,
}

impl Agenda {
    fn new(cell_count: usize) -> Self {
        Self { cells: Vec::new(), listed: vec![false; cell_count] }
    }

    fn push(&mut self, cell: u32) {
        if !std::mem::replace(&mut self.listed[cell as usize], true) {
            self.cells.push(cell);
        }
    }

    fn pop(&mut self) -> Option<u32> {
        self.cells.pop().inspect(|&cell| self.listed[cell as usize] = false)
    }
}
