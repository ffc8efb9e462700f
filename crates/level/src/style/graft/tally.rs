//! How far a map is from having each small pattern as often as its sample does.
//!
//! A pattern that is expected `m` times and occurs `n` times costs about `(n - m)² / m`. So a map
//! with more ends of fences than the sample pays for them, and one without the sample's pond pays too.

use std::collections::BTreeMap;

use gridwise_grid::{Point, Wrap};

use gridwise_wfc::guide::Flip;

use super::stock::{Stock, View};
use super::windows::{Board, Table, Windows};
use crate::style::object::bounds;

/// A pattern that is expected less often than this counts little for it.
const FEW: f32 = 1.5;

/// Which of the features counts single cells exactly, and which blocks of four.
pub(super) const EXACT: usize = 0;
pub(super) const BLOCKS: usize = 4;

/// A view, the cells of a window, its weight, and what one costs that the sample does not have.
type Counted = (View, &'static [(i32, i32)], f32, f32);

/// The cheap and telling ones are first.
const SQUARES: [Counted; 6] = [
    (View::Exact, &[(0, 0)], 1.5, 0.2),
    (View::Tone, &[(0, 0)], 4.0, 2.0),
    (View::Ground, &[(0, 0)], 4.0, 2.0),
    (View::Depth, &[(0, 0)], 4.0, 2.0),
    (View::Outline, &[(0, 0), (1, 0), (0, 1), (1, 1)], 0.5, 0.8),
    (
        View::Tone,
        &[(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (0, 2), (1, 2), (2, 2)],
        0.2,
        0.2,
    ),
];
/// These are counted along rows and along columns. They tell what touches, how large things are, how
/// far a boundary runs straight, and how wide a road is.
const LINES: [Counted; 7] = [
    (View::Form, &[(0, 0), (1, 0)], 0.6, 1.2),
    (View::Tone, &[(0, 0), (2, 0)], 0.4, 0.2),
    (View::Tone, &[(0, 0), (4, 0)], 0.4, 0.2),
    (View::Tone, &[(0, 0), (8, 0)], 0.4, 0.2),
    (View::Ground, &[(0, 0), (0, 1), (3, 0), (3, 1)], 0.3, 0.1),
    (View::Ground, &[(0, 0), (0, 1), (8, 0), (8, 1)], 0.3, 0.1),
    (View::Tone, &[(0, 0), (1, 0), (2, 0), (3, 0), (4, 0)], 0.2, 0.2),
];

/// Whether a sample that could be drawn in these flips has an up and a down, as what is built does.
pub(super) fn has_sides(flips: &[Flip]) -> bool {
    flips.iter().all(|flip| !flip.down)
}

/// What is counted: windows of one shape, in one view.
pub(super) struct Feature {
    pub(super) view: View,
    shape: Vec<Point>,
    weight: f32,
    unseen: f32,
    /// The sample's windows count in each of these.
    flips: Vec<Flip>,
    /// It also tells what the sample has along each edge.
    has_edges: bool,
    /// The sample is one draw from many patterns, as a coast is, and not all that may be.
    is_loose: bool,
}

impl Feature {
    /// `flips` are those that the sample could be drawn in.
    pub(super) fn all(flips: &[Flip]) -> Vec<Self> {
        let feature = |(view, cells, weight, unseen): Counted, is_turned: bool| {
            let point =
                |&(x, y): &(i32, i32)| if is_turned { Point::new(y, x) } else { Point::new(x, y) };
            let is_loose = !has_sides(flips) && cells.len() > 1;
            let is_symmetric = is_loose && matches!(view, View::Tone | View::Ground);
            Self {
                view,
                shape: cells.iter().map(point).collect(),
                weight,
                unseen,
                flips: if is_symmetric { flips.to_vec() } else { vec![Flip::default()] },
                has_edges: !is_loose && cells.len() > 1 && cells.iter().all(|(x, y)| x + y <= 2),
                is_loose,
            }
        };
        let lines = LINES.into_iter().flat_map(|line| [feature(line, false), feature(line, true)]);
        let mut all: Vec<Self> =
            SQUARES.into_iter().map(|it| feature(it, false)).chain(lines).collect();
        // What touches tells more than a block of nine.
        all[BLOCKS + 1..BLOCKS + 4].rotate_left(1);
        all
    }

    /// By fingerprint: how often a map on the board should have a window, and how often the sample does.
    fn expected(&self, stock: &Stock, board: &Board) -> BTreeMap<u32, (f32, usize)> {
        let (mut seen, all) = (BTreeMap::<u32, (f32, usize)>::new(), stock.codes(self.view));
        let [_, far] = bounds(self.shape.iter().copied()).unwrap_or_default();
        for (size, cells) in stock.maps() {
            let sample = Board::new(size, Wrap::NONE);
            let part = cells.len() as f32 / (all.len() * self.flips.len()) as f32;
            for flip in &self.flips {
                let flipped = || self.shape.iter().map(|&at| flip.apply(at, 0));
                let [first, last] = bounds(flipped()).unwrap_or_default();
                let shape: Vec<Point> = flipped().map(|at| at - first).collect();
                // Windows along an edge grow in number with its length, and the others with the area.
                let growth = |now: u32, reach: i32, before: i32, wraps: bool| {
                    let places = if wraps { now as i32 } else { (now as i32 - reach).max(0) };
                    [places as f32 / before as f32, f32::from(!wraps)]
                };
                let across = growth(
                    board.size.width(),
                    far.x,
                    size.width() as i32 - (last - first).x,
                    board.wrap.x,
                );
                let down = growth(
                    board.size.height(),
                    far.y,
                    size.height() as i32 - (last - first).y,
                    board.wrap.y,
                );
                let windows = Windows::new(&sample, &all[cells.clone()], &shape, self.has_edges);
                for (_, key, [x, y]) in windows.all(&sample) {
                    let (expected, count) = seen.entry(key).or_default();
                    *expected += part * across[usize::from(x)] * down[usize::from(y)];
                    *count += 1;
                }
            }
        }
        seen
    }
}

#[derive(Clone, Copy)]
struct Bin {
    /// How much more often the pattern occurs than it should.
    surplus: f32,
    weight: f32,
    unseen: f32,
}

impl Bin {
    /// Counts one more or one fewer, and returns what that adds to the cost.
    #[inline]
    fn add(&mut self, more: f32) -> f32 {
        let cost = self.weight * (2.0 * self.surplus * more + 1.0) + self.unseen * more;
        self.surplus += more;
        cost
    }
}

pub(super) struct Tally {
    pub(super) view: View,
    windows: Windows,
    bins: Table<Bin>,
}

impl Tally {
    /// `codes` are those of the map's cells, in the feature's view.
    pub(super) fn new(feature: &Feature, stock: &Stock, board: &Board, codes: &[u32]) -> Self {
        let own = Windows::new(board, codes, &feature.shape, feature.has_edges);
        let seen = feature.expected(stock, board);
        // Where most patterns occur once, the designer would draw others next time.
        let counts = || seen.values().map(|it| it.1);
        let varied = counts().sum::<usize>() - counts().max().unwrap_or(0);
        let novelty = counts().filter(|&count| count == 1).count() as f32 / (varied + 1) as f32;
        let trust = (1.0 - novelty).max(0.0);
        let trust = if feature.is_loose { trust * trust } else { 1.0 };
        let bin = |(&key, &(count, _)): (&u32, &(f32, usize))| {
            (
                key,
                Bin {
                    surplus: -count,
                    weight: trust * feature.weight / (count + FEW),
                    unseen: 0.0,
                },
            )
        };
        let unseen = Bin { surplus: 0.0, weight: 0.0, unseen: trust * feature.unseen };
        let mut bins = Table::new(seen.iter().map(bin), unseen);
        own.all(board).for_each(|(_, key, _)| _ = bins.get_mut(key).add(1.0));
        Self { view: feature.view, windows: own, bins }
    }

    /// Adds to the codes at some anchors, and returns what that adds to the cost.
    pub(super) fn change(
        &mut self,
        board: &mut Board,
        changes: impl Iterator<Item = (u32, u32)>,
    ) -> f32 {
        self.windows.change(board, changes);
        let mut cost = 0.0;
        for (_, old, new) in self.windows.touched() {
            cost += self.bins.get_mut(old).add(-1.0) + self.bins.get_mut(new).add(1.0);
        }
        cost
    }

    /// How many windows the last change touched.
    pub(super) fn work(&self) -> usize {
        self.windows.touched().len()
    }

    pub(super) fn undo(&mut self) {
        for (_, old, new) in self.windows.touched() {
            self.bins.get_mut(new).surplus -= 1.0;
            self.bins.get_mut(old).surplus += 1.0;
        }
        self.windows.undo();
    }

    /// What would be gained by being rid of the window at an anchor.
    pub(super) fn soreness(&self, anchor: u32) -> f32 {
        let mut bin = *self.bins.get(self.windows.key(anchor));
        -bin.add(-1.0)
    }

    /// How much a cell of this code is missed, if windows are single cells.
    pub(super) fn lack(&self, code: u32) -> f32 {
        let bin = self.bins.get(Windows::key_of_cell(code));
        -bin.surplus * bin.weight
    }
}
