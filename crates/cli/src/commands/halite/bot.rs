//! `gridwise halite bot`.

use std::io;

use anyhow::Result;
use clap::Args;
use gridwise_arena::protocol;
use gridwise_halite::bots;

#[derive(Args)]
pub(crate) struct Bot {
    #[arg(help = format!("The bot: {}", bots::names().collect::<Vec<_>>().join(", ")))]
    name: String,
}

impl Bot {
    pub(super) fn run(self) -> Result<()> {
        let mut bot = bots::by_name(&self.name)?;
        protocol::serve(&mut bot, io::stdin().lock(), io::stdout().lock())
            .map_err(super::quiet_if_closed)
    }
}
