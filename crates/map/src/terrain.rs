//! What it costs to enter each cell of a map.

use std::collections::HashSet;

use gridwise_grid::Cell;

use crate::words::{listed, number, quoted};
use crate::{Entry, Error, Map, Place, Result, Value};

/// What a user says that values mean, over what files declare and formats assume.
///
/// Without any rule, every value of a map must have a [known cost](Entry::known_cost) or be a
/// [mark](Map::marks). With one, the values that nothing speaks of cost 1. A wall outranks a cost,
/// and a later cost an earlier one.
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

    /// Each value that a rule names, and its cost. A later one outranks an earlier one.
    pub fn iter(&self) -> impl Iterator<Item = (&str, f64)> {
        let walls = self.walls.iter().map(|value| (value.as_str(), f64::INFINITY));
        self.costs.iter().map(|(value, cost)| (value.as_str(), *cost)).chain(walls)
    }

    /// The terrain of `map`, or an error that says which rule would settle it.
    pub fn apply(&self, map: &Map) -> Result<Terrain> {
        let (mut ruled, mut unmatched) = (vec![None; map.legend.len()], Vec::new());
        for (value, cost) in self.iter() {
            if cost.is_nan() || cost <= 0.0 {
                let cause = format!("{} cannot cost {cost}: a cost is above 0", quoted(value));
                return Err(Error::new(cause));
            }
            match map.select(value) {
                Ok(indices) => indices.iter().for_each(|&index| ruled[index as usize] = Some(cost)),
                Err(_) if could_occur(map, value) => unmatched.push(value.to_owned()),
                Err(error) => return Err(error),
            }
        }
        let (counts, marks) = (map.counts(), map.marks());
        let used = || (0..counts.len()).filter(|&index| counts[index] > 0);
        let are_ids = self.are_ids(map, used().filter(|&index| marks[index].is_none()), &ruled)?;
        let known =
            |index: usize| ruled[index].or(map.legend[index].known_cost().filter(|_| !are_ids));
        let mut assumed: Vec<_> = used().filter(|&index| known(index).is_none()).collect();
        assumed.retain(|&index| !map.is_door(index));
        if self.is_empty() && assumed.iter().any(|&index| marks[index].is_none()) {
            return Err(unknown_terrain(map, &assumed));
        }
        assumed
            .extend(used().filter(|&index| map.legend[index].is_assumed && ruled[index].is_none()));
        // Beside another floor, spaces may have been meant as nothing at all.
        let holding = |symbol| used().find(|&index| map.legend[index].value == Value::Char(symbol));
        if let Some(space) = holding(' ')
            && ruled[space].or(map.legend[space].cost).is_none()
            && holding('.').is_some()
        {
            assumed.push(space);
        }
        // Flips, and shapes over them, give the same tiles several entries.
        let mut seen = HashSet::new();
        let assumed = assumed.iter().map(|&index| map.legend[index].value.to_string());
        Ok(Terrain {
            costs: (0..counts.len()).map(|index| known(index).unwrap_or(1.0)).collect(),
            assumed: assumed.filter(|value| seen.insert(value.clone())).collect(),
            unmatched,
            rules: self.clone(),
        })
    }

    /// Whether these entries are the ids of tiles and not costs, given what is `ruled` of each.
    fn are_ids(
        &self,
        map: &Map,
        entries: impl Iterator<Item = usize>,
        ruled: &[Option<f64>],
    ) -> Result<bool> {
        let (mut numbers, mut left, mut is_all_ruled, mut may_be_empty) =
            (Vec::new(), Vec::new(), true, false);
        for index in entries {
            let entry = &map.legend[index];
            let number = match entry.value {
                _ if entry.cost.is_some() || entry.is_id => return Ok(false),
                Value::Number(number) if number.fract() == 0.0 => number as i64,
                Value::Char(digit @ '0'..='9') => i64::from(digit as u8 - b'0'),
                _ => return Ok(false),
            };
            numbers.push(number);
            left.extend((ruled[index] != Some(f64::INFINITY)).then_some(number));
            is_all_ruled &= ruled[index].is_some();
            may_be_empty |= entry.may_be_empty;
        }
        let is_wall_and_floor = numbers.iter().all(|&it| it == -1 || it == 1 && left.contains(&1));
        let lowest = match numbers.contains(&0) {
            true => 0,
            false if may_be_empty && !is_wall_and_floor => -1,
            false => return Ok(false),
        };
        if is_all_ruled || !self.walls.is_empty() {
            Ok(left.iter().any(|&number| number <= 0))
        } else if numbers.iter().all(|number| matches!(number, 0 | 1)) {
            let error = Error::new("a grid of only 0 and 1 is ambiguous");
            Err(error.hint("say which is the wall, with", [("wall", 0), ("wall", 1)]))
        } else {
            let cause =
                format!("whole numbers with a {lowest} among them may be costs or tile ids");
            Err(Error::new(cause)
                .hint("if they are costs, give", [("wall", lowest)])
                .hint("if they are ids, name each wall with", [("wall", "VALUE")]))
        }
    }
}

/// Whether `value` is absent by chance, as from one generated level among many, and not mistyped.
fn could_occur(map: &Map, value: &str) -> bool {
    let alike = |entry: &Entry| entry.value.parse_alike(value);
    map.legend.iter().filter_map(alike).any(|value| !matches!(value, Value::Name(_)))
}

fn unknown_terrain(map: &Map, unknown: &[usize]) -> Error {
    let mut seen = HashSet::new();
    let values = unknown.iter().map(|&index| map.legend[index].value.to_string());
    let values = listed(values.filter(|value| seen.insert(value.clone())));
    let mut names: Vec<_> = unknown.iter().flat_map(|&index| &map.legend[index].aliases).collect();
    names.sort();
    names.dedup();
    // Only the first few are told, and an LDtk level has many for its entities.
    names.sort_by_key(|name| map.project().is_some() && !name.starts_with("terrain:"));
    let names = if names.is_empty() { String::new() } else { format!(" (or {})", listed(names)) };
    let cell = map.cells.iter().position(|&index| index as usize == unknown[0]).unwrap_or(0);
    Error::new(format!("no terrain is known for {values}{names}"))
        .hint(
            "say what is meant, and the other values cost 1, with",
            [("wall", "VALUE"), ("cost", "VALUE=N")],
        )
        .at(Place::Cell(map.point(Cell::new(cell))))
}

/// The cost of entering each entry of a map's legend. Infinity is a wall.
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    costs: Vec<f64>,
    assumed: Vec<String>,
    unmatched: Vec<String>,
    rules: TerrainRules,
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

    /// The values that were taken to cost 1, since nothing speaks of them.
    pub fn assumed(&self) -> &[String] {
        &self.assumed
    }

    /// The words that tell users of the [`assumed`](Self::assumed) values, if there are any.
    pub fn note(&self) -> Option<String> {
        (!self.assumed.is_empty()).then(|| format!("taken to cost 1: {}", listed(&self.assumed)))
    }

    /// The rules that it came from.
    pub fn rules(&self) -> &TerrainRules {
        &self.rules
    }

    /// The values of rules that named no cell, which deserve a warning.
    pub fn unmatched(&self) -> &[String] {
        &self.unmatched
    }
}
