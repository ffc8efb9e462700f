//! Routes, found at once or in slices.

use std::sync::Mutex;

use gridwise_grid::{Budget, Point};
use gridwise_path::{self as path, PathMap, Query, Status, Unit};
use serde::Deserialize;

use super::navigator::State;
use super::{Navigator, Plane, Points, locked};
use crate::path::{RouteOptions, UnitOptions};
use crate::{Context, Effort, Result};

/// All of a search but its ends.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct RoutingOptions {
    /// List only the ends and the turns, and not every cell
    #[cfg_attr(feature = "clap", arg(long))]
    waypoints: bool,

    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    route: RouteOptions,

    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    effort: Effort,

    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    unit: UnitOptions,
}

/// [`RoutingOptions`], read once for any number of searches.
#[derive(Clone, Debug, Default)]
pub struct Routing {
    waypoints: bool,
    route: RouteOptions,
    budget: Budget,
    unit: Unit<'static>,
}

/// How a search ended.
#[derive(Clone, Debug)]
pub struct Route<'a> {
    /// Whether it reached a goal.
    pub status: Status,
    /// What the route costs, along its straight legs if it was smoothed. Infinity if there is none.
    pub cost: f64,
    /// Its cells or its corners, both ends included.
    pub points: Points<'a>,
}

/// A search that can be paused.
#[derive(Debug)]
pub struct Search {
    map: Navigator,
    routing: Routing,
    search: Mutex<path::Search<'static>>,
}

impl Navigator {
    /// Reads the options of searches on this map.
    pub fn routing(&self, options: &RoutingOptions, context: &Context) -> Result<Routing> {
        let RoutingOptions { waypoints, route, effort, unit } = options;
        let unit = unit.without_files(&self.lock()?.ground)?;
        Ok(Routing { waypoints: *waypoints, route: *route, budget: effort.within(context), unit })
    }

    /// Lends `read` the cheapest route from any of the starts to any of the goals.
    #[inline]
    pub fn find<T>(
        &self,
        from: &[Point],
        to: &[Point],
        routing: &Routing,
        read: impl FnOnce(Route) -> T,
    ) -> Result<T> {
        let query = routing.query(self.plane, from, to)?;
        let State { ground, searcher, .. } = &mut *self.lock()?;
        routing.lend(searcher.find(&ground.paths, &query)?, &ground.paths, self.plane, read)
    }

    /// Starts the same search as [`find`](Self::find), to be advanced later.
    pub fn search(&self, from: &[Point], to: &[Point], routing: &Routing) -> Result<Search> {
        let search = path::Search::new(routing.query(self.plane, from, to)?).into();
        Ok(Search { map: self.clone(), routing: routing.clone(), search })
    }

    /// Whether walls `at` these cells would leave a start, which now has a route, with none.
    pub fn would_cut(
        &self,
        at: &[Point],
        from: &[Point],
        to: &[Point],
        routing: &Routing,
    ) -> Result<bool> {
        let query = routing.query(self.plane, from, to)?;
        let State { ground, searcher, .. } = &mut *self.lock()?;
        Ok(searcher.would_cut(&ground.paths, self.plane.cells(at)?, &query)?)
    }
}

impl Search {
    /// Expands up to `nodes` more, and lends `read` the route if that ends the search.
    pub fn advance<T>(&self, nodes: u64, read: impl FnOnce(Route) -> T) -> Result<Option<T>> {
        let (mut search, state) = (locked(&self.search)?, self.map.lock()?);
        let paths = &state.ground.paths;
        let route = search.advance(paths, nodes)?;
        route.map(|route| self.routing.lend(route, paths, self.map.plane, read)).transpose()
    }
}

impl Routing {
    #[inline(always)]
    fn query(&self, plane: Plane, from: &[Point], to: &[Point]) -> Result<Query<'static>> {
        let ends = match (from, to) {
            (&[from], &[to]) => Query::new(plane.cell(from)?, plane.cell(to)?),
            _ => Query::between(plane.cells(from)?, plane.cells(to)?),
        };
        Ok(ends
            .unit(&self.unit)
            .closest(self.route.closest)
            .method(self.route.algorithm)
            .waypoints_only(self.waypoints && !self.route.smooth)
            .budget(self.budget.clone()))
    }

    #[inline]
    fn lend<T>(
        &self,
        route: &path::Route,
        paths: &PathMap,
        plane: Plane,
        read: impl FnOnce(Route) -> T,
    ) -> Result<T> {
        let corners;
        let (cost, cells) = if self.route.smooth {
            corners = paths.smooth(route.cells(), &self.unit)?;
            (paths.smooth_cost(route.cells(), &self.unit)?, &corners[..])
        } else {
            (route.cost(), if self.waypoints { route.waypoints() } else { route.cells() })
        };
        let (status, cost) = (route.status(), cost.unwrap_or(f64::INFINITY));
        Ok(read(Route { status, cost, points: plane.points(cells) }))
    }
}
