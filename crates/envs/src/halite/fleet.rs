//! Which entry of an agent's observation and action belongs to which of its ships.

use gridwise_grid::Size;
use gridwise_halite::{Event, PlayerId, Ship, ShipId, State};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Fleet {
    /// A ship keeps its slot for life, and a new one takes the first that is free.
    Slots(Vec<Option<ShipId>>),
    /// A ship has the entry of the cell that it is on, in a frame of this size.
    Cells(Size),
}

impl Fleet {
    /// A fleet with `count` slots, of which the first hold `ships`.
    pub(super) fn slots(count: usize, ships: &[Ship]) -> Self {
        Self::Slots((0..count).map(|slot| ships.get(slot).map(|ship| ship.id)).collect())
    }

    /// The number of entries.
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Slots(slots) => slots.len(),
            Self::Cells(frame) => frame.area(),
        }
    }

    /// Whether the two have the same entries.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Slots(own), Self::Slots(others)) => own.len() == others.len(),
            (Self::Cells(own), Self::Cells(others)) => own == others,
            _ => false,
        }
    }

    /// The ship of each entry.
    pub(super) fn ships<'a>(
        &self,
        state: &'a State,
        owner: PlayerId,
    ) -> impl Iterator<Item = Option<&'a Ship>> + Clone {
        let ships = state.player(owner).ships();
        (0..self.len()).map(move |entry| match self {
            Self::Slots(slots) => {
                let id = slots[entry]?;
                ships.binary_search_by_key(&id, |ship| ship.id).ok().map(|at| &ships[at])
            }
            Self::Cells(frame) => {
                let (x, y) = (entry % frame.width() as usize, entry / frame.width() as usize);
                state.ship_at((x as i32, y as i32)).filter(|ship| ship.owner == owner)
            }
        })
    }

    /// The entry of one of its ships.
    pub(super) fn entry(&self, ship: &Ship) -> Option<usize> {
        match self {
            Self::Slots(slots) => slots.iter().position(|&slot| slot == Some(ship.id)),
            Self::Cells(frame) => frame.cell(ship.position).map(|cell| cell.index()),
        }
    }

    /// Follows the ships that came and went in a turn.
    pub(super) fn track(&mut self, owner: PlayerId, events: &[Event]) {
        let Self::Slots(slots) = self else { return };
        for event in events {
            let (old, new) = match *event {
                Event::Spawned(ship) if ship.owner == owner => (None, Some(ship.id)),
                Event::Wrecked(ship) | Event::Built(ship) => (Some(ship.id), None),
                _ => continue,
            };
            if let Some(slot) = slots.iter_mut().find(|slot| **slot == old) {
                *slot = new;
            }
        }
    }
}
