//! A search that can be stepped and watched.

use gridwise_grid::Cell;

use crate::layout::Site;
use crate::search::{Ending, Search};
use crate::{Event, Outcome, Rules, Solution, Stats, Value, tile_set};

/// A search in progress, from [`Generator::solver`](crate::Generator::solver).
///
/// Stepping gives the same result as running.
///
/// ```
/// use gridwise_grid::{Size, Square};
/// use gridwise_wfc::{Event, Generator, Rules};
///
/// let board = Square::four(Size::new(4, 4)?);
/// let rules = Rules::builder(&board).neighbors("black", ["white"]).build()?;
/// let mut solver = Generator::new(&rules, &board).solver()?;
/// let mut narrowed = 0;
/// solver.step(|event| narrowed += usize::from(matches!(event, Event::Narrowed { .. })));
/// assert_eq!(narrowed, 15, "one choice settles a chessboard");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver<V> {
    pub(crate) rules: Rules<V>,
    pub(crate) search: Search,
}

impl<V: Value> Solver<V> {
    /// Runs to the end.
    pub fn run(&mut self) -> Outcome<V> {
        let ending = self.search.run();
        self.outcome(ending)
    }

    /// Makes up to `choices` choices, and returns the outcome if the search has ended.
    pub fn advance(&mut self, choices: u64) -> Option<Outcome<V>> {
        self.search.steps(choices).map(|ending| self.outcome(ending))
    }

    /// Makes one choice and tells `observer` of all that follows from it, in order. Returns the
    /// outcome if the search has ended.
    pub fn step(&mut self, observer: impl FnMut(Event)) -> Option<Outcome<V>> {
        self.search.state.events = Some(Vec::new());
        let outcome = self.advance(1);
        self.search.state.events.take().into_iter().flatten().for_each(observer);
        outcome
    }

    /// The values that a cell may still hold, each with its share of the cell's weight. A cell that
    /// is excluded or off the map has none.
    pub fn candidates(&self, cell: Cell) -> Vec<(&V, f64)> {
        let (state, model) = (&self.search.state, &self.rules.model);
        let site =
            (cell.index() < self.cell_count()).then(|| state.layout.site(cell.index() as u32));
        let mut weighted: Vec<(u32, f64)> = match site {
            Some(Site::Solved { slot, offset }) => tile_set::tiles(state.wave.candidates(slot))
                .map(|tile| (model.pattern(tile)[offset as usize], model.odds[tile]))
                .collect(),
            Some(Site::Kept(value)) => vec![(value, 1.0)],
            Some(Site::Excluded) | None => Vec::new(),
        };
        weighted.sort_by_key(|&(value, _)| value);
        let sum = |part: &[(u32, f64)]| part.iter().map(|&(_, weight)| weight).sum::<f64>();
        let total = sum(&weighted);
        let groups = weighted.chunk_by(|a, b| a.0 == b.0);
        groups.map(|group| (self.rules.legend.value(group[0].0), sum(group) / total)).collect()
    }

    /// How many tiles a cell may still take, as [`Event::Narrowed`] counts them.
    pub fn tiles_left(&self, cell: Cell) -> usize {
        let state = &self.search.state;
        match (cell.index() < self.cell_count()).then(|| state.layout.site(cell.index() as u32)) {
            Some(Site::Solved { slot, .. }) => tile_set::count(state.wave.candidates(slot)),
            Some(Site::Kept(_)) => 1,
            Some(Site::Excluded) | None => 0,
        }
    }

    /// The number of cells.
    pub fn cell_count(&self) -> usize {
        self.search.state.layout.grid.cell_count()
    }

    /// The number of cells that need no further choice. A repair lowers it.
    pub fn decided(&self) -> usize {
        self.cell_count() - self.search.state.undecided()
    }

    /// How much has been done.
    pub fn stats(&self) -> Stats {
        self.search.stats()
    }

    fn outcome(&self, ending: Ending) -> Outcome<V> {
        let legend = &self.rules.legend;
        match ending {
            Ending::Solved => {
                Outcome::Solved(Solution { legend: legend.clone(), ids: self.search.values() })
            }
            Ending::Unsolvable(why) => Outcome::Unsolvable(why.map(|id| legend.value(id).clone())),
            Ending::Thwarted(why) => Outcome::Thwarted(why.map(|id| legend.value(id).clone())),
            Ending::GaveUp(why) => Outcome::GaveUp(why),
        }
    }
}
