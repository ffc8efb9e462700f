//! Rules from a Tiled tileset's Wang set, with no sample.

use std::path::Path;

use gridwise_grid::{Topology, Wrap};
use gridwise_wfc::Rules;

use super::Source;
use crate::sketch::Autotiler;
use gridwise_formats::{Files, Result, tiled};

/// The rules of the set called `name`, or of the first: touching sides have the same colours.
pub(super) fn load(files: &dyn Files, path: &Path, name: Option<&str>) -> Result<Source> {
    let (set, map) = tiled::load_wang_set(files, path, name)?;
    let lattice = map.topology(Wrap::NONE, false)?;
    let mut builder = Rules::builder(&lattice);
    for (index, tile) in (0..).zip(&set.tiles) {
        builder = builder.tile(index, tile.weight);
        for dir in lattice.dirs() {
            builder = builder.socket(index, dir, format!("{:?}", tile.side(dir)));
        }
    }
    let mut source = Source::new(builder.build()?, map)?;
    source.wang = (lattice.dir_count() == 4).then(|| Autotiler::new(set).into());
    Ok(source)
}
