//! From a source and a request to a generator, and from its solution back to a map.

use gridwise_grid::{AnyTopology, Cell, Dir, Size3, Topology, Wrap};
use gridwise_wfc::{DEFAULT_MEMORY_LIMIT, Generator, Solution, Unsolvable};

use super::{Control, Fill, Region, Source};
use gridwise_formats::Document;
use gridwise_formats::text::{listed, quoted};
use gridwise_formats::{Entry, Error, Map, Result, Rgba, Sides, Value};

/// What to make from a source.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Request {
    pub(super) size: Option<Size3>,
    pub(super) wrap: Wrap,
    pub(super) fill: Option<Fill>,
    controls: Vec<Control>,
    is_bare: bool,
    memory_limit: Option<u64>,
}

impl Request {
    /// A map of the source's default size, with the source's own controls.
    pub fn new() -> Self {
        Self::default()
    }

    /// The size of the map, or of a chunk.
    pub fn size(self, size: impl Into<Size3>) -> Self {
        Self { size: Some(size.into()), ..self }
    }

    /// The axes on which the map wraps.
    pub fn wrap(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// Adds a control. They apply kind by kind, so a seed gives the same map from every front end.
    pub fn control(mut self, control: Control) -> Self {
        let place = self.controls.partition_point(|other| other.rank() <= control.rank());
        self.controls.insert(place, control);
        self
    }

    /// Fills the holes of a partly drawn map, which gives the size.
    pub fn fill(self, fill: Fill) -> Self {
        Self { fill: Some(fill), ..self }
    }

    /// Drops the source's own controls.
    pub fn bare(self) -> Self {
        Self { is_bare: true, ..self }
    }

    /// Refuses a map that needs more memory than this.
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: Some(bytes), ..self }
    }

    pub(super) fn own_controls(&self) -> &[Control] {
        &self.controls
    }

    pub(super) fn inherited_controls<'a>(&self, source: &'a Source) -> &'a [Control] {
        if self.is_bare { &[] } else { source.controls() }
    }
}

/// A request made ready to run.
#[derive(Clone, Debug)]
pub struct Job {
    pub(super) generator: Generator<u32>,
    /// The output, with what its cells hold where the solver gives them nothing.
    pub(super) canvas: Map,
    pub(super) notes: Vec<String>,
    /// Of a Tiled map that is being filled, whose objects and images stay.
    pub(super) document: Option<Document>,
    topology: AnyTopology,
}

impl Source {
    /// Prepares a request. Fails if it names a value or a cell that does not exist.
    pub fn job(&self, request: &Request) -> Result<Job> {
        let size = match (&request.fill, request.size) {
            (Some(fill), size) => fill.size(size)?,
            (None, size) => size.unwrap_or_else(|| self.default_size()),
        };
        let topology = self.topology(size, request.wrap)?;
        let generator =
            self.generator(&topology, request.memory_limit.unwrap_or(DEFAULT_MEMORY_LIMIT));
        generator.check()?;
        let canvas = self.template().with_cells(size, vec![0; size.volume()])?;
        let mut job = Job { generator, canvas, notes: Vec::new(), document: None, topology };
        if let Some(fill) = &request.fill {
            job = fill.apply(job, self, request.wrap)?;
        }
        let mut controls = request.inherited_controls(self).iter().chain(&request.controls);
        let mut excluded = Vec::new();
        let job = controls.try_fold(job, |job, control| {
            job.controlled(control, self, request.wrap, &mut excluded)
        })?;
        job.generator.check()?;
        if excluded.is_empty() { Ok(job) } else { job.blanked(&excluded) }
    }

    fn generator(&self, topology: &AnyTopology, memory_limit: u64) -> Generator<u32> {
        let rules = self.rules();
        let generator = match topology {
            AnyTopology::Square(square) => {
                Generator::with_memory_limit(rules, square, memory_limit)
            }
            other => Generator::with_memory_limit(rules, other, memory_limit),
        };
        rules.values().iter().fold(generator, |generator, &value| {
            match self.template().legend()[value as usize].open_sides {
                Sides::ALL => generator,
                open => {
                    generator.open_sides(value, topology.dirs().filter(|&dir| open.contains(dir)))
                }
            }
        })
    }
}

impl Job {
    /// The generator, still to be given its seed and budget. Its values index the legend of
    /// [`canvas`](Self::canvas).
    pub fn generator(&self) -> Generator<u32> {
        self.generator.clone()
    }

    /// A map with the size, layout and legend of the output.
    pub fn canvas(&self) -> &Map {
        &self.canvas
    }

    /// Warnings for the user about the request.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// A solution as a map in the source's terms.
    pub fn map(&self, solution: &Solution<u32>) -> Result<Map> {
        let cells = solution.values().zip(self.canvas.cells());
        let map = self.painted(cells.map(|(solved, drawn)| *solved.unwrap_or(drawn)).collect())?;
        Ok(self.document.iter().cloned().fold(map, Map::with_document))
    }

    /// Why there is no solution, in the user's terms.
    pub fn explain(&self, why: &Unsolvable<u32>) -> String {
        why.describe(
            |cell: Cell| format!("cell {}", self.canvas.name(cell)),
            |dir: Dir| self.topology.dir_name(dir).to_owned(),
            |&value| quoted(&self.canvas.legend()[value as usize].value),
        )
    }

    /// The canvas with other cells.
    pub(super) fn painted(&self, cells: Vec<u32>) -> Result<Map> {
        Ok(self.canvas.with_cells(self.canvas.size(), cells)?.with_origin(self.canvas.origin()))
    }

    /// Applies a control, and adds any cells that it excludes to `excluded`.
    fn controlled(
        mut self,
        control: &Control,
        source: &Source,
        wrap: Wrap,
        excluded: &mut Vec<Cell>,
    ) -> Result<Self> {
        let cells = |region: &Region| region.cells(&self.canvas, wrap);
        let generator = self.generator;
        self.generator = match control {
            Control::Allow { region, values } => {
                generator.allow(cells(region)?, source.select(values)?)
            }
            Control::Ban { region, values } => {
                generator.ban(cells(region)?, source.select(values)?)
            }
            Control::Weight { region, values, factor } => {
                generator.weight(cells(region)?, source.select(values)?, *factor)
            }
            Control::Keep { region, value } => {
                let value = only_value(source, value)?;
                cells(region)?
                    .into_iter()
                    .fold(generator, |generator, cell| generator.keep(cell, value))
            }
            Control::Exclude { region } => {
                let cells = cells(region)?;
                excluded.extend(&cells);
                generator.exclude(cells)
            }
            Control::Ground => generator.ground(cells(&Region::Bottom)?),
            Control::Count { values, least, most } => {
                generator.count(source.select(values)?, *least..=*most)
            }
            Control::LongestRun { values, length } => {
                generator.longest_run(source.select(values)?, *length)
            }
            Control::Connect { values } => generator.connect(source.select(values)?),
            Control::Join { cells, values } => {
                let cells = cells.iter().map(|&point| self.canvas.cell(point));
                generator.join(cells.collect::<Result<Vec<_>>>()?, source.select(values)?)
            }
        };
        Ok(self)
    }

    /// Paints cells with the nearest thing to nothing that the map's kind of value has.
    fn blanked(mut self, excluded: &[Cell]) -> Result<Self> {
        let value = match &self.canvas.legend()[0].value {
            Value::Char(_) => Value::Char('_'),
            Value::Number(_) => Value::Number(-1.0),
            Value::Color(_) => Value::Color(Rgba::CLEAR),
            Value::Tiles(layers) => Value::Tiles(vec![0; layers.len()]),
            Value::Name(_) => Value::Name("excluded".into()),
        };
        let known = self.canvas.legend().iter().position(|entry| entry.value == value);
        let blank = Entry {
            cost: Some(f64::INFINITY),
            symbol: Some('_'),
            color: Some(Rgba::CLEAR),
            ..Entry::new(value)
        };
        let index = known.map_or_else(|| self.canvas.add_entry(blank), |index| index as u32);
        let mut cells = self.canvas.cells().to_vec();
        excluded.iter().for_each(|cell| cells[cell.index()] = index);
        Ok(Self { canvas: self.painted(cells)?, ..self })
    }
}

fn only_value(source: &Source, name: &str) -> Result<u32> {
    match source.select(&[name.to_owned()])?[..] {
        [value] => Ok(value),
        ref values => Err(Error::new(format!(
            "a kept cell holds one value, and {} names {}",
            quoted(name),
            listed(values.iter().map(|&value| source.name(value)))
        ))),
    }
}
