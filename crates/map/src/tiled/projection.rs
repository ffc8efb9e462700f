//! Where the editor draws cells and objects, in each orientation.
//!
//! There are three planes. In the *lattice* the centre of cell X,Y is at X,Y, and half a step on if
//! its line is staggered. Objects give their places in *pixels*, which an isometric or oblique map
//! slants. Both are drawn on the *screen*.

use gridwise_grid::{Point, Size, Stagger};
use serde_json::Value as Json;

use super::geometry::{Affine, Bounds, Vector};
use super::json::pixels;
use crate::{Layout, Map};

#[derive(Clone, Copy, Debug)]
pub(super) struct Projection {
    /// In the editor's coordinates.
    pub(super) layout: Layout,
    pub(super) is_isometric: bool,
    /// The size of the grid's tiles on the screen.
    pub(super) tile: Vector,
    pub(super) lattice_to_screen: Affine,
    pub(super) pixels_to_screen: Affine,
}

impl Projection {
    /// The projection of `map`, whose file is `json`.
    pub(super) fn new(json: &Json, map: &Map) -> Self {
        let layout = map.layout().seen_from(map.origin());
        let [width, height] = ["tilewidth", "tileheight"].map(|key| pixels(json, key).max(1));
        if let Some(stagger) = layout.stagger() {
            let side =
                if matches!(layout, Layout::Hex(_)) { pixels(json, "hexsidelength") } else { 0 };
            return Self::staggered(layout, stagger, [width, height], side);
        }
        let tile = Vector::new(width.into(), height.into());
        let is_isometric = json["orientation"] == "isometric";
        let (cell, pixels_to_screen) = if is_isometric {
            let rows = json["height"].as_f64().unwrap_or(0.0);
            (Vector::new(tile.y, tile.y), isometric(tile, rows))
        } else if json["orientation"] == "oblique" {
            let skew = Vector::read(json, "skewx", "skewy");
            let (x, y) = (Vector::new(1.0, skew.y / tile.x), Vector::new(skew.x / tile.y, 1.0));
            (tile, Affine { x, y, shift: Vector::ZERO })
        } else {
            (tile, Affine::IDENTITY)
        };
        let lattice_to_screen =
            Affine::scaling(cell.x, cell.y).shifted(cell * 0.5).then(pixels_to_screen);
        Self { layout, is_isometric, tile, lattice_to_screen, pixels_to_screen }
    }

    fn staggered(layout: Layout, stagger: Stagger, [width, height]: [u32; 2], side: u32) -> Self {
        // The editor halves the slanted parts of a tile in whole pixels.
        let lengths = |length: u32, side: u32| {
            let slant = ((f64::from(length) - f64::from(side)) / 2.0).trunc();
            ((2.0 * slant + f64::from(side)).max(1.0), (slant + f64::from(side)).max(1.0))
        };
        let (side_x, side_y) = if stagger.is_rows() { (0, side) } else { (side, 0) };
        let ((width, column), (height, row)) = (lengths(width, side_x), lengths(height, side_y));
        let step = match stagger.is_rows() {
            true => Affine::scaling(width, row),
            false => Affine::scaling(column, height),
        };
        let tile = Vector::new(width, height);
        let (lattice_to_screen, pixels_to_screen) = (step.shifted(tile * 0.5), Affine::IDENTITY);
        Self { layout, is_isometric: false, tile, lattice_to_screen, pixels_to_screen }
    }

    pub(super) fn is_hexagonal(&self) -> bool {
        matches!(self.layout, Layout::Hex(_))
    }

    pub(super) fn is_pushed(&self, cell: Point) -> bool {
        self.layout.stagger().is_some_and(|stagger| stagger.is_pushed(cell))
    }

    pub(super) fn in_lattice(&self, cell: Point) -> Vector {
        let at = Vector::new(cell.x.into(), cell.y.into());
        match self.layout.stagger().filter(|stagger| stagger.is_pushed(cell)) {
            Some(stagger) if stagger.is_rows() => at + Vector::new(0.5, 0.0),
            Some(_) => at + Vector::new(0.0, 0.5),
            None => at,
        }
    }

    pub(super) fn centre(&self, cell: Point) -> Vector {
        self.lattice_to_screen.apply(self.in_lattice(cell))
    }

    /// The cell that a point of the screen is in, if that is near those from `first` to `last`.
    pub(super) fn cell_at(&self, point: Vector, [first, last]: [Point; 2]) -> Option<Point> {
        let at = self.lattice_to_screen.inverse()?.apply(point);
        let line = |at: f64, first: i32, last: i32| {
            Some((at + 0.5).floor())
                .filter(|&at| at >= f64::from(first) - 1.0 && at <= f64::from(last) + 1.0)
        };
        let near =
            Point::new(line(at.x, first.x, last.x)? as i32, line(at.y, first.y, last.y)? as i32);
        if self.layout.stagger().is_none() {
            return Some(near);
        }
        // Measured in tiles, so that a flattened cell counts as a regular one.
        let distance = |&cell: &Point| {
            let gap = self.centre(cell) - point;
            let gap = Vector::new(gap.x / self.tile.x, gap.y / self.tile.y);
            gap.dot(gap)
        };
        let around = (0..9).map(|index| near + Point::new(index % 3 - 1, index / 3 - 1));
        around.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// From a cell's centre to where the bottom left corner of its tile stands.
    pub(super) fn to_foot(self) -> Vector {
        let corner = Vector::new(-self.tile.x, self.tile.y) * 0.5;
        if self.is_isometric { corner } else { self.pixels_to_screen.apply(corner) }
    }

    /// The box around a cell that [`Layout::corner`] counts in. That of a hexagon is a third longer
    /// than the step between its lines, whatever the shape of its tiles.
    pub(super) fn cell_box(&self) -> Vector {
        let Affine { x, y, .. } = self.lattice_to_screen;
        match self.layout {
            Layout::Hex(stagger) if stagger.is_rows() => Vector::new(x.x, (y.y * 4.0 / 3.0).ceil()),
            Layout::Hex(_) => Vector::new((x.x * 4.0 / 3.0).ceil(), y.y),
            _ => self.tile,
        }
    }

    /// The screen's box around the cells from `origin`, each of which takes up a box of `cell`.
    pub(super) fn bounds(&self, origin: Point, size: Size, cell: Vector) -> Bounds {
        // The lines next to the outermost may be staggered further out than those.
        let ends = |length: u32| {
            [0, 1, length as i32 - 2, length as i32 - 1].map(|at| at.clamp(0, length as i32 - 1))
        };
        let slant = if self.is_isometric { Affine::IDENTITY } else { self.pixels_to_screen };
        let mut corners = Vec::new();
        for y in ends(size.height()) {
            for x in ends(size.width()) {
                let centre = self.centre(origin + Point::new(x, y));
                corners.extend(cell.corners().map(|at| centre + slant.apply(at - cell * 0.5)));
            }
        }
        Bounds::around(corners)
    }
}

/// From pixels to the screen on an isometric grid, where a cell is `tile.y` pixels each way.
pub(super) fn isometric(tile: Vector, rows: f64) -> Affine {
    let slope = tile.x / tile.y / 2.0;
    let shift = Vector::new((rows * tile.x / 2.0).trunc(), 0.0);
    Affine { x: Vector::new(slope, 0.5), y: Vector::new(-slope, 0.5), shift }
}
