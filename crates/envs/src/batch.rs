//! Many copies of one environment, stepped together.

use gridwise_formats::Image;
use gridwise_grid::Budget;

use crate::error::check_range;
use crate::lane::{Lane, Phase};
use crate::scheduler::Scheduler;
use crate::{Env, Episode, Error, Outcome, Report, Restart, Result, Spec};

/// The most environments in a batch.
const MAX_ENVS: usize = 1 << 16;
/// The most values in the observations of one step: 4 GiB of them.
const MAX_VALUES: usize = 1 << 30;

/// Environments that are stepped together, and write their observations into one buffer.
///
/// Everything that goes in or comes out is ordered by environment, then by agent. A call that is
/// refused changes nothing. After one that fails halfway, as when it is cancelled, every
/// environment needs a reset.
#[derive(Clone)]
pub struct Batch {
    spec: Spec,
    lanes: Vec<Lane>,
    step_limit: Option<u64>,
    autoreset: bool,
    /// Steps and resets take very different times, so each has its own.
    stepping: Scheduler,
    resetting: Scheduler,
}

impl Batch {
    /// `count` copies of `env`, on one thread, with no limit on steps and no automatic reset.
    pub fn new(env: impl Env, count: usize) -> Result<Self> {
        check_range("the number of environments", count, 1, MAX_ENVS)?;
        let spec = env.spec();
        let values = (count * spec.agents).saturating_mul(spec.observation_len());
        if values > MAX_VALUES {
            return Err(Error::Invalid(format!(
                "the observations of one step would hold {values} values, and the limit is \
                 {MAX_VALUES}: ask for fewer or smaller windows"
            )));
        }
        let lanes = (0..count).map(|_| Lane::new(env.duplicate(), spec.agents)).collect();
        let (stepping, resetting) = (Scheduler::new(1), Scheduler::new(1));
        Ok(Self { spec, lanes, step_limit: None, autoreset: false, stepping, resetting })
    }

    /// Works on this many threads. With 0, on as many as pay, up to one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { stepping: Scheduler::new(threads), resetting: Scheduler::new(threads), ..self }
    }

    /// Truncates an episode at this many steps.
    pub fn step_limit(self, step_limit: Option<u64>) -> Self {
        Self { step_limit, ..self }
    }

    /// Whether the step after an episode's last starts the next one, rather than being refused.
    pub fn autoreset(self, autoreset: bool) -> Self {
        Self { autoreset, ..self }
    }

    /// What each agent sees and can do.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// The number of environments.
    pub fn count(&self) -> usize {
        self.lanes.len()
    }

    /// Whether some episode has ended, and waits for a reset.
    pub fn any_over(&self) -> bool {
        self.lanes.iter().any(|lane| lane.phase == Phase::Over)
    }

    /// Restarts each environment as told, and writes the observations of those that are not kept.
    pub fn reset(
        &mut self,
        restarts: &[Restart],
        values: &mut [f32],
        budget: &Budget,
    ) -> Result<()> {
        check_length("restarts", restarts.len(), self.count())?;
        let parts = self.split(values)?;
        self.check_each(|index, phase| phase != Phase::Idle || restarts[index] != Restart::Keep)?;
        let jobs = self.lanes.iter_mut().zip(restarts).zip(parts);
        let mut jobs: Vec<_> =
            jobs.filter(|((_, restart), _)| **restart != Restart::Keep).collect();
        let result = self.resetting.run(&mut jobs, |((lane, restart), values)| {
            lane.restart(**restart, budget)?;
            lane.observe(values, budget)
        });
        self.settle(result)
    }

    /// Plays a step in every environment, and writes the observations after it.
    pub fn step(&mut self, actions: &[i64], values: &mut [f32], budget: &Budget) -> Result<()> {
        check_length("actions", actions.len(), self.count() * self.action_len())?;
        let (actions, parts) = (self.checked(actions)?, self.split(values)?);
        self.check_each(|_, phase| {
            phase == Phase::Running || phase == Phase::Over && self.autoreset
        })?;
        let (actions, step_limit) = (actions.chunks_exact(self.action_len()), self.step_limit);
        let mut jobs: Vec<_> = self.lanes.iter_mut().zip(actions).zip(parts).collect();
        let result = self.stepping.run(&mut jobs, |((lane, actions), values)| {
            match lane.phase {
                Phase::Over => lane.restart(Restart::Next, budget)?,
                _ => lane.step(actions, step_limit)?,
            }
            lane.observe(values, budget)
        });
        self.settle(result)
    }

    /// Writes the observations again, of the environments that have an episode.
    pub fn observe(&mut self, values: &mut [f32], budget: &Budget) -> Result<()> {
        let parts = self.split(values)?;
        let mut jobs = self.lanes.iter_mut().zip(parts).filter(|job| job.0.phase != Phase::Idle);
        jobs.try_for_each(|(lane, values)| lane.observe(values, budget))
    }

    /// What the last step meant for each agent. After a reset it is nothing.
    pub fn outcomes(&self) -> impl Iterator<Item = Outcome> {
        self.lanes.iter().flat_map(Lane::outcomes)
    }

    /// The facts about each agent, and the `seed` of its episode.
    pub fn report(&self) -> Report {
        let mut report = Report::default();
        for (lane, agent) in self.agents() {
            report.whole("seed", lane.episode.seed as i64);
            lane.env.report(agent, &mut report);
        }
        report
    }

    /// For each number of each choice of each agent, whether it would have an effect.
    pub fn masks(&self) -> Result<Vec<bool>> {
        self.check_each(|_, phase| phase != Phase::Idle)?;
        let mut masks = Vec::new();
        self.agents().for_each(|(lane, agent)| lane.env.mask(agent, &mut masks));
        Ok(masks)
    }

    /// A picture of each environment.
    pub fn frames(&self) -> Result<Vec<Image>> {
        self.check_each(|_, phase| phase != Phase::Idle)?;
        self.lanes.iter().map(|lane| lane.env.frame()).collect()
    }

    /// The episode of each environment that has one.
    pub fn episodes(&self) -> impl Iterator<Item = Option<&Episode>> {
        self.lanes.iter().map(|lane| (lane.phase != Phase::Idle).then_some(&lane.episode))
    }

    /// Plays again the [`episodes`](Self::episodes) of a batch that had the same options.
    pub fn restore(&mut self, episodes: &[Option<Episode>], budget: &Budget) -> Result<()> {
        check_length("episodes", episodes.len(), self.count())?;
        let (action_len, step_limit) = (self.action_len(), self.step_limit);
        for Episode { actions, .. } in episodes.iter().flatten() {
            check_length("actions", actions.len(), actions.len().next_multiple_of(action_len))?;
            self.checked(actions)?;
        }
        let mut jobs: Vec<_> = self.lanes.iter_mut().zip(episodes).collect();
        let result = self.resetting.run(&mut jobs, |(lane, episode)| {
            lane.phase = Phase::Idle;
            let Some(Episode { seed, actions }) = episode else { return Ok(()) };
            lane.restart(Restart::Seed(*seed), budget)?;
            actions.chunks_exact(action_len).try_for_each(|actions| lane.step(actions, step_limit))
        });
        self.settle(result)
    }

    fn agents(&self) -> impl Iterator<Item = (&Lane, usize)> {
        self.lanes.iter().flat_map(|lane| (0..self.spec.agents).map(move |agent| (lane, agent)))
    }

    /// The numbers that one environment takes in a step.
    fn action_len(&self) -> usize {
        self.spec.agents * self.spec.choices.len()
    }

    /// The part of a buffer that belongs to each environment.
    fn split<'a>(&self, values: &'a mut [f32]) -> Result<std::slice::ChunksExactMut<'a, f32>> {
        let each = self.spec.agents * self.spec.observation_len();
        check_length("observed values", values.len(), self.count() * each)?;
        Ok(values.chunks_exact_mut(each))
    }

    fn checked(&self, actions: &[impl Copy + Into<i64>]) -> Result<Vec<u16>> {
        let choices = &self.spec.choices;
        let numbers = actions.iter().map(|&action| action.into());
        let mut pairs = numbers.clone().zip(choices.iter().cycle()).enumerate();
        let stray = pairs.find(|&(_, (action, &count))| !(0..count.into()).contains(&action));
        let Some((index, (action, count))) = stray else {
            return Ok(numbers.map(|action| action as u16).collect());
        };
        let places = [
            ("entry", index % choices.len(), choices.len()),
            ("player", index / choices.len() % self.spec.agents, self.spec.agents),
            ("environment", index / self.action_len(), self.count()),
        ];
        let places = places.into_iter().filter(|&(.., among)| among > 1);
        let place: String = places.map(|(what, which, _)| format!(" of {what} {which}")).collect();
        let most = count - 1;
        Err(Error::Invalid(format!("the action{place} is {action}, but must be from 0 to {most}")))
    }

    /// Fails unless each environment's phase is fit for a call.
    fn check_each(&self, is_fit: impl Fn(usize, Phase) -> bool) -> Result<()> {
        let mut phases = self.lanes.iter().map(|lane| lane.phase).enumerate();
        let Some((index, phase)) = phases.find(|&(index, phase)| !is_fit(index, phase)) else {
            return Ok(());
        };
        let which =
            if self.count() > 1 { format!(" of environment {index}") } else { String::new() };
        let state = if phase == Phase::Over { "is over" } else { "has not begun" };
        Err(Error::ResetNeeded(format!("the episode{which} {state}: call reset first")))
    }

    /// After a failure, which environments had their turn depends on the threads, so none goes on.
    fn settle(&mut self, result: Result<()>) -> Result<()> {
        result.inspect_err(|_| self.lanes.iter_mut().for_each(|lane| lane.phase = Phase::Idle))
    }
}

fn check_length(what: &str, found: usize, expected: usize) -> Result<()> {
    if found == expected {
        return Ok(());
    }
    Err(Error::Invalid(format!("{found} {what} were given, but {expected} are needed")))
}
