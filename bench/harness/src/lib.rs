//! Timing and tables for the benchmarks.
//!
//! A machine's speed drifts, so a benchmark times Gridwise and its peer in one run and reports
//! the ratio. Targets are checked here and never in tests.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// The result of `work`, and the seconds that it took.
pub fn once<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (black_box(work()), start.elapsed().as_secs_f64())
}

/// The median seconds of `work`, run again and again for about `spend`, and at least once.
pub fn median_seconds<T>(spend: Duration, mut work: impl FnMut() -> T) -> f64 {
    let (start, mut times) = (Instant::now(), Vec::new());
    while times.is_empty() || start.elapsed() < spend {
        times.push(once(&mut work).1);
    }
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// The geometric mean, which is the fair mean of ratios.
pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let logarithms: Vec<_> = values.into_iter().map(f64::ln).collect();
    (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp()
}

/// A number with three significant digits, or all its whole digits.
pub fn figure(number: f64) -> String {
    let decimals = (2.0 - number.abs().log10().floor()).clamp(0.0, 9.0) as usize;
    format!("{number:.decimals$}")
}

/// A Markdown table that prints each row as it is measured.
#[derive(Debug)]
pub struct Table {
    widths: Vec<usize>,
}

impl Table {
    /// Prints the title and the heading. The first column is for names, and the others for figures.
    pub fn new(title: &str, heading: &[&str]) -> Self {
        let least = |column| if column == 0 { 24 } else { 9 };
        let widths = heading.iter().enumerate().map(|(column, name)| name.len().max(least(column)));
        let table = Self { widths: widths.collect() };
        println!("\n## {title}\n");
        table.row(heading);
        table.row(&table.widths.iter().map(|&width| "-".repeat(width)).collect::<Vec<_>>());
        table
    }

    /// Prints a row.
    pub fn row(&self, cells: &[impl AsRef<str>]) {
        for (column, (cell, &width)) in cells.iter().zip(&self.widths).enumerate() {
            match column {
                0 => print!("| {:<width$} |", cell.as_ref()),
                _ => print!(" {:>width$} |", cell.as_ref()),
            }
        }
        println!();
    }
}

/// Prints a figure beside the least that it should be.
pub fn at_least(name: &str, measured: f64, target: f64) {
    println!(
        "{name}: {} (target at least {target}: {})",
        figure(measured),
        verdict(measured >= target)
    );
}

/// Prints a figure beside the most that it should be.
pub fn at_most(name: &str, measured: f64, target: f64) {
    println!(
        "{name}: {} (target at most {target}: {})",
        figure(measured),
        verdict(measured <= target)
    );
}

fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "MISSED" }
}
