//! The Halite engine beside the official one, and its windows beside NumPy's, on two recorded games.
//!
//! ```sh
//! cargo run --release -p bench-halite -- [PATH OF THE OFFICIAL ENGINE]
//! ```
//!
//! A peer that is missing is left out. `GRIDWISE_PYTHON` names a Python that has NumPy.

mod games;
mod reciter;
mod windows;

use std::path::Path;

use anyhow::{Context, Result};
use gridwise_halite_io::replay;

const WORKLOADS: [(&str, &str); 2] = [
    ("32x32, 2 players", "halite/replays/19-32-2p-teccles-duck.hlt"),
    ("64x64, 4 players", "halite/replays/21-64-4p-duck-x4.hlt"),
];

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [mode, script] = &arguments[..]
        && mode == reciter::MODE
    {
        return reciter::recite(script.as_ref());
    }
    let load = |(name, file)| {
        let path = gridwise_testkit::data(file).context("the reference data is needed")?;
        Ok((name, replay::load(&gridwise_formats::Disk, &path)?))
    };
    let workloads = WORKLOADS.into_iter().map(load).collect::<Result<Vec<_>>>()?;
    games::run(&workloads, arguments.first().map(Path::new))?;
    windows::run(&workloads)
}

/// A figure for a table, or a dash where its peer is missing.
fn cell(figure: Option<f64>) -> String {
    figure.map_or("-".to_owned(), gridwise_bench::figure)
}
