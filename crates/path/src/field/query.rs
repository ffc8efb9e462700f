use std::sync::Arc;

use gridwise_grid::Budget;

use crate::error::{MAX_COST, not_negative};
use crate::place::Places;
use crate::unit::Traits;
use crate::{Error, Place, Unit};

/// What a [`Field`](crate::Field) measures: the cost from every cell to some goals, or from some starts
/// to every cell. The two differ wherever going there does not cost what coming back does.
#[derive(Clone, Debug)]
pub struct FieldQuery<'a> {
    pub(super) subject: Subject,
    pub(super) unit: Unit<'a>,
    pub(super) budget: Budget,
}

/// All that a field's costs depend on, but for the map.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Subject {
    pub(super) kind: Kind,
    pub(super) sources: Places,
    pub(super) values: Option<Values>,
    pub(super) range: f64,
    pub(super) daring: f64,
    traits: Traits,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Outward,
    Toward,
    Flee,
}

#[derive(Clone, Debug)]
pub(super) struct Values(pub(super) Arc<[f64]>);

impl PartialEq for Values {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl<'a> FieldQuery<'a> {
    /// The cost from each cell to the nearest goal, and the step to take: a flow field.
    pub fn toward(goals: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        Self::new(Kind::Toward, Places::new(goals))
    }

    /// The cost to each cell from the nearest start. With a [`range`](Self::range), where a unit can go.
    pub fn outward(starts: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        Self::new(Kind::Outward, Places::new(starts))
    }

    /// The steps that lead away from threats, and out of dead ends.
    ///
    /// Each cell that a threat can reach is a goal, whose value is the threat's cost to get there
    /// times minus the [`daring`](Self::daring). So costs are 0 or less, and the lowest are the safest.
    pub fn flee(threats: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        Self::new(Kind::Flee, Places::new(threats))
    }

    /// Gives each source, in order, a cost to start from in place of 0. It may be negative.
    /// A lower one draws from further away.
    pub fn values(mut self, values: impl IntoIterator<Item = f64>) -> Self {
        self.subject.values = Some(Values(values.into_iter().collect()));
        self
    }

    /// How much a fleeing unit will walk for each unit of distance that it gains: above 1, and 1.2 by
    /// default. The higher it is, the sooner the unit runs past a threat to get out of a corner.
    pub fn daring(mut self, daring: f64) -> Self {
        self.subject.daring = daring;
        self
    }

    /// Leaves out the cells that cost more than this, or that are further from the threats. The time
    /// taken then depends on the range, not the map.
    pub fn range(mut self, range: f64) -> Self {
        self.subject.range = range;
        self
    }

    /// Who is moving. Its occupied ends are the sources of the field.
    pub fn unit(mut self, unit: &Unit<'a>) -> Self {
        (self.subject.traits, self.unit) = (unit.traits, unit.clone());
        self
    }

    /// When to give up. A unit of work is one expanded node; by default there is no limit.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    fn new(kind: Kind, sources: Places) -> Self {
        let unit = Unit::new();
        let (range, traits) = (f64::INFINITY, unit.traits);
        let subject = Subject { kind, sources, values: None, range, daring: 1.2, traits };
        Self { subject, unit, budget: Budget::new() }
    }
}

impl Subject {
    pub(super) fn validate(&self) -> Result<(), Error> {
        if self.range != f64::INFINITY {
            not_negative("range", self.range)?;
        }
        if !(self.daring > 1.0 && self.daring <= 1e6) {
            let allowed = "above 1 and at most a million";
            return Err(Error::OutOfRange { name: "daring", value: self.daring, allowed });
        }
        if self.traits.facing.is_some() && self.kind != Kind::Outward {
            return Err(Error::Unsupported {
                what: "a starting heading",
                needs: "a field that goes outward: the others give a step for every heading",
            });
        }
        let Some(Values(values)) = &self.values else { return Ok(()) };
        let expected = self.sources.as_slice().len();
        if values.len() != expected {
            return Err(Error::WrongLength { expected, found: values.len() });
        }
        match values.iter().find(|value| !(-MAX_COST..=MAX_COST).contains(*value)) {
            Some(&value) => Err(Error::OutOfRange {
                name: "starting value",
                value,
                allowed: "from -1e100 to 1e100",
            }),
            None => Ok(()),
        }
    }
}
