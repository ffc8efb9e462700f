//! Lists of cells, which JavaScript has as `x, y, x, y, ...`, and routes.

use std::cell::Cell;

use gridwise_grid::Point;
use gridwise_path::Status;

pub fn points(numbers: &[i32]) -> Vec<Point> {
    numbers.as_chunks().0.iter().map(|&[x, y]| Point::new(x, y)).collect()
}

pub fn flat(points: impl Iterator<Item = Point>) -> Vec<i32> {
    points.map(|point| [point.x, point.y]).collect::<Vec<_>>().into_flattened()
}

/// How the last route ended. JavaScript asks for it apart from the cells, which is quicker than making
/// an object here.
#[derive(Default)]
pub struct Ending {
    /// Its place in the statuses of `route.ts`.
    pub status: Cell<u8>,
    pub cost: Cell<f64>,
}

impl Ending {
    pub fn set(&self, status: Status, cost: f64) {
        self.cost.set(cost);
        self.status.set(match status {
            Status::Found => 0,
            Status::Partial => 1,
            Status::Unreachable => 2,
            Status::GaveUp(_) => 3,
        });
    }
}
