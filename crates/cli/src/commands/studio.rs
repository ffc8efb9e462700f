//! `gridwise studio`.

use std::process::{self, Stdio};
use std::{io, thread};

use anyhow::{Result, anyhow};
use clap::Args;
use gridwise_studio::{Error, Studio};
use serde_json::json;

use crate::output::{Outcome, Output};

const EXAMPLES: &str = "\
Examples:
  gridwise studio
  gridwise studio --port 0 --no-open";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Command {
    /// The port on 127.0.0.1; 0 takes a free one. The browser keeps your work by port
    #[arg(long, value_name = "N", default_value_t = Studio::DEFAULT_PORT)]
    port: u16,

    /// Print the address, and do not open a browser
    #[arg(long)]
    no_open: bool,
}

impl Command {
    pub(crate) fn run(self, output: &Output) -> Result<Outcome> {
        let studio = Studio::bind(self.port).map_err(|error| match error {
            Error::PortInUse(_) => {
                anyhow!("{error}: name another with --port N, or take a free one with --port 0")
            }
            error => error.into(),
        })?;
        let url = studio.url();
        output.answer(&json!({ "url": url }), |_| format!("The studio is at {url}"))?;
        output.note("Stop it with Ctrl-C.");
        if !self.no_open && open_browser(&url).is_err() {
            output.note("No browser could be started: open the address yourself.");
        }
        studio.serve()?;
        Ok(Outcome::Answered)
    }
}

fn open_browser(url: &str) -> io::Result<()> {
    let opener = match std::env::consts::OS {
        "macos" => "open",
        "windows" => "explorer",
        _ => "xdg-open",
    };
    let mut command = process::Command::new(opener);
    command.arg(url).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // The opener may last as long as the browser does.
    let mut child = command.spawn()?;
    thread::spawn(move || child.wait());
    Ok(())
}
