//! The application layer: each request, with its defaults, validation and answer, declared once.
//!
//! A request is a struct of options. It derives serde, by which HTTP and Python spell it, and with
//! the feature `clap` it is also a group of flags, whose help is its documentation. Its `run` takes
//! its subject, such as a map, and a [`Context`]. An answer holds typed values for Python and Rust,
//! gives the JSON that the command prints, and draws itself.
//!
//! Nothing here knows HTTP, the disk or the system's randomness: those come with the context.
//!
//! ```
//! use gridwise_api::{Context, grid};
//! use gridwise_formats::Bundle;
//!
//! let files = Bundle::new().with("level.txt", "..#\n...\n");
//! let map = grid::Reading::default().read("level.txt".as_ref(), &Context::new(&files))?;
//! let request: grid::Neighbors = serde_json::from_str(r#"{"at": [0, 0], "sides_only": true}"#)?;
//! assert_eq!(request.run(&map)?.around.len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod battleship;
pub mod game;
pub mod grid;
#[cfg(feature = "halite")]
pub mod halite;
pub mod level;
pub mod path;
pub mod wfc;

mod context;
mod options;
pub mod spelling;

pub use context::{Context, Host, Limit, Note};
#[cfg(feature = "clap")]
pub use gridwise_formats::words;
pub use gridwise_map::{Error, ErrorKind, Hint, Message, Result, Setting};
pub use options::{Effort, Seconds, Threads};
