//! What the Generate view shows besides a level's cells: whole pictures, and what can be painted.

use gridwise_formats::{Image, Map, Rgba, image};
use gridwise_level::{Source, Style};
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
    /// The level as Tiled draws it, where tiles may reach past their cells.
    picture: Option<Bytes>,
    /// A Tiled cell's height over its width.
    aspect: Option<f64>,
    is_isometric: bool,
    /// What a guide is painted with.
    paints: Vec<Swatch>,
    style: Option<Found>,
}

/// What a style was learned from, and what it found there.
#[derive(Serialize)]
struct Found {
    sample: Level,
    picture: Option<Bytes>,
    objects: Vec<Swatch>,
    has_walls: bool,
}

/// Something that a guide or a pin can name.
#[derive(Serialize)]
struct Swatch {
    name: String,
    color: Option<String>,
    picture: Option<Bytes>,
}

impl Preview {
    pub(super) fn of(source: &Source, level: Option<&Map>) -> Result<Self> {
        let template = source.template();
        let tile = template.tile_size().filter(|_| template.document().is_some());
        let paints = source.paints().into_iter().take(MOST_PAINTS);
        Ok(Self {
            picture: level.map(picture).transpose()?.flatten(),
            aspect: tile.map(|tile| f64::from(tile.height()) / f64::from(tile.width())),
            is_isometric: is_isometric(template),
            paints: paints.map(|(name, color)| Swatch::new(name, color, None)).collect(),
            style: source.style().map(|style| Found::of(style, template)).transpose()?,
        })
    }
}

impl Found {
    fn of(style: &Style, template: &Map) -> Result<Self> {
        let mut objects: Vec<Swatch> = Vec::new();
        for design in style.designs()? {
            if objects.len() < MOST_OBJECTS && objects.iter().all(|it| it.name != design.name) {
                let picture = design.map.picture()?;
                objects.push(Swatch::new(design.name, None, picture.as_ref()));
            }
        }
        let sample = &style.samples()[0];
        Ok(Self {
            sample: Level::of(sample)?,
            picture: picture(sample)?,
            objects,
            has_walls: template.legend().iter().any(|entry| entry.known_cost().is_some()),
        })
    }
}

impl Swatch {
    fn new(name: String, color: Option<Rgba>, picture: Option<&Image>) -> Self {
        Self { name, color: color.map(|color| color.to_string()), picture: picture.map(png) }
    }
}

fn picture(map: &Map) -> Result<Option<Bytes>> {
    let is_small = map
        .tile_size()
        .is_some_and(|it| it.area().saturating_mul(map.cells().len()) <= MOST_PIXELS);
    // The page has no grid for an oblique map.
    let has_grid = !map.is_slanted() || is_isometric(map);
    if map.document().is_none() || !is_small || !has_grid {
        return Ok(None);
    }
    Ok(map.picture_of_cells()?.as_ref().map(png))
}

fn is_isometric(map: &Map) -> bool {
    map.is_slanted() && map.document().is_some_and(|it| it.json["orientation"] == "isometric")
}

fn png(picture: &Image) -> Bytes {
    Bytes(image::encode(picture))
}
