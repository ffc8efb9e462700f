//! Putting a start, an exit, locks and things on a map, without digging.

mod doorways;
mod ends;
mod gates;
mod locks;
mod marks;
mod scatter;
mod site;
mod starts;

use gridwise_grid::{Budget, Cell, Rng, Wrap};
use gridwise_map::{Map, Result, Terrain, Thing};

use self::marks::Marks;
pub use self::scatter::Scatter;
use self::site::Site;
use crate::ground::Ground;

/// What to put on a map.
///
/// What cannot be met is refused with an error of the kind [`NoAnswer`](gridwise_map::ErrorKind::NoAnswer).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Furnishing {
    /// Where the level starts. By default at the map's own start, or far out in its largest region.
    pub start: Option<Cell>,
    /// Where it ends. By default at the map's own exit, or far from the start.
    pub exit: Option<Cell>,
    /// The exit is at least so many steps from the start.
    pub distance: u32,
    /// So many doors bar the way to the exit, each with its key before it.
    pub locks: usize,
    /// A door may be a row of up to so many squares, from wall to wall. By default it is one cell.
    pub door_width: Option<u32>,
    /// Other things.
    pub scatter: Vec<Scatter>,
    /// The edges that meet.
    pub wrap: Wrap,
}

/// A door, and the key that opens it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lock {
    /// It can be reached through the earlier doors alone.
    pub key: Cell,
    /// Every way from the start to the exit passes it. Of a wide door this is the middle, and each
    /// of its cells is among the [things](Furnished::things).
    pub door: Cell,
}

/// A level that can be played through.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Furnished {
    /// The map with the things on it.
    pub map: Map,
    /// Where it starts.
    pub start: Cell,
    /// Where it ends.
    pub exit: Cell,
    /// The steps between the two, with every door open.
    pub distance: u32,
    /// In the order in which they are opened.
    pub locks: Vec<Lock>,
    /// All that was put on the map.
    pub things: Vec<Thing>,
    /// A walk from the start, by each key and its door in turn, to the exit.
    pub route: Vec<Cell>,
    /// The number of cells of ground that cannot be reached from the start, and were left bare.
    pub out_of_reach: usize,
}

impl Furnishing {
    /// Furnishes `map`, whose walls are those of `terrain`.
    pub fn place(&self, map: &Map, terrain: &Terrain, seed: u64) -> Result<Furnished> {
        self.place_within(map, terrain, seed, &Budget::new())
    }

    /// Like [`place`](Self::place), under a budget. Its work counts visits to cells.
    pub fn place_within(
        &self,
        map: &Map,
        terrain: &Terrain,
        seed: u64,
        budget: &Budget,
    ) -> Result<Furnished> {
        let mut marks = Marks::new(map, terrain, &self.scatter)?;
        let ground = Ground::new(map, terrain, self.wrap)?;
        let mut site = Site::new(map, terrain, &ground, Rng::new(seed), budget.meter())?;
        let start = site.end("start", 'S', self.start)?;
        let exit = site.end("exit", 'E', self.exit)?;
        site.widen_doors(self.door_width.unwrap_or(1), [start.cell, exit.cell])?;
        let way = ends::choose(&mut site, self, [start.cell, exit.cell])?;

        let mut things = Vec::new();
        for (end, cell) in [(start, way.start), (exit, way.exit)] {
            site.take(cell);
            if !end.is_drawn {
                things.push(Thing::new(end.name, end.mark, site.cell(cell)));
            }
        }
        let locks = locks::place(&mut site, &way, self.locks)?;
        for lock in &locks {
            let [key, door] = marks.of_lock(lock);
            let wings = site.doorways.wings(site.place(lock.door)).iter();
            things.extend([key, door.clone()]);
            things.extend(wings.map(|&cell| Thing { cell: site.cell(cell), ..door.clone() }));
        }
        let route = locks::walk(&mut site, &way, &locks)?;
        for (scatter, cell) in scatter::place(&mut site, way.start, &self.scatter)? {
            things.push(Thing::new(&scatter.name, marks.of_thing(&scatter.name), site.cell(cell)));
        }

        let map = match terrain.rules().is_empty() {
            true => map.clone(),
            false => map.clone().with_terrain(terrain),
        };
        Ok(Furnished {
            map: map.with_things(things.iter().cloned())?,
            start: site.cell(way.start),
            exit: site.cell(way.exit),
            distance: way.steps,
            locks,
            things,
            route,
            out_of_reach: ground.cells().count() - way.region_cells,
        })
    }
}
