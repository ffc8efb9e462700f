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

use std::ops::Range;

use gridwise_grid::Cell;

use crate::cache::Cache;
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
    /// A bit for each cell of the map, set when one is first asked about.
    seen: Cache<Vec<u64>>,
    cell_count: usize,
    /// The cells that two sectors may both find.
    seams: Vec<Cell>,
    beams: Vec<Beam>,
    disc: Disc,
}

impl PathMap {
    /// Computes a field of view. To compute many without allocating, keep one and [update](View::update) it.
    pub fn view(&self, query: &ViewQuery) -> Result<View, Error> {
        // Growing from nothing would take as long as a small view does.
        let (cells, seams, beams) =
            (Vec::with_capacity(256), Vec::with_capacity(32), Vec::with_capacity(16));
        let mut view = View { cells, seams, beams, ..View::default() };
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
        let seen = self.seen.get(|seen| {
            if seen.len() < self.cell_count.div_ceil(64) {
                *seen = vec![0; self.cell_count.div_ceil(64)];
            }
            self.cells.iter().for_each(|cell| seen[cell.index() / 64] |= 1 << (cell.index() % 64));
        });
        seen.get(cell.index() / 64).is_some_and(|bits| bits >> (cell.index() % 64) & 1 != 0)
    }

    /// Looks again, in the same memory. After an error it holds no cells.
    pub fn update(&mut self, map: &PathMap, query: &ViewQuery) -> Result<(), Error> {
        self.unset_bits();
        self.cells.clear();
        self.cell_count = map.shape.cell_count();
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
        self.cells.push(eye);
        self.seams.clear();
        self.disc.resize(query.radius);
        for (at, &ahead) in steps.iter().enumerate() {
            let across = steps[(at + skip) % steps.len()];
            let sector = Sector { map, eye: ground.locate(eye), ahead, across };
            if map.shape.plain_squares().is_some() {
                self.scan(&PlainSector::new(&sector));
            } else {
                self.scan(&sector);
            }
        }
        self.seams.sort_unstable();
        self.seams.dedup();
        self.cells.append(&mut self.seams);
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
        let mut kept = std::mem::take(&mut self.seams);
        kept.extend(self.cells.iter().filter(|&&cell| test(self, cell)));
        self.unset_bits();
        self.cells.clear();
        self.cells.append(&mut kept);
        self.seams = kept;
    }

    fn unset_bits(&mut self) {
        if self.seen.is_fresh() {
            let seen = self.seen.get_mut();
            self.cells.iter().for_each(|cell| seen[cell.index() / 64] = 0);
        }
    }

    /// A shadow is wider than a cell, so no two beams of a sector touch the same one.
    fn scan(&mut self, sector: &impl Rows) {
        let [from, to] = [sector.first_slope(), 1].map(Edge::from_eye);
        self.beams.push(Beam { row: 0, from, to });
        while let Some(Beam { mut row, mut from, mut to }) = self.beams.pop() {
            // The part of a beam that reaches its last cell goes straight on to the next row.
            'rows: loop {
                (row, from, to) = (row + 1, from.onward(), to.onward());
                let (least, most) = sector.columns(row, &mut self.disc);
                let (mut column, end) = (from.column.max(least), to.last_touched().min(most) + 1);
                while column < end {
                    let wall = sector.skip(row, column..end, true);
                    let lit = column.max(from.first_lit())..wall.min(to.last_lit() + 1);
                    sector.list_clear(self, row, lit);
                    if wall == end {
                        continue 'rows;
                    }
                    if wall > column {
                        self.beams.push(Beam { row, from, to: Edge::before(row, wall) });
                    }
                    column = sector.skip(row, wall + 1..end, false);
                    sector.list(self, row, wall..column);
                    from = Edge::before(row, column);
                }
                break;
            }
        }
    }
}

/// The squares within a radius.
#[derive(Clone, Debug, Default)]
struct Disc {
    radius: f64,
    /// Of the rows from 1 on, as far as they have been asked for.
    half_widths: Vec<i64>,
}

impl Disc {
    fn resize(&mut self, radius: f64) {
        if std::mem::replace(&mut self.radius, radius) != radius {
            self.half_widths.clear();
        }
    }

    /// The last column of a row that is within the radius; negative if there is none. No cell
    /// beyond the radius can shade one within it.
    #[inline(always)]
    fn half_width(&mut self, row: i64) -> i64 {
        if self.half_widths.len() < row as usize {
            let room = self.radius * self.radius - (row * row) as f64;
            self.half_widths.push(if room < 0.0 { -1 } else { room.sqrt().min(row as f64) as i64 });
        }
        self.half_widths[row as usize - 1]
    }
}

/// A line from the eye, followed from row to row as Bresenham's is.
#[derive(Clone, Copy, Debug)]
struct Edge {
    /// The cell of the row at hand that it crosses, and how far from that cell's near side.
    column: i64,
    offset: i64,
    /// What a row adds to the offset, and the width of a cell in the same unit.
    slope: i64,
    width: i64,
}

impl Edge {
    fn from_eye(columns_per_row: i64) -> Self {
        Self { column: 0, offset: 1, slope: 2 * columns_per_row, width: 2 }
    }

    /// The line that passes between a cell and the one before it.
    #[inline(always)]
    fn before(row: i64, column: i64) -> Self {
        Self { column, offset: 0, slope: 2 * column - 1, width: 2 * row }
    }

    #[inline(always)]
    fn onward(self) -> Self {
        let offset = self.offset + self.slope;
        let step = i64::from(offset >= self.width) - i64::from(offset < 0);
        Self { column: self.column + step, offset: offset - step * self.width, ..self }
    }

    /// The first column whose centre is not before it.
    #[inline(always)]
    fn first_lit(self) -> i64 {
        self.column + i64::from(2 * self.offset > self.width)
    }

    /// The last column whose centre is not beyond it.
    #[inline(always)]
    fn last_lit(self) -> i64 {
        self.column - i64::from(2 * self.offset < self.width)
    }

    #[inline(always)]
    fn last_touched(self) -> i64 {
        self.column - i64::from(self.offset == 0)
    }
}

/// The light between two edges, as it leaves a row.
#[derive(Clone, Copy, Debug)]
struct Beam {
    row: i64,
    from: Edge,
    to: Edge,
}

/// The cells of a sector, by row and column.
trait Rows {
    /// Of its first edge, in columns for each row. The other has 1.
    fn first_slope(&self) -> i64;

    /// The first and the last column of a row.
    fn columns(&self, row: i64, disc: &mut Disc) -> (i64, i64);

    fn is_clear(&self, row: i64, column: i64) -> bool;

    /// Adds some cells to a view.
    fn list(&self, view: &mut View, row: i64, columns: Range<i64>);

    /// The same for cells that are clear.
    fn list_clear(&self, view: &mut View, row: i64, columns: Range<i64>) {
        self.list(view, row, columns);
    }

    /// The column after the first of some that are all clear, or all opaque.
    #[inline(always)]
    fn skip(&self, row: i64, columns: Range<i64>, are_clear: bool) -> i64 {
        let end = columns.end;
        columns.into_iter().find(|&column| self.is_clear(row, column) != are_clear).unwrap_or(end)
    }
}

/// The cells at `eye + row * ahead + column * across`, on any flat lattice. Sight goes the short way
/// round a wrapped axis. Along a ragged border it passes places that have no cell, and so no wall.
struct Sector<'a> {
    map: &'a PathMap,
    eye: [i32; 3],
    ahead: [i32; 2],
    across: [i32; 2],
}

/// What lies at a row and a column.
struct Site {
    cell: Option<Cell>,
    /// How far it is beyond a border, or beyond half way round.
    excess: i64,
    is_half_way_round: bool,
}

impl Sector<'_> {
    #[inline(always)]
    fn site(&self, row: i64, column: i64) -> Site {
        let ground = &self.map.ground;
        let (mut at, mut exists, mut excess, mut is_half_way_round) = ([0; 2], true, 0, false);
        for (axis, at) in at.iter_mut().enumerate() {
            let offset = row * i64::from(self.ahead[axis]) + column * i64::from(self.across[axis]);
            let (mut own, extent) =
                (i64::from(self.eye[axis]) + offset, i64::from(ground.extent[axis]));
            if ground.periods[axis] == ground.extent[axis] {
                excess = excess.max(offset.abs() - extent / 2);
                is_half_way_round |= 2 * offset.abs() == extent;
                own = own.rem_euclid(extent);
            } else {
                exists &= (0..extent).contains(&own);
                excess = excess.max(-own).max(own + 1 - extent);
            }
            *at = own as i32;
        }
        Site { cell: exists.then(|| ground.cell(at)), excess, is_half_way_round }
    }
}

impl Rows for Sector<'_> {
    fn first_slope(&self) -> i64 {
        if self.map.ground.tiling == Tiling::Hexagons { 0 } else { -1 }
    }

    fn columns(&self, row: i64, disc: &mut Disc) -> (i64, i64) {
        match self.map.ground.tiling {
            Tiling::Hexagons => (0, if row as f64 <= disc.radius { row } else { -1 }),
            _ => (-disc.half_width(row), disc.half_width(row)),
        }
    }

    fn is_clear(&self, row: i64, column: i64) -> bool {
        const MARGIN: i64 = 2;
        let Site { cell, excess, .. } = self.site(row, column);
        excess <= MARGIN && cell.is_none_or(|cell| self.map.terrain.transparent()[cell.index()])
    }

    fn list(&self, view: &mut View, row: i64, columns: Range<i64>) {
        for column in columns {
            let Site { cell, excess, is_half_way_round } = self.site(row, column);
            let is_seam = is_half_way_round || column == row || column == row * self.first_slope();
            let list = if is_seam { &mut view.seams } else { &mut view.cells };
            list.extend(cell.filter(|_| excess <= 0));
        }
    }
}

/// A sector of unwrapped squares, where rows end at the borders and a cell's index is a sum.
struct PlainSector<'a> {
    clear: &'a [bool],
    eye: i64,
    ahead: i64,
    across: i64,
    /// The cells between the eye and the border ahead, and those on either hand.
    rows: i64,
    left: i64,
    right: i64,
}

impl<'a> PlainSector<'a> {
    fn new(sector: &Sector<'a>) -> Self {
        let ([x, y, _], [width, height, _]) = (sector.eye, sector.map.ground.extent);
        let room = |[dx, dy]: [i32; 2]| match (dx, dy) {
            (1, _) => i64::from(width - 1 - x),
            (-1, _) => i64::from(x),
            (_, 1) => i64::from(height - 1 - y),
            _ => i64::from(y),
        };
        let [rows, left, right] =
            [sector.ahead, sector.across.map(|d| -d), sector.across].map(room);
        let [eye, ahead, across] =
            [[x, y], sector.ahead, sector.across].map(|[x, y]| i64::from(y * width + x));
        Self { clear: sector.map.terrain.transparent(), eye, ahead, across, rows, left, right }
    }

    #[inline(always)]
    fn index(&self, row: i64, column: i64) -> i64 {
        self.eye + row * self.ahead + column * self.across
    }
}

impl Rows for PlainSector<'_> {
    fn first_slope(&self) -> i64 {
        -1
    }

    #[inline(always)]
    fn columns(&self, row: i64, disc: &mut Disc) -> (i64, i64) {
        let half = if row > self.rows { -1 } else { disc.half_width(row) };
        (-half.min(self.left), half.min(self.right))
    }

    #[inline(always)]
    fn is_clear(&self, row: i64, column: i64) -> bool {
        self.clear[self.index(row, column) as usize]
    }

    #[inline(always)]
    fn list(&self, view: &mut View, row: i64, columns: Range<i64>) {
        for column in columns {
            let list = if column.abs() == row { &mut view.seams } else { &mut view.cells };
            list.push(Cell::new(self.index(row, column) as usize));
        }
    }

    /// Two sectors light the same clear cells of their seam, so each takes those of its last edge.
    #[inline(always)]
    fn list_clear(&self, view: &mut View, row: i64, columns: Range<i64>) {
        const BLOCK: usize = 8;
        let first = columns.start.max(1 - row);
        let len = view.cells.len() + (columns.end - first).max(0) as usize;
        let (mut index, across) = (self.index(row, first) as u32, self.across as u32);
        // Most runs are one block, so this loop is easy to guess. What is too many is taken back.
        loop {
            let cell =
                |at: usize| Cell::new(index.wrapping_add(across.wrapping_mul(at as u32)) as usize);
            view.cells.extend_from_slice(&std::array::from_fn::<_, BLOCK, _>(cell));
            index = index.wrapping_add(across.wrapping_mul(BLOCK as u32));
            if view.cells.len() >= len {
                return view.cells.truncate(len);
            }
        }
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
