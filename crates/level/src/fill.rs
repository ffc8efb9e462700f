//! Filling the holes of a partly drawn map.

use gridwise_grid::{Cell, Size3, Wrap};

use super::sample::can_hold_tiles_of;
use super::{Job, Region, Source};
use gridwise_formats::text::listed;
use gridwise_formats::{Entry, Error, Map, Result, Value};

/// A partly drawn map. What is drawn is kept, even where it breaks the rules; the holes are filled
/// to fit it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Fill {
    map: Map,
    holes: Vec<String>,
    erased: Vec<Region>,
}

/// What becomes of the cells that hold one value of the drawn map.
enum Role {
    Hole,
    /// It names these values of the rules. A character may stand for several tiles.
    Known(Vec<u32>),
    /// The rules do not have it, so it is copied, as this entry of the output's legend.
    Foreign(u32),
}

impl Fill {
    /// A map whose holes are `?` in text, clear pixels in a picture, and empty cells in Tiled.
    pub fn new(map: Map) -> Self {
        Self { map, holes: Vec::new(), erased: Vec::new() }
    }

    /// Names a value that marks holes, instead of the usual one.
    pub fn hole(mut self, value: impl Into<String>) -> Self {
        self.holes.push(value.into());
        self
    }

    /// Makes a hole of a region.
    pub fn erase(mut self, region: Region) -> Self {
        self.erased.push(region);
        self
    }

    pub(super) fn size(&self, asked: Option<Size3>) -> Result<Size3> {
        match (asked, self.map.size()) {
            (Some(asked), size) if asked != size => {
                Err(Error::new(format!("the map to fill is {size}, not {asked}: leave out --size")))
            }
            (_, size) => Ok(size),
        }
    }

    pub(super) fn apply(&self, mut job: Job, source: &Source, wrap: Wrap) -> Result<Job> {
        if self.map.layout() != job.canvas.layout() {
            let (drawn, ruled) = (self.map.layout(), job.canvas.layout());
            return Err(Error::new(format!(
                "the map to fill is {drawn}, and the rules are for {ruled}"
            )));
        }
        if !can_hold_tiles_of(&self.map, source.template()) {
            return Err(Error::new(
                "tile ids do not mean the same in the map to fill: give it the source's tile \
                 layers, and its tilesets in the same order",
            ));
        }
        if matches!(job.canvas.legend()[0].value, Value::Tiles(_)) {
            job.document = self.map.document().cloned();
        }
        let roles = self.roles(&mut job, source)?;
        let mut roles: Vec<&Role> =
            self.map.cells().iter().map(|&at| &roles[at as usize]).collect();
        for region in &self.erased {
            region
                .cells(&self.map, wrap)?
                .iter()
                .for_each(|cell| roles[cell.index()] = &Role::Hole);
        }
        if !roles.iter().any(|role| matches!(role, Role::Hole)) {
            return Err(Error::new(format!(
                "the map to fill has no holes: name their value with --hole, or make one with \
                 --erase; its values are {}",
                self.map.listed_values()
            )));
        }
        let copied = |role: &&Role| if let Role::Foreign(index) = role { *index } else { 0 };
        job.canvas =
            job.painted(roles.iter().map(copied).collect())?.with_origin(self.map.origin());
        for (cell, role) in (0..).map(Cell::new).zip(roles) {
            job.generator = match role {
                Role::Hole => continue,
                Role::Known(values) if values.len() == 1 => job.generator.keep(cell, values[0]),
                Role::Known(values) => job.generator.allow([cell], values.iter().copied()),
                Role::Foreign(_) => job.generator.exclude([cell]),
            };
        }
        Ok(job)
    }

    /// The role of each entry of the drawn map's legend.
    fn roles(&self, job: &mut Job, source: &Source) -> Result<Vec<Role>> {
        let holes = self.holes.iter().map(|hole| self.map.select(hole));
        let holes = holes.collect::<Result<Vec<_>>>()?.concat();
        let mut foreign = Vec::new();
        let mut roles = Vec::new();
        for ((index, entry), count) in (0..).zip(self.map.legend()).zip(self.map.counts()) {
            let is_hole = holes.contains(&index) || (holes.is_empty() && is_blank(entry));
            roles.push(match namesakes(source, entry) {
                _ if is_hole || count == 0 => Role::Hole,
                values if values.is_empty() => {
                    foreign.push(&entry.value);
                    Role::Foreign(job.canvas.add_entry(entry.clone()))
                }
                values => Role::Known(values),
            });
        }
        if !foreign.is_empty() {
            let known = listed(source.rules().values().iter().map(|&value| source.name(value)));
            let foreign = listed(foreign);
            if !roles.iter().any(|role| matches!(role, Role::Known(_))) {
                return Err(Error::new(format!(
                    "the map to fill has {foreign}, and the rules {known}"
                )));
            }
            job.notes
                .push(format!("the rules lack {foreign}: kept as drawn, with anything beside"));
        }
        Ok(roles)
    }
}

/// The values of the rules that an entry of another map stands for: itself or, failing that, what it
/// names. So a map that was written from tile rules in any format can be read back.
fn namesakes(source: &Source, entry: &Entry) -> Vec<u32> {
    let legend = source.template().legend();
    let values = || source.rules().values().iter().copied();
    let is_same = |own: &Value| match own {
        Value::Name(name) if entry.aliases.contains(name) => true,
        own => *own == entry.value,
    };
    let same: Vec<u32> = values().filter(|&at| is_same(&legend[at as usize].value)).collect();
    match (&legend[0].value, &entry.value) {
        _ if !same.is_empty() => same,
        (_, Value::Tiles(_)) => same,
        (_, value) => source.named(&value.to_string()),
    }
}

fn is_blank(entry: &Entry) -> bool {
    match &entry.value {
        Value::Char(symbol) => *symbol == '?',
        Value::Name(name) => name == "?",
        Value::Color(color) => color.alpha() == 0,
        Value::Tiles(layers) => layers.iter().all(|&id| id == 0),
        Value::Number(_) => false,
    }
}
