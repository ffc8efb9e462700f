//! How a map's values look.

use gridwise_formats::{Entry, Map, Rgba, Terrain, TerrainRules, Value};
use gridwise_grid::Size;

use super::{Figure, Mark};
use crate::palette::{DEAR_VEIL, FLOOR, Ramp, WALL, WALL_VEIL};

/// Past this many pixels in a map's picture, its cells are drawn in plain colours.
const MOST_PIXELS: usize = 1 << 25;

/// A map whose tiles have pictures. They are put together only for a drawing.
#[derive(Clone, Debug)]
pub(super) struct Backdrop {
    pub(super) map: Map,
    pub(super) tile: Size,
    /// The colour that lies over each cell's picture.
    pub(super) veils: Vec<Rgba>,
}

impl Figure {
    /// A figure of a map. Given a `terrain`, text shows that, and so does a drawing unless the
    /// values have colours or pictures of their own. Terrain that was painted over those is
    /// [veiled](Self::veil).
    pub fn of_map(map: &Map, terrain: Option<&Terrain>) -> Self {
        let (colors, symbols) = (entry_colors(map, terrain), entry_symbols(map, terrain));
        let fills = map.cells().iter().map(|&index| colors[index as usize]).collect();
        let is_flat = map.size().depth() == 1 && (map.is_isometric() || !map.is_slanted());
        let tile = map
            .tile_size()
            .filter(|tile| is_flat && tile.area() * map.cells().len() <= MOST_PIXELS);
        // A value that has no picture among others that do would be a hole.
        let veil = |&index: &u32| match (&map.legend()[index as usize].picture, map.document()) {
            (None, None) => colors[index as usize],
            _ => Rgba::CLEAR,
        };
        let veils = || map.cells().iter().map(veil).collect();
        let backdrop = tile.map(|tile| Backdrop { map: map.clone(), tile, veils: veils() });
        let figure = Self { backdrop, ..Self::from_fills(map.size(), fills) }
            .symbols(map.cells().iter().map(|&index| symbols[index as usize]))
            .layout(map.layout())
            .origin(map.origin());
        match terrain {
            Some(terrain) => figure.veil_where(map, terrain, |entry, _| entry.is_painted()),
            None => figure,
        }
    }

    /// Tints the walls and the dear ground whose own colours or pictures hide their terrain, on the
    /// map that this is a figure of.
    pub fn veil(self, map: &Map, terrain: &Terrain) -> Self {
        // A second colour would spoil those that a colour bar explains.
        let shows_costs = self.color_bar.is_none();
        let hides = |entry: &Entry, cost: f64| {
            cost > 1.0 && entry.known_color().is_some() && (cost == f64::INFINITY || shows_costs)
        };
        let mut figure =
            self.veil_where(map, terrain, |entry, cost| hides(entry, cost) && !entry.is_painted());
        let entries = map.legend().iter().zip(terrain.by_entry());
        let (walls, dear): (Vec<_>, _) = entries
            .filter(|&(entry, &cost)| hides(entry, cost))
            .partition(|(_, cost)| cost.is_infinite());
        if !walls.is_empty() {
            figure = figure.key(Mark::block(WALL_VEIL.over(FLOOR), '#'), "wall");
        }
        if !dear.is_empty() {
            figure = figure.key(Mark::block(FLOOR.mixed(DEAR_VEIL, 0.6), '+'), "costs more");
        }
        figure
    }

    fn veil_where(
        mut self,
        map: &Map,
        terrain: &Terrain,
        chosen: impl Fn(&Entry, f64) -> bool,
    ) -> Self {
        let veil = |(entry, &cost): (&Entry, &f64)| match cost {
            _ if cost <= 1.0 || !chosen(entry, cost) => None,
            f64::INFINITY => Some(WALL_VEIL),
            // On this scale a cost of 3 lies halfway, and 9 at the end.
            _ => Some(DEAR_VEIL.with_alpha((50.0 + 120.0 * cost.log(9.0).min(1.0)) as u8)),
        };
        let veils: Vec<_> = map.legend().iter().zip(terrain.by_entry()).map(veil).collect();
        for (cell, &index) in map.cells().iter().enumerate() {
            if let Some(veil) = veils[index as usize] {
                self.fills[cell] = veil.over(self.fills[cell]);
                self.veil_picture(cell, veil);
            }
        }
        self
    }

    pub(super) fn veil_picture(&mut self, cell: usize, veil: Rgba) {
        if let Some(backdrop) = &mut self.backdrop {
            backdrop.veils[cell] = veil.over(backdrop.veils[cell]);
        }
    }

    /// Whether a drawing shows it as an isometric picture.
    pub(super) fn is_isometric(&self) -> bool {
        self.backdrop.as_ref().is_some_and(|backdrop| backdrop.map.is_isometric())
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
