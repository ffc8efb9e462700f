//! Random fields to start from.

use gridwise_grid::{Grid, Point, Rng, Size, Wrap};

use super::field::{Field, add_scaled};

/// Noise with the mean and the covariance of `sample`: copies of it, less its mean, laid at every
/// offset with random strengths.
pub(super) fn like(sample: &Field, size: Size, wrap: Wrap, rng: &mut Rng) -> Field {
    let mean = sample.mean();
    let period = |length: u32, more: u32, wraps| (length + if wraps { 0 } else { more }) as usize;
    let width = period(size.width(), sample.size().width(), wrap.x);
    let height = period(size.height(), sample.size().height(), wrap.y);
    // Uniform numbers will do, since each point sums many.
    let scale = (12.0 / sample.size().area() as f64).sqrt();
    let strengths: Vec<f32> =
        (0..width * height).map(|_| ((rng.unit() - 0.5) * scale) as f32).collect();

    let mut field = Field::new(size, sample.channels());
    for (point, values) in size.points().zip(field.points_mut()) {
        let mut total = 0.0;
        for (offset, copied) in sample.size().points().zip(sample.points()) {
            let at = point + offset;
            let strength = strengths[at.y as usize % height * width + at.x as usize % width];
            add_scaled(values, copied, strength);
            total += strength;
        }
        add_scaled(values, &mean, 1.0 - total);
    }
    field
}

/// Disturbs a field where its channels are mixed, so that an enlarged boundary gains new detail.
pub(super) fn roughen(field: &mut Field, strength: f32, rng: &mut Rng) {
    for value in field.points_mut().flatten().filter(|value| (0.05..0.95).contains(*value)) {
        *value += strength * (rng.unit() as f32 - 0.5);
    }
}

/// Rolling hills about `scale` points across, with smaller ones upon them.
///
/// Heights are spread evenly from 0 to 1, so the points below 0.3 are three tenths of all.
pub fn heights(size: Size, wrap: Wrap, scale: f32, rng: &mut Rng) -> Grid<f32> {
    let mut sums = vec![0.0; size.area()];
    let (mut scale, mut strength) = (scale.max(2.0), 1.0);
    while scale >= 2.0 {
        let octave = Octave::new(size, wrap, scale, rng);
        size.points().zip(&mut sums).for_each(|(point, sum)| *sum += strength * octave.at(point));
        (scale, strength) = (scale / 2.1, strength * 0.42);
    }
    let mut order: Vec<(f32, u32)> = sums.into_iter().zip(0..).collect();
    order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    let mut heights = Grid::filled(size, 0.0);
    for (rank, &(_, index)) in order.iter().enumerate() {
        heights.values_mut()[index as usize] = (rank as f32 + 0.5) / order.len() as f32;
    }
    heights
}

/// Perlin's noise: a random slope at each knot of a lattice, blended between them.
struct Octave {
    knots: [usize; 2],
    /// Knots to a point, and where the first point lies among them.
    step: [f32; 2],
    shift: [f32; 2],
    slopes: Vec<[f32; 2]>,
}

impl Octave {
    fn new(size: Size, wrap: Wrap, scale: f32, rng: &mut Rng) -> Self {
        let axes = [(size.width() as f32, wrap.x), (size.height() as f32, wrap.y)];
        let knots =
            axes.map(|(length, wraps)| (length / scale) as usize + if wraps { 1 } else { 3 });
        let step = [0, 1].map(|axis| match axes[axis] {
            (length, true) => knots[axis] as f32 / length,
            _ => 1.0 / scale,
        });
        let mut pair = || [rng.unit() as f32 - 0.5, rng.unit() as f32 - 0.5];
        let shift = pair().map(|shift| shift + 0.5);
        Self { knots, step, shift, slopes: (0..knots[0] * knots[1]).map(|_| pair()).collect() }
    }

    fn at(&self, point: Point) -> f32 {
        let x = point.x as f32 * self.step[0] + self.shift[0];
        let y = point.y as f32 * self.step[1] + self.shift[1];
        let (column, row) = (x as usize, y as usize);
        let (x, y) = (x - column as f32, y - row as f32);
        let from = |right: usize, down: usize| {
            let knot =
                (row + down) % self.knots[1] * self.knots[0] + (column + right) % self.knots[0];
            self.slopes[knot][0] * (x - right as f32) + self.slopes[knot][1] * (y - down as f32)
        };
        let blend = |a: f32, b: f32, t: f32| a + (b - a) * t * t * (3.0 - 2.0 * t);
        blend(blend(from(0, 0), from(1, 0), x), blend(from(0, 1), from(1, 1), x), y)
    }
}
