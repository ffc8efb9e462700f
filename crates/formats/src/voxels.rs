//! Solids made of small cubes: as an isometric picture, and as a MagicaVoxel file.

use std::collections::{BTreeMap, HashMap};

use gridwise_grid::{Cell, Point, Point3, Size3};

use crate::{Error, Image, Result, Rgba, image};

/// A box of coloured cubes. A clear one is empty.
#[derive(Clone, Debug, PartialEq)]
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

    pub(crate) fn colors(&self) -> &[Rgba] {
        &self.colors
    }

    /// The colour at `point`, which is clear outside the box.
    pub fn get(&self, point: Point3) -> Rgba {
        self.size.cell(point).map_or(Rgba::CLEAR, |cell| self.colors[cell.index()])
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

    /// The bytes of a MagicaVoxel `.vox` file. A box past 256 on a side becomes several models.
    pub fn vox(&self) -> Result<Vec<u8>> {
        let (layer, mut indices, mut palette) = (self.size.layer(), HashMap::new(), Vec::new());
        let mut models = BTreeMap::from([([0; 3], Vec::new())]);
        for (point, color) in self.solid() {
            let index = *indices.entry(color).or_insert_with(|| {
                palette.extend(color.0);
                palette.len() / 4
            });
            let index = u8::try_from(index)
                .map_err(|_| Error::new("a .vox file has at most 255 colours"))?;
            // MagicaVoxel's y grows to the north.
            let at = [point.x, layer.height() as i32 - 1 - point.y, point.z];
            let model = models.entry(at.map(|along| along & !0xff)).or_default();
            model.extend([at[0] as u8, at[1] as u8, at[2] as u8, index]);
        }
        palette.resize(4 * 256, 0);

        let whole = [layer.width(), layer.height(), self.size.depth()].map(|side| side as i32);
        let (mut body, mut nodes) = (Vec::new(), Vec::new());
        for (model, (corner, voxels)) in (0..).zip(&models) {
            let size = [0, 1, 2].map(|axis| (whole[axis] - corner[axis]).min(256));
            body.extend(chunk(b"SIZE", &words(&size)));
            body.extend(chunk(
                b"XYZI",
                &[&words(&[voxels.len() as i32 / 4]), &voxels[..]].concat(),
            ));
            // A model is placed by its middle.
            nodes.extend(placement(
                2 + 2 * model,
                [0, 1, 2].map(|axis| corner[axis] + size[axis] / 2),
            ));
            nodes.extend(chunk(b"nSHP", &words(&[3 + 2 * model, 0, 1, model, 0])));
        }
        let count = models.len() as i32;
        let group: Vec<_> =
            [1, 0, count].into_iter().chain((0..count).map(|model| 2 + 2 * model)).collect();
        body.extend(
            [placement(0, [0; 3]), chunk(b"nGRP", &words(&group)), nodes, chunk(b"RGBA", &palette)]
                .concat(),
        );
        Ok([b"VOX ", &words(&[150])[..], b"MAIN", &words(&[0, body.len() as i32]), &body].concat())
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

/// A node of the scene that moves the node after it.
fn placement(node: i32, [x, y, z]: [i32; 3]) -> Vec<u8> {
    let text = |text: &str| [&words(&[text.len() as i32]), text.as_bytes()].concat();
    let facts = words(&[node, 0, node + 1, -1, -1, 1, 1]);
    chunk(b"nTRN", &[facts, text("_t"), text(&format!("{x} {y} {z}"))].concat())
}

fn chunk(name: &[u8; 4], content: &[u8]) -> Vec<u8> {
    [name, &words(&[content.len() as i32, 0])[..], content].concat()
}

fn words(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}
