//! An endless world, as a handle that any thread may ask for chunks.

use std::str::FromStr;
use std::sync::Mutex;

use gridwise_grid::{Point, Size3};
use gridwise_level::{self as level, Region};
use gridwise_map::Map;
use serde::Deserialize;

use crate::{Context, Error, Limit, Result, Threads};

/// The chunks from one corner to another, both included. Written `X,Y` or `X,Y:X,Y`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Region")]
pub struct Corners(Point, Point);

impl TryFrom<Region> for Corners {
    type Error = Error;

    fn try_from(region: Region) -> Result<Self> {
        match region {
            Region::Box(from, to) if from.z == 0 && to.z == 0 => Ok(Self(from.flat(), to.flat())),
            _ => Err(not_a_chunk()),
        }
    }
}

impl FromStr for Corners {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse::<Region>().map_err(|_| not_a_chunk())?.try_into()
    }
}

fn not_a_chunk() -> Error {
    Error::new("a chunk is X,Y, or two corners X,Y:X,Y: a world is as deep as its chunks")
}

/// What [`Generate::world`](super::Generate::world) starts.
#[derive(Debug)]
pub struct World {
    /// The seed that gives it again.
    pub seed: u64,
    /// With the work on earlier chunks.
    cached: Mutex<level::World>,
    /// For a call that finds the cache in use. To wait could be for ever in a forked child.
    fresh: level::World,
}

impl World {
    pub(super) fn new(fresh: level::World, seed: u64) -> Self {
        Self { seed, cached: fresh.clone().into(), fresh }
    }

    /// The size of a chunk.
    pub fn chunk_size(&self) -> Size3 {
        self.fresh.chunk_size()
    }

    /// Some chunks as one map, which starts at its place in the world.
    pub fn chunks(
        &self,
        Corners(from, to): Corners,
        threads: Option<Threads>,
        context: &Context,
    ) -> Result<Map> {
        let span = |a: i32, b: i32| (a.abs_diff(b) as usize).saturating_add(1);
        let count = span(from.x, to.x).saturating_mul(span(from.y, to.y));
        context.check(Limit::GeneratedCells, count.saturating_mul(self.chunk_size().volume()))?;
        // Counting the cores takes longer than a small chunk does.
        let threads = if count == 1 { 1 } else { Threads::count(threads) };
        let on_chunk = context.counter(0, count as u64, "chunks");
        match self.cached.try_lock() {
            Ok(mut world) => world.chunks(from, to, threads, &context.budget, on_chunk),
            Err(_) => self.fresh.clone().chunks(from, to, threads, &context.budget, on_chunk),
        }
    }
}
