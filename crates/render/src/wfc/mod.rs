//! Pictures of wave function collapse: the rules, a map half solved, and a level.

mod contact;
mod painter;
mod sheet;
mod style;

use gridwise_formats::Map;

pub use contact::contact_sheet;
pub use painter::Painter;
pub use sheet::RuleSheet;
pub use style::style_sheet;

use crate::Figure;

/// A generated map. Tiles with pictures speak for themselves, and flat colours get a key.
pub fn level_figure(map: &Map) -> Figure {
    let figure = Figure::of_map(map, None);
    if map.tile_size().is_some() { figure } else { figure.key_of_map(map, None) }
}
