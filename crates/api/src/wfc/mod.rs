//! Generating levels: one, an endless world, or the original program's list; and looking at rules.

mod batch;
mod generate;
mod gif;
mod inspect;
mod several;
mod sources;
mod trace;
mod world;

pub use batch::{Batch, BatchOutput, Batched, Listed};
pub use generate::{Generate, Generated, Status, figure};
pub use inspect::{Inspect, Inspection};
pub use several::{Levels, Several, contact_sheet};
pub use sources::{learn, load, load_with_maps, title};
pub use trace::Trace;
pub use world::{Corners, World};
