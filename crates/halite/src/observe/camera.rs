//! Observations of a game under way, in the form that a trainer asks for.
//!
//! With the channels first, each channel is a board of its own, one value deep. In bytes, most of
//! a lone window's cost would be to round its halite, so that is kept on a *backdrop*, of which a
//! turn changes a few cells. A window is then a copy of each row, with the ships drawn over it.

use gridwise_grid::Size;

use super::board::PaddedBoard;
use super::canvas::{Canvas, Value, View, clear};
use super::{check_channels, check_radius};
use crate::{Channel, Error, Game, PlayerId, Ship, State};

/// What an observation is made of: `f32` for values, or `u8` for values
/// [as bytes](Channel::BYTE_SCALE).
pub trait Sample: Value {}

impl Sample for f32 {}
impl Sample for u8 {}

/// Follows one [`Game`], and writes its board or its windows into buffers of your own: as floats or
/// as bytes, and with the channels last or first.
///
/// ```
/// use gridwise_halite::{Camera, Channel, Command, Game};
///
/// let mut game = Game::builder().build()?;
/// game.step(&[[Command::Spawn]]);
///
/// let mut camera = Camera::<u8>::new(&[Channel::Owners, Channel::TurnsLeft], 0, true)?;
/// let mut window = [0; 2];
/// camera.windows(&game, 0, game.state().player(0).ships().iter().map(Some), &mut window);
/// assert_eq!(window[0], 128 + 100);
/// # Ok::<(), gridwise_halite::Error>(())
/// ```
#[derive(Debug)]
pub struct Camera<T> {
    /// One for all channels, or one for each if they come first.
    parts: Vec<Part<T>>,
}

#[derive(Debug)]
struct Part<T> {
    board: PaddedBoard<T>,
    backdrop: Option<PaddedBoard<T>>,
    /// The turn whose halite the backdrop has.
    turn: Option<u32>,
}

impl<T: Sample> Camera<T> {
    /// A camera for these channels, whose windows reach `radius` cells each way. It writes
    /// `[row, column, channel]`, or `[channel, row, column]` with `channels_first`.
    pub fn new(channels: &[Channel], radius: u32, channels_first: bool) -> Result<Self, Error> {
        check_radius(radius)?;
        check_channels(channels)?;
        let groups = channels.chunks(if channels_first { 1 } else { channels.len() });
        Ok(Self { parts: groups.map(|group| Part::new(group, radius as usize)).collect() })
    }

    /// Call this before showing it another game than the last, or a copy that has gone its own way.
    pub fn forget(&mut self) {
        self.parts.iter_mut().for_each(|part| part.turn = None);
    }

    /// Fills a window of `values` for each of `slots`, which holds a ship of `player`'s, or is empty
    /// and shows 0 in every channel.
    pub fn windows<'a>(
        &mut self,
        game: &Game,
        player: PlayerId,
        slots: impl Iterator<Item = Option<&'a Ship>> + Clone,
        values: &mut [T],
    ) {
        let (state, count) = (game.state(), self.parts.len());
        for (index, part) in self.parts.iter_mut().enumerate() {
            if part.board.has_few_ships(state, player) {
                part.catch_up(game);
            }
            let length = part.board.side().pow(2) * part.board.channels.len();
            let windows = values.chunks_exact_mut(count * length);
            let slots = slots.clone().zip(windows.map(|it| &mut it[index * length..][..length]));
            part.board.fill_slots(state, player, part.backdrop.as_ref(), slots);
        }
    }

    /// Fills `values` with the whole board from a player's side, at the top left of a `frame` whose
    /// other cells show 0. It fails if the board does not fit, or `values` is not the frame's length.
    pub fn board(
        &self,
        state: &State,
        player: PlayerId,
        frame: Size,
        values: &mut [T],
    ) -> Result<(), Error> {
        let (size, depth) = (state.size(), self.parts[0].board.channels.len());
        Error::check_range("the map's width", size.width().into(), 1, frame.width().into())?;
        Error::check_range("the map's height", size.height().into(), 1, frame.height().into())?;
        let length = frame.area() * depth;
        Error::check_length("the values of a board", values.len(), self.parts.len() * length)?;
        let (stride, mut scratch) = (frame.width() as usize * depth, Vec::new());
        for (part, values) in self.parts.iter().zip(values.chunks_exact_mut(length)) {
            let channels = &part.board.channels;
            if frame != size {
                clear(values, channels);
            }
            let canvas = Canvas { values, stride, channels, view: View::board(state) };
            canvas.draw(state, player, &mut scratch);
        }
        Ok(())
    }
}

/// A copy starts with empty buffers, which makes it cheap.
impl<T: Sample> Clone for Camera<T> {
    fn clone(&self) -> Self {
        let blank = |part: &Part<T>| Part::new(&part.board.channels, part.board.radius);
        Self { parts: self.parts.iter().map(blank).collect() }
    }
}

impl<T: Sample> Part<T> {
    fn new(channels: &[Channel], radius: usize) -> Self {
        let board = PaddedBoard::new(channels, radius);
        // One of floats is six times the size of the halite itself, and many would crowd the cache.
        let pays = size_of::<T>() == 1 && channels.contains(&Channel::Halite);
        Self { backdrop: pays.then(|| board.clone()), board, turn: None }
    }

    fn catch_up(&mut self, game: &Game) {
        let (state, Some(backdrop)) = (game.state(), &mut self.backdrop) else { return };
        let last = self.turn.replace(state.turn()).filter(|_| backdrop.size == Some(state.size()));
        match last.and_then(|last| state.turn().checked_sub(last)) {
            Some(0) => {}
            Some(1) => {
                game.touched_cells().iter().for_each(|&at| backdrop.redraw_halite(state, at))
            }
            _ => backdrop.draw_halite(state),
        }
    }
}
