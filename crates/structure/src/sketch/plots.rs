//! Halving a map again and again into plots, with a free line between any two.
//!
//! The first half is always finished before the second. So the plots that a new one faces, above it
//! and to its left, are the latest in their columns and rows.

use gridwise_grid::{Rng, Size};

use super::area::Area;
use super::corridors::Link;

/// A room's two walls, and the free line beyond them.
pub(super) const MARGIN: i32 = 3;

pub(super) struct Plots {
    pub(super) plots: Vec<Area>,
    /// The pairs that face each other.
    pub(super) links: Vec<Link>,
    /// By row, and by column: the latest plot that has it, or has it as its free line.
    latest: [Vec<u32>; 2],
    /// Of a room's side.
    least: i32,
}

/// How many rooms with sides of `least` fit in an area.
pub(super) fn capacity(area: Area, least: i32) -> i32 {
    let along = |axis: usize| (area.length(axis) + 1) / (least + MARGIN);
    along(0) * along(1)
}

impl Plots {
    /// Divides a map that has space for `count` rooms with sides of `least`.
    pub(super) fn new(size: Size, count: i32, least: i32, rng: &mut Rng) -> Self {
        let mut all = Self {
            plots: Vec::with_capacity(count as usize),
            links: Vec::with_capacity(3 * count as usize),
            latest: [size.height(), size.width()].map(|length| vec![0; length as usize + 1]),
            least,
        };
        all.split(Area::of(size), count, rng);
        all
    }

    fn split(&mut self, area: Area, count: i32, rng: &mut Rng) {
        if count == 1 {
            return self.add(area);
        }
        let (pitch, bits) = (self.least + MARGIN, rng.next_u64());
        let [shape, part, nudge] = [0, 16, 32].map(|at| f32::from((bits >> at) as u16) / 65536.0);
        let slots = [0, 1].map(|axis| (area.length(axis) + 1) / pitch);
        let is_tall = area.length(1) as f32 * (0.8 + 0.45 * shape) > area.length(0) as f32;
        let axis = usize::from((slots[0] < 2) | (is_tall & (slots[1] >= 2)));

        let wished = ((count as f32 * (0.35 + 0.3 * part) + 0.5) as i32).clamp(1, count - 1);
        let whole = area.length(axis) + 1;
        let share = (wished as f32 + 0.3 * (nudge - 0.5)) / count as f32;
        let mut length = (share * whole as f32 + 0.5) as i32;
        // The rooms that the first half can have, if it takes up `length`.
        let counts = |length: i32| {
            let [first, second] = [length, whole - length].map(|it| it / pitch * slots[1 - axis]);
            (count - second).max(1)..=first.min(count - 1)
        };
        let mut own = wished;
        if !counts(length).contains(&wished) {
            // A cut at a whole number of the smallest plots loses no space.
            length = ((length + pitch / 2) / pitch).clamp(1, slots[axis] - 1) * pitch;
            own = wished.clamp(*counts(length).start(), *counts(length).end());
        }
        let [first, second] = area.cut(axis, area.low[axis] + length - 1);
        self.split(first, own, rng);
        self.split(second, count - own, rng);
    }

    fn add(&mut self, plot: Area) {
        let to = self.plots.len();
        for (axis, latest) in self.latest.iter_mut().enumerate() {
            let (first, last, line) = (plot.low[1 - axis], plot.high[1 - axis], plot.low[axis] - 1);
            let mut at = first;
            while line > 0 && at < last {
                let from = latest[at as usize] as usize;
                let end = self.plots[from].high[1 - axis];
                if at < end {
                    self.links.push(Link { rooms: [from, to], axis, line });
                }
                at = end + 2;
            }
            latest[first as usize..last as usize + 2].fill(to as u32);
        }
        self.plots.push(plot);
    }
}
