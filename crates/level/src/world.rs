//! An endless world, whose parts are maps.

use gridwise_grid::{Budget, Cell, GaveUp, Point, Size3, Wrap, parallel};
use gridwise_map::{Error, Map, Result, limits};
use gridwise_wfc::{self as wfc, Method, Order, WORLD_VERSION, WorldBuilder};

use crate::{Controls, Outcome, Region, Request, Source, Zone};

/// An endless map, made a chunk at a time. A chunk is the same whatever was asked for before, and
/// fits its neighbours. If its source or its request connects some values, they are one region in
/// any box of chunks.
///
/// ```
/// use gridwise_grid::{Budget, Size};
/// use gridwise_level::{Request, Source};
///
/// let request = Request::of_size(Size::new(16, 16)?);
/// let mut world = Source::built_in("coast")?.world(&request, 7, Budget::new())?.solved()?;
/// assert_eq!(world.chunk((-2, 0))?.origin(), (-32, 0).into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct World {
    engine: wfc::World<u32>,
    template: Map,
    size: Size3,
}

impl Source {
    /// The world of a seed, in chunks of the request's size. The rules must be able to fill a chunk
    /// that wraps, and `budget` is for that first chunk alone.
    ///
    /// It takes the controls that are alike in every chunk: weights, pins and bans of whole layers,
    /// and from [version](Request::world_version) 2 `connect`. The source's other controls are
    /// dropped, and a request's are refused. A style and a landscape need edges, so a world has
    /// [neither](Self::plain).
    pub fn world(&self, request: &Request, seed: u64, budget: Budget) -> Result<Outcome<World>> {
        if self.style.is_some() {
            return self.plain()?.world(request, seed, budget);
        }
        if request.guide.is_some() || !request.means.is_empty() {
            return Err(Error::new("an endless world follows no guide")
                .hint("leave out one of", ["guide", "chunk"]));
        }
        let version = request.version_of_world();
        if !(1..=WORLD_VERSION).contains(&version) {
            let problem = format!("worlds have versions from 1 to {WORLD_VERSION}, not {version}");
            return Err(Error::new(problem).hint("change", ["world_version"]));
        }
        if version == 1 && !request.controls.connect.is_empty() {
            return Err(Error::new("an endless world of version 1 is not connected")
                .hint("leave out one of", ["connect", "world_version"]));
        }
        let is_filled =
            request.fill.is_some() || !request.hole.is_empty() || !request.erase.is_empty();
        if is_filled || request.wrap != Wrap::NONE || endless(&request.controls) != request.controls
        {
            return Err(Error::new(
                "an endless world has no edges and no total: it takes only connectivity, weights for \
                 all cells, and pins and bans for all cells or for the lowest or highest layer",
            ));
        }
        if request.polish
            || (request.order, request.method) != (Order::default(), Method::default())
        {
            let error = Error::new("an endless world is always solved in the same way");
            return Err(error.hint("leave out", ["order", "method", "polish"]));
        }
        let size = self.size_for(request)?;
        let chunk = self.topology(size, Wrap::NONE)?;
        if request.memory_limit.is_some() {
            drop(self.generator(&chunk, request.memory_limit)?);
        }
        let open_sides = self.open_sides(&chunk);
        let mut builder = wfc::World::builder(self.rules(), chunk).seed(seed).budget(budget);
        for (value, sides) in open_sides {
            builder = builder.open_sides(value, sides);
        }
        if !request.bare {
            let mut inherited = endless(self.controls());
            if version == 1 {
                inherited.connect.clear();
            }
            builder = self.control_world(builder, &inherited, size)?;
        }
        match self.control_world(builder, &request.controls, size)?.build() {
            Ok(engine) => {
                let template = self.template().clone();
                Ok(Outcome::Solved(World { engine, template, size }))
            }
            Err(wfc::Error::Unsolvable { reason }) => {
                Ok(Outcome::Unsolvable { reason, cell: None })
            }
            Err(wfc::Error::GaveUp(why)) => Ok(Outcome::GaveUp(why)),
            Err(error) => Err(error.into()),
        }
    }

    /// Applies controls that are [`endless`].
    fn control_world(
        &self,
        mut builder: WorldBuilder<u32>,
        controls: &Controls,
        size: Size3,
    ) -> Result<WorldBuilder<u32>> {
        let mut allowed = Vec::new();
        for pin in &controls.pin {
            allowed.push((&pin.region, self.select(&pin.values)?));
        }
        for ban in &controls.ban {
            let banned = self.select(&ban.values)?;
            let others = self.rules().values().iter().filter(|value| !banned.contains(value));
            allowed.push((&ban.region, others.copied().collect()));
        }
        for (region, values) in allowed {
            let layers = match region {
                Region::Zone(Zone::Lowest) => 0..1,
                Region::Zone(Zone::Highest) => size.depth() - 1..size.depth(),
                _ => 0..size.depth(),
            };
            for z in layers {
                builder = builder.layer(z, values.clone());
            }
        }
        for weight in &controls.weight {
            builder = builder.weight(self.select(&weight.values)?, weight.factor);
        }
        if !controls.connect.is_empty() {
            builder = builder.connect(self.select(&controls.connect)?);
        }
        Ok(builder)
    }
}

/// Those of the controls that a world can take.
fn endless(controls: &Controls) -> Controls {
    let is_layers =
        |region: &Region| matches!(region, Region::Zone(Zone::All | Zone::Lowest | Zone::Highest));
    let is_all = |region: &Region| *region == Zone::All.into();
    Controls {
        pin: controls.pin.iter().filter(|pin| is_layers(&pin.region)).cloned().collect(),
        ban: controls.ban.iter().filter(|ban| is_layers(&ban.region)).cloned().collect(),
        weight: controls.weight.iter().filter(|weight| is_all(&weight.region)).cloned().collect(),
        connect: controls.connect.clone(),
        ..Controls::default()
    }
}

impl World {
    /// The size of a chunk.
    pub fn chunk_size(&self) -> Size3 {
        self.size
    }

    /// The chunk in a column and row of chunks, as a map whose origin is its place in the world.
    /// The work on it is kept, and makes its neighbours cheaper.
    pub fn chunk(&mut self, at: impl Into<Point>) -> Result<Map> {
        let at = at.into();
        self.chunks(at, at, 1, &Budget::new(), || ())
    }

    /// The chunks from one corner to the other as one map. With `threads` 0 there is one for each
    /// core. `on_chunk` is called as each is done.
    pub fn chunks(
        &mut self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        threads: usize,
        budget: &Budget,
        on_chunk: impl Fn() + Sync,
    ) -> Result<Map> {
        let (from, to, budget) = (from.into(), to.into(), budget.started());
        let (width, height) = (self.size.layer().width(), self.size.layer().height());
        let first = Point::new(from.x.min(to.x), from.y.min(to.y));
        let (columns, rows) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        let [columns, rows] = [columns, rows].map(|span| span.saturating_add(1));
        let whole = Size3::new(
            width.saturating_mul(columns),
            height.saturating_mul(rows),
            self.size.depth(),
        )?;
        limits::CELLS.check(whole.volume())?;
        let origin = origin(first.x, width, columns).zip(origin(first.y, height, rows));
        let origin = origin.ok_or_else(|| Error::new("the cells of that chunk lie past 2^31"))?;

        let place = |index: usize| {
            Point::new((index as u32 % columns) as i32, (index as u32 / columns) as i32)
        };
        let generate = |engine: &mut wfc::World<u32>, index| {
            let chunk = engine.chunk_within(first + place(index), &budget)?;
            on_chunk();
            Ok::<Vec<u32>, GaveUp>(chunk.values().flatten().copied().collect())
        };
        let chunks = match (columns * rows) as usize {
            1 => vec![generate(&mut self.engine, 0)],
            count => parallel::map(threads, count, || self.engine.clone(), generate),
        };
        let chunks = chunks.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut cells = vec![0; whole.volume()];
        for (index, chunk) in chunks.iter().enumerate() {
            let corner = Point::new(place(index).x * width as i32, place(index).y * height as i32);
            for (cell, &value) in chunk.iter().enumerate() {
                let point = self.size.point(Cell::new(cell));
                if let Some(cell) = whole.cell((corner + point.flat()).in_layer(point.z)) {
                    cells[cell.index()] = value;
                }
            }
        }
        Ok(self.template.with_cells(whole, cells)?.with_origin(origin.into()))
    }
}

/// Where a row of chunks starts, if all its cells have coordinates.
fn origin(first: i32, side: u32, count: u32) -> Option<i32> {
    first
        .checked_mul(side as i32)
        .filter(|start| start.checked_add((side * count) as i32).is_some())
}
