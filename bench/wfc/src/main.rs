//! Benchmarks of wave function collapse, on the original program's samples, on one thread.
//!
//! ```text
//! cargo run --release -p bench-wfc                    everything
//! cargo run --release -p bench-wfc -- peer 14 27      these entries, beside the wfc crate
//! cargo run --release -p bench-wfc -- large           large maps
//! cargo run --release -p bench-wfc -- fidelity        frequencies and connectivity, by picture
//! cargo run --release -p bench-wfc -- styles          decorated samples, and guides
//! ```

mod comparison;
mod fidelity;
mod large;
mod peer;
mod styles;

use std::error::Error;

use gridwise_formats::Disk;
use gridwise_level::BatchEntry;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let list = gridwise_testkit::data_root().join("wfc/samples.xml");
    let entries = BatchEntry::load_all(&Disk, &list)?.into_iter();
    let entries = entries.collect::<std::result::Result<Vec<_>, _>>()?;
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let numbers = arguments.iter().skip(1).map(|number| Ok(number.parse()?));
    match (arguments.first().map(String::as_str), &numbers.collect::<Result<Vec<usize>>>()?[..]) {
        (None, _) => comparison::run(&entries, &[])
            .and_then(|()| large::run(&entries))
            .and_then(|()| fidelity::run())
            .and_then(|()| styles::run()),
        (Some("fidelity"), []) => fidelity::run(),
        (Some("styles"), []) => styles::run(),
        (Some("peer"), chosen) => comparison::run(&entries, chosen),
        (Some("large"), []) => large::run(&entries),
        (Some("one"), &[entry, side]) => {
            large::run_one(entries.get(entry).ok_or("no such entry")?, side as u32)
        }
        _ => Err("usage: bench-wfc [peer [ENTRY]... | large | fidelity | styles | one ENTRY SIDE]"
            .into()),
    }
}

/// The result of `work`, and the seconds of processor time that it took. The two sides' runs differ
/// so much in length that time on the clock would charge them unequally for other programs.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = cpu_time::ThreadTime::now();
    (std::hint::black_box(work()), start.elapsed().as_secs_f64())
}
