//! From a level to a map whose legend has its values, with their colours, names and terrain.

use std::collections::HashMap;
use std::sync::Arc;

use gridwise_grid::Size;

use super::names::{self, TileTags};
use super::{Kind, Layer, Project};
use crate::{Entry, Map, Result, Rgba, limits};

impl Project {
    /// The map of the level. Its entities, and the layers that are not in its values, name the cells
    /// that they cover.
    pub fn into_map(self) -> Result<Map> {
        let mut map = names::add(&self, self.bare_map()?)?;
        self.apply_terrain(&mut map)?;
        Ok(map.with_project(self))
    }

    /// The map of the values alone.
    pub(super) fn plain_map(self) -> Result<Map> {
        let mut map = self.bare_map()?;
        self.apply_terrain(&mut map)?;
        Ok(map.with_project(self))
    }

    /// `map` as something to learn from: its values alone. If more of its tiles were painted than
    /// come from rules, those are a part of its values.
    pub fn sample(&self, map: &Map) -> Result<Map> {
        let level = self.content(map)?.level;
        let layers = level.layers.iter();
        let painted: usize = layers.clone().map(|layer| layer.grid_tiles.len()).sum();
        let slots = match painted > layers.map(|layer| layer.auto_layer_tiles.len()).sum() {
            true => self.slots.with_tiles(&level)?,
            false => self.slots.clone(),
        };
        let mut sample =
            Self { slots: slots.clone(), level: level.into(), ..self.clone() }.plain_map()?;
        // What is written is held against the level in the file.
        sample.project = Some(Self { slots, ..self.clone() });
        Ok(sample.with_layout(map.layout()))
    }

    /// A further level with these stacks, row by row. Its legend has them in the order in which they
    /// first occur.
    pub(crate) fn with_stacks(&self, size: Size, stacks: &[u32]) -> Result<Map> {
        let mut map = self.map_of(size, &[], stacks)?;
        self.apply_terrain(&mut map)?;
        Ok(map.with_project(self.emptied()))
    }

    /// The empty value comes first. Those that an IntGrid defines are there even if no cell has them.
    fn bare_map(&self) -> Result<Map> {
        let (stacks, depth) = (self.slots.read(&self.level)?, self.slots.depth());
        let mut defined = vec![vec![0; depth]];
        for (slot, layer) in self.slots.layers(&self.level).enumerate() {
            let def = self.defs.layer(layer.def_uid).filter(|_| layer.kind == Kind::IntGrid);
            for value in def.into_iter().flat_map(|def| &def.int_grid_values) {
                limits::CELLS.check(defined.len() * depth)?;
                defined
                    .push((0..depth).map(|at| if at == slot { value.value } else { 0 }).collect());
            }
        }
        self.map_of(self.main_layer().size()?, &defined, &stacks)
    }

    /// The map of `stacks`, whose legend starts with the `defined` ones.
    fn map_of(&self, size: Size, defined: &[Vec<u32>], stacks: &[u32]) -> Result<Map> {
        let depth = self.slots.depth();
        let (mut distinct, mut indices) = (Vec::<&[u32]>::new(), HashMap::new());
        let mut cells: Vec<u32> = Vec::with_capacity(defined.len() + stacks.len() / depth);
        for stack in defined.iter().map(Vec::as_slice).chain(stacks.chunks(depth)) {
            // Maps are mostly runs, and a comparison is much cheaper than a hash.
            let same = cells.last().copied().filter(|&last| distinct[last as usize] == stack);
            let index =
                same.unwrap_or_else(|| *indices.entry(stack).or_insert(distinct.len() as u32));
            if index as usize == distinct.len() {
                distinct.push(stack);
                limits::LDTK_VALUES.check(distinct.len())?;
            }
            cells.push(index);
        }
        cells.drain(..defined.len());

        let (tags, mut name_bytes, mut pixels) = (TileTags::of(&self.defs), 0, 0);
        let mut legend = Vec::new();
        for stack in distinct {
            let mut entry = self.entry(stack, &tags);
            limits::NAME_BYTES.add(&mut name_bytes, names::bytes(&entry.aliases))?;
            entry.picture = self.stack_picture(stack, &mut pixels)?.map(Arc::new);
            entry.color = entry.color.filter(|_| entry.picture.is_none());
            legend.push(entry);
        }
        Map::new(size, cells, legend)
    }

    fn entry(&self, stack: &[u32], tags: &TileTags) -> Entry {
        let color = Some(self.background_color());
        let mut entry = Entry { is_id: true, color, ..Entry::new(self.slots.value(stack)) };
        for (layer, &number) in self.slots.layers(&self.level).zip(stack).filter(|it| *it.1 != 0) {
            if layer.kind == Kind::IntGrid {
                entry.aliases.extend(names::of_number(&self.defs, layer, number));
                entry.color = Some(self.number_color(layer, number));
            } else if let Some((id, _)) = self.slots.tile(layer, number) {
                entry.aliases.push(format!("tile:{id}"));
                entry.aliases.extend(tags.names(layer, id));
            }
        }
        entry
    }

    pub(super) fn background_color(&self) -> Rgba {
        self.level.color.as_ref().and_then(|color| color.parse().ok()).unwrap_or(Rgba::WHITE)
    }

    pub(super) fn number_color(&self, layer: &Layer, number: u32) -> Rgba {
        let value = self.defs.layer(layer.def_uid).and_then(|def| def.value(number));
        value.and_then(|it| it.color.parse().ok()).unwrap_or(Rgba::category(number as usize))
    }
}
