//! Times the exact odds beside a plain C++ counter, and measures the shooters. Times are of one thread.
//!
//! ```text
//! cargo run --release -p bench-battleship -- [PART]...
//! ```
//!
//! Without arguments it runs all [`PARTS`]. A preset's name runs just its row of `presets`.

mod odds;
mod peer;
mod people;
mod shooters;

use std::error::Error;

use gridwise_battleship::Preset;

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Part = fn() -> Result<()>;

const PARTS: [(&str, Part); 9] = [
    ("apart", || odds::run(false)),
    ("odds", || odds::run(true)),
    ("games", odds::games),
    ("shooters", shooters::table),
    ("champion", shooters::champion),
    ("presets", || shooters::presets(&Preset::ALL[1..])),
    ("speed", shooters::speed),
    ("beliefs", people::beliefs),
    ("memory", people::memory),
];

fn main() -> Result<()> {
    let names = PARTS.map(|(name, _)| name);
    let mut asked: Vec<String> = std::env::args().skip(1).collect();
    if asked.is_empty() {
        asked = names.map(String::from).into();
    }
    for name in asked {
        match (PARTS.iter().find(|part| part.0 == name), name.parse()) {
            (Some((_, part)), _) => part()?,
            (_, Ok(preset)) => shooters::presets(&[preset])?,
            _ => {
                return Err(
                    format!("`{name}` is no preset, nor one of {}", names.join(", ")).into()
                );
            }
        }
    }
    Ok(())
}
