//! Solids made of small cubes, and their isometric picture.

use gridwise_grid::{Cell, Point, Point3, Size3};
use serde::{Deserialize, Serialize};

use crate::{Image, Result, Rgba, image};

/// A box of coloured cubes. A clear one is empty.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Voxels {
    size: Size3,
    colors: Vec<Rgba>,
}

impl Voxels {
    /// A box with `color_at` each point.
    pub fn from_fn(size: Size3, color_at: impl FnMut(Point3) -> Rgba) -> Self {
        Self { size, colors: points(size).map(color_at).collect() }
    }

    /// Its width, height and number of layers.
    pub fn size(&self) -> Size3 {
        self.size
    }

    /// The colour at `point`, which is clear outside the box.
    pub fn get(&self, point: Point3) -> Rgba {
        let color = self.size.cell(point).and_then(|cell| self.colors.get(cell.index()));
        color.copied().unwrap_or(Rgba::CLEAR)
    }

    /// The cubes that are not empty, from the lowest layer up and from the back to the front.
    pub fn solid(&self) -> impl Iterator<Item = (Point3, Rgba)> {
        points(self.size).zip(self.colors.iter().copied()).filter(|(_, color)| color.alpha() > 0)
    }

    /// The view from above the south-east corner, with each cube `4 * zoom` pixels wide.
    pub fn view(&self, zoom: u32) -> Result<Image> {
        let (layer, zoom) = (self.size.layer(), zoom.max(1) as i32);
        let (rows, depth) = (layer.height() as i32, self.size.depth() as i32);
        let across = layer.width() as usize + rows as usize;
        let size =
            image::size(2 * across * zoom as usize, (across + 2 * depth as usize) * zoom as usize)?;
        let (mut canvas, faces) = (Image::filled(size, Rgba::CLEAR), faces(zoom));
        for (Point3 { x, y, z }, color) in self.solid() {
            let is_solid = |x, y, z| self.get(Point3::new(x, y, z)).alpha() > 0;
            if is_solid(x + 1, y, z) && is_solid(x, y + 1, z) && is_solid(x, y, z + 1) {
                continue;
            }
            // The sun stands in the west, a little to the south.
            let is_shaded = (1..depth - z).any(|up| is_solid(x - up * 2 / 3, y + up / 4, z + up));
            let darkness = [if is_shaded { 0.24 } else { 0.0 }, 0.14, 0.36];
            let shades =
                darkness.map(|share| color.mixed(Rgba::hex(0x1a1c38), share).with_alpha(0xff));
            let corner =
                Point::new(2 * zoom * (x - y + rows - 1), zoom * (x + y + 2 * (depth - 1 - z)));
            faces.iter().for_each(|&(at, face)| canvas[corner + at] = shades[face]);
        }
        Ok(canvas)
    }
}

fn points(size: Size3) -> impl Iterator<Item = Point3> {
    (0..size.volume()).map(move |index| size.point(Cell::new(index)))
}

/// The pixels of one cube in the view, each with its face: 0 the top, 1 the south, 2 the east.
fn faces(zoom: i32) -> Vec<(Point, usize)> {
    let pixels = (0..4 * zoom).flat_map(|y| (0..4 * zoom).map(move |x| Point::new(x, y)));
    let face = |at: Point| {
        // In quarters of a pixel: how far down, and how far the edges have slanted at this column.
        let (down, slant) = (4 * at.y + 2, (2 * at.x + 1 - 4 * zoom).abs());
        let side = 1 + usize::from(at.x >= 2 * zoom);
        (slant..16 * zoom - slant)
            .contains(&down)
            .then_some((at, if down < 8 * zoom - slant { 0 } else { side }))
    };
    pixels.filter_map(face).collect()
}
