//! Sources of rules for wave function collapse, and controls in a user's words.
//!
//! Whatever rules come from becomes a [`Source`], whose values are indices into a map's legend. A
//! [`Request`] turns it into a [`Job`], and the job turns a solution back into a map in the
//! source's own terms.
//!
//! ```
//! use gridwise_level::{Control, Request, Source};
//! use gridwise_grid::Size;
//!
//! let source = Source::built_in("crypt")?;
//! let request = Request::new().size(Size::new(40, 20)?).control(Control::pin("5,5=.")?);
//! let job = source.job(&request)?;
//! let solution = job.generator().seed(7).run()?.solution()?;
//! assert_eq!(job.map(&solution)?.size().to_string(), "40x20");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod built_in;
mod chunks;
mod control;
mod fill;
mod job;
mod region;
mod rule_file;
mod sample;
mod source;
mod tileset_xml;
mod wang;
mod words;

pub use batch::{Batch, BatchEntry, BatchOptions, BatchOutput, PaintUnfinished};
pub use built_in::{BUILT_INS, BuiltIn};
pub use chunks::Chunks;
pub use control::Control;
pub use fill::Fill;
pub use job::{Job, Request};
pub use region::Region;
pub use source::{LoadOptions, Source, WALKABLE};
pub use words::{METHODS, ORDERS, Status};
