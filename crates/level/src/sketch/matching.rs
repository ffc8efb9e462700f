//! What each value of a sketch stands for in a source.
//!
//! The first of these that says anything decides: the request's own meanings, a name, a colour, being
//! a wall or not, an initial. Whatever is left takes the commonest ground that is still unused.

use std::collections::HashSet;
use std::str::FromStr;

use gridwise_grid::Dir;
use gridwise_map::words::{listed, quoted};
use gridwise_map::{Entry, Error, Layout, Map, Message, Result, Rgba, TerrainRules, Value};
use serde::Deserialize;

use crate::Source;
use crate::fill::is_blank;
use crate::source::title_of;
use crate::style::stack_of;

/// Colours this little further than the nearest are as good.
const AS_NEAR: f32 = 0.15;
const MOST_TOLD: usize = 8;
/// What `~` looks like.
const WATER: Rgba = Rgba::hex(0x3060c0);

/// What a value of a guide stands for. It is written `GUIDE=VALUE`, such as `~=Water`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Meaning {
    /// The guide's value.
    pub drawn: String,
    /// The source's value or kind of ground, or several joined by `|`.
    pub meant: String,
}

impl FromStr for Meaning {
    type Err = Error;

    /// The guide's value may itself be `=`.
    fn from_str(text: &str) -> Result<Self> {
        let sign = text.char_indices().skip(1).find(|&(_, sign)| sign == '=').map(|(at, _)| at);
        match sign.filter(|at| at + 1 < text.len()) {
            Some(at) => Ok(Self { drawn: text[..at].to_owned(), meant: text[at + 1..].to_owned() }),
            None => {
                Err(Error::new(format!("{} is not GUIDE=VALUE, such as ~=Water", quoted(text))))
            }
        }
    }
}

impl TryFrom<String> for Meaning {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

/// What can be asked of a source: a style's kinds, a Wang set's colours, or else its values.
pub(super) struct Palette<'a> {
    source: &'a Source,
    targets: Vec<Target>,
    /// By entry of the source's legend: the targets that it shows the most of.
    shown: Vec<Vec<usize>>,
}

struct Target {
    name: String,
    color: Option<Rgba>,
    is_wall: Option<bool>,
    /// How usual it is, in any unit. At 0 it is used only where it is named.
    weight: f64,
    /// It can fill an area, unlike a shore, a shell or a part of a house.
    fills: bool,
}

impl<'a> Palette<'a> {
    pub(super) fn of(source: &'a Source) -> Self {
        let legend = source.template().legend();
        let target = |name: String, entry: &Entry, weight: f64| Target {
            name,
            color: entry.known_color(),
            is_wall: is_wall(source.template(), entry),
            weight,
            fills: weight > 0.0,
        };
        let (mut targets, mut shown) = (Vec::new(), vec![Vec::new(); legend.len()]);
        if let Some(style) = source.style() {
            for ground in (0..style.kind_count()).map(|kind| style.ground(kind)) {
                let typical = target(ground.name, &legend[ground.tile as usize], ground.share);
                targets.push(Target {
                    color: Some(ground.color),
                    fills: fills(source, ground.tile as usize),
                    ..typical
                });
            }
            source
                .rules()
                .values()
                .iter()
                .for_each(|&tile| shown[tile as usize] = commonest(&style.quarters(tile)));
        } else if let Some(wang) = source.autotiler() {
            for color in 0..wang.color_count() {
                let (name, pure) = (wang.name(color).to_owned(), wang.pure_tile(color));
                targets.push(match pure {
                    Some(tile) => {
                        target(name, &legend[tile], 1.0 + wang.touching(color).count() as f64)
                    }
                    None => Target { name, color: None, is_wall: None, weight: 0.0, fills: false },
                });
            }
            source
                .rules()
                .values()
                .iter()
                .for_each(|&tile| shown[tile as usize] = commonest(&wang.colors_of(tile as usize)));
        } else {
            let (rules, mut weights) = (source.rules(), vec![0.0; legend.len()]);
            for (tile, weight) in rules.weights().iter().enumerate() {
                rules.pattern(tile).for_each(|&value| weights[value as usize] += weight);
            }
            for &value in rules.values() {
                let fills = rules.pattern_size() > 1 || fills(source, targets.len());
                shown[value as usize] = vec![targets.len()];
                let (name, entry) = (source.name(value), &legend[value as usize]);
                targets.push(Target { fills, ..target(name, entry, weights[value as usize]) });
            }
        }
        Self { source, targets, shown }
    }

    /// The targets of each entry of a sketch's legend, the most usual first. A blank has none.
    pub(super) fn read(
        &self,
        sketch: &Map,
        meanings: &[Meaning],
        notes: &mut Vec<Message>,
    ) -> Result<Vec<Vec<usize>>> {
        let (legend, counts) = (sketch.legend(), sketch.counts());
        let mut read: Vec<Option<Vec<usize>>> = vec![None; legend.len()];
        for Meaning { drawn, meant } in meanings {
            let targets = self.meant(meant)?;
            sketch
                .select(drawn)?
                .into_iter()
                .for_each(|entry| read[entry as usize] = Some(targets.clone()));
        }
        let mut open: Vec<usize> = (0..legend.len())
            .filter(|&at| read[at].is_none() && counts[at] > 0 && !is_blank(&legend[at]))
            .collect();
        open.sort_by_key(|&at| std::cmp::Reverse(counts[at]));
        // A small number is a tile's id only if the others are too.
        let has_ids = open.iter().all(|&at| !self.by_name(&legend[at], true).is_empty());
        open.retain(|&at| {
            read[at] =
                Some(self.by_name(&legend[at], has_ids)).filter(|targets| !targets.is_empty());
            read[at].is_none()
        });

        // A door in a plan is drawn as the floor that it stands on.
        let holding = |symbol| legend.iter().position(|entry| entry.value == Value::Char(symbol));
        let door = holding('+').zip(holding('.')).filter(|(door, _)| open.contains(door));
        let door = door.filter(|_| TerrainRules::new().apply(sketch).is_ok());
        open.retain(|&at| door.is_none_or(|(door, _)| at != door));

        for &at in &open {
            let entry = &legend[at];
            let by_terrain = self.by_terrain(is_wall(sketch, entry));
            let mut guesses = [self.by_color(entry), by_terrain, self.by_initial(entry)];
            // The colours of an IntGrid only tell its values apart.
            if entry.is_id && entry.picture.is_none() {
                guesses.swap(0, 1);
            }
            read[at] = guesses.into_iter().find(|targets| !targets.is_empty());
        }
        for &at in &open {
            if read[at].is_none() {
                let is_used =
                    |target: usize| read.iter().flatten().any(|targets| targets.contains(&target));
                let usual = self.usual_first(
                    (0..self.targets.len()).filter(|&at| self.targets[at].fills).collect(),
                );
                read[at] = Some(
                    usual.iter().copied().find(|&target| !is_used(target)).into_iter().collect(),
                );
            }
        }
        if let Some((door, floor)) = door {
            read[door] = read[floor].clone();
        }
        let read: Vec<Vec<usize>> =
            read.into_iter().map(|targets| self.usual_first(targets.unwrap_or_default())).collect();
        if !open.is_empty() {
            let taken = |&at: &usize| {
                let name =
                    read[at].first().map_or("anything", |&target| &self.targets[target].name);
                format!("{} for {name}", quoted(&legend[at].value))
            };
            // Entities and shapes give one value several entries.
            let mut told = HashSet::new();
            let mut all = open.iter().map(taken).filter(|it| told.insert(it.clone()));
            let taken: Vec<String> = all.by_ref().take(MOST_TOLD).collect();
            let more = if all.next().is_some() { ", and so on" } else { "" };
            let note = Message::new(format!("in the guide, took {}{more}", taken.join(", ")));
            notes.push(note.hint("say otherwise with", ["means"]));
        }
        Ok(read)
    }

    /// The names and colours of the targets that can fill an area, the most usual first.
    pub(super) fn paints(&self) -> Vec<(String, Option<Rgba>)> {
        let has_kinds = self.source.style().is_some();
        let usable = self.passing(|target| (target.fills || has_kinds) && !target.name.is_empty());
        let mut paints: Vec<(String, Option<Rgba>)> = Vec::new();
        let mut seen = HashSet::new();
        for Target { name, color, .. } in
            self.usual_first(usable).iter().map(|&at| &self.targets[at])
        {
            // The turns of a tile, such as `wood 2`, share its first name.
            let whole = name.rsplit_once(' ').map(|(first, _)| first);
            let whole = whole.filter(|first| !has_kinds && self.named(first, false).len() > 1);
            let name = whole.unwrap_or(name);
            if seen.insert(name) {
                paints.push((name.to_owned(), *color));
            }
        }
        paints
    }

    fn meant(&self, words: &str) -> Result<Vec<usize>> {
        let mut targets = self.named(words, true);
        for word in words.split('|').filter(|_| words.len() > 1 && words.contains('|')) {
            targets.extend(self.meant(word)?);
        }
        if targets.is_empty() {
            let names = listed(
                self.targets.iter().map(|target| &target.name).filter(|name| !name.is_empty()),
            );
            return Err(Error::new(format!("the source has no {}: it has {names}", quoted(words))));
        }
        Ok(targets)
    }

    fn named(&self, name: &str, may_be_id: bool) -> Vec<usize> {
        let is_tiled = matches!(self.source.template().legend()[0].value, Value::Tiles(_));
        if is_tiled && !may_be_id && name.parse::<u32>().is_ok() {
            return Vec::new();
        }
        let is_namesake = |target: &Target| {
            name.chars().nth(1).is_some() && target.name.eq_ignore_ascii_case(name)
        };
        let mut targets = self.passing(is_namesake);
        if targets.is_empty() {
            targets.extend(
                self.source.named(name).into_iter().flat_map(|value| &self.shown[value as usize]),
            );
        }
        targets
    }

    fn by_name(&self, entry: &Entry, may_be_id: bool) -> Vec<usize> {
        let Value::Tiles(stack) = &entry.value else {
            let of_terrain =
                title_of(entry).filter(|_| entry.is_id).map(|it| self.named(it, false));
            let may_be_id = may_be_id && !(entry.is_id && entry.cost.is_some());
            let of_value = || self.named(&entry.value.to_string(), may_be_id);
            return of_terrain.filter(|targets| !targets.is_empty()).unwrap_or_else(of_value);
        };
        let legend = self.source.template().legend();
        // The same ids are the same tiles only if they look the same.
        let is_same = |value: &u32| {
            stack_of(&legend[*value as usize]) == stack
                && legend[*value as usize].picture == entry.picture
        };
        let same = self.source.rules().values().iter().copied().find(is_same);
        let names = entry
            .aliases
            .iter()
            .filter(|alias| !alias.starts_with("layer:") && !alias.starts_with("property:"));
        let mut names = names
            .map(|alias| self.named(alias.split_once(':').map_or(alias, |(_, name)| name), false));
        same.map(|value| self.shown[value as usize].clone())
            .or_else(|| names.find(|it| !it.is_empty()))
            .unwrap_or_default()
    }

    fn by_color(&self, entry: &Entry) -> Vec<usize> {
        let is_water = entry.known_symbol() == Some('~');
        let Some(color) = entry.known_color().or(is_water.then_some(WATER)) else {
            return Vec::new();
        };
        let any_fills = self.targets.iter().any(|target| target.fills);
        let gap = |target: &Target| {
            target.color.filter(|_| target.fills || !any_fills).map(|own| difference(own, color))
        };
        let least = self.targets.iter().filter_map(gap).fold(f32::MAX, f32::min);
        let spread = if self.source.style().is_some() || self.source.autotiler().is_some() {
            0.0
        } else {
            AS_NEAR
        };
        self.passing(|target| gap(target).is_some_and(|gap| gap <= least + spread))
    }

    fn by_terrain(&self, is_wall: Option<bool>) -> Vec<usize> {
        let has_walls = self.targets.iter().any(|target| target.is_wall == Some(true));
        match is_wall {
            Some(is_wall) if has_walls => self
                .passing(|target| target.weight > 0.0 && (target.is_wall == Some(true)) == is_wall),
            _ => Vec::new(),
        }
    }

    fn by_initial(&self, entry: &Entry) -> Vec<usize> {
        let Some(letter) = entry.known_symbol().filter(char::is_ascii_alphabetic) else {
            return Vec::new();
        };
        let mut targets =
            self.usual_first(self.passing(|target| {
                target.name.to_lowercase().starts_with(letter.to_ascii_lowercase())
            }));
        targets.truncate(1);
        targets
    }

    fn passing(&self, test: impl Fn(&Target) -> bool) -> Vec<usize> {
        (0..self.targets.len()).filter(|&at| test(&self.targets[at])).collect()
    }

    fn usual_first(&self, mut targets: Vec<usize>) -> Vec<usize> {
        targets.sort_by(|&a, &b| {
            self.targets[b].weight.total_cmp(&self.targets[a].weight).then(a.cmp(&b))
        });
        targets.dedup();
        targets
    }
}

/// Whether an entry of `map` is a wall, if that is known. An IntGrid that names no wall most likely
/// holds just those.
fn is_wall(map: &Map, entry: &Entry) -> Option<bool> {
    let is_number = map.project().is_some() && !matches!(entry.value, Value::Tiles(_));
    entry.known_cost().map(f64::is_infinite).or(is_number.then(|| !entry.is_named("0")))
}

/// Whether a tile may lie beside itself on every side.
pub(super) fn fills(source: &Source, tile: usize) -> bool {
    let sides = if matches!(source.template().layout(), Layout::Hex(_)) { 6 } else { 4 };
    (0..sides).all(|dir| source.rules().neighbors(tile, Dir::new(dir)).any(|other| other == tile))
}

/// The items that occur the most.
fn commonest(items: &[u8]) -> Vec<usize> {
    let count = |item: u8| items.iter().filter(|&&other| other == item).count();
    let most = items.iter().map(|&item| count(item)).max();
    items.iter().filter(|&&item| Some(count(item)) == most).map(|&item| usize::from(item)).collect()
}

/// Hue counts for more than lightness, since people sketch in bright colours and tiles are dim.
fn difference(a: Rgba, b: Rgba) -> f32 {
    let parts = |color: Rgba| {
        let [red, green, blue, _] = color.0.map(|channel| f32::from(channel) / 255.0);
        let light = (red + green + blue) / 3.0;
        let tint = [red - light, green - light, blue - light];
        let strength = tint.iter().map(|part| part * part).sum::<f32>().sqrt();
        let [red, green, blue] = tint.map(|part| part / (strength + 0.05));
        [red, green, blue, light, strength]
    };
    parts(a).iter().zip(parts(b)).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt()
}
