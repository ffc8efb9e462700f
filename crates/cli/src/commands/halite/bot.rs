//! `gridwise halite bot`.

use std::io;

use anyhow::Result;
use clap::Args;
use gridwise_arena::{bots, protocol};

#[derive(Args)]
pub(crate) struct Bot {
    #[arg(help = format!("A model's .onnx file, or a built-in bot: {}", bots::names().collect::<Vec<_>>().join(", ")))]
    name: String,
}

impl Bot {
    pub(super) fn run(self) -> Result<()> {
        let mut bot = bots::load(&self.name)?;
        protocol::serve(&mut bot, io::stdin().lock(), io::stdout().lock())
            .map_err(super::quiet_if_closed)
    }
}
