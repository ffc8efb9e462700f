//! What a game must do to be an environment.

use std::any::Any;

use gridwise_formats::Image;
use gridwise_grid::Budget;
use serde::{Deserialize, Serialize};

use crate::halite::Table;
use crate::snapshot::Progress;
use crate::{Buffer, Format, Layer, Report, Result};

/// A game for one or more agents. A [`Batch`](crate::Batch) resets it before any other use, and
/// checks every argument against the [`Spec`] first.
pub(crate) trait Env: Any + Send {
    /// What its agents see and can do.
    fn spec(&self) -> Spec;

    /// Starts the episode that has this seed.
    fn reset(&mut self, seed: u64, budget: &Budget) -> Result<()>;

    /// Its seats, if some of this episode's opponents are asked about many games at once.
    fn shared_table(&mut self) -> Option<&mut Table> {
        None
    }

    /// Plays a step, with the actions of each agent in turn.
    fn step(&mut self, actions: Actions<u16>) -> Result<()>;

    /// What the last step meant for an agent.
    fn outcome(&self, agent: usize) -> Outcome;

    /// Writes every value of an agent's observation.
    fn observe(&mut self, agent: usize, values: Buffer, budget: &Budget) -> Result<()>;

    /// Adds, for each number of each choice, whether it would have an effect.
    fn mask(&self, agent: usize, mask: &mut Vec<bool>);

    /// Adds the facts about an agent that are not for its policy. They are the same on every step,
    /// and in the same order.
    fn report(&self, agent: usize, report: &mut Report);

    /// A picture of the game, whose size does not change in an episode.
    fn frame(&self) -> Result<Image>;

    /// How far the episode has come.
    fn save(&self) -> Progress;

    /// A copy that is at a saved point of the episode of `seed`. It fails if that was saved with
    /// other options.
    fn load(&self, seed: u64, progress: &Progress, budget: &Budget) -> Result<Box<dyn Env>>;

    /// A copy that goes its own way.
    fn duplicate(&self) -> Box<dyn Env>;
}

/// What each agent of an environment sees and can do.
#[derive(Clone, Debug, PartialEq)]
pub struct Spec {
    /// The number of agents.
    pub agents: usize,
    /// The axes of an observation.
    pub shape: Vec<usize>,
    /// The channels of an observation.
    pub layers: Vec<Layer>,
    /// How an observation is written.
    pub format: Format,
    /// An action has a number below each of these.
    pub choices: Vec<u16>,
    /// If an action is a score for each of those numbers instead, its axes.
    pub scores: Option<Vec<usize>>,
}

impl Spec {
    /// That of one agent, which sees one picture and makes one choice.
    pub(crate) fn single(
        sides: [usize; 2],
        layers: Vec<Layer>,
        format: Format,
        choices: u16,
    ) -> Self {
        let shape = format.shape(sides[0], sides[1], layers.len()).into();
        Self { agents: 1, shape, layers, format, choices: vec![choices], scores: None }
    }

    /// The number of values in one agent's observation.
    pub fn observation_len(&self) -> usize {
        self.shape.iter().product()
    }

    /// The number of values in one agent's action.
    pub fn action_len(&self) -> usize {
        self.scores.as_ref().map_or(self.choices.len(), |shape| shape.iter().product())
    }
}

/// What agents do in a step.
#[derive(Clone, Copy, Debug)]
pub enum Actions<'a, T = i64> {
    /// A number for each choice.
    Choices(&'a [T]),
    /// A score for each number of each choice, on the scale of log probabilities.
    Scores(&'a [f32]),
}

impl<T: Copy + Into<i64>> Actions<'_, T> {
    pub(crate) fn len(self) -> usize {
        match self {
            Self::Choices(numbers) => numbers.len(),
            Self::Scores(scores) => scores.len(),
        }
    }

    /// The part that is `index` parts of `length` from the start.
    pub(crate) fn part(self, index: usize, length: usize) -> Self {
        match self {
            Self::Choices(numbers) => Self::Choices(&numbers[index * length..][..length]),
            Self::Scores(scores) => Self::Scores(&scores[index * length..][..length]),
        }
    }

    /// The number of a choice. It panics on scores, which a game gets only if it asks for them.
    pub(crate) fn choice(self, index: usize) -> usize {
        match self {
            Self::Choices(numbers) => numbers[index].into() as usize,
            Self::Scores(_) => unreachable!("the kind of the actions was checked"),
        }
    }
}

/// What a step meant for one agent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// Its reward.
    pub reward: f64,
    /// Whether its episode has ended by the rules of the game.
    pub terminated: bool,
    /// Whether its episode has reached the batch's limit on steps. A game leaves this false.
    pub truncated: bool,
}
