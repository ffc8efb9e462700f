//! Halite III, with agents in the first seats and built-in bots in the rest.
//!
//! A reset plays the first turn, in which each agent buys a ship, so that there is always a window
//! to see. A player is *out* once it is bankrupt, or, if it is an agent that cannot buy ships, once
//! its last has sunk. As in the contest, the game ends when fewer than two players are in.

mod fleet;
mod options;

use std::cmp::Reverse;
use std::sync::Arc;

use fleet::Fleet;
use gridwise_formats::Image;
use gridwise_grid::Budget;
use gridwise_halite::{Bot, Command, Game, MAX_PLAYERS, Observer, PlayerId};
use gridwise_network::bots;
pub use options::{HaliteOptions, HaliteReward};

use crate::error::check_range;
use crate::{Env, Error, Outcome, Report, Result, Spec};

/// The most slots in a fleet.
const MAX_SHIPS: usize = 1024;
/// The halite that makes a reward of 1.
const REWARD_UNIT: f64 = 1000.0;

/// A game of Halite in which each agent sees a window around each of its ships.
#[derive(Clone)]
pub struct Halite {
    options: Arc<HaliteOptions>,
    game: Game,
    agents: Vec<Agent>,
    opponents: Vec<Opponent>,
    /// For each player that is out, the turn on which it went.
    exits: Vec<Option<u32>>,
    commands: Vec<Vec<Command>>,
    observer: Observer,
}

#[derive(Clone)]
struct Agent {
    fleet: Fleet,
    /// What it is paid for the changes of.
    wealth: u64,
    /// Its place from 1, or 0 while it plays.
    rank: usize,
    outcome: Outcome,
}

struct Opponent(Box<dyn Bot>);

impl Halite {
    /// The environment, at the start of the episode of seed 0.
    pub fn new(options: HaliteOptions) -> Result<Self> {
        let players = options.players();
        check_range("the number of agents", options.agents, 1, MAX_PLAYERS)?;
        check_range("ships", options.ships, 1, MAX_SHIPS)?;
        if options.constants.initial_bank < options.constants.ship_cost {
            return Err(Error::Invalid("the starting bank cannot pay for the first ship".into()));
        }
        if options.reward == HaliteReward::Rank && players < 2 {
            return Err(Error::Invalid("the reward `rank` needs at least two players".into()));
        }
        let opponents = options.opponents.iter().map(|name| Opponent::named(name));
        let mut env = Self {
            game: options.game(0)?,
            agents: Vec::new(),
            opponents: opponents.collect::<Result<_>>()?,
            exits: vec![None; players],
            commands: vec![Vec::new(); players],
            observer: Observer::new(&options.channels, options.radius)?,
            options: Arc::new(options),
        };
        env.open().map(|()| env)
    }

    /// Plays the first turn of a new game.
    fn open(&mut self) -> Result<()> {
        let agent = |id| {
            let fleet = Fleet::new(id, &self.options);
            Agent { fleet, wealth: 0, rank: 0, outcome: Outcome::default() }
        };
        self.agents = (0..self.options.agents).map(agent).collect();
        self.exits.fill(None);
        self.commands[..self.agents.len()].fill(vec![Command::Spawn]);
        self.play_turn()?;
        if self.is_over() {
            let cause = "the game ends with its first turn: give it more turns, or more halite";
            return Err(Error::Invalid(cause.into()));
        }
        (0..self.agents.len()).for_each(|id| self.agents[id].wealth = self.wealth(id, false));
        Ok(())
    }

    /// Plays the agents' commands against those of the bots.
    fn play_turn(&mut self) -> Result<()> {
        let state = self.game.state();
        for (id, Opponent(bot)) in (self.agents.len()..).zip(&mut self.opponents) {
            let commands = &mut self.commands[id];
            commands.clear();
            if let Err(cause) = bot.try_play(state, id, commands) {
                return Err(Error::Opponent { bot: bot.name().into(), turn: state.turn(), cause });
            }
            // These keep their shipyard clear for the ship that they order, and would never unload
            // again if that did not come.
            let is_limited = !matches!(bot.name(), "captain" | "cnn");
            if is_limited && state.player(id).ships().len() >= self.options.ships {
                commands.retain(|&command| command != Command::Spawn);
            }
        }
        let events = self.game.step(&self.commands);
        self.agents.iter_mut().for_each(|agent| agent.fleet.track(events));

        let state = self.game.state();
        for (id, (player, exit)) in state.players().iter().zip(&mut self.exits).enumerate() {
            let may_buy = self.options.economy || id >= self.agents.len();
            let can_buy = may_buy && player.bank() >= state.constants().ship_cost.into();
            if player.ships().is_empty() && !can_buy {
                exit.get_or_insert(state.turn());
            }
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        let players_in = self.exits.iter().filter(|exit| exit.is_none()).count();
        self.game.is_over() || players_in < self.exits.len().min(2)
    }

    /// Works out what the last turn meant for an agent that played in it.
    fn pay(&mut self, id: PlayerId) {
        let terminated = self.exits[id].is_some() || self.is_over();
        let wealth = self.wealth(id, terminated);
        let rank = if terminated { self.rank(id) } else { 0 };
        let agent = &mut self.agents[id];
        let reward = match self.options.reward {
            HaliteReward::Rank if !terminated => 0.0,
            HaliteReward::Rank => 1.0 - 2.0 * (rank - 1) as f64 / (self.exits.len() - 1) as f64,
            _ => (wealth as f64 - agent.wealth as f64) / REWARD_UNIT,
        };
        (agent.wealth, agent.rank) = (wealth, rank);
        agent.outcome = Outcome { reward, terminated, truncated: false };
    }

    fn wealth(&self, id: PlayerId, is_final: bool) -> u64 {
        let counts_cargo = self.options.reward == HaliteReward::Cargo && !is_final;
        self.game.state().player(id).bank() + if counts_cargo { self.cargo(id) } else { 0 }
    }

    fn cargo(&self, id: PlayerId) -> u64 {
        self.game.state().player(id).ships().iter().map(|ship| u64::from(ship.cargo)).sum()
    }

    /// Whoever stays in longer is ahead, and the contest's ranking settles the rest.
    fn rank(&self, id: PlayerId) -> usize {
        let statistics = self.game.statistics();
        let merit = |id: usize| (self.exits[id].unwrap_or(u32::MAX), Reverse(statistics[id].rank));
        1 + (0..self.exits.len()).filter(|&other| merit(other) > merit(id)).count()
    }
}

impl Env for Halite {
    fn spec(&self) -> Spec {
        let ([rows, columns, _], ships) = (self.observer.shape(), self.options.ships);
        Spec {
            agents: self.agents.len(),
            shape: if ships == 1 { vec![rows, columns] } else { vec![ships, rows, columns] },
            layers: self.options.layers(self.game.state()),
            choices: self.options.choices(),
        }
    }

    fn reset(&mut self, seed: u64, _: &Budget) -> Result<()> {
        self.game = self.options.game(seed)?;
        self.open()
    }

    fn step(&mut self, actions: &[u16]) -> Result<()> {
        let actions = actions.chunks_exact(actions.len() / self.agents.len());
        for ((agent, actions), commands) in self.agents.iter().zip(actions).zip(&mut self.commands)
        {
            commands.clear();
            if !agent.outcome.terminated {
                agent.fleet.command(self.game.state(), actions, commands);
            }
        }
        self.play_turn()?;
        for id in 0..self.agents.len() {
            match self.agents[id].outcome.terminated {
                true => self.agents[id].outcome.reward = 0.0,
                false => self.pay(id),
            }
        }
        Ok(())
    }

    fn outcome(&self, agent: usize) -> Outcome {
        self.agents[agent].outcome
    }

    fn observe(&mut self, agent: usize, values: &mut [f32], _: &Budget) -> Result<()> {
        let state = self.game.state();
        self.observer.fill_slots(state, agent, self.agents[agent].fleet.ships(state), values);
        Ok(())
    }

    fn mask(&self, agent: usize, mask: &mut Vec<bool>) {
        self.agents[agent].fleet.mask(self.game.state(), mask);
    }

    fn report(&self, agent: usize, report: &mut Report) {
        let (state, Agent { fleet, rank, .. }) = (self.game.state(), &self.agents[agent]);
        report.whole("turn", state.turn().into());
        report.whole("bank", state.player(agent).bank() as i64);
        report.whole("cargo", self.cargo(agent) as i64);
        report.whole("rank", *rank as i64);
        report.list("ships", fleet.ids().iter().map(|id| id.map_or(-1, i64::from)));
    }

    fn frame(&self) -> Result<Image> {
        let agents = (0..self.agents.len()).map(|id| format!("player_{id}"));
        let names: Vec<_> = agents.chain(self.options.opponents.iter().cloned()).collect();
        Ok(gridwise_render::halite::frame(self.game.state(), &names)?)
    }

    fn duplicate(&self) -> Box<dyn Env> {
        Box::new(self.clone())
    }
}

impl Opponent {
    fn named(name: &str) -> Result<Self> {
        Ok(Self(bots::by_name(name)?))
    }
}

/// Built-in bots decide from the state alone, so a fresh one is as good as a copy.
impl Clone for Opponent {
    fn clone(&self) -> Self {
        Self::named(self.0.name()).expect("a built-in bot has the name that made it")
    }
}

#[cfg(test)]
mod tests {
    use gridwise_halite::State;

    use super::*;

    struct Broken;

    impl Bot for Broken {
        fn name(&self) -> &str {
            "broken"
        }

        fn play(&mut self, _: &State, _: PlayerId, _: &mut Vec<Command>) {}

        fn try_play(&mut self, _: &State, _: PlayerId, _: &mut Vec<Command>) -> Result<(), String> {
            Err("the model scores a move as NaN".into())
        }
    }

    #[test]
    fn an_opponent_that_fails_is_an_error() {
        let mut env = Halite::new(HaliteOptions::default()).unwrap();
        env.opponents[0] = Opponent(Box::new(Broken));
        assert_eq!(
            env.step(&[4]).unwrap_err().to_string(),
            "the opponent `broken` failed on turn 2: the model scores a move as NaN"
        );
    }
}
