//! Which ships have enemies near them: for inspiration (two within distance 4), and for the
//! statistics (one within distance 2).
//!
//! A row of the board is one word, with a bit for each enemy ship. The diamond around a ship is
//! then nine words under nine masks, which depend on the ship's column alone:
//!
//! ```text
//! row y-4   ....#....     hits   = row & mask
//! row y-3   ...###...     twice |= once & hits      a column that is hit again
//!    ...                  once  |= hits
//! row y     ####x####
//!    ...                  two or more:  twice != 0, or once has two bits
//! ```
//!
//! Other rules, and boards too wide for a word or too narrow for the diamond, look at each cell.

use gridwise_grid::Point;

use crate::{Player, PlayerId, Ship, State};

const REACH: usize = 4;
const SPAN: usize = 2 * REACH + 1;
/// How near an enemy must be to count as an encounter in the statistics.
pub(crate) const ENCOUNTER_RADIUS: u32 = 2;

#[derive(Clone, Debug)]
pub(crate) enum Radar {
    Rows(BitRows),
    Cells { inspiring: Vec<Point>, close: Vec<Point> },
}

impl Radar {
    pub(crate) fn new(state: &State) -> Self {
        let (constants, size) = (state.constants(), state.size());
        let usual_rule = constants.inspiration_enabled
            && constants.inspiration_radius == REACH as u32
            && constants.inspiration_ship_count == 2;
        if usual_rule
            && (SPAN as u32..=u64::BITS).contains(&size.width())
            && size.height() >= SPAN as u32
        {
            return Self::Rows(BitRows::new(state));
        }
        Self::by_cells(state)
    }

    fn by_cells(state: &State) -> Self {
        Self::Cells {
            inspiring: state.torus().diamond(state.constants().inspiration_radius).collect(),
            close: state.torus().diamond(ENCOUNTER_RADIUS).collect(),
        }
    }

    /// Sets each ship's inspiration, and tells `visit` whether an enemy ship is close to it.
    #[inline]
    pub(crate) fn sweep(&mut self, state: &mut State, mut visit: impl FnMut(&Ship, bool)) {
        match self {
            Self::Rows(rows) => rows.sweep(&mut state.players, visit),
            Self::Cells { inspiring, close } => {
                for owner in 0..state.players.len() {
                    for index in 0..state.players[owner].ships.len() {
                        let position = state.players[owner].ships[index].position;
                        let inspired =
                            state.constants.inspires(count(state, owner, position, inspiring));
                        let enemy_close = count(state, owner, position, close) > 0;
                        let ship = &mut state.players[owner].ships[index];
                        ship.inspired = inspired;
                        visit(ship, enemy_close);
                    }
                }
            }
        }
    }
}

fn count(state: &State, owner: PlayerId, center: Point, offsets: &[Point]) -> u32 {
    let ships = offsets.iter().filter_map(|&by| state.ship_at(state.torus().shift(center, by)));
    ships.filter(|ship| ship.owner != owner).count() as u32
}

#[derive(Clone, Debug)]
pub(crate) struct BitRows {
    /// For each column, the columns within 0, 1, ... [`REACH`] of it.
    masks: Vec<[u64; REACH + 1]>,
    /// Each player's ships, a word a row.
    fleets: Vec<u64>,
    /// Everyone's ships.
    everyone: Vec<u64>,
    /// One player's enemies, with [`REACH`] wrapped rows more at the top and at the bottom.
    enemies: Vec<u64>,
}

impl BitRows {
    fn new(state: &State) -> Self {
        let (width, height) = (state.size().width() as usize, state.size().height() as usize);
        let within = |x: usize, reach: usize| {
            (x + width - reach..=x + width + reach).fold(0, |mask, x| mask | 1 << (x % width))
        };
        Self {
            masks: (0..width).map(|x| std::array::from_fn(|reach| within(x, reach))).collect(),
            fleets: vec![0; height * state.players.len()],
            everyone: vec![0; height],
            enemies: vec![0; height + 2 * REACH],
        }
    }

    #[inline]
    fn sweep(&mut self, players: &mut [Player], mut visit: impl FnMut(&Ship, bool)) {
        let height = self.everyone.len();
        self.fleets.fill(0);
        self.everyone.fill(0);
        for (player, fleet) in players.iter().zip(self.fleets.chunks_exact_mut(height)) {
            for ship in &player.ships {
                fleet[ship.position.y as usize] |= 1 << ship.position.x;
            }
            self.everyone.iter_mut().zip(fleet).for_each(|(all, own)| *all |= *own);
        }
        for (player, fleet) in players.iter_mut().zip(self.fleets.chunks_exact(height)) {
            let others = self.everyone.iter().zip(fleet).map(|(all, own)| all ^ own);
            self.enemies[REACH..].iter_mut().zip(others).for_each(|(row, bits)| *row = bits);
            self.enemies.copy_within(height..height + REACH, 0);
            self.enemies.copy_within(REACH..2 * REACH, height + REACH);
            for ship in &mut player.ships {
                let rows = &self.enemies[ship.position.y as usize..][..SPAN];
                let masks = &self.masks[ship.position.x as usize];
                ship.inspired = two_within_reach(rows, masks);
                visit(ship, any_close(rows, masks));
            }
        }
    }
}

#[inline]
fn two_within_reach(rows: &[u64], masks: &[u64; REACH + 1]) -> bool {
    let (mut once, mut twice) = (0, 0);
    for (index, row) in rows.iter().enumerate() {
        let hits = row & masks[REACH - index.abs_diff(REACH)];
        twice |= once & hits;
        once |= hits;
    }
    twice | (once & once.wrapping_sub(1)) != 0
}

#[inline]
fn any_close(rows: &[u64], masks: &[u64; REACH + 1]) -> bool {
    let ring = |gap: usize| {
        (rows[REACH - gap] | rows[REACH + gap]) & masks[ENCOUNTER_RADIUS as usize - gap]
    };
    ring(0) | ring(1) | ring(2) != 0
}

#[cfg(test)]
mod tests {
    use gridwise_grid::{Grid, Rng, Size};

    use super::*;

    #[test]
    fn bit_rows_see_what_the_cells_do() {
        let mut rng = Rng::new(1);
        let mut inspired = 0;
        for (width, height) in [(9, 9), (10, 70), (32, 32), (63, 11), (64, 64)] {
            let size = Size::new(width, height).unwrap();
            let mut builder = State::builder(Grid::filled(size, 0));
            for x in 0..3 {
                builder = builder.player(Point::new(x, 0), 0);
            }
            for (id, position) in (0..).zip(size.points()) {
                if rng.chance(0.07) {
                    builder = builder.ship(rng.index(3), id, position, 0);
                }
            }
            let mut state = builder.build().unwrap();
            let [fast, slow] = [Radar::new(&state), Radar::by_cells(&state)].map(|mut radar| {
                let mut seen = Vec::new();
                radar.sweep(&mut state, |ship, close| seen.push((*ship, close)));
                seen
            });
            assert!(matches!(Radar::new(&state), Radar::Rows(_)));
            assert_eq!(fast, slow);
            inspired += fast.iter().filter(|(ship, _)| ship.inspired).count();
        }
        assert!(inspired > 100);
    }
}
