//! Auto-layer rules: from the numbers of an IntGrid to tiles.
//!
//! At each cell the rules are tried in order, each as it is and then flipped. One that matches lays
//! one of its tiles or stamps. It ends the cell if it breaks on a match, or if it lays an opaque tile
//! without an offset. Earlier rules are drawn over later ones.

use gridwise_grid::{Grid, Point};

use super::chance::{noise, roll};
use super::defs::{Checker, LayerDef, Rule, RuleGroup, TileMode, Tileset};
use super::{Art, Defs, Kind, Layer, Level, Tile};
use crate::{Error, Result, limits};

/// In a pattern, any number but 0.
const ANYTHING: u32 = 1_000_001;
/// In a pattern, the group with the uid `n` is `(n + 1) * GROUPS`.
const GROUPS: u32 = 1000;

/// What rules have cost so far, to be held against the limits.
#[derive(Default)]
pub(super) struct Spent {
    tests: usize,
    tiles: usize,
}

impl Level {
    /// Runs the rules of each layer that has no tiles, or that depends on a changed layer.
    pub(super) fn run_rules(&mut self, defs: &Defs, art: &Art, spent: &mut Spent) -> Result<()> {
        for index in 0..self.layers.len() {
            let layer = &self.layers[index];
            let Some(painter) = Painter::new(self, layer, defs, art) else { continue };
            let is_stale =
                painter.source.is_changed || painter.above.is_some_and(|it| it.is_changed);
            if is_stale || layer.auto_layer_tiles.is_empty() {
                let tiles = painter.tiles(spent).map_err(|error| error.at(layer.place()))?;
                let layer = &mut self.layers[index];
                layer.is_changed |= is_stale || !tiles.is_empty();
                layer.auto_layer_tiles = tiles;
            }
        }
        Ok(())
    }
}

/// An auto-layer, with all that its rules look at.
struct Painter<'a> {
    level: &'a Level,
    layer: &'a Layer,
    def: &'a LayerDef,
    source: &'a Layer,
    source_def: &'a LayerDef,
    /// The tile layer under whose tiles no rule applies.
    above: Option<&'a Layer>,
    tileset: &'a Tileset,
    art: &'a Art,
}

/// A rule, made ready.
struct Prepared<'a> {
    rule: &'a Rule,
    /// The cells of its pattern that ask for something, by their offsets.
    terms: Vec<(Point, i32)>,
    /// What it may lay.
    stamps: Vec<Stamp>,
    tiles: Vec<Tile>,
}

struct Stamp {
    /// Each tile's id, and its offset in pixels.
    parts: Vec<(u32, [i64; 2])>,
    ends_cell: bool,
}

impl<'a> Painter<'a> {
    fn new(level: &'a Level, layer: &'a Layer, defs: &'a Defs, art: &'a Art) -> Option<Self> {
        let def = defs.layer(layer.def_uid)?;
        let source = match layer.kind {
            Kind::IntGrid => layer,
            Kind::AutoLayer => level.layer(def.auto_source_layer_def_uid)?,
            Kind::Entities | Kind::Tiles => return None,
        };
        Some(Self {
            level,
            layer,
            def,
            source: (source.kind == Kind::IntGrid).then_some(source)?,
            source_def: defs.layer(source.def_uid)?,
            above: level.layer(def.auto_tiles_killed_by_other_layer_uid),
            tileset: defs.tileset(layer.tileset_uid?)?,
            art,
        })
    }

    fn tiles(&self, spent: &mut Spent) -> Result<Vec<Tile>> {
        let size = self.layer.size()?;
        let mut rules = Vec::new();
        for group in self.def.auto_rule_groups.iter().filter(|group| self.applies(group)) {
            for rule in group.rules.iter().filter(|rule| rule.active) {
                let octaves = if rule.perlin_active { rule.perlin_octaves as u8 } else { 0 };
                let tests = 1 + rule.pattern.iter().filter(|&&term| term != 0).count();
                let tests = (tests + 8 * usize::from(octaves)).saturating_mul(size.area());
                limits::RULE_TESTS.add(&mut spent.tests, tests)?;
                rules.push(self.prepare(rule, spent)?);
            }
        }
        if rules.is_empty() {
            return Ok(Vec::new());
        }
        let mut is_free = Grid::filled(size, true);
        if let Some(above) = self.above {
            for tile in &above.grid_tiles {
                is_free.get_mut(above.point_of(tile)).into_iter().for_each(|it| *it = false);
            }
        }
        for (at, _) in is_free.iter().filter(|(_, is_free)| **is_free) {
            for rule in &mut rules {
                if self.apply(rule, at, spent)? {
                    break;
                }
            }
        }
        Ok(rules.into_iter().rev().flat_map(|rule| rule.tiles).collect())
    }

    /// Whether a group of rules is on in this level.
    fn applies(&self, group: &RuleGroup) -> bool {
        let (wanted, uid) = (&group.required_biome_values, self.def.biome_field_uid);
        let field = self.level.fields.iter().find(|it| uid.is_some() && it.def_uid == uid);
        match field.filter(|_| group.active && !wanted.is_empty()).map(|field| field.words()) {
            Some(own) if group.biome_requirement_mode == 0 => {
                wanted.iter().any(|it| own.contains(it))
            }
            Some(own) => wanted.iter().all(|it| own.contains(it)),
            None => {
                group.active && !group.is_optional || self.layer.optional_rules.contains(&group.uid)
            }
        }
    }

    fn prepare(&self, rule: &'a Rule, spent: &mut Spent) -> Result<Prepared<'a>> {
        let side = i32::from(rule.size);
        if rule.pattern.len() != (side * side) as usize {
            let (uid, count) = (rule.uid, rule.pattern.len());
            let cause = format!("rule {uid} is {side}x{side}, but its pattern has {count} cells");
            return Err(Error::new(cause));
        }
        let offset = |index: i32| Point::new(index % side - side / 2, index / side - side / 2);
        let terms = (0..).zip(&rule.pattern).filter(|(_, term)| **term != 0);
        let choices: Vec<&[u32]> = match (&rule.tile_ids, rule.tile_mode) {
            (Some(ids), TileMode::Single) if rule.tile_rects_ids.is_empty() => {
                ids.chunks(1).collect()
            }
            (Some(ids), TileMode::Stamp) if rule.tile_rects_ids.is_empty() && !ids.is_empty() => {
                vec![ids]
            }
            _ => rule.tile_rects_ids.iter().map(Vec::as_slice).collect(),
        };
        let parts: usize = choices.iter().map(|ids| ids.len().max(1)).sum();
        let pixels = usize::from(self.tileset.tile_grid_size.get()).pow(2);
        limits::RULE_TESTS.add(&mut spent.tests, parts.saturating_mul(pixels))?;
        Ok(Prepared {
            rule,
            terms: terms.map(|(index, &term)| (offset(index), term)).collect(),
            stamps: choices.into_iter().map(|ids| self.stamp(rule, ids)).collect(),
            tiles: Vec::new(),
        })
    }

    fn stamp(&self, rule: &Rule, ids: &[u32]) -> Stamp {
        let pivots = [(rule.pivot_x, self.def.tile_pivot_x), (rule.pivot_y, self.def.tile_pivot_y)];
        let mut parts: Vec<_> = ids.iter().map(|&id| (id, [0; 2])).collect();
        for axis in (0..2).filter(|_| rule.tile_mode == TileMode::Stamp) {
            let line = |id: u32| f64::from(self.tileset.place(id)[axis]);
            let first = ids.iter().map(|&id| line(id)).fold(f64::INFINITY, f64::min);
            let last = ids.iter().map(|&id| line(id)).fold(0.0, f64::max);
            let (of_stamp, of_tile) = pivots[axis];
            for (id, offset) in &mut parts {
                let cells = line(*id) - first - of_stamp * (last - first) + of_tile;
                offset[axis] = ((cells * self.layer.side() as f64) as i32).into();
            }
        }
        let is_in_place = shifts(rule) == [[0; 3]; 2] && rule.alpha.unwrap_or(1.0) >= 1.0;
        let hides = || is_in_place && ids.iter().any(|&id| self.art.is_opaque(self.tileset, id));
        Stamp { parts, ends_cell: rule.break_on_match || hides() }
    }

    /// Lays what the rule gives at a cell, and says whether that ends the cell.
    fn apply(&self, prepared: &mut Prepared, at: Point, spent: &mut Spent) -> Result<bool> {
        let rule = prepared.rule;
        let seed = i64::from(self.layer.seed) + i64::from(rule.uid);
        let mut ends_cell = false;
        for flips in 0..4_u8 {
            let signs = [1, 2].map(|bit| if flips & bit == 0 { 1 } else { -1 });
            let is_tried = (signs[0] > 0 || rule.flip_x) && (signs[1] > 0 || rule.flip_y);
            if !is_tried || !self.matches(prepared, at, signs) {
                continue;
            }
            if prepared.stamps.is_empty() || !is_on_beat(rule, at) || !self.is_lucky(rule, at) {
                break;
            }
            let seeds = [seed + i64::from(flips), seed + 1];
            let stamp = &prepared.stamps[roll(seeds[0], at, prepared.stamps.len() as i64) as usize];
            limits::AUTO_TILES.add(&mut spent.tiles, stamp.parts.len())?;
            for &(id, offset) in &stamp.parts {
                let px = [0, 1].map(|axis| {
                    let [fixed, least, most] = shifts(rule)[axis];
                    let shift =
                        offset[axis] + fixed + least + roll(seeds[axis], at, most - least + 1);
                    (i64::from([at.x, at.y][axis]) * self.layer.side()
                        + i64::from(signs[axis]) * shift) as i32
                });
                let (src, alpha) = (self.tileset.source(id), rule.alpha.unwrap_or(1.0));
                let cell = at.y as u32 * self.layer.width + at.x as u32;
                prepared.tiles.push(Tile { px, src, flips, id, alpha, rule: Some(rule.uid), cell });
            }
            ends_cell |= stamp.ends_cell;
            if rule.break_on_match {
                break;
            }
        }
        Ok(ends_cell)
    }

    fn matches(&self, prepared: &Prepared, at: Point, signs: [i32; 2]) -> bool {
        let Layer { width, height, numbers, .. } = self.source;
        prepared.terms.iter().all(|&(offset, term)| {
            let (x, y) = ((at.x + signs[0] * offset.x) as u32, (at.y + signs[1] * offset.y) as u32);
            let number = match x < *width && y < *height {
                true => numbers.get((y * width + x) as usize).copied(),
                false => prepared.rule.out_of_bounds_value,
            };
            number.is_some_and(|number| self.is_meant(number, term.unsigned_abs()) == (term > 0))
        })
    }

    fn is_meant(&self, number: u32, term: u32) -> bool {
        match term {
            ANYTHING => number != 0,
            GROUPS.. => {
                let group = (term / GROUPS - 1) as i32;
                self.source_def.value(number).is_some_and(|value| value.group_uid == group)
            }
            _ => number == term,
        }
    }

    /// Whether the rule's chance and its noise allow it at a cell.
    fn is_lucky(&self, rule: &Rule, at: Point) -> bool {
        let seed = i64::from(self.layer.seed);
        let percent = rule.chance.unwrap_or(1.0) * 100.0;
        let noise_seed = seed + i64::from(rule.perlin_seed as i32);
        (roll(seed + i64::from(rule.uid), at, 100) as f64) < percent
            && (!rule.perlin_active
                || noise(noise_seed, at, rule.perlin_scale, rule.perlin_octaves as u8) >= 0.0)
    }
}

/// Along each axis: how far the rule moves its tiles, and the least and the most that chance adds.
fn shifts(rule: &Rule) -> [[i64; 3]; 2] {
    [
        [rule.tile_x_offset, rule.tile_random_x_min, rule.tile_random_x_max].map(i64::from),
        [rule.tile_y_offset, rule.tile_random_y_min, rule.tile_random_y_max].map(i64::from),
    ]
}

/// Whether a cell is among those that the rule's modulo picks.
fn is_on_beat(rule: &Rule, at: Point) -> bool {
    let [across, down] = [rule.x_modulo, rule.y_modulo].map(|modulo| i32::from(modulo.max(1)));
    let (mut x, mut y) = (at.x - i32::from(rule.x_offset), at.y - i32::from(rule.y_offset));
    match rule.checker {
        Checker::None => {}
        Checker::Horizontal => x = at.x + at.y / down % 2,
        Checker::Vertical => y = at.y + at.x / across % 2,
    }
    x % across == 0 && y % down == 0
}
