//! `gridwise battleship play`.

use anstream::adapter::strip_str;
use anyhow::{Context, Result};
use clap::Args;
use gridwise_battleship::{Game, Ship, Shooter, Shot, Spread, Strategy};
use gridwise_formats::battleship::parse_ship;
use gridwise_grid::Rng;
use gridwise_render::Terminal;
use gridwise_render::battleship::{board, heat_map, pointing_at, rules_name};
use serde_json::json;

use super::dialogue::Dialogue;
use super::flags::{RuleFlags, one_of};
use crate::flags::SeedFlag;
use crate::output::{Outcome, Output};

const HELP: &str = "Type a square to fire at it, such as E5; or hint, or quit.";

/// The spaces between two boards.
const GAP: usize = 4;

#[derive(Args)]
pub(crate) struct Play {
    /// The computer's strength, from the weakest to the strongest
    #[arg(long, visible_alias = "strength", default_value = "champion", value_parser = one_of(Strategy::ALL, Strategy::name))]
    shooter: Strategy,

    /// Your own fleet, each ship by its ends: A1-A5,C1-F1,... [default: placed at random]
    #[arg(long, value_name = "SHIPS", value_delimiter = ',', value_parser = parse_ship)]
    ships: Vec<Ship>,

    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Play {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let rules = self.rules.options().rules()?;
        let mut rng = Rng::new(self.seed.get(output)?);
        let theirs = Game::random(rules.clone(), Spread::Uniform, &mut rng)?;
        let yours = match self.ships.is_empty() {
            true => Game::random(rules.clone(), Spread::Uniform, &mut rng)?,
            false => Game::new(rules.clone(), self.ships).context("--ships")?,
        };
        let mut duel =
            Duel { theirs, yours, computer: self.shooter.shooter(), rng, talk: Dialogue(output) };
        duel.talk.say(format!(
            "You fire first, against {}: {}.\n{HELP}",
            self.shooter,
            rules_name(&rules)
        ))?;
        let winner = duel.play()?;

        duel.show(true)?;
        let shots = duel.theirs.position().shots().len();
        duel.talk.say(match winner {
            Some(Side::Player) => format!("You win, in {shots} shots."),
            Some(Side::Computer) => format!("The computer wins, in {shots} shots."),
            None => "The game was left unfinished.".into(),
        })?;
        let log =
            |game: &Game| game.position().shots().iter().map(Shot::to_string).collect::<Vec<_>>();
        let summary =
            json!({ "winner": winner, "player": log(&duel.theirs), "computer": log(&duel.yours) });
        duel.talk.finish(&summary)?;
        Ok(Outcome::Answered)
    }
}

#[derive(Clone, Copy, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Side {
    Player,
    Computer,
}

struct Duel<'a> {
    /// The computer's fleet, which the player fires at.
    theirs: Game,
    yours: Game,
    computer: Box<dyn Shooter + Send>,
    rng: Rng,
    talk: Dialogue<'a>,
}

impl Duel<'_> {
    /// The winner, unless the player quits.
    fn play(&mut self) -> Result<Option<Side>> {
        loop {
            self.show(false)?;
            let Some(shot) = self.player_fires()? else { return Ok(None) };
            self.talk.say(format!("You: {shot}"))?;
            if self.theirs.position().is_over() {
                return Ok(Some(Side::Player));
            }
            let square = self.computer.aim(self.yours.position(), &mut self.rng)?;
            let answer = self.yours.fire(square)?;
            self.talk.say(format!("Computer: {}", Shot { square, answer }))?;
            if self.yours.position().is_over() {
                return Ok(Some(Side::Computer));
            }
        }
    }

    fn player_fires(&mut self) -> Result<Option<Shot>> {
        while let Some(line) = self.talk.ask("fire")? {
            if line.eq_ignore_ascii_case("hint") {
                let position = self.theirs.position();
                self.talk
                    .say(heat_map(position, &position.odds()?).text(self.talk.0.terminal()))?;
            } else if line.eq_ignore_ascii_case("help") {
                self.talk.say(HELP)?;
            } else {
                match line
                    .parse()
                    .and_then(|square| Ok(Shot { square, answer: self.theirs.fire(square)? }))
                {
                    Ok(shot) => return Ok(Some(shot)),
                    Err(error) => self.talk.say(format!("{error}."))?,
                }
            }
        }
        Ok(None)
    }

    fn show(&self, reveal: bool) -> Result<()> {
        let terminal = self.talk.0.terminal();
        let draw = |game: &Game, title: &str, is_open: bool| {
            let figure =
                board(game.position(), if is_open { game.ships() } else { &[] }).title(title);
            // Before the first shot the frame is left out, and the boards are a little narrower.
            let figure = match game.position().shots().last() {
                Some(shot) => pointing_at(figure, [shot.square], "last"),
                None => figure,
            };
            figure.text(terminal)
        };
        let boards =
            [draw(&self.theirs, "Their fleet", reveal), draw(&self.yours, "Your fleet", true)];
        self.talk.say(format!("\n{}", side_by_side(&boards, terminal)))
    }
}

/// Two blocks of text beside each other, or one under the other if the terminal is too narrow.
fn side_by_side([left, right]: &[String; 2], terminal: Terminal) -> String {
    let width = |line: &str| strip_str(line).map(|part| part.chars().count()).sum::<usize>();
    let [left_width, right_width] =
        [left, right].map(|block| block.lines().map(width).max().unwrap_or(0));
    if left_width + GAP + right_width > terminal.width {
        return format!("{left}\n{right}");
    }
    let (mut left, mut right, mut text) = (left.lines(), right.lines(), String::new());
    while let lines @ ((Some(_), _) | (_, Some(_))) = (left.next(), right.next()) {
        let (left, right) = (lines.0.unwrap_or_default(), lines.1.unwrap_or_default());
        text += format!("{left}{}{right}", " ".repeat(left_width + GAP - width(left)))
            .trim_end_matches(' ');
        text.push('\n');
    }
    text
}
