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

use super::canvas::{Canvas, View};
use crate::{Channel, Planes, PlayerId, Ship, State};

/// Scaled values, with `radius` wrapped columns more on each side of every row.
#[derive(Clone, Debug)]
pub(super) struct PaddedBoard {
    pub(super) channels: Vec<Channel>,
    pub(super) radius: usize,
    /// The size of the board that it holds, once it holds one.
    pub(super) size: Option<Size>,
    /// The values in a padded row.
    stride: usize,
    values: Vec<f32>,
    scratch: Vec<i16>,
}

impl PaddedBoard {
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

    /// Draws a ship's window straight from the state, and leaves the board as it is.
    pub(super) fn draw_window(&mut self, state: &State, ship: &Ship, window: &mut [f32]) {
        let view = View::window(state, ship.position, self.radius);
        let (stride, channels) = ((2 * self.radius + 1) * self.channels.len(), &self.channels);
        let canvas = Canvas { values: window, stride, channels, view };
        canvas.draw(state, ship.owner, &mut self.scratch);
        self.spread_cargo(window);
    }

    pub(super) fn load(&mut self, planes: &Planes) {
        let (margin, mut values) = (self.resize(planes.size()), planes.values());
        for row in self.values.chunks_exact_mut(self.stride) {
            let inner = &mut row[margin..self.stride - margin];
            inner.iter_mut().zip(&mut values).for_each(|(slot, value)| *slot = value);
        }
        self.pad(margin);
    }

    pub(super) fn cut(&self, center: Point, window: &mut [f32]) {
        let Some(size) = self.size else { return };
        let (side, depth) = (2 * self.radius + 1, self.channels.len());
        let (left, height) = (center.x as usize * depth, size.height() as usize);
        let mut y = (center.y - self.radius as i32).rem_euclid(height as i32) as usize;
        for row in window.chunks_exact_mut(side * depth) {
            row.copy_from_slice(&self.values[y * self.stride + left..][..row.len()]);
            y = if y + 1 == height { 0 } else { y + 1 };
        }
        self.spread_cargo(window);
    }

    /// The one channel that differs from ship to ship: the middle ship's cargo, everywhere.
    fn spread_cargo(&self, window: &mut [f32]) {
        let (side, depth) = (2 * self.radius + 1, self.channels.len());
        for cargo in (0..depth).filter(|&at| self.channels[at] == Channel::Cargo) {
            let own = window[side * side / 2 * depth + cargo];
            window.chunks_exact_mut(depth).for_each(|cell| cell[cargo] = own);
        }
    }

    /// Makes room for a board of `size`, and returns the number of values in a margin.
    fn resize(&mut self, size: Size) -> usize {
        self.size = Some(size);
        self.stride = (size.width() as usize + 2 * self.radius) * self.channels.len();
        self.values.resize(self.stride * size.height() as usize, 0.0);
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
