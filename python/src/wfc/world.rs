//! Endless worlds.

use std::sync::Mutex;

use gridwise_level::Chunks;
use gridwise_wfc as wfc;
use pyo3::prelude::*;

use super::UnsolvableError;
use super::request::Request;
use super::source::Source;
use crate::callback::{Callback, Progress};
use crate::convert::{self, At};
use crate::error::{Error, Result};
use crate::grid::Map;
use crate::interrupt::{interruptible, with_caller};

#[pyclass(frozen, module = "gridwise._native.wfc")]
pub(super) struct World {
    chunks: Chunks,
    /// With the blocks of earlier chunks.
    cached: Mutex<wfc::World<u32>>,
    /// For a call that finds the cache in use. To wait could be for ever in a forked child.
    fresh: wfc::World<u32>,
}

#[pymethods]
impl World {
    #[new]
    fn new(
        py: Python,
        source: &Source,
        request: Request,
        seed: u64,
        budget: Option<i64>,
        time_limit: Option<f64>,
    ) -> Result<Self> {
        let budget = convert::budget(budget, time_limit)?;
        let chunks = source.0.chunks(&request.get()?)?;
        let fresh = interruptible(py, |cancel| {
            chunks.world(seed, budget.cancel(cancel)).map_err(|error| match error {
                wfc::Error::Unsolvable { reason } => UnsolvableError::new_err(reason).into(),
                error => Error::from(error),
            })
        })?;
        Ok(Self { chunks, cached: fresh.clone().into(), fresh })
    }

    /// The chunks from one corner to the other.
    fn chunks(
        &self,
        py: Python,
        first: At,
        last: At,
        threads: usize,
        progress: Option<Callback>,
    ) -> Result<Map> {
        if first.0.z != 0 || last.0.z != 0 {
            return Err(Error::input("a chunk is (x, y): a world is as deep as its chunks"));
        }
        let corners = [first.0.flat(), last.0.flat()];
        let span = |from: i32, to: i32| u64::from(from.abs_diff(to)) + 1;
        let count = span(first.0.x, last.0.x).saturating_mul(span(first.0.y, last.0.y));
        let map = with_caller(py, |caller| {
            let progress = Progress::new(progress.as_ref(), caller, count);
            let make = |world: &mut _| {
                self.chunks.map(world, corners, threads, caller.cancel(), || progress.advance())
            };
            match self.cached.try_lock() {
                Ok(mut world) => make(&mut world),
                Err(_) => make(&mut self.fresh.clone()),
            }
        });
        Ok(map?.into())
    }
}
