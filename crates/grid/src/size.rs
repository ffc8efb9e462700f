//! Extents that are checked once: every side is at least 1, and every cell has a 32-bit id.

use std::fmt;
use std::str::FromStr;

use crate::point::numbers;
use crate::{Cell, Error, Point, Point3};

const TIMES: &[char] = &['x', 'X', '×'];

/// A width and a height, in cells. Written `WxH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u32,
    height: u32,
}

impl Size {
    /// The most cells that a grid or a graph may have.
    pub const MAX_CELLS: usize = 1 << 29;

    /// The size `width` by `height`, unless it is empty or beyond [`Self::MAX_CELLS`].
    pub const fn new(width: u32, height: u32) -> Result<Self, Error> {
        match width as u128 * height as u128 {
            0 => Err(Error::Empty),
            cells if cells > Self::MAX_CELLS as u128 => Err(Error::TooLarge { cells }),
            _ => Ok(Self { width, height }),
        }
    }

    /// Like [`Self::new`], from the lengths of collections.
    pub fn from_lengths(width: usize, height: usize) -> Result<Self, Error> {
        match (width.try_into(), height.try_into()) {
            (Ok(width), Ok(height)) => Self::new(width, height),
            _ if width == 0 || height == 0 => Err(Error::Empty),
            _ => Err(Error::TooLarge { cells: width as u128 * height as u128 }),
        }
    }

    /// The number of columns.
    pub const fn width(self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> u32 {
        self.height
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The size with width and height swapped.
    pub const fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
    }

    /// Whether `point` is one of the cells.
    #[inline]
    pub fn contains(self, point: impl Into<Point>) -> bool {
        let point = point.into();
        (point.x as u32) < self.width && (point.y as u32) < self.height
    }

    /// The id of the cell at `point`, counted row by row.
    #[inline]
    pub fn cell(self, point: impl Into<Point>) -> Option<Cell> {
        let point = point.into();
        if self.contains(point) {
            Some(Cell::new(point.y as usize * self.width as usize + point.x as usize))
        } else {
            None
        }
    }

    /// Where `cell` lies.
    #[inline]
    pub const fn point(self, cell: Cell) -> Point {
        let index = cell.index() as u32;
        Point::new((index % self.width) as i32, (index / self.width) as i32)
    }

    /// Every point, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        let Self { width, height } = self;
        (0..height as i32).flat_map(move |y| (0..width as i32).map(move |x| Point::new(x, y)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{}x{}", self.width, self.height))
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match numbers(text, TIMES)[..] {
            [width, height] => Self::from_lengths(width, height),
            _ => Err(Error::syntax(text, "a size: write WxH, such as 48x32")),
        }
    }
}

/// A stack of equal layers. Written `WxHxD`; `WxH` is read as one layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size3 {
    layer: Size,
    depth: u32,
}

impl Size3 {
    /// `depth` layers of `width` by `height`, unless that is empty or beyond [`Size::MAX_CELLS`].
    pub fn new(width: u32, height: u32, depth: u32) -> Result<Self, Error> {
        let layer = Size::new(width, height)?;
        Size::from_lengths(layer.area(), depth as usize)?;
        Ok(Self { layer, depth })
    }

    /// The size of one layer.
    pub const fn layer(self) -> Size {
        self.layer
    }

    /// The number of layers.
    pub const fn depth(self) -> u32 {
        self.depth
    }

    /// The number of cells.
    pub const fn volume(self) -> usize {
        self.layer.area() * self.depth as usize
    }

    /// The id of the cell at `point`, counted row by row and then layer by layer.
    #[inline]
    pub fn cell(self, point: impl Into<Point3>) -> Option<Cell> {
        let point = point.into();
        let within = self.layer.cell(point.flat()).filter(|_| (point.z as u32) < self.depth)?;
        Some(Cell::new(point.z as usize * self.layer.area() + within.index()))
    }

    /// Where `cell` lies.
    #[inline]
    pub const fn point(self, cell: Cell) -> Point3 {
        let area = self.layer.area();
        self.layer.point(Cell::new(cell.index() % area)).in_layer((cell.index() / area) as i32)
    }
}

impl From<Size> for Size3 {
    fn from(layer: Size) -> Self {
        Self { layer, depth: 1 }
    }
}

impl fmt::Display for Size3 {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.depth {
            1 => self.layer.fmt(f),
            depth => f.pad(&format!("{}x{depth}", self.layer)),
        }
    }
}

impl FromStr for Size3 {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match numbers(text, TIMES)[..] {
            [width, height] => Self::new(width, height, 1),
            [width, height, depth] => Self::new(width, height, depth),
            _ => Err(Error::syntax(text, "a size: write WxH, such as 48x32, or WxHxD with layers")),
        }
    }
}
