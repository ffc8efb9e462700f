//! A field that is kept, and follows the edits of its ground.

use gridwise_grid::{Budget, Cell, GaveUp, Topology};
use gridwise_path::{Field, FieldQuery, Pose, Status, Unit};

use super::field::check_initial;
use super::{FieldQuestion, FieldTable, Ground, SLICE, Sources, Steps, UnitOptions};
use crate::{Error, Result};

/// A field and its question. It copies nothing out of the engine until it is asked to.
#[derive(Clone, Debug)]
pub struct Flow {
    /// The engine's own.
    pub field: Field,
    question: FieldQuestion,
    pub(crate) query: FieldQuery<'static>,
    /// The ways of being under way that make a difference, each with its name. Their cells do not count.
    headings: Vec<(String, Pose)>,
    is_paused: bool,
}

impl Flow {
    /// A field for the `unit` that `options` describe, with no cells until it is refreshed.
    pub fn new(
        question: FieldQuestion,
        unit: &Unit<'static>,
        options: &UnitOptions,
        ground: &Ground,
    ) -> Result<Self> {
        let cells = question.cells.iter().copied();
        let mut query = match question.sources {
            Sources::Goals => FieldQuery::toward(cells),
            Sources::Starts => FieldQuery::outward(cells),
            Sources::Threats => FieldQuery::flee(cells),
        };
        if let Some(initial) = &question.initial {
            check_initial(initial, question.cells.len())?;
            query = query.values(initial.iter().copied());
        }
        if let Some(daring) = question.daring {
            if question.sources != Sources::Threats {
                return Err(Error::new("nothing is fled from").hint("leave out", ["daring"]));
            }
            query = query.daring(daring);
        }
        let (query, headings) = (query.range(question.range).unit(unit), headings(options, ground));
        Ok(Self { field: Field::default(), question, query, headings, is_paused: false })
    }

    /// Brings it up to date on this thread, or goes on from where the last budget ran out. Long work
    /// calls `pause` now and then, and stops if that fails.
    pub fn refresh<E: From<Error>>(
        &mut self,
        ground: &Ground,
        budget: Budget,
        mut pause: impl FnMut() -> Result<(), E>,
    ) -> Result<(), E> {
        let query = self.query.clone().budget(budget);
        self.is_paused = true;
        while !self.field.advance(&ground.paths, &query, SLICE).map_err(|it| ground.blame(it))? {
            pause()?;
        }
        self.is_paused = false;
        Ok(())
    }

    /// How the last refresh ended.
    pub fn status(&self) -> Status {
        if self.is_paused { Status::GaveUp(GaveUp::Cancelled) } else { self.field.status() }
    }

    /// All of its costs and steps, as plain values.
    pub fn table(&self) -> FieldTable {
        let facing = self.headings.iter().map(|(name, pose)| (name.clone(), self.steps(*pose)));
        FieldTable {
            status: self.status(),
            first: self.steps(Pose::new(Cell::new(0))),
            facing: facing.collect(),
            sources: self.question.sources,
            source_cells: self.question.cells.clone(),
            seconds: None,
        }
    }

    fn steps(&self, mut pose: Pose) -> Steps {
        let mut steps = Steps { costs: Vec::new(), next: Vec::new(), heading: Vec::new() };
        for index in 0..self.field.costs().len() {
            pose.cell = Cell::new(index);
            let after = self.field.step(pose).unwrap_or(Pose::new(pose.cell));
            let is_alike = |(_, it): &(_, Pose)| {
                it.odd_diagonals == after.odd_diagonals && it.heading == after.heading
            };
            // Without a turn cost, no direction is listed.
            let is_enough = |(_, it): &(_, Pose)| {
                it.odd_diagonals == after.odd_diagonals && it.heading.is_none()
            };
            let heading = self.headings.iter().position(is_alike);
            let heading = heading.or_else(|| self.headings.iter().position(is_enough));
            steps.costs.push(self.field.cost(pose).unwrap_or(f64::INFINITY));
            steps.next.push(after.cell);
            steps.heading.push(heading.map(|index| index as u8));
        }
        steps
    }
}

/// Each direction if turns cost, `even` and `odd` if diagonals alternate, and with both, every pair too.
fn headings(unit: &UnitOptions, ground: &Ground) -> Vec<(String, Pose)> {
    let (topology, any) = (ground.paths.topology(), Pose::new(Cell::new(0)));
    let mut headings = Vec::new();
    if unit.turn_cost > 0.0 {
        headings
            .extend(topology.dirs().map(|dir| (topology.dir_name(dir).into(), any.facing(dir))));
    }
    if !unit.alternating_diagonals {
        return headings;
    }
    headings.push((String::new(), any));
    let mut pairs = Vec::new();
    for (name, mut pose) in headings {
        for (parity, is_odd) in [("even", false), ("odd", true)] {
            pose.odd_diagonals = Some(is_odd);
            pairs.push((format!("{name} {parity}").trim_start().to_owned(), pose));
        }
    }
    pairs
}
