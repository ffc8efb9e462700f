//! Large maps: that every seed finishes, and how time and memory grow with the cells.

use std::process::Command;

use gridwise_bench::{Table, at_least, figure};
use gridwise_formats::Disk;
use gridwise_grid::Size;
use gridwise_level::{BatchEntry, Source};
use gridwise_wfc::{Outcome, Stats};

use crate::{Result, timed};

/// Rooms, Town, Circuit and Summer.
const HARD_ENTRIES: [usize; 4] = [14, 66, 27, 25];
const KNOTS: usize = 28;
const SEEDS: u64 = 20;

pub(crate) fn run(entries: &[BatchEntry]) -> Result<()> {
    let heading = ["entry", "finished", "mean, ms", "worst, ms", "repairs", "restarts"];
    let table = Table::new("256x256, on 20 seeds", &heading);
    let mut fewest = SEEDS as f64;
    for index in HARD_ENTRIES {
        let (entry, source) = (&entries[index], entries[index].source(&Disk)?);
        let runs = (0..SEEDS).map(|seed| generate(entry, &source, 256, seed));
        let runs = runs.collect::<Result<Vec<_>>>()?;
        let mean = |of: fn(&Run) -> f64| figure(runs.iter().map(of).sum::<f64>() / SEEDS as f64);
        let finished = runs.iter().filter(|run| run.is_solved).count();
        fewest = fewest.min(finished as f64);
        table.row(&[
            format!("{index} {}", entry.name),
            finished.to_string(),
            mean(|run| 1e3 * run.seconds),
            figure(1e3 * runs.iter().map(|run| run.seconds).fold(0.0, f64::max)),
            (runs.iter().map(|run| run.stats.repairs).sum::<u64>() / SEEDS).to_string(),
            runs.iter().map(|run| run.stats.restarts).sum::<u64>().to_string(),
        ]);
    }
    at_least("\nseeds finished", fewest, SEEDS as f64);

    let table = Table::new("Growth", &["entry", "side", "ms", "ns a cell", "bytes a cell"]);
    for index in HARD_ENTRIES.into_iter().chain([KNOTS]) {
        for side in ["256", "512", "1024"] {
            // A process of its own has a peak of memory of its own.
            let child = Command::new(std::env::current_exe()?)
                .args(["one", &index.to_string(), side])
                .output()?;
            let figures = String::from_utf8(child.stdout)?;
            let names = [&format!("{index} {}", entries[index].name), side];
            table.row(&names.into_iter().chain(figures.split_whitespace()).collect::<Vec<_>>());
        }
    }
    Ok(())
}

/// Prints the milliseconds of one map, and its nanoseconds and bytes for each cell.
pub(crate) fn run_one(entry: &BatchEntry, side: u32) -> Result<()> {
    let (source, cells) = (entry.source(&Disk)?, f64::from(side).powi(2));
    let before = peak_memory();
    let run = generate(entry, &source, side, 0)?;
    let bytes = peak_memory().zip(before).map(|(after, before)| figure((after - before) / cells));
    let (total, each) = (figure(1e3 * run.seconds), figure(1e9 * run.seconds / cells));
    match run.is_solved {
        true => println!("{total} {each} {}", bytes.unwrap_or_default()),
        false => println!("unfinished"),
    }
    Ok(())
}

struct Run {
    is_solved: bool,
    seconds: f64,
    stats: Stats,
}

fn generate(entry: &BatchEntry, source: &Source, side: u32, seed: u64) -> Result<Run> {
    let mut entry = entry.clone();
    entry.size = Size::new(side, side)?;
    let (ended, seconds) = timed(|| -> Result<_> {
        let mut solver = entry.job(source)?.generator().seed(seed).solver()?;
        Ok((matches!(solver.run(), Outcome::Solved(_)), solver.stats()))
    });
    ended.map(|(is_solved, stats)| Run { is_solved, seconds, stats })
}

/// The most bytes that this process has held, where Linux tells it.
fn peak_memory() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(1024.0 * line.trim().strip_suffix("kB")?.trim().parse::<f64>().ok()?)
}
