//! Why a position is impossible, in words and as a picture.

use gridwise_battleship::{Change, Diagnosis, Error, Position, Solver};

use super::{board, pointing_at, rules_name};
use crate::Figure;

/// More mends than this are counted and not listed.
const MOST_LISTED: usize = 12;

/// The diagnosis of an impossible position, for people.
#[derive(Clone, Debug)]
pub struct Explanation<'a> {
    position: &'a Position,
    diagnosis: Result<Diagnosis, Error>,
}

impl<'a> Explanation<'a> {
    /// Diagnoses a position, within the solver's budget.
    pub fn of(position: &'a Position, solver: &Solver) -> Self {
        Self { position, diagnosis: solver.diagnose(position) }
    }

    /// The board, with the marks in doubt framed.
    pub fn figure(&self) -> Figure {
        let figure = board(self.position, &[])
            .title("No layout fits")
            .caption(rules_name(self.position.rules()));
        let listed = self.mends().iter().take(MOST_LISTED).flatten();
        match self.mends() {
            [] => figure,
            _ => pointing_at(figure, listed.map(|change| change.square()), "in doubt"),
        }
    }

    /// The mends, a line each, or the reason if there are none.
    pub fn text(&self) -> String {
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
                mend.iter()
                    .map(|it| it.text(self.position.rules().axes()))
                    .collect::<Vec<_>>()
                    .join(", ")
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

    /// What is at fault: the `fleet` or the `marks`, or `unknown` if the search gave up.
    pub fn cause(&self) -> &'static str {
        match self.diagnosis {
            Ok(Diagnosis::FleetDoesNotFit) => "fleet",
            Ok(_) => "marks",
            Err(_) => "unknown",
        }
    }

    /// The cause as a sentence, without its full stop.
    pub fn reason(&self) -> String {
        match &self.diagnosis {
            Ok(Diagnosis::FleetDoesNotFit) => {
                "The fleet cannot fit, even on the empty board".into()
            }
            Ok(_) => "The marks contradict each other".into(),
            Err(error) => format!("The search for the wrong marks {error}"),
        }
    }

    /// Sets of changes, any one of which makes the position possible.
    pub fn mends(&self) -> &[Vec<Change>] {
        match &self.diagnosis {
            Ok(Diagnosis::WrongMarks { mends, .. }) => mends,
            _ => &[],
        }
    }

    /// Whether there are no other mends as small.
    pub fn is_complete(&self) -> bool {
        !matches!(self.diagnosis, Err(_) | Ok(Diagnosis::WrongMarks { is_complete: false, .. }))
    }
}
