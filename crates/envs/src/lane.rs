//! One environment of a batch, with its place in a chain of episodes.

use gridwise_grid::{Budget, Rng};

use crate::{Env, Outcome, Result};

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

/// All that it takes to bring an episode back.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Episode {
    /// Its seed.
    pub seed: u64,
    /// The actions of every step so far, one step after another.
    pub actions: Vec<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// It was never reset, or a call failed halfway.
    Idle,
    Running,
    Over,
}

pub(crate) struct Lane {
    pub(crate) env: Box<dyn Env>,
    pub(crate) episode: Episode,
    pub(crate) phase: Phase,
    agents: usize,
    steps: u64,
    truncated: bool,
}

impl Lane {
    pub(crate) fn new(env: Box<dyn Env>, agents: usize) -> Self {
        let (episode, phase) = (Episode::default(), Phase::Idle);
        Self { env, episode, phase, agents, steps: 0, truncated: false }
    }

    pub(crate) fn restart(&mut self, restart: Restart, budget: &Budget) -> Result<()> {
        let seed = match restart {
            Restart::Keep => return Ok(()),
            Restart::Next => Rng::item_seed(self.episode.seed, 0),
            Restart::Seed(seed) => seed,
        };
        budget.meter().check()?;
        self.episode.seed = seed & SEED_BITS;
        self.episode.actions.clear();
        (self.phase, self.steps, self.truncated) = (Phase::Running, 0, false);
        self.env.reset(self.episode.seed, budget)
    }

    pub(crate) fn step(&mut self, actions: &[u16], step_limit: Option<u64>) -> Result<()> {
        self.env.step(actions)?;
        self.episode.actions.extend_from_slice(actions);
        self.steps += 1;
        self.truncated = step_limit.is_some_and(|limit| self.steps >= limit);
        if self.truncated || self.outcomes().all(|outcome| outcome.terminated) {
            self.phase = Phase::Over;
        }
        Ok(())
    }

    pub(crate) fn observe(&mut self, values: &mut [f32], budget: &Budget) -> Result<()> {
        let mut parts = values.chunks_exact_mut(values.len() / self.agents).enumerate();
        parts.try_for_each(|(agent, values)| self.env.observe(agent, values, budget))
    }

    pub(crate) fn outcomes(&self) -> impl Iterator<Item = Outcome> {
        let truncated = self.truncated;
        (0..self.agents).map(move |agent| Outcome { truncated, ..self.env.outcome(agent) })
    }
}

impl Clone for Lane {
    fn clone(&self) -> Self {
        Self { env: self.env.duplicate(), episode: self.episode.clone(), ..*self }
    }
}
