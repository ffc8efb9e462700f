//! Terrain that is not on the tiles: rules in a property of the map, and a layer of exceptions.
//!
//! Both are how a map is written with another terrain than its file had, without any change to the
//! designer's tiles, layers or objects, and without touching a tileset that other maps share.

use std::collections::HashMap;

use gridwise_grid::{Point, Topology, Wrap};
use serde_json::{Value as Json, json};

use super::Document;
use super::geometry::{Affine, Bounds, Vector};
use super::json::{self, property, property_value};
use super::projection::Projection;
use crate::words::quoted;
use crate::{Entry, Error, Map, Place, Result, Sides, Value, limits};

/// The map's property with a line `VALUE=wall` or `VALUE=N` for each rule. A later one wins.
const RULES: &str = "terrain_rules";

/// The property of an object layer whose objects give the whole terrain of their cells.
pub(super) const OVERRIDES: &str = "overrides_terrain";

impl Document {
    /// The same document, which also gives the cells that each value names its cost.
    /// Infinity is a wall, and a later rule outranks an earlier one.
    pub fn with_rules<'a>(mut self, rules: impl IntoIterator<Item = (&'a str, f64)>) -> Self {
        let known = property_value(&self.json, RULES).as_str().unwrap_or_default();
        let mut lines: Vec<_> = known.lines().map(str::to_owned).collect();
        for (value, cost) in rules {
            lines.retain(|line| line.rsplit_once('=').is_none_or(|rule| rule.0 != value));
            lines.push(if cost.is_finite() {
                format!("{value}={cost}")
            } else {
                format!("{value}=wall")
            });
        }
        json::set_property(&mut self.json, property(RULES, "string", lines.join("\n")));
        self
    }

    /// Applies the rules. If there are any, or the map `has_walls`, what says nothing costs 1.
    pub(super) fn apply_rules(&self, map: &mut Map, has_walls: bool) -> Result<()> {
        let rules = property_value(&self.json, RULES).as_str();
        for entry in map.legend_mut() {
            let is_unknown = entry.cost.is_some_and(f64::is_nan) || may_be_wall(&entry.aliases);
            entry.cost = entry.cost.filter(|cost| !cost.is_nan());
            if entry.cost.is_none() && (rules.is_some() || has_walls && !is_unknown) {
                (entry.cost, entry.is_assumed) = (Some(1.0), true);
            }
        }
        let names: usize = map.legend().iter().map(|entry| entry.aliases.len() + 16).sum();
        let mut tests = 0;
        for line in rules.unwrap_or_default().lines().filter(|line| !line.trim().is_empty()) {
            let at_rules = |error: Error| error.at(Place::Part(format!("property `{RULES}`")));
            let (value, cost) = parse_rule(line).map_err(at_rules)?;
            limits::SHAPE_TESTS.add(&mut tests, names).map_err(at_rules)?;
            let is_ruled = |entry: &Entry| entry.is_named(value) && !entry.is_painted();
            for entry in map.legend_mut().iter_mut().filter(|entry| is_ruled(entry)) {
                (entry.cost, entry.is_assumed) = (Some(cost), false);
            }
        }
        Ok(())
    }

    /// The same document, with whatever it takes for `map` to read back with its terrain and marks.
    pub fn holding(mut self, map: &Map) -> Result<Self> {
        let mut bare = map.without_shapes();
        for entry in bare.legend_mut() {
            *entry = Entry::new(entry.value.clone());
        }
        let mut read = bare.clone();
        self.describe(&mut read)?;

        let is_known = |map: &Map| {
            let has_cost =
                |entry: &Entry| entry.cost.is_some() || !matches!(entry.value, Value::Tiles(_));
            map.legend()
                .iter()
                .zip(map.counts())
                .all(|(entry, count)| count == 0 || has_cost(entry))
        };
        if is_known(map) && !is_known(&read) {
            self = self.with_rules([]);
            read = bare.clone();
            self.describe(&mut read)?;
        }

        // An entry that says just what its tiles say has no view on the shapes that cover it here.
        let mut differences = HashMap::new();
        let mut exceptions = Vec::new();
        for (cell, point) in map.size().layer().points().enumerate() {
            let [wanted, found, alone] = [map, &read, &bare].map(|map| map.cells[cell] as usize);
            let is_exception = *differences.entry((wanted, found)).or_insert_with(|| {
                let wanted = &map.legend[wanted];
                differs(wanted, &read.legend[found])
                    && (wanted.is_painted() || differs(wanted, &read.legend[alone]))
            });
            if is_exception {
                exceptions.push((map.origin() + point, wanted, found));
            }
        }
        if !exceptions.is_empty() {
            let projection = Projection::new(&self.json, map);
            let is_straight = map.layout().stagger().is_none_or(|stagger| stagger.is_rows());
            // Paint is the same over any tile, but only a cell's first coat names it as painted.
            let paint = |&(_, wanted, found): &(Point, usize, usize)| {
                let (entry, is_repainted) = (&map.legend[wanted], read.legend[found].is_painted());
                let look = (entry.cost, entry.open_sides, entry.symbol, is_repainted);
                entry.is_painted().then_some(look)
            };
            let runs = exceptions.chunk_by(|a, b| {
                let is_alike =
                    (a.1, a.2) == (b.1, b.2) || paint(a).is_some() && paint(a) == paint(b);
                is_straight && a.0 + Point::new(1, 0) == b.0 && is_alike
            });
            let mut objects = Vec::new();
            for run in runs {
                let (first, wanted, found) = run[0];
                let mut object = rectangle(&projection, first, run[run.len() - 1].0);
                let (wanted, found) = (&map.legend[wanted], &read.legend[found]);
                let is_new = |name: &&String| !found.aliases.contains(name);
                let names: Vec<_> = wanted.aliases.iter().filter(is_new).cloned().collect();
                object["properties"] = Self::properties(map, wanted, &names, wanted.cost)?;
                objects.push(object);
            }
            self.add_exceptions(objects);
        }
        Ok(self)
    }

    /// Adds to the layer of exceptions, if that is the topmost and has not been moved, or to a new one.
    fn add_exceptions(&mut self, objects: Vec<Json>) {
        let top = json::list_mut(&mut self.json, "layers").last().filter(|layer| {
            property_value(layer, OVERRIDES) == true
                && Vector::read(layer, "offsetx", "offsety") == Vector::ZERO
        });
        if let Some(layer) = top {
            objects.into_iter().for_each(|object| json::push(layer, "objects", object));
            return;
        }
        let properties = [property(OVERRIDES, "bool", true)];
        let layer = json!({"type": "objectgroup", "name": "Terrain", "properties": properties, "objects": objects});
        json::push(&mut self.json, "layers", layer);
    }

    /// The properties that give a tile or an object these `names`, this `cost`, and the symbol and
    /// open sides of `entry`.
    pub fn properties(
        map: &Map,
        entry: &Entry,
        names: &[String],
        cost: Option<f64>,
    ) -> Result<Json> {
        let mut properties = Vec::new();
        if !names.is_empty() {
            properties.push(property("names", "string", names.join(";")));
        }
        if let Some(symbol) = entry.known_symbol() {
            properties.push(property("symbol", "string", symbol.to_string()));
        }
        match cost {
            Some(f64::INFINITY) => properties.push(property("wall", "bool", true)),
            Some(cost) => properties.push(property("cost", "float", cost)),
            None => {}
        }
        if entry.open_sides != Sides::ALL {
            let lattice = map.topology(Wrap::NONE, false)?;
            let open = lattice.dirs().filter(|&dir| entry.open_sides.contains(dir));
            let names: Vec<_> = open.map(|dir| lattice.dir_name(dir)).collect();
            properties.push(property("open_sides", "string", names.join(",")));
        }
        Ok(properties.into())
    }
}

/// Whether names tell of a property by which games mark walls. Phaser's games, for one, give shapes
/// only to slopes and `collides` to whole tiles, so taking the rest for ground would lead through rock.
pub(super) fn may_be_wall(names: &[String]) -> bool {
    const WORDS: [&str; 8] = [
        "collides",
        "collide",
        "collision",
        "collidable",
        "solid",
        "blocked",
        "obstacle",
        "impassable",
    ];
    let mut properties = names.iter().filter_map(|name| name.strip_prefix("property:"));
    properties.any(|name| WORDS.iter().any(|word| name.eq_ignore_ascii_case(word)))
}

/// Reads `VALUE=wall` or `VALUE=N`.
pub(crate) fn parse_rule(line: &str) -> Result<(&str, f64)> {
    let rule = line.rsplit_once('=').and_then(|(value, cost)| match cost.trim() {
        "wall" => Some((value, f64::INFINITY)),
        cost => Some((value, cost.parse().ok().filter(|&cost: &f64| cost > 0.0)?)),
    });
    rule.ok_or_else(|| {
        Error::new(format!("{} is not a rule: write VALUE=wall, or VALUE=N above 0", quoted(line)))
    })
}

fn differs(wanted: &Entry, found: &Entry) -> bool {
    matches!(wanted.value, Value::Tiles(_))
        && (wanted.cost.is_some() && wanted.cost != found.cost
            || wanted.symbol.is_some() && wanted.symbol != found.symbol
            || wanted.open_sides != found.open_sides)
}

/// An object that covers the cells of one row from `first` to `last`, and no others.
pub(super) fn rectangle(projection: &Projection, first: Point, last: Point) -> Json {
    let from_screen = projection.pixels_to_screen.inverse().unwrap_or(Affine::IDENTITY);
    let to_pixels = projection.lattice_to_screen.then(from_screen);
    let half = Vector::new(0.5, 0.5);
    let ends = [projection.in_lattice(first) - half, projection.in_lattice(last) + half];
    let bounds = Bounds::around(ends.map(|end| to_pixels.apply(end)));
    let [x, y, width, height] = [bounds.low.x, bounds.low.y, bounds.size().x, bounds.size().y]
        .map(|length| (length * 1000.0).round() / 1000.0);
    json!({"x": x, "y": y, "width": width, "height": height})
}
