//! The world that searches run on, and what is derived from it.

mod diagonal;
mod edit;
mod journal;
mod open_ground;
mod portals;
mod regions;
#[cfg(feature = "serde")]
mod saving;
mod shape;
mod terrain;

use std::f64::consts::SQRT_2;
use std::sync::OnceLock;

pub use diagonal::Diagonal;
pub(crate) use edit::Routes;
use gridwise_grid::{AnyTopology, Cell, Grid, Point, Point3, Square, Topology};
use journal::Journal;
pub(crate) use journal::Revision;
pub(crate) use open_ground::{Coordinates, Divisor, OpenGround, Tiling};
pub use portals::Portal;
use portals::Portals;
pub(crate) use regions::{DisjointSets, Regions};
pub(crate) use shape::Shape;
pub(crate) use terrain::{Costs, Terrain};

use crate::board::Board;
use crate::index::Index;
use crate::moves::{AnyMoves, Tables};
use crate::{Error, Place, Unit};

/// A topology with walls, costs and portals, ready to be searched and edited.
///
/// A step costs its length times the cost of the cell entered. Searches only read the map, so any
/// number of threads can share one. What they derive from it is built when one first needs it, and kept.
///
/// ```
/// use gridwise_grid::{Hex, Size, Stagger};
/// use gridwise_path::PathMap;
///
/// let mut map = PathMap::new(Hex::new(Size::new(9, 1)?, Stagger::OddRows));
/// map.set_cost((1, 0), 3.0)?;
/// map.add_portal((2, 0), (7, 0), 0.5)?;
/// assert_eq!(map.find_path((0, 0), (8, 0))?.cost(), Some(5.5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PathMap {
    pub(crate) shape: Shape,
    pub(crate) terrain: Terrain,
    pub(crate) portals: Portals,
    diagonal: Diagonal,
    diagonal_cost: f64,
    pub(crate) ground: OpenGround,
    pub(crate) journal: Journal,
    board: OnceLock<Board>,
    pub(crate) tables: Tables,
    regions: OnceLock<Regions>,
    pub(crate) index: Option<Index>,
}

impl PathMap {
    /// Open ground, on which every cell costs 1. With eight neighbours, the diagonal rule starts as
    /// [`Diagonal::NoWalls`].
    pub fn new(topology: impl Into<AnyTopology>) -> Self {
        let topology = topology.into();
        let terrain = Terrain::level(vec![true; topology.cell_count()]);
        Self::with(topology, terrain)
    }

    /// Squares with eight neighbours, which cost 1 where `open` is true and are walls elsewhere.
    pub fn from_open(open: &Grid<bool>) -> Self {
        Self::with(Square::eight(open.size()).into(), Terrain::level(open.values().to_vec()))
    }

    /// Any topology, with a cost for each cell in order. Infinity is a wall.
    pub fn from_costs(
        topology: impl Into<AnyTopology>,
        costs: impl Into<Vec<f64>>,
    ) -> Result<Self, Error> {
        Self::from_array(topology, &costs.into())
    }

    /// As [`from_costs`](Self::from_costs), from borrowed numbers of any kind, such as `f32` or `u8`.
    pub fn from_array<T: Copy + Into<f64>>(
        topology: impl Into<AnyTopology>,
        costs: &[T],
    ) -> Result<Self, Error> {
        let topology = fitting(topology.into(), costs.len())?;
        match Terrain::priced(costs) {
            Ok(terrain) => Ok(Self::with(topology, terrain)),
            Err(bad) => {
                let place = Shape::new(topology).place(Cell::new(bad));
                Err(Error::BadCellCost { place, cost: costs[bad].into() })
            }
        }
    }

    /// Any topology, with a flag for each cell in order: it costs 1 if that is true, and else is a wall.
    pub fn from_mask(
        topology: impl Into<AnyTopology>,
        open: impl Into<Vec<bool>>,
    ) -> Result<Self, Error> {
        let open = open.into();
        Ok(Self::with(fitting(topology.into(), open.len())?, Terrain::level(open)))
    }

    fn with(topology: AnyTopology, terrain: Terrain) -> Self {
        let shape = Shape::new(topology);
        Self {
            diagonal: if shape.dirs() == 8 { Diagonal::NoWalls } else { Diagonal::Never },
            diagonal_cost: SQRT_2,
            ground: OpenGround::new(&shape),
            shape,
            terrain,
            portals: Portals::default(),
            journal: Journal::new(),
            board: OnceLock::new(),
            tables: Tables::default(),
            regions: OnceLock::new(),
            index: None,
        }
    }

    /// Builds now what searches for this unit would build when they first need it, so that no frame of
    /// a game has to pay for it. That takes a few passes over the map. It changes no answer.
    pub fn warm_up(&self, unit: &Unit) -> Result<(), Error> {
        let is_plain = AnyMoves::new(self, unit, &[])?.peculiarity().is_none();
        match self.level_board() {
            Some(board) if is_plain => _ = board.jump_lanes(self.terrain.open()),
            _ => {
                let table = self.table(unit.body());
                AnyMoves::new(self, unit, &[])?.using(table.as_deref()).baked();
            }
        }
        if let Some(Index::Hierarchy(hierarchy)) = &self.index {
            hierarchy.catch_up(self);
        }
        self.regions();
        Ok(())
    }

    /// The topology. Squares and diamonds have eight neighbours unless the rule is [`Diagonal::Never`].
    pub fn topology(&self) -> &AnyTopology {
        self.shape.topology()
    }

    /// The id of a place, if it is on the map.
    pub fn cell(&self, place: impl Into<Place>) -> Result<Cell, Error> {
        self.shape.cell(place.into())
    }

    /// The column and row of a cell. A graph has none.
    pub fn point(&self, cell: Cell) -> Option<Point> {
        self.point3(cell).map(Point3::flat)
    }

    /// The column, row and layer of a cell. A graph has none.
    pub fn point3(&self, cell: Cell) -> Option<Point3> {
        self.shape.point(self.cell(cell).ok()?)
    }

    /// The cost of a cell, or `None` for a wall or a place off the map.
    pub fn cost(&self, place: impl Into<Place>) -> Option<f64> {
        let cell = self.cell(place).ok()?;
        self.terrain.is_open(cell).then(|| self.terrain.cost(cell))
    }

    /// Whether a cell blocks sight, as a wall does unless it is [told otherwise](Self::set_opaque).
    /// A place off the map does.
    pub fn is_opaque(&self, place: impl Into<Place>) -> bool {
        !self.cell(place).is_ok_and(|cell| self.terrain.transparent()[cell.index()])
    }

    /// The diagonal rule.
    pub const fn diagonal(&self) -> Diagonal {
        self.diagonal
    }

    /// The length of a diagonal step.
    pub const fn diagonal_cost(&self) -> f64 {
        self.diagonal_cost
    }

    /// Every portal, in the order of the cells that they leave.
    pub fn portals(&self) -> impl Iterator<Item = Portal> {
        self.portals.iter()
    }

    /// The length of a diagonal as searches count it.
    ///
    /// It is a multiple of 2^-30, so that sums are exact and ties are real ties. A price of 1 or 2
    /// is moved inward by that much, which breaks the ties between zigzags and straight lines in
    /// favour of the straight ones. Routes are priced afresh with the true length.
    pub(crate) fn diagonal_weight(&self) -> f64 {
        const GRAIN: f64 = 1.0 / (1 << 30) as f64;
        match self.diagonal_cost {
            price @ 1.0..=2.0 => {
                (((price / GRAIN + 0.5) as u64) as f64 * GRAIN).clamp(1.0 + GRAIN, 2.0 - GRAIN)
            }
            price => price,
        }
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        (0..self.shape.cell_count()).map(Cell::new)
    }

    pub(crate) fn cells_of(
        &self,
        places: impl IntoIterator<Item = impl Into<Place>>,
    ) -> Result<Vec<Cell>, Error> {
        let places = places.into_iter();
        let mut cells = Vec::with_capacity(places.size_hint().0);
        for place in places {
            cells.push(self.cell(place)?);
        }
        Ok(cells)
    }

    /// The map without its walls, at `cost` for a unit of length and with any diagonals this long.
    pub(crate) fn open_ground(&self, cost: f64, diagonal: f64) -> OpenGround {
        self.ground.priced(cost, (self.diagonal != Diagonal::Never).then_some(diagonal))
    }

    /// The squares as bits, if those tell the whole story of which steps exist.
    pub(crate) fn board(&self) -> Option<&Board> {
        let is_bare = self.portals.is_empty() && !self.terrain.has_closed_sides();
        let size = self.shape.plain_squares().filter(|_| is_bare)?;
        Some(self.board.get_or_init(|| Board::new(size, self.terrain.open(), self.diagonal)))
    }

    /// The same, if jumping over them is sound.
    pub(crate) fn level_board(&self) -> Option<&Board> {
        if self.obstacle_to_jumps().is_none() { self.board() } else { None }
    }

    pub(crate) fn obstacle_to_jumps(&self) -> Option<&'static str> {
        if !self.terrain.is_uniform() {
            Some("cells of different costs")
        } else if !self.portals.is_empty() {
            Some("portals")
        } else if self.terrain.has_closed_sides() {
            Some("closed sides")
        } else if self.ground.tiling != Tiling::Squares {
            Some("a map that is not of upright squares")
        } else if self.shape.plain_squares().is_none() {
            Some("a wrapped map")
        } else if self.diagonal != Diagonal::Never && !(1.0..=2.0).contains(&self.diagonal_cost) {
            Some("a diagonal cost outside 1 to 2")
        } else {
            None
        }
    }

    pub(crate) fn regions(&self) -> &Regions {
        self.regions.get_or_init(|| Regions::new(self))
    }

    /// The regions, if they take no work.
    pub(crate) fn known_regions(&self) -> Option<&Regions> {
        self.regions.get()
    }
}

/// The topology, if it has so many cells.
fn fitting(topology: AnyTopology, found: usize) -> Result<AnyTopology, Error> {
    let expected = topology.cell_count();
    if found == expected { Ok(topology) } else { Err(Error::WrongLength { expected, found }) }
}
