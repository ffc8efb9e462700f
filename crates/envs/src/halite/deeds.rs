//! What each ship did in a turn, worked out from the ships before it and its events.

use gridwise_grid::Point;
use gridwise_halite::{Action, Direction, Event, PlayerId, Ship};
use serde::{Deserialize, Serialize};

use super::{REWARD_UNIT, Table};

/// One ship's part in a turn. Its cargo changed by `mined - burned - banked - lost`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deed {
    /// The ship before the turn.
    pub ship: Ship,
    /// What it really did.
    pub action: Action,
    /// The cell on which that ended.
    pub destination: Point,
    /// The cargo that it gained, with any bonus.
    pub mined: u32,
    /// What it paid to move.
    pub burned: u32,
    /// The cargo that went to its player's bank: by unloading, building, or sinking at home.
    pub banked: u32,
    /// The cargo that it sank with anywhere else, or still had when the game ended.
    pub lost: u32,
    /// Whether it sank.
    pub sunk: bool,
    /// The number of other players' ships that sank with it.
    pub rammed: u32,
    /// Their cargo.
    pub rammed_cargo: u32,
}

impl Deed {
    /// The change in its cargo and what it banked, in thousands. Over its life that is all it banked.
    pub fn reward(&self) -> f64 {
        (f64::from(self.mined) - f64::from(self.burned) - f64::from(self.lost)) / REWARD_UNIT
    }

    /// Those of a seat's ships by ascending id, as far as its commands tell them.
    pub(super) fn planned(table: &Table, seat: PlayerId) -> Vec<Self> {
        let (state, commands) = (table.state(), table.commands(seat));
        let plan = |(ship, action): (&Ship, Action)| Self {
            ship: *ship,
            action,
            destination: match action {
                Action::Move(way) => state.torus().step(ship.position, way),
                Action::Build => ship.position,
            },
            burned: match action {
                Action::Move(Direction::Stay) | Action::Build => 0,
                Action::Move(_) => state.move_cost(ship),
            },
            mined: 0,
            banked: 0,
            lost: 0,
            sunk: false,
            rammed: 0,
            rammed_cargo: 0,
        };
        state.player(seat).ships().iter().zip(state.actions(seat, commands)).map(plan).collect()
    }

    /// Fills in the rest, once the turn has been played.
    pub(super) fn settle(deeds: &mut [Self], table: &Table) {
        let (state, events) = (table.state(), table.game().events());
        for event in events {
            let (Event::Built(ship) | Event::Unloaded(ship) | Event::Wrecked(ship)) = event else {
                continue;
            };
            let Ok(index) = deeds.binary_search_by_key(&ship.id, |deed| deed.ship.id) else {
                continue;
            };
            let deed = &mut deeds[index];
            match state.structure_at(ship.position) == Some(ship.owner) {
                true => deed.banked += ship.cargo,
                false => deed.lost += ship.cargo,
            }
            if let Event::Wrecked(_) = event {
                deed.sink(ship, events);
            }
        }
        let is_over = table.is_over();
        for deed in deeds {
            let aboard = state.ship(deed.ship.id).map_or(0, |ship| ship.cargo);
            deed.mined = aboard + deed.burned + deed.banked + deed.lost - deed.ship.cargo;
            deed.lost += if is_over { aboard } else { 0 };
        }
    }

    fn sink(&mut self, wreck: &Ship, events: &[Event]) {
        self.sunk = true;
        for event in events {
            if let Event::Wrecked(other) = event
                && other.position == wreck.position
                && other.owner != wreck.owner
            {
                self.rammed += 1;
                self.rammed_cargo += other.cargo;
            }
        }
    }
}
