//! Who can take a seat: an agent, a built-in bot, or an opponent that plays many games at once.

use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError};

use gridwise_grid::Rng;
use gridwise_halite::{Action, Bot, Command, Direction, PlayerId, State, bots};
use gridwise_network::Network;

use super::orders::MOVES;
use crate::error::check_length;
use crate::{Error, Result};

/// The score of the moves that a player does not make, if it has no scores of its own.
const UNCHOSEN: f32 = -8.0;

/// One seat of one game, whose commands for the coming turn are wanted.
pub struct Turn<'a> {
    /// The game.
    pub state: &'a State,
    /// The seat.
    pub seat: PlayerId,
    /// Where the commands go. It starts empty.
    pub commands: &'a mut Vec<Command>,
}

impl Turn<'_> {
    /// The same turn, for a while.
    pub(super) fn borrow(&mut self) -> Turn<'_> {
        Turn { state: self.state, seat: self.seat, commands: self.commands }
    }
}

/// An opponent that all games share, and that is asked about many of them at once. Games are copied
/// and put back, so it must decide from the state alone.
pub trait Opponent: Send + Sync {
    /// Gives the commands of each of `turns`, among which those of one size are together.
    fn play(&self, turns: &mut [Turn]) -> Result<()>;

    /// Its scores for the five moves of each ship of these seats, if it chooses by scores.
    fn scores(&self, _seats: &[(&State, PlayerId)]) -> Result<Option<Vec<[f32; MOVES]>>> {
        Ok(None)
    }

    /// Whether it is best asked on the thread that steps the games, about all of them.
    fn is_local(&self) -> bool {
        false
    }
}

/// Whoever takes a seat.
pub struct Player {
    name: String,
    kind: Kind,
    /// What its maker needs to make it again, in another process.
    pub source: Option<Box<dyn Any + Send + Sync>>,
}

enum Kind {
    Agent,
    /// One of the engine's own bots, of which each seat gets a copy.
    BuiltIn,
    Shared(Box<dyn Opponent>),
}

impl Player {
    /// The name of a seat that an agent has.
    pub const AGENT: &str = "self";

    /// A built-in bot, or the [`AGENT`](Self::AGENT).
    pub fn named(name: &str) -> Result<Self> {
        let kind = match name {
            Self::AGENT => Kind::Agent,
            Network::BUILT_IN => Kind::Shared(Box::new(Model::new(name, None)?)),
            _ => gridwise_network::bots::by_name(name).map(|_| Kind::BuiltIn)?,
        };
        Ok(Self { name: name.into(), kind, source: None })
    }

    /// The model in the bytes of an `.onnx` file.
    pub fn model(name: &str, bytes: Vec<u8>) -> Result<Self> {
        Ok(Self::shared(name, Model::new(name, Some(bytes))?))
    }

    /// An opponent of your own.
    pub fn shared(name: &str, opponent: impl Opponent + 'static) -> Self {
        Self { name: name.into(), kind: Kind::Shared(Box::new(opponent)), source: None }
    }

    /// Its name in results and pictures.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// An agent.
    pub fn agent() -> Arc<Self> {
        Arc::new(Self { name: Self::AGENT.into(), kind: Kind::Agent, source: None })
    }

    /// Whether it is an agent.
    pub fn is_agent(&self) -> bool {
        matches!(self.kind, Kind::Agent)
    }

    pub(super) fn is_local(&self) -> bool {
        matches!(&self.kind, Kind::Shared(opponent) if opponent.is_local())
    }

    /// A fresh copy, if it is one of the engine's own bots.
    pub(super) fn bot(&self) -> Option<Box<dyn Bot>> {
        matches!(self.kind, Kind::BuiltIn).then(|| bots::by_name(&self.name).ok())?
    }

    /// Gives the commands of each of `turns`.
    pub(super) fn play(&self, turns: &mut [Turn]) -> Result<()> {
        if let Kind::Shared(opponent) = &self.kind {
            return opponent.play(turns);
        }
        let refusal =
            || Error::Invalid(format!("`{}` is the agent, which cannot be asked", self.name));
        let mut bot = self.bot().ok_or_else(refusal)?;
        turns.iter_mut().for_each(|turn| bot.play(turn.state, turn.seat, turn.commands));
        Ok(())
    }

    /// What each ship of these seats would do.
    pub(super) fn actions(&self, seats: &[(&State, PlayerId)]) -> Result<Vec<Action>> {
        let mut commands = vec![Vec::new(); seats.len()];
        let mut turns: Vec<_> = (seats.iter().zip(&mut commands))
            .map(|(&(state, seat), commands)| Turn { state, seat, commands })
            .collect();
        self.play(&mut turns)?;
        Ok(turns.iter().flat_map(|turn| turn.state.actions(turn.seat, turn.commands)).collect())
    }

    /// How much it likes each move of each ship of these seats, on the scale of log probabilities.
    pub(super) fn scores(&self, seats: &[(&State, PlayerId)]) -> Result<Vec<[f32; MOVES]>> {
        let own = match &self.kind {
            Kind::Shared(opponent) => opponent.scores(seats)?,
            _ => self.bot().and_then(|mut bot| scores_of(&mut bot, seats)),
        };
        let favouring = |action| {
            let action =
                if action == Action::Build { Action::Move(Direction::Stay) } else { action };
            Direction::ALL.map(|way| if action == Action::Move(way) { 0.0 } else { UNCHOSEN })
        };
        own.map_or_else(|| Ok(self.actions(seats)?.into_iter().map(favouring).collect()), Ok)
    }
}

fn scores_of(bot: &mut impl Bot, seats: &[(&State, PlayerId)]) -> Option<Vec<[f32; MOVES]>> {
    let fleets = seats.iter().map(|&(state, seat)| bot.scores(state, seat));
    Some(fleets.collect::<Option<Vec<_>>>()?.concat())
}

/// Players, of which each episode draws one for a seat.
#[derive(Clone)]
pub struct Pool {
    players: Vec<Arc<Player>>,
    weights: Vec<f64>,
}

impl Pool {
    /// Players that are drawn in proportion to their weights.
    pub fn new(players: Vec<Arc<Player>>, weights: Vec<f64>) -> Result<Self> {
        check_length("weights", weights.len(), players.len())?;
        let total: f64 = weights.iter().sum();
        if !(total > 0.0 && total.is_finite()) || weights.iter().any(|&weight| weight < 0.0) {
            let rule = "a pool needs a weight above 0, and none that is negative or infinite";
            return Err(Error::Invalid(rule.into()));
        }
        Ok(Self { players, weights })
    }

    pub(super) fn has_agent(&self) -> bool {
        self.players.iter().any(|player| player.is_agent())
    }

    pub(super) fn draw(&self, rng: &mut Rng) -> Arc<Player> {
        self.players[rng.weighted(&self.weights).expect("some weight is above 0")].clone()
    }
}

impl From<Player> for Pool {
    fn from(player: Player) -> Self {
        Self { players: vec![player.into()], weights: vec![1.0] }
    }
}

/// A network, of which each thread that plays it at the same time has a copy.
struct Model {
    name: String,
    /// Those of its file, unless it is the built-in one.
    bytes: Option<Vec<u8>>,
    idle: Mutex<Vec<Network>>,
}

impl Model {
    fn new(name: &str, bytes: Option<Vec<u8>>) -> Result<Self> {
        let model = Self { name: name.into(), bytes, idle: Mutex::default() };
        Ok(Self { idle: vec![model.load()?].into(), ..model })
    }

    fn load(&self) -> Result<Network> {
        let Some(bytes) = &self.bytes else { return Ok(Network::cnn()?) };
        let refusal = |cause| Error::Invalid(format!("the opponent `{}`: {cause}", self.name));
        Network::from_bytes(&self.name, bytes).map_err(refusal)
    }

    /// Lends `work` a network that no other thread has.
    fn with_network<T>(&self, work: impl FnOnce(&mut Network) -> Result<T>) -> Result<T> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut network = spare.map_or_else(|| self.load(), Ok)?;
        work(&mut network).inspect(|_| idle().push(network))
    }
}

impl Opponent for Model {
    fn play(&self, turns: &mut [Turn]) -> Result<()> {
        self.with_network(|network| {
            let seats = turns.iter_mut().map(|turn| (turn.state, turn.seat, &mut *turn.commands));
            if network.play_all(&mut seats.collect::<Vec<_>>()).is_ok() {
                return Ok(());
            }
            // One by one, it shows on which turn it fails.
            turns.iter_mut().try_for_each(|Turn { state, seat, commands }| {
                let failure =
                    |cause| Error::Opponent { bot: self.name.clone(), turn: state.turn(), cause };
                network.try_play(state, *seat, commands).map_err(failure)
            })
        })
    }

    fn scores(&self, seats: &[(&State, PlayerId)]) -> Result<Option<Vec<[f32; MOVES]>>> {
        self.with_network(|network| Ok(scores_of(network, seats)))
    }
}
