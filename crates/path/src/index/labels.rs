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
//! is read off it with no search. A tree is kept as *limbs*, each of which goes on through the
//! largest child of every corner. So a route is a few runs of memory.

use gridwise_grid::{Cell, GaveUp, Meter, Rng};

use super::corners::Links;
use super::ranking::Forest;
use crate::moves::{Move, Moves};
use crate::search::{Frontier, NO_HEADING, Order, Queue, Visit, node};

/// The size of the sample that ranks the corners, in whole trees.
const SAMPLE_TREES: usize = 4;

/// Marks the end of a limb. The other bits say where the way to the hub goes on, or are all set.
const JOINT: u32 = 1 << 31;

#[derive(Clone, Debug)]
pub(super) struct Labels {
    /// The label of corner `n` is the entries from `starts[n]` to `starts[n + 1]`, by rising hub.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    /// For each entry, where among the limbs the way to its hub begins.
    ways: Vec<u32>,
    /// The cells of each limb, from its tip, and then its [`JOINT`].
    limbs: Vec<u32>,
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
        let most_bytes = allowance.bytes.min(JOINT as usize);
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
                if builder.bytes > most_bytes || builder.work > allowance.work {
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
        self.starts.len() - 1
    }

    /// The cells of the corners on the way from one to the hub at a position of its label.
    #[inline]
    pub(super) fn climb(&self, corner: u32, position: usize) -> impl Iterator<Item = Cell> {
        let mut at = self.ways[self.starts[corner as usize] as usize + position] as usize;
        std::iter::from_fn(move || {
            if self.limbs[at] & JOINT != 0 {
                at = (self.limbs[at] & !JOINT) as usize;
            }
            at += 1;
            self.limbs.get(at - 1).map(|&cell| Cell::new(cell as usize))
        })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.starts[..])
            + size_of_val(&self.entries[..])
            + size_of_val(&self.ways[..])
            + size_of_val(&self.limbs[..])
    }
}

struct Builder<'a> {
    cells: &'a [Cell],
    links: &'a Links,
    labels: Vec<Vec<Entry>>,
    limbs: Vec<u32>,
    /// For each hub in turn, the corners of its tree with their places among the limbs.
    ways: Vec<(u32, u32)>,
    is_hub: Vec<bool>,
    hub_count: u32,
    bytes: usize,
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
    /// The corners from here down, and the most below any one child.
    size: u32,
    largest: u32,
    /// That child, and the length of the limb from here through it.
    heir: u32,
    limb: u32,
}

impl<'a> Builder<'a> {
    fn new(cells: &'a [Cell], links: &'a Links) -> Self {
        Self {
            cells,
            links,
            labels: vec![Vec::new(); cells.len()],
            limbs: Vec::new(),
            ways: Vec::new(),
            is_hub: vec![false; cells.len()],
            hub_count: 0,
            bytes: 0,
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
            let Visit { node: corner, parent, cost: distance, .. } = from;
            self.tree.push(Twig {
                corner,
                parent,
                distance,
                size: 1,
                largest: 0,
                heir: JOINT,
                limb: 1,
            });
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
        for at in (1..self.tree.len()).rev() {
            let Twig { corner, parent, size, limb, .. } = self.tree[at];
            let parent = &mut self.tree[self.positions[parent as usize] as usize];
            parent.size += size;
            if size > parent.largest {
                (parent.largest, parent.heir, parent.limb) = (size, corner, limb + 1);
            }
        }
        let (first_way, first_limb) = (self.ways.len(), self.limbs.len());
        for &Twig { corner, parent, distance, limb, .. } in &self.tree {
            let above = self.positions[parent as usize] as usize;
            let onward = self.ways.get(first_way + above).map_or(!JOINT, |&(_, way)| way);
            let way = if self.tree[above].heir == corner {
                onward - 1
            } else {
                self.limbs.resize(self.limbs.len() + limb as usize + 1, JOINT | onward);
                self.limbs.len() as u32 - 2
            };
            self.limbs[way as usize] = node(self.cells[corner as usize]);
            self.ways.push((corner, way));
            self.labels[corner as usize].push(Entry { hub: self.hub_count, distance });
        }
        self.bytes +=
            self.tree.len() * size_of::<(Entry, u32)>() + size_of_val(&self.limbs[first_limb..]);
        (self.is_hub[corner as usize], self.hub_count) = (true, self.hub_count + 1);
        Ok(())
    }

    fn finish(mut self) -> Labels {
        let ends = self.labels.iter().scan(0, |end, label| {
            *end += label.len() as u32;
            Some(*end)
        });
        let starts: Vec<_> = [0].into_iter().chain(ends).collect();
        let (mut next, mut ways) = (starts.clone(), vec![0; self.ways.len()]);
        for (corner, way) in self.ways {
            ways[next[corner as usize] as usize] = way;
            next[corner as usize] += 1;
        }
        self.limbs.shrink_to_fit();
        Labels { starts, entries: self.labels.concat(), ways, limbs: self.limbs }
    }
}
