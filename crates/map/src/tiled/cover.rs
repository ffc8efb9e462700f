//! What shapes add to the cells whose centres they cover: walls, and names for rules to use.

use std::collections::HashMap;
use std::collections::hash_map::Entry as Slot;

use gridwise_grid::{Point, Size, Wrap};

use super::facts::Facts;
use super::geometry::{Affine, Vector};
use super::json::{list, property_value};
use super::legend::{add_names, name_bytes, tile_at};
use super::object::Object;
use super::projection::Projection;
use super::terrain::OVERRIDES;
use super::{Document, Layer};
use crate::{Entry, Map, Result, Sides, Value, limits};

/// What one shape says of a cell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Cover {
    names: Vec<String>,
    is_wall: bool,
    symbol: Option<char>,
    /// The whole terrain of the cell, in place of what anything else says.
    overrides: Option<Override>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Override {
    cost_bits: Option<u64>,
    open_sides: Sides,
}

/// A map whose cells are being covered.
pub(super) struct Covers<'a> {
    document: &'a Document,
    map: &'a mut Map,
    projection: Projection,
    size: Size,
    /// The number of entries that are bare stacks.
    bare: usize,
    /// For each cover, what each entry becomes under it. Cells that are alike so share an entry.
    covered: HashMap<Cover, HashMap<u32, u32>>,
    has_walls: bool,
    name_bytes: usize,
    tests: usize,
}

impl<'a> Covers<'a> {
    pub(super) fn new(document: &'a Document, map: &'a mut Map, name_bytes: usize) -> Self {
        Self {
            projection: Projection::new(&document.json, map),
            size: map.size().layer(),
            bare: map.legend().len(),
            covered: HashMap::new(),
            has_walls: false,
            tests: 0,
            document,
            map,
            name_bytes,
        }
    }

    /// Makes walls of the collision shapes of a layer's tiles, wherever those are drawn.
    pub(super) fn add_collisions(
        &mut self,
        layer: &Layer,
        depth: usize,
        collides: impl Fn(u32) -> bool,
    ) -> Result<()> {
        // Where a tile's shapes reach from its cell, on a line that is not staggered and on one that is.
        let mut reaches = HashMap::<u32, [Vec<Point>; 2]>::new();
        let mut ids = Vec::with_capacity(self.map.legend.len());
        for index in 0..self.map.legend.len() {
            let id = tile_at(&self.map.legend[index], depth);
            ids.push(id);
            if id != 0 && collides(id) && !reaches.contains_key(&id) {
                reaches.insert(id, self.reach(id, layer.offset())?);
            }
            if reaches.get(&id).is_some_and(|reach| reach[0].contains(&Point::default())) {
                self.map.legend[index].cost = Some(f64::INFINITY);
            }
        }
        reaches.retain(|_, reach| reach[0].iter().any(|&step| step != Point::default()));
        if reaches.is_empty() {
            return Ok(());
        }
        let mut is_reached = vec![false; self.size.area()];
        for (point, &index) in self.size.points().zip(self.map.cells()) {
            let Some(reach) = reaches.get(&ids[index as usize]) else { continue };
            let steps = &reach[usize::from(self.projection.is_pushed(self.map.origin() + point))];
            limits::SHAPE_TESTS.add(&mut self.tests, steps.len())?;
            for cell in steps.iter().filter_map(|&step| self.size.cell(point + step)) {
                is_reached[cell.index()] = true;
            }
        }
        let cells = (0..is_reached.len()).filter(|&cell| is_reached[cell]);
        self.cover(cells, Cover { is_wall: true, ..Cover::default() })
    }

    fn reach(&mut self, id: u32, offset: Vector) -> Result<[Vec<Point>; 2]> {
        let tile = self.document.linked.tile(id)?;
        let far = Point::new(self.size.width() as i32, self.size.height() as i32);
        let mut reach = [Vec::new(), Vec::new()];
        for shape in tile.shapes() {
            self.has_walls = true;
            for from in [Point::new(0, 0), Point::new(1, 1)] {
                let is_pushed = self.projection.is_pushed(from);
                let centre = self.projection.centre(from) + offset;
                let shape = shape.clone().then(tile.in_cell(&self.projection).shifted(centre));
                let cells =
                    shape.cells(&self.projection, [from - far, from + far], &mut self.tests)?;
                reach[usize::from(is_pushed)].extend(cells.into_iter().map(|cell| cell - from));
                if self.projection.layout.stagger().is_none() {
                    break;
                }
            }
        }
        Ok(reach)
    }

    /// Adds what the objects of all layers say, hidden or not.
    pub(super) fn add_objects(&mut self) -> Result<()> {
        let document = self.document;
        for layer in Layer::all(&document.json) {
            if layer.json["type"] == "objectgroup" {
                let of_layer = Facts::of_layer(&layer, &document.linked);
                self.has_walls |= of_layer.wall == Some(true);
                let overrides = property_value(layer.json, OVERRIDES) == true;
                for json in list(layer.json, "objects") {
                    let object = Object::new(&document.linked, json);
                    let cover = match overrides {
                        true => self.overriding(object.facts()),
                        false => Ok(self.adding(object, object.facts().within(&of_layer))),
                    };
                    let added =
                        cover.and_then(|cover| self.add_object(object, layer.offset(), cover));
                    added.map_err(|error| error.at(layer.place()))?;
                }
            }
        }
        Ok(())
    }

    fn adding(&mut self, object: Object, facts: Facts) -> Cover {
        let collides = || object.tile().is_some_and(|tile| !tile.shapes().is_empty());
        let is_wall = facts.wall.unwrap_or_else(collides);
        self.has_walls |= is_wall;
        Cover { names: facts.names, is_wall, symbol: facts.symbol, overrides: None }
    }

    fn overriding(&self, mut facts: Facts) -> Result<Cover> {
        let cost = if facts.wall == Some(true) { Some(f64::INFINITY) } else { facts.cost };
        let open_sides = facts.open_sides(0, &self.map.topology(Wrap::NONE, false)?)?;
        let terrain = Override { cost_bits: cost.map(f64::to_bits), open_sides };
        facts.names.retain(|name| !name.starts_with("property:"));
        Ok(Cover {
            names: facts.names,
            is_wall: false,
            symbol: facts.symbol,
            overrides: Some(terrain),
        })
    }

    fn add_object(&mut self, object: Object, offset: Vector, cover: Cover) -> Result<()> {
        let origin = self.map.origin();
        let last = origin + Point::new(self.size.width() as i32 - 1, self.size.height() as i32 - 1);
        let mut middle = self.projection.pixels_to_screen.apply(object.position()) + offset;
        let mut points = Vec::new();
        for shape in object.shapes(&self.projection) {
            let shape = shape.then(Affine::IDENTITY.shifted(offset));
            points.extend(shape.cells(&self.projection, [origin, last], &mut self.tests)?);
            middle = shape.middle();
        }
        let size = self.size;
        let cell = |point: &Point| Some(size.cell(*point - origin)?.index());
        self.cover(points.iter().filter_map(cell), cover)?;

        // An object too small to cover a centre, such as a point, still names the cell that it is in.
        let Some(name) = object.name() else { return Ok(()) };
        if points.is_empty() {
            points.extend(self.projection.cell_at(middle, [origin, last]));
        }
        let cover = Cover { names: vec![format!("object:{name}")], ..Cover::default() };
        self.cover(points.iter().filter_map(cell), cover)
    }

    fn cover(&mut self, cells: impl Iterator<Item = usize>, cover: Cover) -> Result<()> {
        let Map { cells: indices, legend, .. } = &mut *self.map;
        limits::NAME_BYTES.add(&mut self.name_bytes, name_bytes(&cover.names))?;
        let covered = self.covered.entry(cover.clone()).or_default();
        for cell in cells {
            indices[cell] = match covered.entry(indices[cell]) {
                Slot::Occupied(slot) => *slot.get(),
                Slot::Vacant(slot) => {
                    let before = &legend[indices[cell] as usize];
                    let ids = if let Value::Tiles(ids) = &before.value { ids.len() } else { 0 };
                    let bytes = size_of::<Entry>() + 4 * ids + name_bytes(&before.aliases);
                    limits::NAME_BYTES.add(&mut self.name_bytes, bytes)?;
                    let mut entry = before.clone();
                    add_names(&mut entry, &cover.names, &mut self.name_bytes)?;
                    entry.symbol = cover.symbol.or(entry.symbol);
                    if let Some(Override { cost_bits, open_sides }) = cover.overrides {
                        entry.cost = cost_bits.map(f64::from_bits).or(entry.cost);
                        entry.open_sides = open_sides;
                    } else if cover.is_wall {
                        entry.cost = Some(f64::INFINITY);
                    }
                    if entry == *before {
                        *slot.insert(indices[cell])
                    } else {
                        legend.push(entry);
                        *slot.insert(legend.len() as u32 - 1)
                    }
                }
            };
        }
        Ok(())
    }

    /// Drops the entries that were only a step to others. Returns whether any shape is a wall.
    pub(super) fn finish(self) -> bool {
        if self.map.legend.len() > self.bare {
            let counts = self.map.counts();
            let mut indices = Vec::with_capacity(counts.len());
            for (index, entry) in std::mem::take(&mut self.map.legend).into_iter().enumerate() {
                indices.push(self.map.legend.len() as u32);
                if index < self.bare || counts[index] > 0 {
                    self.map.legend.push(entry);
                }
            }
            self.map.cells.iter_mut().for_each(|index| *index = indices[*index as usize]);
        }
        self.has_walls
    }
}
