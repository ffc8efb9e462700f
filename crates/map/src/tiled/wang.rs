//! Wang sets, which Tiled calls terrain sets: tiles with a colour on each edge and corner.

use std::collections::{BTreeMap, HashSet};

use gridwise_grid::Dir;
use serde_json::Value as Json;

use super::json::{field, list, text};
use super::{Document, Tileset, flip};
use crate::words::{listed, quoted};
use crate::{Error, Place, Result, Value};

/// The tiles of one Wang set, with the flips and turns that the editor would place.
#[derive(Clone, Debug)]
pub struct WangSet {
    /// The set's name.
    pub name: String,
    /// The names of its colours, from colour 1.
    pub colors: Vec<String>,
    /// Its tiles, the plain ones first.
    pub tiles: Vec<WangTile>,
}

/// A tile of a [`WangSet`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WangTile {
    /// Its global id, with its flips.
    pub id: u32,
    /// The colours clockwise from the top edge, edges and corners by turns. 0 is no colour.
    pub colors: [u8; 8],
    /// The tile's probability times those of its colours.
    pub weight: f64,
}

impl WangTile {
    /// The same tile under the flips that the global id `flips` has.
    pub fn flipped(&self, flips: u32) -> Self {
        let mut colors = [0; 8];
        (0..8).for_each(|place| colors[flip::eighth(flips, place)] = self.colors[place]);
        Self { id: self.id | (flips & !Value::TILE_ID), colors, ..*self }
    }

    /// The corner, edge and corner along a side of a square, in reading order. Two tiles may touch
    /// where these are equal.
    pub fn side(&self, side: Dir) -> [u8; 3] {
        [[7, 0, 1], [1, 2, 3], [5, 4, 3], [7, 6, 5]][side.index() % 4]
            .map(|place| self.colors[place])
    }
}

impl Document {
    /// The Wang sets of all its tilesets that have tiles.
    pub fn wang_sets(&self) -> Result<Vec<WangSet>> {
        self.sets().map(|(tileset, set)| WangSet::new(tileset, set)).collect()
    }

    /// The Wang set called `name`, or else the first that has tiles.
    pub fn wang_set(&self, name: Option<&str>) -> Result<WangSet> {
        let found = self.sets().find(|(_, set)| name.is_none_or(|name| set["name"] == name));
        match (found, name) {
            (Some((tileset, set)), _) => WangSet::new(tileset, set),
            (None, Some(name)) if self.sets().next().is_some() => Err(Error::new(format!(
                "there is no Wang set {} with tiles: there are {}",
                quoted(name),
                listed(self.sets().filter_map(|(_, set)| set["name"].as_str()))
            ))),
            _ => Err(Error::new("there is no Wang set with tiles: add a terrain set in Tiled")),
        }
    }

    fn sets(&self) -> impl Iterator<Item = (&Tileset, &Json)> {
        let sets = self.linked.tilesets.iter().flat_map(|tileset| {
            list(&tileset.json, "wangsets").iter().map(move |set| (tileset, set))
        });
        sets.filter(|(_, set)| !list(set, "wangtiles").is_empty())
    }
}

impl WangSet {
    fn new(tileset: &Tileset, set: &Json) -> Result<Self> {
        let name_of = |json: &Json| text(json, "name").unwrap_or_default().to_owned();
        let name = name_of(set);
        let at_set = |error: Error| error.at(Place::Part(format!("Wang set {}", quoted(&name))));
        let mut tiles = plain_tiles(tileset, set).map_err(at_set)?;

        let allowed = &tileset.json["transformations"];
        let mut known: HashSet<_> = tiles.iter().map(|tile| tile.colors).collect();
        for tile in tiles.clone() {
            for flips in allowed_flips(allowed) {
                let flipped = tile.flipped(flips);
                // With `preferuntransformed`, flips only supply what the set lacks.
                if known.insert(flipped.colors) || allowed["preferuntransformed"] != true {
                    tiles.push(flipped);
                }
            }
        }
        Ok(Self { colors: list(set, "colors").iter().map(name_of).collect(), name, tiles })
    }
}

fn plain_tiles(tileset: &Tileset, set: &Json) -> Result<Vec<WangTile>> {
    let probability = |json: &Json| json["probability"].as_f64().unwrap_or(1.0).max(0.0);
    let mut tiles = BTreeMap::new();
    for json in list(set, "wangtiles") {
        let (local, colors): (u32, _) = (field(json, "tileid")?, colors(set, json)?);
        let id = local.checked_add(tileset.first_id).filter(|&id| id <= Value::TILE_ID);
        let id = id.ok_or_else(|| Error::new(format!("{local} is too large for a tile's id")))?;
        let mut weight = probability(tileset.tile(local));
        for color in colors.into_iter().filter(|&color| color > 0) {
            let missing =
                || Error::new(format!("tile {local} has colour {color}, which the set lacks"));
            weight *=
                probability(list(set, "colors").get(usize::from(color) - 1).ok_or_else(missing)?);
        }
        tiles.insert(id, WangTile { id, colors, weight });
    }
    Ok(tiles.into_values().collect())
}

/// A set of corners ignores colours that are left on edges from when it had another type, and a
/// set of edges those on corners.
fn colors(set: &Json, tile: &Json) -> Result<[u8; 8]> {
    let mut colors: [u8; 8] = field(tile, "wangid")?;
    match text(set, "type") {
        Some("corner") => colors.iter_mut().step_by(2).for_each(|edge| *edge = 0),
        Some("edge") => colors.iter_mut().skip(1).step_by(2).for_each(|corner| *corner = 0),
        _ => {}
    }
    Ok(colors)
}

/// The names of the colours that each tile of a tileset is wholly of.
pub(super) fn terrains(tileset: &Json) -> BTreeMap<u32, Vec<String>> {
    let mut terrains = BTreeMap::<_, Vec<_>>::new();
    for set in list(tileset, "wangsets") {
        for tile in list(set, "wangtiles") {
            let mut colors = colors(set, tile).unwrap_or_default().to_vec();
            colors.retain(|&color| color > 0);
            colors.dedup();
            if let (Ok(id), &[only]) = (field(tile, "tileid"), &colors[..]) {
                let name = text(&set["colors"][usize::from(only) - 1], "name");
                terrains.entry(id).or_default().extend(name.map(str::to_owned));
            }
        }
    }
    terrains
}

/// The combinations of flip bits that a tileset's `transformations` allow, but for none at all.
fn allowed_flips(allowed: &Json) -> Vec<u32> {
    use flip::{ACROSS, DOWN, TRANSPOSED};
    let [across, down, turns] = ["hflip", "vflip", "rotate"].map(|key| allowed[key] == true);
    let is_allowed = |&flips: &u32| match turns {
        // An even number of reflections is a turn.
        true => across || down || flips.count_ones() % 2 == 0,
        false => flips & !(u32::from(across) * ACROSS + u32::from(down) * DOWN) == 0,
    };
    let mut all: Vec<_> = (1..8).map(|bits| bits << TRANSPOSED.trailing_zeros()).collect();
    all.retain(is_allowed);
    // As in the editor, turns come before mirror images.
    all.sort_by_key(|flips| flips.count_ones() % 2);
    all
}
