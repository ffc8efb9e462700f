//! Layouts as most tutorials draw them, kept to show their bias.

use gridwise_grid::{GaveUp, Meter, Rng};

use super::chain::random_ship;
use crate::partial::Partial;
use crate::search::STEP_WORK;
use crate::{Direction, Ship};

/// Places the ships in the order of the fleet. Each draws a direction, and then a place in that
/// direction that is clear of misses and of earlier ships. Says whether the result fits the marks.
pub(super) fn attempt(
    start: &Partial,
    ships: &mut Vec<Ship>,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Result<bool, GaveUp> {
    let mut partial = *start;
    ships.clear();
    for &length in start.position.rules().fleet() {
        meter.spend(STEP_WORK)?;
        let directions = Direction::of_length(length);
        let direction = directions[rng.index(directions.len())];
        match random_ship(&partial, length, &[direction], rng) {
            Some((ship, _)) if partial.accepts(ship) => {
                partial.place(ship);
                ships.push(ship);
            }
            _ => return Ok(false),
        }
    }
    Ok(partial.hits.is_empty())
}
