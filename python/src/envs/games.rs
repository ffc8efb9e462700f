//! A batch of each game, from its options.

use gridwise_api::battleship::RuleOptions;
use gridwise_api::grid::TerrainOptions;
use gridwise_api::halite::{Rules, View};
use gridwise_battleship::Spread;
use gridwise_envs::{
    Battleship, BattleshipOptions, BattleshipReward, Halite, HaliteOptions, HaliteReward, Maze,
    MazeOptions,
};
use gridwise_grid::Size;
use pyo3::prelude::*;
use serde::Deserialize;

use super::batch::{Batch, Plan, Slow, run};
use crate::convert::Word;
use crate::error::Result;
use crate::keywords::Keywords;
use crate::wfc;

/// How a game of Halite is posed.
#[derive(Deserialize)]
pub(super) struct HaliteSetting {
    agents: usize,
    opponents: Vec<String>,
    ships: usize,
    economy: bool,
    size: Size,
    reward: String,
    #[serde(flatten)]
    rules: Rules,
    #[serde(flatten)]
    view: View,
}

#[pyfunction]
pub(super) fn halite(py: Python, setting: Keywords<HaliteSetting>, plan: Plan) -> Result<Batch> {
    let HaliteSetting { agents, opponents, ships, economy, size, reward, rules, view } = setting.0;
    let options = HaliteOptions {
        agents,
        opponents,
        ships,
        economy,
        size,
        turn_limit: rules.turn_limit,
        constants: crate::host::short(py, |context| rules.constants(context))?,
        channels: view.channels()?.to_vec(),
        radius: view.radius,
        reward: reward.parse::<HaliteReward>()?,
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
    let rules = rules.0.rules()?;
    if rules.salvo() > 1 {
        return Err(crate::error::Error::input("a step is one shot, so the rules cannot be Salvo"));
    }
    let options = BattleshipOptions { rules, layouts: layouts.0, odds, reward: reward.0 };
    let env = run(py, true, |budget| Battleship::new(options, budget))?;
    Batch::new(env, plan, if odds { Slow::Everything } else { Slow::Nothing })
}

/// How a maze is posed.
#[derive(Deserialize)]
pub(super) struct MazeSetting {
    size: Size,
    radius: usize,
    reward: String,
    #[serde(flatten)]
    terrain: TerrainOptions,
}

#[pyfunction]
pub(super) fn maze(
    py: Python,
    source: &wfc::Source,
    setting: Keywords<MazeSetting>,
    plan: Plan,
) -> Result<Batch> {
    let MazeSetting { size, radius, reward, terrain } = setting.0;
    let options = MazeOptions { size, terrain: terrain.rules(), radius, reward: reward.parse()? };
    Batch::new(run(py, true, |budget| Maze::new(&source.0, &options, budget))?, plan, Slow::Resets)
}
