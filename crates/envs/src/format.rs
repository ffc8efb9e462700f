//! The forms that an observation can take: floats or bytes, with the channels last or first.

use std::mem;

use serde::Deserialize;

/// How observations are written. By default they are floats, as `[row, column, channel]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Format {
    /// Whether they are bytes, scaled as each [`Layer`] says.
    pub bytes: bool,
    /// Whether they are `[channel, row, column]`.
    pub channels_first: bool,
}

impl Format {
    /// The three axes of a picture, in their order.
    pub fn shape(self, rows: usize, columns: usize, channels: usize) -> [usize; 3] {
        if self.channels_first { [channels, rows, columns] } else { [rows, columns, channels] }
    }

    /// Writes in this format what `draw` writes in the default one.
    pub(crate) fn convert(self, layers: &[Layer], out: Buffer, draw: impl FnOnce(&mut [f32])) {
        match out {
            Buffer::Floats(out) if !self.channels_first => draw(out),
            Buffer::Floats(out) => self.rewrite(layers, out, draw, |_, value| value),
            Buffer::Bytes(out) => self.rewrite(layers, out, draw, Layer::byte),
        }
    }

    fn rewrite<T>(
        self,
        layers: &[Layer],
        out: &mut [T],
        draw: impl FnOnce(&mut [f32]),
        sample: impl Fn(&Layer, f32) -> T,
    ) {
        let (mut values, depth) = (vec![0.0; out.len()], layers.len());
        draw(&mut values);
        let (plane, step) = if self.channels_first { (out.len() / depth, 1) } else { (1, depth) };
        for (index, layer) in layers.iter().enumerate() {
            let slots = out[index * plane..].iter_mut().step_by(step);
            for (slot, cell) in slots.zip(values.chunks_exact(depth)) {
                *slot = sample(layer, cell[index]);
            }
        }
    }
}

/// One channel of an observation.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// Its name.
    pub name: String,
    /// No value is below this.
    pub least: f32,
    /// No value is above this.
    pub most: f32,
    /// As a byte, a value is multiplied by this, rounded, and added to `zero`.
    pub scale: f32,
    /// The byte that stands for 0.
    pub zero: u8,
}

impl Layer {
    /// A channel of values from 0 to 1.
    pub(crate) fn unit(name: impl Into<String>) -> Self {
        Self { name: name.into(), least: 0.0, most: 1.0, scale: 255.0, zero: 0 }
    }

    /// A channel of values from -1 to 1.
    pub(crate) fn signed(name: impl Into<String>) -> Self {
        Self { least: -1.0, scale: 127.0, zero: 128, ..Self::unit(name) }
    }

    fn byte(&self, value: f32) -> u8 {
        (value * self.scale + (f32::from(self.zero) + 0.5)) as u8
    }
}

/// Room for observations.
#[derive(Debug)]
pub enum Buffer<'a> {
    /// For the default [`Format`].
    Floats(&'a mut [f32]),
    /// For one of bytes.
    Bytes(&'a mut [u8]),
}

impl<'a> Buffer<'a> {
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Floats(values) => values.len(),
            Self::Bytes(values) => values.len(),
        }
    }

    /// Its parts of `length` values, of which it must have a whole number.
    pub(crate) fn chunks(mut self, length: usize) -> impl Iterator<Item = Buffer<'a>> {
        fn front<'a, T>(rest: &mut &'a mut [T], length: usize) -> Option<&'a mut [T]> {
            let (front, back) = mem::take(rest).split_at_mut_checked(length)?;
            *rest = back;
            Some(front)
        }
        std::iter::from_fn(move || match &mut self {
            Self::Floats(rest) => front(rest, length).map(Self::Floats),
            Self::Bytes(rest) => front(rest, length).map(Self::Bytes),
        })
    }

    /// The same room, for a while.
    pub(crate) fn borrow(&mut self) -> Buffer<'_> {
        match self {
            Self::Floats(values) => Buffer::Floats(values),
            Self::Bytes(values) => Buffer::Bytes(values),
        }
    }
}
