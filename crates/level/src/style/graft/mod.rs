//! Making a finished map more like its sample, one graft at a time.
//!
//! A guide knows only kinds of ground, so a map that follows it has roads with jogs, fences in scraps
//! and half a castle. A *graft* sets a [piece](scion) of the sample into the map, or a piece of the map
//! itself from a step away, which moves a wall or a house. It never breaks a rule. It is kept if the
//! [critic] then finds the map better, and at first also now and then if not, as in annealing.

mod copies;
mod critic;
mod imitation;
mod nets;
mod scion;
mod sites;
mod stock;
mod tally;
mod windows;

use gridwise_grid::{Cell, GaveUp, Meter, Rng, Topology};

use self::critic::{Change, Critic};
use self::nets::{Flood, Net};
use self::scion::{Cut, Scion, Tissue};
use self::sites::Sites;
pub(super) use self::stock::{Holding, Stock};
use self::stock::{Links, View, links};
use super::brief::Brief;

/// The heat falls in so many steps, to this.
const ROUNDS: u64 = 40;
const COLD: f32 = 0.05;
/// No more work is spent than this for each cell that differs from a neighbour.
const WORK_ON_DETAIL: u64 = 25_000;

/// How hard to try. A unit of work is one window that is looked at.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// At first a graft that adds this much to the cost is kept one time in three.
    pub(super) heat: f32,
    pub(super) work: u64,
    pub(super) work_per_cell: u64,
}

pub(super) struct Grafter<'a> {
    brief: &'a Brief,
    stock: &'a Stock,
    /// Whether the controls let a cell have a terrain tile.
    allows: &'a dyn Fn(Cell, u32) -> bool,
    cells: Vec<Holding>,
    links: Vec<Links>,
    critic: Critic<'a>,
    nets: Vec<Net>,
    scion: Scion,
    flood: Flood,
}

impl<'a> Grafter<'a> {
    pub(super) fn new(
        brief: &'a Brief,
        stock: &'a Stock,
        cells: Vec<Holding>,
        allows: &'a dyn Fn(Cell, u32) -> bool,
    ) -> Self {
        let lattice = &brief.frame.lattice;
        let around = |cell| links(lattice.neighbors(cell).map(|(dir, next)| (dir, next.index())));
        Self {
            brief,
            stock,
            allows,
            links: lattice.cells().map(around).collect(),
            critic: Critic::new(stock, &brief.frame, &brief.style.flips, &cells),
            nets: Net::all(brief, cells.iter().any(|cell| cell.piece != 0)),
            scion: Scion::new(cells.len()),
            flood: Flood::new(cells.len()),
            cells,
        }
    }

    pub(super) fn run(
        mut self,
        effort: Effort,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Vec<Holding>, GaveUp> {
        let (mut sites, area) =
            (Sites::new(self.stock, self.brief.frame.size), self.cells.len() as u64);
        let mut work =
            (effort.work + effort.work_per_cell * area).min(WORK_ON_DETAIL * sites.detail());
        // Ground that has no up or down is drawn well by its guide.
        if !tally::has_sides(&self.brief.style.flips) {
            work /= 2;
        }
        let (mut changes, mut cutting) = (Vec::new(), 0);
        for round in 1..=ROUNDS {
            let left = 1.0 - round as f32 / ROUNDS as f32;
            let heat = COLD + effort.heat * left * left;
            sites.survey(self.map());
            while cutting + self.critic.work + self.flood.work < work * round / ROUNDS {
                meter.spend(10)?;
                let cut = sites.propose(self.map(), &self.critic, rng);
                if self.cut(cut, &mut changes) {
                    let limit = -heat * libm::logf(rng.unit() as f32 + 1e-9);
                    match self.critic.approves(&changes, limit) && self.make(&changes) {
                        true => self.critic.keep(&changes),
                        false => self.critic.undo(),
                    }
                }
                cutting += 10 + 2 * self.scion.taken.len() as u64;
            }
        }
        Ok(self.cells)
    }

    fn map(&self) -> Tissue<'_> {
        Tissue { cells: &self.cells, links: &self.links }
    }

    /// Lists the changes of a graft, and says whether it can be made and would show.
    fn cut(&mut self, cut: Cut, changes: &mut Vec<Change>) -> bool {
        let (stock, map) = (self.stock, Tissue { cells: &self.cells, links: &self.links });
        let donor = if cut.is_own { map } else { stock.tissue() };
        if !self.scion.cut(stock, map, donor, cut) {
            return false;
        }
        changes.clear();
        for &(cell, source) in &self.scion.taken {
            let (old, new) = (map.cells[cell as usize], donor.cells[source as usize]);
            if old != new {
                changes.push(Change { cell, anchor: self.critic.anchor(cell), old, new });
            }
        }
        changes.iter().any(|it| stock.code(it.old, View::Form) != stock.code(it.new, View::Form))
    }

    /// Makes some changes, unless they break a control or cut a net.
    fn make(&mut self, changes: &[Change]) -> bool {
        let (stock, tiles) = (self.stock, &self.brief.style.tiles);
        let is_allowed = |it: &Change| {
            let (cell, tile) = (Cell::new(it.cell as usize), it.new.tile);
            tile == it.old.tile
                || (self.brief.allows(cell, tiles[tile as usize].quarters)
                    && (self.allows)(cell, tile))
        };
        if !changes.iter().all(is_allowed) {
            return false;
        }
        let set = |cells: &mut [Holding], is_new: bool| {
            changes
                .iter()
                .for_each(|it| cells[it.cell as usize] = if is_new { it.new } else { it.old });
        };
        let is_harmless = self.nets.iter().all(|net| {
            let changed =
                changes.iter().filter(|it| net.sides(stock, it.old) != net.sides(stock, it.new));
            let changed: Vec<u32> = changed.map(|it| it.cell).collect();
            let [[_, most_after], [least_before, _]] = [true, false].map(|is_new| {
                set(&mut self.cells, is_new);
                self.flood.pieces(
                    net,
                    stock,
                    Tissue { cells: &self.cells, links: &self.links },
                    &changed,
                )
            });
            most_after <= least_before
        });
        set(&mut self.cells, is_harmless);
        is_harmless
    }
}
