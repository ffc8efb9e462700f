//! What a network sees: the board from one player's side, whole or as a window around each ship.

mod board;
mod camera;
mod canvas;
mod channel;
mod planes;
mod symmetry;

use board::PaddedBoard;
pub use camera::{Camera, Sample};
pub use channel::Channel;
use gridwise_grid::Point;
pub use planes::Planes;
pub use symmetry::Symmetry;

use crate::{Error, MAX_SIDE, PlayerId, Ship, State};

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
    board: PaddedBoard<f32>,
    windows: Vec<f32>,
}

impl Observer {
    /// The radius that gives windows of 33x33.
    pub const DEFAULT_RADIUS: u32 = 16;

    /// An observer of these channels, whose windows reach `radius` cells each way from the ship.
    /// A window that is wider than the board repeats it.
    pub fn new(channels: &[Channel], radius: u32) -> Result<Self, Error> {
        check_radius(radius)?;
        check_channels(channels)?;
        Ok(Self { board: PaddedBoard::new(channels, radius as usize), windows: Vec::new() })
    }

    /// The channels, in their order in each cell.
    pub fn channels(&self) -> &[Channel] {
        &self.board.channels
    }

    /// The rows, columns and channels of one window.
    pub fn shape(&self) -> [usize; 3] {
        let side = self.board.side();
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

    /// Fills a window of `windows` for each of `slots`, which holds a ship of `player`'s, or is
    /// empty and gets zeros. This is the quickest way to a few windows. It may or may not
    /// [`look`](Self::look) at the board.
    pub fn fill_slots<'a>(
        &mut self,
        state: &State,
        player: PlayerId,
        slots: impl Iterator<Item = Option<&'a Ship>>,
        windows: &mut [f32],
    ) {
        let windows = windows.chunks_exact_mut(self.window_len());
        self.board.fill_slots(state, player, None, slots.zip(windows));
    }

    /// Takes in the board from a player's side, for [`write_window`](Self::write_window).
    pub fn look(&mut self, state: &State, player: PlayerId) {
        self.board.draw(state, player);
    }

    /// Takes in a board that was stored, which must have this observer's channels.
    pub fn look_at(&mut self, planes: &Planes) -> Result<(), Error> {
        if planes.channels() != self.channels() {
            return Err(Error::OtherChannels);
        }
        self.board.load(planes);
        Ok(())
    }

    /// Writes the window around any cell of the board last looked at, into a buffer of your own
    /// that is [`window_len`](Self::window_len) long.
    pub fn write_window(&self, center: impl Into<Point>, window: &mut [f32]) -> Result<(), Error> {
        let center = center.into();
        Error::check_length("the values of a window", window.len(), self.window_len())?;
        let size = self.board.size.ok_or(Error::NothingSeen)?;
        if !size.contains(center) {
            return Err(Error::OffMap { what: "cell", position: center, size });
        }
        self.board.cut(center, window);
        Ok(())
    }
}

fn check_radius(radius: u32) -> Result<(), Error> {
    Error::check_range("the radius", radius.into(), 0, (MAX_SIDE / 2).into())
}

fn check_channels(channels: &[Channel]) -> Result<(), Error> {
    Error::check_range("the number of channels", channels.len() as u64, 1, MAX_CHANNELS)
}
