//! A [`Map`] as a Tiled map.

use std::path::Path;

use gridwise_grid::{Grid, Point, Size, Wrap};
use serde_json::{Value as Json, json};

use super::document::{self, TileLayer, edit_tile_layers};
use super::{Syntax, data, sheet, to_xml};
use crate::{Encoded, Error, Layout, Map, Result, Value};

/// The side of the chunks of an infinite map, as Tiled makes them.
const CHUNK: i32 = 16;

/// Past this many tiles, layers are compressed, since lists of them would near the limit for reading.
const MOST_LISTED: usize = 1 << 24;

/// Writes a map that is to lie at `path`. One that did not come from Tiled gets a tileset.
pub(crate) fn encode(map: &Map, syntax: Syntax, path: &Path) -> Result<Encoded> {
    let cells = match map.layers().collect::<Vec<_>>()[..] {
        [ref only] => only.clone(),
        _ => {
            return Err(Error::new(
                "a Tiled map is flat: write layers to .txt, .csv, .npy or .vox",
            ));
        }
    };
    let mut encoded = Encoded::default();
    let (mut json, stacks) = match map.document() {
        Some(document) => (document.json.clone(), stacks(map)),
        None => sheet::document_for(map, path, &mut encoded)?,
    };
    let infinite = json["infinite"] == true || map.origin() != Point::default();
    set_shape(&mut json, map, infinite);

    let is_vast = cells.size().area() * TileLayer::all(&json).len() > MOST_LISTED;
    let mut depth = 0;
    edit_tile_layers(&mut json, &mut |layer| {
        if is_vast && layer["encoding"] != "base64" {
            (layer["encoding"], layer["compression"]) = ("base64".into(), "zlib".into());
        }
        let ids = cells.map(|&index| stacks[index as usize].get(depth).copied().unwrap_or(0));
        set_data(layer, &ids, infinite.then_some(map.origin()));
        depth += 1;
    });
    document::relocate(&mut json, path.parent().unwrap_or(path));
    let text = match syntax {
        Syntax::Xml => to_xml::document(&json),
        Syntax::Json => format!("{json}\n"),
    };
    Ok(Encoded { bytes: text.into_bytes(), ..encoded })
}

fn stacks(map: &Map) -> Vec<Vec<u32>> {
    let stack =
        |value: &Value| if let Value::Tiles(ids) = value { ids.clone() } else { Vec::new() };
    map.legend().iter().map(|entry| stack(&entry.value)).collect()
}

fn set_shape(json: &mut Json, map: &Map, infinite: bool) {
    json["infinite"] = infinite.into();
    set_size(json, map.size().layer());
    // Tiled counts staggered lines from its own 0,0.
    let layout = map.layout().seen_from(map.origin());
    json["orientation"] = match layout {
        Layout::Hex(_) => "hexagonal",
        Layout::Diamond(_) => "staggered",
        Layout::Square if json["orientation"] == "isometric" => "isometric",
        Layout::Square => "orthogonal",
    }
    .into();
    if let Some(stagger) = layout.stagger() {
        json["staggeraxis"] = if stagger.is_rows() { "y" } else { "x" }.into();
        json["staggerindex"] =
            if stagger.is_pushed(Point::default()) { "even" } else { "odd" }.into();
    }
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
