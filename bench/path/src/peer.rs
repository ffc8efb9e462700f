//! A* of the `pathfinding` crate, used as well as we know how: whole-number costs, a flat padded
//! array, cell indices for nodes, no allocation for a node's neighbours, and for a large unit a map
//! that is eroded beforehand.

use gridwise_grid::{Point, Size};
use pathfinding::prelude::astar;

use crate::routes::{Moves, TURN_COST};

/// The length of a straight step, and of a diagonal one. Their ratio is within 1e-12 of the truth.
const STRAIGHT: u64 = 1_136_689 << 16;
const DIAGONAL: u64 = 1_607_521 << 16;

/// Where each step leads, its cost, and its direction.
type Steps = std::iter::Take<std::array::IntoIter<(u32, u64, u8), 8>>;

pub(crate) struct Peer {
    /// With a cell more on every side, which is a wall or else a copy from across the map.
    size: Size,
    /// Zero is a wall. The cheapest cell costs 1.
    costs: Vec<u8>,
    /// For each of those, what a straight step and a diagonal one pay.
    prices: [[u64; 2]; 256],
    moves: Moves,
}

impl Peer {
    /// The `costs` are whole, and `price` says what each stands for.
    pub(crate) fn new(size: Size, costs: &[f64], price: impl Fn(f64) -> f64, moves: Moves) -> Self {
        let padded =
            Size::new(size.width() + 2, size.height() + 2).expect("a benchmark map is small");
        let cost = |point| {
            let cell = moves.wrap().resolve(point, size).and_then(|point| size.cell(point));
            cell.map_or(f64::INFINITY, |cell| costs[cell.index()])
        };
        let under = &[(0, 0), (1, 0), (0, 1), (1, 1)][..if moves == Moves::Large { 4 } else { 1 }];
        let byte = |point: Point| {
            let cells = under.iter().map(|&(x, y)| point + Point::new(x - 1, y - 1));
            let dearest = cells.map(cost).fold(0.0, f64::max);
            if dearest.is_finite() { dearest as u8 } else { 0 }
        };
        let paid = |cost, length| (length as f64 * price(cost as f64)).round() as u64;
        let prices = std::array::from_fn(|cost| [paid(cost, STRAIGHT), paid(cost, DIAGONAL)]);
        Self { size: padded, costs: padded.points().map(byte).collect(), prices, moves }
    }

    pub(crate) fn cost(&self, start: Point, goal: Point) -> Option<f64> {
        let (width, height) = (self.size.width(), self.size.height());
        let [start, goal] = [start, goal].map(|at| (at.y as u32 + 1) * width + at.x as u32 + 1);
        let (goal_x, goal_y) = (goal % width, goal / width);
        let spans = |cell: u32| ((cell % width).abs_diff(goal_x), (cell / width).abs_diff(goal_y));
        let shortcut = if self.moves == Moves::Four { STRAIGHT } else { DIAGONAL - STRAIGHT };
        let octile =
            |(x, y): (u32, u32)| STRAIGHT * u64::from(x.max(y)) + shortcut * u64::from(x.min(y));
        let plain = |steps: Steps| steps.map(|(to, cost, _)| (to, cost));
        let is_goal = |&cell: &u32| cell == goal;
        let cost = match self.moves {
            Moves::Four | Moves::Eight | Moves::Large => {
                astar(
                    &start,
                    |&cell| plain(self.squares(cell)),
                    |&cell| octile(spans(cell)),
                    is_goal,
                )?
                .1
            }
            Moves::Wrapped => {
                let steps = |&cell: &u32| {
                    let (x, y) = (cell % width, cell / width);
                    let is_inside = (2..width - 2).contains(&x) && (2..height - 2).contains(&y);
                    let wrapped = move |to| if is_inside { to } else { self.wrapped(to) };
                    self.squares(cell).map(move |(to, cost, _)| (wrapped(to), cost))
                };
                let short = |(x, y): (u32, u32)| (x.min(width - 2 - x), y.min(height - 2 - y));
                astar(&start, steps, |&cell| octile(short(spans(cell))), is_goal)?.1
            }
            Moves::Hexagons => {
                let doubled = |cell: u32| 2 * (cell % width) + (cell / width + 1) % 2;
                let estimate = |&cell: &u32| {
                    let (along, lines) = (doubled(cell).abs_diff(doubled(goal)), spans(cell).1);
                    STRAIGHT * u64::from(lines + along.saturating_sub(lines) / 2)
                };
                astar(&start, |&cell| plain(self.hexagons(cell)), estimate, is_goal)?.1
            }
            Moves::Turning => {
                const ANY: u8 = 8;
                let steps = |&(cell, facing): &(u32, u8)| {
                    self.squares(cell).map(move |(to, cost, dir)| {
                        let turns = facing != dir && facing != ANY;
                        ((to, dir), cost + u64::from(turns) * TURN_COST as u64 * STRAIGHT)
                    })
                };
                astar(&(start, ANY), steps, |&(cell, _)| octile(spans(cell)), |at| at.0 == goal)?.1
            }
        };
        Some(cost as f64 / STRAIGHT as f64)
    }

    fn squares(&self, cell: u32) -> Steps {
        let (mut steps, mut count, width) = ([(0, 0, 0); 8], 0, self.size.width());
        let mut step = |to: u32, dir: usize| {
            let cost = self.costs[to as usize];
            steps[count] = (to, self.prices[usize::from(cost)][dir / 4], dir as u8);
            count += usize::from(cost > 0);
            cost > 0
        };
        let sides = [cell - width, cell + 1, cell + width, cell - 1];
        let mut open = [false; 4];
        for dir in 0..4 {
            open[dir] = step(sides[dir], dir);
        }
        for (a, b) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            if self.moves != Moves::Four && open[a] && open[b] {
                step(sides[a] + sides[b] - cell, 4 + a);
            }
        }
        steps.into_iter().take(count)
    }

    /// The map's odd rows, which are even here, are pushed to the right.
    fn hexagons(&self, cell: u32) -> Steps {
        let (mut steps, mut count, width) = ([(0, 0, 0); 8], 0, self.size.width());
        let left = cell - cell / width % 2;
        for to in
            [cell - 1, cell + 1, left - width, left - width + 1, left + width, left + width + 1]
        {
            let cost = self.costs[to as usize];
            steps[count] = (to, self.prices[usize::from(cost)][0], 0);
            count += usize::from(cost > 0);
        }
        steps.into_iter().take(count)
    }

    /// The cell of the map that a cell of the padding is a copy of.
    fn wrapped(&self, cell: u32) -> u32 {
        let (width, height) = (self.size.width(), self.size.height());
        let inward = |at: u32, length: u32| (at + length - 3) % (length - 2) + 1;
        inward(cell / width, height) * width + inward(cell % width, width)
    }
}
