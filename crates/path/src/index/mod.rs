//! Work done once on a map, to make every query on it faster.
//!
//! | Map | Index |
//! | --- | --- |
//! | Squares of equal cost | Hub labels over the graph of corners: a query is a few list merges |
//! | The same, if the labels outgrow their allowance | Landmarks over the graph of corners |
//! | Any other lattice | A hierarchy of separators, whose weights follow edits |
//! | A graph, or a lattice without short separators | Landmarks over the cells |

mod corners;
mod guided;
mod hierarchy;
mod labels;
mod landmarks;
mod lookup;
mod ranking;

use gridwise_grid::{Budget, Cell, GaveUp};
use hierarchy::Hierarchy;
pub(crate) use hierarchy::{Climbs, MAX_PAIRS};
pub(crate) use landmarks::{Landmarks, Target};
use lookup::CornerIndex;
pub(crate) use lookup::Lookup;

use crate::map::Routes;
use crate::moves::AnyMoves;
use crate::{PathMap, Query, Searcher};

/// The queries that [`PathMap::is_worth_preparing`] tries before it decides.
const TRIALS: usize = 16;
/// About what preparing takes, in expansions of a search, for each corner or else each open cell.
const WORK_PER_CORNER: u64 = 300;
const WORK_PER_CELL: u64 = 100;

#[derive(Clone, Debug)]
pub(crate) enum Index {
    Corners(Box<CornerIndex>),
    Hierarchy(Box<Hierarchy>),
    Landmarks(Landmarks),
}

impl PathMap {
    /// Builds the index that [`Method::Auto`](crate::Method::Auto) uses from then on.
    ///
    /// On unwrapped squares of one cost it takes up to about 100 bytes a cell, and any edit drops it.
    /// On other lattices it takes up to about 400, or twice that if the costs are not multiples of one
    /// number. There the next query brings it up to date after an edit. It lasts until too many cells
    /// have steps that they lacked when it was prepared: a 16th of the map, from 32 to 256.
    ///
    /// ```
    /// use gridwise_grid::{Size, Square};
    /// use gridwise_path::{Method, PathMap};
    ///
    /// let mut map = PathMap::new(Square::eight(Size::new(32, 32)?));
    /// map.prepare();
    /// assert_eq!(map.find_path((0, 0), (31, 9))?.method(), Method::Index);
    /// map.set_wall((5, 5), true)?;
    /// assert_eq!(map.find_path((0, 0), (31, 9))?.method(), Method::JumpPoint);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prepare(&mut self) {
        self.prepare_within(&Budget::new()).expect("an empty budget never runs out");
    }

    /// As [`prepare`](Self::prepare), but leaves the map as it was if the budget runs out.
    /// A unit of work is one expanded node.
    pub fn prepare_within(&mut self, budget: &Budget) -> Result<(), GaveUp> {
        if self.prepare_squares(budget)? {
            return Ok(());
        }
        let meter = &mut budget.meter();
        let index = if let Some(hierarchy) = Hierarchy::new(self, meter)? {
            Index::Hierarchy(Box::new(hierarchy))
        } else {
            let moves = AnyMoves::plain(self).diagonal(self.diagonal_weight());
            let (back, first) = (moves.backward(true), self.heartland(self.cells()));
            Index::Landmarks(match (moves.baked(), back.baked()) {
                (Some(moves), Some(back)) => Landmarks::new(&moves, Some(&back), first, meter)?,
                _ => Landmarks::new(&moves, Some(&back), first, meter)?,
            })
        };
        self.keep_index(index);
        Ok(())
    }

    /// As [`prepare_within`](Self::prepare_within) on unwrapped squares of one cost, and says whether
    /// the map is such. A program that prepares only with this links none of the other indexes.
    pub fn prepare_squares(&mut self, budget: &Budget) -> Result<bool, GaveUp> {
        let Some(board) = self.level_board() else { return Ok(false) };
        let index = CornerIndex::new(self, board, &mut budget.meter())?;
        self.keep_index(Index::Corners(Box::new(index)));
        Ok(true)
    }

    fn keep_index(&mut self, index: Index) {
        // An index is asked only about ends that the regions do not tell apart.
        self.regions();
        self.index = Some(index);
    }

    /// Whether preparing the map looks quicker than answering these queries without an index. It
    /// tries a few of them to tell; a short list is never worth it.
    pub fn is_worth_preparing(&self, queries: &[Query]) -> bool {
        let stride = queries.len() / TRIALS;
        if stride < 4 {
            return false;
        }
        let mut searcher = Searcher::new();
        let trials = queries.iter().skip(stride / 2).step_by(stride);
        let tried: u64 = trials
            .map(|query| searcher.find(self, query).map_or(0, |route| route.expanded()))
            .sum();
        let preparing = match self.level_board() {
            Some(board) => WORK_PER_CORNER * corners::list(self, board).count() as u64,
            None => WORK_PER_CELL * self.terrain.open_count() as u64,
        };
        tried * stride as u64 > preparing
    }

    /// The memory that the index takes, in bytes, or `None` if the map has no index now.
    pub fn index_bytes(&self) -> Option<usize> {
        self.index.as_ref().map(|index| match index {
            Index::Corners(corners) => corners.bytes(),
            Index::Hierarchy(hierarchy) => hierarchy.bytes(self),
            Index::Landmarks(landmarks) => landmarks.bytes(),
        })
    }

    /// Keeps the index through an edit of a step, or of one cell given twice, if it can stay right.
    pub(crate) fn mend_index(&mut self, ends: [Cell; 2], routes: Routes) {
        let Some(mut index) = self.index.take() else { return };
        let survives = match &mut index {
            Index::Corners(_) => false,
            Index::Hierarchy(hierarchy) => hierarchy.follow(self, ends, routes),
            // Landmarks give lower bounds, and those still hold when routes get dearer.
            Index::Landmarks(_) => routes == Routes::OnlyDearer,
        };
        self.index = survives.then_some(index);
    }

    /// The position among `cells` of one in the region that holds the most of them.
    fn heartland(&self, cells: impl Iterator<Item = Cell> + Clone) -> Option<u32> {
        let regions = self.regions();
        let mut labels: Vec<_> = cells.clone().filter_map(|cell| regions.of(cell)).collect();
        labels.sort_unstable();
        let largest = labels.chunk_by(|a, b| a == b).max_by_key(|run| run.len())?[0];
        cells
            .into_iter()
            .position(|cell| regions.of(cell) == Some(largest))
            .map(|position| position as u32)
    }
}
