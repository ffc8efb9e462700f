//! Asking for every cell's cost to some goals, or from some starts.

use gridwise_grid::{Cell, Stopwatch};
use gridwise_path::Unit;
use gridwise_render::counted;
use serde::{Deserialize, Serialize};

use super::places::places;
use super::{Ends, FieldTable, Flow, Ground, Place, UnitOptions};
use crate::{Context, Effort, Error, Result};

/// Asks for a flow field toward goals or away from threats, or for distances from starts.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(feature = "clap", command(
    mut_arg("to", |to| to.required_unless_present_any(["from", "flee"])
        .help("Give every cell its cost to this goal, and the step to take. Repeat it for the nearest of several")),
    mut_arg("from", |from| from.required(false).conflicts_with_all(["to", "to_value"])
        .help("Give every cell its cost from this start instead. It can be repeated too")),
))]
#[serde(default, deny_unknown_fields)]
pub struct Field {
    /// Its goals, or else its starts.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub ends: Ends,

    /// A cost to begin with, in place of 0: one for each --to and then each --to-value, or for each
    /// --from. A lower one draws from further away
    #[cfg_attr(feature = "clap", arg(long, value_name = "N,N", value_delimiter = ','))]
    #[cfg_attr(feature = "clap", arg(allow_hyphen_values = true))]
    pub initial: Vec<f64>,

    /// Give every cell the step that leads away from this threat instead. It can be repeated too
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y", allow_hyphen_values = true))]
    #[cfg_attr(feature = "clap", arg(conflicts_with_all = ["to", "to_value", "from"]))]
    #[serde(deserialize_with = "places")]
    pub flee: Vec<Place>,

    /// The higher it is above 1, the sooner a unit runs past a threat to leave a dead end [default: 1.2]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", allow_negative_numbers = true))]
    pub daring: Option<f64>,

    /// Leave out the cells that cost more than this, or are further from the threats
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

/// What the sources of a field are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sources {
    /// Its steps lead to them.
    Goals,
    /// Its costs are those of coming from them.
    Starts,
    /// Its steps lead away from them.
    Threats,
}

/// What a [`Field`] measures, with its cells known.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FieldQuestion {
    /// Where it begins.
    pub cells: Vec<Cell>,
    /// What those are.
    pub sources: Sources,
    /// The cost that each begins with, unless all begin with 0.
    pub initial: Option<Vec<f64>>,
    /// How daring a fleeing unit is, unless it is as daring as usual.
    pub daring: Option<f64>,
    /// The most that a cell may cost, which may be infinity.
    pub range: f64,
}

impl Field {
    /// Computes it on `ground`.
    pub fn run(&self, ground: &Ground, context: &Context) -> Result<FieldTable> {
        let unit = self.unit.read(ground, context)?;
        let (mut flow, watch) = (self.flow(ground, &unit)?, Stopwatch::start());
        flow.refresh(ground, self.effort.within(context), || Ok::<_, Error>(()))?;
        let seconds = Some(watch.elapsed().as_secs_f64());
        Ok(FieldTable { seconds, ..flow.table() })
    }

    /// The field on `ground`, with no cells until it is refreshed.
    pub(crate) fn flow(&self, ground: &Ground, unit: &Unit<'static>) -> Result<Flow> {
        Flow::new(self.question(ground)?, unit, &self.unit, ground)
    }

    fn question(&self, ground: &Ground) -> Result<FieldQuestion> {
        let Ends { from, to, to_value } = &self.ends;
        let (sources, places) = match (self.ends.has_goals(), &from[..], &self.flee[..]) {
            (true, [], []) => (Sources::Goals, to),
            (false, [_, ..], []) => (Sources::Starts, from),
            (false, [], [_, ..]) => (Sources::Threats, &self.flee),
            _ => return Err(Error::new("a field needs either `from` or `to`, or else `flee`")),
        };
        let mut cells = ground.cells(places, &[])?;
        let mut initial = Vec::new();
        if !self.initial.is_empty() {
            check_initial(&self.initial, places.len() + to_value.len())?;
            initial.extend(&self.initial[..places.len()]);
        }
        for (at, value) in to_value.iter().enumerate() {
            cells.extend(ground.cells(&[], std::slice::from_ref(value))?);
            if let Some(&cost) = self.initial.get(places.len() + at) {
                initial.resize(cells.len(), cost);
            }
        }
        Ok(FieldQuestion {
            cells,
            sources,
            initial: (!initial.is_empty()).then_some(initial),
            daring: self.daring,
            range: self.range.unwrap_or(f64::INFINITY),
        })
    }
}

pub(super) fn check_initial(initial: &[f64], sources: usize) -> Result<()> {
    if initial.len() == sources {
        return Ok(());
    }
    let (found, wanted) =
        (counted(initial.len() as u64, "cost"), counted(sources as u64, "source"));
    let error = Error::new(format!("the field has {wanted}, and {found} to begin with"));
    Err(error.hint("give one for each in", ["initial"]))
}
