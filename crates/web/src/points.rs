//! Lists of cells, which JavaScript has as `x, y, x, y, ...`.

use gridwise_api::game::Points;
use gridwise_grid::Point;

pub fn points(numbers: &[i32]) -> Vec<Point> {
    numbers.as_chunks().0.iter().map(|&[x, y]| Point::new(x, y)).collect()
}

pub fn flat(points: Points) -> Vec<i32> {
    points.map(|point| [point.x, point.y]).collect::<Vec<_>>().into_flattened()
}
