//! Where an enemy ship will move, as far as its cargo and the cells around it tell.

use super::board::STAY;
use super::survey::Survey;
use crate::Ship;

/// The chance of each move of an enemy ship: a full one heads home, and another stays on a cell
/// that is rich for its neighbourhood, or else leans toward the richer neighbours.
pub(super) fn forecast(survey: &Survey, ship: &Ship) -> [f32; 5] {
    let Survey { state, board, tuning, .. } = *survey;
    if !state.can_move(ship) {
        return [0.0, 0.0, 0.0, 0.0, 1.0];
    }
    let cells = board.moves(survey.cell(ship));
    let structures = state.player(ship.owner).structures();
    let home = structures.min_by_key(|&home| board.torus.distance(ship.position, home));
    let home = home.unwrap_or(ship.position);
    let late = board.torus.distance(ship.position, home) + 5 >= state.turns_left();
    let mut weights = [0.1; 5];
    if survey.room(ship) < survey.capacity * 0.08 || (late && ship.cargo > 0) {
        board.torus.toward(ship.position, home).for_each(|way| weights[way as usize] = 1.0);
        weights[STAY] = 0.2;
    } else {
        weights = cells.map(|cell| survey.halite[cell] + 10.0);
        weights[STAY] = survey.halite[cells[STAY]] * tuning.lingering + 1.0;
        weights = weights.map(|weight| weight * weight);
    }
    let total: f32 = weights.iter().sum();
    weights.map(|weight| weight / total)
}
