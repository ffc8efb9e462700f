//! Recorded games: reading one, verifying it, and feeding it to a bot.

use std::io::Write;
use std::path::Path;

use gridwise_arena::{Answer, feed, protocol};
use gridwise_halite::{Command, PlayerId, Replay};
use gridwise_halite_io::replay;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::Roster;
use super::options::check_game;
use crate::{Context, Error, Result};

/// Reads a replay, all of whose frames are possible.
pub fn read_replay(path: &Path, context: &Context) -> Result<Replay> {
    with_replay(path, context, |replay| Ok(replay.check().map(|()| replay)?))
}

fn with_replay<T>(
    path: &Path,
    context: &Context,
    then: impl FnOnce(Replay) -> Result<T>,
) -> Result<T> {
    context.files.parse(path, |bytes| {
        let replay = replay::decode(bytes)?;
        check_game(replay.halite.size(), replay.turns(), context)?;
        then(replay)
    })
}

/// How a replay compares with the engine's own play of it.
#[derive(Clone, Debug, Serialize)]
pub struct Verdict {
    /// Its file, if it has one.
    pub file: Option<String>,
    /// Whether there is no difference.
    pub matches: bool,
    /// Its length.
    pub turns: u32,
    /// The time in the engine's turns alone.
    pub step_seconds: f64,
    /// The first difference, with its turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difference: Option<String>,
}

impl Verdict {
    /// Makes the map from the seed, plays the moves again, and compares all that follows.
    pub fn of(replay: &Replay) -> Result<Self> {
        let verdict = replay.verify()?;
        Ok(Self {
            file: None,
            matches: verdict.difference.is_none(),
            turns: replay.turns(),
            step_seconds: verdict.step_time.as_secs_f64(),
            difference: verdict.difference.map(|difference| difference.to_string()),
        })
    }

    /// The same for a replay in a file.
    pub fn of_file(path: &Path, context: &Context) -> Result<Self> {
        let verdict = with_replay(path, context, |replay| Self::of(&replay))?;
        Ok(Self { file: Some(path.display().to_string()), ..verdict })
    }
}

/// Asks what a bot would do in a recorded game.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct Feed {
    /// A shell command or a built-in bot. Without one, what a bot would be sent is printed
    pub bot: Option<String>,

    /// The seat from which the game is seen, from 0
    #[cfg_attr(feature = "clap", arg(long, value_name = "P"))]
    pub player: PlayerId,

    /// Stop after this turn
    #[cfg_attr(feature = "clap", arg(long, value_name = "T"))]
    pub until: Option<u32>,
}

/// A bot's answer to each turn of a replay.
#[derive(Clone, Debug)]
pub struct Fed(pub Vec<Answer>);

impl Feed {
    /// Writes all that the player was sent.
    pub fn transcript(&self, replay: &Replay, out: impl Write) -> Result<()> {
        protocol::write_transcript(replay, self.player, self.until.unwrap_or(u32::MAX), out)
    }

    /// Shows the bot the game, and `watch` each answer as it comes.
    pub fn run(
        &self,
        replay: &Replay,
        roster: &dyn Roster,
        context: &Context,
        mut watch: impl FnMut(&Answer),
    ) -> Result<Fed> {
        let bot = self.bot.as_ref().ok_or_else(|| Error::new("there is no bot to feed"))?;
        let (last_turn, mut answers) = (self.until.unwrap_or(u32::MAX), Vec::new());
        feed(replay, self.player, last_turn, roster.entrant(bot)?, &context.budget, |answer| {
            watch(&answer);
            answers.push(answer);
        })?;
        Ok(Fed(answers))
    }
}

impl Fed {
    /// The number of turns on which the bot would play otherwise.
    pub fn differing(&self) -> usize {
        self.0.iter().filter(|answer| answer.differs()).count()
    }

    /// Each answer, as the protocol spells it.
    pub fn json(&self) -> Json {
        let answers = self.0.iter().map(|answer| {
            let commands: Vec<_> = answer.commands.iter().map(Command::to_string).collect();
            json!({"turn": answer.turn, "commands": commands.join(" "), "differs": answer.differs()})
        });
        json!({"turns": self.0.len(), "differing": self.differing(), "answers": Json::from_iter(answers)})
    }
}
