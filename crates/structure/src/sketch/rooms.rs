//! Rooms. The map is halved again and again into a plot for each, with a free line between plots.
//!
//! ```text
//!   ###########:#########
//!   #.....#####:##.....##      A corridor joins the rooms of two plots that face each other.
//!   #.....+....:#+.....##      Where it must bend, it runs along their free line.
//!   #.....#####:##.....##
//! ```
//!
//! No corridor touches another, so each one past a spanning tree is exactly one loop. Loops are
//! first kept within three stretches of the tree's longest way, which leaves places for two locks.

use std::ops::Range;

use gridwise_grid::{Grid, Rng, Size};
use gridwise_map::{Error, Result};

use super::corridors::{Area, Digger, Link};
use super::{Sketch, WALL};
use crate::sets::Sets;
use crate::{counted, unmet};

/// A room's two walls, and the free line beyond them.
const MARGIN: i32 = 3;
/// The side of a plot, unless the rooms' number or size is given.
const USUAL_PLOT: f64 = 12.0;
/// So many drafts are drawn for a request, and fewer of a large one, before it is refused.
const MOST_DRAFTS: usize = 200;
const DRAFTED_CELLS: usize = 1 << 20;

/// What a draft lacks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lack {
    Way,
    /// There was a place for only so many.
    Loops(usize),
    DeadEnds(usize),
}

struct Plan<'a> {
    sketch: &'a Sketch,
    size: Size,
    count: i32,
    /// Of a room's side.
    least: i32,
    most: i32,
    has_doors: bool,
}

/// The rooms of a draft, and the pairs whose plots face each other.
#[derive(Default)]
struct Plots {
    plots: Vec<Area>,
    links: Vec<Link>,
}

/// Draws on `size`, of which each cell is to be `thickness` cells across.
pub(super) fn draw(sketch: &Sketch, size: Size, thickness: u32, rng: &mut Rng) -> Result<Grid<u8>> {
    let plan = Plan::new(sketch, size, thickness)?;
    let (mut lack, mut sparse) = (Lack::Way, None);
    for _ in 0..(DRAFTED_CELLS / size.area()).clamp(4, MOST_DRAFTS) {
        match plan.draft(rng) {
            Ok(drawing) if plan.is_sparse(&drawing) => sparse = Some(drawing),
            Ok(drawing) => return Ok(drawing),
            Err(other) => lack = lack.max(other),
        }
    }
    let rooms = format!("{} on {}", counted(plan.count as usize, "room"), sketch.size);
    let (most, wanted, name) = match (sparse, lack) {
        (Some(drawing), _) => return Ok(drawing),
        (_, Lack::Loops(most)) => (counted(most, "loop"), sketch.loops, "loops"),
        (_, Lack::DeadEnds(most)) => (counted(most, "dead end"), sketch.dead_ends, "dead_ends"),
        (_, Lack::Way) => {
            let error = unmet(format!("{rooms} left no space for their corridors"));
            return Err(error.hint("change", ["rooms", "room_size", "size"]));
        }
    };
    Err(unmet(format!("{rooms} had space for {most} at most, not {}", wanted.unwrap_or(0)))
        .hint("change", [name, "rooms", "size"]))
}

/// How many rooms with sides of `least` fit in an area.
fn capacity(area: Area, least: i32) -> i32 {
    let along = |axis: usize| (area.length(axis) + 1) / (least + MARGIN);
    along(0) * along(1)
}

impl<'a> Plan<'a> {
    fn new(sketch: &'a Sketch, size: Size, thickness: u32) -> Result<Self> {
        let whole = Area::of(size);
        let sides = |cells: u32| cells.min(1 << 28) as i32;
        let given = match sketch.room_size {
            Some(span) => {
                let (least, most) = (span.least.div_ceil(thickness).max(2), span.most / thickness);
                if least > most {
                    let cause = match thickness {
                        1 => "a room's side is at least 2 cells".to_owned(),
                        _ => format!("a room's side is a multiple of {thickness}, from twice that"),
                    };
                    return Err(Error::new(cause).hint("change", ["room_size"]));
                }
                Some((sides(least), sides(most)))
            }
            None => None,
        };
        let plot = given.map_or(USUAL_PLOT, |(least, most)| {
            f64::from(least + most.min(2 * least + 6)) / 2.0 + f64::from(MARGIN) + 2.0
        });
        let along = |axis: usize| (f64::from(whole.length(axis)) / plot).max(1.0);
        let wished = sketch.rooms.map_or(((along(0) * along(1)).round() as i32).max(3), sides);
        let least = match given {
            Some((least, _)) => least,
            None if capacity(whole, 4) >= 2 * wished => 4,
            None if sketch.rooms.is_some() || capacity(whole, 3) >= 2 => 3,
            None => 2,
        };
        let fitting = capacity(whole, least);
        let needed = sketch.rooms.map_or(if given.is_some() { 1 } else { 2 }, sides);
        if fitting < needed {
            let (side, size) = (least as u64 * u64::from(thickness), sketch.size);
            let (fitting, needed) =
                (counted(fitting as usize, "room"), sketch.rooms.unwrap_or(needed as u32));
            return Err(unmet(format!(
                "{size} has space for {fitting} of {side}x{side} with walls and corridors, not {needed}"
            ))
            .hint("change", ["rooms", "room_size", "size"]));
        }
        let most = given.map_or(i32::MAX, |(_, most)| most);
        Ok(Self {
            sketch,
            size,
            count: wished.min(fitting),
            least,
            most,
            has_doors: thickness == 1,
        })
    }

    /// Whether chance left less than a fifth of the map as ground, where nothing was asked that would.
    fn is_sparse(&self, drawing: &Grid<u8>) -> bool {
        let ground = || drawing.values().iter().filter(|&&cell| cell != WALL).count();
        self.sketch.room_size.is_none() && 5 * ground() < self.size.area()
    }

    fn draft(&self, rng: &mut Rng) -> Result<Grid<u8>, Lack> {
        let mut plots = Plots::default();
        plots.split(Area::of(self.size), self.count, self.least, rng);
        let Plots { plots, mut links } = plots;
        let rooms: Vec<Area> = plots.iter().map(|&plot| self.room(plot, rng)).collect();
        let mut digger = Digger::new(self.size, &rooms, self.has_doors);

        rng.shuffle(&mut links);
        let (mut sets, mut tree) = (Sets::new(rooms.len()), Vec::new());
        links.retain(|link| {
            let [from, to] = link.rooms;
            let is_dug = sets.find(from) != sets.find(to) && digger.join(link, rng);
            if is_dug {
                sets.join(from, to);
                tree.push(link.rooms);
            }
            !is_dug
        });
        if tree.len() + 1 < rooms.len() {
            return Err(Lack::Way);
        }

        let stretches = stretches(rooms.len(), &tree);
        let is_within = |link: &&Link| stretches[link.rooms[0]] == stretches[link.rooms[1]];
        let across = links.iter().filter(|link| self.sketch.loops.is_some() && !is_within(link));
        let wanted = self.sketch.loops.map_or(rooms.len() / 5, |count| count as usize);
        let dug =
            links.iter().filter(is_within).chain(across).filter(|link| digger.join(link, rng));
        let loops = dug.take(wanted).count();
        if self.sketch.loops.is_some() && loops < wanted {
            return Err(Lack::Loops(loops));
        }

        let wanted = self.sketch.dead_ends.map_or(rooms.len() / 4, |count| count as usize);
        let dead_ends = digger.add_dead_ends(wanted, rng);
        if self.sketch.dead_ends.is_some() && dead_ends < wanted {
            return Err(Lack::DeadEnds(dead_ends));
        }
        Ok(digger.into_drawing())
    }

    fn room(&self, plot: Area, rng: &mut Rng) -> Area {
        let mut between =
            |least: i32, most: i32| least + rng.index((most - least + 1) as usize) as i32;
        let mut sides = [0, 1].map(|axis| {
            let most = self.most.min(plot.length(axis) - 2);
            let filling = if self.sketch.room_size.is_some() { 0 } else { most * 3 / 5 };
            between(self.least.max(filling), most)
        });
        // A room is no more than about twice as long as it is wide.
        let longest = 2 * sides[0].min(sides[1]) + 1;
        sides = sides.map(|side| side.min(longest));
        let low = [0, 1].map(|axis| between(plot.low[axis] + 1, plot.high[axis] - sides[axis]));
        Area { low, high: [0, 1].map(|axis| low[axis] + sides[axis] - 1) }
    }
}

impl Plots {
    /// Divides an area that has space for `count` rooms, and returns their numbers.
    fn split(&mut self, area: Area, count: i32, least: i32, rng: &mut Rng) -> Range<usize> {
        if count == 1 {
            self.plots.push(area);
            return self.plots.len() - 1..self.plots.len();
        }
        let pitch = least + MARGIN;
        let slots = |axis: usize| (area.length(axis) + 1) / pitch;
        let is_tall = f64::from(area.length(1)) * (0.8 + 0.45 * rng.unit()) > area.length(0).into();
        let axis = usize::from(slots(0) < 2 || (is_tall && slots(1) >= 2));

        let wished =
            ((f64::from(count) * (0.35 + 0.3 * rng.unit())).round() as i32).clamp(1, count - 1);
        let share = (f64::from(wished) + 0.3 * (rng.unit() - 0.5)) / f64::from(count);
        let free = (share * f64::from(area.length(axis) + 1)).round() as i32;
        // A cut at a whole number of the smallest plots loses no space.
        let exact = ((free + pitch / 2) / pitch).clamp(1, slots(axis) - 1) * pitch;
        let cut = |length: i32| {
            let line = area.low[axis] + length - 1;
            let halves = area.cut(axis, line);
            let [first, second] = halves.map(|half| capacity(half, least));
            (line, halves, (count - second).max(1)..=first.min(count - 1))
        };
        let (line, [first, second], counts) = match cut(free) {
            found if found.2.contains(&wished) => found,
            _ => cut(exact),
        };
        let own = wished.clamp(*counts.start(), *counts.end());
        let first = self.split(first, own, least, rng);
        let second = self.split(second, count - own, least, rng);

        let plots = &self.plots;
        let facing: Vec<_> = second.clone().filter(|&to| plots[to].low[axis] == line + 1).collect();
        for from in first.clone().filter(|&from| plots[from].high[axis] == line - 1) {
            for &to in
                facing.iter().filter(|&&to| plots[from].shared(plots[to], 1 - axis).count() > 1)
            {
                self.links.push(Link { rooms: [from, to], axis, line });
            }
        }
        first.start..second.end
    }
}

/// By room: which third of the tree's longest way it hangs from.
fn stretches(count: usize, tree: &[[usize; 2]]) -> Vec<usize> {
    let mut neighbors = vec![Vec::new(); count];
    for &[from, to] in tree {
        neighbors[from].push(to);
        neighbors[to].push(from);
    }
    // Each room in the order of its distance from `root`, with the place in that order of the one before.
    let search = |root: usize| {
        let (mut order, mut done) = (vec![(root, 0)], 0);
        while let Some(&(room, before)) = order.get(done) {
            let back = order[before].0;
            order.extend(neighbors[room].iter().filter(|&&to| to != back).map(|&to| (to, done)));
            done += 1;
        }
        order
    };
    let order = search(search(0)[count - 1].0);
    let back = |&place: &usize| (place > 0).then(|| order[place].1);
    let way: Vec<usize> = std::iter::successors(Some(count - 1), back).collect();
    let mut stretches = vec![usize::MAX; count];
    for (step, &place) in way.iter().enumerate() {
        stretches[order[place].0] = 3 * step / way.len();
    }
    for &(room, before) in &order {
        if stretches[room] == usize::MAX {
            stretches[room] = stretches[order[before].0];
        }
    }
    stretches
}
