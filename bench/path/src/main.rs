//! Gridwise beside the `pathfinding` crate's A*, on the Moving AI maps, on one thread.
//!
//! `cargo run --release -p bench-path -- [alone] [CASE]... [QUERIES] [PART OF A MAP'S NAME]...`
//!
//! The cases are `eight`, `four`, `weighted`, `fractional`, `irrational`, `large`, `hexagons`, `wrapped`, `turns`
//! and `game`. A number sets the queries for each map, which are 100 on equal costs and else 10. Times
//! are the thread's processor time, so that other programs disturb them less. `alone` leaves out
//! the peer, which takes most of a run, and gives microseconds.

mod game;
mod level;
mod peer;
mod routes;

use std::error::Error;

use cpu_time::ThreadTime;
use level::Level;
use routes::CASES;

fn main() -> Result<(), Box<dyn Error>> {
    let (mut cases, mut names, mut queries) = (Vec::new(), Vec::new(), None);
    let mut is_alone = false;
    for word in std::env::args().skip(1) {
        if let Ok(count) = word.parse() {
            queries = Some(count);
        } else if word == "alone" {
            is_alone = true;
        } else if word == "game" || CASES.iter().any(|case| case.name == word) {
            cases.push(word);
        } else {
            names.push(word);
        }
    }
    let folder = gridwise_testkit::data("movingai").ok_or("the Moving AI maps are missing")?;
    let mut levels = Vec::new();
    for file in gridwise_testkit::files(&folder, "scen") {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let is_named = names.iter().any(|part| name.contains(part));
        if is_named || names.is_empty() && !name.starts_with("arena") {
            levels.push(Level::load(&file)?);
        }
    }
    let is_wanted = |name| cases.is_empty() || cases.iter().any(|case| case == name);
    for case in CASES.iter().filter(|case| is_wanted(case.name)) {
        case.run(&levels, queries.unwrap_or(case.usual_queries()), is_alone)?;
    }
    if is_wanted("game") {
        game::run(&levels)?;
    }
    Ok(())
}

/// The result of `work`, and the seconds of processor time that it took.
fn once<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ThreadTime::now();
    (work(), start.elapsed().as_secs_f64())
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
