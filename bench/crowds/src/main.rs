//! Crowds on the Moving AI benchmark for many units, and in a game, on one thread.
//!
//! `cargo run --release -p bench-crowds -- [first] [better] [endless] [game] [PART OF A MAP'S NAME]...`
//!
//! Times are the thread's processor time. The peers' figures were measured once, on the machine that
//! docs/benchmarks.md names, so elsewhere the comparisons of speed are only a guide.

mod instance;
mod plans;
mod ticks;

use cpu_time::ThreadTime;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const PARTS: [&str; 4] = ["first", "better", "endless", "game"];

fn main() -> Result {
    let (parts, names): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|word| PARTS.contains(&word.as_str()));
    let is_named =
        |case: &&plans::Case| names.is_empty() || names.iter().any(|part| case.map.contains(part));
    let cases: Vec<_> = plans::CASES.iter().filter(is_named).collect();
    for part in
        PARTS.into_iter().filter(|part| parts.is_empty() || parts.iter().any(|it| it == part))
    {
        match part {
            "first" => plans::first(&cases)?,
            "better" => plans::better(&cases)?,
            "endless" => ticks::endless()?,
            _ => ticks::game()?,
        }
    }
    Ok(())
}

/// The result of `work`, and the milliseconds of processor time that it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ThreadTime::now();
    (work(), start.elapsed().as_secs_f64() * 1e3)
}
