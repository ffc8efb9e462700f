//! Connectivity, without drawing a route in advance.
//!
//! Join two neighbours whenever both *may* still be open towards each other. A cell is *required*
//! when it is named or, if none are named, when it is sure to be walkable. The constraint keeps
//! all required cells in one piece of that graph, and does nothing else: walls fall where chance
//! puts them, and only the one that would make the cut is refused.
//!
//! Two checks keep that true, each near the change. When edges are lost, floods from their ends
//! look for a piece that has come away. When a cell becomes required, a flood from it looks for
//! one that already was.
//!
//! One sealed room in solid rock is a single region too, and it is what chance would make first.
//! So while it may be picky, the constraint refuses to seal the region off from the rest of the map.

use std::sync::Arc;

use super::split::Splitter;
use super::{Agenda, Constraint, Walkable};
use crate::layout::{Holds, Layout};
use crate::outcome::Cause;
use crate::rules::Model;
use crate::wave::{Links, Wave};

/// A picky constraint would rather refuse a wall than fill more cells than this behind it.
const LARGEST_POCKET: usize = 32;
/// About how many draws a refusal is remembered for.
const MEMORY: f64 = 32.0;
/// Doublings of the walls' weight, were a wall refused at every draw.
const GAIN: f64 = 20.0;

pub(crate) struct Connect {
    walkable: Arc<Walkable>,
    /// The cells to join, sorted. Without them, all walkable cells are joined.
    named: Option<Vec<u32>>,
    graph: Graph,
    required: usize,
    anchored: usize,
    /// The ends of lost edges.
    loose_ends: Agenda,
    /// Includes every required cell that is not anchored.
    newcomers: Agenda,
    splitter: Splitter,
    is_picky: bool,
    /// With patterns or open sides a refusal only moves a wall, and there is nothing to make up.
    refuses_single_walls: bool,
    /// The walls refused lately, less those that filled pockets.
    refusals: f64,
}

struct Graph {
    nodes: Vec<Node>,
    links: Arc<Links>,
    opposites: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// One bit for each direction in which the cell may be open.
    open: u32,
    is_required: bool,
    /// Required, and known to be in one piece with every other anchored cell.
    is_anchored: bool,
}

impl Connect {
    /// The most directions that a node has bits for.
    pub(crate) const MAX_DIRS: usize = u32::BITS as usize;

    /// Cells are joined along `links`. Those in the direction after the rules' last are
    /// [ties](Links::tied), which any walkable cell is open to.
    pub(crate) fn new(
        model: &Model,
        links: Arc<Links>,
        walkable: Arc<Walkable>,
        named: Option<Vec<u32>>,
    ) -> Self {
        let cells = links.cell_count();
        let opposites = model.opposites.iter().map(|dir| dir.index() as u32);
        let opposites = opposites.chain([model.opposites.len() as u32]).collect();
        Self {
            refuses_single_walls: model.area() == 1 && !walkable.has_sides(),
            walkable,
            named,
            graph: Graph { nodes: vec![Node::default(); cells], links, opposites },
            required: 0,
            anchored: 0,
            loose_ends: Agenda::new(cells),
            newcomers: Agenda::new(cells),
            splitter: Splitter::new(cells),
            is_picky: false,
            refusals: 0.0,
        }
    }

    /// Deals with each piece that the lost edges have cut off. The piece that is left is larger.
    fn check_losses(
        &mut self,
        wave: &mut Wave,
        layout: &Layout,
        pocket_limit: usize,
    ) -> Result<(), u32> {
        let nodes = &self.graph.nodes;
        let ends = std::iter::from_fn(|| self.loose_ends.pop());
        self.splitter.start(ends.filter(|&cell| {
            let node = nodes[cell as usize];
            node.open != 0 || node.is_required
        }));
        while let Some(piece) = self.splitter.next_piece(|cell| self.graph.neighbors(cell)) {
            let required = piece.iter().filter(|&&cell| nodes[cell as usize].is_required).count();
            let is_refused = match required {
                0 => self.is_picky && piece.len() > pocket_limit,
                _ => self.is_picky || required < self.required,
            };
            if is_refused {
                self.refusals += 1.0;
                return Err(piece[0]);
            } else if required > 0 {
                break;
            } else if self.named.is_none() {
                self.refusals -= piece.len() as f64 / 2.0;
                let mut pocket = piece.into_iter();
                let stuck =
                    pocket.find(|&cell| !self.walkable.blocked.impose(layout.site(cell), wave));
                stuck.map_or(Ok(()), Err)?;
            }
        }
        Ok(())
    }

    fn anchor(&mut self, cell: u32, wave: &mut Wave) -> Result<(), u32> {
        if self.anchored > 0 {
            let neighbors = |cell| self.graph.neighbors(cell);
            let is_anchored = |cell: u32| self.graph.nodes[cell as usize].is_anchored;
            let found = self.splitter.find(cell, neighbors, is_anchored);
            wave.charge(self.splitter.effort());
            if found.is_none() {
                self.newcomers.push(cell);
                return Err(cell);
            }
        }
        self.graph.nodes[cell as usize].is_anchored = true;
        self.anchored += 1;
        Ok(())
    }
}

impl Constraint for Connect {
    fn notice(&mut self, cell: u32, wave: &Wave, layout: &Layout) {
        let (holds, open) = self.walkable.at(layout.site(cell), wave);
        let is_required = match &self.named {
            Some(named) => named.binary_search(&cell).is_ok(),
            None => holds == Holds::Yes,
        };

        let before = self.graph.nodes[cell as usize];
        let is_anchored = before.is_anchored && is_required;
        self.graph.nodes[cell as usize] = Node { open, is_required, is_anchored };
        self.required = self.required + usize::from(is_required) - usize::from(before.is_required);
        self.anchored -= usize::from(before.is_anchored && !is_anchored);
        if is_required && !before.is_required {
            self.newcomers.push(cell);
        }
        let closed = before.open & !open;
        let links = self.graph.links.of(cell);
        // A cell without links cannot have been on a way between named ones.
        if closed != 0 && (!links.is_empty() || self.named.is_none()) {
            self.loose_ends.push(cell);
            let lost = links.iter().filter(|link| closed >> link.dir & 1 == 1);
            lost.for_each(|link| self.loose_ends.push(link.cell));
        }
    }

    fn enforce(&mut self, wave: &mut Wave, layout: &Layout) -> Result<(), u32> {
        if self.required == 0 {
            while self.loose_ends.pop().is_some() {}
            return Ok(());
        }
        let mut pocket_limit = LARGEST_POCKET;
        if self.anchored == 0 && self.named.is_none() {
            // The first walkable cell rules out every piece but its own.
            layout.grid.cells().for_each(|cell| self.loose_ends.push(cell));
            pocket_limit = usize::MAX;
        }
        let checked = self.check_losses(wave, layout, pocket_limit);
        wave.charge(self.splitter.effort());
        checked?;
        while let Some(cell) = self.newcomers.pop() {
            let node = self.graph.nodes[cell as usize];
            if node.is_required && !node.is_anchored {
                self.anchor(cell, wave)?;
            }
        }
        Ok(())
    }

    /// Makes up elsewhere for the walls that were refused.
    fn steer(&mut self, log_factors: &mut [f64]) {
        self.refusals *= 1.0 - 1.0 / MEMORY;
        if self.refuses_single_walls {
            let push = (GAIN * self.refusals / MEMORY).clamp(0.0, 2.0);
            for (value, factor) in (0..).zip(log_factors) {
                *factor += if self.walkable.blocked.contains(value) { push } else { 0.0 };
            }
        }
    }

    fn set_picky(&mut self, is_picky: bool) {
        self.is_picky = is_picky && self.named.is_none();
    }

    fn cause(&self) -> Cause<u32> {
        Cause::Disconnected { values: self.walkable.values.values() }
    }
}

impl Graph {
    fn neighbors(&self, cell: u32) -> impl Iterator<Item = u32> {
        let is_open = |cell: u32, dir: u32| self.nodes[cell as usize].open >> dir & 1 == 1;
        let links = self.links.of(cell).iter().filter(move |link| {
            is_open(cell, link.dir) && is_open(link.cell, self.opposites[link.dir as usize])
        });
        links.map(|link| link.cell)
    }
}
