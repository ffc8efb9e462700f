//! `gridwise battleship advise`.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};
use clap::Args;
use gridwise_api::Context;
use gridwise_api::battleship::{AdviceRequest, Adviser, Input, RuleOptions, shot_lines};
use gridwise_battleship::Position;
use gridwise_formats::battleship::ShotLog;
use gridwise_formats::disk;
use gridwise_render::battleship::{board, pointing_at};
use serde_json::json;

use super::dialogue::{Dialogue, read_line};
use crate::output::{Outcome, Output, spelled};
use crate::workspace::Workspace;

const HELP: &str = "\
  miss, hit, sunk, sunk 3   what the suggested shot did; m, h and s will do
  E5 miss                   a shot of your own
  undo                      take back the last shot
  fix E5 hit                change the answer to an earlier shot
  save FILE                 write the shots; --shots FILE resumes from them
  help, quit";

#[derive(Args)]
pub(crate) struct Advise {
    /// Speak the line protocol: print a square, then read `miss`, `hit` or `sunk N`
    #[arg(long)]
    plain: bool,

    /// Resume from this shot log
    #[arg(long, value_name = "LOG")]
    shots: Option<PathBuf>,

    /// Keep the game in this shot log after every shot, and resume from it if it exists
    #[arg(long, value_name = "LOG", conflicts_with_all = ["shots", "plain"])]
    save: Option<PathBuf>,

    #[command(flatten)]
    request: AdviceRequest,
    #[command(flatten)]
    rules: RuleOptions,
}

impl Advise {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        ensure!(!(self.plain && output.is_json()), "--plain has its own output: leave out --json");
        let workspace = Workspace::new(output, &self.save)?.editing(self.save.as_deref());
        let context = workspace.context();
        let log = self.shots.or(self.save.clone().filter(|path| path.exists())).map(Input::File);
        let position = self.rules.position(None, log.as_ref(), &context)?;
        let adviser = self.request.start(&context);
        let talk = Dialogue(output);
        let mut game = Advised { position, adviser, kept_in: self.save, talk, context };
        if self.plain { game.follow_protocol() } else { game.converse() }
    }
}

/// A game that the player has with somebody else.
struct Advised<'a> {
    position: Position,
    adviser: Adviser,
    kept_in: Option<PathBuf>,
    talk: Dialogue<'a>,
    context: Context<'a>,
}

impl Advised<'_> {
    /// A square out and an answer in, game after game, until the input ends.
    fn follow_protocol(&mut self) -> Result<Outcome> {
        let (output, mut line_number) = (self.talk.0, 0);
        loop {
            if let Some(explanation) = self.adviser.check(&self.position) {
                output.error(format_args!("no layout fits. {}", explanation.text()));
                return Ok(Outcome::No);
            }
            if self.position.is_over() {
                self.position = Position::new(self.position.rules().clone());
                self.adviser.next_game();
            }
            let square = self.position.rules().axes().label(self.adviser.aim(&self.position)?);
            output.line(square)?;
            let answer = loop {
                line_number += 1;
                match read_line()? {
                    None => return Ok(Outcome::Answered),
                    Some(line) if line.is_empty() => {}
                    Some(line) => break line,
                }
            };
            let shot = ShotLog::typed(&format!("{square} {answer}"), &self.position, None);
            let recorded = shot.and_then(|shot| Ok(self.position.record(shot)?));
            recorded.with_context(|| format!("stdin: line {line_number}"))?;
        }
    }

    fn converse(&mut self) -> Result<Outcome> {
        let is_possible = self.check(&self.position)?;
        if is_possible {
            self.keep()?;
            self.talk.say(format!("After each shot, type:\n  {HELP}\n"))?;
            let mut suggestion = self.show()?;
            while let Some(line) = self.talk.ask(suggestion.as_deref().unwrap_or_default())? {
                match self.obey(&line, suggestion.as_deref()) {
                    Ok(false) => {}
                    Ok(true) => suggestion = self.show()?,
                    Err(error) => self
                        .talk
                        .say(format!("{}. Type help for the commands.", spelled(&error)))?,
                }
            }
        }
        let status = match self.position.is_over() {
            _ if !is_possible => "impossible",
            true => "won",
            false => "unfinished",
        };
        let (seed, shots) = (self.adviser.seed, shot_lines(&self.position));
        self.talk.finish(&json!({ "status": status, "seed": seed, "shots": shots }))?;
        Ok(if is_possible { Outcome::Answered } else { Outcome::No })
    }

    /// Draws the heat map, and returns the square to fire at unless the game is won.
    fn show(&mut self) -> Result<Option<String>> {
        let (position, terminal) = (&self.position, self.talk.0.terminal());
        let shots = position.shots().len();
        if position.is_over() {
            self.talk.say(board(position, &[]).text(terminal))?;
            self.talk
                .say(format!("The fleet is sunk, in {shots} shots. Type quit, or undo or save."))?;
            return Ok(None);
        }
        let square = self.adviser.aim(position)?;
        let answer = self.adviser.odds(position, &self.context)?;
        let figure = pointing_at(answer.figure(), [square], "suggested").text(terminal);
        let chance = 100.0 * answer.odds.chances().map_or(0.0, |chances| chances[square.point()]);
        let name = position.rules().axes().label(square).to_string();
        self.talk.say(format!("\n{figure}Shot {}: fire at {name} ({chance:.1}%).", shots + 1))?;
        Ok(Some(name))
    }

    /// Does what the player typed, and says whether the position has changed.
    fn obey(&mut self, line: &str, suggestion: Option<&str>) -> Result<bool> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let mut position = self.position.clone();
        match (&*word.to_lowercase(), rest.trim()) {
            ("help" | "?", _) => return self.talk.say(format!("  {HELP}")).map(|()| false),
            ("save", name) => {
                let named = (!name.is_empty()).then_some(Path::new(name));
                let path = named.or(self.kept_in.as_deref()).context("Name a file to save to")?;
                disk::write(path, ShotLog::text(&position)).context("Not saved")?;
                return self.talk.say(format!("Saved to {}.", path.display())).map(|()| false);
            }
            ("undo" | "u", "") if position.shots().is_empty() => bail!("There is no shot to undo"),
            ("undo" | "u", "") => _ = position.undo(),
            ("fix", shot) => position.fix(ShotLog::typed(shot, &position, None)?)?,
            _ => position.record(ShotLog::typed(line, &position, suggestion)?)?,
        }
        if !self.check(&position)? {
            self.talk.say("Nothing was recorded. Type it again, or `fix` an earlier shot.")?;
            return Ok(false);
        }
        self.position = position;
        // A game in progress is worth more than its file, so it goes on.
        self.keep().unwrap_or_else(|error| self.talk.0.warn(error));
        Ok(true)
    }

    /// Whether the position is possible. If not, it says why.
    fn check(&self, position: &Position) -> Result<bool> {
        let Some(explanation) = self.adviser.check(position) else { return Ok(true) };
        self.talk.say(format!("No layout fits. {}", explanation.text())).map(|()| false)
    }

    fn keep(&self) -> Result<()> {
        let Some(path) = &self.kept_in else { return Ok(()) };
        Ok(disk::write(path, ShotLog::text(&self.position))?)
    }
}
