//! Where one can walk, in two bytes a cell, on any lattice.
//!
//! A cell's neighbours lie at offsets that depend only on which borders and edges of [`Strips`]
//! it touches, and on the parity of its coordinates. So one byte picks its offsets, and another has a bit for each open side.

use std::rc::Rc;

use gridwise_grid::{Cell, Dir, Topology, Wrap};
use gridwise_map::{Error, Layout, Map, Result, Terrain};

use crate::strips::Strips;

/// The bit of a cell that is no wall. The lower ones are its open sides.
const GROUND: u8 = 0x80;
/// A cell that is open on every side.
pub(crate) const OPEN: u8 = 0xff;
/// The direction from one layer to the next.
pub(crate) const UP: usize = 4;

struct Lattice {
    strips: Strips,
    /// By cell: which of the offsets are its own.
    shapes: Vec<u8>,
    /// By direction. Past a border it is 0.
    offsets: [[i32; 8]; 256],
    opposite: Vec<usize>,
    /// The directions within a layer, which go round a cell in order: 4 or 6.
    around: usize,
}

impl Lattice {
    fn of(map: &Map, wrap: Wrap) -> Result<Self> {
        let (topology, size) = (map.topology(wrap, false)?, map.size());
        let (width, height) = (size.layer().width(), size.layer().height());
        let borders = |at: u32, length: u32| u8::from(at == 0) | u8::from(at + 1 == length) << 1;
        let strips = Strips::of(size);
        // The shape 0 has no neighbours, and is that of places without a cell.
        let column = |x: u32| match strips.edges(x as usize) {
            _ if x == 0 => 1,
            _ if x + 1 == width => 2,
            [true, _] => 3,
            [_, true] => 4,
            _ => 5 + (x as u8 & 1),
        };
        let columns: Vec<u8> = (0..width).map(column).collect();
        let mut by_cell = Vec::with_capacity(size.volume());
        for z in 0..size.depth() {
            for y in 0..height {
                let row =
                    borders(z, size.depth()) << 6 | (y as u8 & 1) << 5 | borders(y, height) << 3;
                by_cell.extend(columns.iter().map(|column| row | column));
            }
        }
        let (mut offsets, mut is_known) = ([[0; 8]; 256], [false; 256]);
        for (cell, &shape) in by_cell.iter().enumerate() {
            if !std::mem::replace(&mut is_known[usize::from(shape)], true) {
                let from = strips.place(Cell::new(cell)) as i32;
                for (dir, to) in topology.neighbors(Cell::new(cell)) {
                    offsets[usize::from(shape)][dir.index()] = strips.place(to) as i32 - from;
                }
            }
        }
        let shapes = strips.arrange(|cell| by_cell[cell]);
        let opposite = topology.dirs().map(|dir| topology.opposite(dir).index()).collect();
        let around = if matches!(map.layout(), Layout::Hex(_)) { 6 } else { 4 };
        Ok(Self { strips, shapes, offsets, opposite, around })
    }

    #[inline]
    fn offsets(&self, cell: usize) -> &[i32; 8] {
        &self.offsets[usize::from(self.shapes[cell])]
    }
}

/// The cells of a map that are no walls, and the steps between them.
#[derive(Clone)]
pub(crate) struct Ground {
    lattice: Rc<Lattice>,
    sides: Vec<u8>,
}

impl Ground {
    pub(crate) fn new(map: &Map, terrain: &Terrain, wrap: Wrap) -> Result<Self> {
        Ok(Self::from_sides(Lattice::of(map, wrap)?.into(), &Self::own_sides(map, terrain)?))
    }

    /// By cell: the sides that it leaves open, whatever lies beyond them, or 0 for a wall.
    pub(crate) fn own_sides(map: &Map, terrain: &Terrain) -> Result<Vec<u8>> {
        if terrain.by_entry().len() != map.legend().len() {
            return Err(Error::new("the terrain is that of another map"));
        }
        let mut by_entry = Vec::new();
        for (entry, cost) in map.legend().iter().zip(terrain.by_entry()) {
            let open = (0..6).filter(|&dir| entry.open_sides.contains(Dir::new(dir)));
            let sides = GROUND | open.map(|dir| 1 << dir).sum::<u8>();
            by_entry.push(if cost.is_finite() { sides } else { 0 });
        }
        let cells = map.cells();
        Ok(Strips::of(map.size()).arrange(|cell| by_entry[cells[cell] as usize]))
    }

    /// Other ground on the same lattice.
    pub(crate) fn with_sides(&self, own: &[u8]) -> Self {
        Self::from_sides(self.lattice.clone(), own)
    }

    /// The same ground, with walls on some cells.
    pub(crate) fn without(&self, cells: impl Iterator<Item = usize>) -> Self {
        let mut sides = self.sides.clone();
        cells.for_each(|cell| sides[cell] = 0);
        self.with_sides(&sides)
    }

    fn from_sides(lattice: Rc<Lattice>, own: &[u8]) -> Self {
        let linked = |(cell, &sides): (usize, &u8)| {
            let mut beyond = GROUND;
            for (dir, (&offset, back)) in
                lattice.offsets(cell).iter().zip(&lattice.opposite).enumerate()
            {
                let theirs = own[cell.wrapping_add_signed(offset as isize)];
                beyond |= (theirs >> back & u8::from(offset != 0)) << dir;
            }
            sides & beyond
        };
        let sides = own.iter().enumerate().map(linked).collect();
        Self { lattice, sides }
    }

    pub(crate) fn strips(&self) -> Strips {
        self.lattice.strips
    }

    /// The number of places, walls too.
    pub(crate) fn len(&self) -> usize {
        self.sides.len()
    }

    #[inline]
    pub(crate) fn has(&self, cell: usize) -> bool {
        self.sides[cell] & GROUND != 0
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&cell| self.has(cell))
    }

    /// A bit for each direction in which a step leads.
    #[inline]
    pub(crate) fn ways(&self, cell: usize) -> u8 {
        self.sides[cell] & !GROUND
    }

    #[inline]
    pub(crate) fn is_open(&self, cell: usize, dir: usize) -> bool {
        self.sides[cell] >> dir & 1 == 1
    }

    /// The neighbour, wall or not. Past a border it is the cell itself.
    #[inline]
    pub(crate) fn beside(&self, cell: usize, dir: usize) -> usize {
        cell.wrapping_add_signed(self.lattice.offsets(cell)[dir % 8] as isize)
    }

    /// The cells that are one step away.
    #[inline]
    pub(crate) fn steps(&self, cell: usize) -> impl Iterator<Item = usize> {
        let (offsets, mut ways) = (self.lattice.offsets(cell), self.ways(cell));
        std::iter::from_fn(move || {
            let offset = offsets.get(ways.trailing_zeros() as usize)?;
            ways &= ways - 1;
            Some(cell.wrapping_add_signed(*offset as isize))
        })
    }

    /// Calls `visit` for each direction: with the cell that a step leads to, or else with `cell`.
    #[inline(always)]
    pub(crate) fn each_side(&self, cell: usize, mut visit: impl FnMut(usize)) {
        let (offsets, sides) = (self.lattice.offsets(cell), i32::from(self.sides[cell]));
        let mut step = |dir: usize| {
            visit(cell.wrapping_add_signed((offsets[dir] & -(sides >> dir & 1)) as isize));
        };
        (0..4).for_each(&mut step);
        if self.lattice.opposite.len() > 4 {
            (4..6).for_each(step);
        }
    }

    /// The number of directions, and of those that lie within a layer.
    pub(crate) fn dirs(&self) -> (usize, usize) {
        (self.lattice.opposite.len(), self.lattice.around)
    }

    pub(crate) fn opposite(&self, dir: usize) -> usize {
        self.lattice.opposite[dir]
    }

    /// The direction after `dir`, going round within a layer.
    #[inline]
    pub(crate) fn turned(&self, dir: usize) -> usize {
        if dir + 1 == self.lattice.around { 0 } else { dir + 1 }
    }

    /// Whether one can walk round the corner between two sides, through the four squares or the
    /// three hexagons that meet there.
    #[inline]
    pub(crate) fn rounds(&self, cell: usize, one: usize, other: usize) -> bool {
        if !(self.is_open(cell, one) && self.is_open(cell, other)) {
            return false;
        }
        match self.lattice.around {
            6 => self.is_open(self.beside(cell, one), self.turned(other)),
            _ => {
                self.is_open(self.beside(cell, one), other)
                    && self.is_open(self.beside(cell, other), one)
            }
        }
    }

    /// The cells of the same layer that share a side or a corner with `cell`, walls too.
    #[inline]
    pub(crate) fn touching(&self, cell: usize) -> impl Iterator<Item = usize> {
        (0..self.lattice.around).flat_map(move |dir| {
            let side = self.beside(cell, dir);
            let is_square = self.lattice.around == 4 && side != cell;
            [side, if is_square { self.beside(side, self.turned(dir)) } else { side }]
        })
    }

    /// Whether the only steps from a cell lead in opposite directions.
    pub(crate) fn is_straight(&self, cell: usize) -> bool {
        let ways = self.ways(cell);
        ways.count_ones() == 2 && self.is_open(cell, self.opposite(ways.trailing_zeros() as usize))
    }

    /// Whether no step from a cell leads to another layer.
    pub(crate) fn is_flat(&self, cell: usize) -> bool {
        self.ways(cell) >> self.lattice.around == 0
    }

    /// Whether a cell has one way out.
    pub(crate) fn is_dead_end(&self, cell: usize) -> bool {
        self.ways(cell).is_power_of_two()
    }
}
