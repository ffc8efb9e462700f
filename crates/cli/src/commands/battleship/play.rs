//! `gridwise battleship play`.

use anstream::adapter::strip_str;
use anyhow::{Context, Result};
use clap::Args;
use gridwise_battleship::{Duel, Game, Square, Strategy};
use gridwise_render::Terminal;
use gridwise_render::battleship::{fleet, heat_map, rules_name};
use serde_json::json;

use super::dialogue::Dialogue;
use super::flags::RuleFlags;
use crate::flags::SeedFlag;
use crate::output::{Outcome, Output};
use crate::words::one_of;

const HELP: &str = "Type a square to fire at it, such as E5; or hint, or quit.";

/// The spaces between two boards.
const GAP: usize = 4;

#[derive(Args)]
pub(crate) struct Play {
    /// The computer's strength, from the weakest to the strongest
    #[arg(long, default_value = "champion", value_parser = one_of(Strategy::ALL, Strategy::name))]
    shooter: Strategy,

    /// Your own fleet, each ship by its ends: A1-A5,C1-F1,... [default: placed at random]
    #[arg(long, value_name = "SHIPS", value_delimiter = ',')]
    ships: Vec<String>,

    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Play {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let rules = self.rules.options().rules()?;
        let seed = self.seed.get(output)?;
        let ships = self.ships.iter().map(|ends| rules.axes().ship(ends));
        let ships = ships.collect::<Result<Vec<_>, _>>().context("--ships")?;
        let ships = Some(ships).filter(|ships| !ships.is_empty());
        if let Some(ships) = &ships {
            Game::new(rules.clone(), ships.clone()).context("--ships")?;
        }
        let duel = Duel::new(&rules, self.shooter, ships, seed)?;
        let mut table = Table { duel, talk: Dialogue(output) };
        table.talk.say(format!(
            "You fire first, against {}: {}.\n{HELP}",
            self.shooter,
            rules_name(&rules)
        ))?;
        table.play()?;

        table.show(true)?;
        let (duel, winner) = (&table.duel, table.duel.winner());
        let shots = duel.theirs().position().shots().len();
        table.talk.say(match winner {
            Some(_) if duel.theirs().position().is_over() => format!("You win, in {shots} shots."),
            Some(_) => format!("The computer wins, in {shots} shots."),
            None => "The game was left unfinished.".into(),
        })?;
        let log = |game: &Game| super::log(game.position());
        table.talk.finish(&json!({
            "winner": winner.map(|side| side.name()),
            "seed": seed,
            "player": log(duel.theirs()),
            "computer": log(duel.yours()),
        }))?;
        Ok(Outcome::Answered)
    }
}

/// Where the player sits at a duel.
struct Table<'a> {
    duel: Duel,
    talk: Dialogue<'a>,
}

impl Table<'_> {
    /// Plays until a fleet is sunk, or the player quits.
    fn play(&mut self) -> Result<()> {
        while self.duel.winner().is_none() {
            self.show(false)?;
            let Some(square) = self.ask_for_square()? else { break };
            let round = self.duel.play_round(square)?;
            let axes = self.duel.theirs().position().rules().axes();
            self.talk.say(format!("You: {}", axes.shot_text(round.shot)))?;
            if let Some(reply) = round.reply {
                self.talk.say(format!("Computer: {}", axes.shot_text(reply)))?;
            }
        }
        Ok(())
    }

    fn ask_for_square(&self) -> Result<Option<Square>> {
        let position = self.duel.theirs().position();
        while let Some(line) = self.talk.ask("fire")? {
            if line.eq_ignore_ascii_case("hint") {
                self.talk
                    .say(heat_map(position, &position.odds()?).text(self.talk.0.terminal()))?;
            } else if line.eq_ignore_ascii_case("help") {
                self.talk.say(HELP)?;
            } else {
                match position
                    .rules()
                    .axes()
                    .square(&line)
                    .and_then(|square| position.check_target(square).map(|()| square))
                {
                    Ok(square) => return Ok(Some(square)),
                    Err(error) => self.talk.say(format!("{error}."))?,
                }
            }
        }
        Ok(None)
    }

    fn show(&self, reveal: bool) -> Result<()> {
        let terminal = self.talk.0.terminal();
        let draw = |game, title: &str, is_open| fleet(game, is_open).title(title).text(terminal);
        let boards = [
            draw(self.duel.theirs(), "Their fleet", reveal),
            draw(self.duel.yours(), "Your fleet", true),
        ];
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
