//! `gridwise battleship play`.

use anstream::adapter::strip_str;
use anyhow::Result;
use clap::Args;
use gridwise_api::battleship::{DuelRequest, Match, OddsRequest, RuleOptions};
use gridwise_api::{Context, ErrorKind};
use gridwise_battleship::{Shot, Side};
use gridwise_render::Terminal;
use gridwise_render::battleship::rules_name;

use super::dialogue::Dialogue;
use super::keep_memory;
use crate::output::{Outcome, Output};
use crate::workspace::Workspace;

const HELP: &str = "Type a square to fire at it, such as E5; or hint, or quit.";

/// The spaces between two boards.
const GAP: usize = 4;

#[derive(Args)]
pub(crate) struct Play {
    #[command(flatten)]
    request: DuelRequest,
    #[command(flatten)]
    rules: RuleOptions,
}

impl Play {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let (path, talk) = (self.request.belief.memory.as_deref(), Dialogue(output));
        let workspace = Workspace::new(output, path)?.editing(path);
        let (context, rules) = (workspace.context(), self.rules.rules()?);
        let mut game = self.request.start(&rules, &context)?;
        let mut memory = self.request.opponent(&rules, &context)?.memory;
        keep_memory(path, &memory)?;
        let is_placed = !self.request.ships.is_empty();
        if path.is_some() && !is_placed {
            output.warn("a fleet placed at random is not remembered: place yours with --ships");
        }
        let (shooter, name) = (self.request.shooter, rules_name(&rules));
        talk.say(format!("You fire first, against {shooter}: {name}.\n{HELP}"))?;
        while game.duel.winner().is_none() {
            show(&game, false, &talk)?;
            if !play_round(&mut game, &talk, &context)? {
                break;
            }
        }
        show(&game, true, &talk)?;
        let shots = game.duel.theirs().position().shots().len();
        talk.say(match game.duel.winner() {
            Some(Side::Player) => format!("You win, in {shots} shots."),
            Some(Side::Computer) => format!("The computer wins, in {shots} shots."),
            None => "The game was left unfinished.".into(),
        })?;
        if is_placed && game.duel.winner().is_some() {
            memory.learn(game.duel.yours().ships())?;
            keep_memory(path, &memory)?;
        }
        talk.finish(&game.json())?;
        Ok(Outcome::Answered)
    }
}

/// Asks until the player has fired, and says whether they did and did not quit.
fn play_round(game: &mut Match, talk: &Dialogue, context: &Context) -> Result<bool> {
    let position = game.duel.theirs().position().clone();
    let prompt = match game.duel.shots_due() {
        1 => "fire".into(),
        shots => format!("fire at {shots} squares"),
    };
    while let Some(line) = talk.ask(&prompt)? {
        match &*line.to_lowercase() {
            "help" => talk.say(HELP)?,
            "hint" => {
                let request = OddsRequest { seed: Some(game.seed), ..OddsRequest::default() };
                talk.say(request.run(position.clone(), context)?.figure().text(talk.0.terminal()))?;
            }
            _ => match game.fire(&line, context) {
                Ok(turn) => {
                    let text = |&shot: &Shot| position.rules().axes().shot_text(shot);
                    for (side, shots) in [("You", turn.shots), ("Computer", turn.replies)] {
                        if !shots.is_empty() {
                            let shots = Vec::from_iter(shots.iter().map(text));
                            talk.say(format!("{side}: {}", shots.join(", ")))?;
                        }
                    }
                    return Ok(true);
                }
                Err(error) if error.kind() == ErrorKind::Input => talk.say(format!("{error}."))?,
                Err(error) => return Err(error.into()),
            },
        }
    }
    Ok(false)
}

fn show(game: &Match, revealed: bool, talk: &Dialogue) -> Result<()> {
    let terminal = talk.0.terminal();
    let boards = game.figures(revealed).map(|figure| figure.text(terminal));
    talk.say(format!("\n{}", side_by_side(&boards, terminal)))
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
