//! A tile's picture at 8x8, which is enough to tell its colours and what it joins.

use gridwise_grid::Dir;

const SIDE: usize = 8;
/// Ink is at least this opaque. A shadow counts.
const INK: f32 = 80.0;
/// Two sides meet without a seam if all but a few of their pixels differ by less than this.
const SEAM: f32 = 30.0;
const STRAY_PIXELS: usize = 1;

/// Red, green, blue and opacity, from 0 to 255. The colour is already multiplied by the opacity.
pub(super) type Pixel = [f32; 4];

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Thumbnail([Pixel; SIDE * SIDE]);

impl Thumbnail {
    pub(super) const CLEAR: Self = Self([[0.0; 4]; SIDE * SIDE]);

    /// Shrinks a picture, whose pixels are not yet multiplied by their opacity.
    pub(super) fn new(
        width: usize,
        height: usize,
        pixel: impl Fn(usize, usize) -> [u8; 4],
    ) -> Self {
        let span =
            |at: usize, length: usize| at * length / SIDE..((at + 1) * length).div_ceil(SIDE);
        Self(std::array::from_fn(|at| {
            let block =
                span(at / SIDE, height).flat_map(|y| span(at % SIDE, width).map(move |x| (x, y)));
            mean(block.map(|(x, y)| {
                let [red, green, blue, opacity] = pixel(x, y).map(f32::from);
                let share = opacity / 255.0;
                [red * share, green * share, blue * share, opacity]
            }))
        }))
    }

    /// Its own mean colour all over, at full strength.
    pub(super) fn blended(&self) -> Self {
        let color = mean(self.0.into_iter());
        Self([color.map(|channel| channel * 255.0 / color[3].max(1.0)); SIDE * SIDE])
    }

    pub(super) fn over(&self, below: &Self) -> Self {
        Self(std::array::from_fn(|at| {
            let (top, below) = (self.0[at], below.0[at]);
            std::array::from_fn(|channel| top[channel] + below[channel] * (1.0 - top[3] / 255.0))
        }))
    }

    /// The colour towards each corner, clockwise from the top left.
    pub(super) fn corners(&self) -> [Pixel; 4] {
        const REACH: usize = 3;
        const FAR: usize = SIDE - REACH;
        [(0, 0), (FAR, 0), (FAR, FAR), (0, FAR)].map(|(x, y)| {
            mean((0..REACH * REACH).map(|at| self.0[(y + at / REACH) * SIDE + x + at % REACH]))
        })
    }

    /// Whether ink runs on from this picture into the next one in direction `dir`.
    pub(super) fn joins(&self, dir: Dir, next: &Self) -> bool {
        self.facing(dir, next).any(|(own, other)| own[3].min(other[3]) > INK)
    }

    /// Whether the next picture in direction `dir` starts as this one ends.
    pub(super) fn fits(&self, dir: Dir, next: &Self) -> bool {
        differences(self.facing(dir, next), SEAM) <= STRAY_PIXELS
    }

    /// Whether the two have the same background along one side.
    pub(super) fn ends_like(&self, dir: Dir, other: &Self) -> bool {
        differences(self.side(dir.index()).zip(other.side(dir.index())), SEAM) <= 2 * STRAY_PIXELS
    }

    /// Whether it shows some thing on the other, rather than more of the same.
    pub(super) fn stands_out_from(&self, other: &Self) -> bool {
        differences(self.0.into_iter().zip(other.0), 2.0 * SEAM) > 2 * STRAY_PIXELS
    }

    /// Whether some quarter of it is in none of the others, in any of their corners.
    pub(super) fn is_unlike_all(&self, others: &[Self]) -> bool {
        let is_in = |quarter: usize, other: &Self| {
            let differences =
                |its: usize| differences(self.quarter(quarter).zip(other.quarter(its)), 1.5 * SEAM);
            (0..4).any(|its| differences(its) <= 3 * STRAY_PIXELS)
        };
        (0..4).any(|quarter| !others.iter().any(|other| is_in(quarter, other)))
    }

    /// In reading order, as the quarters themselves are.
    fn quarter(&self, quarter: usize) -> impl Iterator<Item = Pixel> {
        const HALF: usize = SIDE / 2;
        let first = quarter / 2 * HALF * SIDE + quarter % 2 * HALF;
        (0..HALF * HALF).map(move |at| self.0[first + at / HALF * SIDE + at % HALF])
    }

    /// Whether it hides most of what lies under one side.
    pub(super) fn covers(&self, dir: Dir) -> bool {
        self.side(dir.index()).filter(|pixel| pixel[3] > 2.0 * INK).count() > SIDE / 2
    }

    fn facing(&self, dir: Dir, next: &Self) -> impl Iterator<Item = (Pixel, Pixel)> {
        self.side(dir.index()).zip(next.side(dir.index() + 2))
    }

    /// In reading order. Sides count clockwise from the top.
    fn side(&self, side: usize) -> impl Iterator<Item = Pixel> {
        const LAST: usize = SIDE - 1;
        (0..SIDE)
            .map(move |at| self.0[[at, at * SIDE + LAST, LAST * SIDE + at, at * SIDE][side % 4]])
    }
}

/// How many of the pairs differ by `gap` in some channel.
fn differences(pairs: impl Iterator<Item = (Pixel, Pixel)>, gap: f32) -> usize {
    pairs.filter(|(own, other)| (0..4).any(|at| (own[at] - other[at]).abs() >= gap)).count()
}

fn mean(pixels: impl Iterator<Item = Pixel>) -> Pixel {
    let (mut sum, mut count) = ([0.0; 4], 0.0_f32);
    for pixel in pixels {
        sum = std::array::from_fn(|channel| sum[channel] + pixel[channel]);
        count += 1.0;
    }
    sum.map(|channel| channel / count.max(1.0))
}
