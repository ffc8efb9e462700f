//! The sliding-window count of the tutorials.
//!
//! Each ship of the fleet slides, alone, along every row and column. A window is dropped if it
//! holds a miss or a sunk square, or has a hit or sunk square closer than the rules allow.

use crate::area::Area;
use crate::tally::Tally;
use crate::{Mark, Position, Touching};

/// Counts the windows over each unknown square.
pub(crate) fn windows(position: &Position) -> Tally {
    let (rules, marks) = (position.rules(), position.marks());
    let is_open = |mark| matches!(mark, Mark::Unknown | Mark::Hit);
    let open: Area = rules.squares().filter(|square| is_open(marks[square.point()])).collect();
    let mut tally = Tally::new(rules);
    for window in rules.fleet().iter().flat_map(|&length| open.ships(length)) {
        let mut struck_outside = position.struck();
        struck_outside.clear(window, Touching::Allowed);
        if !struck_outside.meets(window, rules.touching()) {
            tally.add(window, 1);
        }
    }
    for (_, counts) in &mut tally.ships {
        position.struck().squares().for_each(|square| counts[square.point()] = 0);
    }
    tally
}
