//! The shooters that count no layouts.

use gridwise_grid::Rng;

use super::{Shooter, choose, highest};
use crate::area::Area;
use crate::partial::Partial;
use crate::tally::Tally;
use crate::{Belief, Error, Position, Square};

pub(super) struct Random;

impl Shooter for Random {
    fn aim(&mut self, position: &Position, rng: &mut Rng) -> Result<Square, Error> {
        choose(position, &position.unknown().squares().collect::<Vec<_>>(), rng)
    }
}

pub(super) struct Hunt;

impl Shooter for Hunt {
    fn aim(&mut self, position: &Position, rng: &mut Rng) -> Result<Square, Error> {
        let Survey { partial, certain } = Survey::of(position);
        let unknown = partial.open & position.unknown();
        let over_hits = partial.hits.squares().flat_map(|hit| partial.ships_over(hit));
        let beside_hits = over_hits.flat_map(|ship| ship.squares()).collect::<Area>()
            & partial.hits.neighbors()
            & unknown;
        let is_hit = |at: Option<Square>| at.is_some_and(|square| partial.hits.contains(square));
        let extends_a_line = |square: &Square| {
            let two_hits =
                |(dx, dy)| is_hit(square.offset(dx, dy)) && is_hit(square.offset(2 * dx, 2 * dy));
            [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().any(two_hits)
        };
        let spacing = partial.left.lengths().next().unwrap_or(1);
        let in_line = beside_hits.squares().filter(extends_a_line).collect();
        let on_diagonals =
            unknown.squares().filter(|at| (at.x() + at.y()) % spacing == 0).collect();
        let targets = [certain, in_line, beside_hits, on_diagonals, unknown];
        let first = targets.into_iter().find(|area| !area.is_empty()).unwrap_or_default();
        choose(position, &first.squares().collect::<Vec<_>>(), rng)
    }
}

/// Under a belief, the windows are weighed as in its quick estimate.
pub(super) struct Density(pub(super) Belief);

impl Density {
    /// A window counts this many times more for each hit in it.
    const HIT_WEIGHT: u64 = 40;
    /// More hits than this add nothing, which keeps the sums within a word.
    const MOST_HITS: u32 = 8;
}

impl Shooter for Density {
    fn aim(&mut self, position: &Position, rng: &mut Rng) -> Result<Square, Error> {
        let Survey { partial, certain } = Survey::of(position);
        if !certain.is_empty() {
            return choose(position, &certain.squares().collect::<Vec<_>>(), rng);
        }
        let (rules, unknown) = (position.rules(), Vec::from_iter(position.unknown().squares()));
        if !self.0.is_uniform()
            && let Some(weighed) = self.0.quickly(position)
        {
            let cells = Tally::of_weights(rules, &weighed).cells();
            let best = highest(unknown.iter().map(|&at| (at, cells[at.point()] as u64)));
            if !best.is_empty() {
                return choose(position, &best, rng);
            }
        }
        let mut scores = vec![0; rules.size().area()];
        for length in partial.left.lengths() {
            for window in partial.open.ships(length) {
                let hits = window.squares().filter(|&at| partial.hits.contains(at)).count() as u32;
                if partial.hits.is_empty() || partial.accepts(window) {
                    let weight = Self::HIT_WEIGHT.pow(hits.min(Self::MOST_HITS));
                    let weight = weight * partial.left.count(length) as u64;
                    window.squares().for_each(|square| scores[rules.index(square)] += weight);
                }
            }
        }
        choose(position, &highest(unknown.iter().map(|&at| (at, scores[rules.index(at)]))), rng)
    }
}

/// What follows from the marks without counting.
struct Survey<'a> {
    /// The position without the ships whose places are known.
    partial: Partial<'a>,
    /// The squares of those ships that have not been fired at.
    certain: Area,
}

impl<'a> Survey<'a> {
    fn of(position: &'a Position) -> Self {
        let (partial, known) = Partial::settled(position);
        let squares: Area = known.into_iter().flat_map(|ship| ship.squares()).collect();
        Self { partial, certain: squares & position.unknown() }
    }
}
