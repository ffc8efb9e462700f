//! A batch of each game, from its options.

use gridwise_api::battleship::RuleOptions;
use gridwise_battleship::Spread;
use gridwise_envs::{
    Battleship, BattleshipOptions, BattleshipReward, Halite, HaliteOptions, HaliteReward, Maze,
    MazeOptions, MazeReward,
};
use gridwise_grid::Size;
use gridwise_halite::Channel;
use gridwise_halite_io::Greeting;
use pyo3::prelude::*;

use super::batch::{Batch, Plan, Slow, run};
use crate::convert::Word;
use crate::error::{Error, Result};
use crate::keywords::Keywords;
use crate::{grid, wfc};

/// From the dataclass `gridwise.envs._halite.Setting`.
#[derive(FromPyObject)]
pub(super) struct HaliteSetting {
    agents: usize,
    opponents: Vec<String>,
    ships: usize,
    economy: bool,
    game: GameSetup,
    channels: Vec<String>,
    radius: u32,
    reward: String,
}

#[derive(FromPyObject)]
struct GameSetup {
    size: Option<(u32, u32)>,
    turn_limit: Option<u32>,
    constants: String,
}

#[pyfunction]
pub(super) fn halite(plan: Plan, setting: HaliteSetting) -> Result<Batch> {
    let HaliteSetting { agents, opponents, ships, economy, game, radius, .. } = setting;
    let refusal = || Error::input("size must be (width, height): every episode has the same");
    let (width, height) = game.size.ok_or_else(refusal)?;
    let channels = setting.channels.iter().map(|name| name.parse::<Channel>());
    let options = HaliteOptions {
        agents,
        opponents,
        ships,
        economy,
        size: Size::new(width, height)?,
        turn_limit: game.turn_limit,
        constants: Greeting::from_json(&game.constants)?.constants,
        channels: channels.collect::<Result<_, _>>()?,
        radius,
        reward: setting.reward.parse::<HaliteReward>()?,
    };
    Batch::new(Halite::new(options)?, plan, Slow::Nothing)
}

#[pyfunction(name = "battleship")]
pub(super) fn battleship_batch(
    py: Python,
    plan: Plan,
    rules: Keywords<RuleOptions>,
    layouts: Word<Spread>,
    odds: bool,
    reward: Word<BattleshipReward>,
) -> Result<Batch> {
    let options =
        BattleshipOptions { rules: rules.0.rules()?, layouts: layouts.0, odds, reward: reward.0 };
    let env = run(py, true, |budget| Battleship::new(options, budget))?;
    Batch::new(env, plan, if odds { Slow::Everything } else { Slow::Nothing })
}

#[pyfunction]
pub(super) fn maze(
    py: Python,
    plan: Plan,
    source: &wfc::Source,
    size: (u32, u32),
    terrain: grid::Rules,
    radius: usize,
    reward: Word<MazeReward>,
) -> Result<Batch> {
    let (size, terrain) = (Size::new(size.0, size.1)?, terrain.get());
    let options = MazeOptions { size, terrain, radius, reward: reward.0 };
    Batch::new(run(py, true, |budget| Maze::new(&source.0, &options, budget))?, plan, Slow::Resets)
}
