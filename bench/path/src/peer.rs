//! A* of the `pathfinding` crate, used as well as we know how: whole-number costs, a flat padded
//! array, cell indices for nodes, and no allocation for a node's neighbours.

use gridwise_grid::{Point, Size};

/// The length of a straight step, and of a diagonal one. Their ratio is within 1e-12 of the truth.
const STRAIGHT: u64 = 1_136_689;
const DIAGONAL: u64 = 1_607_521;

pub(crate) struct Peer {
    /// The width with a wall on either side.
    width: u32,
    /// Zero is a wall. The cheapest cell costs 1.
    costs: Vec<u8>,
    diagonals: bool,
}

impl Peer {
    pub(crate) fn new(size: Size, costs: &[f64], diagonals: bool) -> Self {
        let padded =
            Size::new(size.width() + 2, size.height() + 2).expect("a benchmark map is small");
        let cost = |point| size.cell(point - Point::new(1, 1)).map(|cell| costs[cell.index()]);
        let byte = |point| cost(point).filter(|cost| cost.is_finite()).map_or(0, |cost| cost as u8);
        Self { width: padded.width(), costs: padded.points().map(byte).collect(), diagonals }
    }

    pub(crate) fn cost(&self, start: Point, goal: Point) -> Option<f64> {
        let [start, goal] =
            [start, goal].map(|point| (point.y as u32 + 1) * self.width + point.x as u32 + 1);
        let (goal_x, goal_y) = (goal % self.width, goal / self.width);
        let shortcut = if self.diagonals { DIAGONAL - STRAIGHT } else { STRAIGHT };
        let estimate = |&cell: &u32| {
            let (x, y) =
                ((cell % self.width).abs_diff(goal_x), (cell / self.width).abs_diff(goal_y));
            STRAIGHT * u64::from(x.max(y)) + shortcut * u64::from(x.min(y))
        };
        let found = pathfinding::prelude::astar(
            &start,
            |&cell| self.steps(cell),
            estimate,
            |&cell| cell == goal,
        );
        found.map(|(_, cost)| cost as f64 / STRAIGHT as f64)
    }

    fn steps(&self, cell: u32) -> impl Iterator<Item = (u32, u64)> + use<> {
        let (mut steps, mut count) = ([(0, 0); 8], 0);
        let mut step = |to: u32, length: u64| {
            let cost = self.costs[to as usize];
            steps[count] = (to, length * u64::from(cost));
            count += usize::from(cost > 0);
            cost > 0
        };
        let sides = [cell - self.width, cell + 1, cell + self.width, cell - 1];
        let open = sides.map(|to| step(to, STRAIGHT));
        for (a, b) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            if self.diagonals && open[a] && open[b] {
                step(sides[a] + sides[b] - cell, DIAGONAL);
            }
        }
        steps.into_iter().take(count)
    }
}
