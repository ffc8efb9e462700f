//! The map or graph that is searched, and the options that make it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridwise_formats::path::{EdgeList, EdgeOptions};
use gridwise_grid::{AnyTopology, Dir, Size3, Topology, Wrap};
use gridwise_map::words::{listed, number, quoted};
use gridwise_map::{Layout, Map, Terrain};
use gridwise_path::{Diagonal, PathMap};
use serde::Deserialize;

use super::Portal;
use crate::grid::{Reading, TerrainOptions};
use crate::{Context, Error, Limit, Result};

/// Which steps there are, beyond what the cells say.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Map"))]
#[serde(default, deny_unknown_fields)]
pub struct GroundOptions {
    /// How many of the two cells beside a diagonal step may be walls: never (no diagonals),
    /// no-walls, one-wall or always [default: no-walls]
    #[cfg_attr(feature = "clap", arg(long, value_name = "RULE", hide_possible_values = true))]
    #[cfg_attr(feature = "clap", arg(value_parser = crate::words::Words::<Diagonal>::new(Diagonal::ALL)))]
    pub diagonal: Option<Diagonal>,

    /// The length of a diagonal step [default: the square root of 2]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", allow_negative_numbers = true))]
    pub diagonal_cost: Option<f64>,

    /// Join opposite edges: none, x, y or xy
    #[cfg_attr(feature = "clap", arg(long, default_value = "none", hide_possible_values = true))]
    #[cfg_attr(feature = "clap", arg(value_parser = crate::words::wraps()))]
    pub wrap: Option<Wrap>,

    /// Add a one-way step between any two cells, such as 0,0:9,9=2.5. It costs 1 unless told
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "FROM:TO[=N]", allow_hyphen_values = true)
    )]
    pub portal: Vec<Portal>,

    /// Read the file as a list of edges, a line each: FROM TO COST, or FROM -> TO COST for one way
    #[cfg_attr(feature = "clap", arg(long))]
    pub graph: bool,

    /// Read the file as a list of edges that all lead one way
    #[cfg_attr(feature = "clap", arg(long))]
    pub directed: bool,

    /// The heading of the column that holds the costs in a list of edges, or none
    #[cfg_attr(feature = "clap", arg(long, value_name = "HEADING"))]
    pub cost_column: Option<String>,
}

/// A map or a graph that is ready to be searched.
#[derive(Clone, Debug)]
pub struct Ground {
    /// What the engine searches. It may be edited and prepared.
    pub paths: PathMap,
    pub(super) source: Source,
    /// The file that it was read from.
    pub(super) file: Option<PathBuf>,
}

/// What gives the cells their names.
#[derive(Clone, Debug)]
pub(super) enum Source {
    Map(Arc<Map>, Terrain),
    Edges(Arc<EdgeList>),
    /// Nothing: cells go by their numbers.
    Bare,
}

impl GroundOptions {
    /// Reads a map or a list of edges.
    pub fn read(
        &self,
        path: &Path,
        reading: &Reading,
        terrain: &TerrainOptions,
        context: &Context,
    ) -> Result<Ground> {
        let ground = if self.asks_for_edges() || EdgeList::is_in(context.files, path) {
            self.read_edges(path, reading, terrain, context)
        } else {
            let map = Arc::new(reading.read(path, context)?);
            self.on_map(map.clone(), terrain, context).map_err(|error| or_edges(error, &map))
        };
        Ok(Ground { file: Some(path.into()), ..ground.map_err(|error| error.in_file(path))? })
    }

    /// The ground of a map that has been read already.
    pub fn on_map(
        &self,
        map: Arc<Map>,
        terrain: &TerrainOptions,
        context: &Context,
    ) -> Result<Ground> {
        if self.asks_for_edges() {
            let error = Error::new("this is a map, and not a list of edges");
            return Err(error.hint("leave out", ["graph", "directed", "cost_column"]));
        }
        let terrain = terrain.terrain(&map, context)?;
        self.apply(
            map.path_map(&terrain, self.wrap.unwrap_or_default())?,
            Source::Map(map, terrain),
        )
    }

    /// The ground with a cost for each cell, and infinity for a wall. It has no map and no legend.
    pub fn on_costs<T: Copy + Into<f64>>(
        &self,
        size: Size3,
        layout: Layout,
        costs: &[T],
    ) -> Result<Ground> {
        let topology = layout.topology(size, self.wrap.unwrap_or_default(), true)?;
        self.apply(PathMap::from_array(topology, costs)?, Source::Bare)
    }

    fn asks_for_edges(&self) -> bool {
        self.graph || self.directed || self.cost_column.is_some()
    }

    fn read_edges(
        &self,
        path: &Path,
        reading: &Reading,
        terrain: &TerrainOptions,
        context: &Context,
    ) -> Result<Ground> {
        let error = || Error::new("this is a list of edges, and not a map");
        if self.wrap.unwrap_or_default() != Wrap::NONE || !terrain.is_empty() {
            return Err(error().hint("leave out", ["wrap", "wall", "cost"]));
        }
        let labels = reading.labels;
        if *reading != (Reading { labels, ..Reading::default() }) {
            return Err(error().hint("leave out", ["layout", "tiles", "level"]));
        }
        let (cost_column, directed) = (self.cost_column.clone(), self.directed);
        let options = EdgeOptions { labels, cost_column, directed };
        let list = context.files.parse_text(path, |text| EdgeList::parse(text, &options))?;
        context.check(Limit::MapCells, list.names().len())?;
        if let Some(warning) = list.warning() {
            context.warn(warning.clone());
        }
        self.apply(list.path_map()?, Source::Edges(list.into()))
    }

    fn apply(&self, paths: PathMap, source: Source) -> Result<Ground> {
        let mut ground = Ground { paths, source, file: None };
        if let Some(rule) = self.diagonal {
            ground.paths.set_diagonal(rule)?;
        }
        if let Some(cost) = self.diagonal_cost {
            ground.paths.set_diagonal_cost(cost)?;
        }
        // A portal replaces an earlier one between the same cells, so the cheapest go last.
        let mut portals: Vec<_> = self.portal.iter().collect();
        portals.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        for Portal { from, to, cost } in portals {
            ground.paths.add_portal(ground.cell(from)?, ground.cell(to)?, *cost)?;
        }
        Ok(ground)
    }
}

/// Adds the other way to read a file of two or three columns of numbers, if that is what `map` is.
pub(super) fn or_edges(error: Error, map: &Map) -> Error {
    let are_numbers = map.legend().iter().all(|entry| number(&entry.value.to_string()).is_some());
    if are_numbers && (2..=3).contains(&map.size().layer().width()) {
        return error.hint("if the file is a list of edges, add", ["graph"]);
    }
    error
}

impl From<PathMap> for Ground {
    fn from(paths: PathMap) -> Self {
        Self { paths, source: Source::Bare, file: None }
    }
}

impl Ground {
    /// The number of its cells or nodes.
    pub fn cell_count(&self) -> usize {
        self.paths.topology().cell_count()
    }

    /// The cost of its cheapest ground. That under a wall costs 1.
    pub fn least_cost(&self) -> f64 {
        self.paths.topology().cells().filter_map(|cell| self.paths.cost(cell)).fold(1.0, f64::min)
    }

    /// The direction of this name.
    pub fn direction(&self, name: &str) -> Result<Dir> {
        let topology = self.paths.topology();
        if let AnyTopology::Graph(_) = topology {
            return Err(self.blame(Error::new("a graph has no directions")));
        }
        topology.dir_named(name).ok_or_else(|| {
            let names = listed(topology.dirs().map(|dir| topology.dir_name(dir)));
            Error::new(format!("{} is not a direction: they are {names}", quoted(name)))
        })
    }

    /// The map that it was made from and its terrain, or else an error that `what` needs one.
    pub fn map(&self, what: &str) -> Result<(&Map, &Terrain)> {
        match &self.source {
            Source::Map(map, terrain) => Ok((map, terrain)),
            _ => Err(self.blame(Error::new(format!("{what} needs a map, and this is a graph")))),
        }
    }

    /// The list of edges that it was made from, if it was.
    pub fn edge_list(&self) -> Option<&EdgeList> {
        match &self.source {
            Source::Edges(list) => Some(list),
            _ => None,
        }
    }

    /// The values of its map that were taken to cost 1, since nothing speaks of them.
    pub fn assumed(&self) -> &[String] {
        match &self.source {
            Source::Map(_, terrain) => terrain.assumed(),
            _ => &[],
        }
    }

    /// Names its file, if it has one, in an error about it.
    pub(super) fn blame(&self, error: impl Into<Error>) -> Error {
        match &self.file {
            Some(file) => error.into().in_file(file),
            None => error.into(),
        }
    }
}
