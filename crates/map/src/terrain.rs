//! What it costs to enter each cell of a map.

use gridwise_grid::Cell;

use crate::words::{listed, number, quoted};
use crate::{Entry, Error, Map, Place, Result, Value};

/// What a user says that values mean, over what files declare and formats assume.
///
/// Without any rule, every value of a map must have a [known cost](Entry::known_cost). With one,
/// the values that nothing speaks of cost 1. A wall outranks a cost, and a later cost an earlier one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TerrainRules {
    walls: Vec<String>,
    costs: Vec<(String, f64)>,
}

impl TerrainRules {
    /// No rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the cells that `value` [names](Entry::is_named) walls.
    pub fn wall(mut self, value: impl Into<String>) -> Self {
        self.walls.push(value.into());
        self
    }

    /// Gives the cells that `value` [names](Entry::is_named) a cost.
    pub fn cost(mut self, value: impl Into<String>, cost: f64) -> Self {
        self.costs.push((value.into(), cost));
        self
    }

    /// Reads `VALUE=N`, where the value may itself hold `=`.
    pub fn parse_cost(text: &str) -> Result<(String, f64)> {
        let parts = text.rsplit_once('=').filter(|(value, _)| !value.is_empty());
        parts.and_then(|(value, cost)| Some((value.to_owned(), number(cost)?))).ok_or_else(|| {
            Error::new(format!("{} is not a cost: write VALUE=N, such as ~=5", quoted(text)))
        })
    }

    /// Whether there are no rules.
    pub fn is_empty(&self) -> bool {
        self.walls.is_empty() && self.costs.is_empty()
    }

    /// The terrain of `map`, or an error that says which rule would settle it.
    pub fn apply(&self, map: &Map) -> Result<Terrain> {
        let walls = self.walls.iter().map(|value| (value, f64::INFINITY));
        let rules = self.costs.iter().map(|(value, cost)| (value, *cost)).chain(walls);
        let (mut ruled, mut unmatched) = (vec![None; map.legend.len()], Vec::new());
        for (value, cost) in rules {
            if cost.is_nan() || cost <= 0.0 {
                let cause = format!("{} cannot cost {cost}: a cost is above 0", quoted(value));
                return Err(Error::new(cause));
            }
            match map.select(value) {
                Ok(indices) => indices.iter().for_each(|&index| ruled[index as usize] = Some(cost)),
                Err(_) if could_occur(map, value) => unmatched.push(value.clone()),
                Err(error) => return Err(error),
            }
        }

        let occurs: Vec<_> = map.counts().into_iter().map(|count| count > 0).collect();
        let left_open =
            || (0..ruled.len()).filter(|&index| occurs[index] && ruled[index].is_none());
        let binary = is_binary(map, &occurs);
        if binary && self.walls.is_empty() && left_open().next().is_some() {
            return Err(Error::new("a grid of only 0 and 1 is ambiguous")
                .hint("say which is the wall, with", [("wall", 0), ("wall", 1)]));
        }
        if self.is_empty() {
            let unknown = left_open().filter(|&index| map.legend[index].known_cost().is_none());
            check_all_known(map, &unknown.collect::<Vec<_>>())?;
        }
        let assumed = |entry: &Entry| entry.known_cost().filter(|_| !binary).unwrap_or(1.0);
        let costs =
            ruled.iter().zip(&map.legend).map(|(cost, entry)| cost.unwrap_or(assumed(entry)));
        Ok(Terrain { costs: costs.collect(), unmatched })
    }
}

/// Whether `value` is absent by chance, as from one generated level among many, and not mistyped.
fn could_occur(map: &Map, value: &str) -> bool {
    let alike = |entry: &Entry| entry.value.parse_alike(value);
    map.legend.iter().filter_map(alike).any(|value| !matches!(value, Value::Name(_)))
}

/// Whether the map holds 0 and at most also 1. Libraries disagree on which of them is the wall.
fn is_binary(map: &Map, occurs: &[bool]) -> bool {
    let entries = || map.legend.iter().zip(occurs).filter(|pair| *pair.1).map(|pair| pair.0);
    entries().all(|entry| entry.cost.is_none() && matches!(entry.value, Value::Number(0.0 | 1.0)))
        && entries().any(|entry| entry.value == Value::Number(0.0))
}

fn check_all_known(map: &Map, unknown: &[usize]) -> Result<()> {
    let Some(&first) = unknown.first() else { return Ok(()) };
    let values = listed(unknown.iter().map(|&index| &map.legend[index].value));
    let mut names: Vec<_> = unknown.iter().flat_map(|&index| &map.legend[index].aliases).collect();
    names.sort();
    names.dedup();
    let names = if names.is_empty() { String::new() } else { format!(" (or {})", listed(names)) };
    let cell = map.cells.iter().position(|&index| index as usize == first).unwrap_or(0);
    Err(Error::new(format!("no terrain is known for {values}{names}"))
        .hint(
            "say what is meant, and the other values cost 1, with",
            [("wall", "VALUE"), ("cost", "VALUE=N")],
        )
        .at(Place::Cell(map.point(Cell::new(cell)))))
}

/// The cost of entering each entry of a map's legend. Infinity is a wall.
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    costs: Vec<f64>,
    unmatched: Vec<String>,
}

impl Terrain {
    /// The costs, by index into the legend.
    pub fn by_entry(&self) -> &[f64] {
        &self.costs
    }

    /// The costs, by cell of the map that this is the terrain of.
    pub fn costs(&self, map: &Map) -> Vec<f64> {
        map.cells.iter().map(|&index| self.costs[index as usize]).collect()
    }

    /// The values of rules that named no cell, which deserve a warning.
    pub fn unmatched(&self) -> &[String] {
        &self.unmatched
    }
}
