//! Caves and islands: the highest share of a noise that sinks towards the border. Islands have a
//! dome each under that noise, or they would run together.
//!
//! Specks are dropped, and the pieces that are left are joined across their narrowest gaps along a
//! row or a column, by Kruskal's rule. A bridge is straight, and a tunnel winds.

use gridwise_grid::{Cell, Grid, Point, Regions, Rng, Size, Square};
use gridwise_map::{Error, Result};

use super::{FLOOR, Kind, Sketch, WALL, noise};
use crate::sets::Sets;
use crate::unmet;

/// Heights are ranked in so many steps, from minus this reach to plus it.
const LEVELS: usize = 2048;
const REACH: f32 = 2.0;
/// From one island to the next, in their own widths.
const ISLAND_PITCH: f32 = 1.5;

pub(super) fn draw(sketch: &Sketch, thickness: u32, rng: &mut Rng) -> Result<Grid<u8>> {
    let (size, is_cave) = (sketch.size, sketch.kind == Kind::Caves);
    let shortest = size.width().min(size.height()) as f32;
    let usual = if is_cave { 9.0 } else { 6.0 + shortest.min(400.0) / 8.0 };
    let scale = sketch.scale.map_or(usual.min(shortest / 2.0), |scale| scale as f32);
    let (mut heights, layers): (_, &[_]) = match is_cave {
        true => (vec![0.0; size.area()], &[(1.0, 1.0), (2.1, 0.6), (4.0, 0.15)]),
        false => (domes(size, ISLAND_PITCH * scale, rng), &[(1.2, 1.0), (2.8, 0.45)]),
    };
    for &(frequency, strength) in layers {
        noise::add(&mut heights, size, (scale / frequency).max(2.0), strength, rng);
    }
    sink_rim(&mut heights, size, scale.min(shortest) / 3.0);
    let mut drawing = highest(&heights, size, ground_cells(sketch)?)?;
    drop(heights);

    let pieces = Regions::new(&Square::four(size), |cell| drawing[cell] == FLOOR);
    let largest = pieces.sizes().iter().copied().max().unwrap_or(0);
    let speck = ((scale * scale / 12.0) as usize).min(largest / 4);
    let mut gaps = drop_specks(&mut drawing, &pieces, speck);
    gaps.sort_unstable_by_key(|gap| (gap.length, gap.ends));

    let mut sets = Sets::new(pieces.count());
    for Gap { ends, .. } in gaps {
        let [from, to] = ends.map(|end| pieces.of(end).unwrap_or(0));
        if sets.join(from, to) {
            let [from, to] = ends.map(|end| size.point(end));
            dig(&mut drawing, [from, to], thickness as i32, is_cave.then_some(&mut *rng));
        }
    }
    Ok(drawing)
}

/// How many cells are to be ground.
fn ground_cells(sketch: &Sketch) -> Result<usize> {
    let size = sketch.size;
    let within = (size.width() as usize - 2) * (size.height() as usize - 2);
    let cells = |share: f64| ((share * size.area() as f64).ceil() as usize).max(1);
    match sketch.share {
        None => Ok(cells(if sketch.kind == Kind::Caves { 0.45 } else { 0.35 }).min(within * 5 / 6)),
        Some(share) if !(share > 0.0 && share <= 1.0) => {
            Err(Error::new(format!("a share is above 0 and at most 1, not {share}")))
        }
        Some(share) if cells(share) > within => {
            let most = (100 * within / size.area()) as f64 / 100.0;
            Err(unmet(format!(
                "within its border, at most {most} of {size} is ground, not {share}"
            ))
            .hint("change", ["share", "size"]))
        }
        Some(share) => Ok(cells(share)),
    }
}

/// Heights with a dome of some size somewhere in each plot of about `pitch` by `pitch`.
fn domes(size: Size, pitch: f32, rng: &mut Rng) -> Vec<f32> {
    let lengths = [size.width(), size.height()].map(|length| length as f32);
    let counts = lengths.map(|length| (length / pitch + 0.5).max(1.0) as usize);
    let plot = [0, 1].map(|axis| lengths[axis] / counts[axis] as f32);
    let mut heights = vec![-1.0_f32; size.area()];
    for index in 0..counts[0] * counts[1] {
        let place = [index % counts[0], index / counts[0]];
        let top = 0.6 + 0.6 * rng.unit() as f32;
        // By axis: the first cell under the dome, and how far it falls at each.
        let [(left, across), (upper, down)] = [0, 1].map(|axis| {
            let middle = (place[axis] as f32 + 0.25 + 0.5 * rng.unit() as f32) * plot[axis];
            let first = (middle - 0.75 * plot[axis]) as usize;
            let end = (middle + 0.75 * plot[axis]).min(lengths[axis]) as usize;
            let offs = (first..end).map(|at| 2.0 * (at as f32 + 0.5 - middle) / plot[axis]);
            (first, offs.map(|off| off * off).collect::<Vec<_>>())
        });
        for (row, fall) in heights.chunks_mut(size.width() as usize).skip(upper).zip(down) {
            for (height, more) in row[left..].iter_mut().zip(&across) {
                *height = height.max(top - fall - more);
            }
        }
    }
    heights
}

/// Lowers the cells within `rim` of the border.
fn sink_rim(heights: &mut [f32], size: Size, rim: f32) {
    let depth = |at: usize, length: u32| {
        let nearness = 1.0 - (at.min(length as usize - 1 - at) as f32 / rim.max(1.0)).min(1.0);
        0.9 * nearness * nearness
    };
    let columns: Vec<_> = (0..size.width() as usize).map(|x| depth(x, size.width())).collect();
    for (y, row) in heights.chunks_mut(columns.len()).enumerate() {
        let own = depth(y, size.height());
        row.iter_mut().zip(&columns).for_each(|(height, column)| *height -= own + column);
    }
}

/// A drawing whose ground is at least the `count` highest cells within its border.
fn highest(heights: &[f32], size: Size, count: usize) -> Result<Grid<u8>> {
    let (width, steps) = (size.width() as usize, LEVELS as f32 / (2.0 * REACH));
    let level = |height: &f32| ((height + REACH) * steps).clamp(1.0, (LEVELS - 1) as f32) as u16;
    let mut levels: Vec<u16> = heights.iter().map(level).collect();
    levels[..width].fill(0);
    levels[size.area() - width..].fill(0);
    levels.chunks_mut(width).for_each(|row| (row[0], row[width - 1]) = (0, 0));

    let mut counts = [0; LEVELS];
    levels.iter().for_each(|&level| counts[usize::from(level) % LEVELS] += 1);
    let (mut lowest, mut above) = (LEVELS as u16, 0);
    while above < count {
        lowest -= 1;
        above += counts[usize::from(lowest)];
    }
    let cells = levels.iter().map(|&level| if level >= lowest { FLOOR } else { WALL });
    Ok(Grid::from_vec(size, cells.collect())?)
}

/// Two cells of different pieces.
struct Gap {
    length: u32,
    ends: [Cell; 2],
}

/// Walls up the pieces that are smaller than `speck`, and returns the gaps between the others.
fn drop_specks(drawing: &mut Grid<u8>, pieces: &Regions, speck: usize) -> Vec<Gap> {
    let (size, mut gaps) = (drawing.size(), Vec::new());
    let width = size.width() as usize;
    let mut is_met = vec![false; pieces.count()];
    // The last cell of ground, with its piece: in each column, and of all.
    let (mut above, mut previous) = (vec![None; width], None::<(Cell, usize)>);
    for (y, row) in drawing.values_mut().chunks_mut(width).enumerate() {
        for (x, value) in row.iter_mut().enumerate().filter(|(_, value)| **value == FLOOR) {
            let cell = Cell::new(y * width + x);
            let piece = pieces.of(cell).unwrap_or(0);
            if pieces.sizes()[piece] < speck {
                *value = WALL;
                continue;
            }
            if let Some((from, other)) = above[x].replace((cell, piece))
                && other != piece
            {
                let length = ((cell.index() - from.index()) / width) as u32;
                gaps.push(Gap { length, ends: [from, cell] });
            }
            if let Some((from, other)) = previous.replace((cell, piece))
                && other != piece
            {
                let length = cell.index() - from.index();
                // Some pieces share no row or column with any other, so each has a last resort.
                if length <= x {
                    gaps.push(Gap { length: length as u32, ends: [from, cell] });
                } else if !is_met[piece] {
                    gaps.push(Gap { length: u32::MAX, ends: [from, cell] });
                }
            }
            is_met[piece] = true;
        }
    }
    gaps
}

/// Opens a way between two cells. With `wander` it strays from the straight line.
fn dig(
    drawing: &mut Grid<u8>,
    [mut at, to]: [Point; 2],
    thickness: i32,
    mut wander: Option<&mut Rng>,
) {
    let (width, height) = (drawing.size().width() as i32, drawing.size().height() as i32);
    let mut open = |at: Point| {
        let corner = |at: i32, length: i32| (at - thickness / 2).clamp(1, length - 1 - thickness);
        let (left, top) = (corner(at.x, width), corner(at.y, height));
        for y in top..top + thickness {
            (left..left + thickness).for_each(|x| drawing[Point::new(x, y)] = FLOOR);
        }
    };
    while at != to {
        let left = to - at;
        let (ahead, aside) = match left.x.abs() > left.y.abs() {
            true => (Point::new(left.x.signum(), 0), Point::new(0, 1)),
            false => (Point::new(0, left.y.signum()), Point::new(1, 0)),
        };
        at = at + ahead;
        open(at);
        let Some(rng) = wander.as_mut().filter(|_| left.x.abs().max(left.y.abs()) > 3) else {
            continue;
        };
        if rng.chance(0.5) {
            let strayed = if rng.chance(0.5) { at + aside } else { at - aside };
            at = Point::new(strayed.x.clamp(1, width - 2), strayed.y.clamp(1, height - 2));
            open(at);
        }
    }
}
