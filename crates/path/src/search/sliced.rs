use gridwise_grid::Cell;

use super::searcher::{Searcher, Stage};
use crate::map::Revision;
use crate::{Error, PathMap, Query, Route, Status};

/// A search that runs a slice at a time, to share a frame with the rest of a game or to be watched.
///
/// It borrows the map only while it runs. If the map was edited between two slices, the search
/// mends what the edits concern and goes on, so it ends however often they come, and its answer is
/// never stale. Jump point search hands over to A* if an edit may matter. To cancel it, drop it, [restart](Self::restart) it,
/// or use the [`Cancel`](gridwise_grid::Cancel) token of the query's budget.
///
/// ```
/// use gridwise_grid::{Size, Square};
/// use gridwise_path::{Method, PathMap, Query, Search};
///
/// let map = PathMap::new(Square::four(Size::new(20, 20)?));
/// let mut search = Search::new(Query::new((0, 0), (19, 19)).method(Method::Dijkstra));
/// assert!(search.advance(&map, 100)?.is_none());
/// assert_eq!(search.closed_cells().len(), 100);
/// assert_eq!(search.advance(&map, 1000)?.and_then(|route| route.cost()), Some(38.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search<'a> {
    query: Query<'a>,
    /// It has kilobytes of buffers, and a search is often moved.
    searcher: Box<Searcher>,
    /// The state of the map that the search has been running on.
    revision: Option<Revision>,
    cell_count: usize,
    finished: bool,
}

impl<'a> Search<'a> {
    /// A search that has not started.
    pub fn new(query: Query<'a>) -> Self {
        Self { query, searcher: Box::default(), revision: None, cell_count: 0, finished: false }
    }

    /// Abandons the search for another, and keeps its memory.
    pub fn restart(&mut self, query: Query<'a>) {
        (self.query, self.revision, self.searcher.stage) = (query, None, Stage::Blank);
    }

    /// Expands up to so many nodes, and returns the route once the search has ended.
    /// An index of a map of equal costs answers in one slice, and shows no cells.
    pub fn advance(&mut self, map: &PathMap, expansions: u64) -> Result<Option<&Route>, Error> {
        // After an error, the next call starts again.
        let (last, now) = (self.revision.take(), map.journal.revision());
        if last != Some(now) {
            self.cell_count = map.shape.cell_count();
            self.finished = !match last.filter(|_| !self.finished) {
                Some(last) => self.searcher.resume(map, &self.query, last)?,
                None => self.searcher.begin(map, &self.query)?,
            };
        }
        if !self.finished {
            self.finished = match self.searcher.tracker.interruption() {
                Some(reason) => {
                    self.searcher.route.status = Status::GaveUp(reason);
                    true
                }
                None => self.searcher.advance(map, &self.query, expansions)?,
            };
        }
        self.revision = Some(now);
        Ok(self.finished.then_some(&self.searcher.route))
    }

    /// The cell that was closed last.
    pub fn current(&self) -> Option<Cell> {
        let node = self.searcher.tracker.latest?;
        match self.searcher.stage {
            Stage::Blank => None,
            Stage::Jumping => Some(Cell::new(node as usize)),
            Stage::Walking(states) => Some(states.cell(node)),
        }
    }

    /// The cells that have been seen but not expanded, in order.
    pub fn open_cells(&self) -> Vec<Cell> {
        self.seen(false)
    }

    /// The cells that have been expanded, in order.
    pub fn closed_cells(&self) -> Vec<Cell> {
        self.seen(true)
    }

    fn seen(&self, closed: bool) -> Vec<Cell> {
        let Searcher { frontier, jumps, stage, .. } = &*self.searcher;
        let mut cells: Vec<_> = match *stage {
            Stage::Blank => Vec::new(),
            Stage::Jumping => {
                jumps.seen().filter(|&cell| jumps.is_closed(cell) == closed).collect()
            }
            Stage::Walking(states) => {
                let is_closed =
                    |cell| states.of(cell).any(|node| frontier.expanded(node).is_some());
                let is_open = |cell| states.of(cell).any(|node| frontier.known(node).is_some());
                let cells = (0..self.cell_count).map(Cell::new);
                cells
                    .filter(|&cell| is_closed(cell) == closed && (closed || is_open(cell)))
                    .collect()
            }
        };
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}
