//! The rivers of a landscape, which run from high ground to its lowest band.
//!
//! Each takes the cheapest way there, over ground that costs more the higher and the rougher it is.
//! Such a way never touches itself, so tiles that join two sides can draw it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridwise_grid::{Cell, Rng, Topology};
use gridwise_wfc::guide::heights;

use crate::frame::Frame;

/// How many cells across the bumps are that make a river wind.
const BENDS: f32 = 5.0;
/// Rivers stay so many cells apart, and are at least so long.
const APART: usize = 2;
const SHORTEST: usize = 8;
/// Springs lie between these shares of the way from the shore to the summit.
const SPRINGS: std::ops::Range<f32> = 0.35..0.8;

/// The cells of up to `count` rivers, each from its spring to its last cell above the `shore`.
pub(crate) fn trace(
    frame: &Frame,
    ground: &[f32],
    shore: f32,
    count: usize,
    rng: &mut Rng,
) -> Vec<Vec<Cell>> {
    let downstream = downstream(frame, ground, shore, rng);
    let is_high = |cell: &Cell| SPRINGS.contains(&((ground[cell.index()] - shore) / (1.0 - shore)));
    let mut springs: Vec<Cell> = frame.lattice.cells().filter(is_high).collect();
    rng.shuffle(&mut springs);

    let (mut rivers, mut is_near) = (Vec::new(), vec![false; ground.len()]);
    for spring in springs.into_iter().take(20 * count) {
        let mut river =
            Vec::from_iter(std::iter::successors(Some(spring), |it| downstream[it.index()]));
        river.pop();
        if rivers.len() == count
            || river.len() < SHORTEST
            || river.iter().any(|it| is_near[it.index()])
        {
            continue;
        }
        let mut ring = river.clone();
        for _ in 0..APART {
            let next = ring.iter().flat_map(|&cell| frame.lattice.neighbors(cell));
            ring = next.map(|(_, cell)| cell).collect();
            ring.iter().for_each(|cell| is_near[cell.index()] = true);
        }
        rivers.push(river);
    }
    rivers
}

/// By cell: the next on its cheapest way to one below the shore.
fn downstream(frame: &Frame, ground: &[f32], shore: f32, rng: &mut Rng) -> Vec<Option<Cell>> {
    let bumps = heights(frame.size, frame.wrap, BENDS, rng).into_values();
    let mut is_reached: Vec<bool> = ground.iter().map(|&height| height < shore).collect();
    let low = frame.lattice.cells().filter(|cell| is_reached[cell.index()]);
    let mut open: BinaryHeap<_> = low.map(|cell| Reverse((0_u64, cell))).collect();
    let mut downstream = vec![None; ground.len()];
    while let Some(Reverse((cost, cell))) = open.pop() {
        for (_, next) in frame.lattice.neighbors(cell) {
            if !std::mem::replace(&mut is_reached[next.index()], true) {
                let (bump, height) = (bumps[next.index()], ground[next.index()] - shore);
                downstream[next.index()] = Some(cell);
                open.push(Reverse((
                    cost + (10.0 + 400.0 * bump * bump + 100.0 * height) as u64,
                    next,
                )));
            }
        }
    }
    downstream
}
