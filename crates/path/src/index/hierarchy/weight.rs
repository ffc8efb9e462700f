//! The numbers that arcs are weighed in.
//!
//! Floats serve any map. Where all costs are multiples of one *grain*, such as 1 or 0.1, 32-bit
//! integers take half the memory, and that is what a query's time goes by. They lose nothing: a route
//! then costs `a + b√2` grains, and with √2 taken as 47321/33461, two such sums keep their order while
//! their `b`s differ by less than 33461. That is more than the integers can hold.

use std::f64::consts::SQRT_2;
use std::fmt::Debug;
use std::ops::{Add, Sub};

use gridwise_grid::Cell;

use crate::moves::{AnyMoves, BakedMoves, Move};
use crate::{Diagonal, PathMap};

pub(super) trait Weight:
    Copy + Debug + Default + PartialOrd + Add<Output = Self> + Sub<Output = Self>
{
    /// No way, or one too dear to count. The sum of two does not overflow.
    const NONE: Self;

    fn of(scaled_cost: f64) -> Self;

    /// Whether two weights differ by no more than adding in another order can make them.
    fn is_about(self, other: Self) -> bool;

    /// The least sum of two weights at the same place, or [`NONE`](Self::NONE) if that is less.
    fn least_sum(first: &[Self], second: &[Self]) -> Self;

    /// One instruction, where `f64::min` has to mind NaN.
    #[inline(always)]
    fn or_less(self, other: Self) -> Self {
        if self < other { self } else { other }
    }
}

impl Weight for i32 {
    const NONE: Self = i32::MAX / 2;

    #[inline]
    fn of(scaled_cost: f64) -> Self {
        ((scaled_cost + 0.5) as i32).min(Self::NONE)
    }

    #[inline]
    fn is_about(self, other: Self) -> bool {
        self == other
    }

    #[inline(always)]
    fn least_sum(first: &[Self], second: &[Self]) -> Self {
        first.iter().zip(second).map(|(a, b)| a + b).fold(Self::NONE, Self::min)
    }
}

impl Weight for f64 {
    const NONE: Self = f64::INFINITY;

    #[inline]
    fn of(scaled_cost: f64) -> Self {
        scaled_cost
    }

    #[inline]
    fn is_about(self, other: Self) -> bool {
        (self - other).abs() <= self * 1e-14
    }

    /// The compiler vectorises floats only where they are kept in lanes by hand.
    #[inline(always)]
    fn least_sum(first: &[Self], second: &[Self]) -> Self {
        let ((first, first_rest), (second, second_rest)) =
            (first.as_chunks::<8>(), second.as_chunks::<8>());
        let mut least = Self::NONE;
        if !first.is_empty() {
            let mut lanes = [Self::NONE; 8];
            for (a, b) in first.iter().zip(second) {
                lanes = std::array::from_fn(|lane| lanes[lane].or_less(a[lane] + b[lane]));
            }
            least = lanes.into_iter().fold(least, Self::or_less);
        }
        first_rest.iter().zip(second_rest).map(|(a, b)| a + b).fold(least, Self::or_less)
    }
}

/// The most grains in the least cost, unless the grain is 1.
const MOST_GRAINS: u32 = 100;

/// How costs become weights.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    /// The weight of a cost of 1.
    unit: f64,
    /// What all costs are multiples of, if weights are whole.
    grain: f64,
    /// The length of a diagonal.
    diagonal: f64,
}

impl Scale {
    pub(super) fn real(map: &PathMap) -> Self {
        Self { unit: 1.0, grain: 1.0, diagonal: map.diagonal_weight() }
    }

    /// A scale that makes whole weights, if the costs and the length of a diagonal allow one.
    pub(super) fn whole(map: &PathMap) -> Option<Self> {
        const UNIT: f64 = 33461.0;
        let grain = grain(map)?;
        let diagonal = match map.diagonal_cost() {
            _ if map.diagonal() == Diagonal::Never => {
                return Some(Self { unit: 1.0 / grain, grain, diagonal: 2.0 });
            }
            SQRT_2 => 47321.0,
            // As in a search, ties between zigzags and straight lines go to the straight ones.
            1.0 => UNIT + 1.0,
            2.0 => 2.0 * UNIT - 1.0,
            _ => return None,
        };
        Some(Self { unit: UNIT / grain, grain, diagonal: diagonal / UNIT })
    }

    /// Whether these cells, and all portals, have whole weights.
    pub(super) fn suits(self, map: &PathMap, cells: impl Iterator<Item = Cell>) -> bool {
        costs(map, cells).all(|cost| is_multiple(cost, self.grain))
    }

    /// Whether whole weights can count this high.
    pub(super) fn spans(self, cost: f64) -> bool {
        cost * self.unit < f64::from(i32::NONE)
    }

    pub(super) fn moves(self, map: &PathMap) -> BakedMoves<'_> {
        AnyMoves::plain(map).diagonal(self.diagonal).baked().expect("a lattice has a table")
    }

    #[inline]
    pub(super) fn weigh<W: Weight>(self, step: Move) -> W {
        self.weigh_cost(step.cost)
    }

    #[inline]
    pub(super) fn weigh_cost<W: Weight>(self, cost: f64) -> W {
        W::of(cost * self.unit)
    }
}

/// The costs of those of some cells that are open, and of all portals.
fn costs(map: &PathMap, cells: impl Iterator<Item = Cell>) -> impl Iterator<Item = f64> {
    let open = cells.filter(|&cell| map.terrain.is_open(cell));
    open.map(|cell| map.terrain.cost(cell)).chain(map.portals().map(|portal| portal.cost))
}

/// It is 1 if it can be, so that edits can give any whole cost.
fn grain(map: &PathMap) -> Option<f64> {
    if costs(map, map.cells()).all(|cost| is_multiple(cost, 1.0)) {
        return Some(1.0);
    }
    let (least, mut grains) = (map.terrain.least_cost(), 1);
    for cost in costs(map, map.cells()) {
        let mut finer = (grains..=MOST_GRAINS).step_by(grains as usize);
        grains = finer.find(|&grains| is_multiple(cost, least / f64::from(grains)))?;
    }
    Some(least / f64::from(grains)).filter(|&grain| grain > 1e-100)
}

/// To within the rounding of the last digit, as 0.3 is of 0.1.
fn is_multiple(cost: f64, grain: f64) -> bool {
    let count = f64::from((cost / grain + 0.5) as u32);
    (count * grain - cost).abs() <= cost * 2.0 * f64::EPSILON
}

#[derive(Clone, Debug)]
pub(super) struct Weights<W> {
    pub(super) values: Vec<W>,
    pub(super) scale: Scale,
}

/// The first place at which two weights have this sum.
#[inline(always)]
pub(super) fn find_sum<W: Weight>(first: &[W], second: &[W], sum: W) -> Option<usize> {
    first.iter().zip(second).position(|(&a, &b)| a + b == sum)
}
