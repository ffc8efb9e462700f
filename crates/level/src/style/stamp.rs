//! Putting objects on finished terrain.
//!
//! Each object tries some sites, and takes the one that is most like where it stood in the sample:
//! the same ground under and around it, the guide's wish for its class, its old companions beside
//! it, and no twin nearby. It never takes a site where it would cut the open ground in two.

use std::collections::{BTreeMap, HashMap};

use gridwise_grid::{Cell, GaveUp, Meter, Point, Rng};
use gridwise_wfc::guide::Field;

use super::Style;
use super::brief::Brief;
use super::compose::Stop;
use super::object::{CLASSES, Object, Part, distance};
use super::passage::Passage;
use super::terms::{Bounds, Terms};
use super::terrain::differing;
use crate::frame::{Frame, Quarters};

/// How many sites an object tries, by class, and how many of the best are checked for a way round.
const TRIES: [usize; CLASSES] = [1500, 300, 40];
const CHECKED: usize = 12;
/// What a site pays for wrong ground under and around the object, for the guide's indifference and
/// for a twin nearby.
const UNDER: f32 = 6.0;
const AROUND: f32 = 2.0;
const UNWISHED: f32 = 0.8;
const TWIN: f32 = 1.0;
/// What it pays if other objects stand all round it, where none did.
const CROWDED: f32 = 3.0;
/// What it gains if others stand wherever they did, as in a row of trees.
const SNUG: f32 = 1.5;
/// What it gains from a companion.
const COMPANION: f32 = 0.5;
/// Twins further apart than this do not mind each other.
const TWIN_RANGE: i32 = 12;

/// An object of the style, and where the top left corner of its box lies.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stamp {
    pub(super) object: usize,
    pub(super) corner: Point,
}

pub(super) struct Stamper<'a> {
    style: &'a Style,
    frame: &'a Frame,
    terms: &'a Terms,
    /// By cell: its terrain tile.
    terrain: &'a [usize],
    guide: &'a Field,
    /// The cells with each look.
    cells_like: BTreeMap<Quarters, Vec<Point>>,
    /// By cell: no further object may stand on it.
    is_taken: Vec<bool>,
    /// By cell: the class of the one that stands on it.
    classes: Vec<Option<usize>>,
    passage: Passage<'a>,
    /// The corners of the copies of each design, by the square of the map that they are in.
    twins: HashMap<(usize, i32, i32), Vec<Point>>,
    /// By object: where its copies are that it has not yet been offered a place beside.
    invitations: Vec<Vec<Point>>,
    /// How many cells count towards each of the bounds.
    pub(super) tallies: Vec<usize>,
    pub(super) stamps: Vec<Stamp>,
}

impl<'a> Stamper<'a> {
    /// A stamper that has put down the pinned objects.
    pub(super) fn new(
        brief: &'a Brief,
        terrain: &'a [usize],
        guide: &'a Field,
    ) -> Result<Self, Stop> {
        let (style, frame, terms) = (&*brief.style, &brief.frame, &brief.terms);
        let mut cells_like = BTreeMap::<_, Vec<_>>::new();
        for ((point, &tile), _) in
            frame.size.points().zip(terrain).zip(&brief.is_drawn).filter(|it| !it.1)
        {
            cells_like.entry(style.tiles[tile].quarters).or_default().push(point);
        }
        let mut walls: Vec<bool> = terrain.iter().map(|&tile| style.tiles[tile].is_wall).collect();
        brief.drawn_walls.iter().for_each(|cell| walls[cell.index()] = true);
        let mut is_taken = brief.is_drawn.clone();
        terms.joined.iter().for_each(|cell| is_taken[cell.index()] = true);
        let mut is_needed = is_taken.clone();
        for (door, _) in frame.size.points().zip(terrain).filter(|it| style.stock.is_door(*it.1)) {
            let below = frame.cell(door + Point::new(0, 1));
            if let Some(below) = below.map(Cell::index).filter(|&below| !walls[below]) {
                (is_taken[below], is_needed[below]) = (true, true);
            }
        }
        let tally = |bounds: &Bounds| {
            terrain.iter().filter(|&&tile| terms.terms[bounds.term].tiles[tile]).count()
        };
        let mut stamper = Self {
            style,
            frame,
            terms,
            terrain,
            guide,
            cells_like,
            passage: Passage::new(
                frame,
                walls,
                is_needed,
                !style.is_connected && !terms.is_connected,
            ),
            is_taken,
            classes: vec![None; terrain.len()],
            twins: HashMap::new(),
            invitations: vec![Vec::new(); style.objects.len()],
            tallies: terms.bounds.iter().map(tally).collect(),
            stamps: Vec::new(),
        };
        for &stamp in &terms.pinned {
            if !stamper.build(stamp, &[]) {
                let cell = frame.cell(stamp.corner + style.objects[stamp.object].parts[0].offset);
                return Err(Stop::Pinned(cell.unwrap_or(Cell::new(0))));
            }
        }
        Ok(stamper)
    }

    /// Puts an object on the best site that it finds where at most `tolerance` of the ground under
    /// it is wrong, and says whether there was one.
    pub(super) fn place(
        &mut self,
        index: usize,
        tolerance: f32,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<bool, GaveUp> {
        let object = &self.style.objects[index];
        meter.spend(TRIES[object.class] as u64)?;
        let invited = self.invitations[index].pop();
        let cells_under = |part: &Part| self.cells_like.get(&self.style.tiles[part.under].quarters);
        let anchors =
            object.parts.iter().filter_map(|part| Some((part.offset, cells_under(part)?)));
        let anchors: Vec<(Point, &Vec<Point>)> = anchors.collect();
        let rarest = anchors.iter().min_by_key(|(_, cells)| cells.len());

        let mut sites: Vec<(f32, Point)> = Vec::new();
        for attempt in 0..TRIES[object.class] {
            let anchor = if attempt % 4 == 1 { rarest } else { rng.choose(&anchors) };
            let Some(&(offset, cells)) = anchor else { break };
            let corner = match invited {
                Some(corner) if attempt == 0 => corner,
                _ => object.snapped(self.frame, cells[rng.index(cells.len())] - offset),
            };
            let Some(wrong) = self.wrong_ground(object, corner).filter(|&wrong| wrong <= tolerance)
            else {
                continue;
            };
            if self.tallies_with(Stamp { object: index, corner }).is_some() {
                let company = if invited == Some(corner) { COMPANION } else { 0.0 };
                sites.push((UNDER * wrong + self.unlikeness(object, corner) - company, corner));
            }
        }
        sites.sort_by(|a, b| a.0.total_cmp(&b.0));
        sites.dedup_by_key(|site| site.1);
        Ok(sites
            .into_iter()
            .take(CHECKED)
            .any(|(_, corner)| self.put(Stamp { object: index, corner }, tolerance)))
    }

    /// Puts an object on one site, if it may stand there.
    pub(super) fn put(&mut self, stamp: Stamp, tolerance: f32) -> bool {
        let object = &self.style.objects[stamp.object];
        if self.wrong_ground(object, stamp.corner).is_none_or(|wrong| wrong > tolerance) {
            return false;
        }
        let doorstep: Vec<Cell> = object
            .doorstep
            .iter()
            .filter_map(|&offset| self.frame.cell(stamp.corner + offset))
            .collect();
        self.build(stamp, &doorstep)
    }

    /// Puts an object down, unless it breaks a control or blocks the way.
    fn build(&mut self, stamp: Stamp, doorstep: &[Cell]) -> bool {
        let object = &self.style.objects[stamp.object];
        let cell = |part: &Part| self.frame.cell(stamp.corner + part.offset);
        let parts: Vec<(Cell, bool)> =
            object.parts.iter().filter_map(|part| Some((cell(part)?, part.is_wall))).collect();
        match self.tallies_with(stamp) {
            Some(tallies) if self.passage.build(&parts, doorstep) => self.tallies = tallies,
            _ => return false,
        }
        parts
            .iter()
            .map(|part| part.0)
            .chain(doorstep.iter().copied())
            .for_each(|cell| self.is_taken[cell.index()] = true);
        parts.iter().for_each(|(cell, _)| self.classes[cell.index()] = Some(object.class));
        let square = (object.design, stamp.corner.x / TWIN_RANGE, stamp.corner.y / TWIN_RANGE);
        self.twins.entry(square).or_default().push(stamp.corner);
        for &companion in &object.companions {
            let step = self.style.objects[companion].corner - object.corner;
            self.invitations[companion].push(stamp.corner + step);
        }
        self.stamps.push(stamp);
        true
    }

    /// The tallies once an object is put down, unless it breaks a control.
    fn tallies_with(&self, stamp: Stamp) -> Option<Vec<usize>> {
        let mut tallies = self.tallies.clone();
        let parts = self.style.objects[stamp.object].parts.iter().enumerate();
        for (index, part) in parts.filter(|_| !self.terms.terms.is_empty()) {
            let cell = self.frame.cell(stamp.corner + part.offset)?;
            let tile = self.terrain[cell.index()];
            let before = |term: usize| self.terms.terms[term].tiles[tile];
            let after =
                |term: usize| self.terms.terms[term].names(self.style, tile, stamp.object, index);
            let mut demands = self.terms.of_cell.get(&cell).into_iter().flatten();
            if demands.any(|&(term, is_wanted)| after(term) != is_wanted)
                || self.terms.unchanging.iter().any(|&term| after(term) != before(term))
            {
                return None;
            }
            for (tally, bounds) in tallies.iter_mut().zip(&self.terms.bounds) {
                *tally =
                    *tally + usize::from(after(bounds.term)) - usize::from(before(bounds.term));
            }
        }
        let mut changes = self.terms.bounds.iter().zip(tallies.iter().zip(&self.tallies));
        changes
            .all(|(bounds, (&now, &before))| {
                (bounds.least.min(before)..=bounds.most).contains(&now)
            })
            .then_some(tallies)
    }

    /// The share of the quarters under an object that are not as they were, unless it has no room.
    fn wrong_ground(&self, object: &Object, corner: Point) -> Option<f32> {
        if (object.parts.len() > 1 && !self.frame.keeps_shape(corner - object.corner))
            || object.snapped(self.frame, corner) != corner
            || object.is_too_near_an_edge(self.frame, corner)
        {
            return None;
        }
        let free = |offset: Point| {
            self.frame.cell(corner + offset).filter(|cell| !self.is_taken[cell.index()])
        };
        let mut wrong = 0;
        for part in &object.parts {
            let here = &self.style.tiles[self.terrain[free(part.offset)?.index()]];
            let there = &self.style.tiles[part.under];
            if here.is_wall != there.is_wall || here.is_layered {
                return None;
            }
            wrong += differing(here.quarters, there.quarters);
        }
        for &offset in &object.doorstep {
            free(offset).filter(|&cell| !self.passage.is_wall(cell))?;
        }
        Some(wrong as f32 / (4 * object.parts.len()) as f32)
    }

    fn unlikeness(&self, object: &Object, corner: Point) -> f32 {
        let wrong = object.around.iter().map(|&(offset, quarters)| {
            match self.frame.cell(corner + offset) {
                Some(cell) => {
                    differing(self.style.tiles[self.terrain[cell.index()]].quarters, quarters)
                }
                None => 1,
            }
        });
        let wrong = wrong.sum::<usize>() as f32 / (4 * object.around.len().max(1)) as f32;
        let wishes = object
            .parts
            .iter()
            .map(|part| self.style.cover(self.guide, corner + part.offset, object.class));
        let wish = wishes.sum::<f32>() / object.parts.len() as f32;
        let spacing = object.spacing.min(TWIN_RANGE);
        let squares = (0..9).map(|at| {
            (object.design, corner.x / TWIN_RANGE + at % 3 - 1, corner.y / TWIN_RANGE + at / 3 - 1)
        });
        let twins = squares.filter_map(|square| self.twins.get(&square)).flatten();
        let nearest = twins.map(|&twin| distance(twin, corner)).fold(spacing, i32::min);
        let likeness = 1.0 - nearest as f32 / spacing.max(1) as f32;
        let covered = |offsets: &[Point], counts: &dyn Fn(usize) -> bool| {
            let cells = offsets.iter().filter_map(|&offset| self.frame.cell(corner + offset));
            let count = cells.filter(|cell| self.classes[cell.index()].is_some_and(counts)).count();
            count as f32 / offsets.len().max(1) as f32
        };
        let crowding = covered(&object.clearing, &|_| true);
        // What stood beside an object was mostly its like, a sign or a fence, and seldom a building.
        let walling = covered(&object.hedge, &|class| class == 0);
        let company = match object.class {
            0 => 3.0 * CROWDED * (crowding + walling / 4.0),
            own => {
                CROWDED * (crowding + walling)
                    - SNUG * covered(&object.hedge, &|class| class == own)
            }
        };
        AROUND * wrong - UNWISHED * wish + TWIN * likeness + company
    }
}
