//! Each unit's distances to its goal, in steps, found only as far out as anybody asks.
//!
//! A planner needs only how a step changes the distance, and adds those changes up itself.

use gridwise_grid::Cell;

use super::trips::Trip;
use crate::PathMap;
use crate::crowd::blocks::Blocks;
use crate::crowd::detours::{Detours, Floods};
use crate::crowd::steps::{Hop, Steps};
use crate::moves::each_dir;

/// The change of a step to a place whose distance is not known.
pub(super) const FAR: i32 = 1 << 28;

pub(super) trait Distances: Sync {
    /// Whether all units are one cell large, on squares with four neighbours.
    const ARE_PLAIN: bool;
    /// The bits that a unit may come to need for each cell.
    const BITS: u64;

    /// Adds the next unit, and gives the length of its trip unless there is no way.
    fn add(&mut self, steps: &Steps, trip: &Trip) -> Option<u32>;

    /// Learns the distances round a place, and says whether the goal can be reached from it.
    fn reach(&mut self, steps: &Steps, unit: usize, place: Cell) -> bool;

    /// Gives each step from a place, with the change in distance.
    fn for_each_step(&self, steps: &Steps, unit: usize, place: Cell, each: impl FnMut(Hop, i32));

    /// The headings of the steps that lead closer.
    fn closer(&self, steps: &Steps, unit: usize, place: Cell) -> u8 {
        let mut closer = 0u32;
        self.for_each_step(steps, unit, place, |hop, change| {
            closer |= u32::from(change < 0) << hop.heading;
        });
        closer as u8
    }

    fn is_closer(&self, unit: usize, from: Cell, to: Cell) -> bool;

    /// The fine work since the last call.
    fn take_work(&mut self) -> u64;

    fn as_plain(&self) -> Option<&Plain> {
        None
    }
}

/// Two bits a cell, for squares with four neighbours.
pub(super) struct Plain {
    pub(super) floods: Floods,
    pub(super) units: Vec<Detours>,
    /// For each cell, the headings of its steps.
    exits: Vec<u8>,
    strides: [isize; 4],
}

impl Plain {
    pub(super) fn new(map: &PathMap) -> Self {
        let mut floods = Floods::new(Blocks::new(&map.shape));
        floods.blocks.mark_open(map, &mut floods.open);
        let table = map.plain_table().expect("squares have a table");
        let exits = map.cells().map(|cell| table.exits(cell).legal()).collect();
        let width = map.shape.lengths_of_axes()[0] as isize;
        Self { floods, units: Vec::new(), exits, strides: [-width, 1, width, -1] }
    }
}

impl Distances for Plain {
    const ARE_PLAIN: bool = true;
    const BITS: u64 = 2;

    fn add(&mut self, _: &Steps, trip: &Trip) -> Option<u32> {
        let mut detours = Detours::default();
        let length = detours.measure(&mut self.floods, trip.start, trip.goal);
        self.units.push(detours);
        length
    }

    #[inline(always)]
    fn reach(&mut self, _: &Steps, unit: usize, place: Cell) -> bool {
        self.units[unit].reach(&mut self.floods, place)
    }

    #[inline(always)]
    fn for_each_step(
        &self,
        steps: &Steps,
        unit: usize,
        place: Cell,
        mut each: impl FnMut(Hop, i32),
    ) {
        let closer = i32::from(self.closer(steps, unit, place));
        for heading in each_dir(self.exits[place.index()]) {
            let to = place.index().wrapping_add_signed(self.strides[usize::from(heading) % 4]);
            each(Hop { to: Cell::new(to), heading }, 1 - 2 * (closer >> heading & 1));
        }
    }

    #[inline(always)]
    fn closer(&self, _: &Steps, unit: usize, place: Cell) -> u8 {
        self.units[unit].closer(&self.floods.blocks, place)
    }

    fn is_closer(&self, unit: usize, from: Cell, to: Cell) -> bool {
        self.units[unit].is_closer(&self.floods.blocks, from, to)
    }

    fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.floods.work)
    }

    fn as_plain(&self) -> Option<&Plain> {
        Some(self)
    }
}

/// Sixteen bits a cell, for any map and any size.
#[derive(Default)]
pub(super) struct Tables {
    units: Vec<Table>,
    next_rim: Vec<Cell>,
    work: u64,
}

/// A breadth-first search from the goal that can go on.
struct Table {
    size: u32,
    /// For each place, 0 or else twice its distance plus one. That may wrap, since only the
    /// differences between neighbours are read.
    marks: Vec<u16>,
    /// The furthest places, and their distance.
    rim: Vec<Cell>,
    radius: u32,
}

/// How many steps beyond a place in question distances are found, for detours.
const MARGIN: i32 = 6;

impl Table {
    fn rim_mark(&self) -> u16 {
        (self.radius << 1 | 1) as u16
    }

    /// Goes one step further out, and gives the number of places that it left.
    fn widen(&mut self, steps: &Steps, next_rim: &mut Vec<Cell>) -> u64 {
        self.radius += 1;
        let mark = self.rim_mark();
        next_rim.clear();
        for &place in &self.rim {
            steps.for_each_back(self.size, place, |from| {
                if self.marks[from.index()] == 0 {
                    self.marks[from.index()] = mark;
                    next_rim.push(from);
                }
            });
        }
        let count = self.rim.len() as u64;
        self.rim.clone_from(next_rim);
        count
    }

    #[inline(always)]
    fn change(&self, from: Cell, to: Cell) -> i32 {
        match [from, to].map(|place| self.marks[place.index()]) {
            [_, 0] => FAR,
            [0, _] => -1,
            [from, to] => difference(from, to),
        }
    }
}

#[inline(always)]
fn difference(from: u16, to: u16) -> i32 {
    i32::from(to.wrapping_sub(from) as i16) / 2
}

impl Distances for Tables {
    const ARE_PLAIN: bool = false;
    const BITS: u64 = 16;

    fn add(&mut self, steps: &Steps, trip: &Trip) -> Option<u32> {
        let marks = vec![0; steps.map.shape.cell_count()];
        let mut table = Table { size: trip.size, marks, rim: vec![trip.goal], radius: 0 };
        table.marks[trip.goal.index()] = table.rim_mark();
        while table.marks[trip.start.index()] == 0 {
            if table.rim.is_empty() {
                return None;
            }
            self.work += table.widen(steps, &mut self.next_rim);
        }
        let length = table.radius;
        self.units.push(table);
        self.reach(steps, self.units.len() - 1, trip.start);
        Some(length)
    }

    #[inline]
    fn reach(&mut self, steps: &Steps, unit: usize, place: Cell) -> bool {
        let table = &mut self.units[unit];
        loop {
            let mark = table.marks[place.index()];
            let is_inside = mark != 0 && !(0..MARGIN).contains(&difference(mark, table.rim_mark()));
            if is_inside || table.rim.is_empty() {
                return mark != 0;
            }
            self.work += table.widen(steps, &mut self.next_rim);
        }
    }

    #[inline(always)]
    fn for_each_step(
        &self,
        steps: &Steps,
        unit: usize,
        place: Cell,
        mut each: impl FnMut(Hop, i32),
    ) {
        let table = &self.units[unit];
        steps.for_each(table.size, place, |hop| each(hop, table.change(place, hop.to).max(-1)));
    }

    fn is_closer(&self, unit: usize, from: Cell, to: Cell) -> bool {
        self.units[unit].change(from, to) < 0
    }

    fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }
}
