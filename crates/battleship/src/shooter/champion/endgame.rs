//! The end of a game in which ships may not touch, played by search.
//!
//! Once few layouts are left, list them. A shot splits them into those that it misses and those
//! that it hits. Squares that all of a set share are then fired at for nothing, and the sinkings
//! that follow split the set again. So the misses to come depend on the set alone.

use rustc_hash::FxHashMap;

use crate::partial::Partial;
use crate::plane::{self, Bits, members};
use crate::{Position, Ship, Square};

/// A bit for each layout.
type Set = u128;

const MOST_BRANCHES: usize = 1500;
const MOST_SETS: usize = 6000;
/// Only this many of the likeliest shots are tried in a set.
const MOST_SHOTS: usize = 4;

/// The square with the fewest misses to come, unless there are too many cases. No square may be
/// certain.
pub(super) fn best(position: &Position) -> Option<Square> {
    let (partial, mut ships) = Partial::settled(position);
    // Ships of one square are found in any order alike.
    if partial.left.lengths().all(|length| length == 1) {
        return None;
    }
    let (mut layouts, mut branches) = (Vec::new(), 0..MOST_BRANCHES);
    list(&partial, None, &mut ships, &mut layouts, &mut branches)?;
    let mut covering = [0; plane::SQUARES];
    for (index, ships) in layouts.iter().enumerate() {
        ships.iter().flat_map(|&ship| members(ship)).for_each(|at| covering[at] |= 1 << index);
    }
    let all = covering.iter().fold(0, |all, set| all | set);
    let doubtful = (0..).zip(covering).filter(|&(_, set)| set != 0 && set != all).collect();
    let mut search = Search { layouts, doubtful, misses: FxHashMap::default() };
    search.best_shot(all).map(|(_, at)| plane::square(at))
}

/// Adds each layout as the squares of its ships. Equal free ships are placed after `previous`.
fn list(
    partial: &Partial,
    previous: Option<Ship>,
    ships: &mut Vec<Ship>,
    layouts: &mut Vec<Vec<Bits>>,
    branches: &mut impl Iterator,
) -> Option<()> {
    branches.next()?;
    let hit = partial.next_hit();
    let choices: Vec<Ship> = match (hit, partial.left.lengths().last()) {
        (Some(hit), _) => partial.ships_over(hit).collect(),
        (None, Some(length)) => {
            let earliest = previous.filter(|ship| ship.length() == length);
            partial.open.ships(length).filter(|&ship| Some(ship) > earliest).collect()
        }
        (None, None) => {
            layouts.push(ships.iter().map(|ship| plane::bits(&ship.squares().collect())).collect());
            return (layouts.len() <= Set::BITS as usize).then_some(());
        }
    };
    for ship in choices {
        ships.push(ship);
        list(&partial.with(ship), hit.is_none().then_some(ship), ships, layouts, branches)?;
        ships.pop();
    }
    Some(())
}

struct Search {
    layouts: Vec<Vec<Bits>>,
    /// Each square that only some layouts cover, with those.
    doubtful: Vec<(usize, Set)>,
    /// For each set, the misses to come, summed over its layouts.
    misses: FxHashMap<Set, u32>,
}

impl Search {
    fn misses(&mut self, set: Set) -> Option<u32> {
        if set.count_ones() < 2 {
            return Some(0);
        }
        if let Some(&misses) = self.misses.get(&set) {
            return Some(misses);
        }
        if self.misses.len() > MOST_SETS {
            return None;
        }
        let squares = |layout: usize| self.layouts[layout].iter().fold(0, |all, ship| all | ship);
        let shared = members(set).fold(Bits::MAX, |shared, layout| shared & squares(layout));
        let sunk = |layout: usize| -> Bits {
            self.layouts[layout].iter().filter(|&ship| ship & !shared == 0).sum()
        };
        let first = sunk(set.trailing_zeros() as usize);
        let alike: Set = members(set).filter(|&it| sunk(it) == first).map(|it| 1 << it).sum();
        let misses = match alike == set {
            true => self.best_shot(set)?.0,
            false => self.misses(alike)? + self.misses(set & !alike)?,
        };
        self.misses.insert(set, misses);
        Some(misses)
    }

    /// Its misses to come, and its square.
    fn best_shot(&mut self, set: Set) -> Option<(u32, usize)> {
        let missed = |&(at, covering): &(usize, Set)| {
            let missed = set & !covering;
            (missed != 0 && missed != set).then(|| (missed.count_ones(), missed, at))
        };
        let mut shots: Vec<_> = self.doubtful.iter().filter_map(missed).collect();
        shots.sort_unstable();
        shots.dedup_by_key(|&mut (_, missed, _)| missed);
        let mut best: Option<(u32, usize)> = None;
        for (count, missed, at) in shots.into_iter().take(MOST_SHOTS) {
            let misses = count + self.misses(missed)? + self.misses(set & !missed)?;
            if best.is_none_or(|(fewest, _)| misses < fewest) {
                best = Some((misses, at));
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rules, Touching};

    /// On a strip of 7, each inner square finds a ship of 2 as often, but only A2, A4 and A6 are
    /// sure to between them.
    #[test]
    fn ties_are_settled_by_the_misses_to_come() {
        let rules = Rules::builder().size("7x1".parse().unwrap()).fleet([2]);
        let position = Position::new(rules.touching(Touching::None).build().unwrap());
        assert_eq!(best(&position).map(|square| square.x() % 2), Some(1));
    }
}
