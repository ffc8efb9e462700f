//! Collisions as games mark them, each in its own way.
//!
//! Routes take only a declared `wall` for one, and ask about the rest. A new map in a sample's style
//! loses nothing by keeping clear of all that is likely to collide.

use gridwise_grid::{Cell, Point};
use serde_json::Value as Json;

use super::facts::Facts;
use super::geometry::{Affine, Vector};
use super::json::{self, list, list_mut, property};
use super::object::Object;
use super::projection::Projection;
use super::terrain::{may_be_wall, rectangle};
use super::{Document, Layer};
use crate::{Entry, Map, Result};

impl Entry {
    /// Whether it is a wall, has a property such as `collides`, or is in a layer of collisions.
    pub fn collides(&self) -> bool {
        self.cost == Some(f64::INFINITY) || tell_of_collisions(&self.aliases)
    }
}

impl Layer<'_> {
    /// Whether its name says that it holds collisions.
    pub fn is_of_collisions(&self) -> bool {
        is_collision_name(self.name())
    }
}

fn tell_of_collisions(names: &[String]) -> bool {
    let mut layers = names.iter().filter_map(|name| name.strip_prefix("layer:"));
    may_be_wall(names) || layers.any(is_collision_name)
}

fn is_collision_name(name: &str) -> bool {
    let letters = name.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    let before = letters.split_once("colli").map(|(before, _)| before);
    before.is_some_and(|before| !["no", "non", "not", "un"].iter().any(|no| before.ends_with(no)))
}

/// Whether an object is a shape that is only there to collide.
fn is_barrier(object: Object, of_layer: &Facts) -> bool {
    let facts = object.facts().within(of_layer);
    object.tile().is_none() && facts.wall.unwrap_or_else(|| tell_of_collisions(&facts.names))
}

/// An object layer whose shapes collide, as a pattern for the same layer of a new map.
#[derive(Clone, Debug)]
pub struct CollisionLayer {
    /// Without its objects.
    layer: Json,
    /// What makes one of them collide: its class and its properties.
    object: Json,
}

impl CollisionLayer {
    /// The first that a document has.
    pub fn of(document: &Document) -> Option<Self> {
        Layer::all(&document.json).iter().find_map(|layer| Self::new(document, layer))
    }

    fn new(document: &Document, layer: &Layer) -> Option<Self> {
        let of_layer = Facts::of_layer(layer, &document.linked);
        let mut objects =
            list(layer.json, "objects").iter().map(|json| Object::new(&document.linked, json));
        let original = objects.find(|&object| is_barrier(object, &of_layer))?;
        let mut object = Json::Object(Default::default());
        for key in
            ["type", "class", "properties"].into_iter().filter(|key| !original.get(key).is_null())
        {
            object[key] = original.get(key).clone();
        }
        let mut json = layer.json.clone();
        for key in ["objects", "id", "offsetx", "offsety"] {
            json::remove(&mut json, key);
        }
        json["objects"] = Json::Array(Vec::new());
        // It may have had that from a group.
        if of_layer.wall == Some(true) {
            json::set_property(&mut json, property("wall", "bool", true));
        }
        Some(Self { layer: json, object })
    }

    /// Takes from the document of `map` those of this layer's shapes that collide in one of the `holes`.
    pub fn clear(&self, document: &mut Document, map: &Map, holes: &[bool]) -> Result<()> {
        let (projection, size) = (Projection::new(&document.json, map), map.size().layer());
        let ends = [0, size.area() - 1].map(|cell| map.point(Cell::new(cell)).flat());
        let is_hole =
            |point: &Point| size.cell(*point - ends[0]).is_some_and(|cell| holes[cell.index()]);
        let Some(layer) = Layer::all(&document.json).into_iter().find(|it| self.is(it.json)) else {
            return Ok(());
        };
        let of_layer = Facts::of_layer(&layer, &document.linked);
        let (mut kept, mut tests) = (Vec::new(), 0);
        for json in list(layer.json, "objects") {
            let (object, mut points) = (Object::new(&document.linked, json), Vec::new());
            for shape in object.shapes(&projection) {
                let shape = shape.then(Affine::IDENTITY.shifted(layer.offset()));
                points.extend(shape.cells(&projection, ends, &mut tests)?);
            }
            if !is_barrier(object, &of_layer) || !points.iter().any(is_hole) {
                kept.push(json.clone());
            }
        }
        if let Some(layer) = self.within(&mut document.json) {
            layer["objects"] = kept.into();
        }
        Ok(())
    }

    fn is(&self, layer: &Json) -> bool {
        ["type", "name"].iter().all(|key| layer[key] == self.layer[key])
    }

    /// The layer of this name in a map or a group.
    fn within<'a>(&self, parent: &'a mut Json) -> Option<&'a mut Json> {
        list_mut(parent, "layers")
            .find_map(|layer| if self.is(layer) { Some(layer) } else { self.within(layer) })
    }

    /// Gives the document of `map` rectangles over the cells that are `walls`. They join a layer of
    /// this name, or else make one.
    pub fn add_to(&self, document: &mut Document, map: &Map, walls: &[bool]) {
        let projection = Projection::new(&document.json, map);
        let same = Layer::all(&document.json).into_iter().find(|layer| self.is(layer.json));
        let offset = same.map(|layer| layer.offset());
        let from_screen = projection.pixels_to_screen.inverse().unwrap_or(Affine::IDENTITY);
        let zero = Vector::new(0.0, 0.0);
        let shift = from_screen.apply(offset.unwrap_or(zero)) - from_screen.apply(zero);
        let objects = boxes(map, walls).into_iter().map(|[first, last]| {
            let mut object = self.object.clone();
            let bounds = rectangle(&projection, map.origin() + first, map.origin() + last);
            for (key, shift) in [("x", shift.x), ("y", shift.y), ("width", 0.0), ("height", 0.0)] {
                object[key] = (bounds[key].as_f64().unwrap_or_default() - shift).into();
            }
            object
        });
        if offset.is_none() {
            json::push(&mut document.json, "layers", self.layer.clone());
        }
        if let Some(layer) = self.within(&mut document.json) {
            objects.for_each(|object| json::push(layer, "objects", object));
        }
    }
}

/// The first and last cells of boxes that cover just the marked cells. None spans staggered lines.
fn boxes(map: &Map, marks: &[bool]) -> Vec<[Point; 2]> {
    let (size, stagger) = (map.size().layer(), map.layout().stagger());
    let mut left = marks.to_vec();
    let mut boxes = Vec::new();
    for first in size.points() {
        let is_left =
            |x: i32, y: i32| size.cell(Point::new(x, y)).is_some_and(|at| left[at.index()]);
        if !is_left(first.x, first.y) {
            continue;
        }
        let mut last = first;
        while stagger.is_none_or(|it| it.is_rows()) && is_left(last.x + 1, first.y) {
            last.x += 1;
        }
        while stagger.is_none() && (first.x..=last.x).all(|x| is_left(x, last.y + 1)) {
            last.y += 1;
        }
        for y in first.y..=last.y {
            left[y as usize * size.width() as usize..][first.x as usize..=last.x as usize]
                .fill(false);
        }
        boxes.push([first, last]);
    }
    boxes
}
