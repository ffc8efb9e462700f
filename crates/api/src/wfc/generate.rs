//! One level, or a part of an endless world.

use gridwise_grid::{Budget, Cell, GaveUp, Stopwatch};
use gridwise_level::{Controls, Job, Outcome, Request, Source};
use gridwise_map::Map;
use gridwise_render::Figure;
use gridwise_render::wfc::level_figure;
use gridwise_wfc::{Solver, Stats};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::{Corners, World};
use crate::{Context, Effort, Error, Limit, Message, Result, Threads};

/// A level to generate.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct Generate {
    /// The same seed gives the same result [default: a fresh one, which is printed]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub seed: Option<u64>,

    /// Make this chunk of an endless world, or those from one corner to another; the size is a chunk's
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y[:X,Y]", allow_hyphen_values = true))]
    pub chunk: Option<Corners>,

    /// Threads to make chunks or several levels on; results do not depend on it [default: one for each core]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub threads: Option<Threads>,

    /// When to give up.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub effort: Effort,

    /// What to make. It comes last, and refuses the fields that no group has.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub request: Request,
}

/// How one output ended, from the best to the worst. It prints as it reads in a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    /// Every cell is decided.
    Solved,
    /// It reached the `limit` of its entry in a batch.
    Unfinished,
    /// It is proved that no map exists.
    Unsolvable,
    /// The budget ran out, or no connected map was like the sample.
    #[strum(to_string = "gave up")]
    GaveUp,
    /// Its entry in a batch cannot be read or written.
    Error,
}

impl Status {
    /// The status of an outcome, and the reason unless it is solved.
    pub fn of<T>(outcome: &Outcome<T>) -> (Self, Option<String>) {
        match outcome {
            Outcome::Solved(_) => (Self::Solved, None),
            Outcome::Unsolvable { reason, .. } => (Self::Unsolvable, Some(reason.clone())),
            Outcome::GaveUp(why) => (Self::GaveUp, Some(why.to_string())),
            Outcome::Thwarted { reason } => (Self::GaveUp, Some(reason.clone())),
        }
    }
}

/// The answer to [`Generate`].
#[derive(Debug)]
pub struct Generated {
    /// The level, or why there is none.
    pub outcome: Outcome<Map>,
    /// The seed that gives it again.
    pub seed: u64,
    /// The time in the engine.
    pub seconds: f64,
    /// Of the world that it is a part of, if any.
    pub world_version: Option<u32>,
    /// The job and what its search did. A world is made by many, and has none.
    search: Option<(Job, Stats)>,
    has_inherited_controls: bool,
}

impl Generate {
    /// Generates the level.
    pub fn run(&self, source: &Source, context: &Context) -> Result<Generated> {
        let has_inherited_controls = self.inherits_controls(source);
        let Some(corners) = self.chunk else {
            let (job, mut shown) = (self.job(source, context)?, None);
            let (seed, budget) = (context.seed(self.seed), self.effort.within(context));
            let answer =
                Generated::of_job(job, seed, budget, has_inherited_controls, |done, total| {
                    context.host.progress(done as u64, *shown.insert(total as u64), "cells");
                });
            if let Some(total) = shown {
                context.host.progress(total, total, "cells");
            }
            return answer;
        };
        let request = self.limited(source, context)?;
        let (seed, clock) = (context.seed(self.seed), Stopwatch::start());
        let world = source.world(&request, seed, self.effort.within(context))?;
        let outcome = world
            .try_map(|world| World::new(world, seed).chunks(corners, self.threads, context))?;
        Ok(Generated {
            outcome,
            seed,
            seconds: clock.seconds(),
            world_version: Some(request.version_of_world()),
            search: None,
            has_inherited_controls,
        })
    }

    /// Starts the endless world, to ask for its chunks later.
    pub fn world(&self, source: &Source, context: &Context) -> Result<Outcome<World>> {
        let (request, seed) = (self.limited(source, context)?, context.seed(self.seed));
        let outcome = source.world(&request, seed, self.effort.within(context))?;
        outcome.try_map(|world| Ok(World::new(world, seed)))
    }

    pub(super) fn job(&self, source: &Source, context: &Context) -> Result<Job> {
        let job = source.job(&self.limited(source, context)?)?;
        job.notes().iter().for_each(|note| context.warn(note.as_str()));
        job.remarks().iter().for_each(|remark| context.remark(remark.clone()));
        Ok(job)
    }

    pub(super) fn inherits_controls(&self, source: &Source) -> bool {
        !self.request.bare && *source.controls() != Controls::default()
    }

    /// The request, within what the front end allows.
    fn limited(&self, source: &Source, context: &Context) -> Result<Request> {
        context.check(Limit::GeneratedCells, source.size_for(&self.request)?.volume())?;
        let mut request = self.request.clone();
        let most = context.host.most(Limit::GeneratorBytes);
        if most < usize::MAX {
            let most = u32::try_from(most >> 20).unwrap_or(u32::MAX);
            request.memory_limit = Some(request.memory_limit.unwrap_or(most).min(most));
        }
        Ok(request)
    }
}

impl Generated {
    pub(super) fn of_job(
        job: Job,
        seed: u64,
        budget: Budget,
        has_inherited_controls: bool,
        progress: impl FnMut(usize, usize),
    ) -> Result<Self> {
        let clock = Stopwatch::start();
        let (outcome, stats) = job.run(seed, budget, progress)?;
        let (seconds, search) = (clock.seconds(), Some((job, stats)));
        Ok(Self { outcome, seed, seconds, world_version: None, search, has_inherited_controls })
    }

    /// The level, if it is solved.
    pub fn map(&self) -> Option<&Map> {
        match &self.outcome {
            Outcome::Solved(map) => Some(map),
            Outcome::Unsolvable { .. } | Outcome::GaveUp(_) | Outcome::Thwarted { .. } => None,
        }
    }

    /// A map with the level's size and legend, also if it is not solved. A world has none.
    pub fn canvas(&self) -> Option<&Map> {
        self.search.as_ref().map(|(job, _)| job.canvas())
    }

    /// What the search did, unless it is a part of a world.
    pub fn stats(&self) -> Option<Stats> {
        self.search.as_ref().map(|&(_, stats)| stats)
    }

    /// Where the contradiction is, if there is no solution.
    pub fn cell(&self) -> Option<Cell> {
        match self.outcome {
            Outcome::Unsolvable { cell, .. } => cell,
            Outcome::Solved(_) | Outcome::GaveUp(_) | Outcome::Thwarted { .. } => None,
        }
    }

    /// The coordinates of that cell: two, or three if the map has layers.
    pub fn point(&self) -> Option<Vec<i32>> {
        let (canvas, at) = (self.canvas()?, self.canvas()?.point(self.cell()?));
        Some([at.x, at.y, at.z][..2 + usize::from(canvas.size().depth() > 1)].to_vec())
    }

    /// Why there is no level, and what to try.
    pub fn advice(&self) -> Option<Message> {
        const NO_OPTION: [&str; 0] = [];
        Some(match &self.outcome {
            Outcome::Solved(_) => return None,
            Outcome::Unsolvable { reason, .. } if self.has_inherited_controls => {
                Message::new(reason).hint("drop the source's own controls with", [("bare", true)])
            }
            Outcome::Unsolvable { reason, .. } => Message::new(reason),
            Outcome::Thwarted { reason } => Message::new(reason)
                .hint("name more values with", ["connect"])
                .hint("or draw gaps in the sample, or ask for only a route with", ["join"]),
            Outcome::GaveUp(GaveUp::Cancelled) => GaveUp::Cancelled.into(),
            &Outcome::GaveUp(why) => {
                Message::from(why).hint("or try another seed, or fewer controls", NO_OPTION)
            }
        })
    }

    /// The level, or else the advice as an error.
    pub fn into_map(self) -> Result<Map> {
        let advice = self.advice();
        self.outcome.solved().map_err(|error| match advice {
            Some(advice) => Error::of_kind(error.kind(), advice),
            None => error,
        })
    }

    /// All but the level.
    pub fn json(&self) -> Json {
        let (status, reason) = Status::of(&self.outcome);
        let mut json = match self.stats() {
            Some(Stats { choices, repairs, restarts, work, .. }) => {
                json!({"choices": choices, "repairs": repairs, "restarts": restarts, "work": work})
            }
            None => json!({ "world_version": self.world_version }),
        };
        (json["status"], json["seed"]) = (json!(status), self.seed.into());
        json["seconds"] = self.seconds.into();
        if let Some(reason) = reason {
            json["reason"] = reason.into();
        }
        if let Some(point) = self.point() {
            json["cell"] = point.into();
        }
        json
    }

    /// A solver that will make the same choices again, and how many those are.
    pub(super) fn replay(&self, context: &Context) -> Result<(&Job, Solver<u32>, u64)> {
        let Some((job, stats)) = &self.search else {
            return Err(Error::new(
                "a film or a GIF shows one collapse, and a chunk is made of many",
            ));
        };
        // Watching takes time, which the request's own limit would count.
        let budget = context.budget.clone().work(u64::MAX);
        let solver =
            job.replay(self.seed, self.map().unwrap_or(job.canvas())).budget(budget).solver()?;
        // A style's search was many, and the one that is shown chooses each cell at most once.
        let choices = if job.has_style() { solver.cell_count() as u64 } else { stats.choices };
        Ok((job, solver, choices))
    }
}

/// A generated map, with its size and seed.
pub fn figure(map: &Map, title: &str, seed: u64) -> Figure {
    level_figure(map).title(title).caption(format!("{}, seed {seed}", map.size()))
}
