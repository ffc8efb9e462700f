//! Why a position is impossible, in words and as JSON.

use gridwise_battleship::{Change, Diagnosis, Error, Position, Solver};
use gridwise_render::Figure;
use gridwise_render::battleship::{board, pointing_at, rules_name};
use serde_json::{Value, json};

/// More mends than this are counted and not listed.
const MOST_LISTED: usize = 12;

pub(super) struct Explanation<'a> {
    position: &'a Position,
    diagnosis: Result<Diagnosis, Error>,
}

impl<'a> Explanation<'a> {
    pub(super) fn of(position: &'a Position, solver: &Solver) -> Self {
        Self { position, diagnosis: solver.diagnose(position) }
    }

    /// The board, with the marks in doubt framed.
    pub(super) fn figure(&self) -> Figure {
        let figure = board(self.position, &[])
            .title("No layout fits")
            .caption(rules_name(self.position.rules()));
        let listed = self.mends().iter().take(MOST_LISTED).flatten();
        match self.mends() {
            [] => figure,
            _ => pointing_at(figure, listed.map(|change| change.square()), "in doubt"),
        }
    }

    pub(super) fn text(&self) -> String {
        let mends = self.mends();
        let Some(first) = mends.first() else { return format!("{}.\n", self.reason()) };
        let mut text = match (mends.len(), first.len()) {
            (1, 1) => "This change would make it possible:\n".to_owned(),
            (_, 1) => "Any one of these changes would make it possible:\n".to_owned(),
            (_, size) => {
                format!("At least {size} marks are wrong. Any one line would make it possible:\n")
            }
        };
        for mend in mends.iter().take(MOST_LISTED) {
            text += &format!(
                "  {}\n",
                mend.iter().map(Change::to_string).collect::<Vec<_>>().join(", ")
            );
        }
        if mends.len() > MOST_LISTED {
            text += &format!("  and {} more\n", mends.len() - MOST_LISTED);
        }
        if !self.is_complete() {
            text += "The search stopped at its limit, so there may be others.\n";
        }
        text
    }

    pub(super) fn json(&self) -> Value {
        let mends: Vec<Vec<Value>> =
            self.mends().iter().map(|mend| mend.iter().map(change_json).collect()).collect();
        let cause = match self.diagnosis {
            Ok(Diagnosis::FleetDoesNotFit) => "fleet",
            Ok(_) => "marks",
            Err(_) => "unknown",
        };
        json!({ "cause": cause, "reason": self.reason(), "mends": mends, "complete": self.is_complete() })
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

    fn mends(&self) -> &[Vec<Change>] {
        match &self.diagnosis {
            Ok(Diagnosis::WrongMarks { mends, .. }) => mends,
            _ => &[],
        }
    }

    fn is_complete(&self) -> bool {
        !matches!(self.diagnosis, Err(_) | Ok(Diagnosis::WrongMarks { is_complete: false, .. }))
    }
}

fn change_json(change: &Change) -> Value {
    let square = change.square().to_string();
    match change {
        Change::Mark { from, to, .. } => {
            json!({ "square": square, "from": from.to_string(), "to": to.to_string() })
        }
        Change::Answer { turn, from, to, .. } => {
            json!({ "square": square, "shot": turn, "from": from.to_string(), "to": to.to_string() })
        }
        _ => json!({ "square": square }),
    }
}
