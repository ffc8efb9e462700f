//! Pathfinding in a game's loop. A courier plans a few nodes a frame, and plans again when a door
//! shuts across its path. A pack of hounds shares one flow field toward the courier.
//!
//! Run it with `cargo run -p gridwise --example game_loop`.

use std::collections::VecDeque;

use gridwise::grid::{Cell, Grid};
use gridwise::path::{Check, Error, Field, FieldQuery, PathMap, Query, Search, Unit};

const LEVEL: [&str; 9] = [
    "..........#.........#.......",
    "..........#.........#.......",
    "....##..............#..##...",
    "....##....#............##...",
    "..........#....##...#.......",
    "#####.#####....##...#.......",
    "..........#.........####.###",
    "....####..#.................",
    "..........#.........#.......",
];
const DOOR: (i32, i32) = (20, 3);
const DOOR_SHUTS_AT: u32 = 14;
const EXPANSIONS_PER_FRAME: u64 = 4;

struct Courier {
    goal: Cell,
    /// The cell that it stands on, and then those ahead.
    path: VecDeque<Cell>,
    search: Search<'static>,
}

impl Courier {
    fn new(start: Cell, goal: Cell) -> Self {
        Self { goal, path: [start].into(), search: Search::new(Query::new(start, goal)) }
    }

    fn cell(&self) -> Cell {
        self.path[0]
    }

    /// Plans or walks, and says so if anything changed its plan.
    fn update(&mut self, map: &PathMap) -> Result<Option<String>, Error> {
        if let Check::Blocked { at } = map.check(self.path.make_contiguous(), &Unit::new())? {
            self.path.truncate(1);
            self.search.restart(Query::new(self.cell(), self.goal));
            return Ok(Some(format!("the path is cut {at} steps ahead")));
        }
        if self.path.len() > 1 {
            self.path.pop_front();
            return Ok(None);
        }
        let Some(route) = self.search.advance(map, EXPANSIONS_PER_FRAME)? else { return Ok(None) };
        self.path.extend(route.cells().iter().skip(1));
        Ok(route
            .cost()
            .map(|cost| format!("{} found a route that costs {cost:.1}", route.method())))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let level = Grid::from_rows(LEVEL.map(str::chars))?;
    let mut map = PathMap::from_open(&level.map(|&tile| tile != '#'));
    let mut courier = Courier::new(map.cell((1, 1))?, map.cell((26, 1))?);
    let mut hounds = [map.cell((0, 8))?, map.cell((9, 8))?, map.cell((9, 6))?];
    let mut scent = Field::default();

    for frame in 1..=100 {
        if frame == DOOR_SHUTS_AT {
            map.set_wall(DOOR, true)?;
        }
        if let Some(news) = courier.update(&map)? {
            println!("frame {frame}: {news}\n{}", picture(&map, &level, &courier, &hounds));
        }
        // One search serves the whole pack, in the same memory every time.
        if frame % 2 == 0 {
            scent.update(&map, &FieldQuery::toward([courier.cell()]))?;
            hounds = hounds.map(|hound| scent.next(hound).unwrap_or(hound));
        }
        if courier.cell() == courier.goal {
            println!("frame {frame}: delivered\n{}", picture(&map, &level, &courier, &hounds));
            return Ok(());
        }
    }
    Err("the courier never arrived".into())
}

fn picture(map: &PathMap, level: &Grid<char>, courier: &Courier, hounds: &[Cell]) -> String {
    let mut tiles =
        Grid::from_fn(level.size(), |at| if map.cost(at).is_some() { '.' } else { '#' });
    courier
        .path
        .iter()
        .filter(|&&cell| map.cost(cell).is_some())
        .for_each(|&cell| tiles[cell] = '*');
    hounds.iter().for_each(|&hound| tiles[hound] = 'h');
    tiles[courier.cell()] = '@';
    tiles.rows().flat_map(|row| row.iter().chain(&['\n'])).collect()
}
