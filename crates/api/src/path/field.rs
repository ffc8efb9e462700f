//! Asking for every cell's cost to some goals, or from some starts.

use gridwise_grid::{Budget, Cell, Dir, Stopwatch, Topology};
use gridwise_path::{FieldQuery, Pose, Unit};
use serde::Deserialize;

use super::places::places;
use super::{FieldTable, Ground, Place, SLICE, Steps, UnitOptions};
use crate::{Context, Effort, Error, Result, spelling};

/// Asks for a flow field toward goals, or for distances from starts.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct Field {
    /// Give every cell its cost to this goal, and the step to take. Repeat it for the nearest of several
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y", allow_hyphen_values = true))]
    #[cfg_attr(feature = "clap", arg(required_unless_present_any = ["to_value", "from"]))]
    #[serde(deserialize_with = "places")]
    pub to: Vec<Place>,

    /// Every cell that holds VALUE is a goal
    #[cfg_attr(feature = "clap", arg(long, value_name = "VALUE", allow_hyphen_values = true))]
    #[serde(deserialize_with = "spelling::values")]
    pub to_value: Vec<String>,

    /// Give every cell its cost from this start instead. It can be repeated too
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y", allow_hyphen_values = true))]
    #[cfg_attr(feature = "clap", arg(conflicts_with_all = ["to", "to_value"]))]
    #[serde(deserialize_with = "places")]
    pub from: Vec<Place>,

    /// Leave out the cells that cost more than this
    #[cfg_attr(feature = "clap", arg(long, value_name = "COST", allow_negative_numbers = true))]
    pub range: Option<f64>,

    /// When to give up.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub effort: Effort,

    /// Who is moving.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub unit: UnitOptions,
}

/// A [`Field`] whose cells and unit are known.
#[derive(Clone, Debug)]
pub struct FieldQuestion {
    /// The goals, or the starts.
    pub sources: Vec<Cell>,
    /// Whether they are goals.
    pub toward: bool,
    /// The most that a cell may cost, which may be infinity.
    pub range: f64,
    /// Who is moving.
    pub unit: Unit<'static>,
    /// Whether it pays for turns, so that its steps depend on its heading.
    pub has_turn_cost: bool,
    /// When to give up.
    pub budget: Budget,
}

/// A field that has been computed. It copies nothing out of the engine until it is asked to.
#[derive(Clone, Debug)]
pub struct Flow {
    /// The engine's own.
    pub field: gridwise_path::Field,
    sources: Vec<Cell>,
    toward: bool,
    headings: Vec<(Dir, String)>,
    cell_count: usize,
}

impl Field {
    /// Computes it on `ground`.
    pub fn run(&self, ground: &Ground, context: &Context) -> Result<FieldTable> {
        let toward = self.from.is_empty();
        if toward == (self.to.is_empty() && self.to_value.is_empty()) {
            return Err(Error::new("a field needs either `from` or `to`"));
        }
        let question = FieldQuestion {
            sources: ground.cells(if toward { &self.to } else { &self.from }, &self.to_value)?,
            toward,
            range: self.range.unwrap_or(f64::INFINITY),
            unit: self.unit.read(ground, context)?,
            has_turn_cost: self.unit.turn_cost > 0.0,
            budget: self.effort.within(context),
        };
        let watch = Stopwatch::start();
        let flow = ground.field(question, || Ok::<_, Error>(()))?;
        let seconds = Some(watch.elapsed().as_secs_f64());
        Ok(FieldTable { seconds, ..flow.table() })
    }
}

impl Ground {
    /// Computes a field, on this thread. A long one calls `pause` now and then, and ends if that fails.
    pub fn field<E: From<Error>>(
        &self,
        question: FieldQuestion,
        mut pause: impl FnMut() -> Result<(), E>,
    ) -> Result<Flow, E> {
        let FieldQuestion { sources, toward, range, unit, has_turn_cost, budget } = question;
        let cells = sources.iter().copied();
        let query = if toward { FieldQuery::toward(cells) } else { FieldQuery::outward(cells) };
        let query = query.range(range).unit(&unit).budget(budget);
        let mut field = gridwise_path::Field::default();
        while !field.advance(&self.paths, &query, SLICE).map_err(|error| self.blame(error))? {
            pause()?;
        }
        let topology = self.paths.topology();
        let mut headings = Vec::new();
        if has_turn_cost {
            headings.extend(topology.dirs().map(|dir| (dir, topology.dir_name(dir).to_owned())));
        }
        Ok(Flow { field, sources, toward, headings, cell_count: self.cell_count() })
    }
}

impl Flow {
    /// All of its costs and steps, as plain values.
    pub fn table(&self) -> FieldTable {
        FieldTable {
            status: self.field.status(),
            first: self.steps(None),
            facing: self
                .headings
                .iter()
                .map(|(dir, name)| (name.clone(), self.steps(Some(*dir))))
                .collect(),
            sources: self.sources.clone(),
            toward: self.toward,
            seconds: None,
        }
    }

    fn steps(&self, heading: Option<Dir>) -> Steps {
        let mut steps = Steps { costs: Vec::new(), next: Vec::new(), heading: Vec::new() };
        for index in 0..self.cell_count {
            let pose = Pose::new(Cell::new(index)).facing(heading);
            steps.costs.push(self.field.cost(pose).unwrap_or(f64::INFINITY));
            let after = self.field.step(pose).unwrap_or(Pose::new(pose.cell));
            steps.next.push(after.cell);
            steps.heading.push(after.heading.filter(|_| !self.headings.is_empty()));
        }
        steps
    }
}
