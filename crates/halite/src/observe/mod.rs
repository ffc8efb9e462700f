//! What a network sees: the board from one player's side, whole or as a window around each ship.
//!
//! The board is converted once for each player and turn, with each row continued past its right
//! end by the columns that wrap. A row of any window is then one straight copy:
//!
//! ```text
//!  c d | a b c d | a b       one padded row, for radius 2
//!      [ a b c d   a ]       its part in the window of a ship in column c
//! ```

mod channel;
mod planes;
mod symmetry;

pub use channel::Channel;
use gridwise_grid::{Point, Size};
pub use planes::Planes;
pub use symmetry::Symmetry;

use crate::{Error, MAX_SIDE, PlayerId, State};

/// The most channels in one observation.
const MAX_CHANNELS: u64 = 64;

/// Cuts windows of `[row, column, channel]` values, with a ship in the middle of each. It keeps its
/// buffers, so reuse it from turn to turn.
///
/// ```
/// use gridwise_halite::{Channel, Command, Game, Observer};
///
/// let mut game = Game::builder().build()?;
/// game.step(&[[Command::Spawn]]);
///
/// let mut observer = Observer::new(&[Channel::Owners], 1)?;
/// assert_eq!(observer.windows(game.state(), 0), [0., 0., 0., 0., 1., 0., 0., 0., 0.]);
/// # Ok::<(), gridwise_halite::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Observer {
    radius: usize,
    planes: Planes,
    board: PaddedBoard,
    windows: Vec<f32>,
}

impl Observer {
    /// The radius that gives windows of 33x33.
    pub const DEFAULT_RADIUS: u32 = 16;

    /// An observer of these channels, whose windows reach `radius` cells each way from the ship.
    /// A window that is wider than the board repeats it.
    pub fn new(channels: &[Channel], radius: u32) -> Result<Self, Error> {
        Error::check_range("the radius", radius.into(), 0, (MAX_SIDE / 2).into())?;
        let planes = Planes::new(channels)?;
        let board = PaddedBoard::default();
        Ok(Self { radius: radius as usize, planes, board, windows: Vec::new() })
    }

    /// The channels, in their order in each cell.
    pub fn channels(&self) -> &[Channel] {
        self.planes.channels()
    }

    /// The rows, columns and channels of one window.
    pub fn shape(&self) -> [usize; 3] {
        let side = 2 * self.radius + 1;
        [side, side, self.channels().len()]
    }

    /// The number of values in one window.
    pub fn window_len(&self) -> usize {
        self.shape().iter().product()
    }

    /// The windows of a player's ships, by ascending id, one after another.
    pub fn windows(&mut self, state: &State, player: PlayerId) -> &[f32] {
        let ships = state.players.get(player).map_or(&[][..], |player| &player.ships);
        let length = ships.len() * self.window_len();
        if self.windows.len() < length {
            self.windows.resize(length, 0.0);
        }
        self.look(state, player);
        let window_len = self.window_len();
        for (ship, window) in ships.iter().zip(self.windows.chunks_exact_mut(window_len)) {
            self.board.cut(ship.position, window);
        }
        &self.windows[..length]
    }

    /// Takes in the board from a player's side, for [`write_window`](Self::write_window).
    pub fn look(&mut self, state: &State, player: PlayerId) {
        self.planes.draw(state, player);
        self.board.load(&self.planes, self.radius);
    }

    /// Takes in a board that was stored, which must have this observer's channels.
    pub fn look_at(&mut self, planes: &Planes) -> Result<(), Error> {
        if planes.channels() != self.channels() {
            return Err(Error::OtherChannels);
        }
        self.board.load(planes, self.radius);
        Ok(())
    }

    /// Writes the window around any cell of the board last looked at, into a buffer of your own
    /// that is [`window_len`](Self::window_len) long.
    pub fn write_window(&self, center: Point, window: &mut [f32]) -> Result<(), Error> {
        Error::check_length("the values of a window", window.len(), self.window_len())?;
        let size = self.board.size.ok_or(Error::NothingSeen)?;
        if !size.contains(center) {
            return Err(Error::OffMap { what: "cell", position: center, size });
        }
        self.board.cut(center, window);
        Ok(())
    }
}

/// Scaled values, with `radius` wrapped columns more on each side of every row.
#[derive(Clone, Debug, Default)]
struct PaddedBoard {
    size: Option<Size>,
    radius: usize,
    depth: usize,
    /// The channels in which a window holds its centre's value everywhere.
    flooded: Vec<usize>,
    /// The divisor of each value in a row.
    divisors: Vec<f32>,
    values: Vec<f32>,
}

impl PaddedBoard {
    fn load(&mut self, planes: &Planes, radius: usize) {
        let (size, channels) = (planes.size(), planes.channels());
        let (row_len, margin) = (size.width() as usize * channels.len(), radius * channels.len());
        if self.size != Some(size) {
            *self = Self {
                size: Some(size),
                radius,
                depth: channels.len(),
                flooded: (0..channels.len()).filter(|&at| channels[at] == Channel::Cargo).collect(),
                divisors: channels
                    .iter()
                    .map(|channel| channel.divisor())
                    .cycle()
                    .take(row_len)
                    .collect(),
                values: vec![0.0; (row_len + 2 * margin) * size.height() as usize],
            };
        }
        let padded_rows = self.values.chunks_exact_mut(row_len + 2 * margin);
        for (padded, levels) in padded_rows.zip(planes.levels().chunks_exact(row_len)) {
            let scaled =
                levels.iter().zip(&self.divisors).map(|(&level, by)| f32::from(level) / by);
            padded[margin..].iter_mut().zip(scaled).for_each(|(value, scaled)| *value = scaled);
            repeat_outward(padded, margin, row_len);
        }
    }

    fn cut(&self, center: Point, window: &mut [f32]) {
        let Some(size) = self.size else { return };
        let (side, height) = (2 * self.radius + 1, size.height() as usize);
        let stride = (size.width() as usize + 2 * self.radius) * self.depth;
        let mut y = (center.y - self.radius as i32).rem_euclid(height as i32) as usize;
        for row in window.chunks_exact_mut(side * self.depth) {
            row.copy_from_slice(
                &self.values[y * stride + center.x as usize * self.depth..][..row.len()],
            );
            y = if y + 1 == height { 0 } else { y + 1 };
        }
        for &channel in &self.flooded {
            let own = window[side * side / 2 * self.depth + channel];
            window.chunks_exact_mut(self.depth).for_each(|cell| cell[channel] = own);
        }
    }
}

/// Fills the margins at both ends of `row` by repeating the `period` values between them.
fn repeat_outward(row: &mut [f32], margin: usize, period: usize) {
    for done in (0..margin).step_by(period) {
        let run = period.min(margin - done);
        row.copy_within(margin..margin + run, margin + period + done);
        row.copy_within(margin + period - run..margin + period, margin - done - run);
    }
}
