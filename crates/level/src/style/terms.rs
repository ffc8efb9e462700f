//! A designer's controls, as they bear on objects and on the guide.
//!
//! The solver holds the terrain to every control that names terrain. What is left is here: controls
//! that name objects, and seeing that no object undoes a control by covering the ground.

use std::collections::HashMap;

use gridwise_grid::{Cell, Point};
use gridwise_map::words::quoted;
use gridwise_map::{Error, Result};
use gridwise_wfc::Generator;
use gridwise_wfc::guide::Network;

use super::Style;
use super::stamp::Stamp;
use crate::frame::Frame;
use crate::{Controls, Region, Source, WALKABLE, Zone};

/// The width of the corridors that join what is to be connected.
const CORRIDOR: f32 = 3.0;

/// What some words name.
#[derive(Clone, Debug)]
pub(super) struct Term {
    pub(super) words: Vec<String>,
    /// By terrain tile.
    pub(super) tiles: Vec<bool>,
    /// By object and part.
    pub(super) parts: Vec<Vec<bool>>,
    is_walkable: bool,
}

impl Term {
    fn new(words: &[String], source: &Source, style: &Style) -> Self {
        let names: Vec<&str> = words.iter().flat_map(|word| word.split('|')).collect();
        let mut tiles = vec![false; style.tiles.len()];
        names
            .iter()
            .flat_map(|name| source.named(name))
            .for_each(|tile| tiles[tile as usize] = true);
        let is_named =
            |entry: u32| names.iter().any(|name| style.part_entries[entry as usize].is_named(name));
        let parts = style
            .objects
            .iter()
            .map(|object| object.parts.iter().map(|part| is_named(part.entry)).collect());
        Self {
            words: words.to_vec(),
            tiles,
            parts: parts.collect(),
            is_walkable: names.contains(&WALKABLE),
        }
    }

    fn names_terrain(&self) -> bool {
        self.tiles.contains(&true)
    }

    pub(super) fn names_object(&self, object: usize) -> bool {
        self.parts[object].contains(&true)
    }

    pub(super) fn names_only_objects(&self) -> bool {
        !self.names_terrain() && (0..self.parts.len()).any(|object| self.names_object(object))
    }

    /// Whether it names a terrain tile with a part of an object on it.
    pub(super) fn names(&self, style: &Style, tile: usize, object: usize, part: usize) -> bool {
        let covering = &style.objects[object].parts[part];
        let is_hidden = covering.is_baked || (self.is_walkable && covering.is_wall);
        self.parts[object][part] || (self.tiles[tile] && !is_hidden)
    }

    /// The kinds whose commonest tile it names.
    fn kinds(&self, style: &Style) -> Vec<usize> {
        (0..style.kinds.len()).filter(|&kind| self.tiles[style.typical_tile(kind)]).collect()
    }
}

/// Bounds on the number of cells that a term names.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub(super) term: usize,
    pub(super) least: usize,
    pub(super) most: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Terms {
    pub(super) terms: Vec<Term>,
    /// By cell: terms, each with whether it must name the cell or must not.
    pub(super) of_cell: HashMap<Cell, Vec<(usize, bool)>>,
    pub(super) bounds: Vec<Bounds>,
    /// Terms whose cells are connected, so that objects may neither add one nor take one away.
    pub(super) unchanging: Vec<usize>,
    /// Cells that are to stay within reach.
    pub(super) joined: Vec<Cell>,
    pub(super) is_connected: bool,
    pub(super) pinned: Vec<Stamp>,
    /// By object: a factor on how many there are.
    pub(super) factors: Vec<f64>,
    /// By kind, if they are not the sample's.
    pub(super) shares: Option<Vec<f32>>,
    pub(super) networks: Vec<Network>,
}

/// Sorts a request's controls.
pub(crate) struct Sorter<'a, F> {
    pub(crate) source: &'a Source,
    pub(crate) style: &'a Style,
    pub(crate) frame: &'a Frame,
    /// Finds a region's cells.
    pub(crate) cells: F,
}

impl<F: Fn(&Region) -> Result<Vec<Cell>>> Sorter<'_, F> {
    /// The terms, and the controls that are for the solver.
    pub(crate) fn sort(&self, controls: &Controls) -> Result<(Terms, Controls)> {
        let mut terms = Terms { factors: vec![1.0; self.style.objects.len()], ..Terms::default() };
        if controls.ground {
            let error = Error::new("a style keeps what its sample has along each edge already");
            return Err(error
                .hint("leave out", ["ground"])
                .hint("or copy patterns with", [("pattern", 2)]));
        }
        let border = Region::from(Zone::Border);
        let pins = controls.pin.iter().chain(&controls.keep).map(|pin| (&pin.region, &pin.values));
        for (region, words) in
            pins.chain(Some((&border, &controls.border)).filter(|it| !it.1.is_empty()))
        {
            let term = self.term(&mut terms, words);
            for cell in (self.cells)(region)? {
                terms.of_cell.entry(cell).or_default().push((term, true));
                if terms.terms[term].names_only_objects() {
                    self.pin_object(&mut terms, term, cell)?;
                }
            }
        }
        for ban in &controls.ban {
            let term = self.term(&mut terms, &ban.values);
            (self.cells)(&ban.region)?
                .into_iter()
                .for_each(|cell| terms.of_cell.entry(cell).or_default().push((term, false)));
            if ban.region == Zone::All.into() {
                self.reweigh(&mut terms, term, 0.0);
            }
        }
        for weight in controls.weight.iter().filter(|weight| weight.region == Zone::All.into()) {
            let term = self.term(&mut terms, &weight.values);
            self.reweigh(&mut terms, term, weight.factor);
        }
        let least = controls.at_least.iter().map(|count| (count, count.count, usize::MAX));
        for (count, least, most) in
            least.chain(controls.at_most.iter().map(|count| (count, 0, count.count)))
        {
            let term = self.term(&mut terms, &count.values);
            self.bound(&mut terms, Bounds { term, least, most });
        }
        self.connect(&mut terms, controls)?;

        let is_for_solver = |words: &[String]| {
            !terms.terms.iter().any(|term| term.words == words && term.names_only_objects())
        };
        let mut rest = controls.clone();
        rest.pin.retain(|pin| is_for_solver(&pin.values));
        rest.keep.retain(|keep| is_for_solver(&keep.values));
        rest.border.retain(|_| is_for_solver(&controls.border));
        rest.ban.retain(|ban| is_for_solver(&ban.values));
        rest.weight
            .retain(|weight| weight.region != Zone::All.into() || is_for_solver(&weight.values));
        rest.at_least.retain(|count| is_for_solver(&count.values));
        rest.at_most.retain(|count| is_for_solver(&count.values));
        Ok((terms, rest))
    }

    /// Gives each pinned object the ground that it stood on.
    pub(crate) fn lay_ground(
        &self,
        terms: &Terms,
        mut generator: Generator<u32>,
    ) -> Generator<u32> {
        let tiles = &self.style.tiles;
        for stamp in &terms.pinned {
            for part in &self.style.objects[stamp.object].parts {
                let under = &tiles[part.under];
                let alike = (0..).zip(tiles).filter(|(_, tile)| {
                    (tile.quarters, tile.is_wall, tile.is_layered)
                        == (under.quarters, under.is_wall, false)
                });
                generator = generator.allow(
                    self.frame.cell(stamp.corner + part.offset),
                    alike.map(|(value, _)| value),
                );
            }
        }
        generator
    }

    fn term(&self, terms: &mut Terms, words: &[String]) -> usize {
        terms.terms.iter().position(|term| term.words == words).unwrap_or_else(|| {
            terms.terms.push(Term::new(words, self.source, self.style));
            terms.terms.len() - 1
        })
    }

    /// Stands the smallest object that has a named part so that the part lies on the cell.
    fn pin_object(&self, terms: &mut Terms, term: usize, cell: Cell) -> Result<()> {
        let (objects, named) = (&self.style.objects, &terms.terms[term].parts);
        let cells_of = |stamp: Stamp| {
            objects[stamp.object]
                .parts
                .iter()
                .map(move |part| self.frame.cell(stamp.corner + part.offset))
        };
        let mut taken = HashMap::new();
        for &stamp in &terms.pinned {
            taken.extend(cells_of(stamp).flatten().zip(&named[stamp.object]));
        }
        if taken.get(&cell) == Some(&&true) {
            return Ok(());
        }
        let point: Point = self.frame.size.point(cell);
        let stamps = (0..objects.len()).rev().flat_map(|object| {
            let parts = objects[object]
                .parts
                .iter()
                .zip(&named[object])
                .rev()
                .filter(|(_, is_named)| **is_named);
            parts.map(move |(part, _)| Stamp { object, corner: point - part.offset })
        });
        let mut stamps = stamps.filter(|stamp| {
            objects[stamp.object].parts.len() == 1
                || self.frame.keeps_shape(stamp.corner - objects[stamp.object].corner)
        });
        let stamp = stamps.find(|&stamp| {
            cells_of(stamp).all(|cell| cell.is_some_and(|cell| !taken.contains_key(&cell)))
        });
        let no_room = || {
            let name = quoted(terms.terms[term].words.join("|"));
            Error::new(format!(
                "{name} is part of an object, for the whole of which there is no room at {point}"
            ))
        };
        terms.pinned.push(stamp.ok_or_else(no_room)?);
        Ok(())
    }

    fn reweigh(&self, terms: &mut Terms, term: usize, factor: f64) {
        let named = &terms.terms[term];
        for (object, own) in terms.factors.iter_mut().enumerate() {
            *own *= if named.names_object(object) { factor } else { 1.0 };
        }
        let kinds = named.kinds(self.style);
        if (1..self.style.kinds.len()).contains(&kinds.len()) {
            let shares = terms.shares.get_or_insert_with(|| self.style.texture.shares().to_vec());
            kinds.iter().for_each(|&kind| shares[kind] *= factor.min(1e6) as f32);
            let total = shares.iter().sum::<f32>().max(1e-6);
            shares.iter_mut().for_each(|share| *share /= total);
        }
    }

    /// Has the guide aim well within the bounds, so that the solver need not scatter or heap tiles.
    fn bound(&self, terms: &mut Terms, bounds: Bounds) {
        terms.bounds.push(bounds);
        let (term, style) = (&terms.terms[bounds.term], self.style);
        let kinds = term.kinds(style);
        let share_of =
            |shares: &[f32]| kinds.iter().map(|&kind| f64::from(shares[kind])).sum::<f64>();
        let named: usize =
            style.tiles.iter().zip(&term.tiles).filter(|it| *it.1).map(|it| it.0.count).sum();
        // A kind's edges are seldom named, so it must have more points than there are cells.
        let cells_in_share = named as f64 / style.area as f64 / share_of(style.texture.shares())
            * self.frame.size.area() as f64;
        let now = share_of(terms.shares.as_deref().unwrap_or(style.texture.shares()));
        let wanted = now
            .max(1.1 * bounds.least as f64 / cells_in_share)
            .min(0.9 * bounds.most as f64 / cells_in_share)
            .min(0.98);
        if now > 0.0 && now < 1.0 && wanted != now {
            let factors = std::mem::take(&mut terms.factors);
            self.reweigh(terms, bounds.term, wanted / (1.0 - wanted) * (1.0 - now) / now);
            terms.factors = factors;
        }
    }

    fn connect(&self, terms: &mut Terms, controls: &Controls) -> Result<()> {
        let walkable = vec![WALKABLE.to_owned()];
        let through = if controls.through.is_empty() { &walkable } else { &controls.through };
        if !controls.join.is_empty() {
            terms.joined = (self.cells)(&Region::Cells(controls.join.clone()))?;
        }
        for words in [&controls.connect]
            .into_iter()
            .chain(Some(through).filter(|_| !terms.joined.is_empty()))
        {
            if words.is_empty() {
                continue;
            }
            let term = self.term(terms, words);
            match terms.terms[term].is_walkable {
                true => terms.is_connected = true,
                false => terms.unchanging.push(term),
            }
            let mut kinds = terms.terms[term].kinds(self.style);
            kinds.sort_by(|&a, &b| {
                self.style.texture.shares()[b].total_cmp(&self.style.texture.shares()[a])
            });
            if !kinds.is_empty() {
                terms
                    .networks
                    .push(Network { kinds, width: CORRIDOR + f32::from(self.style.by_corners) });
            }
        }
        Ok(())
    }
}
