//! Parts of a grid. They are copied in runs along each row, and may be wider than the grid itself.

use crate::{Error, Grid, Point, Size, Wrap};

impl<T: Clone> Grid<T> {
    /// The square of side `2 * radius + 1` that has `center` in its middle.
    ///
    /// The grid repeats along the axes in `wrap`, and `padding` lies past its other edges.
    ///
    /// ```
    /// use gridwise_grid::{Grid, Point, Wrap};
    ///
    /// let grid = Grid::from_rows(["ab", "cd"].map(str::chars))?;
    /// let window = grid.window(Point::new(0, 0), 1, Wrap::X, '#')?;
    /// assert_eq!(window, Grid::from_rows(["###", "bab", "dcd"].map(str::chars))?);
    /// # Ok::<(), gridwise_grid::Error>(())
    /// ```
    pub fn window(
        &self,
        center: impl Into<Point>,
        radius: u32,
        wrap: Wrap,
        padding: T,
    ) -> Result<Self, Error> {
        let side = 2 * radius as usize + 1;
        let size = Size::from_lengths(side, side)?;
        Ok(self.part(center.into() - Point::new(radius as i32, radius as i32), size, wrap, padding))
    }

    /// The rectangle of `size` whose top left cell is `corner`, wrapped or padded like a
    /// [`window`](Self::window).
    pub fn part(&self, corner: impl Into<Point>, size: Size, wrap: Wrap, padding: T) -> Self {
        let corner = corner.into();
        let mut part = Self::filled(size, padding);
        let (width, height) = (self.size().width() as usize, i64::from(self.size().height()));
        let rows = part.values_mut().chunks_exact_mut(size.width() as usize);
        for (y, into) in (i64::from(corner.y)..).zip(rows) {
            let y = if wrap.y { y.rem_euclid(height) } else { y };
            if (0..height).contains(&y) {
                let row = &self.values()[y as usize * width..][..width];
                if wrap.x { copy_repeated(row, corner.x, into) } else { copy(row, corner.x, into) }
            }
        }
        part
    }
}

impl<T> Grid<T> {
    /// The top left cell and the size of the least rectangle around the values that `matter`.
    pub fn bounds(&self, mut matter: impl FnMut(&T) -> bool) -> Option<(Point, Size)> {
        let mut points = self.iter().filter(|(_, value)| matter(value)).map(|(point, _)| point);
        let first = points.next()?;
        let (low, high) = points.fold((first, first), |(low, high), at| {
            (Point::new(low.x.min(at.x), low.y), Point::new(high.x.max(at.x), at.y))
        });
        Some((low, Size::new(high.x.abs_diff(low.x) + 1, high.y.abs_diff(low.y) + 1).ok()?))
    }
}

/// Fills `into` from `row`, repeated without end, starting at its column `left`.
fn copy_repeated<T: Clone>(row: &[T], left: i32, mut into: &mut [T]) {
    let mut start = left.rem_euclid(row.len() as i32) as usize;
    while !into.is_empty() {
        let (run, rest) = into.split_at_mut(into.len().min(row.len() - start));
        run.clone_from_slice(&row[start..start + run.len()]);
        (start, into) = (0, rest);
    }
}

/// Copies what `row` shares with `into`, which starts at its column `left`.
fn copy<T: Clone>(row: &[T], left: i32, into: &mut [T]) {
    let (skipped, padded) = (left.max(0) as usize, left.min(0).unsigned_abs() as usize);
    if let (Some(row), Some(into)) = (row.get(skipped..), into.get_mut(padded..)) {
        let shared = row.len().min(into.len());
        into[..shared].clone_from_slice(&row[..shared]);
    }
}
