//! From a player's list of commands to one order for each ship, or to its elimination.

use crate::state::Occupant;
use crate::{Command, Direction, Event, Game, Offence, Player, PlayerId, ShipId, State};

/// What a player is doing in the current turn.
#[derive(Clone, Debug, Default)]
pub(super) struct Orders {
    pub(super) forfeits: bool,
    pub(super) spawns: bool,
    /// The ships that become dropoffs, in the order of their commands.
    pub(super) builders: Vec<ShipId>,
    /// Each ship's course, beside the player's ships. After the move, the course that it took.
    pub(super) courses: Vec<Direction>,
    commanded: Vec<bool>,
}

impl Game {
    /// Reads everyone's commands and eliminates offenders. Tells whether anyone sent any line.
    pub(super) fn take_orders(&mut self, commands: &[&[Command]]) -> bool {
        let mut anyone_replied = false;
        for (player, commands) in commands.iter().enumerate().take(self.orders.len()) {
            if self.scorecards[player].eliminated {
                continue;
            }
            let orders = &mut self.orders[player];
            anyone_replied |= !orders.forfeits;
            if let Err(offence) = orders.read(commands, &self.state, player, &mut self.finder) {
                self.eliminate(player, offence);
            }
        }
        anyone_replied
    }

    #[cold]
    fn eliminate(&mut self, player: PlayerId, offence: Offence) {
        for ship in self.state.players[player].ships.drain(..) {
            self.state.occupants[ship.position] = Occupant::EMPTY;
        }
        self.state.players[player].bank = 0;
        self.orders[player].reset(0);
        self.scorecards[player].eliminate();
        self.events.push(Event::Eliminated(player, offence));
    }
}

impl Orders {
    fn reset(&mut self, ships: usize) {
        self.spawns = false;
        self.builders.clear();
        self.courses.clear();
        self.courses.resize(ships, Direction::Stay);
        self.commanded.clear();
        self.commanded.resize(ships, false);
    }

    fn read(
        &mut self,
        commands: &[Command],
        state: &State,
        player: PlayerId,
        finder: &mut ShipFinder,
    ) -> Result<(), Offence> {
        if self.forfeits {
            return Err(Offence::Forfeit);
        }
        let player = &state.players[player];
        self.reset(player.ships.len());
        finder.learn(player);
        let mut claim = |id| {
            let index = finder.find(player, id).ok_or(Offence::NotItsShip(id))?;
            let repeated = std::mem::replace(&mut self.commanded[index], true);
            if repeated { Err(Offence::TwoCommands(id)) } else { Ok(index) }
        };
        let mut cost = 0;
        for &command in commands {
            match command {
                Command::Move(id, direction) => self.courses[claim(id)?] = direction,
                Command::Spawn if self.spawns => return Err(Offence::TwoSpawns),
                Command::Spawn => {
                    self.spawns = true;
                    cost += u64::from(state.constants.ship_cost);
                }
                Command::Build(id) => {
                    let ship = &player.ships[claim(id)?];
                    if state.structure_at(ship.position).is_some() {
                        return Err(Offence::BuildOnStructure(id));
                    }
                    self.builders.push(id);
                    cost += state.build_cost(ship);
                }
            }
        }
        if cost > player.bank {
            Err(Offence::Overspent { cost, bank: player.bank })
        } else {
            Ok(())
        }
    }
}

/// Finds a ship by id in one step. It remembers a place for each value of an id's low bits, so its
/// size is fixed however high the ids run, and it falls back on a search when the place is wrong.
#[derive(Clone, Debug)]
pub(super) struct ShipFinder(Box<[u16; Self::SLOTS]>);

impl ShipFinder {
    const SLOTS: usize = 1024;

    pub(super) fn new() -> Self {
        Self(Box::new([0; Self::SLOTS]))
    }

    fn learn(&mut self, player: &Player) {
        for (index, ship) in player.ships.iter().enumerate() {
            self.0[ship.id as usize % Self::SLOTS] = index as u16;
        }
    }

    #[inline]
    fn find(&self, player: &Player, id: ShipId) -> Option<usize> {
        let guess = usize::from(self.0[id as usize % Self::SLOTS]);
        match player.ships.get(guess) {
            Some(ship) if ship.id == id => Some(guess),
            _ => player.index_of(id),
        }
    }
}
