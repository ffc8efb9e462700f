//! From a source and a request to a generator, and from its solution back to a map.

use std::sync::Arc;

use gridwise_grid::{AnyTopology, Budget, Cell, Dir, GaveUp, Size3, Topology};
use gridwise_map::ldtk::Project;
use gridwise_map::tiled::Document;
use gridwise_map::words::quoted;
use gridwise_map::{Entry, Error, ErrorKind, Map, Message, Result, Rgba, Sides, Value};
use gridwise_wfc::{self as wfc, DEFAULT_MEMORY_LIMIT, Generator, Solution, Stats, Unsolvable};

use crate::guidance::{self, Guidance};
use crate::source::title_of;
use crate::styled::Styled;
use crate::{Region, Request, Source, fill};

/// Progress is reported after this many choices.
const STRIDE: u64 = 1024;

/// A request made ready to run, with any number of seeds.
#[derive(Clone, Debug)]
pub struct Job {
    pub(crate) generator: Generator<u32>,
    /// The output, with what its cells hold where the solver gives them nothing.
    pub(crate) canvas: Map,
    pub(crate) notes: Vec<String>,
    /// Of a Tiled map that is being filled, whose objects and images stay.
    pub(crate) document: Option<Document>,
    /// Likewise of an LDtk level, which stays the same level.
    pub(crate) project: Option<Project>,
    pub(crate) remarks: Vec<Message>,
    topology: AnyTopology,
    guidance: Option<Arc<Guidance>>,
    styled: Option<Arc<Styled>>,
}

/// How the making of a level, or of a world, ended.
#[derive(Clone, Debug)]
#[must_use]
pub enum Outcome<T> {
    /// Every rule and control holds.
    Solved(T),
    /// It is proved that there is none.
    Unsolvable {
        /// Why, in the source's own terms.
        reason: String,
        /// Where the contradiction is, unless it is in a world.
        cell: Option<Cell>,
    },
    /// The budget ran out. There may be one.
    GaveUp(GaveUp),
    /// None was found that is connected and still like the sample. There may be one.
    Thwarted {
        /// What is in the way, in the source's own terms.
        reason: String,
    },
}

impl<T> Outcome<T> {
    /// The same ending, with something else made of what was made.
    pub fn try_map<U>(self, make: impl FnOnce(T) -> Result<U>) -> Result<Outcome<U>> {
        Ok(match self {
            Self::Solved(made) => Outcome::Solved(make(made)?),
            Self::Unsolvable { reason, cell } => Outcome::Unsolvable { reason, cell },
            Self::GaveUp(why) => Outcome::GaveUp(why),
            Self::Thwarted { reason } => Outcome::Thwarted { reason },
        })
    }

    /// What was made, or the other endings as errors.
    pub fn solved(self) -> Result<T> {
        match self {
            Self::Solved(made) => Ok(made),
            Self::Unsolvable { reason, .. } => {
                Err(Error::of_kind(ErrorKind::NoAnswer, format!("there is no solution: {reason}")))
            }
            Self::GaveUp(why) => Err(why.into()),
            Self::Thwarted { reason } => Err(wfc::Error::Thwarted { reason }.into()),
        }
    }
}

impl Source {
    /// The level of a seed, under the default budget.
    pub fn generate(&self, request: &Request, seed: u64) -> Result<Map> {
        let (outcome, _) = self.job(request)?.run(seed, Budget::new(), |_, _| ())?;
        outcome.solved()
    }

    /// Prepares a request. Fails if it names a value or a cell that does not exist.
    pub fn job(&self, request: &Request) -> Result<Job> {
        if request.world_version.is_some() {
            return Err(Error::new("only an endless world has a version")
                .hint("ask for a part of one with", ["chunk"])
                .hint("or leave out", ["world_version"]));
        }
        let size = self.size_for(request)?;
        let topology = self.topology(size, request.wrap)?;
        let generator = self.generator(&topology, request.memory_limit)?;
        let generator = generator.order(request.order).method(request.method);
        let canvas = self.template().with_cells(size, vec![0; size.volume()])?;
        let (notes, document, project, remarks, guidance, styled) = Default::default();
        let job = Job {
            generator,
            canvas,
            notes,
            document,
            project,
            remarks,
            topology,
            guidance,
            styled,
        };
        let (mut job, holes) = fill::keep_drawing(job, self, request)?;
        if let Some(style) = &self.style {
            if request.polish {
                let error = Error::new("a style keeps its sample's shares, and has no polish");
                return Err(error
                    .hint("leave out", ["polish"])
                    .hint("or learn patterns with", ["pattern"]));
            }
            job.styled = Some(Styled::new(style, self, request, &holes, &mut job)?.into());
            return Ok(job);
        }

        let cells = |region: &Region| region.cells(&job.canvas, request.wrap);
        let inherited = (!request.bare).then_some(self.controls());
        let mut excluded = Vec::new();
        for controls in inherited.into_iter().chain([&request.controls]) {
            job.generator = controls.apply(job.generator, self, cells)?;
            for region in &controls.exclude {
                excluded.extend(cells(region)?);
            }
        }
        if !excluded.is_empty() {
            job.blank(&excluded)?;
        }
        job.generator.check()?;
        job.guidance = Guidance::new(self, request, &job.canvas, &mut job.remarks)?.map(Arc::new);
        if request.polish {
            job.generator = job.generator.polish(true);
            if job.guidance.is_some() || job.generator.check().is_err() {
                let problem = "polish keeps to the source's frequencies, and a weight, a guide or a \
                               landscape asks for others";
                return Err(Error::new(problem).hint("leave out", ["polish"]));
            }
        }
        Ok(job)
    }

    /// The size of the level that a request asks for.
    pub fn size_for(&self, request: &Request) -> Result<Size3> {
        match (request.fill.as_ref().map(Map::size), request.size) {
            (Some(drawn), Some(asked)) if drawn != asked => {
                let error = Error::new(format!("the map to fill is {drawn}, not {asked}"));
                Err(error.hint("leave out", ["size"]))
            }
            (None, None) if let Some(guide) = &request.guide => {
                Ok(guidance::size_of(guide)?.into())
            }
            (drawn, asked) => Ok(drawn.or(asked).unwrap_or_else(|| self.default_size())),
        }
    }

    /// A generator without controls, unless it would need more than `mebibytes` of memory.
    pub(crate) fn generator(
        &self,
        topology: &AnyTopology,
        mebibytes: Option<u32>,
    ) -> Result<Generator<u32>> {
        let rules = self.rules();
        let bytes = mebibytes.map_or(DEFAULT_MEMORY_LIMIT, |limit| u64::from(limit) << 20);
        let mut generator = match topology {
            // The commonest lattice is spared an allocation for each cell's neighbours.
            AnyTopology::Square(square) => Generator::with_memory_limit(rules, square, bytes),
            any => Generator::with_memory_limit(rules, any, bytes),
        };
        generator.check()?;
        for (value, sides) in self.open_sides(topology) {
            generator = generator.open_sides(value, sides);
        }
        Ok(generator)
    }

    /// The values that are closed on some side, each with the sides on which it is open.
    pub(crate) fn open_sides(&self, topology: &AnyTopology) -> Vec<(u32, Vec<Dir>)> {
        let mut declared = Vec::new();
        for &value in self.rules().values() {
            let open = self.template().legend()[value as usize].open_sides;
            if open != Sides::ALL {
                declared.push((value, topology.dirs().filter(|&dir| open.contains(dir)).collect()));
            }
        }
        declared
    }
}

impl Job {
    /// Makes the level of a seed. During a long run, `progress` is told how many cells are decided,
    /// and how many there are.
    pub fn run(
        &self,
        seed: u64,
        budget: Budget,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<(Outcome<Map>, Stats)> {
        if let Some(styled) = &self.styled {
            return styled.run(self, seed, &budget);
        }
        let mut solver = self.guided(seed).budget(budget).solver()?;
        loop {
            match solver.advance(STRIDE) {
                Some(outcome) => return Ok((self.outcome(outcome)?, solver.stats())),
                None => progress(solver.decided(), solver.cell_count()),
            }
        }
    }

    /// A generator that makes again the `level` of a `seed`, to step through or to watch. Of a level
    /// in a style, it makes the terrain.
    pub fn replay(&self, seed: u64, level: &Map) -> Generator<u32> {
        match &self.styled {
            Some(styled) => self.generator().seed(seed).follow(styled.costs_of(level)),
            None => self.guided(seed),
        }
    }

    fn guided(&self, seed: u64) -> Generator<u32> {
        let generator = self.generator().seed(seed);
        match &self.guidance {
            Some(guidance) => generator.follow(guidance.costs(seed)),
            None => generator,
        }
    }

    /// The engine's generator, with the rules and the controls but no guide, landscape or style. It
    /// still needs its seed and budget, and its values index the legend of [`canvas`](Self::canvas).
    pub fn generator(&self) -> Generator<u32> {
        self.generator.clone()
    }

    /// An outcome of the [`generator`](Self::generator), in the source's terms.
    pub fn outcome(&self, outcome: wfc::Outcome<u32>) -> Result<Outcome<Map>> {
        Ok(match outcome {
            wfc::Outcome::Solved(solution) => Outcome::Solved(self.map(&solution)?),
            wfc::Outcome::Unsolvable(why) => {
                Outcome::Unsolvable { reason: self.explain(&why), cell: Some(why.cell) }
            }
            wfc::Outcome::GaveUp(why) => Outcome::GaveUp(why),
            wfc::Outcome::Thwarted(why) => {
                Outcome::Thwarted { reason: why.describe(|&value| self.title(value)) }
            }
        })
    }

    /// Whether its source has a [`Style`](crate::Style).
    pub fn has_style(&self) -> bool {
        self.styled.is_some()
    }

    /// A map with the size, layout and legend of the output.
    pub fn canvas(&self) -> &Map {
        &self.canvas
    }

    /// Warnings for the user about the request.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// What was assumed, such as the meaning of a guide's colours.
    pub fn remarks(&self) -> &[Message] {
        &self.remarks
    }

    fn map(&self, solution: &Solution<u32>) -> Result<Map> {
        let cells = solution.values().zip(self.canvas.cells());
        let map = self.painted(cells.map(|(solved, drawn)| *solved.unwrap_or(drawn)).collect())?;
        match (&self.document, &self.project) {
            (Some(document), _) => document.clone().around(map),
            (None, Some(project)) => Ok(map.with_project(project.clone())),
            (None, None) => Ok(map),
        }
    }

    pub(crate) fn explain(&self, why: &Unsolvable<u32>) -> String {
        why.describe(
            |cell: Cell| format!("cell {}", self.canvas.name(cell)),
            |dir: Dir| self.topology.dir_name(dir).to_owned(),
            |&value| self.title(value),
        )
    }

    fn title(&self, value: u32) -> String {
        let entry = &self.canvas.legend()[value as usize];
        match title_of(entry) {
            Some(title) => format!("{} ({})", quoted(title), entry.value),
            None => quoted(&entry.value),
        }
    }

    /// The canvas with other cells.
    pub(crate) fn painted(&self, cells: Vec<u32>) -> Result<Map> {
        Ok(self.canvas.with_cells(self.canvas.size(), cells)?.with_origin(self.canvas.origin()))
    }

    /// Paints cells with the nearest thing to nothing that the map's kind of value has.
    fn blank(&mut self, excluded: &[Cell]) -> Result<()> {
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
        self.canvas = self.painted(cells)?;
        Ok(())
    }
}
