//! Asking for the cheapest route.

use gridwise_grid::{Budget, Cell, Stopwatch};
use gridwise_path::{Method, Query, Search, Status, Unit};
use serde::Deserialize;

use super::{Ends, Found, Ground, SLICE, UnitOptions};
use crate::{Context, Effort, Error, Message, Result};

/// Asks for the cheapest route.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct Find {
    /// Where it may start and end: whichever are best.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub ends: Ends,

    /// How to search.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub options: RouteOptions,

    /// When to give up.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub effort: Effort,

    /// Who is moving.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub unit: UnitOptions,
}

/// How a route is searched for, and what is told of it.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct RouteOptions {
    /// If no goal can be reached, go as close to one as possible
    #[cfg_attr(feature = "clap", arg(long))]
    pub closest: bool,

    /// Cut straight across open ground, at any angle
    #[cfg_attr(feature = "clap", arg(long))]
    pub smooth: bool,

    /// auto, index, jps, astar, dijkstra or bfs, which are optimal; greedy or weighted:1.5, which are not
    #[cfg_attr(feature = "clap", arg(long, value_name = "METHOD", default_value_t))]
    #[cfg_attr(feature = "clap", arg(value_parser = super::algorithms(), hide_possible_values = true))]
    pub algorithm: Method,

    /// Show the cells that the search had closed and open when it stopped
    #[cfg_attr(feature = "clap", arg(long))]
    pub show_search: bool,
}

/// A [`Find`] whose cells and unit are known.
#[derive(Clone, Debug)]
pub struct RouteQuestion {
    /// Where the route may start.
    pub starts: Vec<Cell>,
    /// Where it may end.
    pub goals: Vec<Cell>,
    /// Who is moving.
    pub unit: Unit<'static>,
    /// How to search.
    pub options: RouteOptions,
    /// When to give up.
    pub budget: Budget,
}

impl Find {
    /// Gives `ground` the index that the method needs, if it needs one.
    pub fn prepare(&self, ground: &mut Ground, context: &Context) -> Result<()> {
        if self.options.algorithm == Method::Index {
            ground.paths.prepare_within(&context.budget)?;
        }
        Ok(())
    }

    /// Searches `ground`.
    pub fn run(&self, ground: &Ground, context: &Context) -> Result<Found> {
        let question = self.question(ground, context)?;
        let watch = Stopwatch::start();
        let mut found = ground.find(question, &mut None, || Ok::<_, Error>(()))?;
        found.seconds = Some(watch.elapsed().as_secs_f64());
        for (cells, end) in [(&found.starts, "start"), (&found.goals, "goal")] {
            let are_walls = cells.iter().all(|&cell| ground.paths.cost(cell).is_none());
            if found.status == Status::Unreachable && are_walls && !self.unit.occupied_ends {
                let message =
                    Message::new(format!("the {end} {} is a wall", ground.name(cells[0])));
                context.remark(message.hint("allow that with", ["occupied_ends"]));
            }
        }
        Ok(found)
    }

    pub(super) fn question(&self, ground: &Ground, context: &Context) -> Result<RouteQuestion> {
        let (starts, goals) = self.ends.cells(ground)?;
        Ok(RouteQuestion {
            starts,
            goals,
            unit: self.unit.read(ground, context)?,
            options: self.options,
            budget: self.effort.within(context),
        })
    }
}

impl RouteQuestion {
    pub(super) fn query(&self) -> Query<'static> {
        Query::between(self.starts.iter().copied(), self.goals.iter().copied())
            .unit(&self.unit)
            .closest(self.options.closest)
            .flood(self.options.show_search && !self.options.closest)
            .method(self.options.algorithm)
            .budget(self.budget.clone())
    }
}

impl Ground {
    /// Answers on this thread, in the memory of the `spare` search if there is one, and leaves its own
    /// there. A long search calls `pause` now and then, and ends if that fails.
    pub fn find<E: From<Error>>(
        &self,
        question: RouteQuestion,
        spare: &mut Option<Search<'static>>,
        mut pause: impl FnMut() -> Result<(), E>,
    ) -> Result<Found, E> {
        let query = question.query();
        let search = match spare {
            Some(search) => {
                search.restart(query);
                search
            }
            None => spare.insert(Search::new(query)),
        };
        let RouteQuestion { starts, goals, unit, options, .. } = question;
        let blame = |error| self.blame(error);
        let mut found = loop {
            match search.advance(&self.paths, SLICE).map_err(blame)? {
                Some(route) => break Found::new(route, starts, goals),
                None => pause()?,
            }
        };
        if options.smooth {
            found.waypoints = self.paths.smooth(&found.path, &unit).map_err(blame)?;
            found.smooth_cost = self.paths.smooth_cost(&found.path, &unit).map_err(blame)?;
        }
        if options.show_search {
            found.seen = Some([search.open_cells(), search.closed_cells()]);
        }
        Ok(found)
    }
}
