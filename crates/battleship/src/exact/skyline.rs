//! Counts layouts under any rules, by dynamic programming in reading order.
//!
//! Decide the squares one by one: each is water, or the start of a ship. A ship decides its own
//! squares and its margin too. What is decided then always ends in a *skyline*, and nothing else
//! about the ships so far matters, except how many of each length are left.
//!
//! ```text
//! ~ S S ~ ~ ~      S ship    ~ decided water
//! ~ ~ ~ ~ S ~      ? the next square to decide
//! ? . . ~ S ~
//! . . . ~ ~ ~      skyline 2 2 2 4 4 4
//! ```
//!
//! Skylines are the nodes of a graph (see [`super::graph`]), in which a layout is a path. Each node
//! has a vector with a count for each *remainder* of the fleet, so the hashing is done once for
//! all remainders, and the counting is plain vector arithmetic. A forward pass counts the paths
//! into each node. A backward pass overwrites that with the paths out, and on its way gives each
//! ship `paths into its edge x paths out of it`.
//!
//! Ships that lie down make most skylines, and at most half of a fleet lies in the rarer direction.
//! So a small fleet takes two small graphs: one with few ships down, and one, of the transposed
//! board, with few across. On a symmetric board the second may be the first again.
//! There a large fleet is halved too, by the direction of its longest ship, and a skyline has as
//! many ways on as its mirror image, so one node serves for both.

use gridwise_grid::Meter;
use rustc_hash::FxHashMap;

use super::WORD_LIMIT;
use super::graph::{Graph, Sweep};
use super::paths::{Count, Paths};
use crate::partial::Partial;
use crate::tally::Tally;
use crate::{Error, Ship, Touching};

/// With more ships than this, splitting the layouts by direction costs more than it saves.
const MOST_SPLIT: usize = 7;
const MOST_SPLIT_APART: usize = 5;

pub(super) fn count(partial: &Partial, tally: &mut Tally, meter: &mut Meter) -> Result<(), Error> {
    let ways = |length| {
        let places = partial.open.ship_count(length) as f64;
        (0..partial.left.count(length))
            .map(move |placed| (places - placed as f64) / (placed + 1) as f64)
    };
    let bound: f64 = partial.left.lengths().flat_map(ways).product();
    match bound < WORD_LIMIT {
        true => count_in::<u64>(partial, tally, meter),
        false => count_in::<u128>(partial, tally, meter),
    }
}

fn count_in<C: Count + Into<u128>>(
    partial: &Partial,
    tally: &mut Tally,
    meter: &mut Meter,
) -> Result<(), Error> {
    let (layouts, ships) = sum(partial, |_| C::ONE, meter)?;
    if layouts.into() == u128::MAX {
        return Err(Error::Overflow);
    }
    tally.layouts = layouts.into();
    ships.into_iter().for_each(|(ship, layouts)| tally.add(ship, layouts.into()));
    Ok(())
}

/// The weight of all layouts, and of those with each ship, which may be listed twice.
pub(super) fn sum<C: Count>(
    partial: &Partial,
    weight: impl Fn(Ship) -> C,
    meter: &mut Meter,
) -> Result<(C, Vec<(Ship, C)>), Error> {
    let (mut total, mut ships) = (C::default(), Vec::new());
    let is_turnable = is_symmetric(partial, &weight, Ship::transposed);
    let mut sweeps = sweeps(partial, is_turnable);
    let is_doubled =
        is_turnable && matches!(sweeps[..], [one, other] if one.most_down == other.most_down);
    sweeps.truncate(sweeps.len() - usize::from(is_doubled));
    for sweep in sweeps {
        let mirror = |ship: Ship| match sweep.is_transposed {
            true => ship.transposed().mirrored(partial.position.rules().height()).transposed(),
            false => ship.mirrored(partial.position.rules().width()),
        };
        let is_folded = is_symmetric(partial, &weight, mirror);
        let graph = Graph::build(partial, Sweep { is_folded, ..sweep }, size_of::<C>(), meter)?;
        let Some(end) = graph.end else { continue };
        let placed = || graph.ships.iter().map(|&(ship, _)| ship);
        let mut paths = Paths::new(&graph, placed().map(&weight).collect());
        paths.count_forward(meter)?;
        let through = placed().zip(paths.count_backward(end, meter)?);
        if is_folded {
            let through: FxHashMap<Ship, C> = through.collect();
            ships.extend(placed().map(|ship| (ship, through[&ship].mean(through[&mirror(ship)]))));
        } else {
            ships.extend(through);
        }
        total = total.plus(paths.total());
    }
    if is_doubled {
        total = total.plus(total);
        ships.extend(ships.clone().into_iter().map(|(ship, sum)| (ship.transposed(), sum)));
    }
    Ok((total, ships))
}

/// Sweeps that hold each layout once between them. A turnable position is its own transpose.
fn sweeps(partial: &Partial, is_turnable: bool) -> Vec<Sweep> {
    let (width, height) = (partial.position.rules().width(), partial.position.rules().height());
    let long = partial.left.len() - partial.left.count(1);
    let most = if partial.touching() == Touching::Allowed { MOST_SPLIT } else { MOST_SPLIT_APART };
    let longest = partial.left.lengths().last().unwrap_or(1);
    let (whole, turned) = (Sweep::default(), Sweep { is_transposed: true, ..Sweep::default() });
    // Reading along the longer side of a narrow board would cost more than the split saves.
    if (2..=most).contains(&long) && 2 * width.max(height) <= 3 * width.min(height) {
        vec![
            Sweep { most_down: Some(long / 2), ..whole },
            Sweep { most_down: Some((long - 1) / 2), ..turned },
        ]
    } else if is_turnable && longest > 1 && partial.left.count(longest) == 1 {
        [whole, turned].map(|sweep| Sweep { is_longest_across: true, ..sweep }).into()
    } else {
        vec![if width > height { turned } else { whole }]
    }
}

/// Whether the position and the weights are the same in this mirror.
fn is_symmetric<C: Count>(
    partial: &Partial,
    weight: impl Fn(Ship) -> C,
    mirror: impl Fn(Ship) -> Ship,
) -> bool {
    let mut ships = partial.left.lengths().flat_map(|length| partial.open.ships(length));
    partial.hits.is_empty()
        && ships
            .all(|ship| partial.open.holds(mirror(ship)) && weight(ship) == weight(mirror(ship)))
}
