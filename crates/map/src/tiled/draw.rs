//! A Tiled map as the editor draws it: layer by layer, with its tile objects and image layers.

use std::collections::HashMap;
use std::collections::hash_map::Entry as Slot;
use std::sync::Arc;

use gridwise_grid::{Point, Size};

use super::canvas::{Sprite, Style, rounded, vector};
use super::geometry::{Affine, Bounds, Vector};
use super::json::{list, text};
use super::legend::{tile_at, tiles};
use super::object::Object;
use super::projection::Projection;
use super::{Document, Layer};
use crate::{Image, Map, Result, Rgba, Value, image, limits};

/// Past this many pixels in all entries' pictures, entries get a colour alone.
const MAX_ENTRY_PIXELS: f64 = (1 << 25) as f64;

impl Document {
    /// The whole picture of the tile with this global id, with its flips.
    pub fn tile_picture(&self, id: u32) -> Option<Image> {
        let tile = self.linked.tile(id).ok()?;
        let flips = tile.in_box(tile.size(), self.json["orientation"] == "hexagonal");
        let (picture, reach) = (tile.picture()?, Vector::new(1e6, 1e6));
        let clip = Bounds { low: reach * -1.0, high: reach };
        Some(Sprite::new(&picture, flips, clip, &Style::PLAIN)?.pixels)
    }

    /// The box around a cell of `map`, if there is anything to draw.
    pub(crate) fn tile_size(&self, map: &Map) -> Option<Size> {
        let size = Projection::new(&self.json, map).cell_box();
        Size::new(size.x as u32, size.y as u32).ok().filter(|_| !self.linked.images.is_empty())
    }

    /// Draws `map`, with room for its layers' offsets, or `cropped` to its cells.
    pub(crate) fn draw(&self, map: &Map, cropped: bool) -> Result<Image> {
        let projection = Projection::new(&self.json, map);
        let layers = Layer::all(&self.json);
        let bounds = match cropped {
            true => projection.bounds(map.origin(), map.size().layer(), projection.cell_box()),
            false => self.exported_bounds(map, &projection, &layers),
        };
        let corner = Vector::new(bounds.low.x.floor(), bounds.low.y.floor());
        let size = bounds.high - corner;
        let canvas = Image::filled(
            image::size(size.x.ceil() as usize, size.y.ceil() as usize)?,
            Rgba::CLEAR,
        );
        let mut painter = Painter { document: self, map, projection, canvas, corner, painted: 0 };

        let mut depth = 0;
        for layer in &layers {
            match text(layer.json, "type") {
                _ if !layer.is_visible() => {}
                Some("tilelayer") => painter.tile_layer(layer, depth)?,
                Some("objectgroup") => painter.object_layer(layer)?,
                _ => painter.image_layer(layer)?,
            }
            depth += usize::from(layer.has_tiles());
        }
        painter.other_values();
        Ok(painter.canvas)
    }

    fn exported_bounds(&self, map: &Map, projection: &Projection, layers: &[Layer]) -> Bounds {
        let (mut origin, mut size) = (map.origin(), map.size().layer());
        // The editor holds an infinite map in chunks of 16 cells, and only those that have a tile.
        if self.json["infinite"] == true
            && let Some(cells) = map.layers().next()
            && let has_tiles = Vec::from_iter(map.legend().iter().map(|it| !tiles(it).is_empty()))
            && let Some((corner, used)) = cells.bounds(|&index| has_tiles[index as usize])
        {
            let first = origin + corner;
            origin = Point::new(first.x & !15, first.y & !15);
            let length = |before: i32, used: u32| (before as u32 + used).next_multiple_of(16);
            let [width, height] = [
                length(first.x - origin.x, used.width()),
                length(first.y - origin.y, used.height()),
            ];
            size = Size::new(width, height).unwrap_or(size);
        }
        let bounds = projection.bounds(origin, size, projection.tile);
        let offsets = Bounds::around(layers.iter().map(Layer::offset).chain([Vector::ZERO]));
        Bounds { low: bounds.low + offsets.low, high: bounds.high + offsets.high }
    }
}

/// Old versions of the editor gave an image its place by `x` and `y`.
fn image_corner(layer: &Layer) -> Vector {
    let has_offset = !layer.json["offsetx"].is_null() || !layer.json["offsety"].is_null();
    layer.offset() + if has_offset { Vector::ZERO } else { Vector::read(layer.json, "x", "y") }
}

struct Painter<'a> {
    document: &'a Document,
    map: &'a Map,
    projection: Projection,
    canvas: Image,
    /// Where the canvas starts on the screen.
    corner: Vector,
    painted: usize,
}

impl Painter<'_> {
    fn tile_layer(&mut self, layer: &Layer, depth: usize) -> Result<()> {
        let (style, size) = (Style::of(layer), self.map.size().layer());
        // A sprite counts from its cell's foot, which is on a whole pixel even where the centre is not.
        let foot = self.projection.to_foot();
        let reach = vector(self.canvas.size()) * 2.0;
        let clip = Bounds { low: reach * -1.0, high: reach };
        let (mut sprites, mut sprite_pixels) = (HashMap::new(), 0);
        let mut ids = Vec::new();
        for (entry, count) in self.map.legend().iter().zip(self.map.counts()) {
            let id = tile_at(entry, depth);
            ids.push(id);
            let Some(tile) = self.document.linked.tile(id).ok().filter(|_| id != 0 && count > 0)
            else {
                continue;
            };
            let tile = tile.still();
            let placing = tile.in_cell(&self.projection).shifted(foot * -1.0);
            let area =
                Sprite::extent(tile.size(), placing, clip).map_or(0, |(_, size)| size.area());
            limits::PAINTED_PIXELS.add(&mut self.painted, (area / 16).saturating_mul(count))?;
            if let Slot::Vacant(slot) = sprites.entry(id) {
                limits::TILE_PIXELS.add(&mut sprite_pixels, area)?;
                slot.insert(tile.picture().and_then(|it| Sprite::new(&it, placing, clip, &style)));
            }
        }
        let by_entry: Vec<_> = ids.iter().map(|id| sprites.get(id)?.as_ref()).collect();
        let shift = foot + layer.offset() - self.corner;
        for point in self.drawing_order() {
            let index = size.cell(point).map(|cell| self.map.cells()[cell.index()]);
            if let Some(sprite) = index.and_then(|index| by_entry[index as usize]) {
                let at = self.projection.centre(self.map.origin() + point) + shift;
                sprite.paint(&mut self.canvas, rounded(at), &style);
            }
        }
        Ok(())
    }

    /// The cells from the back to the front.
    fn drawing_order(&self) -> Vec<Point> {
        let mut points: Vec<_> = self.map.size().layer().points().collect();
        let order = text(&self.document.json, "renderorder").unwrap_or_default();
        if self.projection.is_isometric {
            points.sort_by_key(|at| (at.x + at.y, at.x));
        } else if self.projection.layout.stagger().is_some_and(|stagger| !stagger.is_rows()) {
            points.sort_by_key(|&at| (at.y, self.projection.is_pushed(self.map.origin() + at)));
        } else if self.projection.layout.stagger().is_none() {
            let sign = |reversed: &str| if order.contains(reversed) { -1 } else { 1 };
            let (across, down) = (sign("left"), sign("up"));
            points.sort_by_key(|at| (at.y * down, at.x * across));
        }
        points
    }

    /// Only tiles are drawn. The outlines of other objects are the editor's aids, and no art.
    fn object_layer(&mut self, layer: &Layer) -> Result<()> {
        let objects = list(layer.json, "objects").iter();
        let mut objects: Vec<_> =
            objects.map(|it| Object::new(&self.document.linked, it)).collect();
        if layer.json["draworder"] != "index" {
            objects.sort_by(|a, b| a.position().y.total_cmp(&b.position().y));
        }
        for object in objects.into_iter().filter(|object| object.get("visible") != false) {
            let Some(tile) = object.tile().map(|tile| tile.still()) else { continue };
            let Some(picture) = tile.picture() else { continue };
            let style = Style::of(layer).faded(object.get("opacity").as_f64().unwrap_or(1.0));
            let placing =
                object.placing(tile, &self.projection).shifted(layer.offset() - self.corner);
            let clip = Bounds { low: Vector::ZERO, high: vector(self.canvas.size()) };
            limits::PAINTED_PIXELS.add(&mut self.painted, picture.size().area() / 16)?;
            if let Some(sprite) = Sprite::new(&picture, placing, clip, &style) {
                limits::PAINTED_PIXELS.add(&mut self.painted, sprite.pixels.size().area() / 16)?;
                sprite.paint(&mut self.canvas, Point::default(), &style);
            }
        }
        Ok(())
    }

    fn image_layer(&mut self, layer: &Layer) -> Result<()> {
        let Some(image) = self.document.linked.image(layer.json) else { return Ok(()) };
        limits::PAINTED_PIXELS.add(&mut self.painted, self.canvas.size().area() / 16)?;
        let (style, corner) = (Style::of(layer), rounded(image_corner(layer) - self.corner));
        let [repeats_x, repeats_y] = ["repeatx", "repeaty"].map(|key| layer.json[key] == true);
        let points = self.canvas.size().points();
        for (point, below) in points.zip(self.canvas.values_mut()) {
            let Point { x, y } = point - corner;
            let x = if repeats_x { x.rem_euclid(image.size().width() as i32) } else { x };
            let y = if repeats_y { y.rem_euclid(image.size().height() as i32) } else { y };
            if let Some(&pixel) = image.get(Point::new(x, y)) {
                *below = style.paint(style.tinted(pixel), *below);
            }
        }
        Ok(())
    }

    /// Paints the cells that hold something else than tiles, and have a picture of their own.
    fn other_values(&mut self) {
        for (point, &index) in self.map.size().layer().points().zip(self.map.cells()) {
            let entry = &self.map.legend()[index as usize];
            if let Some(picture) = &entry.picture
                && !matches!(entry.value, Value::Tiles(_))
            {
                let centre = self.projection.centre(self.map.origin() + point) - self.corner;
                image::paint(
                    &mut self.canvas,
                    picture,
                    rounded(centre - vector(picture.size()) * 0.5),
                );
            }
        }
    }
}

/// Gives each entry the picture of its visible tiles, cut to the box around its cell.
pub(super) fn add_pictures(document: &Document, map: &mut Map) -> Result<()> {
    let Some(size) = document.tile_size(map) else { return Ok(()) };
    let projection = Projection::new(&document.json, map);
    let layers = Layer::of_tiles(&document.json);
    let styles: Vec<_> = layers.iter().map(|it| it.is_visible().then(|| Style::of(it))).collect();
    let fits = size.area() as f64 * map.legend().len() as f64 <= MAX_ENTRY_PIXELS;
    // Where the pictures would take too much room, one pixel of the mean colour stands for each.
    let size = if fits { size } else { Size::new(1, 1)? };
    let clip = Bounds { low: Vector::ZERO, high: vector(size) };

    let (mut sprites, mut pixels) = (HashMap::new(), 0);
    for entry in map.legend_mut() {
        let mut canvas = Image::filled(size, Rgba::CLEAR);
        for (depth, id) in tiles(entry) {
            let Some(Some(style)) = styles.get(depth) else { continue };
            if let Slot::Vacant(slot) = sprites.entry((depth, id)) {
                let tile = document.linked.tile(id)?.still();
                let picture = tile.picture();
                let area = picture.as_ref().map_or(0, |it| it.size().area().max(size.area()));
                limits::TILE_PIXELS.add(&mut pixels, area)?;
                slot.insert(picture.and_then(|picture| match fits {
                    true => Sprite::new(
                        &picture,
                        tile.in_cell(&projection).shifted(vector(size) * 0.5),
                        clip,
                        style,
                    ),
                    false => {
                        let mean = Image::filled(size, Rgba::mean(picture.into_values()));
                        Sprite::new(&mean, Affine::IDENTITY, clip, style)
                    }
                }));
            }
            if let Some(sprite) = &sprites[&(depth, id)] {
                sprite.paint(&mut canvas, Point::default(), style);
            }
        }
        match fits {
            true => entry.picture = Some(Arc::new(canvas)),
            false => entry.color = Some(canvas.values()[0]),
        }
    }
    Ok(())
}
