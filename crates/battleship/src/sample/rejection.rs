//! Independent uniform layouts, by rejection that does not stall on hits.
//!
//! List the ways to cover the hits. Draw one in proportion to the layouts that it would have if its
//! free ships could overlap, drop each of those on any place that the cover leaves, and start again
//! if two of them clash. Only such clashes are ever rejected, and they get rarer as ships sink.

use gridwise_grid::{GaveUp, Meter, Rng};

use crate::partial::Partial;
use crate::{Direction, Position, Ship, Square};

/// Listing covers is given up after this many branches.
const MOST_BRANCHES: usize = 100_000;

const DROP_WORK: u64 = 15;

pub(super) struct Rejection<'a> {
    covers: Vec<Cover<'a>>,
}

struct Cover<'a> {
    partial: Partial<'a>,
    ships: Vec<Ship>,
    /// The lengths of the ships left, longest first, which are the likeliest to clash.
    free: Vec<usize>,
    /// The weight of this cover and of those before it.
    running_weight: f64,
}

impl<'a> Rejection<'a> {
    /// `None` if the covers are too many, or none.
    pub(super) fn new(position: &'a Position) -> Option<Self> {
        let (partial, mut forced) = Partial::settled(position);
        let (mut covers, mut branches, mut running_weight) = (Vec::new(), 0..MOST_BRANCHES, 0.0);
        let mut step = || branches.next().map(drop).ok_or(());
        let mut visit = |partial: &Partial<'a>, ships: &[Ship]| {
            let weight = partial.labelled_bound() / partial.left.symmetry();
            if weight > 0.0 {
                running_weight += weight;
                let (ships, free) = (ships.to_vec(), partial.left.ships().collect());
                covers.push(Cover { partial: *partial, ships, free, running_weight });
            }
            Ok(())
        };
        partial.for_each_cover(&mut forced, &mut step, &mut visit).ok()?;
        running_weight.is_normal().then_some(Self { covers })
    }

    /// Tries to put a layout in `ships`, and says whether it did.
    pub(super) fn attempt(
        &self,
        ships: &mut Vec<Ship>,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<bool, GaveUp> {
        let last = self.covers.len() - 1;
        let drawn = rng.unit() * self.covers[last].running_weight;
        let cover =
            &self.covers[self.covers[..last].partition_point(|c| c.running_weight <= drawn)];
        meter.spend(DROP_WORK)?;
        ships.clone_from(&cover.ships);
        let mut open = cover.partial.open;
        for &length in &cover.free {
            let ship = drop_ship(&cover.partial, length, rng, meter)?;
            if !open.holds(ship) {
                return Ok(false);
            }
            open.clear(ship, cover.partial.touching());
            ships.push(ship);
        }
        Ok(true)
    }
}

/// A ship on the open squares, each place equally likely. There must be one.
fn drop_ship(
    partial: &Partial,
    length: usize,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Result<Ship, GaveUp> {
    let rules = partial.position.rules();
    loop {
        meter.spend(DROP_WORK)?;
        let start = Square::at(rng.index(rules.width()), rng.index(rules.height()));
        let direction = [Direction::Across, Direction::Down][rng.index(2)];
        if let Some(ship) = Ship::new(start, length, direction)
            && partial.open.holds(ship)
        {
            return Ok(ship);
        }
    }
}
