//! What the board looks like this turn: where the halite, the inspiration and the fleets are.

use super::Tuning;
use super::board::{Board, Field, least};
use crate::{Player, PlayerId, Ship, State};

/// One player's reading of a state, which every later step works from.
pub(super) struct Survey<'a> {
    pub(super) state: &'a State,
    pub(super) board: &'a Board,
    pub(super) tuning: &'a Tuning,
    pub(super) me: PlayerId,
    pub(super) player: &'a Player,
    pub(super) capacity: f32,
    pub(super) turns_left: f32,
    pub(super) halite: Field,
    /// A cell's halite with the bonus that it is likely to pay a ship that is next to it now.
    pub(super) worth_now: Field,
    /// The same for a ship that comes later, when the enemies will have moved.
    pub(super) worth_later: Field,
    /// The mean of `worth_later` around a cell.
    pub(super) surroundings: Field,
    /// The same over a much wider area.
    pub(super) region: Field,
    /// The distance to the nearest of our structures.
    pub(super) way_home: Field,
    /// The empty holds of our ships around a cell, the nearest counting most.
    pub(super) our_room: Field,
    /// The same for all other players together.
    pub(super) their_room: Field,
}

impl<'a> Survey<'a> {
    pub(super) fn new(
        state: &'a State,
        me: PlayerId,
        board: &'a Board,
        tuning: &'a Tuning,
    ) -> Self {
        let (player, capacity) = (state.player(me), state.constants().max_cargo as f32);
        let halite: Field = state.halite().values().iter().map(|&amount| amount as f32).collect();
        let room = |ours: bool| {
            let mut field = vec![0.0; board.area()];
            for ship in state.ships().filter(|ship| (ship.owner == me) == ours) {
                field[board.cell(ship.position)] = 1.0 - ship.cargo as f32 / capacity;
            }
            board.spread(&field, tuning.control_decay)
        };
        let [worth_now, worth_later] = worths(state, me, board, tuning, &halite);
        Self {
            state,
            board,
            tuning,
            me,
            player,
            capacity,
            turns_left: state.turns_left() as f32,
            halite,
            surroundings: board.blur(&worth_later, tuning.surroundings_decay),
            region: board.blur(&worth_later, tuning.region_decay),
            worth_now,
            worth_later,
            way_home: board.distances(player.structures()),
            our_room: room(true),
            their_room: room(false),
        }
    }

    pub(super) fn enemies(&self) -> impl Iterator<Item = &'a Ship> + use<'a> {
        let me = self.me;
        self.state.ships().filter(move |ship| ship.owner != me)
    }

    pub(super) fn cell(&self, ship: &Ship) -> usize {
        self.board.cell(ship.position)
    }

    /// The halite that `ship` can still take aboard.
    pub(super) fn room(&self, ship: &Ship) -> f32 {
        self.capacity - ship.cargo as f32
    }

    /// What `ship` gains if it stays.
    pub(super) fn gain(&self, ship: &Ship) -> f32 {
        let halite = self.state.halite()[ship.position];
        self.state.constants().mine(halite, ship.cargo, ship.inspired).1 as f32
    }

    /// The share of a cell's halite that leaving it costs.
    pub(super) fn burn_rate(&self) -> f32 {
        1.0 / self.state.constants().move_cost_ratio as f32
    }
}

/// [`Survey::worth_now`] and [`Survey::worth_later`].
fn worths(
    state: &State,
    me: PlayerId,
    board: &Board,
    tuning: &Tuning,
    halite: &[f32],
) -> [Field; 2] {
    let constants = state.constants();
    let (mut enemies, mut in_range) = (vec![0.0; board.area()], vec![0.0; board.area()]);
    for ship in state.ships().filter(|ship| ship.owner != me && constants.inspiration_enabled) {
        enemies[board.cell(ship.position)] = 1.0;
        board.add_diamond(&mut in_range, ship.position, constants.inspiration_radius, 1.0);
    }
    let crowd = board.spread(&enemies, tuning.crowd_decay);
    let needed = constants.inspiration_ship_count.max(1) as f32;
    let bonus = constants.inspired_bonus_multiplier as f32;
    let worth = |sure: f32, likely: f32| {
        let cells = halite.iter().zip(&in_range).zip(&crowd);
        let worth = cells.map(|((halite, &in_range), crowd)| {
            let inspired = if in_range >= needed { sure } else { 0.0 };
            let promise = likely * least(1.0, crowd / (needed * tuning.inspiring_crowd));
            halite * (1.0 + bonus * (inspired + promise))
        });
        worth.collect()
    };
    [
        worth(tuning.inspired_now, tuning.crowded_now),
        worth(tuning.inspired_later, tuning.crowded_later),
    ]
}
