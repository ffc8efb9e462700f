//! `gridwise path field`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{ArgGroup, Args};
use gridwise_formats::{Entry, Map, Value, files};
use gridwise_grid::Cell;
use gridwise_path::FieldQuery;
use serde_json::{Value as Json, json};

use super::level::{Level, LevelFlags, Source};
use super::unit::UnitFlags;
use super::{counted, rounded};
use crate::flags::BudgetFlags;
use crate::output::{Outcome, Output, duration, table, timed};

#[derive(Args)]
#[command(group(ArgGroup::new("sources").args(["to", "to_value", "from"]).required(true).multiple(true)))]
pub(crate) struct Field {
    /// Give every cell its cost to this goal, and the step to take. Repeat it for the nearest of several
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Vec<String>,

    /// Every cell that holds VALUE is a goal
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    to_value: Vec<String>,

    /// Give every cell its cost from this start instead. It can be repeated too
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, conflicts_with_all = ["to", "to_value"])]
    from: Vec<String>,

    /// Leave out the cells that cost more than this
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    range: Option<f64>,

    /// Also draw the field to a .svg or .png, or write its costs to a .csv or .npy
    #[arg(long, value_name = "FILE", value_parser = out_name)]
    out: Option<PathBuf>,

    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    level: LevelFlags,
    #[command(flatten)]
    unit: UnitFlags,
}

impl Field {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let level = self.level.load(output)?;
        let (starts, goals) = (
            level.cells(&self.from)?,
            [level.cells(&self.to)?, level.holding(&self.to_value)?].concat(),
        );
        let toward = starts.is_empty();
        let query = if toward {
            FieldQuery::toward(goals.clone())
        } else {
            FieldQuery::outward(starts.clone())
        };
        let query = query
            .range(self.range.unwrap_or(f64::INFINITY))
            .unit(&self.unit.get(&level)?)
            .budget(self.budget.get());
        let (field, seconds) = timed(|| level.ground.field(&query));
        let field = field.map_err(|error| level.blame(error))?;

        let (status, outcome, verdict) = judge(&field);
        let figure = || {
            let overlay = level.overlay(&verdict, &format!("computed in {}", duration(seconds)))?;
            let overlay = if toward { overlay.flow(&field) } else { overlay.distances(&field) };
            Some(overlay.portals(&level.ground).goals(&goals).starts(&starts).figure())
        };
        if let Some(path) = &self.out {
            let map = level.map("--out")?;
            match (!holds_numbers(path)).then(figure).flatten() {
                Some(figure) => output.save_drawing(Some(path), || figure.drawing())?,
                None => output.save_map(path, &costs(map, &field, path)?)?,
            }
        }
        let mut json =
            json!({ "status": status, "reached": field.cells().len(), "seconds": seconds });
        if let Some(reason) = field.gave_up() {
            json["reason"] = reason.to_string().into();
        }
        if output.is_json() {
            json["costs"] = by_cell(&level, |cell| field.cost(cell).into());
            json["next"] =
                by_cell(&level, |cell| field.next(cell).map(|next| level.json(next)).into());
        }
        output.answer(&json, |terminal| match figure() {
            Some(figure) => figure.text(terminal),
            None => format!("{verdict}\n{}", node_table(&level, &field, toward)),
        })?;
        Ok(outcome)
    }
}

fn judge(field: &gridwise_path::Field) -> (&'static str, Outcome, String) {
    let reached = counted(field.cells().len() as u64, "cell");
    match (field.gave_up(), field.cells().last().and_then(|&cell| field.cost(cell))) {
        (Some(reason), _) => {
            ("gave-up", Outcome::GaveUp, format!("gave up after {reached}: {reason}"))
        }
        (None, Some(most)) => {
            ("found", Outcome::Answered, format!("{reached} within a cost of {}", rounded(most)))
        }
        (None, None) => {
            ("unreachable", Outcome::No, "the unit cannot stand where the field begins".into())
        }
    }
}

/// A value for each cell: rows, layers of rows, or an object with the names of nodes.
fn by_cell(level: &Level, value: impl Fn(Cell) -> Json) -> Json {
    match &level.source {
        Source::Graph(list) => list
            .names()
            .iter()
            .enumerate()
            .map(|(index, name)| (name, value(Cell::new(index))))
            .collect(),
        Source::Map(map, _) => {
            let [width, height] =
                [map.size().layer().width(), map.size().layer().height()].map(|side| side as usize);
            let row = |row: usize| {
                (row * width..(row + 1) * width)
                    .map(|index| value(Cell::new(index)))
                    .collect::<Json>()
            };
            let layer = |z: usize| (z * height..(z + 1) * height).map(row).collect::<Json>();
            if map.size().depth() == 1 {
                layer(0)
            } else {
                (0..map.size().depth() as usize).map(layer).collect()
            }
        }
    }
}

fn node_table(level: &Level, field: &gridwise_path::Field, toward: bool) -> String {
    let row = |&node: &Cell| {
        let next = field.next(node).map(|next| level.name(next));
        vec![
            level.name(node),
            field.cost(node).map(rounded).unwrap_or_default(),
            next.unwrap_or_default(),
        ]
    };
    table(&["node", "cost", if toward { "next" } else { "after" }], field.cells().iter().map(row))
}

/// The field's costs as a map, with infinity where it has none.
fn costs(map: &Map, field: &gridwise_path::Field, path: &Path) -> Result<Map> {
    let bits = (0..map.cells().len())
        .map(|index| field.cost(Cell::new(index)).unwrap_or(f64::INFINITY).to_bits());
    let costs = Map::from_values(map.size(), bits, |&bits| {
        Entry::new(Value::Number(f64::from_bits(bits)))
    })?;
    // An array has no layout, and a field is not read back for its terrain.
    Ok(if files::extension(path) == "npy" { costs } else { costs.with_layout(map.layout()) })
}

fn holds_numbers(path: &Path) -> bool {
    matches!(files::extension(path).as_str(), "csv" | "npy")
}

fn out_name(text: &str) -> Result<PathBuf, &'static str> {
    let known = holds_numbers(text.as_ref()) || crate::flags::picture_name(text).is_ok();
    known.then(|| text.into()).ok_or("a field is drawn to .svg or .png, or written to .csv or .npy")
}
