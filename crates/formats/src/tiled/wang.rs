//! Wang sets, which Tiled calls terrain sets: tiles with a colour on each edge and corner.

use std::path::Path;

use gridwise_grid::{Dir, Size};
use serde_json::{Value as Json, json};

use super::document::{self, field, list, resolved};
use super::tileset::{self, Tileset};
use super::{flip, legend};
use crate::Files;
use crate::text::{listed, quoted};
use crate::{Entry, Error, Map, Place, Result, Value};

/// The tiles of one Wang set, with every flip and turn that their tileset allows.
#[derive(Clone, Debug)]
pub struct WangSet {
    /// The set's name.
    pub name: String,
    /// Its tiles.
    pub tiles: Vec<WangTile>,
    /// A Tiled map whose legend has an entry for each of the tiles, in the same order.
    pub map: Map,
}

/// A tile of a [`WangSet`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WangTile {
    /// The colours clockwise from the top edge, edges and corners by turns. 0 is no colour.
    pub colors: [u8; 8],
    /// The tile's probability times those of its colours, shared among its flips.
    pub weight: f64,
}

impl WangTile {
    /// The corner, edge and corner along a side of a square, in reading order. Two tiles may touch
    /// where these are equal.
    pub fn side(&self, side: Dir) -> [u8; 3] {
        [[7, 0, 1], [1, 2, 3], [5, 4, 3], [7, 6, 5]][side.index() % 4]
            .map(|place| self.colors[place])
    }
}

impl WangSet {
    /// Reads the set called `name`, or else the first that has tiles, from a `.tsx` or a `.tsj`.
    pub fn load(path: &Path, name: Option<&str>) -> Result<Self> {
        Self::read(&crate::Disk, path, name)
    }

    pub(crate) fn read(files: &dyn Files, path: &Path, name: Option<&str>) -> Result<Self> {
        let load = || {
            let document = document_for(path, &tileset::read(path, files, &mut 0)?);
            let tileset = Tileset::all(&document, files)?.remove(0);
            let set = choose(&tileset.json, name)?;
            let name = set["name"].as_str().unwrap_or_default().to_owned();
            let at_set =
                |error: Error| error.at(Place::Part(format!("Wang set {}", quoted(&name))));
            let (ids, tiles): (Vec<_>, Vec<_>) =
                tiles(&tileset, set).map_err(at_set)?.into_iter().unzip();
            let row = Size::from_lengths(ids.len(), 1)?;
            let legend = ids.iter().map(|&id| Entry::new(Value::Tiles(vec![id]))).collect();
            let map = Map::new(row, (0..ids.len() as u32).collect(), legend)?;
            Ok(Self { name, tiles, map: legend::describe(map, document, files)? })
        };
        load().map_err(|error: Error| error.in_file(path))
    }
}

/// An empty map of one layer that uses the tileset at `path`.
fn document_for(path: &Path, tileset: &Json) -> Json {
    let (orientation, width, height) = match &tileset["grid"] {
        grid if grid["orientation"] == "isometric" => {
            ("isometric", &grid["width"], &grid["height"])
        }
        _ => ("orthogonal", &tileset["tilewidth"], &tileset["tileheight"]),
    };
    let tileset = json!({"firstgid": 1, "source": resolved(path).to_string_lossy()});
    document::empty(orientation, [width.clone(), height.clone()], tileset)
}

fn choose<'a>(tileset: &'a Json, name: Option<&str>) -> Result<&'a Json> {
    let sets = || list(tileset, "wangsets").iter().filter(|set| !list(set, "wangtiles").is_empty());
    let names = || listed(sets().filter_map(|set| set["name"].as_str()));
    sets().find(|set| name.is_none_or(|name| set["name"] == name)).ok_or_else(|| match name {
        Some(name) if sets().next().is_some() => Error::new(format!(
            "there is no Wang set {} with tiles: there are {}",
            quoted(name),
            names()
        )),
        _ => Error::new(
            "the tileset has no Wang set with tiles: add a terrain set in Tiled 1.5 or later",
        ),
    })
}

/// Each tile's global id, with its colours and weight.
fn tiles(tileset: &Tileset, set: &Json) -> Result<Vec<(u32, WangTile)>> {
    let probability = |json: &Json| json["probability"].as_f64().unwrap_or(1.0).max(0.0);
    let flips = allowed_flips(&tileset.json["transformations"]);
    let mut tiles = Vec::new();
    for json in list(set, "wangtiles") {
        let (local, colors): (u16, [u8; 8]) = (field(json, "tileid")?, field(json, "wangid")?);
        let mut weight = probability(tileset.tile(local.into()));
        for color in colors.into_iter().filter(|&color| color > 0) {
            let missing =
                || Error::new(format!("tile {local} has colour {color}, which the set lacks"));
            weight *=
                probability(list(set, "colors").get(usize::from(color) - 1).ok_or_else(missing)?);
        }
        let mut variants = Vec::<(u32, [u8; 8])>::new();
        for &flip in &flips {
            let mut flipped = [0; 8];
            (0..8).for_each(|place| flipped[flip::eighth(flip, place)] = colors[place]);
            if variants.iter().all(|(_, known)| *known != flipped) {
                variants.push(((tileset.first_id + u32::from(local)) | flip, flipped));
            }
        }
        let weight = weight / variants.len() as f64;
        tiles.extend(variants.into_iter().map(|(id, colors)| (id, WangTile { colors, weight })));
    }
    Ok(tiles)
}

/// The combinations of flip bits that a tileset's `transformations` allow, the plain tile first.
fn allowed_flips(allowed: &Json) -> Vec<u32> {
    use flip::{ACROSS, DOWN, TRANSPOSED};
    let [across, down, turns] = ["hflip", "vflip", "rotate"].map(|key| allowed[key] == true);
    let all = (0..8).map(|bits| bits << TRANSPOSED.trailing_zeros());
    let is_allowed = |&flips: &u32| match turns {
        // An even number of reflections is a turn.
        true => across || down || flips.count_ones() % 2 == 0,
        false => flips & !(u32::from(across) * ACROSS + u32::from(down) * DOWN) == 0,
    };
    all.filter(is_allowed).collect()
}
