use gridwise_grid::Cell;

use super::{Move, Moves, States, Walk};
use crate::board::{Board, Heading, Ruler};
use crate::map::Terrain;
use crate::search::{NO_HEADING, Visit, node};
use crate::{Error, PathMap};

const BACK: u8 = Heading::new(4).bit();

/// The default unit on plain squares, where one table look-up gives all its steps.
#[derive(Clone, Copy)]
pub(crate) struct BoardMoves<'a> {
    board: &'a Board,
    terrain: &'a Terrain,
    ruler: Ruler,
    least: f64,
    /// After a step north, the headings to the cell left and to any that it reaches as cheaply.
    behind: u8,
    backward: bool,
}

impl<'a> BoardMoves<'a> {
    pub(crate) fn new(map: &'a PathMap, board: &'a Board) -> Self {
        let (terrain, ruler) = (&map.terrain, board.ruler(map.diagonal_cost()));
        // The two cells beside the one left are a straight step from it.
        let behind = if map.diagonal_cost() >= 1.0 { BACK | BACK << 1 | BACK >> 1 } else { BACK };
        Self { board, terrain, ruler, least: terrain.least_cost(), behind, backward: false }
    }

    /// The same moves with diagonals this long.
    pub(crate) fn diagonal(self, length: f64) -> Self {
        Self { ruler: self.board.ruler(length), ..self }
    }

    /// The steps that arrive at a node, in place of those that leave it.
    pub(crate) fn backward(self, backward: bool) -> Self {
        // Backward, a step costs what the cell that it comes from does, so a detour may pay.
        Self { backward, behind: if backward { BACK } else { self.behind }, ..self }
    }

    #[inline]
    fn toward(&self, cell: Cell, heading: Heading) -> Move {
        let next = self.board.next(cell, heading);
        let entered = if self.backward { cell } else { next };
        Move {
            to: node(next),
            heading: heading.index() as u8,
            cost: self.ruler.step(heading) * self.terrain.cost(entered),
        }
    }
}

impl Moves for BoardMoves<'_> {
    fn node_count(&self) -> usize {
        self.board.size().area()
    }

    fn usual_step(&self) -> f64 {
        self.least
    }

    #[inline(always)]
    fn for_each(&self, node: u32, mut each: impl FnMut(Move)) -> Result<(), Error> {
        let cell = Cell::new(node as usize);
        for heading in Heading::each(self.board.legal(cell)) {
            each(self.toward(cell, heading));
        }
        Ok(())
    }

    #[inline(always)]
    fn for_each_onward(&self, from: Visit, mut each: impl FnMut(Move)) -> Result<(), Error> {
        let cell = Cell::new(from.node as usize);
        let behind = if from.heading == NO_HEADING {
            0
        } else {
            self.behind.rotate_left(from.heading.into())
        };
        for heading in Heading::each(self.board.legal(cell) & !behind) {
            each(self.toward(cell, heading));
        }
        Ok(())
    }
}

impl Walk for BoardMoves<'_> {
    #[inline]
    fn states(&self) -> States {
        States::Cells
    }

    #[inline]
    fn step(&self, cell: Cell, heading: u8) -> Result<Option<Move>, Error> {
        let heading = Heading::new(heading);
        Ok(heading.is_in(self.board.legal(cell)).then(|| self.toward(cell, heading)))
    }

    #[inline]
    fn bound(&self, from: Cell, to: Cell) -> f64 {
        self.least * self.ruler.across(self.board.spot(to) - self.board.spot(from))
    }
}
