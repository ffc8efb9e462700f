//! A small roguelike that plays itself: a generated floor, a field of view, monsters that chase the
//! hero and flee once they are hurt, and a game that is saved and loaded halfway.
//!
//! Run it with `cargo run -p gridwise --features level,serde --example roguelike`.

use std::error::Error;

use gridwise::grid::{Cell, Grid, Rng, Size, Wrap};
use gridwise::level::{Placed, Request, Source};
use gridwise::map::TerrainRules;
use gridwise::path::{FieldQuery, PathMap, Query, Unit, View, ViewQuery};
use serde::{Deserialize, Serialize};

const ENTRANCE: (i32, i32) = (3, 3);
const STAIRS: (i32, i32) = (36, 16);
const SIGHT: f64 = 8.0;
const MONSTERS: usize = 5;
const SAVE_AT: u32 = 15;

#[derive(Deserialize, Serialize)]
struct Game {
    ground: PathMap,
    explored: Grid<bool>,
    hero: Cell,
    stairs: Cell,
    monsters: Vec<Monster>,
    dice: Rng,
}

#[derive(Deserialize, Serialize)]
struct Monster {
    cell: Cell,
    health: u64,
}

impl Monster {
    fn is_afraid(&self) -> bool {
        self.health < 3
    }
}

impl Game {
    fn new(seed: u64) -> Result<Self, Box<dyn Error>> {
        let size = Size::new(40, 20)?;
        let mut request = Request::of_size(size);
        request.controls.pin = [ENTRANCE, STAIRS].map(|at| Placed::new(at, ["floor"])).into();
        let level = Source::built_in("dungeon")?.generate(&request, seed)?;
        let ground = level.path_map(&TerrainRules::new().apply(&level)?, Wrap::NONE)?;

        // The monsters start where the hero can get to, but not among the nearest cells.
        let (reach, mut dice) = (ground.field(&FieldQuery::outward([ENTRANCE]))?, Rng::new(seed));
        let mut lairs = reach.cells()[reach.cells().len() / 8..].to_vec();
        dice.shuffle(&mut lairs);
        Ok(Self {
            explored: Grid::filled(size, false),
            hero: ground.cell(ENTRANCE)?,
            stairs: ground.cell(STAIRS)?,
            monsters: lairs
                .iter()
                .take(MONSTERS)
                .map(|&cell| Monster { cell, health: 5 })
                .collect(),
            ground,
            dice,
        })
    }

    fn look(&mut self) -> Result<View, Box<dyn Error>> {
        let view = self.ground.view(&ViewQuery::new(self.hero).radius(SIGHT))?;
        view.cells().iter().for_each(|&cell| self.explored[cell] = true);
        Ok(view)
    }

    /// Strikes a monster that is one step away, or else walks on toward the stairs, clear of the walls.
    fn move_hero(&mut self, turn: u32) -> Result<(), Box<dyn Error>> {
        let steps = self.ground.steps(self.hero, &Unit::new())?;
        let is_in_reach = |monster: &&mut Monster| steps.iter().any(|step| step.to == monster.cell);
        if let Some(monster) = self.monsters.iter_mut().find(is_in_reach) {
            monster.health = monster.health.saturating_sub(1 + self.dice.below(2));
            match monster.health {
                0 => println!("turn {turn}: a monster dies"),
                _ if monster.is_afraid() => println!("turn {turn}: a monster turns to flee"),
                _ => {}
            }
            self.monsters.retain(|monster| monster.health > 0);
            return Ok(());
        }
        let wary = Unit::new().wall_cost(0.5);
        let route = self.ground.find(&Query::new(self.hero, self.stairs).unit(&wary))?;
        self.hero = *route.cells().get(1).ok_or("the stairs cannot be reached")?;
        Ok(())
    }

    /// One field serves all that chase, and one all that flee.
    fn move_monsters(&mut self, view: &View) -> Result<(), Box<dyn Error>> {
        let chase = self.ground.field(&FieldQuery::toward([self.hero]).range(2.0 * SIGHT))?;
        let flee = self.ground.field(&FieldQuery::flee([self.hero]))?;
        for index in 0..self.monsters.len() {
            let monster = &self.monsters[index];
            // Sight is symmetric: a monster sees the hero exactly if the hero sees it.
            let next = match monster.is_afraid() {
                true => flee.next(monster.cell),
                false => chase.next(monster.cell).filter(|_| view.contains(monster.cell)),
            };
            let is_free =
                |&cell: &Cell| cell != self.hero && self.monsters.iter().all(|it| it.cell != cell);
            if let Some(next) = next.filter(is_free) {
                self.monsters[index].cell = next;
            }
        }
        Ok(())
    }

    /// `.` is floor in sight, `,` floor remembered, `M` a monster, and `m` one that flees.
    fn picture(&self, view: &View) -> String {
        let mut tiles = Grid::from_fn(self.explored.size(), |at| match self.ground.cost(at) {
            _ if !self.explored[at] => ' ',
            None => '#',
            Some(_) if self.ground.cell(at).is_ok_and(|cell| view.contains(cell)) => '.',
            Some(_) => ',',
        });
        tiles[self.stairs] = '>';
        for monster in self.monsters.iter().filter(|monster| view.contains(monster.cell)) {
            tiles[monster.cell] = if monster.is_afraid() { 'm' } else { 'M' };
        }
        tiles[self.hero] = '@';
        tiles.rows().flat_map(|row| row.iter().chain(&['\n'])).collect()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game::new(7)?;
    for turn in 1..=500 {
        game.move_hero(turn)?;
        let view = game.look()?;
        game.move_monsters(&view)?;
        if turn == SAVE_AT {
            let save = serde_json::to_string(&game)?;
            game = serde_json::from_str(&save)?;
            println!(
                "turn {turn}: saved in {} bytes, and loaded\n{}",
                save.len(),
                game.picture(&view)
            );
        }
        if game.hero == game.stairs {
            println!("turn {turn}: down the stairs\n{}", game.picture(&view));
            return Ok(());
        }
    }
    Err("the hero never found the stairs".into())
}
