//! `gridwise battleship advise --plain`: a square out, an answer in.

use anyhow::{Context, Result};
use gridwise_battleship::{Error, Position, Shooter, Shot, Solver};
use gridwise_grid::Rng;
use gridwise_render::battleship::Explanation;

use super::dialogue::read_line;
use crate::output::{Outcome, Output};

/// Plays from `position`, and then new games, until the input ends.
pub(super) fn run(
    mut position: Position,
    shooter: &mut dyn Shooter,
    rng: &mut Rng,
    output: &Output,
) -> Result<Outcome> {
    let (solver, mut line_number) = (Solver::new(), 0);
    loop {
        if !solver.is_possible(&position).or_else(beyond_checking)? {
            let explanation = Explanation::of(&position, &solver).text();
            output.error(format_args!("no layout fits. {}", explanation.trim_end()));
            return Ok(Outcome::No);
        }
        if position.is_over() {
            position = Position::new(position.rules().clone());
        }
        let square = shooter.aim(&position, rng)?;
        output.line(position.rules().axes().label(square))?;
        let answer = loop {
            line_number += 1;
            match read_line()? {
                None => return Ok(Outcome::Answered),
                Some(line) if line.is_empty() => {}
                Some(line) => break line,
            }
        };
        let recorded = answer.parse().and_then(|answer| position.record(Shot { square, answer }));
        recorded.with_context(|| format!("stdin: line {line_number}"))?;
    }
}

/// A position that is too hard to check is given the benefit of the doubt.
pub(super) fn beyond_checking(error: Error) -> Result<bool, Error> {
    if error.is_limit() { Ok(true) } else { Err(error) }
}
