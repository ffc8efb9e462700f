//! The world that searches run on, and what is derived from it.

mod diagonal;
mod edit;
mod portals;
mod regions;
mod shape;
mod terrain;

use std::f64::consts::SQRT_2;
use std::sync::OnceLock;

pub use diagonal::Diagonal;
use gridwise_grid::{AnyTopology, Cell, Grid, Point, Point3, Square, Topology, Wrap};
pub use portals::Portal;
use portals::Portals;
pub(crate) use regions::Regions;
pub(crate) use shape::Shape;
pub(crate) use terrain::Terrain;

use crate::board::Board;
use crate::index::Index;
use crate::{Error, Place};

/// A topology with walls, costs and portals, ready to be searched and edited.
///
/// A step costs its length times the cost of the cell entered. Searches only read the map, so any
/// number of threads can share one.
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
    /// Differs between any two states of any two maps, clones apart.
    pub(crate) revision: u64,
    board: Option<Board>,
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
        let (topology, costs) = (topology.into(), costs.into());
        if costs.len() != topology.cell_count() {
            return Err(Error::WrongLength { expected: topology.cell_count(), found: costs.len() });
        }
        if let Some(bad) = costs.iter().position(|&cost| !Terrain::accepts(cost)) {
            let place = Shape::new(topology).place(Cell::new(bad));
            return Err(Error::BadCellCost { place, cost: costs[bad] });
        }
        Ok(Self::with(topology, Terrain::priced(costs)))
    }

    fn with(topology: AnyTopology, terrain: Terrain) -> Self {
        let shape = Shape::new(topology);
        let mut map = Self {
            diagonal: if shape.dirs() == 8 { Diagonal::NoWalls } else { Diagonal::Never },
            diagonal_cost: SQRT_2,
            shape,
            terrain,
            portals: Portals::default(),
            revision: edit::fresh_revision(),
            board: None,
            regions: OnceLock::new(),
            index: None,
        };
        map.bake();
        map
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

    /// The baked squares, if they tell the whole story of which steps exist.
    pub(crate) fn board(&self) -> Option<&Board> {
        self.board.as_ref().filter(|_| self.portals.is_empty() && !self.terrain.has_closed_sides())
    }

    /// The baked squares if jumping over them is sound, or else what stands against it.
    pub(crate) fn level_board(&self) -> Result<&Board, &'static str> {
        match (self.topology(), self.board()) {
            _ if !self.terrain.is_uniform() => Err("cells of different costs"),
            _ if !self.portals.is_empty() => Err("portals"),
            _ if self.terrain.has_closed_sides() => Err("closed sides"),
            (AnyTopology::Square(_), None) => Err("a wrapped map"),
            (_, None) => Err("a map that is not of upright squares"),
            _ if self.diagonal != Diagonal::Never && !(1.0..=2.0).contains(&self.diagonal_cost) => {
                Err("a diagonal cost outside 1 to 2")
            }
            (_, Some(board)) => Ok(board),
        }
    }

    pub(crate) fn regions(&self) -> &Regions {
        self.regions.get_or_init(|| Regions::new(self))
    }

    fn bake(&mut self) {
        self.board = match self.topology() {
            AnyTopology::Square(square) if Wrap { z: false, ..square.wrap() } == Wrap::NONE => {
                Some(Board::new(square.size(), self.terrain.open(), self.diagonal))
            }
            _ => None,
        };
    }
}
