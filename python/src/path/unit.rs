//! Who is moving.

use gridwise_api::path::{self as api, UnitOptions, climbing};
use gridwise_path::Unit;
use numpy::{PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;

use super::ground::Ground;
use crate::error::{Error, Result};

/// A `gridwise.path.Unit`.
#[derive(FromPyObject)]
pub(super) struct Mover<'py> {
    size: u32,
    turn_cost: f64,
    heading: Option<String>,
    wall_cost: f64,
    wall_reach: u32,
    alternating_diagonals: bool,
    occupied_ends: bool,
    heights: Option<PyReadonlyArrayDyn<'py, f64>>,
}

impl Mover<'_> {
    pub(super) fn options(&self) -> UnitOptions {
        UnitOptions {
            unit_size: self.size,
            turn_cost: self.turn_cost,
            heading: self.heading.clone(),
            wall_cost: self.wall_cost,
            wall_reach: self.wall_reach,
            alternating_diagonals: self.alternating_diagonals,
            occupied_ends: self.occupied_ends,
            heights: None,
        }
    }
}

impl Ground {
    pub(super) fn unit(&self, mover: Option<Mover>) -> Result<Unit<'static>> {
        self.unit_with_least_cost(mover.as_ref(), api::Ground::least_cost)
    }

    /// A unit that climbs must be told what the cheapest ground costs.
    pub(super) fn unit_with_least_cost(
        &self,
        mover: Option<&Mover>,
        least: fn(&api::Ground) -> f64,
    ) -> Result<Unit<'static>> {
        let Some(mover) = mover else { return Ok(Unit::new()) };
        let unit = mover.options().on_level_ground(&self.ground)?;
        let Some(heights) = &mover.heights else { return Ok(unit) };
        let (found, wanted) = (heights.shape(), self.scene.frame.shape());
        if found != wanted {
            return Err(Error::input(format!(
                "heights must have the shape {wanted:?}, not {found:?}"
            )));
        }
        Ok(climbing(unit, heights.as_array().iter().copied().collect(), least(&self.ground)))
    }
}
