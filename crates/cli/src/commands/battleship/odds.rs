//! `gridwise battleship odds`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwise_api::battleship::{Input, OddsAnswer, OddsRequest, RuleOptions};

use crate::flags::picture_name;
use crate::output::{Outcome, Output, duration};
use crate::workspace::Workspace;

/// More tied squares than this are counted and not listed.
const MOST_LISTED: usize = 12;

#[derive(Args)]
pub(crate) struct OddsCommand {
    /// Rows of `.` unknown, `-` or O miss, `+` or X hit, and `#` sunk [default: an empty board]
    board: Option<PathBuf>,

    /// Shots in order, one a line: `E5 miss`, `E6 hit`, `E7 sunk 2`. They follow the board
    #[arg(long, value_name = "LOG")]
    shots: Option<PathBuf>,

    /// Also draw the heat map to a .svg or .png
    #[arg(long, value_name = "FILE", value_parser = picture_name)]
    out: Option<PathBuf>,

    #[command(flatten)]
    request: OddsRequest,
    #[command(flatten)]
    rules: RuleOptions,
}

impl OddsCommand {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let workspace = Workspace::new(output, &self.out)?;
        let context = workspace.context();
        let [board, log] = [self.board, self.shots].map(|path| path.map(Input::File));
        let position = self.rules.position(board.as_ref(), log.as_ref(), &context)?;
        let answer = self.request.run(position, &context)?;
        let (verdict, outcome) = match &answer.explanation {
            Some(explanation) => (explanation.text(), Outcome::No),
            None => {
                workspace.save_drawing(self.out.as_deref(), || answer.figure().drawing())?;
                let time = duration(answer.seconds);
                (format!("{} ({time})", best_line(&answer)), Outcome::Answered)
            }
        };
        output.answer(&answer.json(), |terminal| answer.figure().text(terminal) + &verdict)?;
        Ok(outcome)
    }
}

fn best_line(answer: &OddsAnswer) -> String {
    let Some(first) = answer.odds.best().first() else { return "Every ship has been found".into() };
    let best = answer.best();
    let mut line = format!("Best: {}", best[..best.len().min(MOST_LISTED)].join(" "));
    if best.len() > MOST_LISTED {
        line += &format!(" and {} more", best.len() - MOST_LISTED);
    }
    if let Some(chances) = answer.odds.chances() {
        line += &format!(" at {:.1}%", 100.0 * chances[first.point()]);
    }
    line
}
