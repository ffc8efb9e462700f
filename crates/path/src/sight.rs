//! Straight lines between cell centres.
//!
//! A cell is the set of points nearest to its centre, so one rule follows a line on every lattice:
//! it leaves each cell by whichever side it meets first. With steps `e` scaled so that `e·e = 2`,
//! a line along `v` meets the side toward `e` at the time
//!
//! ```text
//! (1 + (steps taken so far)·e) / (v·e)
//! ```
//!
//! All of that is whole numbers. A tie is a line through a corner, which touches the cells on both
//! hands, so then every way round the corner is tried.

use gridwise_grid::{AnyTopology, Cell, Point3, Wrap};

use crate::map::Shape;
use crate::{Error, PathMap, Place};

impl PathMap {
    /// Whether the line between the centres of two cells touches nothing opaque and no closed side, not
    /// even at a corner. The two cells may be opaque themselves. On a wrapped map it goes the short way.
    pub fn line_of_sight(
        &self,
        from: impl Into<Place>,
        to: impl Into<Place>,
    ) -> Result<bool, Error> {
        let (from, to) = (self.cell(from)?, self.cell(to)?);
        let (shape, terrain) = (&self.shape, &self.terrain);
        self.is_in_line(from, to, |cell, side| {
            (cell == to || terrain.transparent()[cell.index()])
                && !terrain.is_closed(cell, shape.opposite(side))
        })
    }

    /// Whether the line between two cells of a lattice touches a closed side.
    pub(crate) fn is_fenced_off(&self, from: Cell, to: Cell) -> bool {
        let enters = |cell, side| !self.terrain.is_closed(cell, self.shape.opposite(side));
        self.is_in_line(from, to, enters) == Ok(false)
    }

    /// Whether the line between two cells `enters` each cell that it touches, heading through a side.
    fn is_in_line(
        &self,
        from: Cell,
        to: Cell,
        enters: impl Fn(Cell, u8) -> bool,
    ) -> Result<bool, Error> {
        let shape = &self.shape;
        let line = Line::new(shape, from, to, shape.wrap())?;
        // Along a ragged border the line passes places that have no cell, and so no wall.
        line.passes(line.start, |point, side| {
            let next = shape.offset(point, side);
            Ok(shape.cell_at(next).is_none_or(|cell| enters(cell, side)).then_some(next))
        })
    }
}

pub(crate) struct Line<'a> {
    shape: &'a Shape,
    start: Point3,
    /// From centre to centre, in steps through a side.
    pub(crate) length: f64,
    /// The sides that the line heads toward, each with `v·e`. Unused ones have 0.
    sides: [(u8, i64); 3],
}

impl<'a> Line<'a> {
    pub(crate) fn new(shape: &'a Shape, from: Cell, to: Cell, wrap: Wrap) -> Result<Self, Error> {
        Self::between(shape, point_of(shape, from)?, point_of(shape, to)?, wrap)
    }

    /// The line of one step from a cell, whether or not that stays on the map.
    pub(crate) fn ahead(shape: &'a Shape, from: Cell, dir: u8) -> Result<Self, Error> {
        let start = point_of(shape, from)?;
        Self::between(shape, start, shape.offset(start, dir), Wrap::NONE)
    }

    fn between(shape: &'a Shape, start: Point3, end: Point3, wrap: Wrap) -> Result<Self, Error> {
        let [width, height, depth] = shape.lengths_of_axes();
        let copies = |wraps, length: u32| {
            [0, -(length as i32), length as i32].into_iter().take(if wraps { 3 } else { 1 })
        };
        let ends = copies(wrap.x, width).flat_map(|x| {
            copies(wrap.y, height).flat_map(move |y| {
                copies(wrap.z, depth).map(move |z| Point3::new(end.x + x, end.y + y, end.z + z))
            })
        });
        let toward = |vector: [(u8, i64); 3], side| {
            vector.iter().map(|&(axis, count)| count * dot(shape, axis, side)).sum::<i64>()
        };
        let vectors = ends.map(|end| steps_between(shape, start, end));
        let squared = |vector: &[(u8, i64); 3]| {
            vector
                .iter()
                .map(|&(axis, count)| i128::from(count) * i128::from(toward(*vector, axis)))
                .sum::<i128>()
        };
        let vector = vectors.min_by_key(squared).unwrap_or_default();
        let mut ahead = (0..shape.sides())
            .map(|side| (side, toward(vector, side)))
            .filter(|&(_, speed)| speed > 0);
        let sides = std::array::from_fn(|_| ahead.next().unwrap_or_default());
        Ok(Self { shape, start, length: (squared(&vector) as f64 / 2.0).sqrt(), sides })
    }

    /// Whether two lines run the same way.
    pub(crate) fn is_along(&self, other: &Self) -> bool {
        let scaled = |line: &Self, by: &Self| {
            line.sides.map(|(side, speed)| (side, i128::from(speed) * i128::from(by.sides[0].1)))
        };
        scaled(self, other) == scaled(other, self)
    }

    /// Whether `cross` lets the line through every side that it touches. From `start` on, it
    /// is given a place and a side, and gives the place beyond.
    pub(crate) fn passes<P: Copy>(
        &self,
        start: P,
        mut cross: impl FnMut(P, u8) -> Result<Option<P>, Error>,
    ) -> Result<bool, Error> {
        let mut sides = self.sides;
        // The six orders of the sides, of which the first wins a tie.
        for order in 0..6 {
            let (mut cell, mut gaps, mut tied) = (start, [1; 3], false);
            loop {
                let mut met =
                    (0..3).filter(|&side| sides[side].1 > 0 && gaps[side] < sides[side].1);
                let Some(mut first) = met.next() else { break };
                for other in met {
                    let time = |side: usize, scale: usize| {
                        i128::from(gaps[side]) * i128::from(sides[scale].1)
                    };
                    tied |= time(other, first) == time(first, other);
                    first = if time(other, first) < time(first, other) { other } else { first };
                }
                let Some(next) = cross(cell, sides[first].0)? else { return Ok(false) };
                cell = next;
                (0..3)
                    .for_each(|side| gaps[side] += dot(self.shape, sides[first].0, sides[side].0));
            }
            if !tied {
                break;
            }
            if order == 2 { sides.reverse() } else { sides.rotate_left(1) }
        }
        Ok(true)
    }
}

fn point_of(shape: &Shape, cell: Cell) -> Result<Point3, Error> {
    shape
        .point(cell)
        .ok_or(Error::Unsupported { what: "a straight line", needs: "a lattice, not a graph" })
}

/// The product of the steps through two sides.
fn dot(shape: &Shape, a: u8, b: u8) -> i64 {
    match shape.topology() {
        AnyTopology::Hex(_) => [2, 1, -1, -2, -1, 1][usize::from(a.abs_diff(b))],
        AnyTopology::Square(_)
        | AnyTopology::Diamond(_)
        | AnyTopology::Cube(_)
        | AnyTopology::Graph(_) => 2 * (i64::from(a == b) - i64::from(a == shape.opposite(b))),
    }
}

/// The way from one point to another, as signed numbers of steps through three sides.
fn steps_between(shape: &Shape, from: Point3, to: Point3) -> [(u8, i64); 3] {
    let coordinates = |point: Point3| match shape.topology() {
        AnyTopology::Hex(hex) => {
            let axial = hex.stagger().to_axial(point.flat());
            [(0, i64::from(axial.q)), (1, i64::from(axial.r)), (0, 0)]
        }
        AnyTopology::Diamond(diamond) => {
            let (x, y) = (i64::from(point.x), i64::from(point.y));
            let push = i64::from(diamond.stagger().is_pushed(point.flat()));
            let (x, y) =
                if diamond.stagger().is_rows() { (2 * x + push, y) } else { (x, 2 * y + push) };
            [(1, (x + y) >> 1), (2, (y - x) >> 1), (0, 0)]
        }
        AnyTopology::Square(_) | AnyTopology::Cube(_) | AnyTopology::Graph(_) => [
            (1, i64::from(point.x)),
            (2, i64::from(point.y)),
            (if shape.sides() == 6 { 4 } else { 0 }, i64::from(point.z)),
        ],
    };
    let (from, to) = (coordinates(from), coordinates(to));
    std::array::from_fn(|axis| (to[axis].0, to[axis].1 - from[axis].1))
}
