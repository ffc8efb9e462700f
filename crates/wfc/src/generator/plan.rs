//! The controls of a generator, checked and in numbers, and how they become a problem to search.

use std::sync::Arc;

use gridwise_grid::{Budget, Dir};

use super::Cells;
use crate::constraints::{Connect, Constraint, Count, Run, Walkable};
use crate::costs::CostTable;
use crate::layout::{Layout, Selection, Site};
use crate::rules::{Model, sorted};
use crate::search::{Aims, LocalWeights, Problem};
use crate::tile_set::{self, TileSet};
use crate::wave::{Links, Wave};
use crate::{Costs, Error, Method, Order};

/// What a cell costs besides its links and its two sets of candidates, with room for constraints.
const BYTES_PER_CELL: u64 = 64;

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) model: Arc<Model>,
    pub(crate) grid: Arc<Links>,
    pub(crate) controls: Vec<Control>,
    /// The cells that are kept or excluded. The last word on a cell counts.
    fixed: Vec<(u32, Site)>,
    /// Values, each with one bit for each direction in which it is open.
    open_sides: Vec<(u32, u32)>,
    pub(super) costs: Option<Arc<Costs>>,
    pub(super) is_fed_back: bool,
    pub(super) is_polished: bool,
    pub(crate) order: Order,
    pub(crate) method: Method,
    pub(crate) seed: u64,
    pub(crate) budget: Budget,
}

/// Cells come first and values second, both sorted.
#[derive(Clone, Debug)]
pub(crate) enum Control {
    Allow(Vec<u32>, Vec<u32>),
    Ban(Vec<u32>, Vec<u32>),
    Weight(Vec<u32>, Vec<u32>, f64),
    Ground(Vec<u32>),
    GroundTile(Vec<u32>, usize),
    /// Values, and the least and the most.
    Count(Vec<u32>, [usize; 2]),
    Run(Vec<u32>, usize),
    /// Values, and the cells to join if not all.
    Connect(Vec<u32>, Option<Vec<u32>>),
}

impl Plan {
    /// Whether the rules suit a topology, and the map fits in `limit` bytes.
    pub(crate) fn check(
        model: &Model,
        dirs: &[Dir],
        cells: usize,
        limit: u64,
    ) -> Result<(), Error> {
        if dirs != model.opposites {
            return Err(Error::WrongTopology { rules: model.opposites.len(), grid: dirs.len() });
        }
        let per_cell = BYTES_PER_CELL + 16 * model.all.len() as u64 + 8 * dirs.len().min(8) as u64;
        match per_cell.saturating_mul(cells as u64) {
            needed if needed <= limit => Ok(()),
            needed => Err(Error::TooLarge { cells, tiles: model.tile_count(), needed, limit }),
        }
    }

    pub(crate) fn new(model: Arc<Model>, grid: Arc<Links>) -> Self {
        Self {
            is_fed_back: model.tiles.is_sampled,
            is_polished: false,
            model,
            grid,
            controls: Vec::new(),
            fixed: Vec::new(),
            open_sides: Vec::new(),
            costs: None,
            order: Order::default(),
            method: Method::default(),
            seed: 0,
            budget: Budget::new(),
        }
    }

    pub(super) fn cells(&self, cells: impl Cells) -> Result<Vec<u32>, Error> {
        let cells = sorted(cells.into_iter().map(|cell| cell.index() as u32).collect());
        let cell_count = self.grid.cell_count();
        match cells.last().map(|&last| last as usize) {
            Some(cell) if cell >= cell_count => Err(Error::NoSuchCell { cell, cell_count }),
            _ => Ok(cells),
        }
    }

    pub(super) fn border(&self) -> Vec<u32> {
        let dirs = || self.model.opposites.iter();
        let is_inside = |cell| dirs().all(|&dir| self.grid.step(cell, dir).is_some());
        self.grid.cells().filter(|&cell| !is_inside(cell)).collect()
    }

    pub(super) fn fix(&mut self, cells: impl Cells, site: Site) -> Result<(), Error> {
        self.cells(cells).map(|cells| self.fixed.extend(cells.into_iter().map(|at| (at, site))))
    }

    pub(crate) fn set_open_sides(
        &mut self,
        value: u32,
        sides: impl IntoIterator<Item = Dir>,
    ) -> Result<(), Error> {
        let dir_count = self.model.sides.len().min(Connect::MAX_DIRS);
        let open =
            sides.into_iter().map(Dir::index).try_fold(0, |open, dir| match dir < dir_count {
                true => Ok(open | 1 << dir),
                false => Err(Error::NoSuchDirection { dir, dir_count }),
            });
        open.map(|open| self.open_sides.push((value, open)))
    }

    pub(super) fn set_costs(&mut self, costs: Costs) -> Result<(), Error> {
        costs.check(&self.model, self.grid.cell_count())?;
        self.costs = Some(Arc::new(costs));
        Ok(())
    }

    pub(super) fn problem(&self) -> Result<Problem, Error> {
        let layout = Layout::new(self.grid.clone(), self.model.tiles.pattern_size, &self.fixed)?;
        let mut problem = self.blank(layout);
        self.fit_to_layout(&mut problem);
        let mut problem = self.apply_controls(problem)?;
        if let Some(costs) = &self.costs {
            let table = CostTable::new(costs, &self.model, &problem.layout, &problem.weights);
            problem.costs = Some(Arc::new(table));
        }
        problem.aims = self.aims()?;
        Ok(problem)
    }

    /// A problem in which every slot may hold every tile.
    pub(crate) fn blank(&self, layout: Layout) -> Problem {
        Problem {
            wave: Wave::new(self.model.clone(), layout.links.clone()),
            layout,
            constraints: Vec::new(),
            weights: LocalWeights::default(),
            costs: None,
            aims: Aims::default(),
            emptied: None,
            order: self.order,
            method: self.method,
            seed: self.seed,
            budget: self.budget.clone(),
        }
    }

    /// Parks the idle slots, fits patterns to the kept cells, and keeps large tiles whole.
    fn fit_to_layout(&self, problem: &mut Problem) {
        let Problem { wave, layout, emptied, .. } = problem;
        self.grid.cells().filter(|&slot| !layout.is_in_use(slot)).for_each(|slot| wave.park(slot));
        let mut restrict = |slot: u32, tiles: &TileSet, cell: u32| {
            if !wave.restrict(slot, tiles) {
                emptied.get_or_insert(cell);
            }
        };
        let mut showing = std::collections::HashMap::new();
        for &(cell, _) in &self.fixed {
            let Site::Kept(value) = layout.site(cell) else { continue };
            for (slot, offset) in layout.covering(cell) {
                let tiles = || self.model.showing(offset, |shown| shown == value);
                restrict(slot, showing.entry((value, offset)).or_insert_with(tiles), cell);
            }
        }
        for (dir, parts) in &self.model.tiles.fused {
            let whole = self.model.all.without(parts);
            for cell in self.grid.cells() {
                let is_free = matches!(layout.site(cell), Site::Solved { .. });
                if is_free && layout.links.step(cell, *dir).is_none() {
                    restrict(cell, &whole, cell);
                }
            }
        }
    }

    pub(crate) fn apply_controls(&self, mut problem: Problem) -> Result<Problem, Error> {
        let (model, cell_count) = (&*self.model, self.grid.cell_count());
        let select = |values: &[u32]| Selection::new(model, |id| values.binary_search(&id).is_ok());
        for control in &self.controls {
            match control {
                Control::Allow(cells, values) => problem.impose(cells, &select(values)),
                Control::Ban(cells, values) => {
                    problem.impose(cells, &select(values).complement(model))
                }
                Control::Weight(cells, values, factor) => {
                    problem.weights.multiply(&problem.wave, cells, values, *factor);
                }
                Control::Ground(row) => self.lay_ground(&mut problem, row)?,
                Control::GroundTile(row, tile) => self.lay_ground_tile(&mut problem, row, *tile),
                Control::Count(values, range) => {
                    problem.add(Count::new(model, cell_count, select(values), *range));
                }
                Control::Run(_, _) if self.grid.branches() => {
                    let problem = "needs straight lines, and this graph has cells with two edges \
                                   in one direction";
                    return Err(Error::invalid("a longest run", problem));
                }
                Control::Run(values, length) => {
                    problem.add(Run::new(model, cell_count, select(values), *length));
                }
                Control::Connect(values, named) => {
                    self.connect(&mut problem, select(values), named)?
                }
            }
        }
        Ok(problem)
    }

    fn connect(
        &self,
        problem: &mut Problem,
        walkable: Selection,
        named: &Option<Vec<u32>>,
    ) -> Result<(), Error> {
        if self.model.sides.len() > Connect::MAX_DIRS {
            let problem = format!("works with at most {} directions", Connect::MAX_DIRS);
            return Err(Error::invalid("connectivity", problem));
        }
        problem.impose(named.as_deref().unwrap_or_default(), &walkable);
        let walkable = self.walkable(walkable);
        problem.add(Connect::new(&self.model, self.grid.clone(), walkable, named.clone()));
        Ok(())
    }

    /// Some values, with the sides that they have declared open.
    pub(crate) fn walkable(&self, values: Selection) -> Arc<Walkable> {
        Arc::new(Walkable::new(&self.model, values, &self.open_sides))
    }

    fn lay_ground(&self, problem: &mut Problem, row: &[u32]) -> Result<(), Error> {
        let Some(ground) = &self.model.tiles.ground else {
            let problem = "needs rules learned from a square sample: limit the bottom row instead";
            return Err(Error::invalid("ground", problem));
        };
        let mut tiles_of = vec![&ground.aloft; self.grid.cell_count()];
        for (slot, offset) in row.iter().flat_map(|&cell| problem.layout.covering(cell)) {
            // A sample that does not wrap shows nothing below its ground.
            let seen = &ground.by_row[offset / self.model.tiles.pattern_size];
            tiles_of[slot as usize] =
                if tile_set::count(seen) > 0 { seen } else { &self.model.all };
        }
        self.grid.cells().zip(tiles_of).for_each(|(slot, tiles)| problem.restrict(slot, tiles));
        Ok(())
    }

    fn lay_ground_tile(&self, problem: &mut Problem, row: &[u32], tile: usize) {
        let ground = TileSet::of(self.model.all.len(), [tile]);
        let others = self.model.all.without(&ground);
        for slot in self.grid.cells() {
            problem
                .restrict(slot, if row.binary_search(&slot).is_ok() { &ground } else { &others });
        }
    }
}

impl Problem {
    fn impose(&mut self, cells: &[u32], values: &Selection) {
        for &cell in cells {
            if !values.impose(self.layout.site(cell), &mut self.wave) {
                self.emptied.get_or_insert(cell);
            }
        }
    }

    pub(crate) fn restrict(&mut self, slot: u32, tiles: &[u64]) {
        if self.layout.is_in_use(slot) && !self.wave.restrict(slot, tiles) {
            self.emptied.get_or_insert(slot);
        }
    }

    pub(crate) fn add(&mut self, constraint: impl Constraint + 'static) {
        self.constraints.push(Box::new(constraint));
    }
}
