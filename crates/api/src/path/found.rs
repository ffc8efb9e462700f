//! A route: as values, as JSON, in words and as a picture.

use gridwise_grid::Cell;
use gridwise_path::{Method, Route, Status};
use gridwise_render::{Figure, counted, duration};
use serde::{Deserialize, Serialize};

use super::json::CellJson;
use super::{Backdrop, CellStyle, Ground, reason, rounded};

/// The answer to a [`Find`](super::Find).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Found {
    /// How the search ended.
    pub status: Status,
    /// What the route costs, if there is one.
    pub cost: Option<f64>,
    /// What it costs along its straight legs, if it was smoothed.
    pub smooth_cost: Option<f64>,
    /// Every cell, both ends included.
    pub path: Vec<Cell>,
    /// The ends and the turns, or the corners that smoothing has kept.
    pub waypoints: Vec<Cell>,
    /// The method that answered.
    pub algorithm: Method,
    /// The nodes that it expanded.
    pub expanded: u64,
    /// The cells that it left open and closed, if those were asked for.
    pub seen: Option<[Vec<Cell>; 2]>,
    pub(super) seconds: Option<f64>,
    pub(super) starts: Vec<Cell>,
    pub(super) goals: Vec<Cell>,
}

/// A route, as the command prints it and the studio sends it.
#[derive(Serialize)]
pub struct RouteJson<'a> {
    status: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    cost: Option<f64>,
    smooth_cost: Option<f64>,
    path: Vec<CellJson<'a>>,
    waypoints: Vec<CellJson<'a>>,
    algorithm: Method,
    optimal: bool,
    expanded: u64,
    seconds: Option<f64>,
    assumed: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    open: Option<Vec<CellJson<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    closed: Option<Vec<CellJson<'a>>>,
}

impl Found {
    /// The engine's answer for these ends.
    pub fn new(route: &Route, starts: Vec<Cell>, goals: Vec<Cell>) -> Self {
        Self {
            status: route.status(),
            cost: route.cost(),
            smooth_cost: None,
            path: route.cells().to_vec(),
            waypoints: route.waypoints().to_vec(),
            algorithm: route.method(),
            expanded: route.expanded(),
            seen: None,
            seconds: None,
            starts,
            goals,
        }
    }

    /// All of it, with the cells of `ground` in a style.
    pub fn json<'a>(&self, ground: &'a Ground, style: CellStyle) -> RouteJson<'a> {
        let list =
            |cells: &[Cell]| cells.iter().map(|&cell| CellJson(ground, style, cell)).collect();
        RouteJson {
            status: self.status.to_string(),
            reason: reason(self.status),
            cost: self.cost,
            smooth_cost: self.smooth_cost,
            path: list(&self.path),
            waypoints: list(&self.waypoints),
            algorithm: self.algorithm,
            optimal: self.algorithm.is_optimal(),
            expanded: self.expanded,
            seconds: self.seconds,
            assumed: ground.assumed(),
            open: self.seen.as_ref().map(|[open, _]| list(open)),
            closed: self.seen.as_ref().map(|[_, closed]| list(closed)),
        }
    }

    /// What was found, in a line.
    pub fn verdict(&self) -> String {
        let steps = counted(self.path.len().saturating_sub(1) as u64, "step");
        let mut price = format!("{} in {steps}", rounded(self.cost.unwrap_or_default()));
        if let Some(cost) = self.smooth_cost {
            price += &format!(", or {} smoothed", rounded(cost));
        }
        match self.status {
            Status::Found => format!("cost {price}"),
            Status::Partial => format!("the goal is unreachable; the closest cell costs {price}"),
            Status::Unreachable => "the goal is unreachable".into(),
            Status::GaveUp(reason) => format!("gave up: {reason}"),
        }
    }

    /// What it took, in a line.
    pub fn effort(&self) -> String {
        let quality = if self.algorithm.is_optimal() { "optimal" } else { "not optimal" };
        let time = self.seconds.map(|seconds| format!(" in {}", duration(seconds)));
        let (nodes, time) = (counted(self.expanded, "node"), time.unwrap_or_default());
        format!("{} ({quality}), {nodes} expanded{time}", self.algorithm)
    }

    /// The route on its map.
    pub fn figure(&self, backdrop: &Backdrop) -> Figure {
        let mut overlay = backdrop.overlay(&self.verdict(), &self.effort());
        if let Some([open, closed]) = &self.seen {
            overlay = overlay.search(open, closed);
        }
        let corners = if self.smooth_cost.is_some() { &self.waypoints } else { &self.path };
        let closest = self.path.last().copied().filter(|_| self.status == Status::Partial);
        let overlay = overlay.smooth_route(&self.path, corners).portals(&backdrop.portals);
        overlay.closest(closest).goals(&self.goals).starts(&self.starts).figure()
    }
}
