//! Objects, with what they take from their templates and tiles.

use serde_json::Value as Json;

use super::Linked;
use super::facts::Facts;
use super::geometry::{Affine, Vector};
use super::json::{self, list, text};
use super::projection::Projection;
use super::shape::{Outline, Shape};
use super::tileset::Tile;

/// The keys that make an object something else than a rectangle.
const KINDS: [&str; 6] = ["polygon", "polyline", "ellipse", "capsule", "point", "text"];

#[derive(Clone, Copy, Debug)]
pub(super) struct Object<'a> {
    own: &'a Json,
    /// Null if it has none.
    template: &'a Json,
    linked: &'a Linked,
}

impl<'a> Object<'a> {
    pub(super) fn new(linked: &'a Linked, own: &'a Json) -> Self {
        let template = text(own, "template").and_then(|path| linked.templates.get(path));
        Self { own, template: template.unwrap_or(&Json::Null), linked }
    }

    pub(super) fn get(&self, key: &str) -> &'a Json {
        if self.own[key].is_null() { &self.template[key] } else { &self.own[key] }
    }

    pub(super) fn name(&self) -> Option<&'a str> {
        text(self.own, "name").or(text(self.template, "name"))
    }

    pub(super) fn tile(&self) -> Option<Tile<'a>> {
        self.linked.tile(json::id(self.own, "gid").or(json::id(self.template, "gid"))?).ok()
    }

    pub(super) fn facts(&self) -> Facts {
        let tile = self.tile().map_or(&Json::Null, |tile| tile.json);
        let owners = [tile, self.template, self.own];
        let class = owners.into_iter().rev().find_map(json::class);
        let defaults = match self.linked.defaults(class, "object") {
            [] if class == json::class(tile) => self.linked.defaults(class, "tile"),
            defaults => defaults,
        };
        Facts::new(class, defaults, &owners)
    }

    /// Its place in pixels.
    pub(super) fn position(&self) -> Vector {
        Vector::read(self.own, "x", "y")
    }

    /// What it covers on the screen. A tile covers its collision shapes, or else its box.
    pub(super) fn shapes(&self, projection: &Projection) -> Vec<Shape> {
        let Some(tile) = self.tile() else {
            return self.outline(projection.pixels_to_screen).into_iter().collect();
        };
        let to_screen = self.placing(tile, projection);
        if list(&tile.json["objectgroup"], "objects").is_empty() {
            return vec![Shape {
                outline: Outline::Polygon(tile.size().corners().into()),
                to_screen,
            }];
        }
        tile.shapes().into_iter().map(|shape| shape.then(to_screen)).collect()
    }

    /// Its own shape. A point, a text and a box without a size have none.
    pub(super) fn outline(&self, pixels_to_screen: Affine) -> Option<Shape> {
        let kind_of = |json: &'a Json| {
            let kind =
                KINDS.into_iter().find(|kind| !json[kind].is_null() && json[kind] != false)?;
            Some((kind, json))
        };
        let points = |json: &Json, key: &str| {
            list(json, key).iter().map(|point| Vector::read(point, "x", "y")).collect()
        };
        let size = self.size();
        let outline = match kind_of(self.own).or(kind_of(self.template)) {
            Some((key @ "polygon", json)) => Outline::Polygon(points(json, key)),
            Some((key @ "polyline", json)) => Outline::Polyline(points(json, key)),
            _ if size == Vector::ZERO => return None,
            Some(("ellipse", _)) => Outline::Rounded { size, radius: size * 0.5 },
            Some(("capsule", _)) => {
                let radius = size.x.min(size.y) / 2.0;
                Outline::Rounded { size, radius: Vector::new(radius, radius) }
            }
            Some(_) => return None,
            None => Outline::Polygon(size.corners().into()),
        };
        Some(Shape { outline, to_screen: self.put(pixels_to_screen.linear(), pixels_to_screen) })
    }

    /// From the pixels of `tile`, as which it is drawn, to the screen.
    pub(super) fn placing(&self, tile: Tile, projection: &Projection) -> Affine {
        let or_tile = |own: f64, tile: f64| if own == 0.0 { tile } else { own };
        let size = Vector::new(
            or_tile(self.size().x, tile.size().x),
            or_tile(self.size().y, tile.size().y),
        );
        let alignment = match text(&tile.tileset.json, "objectalignment") {
            None | Some("unspecified") if projection.is_isometric => "bottom",
            None | Some("unspecified") => "bottomleft",
            Some(alignment) => alignment,
        };
        let share = |start: &str, end: &str| match alignment {
            _ if alignment.contains(start) => 0.0,
            _ if alignment.contains(end) => 1.0,
            _ => 0.5,
        };
        let anchor = Vector::new(size.x * share("left", "right"), size.y * share("top", "bottom"));
        let upright = tile.in_box(size, projection.is_hexagonal()).shifted(anchor * -1.0);
        self.put(upright, projection.pixels_to_screen)
    }

    fn size(&self) -> Vector {
        match Vector::read(self.own, "width", "height") {
            Vector::ZERO => Vector::read(self.template, "width", "height"),
            size => size,
        }
    }

    /// Turns what `upright` draws around 0,0, and moves it to the object's place. The editor turns
    /// an object on the screen, after any slant.
    fn put(&self, upright: Affine, pixels_to_screen: Affine) -> Affine {
        let degrees = self.get("rotation").as_f64().unwrap_or(0.0);
        upright.turned(degrees).shifted(pixels_to_screen.apply(self.position()))
    }
}
