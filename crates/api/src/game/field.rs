//! A field that follows the edits of its map.

use std::sync::Mutex;

use gridwise_grid::{Point, Topology};
use gridwise_path::{self as path, FieldQuery, Pose};

use super::{Navigator, locked};
use crate::path::Place;
use crate::{Context, Error, Result};

/// Every cell's cost, and the step to take from it.
#[derive(Debug)]
pub struct Field {
    map: Navigator,
    query: FieldQuery<'static>,
    field: Mutex<path::Field>,
}

impl Navigator {
    /// A field on this map, with no cells until it is advanced.
    pub fn field(&self, request: &crate::path::Field, context: &Context) -> Result<Field> {
        // Otherwise `[3, 4]` would be taken for the numbers of two cells.
        let mut places = request.ends.to.iter().chain(&request.ends.from).chain(&request.flee);
        if places.any(|place| matches!(place, Place::Number(_))) {
            return Err(Error::new("list the cells of a field as [[x, y], ...]"));
        }
        let ground = &self.lock()?.ground;
        let flow = request.flow(ground, &request.unit.without_files(ground)?)?;
        let query = flow.query.budget(request.effort.within(context));
        Ok(Field { map: self.clone(), query, field: flow.field.into() })
    }
}

impl Field {
    /// Expands up to `nodes` more, and tells whether it is then whole and up to date.
    pub fn advance(&self, nodes: u64) -> Result<bool> {
        let mut field = locked(&self.field)?;
        let is_done = field.advance(&self.map.lock()?.ground.paths, &self.query, nodes)?;
        field.gave_up().map_or(Ok(is_done), |reason| Err(reason.into()))
    }

    /// Whether the map has been edited since.
    pub fn is_stale(&self) -> Result<bool> {
        Ok(locked(&self.field)?.is_stale(&self.map.lock()?.ground.paths))
    }

    /// The cost of a cell, or infinity if it is not reached.
    pub fn cost(&self, at: Point) -> Result<f64> {
        Ok(locked(&self.field)?.cost(self.map.plane.cell(at)?).unwrap_or(f64::INFINITY))
    }

    /// Lends `read` the cost of every cell, row by row.
    pub fn costs<T>(
        &self,
        read: impl FnOnce(&mut dyn ExactSizeIterator<Item = f64>) -> T,
    ) -> Result<T> {
        Ok(read(&mut locked(&self.field)?.costs()))
    }

    /// The cell to step to, unless the way ends here. Where turns cost, that depends on the
    /// `previous` cell of the unit.
    pub fn next(&self, at: Point, previous: Point) -> Result<Option<Point>> {
        let plane = self.map.plane;
        let (at, previous) = (plane.cell(at)?, plane.cell(previous)?);
        let (field, state) = (locked(&self.field)?, self.map.lock()?);
        let step = state.ground.paths.topology().neighbors(previous).find(|&(_, to)| to == at);
        let pose = Pose::new(at).facing(step.map(|(dir, _)| dir));
        Ok(field.step(pose).map(|pose| plane.point(pose.cell)))
    }
}
