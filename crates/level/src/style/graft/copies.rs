//! How much of a map is made of large blocks of its sample, in any flip.
//!
//! The sample itself has all the right patterns, so grafts would else end by rebuilding it.

use std::collections::BTreeMap;

use gridwise_grid::{Point, Wrap};
use gridwise_wfc::guide::Flip;

use super::stock::{Stock, View};
use super::windows::{Board, Table, Windows};

/// The side of a block, and the share of a map's varied part that may lie under copied ones.
const BLOCK: i32 = 8;
const FAIR_USE: f32 = 0.45;
/// A block that the sample has more often, such as a straight edge, belongs to nobody.
const COMMONPLACE: usize = 2;
/// What each cell costs beyond that.
const COPYING: f32 = 1.0;

pub(super) struct Copies {
    pub(super) view: View,
    windows: Windows,
    is_copy: Table<bool>,
    /// By cell: how many copied blocks lie over it.
    covers: Vec<u8>,
    /// How many more cells are under one than may be.
    excess: i64,
}

impl Copies {
    pub(super) fn new(view: View, stock: &Stock, board: &Board, codes: &[u32]) -> Self {
        let block: Vec<Point> =
            (0..BLOCK * BLOCK).map(|at| Point::new(at % BLOCK, at / BLOCK)).collect();
        let all = stock.codes(view);
        let (mut counts, mut varied) = (BTreeMap::<u32, usize>::new(), 0);
        for (size, cells) in stock.maps() {
            let (sample, codes) = (Board::new(size, Wrap::NONE), &all[cells]);
            let index = |at: Point| at.y as usize * size.width() as usize + at.x as usize;
            let is_varied = |&corner: &Point| {
                let others = |like: Point| {
                    let code = codes[index(corner + like)];
                    block.iter().filter(|&&at| codes[index(corner + at)] != code).count()
                };
                let far = Point::new(BLOCK - 1, BLOCK - 1);
                size.contains(corner + far)
                    && others(Point::default()).min(others(far)) > BLOCK as usize
            };
            let corners: Vec<Point> = size.points().filter(is_varied).collect();
            let mut keys = Vec::new();
            for flip in Flip::all() {
                let shape: Vec<Point> = block.iter().map(|&at| flip.apply(at, BLOCK - 1)).collect();
                let windows = Windows::new(&sample, codes, &shape, false);
                keys.extend(corners.iter().map(|&corner| windows.key(sample.anchor(corner))));
            }
            keys.iter().for_each(|&key| *counts.entry(key).or_default() += 1);
            let mut is_under = vec![false; codes.len()];
            for (&corner, _) in corners.iter().zip(keys).filter(|it| counts[&it.1] <= COMMONPLACE) {
                block.iter().for_each(|&at| is_under[index(corner + at)] = true);
            }
            varied += is_under.iter().filter(|&&is| is).count();
        }
        let is_copy = counts.into_iter().map(|(key, count)| (key, count <= COMMONPLACE));
        let fair = FAIR_USE * varied as f32 * codes.len() as f32 / all.len() as f32;
        let mut copies = Self {
            view,
            windows: Windows::new(board, codes, &block, false),
            is_copy: Table::new(is_copy, false),
            covers: vec![0; codes.len()],
            excess: -(fair as i64),
        };
        for (anchor, ..) in copies.windows.all(board).filter(|it| *copies.is_copy.get(it.1)) {
            copies.excess += cover(&mut copies.covers, board, anchor, true);
        }
        copies
    }

    /// Adds to the codes at some anchors, and returns what that adds to the cost.
    pub(super) fn change(
        &mut self,
        board: &mut Board,
        changes: impl Iterator<Item = (u32, u32)>,
    ) -> f32 {
        let before = self.cost();
        self.windows.change(board, changes);
        self.recount(board, true);
        self.cost() - before
    }

    pub(super) fn cost(&self) -> f32 {
        COPYING * self.excess.max(0) as f32
    }

    pub(super) fn undo(&mut self, board: &Board) {
        self.recount(board, false);
        self.windows.undo();
    }

    /// How many windows the last change touched.
    pub(super) fn work(&self) -> usize {
        self.windows.touched().len()
    }

    fn recount(&mut self, board: &Board, is_forward: bool) {
        for (anchor, old, new) in self.windows.touched() {
            let is_copy = *self.is_copy.get(new);
            if is_copy != *self.is_copy.get(old) {
                self.excess += cover(&mut self.covers, board, anchor, is_copy == is_forward);
            }
        }
    }
}

/// Lays a block over some cells or lifts it, and returns how many more of them are under any.
fn cover(covers: &mut [u8], board: &Board, anchor: u32, lays: bool) -> i64 {
    let (corner, width, height) = (board.point(anchor), board.size.width(), board.size.height());
    let mut more = 0;
    for y in (corner.y as u32..).take(BLOCK as usize).map(|y| y % height) {
        for x in (corner.x as u32..).take(BLOCK as usize).map(|x| x % width) {
            let count = &mut covers[(y * width + x) as usize];
            more -= i64::from(*count > 0);
            *count = if lays { *count + 1 } else { *count - 1 };
            more += i64::from(*count > 0);
        }
    }
    more
}
