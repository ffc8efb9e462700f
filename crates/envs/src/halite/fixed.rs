//! Halite with agents in the first seats, whose observations and actions never change shape.
//!
//! A reset plays the first turn, in which each agent buys a ship, so that there is one to see.

use std::sync::Arc;

use gridwise_formats::Image;
use gridwise_grid::{Budget, Size};
use gridwise_halite::bots::Steward;
use gridwise_halite::{Action, Command, Game, PlayerId, State};
use serde::{Deserialize, Serialize};

use super::eyes::{self, Eyes};
use super::fleet::Fleet;
use super::orders::{self, MOVES};
use super::{
    Control, Deed, HaliteOptions, HaliteReward, Pool, REWARD_UNIT, Samples, SavedTable, Table, View,
};
use crate::env::Env;
use crate::snapshot::{Progress, foreign};
use crate::{Actions, Buffer, Error, Layer, Outcome, Report, Result, Spec};

/// A game of Halite in which each agent sees the board, or a window around each of its ships.
pub struct Halite {
    setting: Arc<Setting>,
    table: Table,
    agents: Vec<Agent>,
    eyes: Eyes,
    steward: Steward,
}

/// What all episodes share.
#[derive(Clone)]
pub(crate) struct Setting {
    options: HaliteOptions,
    layers: Vec<Layer>,
    /// The rectangle that holds a board of any of the sizes.
    frame: Size,
}

#[derive(Clone, Serialize, Deserialize)]
struct Agent {
    fleet: Fleet,
    /// What it is paid for the changes of.
    wealth: u64,
    /// Its place from 1, or 0 while it plays.
    rank: usize,
    outcome: Outcome,
    /// What its ships did in the last step, and the entries that they had in it.
    deeds: Vec<Deed>,
    entries: Vec<usize>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Saved {
    pub(crate) table: SavedTable,
    agents: Vec<Agent>,
    reward: HaliteReward,
}

impl Halite {
    /// The environment. It fails if some episode could not be played with these options.
    pub fn new(options: HaliteOptions) -> Result<Self> {
        let HaliteOptions { setup, channels, .. } = &options;
        let games = setup.check(options.agents)?;
        options.check()?;
        let radius = if let View::Windows(radius) = options.view { radius } else { 0 };
        let (eyes, steward) =
            (Eyes::new(channels, radius, options.format)?, Steward::new(setup.ships));
        let (layers, frame) = (eyes::layers(channels, &games), setup.frame()?);
        // Opponents are not asked until there is an episode, so agents play this trial's every seat.
        let players = games[0].state().players().len();
        let table = Table::new(games[0].clone(), setup.lineup(0, players, players));
        let setting = Arc::new(Setting { options, layers, frame });
        let mut env = Self { setting, table, agents: Vec::new(), eyes, steward };
        env.open().map(|()| env)
    }

    /// What the players see now.
    pub fn state(&self) -> &State {
        self.table.state()
    }

    /// The name of whoever has each seat after the agents.
    pub fn opponents(&self) -> impl Iterator<Item = &str> {
        self.table.players().skip(self.agents.len()).map(|player| player.name())
    }

    /// The axes of the whole board from each agent's side, and its values.
    pub fn overview(&self) -> Result<([usize; 4], Samples)> {
        let Setting { options, frame, .. } = &*self.setting;
        let ([first, second, third], agents) = (self.eyes.board_shape(*frame), self.agents.len());
        let mut values = Samples::zeros(options.format, agents * first * second * third);
        for (seat, out) in values.buffer().chunks(first * second * third).enumerate() {
            self.eyes.board(self.state(), seat, *frame, out)?;
        }
        Ok(([agents, first, second, third], values))
    }

    /// The setting with other opponents, for every copy to [`adopt`](Self::adopt).
    pub(crate) fn with_opponents(&self, opponents: Vec<Pool>) -> Result<Arc<Setting>> {
        let mut setting = Setting::clone(&self.setting);
        setting.options.setup.opponents = opponents;
        setting.options.check().map(|()| Arc::new(setting))
    }

    pub(crate) fn adopt(&mut self, setting: &Arc<Setting>) {
        self.setting = setting.clone();
    }

    /// A copy whose episode starts from `state`, against the opponents that `seed` draws.
    pub(crate) fn starting_from(&self, state: &State, seed: u64) -> Result<Self> {
        self.check_fit(state)?;
        let HaliteOptions { setup, agents, control, .. } = &self.setting.options;
        let lineup = setup.lineup(seed, *agents, state.players().len());
        let mut env = self.at(Table::new(Game::from_state(state.clone()), lineup), Vec::new());
        env.table.note_exits(*control != Control::Moves);
        if let Some(seat) = (0..*agents).find(|&seat| env.table.is_done(seat)) {
            return Err(Error::Invalid(format!(
                "in that state the game is over for player {seat}"
            )));
        }
        env.seat_agents();
        Ok(env)
    }

    fn at(&self, table: Table, agents: Vec<Agent>) -> Self {
        let steward = Steward::new(self.setting.options.setup.ships);
        Self { setting: self.setting.clone(), table, agents, eyes: self.eyes.clone(), steward }
    }

    /// Checks that the spaces hold the observations and actions of a game from `state`.
    fn check_fit(&self, state: &State) -> Result<()> {
        let Setting { options: HaliteOptions { setup, agents, channels, .. }, layers, .. } =
            &*self.setting;
        let (size, players) = (state.size(), state.players().len());
        let fleets = state.players().iter().take(*agents).map(|player| player.ships().len());
        let ships = fleets.max().unwrap_or(0);
        let mut bounds = channels.iter().zip(layers);
        let fault = if !setup.sizes.contains(&size) {
            format!("a size of {size}")
        } else if !setup.players.contains(&players) {
            format!("{players} players")
        } else if setup.ships.is_some_and(|most| ships > most) {
            format!("an agent with {ships} ships")
        } else if let Some((channel, _)) =
            bounds.find(|(it, layer)| *it.bounds(state).end() > layer.most)
        {
            format!("rules that allow more `{channel}`")
        } else {
            return Ok(());
        };
        Err(Error::Invalid(format!(
            "the state has {fault}, which this environment was not made for"
        )))
    }

    /// Plays the first turn of a new game.
    fn open(&mut self) -> Result<()> {
        let HaliteOptions { setup, control, .. } = &self.setting.options;
        for seat in self.table.agents().collect::<Vec<_>>() {
            let turn = self.table.turn(seat);
            match control.is_scripted() {
                true => self.steward.command(turn.state, seat, &[], turn.commands),
                false => turn.commands.push(Command::Spawn),
            }
        }
        self.table.ask_opponents(setup.ships)?;
        self.table.play_turn(*control != Control::Moves);
        if self.table.is_over() {
            let cause = "the game ends with its first turn: give it more turns, or more halite";
            return Err(Error::Invalid(cause.into()));
        }
        self.seat_agents();
        Ok(())
    }

    fn seat_agents(&mut self) {
        let Setting { options, frame, .. } = &*self.setting;
        let agent = |seat| Agent {
            fleet: match (options.view, options.setup.ships) {
                (View::Windows(_), Some(slots)) => {
                    Fleet::slots(slots, self.state().player(seat).ships())
                }
                _ => Fleet::Cells(*frame),
            },
            wealth: self.wealth(seat, false),
            rank: 0,
            outcome: Outcome::default(),
            deeds: Vec::new(),
            entries: Vec::new(),
        };
        self.agents = (0..options.agents).map(agent).collect();
    }

    /// Turns an agent's actions into its commands for the coming turn.
    fn command(&mut self, seat: PlayerId, actions: Actions<u16>) {
        let (options, agent) = (&self.setting.options, &mut self.agents[seat]);
        let (turn, fleet) = (self.table.turn(seat), &agent.fleet);
        if options.tells_deeds() {
            let ships = turn.state.player(seat).ships().iter();
            agent.entries = ships.map(|ship| fleet.entry(ship).expect("each has one")).collect();
        }
        if options.control.is_scripted() {
            orders::scripted(turn, &mut self.steward, actions, agent.entries.iter().copied());
        } else {
            let ships = fleet.ships(turn.state, seat).enumerate();
            let ships =
                ships.filter_map(|(at, ship)| Some((ship?, Action::ALL[actions.choice(at)])));
            let bought =
                (options.control == Control::Economy).then(|| actions.choice(fleet.len()) == 1);
            orders::by_hand(turn, ships, bought, options.setup.ships);
        }
        if options.tells_deeds() {
            agent.deeds = Deed::planned(&self.table, seat);
        }
    }

    /// Works out what the last turn meant for an agent that played in it.
    fn pay(&mut self, seat: PlayerId) {
        let terminated = self.table.is_done(seat);
        let (wealth, players) = (self.wealth(seat, terminated), self.state().players().len());
        let rank = if terminated { self.table.ranks()[seat] } else { 0 };
        let agent = &mut self.agents[seat];
        let reward = match self.setting.options.reward {
            HaliteReward::Rank if !terminated => 0.0,
            HaliteReward::Rank => 1.0 - 2.0 * (rank - 1) as f64 / (players - 1) as f64,
            _ => (wealth as f64 - agent.wealth as f64) / REWARD_UNIT,
        };
        (agent.wealth, agent.rank) = (wealth, rank);
        agent.outcome = Outcome { reward, terminated, truncated: false };
        agent.fleet.track(seat, self.table.game().events());
        if !agent.deeds.is_empty() {
            Deed::settle(&mut agent.deeds, &self.table);
        }
    }

    fn wealth(&self, seat: PlayerId, is_final: bool) -> u64 {
        let counts_cargo = self.setting.options.reward == HaliteReward::Cargo && !is_final;
        self.state().player(seat).bank() + if counts_cargo { self.cargo(seat) } else { 0 }
    }

    fn cargo(&self, seat: PlayerId) -> u64 {
        self.state().player(seat).ships().iter().map(|ship| u64::from(ship.cargo)).sum()
    }
}

impl Env for Halite {
    fn spec(&self) -> Spec {
        let Setting { options, layers, frame } = &*self.setting;
        let (entries, format) = (self.agents[0].fleet.len(), options.format);
        let (shape, axes) = match options.view {
            View::Board => {
                let axes = vec![frame.height() as usize, frame.width() as usize];
                (self.eyes.board_shape(*frame).into(), axes)
            }
            View::Windows(radius) => {
                let (side, slots) =
                    (2 * radius as usize + 1, Vec::from_iter((entries > 1).then_some(entries)));
                ([&slots[..], &format.shape(side, side, layers.len())].concat(), slots)
            }
        };
        let moves = std::iter::repeat_n(options.control.actions() as u16, entries);
        Spec {
            agents: self.agents.len(),
            shape,
            layers: layers.clone(),
            format,
            choices: moves.chain((options.control == Control::Economy).then_some(2)).collect(),
            scores: (options.control == Control::ScriptedScores)
                .then(|| [axes, vec![MOVES]].concat()),
        }
    }

    fn reset(&mut self, seed: u64, _: &Budget) -> Result<()> {
        let HaliteOptions { setup, agents, .. } = &self.setting.options;
        let game = setup.game(seed)?;
        let lineup = setup.lineup(seed, *agents, game.state().players().len());
        self.table = Table::new(game, lineup);
        self.eyes.forget();
        self.open()
    }

    fn shared_table(&mut self) -> Option<&mut Table> {
        self.table.has_shared_opponent().then_some(&mut self.table)
    }

    fn step(&mut self, actions: Actions<u16>) -> Result<()> {
        let (agents, each) = (self.agents.len(), actions.len() / self.agents.len());
        for seat in 0..agents {
            if !self.agents[seat].outcome.terminated {
                self.command(seat, actions.part(seat, each));
            }
        }
        let HaliteOptions { setup, control, .. } = &self.setting.options;
        self.table.ask_opponents(setup.ships)?;
        self.table.play_turn(*control != Control::Moves);
        for seat in 0..agents {
            match &mut self.agents[seat] {
                Agent { outcome, deeds, .. } if outcome.terminated => {
                    outcome.reward = 0.0;
                    deeds.clear();
                }
                _ => self.pay(seat),
            }
        }
        Ok(())
    }

    fn outcome(&self, agent: usize) -> Outcome {
        self.agents[agent].outcome
    }

    fn observe(&mut self, agent: usize, values: Buffer, _: &Budget) -> Result<()> {
        let (game, fleet) = (self.table.game(), &self.agents[agent].fleet);
        match fleet {
            Fleet::Cells(frame) => self.eyes.board(game.state(), agent, *frame, values)?,
            Fleet::Slots(_) => {
                self.eyes.windows(game, agent, fleet.ships(game.state(), agent), values)
            }
        }
        Ok(())
    }

    fn mask(&self, agent: usize, mask: &mut Vec<bool>) {
        let (state, HaliteOptions { setup, control, .. }) = (self.state(), &self.setting.options);
        for ship in self.agents[agent].fleet.ships(state, agent) {
            orders::mask(state, ship, control.actions(), mask);
        }
        if *control == Control::Economy {
            mask.extend([true, orders::can_spawn(state, agent, setup.ships)]);
        }
    }

    fn report(&self, agent: usize, report: &mut Report) {
        let (state, Agent { fleet, rank, deeds, entries, .. }) =
            (self.state(), &self.agents[agent]);
        report.whole("turn", state.turn().into());
        report.whole("bank", state.player(agent).bank() as i64);
        report.whole("cargo", self.cargo(agent) as i64);
        report.whole("rank", *rank as i64);
        report.list(
            "ships",
            fleet.ships(state, agent).map(|it| it.map_or(-1, |ship| ship.id.into())),
        );
        if let Fleet::Cells(_) = fleet {
            report.list("size", [state.size().width().into(), state.size().height().into()]);
        }
        if self.setting.options.tells_deeds() {
            let (mut actions, mut rewards) = (vec![-1; fleet.len()], vec![0.0; fleet.len()]);
            for (deed, &entry) in deeds.iter().zip(entries) {
                (actions[entry], rewards[entry]) = (deed.action.index() as i64, deed.reward());
            }
            report.list("ship_actions", actions);
            report.reals("ship_rewards", rewards);
        }
    }

    fn frame(&self) -> Result<Image> {
        let agents = (0..self.agents.len()).map(|id| format!("player_{id}"));
        let names: Vec<_> = agents.chain(self.opponents().map(String::from)).collect();
        Ok(gridwise_render::halite::frame(self.state(), &names)?)
    }

    fn save(&self) -> Progress {
        let (table, reward) = (self.table.save(), self.setting.options.reward);
        Progress::Halite(Box::new(Saved { table, agents: self.agents.clone(), reward }))
    }

    fn load(&self, _: u64, progress: &Progress, _: &Budget) -> Result<Box<dyn Env>> {
        let Progress::Halite(saved) = progress else { return Err(foreign()) };
        let env = self.at(Table::load(&saved.table)?, saved.agents.clone());
        env.check_fit(env.state())?;
        let fits = |(seat, agent): (usize, &Agent)| {
            let (fleet, ships) = (&agent.fleet, env.state().player(seat).ships());
            fleet.is_like(&self.agents[0].fleet)
                && agent.entries.iter().all(|&entry| entry < fleet.len())
                && ships.iter().all(|ship| fleet.entry(ship).is_some())
        };
        let is_alike = env.agents.len() == self.agents.len()
            && saved.reward == self.setting.options.reward
            && env.agents.iter().enumerate().all(fits);
        if is_alike { Ok(Box::new(env)) } else { Err(foreign()) }
    }

    fn duplicate(&self) -> Box<dyn Env> {
        Box::new(self.at(self.table.clone(), self.agents.clone()))
    }
}
