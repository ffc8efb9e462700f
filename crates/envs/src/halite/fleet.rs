//! An agent's ships in fixed slots, and its actions as commands that never break a rule.

use gridwise_halite::{Action, Command, Direction, Event, PlayerId, Ship, ShipId, State};

use crate::HaliteOptions;

/// A ship keeps its slot for life, and a new one takes the first that is free.
#[derive(Clone, Debug)]
pub(super) struct Fleet {
    owner: PlayerId,
    economy: bool,
    slots: Vec<Option<ShipId>>,
}

impl Fleet {
    pub(super) fn new(owner: PlayerId, options: &HaliteOptions) -> Self {
        Self { owner, economy: options.economy, slots: vec![None; options.ships] }
    }

    /// The id of the ship in each slot.
    pub(super) fn ids(&self) -> &[Option<ShipId>] {
        &self.slots
    }

    /// The ship in each slot.
    pub(super) fn ships<'a>(&self, state: &'a State) -> impl Iterator<Item = Option<&'a Ship>> {
        let ships = state.player(self.owner).ships();
        let find = |id| ships.binary_search_by_key(&id, |ship| ship.id).ok().map(|at| &ships[at]);
        self.slots.iter().map(move |slot| slot.and_then(find))
    }

    /// Follows the ships that came and went in a turn.
    pub(super) fn track(&mut self, events: &[Event]) {
        for event in events {
            let (old, new) = match *event {
                Event::Spawned(ship) if ship.owner == self.owner => (None, Some(ship.id)),
                Event::Wrecked(ship) | Event::Built(ship) => (Some(ship.id), None),
                _ => continue,
            };
            if let Some(slot) = self.slots.iter_mut().find(|slot| **slot == old) {
                *slot = new;
            }
        }
    }

    /// Adds the commands for `actions`. The bank pays for a spawn first, then for dropoffs by
    /// slot, and a ship that cannot do as it is told stays.
    pub(super) fn command(&self, state: &State, actions: &[u16], commands: &mut Vec<Command>) {
        let player = state.player(self.owner);
        let mut bank = player.bank();
        if self.economy && actions[self.slots.len()] == 1 && self.can_spawn(state) {
            bank -= u64::from(state.constants().ship_cost);
            commands.push(Command::Spawn);
        }
        let mut shipyard_is_free = true;
        for (ship, &action) in self.ships(state).zip(actions) {
            let Some(ship) = ship else { continue };
            let action = Some(Action::ALL[usize::from(action)])
                .filter(|&action| is_possible(state, ship, action, bank))
                .unwrap_or(Action::Move(Direction::Stay));
            match action {
                Action::Build => bank -= state.build_cost(ship),
                Action::Move(way) => {
                    shipyard_is_free &= state.torus().step(ship.position, way) != player.shipyard();
                }
            }
            commands.push(action.command(ship.id));
        }
        let is_early = state.turn() <= state.turns_left();
        if !self.economy && is_early && shipyard_is_free && self.can_spawn(state) {
            commands.push(Command::Spawn);
        }
    }

    /// Adds whether each action is possible on its own. An empty slot can only stay.
    pub(super) fn mask(&self, state: &State, mask: &mut Vec<bool>) {
        let bank = state.player(self.owner).bank();
        for ship in self.ships(state) {
            let actions = Action::ALL.into_iter().filter(|&it| self.economy || it != Action::Build);
            mask.extend(actions.map(|action| match ship {
                Some(ship) => is_possible(state, ship, action, bank),
                None => action == Action::Move(Direction::Stay),
            }));
        }
        if self.economy {
            mask.extend([true, self.can_spawn(state)]);
        }
    }

    fn can_spawn(&self, state: &State) -> bool {
        let player = state.player(self.owner);
        player.ships().len() < self.slots.len()
            && player.bank() >= state.constants().ship_cost.into()
    }
}

fn is_possible(state: &State, ship: &Ship, action: Action, bank: u64) -> bool {
    match action {
        Action::Move(way) => way == Direction::Stay || state.can_move(ship),
        Action::Build => {
            state.structure_at(ship.position).is_none() && state.build_cost(ship) <= bank
        }
    }
}
