//! What a map costs: for having other [patterns](super::tally) than its sample, and for having its
//! very [blocks](super::copies) or its [layout](super::imitation).

use gridwise_grid::Cell;
use gridwise_wfc::guide::Flip;

use super::copies::Copies;
use super::imitation::Imitation;
use super::stock::{Holding, Stock, View};
use super::tally::{BLOCKS, EXACT, Feature, Tally};
use super::windows::Board;
use crate::frame::Frame;

/// Larger maps are not searched for copies.
const MOST_SEARCHED: usize = 1 << 14;
/// The first features foretell the rest. These are hoped to gain at most so much, and so much a cell.
const HOPE: f32 = 3.0;
const HOPE_PER_CELL: f32 = 0.1;

/// A cell, its anchor, and what it holds and is to hold.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub(super) cell: u32,
    pub(super) anchor: u32,
    pub(super) old: Holding,
    pub(super) new: Holding,
}

pub(super) struct Critic<'a> {
    stock: &'a Stock,
    board: Board,
    tallies: Vec<Tally>,
    copies: Vec<Copies>,
    imitations: Vec<Imitation>,
    /// How many of the tallies and of the copies have taken in the last changes.
    asked: (usize, usize),
    pub(super) work: u64,
}

impl<'a> Critic<'a> {
    /// `flips` are those that the sample could be drawn in.
    pub(super) fn new(stock: &'a Stock, frame: &Frame, flips: &[Flip], cells: &[Holding]) -> Self {
        let board = Board::new(frame.size, frame.wrap);
        let codes = |view| Vec::from_iter(cells.iter().map(|&cell| stock.code(cell, view)));
        let tally = |it: &Feature| Tally::new(it, stock, &board, &codes(it.view));
        let mut views = vec![View::Tone, View::Ground];
        views.dedup_by_key(|view| stock.codes(*view));
        views.retain(|_| cells.len() <= MOST_SEARCHED);
        let imitations = |&view: &View| Imitation::all(view, stock, frame.size, &codes(view));
        Self {
            stock,
            tallies: Feature::all(flips).iter().map(tally).collect(),
            copies: views
                .iter()
                .map(|&view| Copies::new(view, stock, &board, &codes(view)))
                .collect(),
            imitations: views.iter().flat_map(imitations).collect(),
            asked: (0, 0),
            work: 0,
            board,
        }
    }

    #[inline]
    pub(super) fn anchor(&self, cell: u32) -> u32 {
        self.board.anchor(self.board.size.point(Cell::new(cell as usize)))
    }

    /// What would be gained by being rid of the block of four that starts at a cell.
    pub(super) fn soreness(&self, cell: u32) -> f32 {
        self.tallies[BLOCKS].soreness(self.anchor(cell))
    }

    /// How much one more such cell is missed.
    pub(super) fn lack(&self, holding: Holding) -> f32 {
        self.tallies[EXACT].lack(self.stock.code(holding, View::Exact))
    }

    /// Whether some changes add at most `limit` to the cost. They must then be kept or undone.
    pub(super) fn approves(&mut self, changes: &[Change], limit: f32) -> bool {
        let stock = self.stock;
        let more = |view: View| {
            changes.iter().map(move |it| {
                (it.anchor, stock.code(it.new, view).wrapping_sub(stock.code(it.old, view)))
            })
        };
        let (mut cost, hope) = (0.0, HOPE + HOPE_PER_CELL * changes.len() as f32);
        self.asked = (0, 0);
        for tally in &mut self.tallies {
            if self.asked.0 > BLOCKS && cost > limit + hope {
                return false;
            }
            cost += tally.change(&mut self.board, more(tally.view));
            self.work += (changes.len() / 2 + tally.work()) as u64;
            self.asked.0 += 1;
        }
        for imitation in &self.imitations {
            cost += imitation.cost_of(imitated(imitation, stock, changes));
            self.work += changes.len() as u64;
        }
        if cost > limit && self.copies.iter().all(|copies| copies.cost() == 0.0) {
            return false;
        }
        for copies in &mut self.copies {
            cost += copies.change(&mut self.board, more(copies.view));
            self.work += (6 * changes.len() + copies.work() / 2) as u64;
            self.asked.1 += 1;
        }
        cost <= limit
    }

    pub(super) fn keep(&mut self, changes: &[Change]) {
        self.imitations.iter_mut().for_each(|it| it.add(imitated(it, self.stock, changes)));
    }

    pub(super) fn undo(&mut self) {
        self.tallies[..self.asked.0].iter_mut().for_each(Tally::undo);
        self.copies[..self.asked.1].iter_mut().for_each(|copies| copies.undo(&self.board));
    }
}

/// How much more some changes make a map imitate its sample.
fn imitated(imitation: &Imitation, stock: &Stock, changes: &[Change]) -> f32 {
    let of = |cell, holding| imitation.of(cell, stock.code(holding, imitation.view));
    changes.iter().map(|it| of(it.cell, it.new) - of(it.cell, it.old)).sum()
}
