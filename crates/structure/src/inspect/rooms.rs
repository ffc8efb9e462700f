//! Rooms, and the passages and openings that join them.

use std::collections::BTreeMap;

use gridwise_grid::{Cell, Point, Point3};
use gridwise_map::Map;

use super::watershed::{self, Basins, NONE};
use crate::ground::Ground;
use crate::strips::Strips;

/// The label of a cell in a passage.
const PASSAGE: u32 = NONE - 1;

/// An open place, at least three cells wide, within one layer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Room {
    /// Of its cells that are farthest from its walls, the one nearest to its middle.
    pub center: Cell,
    /// The top left and the bottom right corner of the box around it.
    pub corners: [Cell; 2],
    /// The number of its cells.
    pub cells: usize,
    /// The number of joins that it is part of. With one, it is a dead end.
    pub joins: usize,
}

/// A passage that touches several rooms, or an opening between two.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Join {
    /// The indices of the rooms, rising.
    pub rooms: Vec<usize>,
    /// A cell about its middle.
    pub at: Cell,
    /// The number of cells in the passage. An opening has none.
    pub cells: usize,
}

pub(crate) struct Rooms {
    pub(crate) rooms: Vec<Room>,
    pub(crate) joins: Vec<Join>,
    /// By cell: the index of its room, or a larger number.
    pub(crate) labels: Vec<u32>,
}

impl Rooms {
    /// The rooms of `ground`, which is `cleared` without its pillars.
    pub(super) fn new(map: &Map, ground: &Ground, cleared: &Ground) -> Self {
        let Basins { mut labels, clearance, count } = watershed::basins(cleared);
        let (mut numbers, mut count) = (vec![NONE; count], 0);
        let strips = ground.strips();
        strips.places().for_each(|cell| {
            let Some(number) = numbers.get_mut(labels[cell] as usize) else { return };
            if *number == NONE && ground.has(cell) {
                (*number, count) = (count, count + 1);
            }
            labels[cell] = if ground.has(cell) { *number } else { NONE };
        });
        let joins = joins(ground, &mut labels);
        let mut rooms = measure(map, strips, &labels, &clearance, count as usize);
        joins.iter().flat_map(|join| &join.rooms).for_each(|&room| rooms[room].joins += 1);
        Self { rooms, joins, labels }
    }

    pub(crate) fn room_of(&self, cell: usize) -> Option<usize> {
        (self.labels[cell] < PASSAGE).then_some(self.labels[cell] as usize)
    }
}

/// Finds the joins, and gives each shallow niche to its room.
fn joins(ground: &Ground, labels: &mut [u32]) -> Vec<Join> {
    let mut openings: BTreeMap<Vec<usize>, Vec<Cell>> = BTreeMap::new();
    for cell in (0..labels.len()).filter(|&cell| labels[cell] != NONE) {
        for next in ground.steps(cell).filter(|&next| labels[cell] < labels[next]) {
            if labels[next] != NONE {
                let pair = vec![labels[cell] as usize, labels[next] as usize];
                openings.entry(pair).or_default().push(ground.strips().cell(cell));
            }
        }
    }
    let (mut joins, mut passage, mut touched) = (Vec::new(), Vec::new(), Vec::new());
    for first in ground.cells() {
        if labels[first] != NONE {
            continue;
        }
        passage.clear();
        touched.clear();
        labels[first] = PASSAGE;
        passage.push(first);
        let mut done = 0;
        while let Some(&cell) = passage.get(done) {
            for next in ground.steps(cell) {
                match labels[next] {
                    PASSAGE => {}
                    NONE => {
                        labels[next] = PASSAGE;
                        passage.push(next);
                    }
                    room => touched.push(room as usize),
                }
            }
            done += 1;
        }
        let is_shallow = passage.len() <= 2 * touched.len();
        touched.sort_unstable();
        touched.dedup();
        if is_shallow && (touched.len() == 1 || openings.contains_key(&touched)) {
            passage.iter().for_each(|&cell| labels[cell] = touched[0] as u32);
        } else if touched.len() > 1 {
            let at = ground.strips().cell(passage[passage.len() / 2]);
            joins.push(Join { rooms: touched.clone(), at, cells: passage.len() });
        }
    }
    for (rooms, mut cells) in openings {
        cells.sort_unstable();
        joins.push(Join { rooms, at: cells[cells.len() / 2], cells: 0 });
    }
    joins.sort_by(|a, b| (&a.rooms, a.at).cmp(&(&b.rooms, b.at)));
    joins
}

fn measure(
    map: &Map,
    strips: Strips,
    labels: &[u32],
    clearance: &[u32],
    count: usize,
) -> Vec<Room> {
    #[derive(Clone)]
    struct Extent {
        least: Point,
        most: Point,
        cells: usize,
        clearance: u32,
    }
    let size = map.size();
    let members = || {
        let labelled = strips.places().enumerate().filter(|&(_, at)| (labels[at] as usize) < count);
        labelled.map(|(cell, at)| (Cell::new(cell), labels[at] as usize, clearance[at]))
    };
    let (least, most) = (Point::new(i32::MAX, i32::MAX), Point::default());
    let mut extents = vec![Extent { least, most, cells: 0, clearance: 0 }; count];
    members().for_each(|(cell, room, clearance)| {
        let (extent, Point3 { x, y, .. }) = (&mut extents[room], size.point(cell));
        extent.least = Point::new(extent.least.x.min(x), extent.least.y.min(y));
        extent.most = Point::new(extent.most.x.max(x), extent.most.y.max(y));
        extent.cells += 1;
        extent.clearance = extent.clearance.max(clearance);
    });
    let mut centers = vec![(i32::MAX, Cell::new(0)); count];
    members().for_each(|(cell, room, clearance)| {
        let Extent { least, most, clearance: highest, .. } = extents[room];
        if clearance == highest {
            let at = size.point(cell).flat();
            let off = at + at - least - most;
            centers[room] = centers[room].min((off.x.abs() + off.y.abs(), cell));
        }
    });
    let room = |(extent, (_, center)): (Extent, (i32, Cell))| {
        let corner = |at: Point| size.cell(at.in_layer(size.point(center).z)).unwrap_or(center);
        let corners = [extent.least, extent.most].map(corner);
        Room { center, corners, cells: extent.cells, joins: 0 }
    };
    extents.into_iter().zip(centers).map(room).collect()
}
