//! Coordinates and distances on a lattice without walls, quick enough for every offer of a search.
//!
//! Staggered lines are in *doubled* coordinates: half cells along a line, and then the line. A step
//! is then the same sum everywhere.

use gridwise_grid::{AnyTopology, Cell, Stagger};

use super::Shape;

pub(crate) type Coordinates = [i32; 3];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tiling {
    Squares,
    Hexagons,
    Diamonds,
    Cubes,
    /// A graph, on which every distance is 0.
    None,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct OpenGround {
    pub(crate) tiling: Tiling,
    /// Whether the staggered lines are columns, so that coordinates are transposed.
    pub(crate) by_columns: bool,
    /// 1 if line 0 is pushed along.
    first_push: i32,
    width: Divisor,
    height: Divisor,
    pub(crate) extent: Coordinates,
    /// The extent of each axis that wraps, and `i32::MAX` for the others.
    pub(crate) periods: Coordinates,
    wraps: bool,
    /// The cost of getting one side further, and one corner.
    side: f64,
    corner: f64,
}

impl OpenGround {
    pub(super) fn new(shape: &Shape) -> Self {
        let (tiling, stagger) = match shape.topology() {
            AnyTopology::Square(_) => (Tiling::Squares, None),
            AnyTopology::Hex(hex) => (Tiling::Hexagons, Some(hex.stagger())),
            AnyTopology::Diamond(diamond) => (Tiling::Diamonds, Some(diamond.stagger())),
            AnyTopology::Cube(_) => (Tiling::Cubes, None),
            AnyTopology::Graph(_) => (Tiling::None, None),
        };
        let [width, height, depth] = shape.lengths_of_axes();
        let by_columns = stagger.is_some_and(|stagger| !stagger.is_rows());
        let mut extent = [width, height, depth].map(|length| length as i32);
        let mut wraps = [shape.wrap().x, shape.wrap().y, shape.wrap().z];
        if by_columns {
            extent.swap(0, 1);
            wraps.swap(0, 1);
        }
        if stagger.is_some() {
            extent[0] *= 2;
        }
        Self {
            tiling,
            by_columns,
            first_push: matches!(stagger, Some(Stagger::EvenRows | Stagger::EvenColumns)).into(),
            width: Divisor::new(width),
            height: Divisor::new(height),
            extent,
            periods: std::array::from_fn(|axis| if wraps[axis] { extent[axis] } else { i32::MAX }),
            wraps: wraps.contains(&true),
            side: 1.0,
            corner: 2.0,
        }
    }

    /// The same ground at `cost` for a unit of length, with diagonal steps this long if it has any.
    pub(crate) fn priced(self, cost: f64, diagonal: Option<f64>) -> Self {
        let diagonal = diagonal.unwrap_or(2.0);
        Self { side: cost * diagonal.min(1.0), corner: cost * diagonal.min(2.0), ..self }
    }

    #[inline(always)]
    pub(crate) fn locate(&self, cell: Cell) -> Coordinates {
        let (y, x) = self.width.divide(cell.index() as u32);
        match self.tiling {
            Tiling::Squares | Tiling::None => [x as i32, y as i32, 0],
            Tiling::Cubes => {
                let (z, y) = self.height.divide(y);
                [x as i32, y as i32, z as i32]
            }
            Tiling::Hexagons | Tiling::Diamonds => {
                let (along, line) = if self.by_columns { (y, x) } else { (x, y) };
                [2 * along as i32 + ((line as i32 & 1) ^ self.first_push), line as i32, 0]
            }
        }
    }

    /// The cell of a flat lattice at coordinates that lie within its extent.
    pub(crate) fn cell(&self, [along, line]: [i32; 2]) -> Cell {
        let along = if self.tiling == Tiling::Squares { along } else { along / 2 };
        let (x, y) = if self.by_columns { (line, along) } else { (along, line) };
        Cell::new(y as usize * self.width.value as usize + x as usize)
    }

    /// The cost of the shortest way between two cells.
    #[inline]
    pub(crate) fn between(&self, from: Cell, to: Cell) -> f64 {
        self.toward(from, self.locate(to))
    }

    #[inline(always)]
    pub(crate) fn toward(&self, from: Cell, to: Coordinates) -> f64 {
        // Squares come first and apart, so that they take no jump through a table.
        if self.tiling == Tiling::Squares {
            let (y, x) = self.width.divide(from.index() as u32);
            let (x, y) = match self.wraps {
                false => ((x as i32 - to[0]).abs(), (y as i32 - to[1]).abs()),
                true => (self.span(0, x as i32, to), self.span(1, y as i32, to)),
            };
            return self.side * f64::from((x - y).abs()) + self.corner * f64::from(x.min(y));
        }
        let from = self.locate(from);
        let [x, y, z] = [0, 1, 2].map(|axis| self.span(axis, from[axis], to));
        let (sides, corners) = match self.tiling {
            // Each change of line also moves half a cell along it for free.
            Tiling::Hexagons => (y + (x - y).max(0) / 2, 0),
            Tiling::Diamonds => (x.min(y), (x - y).abs() / 2),
            Tiling::Cubes => (x + y + z, 0),
            Tiling::Squares | Tiling::None => (0, 0),
        };
        self.side * f64::from(sides) + self.corner * f64::from(corners)
    }

    /// On unwrapped squares, [`toward`](Self::toward) one cell with no questions asked on the way.
    pub(crate) fn beeline(
        &self,
        [to_x, to_y, _]: Coordinates,
    ) -> Option<impl Fn(u32) -> f64 + Copy + use<>> {
        let Self { width, side, corner, .. } = *self;
        (self.tiling == Tiling::Squares && !self.wraps).then_some(move |from| {
            let (y, x) = width.divide(from);
            let (x, y) = (f64::from(x as i32 - to_x).abs(), f64::from(y as i32 - to_y).abs());
            side * (x - y).abs() + corner * if x < y { x } else { y }
        })
    }

    /// How far a position on an axis is from that of `to`, the short way round.
    #[inline(always)]
    fn span(&self, axis: usize, from: i32, to: Coordinates) -> i32 {
        let direct = (from - to[axis]).abs();
        direct.min(self.periods[axis] - direct)
    }
}

/// A number to divide by, with a product in place of the division.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Divisor {
    value: u32,
    /// 2^63 over the value, rounded up.
    inverse: u64,
}

impl Divisor {
    pub(crate) fn new(value: u32) -> Self {
        Self { value, inverse: (1u64 << 63).div_ceil(value.into()) }
    }

    /// The quotient and the remainder of a number below 2^30.
    #[inline(always)]
    pub(crate) fn divide(self, number: u32) -> (u32, u32) {
        let quotient = ((u128::from(self.inverse) * u128::from(2 * number)) >> 64) as u32;
        (quotient, number - quotient * self.value)
    }
}
