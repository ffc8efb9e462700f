//! Rules as serde saves and loads them.
//!
//! Only what cannot be worked out again is stored. Loading checks all that the solver relies on, so
//! a damaged file is an error and never a panic or a wrong map.

use std::sync::Arc;

use gridwise_grid::{Dir, Size, Square};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::learn::{MAX_PATTERN_SIZE, overlap_side};
use super::{Ground, Legend, MAX_TILES, Model, Rules, Side, Tiles, Value, opposites};
use crate::Error;
use crate::tile_set::{self, SparseSet, TileSet};
use crate::wave::padded_words;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Rules", deny_unknown_fields)]
struct Stored<V> {
    values: Vec<V>,
    /// The opposite of each direction.
    opposites: Vec<u8>,
    weights: Vec<f64>,
    fit: Fit,
    is_sampled: bool,
    ground: Option<StoredGround>,
}

/// What decides whether two tiles may touch.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Fit {
    /// Each value is a tile, and each direction has its lists.
    Listed(Vec<StoredSide>),
    /// Each tile is a square of values, which must agree where it overlaps its neighbours.
    Overlapping { size: usize, patterns: Vec<u32> },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredSide {
    /// For each tile, which list of `accepts` is its own.
    class_of: Vec<u32>,
    accepts: Vec<Vec<usize>>,
    /// The tiles that go on into the next cell.
    fused: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredGround {
    by_row: Vec<Vec<usize>>,
    aloft: Vec<usize>,
}

impl<V: Value + Serialize> Serialize for Rules<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (model, tiles) = (&self.model, &self.model.tiles);
        let list = |set: &TileSet| tile_set::tiles(set).collect::<Vec<_>>();
        let side = |(index, side): (usize, &Side)| {
            let fused = tiles.fused.iter().find(|(dir, _)| dir.index() == index);
            StoredSide {
                class_of: side.class_of.clone(),
                accepts: side.classes.iter().map(|class| class.accepts.tiles().collect()).collect(),
                fused: fused.map(|(_, parts)| list(parts)).unwrap_or_default(),
            }
        };
        let stored = Stored {
            values: self.values().iter().collect(),
            opposites: model.opposites.iter().map(|dir| dir.index() as u8).collect(),
            weights: tiles.weights.clone(),
            fit: match tiles.pattern_size {
                1 => Fit::Listed(model.sides.iter().enumerate().map(side).collect()),
                size => Fit::Overlapping { size, patterns: tiles.patterns.clone() },
            },
            is_sampled: tiles.is_sampled,
            ground: tiles.ground.as_ref().map(|ground| StoredGround {
                by_row: ground.by_row.iter().map(list).collect(),
                aloft: list(&ground.aloft),
            }),
        };
        stored.serialize(serializer)
    }
}

impl<'de, V: Value + Deserialize<'de>> Deserialize<'de> for Rules<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Stored::deserialize(deserializer)?.into_rules().map_err(D::Error::custom)
    }
}

impl<V: Value> Stored<V> {
    fn into_rules(self) -> Result<Rules<V>, Error> {
        let count = self.weights.len();
        match count {
            0 => return Err(Error::NoTiles),
            1..=MAX_TILES => {}
            _ => return Err(Error::TooManyTiles { count }),
        }
        for &weight in &self.weights {
            Error::check_weight(weight)?;
        }
        let mut legend = Legend::new();
        for (id, value) in (0..).zip(&self.values) {
            require(legend.add(value) == id, "have a value twice")?;
        }
        for (dir, &back) in self.opposites.iter().enumerate() {
            let again = self.opposites.get(usize::from(back));
            require(again.is_some_and(|&to| usize::from(to) == dir), "have unpaired directions")?;
        }
        let opposite_dirs: Vec<Dir> = self.opposites.into_iter().map(Dir::new).collect();

        let mut tiles = Tiles {
            weights: self.weights,
            value_count: self.values.len(),
            pattern_size: 1,
            patterns: (0..count as u32).collect(),
            fused: Vec::new(),
            is_sampled: self.is_sampled,
            ground: None,
        };
        let sides = match self.fit {
            Fit::Listed(sides) => listed_sides(&mut tiles, &opposite_dirs, sides)?,
            Fit::Overlapping { size, patterns } => {
                (tiles.pattern_size, tiles.patterns) = (size, patterns);
                overlapping_sides(&tiles, &opposite_dirs)?
            }
        };
        if let Some(ground) = self.ground {
            require(ground.by_row.len() == tiles.pattern_size, "need a ground for each row")?;
            let by_row = ground.by_row.iter().map(|row| checked_set(row, count));
            let by_row = by_row.collect::<Result<_, _>>()?;
            tiles.ground = Some(Ground { by_row, aloft: checked_set(&ground.aloft, count)? });
        }
        let model = Arc::new(Model::new(tiles, opposite_dirs, sides));
        Ok(Rules { model, legend: Arc::new(legend) })
    }
}

fn listed_sides(
    tiles: &mut Tiles,
    opposites: &[Dir],
    stored: Vec<StoredSide>,
) -> Result<Vec<Side>, Error> {
    let count = tiles.weights.len();
    require(tiles.value_count == count, "need a weight for each value")?;
    require(stored.len() == opposites.len(), "need lists for each direction")?;
    let mut sides = Vec::new();
    for (dir, side) in (0..=u8::MAX).map(Dir::new).zip(stored) {
        let mut classes = side.class_of.clone();
        classes.sort_unstable();
        classes.dedup();
        let is_whole = classes.into_iter().eq(0..side.accepts.len() as u32);
        require(is_whole && side.class_of.len() == count, "need a list for each tile")?;
        let mut accepts = Vec::new();
        for list in &side.accepts {
            accepts.push(SparseSet::from_dense(&checked_set(list, count)?));
        }
        if !side.fused.is_empty() {
            tiles.fused.push((dir, checked_set(&side.fused, count)?));
        }
        sides.push(Side::new(padded_words(count), side.class_of, accepts));
    }
    for (side, back) in sides.iter().zip(opposites) {
        require(is_mutual(side, &sides[back.index()]), "have a pair that holds one way only")?;
    }
    Ok(sides)
}

/// Whether each tile that `side` accepts also accepts, looking `back`, all that accept it.
fn is_mutual(side: &Side, back: &Side) -> bool {
    let mut unmatched = vec![0; side.partnered.len()];
    side.classes.iter().all(|class| {
        class.accepts.tiles().all(|other| {
            class.members.add_to(&mut unmatched);
            back.class(other).accepts.remove_from(&mut unmatched);
            !class.members.intersects(&unmatched)
        })
    })
}

fn overlapping_sides(tiles: &Tiles, dirs: &[Dir]) -> Result<Vec<Side>, Error> {
    let size = tiles.pattern_size;
    let square = Size::new(1, 1).map(|cell| opposites(&Square::four(cell)));
    require(square.is_ok_and(|square| square == dirs), "overlap on a grid that is not square")?;
    require((2..=MAX_PATTERN_SIZE).contains(&size), "have patterns of an impossible size")?;
    let is_whole = tiles.patterns.len() == tiles.weights.len() * size * size;
    require(is_whole, "need a whole pattern for each weight")?;
    let is_known = |&value: &u32| (value as usize) < tiles.value_count;
    require(tiles.patterns.iter().all(is_known), "name a value that they do not have")?;
    Ok((0..4).map(|dir| overlap_side(tiles, Dir::new(dir))).collect())
}

fn checked_set(tiles: &[usize], count: usize) -> Result<TileSet, Error> {
    require(tiles.iter().all(|&tile| tile < count), "name a tile that they do not have")?;
    Ok(TileSet::of(padded_words(count), tiles.iter().copied()))
}

fn require(holds: bool, problem: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::invalid("the stored rules", problem)) }
}
