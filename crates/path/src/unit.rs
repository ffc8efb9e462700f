use std::fmt;
use std::sync::Arc;

use gridwise_grid::{Cell, Dir};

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
    pub(crate) size: u32,
    pub(crate) turn_cost: f64,
    pub(crate) occupied_ends: bool,
    pub(crate) edge_cost: Option<EdgeCost<'a>>,
}

impl Default for Unit<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Unit<'a> {
    /// The default unit.
    pub const fn new() -> Self {
        Self { size: 1, turn_cost: 0.0, occupied_ends: false, edge_cost: None }
    }

    /// Covers `size` by `size` cells, of which its place is the top left. On hexagons it covers
    /// all cells less than `size` steps from its place. It pays for the dearest cell under it.
    pub fn size(self, size: u32) -> Self {
        Self { size, ..self }
    }

    /// Pays this for each change of direction. It starts, and leaves a portal, facing any way.
    pub fn turn_cost(self, turn_cost: f64) -> Self {
        Self { turn_cost, ..self }
    }

    /// Counts the cells under the starts and goals as open, for maps that mark units as walls.
    pub fn occupied_ends(self, occupied_ends: bool) -> Self {
        Self { occupied_ends, ..self }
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
        Self { edge_cost: Some(EdgeCost { least, price: Arc::new(price) }), ..self }
    }
}

/// A step that the map allows, as shown to [`Unit::edge_cost`].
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
