//! The part of a map around a cell.

use gridwise_grid::{Cell, Point, Wrap};

use crate::words::quoted;
use crate::{Entry, Error, Map, Result, Rgba, Value};

impl Map {
    /// The square of side `2 * radius + 1` around `center`, in its layer. Past the edges that do
    /// not wrap it holds the legend's entry `padding`.
    pub fn window(&self, center: Cell, radius: u32, wrap: Wrap, padding: u32) -> Result<Self> {
        self.topology(wrap, false)?;
        let center = self.size.point(center);
        let layer =
            self.layers().nth(center.z as usize).ok_or_else(|| Error::new("no such layer"))?;
        let window = layer.window(center.flat(), radius, wrap, padding)?;
        let corner = center.flat() - Point::new(radius as i32, radius as i32);
        let window = self.with_cells(window.size(), window.into_values())?;
        Ok(window.with_layout(self.layout.seen_from(corner)))
    }

    /// A Tiled map as a sample: its tiles alone, whatever shapes cover them. An infinite one has no
    /// size of its own, and is [trimmed](Self::trimmed). An LDtk level becomes its
    /// [sample](crate::ldtk::Project::sample). Any other map stays as it is.
    pub fn as_sample(&self) -> Result<Self> {
        match self.document().is_some_and(|document| document.json["infinite"] == true) {
            true => self.trimmed(),
            false => self.tiles_alone(),
        }
    }

    fn tiles_alone(&self) -> Result<Self> {
        self.project().map_or_else(|| Ok(self.without_shapes()), |project| project.sample(self))
    }

    /// The map [as a sample](Self::as_sample), without the rows and columns along its edges that
    /// hold no tile.
    pub fn trimmed(&self) -> Result<Self> {
        let map = self.tiles_alone()?;
        let is_empty = |entry: &Entry| matches!(&entry.value, Value::Tiles(ids) if ids.iter().all(|&id| id == 0));
        let layer = map.layers().next().filter(|_| map.legend.iter().any(is_empty));
        let Some(layer) = layer else { return Ok(map) };
        let Some((corner, size)) = layer.bounds(|&index| !is_empty(&map.legend[index as usize]))
        else {
            return Ok(map);
        };
        let part = map.with_cells(size, layer.part(corner, size, Wrap::NONE, 0).into_values())?;
        Ok(part.with_layout(map.layout.seen_from(corner)).with_origin(map.origin + corner))
    }

    /// The legend's entry for `value`, which is added if it is new. With no value, it is a wall, a
    /// clear pixel or no tile.
    pub fn padding(&mut self, value: Option<&str>) -> Result<u32> {
        let kind = self.legend[0].clone();
        // The letters of a Moving AI map are drawn as their terrain, and it has a wall of its own.
        let is_lettered = self.legend.iter().all(|entry| {
            matches!((&entry.value, entry.symbol), (Value::Char('.' | '@'..='Z'), Some('.' | '#')))
        });
        let value = match (value, &kind.value) {
            (Some(text), kind) => kind.parse_alike(text).ok_or_else(|| {
                Error::new(format!("{} is not a value like {}", quoted(text), self.listed_values()))
            })?,
            (None, Value::Char(_)) => Value::Char(if is_lettered { '@' } else { '#' }),
            (None, Value::Number(_)) => Value::Number(-1.0),
            (None, Value::Color(_)) => Value::Color(Rgba::CLEAR),
            (None, Value::Tiles(layers)) => Value::Tiles(vec![0; layers.len()]),
            (None, Value::Name(_)) => Value::Name("outside".into()),
        };
        if let Some(index) = self.legend.iter().position(|entry| entry.value == value) {
            return Ok(index as u32);
        }
        let is_wall = is_lettered && value == Value::Char('@');
        let (cost, symbol) = is_wall.then_some((f64::INFINITY, '#')).unzip();
        Ok(self.add_entry(Entry { cost, symbol, ..Entry::new(value) }))
    }
}
