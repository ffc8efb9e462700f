//! Times the exact odds beside a plain C++ counter, and measures the shooters, on one thread.
//!
//! ```text
//! cargo run --release -p bench-battleship -- [odds] [shooters] [champion]
//! ```
//!
//! Without arguments it runs all three parts.

mod odds;
mod peer;
mod shooters;

use std::error::Error;

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Part = fn() -> Result<()>;

const PARTS: [(&str, Part); 3] =
    [("odds", odds::run), ("shooters", shooters::table), ("champion", shooters::champion)];

fn main() -> Result<()> {
    let asked: Vec<String> = std::env::args().skip(1).collect();
    if let Some(unknown) = asked.iter().find(|name| PARTS.iter().all(|part| part.0 != *name)) {
        return Err(format!("`{unknown}` is not one of odds, shooters and champion").into());
    }
    let is_asked = |name: &str| asked.is_empty() || asked.iter().any(|asked| asked == name);
    PARTS.iter().filter(|(name, _)| is_asked(name)).try_for_each(|(_, part)| part())
}
