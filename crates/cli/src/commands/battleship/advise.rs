//! `gridwise battleship advise`.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};
use clap::Args;
use gridwise_api::Context;
use gridwise_api::battleship::{AdviceRequest, Adviser, Input, RuleOptions, shot_lines};
use gridwise_battleship::{Memory, Position, Prior, Ship, Solver, Square};
use gridwise_formats::battleship::{Fleets, ShotLog};
use gridwise_formats::disk;
use gridwise_render::battleship::{board, pointing_at};
use serde_json::json;

use super::dialogue::{Dialogue, read_line};
use super::keep_memory;
use crate::output::{Outcome, Output, spelled};
use crate::workspace::Workspace;

const HELP: &str = "\
  miss, hit, sunk, sunk 3   what the suggested shot did; m, h and s will do
  E5 miss                   a shot of your own
  undo                      take back the last shot
  fix E5 hit                change the answer to an earlier shot
  save FILE                 write the shots; --shots FILE resumes from them
  salvo 4                   in Salvo, the shots of a turn once you have lost a ship
  fleet A1-A5,C1-C4,...     with --memory, their ships if you did not sink them all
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
    pub(super) fn run(mut self, output: &Output) -> Result<Outcome> {
        ensure!(!(self.plain && output.is_json()), "--plain has its own output: leave out --json");
        let memory_in = self.request.belief.memory.clone();
        let workspace = Workspace::new(output, self.save.iter().chain(&memory_in))?;
        let workspace = workspace.editing(self.save.as_deref()).editing(memory_in.as_deref());
        let context = workspace.context();
        let log = self.shots.or(self.save.clone().filter(|path| path.exists())).map(Input::File);
        let position = self.rules.position(None, log.as_ref(), &context)?;
        if !self.plain {
            self.request.belief.layouts.get_or_insert(Prior::against_a_person(position.rules()));
        }
        let adviser = self.request.start(position.rules(), &context)?;
        keep_memory(memory_in.as_deref(), &adviser.opponent.memory)?;
        let (kept_in, is_known, talk) = (self.save, position.is_over(), Dialogue(output));
        let mut game = Advised { position, adviser, kept_in, memory_in, is_known, talk, context };
        if self.plain { game.follow_protocol() } else { game.converse() }
    }
}

/// A game that the player has with somebody else.
struct Advised<'a> {
    position: Position,
    adviser: Adviser,
    kept_in: Option<PathBuf>,
    memory_in: Option<PathBuf>,
    /// Whether the game was resumed when it was over, and so may be in the memory already.
    is_known: bool,
    talk: Dialogue<'a>,
    context: Context<'a>,
}

impl Advised<'_> {
    /// A turn's squares out and an answer to each in, game after game, until the input ends.
    fn follow_protocol(&mut self) -> Result<Outcome> {
        let (output, mut line_number, mut unanswered) = (self.talk.0, 0, Vec::new());
        loop {
            if let Some(explanation) = self.adviser.check(&self.position) {
                output.error(format_args!("no layout fits. {}", explanation.text()));
                return Ok(Outcome::No);
            }
            if self.position.is_over() {
                if !std::mem::take(&mut self.is_known) {
                    self.adviser.opponent.memory = self.remember(None)?;
                }
                self.position = Position::new(self.position.rules().clone());
                self.adviser.next_game()?;
                unanswered.clear();
            }
            if unanswered.is_empty() {
                let squares = self.adviser.aim(&self.position)?;
                unanswered = self.names(&squares);
                output.line(unanswered.join(" "))?;
            }
            let answer = loop {
                line_number += 1;
                match read_line()? {
                    None => return Ok(Outcome::Answered),
                    Some(line) if line.is_empty() => {}
                    Some(line) => break line,
                }
            };
            let square = unanswered.remove(0);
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
        let squares = self.adviser.aim(position)?;
        let answer = self.adviser.odds(position, &self.context)?;
        let figure = pointing_at(answer.figure(), squares.clone(), "suggested").text(terminal);
        let (chances, mut names) = (answer.odds.chances(), self.names(&squares));
        let target = |(square, name): (&Square, &String)| {
            let chance = chances.as_ref().map_or(0.0, |chances| chances[square.point()]);
            format!("{name} ({:.1}%)", 100.0 * chance)
        };
        let targets = Vec::from_iter(squares.iter().zip(&names).map(target)).join(", ");
        self.talk.say(format!("\n{figure}Shot {}: fire at {targets}.", shots + 1))?;
        Ok(Some(names.remove(0)))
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
            ("salvo", shots) => {
                self.adviser
                    .set_salvo(shots.parse().context("Give a number of shots")?, &position)?;
                return Ok(true);
            }
            ("fleet", ships) => {
                ensure!(self.memory_in.is_some(), "A fleet is remembered only with --memory");
                self.remember(Some(Fleets::one(ships, position.rules())?))?;
                return self.talk.say("Their fleet is remembered.").map(|()| false);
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
        let was_over = std::mem::replace(&mut self.position, position).is_over();
        // A game in progress is worth more than its file, so it goes on.
        self.keep().unwrap_or_else(|error| self.talk.0.warn(error));
        if !self.is_known && (was_over || self.position.is_over()) {
            self.remember(None).map(drop).unwrap_or_else(|error| self.talk.0.warn(error));
        }
        Ok(true)
    }

    /// Writes the memory of the earlier games and of this one, whose fleet is given or else is the
    /// one that was sunk. So a win that is taken back is forgotten.
    fn remember(&self, mut fleet: Option<Vec<Ship>>) -> Result<Memory> {
        let mut memory = self.adviser.opponent.memory.clone();
        if fleet.is_none() && self.memory_in.is_some() && self.position.is_over() {
            fleet = Some(Solver::new().find_layout(&self.position)?);
        }
        fleet.map_or(Ok(()), |ships| memory.learn(&ships))?;
        keep_memory(self.memory_in.as_deref(), &memory)?;
        Ok(memory)
    }

    fn names(&self, squares: &[Square]) -> Vec<String> {
        squares.iter().map(|&it| self.position.rules().axes().label(it).to_string()).collect()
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
