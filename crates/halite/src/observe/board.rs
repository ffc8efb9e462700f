//! The board is drawn once for each player and turn, with each row continued past its right
//! end by the columns that wrap. A row of any window is then one straight copy:
//!
//! ```text
//!  c d | a b c d | a b       one padded row, for radius 2
//!      [ a b c d   a ]       its part in the window of a ship in column c
//! ```
//!
//! A few ships do not pay for a whole board, so a window can also be drawn on its own.

use gridwise_grid::{Point, Size};

use super::canvas::{Canvas, Value, View, clear, halite_value};
use crate::{Channel, Planes, PlayerId, Ship, State};

/// The most ships whose windows are drawn one by one. Each looks at every ship in the game.
const FEW_SHIPS: usize = 8;

/// Scaled values, with `radius` wrapped columns more on each side of every row.
#[derive(Clone, Debug)]
pub(super) struct PaddedBoard<T> {
    pub(super) channels: Vec<Channel>,
    pub(super) radius: usize,
    /// The size of the board that it holds, once it holds one.
    pub(super) size: Option<Size>,
    /// The values in a padded row.
    stride: usize,
    values: Vec<T>,
    scratch: Vec<i16>,
}

impl PaddedBoard<f32> {
    pub(super) fn load(&mut self, planes: &Planes) {
        let (margin, mut values) = (self.resize(planes.size()), planes.values());
        for row in self.values.chunks_exact_mut(self.stride) {
            let inner = &mut row[margin..self.stride - margin];
            inner.iter_mut().zip(&mut values).for_each(|(slot, value)| *slot = value);
        }
        self.pad(margin);
    }
}

impl<T: Value> PaddedBoard<T> {
    pub(super) fn new(channels: &[Channel], radius: usize) -> Self {
        let (channels, values, scratch) = (channels.to_vec(), Vec::new(), Vec::new());
        Self { channels, radius, size: None, stride: 0, values, scratch }
    }

    pub(super) fn draw(&mut self, state: &State, player: PlayerId) {
        let margin = self.resize(state.size());
        let (values, channels) = (&mut self.values[margin..], &self.channels);
        let canvas = Canvas { values, stride: self.stride, channels, view: View::board(state) };
        canvas.draw(state, player, &mut self.scratch);
        self.pad(margin);
    }

    /// Draws the halite, and leaves the other channels clear.
    pub(super) fn draw_halite(&mut self, state: &State) {
        let margin = self.resize(state.size());
        clear(&mut self.values, &self.channels);
        let (values, channels) = (&mut self.values[margin..], &self.channels);
        let canvas = Canvas { values, stride: self.stride, channels, view: View::board(state) };
        canvas.draw_some(state, 0, &mut self.scratch, |channel| channel == Channel::Halite);
        self.pad(margin);
    }

    /// Draws the halite of one cell again, wherever the padding repeats it.
    pub(super) fn redraw_halite(&mut self, state: &State, cell: Point) {
        let (width, depth) = (state.size().width() as usize, self.channels.len());
        let row = &mut self.values[cell.y as usize * self.stride..][..self.stride];
        let value = halite_value(state.halite[cell]);
        let first = (cell.x as usize + self.radius) % width;
        for layer in (0..depth).filter(|&at| self.channels[at] == Channel::Halite) {
            let mut at = first * depth + layer;
            while at < row.len() {
                row[at] = value;
                at += width * depth;
            }
        }
    }

    /// Whether the windows of a player's ships are quicker to draw one by one than to cut.
    pub(super) fn has_few_ships(&self, state: &State, player: PlayerId) -> bool {
        let ships = state.players.get(player).map_or(0, |player| player.ships.len());
        // Drawing and padding the board costs about as much as windows of thrice its area.
        ships <= 1 || ships <= FEW_SHIPS && ships * self.side().pow(2) <= 3 * state.size().area()
    }

    /// Fills a window for each slot, which holds a ship of `player`'s or is empty. A `backdrop` is
    /// a board like this one that has the halite of `state` alone.
    pub(super) fn fill_slots<'a, 'b>(
        &mut self,
        state: &State,
        player: PlayerId,
        backdrop: Option<&Self>,
        slots: impl Iterator<Item = (Option<&'a Ship>, &'b mut [T])>,
    ) where
        T: 'b,
    {
        let alone = self.has_few_ships(state, player);
        if !alone {
            self.draw(state, player);
        }
        for (slot, window) in slots {
            match slot {
                Some(ship) if alone => self.draw_window(state, ship, backdrop, window),
                Some(ship) => self.cut(ship.position, window),
                None => clear(window, &self.channels),
            }
        }
    }

    /// Draws a ship's window straight from the state, and leaves the board as it is.
    fn draw_window(
        &mut self,
        state: &State,
        ship: &Ship,
        backdrop: Option<&Self>,
        window: &mut [T],
    ) {
        let view = View::window(state, ship.position, self.radius);
        let (stride, channels) = (self.side() * self.channels.len(), &self.channels);
        let canvas = Canvas { values: window, stride, channels, view };
        if let Some(backdrop) = backdrop {
            backdrop.copy_rows(ship.position, canvas.values);
            let is_missing = |channel| channel != Channel::Halite;
            canvas.draw_some(state, ship.owner, &mut self.scratch, is_missing);
        } else {
            canvas.draw(state, ship.owner, &mut self.scratch);
        }
        self.spread_cargo(window);
    }

    pub(super) fn cut(&self, center: Point, window: &mut [T]) {
        self.copy_rows(center, window);
        self.spread_cargo(window);
    }

    /// The rows and columns of a window.
    pub(super) fn side(&self) -> usize {
        2 * self.radius + 1
    }

    fn copy_rows(&self, center: Point, window: &mut [T]) {
        let Some(size) = self.size else { return };
        let depth = self.channels.len();
        let (left, height) = (center.x as usize * depth, size.height() as usize);
        let mut y = (center.y - self.radius as i32).rem_euclid(height as i32) as usize;
        for row in window.chunks_exact_mut(self.side() * depth) {
            row.copy_from_slice(&self.values[y * self.stride + left..][..row.len()]);
            y = if y + 1 == height { 0 } else { y + 1 };
        }
    }

    /// The one channel that differs from ship to ship: the middle ship's cargo, everywhere.
    fn spread_cargo(&self, window: &mut [T]) {
        let (side, depth) = (self.side(), self.channels.len());
        for cargo in (0..depth).filter(|&at| self.channels[at] == Channel::Cargo) {
            let own = window[side * side / 2 * depth + cargo];
            window.chunks_exact_mut(depth).for_each(|cell| cell[cargo] = own);
        }
    }

    /// Makes room for a board of `size`, and returns the number of values in a margin.
    fn resize(&mut self, size: Size) -> usize {
        self.size = Some(size);
        self.stride = (size.width() as usize + 2 * self.radius) * self.channels.len();
        self.values.resize(self.stride * size.height() as usize, T::default());
        self.radius * self.channels.len()
    }

    /// Fills the margins at both ends of each row by repeating the values between them.
    fn pad(&mut self, margin: usize) {
        let period = self.stride - 2 * margin;
        for done in (0..margin).step_by(period) {
            let run = period.min(margin - done);
            for row in self.values.chunks_exact_mut(self.stride) {
                row.copy_within(margin..margin + run, margin + period + done);
                row.copy_within(margin + period - run..margin + period, margin - done - run);
            }
        }
    }
}
