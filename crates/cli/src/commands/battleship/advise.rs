//! `gridwise battleship advise`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use gridwise_battleship::{Position, Sampling, Shooter, Solver, Strategy};
use gridwise_formats::battleship::ShotLog;
use gridwise_grid::Rng;
use gridwise_render::battleship::{Explanation, board, heat_map, odds_caption, pointing_at};
use serde_json::json;

use super::dialogue::Dialogue;
use super::flags::RuleFlags;
use super::protocol::{self, beyond_checking};
use crate::flags::SeedFlag;
use crate::output::{Outcome, Output};
use crate::words::one_of;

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

    /// Who suggests the shots
    #[arg(long, default_value = "champion", value_parser = one_of(Strategy::ALL, Strategy::name))]
    shooter: Strategy,

    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Advise {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        ensure!(!(self.plain && output.is_json()), "--plain has its own output: leave out --json");
        let log = self.shots.as_deref().or(self.save.as_deref().filter(|path| path.exists()));
        let position = self.rules.options().load(None, log)?;
        let (mut shooter, seed) = (self.shooter.shooter(), self.seed.get(output)?);
        if self.plain {
            return protocol::run(position, &mut shooter, &mut Rng::new(seed), output);
        }
        let talk = Dialogue(output);
        let mut adviser = Adviser { position, shooter, seed, kept_in: self.save, talk };
        let is_possible = adviser.check(&adviser.position)?;
        if is_possible {
            adviser.keep()?;
            adviser.advise()?;
        }
        let status = match adviser.position.is_over() {
            _ if !is_possible => "impossible",
            true => "won",
            false => "unfinished",
        };
        let shots: Vec<String> = super::log(&adviser.position);
        adviser.talk.finish(&json!({ "status": status, "seed": seed, "shots": shots }))?;
        Ok(if is_possible { Outcome::Answered } else { Outcome::No })
    }
}

struct Adviser<'a> {
    position: Position,
    shooter: Box<dyn Shooter + Send>,
    seed: u64,
    kept_in: Option<PathBuf>,
    talk: Dialogue<'a>,
}

/// What the player asked for.
enum Request {
    Help,
    Save(PathBuf),
    /// Go on from this position, if it is possible.
    Change(Box<Position>),
}

impl Adviser<'_> {
    fn advise(&mut self) -> Result<()> {
        self.talk.say(format!("After each shot, type:\n  {HELP}\n"))?;
        let mut suggestion = self.show()?;
        while let Some(line) = self.talk.ask(suggestion.as_deref().unwrap_or_default())? {
            match self.read(&line, suggestion.as_deref()) {
                Err(error) => self.talk.say(format!("{error}. Type help for the commands."))?,
                Ok(Request::Help) => self.talk.say(format!("  {HELP}"))?,
                Ok(Request::Save(path)) => self.talk.say(match self.save(&path) {
                    Ok(()) => format!("Saved to {}.", path.display()),
                    Err(error) => format!("Not saved: {error}."),
                })?,
                Ok(Request::Change(position)) if self.check(&position)? => {
                    self.position = *position;
                    // A game in progress is worth more than its file, so it goes on.
                    self.keep().unwrap_or_else(|error| self.talk.0.warn(error));
                    suggestion = self.show()?;
                }
                Ok(Request::Change(_)) => {
                    self.talk
                        .say("Nothing was recorded. Type it again, or `fix` an earlier shot.")?;
                }
            }
        }
        Ok(())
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
        // Seeded by the turn, so that undoing a shot brings back the same suggestion.
        let square = self.shooter.aim(position, &mut Rng::for_item(self.seed, shots as u64))?;
        let odds = position.odds()?;
        let figure =
            heat_map(position, &odds).caption(odds_caption(position, &odds, Sampling::Uniform));
        self.talk
            .say(format!("\n{}", pointing_at(figure, [square], "suggested").text(terminal)))?;
        let chance = 100.0 * odds.chances().map_or(0.0, |chances| chances[square.point()]);
        let square = position.rules().axes().label(square).to_string();
        self.talk.say(format!("Shot {}: fire at {square} ({chance:.1}%).", shots + 1))?;
        Ok(Some(square))
    }

    fn read(&self, line: &str, suggestion: Option<&str>) -> Result<Request> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let mut position = self.position.clone();
        match (&*word.to_lowercase(), rest.trim()) {
            ("help" | "?", _) => return Ok(Request::Help),
            ("save", "") => {
                let path = self.kept_in.clone().ok_or_else(|| anyhow!("Name a file to save to"))?;
                return Ok(Request::Save(path));
            }
            ("save", path) => return Ok(Request::Save(path.into())),
            ("undo" | "u", "") => {
                _ = position.undo().ok_or_else(|| anyhow!("There is no shot to undo"))?
            }
            ("fix", shot) => position.fix(ShotLog::typed(shot, &position, None)?)?,
            _ => position.record(ShotLog::typed(line, &position, suggestion)?)?,
        }
        Ok(Request::Change(Box::new(position)))
    }

    /// Whether the position is possible. If not, it says why.
    fn check(&self, position: &Position) -> Result<bool> {
        let solver = Solver::new();
        let is_possible = solver.is_possible(position).or_else(beyond_checking)?;
        if !is_possible {
            self.talk
                .say(format!("No layout fits. {}", Explanation::of(position, &solver).text()))?;
        }
        Ok(is_possible)
    }

    fn keep(&self) -> Result<()> {
        self.kept_in.as_deref().map_or(Ok(()), |path| self.save(path))
    }

    fn save(&self, path: &Path) -> Result<()> {
        Ok(gridwise_formats::disk::write(path, ShotLog::text(&self.position))?)
    }
}
