//! Cells as numbers, and the sums over a whole board that the captain needs each turn.

use std::ops::Range;

use gridwise_grid::{Point, Size};

use crate::{Direction, Torus};

/// The place of staying among the five moves.
pub(super) const STAY: usize = Direction::Stay as usize;

/// A number for each cell, row by row.
pub(super) type Field = Vec<f32>;

/// The geometry of a map, with its steps worked out once.
#[derive(Clone, Debug)]
pub(super) struct Board {
    pub(super) torus: Torus,
    pub(super) width: usize,
    pub(super) height: usize,
    /// Where each of [`Direction::ALL`] leads from each cell.
    moves: Vec<[u32; 5]>,
    /// The distances from column 0, twice over, so that those from any column are a slice.
    column_gaps: Vec<f32>,
}

impl Board {
    pub(super) fn new(size: Size) -> Self {
        let (torus, width) = (Torus::new(size), size.width() as usize);
        let moves = |from| Direction::ALL.map(|way| torus.index(torus.step(from, way)) as u32);
        Self {
            torus,
            width,
            height: size.height() as usize,
            moves: size.points().map(moves).collect(),
            column_gaps: (0..2 * width)
                .map(|x| (x % width).min(width - x % width) as f32)
                .collect(),
        }
    }

    pub(super) fn area(&self) -> usize {
        self.moves.len()
    }

    pub(super) fn cell(&self, point: Point) -> usize {
        self.torus.index(point)
    }

    pub(super) fn point(&self, cell: usize) -> Point {
        Point::new((cell % self.width) as i32, (cell / self.width) as i32)
    }

    /// The cells that the five moves from `cell` end on, in the order of [`Direction::ALL`].
    pub(super) fn moves(&self, cell: usize) -> [usize; 5] {
        self.moves[cell].map(|cell| cell as usize)
    }

    /// How far each column is from that of `point`.
    pub(super) fn column_gaps(&self, point: Point) -> &[f32] {
        &self.column_gaps[self.width - point.x as usize..][..self.width]
    }

    /// The distance and the cells of each row, from that of `point` outward.
    pub(super) fn rows_around(&self, point: Point) -> impl Iterator<Item = (f32, Range<usize>)> {
        (0..self.height).map(move |index| {
            let gap = index.div_ceil(2);
            let y = point.y as usize + if index % 2 == 0 { gap } else { self.height - gap };
            let start = self.width * if y < self.height { y } else { y - self.height };
            (gap as f32, start..start + self.width)
        })
    }

    /// Each cell's distance to the nearest of `sources`.
    pub(super) fn distances(&self, sources: impl IntoIterator<Item = Point>) -> Field {
        let mut field = vec![(self.width + self.height) as f32; self.area()];
        for source in sources {
            for (down, row) in self.rows_around(source) {
                for (nearest, across) in field[row].iter_mut().zip(self.column_gaps(source)) {
                    *nearest = least(*nearest, across + down);
                }
            }
        }
        field
    }

    /// Adds `amount` to the cells within `radius` of `center`.
    pub(super) fn add_diamond(&self, field: &mut [f32], center: Point, radius: u32, amount: f32) {
        for (down, row) in self.rows_around(center).take_while(|&(down, _)| down <= radius as f32) {
            for (count, across) in field[row].iter_mut().zip(self.column_gaps(center)) {
                *count += if across + down <= radius as f32 { amount } else { 0.0 };
            }
        }
    }

    /// For each cell, the sum over all cells of `value * decay ^ distance`.
    ///
    /// The weight is `decay ^ |dx| * decay ^ |dy|`, so the sum is taken down the columns and then
    /// along the rows, each as a running total in both directions: a few steps a cell, however far
    /// the weight reaches.
    pub(super) fn spread(&self, field: &[f32], decay: f32) -> Field {
        let columns = transpose(&spread_down(field, self.width, decay), self.width);
        transpose(&spread_down(&columns, self.height, decay), self.height)
    }

    /// Like [`spread`](Self::spread), as a weighted mean.
    pub(super) fn blur(&self, field: &[f32], decay: f32) -> Field {
        let weight = (1.0 - decay) / (1.0 + decay);
        let mut sums = self.spread(field, decay);
        sums.iter_mut().for_each(|sum| *sum *= weight * weight);
        sums
    }
}

/// `f32::min` without its care for NaN, which keeps a loop from using vector instructions.
#[inline]
pub(super) fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The same for `f32::max`.
#[inline]
pub(super) fn most(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

fn spread_down(field: &[f32], width: usize, decay: f32) -> Field {
    let mut sums = field.to_vec();
    let rows = field.chunks_exact(width);
    carry_along(rows.clone(), sums.chunks_exact_mut(width), width, decay);
    carry_along(rows.rev(), sums.chunks_exact_mut(width).rev(), width, decay);
    sums
}

/// Adds to each of `sums` what reaches it from the rows before. A first lap finds what wraps round.
fn carry_along<'a>(
    rows: impl Iterator<Item = &'a [f32]> + Clone,
    sums: impl Iterator<Item = &'a mut [f32]>,
    width: usize,
    decay: f32,
) {
    let mut carried = vec![0.0; width];
    for row in rows.clone() {
        carried.iter_mut().zip(row).for_each(|(carry, value)| *carry = (*carry + value) * decay);
    }
    for (row, sums) in rows.zip(sums) {
        for ((carry, value), sum) in carried.iter_mut().zip(row).zip(sums) {
            *sum += *carry;
            *carry = (*carry + value) * decay;
        }
    }
}

fn transpose(field: &[f32], width: usize) -> Field {
    let mut turned = vec![0.0; field.len()];
    for (x, column) in turned.chunks_exact_mut(field.len() / width).enumerate() {
        column.iter_mut().zip(field.chunks_exact(width)).for_each(|(to, row)| *to = row[x]);
    }
    turned
}

#[cfg(test)]
mod tests {
    use gridwise_grid::Rng;

    use super::*;

    #[test]
    fn fields_match_their_definitions() {
        let size = Size::new(30, 23).unwrap();
        let (board, mut rng) = (Board::new(size), Rng::new(1));
        let values: Field = size.points().map(|_| rng.unit() as f32).collect();
        let sources = [Point::new(0, 22), Point::new(17, 4)];
        let (sums, distances) = (board.spread(&values, 0.4), board.distances(sources));
        for (cell, point) in size.points().enumerate() {
            let away = |other| board.torus.distance(point, other);
            let terms = size.points().zip(&values);
            let sum: f32 = terms.map(|(at, value)| value * 0.4f32.powi(away(at) as i32)).sum();
            assert!((sums[cell] - sum).abs() < 1e-3, "{point}: {} for {sum}", sums[cell]);
            assert_eq!(distances[cell], away(sources[0]).min(away(sources[1])) as f32);
        }
    }
}
