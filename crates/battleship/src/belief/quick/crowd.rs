//! Weighted places for a ship, kept so that those that clash with another ship are quick to sum.
//!
//! The starts of the places that clash fill a rectangle, or two that cross if ships may touch at
//! corners. A table of running sums gives a rectangle from its four corners.

use crate::partial::Partial;
use crate::{Direction, Ship, Touching};

/// Sums are differences, so anything smaller is an error of rounding.
const ROUNDING: f64 = 1e-12;

pub(super) struct Crowd {
    length: usize,
    touching: Touching,
    width: usize,
    height: usize,
    /// At `y * (width + 1) + x`, by direction: the places that start above `y` and left of `x`.
    sums: Vec<[f64; 2]>,
}

impl Crowd {
    pub(super) fn new(
        partial: &Partial,
        length: usize,
        places: impl Iterator<Item = (Ship, f64)>,
    ) -> Self {
        let (width, height) = (partial.position.rules().width(), partial.position.rules().height());
        let mut sums = vec![[0.0; 2]; (width + 1) * (height + 1)];
        for (ship, weight) in places {
            let at = (ship.start().y() + 1) * (width + 1) + ship.start().x() + 1;
            sums[at][ship.direction() as usize] += weight;
        }
        for y in 1..=height {
            let (above, row) = sums[(y - 1) * (width + 1)..].split_at_mut(width + 1);
            let mut along = [0.0; 2];
            for (sum, above) in row.iter_mut().zip(above) {
                along = [along[0] + sum[0], along[1] + sum[1]];
                *sum = [above[0] + along[0], above[1] + along[1]];
            }
        }
        Self { length, touching: partial.touching(), width, height, sums }
    }

    /// The weight of the places that overlap `ship`, or lie too near it.
    #[inline]
    pub(super) fn clashing(&self, ship: Ship) -> f64 {
        let within = |x, y| self.within(ship, x, y);
        match self.touching {
            Touching::Allowed => within(0, 0),
            Touching::Corners => within(1, 0) + within(0, 1) - within(0, 0),
            Touching::None => within(1, 1),
        }
    }

    /// The weight of the other places, if all sum to 1.
    #[inline]
    pub(super) fn clear_of(&self, ship: Ship) -> f64 {
        let clear = 1.0 - self.clashing(ship);
        if clear > ROUNDING { clear } else { 0.0 }
    }

    /// The places that overlap the ship when it is grown by these margins.
    #[inline(always)]
    fn within(&self, ship: Ship, margin_x: usize, margin_y: usize) -> f64 {
        let (start, end) = (ship.start(), ship.end());
        let right = self.width.min(end.x() + margin_x + 1);
        let bottom = self.height.min(end.y() + margin_y + 1) * (self.width + 1);
        let rectangle = |direction: Direction, back_x: usize, back_y: usize| {
            let left = start.x().saturating_sub(margin_x + back_x);
            let top = start.y().saturating_sub(margin_y + back_y) * (self.width + 1);
            let sum = |at: usize| self.sums[at][direction as usize];
            (sum(bottom + right) - sum(bottom + left)) - (sum(top + right) - sum(top + left))
        };
        rectangle(Direction::Across, self.length - 1, 0)
            + rectangle(Direction::Down, 0, self.length - 1)
    }
}
