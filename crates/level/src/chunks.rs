//! Parts of an endless world, as maps.

use gridwise_grid::{Budget, Cancel, Cell, GaveUp, Point, Size3, Wrap, parallel};
use gridwise_wfc::{World, WorldBuilder};

use super::{Control, Region, Request, Source};
use gridwise_formats::{Error, Map, Result, limits};

/// An endless world made from a source.
#[derive(Clone, Debug)]
pub struct Chunks {
    builder: WorldBuilder<u32>,
    template: Map,
    size: Size3,
}

impl Source {
    /// A world whose chunks have the request's size.
    ///
    /// It takes the controls that are alike in every chunk: weights, and pins and bans of whole
    /// layers. The source's other controls are dropped, and a request's are refused.
    pub fn chunks(&self, request: &Request) -> Result<Chunks> {
        let size = request.size.unwrap_or_else(|| self.default_size());
        let mut builder = World::builder(self.rules(), self.topology(size, Wrap::NONE)?);
        for control in request.inherited_controls(self) {
            builder = self.endless(&builder, control, size)?.unwrap_or(builder);
        }
        let refusal = || {
            Error::new(
                "an endless world has no edges and no total: it takes only weights for all cells, \
                 and pins and bans for all cells or for the lowest or highest layer",
            )
        };
        if request.fill.is_some() || request.wrap != Wrap::NONE {
            return Err(refusal());
        }
        for control in request.own_controls() {
            builder = self.endless(&builder, control, size)?.ok_or_else(refusal)?;
        }
        Ok(Chunks { builder, template: self.template().clone(), size })
    }

    /// The builder with one more control, if a world can take it.
    fn endless(
        &self,
        builder: &WorldBuilder<u32>,
        control: &Control,
        size: Size3,
    ) -> Result<Option<WorldBuilder<u32>>> {
        let (region, allowed) = match control {
            Control::Weight { region: Region::All, values, factor } => {
                return Ok(Some(builder.clone().weight(self.select(values)?, *factor)));
            }
            Control::Allow { region, values } => (region, self.select(values)?),
            Control::Ban { region, values } => {
                let (banned, values) =
                    (self.select(values)?, self.rules().values().iter().copied());
                (region, values.filter(|value| !banned.contains(value)).collect())
            }
            _ => return Ok(None),
        };
        let layers = match region {
            Region::All => 0..size.depth(),
            Region::Lowest => 0..1,
            Region::Highest => size.depth() - 1..size.depth(),
            _ => return Ok(None),
        };
        Ok(Some(layers.fold(builder.clone(), |builder, z| builder.layer(z, allowed.clone()))))
    }
}

impl Chunks {
    /// The world of a seed. Fails if the rules cannot fill a chunk that wraps, or `budget` runs out
    /// in trying.
    pub fn world(&self, seed: u64, budget: Budget) -> Result<World<u32>, gridwise_wfc::Error> {
        self.builder.clone().seed(seed).budget(budget).build()
    }

    /// The chunks from one corner to the other as one map, which starts at its place in the world.
    /// With `threads` 0 there is one for each core. `on_chunk` is called as each is done.
    ///
    /// A single chunk leaves its blocks in the world's cache, which makes its neighbours cheaper.
    pub fn map(
        &self,
        world: &mut World<u32>,
        [from, to]: [Point; 2],
        threads: usize,
        cancel: &Cancel,
        on_chunk: impl Fn() + Sync,
    ) -> Result<Map> {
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
        let generate = |world: &mut World<u32>, index| {
            let chunk = world.chunk_within(first + place(index), &Budget::new().cancel(cancel))?;
            on_chunk();
            Ok::<Vec<u32>, GaveUp>(chunk.values().flatten().copied().collect())
        };
        let chunks = match (columns * rows) as usize {
            1 => vec![generate(world, 0)],
            count => parallel::map(threads, count, || world.clone(), generate),
        };
        let chunks = chunks.into_iter().collect::<Result<Vec<_>, _>>().map_err(Error::new)?;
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
