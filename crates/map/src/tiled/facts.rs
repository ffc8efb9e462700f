//! What the class and the properties of a tile, a layer or an object say about its cells.

use std::collections::BTreeMap;

use gridwise_grid::{AnyTopology, Dir, Topology};
use serde_json::Value as Json;

use super::json::{self, list, text};
use super::tileset::Tile;
use super::{Layer, Linked, flip};
use crate::words::quoted;
use crate::{Error, Result, Sides};

#[derive(Clone, Debug, Default)]
pub(super) struct Facts {
    pub(super) names: Vec<String>,
    pub(super) symbol: Option<char>,
    pub(super) wall: Option<bool>,
    /// NaN if the property is there, but is no number above 0.
    pub(super) cost: Option<f64>,
    open_sides: Option<String>,
}

impl Facts {
    /// Each of the `owners` outranks those before it, and all outrank the class's `defaults`.
    pub(super) fn new(class: Option<&str>, defaults: &[Json], owners: &[&Json]) -> Self {
        let own = owners.iter().flat_map(|owner| list(owner, "properties"));
        let mut properties = BTreeMap::new();
        for (property, is_own) in
            defaults.iter().map(|it| (it, false)).chain(own.map(|it| (it, true)))
        {
            properties.insert(text(property, "name").unwrap_or_default(), (property, is_own));
        }

        let mut facts = Self::default();
        facts.names.extend(class.map(|class| format!("class:{class}")));
        for (name, (property, is_own)) in properties {
            let value = match json::plain_value(property) {
                Json::String(text) => text,
                other => other.to_string(),
            };
            // A class has a default for every member, and an empty one says nothing.
            let speaks = is_own || is_true(&value);
            match name {
                "names" => {
                    let names = value.split(';').filter(|name| !name.is_empty());
                    facts.names.extend(names.map(str::to_owned));
                }
                "symbol" => facts.symbol = value.parse().ok(),
                "open_sides" => facts.open_sides = speaks.then_some(value),
                _ => {
                    if name == "wall" && speaks {
                        facts.wall = Some(is_true(&value));
                    } else if name == "cost" && speaks {
                        let cost = value.trim().parse().ok().filter(|&cost: &f64| cost > 0.0);
                        facts.cost = Some(cost.unwrap_or(f64::NAN));
                    }
                    facts.names.extend(is_true(&value).then(|| format!("property:{name}")));
                    facts
                        .names
                        .extend((value != "true").then(|| format!("property:{name}={value}")));
                }
            }
        }
        facts
    }

    pub(super) fn of_tile(tile: Tile, linked: &Linked) -> Self {
        let class = json::class(tile.json);
        // Old versions of the editor put a tile's properties among its collision shapes too.
        let owners = [&tile.json["objectgroup"], tile.json];
        let mut facts = Self::new(class, linked.defaults(class, "tile"), &owners);
        facts.names.extend(tile.terrains().iter().map(|name| format!("terrain:{name}")));
        facts
    }

    pub(super) fn of_layer(layer: &Layer, linked: &Linked) -> Self {
        let mut outer = Self::default();
        for json in layer.lineage() {
            let class = text(json, "class");
            let mut facts = Self::new(class, linked.defaults(class, "layer"), &[json]);
            facts.names.extend(text(json, "name").map(|name| format!("layer:{name}")));
            outer = Self { open_sides: None, ..facts.within(&outer) };
        }
        outer
    }

    /// These facts, and those of the layer or group around them where these say nothing.
    pub(super) fn within(mut self, outer: &Self) -> Self {
        self.names.extend_from_slice(&outer.names);
        Self {
            symbol: self.symbol.or(outer.symbol),
            wall: self.wall.or(outer.wall),
            cost: self.cost.or(outer.cost),
            ..self
        }
    }

    /// The open sides, turned by the flips in the global `id`.
    pub(super) fn open_sides(&self, id: u32, lattice: &AnyTopology) -> Result<Sides> {
        let Some(names) = &self.open_sides else { return Ok(Sides::ALL) };
        let side = |name: &str| match lattice.dir_named(name) {
            Some(dir) => Ok(turned(dir, id, lattice)),
            None => Err(Error::new(format!("{} is not a side of its cell", quoted(name)))),
        };
        names.split([',', ' ']).filter(|name| !name.is_empty()).map(side).collect()
    }
}

/// Where a side of a tile lies once the flips in its global id are applied.
fn turned(side: Dir, id: u32, lattice: &AnyTopology) -> Dir {
    let set = |bit: u32| usize::from(id & bit != 0);
    let side = side.index();
    let turned = match lattice {
        AnyTopology::Hex(hex) => {
            let (across, down) = if hex.stagger().is_rows() { (3, 0) } else { (2, 5) };
            let reflect = |side: usize, (bit, twice_axis): (u32, usize)| {
                if id & bit != 0 { (6 + twice_axis - side) % 6 } else { side }
            };
            let flipped =
                [(flip::ACROSS, across), (flip::DOWN, down)].into_iter().fold(side, reflect);
            (flipped + set(flip::TRANSPOSED) + 2 * set(flip::THIRD_TURN)) % 6
        }
        AnyTopology::Diamond(_) => flip::eighth(id, 2 * side + 1) / 2,
        _ => flip::eighth(id, 2 * side) / 2,
    };
    Dir::new(turned as u8)
}

/// Before properties had types, people typed their truths as text.
fn is_true(value: &str) -> bool {
    let value = value.trim();
    !["", "0", "0.0", "false", "no"].iter().any(|no| value.eq_ignore_ascii_case(no))
}
