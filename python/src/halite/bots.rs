//! Python functions as bots, and their orders.

use std::collections::HashMap;

use gridwise_api::halite::{Games, Played, Roster};
use gridwise_arena::Entrant;
use gridwise_arena::tournament::Fixture;
use gridwise_formats::{Bundle, Disk};
use gridwise_halite::{self as halite, Action, Bot, Command, Event, Game, PlayerId, ShipId};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use super::state::State;
use crate::callback::Callback;
use crate::error::{Error, Result};
use crate::interrupt::Caller;
use crate::pickle;

/// One player's turn: each ship with the number of its move, and whether to spawn.
#[derive(FromPyObject, IntoPyObject)]
pub(crate) struct Orders(Vec<(ShipId, usize)>, bool);

impl Orders {
    pub(super) fn of(commands: &[Command]) -> Self {
        let moves = commands.iter().filter_map(|&command| match command {
            Command::Spawn => None,
            Command::Move(ship, direction) => Some((ship, Action::Move(direction).index())),
            Command::Build(ship) => Some((ship, Action::Build.index())),
        });
        Self(moves.collect(), commands.contains(&Command::Spawn))
    }

    /// The commands, unless they would get the player eliminated.
    pub(crate) fn commands(&self, state: &halite::State, player: PlayerId) -> Result<Vec<Command>> {
        let command = |&(ship, number): &(ShipId, usize)| match Action::ALL.get(number) {
            Some(action) => Ok(action.command(ship)),
            None => Err(Error::input(format!("there is no move {number}"))),
        };
        state.check_player(player)?;
        let mut lists = vec![Vec::new(); player + 1];
        lists[player] = self.0.iter().map(command).collect::<Result<_>>()?;
        lists[player].extend(self.1.then_some(Command::Spawn));
        // The engine is the one judge of the rules, so the turn is tried on a copy.
        for event in Game::from_state(state.clone()).step(&lists) {
            if let Event::Eliminated(_, offence) = event {
                let turn = state.turn();
                return Err(Error::input(format!(
                    "player {player} broke a rule on turn {turn}: {offence}"
                )));
            }
        }
        Ok(lists.swap_remove(player))
    }
}

/// `gridwise.halite._bots.Cast`: what the bots' names stand for.
#[derive(FromPyObject)]
pub(super) struct Cast {
    /// Each gives the function that plays one seat of one game.
    makers: HashMap<String, Callback>,
    /// The bytes of models that came from another machine.
    models: HashMap<String, PyBackedBytes>,
    /// Takes pickled games and fixtures, and gives an iterator of what a worker makes of them.
    cluster: Option<Callback>,
}

impl Cast {
    pub(super) fn roster<'a>(&'a self, caller: &'a Caller) -> impl Roster {
        PythonRoster(self, caller)
    }
}

struct PythonRoster<'a>(&'a Cast, &'a Caller);

impl Roster for PythonRoster<'_> {
    fn entrant(&self, name: &str) -> gridwise_api::Result<Entrant> {
        let Self(cast, caller) = *self;
        if let Some(maker) = cast.makers.get(name) {
            let (name, function) = (name.to_owned(), maker.call(caller, ()));
            return Ok(Entrant::InProcess(Box::new(Function {
                name,
                function,
                caller: caller.clone(),
            })));
        }
        match cast.models.get(name) {
            Some(model) => Entrant::named(name, &Bundle::new().with(name, &**model)),
            None => Entrant::named(name, &Disk),
        }
    }

    fn play_elsewhere(
        &self,
        games: &Games,
        fixtures: &mut dyn Iterator<Item = Fixture>,
    ) -> Option<Box<dyn Iterator<Item = gridwise_api::Result<Played>> + '_>> {
        let cluster = self.0.cluster.as_ref()?;
        let whole = "plain data can be saved";
        let fixtures: Vec<_> = fixtures.map(|it| pickle::save(&it).expect(whole)).collect();
        let played =
            cluster.call::<Callback, _>(self.1, (pickle::save(games).expect(whole), fixtures));
        let played = played.into_iter().flat_map(|played| played.items::<PyBackedBytes>(self.1));
        Some(Box::new(
            played.map(|bytes| rmp_serde::from_slice(&bytes).map_err(gridwise_api::Error::new)),
        ))
    }
}

/// If Python raises, the work is cancelled, and so the commands that are missing do not matter.
struct Function {
    name: String,
    function: Option<Callback>,
    caller: Caller,
}

impl Bot for Function {
    fn name(&self) -> &str {
        &self.name
    }

    fn play(&mut self, state: &halite::State, me: PlayerId, commands: &mut Vec<Command>) {
        let Some(function) = &self.function else { return };
        let orders: Option<Orders> = function.call(&self.caller, (State(state.clone()), me));
        match orders.map(|orders| orders.commands(state, me)) {
            Some(Ok(given)) => *commands = given,
            Some(Err(error)) => _ = self.caller.run(|_| Err::<(), _>(error.into())),
            None => {}
        }
    }
}
