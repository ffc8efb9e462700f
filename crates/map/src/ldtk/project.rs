//! A project, and the level of it that a map is.

use std::collections::BTreeMap;
use std::sync::Arc;

use gridwise_grid::Size;
use serde::{Deserialize, Serialize};

use super::defs::Tileset;
use super::level::Rect;
use super::rules::Spent;
use super::slots::Slots;
use super::{Defs, Layer, Level};
use crate::{Error, Image, Result};

/// All of an LDtk project, and which of its levels a map is. Copies share the content.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Project {
    /// Its files.
    pub texts: Arc<Texts>,
    /// The level's place among those of all worlds, from 0.
    pub index: usize,
    /// Whether the map is a further level, which only takes its layers and fields from that one.
    pub(super) is_new: bool,
    /// Values and their costs, which its files do not give yet.
    pub(super) rules: Vec<String>,
    pub(super) slots: Slots,
    pub(super) art: Arc<Art>,
    #[serde(with = "crate::saving::json")]
    pub(super) defs: Arc<Defs>,
    #[serde(with = "crate::saving::json")]
    pub(super) level: Arc<Level>,
}

/// The files of a project, as they were read.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Texts {
    /// The absolute path of the folder from which the paths within them lead.
    pub folder: String,
    /// The project's own file.
    pub project: String,
    /// The levels that have files of their own, by the paths that the project has for them.
    pub levels: BTreeMap<String, String>,
    /// What is wrong with one such file, which could not be read.
    pub fault: Option<String>,
}

/// The images of a project that could be read.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Art {
    /// By the uid of each tileset.
    pub tilesets: BTreeMap<i32, Image>,
    /// That of the level.
    pub background: Option<Image>,
}

impl Art {
    /// Whether a tile hides all that is under it, as the project says or else as its image shows.
    pub(super) fn is_opaque(&self, tileset: &Tileset, id: u32) -> bool {
        let cached = tileset.cached_pixel_data.as_ref().and_then(|it| it.opaque_tiles.as_ref());
        match (cached, self.tilesets.get(&tileset.uid)) {
            (Some(flags), _) => flags.as_bytes().get(id as usize) == Some(&b'1'),
            (None, Some(image)) => {
                let side = tileset.tile_grid_size.get();
                let rect = Rect::square(tileset.source(id).map(f64::from), side.into());
                let opaque =
                    rect.centers(image.size(), 1.0).filter(|&at| image[at].alpha() == 0xff);
                opaque.count() == usize::from(side).pow(2)
            }
            (None, None) => false,
        }
    }
}

impl Project {
    /// The project whose level at `index` has just been read.
    pub fn new(texts: Texts, mut defs: Defs, art: Art, index: usize, level: Level) -> Result<Self> {
        level.check()?;
        defs.sort();
        let slots = Slots::of(&level)?;
        let (texts, art, defs, level) = (texts.into(), art.into(), defs.into(), level.into());
        Ok(Self { texts, index, is_new: false, rules: Vec::new(), slots, art, defs, level })
    }

    /// Refuses a project that was loaded with serde, and that no file could give.
    pub(crate) fn check(&self) -> Result<()> {
        let mut layers = self.slots.indices().chain([self.slots.main]);
        if layers.any(|index| index >= self.level.layers.len()) {
            return Err(Error::new("the map's layers are not in its level"));
        }
        self.level.check()
    }

    /// The project of a further level like this one.
    pub(crate) fn emptied(&self) -> Self {
        Self { is_new: true, ..self.clone() }
    }

    /// Whether the values of `other` mean the same here.
    pub fn has_layers_of(&self, other: &Self) -> bool {
        let layers = |project: &Self| -> Vec<_> {
            let layers = project.slots.layers(&project.level);
            layers.map(|layer| (layer.kind, layer.name.clone())).collect()
        };
        layers(self) == layers(other)
    }

    /// Other `levels` of the project, each once the auto-layers that lack their tiles have them.
    pub fn completer(&self) -> impl FnMut(Level) -> Result<Level> {
        let mut spent = Spent::default();
        move |mut level| {
            level.check()?;
            level.run_rules(&self.defs, &self.art, &mut spent)?;
            Ok(level)
        }
    }

    /// The layer whose cells are those of the map, as the file has it.
    pub(super) fn main_layer(&self) -> &Layer {
        &self.level.layers[self.slots.main]
    }

    /// The size of a cell in pixels, if any layer of the level has tiles to show.
    pub(crate) fn tile_size(&self) -> Option<Size> {
        let mut tilesets = self.level.layers.iter().filter_map(|layer| layer.tileset_uid);
        let has_art = tilesets.any(|uid| self.art.tilesets.contains_key(&uid));
        let side = self.main_layer().grid.get().into();
        Size::new(side, side).ok().filter(|_| has_art)
    }
}
