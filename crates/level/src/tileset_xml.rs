//! The tileset XML of the original WaveFunctionCollapse: symmetry classes, neighbours and subsets.
//!
//! A tile has a variant for each way it can lie. A `<neighbor>` line allows one domino, and with it
//! all eight of that domino's images under turning and mirroring.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridwise_grid::{Dir, Size, Square, Topology};
use gridwise_wfc::{MAX_TILES, Rules, RulesBuilder};

use super::Source;
use gridwise_formats::Files;
use gridwise_formats::text::{listed, number, quoted};
use gridwise_formats::xml::{self, Node, children, fault};
use gridwise_formats::{Entry, Error, Image, Map, Result, Value, limits};

/// A symmetry class: its letters, and what each variant becomes when turned and when mirrored.
type Class = (&'static [&'static str], &'static [u32], &'static [u32]);

const CLASSES: [Class; 6] = [
    (&["X"], &[0], &[0]),
    (&["I"], &[1, 0], &[0, 1]),
    (&["\\"], &[1, 0], &[1, 0]),
    (&["T"], &[1, 2, 3, 0], &[0, 3, 2, 1]),
    (&["L"], &[1, 2, 3, 0], &[1, 0, 3, 2]),
    (&["F", "P"], &[1, 2, 3, 0, 7, 4, 5, 6], &[4, 5, 6, 7, 0, 1, 2, 3]),
];

/// The variants of all the tiles so far.
#[derive(Default)]
struct Variants {
    names: Vec<String>,
    /// Each tile's first variant, unless the subset leaves it out.
    firsts: HashMap<String, Option<u32>>,
    legend: Vec<Entry>,
    weights: Vec<f64>,
    /// A quarter turn anticlockwise, and a swap of left and right.
    turned: Vec<u32>,
    mirrored: Vec<u32>,
    notes: Vec<String>,
}

pub(super) fn load(files: &dyn Files, path: &Path, subset: Option<&str>) -> Result<Source> {
    files.parse_text(path, |text| {
        let document = xml::parse(text, "set")?;
        let set = document.root_element();
        let kept = subset.map(|name| subset_tiles(set, name)).transpose()?;
        let pictures = Pictures {
            files,
            folder: picture_folder(files, path),
            is_unique: flag(set, "unique")?.unwrap_or(false),
        };
        let kept_names: HashSet<_> = kept.iter().flatten().map(|(name, _)| name).collect();
        let mut variants = Variants::default();
        for tile in grandchildren(set, "tiles", "tile") {
            let name: String = xml::required(tile, "name")?;
            let is_kept = kept.is_none() || kept_names.contains(&name);
            variants.add(tile, name, is_kept.then_some(&pictures))?;
        }
        for (name, node) in kept.iter().flatten() {
            variants.first(*node, name)?;
        }
        variants.into_source(set)
    })
}

impl Variants {
    fn add(&mut self, tile: Node, name: String, pictures: Option<&Pictures>) -> Result<()> {
        let first = self.legend.len() as u32;
        if self.firsts.insert(name.clone(), pictures.map(|_| first)).is_some() {
            return Err(fault(tile, format!("there are two tiles called {}", quoted(name))));
        }
        if self.legend.len() > MAX_TILES {
            return Err(gridwise_wfc::Error::TooManyTiles { count: self.legend.len() }.into());
        }
        self.names.push(name.clone());
        let Some(pictures) = pictures else { return Ok(()) };
        let (_, turned, mirrored) = self.class(tile, &name);
        let weight = tile.attribute("weight").map_or(Some(1.0), number);
        let weight = weight.filter(|weight| weight.is_finite() && *weight >= 0.0);
        let weight = weight.ok_or_else(|| fault(tile, "a `weight` is a number, 0 or more"))?;
        for variant in 0..turned.len() {
            let before = variant.checked_sub(if variant < 4 { 1 } else { 4 });
            let before = before.and_then(|at| self.legend[first as usize + at].picture.as_deref());
            let picture = pictures.load(&name, variant, before)?;
            limits::TILE_PIXELS.check((self.legend.len() + 1) * picture.size().area())?;
            let first_picture = self.legend.first().and_then(|entry| entry.picture.as_ref());
            let (size, side) =
                (picture.size(), first_picture.map_or(picture.size(), |it| it.size()).width());
            if (size.width(), size.height()) != (side, side) {
                let cause =
                    format!("the picture of {} is {size}, and must be {side}x{side}", quoted(name));
                return Err(fault(tile, cause));
            }
            let entry = Entry::new(Value::Name(format!("{name} {variant}")));
            self.legend.push(Entry {
                aliases: vec![name.clone()],
                picture: Some(Arc::new(picture)),
                ..entry
            });
            self.weights.push(weight);
            self.turned.push(first + turned[variant]);
            self.mirrored.push(first + mirrored[variant]);
        }
        Ok(())
    }

    fn class(&mut self, tile: Node, name: &str) -> Class {
        let letter = tile.attribute("symmetry").unwrap_or("X").trim().to_ascii_uppercase();
        CLASSES.into_iter().find(|class| class.0.contains(&letter.as_str())).unwrap_or_else(|| {
            let (name, letter) = (quoted(name), quoted(letter));
            self.notes
                .push(format!("{name} has the unknown symmetry {letter}, which is read as X"));
            CLASSES[0]
        })
    }

    fn first(&self, node: Node, name: &str) -> Result<Option<u32>> {
        self.firsts.get(name).copied().ok_or_else(|| {
            let known = listed(&self.names);
            fault(node, format!("there is no tile {}: the tiles are {known}", quoted(name)))
        })
    }

    /// The variant that `NAME` or `NAME K` stands for, unless the subset leaves it out.
    fn side(&self, neighbor: Node, side: &str) -> Result<Option<u32>> {
        let text: String = xml::required(neighbor, side)?;
        let (name, operation) = text.split_once(char::is_whitespace).unwrap_or((&text, "0"));
        let Ok(operation @ 0..8) = operation.trim().parse::<u8>() else {
            let cause = format!("{} is not a tile's name and a number from 0 to 7", quoted(&text));
            return Err(fault(neighbor, cause));
        };
        Ok(self.first(neighbor, name)?.map(|first| {
            let turned = (0..operation % 4).fold(first, |variant, _| self.turned[variant as usize]);
            if operation < 4 { turned } else { self.mirrored[turned as usize] }
        }))
    }

    fn allow(&self, mut rules: RulesBuilder<u32>, left: u32, right: u32) -> RulesBuilder<u32> {
        const ANTICLOCKWISE: [Dir; 4] = [Square::EAST, Square::NORTH, Square::WEST, Square::SOUTH];
        for mut domino in [[left, right], [right, left].map(|tile| self.mirrored[tile as usize])] {
            for dir in ANTICLOCKWISE {
                rules = rules.pair(domino[0], dir, domino[1]);
                domino = domino.map(|tile| self.turned[tile as usize]);
            }
        }
        rules
    }

    fn into_source(self, set: Node) -> Result<Source> {
        let cell = Square::four(Size::new(1, 1)?);
        let weights = (0..).zip(&self.weights);
        let mut rules =
            weights.fold(Rules::builder(&cell), |rules, (id, &weight)| rules.tile(id, weight));
        for neighbor in grandchildren(set, "neighbors", "neighbor") {
            if let (Some(left), Some(right)) =
                (self.side(neighbor, "left")?, self.side(neighbor, "right")?)
            {
                rules = self.allow(rules, left, right);
            }
        }
        let rules = rules.build().map_err(|error| fault(set, error))?;
        let template = Map::new(cell.size(), vec![0; cell.cell_count()], self.legend)?;
        Ok(Source::new(rules, template)?.with_notes(self.notes))
    }
}

struct Pictures<'a> {
    files: &'a dyn Files,
    folder: PathBuf,
    /// Each variant has a file of its own.
    is_unique: bool,
}

impl Pictures<'_> {
    /// Variants 1 to 3 turn the one `before` anticlockwise, and 4 to 7 mirror the fourth before.
    fn load(&self, name: &str, variant: usize, before: Option<&Image>) -> Result<Image> {
        let load = |stem: &str| self.files.image(&self.folder.join(format!("{stem}.png")));
        match before {
            _ if self.is_unique => load(&format!("{name} {variant}")),
            None => load(name),
            Some(before) if variant < 4 => Ok(before.mirrored().transposed()),
            Some(before) => Ok(before.mirrored()),
        }
    }
}

/// The folder named like the file or, as older sets have it, the one that holds the file.
fn picture_folder(files: &dyn Files, path: &Path) -> PathBuf {
    let namesake = path.with_extension("");
    let is_old =
        path.file_stem().is_some_and(|stem| stem == "data") && !files.has_folder(&namesake);
    if is_old { path.with_file_name("") } else { namesake }
}

fn subset_tiles<'a, 'input>(
    set: Node<'a, 'input>,
    name: &str,
) -> Result<Vec<(String, Node<'a, 'input>)>> {
    let subsets = || grandchildren(set, "subsets", "subset");
    let subset =
        subsets().find(|subset| subset.attribute("name") == Some(name)).ok_or_else(|| {
            let names: Vec<_> = subsets().filter_map(|subset| subset.attribute("name")).collect();
            let known = if names.is_empty() { "none".to_owned() } else { listed(names) };
            Error::new(format!("there is no subset {}: it has {known}", quoted(name)))
        })?;
    children(subset, "tile").map(|tile| Ok((xml::required(tile, "name")?, tile))).collect()
}

fn grandchildren<'a, 'input>(
    node: Node<'a, 'input>,
    group: &'static str,
    name: &'static str,
) -> impl Iterator<Item = Node<'a, 'input>> {
    children(node, group).flat_map(move |group| children(group, name))
}

/// An attribute that is `True` or `False`, in any case. Older files have a number, 0 for false.
pub(super) fn flag(node: Node, name: &str) -> Result<Option<bool>> {
    let Some(text) = node.attribute(name) else { return Ok(None) };
    let word = text.trim().to_ascii_lowercase();
    let flag = word.parse().ok().or_else(|| word.parse().ok().map(|number: i64| number != 0));
    let invalid = || fault(node, format!("`{name}` is True or False, not {}", quoted(text)));
    flag.map(Some).ok_or_else(invalid)
}
