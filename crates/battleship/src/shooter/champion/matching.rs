//! The fewest shots that are sure to find the ship of length 2.
//!
//! Its places are the edges of a graph on the squares, and those shots are a minimum vertex cover.
//! The graph is bipartite, so the cover is as large as a maximum matching (Kőnig). A square is in no
//! minimum cover when some maximum matching leaves it out, and its neighbours are then in all.

use crate::plane::{Bits, SIDE, SQUARES, members};

const NOBODY: u8 = u8::MAX;

pub(super) struct Covers {
    /// The number of squares in a minimum cover.
    pub(super) size: usize,
    pub(super) in_some: Bits,
    pub(super) in_all: Bits,
}

impl Covers {
    /// The covers of the dominoes that lie on `squares`.
    pub(super) fn of(squares: Bits) -> Self {
        let mut matching = Matching { squares, partner: [NOBODY; SQUARES], single: squares };
        let size = members(squares & DARK).filter(|&at| matching.augment(at, &mut 0)).count();
        let (mut in_none, mut in_all) = (0, 0);
        let mut newly_spared = matching.single;
        while newly_spared != 0 {
            in_none |= newly_spared;
            let reached = members(newly_spared).fold(0, |bits, at| bits | NEIGHBORS[at]);
            let newly_needed = reached & squares & !in_all;
            in_all |= newly_needed;
            newly_spared =
                members(newly_needed).fold(0, |bits, at| bits | 1 << matching.partner[at]);
        }
        Self { size, in_some: squares & !in_none, in_all }
    }
}

struct Matching {
    squares: Bits,
    partner: [u8; SQUARES],
    single: Bits,
}

impl Matching {
    /// Finds `square` a partner, moving others along if it must.
    fn augment(&mut self, square: usize, tried: &mut Bits) -> bool {
        let neighbors = NEIGHBORS[square] & self.squares & !*tried;
        *tried |= neighbors;
        let found = members(neighbors & self.single).next().or_else(|| {
            members(neighbors).find(|&taken| self.augment(usize::from(self.partner[taken]), tried))
        });
        let Some(partner) = found else { return false };
        (self.partner[square], self.partner[partner]) = (partner as u8, square as u8);
        self.single &= !(1 << square | 1 << partner);
        true
    }
}

/// One colour of the chessboard.
pub(super) const DARK: Bits = {
    let (mut bits, mut at) = (0, 0);
    while at < SQUARES {
        bits |= (((at / SIDE + at % SIDE) % 2) as Bits) << at;
        at += 1;
    }
    bits
};

static NEIGHBORS: [Bits; SQUARES] = {
    let (mut table, mut at) = ([0; SQUARES], 0);
    while at < SQUARES {
        let square: Bits = 1 << at;
        let west = if at % SIDE > 0 { square >> 1 } else { 0 };
        let east = if at % SIDE < SIDE - 1 { square << 1 } else { 0 };
        table[at] = (west | east | square >> SIDE | square << SIDE) & ((1 << SQUARES) - 1);
        at += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use gridwise_grid::Rng;

    use super::*;

    #[test]
    fn covers_match_a_search_of_every_subset() {
        for seed in 0..40 {
            let rng = &mut Rng::new(seed);
            let corner = (0..16).map(|at| at / 4 * SIDE + 6 + at % 4);
            let chosen: Vec<usize> = corner.filter(|_| rng.chance(0.7)).collect();
            let subset =
                |set: u32| members(set.into()).fold(0, |bits: Bits, at| bits | 1 << chosen[at]);
            let squares = subset((1 << chosen.len()) - 1);
            let is_cover = |shots: &Bits| {
                members(squares & !shots).all(|at| NEIGHBORS[at] & squares & !shots == 0)
            };
            let mut all: Vec<Bits> = (0..1 << chosen.len()).map(subset).filter(is_cover).collect();
            let size = all.iter().map(|shots| shots.count_ones()).min().unwrap();
            all.retain(|shots| shots.count_ones() == size);
            let covers = Covers::of(squares);
            assert_eq!(covers.size, size as usize);
            assert_eq!(covers.in_some, all.iter().fold(0, |a, b| a | b));
            assert_eq!(covers.in_all, all.iter().fold(squares, |a, b| a & b));
        }
    }
}
