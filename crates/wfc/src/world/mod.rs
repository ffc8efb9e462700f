//! An endless world in chunks that do not depend on the order in which they are asked for.
//!
//! It starts as one wrapped chunk, repeated for ever: dull, but valid. Three passes then generate
//! it again, block by block, each block against the rim that the pass before left it. The passes'
//! blocks are a third of a chunk apart, so no cell is on a rim in all three:
//!
//! ```text
//!   pass 1    |        |        |
//!   pass 2       |        |        |
//!   pass 3          |        |        |      the chunks
//! ```
//!
//! A block depends only on the seed, its place, and four blocks of the pass before. One that cannot
//! be solved within its budget stays as it was, which is valid too, so a chunk never fails.
//! In a connected world, a block also keeps the ways that it had: see [`seams`].

mod seams;

use std::collections::HashMap;
use std::sync::Arc;

use gridwise_grid::{
    AnyTopology, Budget, Cube, Diamond, Dir, GaveUp, Hex, Meter, Point, Rng, Size3, Square,
    Topology, Wrap,
};

use self::seams::Seams;
use crate::constraints::Walkable;
use crate::generator::{Control, Plan};
use crate::layout::{Layout, Selection};
use crate::rules::opposites;
use crate::search::{Ending, Problem, Search};
use crate::tile_set::TileSet;
use crate::wave::Links;
use crate::{Cause, DEFAULT_MEMORY_LIMIT, Error, Outcome, Rules, Solution, Solver, Value};

const PASSES: u8 = 3;
const LEAST_SIDE: u32 = 8;
/// The budget of a block, for each of its cells.
const WORK_PER_CELL: u64 = 4_000;
/// The cache of blocks is emptied when it holds this many cells.
const CACHED_CELLS: usize = 1 << 24;

/// The version of the algorithm behind [`World`]. While it stays the same, so does every chunk of
/// the same rules, chunk size and seed. Version 2 added [`WorldBuilder::connect`], and a world without
/// that is also one of version 1.
pub const WORLD_VERSION: u32 = 2;

/// An endless map, generated a chunk at a time, in any order, with valid seams.
///
/// It is endless along `x` and `y`; a world of cubes is as deep as its chunks. The rules must be
/// able to fill one chunk that wraps. Counts and runs do not apply.
///
/// ```
/// use gridwise_grid::{Size, Square};
/// use gridwise_wfc::{Rules, World};
///
/// let chunk = Square::four(Size::new(16, 16)?);
/// let rules = Rules::builder(&chunk)
///     .neighbors('~', ['~', ','])
///     .neighbors('.', ['.', ','])
///     .build()?;
/// let mut world = World::builder(&rules, chunk).seed(7).build()?;
/// assert_eq!(world.chunk((-3, 1_000_000)).values().len(), 256);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct World<V> {
    rules: Rules<V>,
    size: Size3,
    seed: u64,
    background: Arc<[u16]>,
    /// The plan of a block with the first row and column after it.
    plan: Plan,
    /// What is connected, and by pass how the seams cut a block.
    connected: Vec<Arc<Walkable>>,
    seams: Arc<[Seams]>,
    blocks: HashMap<(u8, i64, i64), Arc<[u16]>>,
}

/// The options of a [`World`].
#[derive(Clone, Debug)]
#[must_use]
pub struct WorldBuilder<V> {
    rules: Rules<V>,
    chunk: AnyTopology,
    seed: u64,
    budget: Budget,
    layers: Vec<(u32, Vec<V>)>,
    weights: Vec<(Vec<V>, f64)>,
    connected: Vec<Vec<V>>,
    open_sides: Vec<(V, Vec<Dir>)>,
}

impl<V: Value> World<V> {
    /// Starts a world whose chunks have the kind and size of `chunk`: a lattice at least 8 cells
    /// wide and high, and with even sides if it is staggered.
    pub fn builder(rules: &Rules<V>, chunk: impl Into<AnyTopology>) -> WorldBuilder<V> {
        let (rules, chunk, budget) = (rules.clone(), chunk.into(), Budget::new());
        let (layers, weights, connected, open_sides) = Default::default();
        WorldBuilder { rules, chunk, seed: 0, budget, layers, weights, connected, open_sides }
    }

    /// The chunk in a column and row of chunks, with its cells in the order of the chunk's lattice.
    pub fn chunk(&mut self, at: impl Into<Point>) -> Solution<V> {
        self.chunk_within(at, &Budget::new()).expect("this budget has no limit")
    }

    /// Like [`chunk`](Self::chunk), under a budget whose work counts blocks: a chunk needs at most
    /// 14. Finished blocks are kept, so a call after giving up carries on from there.
    pub fn chunk_within(
        &mut self,
        at: impl Into<Point>,
        budget: &Budget,
    ) -> Result<Solution<V>, GaveUp> {
        let at = at.into();
        if self.blocks.len() * self.size.volume() > CACHED_CELLS.max(64 * self.size.volume()) {
            self.blocks.clear();
        }
        let tiles = self.block(PASSES, at.x.into(), at.y.into(), budget, &mut budget.meter())?;
        let ids = tiles.iter().map(|&tile| Some(self.rules.model.pattern(tile.into())[0]));
        Ok(Solution { legend: self.rules.legend.clone(), ids: ids.collect() })
    }

    fn block(
        &mut self,
        pass: u8,
        column: i64,
        row: i64,
        budget: &Budget,
        meter: &mut Meter,
    ) -> Result<Arc<[u16]>, GaveUp> {
        if pass == 0 {
            return Ok(self.background.clone());
        }
        if let Some(tiles) = self.blocks.get(&(pass, column, row)) {
            return Ok(tiles.clone());
        }
        let before = self.underneath(pass, column, row, budget, meter)?;
        meter.spend(1)?;
        let place = [pass.into(), column as u64, row as u64];
        let seed = place.into_iter().fold(self.seed, Rng::item_seed);
        let after = self.regenerate(pass, &before, seed, budget).unwrap_or(before);
        // A block that was cut short is not the world's, and must not be kept.
        meter.check()?;
        let (width, height) = self.sides();
        let inside = self.points().zip(after).filter(|&((x, y, _), _)| x < width && y < height);
        let tiles: Arc<[u16]> = inside.map(|(_, tile)| tile).collect();
        self.blocks.insert((pass, column, row), tiles.clone());
        Ok(tiles)
    }

    /// What the pass before left under a block and the first row and column after it.
    fn underneath(
        &mut self,
        pass: u8,
        column: i64,
        row: i64,
        budget: &Budget,
        meter: &mut Meter,
    ) -> Result<Vec<u16>, GaveUp> {
        let (width, height) = self.sides();
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)];
        let block = |(x, y)| self.block(pass - 1, column + x, row + y, budget, meter);
        let blocks = corners.into_iter().map(block).collect::<Result<Vec<_>, _>>()?;
        let tile_at = |(x, y, z): (usize, usize, usize)| {
            let (x, y) = (x + shift(width), y + shift(height));
            blocks[x / width + 2 * (y / height)][(z * height + y % height) * width + x % width]
        };
        Ok(self.points().map(tile_at).collect())
    }

    fn regenerate(&self, pass: u8, before: &[u16], seed: u64, budget: &Budget) -> Option<Vec<u16>> {
        let (width, height) = self.sides();
        let budget = budget.clone().work(WORK_PER_CELL * self.size.volume() as u64);
        let mut problem = Problem { seed, budget, ..open_problem(&self.rules, &self.plan).ok()? };
        let is_rim =
            Vec::from_iter(self.points().map(|(x, y, _)| x % width == 0 || y % height == 0));
        for (slot, &tile) in (0..).zip(before).filter(|&(slot, _)| is_rim[slot as usize]) {
            problem.restrict(slot, &TileSet::of(self.rules.model.all.len(), [tile.into()]));
        }
        for walkable in &self.connected {
            self.seams[usize::from(pass) - 1].preserve(&mut problem, walkable, before, &is_rim);
        }
        let mut search = Search::new(problem);
        matches!(search.run(), Ending::Solved).then(|| tiles(&search))
    }

    fn sides(&self) -> (usize, usize) {
        (self.size.layer().width() as usize, self.size.layer().height() as usize)
    }

    /// The cells of a block with the first row and column after it.
    fn points(&self) -> impl Iterator<Item = (usize, usize, usize)> + use<V> {
        let (width, height) = self.sides();
        let layer = move |z| (0..=height).flat_map(move |y| (0..=width).map(move |x| (x, y, z)));
        (0..self.size.depth() as usize).flat_map(layer)
    }
}

impl<V: Value> WorldBuilder<V> {
    /// The seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// When to give up on the first, wrapped chunk. The others have fixed budgets, since their
    /// results must not vary.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Makes every cell of layer `z` hold one of the values. A flat world has only layer 0.
    pub fn layer(mut self, z: u32, values: impl IntoIterator<Item = V>) -> Self {
        self.layers.push((z, values.into_iter().collect()));
        self
    }

    /// Multiplies the weight of the values everywhere.
    pub fn weight(mut self, values: impl IntoIterator<Item = V>, factor: f64) -> Self {
        self.weights.push((values.into_iter().collect(), factor));
        self
    }

    /// Makes the cells that hold any of the values one region within each chunk, with a way into
    /// each of the four chunks beside it. So any box of chunks is one region too.
    pub fn connect(mut self, values: impl IntoIterator<Item = V>) -> Self {
        self.connected.push(values.into_iter().collect());
        self
    }

    /// Lets [`connect`](Self::connect) pass through only these sides of a value.
    pub fn open_sides(mut self, value: V, sides: impl IntoIterator<Item = Dir>) -> Self {
        self.open_sides.push((value, sides.into_iter().collect()));
        self
    }

    /// The world. Fails if the rules cannot fill a chunk that wraps.
    pub fn build(self) -> Result<World<V>, Error> {
        let size = chunk_size(&self.chunk)?;
        let (width, height) = (size.layer().width(), size.layer().height());
        let mut plan = self.plan(width, height, size.depth(), Wrap::XY)?;
        (plan.seed, plan.budget) = (self.seed, self.budget.clone());
        let connected = self.walkables(&mut plan)?;
        let sides = [width as usize, height as usize];
        // A pass's blocks start so far before the chunks.
        let corner = |pass: u8| sides.map(|side| usize::from(PASSES - pass) * shift(side));
        let mut problem = open_problem(&self.rules, &plan)?;
        for walkable in &connected {
            Seams::new(&plan, size, sides, corner(0)).establish(&mut problem, walkable);
        }
        let mut solver = Solver { rules: self.rules.clone(), search: Search::new(problem) };
        if let Outcome::Unsolvable(why) = solver.run() {
            let why = match why.cause {
                Cause::Disconnected { .. } => {
                    "the values to connect cannot be one region that leads out on every side".into()
                }
                _ => why.to_string(),
            };
            let reason = format!("a world starts from a {size} chunk that wraps, and there {why}");
            return Err(Error::Unsolvable { reason });
        }
        solver.run().solution()?;

        let plan = self.plan(width + 1, height + 1, size.depth(), Wrap::NONE)?;
        let block = Size3::new(width + 1, height + 1, size.depth()).map_err(unusable)?;
        let passes = (1..=PASSES).filter(|_| !connected.is_empty());
        Ok(World {
            background: tiles(&solver.search).into(),
            seams: passes.map(|pass| Seams::new(&plan, block, sides, corner(pass))).collect(),
            connected,
            plan,
            blocks: HashMap::new(),
            rules: self.rules,
            seed: self.seed,
            size,
        })
    }

    fn walkables(&self, plan: &mut Plan) -> Result<Vec<Arc<Walkable>>, Error> {
        let has_leaps =
            matches!(self.chunk, AnyTopology::Diamond(_)) && self.chunk.dir_count() == 8;
        if has_leaps && !self.connected.is_empty() {
            return Err(Error::invalid("a connected world", "of diamonds needs four neighbours"));
        }
        let legend = &self.rules.legend;
        for (value, sides) in &self.open_sides {
            plan.set_open_sides(legend.ids(std::slice::from_ref(value))?[0], sides.clone())?;
        }
        let walkable = |values: &Vec<V>| {
            let ids = legend.ids(values)?;
            Ok(plan.walkable(Selection::new(&plan.model, |id| ids.contains(&id))))
        };
        self.connected.iter().map(walkable).collect()
    }

    fn plan(&self, width: u32, height: u32, depth: u32, wrap: Wrap) -> Result<Plan, Error> {
        let topology = resized(&self.chunk, width, height, depth, wrap)?;
        let (model, cells) = (&self.rules.model, topology.cell_count());
        Plan::check(model, &opposites(&topology), cells, DEFAULT_MEMORY_LIMIT)?;
        let links = Arc::new(Links::new(&topology));
        let mut plan = Plan::new(model.clone(), links.clone());
        let area = width * height;
        for (z, values) in &self.layers {
            if *z >= depth {
                return Err(Error::invalid("a layer", format!("must be below {depth}, not {z}")));
            }
            let cells = (z * area..(z + 1) * area).collect();
            plan.controls.push(Control::Allow(cells, self.rules.legend.ids(values)?));
        }
        for (values, factor) in &self.weights {
            let (values, factor) = (self.rules.legend.ids(values)?, Error::check_weight(*factor)?);
            plan.controls.push(Control::Weight(links.cells().collect(), values, factor));
        }
        Ok(plan)
    }
}

/// A problem whose edges go on out of sight: patterns and large tiles may hang over them.
fn open_problem<V>(rules: &Rules<V>, plan: &Plan) -> Result<Problem, Error> {
    let (model, links) = (&rules.model, &plan.grid);
    // Each cell stands for the top left value of its pattern, as if the tiles were plain.
    let mut problem = plan.blank(Layout::plain(links.clone(), 1));
    let is_vertical =
        |dir| model.opposites.get(Cube::UP.index()) == Some(&Cube::DOWN) && dir >= Cube::UP;
    for (dir, parts) in model.tiles.fused.iter().filter(|(dir, _)| is_vertical(*dir)) {
        let whole = model.all.without(parts);
        let ends = links.cells().filter(|&slot| links.step(slot, *dir).is_none());
        ends.for_each(|slot| problem.restrict(slot, &whole));
    }
    plan.apply_controls(problem)
}

fn tiles(search: &Search) -> Vec<u16> {
    search.tiles().map(|tile| tile as u16).collect()
}

/// How far each pass's blocks lie from those of the pass before. It is even, to keep the stagger.
fn shift(side: usize) -> usize {
    (side / 3) & !1
}

fn chunk_size(chunk: &AnyTopology) -> Result<Size3, Error> {
    let size: Size3 = match chunk {
        AnyTopology::Square(square) => square.size().into(),
        AnyTopology::Hex(hex) => hex.size().into(),
        AnyTopology::Diamond(diamond) => diamond.size().into(),
        AnyTopology::Cube(cube) => cube.size(),
        AnyTopology::Graph(_) => return Err(not_a_lattice()),
    };
    match size.layer().width().min(size.layer().height()) >= LEAST_SIDE {
        true => Ok(size),
        false => Err(Error::invalid("the chunk", format!("must be at least 8x8, not {size}"))),
    }
}

fn resized(
    chunk: &AnyTopology,
    width: u32,
    height: u32,
    depth: u32,
    wrap: Wrap,
) -> Result<AnyTopology, Error> {
    let whole = Size3::new(width, height, depth).map_err(unusable)?;
    let (size, has_corners) = (whole.layer(), chunk.dir_count() == 8);
    Ok(match chunk {
        AnyTopology::Square(_) if has_corners => Square::eight(size).wrapped(wrap).into(),
        AnyTopology::Square(_) => Square::four(size).wrapped(wrap).into(),
        AnyTopology::Hex(hex) => {
            Hex::new(size, hex.stagger()).wrapped(wrap).map_err(unusable)?.into()
        }
        AnyTopology::Diamond(diamond) => {
            let lattice = if has_corners { Diamond::eight } else { Diamond::four };
            lattice(size, diamond.stagger()).wrapped(wrap).map_err(unusable)?.into()
        }
        AnyTopology::Cube(_) => Cube::new(whole).wrapped(wrap).into(),
        AnyTopology::Graph(_) => return Err(not_a_lattice()),
    })
}

fn unusable(error: impl std::fmt::Display) -> Error {
    Error::invalid("the chunk", format!("cannot be used: {error}"))
}

fn not_a_lattice() -> Error {
    Error::invalid("the chunk", "must be a lattice, not a graph")
}
