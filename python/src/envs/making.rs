//! A batch of each game, from its options.

use std::time::Duration;

use gridwise_api::battleship::RuleOptions;
use gridwise_api::grid::TerrainOptions;
use gridwise_api::halite::{Rules, View};
use gridwise_battleship::Spread;
use gridwise_envs::{
    self as envs, Battleship, BattleshipOptions, BattleshipReward, Control, Format, GamesOptions,
    Halite, HaliteOptions, HaliteReward, Maze, MazeOptions, Setup,
};
use gridwise_grid::{Size, Stopwatch};
use pyo3::prelude::*;
use serde::Deserialize;

use super::batch::{Batch, Plan, Slow, run};
use super::games::Games;
use super::players::Lineup;
use crate::convert::Word;
use crate::error::Result;
use crate::keywords::Keywords;
use crate::wfc;

/// How long a call may take without listening for Ctrl-C.
const QUICK: Duration = Duration::from_millis(100);

/// The cells of the levels that one call may generate and still count as quick.
const QUICK_CELLS: usize = 1024;

/// The games of Halite that episodes are drawn from, and what is seen of them.
#[derive(Deserialize)]
pub(super) struct HaliteSetting {
    players: Vec<usize>,
    size: Vec<Size>,
    ships: Option<usize>,
    #[serde(flatten)]
    rules: Rules,
    #[serde(flatten)]
    view: View,
}

impl HaliteSetting {
    fn setup(&self, py: Python, lineup: &Lineup) -> Result<Setup> {
        Ok(Setup {
            players: self.players.clone(),
            sizes: self.size.clone(),
            opponents: lineup.pools()?,
            ships: self.ships,
            turn_limit: self.rules.turn_limit,
            constants: crate::host::short(py, |context| self.rules.constants(context))?,
        })
    }
}

/// How a game of Halite is posed to its agents.
#[derive(Deserialize)]
pub(super) struct Posing {
    agents: usize,
    board: bool,
    control: Control,
    reward: String,
}

#[pyfunction]
pub(super) fn halite(
    py: Python,
    setting: Keywords<HaliteSetting>,
    posing: Keywords<Posing>,
    format: Keywords<Format>,
    lineup: Lineup,
    plan: Plan,
) -> Result<Batch> {
    let (setting, Posing { agents, board, control, reward }) = (setting.0, posing.0);
    let options = HaliteOptions {
        setup: setting.setup(py, &lineup)?,
        agents,
        control,
        view: if board { envs::View::Board } else { envs::View::Windows(setting.view.radius) },
        channels: setting.view.channels()?.to_vec(),
        format: format.0,
        reward: reward.parse::<HaliteReward>()?,
    };
    Batch::new(Halite::new(options)?, plan, Slow::Nothing)
}

#[pyfunction]
pub(super) fn halite_games(
    py: Python,
    setting: Keywords<HaliteSetting>,
    scripted: bool,
    format: Keywords<Format>,
    lineup: Lineup,
    count: usize,
    threads: usize,
) -> Result<Games> {
    let (setup, channels) = (setting.0.setup(py, &lineup)?, setting.0.view.channels()?.to_vec());
    let options = GamesOptions { setup, scripted, channels, format: format.0, threads };
    Ok(Games(envs::Games::new(options, count)?.into()))
}

#[pyfunction(name = "battleship")]
pub(super) fn battleship_batch(
    py: Python,
    plan: Plan,
    rules: Keywords<RuleOptions>,
    layouts: Word<Spread>,
    odds: bool,
    reward: Word<BattleshipReward>,
    format: Keywords<Format>,
) -> Result<Batch> {
    let rules = rules.0.rules()?;
    if rules.salvo() > 1 {
        return Err(crate::error::Error::input("a step is one shot, so the rules cannot be Salvo"));
    }
    let options =
        BattleshipOptions { rules, layouts: layouts.0, odds, reward: reward.0, format: format.0 };
    // That counts the opening, and no later position takes much longer.
    let start = Stopwatch::start();
    let env = run(py, true, |budget| Battleship::new(options, budget))?;
    let is_slow = odds && start.elapsed().mul_f64(plan.games() as f64) > QUICK;
    Batch::new(env, plan, if is_slow { Slow::Everything } else { Slow::Nothing })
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
    format: Keywords<Format>,
    plan: Plan,
) -> Result<Batch> {
    let MazeSetting { size, radius, reward, terrain } = setting.0;
    let options = MazeOptions {
        size,
        terrain: terrain.rules(),
        radius,
        reward: reward.parse()?,
        format: format.0,
    };
    let maze = run(py, true, |budget| Maze::new(&source.0, &options, budget))?;
    Batch::new(maze, plan, Slow::Resets(QUICK_CELLS / size.area()))
}
