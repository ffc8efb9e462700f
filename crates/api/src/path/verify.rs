//! Checking a plan, whoever made it.

use std::path::PathBuf;

use gridwise_grid::Cell;
use gridwise_path::Fault;
use gridwise_render::{counted, grouped};
use serde::{Deserialize, Serialize};

use super::crowd::{each_size, sizes};
use super::json::CellJson;
use super::{CellStyle, Ground, Place};
use crate::{Context, Error, Result};

/// Asks whether units that follow a plan keep to the map and never collide.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct Verify {
    /// What `path crowd --json` prints, or any JSON list of paths, each with a cell for each tick
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub plan: PathBuf,

    /// The units cover N by N cells. Give one size for all, or one for each [default: the plan's, or 1]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_delimiter = ','))]
    #[serde(default, deserialize_with = "sizes")]
    pub unit_size: Vec<u32>,
}

#[derive(Deserialize)]
struct PlanFile {
    paths: Vec<Vec<Place>>,
    #[serde(default)]
    sizes: Vec<u32>,
}

/// The answer to a [`Verify`].
#[derive(Clone, Debug)]
pub struct Verified {
    /// The first thing that is wrong, with its cell.
    pub fault: Option<(Fault, Cell)>,
    /// That, or else that nothing is, in a line.
    pub verdict: String,
    /// The sum of the ticks at which the units last move.
    pub cost: u64,
}

impl Verify {
    /// Reads the plan, and replays it on `ground`.
    pub fn run(&self, ground: &Ground, context: &Context) -> Result<Verified> {
        context.files.parse_text(&self.plan, |text| {
            let PlanFile { paths, sizes } = match text.trim_start().starts_with('[') {
                true => PlanFile { paths: serde_json::from_str(text)?, sizes: Vec::new() },
                false => serde_json::from_str(text)?,
            };
            let paths = paths.iter().map(|path| ground.cells(path, &[]));
            let sizes = if self.unit_size.is_empty() { &sizes } else { &self.unit_size };
            ground.verify(&paths.collect::<Result<Vec<_>>>()?, sizes)
        })
    }
}

impl Ground {
    /// Replays paths, for units with no size, one size for all, or one for each.
    pub fn verify(&self, paths: &[Vec<Cell>], sizes: &[u32]) -> Result<Verified> {
        if paths.is_empty() {
            return Err(Error::new("the plan has no paths"));
        }
        let last_move = |path: &Vec<Cell>| (1..path.len()).rfind(|&at| path[at] != path[at - 1]);
        let cost = paths.iter().filter_map(last_move).sum::<usize>() as u64;
        let Some(fault) = self.paths.check_plan(paths, &each_size(sizes, paths.len())?)? else {
            let units = counted(paths.len() as u64, "unit");
            let verdict = format!("the plan is valid: {units}, cost {}", grouped(cost));
            return Ok(Verified { fault: None, verdict, cost });
        };
        let mut shown = fault;
        let legend = self.translate([&mut shown.place]);
        let fault = Some((fault, self.paths.cell(fault.place)?));
        Ok(Verified { fault, verdict: format!("{shown}{legend}"), cost })
    }
}

impl Verified {
    /// All of it, with the cells of `ground` in a style.
    pub fn json<'a>(&'a self, ground: &'a Ground, style: CellStyle) -> impl Serialize + use<'a> {
        #[derive(Serialize)]
        struct FaultJson<'a> {
            kind: String,
            tick: usize,
            units: Vec<usize>,
            at: CellJson<'a>,
        }
        #[derive(Serialize)]
        struct Json<'a> {
            valid: bool,
            message: &'a str,
            cost: u64,
            fault: Option<FaultJson<'a>>,
        }
        let fault = self.fault.map(|(fault, cell)| FaultJson {
            kind: fault.kind.to_string(),
            tick: fault.tick,
            units: fault.units(),
            at: CellJson(ground, style, cell),
        });
        Json { valid: fault.is_none(), message: &self.verdict, cost: self.cost, fault }
    }
}
