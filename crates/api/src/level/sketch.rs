//! A new plan of a level, bare or dressed in a source's tiles.

use std::path::PathBuf;

use gridwise_grid::Stopwatch;
use gridwise_level::{LoadOptions, Meaning, Source};
use gridwise_map::{Map, TerrainRules};
use gridwise_render::Figure;
use gridwise_structure::Kind;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::wfc::{self, Generate, Status};
use crate::{Context, Effort, Error, ErrorKind, Limit, Result};

/// A sketch with a shorter side has no space for ways that are wider than one cell.
const LEAST_THICKENED: u32 = 20;

/// The source at `paths` to dress a sketch in, if there are any.
pub fn load(paths: &[PathBuf], options: &LoadOptions, context: &Context) -> Result<Option<Source>> {
    if !paths.is_empty() {
        return wfc::load(paths, options, context).map(Some);
    }
    if *options != LoadOptions::default() {
        return Err(
            Error::new("there is no source to read in this way").hint("give one with", ["dress"])
        );
    }
    Ok(None)
}

/// A level to sketch.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(deny_unknown_fields)]
pub struct Sketch {
    /// The same seed gives the same result [default: a fresh one, which is printed]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub seed: Option<u64>,

    /// In dressing it, `wall` or `ground` stands for the source's VALUE
    #[cfg_attr(feature = "clap", arg(long, value_name = "GUIDE=VALUE"))]
    #[serde(default)]
    pub means: Vec<Meaning>,

    /// When to give up dressing it.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub effort: Effort,

    /// What to draw.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub shape: gridwise_structure::Sketch,
}

/// The answer to [`Sketch`].
#[derive(Clone, Debug)]
pub struct Sketched {
    /// The level: the sketch, or what it was dressed as.
    pub map: Map,
    /// The sketch itself.
    pub plan: Map,
    /// Its kind.
    pub kind: Kind,
    /// The seed that gives it again.
    pub seed: u64,
    /// The time in the engines.
    pub seconds: f64,
}

impl Sketch {
    /// Draws the sketch, and dresses it in the tiles of `source` if there is one.
    pub fn run(&self, source: Option<&Source>, context: &Context) -> Result<Sketched> {
        context.check(Limit::MapCells, self.shape.size.area())?;
        if source.is_none() && !self.means.is_empty() {
            let error = Error::new("there is no source whose values could be meant");
            return Err(error.hint("give one with", ["dress"]));
        }
        let (seed, clock) = (context.seed(self.seed), Stopwatch::start());
        let mut shape = self.shape;
        if source.is_some_and(|source| !source.is_cubic() && !source.draws_corridors()) {
            let wished = if matches!(shape.kind, Kind::Rooms | Kind::Maze) { 2 } else { 3 };
            let shortest = shape.size.width().min(shape.size.height());
            shape.thickness = shape.thickness.or((shortest >= LEAST_THICKENED).then_some(wished));
        }
        let plan = shape.draw(seed)?;
        let map = match source {
            Some(source) => self.dressed(&plan, source, seed, context)?,
            None => plan.clone(),
        };
        Ok(Sketched { map, plan, kind: self.shape.kind, seed, seconds: clock.seconds() })
    }

    fn dressed(&self, plan: &Map, source: &Source, seed: u64, context: &Context) -> Result<Map> {
        if source.is_cubic() {
            return Err(Error::new("a sketch is flat, and these rules are for cubes")
                .hint("give another source to", ["dress"]));
        }
        if let Some(level) = source.stamp(plan, &self.means)? {
            return Ok(level);
        }
        let mut request = source.dressing(plan)?;
        request.means.extend(self.means.iter().cloned());
        let generate =
            Generate { seed: Some(seed), effort: self.effort, request, ..Generate::default() };
        let generated = generate.run(source, context)?;
        match (generated.map(), Status::of(&generated.outcome)) {
            (Some(map), _) => Ok(map.clone()),
            (None, (status, reason)) => {
                let kind = match status {
                    Status::Unsolvable => ErrorKind::NoAnswer,
                    _ => ErrorKind::GaveUp,
                };
                let cause = format!("the sketch was not dressed: {}", reason.unwrap_or_default());
                Err(Error::of_kind(kind, cause)
                    .hint("try another", ["seed", "thickness", "budget"]))
            }
        }
    }
}

impl Sketched {
    /// The share of the sketch's cells that are ground.
    pub fn share(&self) -> f64 {
        let costs = TerrainRules::new().apply(&self.plan).map(|it| it.by_entry().to_vec());
        let counts = self.plan.counts().into_iter().zip(costs.unwrap_or_default());
        let ground: usize =
            counts.filter(|(_, cost)| cost.is_finite()).map(|(count, _)| count).sum();
        ground as f64 / self.plan.cells().len() as f64
    }

    /// All but the level.
    pub fn json(&self) -> Json {
        let size = self.map.size().layer();
        json!({
            "status": Status::Solved,
            "kind": self.kind,
            "seed": self.seed,
            "width": size.width(),
            "height": size.height(),
            "share": self.share(),
            "seconds": self.seconds,
        })
    }

    /// The level, with its kind, size and seed.
    pub fn figure(&self) -> Figure {
        wfc::figure(&self.map, &self.kind.to_string(), self.seed)
    }
}
