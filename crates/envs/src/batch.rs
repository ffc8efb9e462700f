//! Many copies of one environment, stepped together.

use std::any::Any;
use std::sync::Arc;

use gridwise_formats::Image;
use gridwise_grid::Budget;
use gridwise_halite::State;

use crate::env::Env;
use crate::error::{check_games, check_length, check_scores};
use crate::halite::{Halite, Seating};
use crate::lane::{Clock, Lane, Phase};
use crate::scheduler::Scheduler;
use crate::{Actions, Buffer, Error, Outcome, Pool, Report, Restart, Result, Snapshot, Spec};

/// Environments that are stepped together, and write their observations into one buffer.
///
/// Everything that goes in or comes out is ordered by environment, then by agent. A call that is
/// refused changes nothing. After one that fails halfway, as when it is cancelled, every
/// environment needs a reset.
#[derive(Clone)]
pub struct Batch {
    spec: Arc<Spec>,
    lanes: Vec<Lane>,
    step_limit: Option<u64>,
    autoreset: bool,
    /// Steps and resets take very different times, so each has its own.
    stepping: Scheduler,
    resetting: Scheduler,
}

/// One game with its options, of which a [`Batch`] makes copies. It comes `from` any of the games.
pub struct Template(Box<dyn Env>);

macro_rules! templates {
    ($($game:ty),*) => {$(
        impl From<$game> for Template {
            fn from(game: $game) -> Self {
                Self(Box::new(game))
            }
        }
    )*};
}

templates!(crate::Battleship, Halite, crate::Maze);

impl Batch {
    /// `count` copies of `game`, on one thread, with no limit on steps and no automatic reset.
    pub fn new(game: impl Into<Template>, count: usize) -> Result<Self> {
        let Template(env) = game.into();
        let spec = env.spec();
        check_games(count, spec.agents.saturating_mul(spec.observation_len()), "windows")?;
        let lane = |_| Lane::new(env.duplicate(), spec.agents, Clock::default());
        let lanes = (0..count).map(lane).collect();
        let (stepping, resetting) = (Scheduler::new(1), Scheduler::new(1));
        Ok(Self {
            spec: spec.into(),
            lanes,
            step_limit: None,
            autoreset: false,
            stepping,
            resetting,
        })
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

    /// Whether every environment has an episode.
    pub fn has_begun(&self) -> bool {
        self.lanes.iter().all(|lane| lane.clock.phase != Phase::Idle)
    }

    /// The number of episodes that have ended, and wait for a reset.
    pub fn count_over(&self) -> usize {
        self.lanes.iter().filter(|lane| lane.clock.phase == Phase::Over).count()
    }

    /// Restarts each environment as told, and writes the observations of those that are not kept.
    pub fn reset(&mut self, restarts: &[Restart], values: Buffer, budget: &Budget) -> Result<()> {
        self.check_restarts(restarts)?;
        let parts = self.split(values)?;
        let jobs = self.lanes.iter_mut().zip(restarts).zip(parts);
        let mut jobs: Vec<_> =
            jobs.filter(|((_, restart), _)| **restart != Restart::Keep).collect();
        let result = self.resetting.run(&mut jobs, |run| {
            run.iter_mut().try_for_each(|((lane, restart), values)| {
                lane.restart(**restart, budget)?;
                lane.observe(values.borrow(), budget)
            })
        });
        self.settle(result)
    }

    /// Plays a step in every environment, and writes the observations after it.
    pub fn step(&mut self, actions: Actions, values: Buffer, budget: &Budget) -> Result<()> {
        let each = self.spec.agents * self.spec.action_len();
        check_length("actions", actions.len(), self.count() * each)?;
        let numbers;
        let actions = match (actions, &self.spec.scores) {
            (Actions::Choices(given), None) => {
                numbers = self.checked(given)?;
                Actions::Choices(&numbers)
            }
            (Actions::Scores(scores), Some(_)) => Actions::Scores(check_scores(scores)?),
            _ => return Err(Error::Invalid("the actions are not of the kind asked for".into())),
        };
        let (parts, step_limit) = (self.split(values)?, self.step_limit);
        self.check_each(|_, phase| {
            phase == Phase::Running || phase == Phase::Over && self.autoreset
        })?;
        let local = Seating::Local.ask(self.lanes.iter_mut().filter_map(Lane::shared_table));
        self.settle(local)?;
        let mut jobs = Vec::with_capacity(self.lanes.len());
        jobs.extend(self.lanes.iter_mut().enumerate().zip(parts));
        let result = self.stepping.run(&mut jobs, |run| {
            Seating::Any.ask(run.iter_mut().filter_map(|((_, lane), _)| lane.shared_table()))?;
            run.iter_mut().try_for_each(|((index, lane), values)| {
                match lane.clock.phase {
                    Phase::Over => lane.restart(Restart::Next, budget)?,
                    _ => lane.step(actions.part(*index, each), step_limit)?,
                }
                lane.observe(values.borrow(), budget)
            })
        });
        self.settle(result)
    }

    /// Writes the observations again, of the environments that have an episode.
    pub fn observe(&mut self, values: Buffer, budget: &Budget) -> Result<()> {
        let parts = self.split(values)?;
        let mut jobs =
            self.lanes.iter_mut().zip(parts).filter(|job| job.0.clock.phase != Phase::Idle);
        jobs.try_for_each(|(lane, values)| lane.observe(values, budget))
    }

    /// What the last step meant for each agent. After a reset it is nothing.
    pub fn outcomes(&self) -> impl Iterator<Item = Outcome> {
        self.lanes.iter().flat_map(Lane::outcomes)
    }

    /// The facts about each agent, with the `seed` of its episode and its `action_mask`.
    pub fn report(&self) -> Result<Report> {
        self.check_begun()?;
        let mut report = Report::new(self.count() * self.spec.agents);
        for lane in &self.lanes {
            for agent in 0..self.spec.agents {
                report.start_row();
                report.whole("seed", lane.clock.seed as i64);
                lane.env().report(agent, &mut report);
                if self.spec.scores.is_none() {
                    lane.env().mask(agent, report.mask("action_mask"));
                }
            }
        }
        Ok(report)
    }

    /// For each number of each choice of each agent, whether it would have an effect.
    pub fn masks(&self) -> Result<Vec<bool>> {
        self.check_begun()?;
        let mut masks = Vec::new();
        for lane in &self.lanes {
            (0..self.spec.agents).for_each(|agent| lane.env().mask(agent, &mut masks));
        }
        Ok(masks)
    }

    /// A picture of each environment.
    pub fn frames(&self) -> Result<Vec<Image>> {
        self.check_begun()?;
        self.lanes.iter().map(|lane| lane.env().frame()).collect()
    }

    /// Every episode as it is now.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.lanes.iter().map(Lane::save).collect())
    }

    /// Puts the environments that are `chosen` back to a snapshot: each to its own episode there,
    /// or all to the only one. If that fails, nothing has changed.
    pub fn restore(&mut self, snapshot: &Snapshot, chosen: &[bool], budget: &Budget) -> Result<()> {
        check_length("flags", chosen.len(), self.count())?;
        let episodes: Vec<_> = snapshot.episodes(self.count())?.collect();
        self.replace(chosen, |index, lane| lane.load(episodes[index].as_ref(), budget))
    }

    /// Like [`reset`](Self::reset), but games of Halite start from `state`. It writes nothing, and
    /// if it fails, nothing has changed.
    pub fn start_from(&mut self, state: &State, restarts: &[Restart]) -> Result<()> {
        self.check_restarts(restarts)?;
        let chosen: Vec<_> = restarts.iter().map(|&restart| restart != Restart::Keep).collect();
        let agents = self.spec.agents;
        self.replace(&chosen, |index, lane| {
            let clock = lane.clock.restarted(restarts[index]);
            Ok(Lane::new(Box::new(halite(lane)?.starting_from(state, clock.seed)?), agents, clock))
        })
    }

    /// The games, if they are of Halite and have begun.
    pub fn halite(&self) -> Result<Vec<&Halite>> {
        self.check_begun()?;
        self.lanes.iter().map(halite).collect()
    }

    /// Gives games of Halite other [opponents](crate::Setup::opponents), from their next episodes.
    pub fn set_opponents(&mut self, opponents: Vec<Pool>) -> Result<()> {
        let setting = halite(&self.lanes[0])?.with_opponents(opponents)?;
        for lane in &mut self.lanes {
            if let Some(game) = (lane.env_mut() as &mut dyn Any).downcast_mut::<Halite>() {
                game.adopt(&setting);
            }
        }
        Ok(())
    }

    /// Replaces the chosen lanes, or none if one cannot be made.
    fn replace(
        &mut self,
        chosen: &[bool],
        make: impl Fn(usize, &Lane) -> Result<Lane>,
    ) -> Result<()> {
        let indices = (0..self.count()).filter(|&index| chosen[index]);
        let made = indices.map(|index| Ok((index, make(index, &self.lanes[index])?)));
        for (index, lane) in made.collect::<Result<Vec<_>>>()? {
            self.lanes[index] = lane;
        }
        Ok(())
    }

    /// The part of a buffer that belongs to each environment.
    fn split<'a>(&self, values: Buffer<'a>) -> Result<impl Iterator<Item = Buffer<'a>> + use<'a>> {
        if matches!(values, Buffer::Bytes(_)) != self.spec.format.bytes {
            return Err(Error::Invalid("the buffer is not of the observations' type".into()));
        }
        let each = self.spec.agents * self.spec.observation_len();
        check_length("observed values", values.len(), self.count() * each)?;
        Ok(values.chunks(each))
    }

    fn checked(&self, actions: &[i64]) -> Result<Vec<u16>> {
        let choices = &self.spec.choices;
        let mut pairs = actions.iter().zip(choices.iter().cycle()).enumerate();
        let stray = pairs.find(|&(_, (action, &count))| !(0..count.into()).contains(action));
        let Some((index, (action, count))) = stray else {
            return Ok(actions.iter().map(|&action| action as u16).collect());
        };
        let places = [
            ("entry", index % choices.len(), choices.len()),
            ("player", index / choices.len() % self.spec.agents, self.spec.agents),
            ("environment", index / choices.len() / self.spec.agents, self.count()),
        ];
        let places = places.into_iter().filter(|&(.., among)| among > 1);
        let place: String = places.map(|(what, which, _)| format!(" of {what} {which}")).collect();
        let most = count - 1;
        Err(Error::Invalid(format!("the action{place} is {action}, but must be from 0 to {most}")))
    }

    fn check_restarts(&self, restarts: &[Restart]) -> Result<()> {
        check_length("restarts", restarts.len(), self.count())?;
        self.check_each(|index, phase| phase != Phase::Idle || restarts[index] != Restart::Keep)
    }

    /// Fails unless every environment has an episode.
    pub fn check_begun(&self) -> Result<()> {
        self.check_each(|_, phase| phase != Phase::Idle)
    }

    /// Fails unless each environment's phase is fit for a call.
    fn check_each(&self, is_fit: impl Fn(usize, Phase) -> bool) -> Result<()> {
        let mut phases = self.lanes.iter().map(|lane| lane.clock.phase).enumerate();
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
        let stop = |lane: &mut Lane| lane.clock.phase = Phase::Idle;
        result.inspect_err(|_| self.lanes.iter_mut().for_each(stop))
    }
}

fn halite(lane: &Lane) -> Result<&Halite> {
    let game = (lane.env() as &dyn Any).downcast_ref();
    game.ok_or_else(|| Error::Invalid("this is not a game of Halite".into()))
}
