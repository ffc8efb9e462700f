//! A map that is edited and asked, frame after frame.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, MutexGuard};

use gridwise_grid::{Point, Size};
use gridwise_map::{Layout, Map};
use gridwise_path::{Searcher, View};
use serde::Deserialize;

use super::{Plane, Points, locked};
use crate::grid::TerrainOptions;
use crate::path::{Ground, GroundOptions, Opacity, Place, ViewOptions};
use crate::{Context, Effort, Result};

/// How a level is walked.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct LevelOptions {
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    terrain: TerrainOptions,

    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    ground: GroundOptions,

    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    opacity: Opacity,
}

/// How an array of costs is walked.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct CostOptions {
    /// The shape of the cells [default: square]
    #[cfg_attr(feature = "clap", arg(long, value_parser = crate::words::layouts()))]
    layout: Option<Layout>,

    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    ground: GroundOptions,
}

/// A map with the memory of its queries. A clone is the same map.
#[derive(Clone, Debug)]
pub struct Navigator {
    /// Where its cells lie.
    pub plane: Plane,
    state: Arc<Mutex<State>>,
}

#[derive(Debug)]
pub(super) struct State {
    pub(super) ground: Ground,
    pub(super) searcher: Searcher,
    view: View,
}

impl Navigator {
    /// The map of a level's terrain.
    pub fn of_level(level: Arc<Map>, options: &LevelOptions, context: &Context) -> Result<Self> {
        let plane = Plane::new(level.size(), level.origin());
        let mut ground = options.ground.on_map(level, &options.terrain, context)?;
        if let Cow::Owned(paths) = options.opacity.apply(&ground)? {
            ground.paths = paths;
        }
        Ok(Self::new(ground, plane))
    }

    /// The map with a cost for each cell, row by row, and infinity for a wall.
    pub fn of_costs<T: Copy + Into<f64>>(
        size: Size,
        costs: &[T],
        options: &CostOptions,
    ) -> Result<Self> {
        let layout = options.layout.unwrap_or_default();
        let ground = options.ground.on_costs(size.into(), layout, costs)?;
        Ok(Self::new(ground, Plane::new(size.into(), Point::default())))
    }

    fn new(ground: Ground, plane: Plane) -> Self {
        let state = State { ground, searcher: Searcher::new(), view: View::default() };
        Self { plane, state: Arc::new(state.into()) }
    }

    #[inline]
    pub(super) fn lock(&self) -> Result<MutexGuard<'_, State>> {
        locked(&self.state)
    }

    /// The cell that a mark such as `S` names.
    pub fn locate(&self, name: &str) -> Result<Point> {
        Ok(self.plane.point(self.lock()?.ground.cell(&Place::Name(name.into()))?))
    }

    /// Builds the index that makes later searches faster.
    pub fn prepare(&self, effort: &Effort, context: &Context) -> Result<()> {
        Ok(self.lock()?.ground.paths.prepare_within(&effort.within(context))?)
    }

    /// What a cell costs to enter. A wall costs infinity.
    pub fn cost(&self, at: Point) -> Result<f64> {
        Ok(self.lock()?.ground.paths.cost(self.plane.cell(at)?).unwrap_or(f64::INFINITY))
    }

    /// Gives cells a cost. Infinity makes them walls.
    pub fn set_cost(&self, at: &[Point], cost: f64) -> Result<()> {
        Ok(self.lock()?.ground.paths.set_costs(self.plane.cells(at)?.map(|cell| (cell, cost)))?)
    }

    /// Builds walls, or takes them down, after which the cells cost what they did before.
    pub fn set_wall(&self, at: &[Point], wall: bool) -> Result<()> {
        Ok(self.lock()?.ground.paths.set_walls(self.plane.cells(at)?, wall)?)
    }

    /// Makes cells block sight or not, whether or not they are walls.
    pub fn set_opaque(&self, at: &[Point], opaque: bool) -> Result<()> {
        let paths = &mut self.lock()?.ground.paths;
        Ok(self.plane.cells(at)?.try_for_each(|cell| paths.set_opaque(cell, opaque))?)
    }

    /// Adds a one-way step between any two cells. A cost of infinity removes it.
    pub fn set_portal(&self, from: Point, to: Point, cost: f64) -> Result<()> {
        let (from, to) = (self.plane.cell(from)?, self.plane.cell(to)?);
        let paths = &mut self.lock()?.ground.paths;
        if cost == f64::INFINITY {
            paths.remove_portal(from, to)?;
        } else {
            paths.add_portal(from, to, cost)?;
        }
        Ok(())
    }

    /// Whether the line between the centres of two cells is clear.
    pub fn line_of_sight(&self, from: Point, to: Point) -> Result<bool> {
        let (from, to) = (self.plane.cell(from)?, self.plane.cell(to)?);
        Ok(self.lock()?.ground.paths.line_of_sight(from, to)?)
    }

    /// Lends `read` the cells that are seen from `eye`, in no order.
    pub fn view<T>(
        &self,
        eye: Point,
        options: &ViewOptions,
        read: impl FnOnce(Points) -> T,
    ) -> Result<T> {
        let State { ground, view, .. } = &mut *self.lock()?;
        view.update(&ground.paths, &options.query(self.plane.cell(eye)?)?)?;
        Ok(read(self.plane.points(view.cells())))
    }
}
