//! Rooms. Each has a plot of the map, with a free line between plots.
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

use gridwise_grid::{Grid, Rng, Size};
use gridwise_map::{Error, Result};

use super::area::Area;
use super::corridors::{Digger, Drawing, Link};
use super::plots::{MARGIN, Plots, capacity};
use super::{Sketch, among};
use crate::sets::Sets;
use crate::{counted, unmet};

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

/// Draws on `size`, of which each cell is to be `thickness` cells across.
pub(super) fn draw(sketch: &Sketch, size: Size, thickness: u32, rng: &mut Rng) -> Result<Grid<u8>> {
    let plan = Plan::new(sketch, size, thickness)?;
    let (mut lack, mut sparse) = (Lack::Way, None);
    for _ in 0..(DRAFTED_CELLS / size.area()).clamp(4, MOST_DRAFTS) {
        match plan.draft(rng) {
            Ok(drawing) if plan.is_sparse(&drawing) => sparse = Some(drawing.cells),
            Ok(drawing) => return Ok(drawing.cells),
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
    fn is_sparse(&self, drawing: &Drawing) -> bool {
        self.sketch.room_size.is_none() && 5 * drawing.ground < self.size.area()
    }

    fn draft(&self, rng: &mut Rng) -> Result<Drawing, Lack> {
        let Plots { plots, mut links, .. } = Plots::new(self.size, self.count, self.least, rng);
        let rooms: Vec<Area> = plots.iter().map(|&plot| self.room(plot, rng)).collect();
        let mut digger = Digger::new(self.size, &rooms, self.has_doors);

        rng.shuffle(&mut links);
        let (mut sets, mut tree) = (Sets::new(rooms.len()), Vec::with_capacity(rooms.len()));
        links.retain(|link| {
            let [from, to] = link.rooms;
            let roots = [from, to].map(|room| sets.find(room));
            let is_dug = roots[0] != roots[1] && digger.join(link, rng);
            if is_dug {
                sets.join(roots[0], roots[1]);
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
        let mut sides = [0, 1].map(|axis| {
            let most = self.most.min(plot.length(axis) - 2);
            let filling = if self.sketch.room_size.is_some() { 0 } else { most * 3 / 5 };
            among(self.least.max(filling)..=most, rng)
        });
        // A room is no more than about twice as long as it is wide.
        let longest = 2 * sides[0].min(sides[1]) + 1;
        sides = sides.map(|side| side.min(longest));
        let low = [0, 1].map(|axis| among(plot.low[axis] + 1..=plot.high[axis] - sides[axis], rng));
        Area { low, high: [0, 1].map(|axis| low[axis] + sides[axis] - 1) }
    }
}

/// By room: which third of the tree's longest way it hangs from.
///
/// Leaves are cut off until one room is left, the root. A leaf's only neighbour is its parent, so the
/// exclusive or of a room's neighbours does for a list of them.
fn stretches(count: usize, tree: &[[usize; 2]]) -> Vec<u8> {
    #[derive(Clone, Copy)]
    struct Node {
        degree: usize,
        parent: usize,
        /// The longest way down from it: its steps, and its leaf.
        way: (usize, usize),
    }
    let mut nodes: Vec<_> =
        (0..count).map(|room| Node { degree: 0, parent: 0, way: (0, room) }).collect();
    for &[from, to] in tree {
        for [room, other] in [[from, to], [to, from]] {
            nodes[room].degree += 1;
            nodes[room].parent ^= other;
        }
    }
    let (mut order, mut known) = (vec![0; count + 1], 0);
    for (room, node) in nodes.iter().enumerate() {
        order[known] = room;
        known += usize::from(node.degree <= 1);
    }
    // Rooms are cut off by their height. So the root is a middle of the longest way, whose halves lead
    // down through its last two children.
    let mut halves = [nodes[0].way; 2];
    for place in 0..count - 1 {
        let (room, leaf) = (order[place], nodes[order[place]]);
        let parent = &mut nodes[leaf.parent];
        halves = [parent.way, (leaf.way.0 + 1, leaf.way.1)];
        *parent = Node { degree: parent.degree - 1, parent: parent.parent ^ room, way: halves[1] };
        order[known] = leaf.parent;
        known += usize::from(parent.degree == 1);
    }
    let (length, mut stretches) = (halves[0].0 + halves[1].0 + 1, vec![u8::MAX; count]);
    for ((steps, mut room), is_back) in halves.into_iter().zip([false, true]) {
        for step in 0..=steps {
            let place = 3 * if is_back { length - 1 - step } else { step };
            stretches[room] = u8::from(place >= length) + u8::from(place >= 2 * length);
            room = nodes[room].parent;
        }
    }
    for &room in order[..count].iter().rev() {
        let inherited = stretches[nodes[room].parent];
        stretches[room] = if stretches[room] == u8::MAX { inherited } else { stretches[room] };
    }
    stretches
}
