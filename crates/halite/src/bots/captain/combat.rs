//! What meeting an enemy ship is worth, and how likely it is.
//!
//! A wreck sinks both ships and leaves both cargoes on the cell, for the side with more empty
//! holds nearby to pick up. With `q` our chance at that pile:
//!
//! ```text
//! our gain   = q * pile       - our ship   - our cargo
//! their gain = (1 - q) * pile - their ship - their cargo
//! worth      = our gain - rivalry * their gain
//! ```
//!
//! `rivalry` is 1 in a duel. With more players it is small, as a wreck helps those who stay out.

use super::board::{Field, least, most};
use super::survey::Survey;
use crate::{Direction, Ship};

const STAY: usize = Direction::Stay as usize;

pub(super) struct Combat<'a> {
    survey: &'a Survey<'a>,
    ship_worth: f32,
    /// Each enemy ship, with the chance of each of its five moves.
    enemies: Vec<(&'a Ship, [f32; 5])>,
    /// For each cell, the place in `enemies` of the ship on it.
    occupants: Vec<Option<u32>>,
    /// How many enemy ships are expected on each cell after this turn.
    pub(super) presence: Field,
}

impl<'a> Combat<'a> {
    pub(super) fn new(survey: &'a Survey<'a>, ship_worth: f32) -> Self {
        let enemies: Vec<_> = survey.enemies().map(|ship| (ship, forecast(survey, ship))).collect();
        let area = survey.board.area();
        let (mut occupants, mut presence) = (vec![None; area], vec![0.0; area]);
        for (index, (ship, chances)) in (0..).zip(&enemies) {
            occupants[survey.cell(ship)] = Some(index);
            for (cell, chance) in survey.board.moves(survey.cell(ship)).into_iter().zip(chances) {
                presence[cell] += chance;
            }
        }
        let ship_worth = ship_worth * survey.tuning.loss_weight + survey.tuning.loss_floor;
        Self { survey, ship_worth, enemies, occupants, presence }
    }

    /// What `ship` can expect to lose by ending its move on `cell`; negative if a wreck would pay.
    pub(super) fn risk(&self, ship: &Ship, cell: usize) -> f32 {
        if self.presence[cell] == 0.0 {
            return 0.0;
        }
        let (survey, tuning) = (self.survey, self.survey.tuning);
        let (mut threat, mut prize) = (0.0, 0.0);
        for (from, side) in survey.board.moves(cell).into_iter().zip(Direction::ALL) {
            let Some(index) = self.occupants[from] else { continue };
            let (enemy, chances) = self.enemies[index as usize];
            let mut chance = chances[side.opposite() as usize];
            if chance == 0.0 {
                continue;
            }
            let [ours, theirs] = self.wreck(ship, enemy, cell);
            if side != Direction::Stay && cell == survey.cell(ship) {
                chance *= tuning.barging;
            }
            if ours > 0.0 {
                prize = most(prize, chance * ours * tuning.daring);
            } else {
                let malice = tuning.malice * (theirs / survey.capacity).clamp(0.0, 1.0);
                let floor = if side == Direction::Stay { tuning.stubbornness } else { 0.0 };
                threat -= ours * least(1.0, chance * tuning.caution + malice + floor);
            }
        }
        threat - prize
    }

    /// The enemy ships that an empty ship would do well to sink.
    pub(super) fn prey(&self) -> Vec<&'a Ship> {
        let pays = |enemy: &&Ship| {
            self.wreck(&Ship { cargo: 0, ..**enemy }, enemy, self.survey.cell(enemy))[0] > 0.0
        };
        let laden = |enemy: &&Ship| enemy.cargo as f32 >= self.survey.capacity / 4.0;
        self.enemies.iter().map(|&(enemy, _)| enemy).filter(laden).filter(pays).collect()
    }

    /// What a wreck of these two ships on `cell` is worth to us, and to the enemy.
    pub(super) fn wreck(&self, ship: &Ship, enemy: &Ship, cell: usize) -> [f32; 2] {
        let (survey, tuning) = (self.survey, self.survey.tuning);
        let (cargo, their_cargo) = (ship.cargo as f32, enemy.cargo as f32);
        let point = survey.board.point(cell);
        let (share, pile) = match survey.state.structure_at(point) {
            Some(owner) => (f32::from(owner == survey.me), cargo + their_cargo),
            None => {
                let others = |room: &[f32], sunk: &Ship| {
                    let distance = survey.board.torus.distance(sunk.position, point);
                    let weight = (0..distance).fold(1.0, |weight, _| weight * tuning.control_decay);
                    let own = if survey.state.ship_at(sunk.position) == Some(sunk) {
                        weight
                    } else {
                        0.0
                    };
                    most(0.0, room[cell] - own * survey.room(sunk) / survey.capacity)
                };
                let ours = others(&survey.our_room, ship) + tuning.control_doubt;
                let theirs = others(&survey.their_room, enemy) * tuning.control_respect
                    + tuning.control_doubt;
                let in_time = survey.turns_left > survey.way_home[cell] + 4.0;
                let pile = if in_time { (cargo + their_cargo) * tuning.salvage } else { 0.0 };
                (ours * ours / (ours * ours + theirs * theirs), pile)
            }
        };
        let our_gain = share * pile - self.ship_worth - cargo;
        let their_gain = (1.0 - share) * pile - self.ship_worth - their_cargo;
        [our_gain - tuning.rivalry * their_gain, their_gain - tuning.rivalry * our_gain]
    }
}

/// The chance of each move of an enemy ship: a full one heads home, and another stays on a cell
/// that is rich for its neighbourhood, or else leans toward the richer neighbours.
fn forecast(survey: &Survey, ship: &Ship) -> [f32; 5] {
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
