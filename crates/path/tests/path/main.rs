//! The pathfinding engine, through its public interface.

mod agreement;
mod allocation;
mod cases;
mod changes;
mod crowd;
mod features;
mod refusals;
#[cfg(feature = "serde")]
mod saving;
mod sight;
mod view;
mod world;

use gridwise_grid::{Cell, Size, Square};
use gridwise_path::{Diagonal, PathMap, Route};

/// A map from rows split by `/`: `.` costs 1, a digit is a cost, and `#` is a wall.
fn map(rows: &str, rule: Diagonal) -> PathMap {
    let size =
        Size::from_lengths(rows.find('/').unwrap_or(rows.len()), rows.split('/').count()).unwrap();
    let cost = |tile: char| {
        if tile == '#' { f64::INFINITY } else { tile.to_digit(10).map_or(1.0, f64::from) }
    };
    let costs: Vec<_> = rows.chars().filter(|&tile| tile != '/').map(cost).collect();
    let mut map = PathMap::from_costs(Square::eight(size), costs).unwrap();
    map.set_diagonal(rule).unwrap();
    map
}

fn open(width: usize, height: usize, rule: Diagonal) -> PathMap {
    map(&vec![".".repeat(width); height].join("/"), rule)
}

fn points(map: &PathMap, cells: &[Cell]) -> Vec<(i32, i32)> {
    cells.iter().map(|&cell| map.point(cell).unwrap()).map(|point| (point.x, point.y)).collect()
}

/// A route's cost to three decimals.
fn cost(route: &Route) -> Option<f64> {
    route.cost().map(|cost| (cost * 1000.0).round() / 1000.0)
}
