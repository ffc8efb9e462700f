//! Plain searches over a map's cells, and a player who follows the rules.

use std::collections::VecDeque;

use gridwise_grid::{Cell, Rng, Size, Size3, Topology, Wrap};
use gridwise_map::{Entry, Map, Terrain, TerrainRules, Value};
use gridwise_structure::{Furnished, Kind, Lock, Sketch};

pub(crate) const KINDS: [Kind; 4] = [Kind::Rooms, Kind::Caves, Kind::Maze, Kind::Islands];

pub(crate) fn sketch(kind: Kind, width: u32, height: u32) -> Sketch {
    Sketch::new(kind, Size::new(width, height).unwrap())
}

pub(crate) fn drawn(rows: &[&str]) -> Map {
    let size = Size::from_lengths(rows[0].len(), rows.len()).unwrap();
    Map::from_values(size, rows.concat().chars(), |&symbol| Entry::new(Value::Char(symbol)))
        .unwrap()
}

/// A map in which each cell is a wall by chance.
pub(crate) fn speckled(size: impl Into<Size3>, walls: f64, rng: &mut Rng) -> Map {
    let size = size.into();
    let symbols = (0..size.volume()).map(|_| if rng.chance(walls) { '#' } else { '.' });
    Map::from_values(size, symbols, |&symbol| Entry::new(Value::Char(symbol))).unwrap()
}

pub(crate) fn terrain(map: &Map) -> Terrain {
    TerrainRules::new().apply(map).unwrap()
}

/// For each cell, those that are a step away. `#` is the only wall.
pub(crate) struct Graph(pub(crate) Vec<Option<Vec<usize>>>);

impl Graph {
    pub(crate) fn of(map: &Map, wrap: Wrap) -> Self {
        let lattice = map.topology(wrap, false).unwrap();
        let is_ground = |cell: Cell| map.entry(cell).value != Value::Char('#');
        let steps = |from: Cell| {
            let open = lattice.neighbors(from).filter(|&(dir, to)| {
                is_ground(to)
                    && map.entry(from).open_sides.contains(dir)
                    && map.entry(to).open_sides.contains(lattice.opposite(dir))
            });
            is_ground(from).then(|| open.map(|(_, to)| to.index()).collect())
        };
        Self(lattice.cells().map(steps).collect())
    }

    pub(crate) fn ground(&self) -> Vec<usize> {
        (0..self.0.len()).filter(|&cell| self.0[cell].is_some()).collect()
    }

    /// The steps to each cell, without entering any that is `shut`.
    pub(crate) fn steps(&self, from: usize, shut: &[usize]) -> Vec<Option<u32>> {
        let mut steps = vec![None; self.0.len()];
        steps[from] = Some(0);
        let mut queue = VecDeque::from([from]);
        while let Some(cell) = queue.pop_front() {
            for &next in self.0[cell].iter().flatten() {
                if steps[next].is_none() && !shut.contains(&next) {
                    steps[next] = steps[cell].map(|steps| steps + 1);
                    queue.push_back(next);
                }
            }
        }
        steps
    }

    pub(crate) fn is_connected(&self) -> bool {
        let ground = self.ground();
        self.steps(ground[0], &[]).iter().flatten().count() == ground.len()
    }

    /// Panics unless the level can be finished, needs each lock, and is as its answer says.
    #[track_caller]
    pub(crate) fn play(&self, level: &Furnished) {
        let (start, exit) = (level.start.index(), level.exit.index());
        let mut cells: Vec<_> = level.things.iter().map(|thing| thing.cell.index()).collect();
        let open = self.steps(start, &[]);
        assert!(cells.iter().all(|&cell| self.0[cell].is_some() && open[cell].is_some()));
        cells.sort_unstable();
        cells.dedup();
        assert_eq!(cells.len(), level.things.len(), "two things share a cell");
        assert_eq!(open[exit], Some(level.distance));

        let cells_of = |lock: &Lock| -> Vec<usize> {
            let name = &level.things.iter().find(|thing| thing.cell == lock.door).unwrap().name;
            let parts = level.things.iter().filter(|thing| thing.name == *name);
            parts.map(|thing| thing.cell.index()).collect()
        };
        let doors: Vec<_> = level.locks.iter().map(cells_of).collect();
        for (index, lock) in level.locks.iter().enumerate() {
            assert!(
                self.steps(start, &doors[index..].concat())[lock.key.index()].is_some(),
                "a key is locked in"
            );
            assert!(self.steps(start, &doors[index])[exit].is_none(), "a door can be avoided");
        }

        let mut keys = Vec::new();
        assert_eq!([level.route[0], level.route[level.route.len() - 1]], [level.start, level.exit]);
        for pair in level.route.windows(2) {
            assert!(self.0[pair[0].index()].as_ref().unwrap().contains(&pair[1].index()));
            keys.extend(level.locks.iter().filter(|lock| lock.key == pair[1]));
            let door = doors.iter().position(|door| door.contains(&pair[1].index()));
            let lock = door.map(|index| &level.locks[index]);
            assert!(lock.is_none_or(|lock| keys.contains(&lock)), "the route passes a locked door");
        }
    }
}
