use std::ops::{Index, IndexMut};

use crate::{Cell, Error, Point, Size};

/// A value for each cell of a rectangle, stored row by row.
///
/// Index it by a [`Point`] or a tuple, or by the [`Cell`] of any flat lattice of the same size. Indexing panics
/// off the grid, as a slice does; [`get`](Self::get) does not.
///
/// ```
/// use gridwise_grid::Grid;
///
/// let grid = Grid::from_rows(["ab", "cd"].map(str::chars))?;
/// assert_eq!(grid[(1, 0)], 'b');
/// assert_eq!(grid.turned().values(), ['c', 'a', 'd', 'b']);
/// # Ok::<(), gridwise_grid::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "crate::saving::SavedGrid<T>"))]
pub struct Grid<T> {
    size: Size,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid that holds `value_at` each point, asked row by row.
    pub fn from_fn(size: Size, value_at: impl FnMut(Point) -> T) -> Self {
        let mut values = Vec::with_capacity(size.area());
        values.extend(size.points().map(value_at));
        Self { size, values }
    }

    /// A grid of `values`, which are given row by row and must fill it exactly.
    pub fn from_vec(size: Size, values: Vec<T>) -> Result<Self, Error> {
        if values.len() != size.area() {
            return Err(Error::WrongLength { expected: size.area(), found: values.len() });
        }
        Ok(Self { size, values })
    }

    /// A grid of `rows`, which must be equally long.
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
    ) -> Result<Self, Error> {
        let (mut values, mut width, mut height) = (Vec::new(), 0, 0);
        for row in rows {
            values.extend(row);
            let found = values.len() - width * height;
            if height > 0 && found != width {
                return Err(Error::Ragged { row: height, expected: width, found });
            }
            (width, height) = (found, height + 1);
        }
        Ok(Self { size: Size::from_lengths(width, height)?, values })
    }

    /// Its width and height.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The value at `point`, if that is on the grid.
    #[inline]
    pub fn get(&self, point: impl Into<Point>) -> Option<&T> {
        self.size.cell(point).map(|cell| &self[cell])
    }

    /// The value at `point`, to change, if that is on the grid.
    #[inline]
    pub fn get_mut(&mut self, point: impl Into<Point>) -> Option<&mut T> {
        self.size.cell(point).map(|cell| &mut self[cell])
    }

    /// All values, row by row.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// All values, row by row, to change.
    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// All values, row by row, without the grid.
    pub fn into_values(self) -> Vec<T> {
        self.values
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> + DoubleEndedIterator {
        self.values.chunks_exact(self.size.width() as usize)
    }

    /// Each point with its value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Point, &T)> {
        self.size.points().zip(&self.values)
    }

    /// A grid of the same size, with each value converted.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, values: self.values.iter().map(convert).collect() }
    }
}

impl<T: Clone> Grid<T> {
    /// A grid that holds `value` everywhere.
    pub fn filled(size: Size, value: T) -> Self {
        Self { size, values: vec![value; size.area()] }
    }

    /// The grid turned a quarter clockwise.
    pub fn turned(&self) -> Self {
        let bottom = self.size.height() as i32 - 1;
        Self::from_fn(self.size.transposed(), |to| self[Point::new(to.y, bottom - to.x)].clone())
    }

    /// The grid with left and right swapped.
    pub fn mirrored(&self) -> Self {
        let values = self.rows().flat_map(|row| row.iter().rev().cloned()).collect();
        Self { size: self.size, values }
    }

    /// The grid with rows and columns swapped.
    pub fn transposed(&self) -> Self {
        Self::from_fn(self.size.transposed(), |to| self[to.transposed()].clone())
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.values[cell.index()]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.values[cell.index()]
    }
}

impl<T, P: Into<Point>> Index<P> for Grid<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, point: P) -> &T {
        &self[cell_on(self.size, point.into())]
    }
}

impl<T, P: Into<Point>> IndexMut<P> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, point: P) -> &mut T {
        let cell = cell_on(self.size, point.into());
        &mut self[cell]
    }
}

#[inline]
#[track_caller]
fn cell_on(size: Size, point: Point) -> Cell {
    let Some(cell) = size.cell(point) else { panic!("{point} is off a {size} grid") };
    cell
}
