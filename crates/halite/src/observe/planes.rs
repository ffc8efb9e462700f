use gridwise_grid::Size;

use super::canvas::{Canvas, Value, View};
use super::check_channels;
use crate::{Channel, Error, PlayerId, State, Symmetry, Torus, generator};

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
        check_channels(channels)?;
        generator::check_size(size)?;
        Error::check_length("the levels of a board", levels.len(), size.area() * channels.len())?;
        Ok(Self { channels: channels.to_vec(), size, levels })
    }

    /// Draws `state` from the side of `player`. One that is not in the game owns nothing.
    pub fn draw(&mut self, state: &State, player: PlayerId) {
        self.size = state.size();
        self.levels.resize(self.size.area() * self.channels.len(), 0);
        let stride = self.size.width() as usize * self.channels.len();
        let (values, channels) = (&mut self.levels, &self.channels);
        let canvas = Canvas { values, stride, channels, view: View::board(state) };
        canvas.draw(state, player, &mut Vec::new());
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
        self.levels.iter().zip(channels).map(|(&level, channel)| f32::of_level(level, *channel))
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
