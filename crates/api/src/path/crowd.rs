//! Whole plans for many units.

use std::path::PathBuf;

use gridwise_formats::path::Scenario;
use gridwise_grid::{Cell, Stopwatch};
use gridwise_path::{PlanQuery, PlanStatus};
use gridwise_render::{Figure, counted, duration, grouped};
use serde::{Deserialize, Serialize};

use super::json::CellJson;
use super::places::places;
use super::{Backdrop, CellStyle, Ground, Place};
use crate::{Context, Effort, Error, ErrorKind, Result, Seconds, Threads};

/// Asks for paths on which many units never collide.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct Crowd {
    /// A Moving AI scenario, each line of which is a unit
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub scen: Option<PathBuf>,

    /// Take only the first N lines of the scenario [default: all]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub units: Option<usize>,

    /// In place of a scenario, a unit's start. Give one for each unit
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y", allow_hyphen_values = true))]
    #[serde(deserialize_with = "places")]
    pub from: Vec<Place>,

    /// A unit's goal. Give them in the order of the starts
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y", allow_hyphen_values = true))]
    #[serde(deserialize_with = "places")]
    pub to: Vec<Place>,

    /// The units cover N by N cells. Give one size for all, or one for each, as 1,2,1 [default: 1]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_delimiter = ','))]
    #[serde(deserialize_with = "sizes")]
    pub unit_size: Vec<u32>,

    /// Stop at the first plan. Otherwise it is improved until a limit, or for about a second
    #[cfg_attr(feature = "clap", arg(long))]
    pub first: bool,

    /// Its limits.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub effort: Effort,

    /// Break ties another way, which gives another plan [default: 0]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub seed: Option<u64>,

    /// Threads to improve the plan on. The same budget gives the same plan on any number [default: 1]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub threads: Option<Threads>,
}

/// One size, or a list of them.
pub(super) fn sizes<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<u32>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "give a size from 1 to 8, or a list of them")]
    enum Sizes {
        Each(Vec<u32>),
        All(Option<u32>),
    }
    Ok(match Sizes::deserialize(deserializer)? {
        Sizes::Each(sizes) => sizes,
        Sizes::All(size) => Vec::from_iter(size),
    })
}

/// A size for each of `count` units, from none, one for all, or one for each.
pub(super) fn each_size(sizes: &[u32], count: usize) -> Result<Vec<u32>> {
    match *sizes {
        [] => Ok(vec![1; count]),
        [size] => Ok(vec![size; count]),
        _ if sizes.len() == count => Ok(sizes.to_vec()),
        _ => {
            let cause =
                format!("there are {} sizes for {}", sizes.len(), counted(count as u64, "unit"));
            Err(Error::new(cause).hint("give one for all, or one for each, to", ["unit_size"]))
        }
    }
}

/// The answer to a [`Crowd`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Planned {
    /// The paths, or why there are none.
    pub plan: gridwise_path::Plan,
    /// The size of each unit.
    pub sizes: Vec<u32>,
    /// The time that it all took.
    pub seconds: f64,
}

impl Crowd {
    /// Plans on `ground`, for the units that the request names.
    pub fn run(&self, ground: &Ground, context: &Context) -> Result<Planned> {
        let (starts, goals) = (ground.cells(&self.from, &[])?, ground.cells(&self.to, &[])?);
        self.run_for(&starts, &goals, ground, context)
    }

    /// The same, with these cells in place of `from` and `to`.
    pub fn run_for(
        &self,
        starts: &[Cell],
        goals: &[Cell],
        ground: &Ground,
        context: &Context,
    ) -> Result<Planned> {
        let ends = self.ends(starts, goals, ground, context)?;
        let sizes = each_size(&self.unit_size, ends.len())?;
        let Effort { budget, time_limit } = self.effort;
        let work =
            budget.unwrap_or(if time_limit.is_some() { u64::MAX } else { PlanQuery::USUAL_WORK });
        let threads = if self.threads.is_some() { Threads::count(self.threads) } else { 1 };
        let query = PlanQuery::new(ends).sizes(sizes.clone()).seed(self.seed.unwrap_or(0));
        let query = query.threads(threads).budget(self.effort.within(context));
        let query = query.improve_until(if self.first { 0 } else { work });

        let (watch, mut shown) = (Stopwatch::start(), 0);
        let mut observer = |spent: u64| {
            let time =
                time_limit.map_or(0.0, |Seconds(limit)| watch.seconds() / limit.as_secs_f64());
            let percent = ((100.0 * time.max(spent as f64 / work as f64)) as u64).min(99);
            if percent > shown {
                shown = percent;
                context.host.progress(percent, 100, "percent");
            }
        };
        let plan = ground.paths.plan_observed(&query, &mut observer);
        let plan = plan.map_err(|error| ground.in_its_terms(error))?;
        context.host.progress(100, 100, "percent");
        Ok(Planned { plan, sizes, seconds: watch.seconds() })
    }

    fn ends(
        &self,
        starts: &[Cell],
        goals: &[Cell],
        ground: &Ground,
        context: &Context,
    ) -> Result<Vec<(Cell, Cell)>> {
        let counts = [(starts, "start"), (goals, "goal")];
        let [start_count, goal_count] = counts.map(|(cells, end)| counted(cells.len() as u64, end));
        match (&self.scen, starts.len() + goals.len()) {
            (Some(path), 0) => self.read_ends(path, ground, context).map_err(|it| it.in_file(path)),
            (Some(_), _) => Err(Error::new("the units are given twice, as cells and in a file")
                .hint("leave out", ["scen"])),
            (None, 0) => Err(Error::new("there are no units: give a start and a goal for each")
                .hint("or a scenario with", ["scen"])),
            (None, _) if self.units.is_some() => {
                Err(Error::new("only a scenario has lines to count").hint("leave out", ["units"]))
            }
            (None, _) if starts.len() != goals.len() => Err(Error::new(format!(
                "{start_count} and {goal_count}: each unit needs one of each"
            ))),
            (None, _) => Ok(starts.iter().copied().zip(goals.iter().copied()).collect()),
        }
    }

    fn read_ends(
        &self,
        path: &std::path::Path,
        ground: &Ground,
        context: &Context,
    ) -> Result<Vec<(Cell, Cell)>> {
        let scenario = context.files.parse_text(path, Scenario::parse)?;
        if let Ok((map, _)) = ground.map("a scenario") {
            scenario.check_map(map)?;
        }
        let trials = scenario.trials();
        let count = self.units.unwrap_or(trials.len());
        if !(1..=trials.len()).contains(&count) {
            let cause = format!("it has {}", counted(trials.len() as u64, "unit"));
            return Err(Error::new(cause).hint("give from 1 to that many to", ["units"]));
        }
        let mut ends = Vec::with_capacity(count);
        for trial in &trials[..count] {
            ends.push((ground.paths.cell(trial.start)?, ground.paths.cell(trial.goal)?));
        }
        Ok(ends)
    }
}

impl Planned {
    /// Why it gave up, if it did.
    pub fn reason(&self) -> Option<String> {
        match self.plan.status {
            PlanStatus::GaveUp(reason) => Some(reason.to_string()),
            PlanStatus::Solved | PlanStatus::Unsolvable => None,
        }
    }

    /// All of it, with the cells of `ground` in a style.
    pub fn json<'a>(&'a self, ground: &'a Ground, style: CellStyle) -> impl Serialize + use<'a> {
        #[derive(Serialize)]
        struct Json<'a> {
            status: String,
            reason: Option<String>,
            cost: Option<u64>,
            lower_bound: u64,
            ticks: Option<usize>,
            first_seconds: Option<f64>,
            seconds: f64,
            work: u64,
            assumed: &'a [String],
            sizes: &'a [u32],
            paths: Vec<Vec<CellJson<'a>>>,
        }
        let plan = &self.plan;
        let cells = |path: &Vec<Cell>| path.iter().map(|&at| CellJson(ground, style, at)).collect();
        Json {
            status: plan.status.to_string(),
            reason: self.reason(),
            cost: plan.cost(),
            lower_bound: plan.lower_bound,
            ticks: plan.ticks(),
            first_seconds: plan.cost().map(|_| plan.first_seconds),
            seconds: self.seconds,
            work: plan.work,
            assumed: ground.assumed(),
            sizes: &self.sizes,
            paths: plan.paths.iter().map(cells).collect(),
        }
    }

    /// How it ended, in a line.
    pub fn verdict(&self) -> String {
        let units = counted(self.sizes.len() as u64, "unit");
        match (self.plan.ticks(), self.reason()) {
            (Some(ticks), _) => format!("{units} in {}", counted(ticks as u64, "tick")),
            (None, Some(reason)) => format!("gave up on {units}: {reason}"),
            (None, None) => format!("no plan exists for {units}"),
        }
    }

    /// How good the plan is, in a line.
    pub fn quality(&self) -> Option<String> {
        let (cost, bound) = (self.plan.cost()?, self.plan.lower_bound);
        let excess = 100.0 * (cost - bound) as f64 / bound as f64;
        Some(match cost - bound {
            0 => format!("cost {}, and no unit is delayed", grouped(cost)),
            _ => format!(
                "cost {}, {excess:.1}% above the lower bound of {}",
                grouped(cost),
                grouped(bound)
            ),
        })
    }

    /// What it took, in a line.
    pub fn effort(&self) -> String {
        let (first, all) = (duration(self.plan.first_seconds), duration(self.seconds));
        match self.plan.status {
            PlanStatus::Solved => format!("a first plan after {first}, and this one after {all}"),
            PlanStatus::Unsolvable | PlanStatus::GaveUp(_) => format!("searched for {all}"),
        }
    }

    /// The paths of a few units, or for many how many pass through each cell.
    pub fn figure(&self, backdrop: &Backdrop) -> Figure {
        let overlay = backdrop.overlay(&self.verdict(), &self.quality().unwrap_or_default());
        overlay.portals(&backdrop.portals).plan(&self.plan.paths).figure()
    }

    /// A GIF of the units on their way.
    pub fn gif(&self, backdrop: &Backdrop, context: &Context) -> Result<Vec<u8>> {
        let Some(quality) = self.quality() else {
            return Err(Error::of_kind(ErrorKind::NoAnswer, "there is no plan to film"));
        };
        let mut meter = context.budget.meter();
        let overlay = backdrop.overlay(&self.verdict(), &quality).portals(&backdrop.portals);
        overlay.film(&self.plan.paths, &self.sizes, |done, total| {
            context.host.progress(done as u64, total as u64, "frames");
            Ok(meter.check()?)
        })
    }
}
