//! Where to try the next graft, and what to take for it.

use std::collections::BTreeMap;

use gridwise_grid::{Cell, Point, Rng, Size};

use super::critic::Critic;
use super::scion::{Cut, Tissue};
use super::stock::{Fit, NOWHERE, Stock, View};

/// How many cells a graft takes at the least: those up to 0 to 3 steps from the first.
const LEAST: [usize; 6] = [1, 5, 5, 13, 13, 25];
/// It may take so many more, divided by a random share, so that a large one is tried now and then.
/// None takes much over a third of the map.
const MORE: f64 = 15.0;
/// What the map lacks may be a whole castle.
const MORE_OF_LACKING: f64 = 40.0;
const FITS: [Fit; 4] = [Fit::Allowed, Fit::Seen, Fit::Seen, Fit::Perfect];
/// How far a piece of the map itself is moved.
const STEPS: [usize; 6] = [1, 1, 1, 2, 2, 3];
/// How often a piece of the sample keeps its distance from an edge.
const ALIGNED: f64 = 0.25;

pub(super) struct Sites<'a> {
    stock: &'a Stock,
    size: Size,
    /// The codes of the sample's forms, and the cells that have each.
    forms: Vec<(u32, Vec<u32>)>,
    /// The cells of the sample that differ from a neighbour, and those of the map.
    donors: Vec<u32>,
    busy: Vec<u32>,
}

impl<'a> Sites<'a> {
    pub(super) fn new(stock: &'a Stock, size: Size) -> Self {
        let mut forms = BTreeMap::<u32, Vec<u32>>::new();
        for (cell, code) in (0..).zip(stock.codes(View::Form)) {
            forms.entry(code).or_default().push(cell);
        }
        let donors = busy_cells(stock, stock.tissue());
        Self { stock, size, forms: forms.into_iter().collect(), donors, busy: Vec::new() }
    }

    /// How many cells differ from a neighbour, in a map that is like the sample.
    pub(super) fn detail(&self) -> u64 {
        self.donors.len() as u64 * self.size.area() as u64 / self.stock.cells.len() as u64
    }

    /// Looks for the cells of the map that are worth a try.
    pub(super) fn survey(&mut self, map: Tissue) {
        self.busy = busy_cells(self.stock, map);
    }

    pub(super) fn propose(&self, map: Tissue, critic: &Critic, rng: &mut Rng) -> Cut {
        let [one, other] = [(); 2].map(|()| any(&self.busy, rng));
        let sore = if critic.soreness(one) >= critic.soreness(other) { one } else { other };
        let (cell, source, is_own, more) = match rng.below(10) {
            0..4 => (sore, self.like(map, sore, rng), false, MORE),
            4..7 => (sore, self.near(map, sore, rng), true, MORE),
            7 => (sore, rng.index(self.stock.cells.len()) as u32, false, MORE),
            _ => {
                let source = self.lacking(critic, rng);
                (self.site_for(source, rng), source, false, MORE_OF_LACKING)
            }
        };
        let least = any(&LEAST, rng);
        let most = least + ((more / (rng.unit() + 0.03)) as usize).min(self.size.area() / 3);
        Cut { cell, source, is_own, least, most, fit: any(&FITS, rng) }
    }

    /// A cell of the sample that has the form of one of the map's, so that a wall through both runs on.
    fn like(&self, map: Tissue, cell: u32, rng: &mut Rng) -> u32 {
        let code = self.stock.code(map.cells[cell as usize], View::Form);
        let form = self.forms.binary_search_by_key(&code, |form| form.0);
        any(&self.forms[form.unwrap_or(0)].1, rng)
    }

    /// A cell of the map a few steps from another.
    fn near(&self, map: Tissue, mut cell: u32, rng: &mut Rng) -> u32 {
        let dir = rng.index(self.stock.dirs);
        for _ in 0..any(&STEPS, rng) {
            let next = map.links[cell as usize][dir];
            cell = if next == NOWHERE { cell } else { next };
        }
        cell
    }

    /// A cell of the sample with something that the map has too little of.
    fn lacking(&self, critic: &Critic, rng: &mut Rng) -> u32 {
        let lack = |&cell: &u32| critic.lack(self.stock.cells[cell as usize]);
        let alike = &self.forms[rng.index(self.forms.len())].1;
        let drawn = [alike, &self.donors, &self.donors].map(|cells| any(cells, rng));
        drawn.into_iter().max_by(|a, b| lack(a).total_cmp(&lack(b))).unwrap_or(0)
    }

    /// A cell of the map for one of the sample.
    fn site_for(&self, source: u32, rng: &mut Rng) -> u32 {
        let (source, size) = (source as usize, self.size);
        let Some((sample, cells)) = self.stock.maps().find(|map| map.1.contains(&source)) else {
            return 0;
        };
        let from = sample.point(Cell::new(source - cells.start));
        let mut along = |at: i32, before: u32, now: u32| match rng.chance(ALIGNED) {
            true if 2 * at < before as i32 => at.min(now as i32 - 1),
            true => (at + now as i32 - before as i32).max(0),
            false => rng.index(now as usize) as i32,
        };
        let x = along(from.x, sample.width(), size.width());
        let y = along(from.y, sample.height(), size.height());
        size.cell(Point::new(x, y)).map_or(0, |cell| cell.index() as u32)
    }
}

fn any<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    items[rng.index(items.len())]
}

/// The cells that differ from a neighbour, or else the first.
fn busy_cells(stock: &Stock, map: Tissue) -> Vec<u32> {
    let form = |cell: u32| stock.code(map.cells[cell as usize], View::Form);
    let is_busy = |&cell: &u32| {
        map.links[cell as usize].iter().any(|&next| next != NOWHERE && form(next) != form(cell))
    };
    let busy: Vec<u32> = (0..map.cells.len() as u32).filter(is_busy).collect();
    if busy.is_empty() { vec![0] } else { busy }
}
