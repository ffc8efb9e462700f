//! A level as the editor shows it: its background, and then each visible layer from the lowest up.

use gridwise_grid::Point;

use super::level::{Entity, Rect};
use super::{Kind, Layer, Level, Project, Tile};
use crate::{Image, Map, Result, Rgba, image, limits};

/// The opacity of the inside of an entity that has no tile.
const ENTITY_FILL: f64 = 0.45;

impl Project {
    /// The picture of the box around the cells of `map`.
    pub(crate) fn draw(&self, map: &Map) -> Result<Image> {
        let level = self.content(map)?.level;
        let main = &level.layers[self.slots.main];
        let [width, height] =
            [main.width, main.height].map(|it| (it as usize).saturating_mul(main.side() as usize));
        let image = Image::filled(image::size(width, height)?, self.background_color());
        let mut canvas = Canvas { image, corner: [main.left, main.top].map(f64::from), pixels: 0 };
        self.draw_background(&level, &mut canvas)?;
        for layer in level.layers.iter().rev().filter(|layer| layer.visible != Some(false)) {
            let has_tiles = !layer.auto_layer_tiles.is_empty() && self.image_of(layer).is_some();
            if layer.kind == Kind::IntGrid && !has_tiles {
                self.draw_numbers(layer, &mut canvas)?;
            }
            for tile in layer.auto_layer_tiles.iter().chain(&layer.grid_tiles) {
                self.draw_tile(tile, layer, &mut canvas)?;
            }
            for entity in &layer.entities {
                self.draw_entity(entity, layer, &mut canvas)?;
            }
        }
        Ok(canvas.image)
    }

    /// By place in a cell's stack: whether it holds tiles that are drawn.
    pub fn shown_layers(&self) -> Vec<bool> {
        let layers = self.slots.layers(&self.level);
        layers.map(|layer| layer.kind == Kind::Tiles && layer.visible != Some(false)).collect()
    }

    /// The picture of a number at one place in a cell's stack, if it is a tile that is drawn.
    pub fn tile_picture(&self, place: usize, number: u32) -> Option<Image> {
        let stack: Vec<u32> = std::iter::repeat_n(0, place).chain([number]).collect();
        self.stack_picture(&stack, &mut 0).ok()?
    }

    /// The picture of a cell that holds tiles. It adds to the `pixels` of all such.
    pub(super) fn stack_picture(&self, stack: &[u32], pixels: &mut usize) -> Result<Option<Image>> {
        let slots = self.slots.layers(&self.level).zip(stack).filter(|it| it.0.kind == Kind::Tiles);
        let tiles: Vec<_> =
            slots.filter_map(|(layer, &it)| Some((layer, self.slots.tile(layer, it)?))).collect();
        let Some(size) = self.tile_size().filter(|_| !tiles.is_empty()) else { return Ok(None) };
        limits::TILE_PIXELS.add(pixels, size.area().saturating_mul(tiles.len()))?;
        let corner = [self.main_layer().left, self.main_layer().top].map(f64::from);
        let mut canvas = Canvas { image: Image::filled(size, Rgba::CLEAR), corner, pixels: 0 };
        for (layer, (id, flips)) in tiles.into_iter().filter(|it| it.0.visible != Some(false)) {
            let tileset = layer.tileset_uid.and_then(|uid| self.defs.tileset(uid));
            let src = tileset.map_or([0; 2], |tileset| tileset.source(id));
            let tile = Tile { px: [0; 2], src, flips, id, alpha: 1.0, rule: None, cell: 0 };
            self.draw_tile(&tile, layer, &mut canvas)?;
        }
        Ok(Some(canvas.image))
    }

    fn image_of(&self, layer: &Layer) -> Option<&Image> {
        self.art.tilesets.get(&layer.tileset_uid?)
    }

    fn draw_background(&self, level: &Level, canvas: &mut Canvas) -> Result<()> {
        let Some((place, image)) = level.background.as_ref().zip(self.art.background.as_ref())
        else {
            return Ok(());
        };
        let [x, y, width, height] = place.crop_rect;
        let ([left, top], [across, down]) = (place.top_left_px, place.scale);
        let to = Rect { x: left, y: top, width: width * across, height: height * down };
        canvas.copy(image, Rect { x, y, width, height }, to, 0, 1.0)
    }

    fn draw_numbers(&self, layer: &Layer, canvas: &mut Canvas) -> Result<()> {
        for (at, &number) in layer.size()?.points().zip(&layer.numbers).filter(|it| *it.1 != 0) {
            let corner = [(at.x, layer.left), (at.y, layer.top)];
            let corner =
                corner.map(|(at, start)| (i64::from(at) * layer.side() + i64::from(start)) as f64);
            let color = self.number_color(layer, number);
            canvas.paint(Rect::square(corner, layer.side() as f64), |_, _| {
                faded(color, layer.opacity)
            })?;
        }
        Ok(())
    }

    fn draw_tile(&self, tile: &Tile, layer: &Layer, canvas: &mut Canvas) -> Result<()> {
        let tileset = layer.tileset_uid.and_then(|uid| self.defs.tileset(uid));
        let Some((tileset, image)) = tileset.zip(self.image_of(layer)) else { return Ok(()) };
        let side = f64::from(tileset.tile_grid_size.get());
        let def = self.defs.layer(layer.def_uid);
        let pivot = def.map_or([0.0; 2], |def| [def.tile_pivot_x, def.tile_pivot_y]);
        let corner = [0, 1].map(|axis| {
            let start = f64::from([layer.left, layer.top][axis]) + f64::from(tile.px[axis]);
            start + pivot[axis] * (layer.side() as f64 - side)
        });
        let from = Rect::square(tile.src.map(f64::from), side);
        canvas.copy(image, from, Rect::square(corner, side), tile.flips, tile.alpha * layer.opacity)
    }

    /// Its tile, fitted into its box, or else that box in its colour.
    fn draw_entity(&self, entity: &Entity, layer: &Layer, canvas: &mut Canvas) -> Result<()> {
        let rect = entity.rect(layer);
        if let Some(tile) = &entity.tile
            && let Some(image) = self.art.tilesets.get(&tile.tileset_uid)
        {
            let scale = (rect.width / tile.w).min(rect.height / tile.h);
            let (width, height) = (tile.w * scale, tile.h * scale);
            let x = rect.x + entity.pivot[0] * (rect.width - width);
            let y = rect.y + entity.pivot[1] * (rect.height - height);
            let from = Rect { x: tile.x, y: tile.y, width: tile.w, height: tile.h };
            return canvas.copy(image, from, Rect { x, y, width, height }, 0, layer.opacity);
        }
        let color = entity.color.as_ref().and_then(|it| it.parse().ok()).unwrap_or(Rgba::WHITE);
        canvas.paint(rect, |x, y| {
            let depth = (x.min(1.0 - x) * rect.width).min(y.min(1.0 - y) * rect.height);
            faded(color, layer.opacity * if depth < 1.0 { 1.0 } else { ENTITY_FILL })
        })
    }
}

struct Canvas {
    image: Image,
    /// Where its top left pixel is in the level.
    corner: [f64; 2],
    /// How many have been painted.
    pixels: usize,
}

impl Canvas {
    /// Paints each pixel of a box, given how far across and down the box it lies, from 0 to 1.
    fn paint(&mut self, mut rect: Rect, color: impl Fn(f64, f64) -> Rgba) -> Result<()> {
        (rect.x, rect.y) = (rect.x - self.corner[0], rect.y - self.corner[1]);

        for at in rect.centers(self.image.size(), 1.0) {
            let x = (f64::from(at.x) + 0.5 - rect.x) / rect.width;
            let y = (f64::from(at.y) + 0.5 - rect.y) / rect.height;
            self.image[at] = color(x, y).over(self.image[at]);
            self.pixels = self.pixels.saturating_add(1);
        }
        limits::PAINTED_PIXELS.check(self.pixels / 16)
    }

    fn copy(&mut self, image: &Image, from: Rect, to: Rect, flips: u8, opacity: f64) -> Result<()> {
        self.paint(to, |x, y| {
            let x = from.x + from.width * if flips & 1 == 0 { x } else { 1.0 - x };
            let y = from.y + from.height * if flips & 2 == 0 { y } else { 1.0 - y };
            let pixel = image.get(Point::new(x.floor() as i32, y.floor() as i32));
            faded(pixel.copied().unwrap_or(Rgba::CLEAR), opacity)
        })
    }
}

fn faded(color: Rgba, opacity: f64) -> Rgba {
    color.with_alpha((f64::from(color.alpha()) * opacity + 0.5) as u8)
}
