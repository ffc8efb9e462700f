//! A map as bytes that lose nothing, to hand it to another process.
//!
//! No file format will do, since each drops something: pictures, names or Tiled's objects. The
//! bytes are compressed JSON, and only the same release need read them.

use std::sync::Arc;

use gridwise_grid::{Dir, Point, Size, Size3};
use serde::{Deserialize, Serialize};

use crate::tiled::Document;
use crate::{Entry, Error, Image, Map, Result, Rgba, Value, Voxels, file};

#[derive(Deserialize, Serialize)]
struct PackedMap {
    size: String,
    cells: Vec<u32>,
    legend: Vec<PackedEntry>,
    layout: String,
    origin: (i32, i32),
    /// Its JSON, the size of its tiles and their overhang.
    document: Option<(String, String, (i32, i32))>,
}

#[derive(Deserialize, Serialize)]
struct PackedEntry {
    value: PackedValue,
    aliases: Vec<String>,
    /// As bits, because JSON has no infinity.
    cost: Option<u64>,
    open_sides: Vec<u8>,
    symbol: Option<char>,
    color: Option<[u8; 4]>,
    picture: Option<Colors>,
    voxels: Option<Colors>,
}

#[derive(Deserialize, Serialize)]
enum PackedValue {
    Char(char),
    Number(u64),
    Color([u8; 4]),
    Tiles(Vec<u32>),
    Name(String),
}

/// A size, and a colour for each of its cells.
type Colors = (String, Vec<[u8; 4]>);

impl Map {
    /// All of the map as bytes, for [`unpack`](Self::unpack).
    pub fn pack(&self) -> Result<Vec<u8>> {
        let document = self.document().map(|Document { json, tile, overhang }| {
            (json.to_string(), tile.to_string(), (overhang.x, overhang.y))
        });
        let packed = PackedMap {
            size: self.size.to_string(),
            cells: self.cells.clone(),
            legend: self.legend.iter().map(PackedEntry::new).collect(),
            layout: self.layout.to_string(),
            origin: (self.origin.x, self.origin.y),
            document,
        };
        zstd::encode_all(&serde_json::to_vec(&packed)?[..], 1).map_err(Error::new)
    }

    /// The map that [`pack`](Self::pack) made these bytes of.
    pub fn unpack(bytes: &[u8]) -> Result<Self> {
        let json = zstd::Decoder::new(bytes).map_err(Error::new)?;
        let packed: PackedMap =
            serde_json::from_slice(&file::read_at_most(json, file::MAX_BYTES)?)?;
        let legend = packed.legend.into_iter().map(PackedEntry::entry).collect::<Result<_>>()?;
        let map = Self::new(packed.size.parse::<Size3>()?, packed.cells, legend)?
            .with_layout(packed.layout.parse()?)
            .with_origin(packed.origin.into());
        let Some((json, tile, overhang)) = packed.document else { return Ok(map) };
        let (json, overhang) = (serde_json::from_str(&json)?, Point::from(overhang));
        Ok(map.with_document(Document { json, tile: tile.parse()?, overhang }))
    }
}

impl PackedEntry {
    fn new(entry: &Entry) -> Self {
        let Entry { value, aliases, cost, open_sides, symbol, color, picture, voxels } = entry;
        let bytes = |colors: &[Rgba]| colors.iter().map(|color| color.0).collect();
        Self {
            value: match value.clone() {
                Value::Char(character) => PackedValue::Char(character),
                Value::Number(number) => PackedValue::Number(number.to_bits()),
                Value::Color(color) => PackedValue::Color(color.0),
                Value::Tiles(ids) => PackedValue::Tiles(ids),
                Value::Name(name) => PackedValue::Name(name),
            },
            aliases: aliases.clone(),
            cost: cost.map(f64::to_bits),
            open_sides: (0..8).filter(|&side| open_sides.contains(Dir::new(side))).collect(),
            symbol: *symbol,
            color: color.map(|color| color.0),
            picture: picture
                .as_ref()
                .map(|image| (image.size().to_string(), bytes(image.values()))),
            voxels: voxels.as_ref().map(|solid| (solid.size().to_string(), bytes(solid.colors()))),
        }
    }

    fn entry(self) -> Result<Entry> {
        let picture = |(size, colors): Colors| -> Result<_> {
            Ok(Image::from_vec(size.parse::<Size>()?, colors.into_iter().map(Rgba).collect())?)
        };
        let voxels = |(size, colors): Colors| -> Result<_> {
            let mut colors = colors.into_iter();
            Ok(Voxels::from_fn(size.parse()?, |_| colors.next().map_or(Rgba::CLEAR, Rgba)))
        };
        Ok(Entry {
            value: match self.value {
                PackedValue::Char(character) => Value::Char(character),
                PackedValue::Number(bits) => Value::Number(f64::from_bits(bits)),
                PackedValue::Color(color) => Value::Color(Rgba(color)),
                PackedValue::Tiles(ids) => Value::Tiles(ids),
                PackedValue::Name(name) => Value::Name(name),
            },
            aliases: self.aliases,
            cost: self.cost.map(f64::from_bits),
            open_sides: self.open_sides.into_iter().map(Dir::new).collect(),
            symbol: self.symbol,
            color: self.color.map(Rgba),
            picture: self.picture.map(picture).transpose()?.map(Arc::new),
            voxels: self.voxels.map(voxels).transpose()?.map(Arc::new),
        })
    }
}
