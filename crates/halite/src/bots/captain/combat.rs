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
//! `rivalry` is 1 in a duel. With more players it is less, as a wreck helps those who stay out.

use super::board::{Field, STAY, least, most};
use super::forecast::forecast;
use super::survey::Survey;
use crate::{Direction, Ship};

/// The turns that it takes to pick up the cargo of a wreck.
const SALVAGE_TURNS: f32 = 4.0;

pub(super) struct Combat<'a> {
    survey: &'a Survey<'a>,
    ship_worth: f32,
    /// Each enemy ship, with the chance of each of its five moves.
    enemies: Vec<(&'a Ship, [f32; 5])>,
    /// For each cell, the place in `enemies` of the ship on it.
    occupants: Vec<Option<u32>>,
    /// How many enemy ships are expected on each cell after this turn.
    pub(super) presence: Field,
    /// The bonus of the enemies in range of a cell who are one of our ships short of inspiration.
    uninspired: Field,
    /// The bonus of those who have none to spare.
    barely_inspired: Field,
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
        let [uninspired, barely_inspired] = bonuses_at_stake(survey, &enemies);
        Self { survey, ship_worth, enemies, occupants, presence, uninspired, barely_inspired }
    }

    /// What the enemy's ships make it cost `ship` to end its move on `cell`.
    pub(super) fn cost(&self, ship: &Ship, cell: usize) -> f32 {
        self.risk(ship, cell) + self.gift(ship, cell)
    }

    /// The inspiration that `ship` gives to enemies by moving to `cell`; negative if it takes some.
    fn gift(&self, ship: &Ship, cell: usize) -> f32 {
        let (here, tuning) = (self.survey.cell(ship), self.survey.tuning);
        tuning.gift * most(0.0, self.uninspired[cell] - self.uninspired[here])
            - tuning.denial * most(0.0, self.barely_inspired[here] - self.barely_inspired[cell])
    }

    /// What `ship` can expect to lose by ending its move on `cell`; negative if a wreck would pay.
    fn risk(&self, ship: &Ship, cell: usize) -> f32 {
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

    /// The laden enemy ships that an empty ship would do well to sink.
    pub(super) fn prey(&self) -> Vec<&'a Ship> {
        let pays = |&enemy: &&Ship| {
            let hunter = Ship { cargo: 0, owner: self.survey.me, ..*enemy };
            enemy.cargo as f32 >= self.survey.capacity / 4.0 && self.prize(&hunter, enemy) > 0.0
        };
        self.survey.enemies().filter(pays).collect()
    }

    /// What it is worth to us if `ship` sinks `enemy` where that is now.
    pub(super) fn prize(&self, ship: &Ship, enemy: &Ship) -> f32 {
        self.wreck(ship, enemy, self.survey.cell(enemy))[0]
    }

    /// What a wreck of these two ships on `cell` is worth to us, and to the enemy.
    fn wreck(&self, ship: &Ship, enemy: &Ship, cell: usize) -> [f32; 2] {
        let (survey, tuning) = (self.survey, self.survey.tuning);
        let (cargo, their_cargo) = (ship.cargo as f32, enemy.cargo as f32);
        let (chance, salvage) = match survey.state.structure_at(survey.board.point(cell)) {
            Some(owner) => (f32::from(owner == survey.me), 1.0),
            None if survey.turns_left <= survey.way_home[cell] + SALVAGE_TURNS => (0.0, 0.0),
            None => (self.control(ship, enemy, cell), tuning.salvage),
        };
        let pile = (cargo + their_cargo) * salvage;
        let fleet = |player| survey.state.player(player).ships().len() as f32;
        let (ours, theirs) = (fleet(survey.me), fleet(enemy.owner));
        let their_ship =
            self.ship_worth * (1.0 + tuning.outnumbering * (ours - theirs) / (ours + theirs));
        let our_gain = chance * pile - self.ship_worth - cargo;
        let their_gain = (1.0 - chance) * pile - their_ship - their_cargo;
        [our_gain - tuning.rivalry * their_gain, their_gain - tuning.rivalry * our_gain]
    }

    /// Our chance of picking up what these two ships would leave on `cell`.
    fn control(&self, ship: &Ship, enemy: &Ship, cell: usize) -> f32 {
        let (survey, tuning) = (self.survey, self.survey.tuning);
        let room_without = |room: &[f32], sunk: &Ship| {
            // The hunter that `prey` supposes is not on the board, and so not in the field.
            if survey.state.ship_at(sunk.position) != Some(sunk) {
                return room[cell];
            }
            let distance = survey.board.torus.distance(sunk.position, survey.board.point(cell));
            let weight = (0..distance).fold(1.0, |weight, _| weight * tuning.control_decay);
            most(0.0, room[cell] - weight * survey.room(sunk) / survey.capacity)
        };
        let ours = room_without(&survey.our_room, ship) + tuning.control_doubt;
        let theirs =
            room_without(&survey.their_room, enemy) * tuning.control_respect + tuning.control_doubt;
        ours * ours / (ours * ours + theirs * theirs)
    }
}

/// [`Combat::uninspired`] and [`Combat::barely_inspired`].
fn bonuses_at_stake(survey: &Survey, enemies: &[(&Ship, [f32; 5])]) -> [Field; 2] {
    let (board, constants) = (survey.board, survey.state.constants());
    let mut fields = [vec![0.0; board.area()], vec![0.0; board.area()]];
    let mut ours = vec![0.0; board.area()];
    for ship in survey.player.ships() {
        board.add_diamond(&mut ours, ship.position, constants.inspiration_radius, 1.0);
    }
    for (enemy, chances) in enemies.iter().filter(|_| constants.inspiration_enabled) {
        let spare = ours[survey.cell(enemy)] - constants.inspiration_ship_count as f32;
        if spare == f32::from(enemy.inspired) - 1.0 {
            let halite = survey.state.halite()[enemy.position];
            let [plain, inspired] =
                [false, true].map(|inspired| constants.mine(halite, enemy.cargo, inspired).1);
            let bonus = inspired.saturating_sub(plain) as f32 * chances[STAY];
            board.add_diamond(
                &mut fields[usize::from(enemy.inspired)],
                enemy.position,
                constants.inspiration_radius,
                bonus,
            );
        }
    }
    fields
}
