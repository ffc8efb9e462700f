//! `gridwise path find`.

use std::cell::LazyCell;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwise_grid::Cell;
use gridwise_path::{Method, Query, Route, Search, Status};
use gridwise_render::Figure;
use serde_json::{Value as Json, json};

use super::level::{Level, LevelFlags};
use super::unit::UnitFlags;
use super::{counted, rounded};
use crate::flags::{BudgetFlags, picture_name};
use crate::output::{Outcome, Output, duration, timed};
use crate::words;

#[derive(Args)]
pub(crate) struct Find {
    /// The start, or a node's name. Repeat it to start from whichever is best
    #[arg(long, value_name = "X,Y", required = true, allow_hyphen_values = true)]
    from: Vec<String>,

    /// The goal. Repeat it to go to whichever is cheapest
    #[arg(
        long,
        value_name = "X,Y",
        required_unless_present = "to_value",
        allow_hyphen_values = true
    )]
    to: Vec<String>,

    /// Every cell that holds VALUE is a goal
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    to_value: Vec<String>,

    /// If no goal can be reached, go as close to one as possible
    #[arg(long)]
    closest: bool,

    /// Cut straight across open ground, at any angle
    #[arg(long)]
    smooth: bool,

    /// auto, index, jps, astar, dijkstra or bfs, which are optimal; greedy or weighted:1.5, which are not
    #[arg(long, value_name = "METHOD", default_value = "auto")]
    #[arg(value_parser = words::algorithms(), hide_possible_values = true)]
    algorithm: Method,

    /// Show the cells that the search had closed and open when it stopped
    #[arg(long)]
    show_search: bool,

    /// Also draw the route to a .svg or .png
    #[arg(long, value_name = "FILE", value_parser = picture_name)]
    out: Option<PathBuf>,

    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    level: LevelFlags,
    #[command(flatten)]
    unit: UnitFlags,
}

/// All that the command has worked out.
struct Answer<'a> {
    level: &'a Level,
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    route: Route,
    smoothed: Option<Vec<Cell>>,
    search: Option<Search<'static>>,
    seconds: f64,
}

impl Find {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let mut level = self.level.load(output)?;
        if self.out.is_some() {
            level.map("a picture")?;
        }
        let (starts, unit) = (level.cells(&self.from)?, self.unit.get(&level)?);
        let goals = [level.cells(&self.to)?, level.holding(&self.to_value)?].concat();
        let query = Query::between(starts.clone(), goals.clone()).unit(&unit).closest(self.closest);
        let mut search = Search::new(query.method(self.algorithm).budget(self.budget.get()));
        let (route, seconds) = timed(|| {
            if self.algorithm == Method::Index {
                level.ground.prepare();
            }
            search.advance(&level.ground, u64::MAX).map(|route| route.cloned().unwrap_or_default())
        });
        let route = route.map_err(|error| level.blame(error))?;
        let smoothed = self.smooth.then(|| level.ground.smooth(route.cells(), &unit)).transpose();
        let smoothed = smoothed.map_err(|error| level.blame(error))?;
        let search = self.show_search.then_some(search);
        let answer = Answer { level: &level, starts, goals, route, smoothed, search, seconds };

        let figure = LazyCell::new(|| answer.figure());
        if let Some(figure) = self.out.as_ref().and_then(|_| figure.as_ref()) {
            output.save_drawing(self.out.as_deref(), || figure.drawing())?;
        }
        output.answer(&answer.json(), |terminal| match &*figure {
            Some(figure) => figure.text(terminal) + &answer.turns(),
            None => format!("{}\n{}\n{}", answer.verdict(), answer.effort(), answer.turns()),
        })?;
        if answer.route.status() == Status::Unreachable && !self.unit.has_occupied_ends() {
            answer.point_out_walls(output);
        }
        Ok(match answer.route.status() {
            Status::Found | Status::Partial => Outcome::Answered,
            Status::Unreachable => Outcome::No,
            Status::GaveUp(_) => Outcome::GaveUp,
        })
    }
}

impl Answer<'_> {
    fn json(&self) -> Json {
        let Self { level, route, .. } = self;
        let mut json = json!({
            "status": match route.status() {
                Status::Found => "found",
                Status::Partial => "partial",
                Status::Unreachable => "unreachable",
                Status::GaveUp(_) => "gave-up",
            },
            "cost": route.cost(),
            "path": level.json_list(route.cells()),
            "waypoints": level.json_list(self.waypoints()),
            "algorithm": route.method().to_string(),
            "optimal": route.method().is_optimal(),
            "expanded": route.expanded(),
            "seconds": self.seconds,
        });
        if let Status::GaveUp(reason) = route.status() {
            json["reason"] = reason.to_string().into();
        }
        if let Some(search) = &self.search {
            json["open"] = level.json_list(&search.open_cells());
            json["closed"] = level.json_list(&search.closed_cells());
        }
        json
    }

    fn figure(&self) -> Option<Figure> {
        let (overlay, cells) =
            (self.level.overlay(&self.verdict(), &self.effort())?, self.route.cells());
        let overlay = self.search.iter().fold(overlay, |overlay, search| {
            overlay.search(&search.open_cells(), &search.closed_cells())
        });
        let overlay = overlay.smooth_route(cells, self.smoothed.as_deref().unwrap_or(cells));
        let closest = cells.last().copied().filter(|_| self.route.status() == Status::Partial);
        Some(
            overlay
                .portals(&self.level.ground)
                .closest(closest)
                .goals(&self.goals)
                .starts(&self.starts)
                .figure(),
        )
    }

    fn verdict(&self) -> String {
        let steps = counted(self.route.cells().len().saturating_sub(1) as u64, "step");
        let cost = rounded(self.route.cost().unwrap_or_default());
        match self.route.status() {
            Status::Found => format!("cost {cost} in {steps}"),
            Status::Partial => {
                format!("the goal is unreachable; the closest cell costs {cost} in {steps}")
            }
            Status::Unreachable => "the goal is unreachable".into(),
            Status::GaveUp(reason) => format!("gave up: {reason}"),
        }
    }

    fn effort(&self) -> String {
        let (method, expanded) = (self.route.method(), counted(self.route.expanded(), "node"));
        let quality = if method.is_optimal() { "optimal" } else { "not optimal" };
        format!("{method} ({quality}), {expanded} expanded in {}", duration(self.seconds))
    }

    fn waypoints(&self) -> &[Cell] {
        self.smoothed.as_deref().unwrap_or(self.route.waypoints())
    }

    /// The waypoints, with the middle of a long list left out.
    fn turns(&self) -> String {
        const SHOWN: usize = 40;
        let mut names: Vec<_> =
            self.waypoints().iter().map(|&cell| self.level.name(cell)).collect();
        if names.len() > SHOWN + 1 {
            let hidden = format!("({} more; --json lists all)", names.len() - SHOWN);
            names.splice(SHOWN / 2..names.len() - SHOWN / 2, [hidden]);
        }
        if names.is_empty() { String::new() } else { format!("waypoints: {}", names.join(" → ")) }
    }

    fn point_out_walls(&self, output: &Output) {
        for (cells, end) in [(&self.starts, "start"), (&self.goals, "goal")] {
            if cells.iter().all(|&cell| self.level.ground.cost(cell).is_none()) {
                output.note(format_args!(
                    "note: the {end} {} is a wall; --occupied-ends allows that",
                    self.level.name(cells[0])
                ));
            }
        }
    }
}
