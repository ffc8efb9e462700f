//! The moves of a unit whose steps a [`Table`] tells in full. Most searches spend their time here.

use gridwise_grid::Cell;

use super::table::{Table, each_dir};
use super::{Move, Moves, States, Walk};
use crate::map::Costs;
use crate::search::{Frontier, NO_HEADING, Visit, node};
use crate::{Error, PathMap};

#[derive(Clone, Copy)]
pub(crate) struct BakedMoves<'a> {
    map: &'a PathMap,
    table: &'a Table,
    costs: Costs<'a>,
    lengths: [f64; 8],
    backward: bool,
}

impl<'a> BakedMoves<'a> {
    pub(super) fn new(map: &'a PathMap, table: &'a Table, diagonal: f64, backward: bool) -> Self {
        let sides = usize::from(map.shape.sides());
        let lengths = std::array::from_fn(|dir| if dir < sides { 1.0 } else { diagonal });
        Self { map, table, costs: table.costs(map), lengths, backward }
    }

    /// The steps that arrive at a node, in place of those that leave it.
    pub(crate) fn backward(self, backward: bool) -> Self {
        Self { backward, ..self }
    }

    /// Backward, a step costs what the cell that it comes from does.
    #[inline(always)]
    fn cost(&self, from: u32, dir: usize, to: u32) -> f64 {
        self.lengths[dir % 8] * self.costs.at(if self.backward { from } else { to } as usize)
    }

    fn for_each_portal(&self, cell: Cell, mut each: impl FnMut(Move)) {
        for portal in self.map.portals.at(cell, self.backward) {
            let other = if self.backward { portal.from } else { portal.to };
            if self.fits(other) {
                each(Move { to: node(other), heading: NO_HEADING, cost: portal.cost });
            }
        }
    }
}

impl Moves for BakedMoves<'_> {
    fn node_count(&self) -> usize {
        self.map.shape.cell_count()
    }

    fn usual_step(&self) -> f64 {
        self.map.terrain.least_cost() * self.lengths[7].min(1.0)
    }

    #[inline(always)]
    fn for_each(&self, from: u32, mut each: impl FnMut(Move)) -> Result<(), Error> {
        let cell = Cell::new(from as usize);
        let exits = self.table.exits(cell);
        for heading in each_dir(exits.legal()) {
            let to = from.wrapping_add(self.table.strides(exits)[usize::from(heading) % 8]);
            each(Move { to, heading, cost: self.cost(from, heading.into(), to) });
        }
        if exits.has_portal() {
            self.for_each_portal(cell, each);
        }
        Ok(())
    }

    /// Whether a step improves on a record is a coin toss, so all are compared first, legal or not,
    /// without a branch. That also lets the processor fetch their records at once.
    #[inline(always)]
    fn relax(
        &self,
        from: Visit,
        frontier: &mut Frontier,
        key: impl Fn(Visit) -> Option<f64>,
    ) -> Result<(), Error> {
        let cell = Cell::new(from.node as usize);
        let exits = self.table.exits(cell);
        let strides = self.table.strides(exits);
        let (mut costs, mut better) = ([0.0; 8], 0);
        let mut compare = |dir: usize| {
            let to = from.node.wrapping_add(strides[dir]);
            costs[dir] = from.cost + self.cost(from.node, dir, to);
            better |= u8::from(frontier.may_improve(to, costs[dir])) << dir;
        };
        (0..4).for_each(&mut compare);
        if exits.legal() > 0x0f {
            (4..8).for_each(&mut compare);
        }
        for heading in each_dir(better & exits.legal()) {
            let dir = usize::from(heading) % 8;
            let node = from.node.wrapping_add(strides[dir]);
            frontier.offer_if(Visit { node, cost: costs[dir], parent: from.node, heading }, &key);
        }
        if exits.has_portal() {
            self.for_each_portal(cell, |step| frontier.offer_if(from.then(step), &key));
        }
        Ok(())
    }
}

impl Walk for BakedMoves<'_> {
    #[inline(always)]
    fn states(&self) -> States {
        States::CELLS
    }

    #[inline]
    fn fits(&self, place: Cell) -> bool {
        self.table.fits(self.map, place)
    }

    #[inline]
    fn step(&self, cell: Cell, heading: u8) -> Result<Option<Move>, Error> {
        Ok(self.table.step(cell, heading).map(|to| Move {
            to: node(to),
            heading,
            cost: self.cost(node(cell), heading.into(), node(to)),
        }))
    }

    fn for_each_into(&self, to: u32, mut each: impl FnMut(u32, Move)) -> Result<(), Error> {
        self.backward(!self.backward).for_each(to, |step| {
            let is_leap = step.heading == NO_HEADING;
            let heading = if is_leap { NO_HEADING } else { self.map.shape.opposite(step.heading) };
            each(step.to, Move { to, heading, cost: step.cost });
        })
    }
}
