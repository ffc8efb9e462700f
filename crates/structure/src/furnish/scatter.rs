//! Scattering things, by darts that keep their distance.
//!
//! The first darts keep as far apart as an even spread would, in rooms and away from the start. Each
//! later round is content with less, down to the spacing that was asked for.

use gridwise_map::Result;
use gridwise_map::words::quoted;

use super::site::{Site, Spot};
use crate::flood::FAR;
use crate::ground::Ground;
use crate::{Span, unmet};

/// Things are at least this many steps from the start, unless there is no other place.
const ELBOW_ROOM: u32 = 4;

/// Things of one kind, and where they may be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scatter {
    /// What they are, such as `chest`. A single character is also their mark in text.
    pub name: String,
    /// How many there are.
    pub count: usize,
    /// Any two are at least so many steps apart.
    pub spacing: u32,
    /// Their steps from the start, with every door open.
    pub from_start: Span,
    /// They lie only at the ends of corridors, and at the backs of rooms with one way in.
    pub in_dead_ends: bool,
}

impl Scatter {
    /// So many things, spread over all that can be reached.
    pub fn new(name: impl Into<String>, count: usize) -> Self {
        Self { name: name.into(), count, spacing: 0, from_start: Span::ANY, in_dead_ends: false }
    }
}

/// A cell for each thing. The most particular choose first, whatever their order.
pub(super) fn place<'a>(
    site: &mut Site,
    start: usize,
    scatters: &'a [Scatter],
) -> Result<Vec<(&'a Scatter, usize)>> {
    let mut scatters: Vec<_> = scatters.iter().collect();
    scatters.sort_by_key(|it| {
        (!it.in_dead_ends, it.from_start == Span::ANY, it.spacing == 0, &it.name)
    });
    if !scatters.is_empty() {
        site.sweep(start)?;
    }
    let mut placed = Vec::new();
    for scatter in scatters {
        let mut cells = scattered(site, scatter)?;
        cells.sort_unstable_by_key(|&cell| (site.flood.steps(cell), cell));
        cells.iter().for_each(|&cell| site.take(cell));
        placed.extend(cells.into_iter().map(|cell| (scatter, cell)));
    }
    Ok(placed)
}

fn scattered(site: &mut Site, scatter: &Scatter) -> Result<Vec<usize>> {
    let outward = places(site, scatter);
    let mut shuffled = outward.clone();
    site.rng.shuffle(&mut shuffled);
    let least = scatter.spacing.max(1);
    let even = (site.flood.reached().len() / scatter.count.max(1)).isqrt() as u32;

    let mut darts = Darts::new(site.ground, even.max(least), scatter.count);
    let suits = |&cell: &usize| site.flood.steps(cell) >= ELBOW_ROOM;
    let is_in_the_way =
        |&cell: &usize| site.spot(cell) == Spot::Passage && !site.rooms.rooms.is_empty();
    for spacing in [even, even * 2 / 3, even / 3] {
        let cells = shuffled.iter().copied().filter(|cell| suits(cell) && !is_in_the_way(cell));
        darts.throw(cells, spacing.max(least));
    }
    darts.throw(shuffled.iter().copied(), least);
    let mut most = darts.cells.len();
    if most < scatter.count {
        // From the far end inwards they pack more closely than by chance.
        darts = Darts::new(site.ground, least, scatter.count);
        darts.throw(outward.iter().rev().copied(), least);
        most = most.max(darts.cells.len());
    }
    site.meter.spend(site.flood.reached().len() as u64)?;
    if most == scatter.count {
        return Ok(darts.cells);
    }

    let (mut terms, mut options) = (String::new(), vec!["scatter"]);
    for (applies, term, option) in [
        (scatter.in_dead_ends, " in dead ends".to_owned(), "in_dead_ends"),
        (scatter.spacing > 1, format!(" {} steps apart", scatter.spacing), "spacing"),
        (
            scatter.from_start != Span::ANY,
            format!(" at {} steps from the start", scatter.from_start),
            "from_start",
        ),
    ] {
        if applies {
            terms += &term;
            options.push(option);
        }
    }
    let (name, count) = (quoted(&scatter.name), scatter.count);
    Err(unmet(format!("there were places for {most} of {name}{terms}, not {count}"))
        .hint("change", options))
}

/// The free cells where the things may be, from the start outwards.
fn places(site: &Site, scatter: &Scatter) -> Vec<usize> {
    let Site { flood, rooms, ground, .. } = site;
    let mut backs = vec![None; rooms.rooms.len()];
    if scatter.in_dead_ends {
        let own = flood.reached().next().and_then(|start| rooms.room_of(start));
        for cell in flood.reached().filter(|&cell| site.is_free(cell)) {
            match rooms.room_of(cell) {
                Some(room) if rooms.rooms[room].joins == 1 && Some(room) != own => {
                    backs[room] = Some(cell)
                }
                _ => {}
            }
        }
    }
    let is_dead_end = |cell: usize| {
        ground.is_dead_end(cell)
            || rooms.room_of(cell).is_some_and(|room| backs[room] == Some(cell))
    };
    let suits = |&cell: &usize| {
        site.is_free(cell)
            && scatter.from_start.contains(flood.steps(cell))
            && (!scatter.in_dead_ends || is_dead_end(cell))
    };
    flood.reached().filter(suits).collect()
}

struct Darts<'a> {
    ground: &'a Ground,
    /// By cell: the steps to the nearest dart, where they are fewer than `reach`.
    nearest: Vec<u32>,
    reach: u32,
    wanted: usize,
    cells: Vec<usize>,
}

impl<'a> Darts<'a> {
    fn new(ground: &'a Ground, reach: u32, wanted: usize) -> Self {
        Self { ground, nearest: vec![FAR; ground.len()], reach, wanted, cells: Vec::new() }
    }

    /// Takes each of the `cells` that is at least `spacing` from all darts, until there are enough.
    fn throw(&mut self, cells: impl Iterator<Item = usize>, spacing: u32) {
        let mut queue = std::collections::VecDeque::new();
        for cell in cells {
            if self.cells.len() == self.wanted {
                return;
            }
            if self.nearest[cell] < spacing {
                continue;
            }
            self.cells.push(cell);
            self.nearest[cell] = 0;
            queue.push_back(cell);
            while let Some(cell) = queue.pop_front() {
                let steps = self.nearest[cell] + 1;
                for next in self.ground.steps(cell).filter(|_| steps < self.reach) {
                    if steps < self.nearest[next] {
                        self.nearest[next] = steps;
                        queue.push_back(next);
                    }
                }
            }
        }
    }
}
