//! The phases of a turn, in the order in which they happen.

use std::hint::select_unpredictable;

use gridwise_grid::Point;

use crate::state::Occupant;
use crate::{Direction, Dropoff, Event, Game, PlayerId, Ship, State, Warning};

impl Game {
    /// Turns ships into dropoffs. The highest player gets the lowest dropoff ids.
    pub(super) fn build(&mut self) {
        for owner in (0..self.orders.len()).rev() {
            for builder in 0..self.orders[owner].builders.len() {
                let id = self.orders[owner].builders[builder];
                let index = self.state.players[owner].index_of(id).expect("the order was checked");
                let ship = self.remove_ship(owner, index);
                self.found_dropoff(ship);
            }
        }
    }

    fn found_dropoff(&mut self, ship: Ship) {
        let Ship { owner, position, .. } = ship;
        let halite = u64::from(std::mem::take(&mut self.state.halite[position]));
        self.state.total_halite -= halite;
        self.state.structures[position] = Some(owner as u8);
        self.state.players[owner].dropoffs.push(Dropoff { id: self.next_dropoff, position });
        self.next_dropoff += 1;
        self.scorecards[owner].deliveries.push((position, 0));
        self.mark_structure(owner, position);
        self.deliver(owner, position, halite + u64::from(ship.cargo));
        self.state.players[owner].bank -= u64::from(self.state.constants.dropoff_cost);
        self.touched.push(position);
        self.events.push(Event::Built(ship));
    }

    /// Moves every ship that can pay, all at once, and notes the cells on which several arrive.
    pub(super) fn sail(&mut self) {
        let torus = self.state.torus();
        let State { constants, halite, players, occupants, .. } = &mut self.state;
        let (halite, occupants) = (halite.values(), occupants.values_mut());
        for (player, orders) in players.iter_mut().zip(&mut self.orders) {
            for (ship, course) in player.ships.iter_mut().zip(&mut orders.courses) {
                let cell = torus.index(ship.position);
                occupants[cell] = Occupant::EMPTY;
                // Whether a ship moves is a coin toss to the processor, so it is no branch.
                let fare = constants.move_cost(halite[cell], ship.inspired);
                let cost = select_unpredictable(*course == Direction::Stay, 0, fare);
                if cost > ship.cargo {
                    let warning = Warning::CannotPay { ship: ship.id, cargo: ship.cargo, cost };
                    self.events.push(Event::Warned(ship.owner, warning));
                    *course = Direction::Stay;
                    continue;
                }
                ship.cargo -= cost;
                ship.position = torus.step(ship.position, *course);
            }
        }
        for (owner, player) in players.iter().enumerate() {
            for (index, ship) in player.ships.iter().enumerate() {
                let occupant = &mut occupants[torus.index(ship.position)];
                if *occupant != Occupant::EMPTY {
                    self.crashes.push(ship.position);
                }
                *occupant = Occupant::new(owner, index);
            }
        }
    }

    /// Sinks all ships that share a cell.
    pub(super) fn collide(&mut self) {
        if self.crashes.is_empty() {
            return;
        }
        self.crashes.sort_unstable_by_key(|position| (position.y, position.x));
        self.crashes.dedup();
        while let Some(position) = self.crashes.pop() {
            self.wreck(position);
            self.touched.push(position);
        }
        self.index_ships();
    }

    /// Banks the cargo of each ship that is on a structure of its own.
    pub(super) fn unload(&mut self) {
        for owner in 0..self.scorecards.len() {
            for structure in 0..self.scorecards[owner].deliveries.len() {
                let position = self.scorecards[owner].deliveries[structure].0;
                let Some((visitor, index)) = self.state.occupants[position].ship() else {
                    continue;
                };
                if visitor != owner {
                    continue;
                }
                let ship = &mut self.state.players[owner].ships[index];
                if ship.cargo > 0 {
                    self.events.push(Event::Unloaded(*ship));
                }
                let cargo = std::mem::take(&mut ship.cargo);
                self.deliver(owner, position, cargo.into());
                self.touched.push(position);
            }
        }
        // Only a dropoff of this turn can have been listed twice.
        if self.orders.iter().any(|orders| !orders.builders.is_empty()) {
            self.touched.sort_unstable_by_key(|position| (position.y, position.x));
            self.touched.dedup();
        }
    }

    /// Launches new ships. One that finds its shipyard taken sinks, with the ship that is there.
    pub(super) fn spawn(&mut self) {
        for place in 0..self.spawn_order.len() {
            let owner = self.spawn_order[place];
            if !self.orders[owner].spawns {
                continue;
            }
            let player = &mut self.state.players[owner];
            player.bank -= u64::from(self.state.constants.ship_cost);
            let position = player.shipyard;
            let blocked = self.state.occupants[position] != Occupant::EMPTY;
            if !(blocked && self.quirks.blocked_spawn_is_lost) {
                self.launch(owner, position);
            }
            if blocked {
                self.wreck(position);
                self.index_ships();
            }
        }
    }

    fn launch(&mut self, owner: PlayerId, position: Point) {
        let ship = Ship { id: self.next_ship, owner, position, cargo: 0, inspired: false };
        self.next_ship += 1;
        let fleet = &mut self.state.players[owner].ships;
        self.state.occupants[position] = Occupant::new(owner, fleet.len());
        fleet.push(ship);
        self.orders[owner].courses.push(Direction::Stay);
        self.scorecards[owner].count_spawn(self.state.turn);
        self.events.push(Event::Spawned(ship));
    }

    /// Lets every ship mine that stayed, has room, and is not at home.
    pub(super) fn mine(&mut self) {
        let torus = self.state.torus();
        let State { constants, halite, total_halite, players, structures, .. } = &mut self.state;
        let (halite, structures) = (halite.values_mut(), structures.values());
        for (owner, player) in players.iter_mut().enumerate() {
            let (mut mined, mut gained) = (0, 0);
            for (ship, &course) in player.ships.iter_mut().zip(&self.orders[owner].courses) {
                let cell = torus.index(ship.position);
                if course != Direction::Stay
                    || ship.cargo >= constants.max_cargo
                    || structures[cell] == Some(owner as u8)
                {
                    continue;
                }
                let (taken, gain) = constants.mine(halite[cell], ship.cargo, ship.inspired);
                halite[cell] -= taken;
                ship.cargo += gain;
                mined += u64::from(taken);
                gained += u64::from(gain);
                self.touched.push(ship.position);
            }
            *total_halite -= mined;
            self.scorecards[owner].count_mining(mined, gained - mined);
        }
    }

    /// Sinks every ship on a cell. The occupants are stale until [`Self::index_ships`].
    fn wreck(&mut self, position: Point) {
        let landlord = self.state.structure_at(position);
        let mut spilled = 0;
        for owner in 0..self.scorecards.len() {
            let (mut lost, mut cargo) = (0, 0);
            while let Some(index) =
                self.state.players[owner].ships.iter().position(|ship| ship.position == position)
            {
                let ship = self.remove_ship(owner, index);
                self.events.push(Event::Wrecked(ship));
                (lost, cargo) = (lost + 1, cargo + ship.cargo);
            }
            if lost > 1 {
                self.events.push(Event::Warned(owner, Warning::SelfCollision(position)));
            }
            self.scorecards[owner].count_wreck(lost, cargo, landlord == Some(owner));
            spilled += cargo;
        }
        match landlord {
            Some(owner) => self.deliver(owner, position, spilled.into()),
            None => {
                let cell = &mut self.state.halite[position];
                let spilled = spilled.min(u32::MAX - *cell);
                *cell += spilled;
                self.state.total_halite += u64::from(spilled);
            }
        }
    }

    fn remove_ship(&mut self, owner: PlayerId, index: usize) -> Ship {
        self.orders[owner].courses.remove(index);
        let ship = self.state.players[owner].ships.remove(index);
        self.state.occupants[ship.position] = Occupant::EMPTY;
        ship
    }

    /// Points each ship's cell at it again, after removals have shifted the lists.
    fn index_ships(&mut self) {
        for (owner, player) in self.state.players.iter().enumerate() {
            for (index, ship) in player.ships.iter().enumerate() {
                self.state.occupants[ship.position] = Occupant::new(owner, index);
            }
        }
    }

    fn deliver(&mut self, owner: PlayerId, structure: Point, amount: u64) {
        self.state.players[owner].bank += amount;
        self.scorecards[owner].count_delivery(structure, amount);
    }
}
