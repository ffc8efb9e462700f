//! From a map back to a level: its values go into the layers, and the rules are run.

use std::num::NonZeroU16;

use gridwise_grid::{Rng, Size};

use super::rules::Spent;
use super::{Kind, Level, NewValue, Project, fingerprint};
use crate::words::quoted;
use crate::{Entry, Error, Map, Result, limits};

/// The editor draws its seeds from below this.
const SEEDS: u64 = 9_999_999;

/// A level as a map has it, and what the project needs to hold that.
#[derive(Clone, Debug)]
pub struct Content {
    /// The level.
    pub level: Level,
    /// Whether it is a further level of the project.
    pub is_new: bool,
    /// The index of the layer whose cells are those of the map.
    pub main: usize,
    /// Values that this layer lacks, for terrain that none of its own has.
    pub values: Vec<NewValue>,
    /// Rules that its documentation lacks.
    pub rules: Vec<String>,
}

impl Project {
    /// The level that holds the values of `map`. Its auto-layers are drawn anew wherever that differs
    /// from the file.
    pub fn content(&self, map: &Map) -> Result<Content> {
        let (map, size) = (map.without_things().0, map.size().layer());
        limits::CELLS.check(size.area().saturating_mul(self.slots.depth()))?;
        let mut values = Vec::new();
        let by_entry = self.stacks_of_legend(&map, &mut values)?;
        let stacks: Vec<u32> =
            map.cells().iter().flat_map(|&index| &by_entry[index as usize]).copied().collect();
        let is_new = self.is_new || size != self.main_layer().size()?;
        let (mut level, before) = match is_new {
            true => {
                (self.new_level(size, fingerprint(stacks.iter().map(|&it| it.into())))?, Vec::new())
            }
            false => (Level::clone(&self.level), self.slots.read(&self.level)?),
        };
        self.slots.write(&stacks, &before, &mut level, &self.defs);
        level.run_rules(&self.defs, &self.art, &mut Spent::default())?;
        Ok(Content { level, is_new, main: self.slots.main, values, rules: self.new_rules()? })
    }

    /// An empty level with the layers and the fields of this one.
    fn new_level(&self, size: Size, seed: u64) -> Result<Level> {
        let pixels = |cells: u32| {
            let pixels = i32::try_from(i64::from(cells) * self.main_layer().side());
            pixels
                .map(i32::unsigned_abs)
                .map_err(|_| Error::new(format!("{size} is too long for a level")))
        };
        let mut level = Level::clone(&self.level);
        (level.px_wid, level.px_hei) = (pixels(size.width())?, pixels(size.height())?);
        (level.bg_rel_path, level.background) = (None, None);
        let (mut rng, mut cells) = (Rng::new(seed), 0);
        for layer in &mut level.layers {
            let lines = |pixels: u32, side: NonZeroU16| pixels.div_ceil(side.get().into());
            (layer.width, layer.height) =
                (lines(level.px_wid, layer.grid), lines(level.px_hei, layer.grid));
            let def = self.defs.layer(layer.def_uid);
            (layer.left, layer.top) = def.map_or((0, 0), |def| (def.px_offset_x, def.px_offset_y));
            let count = if layer.kind == Kind::IntGrid { layer.size()?.area() } else { 0 };
            limits::CELLS.add(&mut cells, count)?;
            layer.numbers = vec![0; count];
            (layer.auto_layer_tiles, layer.grid_tiles, layer.entities) = Default::default();
            (layer.seed, layer.is_changed) = (rng.below(SEEDS) as i32, true);
        }
        Ok(level)
    }

    /// The stack of each entry that occurs. One that is not the project's own, or whose terrain was
    /// painted, takes a value that has this terrain: the empty one, the commonest, or a new one.
    fn stacks_of_legend(&self, map: &Map, values: &mut Vec<NewValue>) -> Result<Vec<Vec<u32>>> {
        let own = |entry: &Entry| self.slots.stack(&entry.value).filter(|_| !entry.is_painted());
        if let Some(stacks) = map.each(|_, entry| own(entry)) {
            return Ok(stacks);
        }
        let plain = self.clone().plain_map()?;
        let mut known: Vec<_> = plain.legend().iter().cloned().zip(plain.counts()).collect();
        known[1..].sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let mut known: Vec<_> = known.into_iter().map(|(entry, _)| entry).collect();

        let mut stacks = Vec::new();
        for (entry, count) in map.legend().iter().zip(map.counts()) {
            let is_alike = |it: &&Entry| {
                (Some(it.cost.unwrap_or(1.0)), it.open_sides)
                    == (entry.known_cost(), entry.open_sides)
            };
            let found = own(entry).or_else(|| known.iter().find(is_alike).and_then(own));
            stacks.push(match found {
                Some(stack) => stack,
                None if count == 0 => Vec::new(),
                None => {
                    let stack = self.add_value(entry, map, values)?;
                    let (cost, open_sides) = (entry.known_cost(), entry.open_sides);
                    known.push(Entry { cost, open_sides, ..Entry::new(self.slots.value(&stack)) });
                    stack
                }
            });
        }
        Ok(stacks)
    }

    /// Adds a value with the terrain of `entry` to the main layer, and returns the stack that has it.
    fn add_value(&self, entry: &Entry, map: &Map, values: &mut Vec<NewValue>) -> Result<Vec<u32>> {
        let (main, cost) = (self.main_layer(), entry.known_cost());
        let def = self.defs.layer(main.def_uid).filter(|_| main.kind == Kind::IntGrid);
        let (Some(def), Some(_)) = (def, cost) else {
            let value = quoted(&entry.value);
            return Err(Error::new(format!(
                "no value of the level has the terrain of the cells that hold {value}"
            )));
        };
        let defined = def.int_grid_values.iter().chain(values.iter().map(|new| &new.def));
        let number = defined.map(|it| it.value).max().unwrap_or(0).saturating_add(1);
        let bare = Entry { open_sides: entry.open_sides, ..Entry::new(self.slots.value(&[0])) };
        values.push(NewValue::new(number, &format!("{}:{number}", main.name), &bare, cost, map)?);
        let slots = self.slots.indices();
        Ok(slots.map(|index| if index == self.slots.main { number } else { 0 }).collect())
    }
}
