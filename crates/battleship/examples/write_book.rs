//! Searches the first shots of a crowded preset for the champion, and prints them.
//!
//! ```text
//! cargo run --release -p gridwise-battleship --example write_book -- sea-battle-8 > book.txt
//! ```
//!
//! The result is that preset's file in `src/shooter/champion/books`.

use std::error::Error;

use gridwise_battleship::{Answer, Position, Preset, Shot, champion};

/// A position is in the book if one game in this many comes to it.
const RAREST: f64 = 400.0;
/// The layouts on which the first shot is searched. Rarer positions get fewer.
const MOST_LAYOUTS: f64 = 200_000.0;
const WORDS_A_LINE: usize = 40;

fn main() -> Result<(), Box<dyn Error>> {
    let preset: Preset = std::env::args().nth(1).ok_or("usage: write_book PRESET")?.parse()?;
    let (mut position, mut words) = (Position::new(preset.rules()), Vec::new());
    let all = layouts(&position)?;
    write(&mut position, all, &mut words)?;
    println!("# Made by the example write_book.");
    words.chunks(WORDS_A_LINE).for_each(|line| println!("{}", line.join(" ")));
    Ok(())
}

/// Adds the tree from this position on. `all` is the number of layouts of the empty board.
fn write(position: &mut Position, all: f64, words: &mut Vec<String>) -> Result<(), Box<dyn Error>> {
    let chance = layouts(position)? / all;
    if chance * RAREST < 1.0 {
        words.push(".".into());
        return Ok(());
    }
    let sample = (MOST_LAYOUTS * libm::cbrt(chance)) as u64;
    let square = champion::search(position, sample)?.ok_or("that preset has no book")?;
    words.push(square.to_string());
    for answer in [Answer::Miss, Answer::Hit(None), Answer::Sunk(None)] {
        position.record(Shot { square, answer })?;
        write(position, all, words)?;
        position.undo();
    }
    Ok(())
}

fn layouts(position: &Position) -> Result<f64, Box<dyn Error>> {
    Ok(position.odds()?.layouts().unwrap_or(0) as f64)
}
