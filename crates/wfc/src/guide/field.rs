//! A picture with any number of channels.

use gridwise_grid::{Grid, Point, Size, Wrap};

/// A few numbers at each point of a rectangle, such as the share of each kind of ground there.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    size: Size,
    channels: usize,
    values: Vec<f32>,
}

/// One of the eight ways to flip or turn a picture. The transposition comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flip {
    /// Rows become columns.
    pub transposed: bool,
    /// Left becomes right.
    pub across: bool,
    /// Top becomes bottom.
    pub down: bool,
}

impl Flip {
    /// All eight, starting with the one that changes nothing.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            across: bits & 1 != 0,
            down: bits & 2 != 0,
            transposed: bits & 4 != 0,
        })
    }

    /// Where a point of a square goes, whose last row and column are `last`.
    pub fn apply(self, point: Point, last: i32) -> Point {
        let Point { x, y } = if self.transposed { point.transposed() } else { point };
        Point::new(if self.across { last - x } else { x }, if self.down { last - y } else { y })
    }
}

impl Field {
    /// A field of zeros, with at least one channel.
    pub fn new(size: Size, channels: usize) -> Self {
        let channels = channels.max(1);
        Self { size, channels, values: vec![0.0; size.area() * channels] }
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// How many numbers each point has.
    pub fn channels(&self) -> usize {
        self.channels
    }

    /// The numbers at a point or, if that is outside, at the nearest one inside.
    #[inline]
    pub fn at(&self, point: Point) -> &[f32] {
        &self.values[self.start(point)..][..self.channels]
    }

    /// Like [`at`](Self::at), to change them.
    #[inline]
    pub fn at_mut(&mut self, point: Point) -> &mut [f32] {
        let start = self.start(point);
        &mut self.values[start..][..self.channels]
    }

    /// The numbers of each point, row by row.
    pub fn points(&self) -> std::slice::ChunksExact<'_, f32> {
        self.values.chunks_exact(self.channels)
    }

    /// Like [`points`](Self::points), to change them.
    pub fn points_mut(&mut self) -> std::slice::ChunksExactMut<'_, f32> {
        self.values.chunks_exact_mut(self.channels)
    }

    /// The mean of each channel.
    pub fn mean(&self) -> Vec<f32> {
        let mut sums = vec![0.0; self.channels];
        for point in self.points() {
            sums.iter_mut().zip(point).for_each(|(sum, &value)| *sum += f64::from(value));
        }
        sums.iter().map(|sum| (sum / self.size.area() as f64) as f32).collect()
    }

    /// At each point, which of the first `kinds` channels is greatest. There are at most 256 kinds.
    pub fn leaders(&self, kinds: usize) -> Grid<u8> {
        Grid::from_fn(self.size, |point| greatest(self.at(point).iter().take(kinds).copied()) as u8)
    }

    /// The same picture at another size: averaged where it shrinks, and blended where it grows.
    pub fn resized(&self, size: Size, wrap: Wrap) -> Self {
        let columns = taps(self.size.width(), size.width(), wrap.x);
        let rows = taps(self.size.height(), size.height(), wrap.y);
        let mut resized = Self::new(size, self.channels);
        for (point, values) in size.points().zip(resized.points_mut()) {
            for &(y, row_weight) in &rows[point.y as usize] {
                for &(x, weight) in &columns[point.x as usize] {
                    add_scaled(values, self.at(Point::new(x, y)), weight * row_weight);
                }
            }
        }
        resized
    }

    #[inline]
    fn start(&self, point: Point) -> usize {
        let x = point.x.clamp(0, self.size.width() as i32 - 1) as usize;
        let y = point.y.clamp(0, self.size.height() as i32 - 1) as usize;
        (y * self.size.width() as usize + x) * self.channels
    }
}

/// For each place on a line of length `to`, the places on one of length `from` that make it up.
fn taps(from: u32, to: u32, wraps: bool) -> Vec<Vec<(i32, f32)>> {
    let step = f64::from(from) / f64::from(to);
    // A box one point wide, laid over points of that width, blends two of them linearly.
    let width = step.max(1.0);
    let of_place = |place: u32| {
        let start = (f64::from(place) + 0.5) * step - width / 2.0;
        let end = start + width;
        let tap = |at: i32| {
            let overlap = end.min(f64::from(at + 1)) - start.max(f64::from(at));
            (if wraps { at.rem_euclid(from as i32) } else { at }, (overlap / width) as f32)
        };
        (start.floor() as i32..end.ceil() as i32).map(tap).collect()
    };
    (0..to).map(of_place).collect()
}

/// `sums += factor * values`.
#[inline]
pub(super) fn add_scaled(sums: &mut [f32], values: &[f32], factor: f32) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}

/// The place of the greatest value, and of equals the first.
#[inline]
pub(super) fn greatest(values: impl IntoIterator<Item = f32>) -> usize {
    let (mut best, mut most) = (0, f32::MIN);
    for (place, value) in values.into_iter().enumerate() {
        if value > most {
            (best, most) = (place, value);
        }
    }
    best
}
