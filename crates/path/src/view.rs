//! Fields of view, by symmetric shadowcasting (Albert Ford).
//!
//! The plane round the eye is cut into sectors, four for squares and six for hexagons, and each is
//! scanned row by row outward. A *beam* is the part of a row between two slopes. A wall shades the
//! width of its cell, so it narrows or splits the beam for the next row. A wall is seen if any light
//! falls on it, and a clear cell if its centre is lit. So two clear cells see each other or neither does.
//!
//! ```text
//!   . . .       . . .      row 4: two beams
//!     . . . #   . .
//!       . . . # .
//!         . . .            row 1: one beam
//!           @
//! ```

use gridwise_grid::Cell;

use crate::error::not_negative;
use crate::map::{OpenGround, Tiling};
use crate::{Error, PathMap, Place};

/// Who is looking: from where, how far, and which way.
#[derive(Clone, Copy, Debug)]
pub struct ViewQuery {
    from: Place,
    radius: f64,
    cone: Option<(f64, f64)>,
}

impl ViewQuery {
    /// All round, as far as the map goes.
    pub fn new(from: impl Into<Place>) -> Self {
        Self { from: from.into(), radius: f64::INFINITY, cone: None }
    }

    /// Leaves out the cells whose centres are further than this: in a straight line on squares, and
    /// in steps on hexagons.
    pub fn radius(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    /// Leaves out the cells whose centres lie outside a cone. Both are in degrees: its bearing
    /// clockwise from the top of the map, and its whole width.
    pub fn cone(self, bearing: f64, width: f64) -> Self {
        Self { cone: Some((bearing, width)), ..self }
    }
}

/// The cells that can be seen from one: itself, the clear cells, and the opaque ones that bound them.
///
/// ```
/// use gridwise_grid::{Size, Square};
/// use gridwise_path::{PathMap, ViewQuery};
///
/// let mut map = PathMap::new(Square::eight(Size::new(9, 1)?));
/// map.set_walls([(2, 0), (5, 0)], true)?;
/// map.set_opaque((2, 0), false)?; // a window
/// let view = map.view(&ViewQuery::new((0, 0)))?;
/// assert!(view.contains(map.cell((5, 0))?) && !view.contains(map.cell((6, 0))?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct View {
    cells: Vec<Cell>,
    /// A bit for each cell of the map.
    seen: Vec<u64>,
    beams: Vec<Beam>,
}

impl PathMap {
    /// Computes a field of view. To compute many without allocating, keep one and [update](View::update) it.
    pub fn view(&self, query: &ViewQuery) -> Result<View, Error> {
        let mut view = View::default();
        view.update(self, query)?;
        Ok(view)
    }
}

impl View {
    /// The visible cells, each once, with the eye's own first.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Whether a cell is visible.
    pub fn contains(&self, cell: Cell) -> bool {
        self.seen.get(cell.index() / 64).is_some_and(|bits| bits >> (cell.index() % 64) & 1 != 0)
    }

    /// Looks again, in the same memory. After an error it holds no cells.
    pub fn update(&mut self, map: &PathMap, query: &ViewQuery) -> Result<(), Error> {
        self.clear(map.shape.cell_count());
        let (eye, ground) = (map.cell(query.from)?, &map.ground);
        if query.radius != f64::INFINITY {
            not_negative("radius", query.radius)?;
        }
        let cone = query.cone.map(Cone::new).transpose()?;
        // The steps along a sector's rows are those of the next sector, or for hexagons the one after.
        let (steps, skip): (&[[i32; 2]], _) = match ground.tiling {
            Tiling::Squares => (&[[0, -1], [1, 0], [0, 1], [-1, 0]], 1),
            Tiling::Diamonds => (&[[1, -1], [1, 1], [-1, 1], [-1, -1]], 1),
            Tiling::Hexagons => (&[[2, 0], [1, 1], [-1, 1], [-2, 0], [-1, -1], [1, -1]], 2),
            Tiling::Cubes | Tiling::None => {
                let needs = "a flat map of squares, diamonds or hexagons";
                return Err(Error::Unsupported { what: "a field of view", needs });
            }
        };
        self.reveal(eye.index());
        for (at, &ahead) in steps.iter().enumerate() {
            let across = steps[(at + skip) % steps.len()];
            let sector =
                Sector { map, eye: ground.locate(eye), ahead, across, radius: query.radius };
            if map.shape.plain_squares().is_some() {
                sector.cast_plainly(self)
            } else {
                sector.cast(self)
            }
        }
        if map.terrain.has_closed_sides() {
            let is_clear = |cell: Cell| cell == eye || map.terrain.transparent()[cell.index()];
            self.keep(|_, cell| !is_clear(cell) || !map.is_fenced_off(eye, cell));
            // A wall often has closed sides of its own, so it is seen if it bounds a cell that is.
            self.keep(|view, cell| {
                let mut is_seen = is_clear(cell);
                map.shape.for_each_in_ring(cell, 1, |other| {
                    is_seen |= is_clear(other) && view.contains(other)
                });
                is_seen
            });
        }
        if let Some(cone) = cone {
            self.keep(|_, cell| cone.contains(ground, eye, cell));
        }
        Ok(())
    }

    /// Drops the cells that fail a test.
    fn keep(&mut self, test: impl Fn(&Self, Cell) -> bool) {
        let mut cells = std::mem::take(&mut self.cells);
        cells.retain(|&cell| {
            let is_kept = test(self, cell);
            self.seen[cell.index() / 64] ^= u64::from(!is_kept) << (cell.index() % 64);
            is_kept
        });
        self.cells = cells;
    }

    fn clear(&mut self, cell_count: usize) {
        if self.seen.len() < 4 * self.cells.len() {
            self.seen.fill(0);
        } else {
            self.cells.iter().for_each(|cell| self.seen[cell.index() / 64] = 0);
        }
        self.cells.clear();
        if self.seen.len() < cell_count.div_ceil(64) {
            self.seen = vec![0; cell_count.div_ceil(64)];
        }
    }

    #[inline(always)]
    fn reveal(&mut self, index: usize) {
        let (bits, bit) = (&mut self.seen[index / 64], 1 << (index % 64));
        if *bits & bit == 0 {
            *bits |= bit;
            self.cells.push(Cell::new(index));
        }
    }

    /// Scans a sector from the slope `first` to 1. `columns` bounds each row, and `probe` says of a
    /// row and column whether it is clear, and which cell to list for it.
    #[inline(always)]
    fn scan(
        &mut self,
        first: i64,
        columns: impl Fn(i64) -> (i64, i64),
        probe: impl Fn(i64, i64) -> (bool, Option<usize>),
    ) {
        self.beams.push(Beam { row: 1, from: Slope(first, 1), to: Slope(1, 1) });
        while let Some(Beam { row, mut from, to }) = self.beams.pop() {
            // The first and last cells that the beam touches, and whether it misses their centres.
            let first = (2 * row * from.0 + from.1).div_euclid(2 * from.1);
            let last = -(to.1 - 2 * row * to.0).div_euclid(2 * to.1);
            let first_lit = first + i64::from(first * from.1 < row * from.0);
            let last_lit = last - i64::from(last * to.1 > row * to.0);
            let (least, most) = columns(row);
            let (first, last) = (first.max(least), last.min(most));
            let mut column = first;
            while column <= last {
                let run = column;
                while column <= last
                    && let (true, cell) = probe(row, column)
                {
                    if let Some(cell) = cell.filter(|_| (first_lit..=last_lit).contains(&column)) {
                        self.reveal(cell);
                    }
                    column += 1;
                }
                let edge = Slope(2 * column - 1, 2 * row);
                if column > run {
                    self.beams.push(Beam {
                        row: row + 1,
                        from,
                        to: if column > last { to } else { edge },
                    });
                }
                while column <= last
                    && let (false, cell) = probe(row, column)
                {
                    cell.into_iter().for_each(|cell| self.reveal(cell));
                    column += 1;
                }
                from = Slope(2 * column - 1, 2 * row);
            }
        }
    }
}

/// Columns over rows.
#[derive(Clone, Copy, Debug)]
struct Slope(i64, i64);

#[derive(Clone, Copy, Debug)]
struct Beam {
    row: i64,
    from: Slope,
    to: Slope,
}

/// The cells at `eye + row * ahead + column * across`.
struct Sector<'a> {
    map: &'a PathMap,
    eye: [i32; 3],
    ahead: [i32; 2],
    across: [i32; 2],
    radius: f64,
}

impl Sector<'_> {
    /// The last column of a row of squares that is within the radius; negative if there is none.
    /// No cell beyond the radius can shade one within it.
    #[inline]
    fn half_width(&self, row: i64) -> i64 {
        let room = self.radius * self.radius - (row * row) as f64;
        if room < 0.0 { -1 } else { room.sqrt().min(row as f64) as i64 }
    }

    /// For unwrapped squares, where rows end at the borders and a cell's index is a sum.
    fn cast_plainly(&self, view: &mut View) {
        let ([x, y, _], [width, height, _]) = (self.eye, self.map.ground.extent);
        let room = |[dx, dy]: [i32; 2]| match (dx, dy) {
            (1, _) => i64::from(width - 1 - x),
            (-1, _) => i64::from(x),
            (_, 1) => i64::from(height - 1 - y),
            _ => i64::from(y),
        };
        let (rows, left, right) =
            (room(self.ahead), room(self.across.map(|d| -d)), room(self.across));
        let [eye, ahead, across] =
            [[x, y], self.ahead, self.across].map(|[x, y]| i64::from(y * width + x));
        let clear = self.map.terrain.transparent();
        let columns = |row| {
            let half = if row > rows { -1 } else { self.half_width(row) };
            (-half.min(left), half.min(right))
        };
        view.scan(-1, columns, |row, column| {
            let index = (eye + row * ahead + column * across) as usize;
            (clear[index], Some(index))
        });
    }

    /// For any flat lattice. Sight goes the short way round a wrapped axis. Along a ragged border it
    /// passes places that have no cell, and so no wall.
    fn cast(&self, view: &mut View) {
        const MARGIN: i64 = 2;
        let (ground, clear) = (&self.map.ground, self.map.terrain.transparent());
        let is_hexagon = ground.tiling == Tiling::Hexagons;
        let columns = |row: i64| match is_hexagon {
            true => (0, if row as f64 <= self.radius { row } else { -1 }),
            false => (-self.half_width(row), self.half_width(row)),
        };
        view.scan(if is_hexagon { 0 } else { -1 }, columns, |row, column| {
            let (mut at, mut exists, mut excess) = ([0; 2], true, 0);
            for (axis, at) in at.iter_mut().enumerate() {
                let offset =
                    row * i64::from(self.ahead[axis]) + column * i64::from(self.across[axis]);
                let (own, extent) =
                    (i64::from(self.eye[axis]) + offset, i64::from(ground.extent[axis]));
                if ground.periods[axis] == ground.extent[axis] {
                    excess = excess.max(offset.abs() - extent / 2);
                } else {
                    exists &= (0..extent).contains(&own);
                    excess = excess.max(-own).max(own + 1 - extent);
                }
                *at = own.rem_euclid(extent) as i32;
            }
            let cell = exists.then(|| ground.cell(at).index());
            (excess <= MARGIN && cell.is_none_or(|cell| clear[cell]), cell.filter(|_| excess <= 0))
        });
    }
}

#[derive(Clone, Copy)]
struct Cone {
    /// The way it points, to the right and down.
    axis: (f64, f64),
    /// Of half its width.
    cosine: f64,
}

impl Cone {
    fn new((bearing, width): (f64, f64)) -> Result<Self, Error> {
        if !bearing.is_finite() {
            return Err(Error::OutOfRange {
                name: "bearing",
                value: bearing,
                allowed: "a number of degrees",
            });
        }
        if !(0.0..=360.0).contains(&width) {
            return Err(Error::OutOfRange {
                name: "cone",
                value: width,
                allowed: "from 0 to 360 degrees",
            });
        }
        let (sine, cosine) = (bearing % 360.0).to_radians().sin_cos();
        Ok(Self { axis: (sine, -cosine), cosine: (width / 2.0).to_radians().cos() })
    }

    fn contains(&self, ground: &OpenGround, eye: Cell, cell: Cell) -> bool {
        let (from, to) = (ground.locate(eye), ground.locate(cell));
        let [along, lines] = [0, 1].map(|axis| {
            let (direct, period) = (to[axis] - from[axis], ground.periods[axis]);
            f64::from(if direct.abs() > period / 2 {
                direct - direct.signum() * period
            } else {
                direct
            })
        });
        let lines = if ground.tiling == Tiling::Hexagons { lines * 3_f64.sqrt() } else { lines };
        let (x, y) = if ground.by_columns { (lines, along) } else { (along, lines) };
        // The allowance keeps a cell on the very edge inside, however the platform rounds a cosine.
        x * self.axis.0 + y * self.axis.1 >= (self.cosine - 1e-12) * (x * x + y * y).sqrt()
    }
}
