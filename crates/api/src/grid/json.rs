//! Maps, cells and values in JSON.

use gridwise_grid::{Cell, Point3};
use gridwise_map::{Entry, Map, Terrain, Value};
use serde::ser::SerializeMap;
use serde_json::{Value as Json, json};

/// A map's facts and cells, which are worked out only if they are printed, and the values that its
/// terrain took to cost 1.
pub struct MapJson<'a>(pub &'a Map, pub Option<&'a Terrain>);

impl serde::Serialize for MapJson<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (map, size) = (self.0, self.0.size());
        let values: Vec<_> = map.legend().iter().map(value_json).collect();
        let rows: Vec<_> = map
            .cells()
            .chunks(size.layer().width() as usize)
            .map(|row| RowJson(row, &values))
            .collect();
        let layers: Vec<_> = rows.chunks(size.layer().height() as usize).collect();
        let counts = map.value_counts().into_iter();
        let counts =
            counts.map(|(entry, count)| json!({"value": value_json(entry), "count": count}));

        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("assumed", self.1.map_or(&[][..], Terrain::assumed))?;
        match layers[..] {
            [only] => object.serialize_entry("cells", only)?,
            _ => object.serialize_entry("cells", &layers)?,
        }
        object.serialize_entry("depth", &size.depth())?;
        object.serialize_entry("height", &size.layer().height())?;
        object.serialize_entry("layout", &map.layout().to_string())?;
        object.serialize_entry("origin", &[map.origin().x, map.origin().y])?;
        object.serialize_entry("values", &counts.collect::<Json>())?;
        object.serialize_entry("width", &size.layer().width())?;
        object.end()
    }
}

/// A row's indices into the values. It is printed without a copy of a value for each cell.
struct RowJson<'a>(&'a [u32], &'a [Json]);

impl serde::Serialize for RowJson<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|&index| &self.1[index as usize]))
    }
}

/// A number as a number, and any other value as users write it.
pub fn value_json(entry: &Entry) -> Json {
    match entry.value {
        Value::Number(number) if number == (number as i64) as f64 => json!(number as i64),
        Value::Number(number) if number.is_finite() => json!(number),
        _ => json!(entry.value.to_string()),
    }
}

/// `[x, y]`, or `[x, y, z]` on a map with layers.
pub fn cell_json(map: &Map, cell: Cell) -> Json {
    let Point3 { x, y, z } = map.point(cell);
    if map.size().depth() == 1 { json!([x, y]) } else { json!([x, y, z]) }
}
