use std::sync::LazyLock;

use gridwise_grid::{Point, Size};

use super::MAX_CHANNELS;
use crate::{Channel, Error, Player, PlayerId, State, Symmetry, Torus, generator};

/// The whole board from one player's side, as `[row, column, channel]` levels. It holds all of that
/// player's windows for the turn in a fraction of the space, so it is what a dataset stores.
///
/// ```
/// use gridwise_halite::{Channel, Game, Planes};
///
/// let game = Game::builder().size("32x32".parse()?).build()?;
/// let mut planes = Planes::new(Channel::FULL)?;
/// planes.draw(game.state(), 0);
/// assert_eq!(planes.values().count(), 32 * 32 * 9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Planes {
    channels: Vec<Channel>,
    size: Size,
    levels: Vec<i16>,
}

impl Planes {
    /// Blank planes for these channels, one cell large until they are drawn.
    pub fn new(channels: &[Channel]) -> Result<Self, Error> {
        let size = Size::new(1, 1).expect("one cell is a size");
        Self::from_levels(channels, size, vec![0; channels.len()])
    }

    /// Planes from stored [`levels`](Self::levels).
    pub fn from_levels(channels: &[Channel], size: Size, levels: Vec<i16>) -> Result<Self, Error> {
        Error::check_range("the number of channels", channels.len() as u64, 1, MAX_CHANNELS)?;
        generator::check_size(size)?;
        Error::check_length("the levels of a board", levels.len(), size.area() * channels.len())?;
        Ok(Self { channels: channels.to_vec(), size, levels })
    }

    /// Draws `state` from the side of `player`. One that is not in the game owns nothing.
    pub fn draw(&mut self, state: &State, player: PlayerId) {
        let depth = self.channels.len();
        self.size = state.size();
        self.levels.clear();
        self.levels.resize(self.size.area() * depth, 0);
        for (first, &channel) in self.channels.iter().enumerate() {
            let levels = &mut self.levels[first..];
            Plane { levels, depth, torus: state.torus() }.draw(channel, state, player);
        }
    }

    /// The channels, in their order in each cell.
    pub fn channels(&self) -> &[Channel] {
        &self.channels
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The whole numbers behind the values. One that does not fit is the nearest that does.
    pub fn levels(&self) -> &[i16] {
        &self.levels
    }

    /// Each level divided by its channel's divisor: the whole board as an observation.
    pub fn values(&self) -> impl Iterator<Item = f32> {
        let channels = self.channels.iter().cycle();
        self.levels
            .iter()
            .zip(channels)
            .map(|(&level, channel)| f32::from(level) / channel.divisor())
    }

    /// The board turned or mirrored.
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let (size, depth) = (symmetry.size(self.size), self.channels.len());
        let mut levels = vec![0; self.levels.len()];
        for (point, cell) in self.size.points().zip(self.levels.chunks_exact(depth)) {
            let image = Torus::new(size).index(symmetry.point(point, self.size));
            levels[image * depth..][..depth].copy_from_slice(cell);
        }
        Self { channels: self.channels.clone(), size, levels }
    }
}

/// One channel among the interleaved levels, all 0 at first.
struct Plane<'a> {
    levels: &'a mut [i16],
    depth: usize,
    torus: Torus,
}

impl Plane<'_> {
    fn draw(&mut self, channel: Channel, state: &State, me: PlayerId) {
        let own = state.players.get(me);
        let sign = |owner| if owner == me { 1 } else { -1 };
        let tens = &*TENS;
        match channel {
            Channel::Halite => {
                let cells = self.cells().zip(state.halite.values());
                cells.for_each(|(level, &halite)| *level = tens.of(halite));
            }
            Channel::Ships => state.ships().for_each(|ship| {
                *self.at(ship.position) = sign(ship.owner) * tens.of(ship.cargo);
            }),
            Channel::Structures => {
                for (owner, player) in state.players.iter().enumerate() {
                    player.structures().for_each(|position| *self.at(position) = sign(owner));
                }
            }
            Channel::Owners => {
                state.ships().for_each(|ship| *self.at(ship.position) = sign(ship.owner))
            }
            Channel::Cargo => {
                let ships = own.into_iter().flat_map(Player::ships);
                ships.for_each(|ship| *self.at(ship.position) = level(ship.cargo.into()));
            }
            Channel::TurnsLeft => self.fill(level(state.turns_left().into())),
            Channel::Bank => {
                self.fill(level(own.map_or(0, Player::bank).min(channel.divisor() as u64)))
            }
            Channel::Inspiration => self.draw_inspiration(state, me),
            Channel::Home => own.into_iter().for_each(|player| self.draw_distances(player)),
        }
    }

    fn draw_inspiration(&mut self, state: &State, me: PlayerId) {
        let torus = self.torus;
        for offset in torus.diamond(state.constants.inspiration_radius) {
            for (_, enemy) in state.players.iter().enumerate().filter(|&(id, _)| id != me) {
                for ship in &enemy.ships {
                    let count = self.at(torus.shift(ship.position, offset));
                    *count = count.saturating_add(1);
                }
            }
        }
        self.cells().for_each(|count| *count = state.constants.inspires(*count as u32).into());
    }

    fn draw_distances(&mut self, player: &Player) {
        let torus = self.torus;
        let row_len = torus.size().width() as usize * self.depth;
        self.fill(i16::MAX);
        for structure in player.structures() {
            for (y, row) in (0..).zip(self.levels.chunks_mut(row_len)) {
                for (x, nearest) in (0..).zip(row.iter_mut().step_by(self.depth)) {
                    *nearest = (*nearest).min(torus.distance(Point::new(x, y), structure) as i16);
                }
            }
        }
    }

    fn fill(&mut self, value: i16) {
        self.cells().for_each(|level| *level = value);
    }

    fn cells(&mut self) -> impl Iterator<Item = &mut i16> {
        self.levels.iter_mut().step_by(self.depth)
    }

    fn at(&mut self, position: Point) -> &mut i16 {
        &mut self.levels[self.torus.index(position) * self.depth]
    }
}

fn level(amount: u64) -> i16 {
    amount.try_into().unwrap_or(i16::MAX)
}

static TENS: LazyLock<Tens> =
    LazyLock::new(|| Tens(std::array::from_fn(|amount| Tens::round(amount as u32))));

/// Amounts of halite rounded to tens, with a table for the usual ones.
struct Tens([i16; 2048]);

impl Tens {
    #[inline]
    fn of(&self, amount: u32) -> i16 {
        self.0.get(amount as usize).copied().unwrap_or_else(|| Self::round(amount))
    }

    /// Python's `round(amount / 1000, 2)` in hundredths. A half goes the way in which the double
    /// missed the true quotient, and to the even neighbour only if it did not miss.
    fn round(amount: u32) -> i16 {
        let (tens, units) = (amount / 10, amount % 10);
        let miss = (f64::from(amount) / 1000.0).mul_add(1000.0, -f64::from(amount));
        let up = units > 5 || units == 5 && (miss > 0.0 || miss == 0.0 && tens % 2 == 1);
        level(u64::from(tens) + u64::from(up))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_round_as_their_doubles_print() {
        assert_eq!([5, 15, 25, 45, 125, 995].map(|amount| TENS.of(amount)), [1, 1, 3, 4, 12, 99]);
        for amount in 0..20_000 {
            let printed = format!("{:.2}", f64::from(amount) / 1000.0).replace('.', "");
            assert_eq!(Ok(TENS.of(amount)), printed.parse(), "{amount}");
        }
    }
}
