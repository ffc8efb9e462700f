//! Making some kinds of a field one region, as a road or the floor of a cave is.
//!
//! Crumbs are erased. The other pieces grow at one pace until they meet, and the shortest meetings
//! that join something new become corridors, as in Kruskal's spanning tree.
//!
//! ```text
//!   A A a a b b B        A A = = = = B
//!   A A a a b b B   ->   A A . . . . B
//!   a a a c c b b        = . . . . . .
//!   c c c c . . x        C C . . . . .      x is a crumb
//! ```

use std::collections::VecDeque;

use gridwise_grid::{Cell, Point, Regions, Square, Topology, Wrap};

use super::field::{Field, greatest};

/// Kinds that together form one region.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// The kinds. Corridors are made of the first.
    pub kinds: Vec<usize>,
    /// The width of a corridor, in points.
    pub width: f32,
}

impl Network {
    /// The share of it in a field that lies outside its largest piece.
    pub fn cut_off(&self, field: &Field, wrap: Wrap) -> f32 {
        let pieces = self.pieces(field, wrap);
        let (largest, all) =
            (pieces.sizes().iter().max().unwrap_or(&0), pieces.sizes().iter().sum::<usize>());
        (all - largest) as f32 / all.max(1) as f32
    }

    fn pieces(&self, field: &Field, wrap: Wrap) -> Regions {
        let lattice = Square::four(field.size()).wrapped(wrap);
        Regions::new(&lattice, |cell| self.share(field.at(field.size().point(cell))) >= 0.5)
    }

    fn share(&self, values: &[f32]) -> f32 {
        self.kinds.iter().filter_map(|&kind| values.get(kind)).sum()
    }

    /// Joins the pieces in a field of `kinds` kinds, which has `scale` points to one of full size.
    /// No corridor is dug where the `ceiling` has no room for it.
    pub fn join(
        &self,
        field: &mut Field,
        kinds: usize,
        scale: f32,
        wrap: Wrap,
        ceiling: Option<&Field>,
    ) {
        let size = field.size();
        let lattice = Square::four(size).wrapped(wrap);
        let width = (self.width * scale).round().max(1.0) as i32;
        let pieces = self.pieces(field, wrap);
        if pieces.count() < 2 {
            return;
        }
        let may_hold = |point: Point| ceiling.is_none_or(|most| self.share(most.at(point)) > 0.5);
        let largest = pieces.sizes().iter().copied().max().unwrap_or(0);
        let least = (2 * (width * width) as usize).min(largest);
        let mut is_kept: Vec<bool> = pieces.sizes().iter().map(|&area| area >= least).collect();
        for (cell, most) in lattice.cells().zip(ceiling.into_iter().flat_map(Field::points)) {
            if let Some(piece) = pieces.of(cell) {
                is_kept[piece] |= most.iter().sum::<f32>() - self.share(most) < 0.5;
            }
        }

        let mut others = field.mean();
        self.kinds.iter().for_each(|&kind| others[kind] = 0.0);
        let filler = greatest(others[..kinds].iter().copied());
        let mut fronts = Fronts::new(size.area());
        for cell in lattice.cells() {
            match pieces.of(cell) {
                Some(piece) if is_kept[piece] => fronts.start(cell, piece),
                Some(_) => paint(field.at_mut(size.point(cell)), filler),
                None => {}
            }
        }
        let meetings = fronts.grow(&lattice, |cell| may_hold(size.point(cell)));

        let mut leaders: Vec<usize> = (0..pieces.count()).collect();
        for (_, ends) in meetings {
            let [a, b] = ends.map(|end| leader(&mut leaders, fronts.pieces[end.index()]));
            if a == b {
                continue;
            }
            leaders[a] = b;
            for cell in ends.into_iter().flat_map(|end| fronts.way_back(end)) {
                for at in 0..width * width {
                    let offset = Point::new(at % width - width / 2, at / width - width / 2);
                    let point = wrap.resolve(size.point(cell) + offset, size);
                    if let Some(point) = point.filter(|&point| may_hold(point)) {
                        paint(field.at_mut(point), self.kinds[0]);
                    }
                }
            }
        }
    }
}

fn paint(values: &mut [f32], kind: usize) {
    values.fill(0.0);
    values[kind] = 1.0;
}

fn leader(leaders: &mut [usize], mut piece: usize) -> usize {
    while leaders[piece] != piece {
        leaders[piece] = leaders[leaders[piece]];
        piece = leaders[piece];
    }
    piece
}

/// A breadth-first search from all pieces at once.
struct Fronts {
    /// By cell: the nearest piece, how far it is, and the next cell on the way there.
    pieces: Vec<usize>,
    distances: Vec<u32>,
    parents: Vec<Option<Cell>>,
    queue: VecDeque<Cell>,
}

impl Fronts {
    fn new(cells: usize) -> Self {
        let (pieces, distances) = (vec![0; cells], vec![u32::MAX; cells]);
        Self { pieces, distances, parents: vec![None; cells], queue: VecDeque::new() }
    }

    fn start(&mut self, cell: Cell, piece: usize) {
        (self.pieces[cell.index()], self.distances[cell.index()]) = (piece, 0);
        self.queue.push_back(cell);
    }

    /// The neighbours at which two fronts meet, after the length of the way. Shortest first.
    fn grow(&mut self, lattice: &Square, is_open: impl Fn(Cell) -> bool) -> Vec<(u32, [Cell; 2])> {
        let mut meetings = Vec::new();
        while let Some(cell) = self.queue.pop_front() {
            let (piece, distance) = (self.pieces[cell.index()], self.distances[cell.index()]);
            for (_, next) in lattice.neighbors(cell).filter(|&(_, next)| is_open(next)) {
                let at = next.index();
                if self.distances[at] == u32::MAX {
                    (self.pieces[at], self.distances[at]) = (piece, distance + 1);
                    self.parents[at] = Some(cell);
                    self.queue.push_back(next);
                } else if self.pieces[at] != piece {
                    meetings.push((distance + self.distances[at], [cell, next]));
                }
            }
        }
        meetings.sort_unstable();
        meetings
    }

    fn way_back(&self, from: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(from), |cell| self.parents[cell.index()])
    }
}
