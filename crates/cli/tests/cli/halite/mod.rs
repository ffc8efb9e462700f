//! `gridwise halite`.

mod learning;
#[cfg(unix)]
mod play;
mod replays;
#[cfg(unix)]
mod tournament;

use crate::sandbox::Sandbox;

/// A folder with `game.hlt`, plain JSON of 40 turns between two random bots on 16x12.
fn with_game() -> Sandbox {
    let sandbox = Sandbox::new();
    let flags = "--seed 3 --size 16x12 --turn-limit 40 --no-compression --out game.hlt";
    sandbox.run(&format!("halite play {flags} random random")).exits(0);
    sandbox
}
