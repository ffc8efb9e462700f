//! The rules of a lattice, baked for one kind of unit.
//!
//! Each cell gets a byte of its legal steps, and the number of a row of strides: what a step each way
//! adds to its index. Cells differ in their strides only by the parity of their line and by the
//! borders that they touch, so there are few rows, and hexagons and wraps cost no more than squares.
//! A large unit gets the map eroded by its footprint, and then moves as a small one does.

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};

use gridwise_grid::Cell;

use super::palette::Palette;
use super::rules::{Body, Rules};
use crate::cache::lock;
use crate::map::{Costs, Shape, Tiling};
use crate::{Diagonal, PathMap};

const STRIDE_ROWS: usize = 64;
/// The kinds of unit, besides the default one, whose tables a map keeps.
const KEPT: usize = 8;

/// The legal directions of a cell, its row of strides, and whether a portal ends or begins on it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Exits(u16);

impl Exits {
    const PORTAL: u16 = 1 << 15;

    #[inline(always)]
    pub(crate) fn legal(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub(crate) fn has_portal(self) -> bool {
        self.0 & Self::PORTAL != 0
    }

    #[inline(always)]
    pub(crate) fn row(self) -> usize {
        usize::from(self.0 >> 8) % STRIDE_ROWS
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    body: Body,
    /// The cost of each place, or infinity where the unit does not fit. The default unit has none.
    footing: Vec<f64>,
    /// The costs again, if few of them differ.
    palette: OnceLock<Option<Palette>>,
    exits: Vec<Exits>,
    /// Added with wrapping. Where there is no neighbour, a stride is 0.
    strides: Box<[[u32; 8]; STRIDE_ROWS]>,
}

impl Table {
    fn new(map: &PathMap, body: Body) -> Self {
        let strides = Box::new([[0; 8]; STRIDE_ROWS]);
        let mut table = Self {
            body,
            footing: Vec::new(),
            palette: OnceLock::new(),
            exits: Vec::new(),
            strides,
        };
        if body == Body::PLAIN {
            table.bake_exits(map, map.terrain.open());
        } else {
            table.bake_footing(map);
            let fits: Vec<_> = table.footing.iter().map(|cost| cost.is_finite()).collect();
            table.bake_exits(map, &fits);
        }
        if map.terrain.has_closed_sides() {
            map.cells().for_each(|cell| table.mend_exits(map, cell));
        }
        for portal in map.portals() {
            table.exits[portal.from.index()].0 |= Exits::PORTAL;
            table.exits[portal.to.index()].0 |= Exits::PORTAL;
        }
        table
    }

    #[inline(always)]
    pub(crate) fn exits(&self, cell: Cell) -> Exits {
        self.exits[cell.index()]
    }

    #[inline(always)]
    pub(crate) fn strides(&self, exits: Exits) -> &[u32; 8] {
        &self.strides[exits.row()]
    }

    /// The neighbour of a cell, or the cell itself if it has none that way.
    #[inline(always)]
    pub(crate) fn neighbor(&self, cell: Cell, dir: u8) -> Cell {
        let stride = self.strides(self.exits(cell))[usize::from(dir) % 8];
        Cell::new((cell.index() as u32).wrapping_add(stride) as usize)
    }

    /// Where a legal step leads.
    #[inline(always)]
    pub(crate) fn step(&self, cell: Cell, dir: u8) -> Option<Cell> {
        (self.exits(cell).legal() >> dir & 1 != 0).then(|| self.neighbor(cell, dir))
    }

    #[inline]
    pub(crate) fn fits(&self, map: &PathMap, place: Cell) -> bool {
        match self.footing.get(place.index()) {
            Some(cost) => cost.is_finite(),
            None => map.terrain.is_open(place),
        }
    }

    /// The cost of each place where the unit fits.
    #[inline]
    pub(crate) fn costs<'a>(&'a self, map: &'a PathMap) -> Costs<'a> {
        if self.footing.is_empty() { map.terrain.costs() } else { Costs::new(&self.footing) }
    }

    /// The same in less memory, unless all are alike or too many differ.
    #[inline]
    pub(super) fn palette(&self, map: &PathMap) -> Option<&Palette> {
        let costs = self.costs(map).each()?;
        self.palette.get_or_init(|| Palette::new(costs)).as_ref()
    }

    /// The exits of the middle cell, whose strides are those of most.
    pub(crate) fn usual_exits(&self, map: &PathMap) -> Exits {
        let [width, height, depth] = map.shape.lengths_of_axes().map(|length| length as usize);
        self.exits[(depth / 2 * height + height / 2) * width + width / 2]
    }

    fn bake_footing(&mut self, map: &PathMap) {
        let (rules, size) = (Rules::new(map, self.body), self.body.size);
        if u64::from(size).pow(2) > map.shape.cell_count() as u64 {
            self.footing = vec![f64::INFINITY; map.shape.cell_count()];
            return;
        }
        let ground =
            |cell| if map.terrain.is_open(cell) { rules.ground(cell) } else { f64::INFINITY };
        self.footing = map.cells().map(ground).collect();
        if size == 1 {
            return;
        }
        // A square is a line swept along another, and a hexagon is three lines so swept.
        let is_hexagon = map.ground.tiling == Tiling::Hexagons;
        for &dir in if is_hexagon { &[0, 2, 4][..] } else { &[1, 2] } {
            self.footing = dearest_along(&map.shape, &self.footing, dir, size);
        }
        if map.terrain.has_closed_sides() {
            for (place, cost) in map.cells().zip(&mut self.footing) {
                if cost.is_finite() && rules.footing(place).is_none() {
                    *cost = f64::INFINITY;
                }
            }
        }
    }

    /// Finds the legal steps as if no side were closed, a whole run and direction at a time.
    fn bake_exits(&mut self, map: &PathMap, fits: &[bool]) {
        let (shape, rule) = (&map.shape, map.diagonal());
        let [x_axis, y_axis, z_axis] = Axis::all(map);
        let mut neighbors = [None; STRIDE_ROWS];
        let (mut around, mut rows) = (vec![0u8; x_axis.length], vec![0u8; x_axis.length]);
        self.exits.reserve_exact(fits.len());
        for (line, first) in (0..fits.len()).step_by(x_axis.length).enumerate() {
            let (y, z) = (line % y_axis.length, line / y_axis.length);
            let base = (z_axis.class(z) * y_axis.classes() + y_axis.class(y)) * x_axis.classes();
            around.fill(0);
            for (run, period) in x_axis.runs() {
                let row = base + x_axis.class(run.start);
                let dirs = *neighbors[row].get_or_insert_with(|| {
                    measure_strides(shape, Cell::new(first + run.start), &mut self.strides[row])
                });
                for dir in each_dir(dirs) {
                    let stride = self.strides[row][usize::from(dir)];
                    let others =
                        &fits[((first + run.start) as u32).wrapping_add(stride) as usize..];
                    let pairs = around[run.clone()].iter_mut().zip(others);
                    let note = |(around, &fits): (&mut u8, &bool)| *around |= u8::from(fits) << dir;
                    // A plain loop vectorises, and one with a step does not.
                    if period == 1 {
                        pairs.for_each(note)
                    } else {
                        pairs.step_by(period).for_each(note)
                    }
                }
                if period == 1 {
                    rows[run].fill(row as u8);
                } else {
                    rows[run].iter_mut().step_by(period).for_each(|own| *own = row as u8);
                }
            }
            if shape.dirs() == 8 {
                forbid_corners(&mut around, rule);
            }
            let cells = around.iter().zip(&rows).zip(&fits[first..]);
            self.exits.extend(cells.map(|((&around, &row), &fits)| {
                Exits(u16::from(row) << 8 | u16::from(if fits { around } else { 0 }))
            }));
        }
    }

    /// Follows an edit of one cell.
    fn mend(&mut self, map: &PathMap, cell: Cell, only_cost: bool) {
        let rules = Rules::new(map, self.body);
        map.shape.for_each_near(cell, self.body.reach(), |place| {
            let cost = match self.footing.get_mut(place.index()) {
                Some(footing) => {
                    *footing = rules.footing(place).unwrap_or(f64::INFINITY);
                    *footing
                }
                None => map.terrain.cost(place),
            };
            if let Some(palette) = self.palette.get_mut() {
                palette.take_if(|palette| !palette.set(place.index(), cost));
            }
        });
        if only_cost {
            return;
        }
        map.shape.for_each_near(cell, self.body.size, |place| self.mend_exits(map, place));
        let has_portal = map.portals.at(cell, false).chain(map.portals.at(cell, true)).next();
        let exits = &mut self.exits[cell.index()].0;
        *exits = *exits & !Exits::PORTAL | if has_portal.is_some() { Exits::PORTAL } else { 0 };
    }

    fn mend_exits(&mut self, map: &PathMap, from: Cell) {
        let (fits, mut legal) = (|place| self.fits(map, place), 0);
        for dir in (0..map.shape.dirs()).filter(|_| fits(from)) {
            let is_legal =
                map.shape.step(from, dir).is_some_and(fits) && map.passes(from, dir, fits);
            legal |= u16::from(is_legal) << dir;
        }
        let exits = &mut self.exits[from.index()].0;
        *exits = *exits & 0xff00 | legal;
    }

    /// Whether following an edit takes less than baking the table again.
    fn is_worth_mending(&self) -> bool {
        let side = |radius: u32| 2.0 * f64::from(radius) + 1.0;
        let work = side(self.body.reach()) * f64::from(self.body.size) * side(self.body.wall_reach);
        work * work <= self.exits.len().max(4096) as f64
    }
}

/// The directions of a set.
#[inline(always)]
pub(crate) fn each_dir(mut set: u8) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        first
    })
}

/// Writes the strides of a cell, and gives the directions in which it has a neighbour.
fn measure_strides(shape: &Shape, cell: Cell, strides: &mut [u32; 8]) -> u8 {
    let mut dirs = 0;
    for dir in 0..shape.dirs() {
        if let Some(next) = shape.step(cell, dir) {
            strides[usize::from(dir)] = next.index().wrapping_sub(cell.index()) as u32;
            dirs |= 1 << dir;
        }
    }
    dirs
}

/// Takes from each set of open neighbours the corners that the rule forbids.
fn forbid_corners(around: &mut [u8], rule: Diagonal) {
    let (needs_both, needs_none) = (rule == Diagonal::NoWalls, rule == Diagonal::Always);
    for around in around.iter_mut().filter(|_| !needs_none) {
        let (before, after) = (*around << 4, (*around & 0b1110) << 3 | *around << 7);
        *around &= 0x0f | if needs_both { before & after } else { before | after };
    }
}

/// For each cell, the dearest of the `length` cells that go from it one way; infinity if the line
/// leaves the map. Lines double in length, so the work grows only with its logarithm.
fn dearest_along(shape: &Shape, costs: &[f64], dir: u8, length: u32) -> Vec<f64> {
    const OFF: u32 = u32::MAX;
    let step = |index| shape.step(Cell::new(index), dir).map_or(OFF, |next| next.index() as u32);
    let join = |first: &[f64], beyond: &[u32], second: &[f64]| -> Vec<f64> {
        let rest = |&at: &u32| second.get(at as usize).copied().unwrap_or(f64::INFINITY);
        first.iter().zip(beyond).map(|(cost, at)| cost.max(rest(at))).collect()
    };
    let chain = |first: &[u32], second: &[u32]| -> Vec<u32> {
        first.iter().map(|&at| second.get(at as usize).copied().unwrap_or(OFF)).collect()
    };
    let next: Vec<_> = (0..costs.len()).map(step).collect();
    // The dearest cell of each line so far, and the cell beyond its end.
    let (mut dearest, mut beyond) = (costs.to_vec(), next.clone());
    for bit in (0..length.ilog2()).rev() {
        (dearest, beyond) = (join(&dearest, &beyond, &dearest), chain(&beyond, &beyond));
        if length >> bit & 1 != 0 {
            (dearest, beyond) = (join(&dearest, &beyond, costs), chain(&beyond, &next));
        }
    }
    dearest
}

/// Sorts the positions along an axis into classes that have the same strides.
#[derive(Clone, Copy)]
struct Axis {
    length: usize,
    /// 2 across staggered lines, which alternate, and of which a step may cross two. Otherwise 1.
    period: usize,
}

impl Axis {
    fn all(map: &PathMap) -> [Self; 3] {
        let is_staggered = matches!(map.ground.tiling, Tiling::Hexagons | Tiling::Diamonds);
        let (lengths, across) = (map.shape.lengths_of_axes(), usize::from(!map.ground.by_columns));
        std::array::from_fn(|axis| Self {
            length: lengths[axis] as usize,
            period: if is_staggered && axis == across { 2 } else { 1 },
        })
    }

    fn classes(self) -> usize {
        3 * self.period
    }

    fn class(self, at: usize) -> usize {
        let third =
            usize::from(at >= self.period) * (1 + usize::from(at + self.period >= self.length));
        third * self.period + at % self.period
    }

    /// For each class that occurs, a range and the step between its members.
    fn runs(self) -> impl Iterator<Item = (Range<usize>, usize)> {
        let Self { length, period } = self;
        let inner = period.min(length);
        let outer = length.saturating_sub(period).max(inner);
        let thirds = [0..inner, inner..outer, outer..length].into_iter();
        thirds.flat_map(move |third| {
            third.clone().take(period).map(move |at| (at..third.end, period))
        })
    }
}

/// The tables of a map, each baked when a search first needs it.
#[derive(Debug, Default)]
pub(crate) struct Tables {
    plain: OnceLock<Arc<Table>>,
    /// The one used last comes last.
    others: Mutex<Vec<Arc<Table>>>,
}

impl Clone for Tables {
    fn clone(&self) -> Self {
        Self { plain: self.plain.clone(), others: Mutex::new(lock(&self.others).clone()) }
    }
}

impl PathMap {
    /// The table of a kind of unit. A graph has none.
    pub(crate) fn table(&self, body: Body) -> Option<Arc<Table>> {
        if body == Body::PLAIN || !self.shape.is_lattice() {
            return self.plain_table().cloned();
        }
        let kept = lock(&self.tables.others).iter().find(|table| table.body == body).cloned();
        let table = kept.unwrap_or_else(|| Arc::new(Table::new(self, body)));
        let mut others = lock(&self.tables.others);
        others.retain(|other| other.body != body);
        if others.len() == KEPT {
            others.remove(0);
        }
        others.push(table.clone());
        Some(table)
    }

    pub(crate) fn plain_table(&self) -> Option<&Arc<Table>> {
        let bake = || Arc::new(Table::new(self, Body::PLAIN));
        self.shape.is_lattice().then(|| self.tables.plain.get_or_init(bake))
    }

    /// Follows an edit of one cell. A change of cost alone leaves the steps as they are.
    pub(crate) fn mend_tables(&mut self, cell: Cell, only_cost: bool) {
        let tables = std::mem::take(&mut self.tables);
        let (mut plain, mut others) = (tables.plain, std::mem::take(&mut *lock(&tables.others)));
        others.retain(|table| table.is_worth_mending());
        for table in plain.get_mut().into_iter().chain(&mut others) {
            Arc::make_mut(table).mend(self, cell, only_cost);
        }
        self.tables = Tables { plain, others: Mutex::new(others) };
    }
}
