//! The cells of a map as points.

use gridwise_grid::{Cell, Point, Size3};

use crate::{Error, Result};

/// Where a map's cells lie. The layers of a map that has several follow each other downwards.
#[derive(Clone, Copy, Debug)]
pub struct Plane {
    /// The top left cell.
    pub origin: Point,
    /// The number of columns.
    pub width: u32,
    /// The number of rows, in all layers together.
    pub height: u32,
}

impl Plane {
    /// The plane of a map of this size.
    pub fn new(size: Size3, origin: Point) -> Self {
        Self { origin, width: size.layer().width(), height: size.layer().height() * size.depth() }
    }

    /// The cell at `point`.
    #[inline]
    pub fn cell(self, point: Point) -> Result<Cell> {
        let x = point.x.wrapping_sub(self.origin.x).cast_unsigned();
        let y = point.y.wrapping_sub(self.origin.y).cast_unsigned();
        if x >= self.width || y >= self.height {
            return Err(self.off_map(point));
        }
        Ok(Cell::new(y as usize * self.width as usize + x as usize))
    }

    #[cold]
    fn off_map(self, point: Point) -> Error {
        Error::new(format!("{point} is off the map, which is {}x{}", self.width, self.height))
    }

    /// Where `cell` is.
    #[inline]
    pub fn point(self, cell: Cell) -> Point {
        let index = cell.index() as u32;
        self.origin + Point::new((index % self.width) as i32, (index / self.width) as i32)
    }

    #[inline]
    pub(super) fn points(self, cells: &[Cell]) -> Points<'_> {
        Points { plane: self, cells: cells.iter() }
    }

    /// The cells at `points`, once all are known to be on the map.
    pub(super) fn cells(self, points: &[Point]) -> Result<impl Iterator<Item = Cell>> {
        points.iter().try_for_each(|&point| self.cell(point).map(drop))?;
        Ok(points.iter().filter_map(move |&point| self.cell(point).ok()))
    }
}

/// Some cells, each as a point.
#[derive(Clone, Debug)]
pub struct Points<'a> {
    plane: Plane,
    cells: std::slice::Iter<'a, Cell>,
}

impl Iterator for Points<'_> {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        self.cells.next().map(|&cell| self.plane.point(cell))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.cells.size_hint()
    }
}

impl ExactSizeIterator for Points<'_> {}
