//! Why a position is impossible.

use gridwise_battleship::{Change, Diagnosis, Position, Solver};
use gridwise_grid::Budget;
use gridwise_render::Figure;
use gridwise_render::battleship::{board, pointing_at, rules_name};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::Result;

/// More mends than this are counted and not listed.
const MOST_LISTED: usize = 12;

/// The diagnosis of an impossible position, for people.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Explanation {
    /// The position.
    pub position: Position,
    /// Or else why the search for the wrong marks stopped.
    diagnosis: Result<Diagnosis, String>,
}

impl Explanation {
    /// Why no layout fits, or `None` if one does. It fails only if even that stays unknown.
    pub fn find(position: &Position, budget: &Budget) -> Result<Option<Self>> {
        let solver = Solver::new().budget(budget.clone());
        Ok((!solver.is_possible(position)?).then(|| Self::of(position, &solver)))
    }

    pub(super) fn of(position: &Position, solver: &Solver) -> Self {
        let diagnosis = solver.diagnose(position).map_err(|error| error.to_string());
        Self { position: position.clone(), diagnosis }
    }

    /// What is at fault: the `fleet` or the `marks`, or `unknown` if the search gave up.
    pub fn cause(&self) -> &'static str {
        match self.diagnosis {
            Ok(Diagnosis::FleetDoesNotFit) => "fleet",
            Ok(_) => "marks",
            Err(_) => "unknown",
        }
    }

    /// Sets of changes, any one of which makes the position possible.
    pub fn mends(&self) -> &[Vec<Change>] {
        match &self.diagnosis {
            Ok(Diagnosis::WrongMarks { mends, .. }) => mends,
            _ => &[],
        }
    }

    /// The board, with the marks in doubt framed.
    pub fn figure(&self) -> Figure {
        let rules = rules_name(self.position.rules());
        let figure = board(&self.position, &[]).title("No layout fits").caption(rules);
        let listed = self.mends().iter().take(MOST_LISTED).flatten();
        match self.mends() {
            [] => figure,
            _ => pointing_at(figure, listed.map(|change| change.square()), "in doubt"),
        }
    }

    /// The mends, a line each, or the reason if there are none.
    pub fn text(&self) -> String {
        let (mends, axes) = (self.mends(), self.position.rules().axes());
        let Some(first) = mends.first() else { return format!("{}.", self.reason()) };
        let mut text = match (mends.len(), first.len()) {
            (1, 1) => "This change would make it possible:".to_owned(),
            (_, 1) => "Any one of these changes would make it possible:".to_owned(),
            (_, size) => {
                format!("At least {size} marks are wrong. Any one line would make it possible:")
            }
        };
        for mend in mends.iter().take(MOST_LISTED) {
            let changes: Vec<String> = mend.iter().map(|change| change.text(axes)).collect();
            text += &format!("\n  {}", changes.join(", "));
        }
        if mends.len() > MOST_LISTED {
            text += &format!("\n  and {} more", mends.len() - MOST_LISTED);
        }
        if !self.is_complete() {
            text += "\nThe search stopped at its limit, so there may be others.";
        }
        text
    }

    /// The cause, the reason, all mends, and whether there are no others as small.
    pub fn json(&self) -> Json {
        let change = |change: &Change| {
            let square = self.position.rules().axes().label(change.square()).to_string();
            match change {
                Change::Mark { from, to, .. } => json!({"square": square, "from": from, "to": to}),
                Change::Answer { turn, from, to, .. } => {
                    json!({"square": square, "shot": turn, "from": from, "to": to})
                }
            }
        };
        let mends = self.mends().iter().map(|mend| Json::from_iter(mend.iter().map(change)));
        json!({
            "cause": self.cause(),
            "reason": self.reason(),
            "mends": Json::from_iter(mends),
            "complete": self.is_complete(),
        })
    }

    fn reason(&self) -> String {
        match &self.diagnosis {
            Ok(Diagnosis::FleetDoesNotFit) => {
                "The fleet cannot fit, even on the empty board".into()
            }
            Ok(_) => "The marks contradict each other".into(),
            Err(error) => format!("The search for the wrong marks {error}"),
        }
    }

    fn is_complete(&self) -> bool {
        !matches!(self.diagnosis, Err(_) | Ok(Diagnosis::WrongMarks { is_complete: false, .. }))
    }
}
