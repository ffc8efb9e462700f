//! What each value costs in each cell, for a generator to follow.

use std::collections::HashMap;

use crate::Error;
use crate::layout::Layout;
use crate::rules::{Model, ZERO_WEIGHT};
use crate::search::LocalWeights;

/// Costs are rounded to so many steps in 1, which lets near equals tie.
pub(crate) const UNIT: f32 = 1024.0;
/// What a weight of 0 adds, so that such a tile still appears only where it is forced.
const UNWANTED: f32 = 16.0;

/// What each value costs in each cell: a wish, which never makes a map fail.
///
/// A *row* has a cost for each of [`Rules::values`](crate::Rules::values), and cells share rows.
/// A cost of 1 is a plainly wrong value, and more than 60 counts as 60. Among values of equal cost,
/// the weights decide.
///
/// ```
/// use gridwise_grid::{Size, Square};
/// use gridwise_wfc::{Costs, Generator, Rules};
///
/// let size = Size::new(6, 1)?;
/// let line = Square::four(size);
/// let rules = Rules::builder(&line).neighbors('~', ['~', ',']).neighbors('.', [',', '.']).build()?;
/// assert_eq!(rules.values(), ['~', ',', '.']);
///
/// // Sea on the left and land on the right, although the two may not touch.
/// let costs = Costs::new(vec![vec![0.0, 0.9, 1.0], vec![1.0, 0.5, 0.0]], vec![0, 0, 0, 1, 1, 1]);
/// let map = Generator::new(&rules, &line).follow(costs).run()?.solution()?.to_grid(size)?;
/// assert_eq!(String::from_iter(map.values()), "~~~,..");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Costs {
    rows: Vec<Vec<f32>>,
    row_of: Vec<u32>,
    sweeps: usize,
    start: Option<Vec<usize>>,
    is_firm: bool,
}

impl Costs {
    /// From the rows, and the number of each cell's row.
    pub fn new(rows: Vec<Vec<f32>>, row_of: Vec<u32>) -> Self {
        Self { rows, row_of, sweeps: 2, start: None, is_firm: false }
    }

    /// How often the solved map is swept for cells that could be cheaper. By default twice.
    pub fn sweeps(self, sweeps: usize) -> Self {
        Self { sweeps, ..self }
    }

    /// Bans dear values before the first choice, the dearest first, wherever the rules allow. That
    /// suits a plan that is to be followed cell for cell.
    pub fn firm(self) -> Self {
        Self { is_firm: true, ..self }
    }

    /// Starts from a map that is already solved, given as each cell's tile, and only improves it.
    /// One that breaks a rule or a control is ignored.
    pub fn improving(self, tiles: Vec<usize>) -> Self {
        Self { start: Some(tiles), ..self }
    }

    pub(crate) fn check(&self, model: &Model, cells: usize) -> Result<(), Error> {
        let values = model.tiles.value_count;
        let is_whole = |row: &Vec<f32>| row.len() == values && row.iter().all(|&cost| cost >= 0.0);
        let problem = if !self.rows.iter().all(is_whole) {
            format!("need a number of 0 or more for each of the {values} values, in every row")
        } else if self.row_of.len() != cells
            || self.row_of.iter().any(|&row| row as usize >= self.rows.len())
        {
            format!("need one of their {} rows for each of the {cells} cells", self.rows.len())
        } else if self.start.as_ref().is_some_and(|tiles| {
            tiles.len() != cells || tiles.iter().any(|&tile| tile >= model.tile_count())
        }) {
            format!("need a tile for each of the {cells} cells to start from")
        } else {
            return Ok(());
        };
        Err(Error::invalid("the costs", problem))
    }
}

/// [`Costs`] as the solver reads them: by slot and tile, in whole numbers.
#[derive(Debug)]
pub(crate) struct CostTable {
    tiles: usize,
    row_of: Vec<u32>,
    costs: Vec<u16>,
    /// For each row, its tiles from the cheapest.
    ranked: Vec<u16>,
    pub(crate) sweeps: usize,
    pub(crate) start: Option<Vec<usize>>,
    pub(crate) is_firm: bool,
}

impl CostTable {
    /// A pattern costs the mean of the values that it shows.
    pub(crate) fn new(costs: &Costs, model: &Model, layout: &Layout, local: &LocalWeights) -> Self {
        let tiles = model.tile_count();
        let (sweeps, start) = (costs.sweeps, costs.start.clone());
        let mut table = Self {
            tiles,
            row_of: Vec::new(),
            costs: Vec::new(),
            ranked: Vec::new(),
            sweeps,
            start,
            is_firm: costs.is_firm,
        };
        let mut known: HashMap<Vec<(u32, u32)>, u32> = HashMap::new();
        let (mut window, mut previous, mut row) = (Vec::new(), Vec::new(), 0);
        for slot in layout.grid.cells() {
            std::mem::swap(&mut window, &mut previous);
            window.clear();
            let wish = |cell: u32| (costs.row_of[cell as usize], local.profile_number(cell));
            match model.area() {
                1 => window.push(wish(slot)),
                _ => window.extend(layout.window(slot).map(wish)),
            }
            if window != previous {
                row = known.get(&window).copied().unwrap_or_else(|| {
                    table.add_row(&window, costs, model, local);
                    known.insert(window.clone(), known.len() as u32);
                    known.len() as u32 - 1
                });
            }
            table.row_of.push(row);
        }
        table
    }

    fn add_row(
        &mut self,
        window: &[(u32, u32)],
        costs: &Costs,
        model: &Model,
        local: &LocalWeights,
    ) {
        let start = self.costs.len();
        for tile in 0..self.tiles {
            let mut cost = if model.odds[tile] == ZERO_WEIGHT { UNWANTED } else { 0.0 };
            for (&(row, profile), &value) in window.iter().zip(model.pattern(tile)) {
                cost += costs.rows[row as usize][value as usize] / model.area() as f32;
                cost += if local.is_zero(profile, value) { UNWANTED } else { 0.0 };
            }
            self.costs.push((cost.min(60.0) * UNIT + 0.5) as u16);
        }
        let mut ranked: Vec<u32> = self.costs[start..]
            .iter()
            .zip(0..)
            .map(|(&cost, tile)| u32::from(cost) << 16 | tile)
            .collect();
        ranked.sort_unstable();
        self.ranked.extend(ranked.into_iter().map(|entry| entry as u16));
    }

    /// The cost of each tile in a slot.
    #[inline]
    pub(crate) fn of(&self, slot: u32) -> &[u16] {
        &self.costs[self.row_of[slot as usize] as usize * self.tiles..][..self.tiles]
    }

    /// The cost of the cheapest of some candidates for a slot.
    #[inline]
    pub(crate) fn least(&self, slot: u32, candidates: &[u64]) -> u32 {
        let start = self.row_of[slot as usize] as usize * self.tiles;
        let mut ranked = self.ranked[start..][..self.tiles].iter().map(|&tile| usize::from(tile));
        let cheapest = ranked.find(|tile| candidates[tile / 64] >> (tile % 64) & 1 == 1);
        cheapest.map_or(0, |tile| self.costs[start + tile].into())
    }
}
