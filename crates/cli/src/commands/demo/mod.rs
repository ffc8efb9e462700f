//! `gridwise demo`.

mod bridge;
mod isles;

use anyhow::{Context, Result};
use clap::Args;
use gridwise_battleship::{Position, Rules};
use gridwise_formats::TerrainRules;
use gridwise_grid::{Cell, Size, Stopwatch, Wrap};
use gridwise_halite::{Game, bots};
use gridwise_path::{FieldQuery, PathMap};
use gridwise_render::path::Overlay;
use gridwise_render::{Figure, battleship, halite};
use serde_json::{Value as Json, json};

use self::isles::Isles;
use crate::output::{Outcome, Output, duration, grouped};
use crate::workspace::Workspace;

const NEXT: &str = "\
In the checkout, `cargo run --release --` stands for `gridwise`. Try next:
  gridwise wfc generate isle --count 6 --out 'isle-{n}.tmx' --picture isles.png
  gridwise wfc generate crypt --seed 1 --pin '2,2=.' --pin '45,21=.' --out level.txt
  gridwise path find level.txt --from 2,2 --to 45,21 --out route.png
  gridwise battleship play
  gridwise halite play captain greedy --size 32x32
  gridwise --help";

#[derive(Args)]
pub(crate) struct Demo {
    /// The same seed gives the same result [default: a fresh one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

/// What one engine has to show.
struct Scene {
    figure: Figure,
    json: Json,
}

impl Demo {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let workspace = Workspace::new(output, [""; 0])?;
        let seed = workspace.context().seed(self.seed);
        let (isles, seconds) = timed(|| Isles::generate(seed, &workspace.context()));
        let isles = isles?;
        let size = isles.made[0].1.size().layer();
        let generate = json!({"width": size.width(), "height": size.height(), "seconds": seconds});
        let scenes = [navigate(&isles)?, bridge::cross()?, infer()?, learn(seed)?];
        let [navigate, crowd, infer, learn] = scenes.each_ref().map(|scene| &scene.json);
        let json = json!({
            "seed": seed, "generate": generate, "navigate": navigate, "crowd": crowd,
            "infer": infer, "learn": learn
        });
        output.answer(&json, |terminal| {
            let title = "1. Generate: one Tiled map in, six out in its style";
            let caption = format!(
                "the built-in `isle`, then six new maps of {size}, made in {}",
                duration(seconds)
            );
            let rest = scenes.iter().map(|scene| scene.figure.text(terminal) + "\n");
            isles.text(title, caption, terminal) + "\n" + &rest.collect::<String>() + NEXT
        })?;
        Ok(Outcome::Answered)
    }
}

fn navigate(isles: &Isles) -> Result<Scene> {
    let (_, level) = &isles.made[0];
    let ground = level.path_map(&TerrainRules::new().apply(level)?, Wrap::NONE)?;
    let (start, goal) = far_ends(&ground, level.cells().len())?;
    let (route, seconds) = timed(|| ground.find_path(start, goal));
    let route = route?;
    let cost = route.cost().context("the level is not connected")?;
    let figure = isles
        .figure(level)
        .title("2. Navigate: the cheapest route across the first of them")
        .caption(format!("cost {cost:.2}, by {} in {}", route.method(), duration(seconds)));
    let overlay = Overlay::new(figure, level).route(route.cells()).starts(&[start]).goals(&[goal]);
    Ok(Scene { figure: overlay.figure(), json: json!({"cost": cost, "seconds": seconds}) })
}

/// Two cells that lie far apart on the largest island.
fn far_ends(ground: &PathMap, cells: usize) -> Result<(Cell, Cell)> {
    let reached = |from: Cell| -> Result<Vec<Cell>> {
        Ok(ground.field(&FieldQuery::outward([from]))?.cells().to_vec())
    };
    let (mut is_seen, mut largest) = (vec![false; cells], Vec::new());
    for cell in (0..cells).map(Cell::new) {
        if !is_seen[cell.index()] && ground.cost(cell).is_some() {
            let island = reached(cell)?;
            island.iter().for_each(|cell| is_seen[cell.index()] = true);
            largest = std::cmp::max_by_key(largest, island, Vec::len);
        }
    }
    let start = *largest.last().context("the map has no land")?;
    Ok((start, reached(start)?.pop().unwrap_or(start)))
}

fn infer() -> Result<Scene> {
    let mut position = Position::new(Rules::default());
    for shot in ["E5 miss", "F6 miss", "D4 miss", "G3 miss", "C7 hit"] {
        position.record(shot.parse()?)?;
    }
    let (odds, seconds) = timed(|| position.odds());
    let odds = odds?;
    let layouts = odds.layouts().context("the layouts were not counted")?;
    let figure = battleship::heat_map(&position, &odds)
        .title("3. Infer: the exact chance of a Battleship hit, in percent")
        .caption(format!(
            "{} layouts fit five shots, counted in {}",
            grouped(layouts),
            duration(seconds)
        ));
    let best: Vec<_> = odds.best().iter().map(ToString::to_string).collect();
    Ok(Scene { figure, json: json!({"layouts": layouts, "best": best, "seconds": seconds}) })
}

fn learn(seed: u64) -> Result<Scene> {
    const TURNS: u32 = 80;
    const RADIUS: u32 = 16;
    let mut game = Game::builder().seed(seed as u32).size(Size::new(32, 32)?).build()?;
    let mut players = [bots::by_name("greedy")?, bots::by_name("greedy")?];
    let mut commands = Vec::new();
    for _ in 0..TURNS {
        game.ask(&mut players, &mut commands);
        game.step(&commands);
    }
    let state = game.state();
    let ship = state.player(0).ships().first().context("the first player has no ship")?;
    let figure = halite::window(state, ship, RADIUS)?
        .title("4. Learn: a Halite III ship's view, as a neural network gets it")
        .caption(format!("33x33 cells around ship {}, after {TURNS} turns", ship.id));
    Ok(Scene { figure, json: json!({"turns": TURNS, "ship": ship.id}) })
}

/// The result of `work`, and the seconds that it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Stopwatch::start();
    (work(), start.seconds())
}
