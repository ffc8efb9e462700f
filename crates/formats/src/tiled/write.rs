//! A [`Map`] as a Tiled map.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use gridwise_grid::{Grid, Point, Size, Wrap};
use gridwise_map::tiled::json::{self, list, list_mut, text};
use gridwise_map::tiled::{Document, Layer};
use gridwise_map::{Layout, Map};
use serde_json::{Value as Json, json};

use super::{complete, data, embedded, paths, project, sheet, to_xml, web};
use crate::{Encoded, Error, Result};

/// The side of the chunks of an infinite map, as Tiled makes them.
const CHUNK: i32 = 16;

/// Past this many tiles, layers are packed, since lists of them would near the limit for reading.
const MOST_LISTED: usize = 1 << 24;

/// The ways to write the same map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Xml,
    Json,
    /// JSON with its tilesets and templates embedded, and its layers uncompressed.
    Web,
}

/// Writes a map that is to lie at `path`. One that did not come from Tiled gets a tileset.
pub(crate) fn encode(map: &Map, syntax: Syntax, path: &Path) -> Result<Encoded> {
    if map.size().depth() > 1 {
        return Err(Error::new("a Tiled map is flat: write layers to .txt, .csv, .npy or .vox"));
    }
    let folder = path.parent().unwrap_or(path);
    let (ref map, things) = map.without_things();
    let mut document = match map.document() {
        Some(document) if document.kept.is_none() => document.clone().holding(map)?,
        Some(document) => document.clone(),
        None => sheet::empty_document(map)?,
    };
    let mut beside = Beside::new(path, &document);
    let stacks = sheet::stacks(map, &mut document, &mut beside)?;
    set_shape(&mut document.json, map);
    set_tiles(&mut document, map, &stacks, syntax);
    document.add_things(map, things);
    project::name_in(&mut document, folder);
    if syntax == Syntax::Web {
        web::embed(&mut document);
    }
    complete::map(&mut document);

    let mut json = document.json;
    beside.take_embedded_images(&mut json, syntax)?;
    paths::relocate_all(&mut json, folder);
    let bytes = match syntax {
        Syntax::Xml => to_xml::document(&json),
        Syntax::Json | Syntax::Web => to_json(json, map.origin()),
    };
    Ok(Encoded { bytes, beside: beside.files, ..Encoded::default() })
}

fn to_json(mut map: Json, origin: Point) -> Vec<u8> {
    json::visit(&mut map, &mut |owner| {
        list_mut(owner, "properties").for_each(|it| it["value"] = json::plain_value(it));
    });
    if map["infinite"] == true {
        Layer::edit_tile_layers(&mut map, &mut |layer| {
            (layer["startx"], layer["starty"]) = (origin.x.into(), origin.y.into());
        });
    }
    format!("{map}\n").into_bytes()
}

/// The images that are written beside a map.
pub(super) struct Beside<'a> {
    map: &'a Path,
    /// The images that the map uses already, which must not be replaced.
    taken: HashSet<String>,
    files: Vec<(PathBuf, Vec<u8>)>,
}

impl<'a> Beside<'a> {
    fn new(map: &'a Path, document: &Document) -> Self {
        let mut owners: Vec<_> = Layer::all(&document.json).iter().map(|it| it.json).collect();
        for tileset in &document.linked.tilesets {
            owners.extend(list(&tileset.json, "tiles").iter().chain([&tileset.json]));
        }
        let taken = owners.into_iter().filter_map(|it| text(it, "image")).map(str::to_owned);
        Self { map, taken: taken.collect(), files: Vec::new() }
    }

    /// Adds a file like `level.tiles.png`, or `level.tiles2.png`, and returns its absolute path.
    pub(super) fn add(&mut self, word: &str, ending: &str, bytes: Vec<u8>) -> String {
        let mut count = self.files.len() + 1;
        loop {
            let number = if count == 1 { String::new() } else { count.to_string() };
            let path = self.map.with_extension(format!("{word}{number}.{ending}"));
            let absolute = paths::written(&paths::absolute(&path));
            if self.taken.insert(absolute.clone()) {
                self.files.push((path, bytes));
                return absolute;
            }
            count += 1;
        }
    }

    /// Tiled's JSON cannot hold an image. Its XML can, but not every version of the editor shows it,
    /// so the tileset of a built-in asks to have its own `unpacked` there too.
    fn take_embedded_images(&mut self, json: &mut Json, syntax: Syntax) -> Result<()> {
        let mut result = Ok(());
        json::visit(json, &mut |owner| {
            let is_unpacked = !json::remove(owner, "unpacked").is_null() || syntax != Syntax::Xml;
            if is_unpacked
                && let Some(image) = text(owner, "image").and_then(embedded::Image::parse)
            {
                match image.bytes() {
                    Ok(bytes) => owner["image"] = self.add("image", image.format, bytes).into(),
                    Err(error) => result = Err(error),
                }
            }
        });
        result
    }
}

fn set_shape(json: &mut Json, map: &Map) {
    // The size of an infinite map is no bound, but an isometric one places its images by it.
    if json["infinite"] != true || json["width"].is_null() || json["height"].is_null() {
        set_size(json, map.size().layer());
    }
    json["infinite"] = (json["infinite"] == true || map.origin() != Point::default()).into();
    // Tiled counts staggered lines from its own 0,0.
    let layout = map.layout().seen_from(map.origin());
    json["orientation"] = match (layout, json["orientation"].as_str()) {
        (Layout::Hex(_), _) => "hexagonal",
        (Layout::Diamond(_), _) => "staggered",
        (Layout::Square, Some(slanted @ ("isometric" | "oblique"))) => slanted,
        (Layout::Square, _) => "orthogonal",
    }
    .into();
    if let Some(stagger) = layout.stagger() {
        json["staggeraxis"] = if stagger.is_rows() { "y" } else { "x" }.into();
        json["staggerindex"] =
            if stagger.is_pushed(Point::default()) { "even" } else { "odd" }.into();
        if json["orientation"] == "hexagonal" && json["hexsidelength"].is_null() {
            let length = if stagger.is_rows() { "tileheight" } else { "tilewidth" };
            json["hexsidelength"] = (json::pixels(json, length) / 2).into();
        }
    }
}

/// Fills the tile layers, given the stack of each entry of the legend.
fn set_tiles(document: &mut Document, map: &Map, stacks: &[Vec<u32>], syntax: Syntax) {
    let size = map.size().layer();
    let is_vast = size.area() * document.depth() > MOST_LISTED;
    let Document { json, kept, .. } = document;
    if Layer::of_tiles(json).is_empty() && stacks.iter().flatten().any(|&id| id != 0) {
        json["layers"] = [&[sheet::tile_layer()], list(json, "layers")].concat().into();
    }
    let origin = (json["infinite"] == true).then_some(map.origin());
    let mut depth = 0;
    Layer::edit_tile_layers(json, &mut |layer| {
        if syntax == Syntax::Web {
            layer["encoding"] = if is_vast { "base64" } else { "csv" }.into();
            json::remove(layer, "compression");
        } else if is_vast && layer["encoding"] != "base64" {
            (layer["encoding"], layer["compression"]) = ("base64".into(), "zlib".into());
        }
        let mut cells = map.cells().iter().enumerate().map(|(cell, &index)| {
            let kept = kept.as_ref().and_then(|kept| kept.get(cell)).filter(|it| !it.is_empty());
            kept.unwrap_or(&stacks[index as usize]).get(depth).copied().unwrap_or(0)
        });
        set_data(layer, &Grid::from_fn(size, |_| cells.next().unwrap_or(0)), origin);
        depth += 1;
    });
}

/// Puts `ids` in the layer: whole, or in chunks that start at `origin` if the map is infinite.
fn set_data(layer: &mut Json, ids: &Grid<u32>, origin: Option<Point>) {
    set_size(layer, ids.size());
    (layer["x"], layer["y"]) = (0.into(), 0.into());
    let Some(origin) = origin else { return layer["data"] = data::encode(ids.values(), layer) };
    let (width, height) = (ids.size().width() as i32, ids.size().height() as i32);
    let corners = ids.size().points().filter(|at| at.x % CHUNK == 0 && at.y % CHUNK == 0);
    let chunks = corners.filter_map(|corner| {
        let size =
            Size::new(CHUNK.min(width - corner.x) as u32, CHUNK.min(height - corner.y) as u32)
                .ok()?;
        let data = data::encode(ids.part(corner, size, Wrap::NONE, 0).values(), layer);
        let Point { x, y } = origin + corner;
        Some(json!({"x": x, "y": y, "width": size.width(), "height": size.height(), "data": data}))
    });
    layer["chunks"] = chunks.collect();
}

fn set_size(json: &mut Json, size: Size) {
    (json["width"], json["height"]) = (size.width().into(), size.height().into());
}
