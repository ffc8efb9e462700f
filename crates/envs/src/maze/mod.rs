//! Finding the way through a level that the generator makes afresh for each episode.

mod level;
mod sight;

use std::str::FromStr;
use std::sync::Arc;

use gridwise_formats::{Image, Layout, TerrainRules};
use gridwise_grid::{Budget, Cell, Dir, Point, Size, Topology};
use gridwise_level::Source;
use gridwise_render::{Figure, Mark, palette};
use level::{Builder, Level};
use serde::{Deserialize, Serialize};
use sight::Sight;

use crate::env::Env;
use crate::error::{check_range, choose};
use crate::snapshot::{Progress, foreign};
use crate::{Actions, Buffer, Error, Format, Layer, Outcome, Report, Result, Spec};

/// The furthest that a window reaches.
const MAX_RADIUS: usize = 512;
/// About the longer side of the level in a frame, in pixels.
const FRAME_PIXELS: u32 = 576;

/// The options of [`Maze`].
#[derive(Clone, Debug)]
pub struct MazeOptions {
    /// The size of a level.
    pub size: Size,
    /// What the source's values cost, over what it declares.
    pub terrain: TerrainRules,
    /// How far the window reaches from the agent.
    pub radius: usize,
    /// What the agent is paid for.
    pub reward: MazeReward,
    /// How the window is written.
    pub format: Format,
}

/// What an agent in a maze is paid for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MazeReward {
    /// Minus the cost of each step.
    Cost,
    /// 1 for reaching the goal.
    Goal,
}

/// A walk from a random start to a random goal, whose actions are the directions of the grid.
///
/// A step costs the cell that it ends on, so one that is blocked costs the cell that it stays on.
#[derive(Clone)]
pub struct Maze {
    setting: Arc<Setting>,
    seed: u64,
    level: Arc<Level>,
    scenery: Arc<[f32]>,
    position: Cell,
    spent: f64,
    outcome: Outcome,
}

struct Setting {
    builder: Builder,
    sight: Sight,
    layers: Vec<Layer>,
    format: Format,
    reward: MazeReward,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Saved {
    /// The start, the goal and the least cost between them, by which the level is known again.
    level: (Point, Point, f64),
    position: Point,
    spent: f64,
    outcome: Outcome,
}

impl Maze {
    /// The environment, at the start of the episode of seed 0. Whatever the source's own controls,
    /// all ground in a level is connected.
    pub fn new(source: &Source, options: &MazeOptions, budget: &Budget) -> Result<Self> {
        check_range("the radius", options.radius, 0, MAX_RADIUS)?;
        let layout = source.template().layout();
        if source.is_cubic() || matches!(layout, Layout::Diamond(_)) {
            let shape = if source.is_cubic() { "cubes" } else { "staggered diamonds" };
            return Err(Error::Invalid(format!("a maze is of squares or hexagons, not {shape}")));
        }
        let sight = Sight { size: options.size, layout, radius: options.radius as i32 };
        let builder = Builder::new(&source.plain()?, options)?;
        let (layers, format, reward) = (sight.layers(&builder), options.format, options.reward);
        Self::start(Arc::new(Setting { builder, sight, layers, format, reward }), 0, budget)
    }

    fn start(setting: Arc<Setting>, seed: u64, budget: &Budget) -> Result<Self> {
        let level = Arc::new(setting.builder.level(seed, budget)?);
        let (scenery, position) = (Sight::scenery(&setting.builder, &level).into(), level.start);
        Ok(Self {
            setting,
            seed,
            level,
            scenery,
            position,
            spent: 0.0,
            outcome: Outcome::default(),
        })
    }

    /// Where a step leads, unless it is blocked.
    fn toward(&self, way: Dir) -> Option<Cell> {
        let mut steps = self.setting.builder.steps(&self.level.exits, self.position);
        steps.find(|link| link.way == way).map(|link| link.to)
    }

    fn landmarks(&self) -> (Point, Point, f64) {
        let Level { start, goal, remaining, .. } = &*self.level;
        (self.point(*start), self.point(*goal), remaining[start.index()])
    }

    fn point(&self, cell: Cell) -> Point {
        self.setting.sight.size.point(cell)
    }
}

impl Env for Maze {
    fn spec(&self) -> Spec {
        let Setting { builder, sight, layers, format, .. } = &*self.setting;
        Spec::single(
            [sight.side(); 2],
            layers.clone(),
            *format,
            builder.topology.dir_count() as u16,
        )
    }

    fn reset(&mut self, seed: u64, budget: &Budget) -> Result<()> {
        *self = Self::start(self.setting.clone(), seed, budget)?;
        Ok(())
    }

    fn step(&mut self, actions: Actions<u16>) -> Result<()> {
        self.position = self.toward(Dir::new(actions.choice(0) as u8)).unwrap_or(self.position);
        let cost = self.setting.builder.cost(&self.level.map, self.position);
        self.spent += cost;
        self.outcome.terminated = self.position == self.level.goal;
        self.outcome.reward = match self.setting.reward {
            MazeReward::Cost => -cost,
            MazeReward::Goal => self.outcome.terminated.into(),
        };
        Ok(())
    }

    fn outcome(&self, _: usize) -> Outcome {
        self.outcome
    }

    fn observe(&mut self, _: usize, values: Buffer, _: &Budget) -> Result<()> {
        let Setting { sight, layers, format, .. } = &*self.setting;
        format.convert(layers, values, |it| {
            sight.cut(&self.scenery, self.position, self.level.goal, it)
        });
        Ok(())
    }

    fn mask(&self, _: usize, mask: &mut Vec<bool>) {
        mask.extend(self.setting.builder.topology.dirs().map(|dir| self.toward(dir).is_some()));
    }

    fn report(&self, _: usize, report: &mut Report) {
        let Level { start, goal, remaining, .. } = &*self.level;
        report.real("optimal_cost", remaining[start.index()]);
        report.real("remaining_cost", remaining[self.position.index()]);
        report.real("cost", self.spent);
        for (name, cell) in [("position", self.position), ("goal", *goal)] {
            let Point { x, y } = self.point(cell);
            report.list(name, [x.into(), y.into()]);
        }
    }

    fn frame(&self) -> Result<Image> {
        let size = self.setting.sight.size;
        let figure = Figure::of_map(&self.level.map, Some(&self.setting.builder.terrain))
            .cell_pixels((FRAME_PIXELS / size.width().max(size.height())).clamp(4, 48))
            .mark(self.point(self.level.goal), Mark::disc(palette::GOAL, 'G'))
            .mark(self.point(self.position), Mark::disc(palette::ACCENT, 'A'));
        Ok(figure.drawing().pixels()?)
    }

    fn save(&self) -> Progress {
        let (level, position) = (self.landmarks(), self.point(self.position));
        Progress::Maze(Saved { level, position, spent: self.spent, outcome: self.outcome })
    }

    fn load(&self, seed: u64, progress: &Progress, budget: &Budget) -> Result<Box<dyn Env>> {
        let Progress::Maze(saved) = progress else { return Err(foreign()) };
        let env = match seed == self.seed {
            true => self.clone(),
            false => Self::start(self.setting.clone(), seed, budget)?,
        };
        let is_ground = |cell: &Cell| env.level.remaining[cell.index()].is_finite();
        match self.setting.sight.size.cell(saved.position).filter(is_ground) {
            Some(position) if env.landmarks() == saved.level => {
                Ok(Box::new(Self { position, spent: saved.spent, outcome: saved.outcome, ..env }))
            }
            _ => Err(foreign()),
        }
    }

    fn duplicate(&self) -> Box<dyn Env> {
        Box::new(self.clone())
    }
}

impl FromStr for MazeReward {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choose("reward", name, &[("cost", Self::Cost), ("goal", Self::Goal)])
    }
}
