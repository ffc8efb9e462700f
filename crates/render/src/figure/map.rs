//! How a map's values look.

use gridwise_formats::{Entry, Map, Rgba, Terrain, TerrainRules, Value};
use gridwise_grid::Size;

use super::{Figure, Mark};
use crate::palette::{FLOOR, Ramp, WALL};

/// Past this many pixels in a map's picture, its cells are drawn in plain colours.
const MOST_PIXELS: usize = 1 << 25;

/// A map whose tiles have pictures. They are put together only for a drawing.
#[derive(Clone, Debug)]
pub(super) struct Backdrop {
    pub(super) map: Map,
    pub(super) tile: Size,
}

impl Figure {
    /// A figure of a map. Given a `terrain`, text shows that, and so does a drawing unless the
    /// values have colours or pictures of their own.
    pub fn of_map(map: &Map, terrain: Option<&Terrain>) -> Self {
        let (colors, symbols) = (entry_colors(map, terrain), entry_symbols(map, terrain));
        let fills = map.cells().iter().map(|&index| colors[index as usize]).collect();
        let is_flat = map.size().depth() == 1 && !map.is_slanted();
        let tile = map
            .tile_size()
            .filter(|tile| is_flat && tile.area() * map.cells().len() <= MOST_PIXELS);
        let backdrop = tile.map(|tile| Backdrop { map: map.clone(), tile });
        Self { backdrop, ..Self::from_fills(map.size(), fills) }
            .symbols(map.cells().iter().map(|&index| symbols[index as usize]))
            .layout(map.layout())
            .origin(map.origin())
    }

    /// Adds to the key the commonest values of the map that this is a figure of.
    pub fn key_of_map(mut self, map: &Map, terrain: Option<&Terrain>) -> Self {
        const MOST: usize = 12;
        let (colors, symbols) = (entry_colors(map, terrain), entry_symbols(map, terrain));
        let counts = map.counts();
        let mut used: Vec<_> = (0..counts.len()).filter(|&index| counts[index] > 0).collect();
        used.sort_by_key(|&index| std::cmp::Reverse(counts[index]));
        for index in used {
            let entry = &map.legend()[index];
            // The turns and parts of a tile share its first name, and so one line.
            let name = match (&entry.value, entry.aliases.first()) {
                (Value::Name(_), Some(tile)) => tile.clone(),
                (Value::Char(' '), _) => "space".into(),
                (value, _) => value.to_string(),
            };
            let meaning = match terrain.map(|terrain| terrain.by_entry()[index]).or(entry.cost) {
                Some(f64::INFINITY) => format!("{name} wall"),
                Some(cost) => format!("{name} costs {cost}"),
                None => name,
            };
            if self.key.len() < MOST && self.key.iter().all(|(_, known)| *known != meaning) {
                self = self.key(Mark::block(colors[index], symbols[index]), meaning);
            }
        }
        self
    }
}

pub(crate) fn entry_colors(map: &Map, terrain: Option<&Terrain>) -> Vec<Rgba> {
    let known = terrain.cloned().or_else(|| TerrainRules::new().apply(map).ok());
    let cost = |index: usize, entry: &Entry| match (&known, &entry.value) {
        (Some(terrain), _) => Some(terrain.by_entry()[index]),
        (None, Value::Number(_)) => None,
        (None, _) => entry.known_cost(),
    };
    let costs: Vec<_> =
        map.legend().iter().enumerate().map(|(index, entry)| cost(index, entry)).collect();
    let finite = || costs.iter().flatten().copied().filter(|cost| cost.is_finite());
    let (least, most) = (finite().fold(f64::MAX, f64::min), finite().fold(0.0, f64::max));

    let mut spare = (0..).map(Rgba::category);
    let color = |((entry, cost), mark): ((&Entry, Option<f64>), Option<char>)| match (
        entry.known_color(),
        cost,
        &entry.value,
    ) {
        (Some(color), ..) => color,
        (_, Some(f64::INFINITY), _) | (_, None, Value::Number(1.0)) => WALL,
        // A mark stands out from the ground that costs the same.
        (_, Some(cost), _) if mark.is_none() => Ramp::Cost.at((cost - least) / (most - least)),
        (_, None, Value::Number(0.0) | Value::Char(' ')) => FLOOR,
        _ => spare.next().unwrap_or(FLOOR),
    };
    map.legend().iter().zip(costs).zip(map.marks()).map(color).collect()
}

pub(crate) fn entry_symbols(map: &Map, terrain: Option<&Terrain>) -> Vec<char> {
    let of_cost = |&cost: &f64| match cost {
        f64::INFINITY => '#',
        ..=1.0 => '.',
        _ => char::from_digit(cost.round() as u32, 10).unwrap_or('+'),
    };
    let own: Option<Vec<_>> = map.legend().iter().map(Entry::known_symbol).collect();
    own.or_else(|| Some(terrain?.by_entry().iter().map(of_cost).collect()))
        .or_else(|| map.symbols(&mut Vec::new()).ok())
        .unwrap_or_else(|| vec!['?'; map.legend().len()])
}
