//! Generating levels: one, an endless world, or the original program's list; and looking at rules.

mod batch;
mod generate;
mod gif;
mod inspect;
mod several;
mod sources;
mod trace;
mod world;

use std::sync::{Mutex, PoisonError};

pub use batch::{Batch, BatchOutput, Batched, Listed};
pub use generate::{Generate, Generated, Status, figure};
pub use inspect::{Inspect, Inspection};
pub use several::{Levels, Several, contact_sheet};
pub use sources::{learn, load, load_with_maps, title};
pub use trace::Trace;
pub use world::{Corners, World};

use crate::Context;

/// A function for any thread to call as each of `total` `things` is done. The counts that the front
/// end hears never go back.
fn counter<'a>(total: u64, things: &'static str, context: &'a Context) -> impl Fn() + Sync + 'a {
    let (done, host) = (Mutex::new(0), context.host);
    move || {
        let mut done = done.lock().unwrap_or_else(PoisonError::into_inner);
        *done += 1;
        host.progress(*done, total, things);
    }
}
