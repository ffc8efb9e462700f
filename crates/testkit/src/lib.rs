//! What the tests and benchmarks of Gridwise share: the reference data, how to do without it, and
//! the [snapshots](snapshot()) of what was released.
//!
//! A test asks for what it needs and returns early if that is missing. The skip is then printed
//! with the test's name, or fails the test when `GRIDWISE_REQUIRE_ALL` is set.
//!
//! ```
//! fn every_query_matches() {
//!     let Some(folder) = gridwise_testkit::data("movingai") else { return };
//!     assert!(!gridwise_testkit::files(&folder, "scen").is_empty());
//! }
//! ```

mod snapshot;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io, thread};

pub use snapshot::{Shapes, snapshot};

/// The folder of the reference data: `GRIDWISE_DATA`, by default `../shared`.
/// A relative path starts at the root of the checkout.
pub fn data_root() -> PathBuf {
    checkout().join(env::var_os("GRIDWISE_DATA").unwrap_or_else(|| "../shared".into()))
}

/// A file or folder of the reference data, or `None` after skipping the calling test.
pub fn data(relative: &str) -> Option<PathBuf> {
    let path = data_root().join(relative);
    path.canonicalize().ok().or_else(|| skip(&format!("no `{relative}` in GRIDWISE_DATA")))
}

/// A Python that has NumPy and Pillow, or `None` after skipping the calling test.
/// It is `GRIDWISE_PYTHON`, by default the one that `scripts/test` sets up in `.venv`.
pub fn python() -> Option<Command> {
    let program = env::var_os("GRIDWISE_PYTHON")
        .map_or_else(|| checkout().join(".venv/bin/python"), PathBuf::from);
    match succeeds(Command::new(&program).args(["-c", "import numpy, PIL"])) {
        true => Some(Command::new(program)),
        false => skip("no Python with NumPy and Pillow"),
    }
}

/// The installed program `name`, or `None` after skipping the calling test.
pub fn program(name: &str) -> Option<Command> {
    let folders = env::var_os("PATH").unwrap_or_default();
    let found = env::split_paths(&folders).map(|folder| folder.join(name)).find(|p| p.is_file());
    found.map(Command::new).or_else(|| skip(&format!("`{name}` is not installed")))
}

/// The files in `folder` whose names end in `.extension`, sorted.
pub fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap_or_else(|e| panic!("{}: {e}", folder.display()));
    let mut paths: Vec<_> = entries
        .map(|entry| entry.expect("a readable folder").path())
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .collect();
    paths.sort();
    paths
}

/// The root of the checkout.
pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("the crate is in crates/")
}

fn succeeds(command: &mut Command) -> bool {
    command.stderr(Stdio::null()).status().is_ok_and(|status| status.success())
}

fn skip<T>(reason: &str) -> Option<T> {
    let test = thread::current().name().unwrap_or("a test").to_owned();
    assert!(env::var_os("GRIDWISE_REQUIRE_ALL").is_none(), "{test} may not be skipped: {reason}");
    // Straight to the stream, because the harness hides what a passing test prints.
    _ = io::stderr().write_all(format!("\nSKIPPED {test}: {reason}\n").as_bytes());
    None
}
