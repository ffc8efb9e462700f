//! A map that is being furnished: which cells are free, and which suit something.

use gridwise_grid::{Cell, Meter, Rng};
use gridwise_map::{Entry, Error, Layout, Map, Result, Terrain, Value};

use super::doorways::Doorways;
use crate::Inspection;
use crate::flood::Flood;
use crate::ground::Ground;
use crate::inspect::Rooms;

/// How well a cell suits something that is to be found, from the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Spot {
    Passage,
    Floor,
    DeadEnd,
    Center,
}

pub(super) struct Site<'a> {
    pub(super) map: &'a Map,
    pub(super) ground: &'a Ground,
    pub(super) rooms: Rooms,
    pub(super) doorways: Doorways<'a>,
    pub(super) flood: Flood<'a>,
    pub(super) rng: Rng,
    pub(super) meter: Meter,
    is_free: Vec<bool>,
}

/// The start or the exit, as it is asked for.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub(super) name: &'static str,
    pub(super) mark: char,
    pub(super) cell: Option<usize>,
    /// The map has it already.
    pub(super) is_drawn: bool,
}

impl<'a> Site<'a> {
    pub(super) fn new(
        map: &'a Map,
        terrain: &Terrain,
        ground: &'a Ground,
        rng: Rng,
        mut meter: Meter,
    ) -> Result<Self> {
        meter.spend(ground.len() as u64)?;
        let rooms = Inspection::default().rooms(map, terrain, ground)?;
        let rare = ground.cells().count() / 10;
        let is_object =
            |alias: &String| alias.starts_with("object:") || alias.starts_with("entity:");
        let is_thing = |((entry, count), mark): ((&Entry, usize), Option<char>)| match entry.value {
            Value::Char('.' | '+' | '~' | '_') => false,
            Value::Char(symbol)
                if symbol.is_ascii_alphabetic() || symbol.is_ascii_punctuation() =>
            {
                count <= rare.max(1)
            }
            _ if entry.aliases.iter().any(is_object) => count <= rare.max(1),
            Value::Char(_) => mark.is_some(),
            _ => false,
        };
        let entries = map.legend().iter().zip(map.counts()).zip(map.marks());
        let is_thing: Vec<bool> = entries.map(is_thing).collect();
        let (cells, costs) = (map.cells(), terrain.by_entry());
        let is_free = |entry: usize| costs[entry].is_finite() && !is_thing[entry];
        let is_free = ground.strips().arrange(|cell| is_free(cells[cell] as usize));
        let (doorways, flood) = (Doorways::none(ground), Flood::new(ground));
        Ok(Self { map, ground, rooms, doorways, flood, rng, meter, is_free })
    }

    /// Sets places aside for doors of up to `widest` cells, off the `ends` that are given.
    pub(super) fn widen_doors(&mut self, widest: u32, ends: [Option<usize>; 2]) -> Result<()> {
        if widest == 0 {
            return Err(Error::new("0 is too little").hint("give at least", [("door_width", 1)]));
        }
        if widest > 1 {
            if matches!(self.map.layout(), Layout::Hex(_)) {
                let error = Error::new("among hexagons, a door is one cell");
                return Err(error.hint("leave out", ["door_width"]));
            }
            let is_free = |cell: usize| self.is_free[cell] && !ends.contains(&Some(cell));
            self.doorways = Doorways::new(self.ground, widest as usize, is_free);
            for (cell, is_free) in self.is_free.iter_mut().enumerate() {
                *is_free &= self.doorways.narrowed().has(cell);
            }
        }
        Ok(())
    }

    /// The start or the exit: the one that is `asked` for, or else the map's own.
    pub(super) fn end(&self, name: &'static str, mark: char, asked: Option<Cell>) -> Result<End> {
        let map = self.map;
        let marked = map.marks().contains(&Some(mark)).then(|| map.marked(&mark.to_string()).ok());
        let own = marked.flatten().or_else(|| map.marked(name).ok());
        let own = own.filter(|cell| self.ground.has(self.place(*cell)));
        match (asked, own) {
            (Some(cell), _) if cell.index() >= map.cells().len() => {
                Err(Error::new(format!("the {name} is off the map")))
            }
            (Some(cell), _) if !self.ground.has(self.place(cell)) => Err(Error::new(format!(
                "the {name} cannot be at {}, which is a wall",
                map.name(cell)
            ))),
            (Some(cell), Some(own)) if cell != own => {
                let cause = format!("the map has its {name} at {} already", map.name(own));
                Err(Error::new(cause).hint("take that off, or leave out", [name]))
            }
            _ => Ok(End {
                name,
                mark,
                cell: asked.or(own).map(|cell| self.place(cell)),
                is_drawn: own.is_some(),
            }),
        }
    }

    pub(super) fn place(&self, cell: Cell) -> usize {
        self.ground.strips().place(cell)
    }

    pub(super) fn cell(&self, place: usize) -> Cell {
        self.ground.strips().cell(place)
    }

    /// Whether a cell is ground with nothing on it.
    pub(super) fn is_free(&self, cell: usize) -> bool {
        self.is_free[cell]
    }

    /// Whether a door may stand on a cell.
    pub(super) fn may_bar(&self, cell: usize) -> bool {
        self.is_free[cell] && !self.doorways.is_beside(cell)
    }

    pub(super) fn take(&mut self, cell: usize) {
        self.is_free[cell] = false;
    }

    pub(super) fn spot(&self, cell: usize) -> Spot {
        match self.rooms.room_of(cell) {
            Some(room) if self.place(self.rooms.rooms[room].center) == cell => Spot::Center,
            Some(_) => Spot::Floor,
            None if self.ground.is_dead_end(cell) => Spot::DeadEnd,
            None => Spot::Passage,
        }
    }

    /// Floods all that can be reached from a cell.
    pub(super) fn sweep(&mut self, source: usize) -> Result<()> {
        self.flood.sweep(source);
        Ok(self.meter.spend(self.flood.reached().len() as u64)?)
    }

    /// Of `cells`, which come with the farthest in the flood first, those that suit best among the
    /// ones that are at least a `share` as far.
    pub(super) fn far_spots(&self, cells: impl Iterator<Item = usize>, share: f64) -> Vec<usize> {
        let (mut best, mut spots, mut least) = (Spot::Passage, Vec::new(), None);
        for cell in cells {
            let steps = f64::from(self.flood.steps(cell));
            if steps < *least.get_or_insert(share * steps) {
                break;
            }
            let spot = self.spot(cell);
            if spot > best {
                (best, spots) = (spot, Vec::new());
            }
            // Of plain cells, only the farthest is worth going to.
            if spot == best && (spots.is_empty() || spot >= Spot::DeadEnd) {
                spots.push(cell);
            }
        }
        spots
    }
}
