//! Hub labels, built by pruned landmark labelling (Akiba, Iwata and Yoshida).
//!
//! Each corner lists a few *hubs* with its distance to them, such that any two corners share a hub
//! that lies on a cheapest route between them:
//!
//! ```text
//! distance(a, b) = min over shared hubs h of  distance(a, h) + distance(h, b)
//! ```
//!
//! Corners become hubs one by one, the most travelled first. Each grows a tree of cheapest routes
//! that stops wherever earlier hubs already give the distance, and the tree is kept, so that a route
//! is read off it with no search.

use gridwise_grid::{Cell, GaveUp, Meter, Rng};

use super::corners::Links;
use super::ranking::Forest;
use crate::moves::{Move, Moves};
use crate::search::{Frontier, NO_HEADING, Order, Queue, Visit};

/// The size of the sample that ranks the corners, in whole trees.
const SAMPLE_TREES: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Labels {
    /// The label of corner `n` is the entries from `starts[n]` to `starts[n + 1]`, by rising hub.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    /// The tree of hub `n` runs from `tree_starts[n]` to `tree_starts[n + 1]`, by rising cell.
    tree_starts: Vec<u32>,
    /// Each a corner's cell with the position of its parent. A hub is its own parent.
    trees: Vec<(Cell, u32)>,
}

#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
pub(super) struct Entry {
    /// Hubs are numbered in the order in which they were chosen.
    pub(super) hub: u32,
    pub(super) distance: f64,
}

/// What building may take before landmarks are the better buy.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub(super) bytes: usize,
    /// Links followed and entries compared.
    pub(super) work: usize,
}

impl Labels {
    /// The labels, or `None` if they outgrow the allowance.
    pub(super) fn new(
        cells: &[Cell],
        links: &Links,
        allowance: Allowance,
        meter: &mut Meter,
    ) -> Result<Option<Self>, GaveUp> {
        let most_entries = (allowance.bytes / (size_of::<Entry>() + size_of::<(Cell, u32)>()))
            .min(u32::MAX as usize / 2);
        let mut builder = Builder::new(cells, links);
        let (mut waiting, mut rng): (Vec<u32>, _) =
            ((0..cells.len() as u32).collect(), Rng::new(0));
        let mut forest = Forest::default();
        while !waiting.is_empty() {
            rng.shuffle(&mut waiting);
            forest.reset(cells.len());
            for &root in &waiting {
                builder.grow(root, meter)?;
                forest.plant(
                    builder
                        .tree
                        .iter()
                        .map(|twig| (twig.corner, builder.positions[twig.parent as usize])),
                );
                if forest.len() >= SAMPLE_TREES * cells.len() {
                    break;
                }
            }
            for hub in forest.most_travelled() {
                builder.add_hub(hub, meter)?;
                if builder.trees.len() > most_entries || builder.work > allowance.work {
                    return Ok(None);
                }
            }
            waiting.retain(|&corner| !builder.is_hub[corner as usize]);
        }
        Ok(Some(builder.finish()))
    }

    #[inline]
    pub(super) fn of(&self, corner: u32) -> &[Entry] {
        &self.entries
            [self.starts[corner as usize] as usize..self.starts[corner as usize + 1] as usize]
    }

    pub(super) fn hub_count(&self) -> usize {
        self.tree_starts.len() - 1
    }

    /// The corners on the way from one to a hub of its label.
    #[inline]
    pub(super) fn climb(&self, corner: Cell, hub: u32) -> impl Iterator<Item = Cell> {
        let (first, end) = (self.tree_starts[hub as usize], self.tree_starts[hub as usize + 1]);
        let tree = &self.trees[first as usize..end as usize];
        let twig = first + tree.partition_point(|&(cell, _)| cell < corner) as u32;
        let parent =
            |&twig: &u32| Some(self.trees[twig as usize].1).filter(|&parent| parent != twig);
        std::iter::successors(Some(twig), parent).map(|twig| self.trees[twig as usize].0)
    }

    pub(super) fn bytes(&self) -> usize {
        2 * size_of_val(&self.starts[..])
            + size_of_val(&self.entries[..])
            + size_of_val(&self.trees[..])
    }
}

struct Builder<'a> {
    cells: &'a [Cell],
    links: &'a Links,
    labels: Vec<Vec<Entry>>,
    trees: Vec<(Cell, u32)>,
    is_hub: Vec<bool>,
    tree_starts: Vec<u32>,
    work: usize,
    frontier: Frontier,
    /// The tree grown last, parents first.
    tree: Vec<Twig>,
    /// For each corner, its position in that tree.
    positions: Vec<u32>,
    /// For each hub, its distance from the root, or infinity if it is not in the root's label.
    from_root: Vec<f64>,
}

#[derive(Clone, Copy)]
struct Twig {
    corner: u32,
    parent: u32,
    distance: f64,
}

impl<'a> Builder<'a> {
    fn new(cells: &'a [Cell], links: &'a Links) -> Self {
        Self {
            cells,
            links,
            labels: vec![Vec::new(); cells.len()],
            trees: Vec::new(),
            is_hub: vec![false; cells.len()],
            tree_starts: vec![0],
            work: 0,
            frontier: Frontier::default(),
            tree: Vec::new(),
            positions: vec![0; cells.len()],
            from_root: vec![f64::INFINITY; cells.len()],
        }
    }

    /// Grows the tree of the cheapest routes from `root` that pass no hub yet.
    fn grow(&mut self, root: u32, meter: &mut Meter) -> Result<(), GaveUp> {
        self.labels[root as usize]
            .iter()
            .for_each(|entry| self.from_root[entry.hub as usize] = entry.distance);
        self.tree.clear();
        self.frontier.reset(self.links.node_count(), 1.0, Order::Exact);
        self.frontier.offer(Visit::start(root, 0.0), || 0.0);
        while let Some(from) = self.frontier.close_next() {
            meter.spend(1)?;
            let label = &self.labels[from.node as usize];
            self.work += label.len();
            // The latest hubs are the nearest, and the likeliest to cover the pair.
            if label
                .iter()
                .rev()
                .any(|entry| entry.distance + self.from_root[entry.hub as usize] <= from.cost)
            {
                continue;
            }
            self.positions[from.node as usize] = self.tree.len() as u32;
            self.tree.push(Twig { corner: from.node, parent: from.parent, distance: from.cost });
            self.work += self.links.of(from.node).len();
            for (to, length) in self.links.of(from.node) {
                let visit = from.then(Move { to, heading: NO_HEADING, cost: length });
                self.frontier.offer(visit, || visit.cost);
            }
        }
        self.labels[root as usize]
            .iter()
            .for_each(|entry| self.from_root[entry.hub as usize] = f64::INFINITY);
        Ok(())
    }

    fn add_hub(&mut self, corner: u32, meter: &mut Meter) -> Result<(), GaveUp> {
        self.grow(corner, meter)?;
        let (hub, first) = (self.tree_starts.len() as u32 - 1, self.trees.len() as u32);
        self.tree.sort_unstable_by_key(|twig| twig.corner);
        (first..)
            .zip(&self.tree)
            .for_each(|(position, twig)| self.positions[twig.corner as usize] = position);
        for &Twig { corner, parent, distance } in &self.tree {
            self.labels[corner as usize].push(Entry { hub, distance });
            self.trees.push((self.cells[corner as usize], self.positions[parent as usize]));
        }
        self.tree_starts.push(self.trees.len() as u32);
        self.is_hub[corner as usize] = true;
        Ok(())
    }

    fn finish(mut self) -> Labels {
        let ends = self.labels.iter().scan(0, |end, label| {
            *end += label.len() as u32;
            Some(*end)
        });
        self.trees.shrink_to_fit();
        Labels {
            starts: [0].into_iter().chain(ends).collect(),
            entries: self.labels.concat(),
            tree_starts: self.tree_starts,
            trees: self.trees,
        }
    }
}
