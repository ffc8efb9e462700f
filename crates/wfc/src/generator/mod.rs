//! Posing a problem: rules, a topology, and the designer's controls.

mod aims;
mod plan;

use std::ops::{Bound, RangeBounds};
use std::sync::Arc;

use gridwise_grid::{Budget, Cell, Dir, Topology};

pub(crate) use self::plan::{Control, Plan};
use crate::layout::Site;
use crate::rules::opposites;
use crate::search::Search;
use crate::wave::Links;
use crate::{Costs, Error, Method, Order, Outcome, Rules, Solver, Value};

/// The memory that a generator may use unless it is given another limit: 4 GiB.
pub const DEFAULT_MEMORY_LIMIT: u64 = 4 << 30;

/// A map to generate: rules on a topology, with the designer's controls.
///
/// Controls add up, in any order. A mistake in one, such as a value that the rules lack, is
/// reported by [`run`](Self::run).
///
/// ```
/// use gridwise_grid::{Cell, Size, Square};
/// use gridwise_wfc::{Generator, Rules};
///
/// let size = Size::new(16, 16)?;
/// let square = Square::four(size);
/// let tiles = ['#', '.', '$'];
/// let rules = tiles.iter().fold(Rules::builder(&square), |all, &tile| all.neighbors(tile, tiles));
/// let level = Generator::new(&rules.build()?, &square)
///     .border(['#'])
///     .pin(Cell::new(17), '.')
///     .count(['$'], 3..=3)
///     .connect(['.', '$'])
///     .seed(7)
///     .run()?
///     .solution()?
///     .to_grid(size)?;
/// assert_eq!(level.values().iter().filter(|&&value| value == '$').count(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator<V> {
    rules: Rules<V>,
    /// Or the first mistake.
    plan: Result<Plan, Error>,
}

impl<V: Value> Generator<V> {
    /// A generator with seed 0 and no controls, which refuses a map that needs more than
    /// [`DEFAULT_MEMORY_LIMIT`].
    pub fn new(rules: &Rules<V>, topology: &impl Topology) -> Self {
        Self::with_memory_limit(rules, topology, DEFAULT_MEMORY_LIMIT)
    }

    /// A generator that refuses, before it allocates, a map that needs more than `bytes`.
    pub fn with_memory_limit(rules: &Rules<V>, topology: &impl Topology, bytes: u64) -> Self {
        let checked = Plan::check(&rules.model, &opposites(topology), topology.cell_count(), bytes);
        let plan = checked.map(|()| Plan::new(rules.model.clone(), Arc::new(Links::new(topology))));
        Self { rules: rules.clone(), plan }
    }

    /// Generates a map.
    pub fn run(&self) -> Result<Outcome<V>, Error> {
        Ok(self.solver()?.run())
    }

    /// A solver for this map, to step through or to watch.
    pub fn solver(&self) -> Result<Solver<V>, Error> {
        let problem = self.plan.as_ref().map_err(Error::clone)?.problem()?;
        Ok(Solver { rules: self.rules.clone(), search: Search::new(problem) })
    }

    /// The first mistake in the size or the controls so far, without starting to solve.
    pub fn check(&self) -> Result<(), Error> {
        self.plan.as_ref().map_err(Error::clone)?.aims().map(drop)
    }

    /// The seed. The same problem and seed give the same map on every platform.
    pub fn seed(self, seed: u64) -> Self {
        self.set(|plan| plan.seed = seed)
    }

    /// The order in which cells are decided.
    pub fn order(self, order: Order) -> Self {
        self.set(|plan| plan.order = order)
    }

    /// How to recover from contradictions.
    pub fn method(self, method: Method) -> Self {
        self.set(|plan| plan.method = method)
    }

    /// Whether the draws make up for the tiles that the map has too few or too many of, so that it
    /// keeps to the weights. By default they do if the rules were learned from a sample. Costs, a
    /// [`weight`](Self::weight), and a [`count`](Self::count) far from the sample's turn it off.
    pub fn feedback(self, is_fed_back: bool) -> Self {
        self.set(|plan| plan.is_fed_back = is_fed_back)
    }

    /// Whether to solve blocks of the finished map again, and keep those that bring the tiles'
    /// frequencies nearer to their weights. Every control still holds. It is a mistake together with
    /// costs or a [`weight`](Self::weight), which ask for other frequencies.
    pub fn polish(self, is_polished: bool) -> Self {
        self.set(|plan| plan.is_polished = is_polished)
    }

    /// When to give up. Work is counted in visits to a cell; the default allows 100 million, and
    /// 2,000 more for each cell.
    pub fn budget(self, budget: Budget) -> Self {
        self.set(|plan| plan.budget = budget)
    }

    /// Makes a cell hold a value.
    pub fn pin(self, cell: Cell, value: V) -> Self {
        self.allow([cell], [value])
    }

    /// Makes each of the cells hold one of the values.
    pub fn allow(self, cells: impl Cells, values: impl IntoIterator<Item = V>) -> Self {
        self.control(values, |plan, values| Ok(Control::Allow(plan.cells(cells)?, values)))
    }

    /// Keeps the values out of the cells.
    pub fn ban(self, cells: impl Cells, values: impl IntoIterator<Item = V>) -> Self {
        self.control(values, |plan, values| Ok(Control::Ban(plan.cells(cells)?, values)))
    }

    /// Makes each cell that lacks a neighbour in some direction hold one of the values.
    pub fn border(self, values: impl IntoIterator<Item = V>) -> Self {
        self.control(values, |plan, values| Ok(Control::Allow(plan.border(), values)))
    }

    /// Multiplies the weight of the values in the cells. After a factor of 0 they appear there only
    /// where they are forced.
    pub fn weight(
        self,
        cells: impl Cells,
        values: impl IntoIterator<Item = V>,
        factor: f64,
    ) -> Self {
        self.control(values, |plan, values| {
            Ok(Control::Weight(plan.cells(cells)?, values, Error::check_weight(factor)?))
        })
    }

    /// Makes the map as cheap as the rules and the controls allow, in place of any earlier costs.
    /// The search is local, so the map is seldom the very cheapest.
    pub fn follow(self, costs: Costs) -> Self {
        self.edit([], |plan, _| plan.set_costs(costs))
    }

    /// Makes a row of cells the ground, as the bottom row was in the samples that the rules were
    /// learned from. What was seen only there appears nowhere else.
    pub fn ground(self, row: impl Cells) -> Self {
        self.control([], |plan, _| Ok(Control::Ground(plan.cells(row)?)))
    }

    /// Puts the tile of this number in each of the cells, and in no other. It is the `ground` of
    /// the original WaveFunctionCollapse, which also works on a map that wraps from top to bottom.
    pub fn ground_tile(self, row: impl Cells, tile: usize) -> Self {
        let count = self.rules.tile_count();
        self.control([], |plan, _| {
            if tile >= count {
                return Err(Error::invalid(
                    "the ground",
                    format!("must be below {count}, not {tile}"),
                ));
            }
            Ok(Control::GroundTile(plan.cells(row)?, tile))
        })
    }

    /// Keeps a value that is already drawn. Unlike pinned cells, kept cells need not obey the rules
    /// among themselves; what is generated must still fit them.
    pub fn keep(self, cell: Cell, value: V) -> Self {
        self.edit([value], |plan, values| plan.fix([cell], Site::Kept(values[0])))
    }

    /// Leaves cells out of the map. They get no value, and anything may lie beside them.
    pub fn exclude(self, cells: impl Cells) -> Self {
        self.edit([], |plan, _| plan.fix(cells, Site::Excluded))
    }

    /// Bounds the number of cells that hold any of the values. They are spread over the map, not
    /// heaped where the search starts or ends.
    pub fn count(
        self,
        values: impl IntoIterator<Item = V>,
        range: impl RangeBounds<usize>,
    ) -> Self {
        let least = match range.start_bound() {
            Bound::Included(&least) => Some(least),
            Bound::Excluded(below) => below.checked_add(1),
            Bound::Unbounded => Some(0),
        };
        let most = match range.end_bound() {
            Bound::Included(&most) => Some(most),
            Bound::Excluded(above) => above.checked_sub(1),
            Bound::Unbounded => Some(usize::MAX),
        };
        self.control(values, |_, values| match least.zip(most) {
            Some((least, most)) if least <= most => Ok(Control::Count(values, [least, most])),
            _ => Err(Error::invalid("a count", "has its least above its most")),
        })
    }

    /// Allows at most `length` cells in a straight line to hold any of the values.
    pub fn longest_run(self, values: impl IntoIterator<Item = V>, length: usize) -> Self {
        self.control(values, |_, values| Ok(Control::Run(values, length)))
    }

    /// Makes all the cells that hold any of the values one region.
    ///
    /// With rules from a sample, the region and the rest each keep at least a third of the cells
    /// that the sample gives them, or the search ends as [`Outcome::Thwarted`]. A
    /// [`count`](Self::count) of the same values takes the place of that.
    pub fn connect(self, values: impl IntoIterator<Item = V>) -> Self {
        self.control(values, |_, values| Ok(Control::Connect(values, None)))
    }

    /// Joins the cells by paths that hold only the values, as the cells themselves then do.
    pub fn join(self, cells: impl Cells, values: impl IntoIterator<Item = V>) -> Self {
        self.control(values, |plan, values| Ok(Control::Connect(values, Some(plan.cells(cells)?))))
    }

    /// Lets [`connect`](Self::connect) and [`join`](Self::join) pass through only these sides of a
    /// value. Other values are open on every side.
    pub fn open_sides(self, value: V, sides: impl IntoIterator<Item = Dir>) -> Self {
        self.edit([value], |plan, values| plan.set_open_sides(values[0], sides))
    }

    fn set(mut self, change: impl FnOnce(&mut Plan)) -> Self {
        if let Ok(plan) = &mut self.plan {
            change(plan);
        }
        self
    }

    fn control(
        self,
        values: impl IntoIterator<Item = V>,
        make: impl FnOnce(&Plan, Vec<u32>) -> Result<Control, Error>,
    ) -> Self {
        self.edit(values, |plan, values| make(plan, values).map(|made| plan.controls.push(made)))
    }

    fn edit(
        mut self,
        values: impl IntoIterator<Item = V>,
        change: impl FnOnce(&mut Plan, Vec<u32>) -> Result<(), Error>,
    ) -> Self {
        let ids = self.rules.legend.ids(&Vec::from_iter(values));
        self.plan = self.plan.and_then(|mut plan| {
            change(&mut plan, ids?)?;
            Ok(plan)
        });
        self
    }
}

/// Anything that yields cells: an array, a vector, an iterator.
pub trait Cells: IntoIterator<Item = Cell> {}

impl<I: IntoIterator<Item = Cell>> Cells for I {}
