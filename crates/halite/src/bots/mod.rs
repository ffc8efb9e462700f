//! Players that run in process: the trait, and the bots that come with the engine.

mod captain;
mod greedy;
mod idle;
mod random;

pub use captain::{Captain, Steward, Tuning};
pub use greedy::Greedy;
pub use idle::Idle;
pub use random::Random;

use crate::{Command, Error, PlayerId, State};

/// A player of Halite.
///
/// ```
/// use gridwise_halite::{Bot, Command, Game, PlayerId, State};
///
/// struct Collector;
///
/// impl Bot for Collector {
///     fn name(&self) -> &str {
///         "collector"
///     }
///
///     fn play(&mut self, state: &State, _me: PlayerId, commands: &mut Vec<Command>) {
///         if state.turn() == 1 {
///             commands.push(Command::Spawn);
///         }
///     }
/// }
///
/// let mut game = Game::builder().players(1).turn_limit(10).build()?;
/// game.play(&mut [Collector]);
/// assert_eq!(game.statistics()[0].score, 4000);
/// # Ok::<(), gridwise_halite::Error>(())
/// ```
pub trait Bot: Send {
    /// Its name in results and replays.
    fn name(&self) -> &str;

    /// Adds player `me`'s commands for the coming turn to `commands`, which starts empty.
    fn play(&mut self, state: &State, me: PlayerId, commands: &mut Vec<Command>);

    /// Like [`play`](Self::play), or says why it has no commands. Only a bot that can fail, such as
    /// a network, implements it. A referee then eliminates the bot, and an environment stops.
    fn try_play(
        &mut self,
        state: &State,
        me: PlayerId,
        commands: &mut Vec<Command>,
    ) -> Result<(), String> {
        self.play(state, me, commands);
        Ok(())
    }

    /// How well it likes each move of each of `me`'s ships, as a [`Steward`] takes that. A student
    /// learns more from these than from the moves. Most bots cannot tell, and give `None`.
    fn scores(&mut self, _state: &State, _me: PlayerId) -> Option<Vec<[f32; 5]>> {
        None
    }
}

impl<B: Bot + ?Sized> Bot for Box<B> {
    fn name(&self) -> &str {
        (**self).name()
    }

    fn play(&mut self, state: &State, me: PlayerId, commands: &mut Vec<Command>) {
        (**self).play(state, me, commands);
    }

    fn try_play(
        &mut self,
        state: &State,
        me: PlayerId,
        commands: &mut Vec<Command>,
    ) -> Result<(), String> {
        (**self).try_play(state, me, commands)
    }

    fn scores(&mut self, state: &State, me: PlayerId) -> Option<Vec<[f32; 5]>> {
        (**self).scores(state, me)
    }
}

type Constructor = fn() -> Box<dyn Bot>;

/// The built-in bots, weakest first.
const BUILT_IN: &[(&str, Constructor)] = &[
    ("idle", || Box::new(Idle)),
    ("random", || Box::new(Random)),
    ("greedy", || Box::new(Greedy)),
    ("captain", || Box::new(Captain::new())),
];

/// The names of the built-in bots, weakest first.
pub fn names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().map(|&(name, _)| name)
}

/// A fresh built-in bot, for one seat of one game.
pub fn by_name(name: &str) -> Result<Box<dyn Bot>, Error> {
    let found = BUILT_IN.iter().find(|&&(known, _)| known == name);
    found.map(|(_, new)| new()).ok_or_else(|| Error::UnknownBot(name.to_owned()))
}
