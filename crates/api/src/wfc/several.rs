//! Several levels of one request, and a contact sheet of them.

use gridwise_grid::parallel;
use gridwise_level::Source;
use gridwise_map::Map;
use gridwise_render::Drawing;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{Generate, Generated, Status, figure};
use crate::{Context, Error, Limit, Result, Threads};

/// The most levels of one request.
const MOST_LEVELS: u16 = 1000;

/// One level to generate, or several.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct Several {
    /// Make N levels, from the seed on; an n in braces in an output's name is each one's number, from 1
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(value_parser = clap::value_parser!(u16).range(1..=MOST_LEVELS.into())))]
    pub count: Option<u16>,

    /// What each is like. It comes last, and refuses the fields that no group has.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub generate: Generate,
}

/// The answer to [`Several`].
#[derive(Debug)]
pub struct Levels {
    /// In the order of their seeds. There is at least one.
    pub each: Vec<Generated>,
    /// Whether a count was asked for, even one of 1.
    is_list: bool,
}

impl Several {
    /// Generates the levels over threads, with the request's seed and those that follow it.
    pub fn run(&self, source: &Source, context: &Context) -> Result<Levels> {
        let request = &self.generate;
        let Some(count) = self.count else {
            return Ok(Levels { each: vec![request.run(source, context)?], is_list: false });
        };
        if request.chunk.is_some() {
            return Err(
                Error::new("a world is one map").hint("leave out one of", ["count", "chunk"])
            );
        }
        if !(1..=MOST_LEVELS).contains(&count) {
            let cause = format!("from 1 to {MOST_LEVELS} levels are made at a time, not {count}");
            return Err(Error::new(cause).hint("change", ["count"]));
        }
        let (job, count) = (request.job(source, context)?, usize::from(count));
        context.check(Limit::GeneratedCells, job.canvas().cells().len().saturating_mul(count))?;
        let (first, budget) = (context.seed(request.seed), request.effort.within(context));
        let done = context.counter(0, count as u64, "levels");
        let inherits = request.inherits_controls(source);
        let make = |(): &mut (), index: usize| {
            let seed = first.wrapping_add(index as u64);
            let made = Generated::of_job(job.clone(), seed, budget.clone(), inherits, |_, _| ());
            done();
            made
        };
        let made = parallel::map(Threads::count(request.threads), count, || (), make);
        Ok(Levels { each: made.into_iter().collect::<Result<_>>()?, is_list: true })
    }
}

impl Levels {
    /// How the worst of them ended.
    pub fn status(&self) -> Status {
        self.each.iter().map(|level| Status::of(&level.outcome).0).max().unwrap_or(Status::Solved)
    }

    /// The `report` of a lone level, or else the worst status, the first seed, and each one's report.
    pub fn json(&self, mut reports: Vec<Json>) -> Json {
        if !self.is_list {
            return reports.swap_remove(0);
        }
        json!({"status": self.status(), "seed": self.each[0].seed, "levels": reports})
    }

    /// A lone level with its axes, or else a contact sheet. There is none if nothing is solved.
    pub fn drawing(&self, title: &str, source: &Source) -> Result<Option<Drawing>> {
        let solved = self.each.iter().filter_map(|level| Some((level.seed, level.map()?)));
        match solved.collect::<Vec<_>>()[..] {
            [] => Ok(None),
            [(seed, map)] if !self.is_list => Ok(Some(figure(map, title, seed).drawing())),
            ref solved => contact_sheet(title, source, solved).map(Some),
        }
    }
}

/// Levels side by side, each under its seed. The samples of a style come first.
pub fn contact_sheet(title: &str, source: &Source, levels: &[(u64, &Map)]) -> Result<Drawing> {
    let samples = source.style().into_iter().flat_map(|style| style.samples());
    let samples = samples.map(|sample| ("the sample".to_owned(), sample));
    let levels = levels.iter().map(|&(seed, level)| (format!("seed {seed}"), level));
    gridwise_render::wfc::contact_sheet(title, &samples.chain(levels).collect::<Vec<_>>())
}
