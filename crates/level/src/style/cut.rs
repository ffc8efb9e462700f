//! The objects of a drawn map that the edge of a hole runs through.

use std::collections::{HashMap, HashSet};

use gridwise_grid::{Cell, Point, Topology};
use gridwise_map::Map;

use super::object::Object;
use super::{Style, stack_of};
use crate::frame::Frame;

impl Style {
    /// The cells of every object that lies partly in a hole and partly outside.
    pub(crate) fn cut_objects(&self, drawn: &Map, frame: &Frame, holes: &[bool]) -> Vec<Cell> {
        // By layer and tile: the designs that have it, and where.
        let mut owners: HashMap<(usize, u32), Vec<(&Object, Point)>> = HashMap::new();
        let mut designs = HashSet::new();
        for object in self.objects.iter().filter(|object| designs.insert(object.design)) {
            for part in &object.parts {
                if let Some(&tile) = part.tiles.first() {
                    owners.entry(tile).or_default().push((object, part.offset));
                }
            }
        }
        let mut cut = Vec::new();
        for cell in frame.lattice.cells().filter(|cell| holes[cell.index()]) {
            let tiles = stack_of(drawn.entry(cell)).iter().copied().enumerate();
            for &(object, offset) in tiles.filter_map(|tile| owners.get(&tile)).flatten() {
                let corner = frame.size.point(cell) - offset;
                if let Some(cells) = object.cells_at(corner, drawn, frame)
                    && cells.iter().any(|cell| !holes[cell.index()])
                {
                    cut.extend(cells);
                }
            }
        }
        cut
    }
}

impl Object {
    /// Its cells on the map, if it is drawn there with this corner.
    fn cells_at(&self, corner: Point, drawn: &Map, frame: &Frame) -> Option<Vec<Cell>> {
        let mut cells = Vec::new();
        for part in &self.parts {
            let Some(cell) = frame.cell(corner + part.offset) else { continue };
            let stack = stack_of(drawn.entry(cell));
            if part.tiles.iter().any(|(layer, id)| stack.get(*layer) != Some(id)) {
                return None;
            }
            cells.push(cell);
        }
        Some(cells)
    }
}
