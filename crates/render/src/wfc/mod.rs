//! Pictures of wave function collapse: the rules, a map half solved, and the whole collapse.

mod film;
mod painter;
mod sheet;

pub use film::collapse_gif;
pub use painter::Painter;
pub use sheet::RuleSheet;
