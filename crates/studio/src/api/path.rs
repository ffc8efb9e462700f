//! The routes under `/path`.

use std::sync::Arc;

use gridwise_formats::{Map, Terrain, TerrainRules};
use gridwise_grid::{Cell, Wrap};
use gridwise_path::{Diagonal, Field, FieldQuery, Method, PathMap, Query, Route, Search, Status};
use gridwise_render::Figure;
use gridwise_render::path::Overlay;
use serde::{Deserialize, Serialize};

use super::files::{Download, Export};
use super::level::Level;
use super::{Word, cell, timed};
use crate::refusal::{Refusal, Result};
use crate::work::Work;

/// Listing the open cells looks at every cell. A trace does so at most this many times in all.
const MOST_LOOKS: usize = 4_000_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Request {
    level: Option<Level>,
    /// With a level, a name to keep it under, with its wrap and diagonal. Alone, it stands for those.
    key: Option<String>,
    wrap: Option<Word<Wrap>>,
    diagonal: Option<Word<Diagonal>>,
    from: Option<usize>,
    to: Option<usize>,
    #[serde(default)]
    algorithm: Word<Method>,
    #[serde(default)]
    trace: bool,
    range: Option<f64>,
}

/// A level that is ready to be searched.
pub(super) struct World {
    map: Map,
    terrain: Terrain,
    ground: PathMap,
}

struct Problem {
    world: Arc<World>,
    from: Option<Cell>,
    to: Option<Cell>,
    method: Method,
    range: f64,
}

#[derive(Serialize)]
pub(super) struct Found {
    status: &'static str,
    cost: Option<f64>,
    path: Vec<usize>,
    algorithm: String,
    optimal: bool,
    expanded: u64,
    seconds: f64,
    trace: Option<Trace>,
}

/// For each cell, the step at which the search opened and closed it, from 1, or 0 if it never did.
#[derive(Serialize)]
struct Trace {
    steps: u32,
    opened: Vec<u32>,
    closed: Vec<u32>,
}

#[derive(Serialize)]
pub(super) struct Flooded {
    reached: usize,
    costs: Vec<Option<f32>>,
    next: Vec<Option<usize>>,
    seconds: f64,
}

/// `POST /path/find`.
pub(super) fn find(request: Request, work: &Work) -> Result<Found> {
    let wants_trace = request.trace;
    let problem = Problem::new(request, work)?;
    let (route, seconds) = timed(|| problem.route(work));
    let route = route?;
    Ok(Found {
        status: match route.status() {
            Status::Found | Status::Partial => "found",
            Status::Unreachable => "unreachable",
            Status::GaveUp(_) => "gave-up",
        },
        cost: route.cost(),
        path: route.cells().iter().map(|cell| cell.index()).collect(),
        algorithm: route.method().to_string(),
        optimal: route.method().is_optimal(),
        expanded: route.expanded(),
        seconds,
        trace: wants_trace.then(|| problem.trace(route.expanded(), work)).transpose()?,
    })
}

/// `POST /path/field`.
pub(super) fn field(request: Request, work: &Work) -> Result<Flooded> {
    let problem = Problem::new(request, work)?;
    let (field, seconds) = timed(|| problem.field(work));
    let (field, cells) = (field?, || (0..problem.world.map.cells().len()).map(Cell::new));
    Ok(Flooded {
        reached: field.cells().len(),
        costs: cells().map(|cell| field.cost(cell).map(|cost| cost as f32)).collect(),
        next: cells().map(|cell| field.next(cell).map(Cell::index)).collect(),
        seconds,
    })
}

/// `POST /path/export`: the map, or a picture of the route or the field.
pub(super) fn export(Export { format, request }: Export<Request>, work: &Work) -> Result<Download> {
    let problem = Problem::new(request, work)?;
    let (World { map, terrain, .. }, Problem { from, to, .. }) = (&*problem.world, &problem);
    let overlay =
        |title: String| Overlay::new(Figure::of_map(map, Some(terrain)).title(title), map);
    let (stem, overlay) = match (format.as_str(), from, to) {
        ("svg" | "png", Some(_), Some(_)) => {
            let route = problem.route(work)?;
            let verdict = route.cost().map_or("no route".into(), |cost| format!("cost {cost:.2}"));
            ("route", overlay(format!("{}: {verdict}", route.method())).route(route.cells()))
        }
        ("svg" | "png", None, _) => {
            ("field", overlay("Flow field".into()).flow(&problem.field(work)?))
        }
        ("svg" | "png", ..) => ("range", overlay("Range".into()).distances(&problem.field(work)?)),
        _ => return problem.world.saved(&format),
    };
    let figure = overlay.goals(to.as_slice()).starts(from.as_slice()).figure();
    Download::drawing(stem, &format, &figure.drawing())
}

impl World {
    fn new(level: Level, wrap: Wrap, diagonal: Option<Word<Diagonal>>) -> Result<Self> {
        let map = level.into_map()?;
        let terrain = TerrainRules::new().apply(&map)?;
        let mut ground = map.path_map(&terrain, wrap)?;
        diagonal.map(|Word(rule)| ground.set_diagonal(rule)).transpose()?;
        Ok(Self { map, terrain, ground })
    }

    fn saved(&self, format: &str) -> Result<Download> {
        match format {
            "csv" | "npy" => Download::map("map", format, &self.map.to_costs(&self.terrain)?),
            _ => Download::map("map", format, &self.map),
        }
    }
}

impl Problem {
    fn new(request: Request, work: &Work) -> Result<Self> {
        let world = match (request.level, request.key) {
            (Some(level), key) => {
                let wrap = request.wrap.unwrap_or_default().0;
                let mut world = World::new(level, wrap, request.diagonal)?;
                if request.algorithm.0 == Method::Index {
                    world.ground.prepare_within(&work.budget())?;
                }
                let world = Arc::new(world);
                if let Some(key) = key {
                    work.memory.worlds.put(key, world.clone());
                }
                world
            }
            (None, Some(_)) if request.wrap.is_some() || request.diagonal.is_some() => {
                return Err(Refusal::bad(
                    "a `key` keeps its `wrap` and `diagonal`: send the `level` again",
                ));
            }
            (None, Some(key)) => work.memory.worlds.get(&key).ok_or_else(|| {
                Refusal::missing("the studio no longer holds this level: send it again")
            })?,
            (None, None) => return Err(Refusal::bad("give a `level`, or the `key` of one")),
        };
        let count = world.map.cells().len();
        let end = |end: Option<usize>| end.map(|index| cell(index, count)).transpose();
        let (from, to) = (end(request.from)?, end(request.to)?);
        let (method, range) = (request.algorithm.0, request.range.unwrap_or(f64::INFINITY));
        Ok(Self { world, from, to, method, range })
    }

    fn search(&self, work: &Work) -> Result<Search<'static>> {
        let ends = self.from.zip(self.to);
        let (from, to) = ends.ok_or_else(|| Refusal::bad("a route needs `from` and `to`"))?;
        Ok(Search::new(Query::new(from, to).method(self.method).budget(work.budget())))
    }

    fn route(&self, work: &Work) -> Result<Route> {
        Ok(self.search(work)?.advance(&self.world.ground, u64::MAX)?.cloned().unwrap_or_default())
    }

    fn field(&self, work: &Work) -> Result<Field> {
        let query = match (self.from, self.to) {
            (Some(from), None) => FieldQuery::outward([from]),
            (None, Some(to)) => FieldQuery::toward([to]),
            _ => return Err(Refusal::bad("a field needs either `from` or `to`")),
        };
        let field = self.world.ground.field(&query.range(self.range).budget(work.budget()))?;
        field.gave_up().map_or(Ok(field), |reason| Err(reason.into()))
    }

    /// Runs the search again, a node at a time. On a large map the open cells are listed only now
    /// and then, so a cell may be seen to open late.
    fn trace(&self, expanded: u64, work: &Work) -> Result<Trace> {
        let count = self.world.map.cells().len();
        let stride = (expanded as usize).div_ceil(MOST_LOOKS / count).max(1) as u32;
        let mut trace = Trace { steps: 0, opened: vec![0; count], closed: vec![0; count] };
        let mut search = self.search(work)?;
        loop {
            let is_over = search.advance(&self.world.ground, 1)?.is_some();
            let latest = search.current().filter(|cell| trace.closed[cell.index()] == 0);
            trace.steps += u32::from(latest.is_some());
            let step = trace.steps;
            latest.inspect(|cell| trace.closed[cell.index()] = step);
            let looks = is_over || step.is_multiple_of(stride);
            for cell in looks.then(|| search.open_cells()).into_iter().flatten().chain(latest) {
                let opened = &mut trace.opened[cell.index()];
                *opened = if *opened == 0 { step } else { *opened };
            }
            if is_over {
                return Ok(trace);
            }
            work.report(step.into(), expanded);
        }
    }
}
