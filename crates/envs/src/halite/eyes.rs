//! What agents see, in either type of value.

use gridwise_grid::Size;
use gridwise_halite::{Camera, Channel, Game, PlayerId, Ship, State};

use crate::{Buffer, Format, Layer, Result};

/// Draws some channels in some format.
#[derive(Clone)]
pub(super) struct Eyes {
    camera: AnyCamera,
    format: Format,
    depth: usize,
}

#[derive(Clone)]
enum AnyCamera {
    Floats(Camera<f32>),
    Bytes(Camera<u8>),
}

/// Boards of one size, each from the side of one seat, with that seat's ships.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    /// The number of boards, then the axes of each.
    pub shape: [usize; 4],
    /// The boards, one after another.
    pub values: Samples,
    /// Each ship's board, x and y: by board, and then by ascending id.
    pub ships: Vec<[i64; 3]>,
}

/// The values of observations.
#[derive(Clone, Debug, PartialEq)]
pub enum Samples {
    /// In the default [`Format`].
    Floats(Vec<f32>),
    /// In one of bytes.
    Bytes(Vec<u8>),
}

/// Does the same with a camera and a buffer of either type.
macro_rules! either {
    ($cameras:expr, $buffer:expr, |$camera:ident, $values:ident| $work:expr) => {
        match ($cameras, $buffer) {
            (AnyCamera::Floats($camera), Buffer::Floats($values)) => $work,
            (AnyCamera::Bytes($camera), Buffer::Bytes($values)) => $work,
            _ => unreachable!("the buffer's type was checked"),
        }
    };
}

impl Eyes {
    pub(super) fn new(channels: &[Channel], radius: u32, format: Format) -> Result<Self> {
        let camera = match format.bytes {
            true => AnyCamera::Bytes(Camera::new(channels, radius, format.channels_first)?),
            false => AnyCamera::Floats(Camera::new(channels, radius, format.channels_first)?),
        };
        Ok(Self { camera, format, depth: channels.len() })
    }

    /// See [`Camera::forget`].
    pub(super) fn forget(&mut self) {
        match &mut self.camera {
            AnyCamera::Floats(camera) => camera.forget(),
            AnyCamera::Bytes(camera) => camera.forget(),
        }
    }

    pub(super) fn windows<'a>(
        &mut self,
        game: &Game,
        seat: PlayerId,
        slots: impl Iterator<Item = Option<&'a Ship>> + Clone,
        out: Buffer,
    ) {
        either!(&mut self.camera, out, |camera, values| camera.windows(game, seat, slots, values));
    }

    pub(super) fn board(
        &self,
        state: &State,
        seat: PlayerId,
        frame: Size,
        out: Buffer,
    ) -> Result<()> {
        Ok(either!(&self.camera, out, |camera, values| camera.board(state, seat, frame, values))?)
    }

    /// The axes of a board of this size.
    pub(super) fn board_shape(&self, size: Size) -> [usize; 3] {
        self.format.shape(size.height() as usize, size.width() as usize, self.depth)
    }

    /// The boards of these seats, in a group for each run of one size.
    pub(super) fn groups(&self, seats: &[(&State, PlayerId)]) -> Result<Vec<Group>> {
        let runs = seats.chunk_by(|(one, _), (other, _)| one.size() == other.size());
        runs.map(|run| self.group(run)).collect()
    }

    fn group(&self, seats: &[(&State, PlayerId)]) -> Result<Group> {
        let size = seats[0].0.size();
        let (each, [first, second, third]) = (size.area() * self.depth, self.board_shape(size));
        let mut values = Samples::zeros(self.format, seats.len() * each);
        let mut ships = Vec::new();
        for (board, (&(state, seat), out)) in
            (0..).zip(seats.iter().zip(values.buffer().chunks(each)))
        {
            self.board(state, seat, size, out)?;
            let place = |ship: &Ship| [board, ship.position.x.into(), ship.position.y.into()];
            ships.extend(state.player(seat).ships().iter().map(place));
        }
        Ok(Group { shape: [seats.len(), first, second, third], values, ships })
    }
}

impl Samples {
    pub(super) fn zeros(format: Format, length: usize) -> Self {
        if format.bytes { Self::Bytes(vec![0; length]) } else { Self::Floats(vec![0.0; length]) }
    }

    pub(super) fn buffer(&mut self) -> Buffer<'_> {
        match self {
            Self::Floats(values) => Buffer::Floats(values),
            Self::Bytes(values) => Buffer::Bytes(values),
        }
    }
}

/// The channels, with their bounds in any game like one of `games`.
pub(super) fn layers(channels: &[Channel], games: &[Game]) -> Vec<Layer> {
    let layer = |channel: &Channel| {
        let bounds = games.iter().map(|game| channel.bounds(game.state()));
        Layer {
            name: channel.name().into(),
            least: bounds.clone().map(|range| *range.start()).fold(0.0, f32::min),
            most: bounds.map(|range| *range.end()).fold(0.0, f32::max),
            scale: Channel::BYTE_SCALE,
            zero: channel.byte_zero(),
        }
    };
    channels.iter().map(layer).collect()
}
