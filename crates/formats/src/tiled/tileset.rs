//! A tileset's tiles: their facts and their pictures.

use std::collections::HashMap;
use std::path::Path;

use gridwise_grid::{Point, Size, Wrap};
use serde_json::Value as Json;

use super::document::{self, field, list};
use crate::Files;
use crate::{Image, Result, Rgba, limits};

pub(super) struct Tileset<'a> {
    /// The global id of its first tile.
    pub(super) first_id: u32,
    pub(super) json: Json,
    /// Where each tile that has facts of its own is in the list `tiles`.
    listed: HashMap<u64, usize>,
    /// The names of the Wang colours that each tile is wholly of.
    terrains: HashMap<u64, Vec<Json>>,
    /// `None` if each tile has its own image, or if the image is missing or is not a PNG.
    sheet: Option<Image>,
    files: &'a dyn Files,
}

impl<'a> Tileset<'a> {
    /// The tilesets of a map, by their first ids. Those in files of their own are read.
    pub(super) fn all(map: &Json, files: &'a dyn Files) -> Result<Vec<Self>> {
        let (mut bytes, mut pixels) = (0, 0);
        let tileset = |json: &Json| {
            let content = match json["source"].as_str() {
                Some(path) if !path.starts_with(':') => read(path.as_ref(), files, &mut bytes)?,
                _ => json.clone(),
            };
            let tileset = Self::new(field(json, "firstgid")?, content, files);
            let area = tileset.sheet.as_ref().map_or(0, |sheet| sheet.size().area());
            limits::TILE_PIXELS.add(&mut pixels, area).map(|()| tileset)
        };
        let mut tilesets = list(map, "tilesets").iter().map(tileset).collect::<Result<Vec<_>>>()?;
        tilesets.sort_by_key(|tileset| tileset.first_id);
        Ok(tilesets)
    }

    fn new(first_id: u32, json: Json, files: &'a dyn Files) -> Self {
        let ids = list(&json, "tiles").iter().map(|tile| tile["id"].as_u64());
        let listed = ids.zip(0..).filter_map(|(id, index)| Some((id?, index))).collect();
        let (sheet, terrains) = (load_image(&json, files), terrains(&json));
        Self { first_id, sheet, listed, terrains, json, files }
    }

    /// The facts of a tile, by its id within the tileset. Null if it has none.
    pub(super) fn tile(&self, id: u32) -> &Json {
        self.listed.get(&id.into()).map_or(&Json::Null, |&index| &self.json["tiles"][index])
    }

    /// The names of the Wang colours that a tile is wholly of.
    pub(super) fn terrains(&self, id: u32) -> &[Json] {
        self.terrains.get(&id.into()).map_or(&[], Vec::as_slice)
    }

    /// How far its pictures are drawn from their cells, in pixels.
    pub(super) fn offset(&self) -> Point {
        let [x, y] = ["x", "y"].map(|key| field::<i16>(&self.json["tileoffset"], key).unwrap_or(0));
        Point::new(x.into(), y.into())
    }

    /// A tile's picture, if it can be had.
    pub(super) fn picture(&self, id: u32) -> Option<Image> {
        let Some(sheet) = &self.sheet else {
            let (tile, whole) = (self.tile(id), load_image(self.tile(id), self.files)?);
            let corner = Point::new(pixels(tile, "x") as i32, pixels(tile, "y") as i32);
            return cut(&whole, corner, pixels(tile, "width"), pixels(tile, "height"))
                .or(Some(whole));
        };
        let [width, height, margin, spacing] =
            ["tilewidth", "tileheight", "margin", "spacing"].map(|key| pixels(&self.json, key));
        let columns =
            (sheet.size().width().checked_sub(margin)? + spacing).checked_div(width + spacing)?;
        let start = |index: u32, length: u32| {
            i32::try_from(u64::from(margin) + u64::from(index) * u64::from(length + spacing)).ok()
        };
        let corner =
            Point::new(start(id.checked_rem(columns)?, width)?, start(id / columns, height)?);
        cut(sheet, corner, width, height)
    }
}

/// Reads a `.tsx` or a `.tsj`, and adds its length to that of the others that were read.
pub(super) fn read(path: &Path, files: &dyn Files, bytes: &mut usize) -> Result<Json> {
    files.parse_named(path, |file| {
        let text = &*crate::text::decoded(file)?;
        limits::TILESET_BYTES.add(bytes, text.len())?;
        document::parse(text, "tileset", path.parent().unwrap_or(path))
    })
}

fn terrains(tileset: &Json) -> HashMap<u64, Vec<Json>> {
    let mut terrains = HashMap::<_, Vec<_>>::new();
    for set in list(tileset, "wangsets") {
        for tile in list(set, "wangtiles") {
            let mut colors: Vec<_> = list(tile, "wangid").iter().filter_map(Json::as_u64).collect();
            colors.retain(|&color| color > 0);
            colors.dedup();
            if let (Some(id), &[only]) = (tile["tileid"].as_u64(), &colors[..]) {
                let name = &set["colors"][only as usize - 1]["name"];
                terrains.entry(id).or_default().push(name.clone());
            }
        }
    }
    terrains
}

/// A length in pixels, or 0 if it is missing or absurd.
pub(super) fn pixels(json: &Json, key: &str) -> u32 {
    field::<u16>(json, key).unwrap_or(0).into()
}

/// A map is of use without its art, so an image that cannot be read is no error.
fn load_image(owner: &Json, files: &dyn Files) -> Option<Image> {
    let mut image = files.image(owner["image"].as_str()?.as_ref()).ok()?;
    let key: Option<Rgba> = owner["transparentcolor"].as_str().and_then(|color| color.parse().ok());
    let keyed = image.values_mut().iter_mut().filter(|pixel| Some(**pixel) == key);
    keyed.for_each(|pixel| *pixel = Rgba::CLEAR);
    Some(image)
}

/// A part of `image`, if it lies wholly within.
fn cut(image: &Image, corner: Point, width: u32, height: u32) -> Option<Image> {
    let size = Size::new(width, height).ok()?;
    image.get(corner + Point::new(width as i32 - 1, height as i32 - 1))?;
    Some(image.part(corner, size, Wrap::NONE, Rgba::CLEAR))
}
