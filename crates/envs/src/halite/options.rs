//! How a game of Halite is posed to its agents.

use std::str::FromStr;

use gridwise_grid::Size;
use gridwise_halite::{Action, Channel, Constants, Direction, Game, Observer, State};

use crate::error::choose;
use crate::{Error, Layer, Result};

/// The options of [`Halite`](crate::Halite).
#[derive(Clone, Debug)]
pub struct HaliteOptions {
    /// The number of agents, which take the first seats.
    pub agents: usize,
    /// The built-in bots in the seats after them.
    pub opponents: Vec<String>,
    /// The most ships that an agent has at once, or any bot but `captain` and `cnn`.
    pub ships: usize,
    /// Whether agents buy their ships and build dropoffs, rather than having ships bought for them.
    pub economy: bool,
    /// The size of the map.
    pub size: Size,
    /// The last turn, unless it follows from the size.
    pub turn_limit: Option<u32>,
    /// The numbers behind the rules.
    pub constants: Constants,
    /// The channels of a window.
    pub channels: Vec<Channel>,
    /// How far a window reaches from its ship.
    pub radius: u32,
    /// What agents are paid for.
    pub reward: HaliteReward,
}

/// What an agent of Halite is paid for. Halite counts in thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HaliteReward {
    /// The change in its bank.
    Bank,
    /// The change in its bank and cargo. Cargo is lost at the end, so the sum is that of `Bank`.
    Cargo,
    /// At its end, from 1 for the first place down to -1 for the last.
    Rank,
}

impl Default for HaliteOptions {
    fn default() -> Self {
        Self {
            agents: 1,
            opponents: vec!["random".into()],
            ships: 1,
            economy: false,
            size: Size::new(32, 32).expect("the contest's sizes are valid"),
            turn_limit: None,
            constants: Constants::default(),
            channels: Channel::BASIC.to_vec(),
            radius: Observer::DEFAULT_RADIUS,
            reward: HaliteReward::Bank,
        }
    }
}

impl HaliteOptions {
    pub(super) fn players(&self) -> usize {
        self.agents.saturating_add(self.opponents.len())
    }

    /// A game on the contest's map for the low 32 bits of `seed`.
    pub(super) fn game(&self, seed: u64) -> Result<Game> {
        let mut builder = Game::builder().seed(seed as u32).size(self.size).players(self.players());
        if let Some(turns) = self.turn_limit {
            builder = builder.turn_limit(turns);
        }
        Ok(builder.constants(self.constants.clone()).build()?)
    }

    /// A move for each slot. With the economy a ship may also build, and a last choice spawns.
    pub(super) fn choices(&self) -> Vec<u16> {
        let each = if self.economy { Action::ALL.len() } else { Direction::ALL.len() };
        std::iter::repeat_n(each as u16, self.ships).chain(self.economy.then_some(2)).collect()
    }

    /// The channels, with their bounds in any game like that of `state`.
    pub(super) fn layers(&self, state: &State) -> Vec<Layer> {
        let layer = |channel: &Channel| {
            let (least, most) = channel.bounds(state).into_inner();
            Layer { name: channel.name().into(), least, most }
        };
        self.channels.iter().map(layer).collect()
    }
}

impl FromStr for HaliteReward {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choose(
            "reward",
            name,
            &[("bank", Self::Bank), ("cargo", Self::Cargo), ("rank", Self::Rank)],
        )
    }
}
