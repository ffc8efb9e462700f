//! A field: as values, as JSON, in words and as a picture.
//!
//! With a turn cost or alternating diagonals, the best step from a cell depends on those that led
//! there. So there are costs and steps for a unit that sets out, and again for each heading.

use std::collections::{BTreeMap, HashSet};

use gridwise_grid::{Cell, Size3};
use gridwise_map::{Entry, Map, Value};
use gridwise_path::Status;
use gridwise_render::{Figure, counted, duration};
use serde::{Deserialize, Serialize};

use super::json::{ByCell, CellJson};
use super::{Backdrop, CellStyle, Ground, Sources, reason, rounded};
use crate::Result;

/// The answer to a [`Field`](super::Field).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FieldTable {
    /// Whether it is complete. The costs that it has are right in any case.
    pub status: Status,
    /// For a unit that may leave any way.
    pub first: Steps,
    /// For each heading that makes a difference: its name, and the steps of a unit that has it.
    pub facing: Vec<(String, Steps)>,
    /// What its sources are.
    pub sources: Sources,
    pub(super) source_cells: Vec<Cell>,
    pub(super) seconds: Option<f64>,
}

/// What a unit with some heading pays and does on each cell.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Steps {
    /// The cost between it and the nearest source, or infinity.
    pub costs: Vec<f64>,
    /// The cell one step nearer to that source, or else itself.
    pub next: Vec<Cell>,
    /// The heading after that step, if it will make a difference, as a position in `facing`.
    pub heading: Vec<Option<u8>>,
}

/// A field, as the command prints it and the studio sends it.
#[derive(Serialize)]
pub struct FieldJson<'a> {
    status: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    reached: usize,
    seconds: Option<f64>,
    assumed: &'a [String],
    #[serde(flatten)]
    first: StepsJson<'a>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    facing: BTreeMap<&'a str, StepsJson<'a>>,
}

#[derive(Serialize)]
struct StepsJson<'a> {
    costs: ByCell<'a, Option<f64>>,
    next: ByCell<'a, Option<CellJson<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    heading: Option<ByCell<'a, Option<&'a str>>>,
}

impl FieldTable {
    /// The cheapest path between `cell` and a source, in walking order. Empty if there is none.
    pub fn path(&self, cell: Cell) -> Vec<Cell> {
        let mut cells = Vec::from_iter(self.first.costs[cell.index()].is_finite().then_some(cell));
        let mut pose = (cell, None);
        while let Some(after) = self.step(pose) {
            cells.push(after.0);
            pose = after;
        }
        if self.sources == Sources::Starts {
            cells.reverse();
        }
        cells
    }

    /// The steps that differ from a cell's first one, and that some unit which follows the field takes.
    pub fn straight_on(&self) -> Vec<(Cell, Cell)> {
        let (mut steps, mut seen) = (Vec::new(), HashSet::new());
        for start in (0..self.first.next.len()).map(Cell::new) {
            let Some(mut pose) = self.step((start, None)) else { continue };
            // From a first step on, the walk is that of the cell where it is taken.
            while let Some(after) = self.step(pose)
                && after.0 != self.first.next[pose.0.index()]
                && seen.insert(pose)
            {
                steps.push((pose.0, after.0));
                pose = after;
            }
        }
        steps
    }

    /// All of it, with the cells of `ground` in a style.
    pub fn json<'a>(&'a self, ground: &'a Ground, style: CellStyle) -> FieldJson<'a> {
        let steps_json = |steps: &Steps| {
            let costs = steps.costs.iter().map(|&cost| cost.is_finite().then_some(cost));
            let next = steps.next.iter().enumerate().map(|(index, &next)| {
                (next.index() != index).then_some(CellJson(ground, style, next))
            });
            let names =
                steps.heading.iter().map(|at| Some(&*self.facing.get(usize::from((*at)?))?.0));
            StepsJson {
                costs: ByCell(ground, style, costs.collect()),
                next: ByCell(ground, style, next.collect()),
                heading: (!self.facing.is_empty()).then(|| ByCell(ground, style, names.collect())),
            }
        };
        FieldJson {
            status: self.status.to_string(),
            reason: reason(self.status),
            reached: self.finite_costs().count(),
            seconds: self.seconds,
            assumed: ground.assumed(),
            first: steps_json(&self.first),
            facing: self.facing.iter().map(|(name, steps)| (&**name, steps_json(steps))).collect(),
        }
    }

    /// What was reached, in a line.
    pub fn verdict(&self) -> String {
        let reached = counted(self.finite_costs().count() as u64, "cell");
        let least = self.finite_costs().fold(f64::INFINITY, f64::min);
        let most = rounded(self.finite_costs().fold(least, f64::max));
        match self.status {
            Status::GaveUp(reason) => format!("gave up after {reached}: {reason}"),
            Status::Unreachable => "the unit cannot stand where the field begins".into(),
            _ if least == 0.0 => format!("{reached} within a cost of {most}"),
            _ => format!("{reached} with costs from {} to {most}", rounded(least)),
        }
    }

    /// The field on its map: with the costs from starts, or else with arrows.
    pub fn figure(&self, backdrop: &Backdrop) -> Figure {
        let time = self.seconds.map(|seconds| format!("computed in {}", duration(seconds)));
        let overlay = backdrop.overlay(&self.verdict(), &time.unwrap_or_default());
        let (Steps { costs, next, .. }, cells) = (&self.first, &self.source_cells);
        let overlay = match self.sources {
            Sources::Starts => overlay.distances(costs, cells),
            _ => overlay.flow(costs, next).straight_on(&self.straight_on()),
        };
        let overlay = overlay.portals(&backdrop.portals);
        match self.sources {
            Sources::Goals => overlay.goals(cells).figure(),
            Sources::Starts => overlay.starts(cells).figure(),
            Sources::Threats => overlay.threats(cells).figure(),
        }
    }

    /// The costs as a map of this size, with infinity where there are none.
    pub fn cost_map(&self, size: Size3) -> Result<Map> {
        let bits = self.first.costs.iter().map(|cost| cost.to_bits());
        let entry = |&bits: &u64| Entry::new(Value::Number(f64::from_bits(bits)));
        Map::from_values(size, bits, entry)
    }

    fn finite_costs(&self) -> impl Iterator<Item = f64> {
        self.first.costs.iter().copied().filter(|cost| cost.is_finite())
    }

    fn step(&self, (cell, heading): (Cell, Option<u8>)) -> Option<(Cell, Option<u8>)> {
        let steps =
            heading.and_then(|at| self.facing.get(usize::from(at))).map_or(&self.first, |it| &it.1);
        let next = steps.next[cell.index()];
        (next != cell).then(|| (next, steps.heading[cell.index()]))
    }
}
