//! A designer's own map with another terrain: its values, art and document stay as they are.

use std::collections::HashMap;

use crate::{Entry, Error, Map, Result};

/// The name of every painted cell.
const PAINTED: &str = "painted";

impl Entry {
    /// Whether its terrain was [painted](Map::with_edits) over its value. That then holds, whatever
    /// the value, the shapes over it and the rules in its file say.
    pub fn is_painted(&self) -> bool {
        self.aliases.iter().any(|alias| alias == PAINTED)
    }
}

impl Map {
    /// This map with the terrain of `edited`, which has the same size. Where that is not known, a
    /// cell costs 1.
    ///
    /// Each of the `rules` gives the cells that a value [names](Entry::is_named) a cost, and a later
    /// one outranks an earlier one. An editor's file keeps them as rules, so they follow later changes in
    /// its editor. The cells that still differ from `edited` are [painted](Entry::is_painted).
    pub fn with_edits(mut self, edited: &Self, rules: &[(String, f64)]) -> Result<Self> {
        if edited.size != self.size {
            let (own, other) = (self.size, edited.size);
            return Err(Error::new(format!("the map is {own}, but its edits are {other}")));
        }
        for entry in &mut self.legend {
            entry.cost = Some(entry.known_cost().unwrap_or(1.0));
            let rule = rules.iter().rfind(|(value, _)| entry.is_named(value));
            if let Some(&(_, cost)) = rule.filter(|_| !entry.is_painted()) {
                (entry.cost, entry.is_assumed) = (Some(cost), false);
            }
        }
        let mut indices = HashMap::new();
        for (index, &wanted) in self.cells.iter_mut().zip(edited.cells()) {
            *index = *indices.entry((*index, wanted)).or_insert_with(|| {
                let Some(entry) =
                    painted(&self.legend[*index as usize], &edited.legend[wanted as usize])
                else {
                    return *index;
                };
                self.legend.push(entry);
                self.legend.len() as u32 - 1
            });
        }
        let rules = rules.iter().map(|(value, cost)| (value.as_str(), *cost));
        self.project = self.project.take().map(|project| project.with_rules(rules.clone()));
        Ok(match self.document().filter(|_| rules.len() > 0).cloned() {
            Some(document) => self.with_document(document.with_rules(rules)),
            None => self,
        })
    }
}

/// A copy of `own` with the terrain of `wanted`, unless it has that already.
fn painted(own: &Entry, wanted: &Entry) -> Option<Entry> {
    let (cost, open_sides) = (Some(wanted.known_cost().unwrap_or(1.0)), wanted.open_sides);
    if (own.cost, own.open_sides) == (cost, open_sides) {
        return None;
    }
    let mut entry = Entry { cost, open_sides, is_assumed: false, ..own.clone() };
    if !entry.is_painted() {
        entry.aliases.push(PAINTED.into());
    }
    Some(entry)
}
