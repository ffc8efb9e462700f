//! What a map is like to walk in.

mod loops;
mod rooms;
mod watershed;

use gridwise_grid::{Budget, Cell, Wrap};
use gridwise_map::{Map, Result, Terrain};

pub(crate) use self::rooms::Rooms;
pub use self::rooms::{Join, Room};
use crate::flood::Flood;
use crate::ground::Ground;
use crate::{Farthest, cuts, farthest};

/// How to read a map's structure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inspection {
    /// The edges that meet.
    pub wrap: Wrap,
    /// An obstacle of at most so many cells, in open ground, is a pillar. It makes no loop, and
    /// divides no room.
    pub pillar: u32,
}

impl Default for Inspection {
    fn default() -> Self {
        Self { wrap: Wrap::NONE, pillar: 4 }
    }
}

/// The structure of a map. Its lists of cells are in reading order.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Structure {
    /// The number of cells in each connected part of the ground, the largest first.
    pub regions: Vec<usize>,
    /// The open places, in the order of their first cells.
    pub rooms: Vec<Room>,
    /// The passages and openings between rooms.
    pub joins: Vec<Join>,
    /// The cells where one wall would split the ground.
    pub chokepoints: Vec<Cell>,
    /// The number of obstacles that one can walk round, pillars apart.
    pub loops: usize,
    /// The cells with one way out.
    pub dead_ends: Vec<Cell>,
    /// The two cells with the longest shortest way between them, unless there is no ground.
    pub farthest: Option<Farthest>,
    /// Such a way.
    pub route: Vec<Cell>,
    labels: Vec<u32>,
}

impl Structure {
    /// The index of the room that a cell lies in, unless it is a wall or in a passage.
    pub fn room_of(&self, cell: Cell) -> Option<usize> {
        let room = *self.labels.get(cell.index())? as usize;
        (room < self.rooms.len()).then_some(room)
    }
}

impl Inspection {
    /// Finds the structure of `map`, whose walls are those of `terrain`.
    pub fn run(&self, map: &Map, terrain: &Terrain) -> Result<Structure> {
        self.run_within(map, terrain, &Budget::new())
    }

    /// Like [`run`](Self::run), under a budget. Its work counts visits to cells.
    pub fn run_within(&self, map: &Map, terrain: &Terrain, budget: &Budget) -> Result<Structure> {
        let (ground, mut meter) = (Ground::new(map, terrain, self.wrap)?, budget.meter());
        let (mut flood, strips) = (Flood::new(&ground), ground.strips());
        let regions = flood.regions();
        let farthest = farthest::find(&mut flood, &ground, &regions, &mut meter)?;
        let mut route = Vec::new();
        if let Some(Farthest { ends: [first, last], .. }) = farthest {
            flood.sweep(strips.place(last));
            route.extend(flood.way_back(strips.place(first)).map(|cell| strips.cell(cell)));
        }
        drop(flood);

        meter.spend(ground.len() as u64)?;
        let splits = cuts::chokepoints(&ground, regions.iter().map(|region| region.first));
        let cleared = loops::Cleared::new(map, terrain, &ground, self.pillar)?;
        meter.spend(ground.len() as u64)?;
        let Rooms { rooms, joins, labels } = Rooms::new(map, &ground, &cleared.ground);
        let cells = |test: &dyn Fn(usize) -> bool| {
            let cells = strips.places().enumerate().filter(|&(_, place)| test(place));
            cells.map(|(cell, _)| Cell::new(cell)).collect()
        };
        Ok(Structure {
            regions: regions.iter().map(|region| region.cells).collect(),
            rooms,
            joins,
            chokepoints: cells(&|cell| splits[cell]),
            loops: cleared.loops(regions.len()),
            dead_ends: cells(&|cell| ground.is_dead_end(cell)),
            farthest,
            route,
            labels: strips.places().map(|place| labels[place]).collect(),
        })
    }

    /// Only the rooms of a map's ground.
    pub(crate) fn rooms(&self, map: &Map, terrain: &Terrain, ground: &Ground) -> Result<Rooms> {
        Ok(Rooms::new(map, ground, &loops::Cleared::new(map, terrain, ground, self.pillar)?.ground))
    }
}
