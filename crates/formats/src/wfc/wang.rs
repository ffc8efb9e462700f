//! Rules from a Tiled tileset's Wang set, with no sample.

use std::path::Path;

use gridwise_grid::{Square, Topology};
use gridwise_wfc::Rules;

use super::Source;
use crate::Files;
use crate::Result;
use crate::tiled::WangSet;

/// The rules of the set called `name`, or of the first: touching sides have the same colours.
pub(super) fn load(files: &dyn Files, path: &Path, name: Option<&str>) -> Result<Source> {
    let set = WangSet::read(files, path, name)?;
    let square = Square::four(set.map.size().layer());
    let mut builder = Rules::builder(&square);
    for (index, tile) in (0..).zip(&set.tiles) {
        builder = builder.tile(index, tile.weight);
        for dir in square.dirs() {
            builder = builder.socket(index, dir, format!("{:?}", tile.side(dir)));
        }
    }
    Source::new(builder.build()?, set.map)
}
