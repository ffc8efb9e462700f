//! Following a plan of walls and ground cell for cell, so that its rooms and doors survive.
//!
//! What matters most is that ground stays ground, then that no wall opens and no way closes, and only
//! then which tiles they are. The costs are firm, so the solver settles those in that order.

use gridwise_grid::{AnyTopology, Cell, Dir, Topology};
use gridwise_map::{Entry, Error, Layout, Map, Result, TerrainRules, Value};
use gridwise_wfc::Costs;

use super::matching::{Palette, fills};
use crate::prices::Prices;
use crate::{Meaning, Request, Source};

const BLOCKED: f32 = 2.0;
const BREACHED: f32 = 1.0;
/// The right terrain in other tiles than those that were meant.
const UNMEANT: f32 = 0.25;
/// A wall in the corner of a room or a bend, in tiles whose shores are round.
const ROUNDED: f32 = 0.125;
/// Ground that is so many steps from the walls lies in a room.
const SPACIOUS: u8 = 3;
/// A wall may stand in a room, as a pillar does, if the usual ground is so many times as common.
const RARER: f64 = 5.0;
/// None stands in one of so many rows or columns, so they never add up to a wall that divides the room.
const AISLES: i32 = 3;

/// The costs for the request's guide, if that is a plan of the map's own size, and the source is
/// tile rules with both walls and ground.
pub(crate) fn costs(source: &Source, request: &Request, canvas: &Map) -> Result<Option<Costs>> {
    let is_bare = |entry: &Entry| match &entry.value {
        Value::Name(name) => name == "wall" || name == "ground",
        Value::Char('#' | '.' | '+') => request.means.is_empty(),
        _ => false,
    };
    let is_plan = |guide: &&Map| {
        guide.size() == canvas.size()
            && guide.legend().iter().all(is_bare)
            && TerrainRules::new().apply(guide).is_ok()
    };
    let has_tiles = source.rules().pattern_size() == 1 && source.autotiler().is_none();
    let is_fit = has_tiles && source.knows_walls() && !source.is_cubic();
    let Some(guide) = request.guide.as_ref().filter(|guide| is_fit && is_plan(guide)) else {
        return Ok(None);
    };
    let guide = source.guide_of(guide)?;
    let meant = Palette::of(source).read(&guide, &request.means, &mut Vec::new())?;
    let topology = source.topology(canvas.size(), request.wrap)?;
    let connects = !request.controls.connect.is_empty()
        || (!request.bare && !source.controls().connect.is_empty());
    let tiles = tiles(source, &meant, &topology);

    let depths = depths(&guide, &topology);
    let ways = |cell: Cell| topology.neighbors(cell).filter(|(_, to)| depths[to.index()] > 0);
    // The corners of a cell at which all is as it is: ground, or wall.
    let plain_corners = |cell: Cell| {
        let is_ground = depths[cell.index()] > 0;
        let alike = |from: Cell| {
            topology.neighbors(from).filter(|(_, to)| (depths[to.index()] > 0) == is_ground)
        };
        let is_plain = |&(dir, to): &(Dir, Cell)| {
            let turned = (dir.index() + 1) % topology.dir_count();
            [cell, to].iter().all(|&from| alike(from).any(|(dir, _)| dir.index() == turned))
        };
        alike(cell).filter(is_plain).count()
    };
    let has_shores = !source.draws_corridors();
    let key = |cell: Cell, key: &mut Vec<u8>| {
        let (depth, at) = (depths[cell.index()], guide.size().point(cell));
        let role = match depth {
            0 if plain_corners(cell) == topology.dir_count() => Role::Rock,
            0 => Role::Wall,
            1 if has_shores && ways(cell).count() == 2 && plain_corners(cell) == 1 => Role::Corner,
            1 => Role::Rim,
            2 if plain_corners(cell) < topology.dir_count() => Role::Neck,
            SPACIOUS.. if connects && at.x % AISLES != 0 && at.y % AISLES != 0 => Role::Plinth,
            _ => Role::Floor,
        };
        let begins_floor = depth <= SPACIOUS && matches!(role, Role::Floor | Role::Plinth);
        let ways = ways(cell).map(|(dir, _)| 1 << dir.index()).sum();
        key.extend([role as u8, begins_floor.into(), ways]);
    };
    let row = |key: &[u8]| {
        let role = Role::ALL[usize::from(key[0])];
        tiles.iter().map(|tile| tile.cost(role, key[1] == 1, key[2])).collect()
    };
    Ok(Some(Prices::by_key(topology.cells(), key, row).costs().firm()))
}

impl Source {
    /// `plan` as a new level of an LDtk project, in the IntGrid's usual wall and ground or those that
    /// are meant. The project's own rules draw any shape, so nothing needs solving. For other sources
    /// there is none.
    pub fn stamp(&self, plan: &Map, means: &[Meaning]) -> Result<Option<Map>> {
        if !self.is_int_grid() {
            return Ok(None);
        }
        let guide = self.guide_of(plan)?;
        let meant = Palette::of(self).read(&guide, means, &mut Vec::new())?;
        let (Some(&wall), Some(&ground)) = (meant[0].first(), meant[1].first()) else {
            let error = Error::new("the level's IntGrid has no two values for walls and ground");
            return Err(error.hint("choose another", ["level"]));
        };
        let values = [wall, ground].map(|index| self.rules().values()[index]);
        let cells = guide.cells().iter().map(|&entry| values[entry as usize]).collect();
        self.template().with_cells(plan.size(), cells).map(Some)
    }

    /// Whether it can draw a corridor that is one cell wide. Shores and the like need more.
    pub fn draws_corridors(&self) -> bool {
        let (rules, legend) = (self.rules(), self.template().legend());
        if self.is_int_grid() || rules.pattern_size() > 1 {
            return true;
        }
        let is_wall = |tile: usize| is_wall(&legend[rules.values()[tile] as usize]);
        let is_solid = |tile: usize| is_wall(tile) && fills(self, tile);
        let sides = if matches!(self.template().layout(), Layout::Hex(_)) { 6 } else { 4 };
        (0..rules.tile_count()).filter(|&tile| !is_wall(tile)).any(|tile| {
            let is_walled = |dir| rules.neighbors(tile, Dir::new(dir)).any(is_solid);
            (0..sides / 2).any(|dir| is_walled(dir) && is_walled(dir + sides / 2))
        })
    }
}

fn is_wall(entry: &Entry) -> bool {
    entry.known_cost() == Some(f64::INFINITY)
}

/// What a cell is in the plan.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// A wall with walls all round it.
    Rock,
    Wall,
    /// Ground in the corner of two walls, which a shore goes round.
    Corner,
    /// Other ground beside a wall.
    Rim,
    /// Ground with a wall at a corner.
    Neck,
    Floor,
    /// Floor where a pillar may stand.
    Plinth,
}

impl Role {
    const ALL: [Self; 7] =
        [Self::Rock, Self::Wall, Self::Corner, Self::Rim, Self::Neck, Self::Floor, Self::Plinth];
}

/// What a plan needs to know of one of the source's tiles.
struct Tile {
    is_wall: bool,
    /// It is what its terrain was meant to be drawn with.
    is_meant: bool,
    /// A bit for each direction.
    open_sides: u8,
    /// It may lie beside the usual ground, and if it is a wall, it is a rare one.
    suits_rooms: bool,
}

impl Tile {
    /// In a cell that has ground in the directions of `ways`.
    fn cost(&self, role: Role, begins_floor: bool, ways: u8) -> f32 {
        match (role, self.is_wall) {
            (Role::Rock | Role::Wall, true) if self.is_meant => 0.0,
            // Or where its outline cannot be drawn exactly, a whole mass of rock could turn into pillars.
            (Role::Rock, true) if self.suits_rooms => BLOCKED,
            (Role::Rock | Role::Wall, true) => UNMEANT,
            (Role::Rock | Role::Wall, false) => BREACHED,
            (Role::Corner, true) => ROUNDED,
            (Role::Plinth, true) if self.suits_rooms => 0.0,
            (_, true) => BLOCKED,
            // Without a word on how its floor begins, a room could be a lattice of corridors.
            _ if begins_floor && !self.suits_rooms => BLOCKED,
            _ if ways & !self.open_sides != 0 => BREACHED,
            _ if !self.is_meant || (role == Role::Neck && !self.suits_rooms) => UNMEANT,
            _ => 0.0,
        }
    }
}

/// `meant` has the tiles for a wall and for ground, the most usual first.
fn tiles(source: &Source, meant: &[Vec<usize>], topology: &AnyTopology) -> Vec<Tile> {
    let (rules, legend) = (source.rules(), source.template().legend());
    let entry = |tile: usize| &legend[rules.values()[tile] as usize];
    let usual = meant[1].iter().copied().find(|&tile| fills(source, tile));
    let mut suits_rooms = vec![usual.is_none(); rules.tile_count()];
    if let Some(usual) = usual {
        for tile in topology.dirs().flat_map(|dir| rules.neighbors(usual, dir)) {
            let is_rare = RARER * rules.weights()[tile] <= rules.weights()[usual];
            suits_rooms[tile] = is_rare || !is_wall(entry(tile));
        }
    }
    let is_solid = |&tile: &usize| !suits_rooms[tile] && fills(source, tile);
    let solid: Vec<usize> = meant[0].iter().copied().filter(is_solid).collect();
    let tile = |index: usize| {
        let is_wall = is_wall(entry(index));
        let open = topology.dirs().filter(|&dir| entry(index).open_sides.contains(dir));
        Tile {
            is_wall,
            is_meant: if is_wall { &solid } else { &meant[1] }.contains(&index),
            open_sides: open.map(|dir| 1 << dir.index()).sum(),
            suits_rooms: suits_rooms[index] && (!is_wall || !solid.is_empty()),
        }
    };
    (0..rules.tile_count()).map(tile).collect()
}

/// By cell: 0 for a wall, and else the steps to one, up to one more than [`SPACIOUS`].
fn depths(guide: &Map, topology: &AnyTopology) -> Vec<u8> {
    let mut depths: Vec<u8> = guide.cells().iter().map(|&entry| entry as u8).collect();
    for depth in 1..=SPACIOUS {
        for cell in topology.cells() {
            let is_inner = topology.neighbors(cell).all(|(_, to)| depths[to.index()] >= depth);
            let own = &mut depths[cell.index()];
            *own += u8::from(*own == depth && is_inner);
        }
    }
    depths
}
