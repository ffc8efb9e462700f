//! The cells to settle for when no goal can be reached: those nearest to one across open ground.

use gridwise_grid::{Cell, GaveUp, Meter};

use super::{Frontier, NO_HEADING, Order, Queue, Visit, node};
use crate::board::{Board, Heading, Spot};
use crate::moves::Move;
use crate::{PathMap, ROUNDING};

/// Lists the reachable cells that are nearest to an aim, by spreading from all the aims at once over
/// the lattice without its walls. The time is linear in the map, however many they are.
pub(super) fn spread(
    map: &PathMap,
    aims: &[Cell],
    is_reachable: impl Fn(Cell) -> bool,
    (frontier, meter): (&mut Frontier, &mut Meter),
    nearest: &mut Vec<Cell>,
) -> Result<(), GaveUp> {
    let (shape, mut least) = (&map.shape, f64::INFINITY);
    frontier.reset(shape.cell_count(), 1.0, Order::Exact);
    aims.iter().for_each(|&aim| frontier.offer(Visit::start(node(aim), 0.0), || 0.0));
    nearest.clear();
    while let Some(from) = frontier.close_next().filter(|from| from.cost <= least * ROUNDING) {
        meter.spend(1)?;
        let cell = Cell::new(from.node as usize);
        if is_reachable(cell) {
            least = least.min(from.cost);
            nearest.push(cell);
        }
        for dir in 0..shape.dirs() {
            if let Some(next) = shape.step(cell, dir) {
                let cost = if dir < shape.sides() { 1.0 } else { map.diagonal_cost() };
                let visit = from.then(Move { to: node(next), heading: NO_HEADING, cost });
                frontier.offer(visit, || visit.cost);
            }
        }
    }
    nearest.sort_unstable();
    Ok(())
}

/// The same for a few aims on a board, by looking round each in growing rings, which is far quicker.
pub(super) fn look_round(
    board: &Board,
    diagonal: f64,
    aims: &[Cell],
    is_reachable: impl Fn(Cell) -> bool,
    nearest: &mut Vec<Cell>,
) {
    let widest = board.size().width().max(board.size().height()) as i32;
    let (ruler, mut least) = (board.ruler(diagonal), f64::INFINITY);
    nearest.clear();
    for &aim in aims {
        let center = board.spot(aim);
        for radius in 1..widest {
            if ruler.across(Spot { x: radius, y: 0 }) > least {
                break;
            }
            for (cell, spot) in ring(board, center, radius) {
                let distance = ruler.across(spot - center);
                if distance <= least && is_reachable(cell) {
                    if distance < least {
                        nearest.clear();
                    }
                    least = distance;
                    nearest.push(cell);
                }
            }
        }
    }
    nearest.sort_unstable();
}

/// The cells of the board that are `radius` king's moves from `center`.
fn ring(board: &Board, center: Spot, radius: i32) -> impl Iterator<Item = (Cell, Spot)> {
    let on_board = move |spot| Some((board.cell_within(spot)?, spot));
    let middles =
        Heading::STRAIGHT.into_iter().map(move |side| (side, center + side.offset() * radius));
    middles.filter(move |&(_, middle)| on_board(middle).is_some()).flat_map(
        move |(side, middle)| {
            let along = side.turned(2).offset();
            let half = move |range: std::ops::RangeInclusive<i32>, sign: i32| {
                range.map_while(move |steps| on_board(middle + along * (sign * steps)))
            };
            half(0..=radius, 1).chain(half(1..=radius - 1, -1))
        },
    )
}
