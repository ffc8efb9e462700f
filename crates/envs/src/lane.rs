//! One environment of a batch, with its place in a chain of episodes.

use gridwise_grid::{Budget, Rng};
use serde::{Deserialize, Serialize};

use crate::env::Env;
use crate::halite::Table;
use crate::snapshot::Episode;
use crate::{Actions, Buffer, Outcome, Result};

/// Seeds have 63 bits, so that they fit a signed integer.
const SEED_BITS: u64 = u64::MAX >> 1;

/// What a reset does to one environment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restart {
    /// Nothing.
    Keep,
    /// Starts the next episode, whose seed follows from that of the last.
    Next,
    /// Starts the episode that has this seed. Its highest bit is dropped.
    Seed(u64),
}

/// Which episode a game is in, and how far.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Clock {
    pub(crate) seed: u64,
    pub(crate) phase: Phase,
    steps: u64,
    truncated: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Phase {
    /// It was never reset, or a call failed halfway.
    #[default]
    Idle,
    Running,
    Over,
}

impl Clock {
    /// That of the episode which `restart` begins.
    pub(crate) fn restarted(self, restart: Restart) -> Self {
        let seed = match restart {
            Restart::Keep => return self,
            Restart::Next => Rng::item_seed(self.seed, 0),
            Restart::Seed(seed) => seed,
        };
        Self { seed: seed & SEED_BITS, phase: Phase::Running, ..Self::default() }
    }
}

pub(crate) struct Lane {
    env: Box<dyn Env>,
    pub(crate) clock: Clock,
    agents: usize,
    /// Kept here, so that a pass over lanes that share no table stays out of their games' memory.
    shares_table: bool,
}

impl Lane {
    pub(crate) fn new(mut env: Box<dyn Env>, agents: usize, clock: Clock) -> Self {
        Self { shares_table: env.shared_table().is_some(), env, clock, agents }
    }

    pub(crate) fn env(&self) -> &dyn Env {
        &*self.env
    }

    pub(crate) fn env_mut(&mut self) -> &mut dyn Env {
        &mut *self.env
    }

    pub(crate) fn restart(&mut self, restart: Restart, budget: &Budget) -> Result<()> {
        budget.meter().check()?;
        self.clock = self.clock.restarted(restart);
        self.env.reset(self.clock.seed, budget)?;
        self.shares_table = self.env.shared_table().is_some();
        Ok(())
    }

    /// Its seats, if it is about to play a turn for which opponents are asked in batches.
    pub(crate) fn shared_table(&mut self) -> Option<&mut Table> {
        let waits = self.shares_table && self.clock.phase == Phase::Running;
        if waits { self.env.shared_table() } else { None }
    }

    pub(crate) fn step(&mut self, actions: Actions<u16>, step_limit: Option<u64>) -> Result<()> {
        self.env.step(actions)?;
        self.clock.steps += 1;
        self.clock.truncated = step_limit.is_some_and(|limit| self.clock.steps >= limit);
        if self.clock.truncated || self.outcomes().all(|outcome| outcome.terminated) {
            self.clock.phase = Phase::Over;
        }
        Ok(())
    }

    pub(crate) fn observe(&mut self, values: Buffer, budget: &Budget) -> Result<()> {
        if self.agents == 1 {
            return self.env.observe(0, values, budget);
        }
        let each = values.len() / self.agents;
        let mut parts = values.chunks(each).enumerate();
        parts.try_for_each(|(agent, values)| self.env.observe(agent, values, budget))
    }

    pub(crate) fn outcomes(&self) -> impl Iterator<Item = Outcome> {
        let truncated = self.clock.truncated;
        (0..self.agents).map(move |agent| Outcome { truncated, ..self.env.outcome(agent) })
    }

    pub(crate) fn save(&self) -> Option<Episode> {
        let has_begun = self.clock.phase != Phase::Idle;
        has_begun.then(|| Episode { clock: self.clock, progress: self.env.save() })
    }

    pub(crate) fn load(&self, episode: Option<&Episode>, budget: &Budget) -> Result<Self> {
        let Some(Episode { clock, progress }) = episode else {
            return Ok(Self::new(self.env.duplicate(), self.agents, Clock::default()));
        };
        Ok(Self::new(self.env.load(clock.seed, progress, budget)?, self.agents, *clock))
    }
}

impl Clone for Lane {
    fn clone(&self) -> Self {
        Self { env: self.env.duplicate(), ..*self }
    }
}
