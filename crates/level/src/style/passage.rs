//! Keeping the open ground in one piece while walls are built on it.
//!
//! New walls cut nothing if the open cells that touch them can still reach each other. A flood from
//! one of those looks for the rest, and a way round that is too long to find counts as none.

use std::collections::VecDeque;

use gridwise_grid::{Cell, Topology};

use crate::frame::Frame;

/// The most cells that a flood visits.
pub(super) const LONGEST_FLOOD: usize = 2500;
/// Where the sample has pockets that cannot be reached, as between trees, so may a new map.
pub(super) const LARGEST_POCKET: usize = 6;

pub(super) struct Passage<'a> {
    frame: &'a Frame,
    walls: Vec<bool>,
    /// By cell: it may not end up in a pocket.
    is_needed: Vec<bool>,
    allows_pockets: bool,
    /// By cell: the last flood that reached it.
    floods: Vec<u32>,
    flood: u32,
}

impl<'a> Passage<'a> {
    pub(super) fn new(
        frame: &'a Frame,
        walls: Vec<bool>,
        is_needed: Vec<bool>,
        allows_pockets: bool,
    ) -> Self {
        Self { frame, floods: vec![0; walls.len()], walls, is_needed, allows_pockets, flood: 0 }
    }

    pub(super) fn is_wall(&self, cell: Cell) -> bool {
        self.walls[cell.index()]
    }

    /// Makes each of the cells a wall or not, unless that cuts something off. `needed` are cells
    /// that are to stay in reach from now on.
    pub(super) fn build(&mut self, cells: &[(Cell, bool)], needed: &[Cell]) -> bool {
        let changed: Vec<Cell> = cells
            .iter()
            .filter(|&&(cell, is_wall)| self.is_wall(cell) != is_wall)
            .map(|it| it.0)
            .collect();
        changed.iter().for_each(|cell| self.walls[cell.index()] ^= true);
        let around = changed
            .iter()
            .flat_map(|&cell| self.frame.lattice.neighbors(cell).map(|(_, next)| next));
        let ends =
            around.chain(changed.iter().copied()).filter(|&cell| !self.is_wall(cell)).collect();
        let is_harmless = self.are_joined(ends, needed);
        match is_harmless {
            true => needed.iter().for_each(|cell| self.is_needed[cell.index()] = true),
            false => changed.iter().for_each(|cell| self.walls[cell.index()] ^= true),
        }
        is_harmless
    }

    fn are_joined(&mut self, mut ends: Vec<Cell>, needed: &[Cell]) -> bool {
        let mut pieces = 0;
        while let Some(start) = ends.pop() {
            let piece = self.flood_from(start, &mut ends);
            let is_needed = |cell: &Cell| self.is_needed[cell.index()] || needed.contains(cell);
            let is_pocket = self.allows_pockets
                && piece.len() <= LARGEST_POCKET
                && !piece.iter().any(is_needed);
            pieces += usize::from(!is_pocket);
            if pieces > 1 {
                return false;
            }
        }
        true
    }

    /// Floods until no end is left to find, and drops those that it finds.
    fn flood_from(&mut self, start: Cell, ends: &mut Vec<Cell>) -> Vec<Cell> {
        self.flood += 1;
        self.floods[start.index()] = self.flood;
        let (mut piece, mut queue) = (Vec::new(), VecDeque::from([start]));
        while let Some(cell) = queue.pop_front() {
            piece.push(cell);
            ends.retain(|&end| end != cell);
            if piece.len() > LONGEST_FLOOD || (ends.is_empty() && piece.len() > LARGEST_POCKET) {
                break;
            }
            for (_, next) in self.frame.lattice.neighbors(cell) {
                if !self.walls[next.index()]
                    && std::mem::replace(&mut self.floods[next.index()], self.flood) != self.flood
                {
                    queue.push_back(next);
                }
            }
        }
        piece
    }
}
