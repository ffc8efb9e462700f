//! Both sides of Halite's protocol: a bot's commands, and what an engine sends a bot.
#![no_main]

use gridwise_arena::protocol::{parse_commands, serve};
use gridwise_halite::{Game, bots};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut commands = Vec::new();
    if parse_commands(bytes, &mut commands).is_ok() {
        Game::builder().size("8x8".parse().unwrap()).build().unwrap().step(&[commands]);
    }
    _ = serve(&mut bots::Random, bytes, std::io::sink());
});
