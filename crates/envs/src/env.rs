//! What a game must do to be an environment.

use gridwise_formats::Image;
use gridwise_grid::Budget;

use crate::{Report, Result};

/// A game for one or more agents, which always holds an episode.
///
/// An episode must follow from its seed and its actions alone, because they are all that is saved.
/// A [`Batch`](crate::Batch) checks every argument against the [`Spec`] first.
pub trait Env: Send {
    /// What its agents see and can do.
    fn spec(&self) -> Spec;

    /// Starts the episode that has this seed.
    fn reset(&mut self, seed: u64, budget: &Budget) -> Result<()>;

    /// Plays a step, in which each agent in turn has a number for each of the spec's choices.
    fn step(&mut self, actions: &[u16]) -> Result<()>;

    /// What the last step meant for an agent.
    fn outcome(&self, agent: usize) -> Outcome;

    /// Writes every value of an agent's observation.
    fn observe(&mut self, agent: usize, values: &mut [f32], budget: &Budget) -> Result<()>;

    /// Adds, for each number of each choice, whether it would have an effect.
    fn mask(&self, agent: usize, mask: &mut Vec<bool>);

    /// Adds the facts about an agent that are not for its policy. They are the same on every step.
    fn report(&self, agent: usize, report: &mut Report);

    /// A picture of the game, whose size does not change.
    fn frame(&self) -> Result<Image>;

    /// A copy that goes its own way.
    fn duplicate(&self) -> Box<dyn Env>;
}

/// What each agent of an environment sees and can do.
#[derive(Clone, Debug, PartialEq)]
pub struct Spec {
    /// The number of agents.
    pub agents: usize,
    /// The axes of an observation before the last, which has the `layers`.
    pub shape: Vec<usize>,
    /// The channels of an observation.
    pub layers: Vec<Layer>,
    /// An action has a number below each of these.
    pub choices: Vec<u16>,
}

impl Spec {
    /// The number of values in one agent's observation.
    pub fn observation_len(&self) -> usize {
        self.shape.iter().product::<usize>() * self.layers.len()
    }
}

/// One channel of an observation.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// Its name.
    pub name: String,
    /// No value is below this.
    pub least: f32,
    /// No value is above this.
    pub most: f32,
}

impl Layer {
    /// A channel of values from 0 to 1.
    pub(crate) fn unit(name: impl Into<String>) -> Self {
        Self { name: name.into(), least: 0.0, most: 1.0 }
    }
}

/// What a step meant for one agent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    /// Its reward.
    pub reward: f64,
    /// Whether its episode has ended by the rules of the game.
    pub terminated: bool,
    /// Whether its episode has reached the batch's limit on steps. A game leaves this false.
    pub truncated: bool,
}
