//! What the Generate view shows besides a level's cells: whole pictures, and what can be painted.

use gridwise_formats::{Image, Map, Rgba, image};
use gridwise_level::{Design, Ground, Source, Style};
use serde::Serialize;

use super::files::Bytes;
use super::level::Level;
use crate::refusal::Result;

/// A Tiled map whose tiles have more pixels than this is drawn cell by cell.
const MOST_PIXELS: usize = 1 << 23;
/// A guide is saved with a letter for each.
const MOST_PAINTS: usize = 26;
const MOST_OBJECTS: usize = 200;

#[derive(Serialize)]
pub(super) struct Preview {
    /// A Tiled cell's height over its width.
    aspect: Option<f64>,
    is_isometric: bool,
    /// What a guide is painted with.
    paints: Vec<Paint>,
    sample: Option<Sample>,
    style: Option<Found>,
}

#[derive(Serialize)]
struct Paint {
    name: String,
    color: Option<String>,
}

#[derive(Serialize)]
struct Sample {
    level: Level,
    /// The coordinates of its top left cell.
    origin: [i32; 2],
    picture: Option<Bytes>,
}

/// What a style found in its sample.
#[derive(Serialize)]
struct Found {
    kinds: Vec<Kind>,
    objects: Vec<Object>,
}

#[derive(Serialize)]
struct Kind {
    name: String,
    color: String,
    share: f64,
    wall: bool,
    joined: bool,
    /// Whether some tile is all of it, and not only a shore or an edge, so that it can be pinned.
    fills: bool,
}

/// All the designs that one name pins. The size and the picture are those of the largest.
#[derive(Serialize)]
struct Object {
    name: String,
    count: usize,
    size: [u32; 2],
    ground: String,
    picture: Option<Bytes>,
}

impl Preview {
    pub(super) fn of(source: &Source, sample: Option<&Map>) -> Result<Self> {
        let template = source.template();
        let tile = template.tile_size().filter(|_| template.document().is_some());
        let paint = |(name, color): (String, Option<Rgba>)| Paint {
            name,
            color: color.map(|color| color.to_string()),
        };
        Ok(Self {
            aspect: tile.map(|tile| f64::from(tile.height()) / f64::from(tile.width())),
            is_isometric: template.is_isometric(),
            paints: source.paints().into_iter().take(MOST_PAINTS).map(paint).collect(),
            sample: match sample.filter(|sample| sample.size().depth() == 1) {
                Some(sample) => {
                    let origin = [sample.origin().x, sample.origin().y];
                    Some(Sample { level: Level::of(sample)?, origin, picture: picture(sample)? })
                }
                None => None,
            },
            style: source.style().map(|style| Found::of(style, source)).transpose()?,
        })
    }
}

impl Found {
    fn of(style: &Style, source: &Source) -> Result<Self> {
        let mut objects: Vec<Object> = Vec::new();
        for Design { name, count, ground, map, .. } in style.designs()? {
            if let Some(namesake) = objects.iter_mut().find(|object| object.name == name) {
                namesake.count += count;
            } else if objects.len() < MOST_OBJECTS {
                let size = [map.size().layer().width(), map.size().layer().height()];
                let picture = map.picture()?.as_ref().map(png);
                objects.push(Object { name, count, size, ground, picture });
            }
        }
        let kind = |it: Ground| Kind {
            fills: source.select(std::slice::from_ref(&it.name)).is_ok(),
            name: it.name,
            color: it.color.to_string(),
            share: it.share,
            wall: it.is_wall,
            joined: it.is_joined,
        };
        Ok(Self { kinds: style.grounds().into_iter().map(kind).collect(), objects })
    }
}

/// A view of a map of cubes.
pub(super) fn solid(map: &Map) -> Option<Bytes> {
    map.is_solid().then(|| map.solid_view().ok()).flatten().as_ref().map(png)
}

/// A map as its editor draws it, where tiles may reach past their cells.
pub(super) fn picture(map: &Map) -> Result<Option<Bytes>> {
    let is_small = map
        .tile_size()
        .is_some_and(|it| it.area().saturating_mul(map.cells().len()) <= MOST_PIXELS);
    // The page has no grid for an oblique map.
    let has_grid = !map.is_slanted() || map.is_isometric();
    if !map.is_from_editor() || !is_small || !has_grid {
        return Ok(None);
    }
    Ok(map.picture_of_cells()?.as_ref().map(png))
}

fn png(picture: &Image) -> Bytes {
    Bytes(image::encode(picture))
}
