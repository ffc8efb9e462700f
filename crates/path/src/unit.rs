use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use gridwise_grid::{Cell, Dir};

use crate::error::{MAX_COST, not_negative};
use crate::moves::{Body, State, States};
use crate::search::NO_HEADING;
use crate::{Error, PathMap};

/// Who is moving: everything that may differ between two units on one map.
///
/// The default is one cell large, turns for free, and pays the map's own costs.
///
/// ```
/// use gridwise_grid::{Size, Square};
/// use gridwise_path::{PathMap, Query, Step, Unit};
///
/// let heights = [0.0, 2.0, 2.0];
/// let climb = |step: Step| f64::max(heights[step.to.index()] - heights[step.from.index()], 0.0);
/// let hiker = Unit::new().edge_cost(1.0, |step| Some(step.cost + climb(step)));
///
/// let map = PathMap::new(Square::four(Size::new(3, 1)?));
/// assert_eq!(map.find(&Query::new((0, 0), (2, 0)).unit(&hiker))?.cost(), Some(4.0));
/// assert_eq!(map.find(&Query::new((2, 0), (0, 0)).unit(&hiker))?.cost(), Some(2.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Unit<'a> {
    pub(crate) traits: Traits,
    pub(crate) edge_cost: Option<EdgeCost<'a>>,
}

/// A unit as plain data, which tells it from any other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Traits {
    pub(crate) size: u32,
    pub(crate) turn_cost: f64,
    pub(crate) facing: Option<Dir>,
    pub(crate) occupied_ends: bool,
    wall_cost: f64,
    wall_reach: u32,
    alternating_diagonals: bool,
    /// A number of its edge cost closure that no other has, or 0.
    closure: u64,
}

impl Default for Unit<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Unit<'a> {
    /// The default unit.
    pub const fn new() -> Self {
        let traits = Traits {
            size: 1,
            turn_cost: 0.0,
            facing: None,
            occupied_ends: false,
            wall_cost: 0.0,
            wall_reach: 1,
            alternating_diagonals: false,
            closure: 0,
        };
        Self { traits, edge_cost: None }
    }

    /// Covers `size` by `size` cells, of which its place is the top left. On hexagons it covers
    /// all cells less than `size` steps from its place. It pays for the dearest cell under it.
    pub fn size(self, size: u32) -> Self {
        Self { traits: Traits { size, ..self.traits }, ..self }
    }

    /// Pays this for each change of direction. It leaves a portal facing any way, and starts so
    /// unless it is given a heading.
    pub fn turn_cost(self, turn_cost: f64) -> Self {
        Self { traits: Traits { turn_cost, ..self.traits }, ..self }
    }

    /// Starts facing this way, so that a first step in another direction costs a turn.
    pub fn facing(self, heading: impl Into<Option<Dir>>) -> Self {
        Self { traits: Traits { facing: heading.into(), ..self.traits }, ..self }
    }

    /// Adds this to the cost of each cell that touches a wall, at a side or a corner. The border of
    /// the map, a closed side, and a wall in another layer do not count.
    pub fn wall_cost(self, wall_cost: f64) -> Self {
        Self { traits: Traits { wall_cost, ..self.traits }, ..self }
    }

    /// Lets the [wall cost](Self::wall_cost) fade evenly over so many cells, from 1 to 8. With 3, the
    /// cells further and further from a wall cost all of it, two thirds, and one third.
    pub fn wall_reach(self, wall_reach: u32) -> Self {
        Self { traits: Traits { wall_reach, ..self.traits }, ..self }
    }

    /// Counts its diagonal steps as 1 and 2 long in turn, as on a tabletop, in place of the map's
    /// diagonal cost. The first is 1.
    pub fn alternating_diagonals(self, alternating_diagonals: bool) -> Self {
        Self { traits: Traits { alternating_diagonals, ..self.traits }, ..self }
    }

    /// Counts the cells under the starts and goals as open, for maps that mark units as walls.
    pub fn occupied_ends(self, occupied_ends: bool) -> Self {
        Self { traits: Traits { occupied_ends, ..self.traits }, ..self }
    }

    /// Prices each step that the map allows; `None` or infinity forbids it.
    ///
    /// `least` is a promise that no step costs less than `least` times its length. The nearer it
    /// is to the truth, the faster the search; 0 is always safe. A search that meets a cheaper
    /// step fails with [`Error::BadEdgeCost`](crate::Error::BadEdgeCost).
    pub fn edge_cost(
        self,
        least: f64,
        price: impl Fn(Step) -> Option<f64> + Send + Sync + 'a,
    ) -> Self {
        static CLOSURES: AtomicU64 = AtomicU64::new(1);
        let traits = Traits { closure: CLOSURES.fetch_add(1, Ordering::Relaxed), ..self.traits };
        Self { traits, edge_cost: Some(EdgeCost { least, price: Arc::new(price) }) }
    }

    pub(crate) fn body(&self) -> Body {
        let Traits { size, wall_cost, wall_reach, .. } = self.traits;
        Body { size, wall_cost, wall_reach: if wall_cost > 0.0 { wall_reach } else { 0 } }
    }

    pub(crate) fn states(&self) -> States {
        States {
            headings: self.traits.turn_cost > 0.0,
            parities: self.traits.alternating_diagonals,
        }
    }

    /// Its state as it sets out from a cell.
    pub(crate) fn start(&self, cell: Cell) -> State {
        let heading = self.traits.facing.map_or(NO_HEADING, |dir| dir.index() as u8);
        State { heading, ..State::new(cell) }
    }

    /// Checks that the unit makes sense on the map.
    pub(crate) fn validate(&self, map: &PathMap) -> Result<(), Error> {
        let (Traits { size, turn_cost, facing, wall_cost, wall_reach, .. }, shape) =
            (self.traits, &map.shape);
        not_negative("turn cost", turn_cost)?;
        not_negative("wall cost", wall_cost)?;
        if let Some(edge_cost) = &self.edge_cost {
            not_negative("least edge cost", edge_cost.least)?;
        }
        if shape.lengths().1 > MAX_COST {
            not_negative("edge length", shape.lengths().1)?;
        }
        if size == 0 {
            return Err(Error::OutOfRange { name: "unit size", value: 0.0, allowed: "1 or more" });
        }
        if !(1..=8).contains(&wall_reach) {
            let value = wall_reach.into();
            return Err(Error::OutOfRange { name: "wall reach", value, allowed: "from 1 to 8" });
        }
        let unsupported = |what, needs| Err(Error::Unsupported { what, needs });
        if !shape.is_lattice() {
            let options = [
                (size > 1, "a unit larger than one cell"),
                (turn_cost > 0.0, "a turn cost"),
                (wall_cost > 0.0, "a wall cost"),
                (facing.is_some(), "a starting heading"),
            ];
            if let Some((_, what)) = options.into_iter().find(|&(is_set, _)| is_set) {
                return unsupported(what, "a lattice, not a graph");
            }
        }
        if facing.is_some_and(|dir| dir.index() >= usize::from(shape.dirs())) {
            return unsupported("a starting heading", "a direction in which the map has steps");
        }
        if self.traits.alternating_diagonals && shape.dirs() != 8 {
            return unsupported("alternating diagonals", "a map with diagonal steps");
        }
        if shape.cell_count() as u64 * u64::from(self.states().per_cell()) > u64::from(u32::MAX) {
            return unsupported(
                "a turn cost",
                "a map of at most 2^28 cells, or 2^27 if diagonals alternate",
            );
        }
        Ok(())
    }
}

/// A step that the map allows, as shown to [`Unit::edge_cost`] and listed by [`PathMap::steps`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The cell left.
    pub from: Cell,
    /// The cell entered.
    pub to: Cell,
    /// Its direction, or `None` through a portal.
    pub dir: Option<Dir>,
    /// The id of its [`Edge`](gridwise_grid::Edge) in the map's topology, or `None` through a portal.
    pub edge: Option<usize>,
    /// 1, the price of a diagonal, the length of a graph's edge, or 0 through a portal.
    pub length: f64,
    /// What the map charges: the length times the cost of the cell entered, or the portal's cost.
    /// In a list of steps it is what the unit pays, after its edge cost and with any turn.
    pub cost: f64,
}

#[derive(Clone)]
pub(crate) struct EdgeCost<'a> {
    pub(crate) least: f64,
    pub(crate) price: Arc<dyn Fn(Step) -> Option<f64> + Send + Sync + 'a>,
}

impl fmt::Debug for EdgeCost<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("EdgeCost").field("least", &self.least).finish_non_exhaustive()
    }
}
