//! How a game of Halite is posed to its agents.

use std::str::FromStr;

use gridwise_halite::{Action, Channel, Observer};
use serde::{Deserialize, Serialize};

use super::Setup;
use super::orders::MOVES;
use crate::error::choose;
use crate::{Error, Format, Result};

/// The options of [`Halite`](crate::Halite).
#[derive(Clone)]
pub struct HaliteOptions {
    /// The games, and the opponents in the seats after the agents.
    pub setup: Setup,
    /// The number of agents, which take the first seats.
    pub agents: usize,
    /// What an agent decides.
    pub control: Control,
    /// What an agent sees.
    pub view: View,
    /// The channels of that.
    pub channels: Vec<Channel>,
    /// How that is written.
    pub format: Format,
    /// What agents are paid for.
    pub reward: HaliteReward,
}

/// What an agent of Halite decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Control {
    /// Each ship's move. Ships are bought for it, in the first half of the game.
    Moves,
    /// Each ship's move or dropoff, and whether to buy a ship.
    Economy,
    /// Each ship's move, which a model's script may change to avoid a collision. That also spends.
    ScriptedMoves,
    /// A score for each ship's five moves, from which that script plays as it does for a model.
    ScriptedScores,
}

/// What an agent of Halite sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    /// A window of this radius for each slot of its fleet, which has an entry of the action too.
    Windows(u32),
    /// The whole board. The action has an entry for each cell.
    Board,
}

/// What an agent of Halite is paid for. Halite counts in thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
            setup: Setup::default(),
            agents: 1,
            control: Control::Moves,
            view: View::Windows(Observer::DEFAULT_RADIUS),
            channels: Channel::BASIC.to_vec(),
            format: Format::default(),
            reward: HaliteReward::Bank,
        }
    }
}

impl HaliteOptions {
    pub(super) fn check(&self) -> Result<()> {
        let setup = &self.setup;
        let fault = if setup.constants.initial_bank < setup.constants.ship_cost {
            "the starting bank cannot pay for the first ship"
        } else if self.reward == HaliteReward::Rank && setup.players.contains(&1) {
            "the reward `rank` needs at least two players"
        } else if self.view != View::Board && setup.ships.is_none() {
            "windows need a limit on ships"
        } else if setup.opponents.iter().any(|pool| pool.has_agent()) {
            "the agent cannot be an opponent here: use HaliteGames, or the parallel form"
        } else {
            return setup.check_seats(self.agents);
        };
        Err(Error::Invalid(fault.into()))
    }

    /// Whether each ship's action and reward are told. A lone ship's are the agent's own.
    pub(super) fn tells_deeds(&self) -> bool {
        self.view == View::Board || self.setup.ships != Some(1) || self.control.is_scripted()
    }
}

impl Control {
    pub(super) fn is_scripted(self) -> bool {
        matches!(self, Self::ScriptedMoves | Self::ScriptedScores)
    }

    /// The number of things that a ship can be told.
    pub(super) fn actions(self) -> usize {
        if self == Self::Economy { Action::ALL.len() } else { MOVES }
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
