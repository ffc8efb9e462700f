//! Finds one layout, which is far quicker than counting them all.

use std::cmp::Reverse;

use gridwise_grid::{Budget, GaveUp, Meter};

use crate::partial::Partial;
use crate::{Error, Position, Ship, Square, exact};

/// The work of trying one ship.
pub(crate) const STEP_WORK: u64 = 400;

/// Searching is slow to prove that a crowded board has no layout, so after this much it gives way
/// to counting.
const FIRST_TRY_WORK: u64 = 20_000_000;

pub(crate) fn is_possible(position: &Position, budget: &Budget) -> Result<bool, Error> {
    let budget = &budget.started();
    let search = |budget: &Budget| Ok(find_layout(position, &mut budget.meter())?.is_some());
    let count = || Ok(exact::count(position, &mut budget.meter())?.layouts > 0);
    match search(&budget.clone().work(FIRST_TRY_WORK)) {
        Err(Error::GaveUp(GaveUp::Work)) => match count() {
            Err(Error::Overflow) => Ok(true),
            Err(Error::TooLarge | Error::GaveUp(GaveUp::Work)) => search(budget),
            result => result,
        },
        result => result,
    }
}

pub(crate) fn find_layout(
    position: &Position,
    meter: &mut Meter,
) -> Result<Option<Vec<Ship>>, GaveUp> {
    let (partial, mut ships) = Partial::settled(position);
    Ok(complete(&partial, &mut ships, meter)?.then_some(ships))
}

/// Adds to `ships` one way to place the ships left, and says whether there is one.
pub(crate) fn complete(
    partial: &Partial,
    ships: &mut Vec<Ship>,
    meter: &mut Meter,
) -> Result<bool, GaveUp> {
    meter.spend(STEP_WORK * (1 + partial.hits.len() as u64))?;
    if partial.is_hopeless() {
        return Ok(false);
    }
    let Some(hit) = hardest_hit(partial) else { return pack(partial, None, ships, meter) };
    let mut choices: Vec<Ship> = partial.ships_over(hit).collect();
    let hits_under = |ship: &Ship| ship.squares().filter(|&at| partial.hits.contains(at)).count();
    choices.sort_by_key(|ship| Reverse((hits_under(ship), ship.length())));
    for ship in choices {
        ships.push(ship);
        if complete(&partial.with(ship), ships, meter)? {
            return Ok(true);
        }
        ships.pop();
    }
    Ok(false)
}

/// The hit with the fewest ships over it.
pub(crate) fn hardest_hit(partial: &Partial) -> Option<Square> {
    partial.hits.squares().min_by_key(|&hit| partial.ships_over(hit).count())
}

/// Places the free ships, longest first, each as early as it goes. Equal ships keep their order.
fn pack(
    partial: &Partial,
    previous: Option<Ship>,
    ships: &mut Vec<Ship>,
    meter: &mut Meter,
) -> Result<bool, GaveUp> {
    meter.spend(STEP_WORK)?;
    let Some(length) = partial.left.lengths().last() else { return Ok(true) };
    let has_room = |length| partial.open.ship_count(length) >= partial.left.count(length);
    if !partial.left.lengths().all(has_room) {
        return Ok(false);
    }
    let order = |ship: Ship| (ship.direction(), ship.start());
    let earliest = previous.filter(|ship| ship.length() == length).map(order);
    for ship in partial.open.ships(length).filter(|&ship| Some(order(ship)) > earliest) {
        ships.push(ship);
        if pack(&partial.with(ship), Some(ship), ships, meter)? {
            return Ok(true);
        }
        ships.pop();
    }
    Ok(false)
}
