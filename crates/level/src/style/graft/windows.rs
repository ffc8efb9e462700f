//! A fingerprint of every window of one shape on a map, kept up to date as cells change.
//!
//! A fingerprint is the sum of its cells' codes, each times a factor for its place in the window. So
//! a change to a cell is one addition to each window over it.

use gridwise_grid::{Point, Rng, Size, Wrap};

/// No window reaches further from its top left corner, which is its *anchor*.
const REACH: i32 = 8;
/// The code of what lies beyond an edge.
const OUTSIDE: u32 = 0x9e37_79b9;

/// The anchors of a map: its cells, and the margin above and to the left of them.
pub(super) struct Board {
    pub(super) size: Size,
    pub(super) wrap: Wrap,
    stride: usize,
    anchors: Vec<Anchor>,
    /// Counts the changes.
    clock: u32,
}

#[derive(Clone, Copy)]
struct Anchor {
    /// The anchor that it stands for, which is another where the map wraps.
    home: u32,
    /// When it was last changed.
    changed: u32,
    /// How many cells of the map lie from it to the right, and down.
    room: [u8; 2],
}

impl Board {
    pub(super) fn new(size: Size, wrap: Wrap) -> Self {
        let (width, height) = (size.width() as i32, size.height() as i32);
        let along = |at: i32, length: i32, wraps: bool| match wraps {
            true => (at.rem_euclid(length), u8::MAX),
            false => (at, if at < 0 { 0 } else { (length - at).min(255) as u8 }),
        };
        let stride = (width + REACH) as usize;
        let mut board = Self { size, wrap, stride, anchors: Vec::new(), clock: 0 };
        for (x, y) in (-REACH..height).flat_map(|y| (-REACH..width).map(move |x| (x, y))) {
            let ((x, right), (y, down)) = (along(x, width, wrap.x), along(y, height, wrap.y));
            let home = board.anchor(Point::new(x, y));
            board.anchors.push(Anchor { home, changed: 0, room: [right, down] });
        }
        board
    }

    pub(super) fn anchor(&self, point: Point) -> u32 {
        ((point.y + REACH) as usize * self.stride + (point.x + REACH) as usize) as u32
    }

    pub(super) fn point(&self, anchor: u32) -> Point {
        let anchor = anchor as usize;
        Point::new((anchor % self.stride) as i32 - REACH, (anchor / self.stride) as i32 - REACH)
    }
}

pub(super) struct Windows {
    /// For each cell of a window: how far it lies from the anchor, and its factor.
    places: Vec<(u32, u32)>,
    /// The columns and rows that a window spans.
    extent: [u8; 2],
    /// Whether those count that reach over an edge.
    has_edges: bool,
    /// By anchor.
    keys: Vec<u32>,
    /// The windows that the last change touched, with their old fingerprints.
    touched: Vec<(u32, u32)>,
}

impl Windows {
    /// `codes` are those of the map's cells. `shape` has the cells of a window, from its anchor.
    pub(super) fn new(board: &Board, codes: &[u32], shape: &[Point], has_edges: bool) -> Self {
        let factors = (0..).map(factor);
        let steps = shape.iter().map(|at| (at.y as usize * board.stride) as u32 + at.x as u32);
        let places: Vec<(u32, u32)> = steps.zip(factors).collect();
        let span = |along: fn(&Point) -> i32| shape.iter().map(along).max().unwrap_or(0) as u8 + 1;
        let blank =
            places.iter().fold(0, |sum: u32, it| sum.wrapping_add(OUTSIDE.wrapping_mul(it.1)));
        let mut keys = vec![blank; board.anchors.len()];
        for (point, code) in board.size.points().zip(codes) {
            let (anchor, code) = (board.anchor(point), code.wrapping_sub(OUTSIDE));
            for &(step, factor) in &places {
                let key = &mut keys[board.anchors[(anchor - step) as usize].home as usize];
                *key = key.wrapping_add(code.wrapping_mul(factor));
            }
        }
        let extent = [span(|at| at.x), span(|at| at.y)];
        Self { places, extent, has_edges, keys, touched: Vec::new() }
    }

    /// Each window that counts: its anchor, its fingerprint, and the axes on which it leaves the map.
    pub(super) fn all(&self, board: &Board) -> impl Iterator<Item = (u32, u32, [bool; 2])> {
        (0..).zip(&board.anchors).filter_map(move |(at, anchor)| {
            let leaves = [0, 1].map(|axis| anchor.room[axis] < self.extent[axis]);
            let counts = anchor.home == at && (self.has_edges || leaves == [false; 2]);
            let Point { x, y } = board.point(at);
            let overlaps = x + i32::from(self.extent[0]) > 0 && y + i32::from(self.extent[1]) > 0;
            (counts && overlaps).then(|| (at, self.keys[at as usize], leaves))
        })
    }

    /// The fingerprint of a window of one cell.
    pub(super) fn key_of_cell(code: u32) -> u32 {
        code.wrapping_mul(factor(0))
    }

    pub(super) fn key(&self, anchor: u32) -> u32 {
        self.keys[anchor as usize]
    }

    /// Adds to the codes of the cells at some anchors.
    pub(super) fn change(&mut self, board: &mut Board, changes: impl Iterator<Item = (u32, u32)>) {
        let least = if self.has_edges { [0; 2] } else { self.extent };
        board.clock = board.clock.wrapping_add(1);
        self.touched.clear();
        for (cell, more) in changes.filter(|change| change.1 != 0) {
            for &(step, factor) in &self.places {
                let home = board.anchors[(cell - step) as usize].home;
                let (anchor, key) =
                    (&mut board.anchors[home as usize], &mut self.keys[home as usize]);
                if anchor.changed != board.clock {
                    if anchor.room[0] < least[0] || anchor.room[1] < least[1] {
                        continue;
                    }
                    anchor.changed = board.clock;
                    self.touched.push((home, *key));
                }
                *key = key.wrapping_add(more.wrapping_mul(factor));
            }
        }
    }

    /// The windows that the last change touched, each with its old and its new fingerprint.
    pub(super) fn touched(&self) -> impl ExactSizeIterator<Item = (u32, u32, u32)> {
        self.touched.iter().map(|&(anchor, old)| (anchor, old, self.keys[anchor as usize]))
    }

    pub(super) fn undo(&mut self) {
        self.touched.drain(..).for_each(|(anchor, old)| self.keys[anchor as usize] = old);
    }
}

fn factor(place: u64) -> u32 {
    Rng::item_seed(1, place) as u32 | 1
}

/// Values by fingerprint. One that is not there gets some vacant place, whose value is the default.
pub(super) struct Table<T> {
    places: Vec<(u32, T)>,
    shift: u32,
}

impl<T: Copy> Table<T> {
    /// No fingerprint is 0, which marks a vacant place.
    pub(super) fn new(values: impl ExactSizeIterator<Item = (u32, T)>, default: T) -> Self {
        let length = (4 * values.len() + 2).next_power_of_two();
        let mut table = Self { places: vec![(0, default); length], shift: 32 - length.ilog2() };
        for (key, value) in values {
            let place = table.place(key);
            table.places[place] = (key, value);
        }
        table
    }

    #[inline]
    fn place(&self, key: u32) -> usize {
        let mut place = (key >> self.shift) as usize;
        while self.places[place].0 != key && self.places[place].0 != 0 {
            place = (place + 1) & (self.places.len() - 1);
        }
        place
    }

    #[inline]
    pub(super) fn get(&self, key: u32) -> &T {
        &self.places[self.place(key)].1
    }

    #[inline]
    pub(super) fn get_mut(&mut self, key: u32) -> &mut T {
        let place = self.place(key);
        &mut self.places[place].1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_and_undoing_give_what_counting_afresh_does() {
        let shape = [(0, 0), (0, 1), (8, 0), (8, 1)].map(Point::from);
        let mut rng = Rng::new(1);
        for (width, wrap, has_edges) in
            [(12, Wrap::NONE, true), (12, Wrap::NONE, false), (5, Wrap::XY, false)]
        {
            let mut board = Board::new(Size::new(width, 7).unwrap(), wrap);
            let points: Vec<Point> = board.size.points().collect();
            let mut codes = vec![1_u32; points.len()];
            let mut windows = Windows::new(&board, &codes, &shape, has_edges);
            for _ in 0..50 {
                let changes = [(); 3].map(|()| (rng.index(codes.len()), rng.next_u64() as u32));
                let anchored = changes.map(|(cell, more)| (board.anchor(points[cell]), more));
                windows.change(&mut board, anchored.into_iter());
                match rng.chance(0.5) {
                    true => windows.undo(),
                    false => changes
                        .iter()
                        .for_each(|&(cell, more)| codes[cell] = codes[cell].wrapping_add(more)),
                }
                assert!(
                    windows
                        .all(&board)
                        .eq(Windows::new(&board, &codes, &shape, has_edges).all(&board))
                );
            }
        }
    }
}
