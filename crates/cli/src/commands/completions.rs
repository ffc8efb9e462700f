//! `gridwise completions`.

use anyhow::Result;
use clap::Args;
use clap_complete::Shell;
use serde_json::json;

use crate::output::{Outcome, Output};

#[derive(Args)]
pub(crate) struct Completions {
    /// The shell. Save the script in a folder that it searches, such as one in zsh's $fpath
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        // clap_complete panics if a write fails, so it is not given stdout.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::command(), "gridwise", &mut script);
        let script = String::from_utf8(script)?;
        let json = json!({"shell": self.shell.to_string(), "script": script});
        output.answer(&json, |_| script)?;
        Ok(Outcome::Answered)
    }
}
