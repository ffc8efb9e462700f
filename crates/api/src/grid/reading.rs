//! From a file to a map, and from its values to terrain.

use std::path::{Path, PathBuf};

use gridwise_formats::{Format, Labels, Level, MapFile, ReadOptions};
use gridwise_grid::Wrap;
use gridwise_level::Source;
use gridwise_map::words::quoted;
use gridwise_map::{Layout, Map, Terrain, TerrainRules};
use serde::Deserialize;

use crate::{Context, Limit, Result, spelling};

/// What a map's file may leave unsaid.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct Reading {
    /// The shape of the cells, if the file does not say: square, or hex or diamond with -odd-rows,
    /// -even-rows, -odd-columns or -even-columns
    #[cfg_attr(feature = "clap", arg(long, value_parser = crate::words::layouts(), hide_possible_values = true))]
    pub layout: Option<Layout>,

    /// Which labels a text or CSV map has, if they could be cells: none, rows, columns or both
    #[cfg_attr(feature = "clap", arg(long, value_parser = crate::words::labels(), hide_possible_values = true))]
    pub labels: Option<Labels>,

    /// One map of a file that holds several: its number from 1, its name in an LDtk project, or `all` to join them
    #[cfg_attr(feature = "clap", arg(long, value_name = "N|NAME"))]
    pub level: Option<Level>,

    /// The rule file or built-in that a text or CSV map was generated from, which knows its tiles'
    /// costs, open sides and pictures
    #[cfg_attr(feature = "clap", arg(long, value_name = "SOURCE"))]
    pub tiles: Option<PathBuf>,
}

impl Reading {
    /// Reads a map.
    pub fn read(&self, path: &Path, context: &Context) -> Result<Map> {
        let map = Map::read(context.files, path, &self.read_options())?;
        self.apply(map, context).map_err(|error| error.in_file(path))
    }

    /// The same options for a file at `path` that is only converted to `format`. An LDtk project that
    /// stays one is written whole, so no level of it needs to be chosen.
    pub fn converting(mut self, path: &Path, format: Format) -> Self {
        if format == Format::Ldtk && Format::of(path).is_ok_and(|own| own == format) {
            self.level.get_or_insert(Level::Number(1));
        }
        self
    }

    /// The options that say how bytes become cells.
    pub fn read_options(&self) -> ReadOptions {
        ReadOptions { labels: self.labels, level: self.level.clone() }
    }

    /// Gives a map that has its cells already, such as one made from an array, its tiles and layout.
    pub fn apply(&self, mut map: Map, context: &Context) -> Result<Map> {
        context.check(Limit::MapCells, map.cells().len())?;
        context.check(Limit::LegendValues, map.legend().len())?;
        if let Some(tiles) = &self.tiles {
            let source = Source::load(context.files, tiles)?;
            map = map.with_tiles_of(source.template())?;
        }
        if let Some(layout) = self.layout {
            layout.topology(map.size(), Wrap::NONE, false)?;
            map = map.with_layout(layout);
        }
        Ok(map)
    }
}

/// What a map's values mean to a unit that walks on it.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Terrain"))]
#[serde(default, deny_unknown_fields)]
pub struct TerrainOptions {
    /// Cells that hold VALUE are walls: a character, number, #rrggbb, tile id or tile name
    #[cfg_attr(feature = "clap", arg(long, value_name = "VALUE", allow_hyphen_values = true))]
    #[serde(deserialize_with = "spelling::values")]
    pub wall: Vec<String>,

    /// Cells that hold VALUE cost N to enter
    #[cfg_attr(feature = "clap", arg(long, value_name = "VALUE=N", allow_hyphen_values = true))]
    #[cfg_attr(feature = "clap", arg(value_parser = TerrainRules::parse_cost))]
    #[serde(deserialize_with = "spelling::amounts")]
    pub cost: Vec<(String, f64)>,
}

impl TerrainOptions {
    /// Whether they say nothing.
    pub fn is_empty(&self) -> bool {
        self.wall.is_empty() && self.cost.is_empty()
    }

    /// What they say, as rules.
    pub fn rules(&self) -> TerrainRules {
        let mut rules = TerrainRules::new();
        for value in &self.wall {
            rules = rules.wall(value);
        }
        for (value, cost) in &self.cost {
            rules = rules.cost(value, *cost);
        }
        rules
    }

    /// The terrain of `map`, with a warning for each value that no cell holds, and a remark on
    /// those that were taken to cost 1.
    pub fn terrain(&self, map: &Map, context: &Context) -> Result<Terrain> {
        let terrain = self.rules().apply(map)?;
        for value in terrain.unmatched() {
            let (value, values) = (quoted(value), map.listed_values());
            context.warn(format!("no cell holds {value}: the values are {values}"));
        }
        if let Some(note) = terrain.note() {
            context.remark(note);
        }
        Ok(terrain)
    }

    /// The terrain to draw `map` with. Unless the options speak of it, it need not be known.
    pub fn shown(&self, map: &Map, context: &Context) -> Result<Option<Terrain>> {
        let terrain = self.terrain(map, context);
        if self.is_empty() { Ok(terrain.ok()) } else { terrain.map(Some) }
    }

    /// The map of the terrain of `map`.
    pub fn to_costs(&self, map: &Map, context: &Context) -> Result<Map> {
        map.to_costs(&self.terrain(map, context)?)
    }

    /// What a conversion writes to `format`: `map` itself, or its terrain if the options speak of
    /// that. A Tiled map or an LDtk level that stays one keeps its tiles.
    pub fn converted(&self, map: Map, format: Option<Format>, context: &Context) -> Result<Map> {
        if self.is_empty() {
            return Ok(map);
        }
        let terrain = self.terrain(&map, context)?;
        match format {
            Some(Format::Tmx | Format::Tmj | Format::Json) if map.document().is_some() => {
                Ok(map.with_terrain(&terrain))
            }
            Some(Format::Ldtk) if map.project().is_some() => Ok(map.with_terrain(&terrain)),
            _ => map.to_costs(&terrain),
        }
    }
}
