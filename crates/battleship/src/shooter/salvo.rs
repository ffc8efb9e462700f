//! Several shots chosen before any is answered.

use gridwise_grid::Rng;

use super::Shooter;
use crate::{Answer, Error, Position, Shot, Solver, Square};

/// Aims each shot as if those before it had missed, or had hit where they cannot miss.
pub(super) fn one_by_one<S: Shooter + ?Sized>(
    shooter: &mut S,
    position: &Position,
    shots: usize,
    rng: &mut Rng,
) -> Result<Vec<Square>, Error> {
    let mut squares = vec![shooter.aim(position, rng)?];
    if shots == 1 {
        return Ok(squares);
    }
    let mut supposed = position.clone();
    while squares.len() < shots && suppose(&mut supposed, squares[squares.len() - 1])? {
        squares.push(shooter.aim(&supposed, rng)?);
    }
    // The fleet is sure to be sunk by then.
    let spare = position.unknown().squares().filter(|square| !squares.contains(square));
    let spare: Vec<Square> = spare.take(shots.saturating_sub(squares.len())).collect();
    Ok([squares, spare].concat())
}

/// Records the least lucky answer that is possible, and says whether the game would go on.
fn suppose(position: &mut Position, square: Square) -> Result<bool, Error> {
    let rules = position.rules();
    let hits = [false, true]
        .map(|sinks| rules.lengths().into_iter().map(move |length| rules.answer(length, sinks)));
    let mut answers: Vec<Answer> =
        [Answer::Miss].into_iter().chain(hits.into_iter().flatten()).collect();
    answers.dedup();
    for answer in answers {
        position.record(Shot { square, answer })?;
        if Solver::new().is_possible(position)? {
            return Ok(!position.is_over());
        }
        position.undo();
    }
    Err(Error::Impossible)
}
