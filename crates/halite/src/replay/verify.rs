//! Plays a replay's commands again, and compares all that follows from them.

use std::fmt::{self, Debug};
use std::time::Duration;

use gridwise_grid::Stopwatch;

use super::{Frame, Incident, Replay};
use crate::game::Quirks;
use crate::{Command, Error, Event, Game, Offence, Ship, State, Statistics, generator};

/// How a replay compares with the engine's own play of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The first difference, if there is one.
    pub difference: Option<Difference>,
    /// The time spent in the engine's turns, without the comparing.
    pub step_time: Duration,
}

/// A place where a replay and the engine disagree.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The turn; 0 for the start, and one past the last for the end.
    pub turn: u32,
    /// What differs, with both values.
    pub description: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "turn {}: {}", self.turn, self.description)
    }
}

type Comparison = Result<(), String>;

impl Replay {
    /// Generates the map from the seed, plays the recorded commands by the rules of the replay's
    /// engine version, and compares every frame, the ranks and the statistics.
    ///
    /// The order in which one turn's new ships get their ids is taken from the replay, since it
    /// varied between builds of the official engine.
    pub fn verify(&self) -> Result<Verdict, Error> {
        let start = self.state(1)?;
        let quirks = Quirks::of(&self.engine_version);
        let mut step_time = Duration::ZERO;
        let at = |turn| move |description| Difference { turn, description };
        let compared = self.compare_start(&start).map_err(at(0)).and_then(|()| {
            let mut game = Game::with_quirks(start, quirks);
            for (turn, frame) in (1..=self.turns()).zip(&self.frames[1..]) {
                compare_turn(&mut game, frame, &mut step_time).map_err(at(turn))?;
            }
            self.compare_end(&game, quirks).map_err(at(self.turns() + 1))
        });
        Ok(Verdict { difference: compared.err(), step_time })
    }

    fn compare_start(&self, start: &State) -> Comparison {
        // A game that began from a position of its own lists that position's cells in frame 0.
        let own_position = !self.frames[0].cells.is_empty();
        let map =
            match generator::generate(self.seed, start.size(), self.map_players, &self.constants) {
                Ok(map) => map,
                Err(_) if own_position => return Ok(()),
                Err(error) => return Err(error.to_string()),
            };
        for ((point, recorded), played) in self.halite.iter().zip(map.halite.values()) {
            same(format_args!("the halite at {point}"), recorded, played)?;
        }
        if own_position || map.starts(start) {
            return Ok(());
        }
        Err("the shipyards, banks or ships are not those of a new game".to_owned())
    }

    fn compare_end(&self, game: &Game, quirks: Quirks) -> Comparison {
        if !game.is_over() {
            return Err("the replay ends, but the game goes on".to_owned());
        }
        let last = self.frames.last().expect("there was a first state");
        compare_ships(game, last)?;
        compare_banks(last, &Frame::banks_of(game))?;
        let played = game.statistics();
        same("the number of players with statistics", self.statistics.len(), played.len())?;
        for (player, (recorded, played)) in self.statistics.iter().zip(played).enumerate() {
            let [recorded, played] =
                [recorded.clone(), played].map(|each| format!("{:#?}", comparable(each, quirks)));
            // Printed, the statistics have a line for each figure, with its name.
            for (recorded, played) in recorded.lines().zip(played.lines()) {
                let figure = |line| str::trim_matches(line, [' ', ',']);
                same(
                    format_args!("a statistic of player {player}"),
                    figure(recorded),
                    figure(played),
                )?;
            }
        }
        Ok(())
    }
}

fn compare_turn(game: &mut Game, frame: &Frame, step_time: &mut Duration) -> Comparison {
    if game.is_over() {
        return Err("the game is over, but the replay goes on".to_owned());
    }
    compare_ships(game, frame)?;
    let mut commands: Vec<&[Command]> = Vec::new();
    for player in 0..game.state().players.len() {
        let sent = frame.commands.get(player).and_then(Option::as_deref);
        match sent {
            None => game.forfeit(player),
            Some(_) if game.is_eliminated(player) => {
                return Err(format!("player {player} has commands, but is eliminated"));
            }
            Some(_) => {}
        }
        commands.push(sent.unwrap_or_default());
    }
    game.spawn_first(frame.incidents.iter().filter_map(|incident| match incident {
        Incident::Spawn { owner, .. } => Some(*owner),
        _ => None,
    }));

    let clock = Stopwatch::start();
    game.step(&commands);
    *step_time += clock.elapsed();

    for event in game.events() {
        if let Event::Eliminated(player, offence) = event
            && *offence != Offence::Forfeit
        {
            return Err(format!("the engine eliminates player {player}, as {offence}"));
        }
    }
    compare_outcome(frame, Frame::outcome_of(game))
}

fn compare_outcome(recorded: &Frame, played: Frame) -> Comparison {
    same_items("an event", described(&recorded.incidents), described(&played.incidents))?;
    // A turn without players lists the previous cells or none, by a cause that is not recorded.
    if recorded.commands.iter().any(Option::is_some) || !recorded.cells.is_empty() {
        let cells = |frame: &Frame| {
            frame.cells.iter().map(|&(at, halite)| Cell(at.y, at.x, halite)).collect()
        };
        same_items("a touched cell", cells(recorded), cells(&played))?;
    }
    compare_banks(recorded, &played)
}

fn compare_ships(game: &Game, frame: &Frame) -> Comparison {
    let describe = |ship: &Ship| {
        let Ship { id, owner, position, cargo, inspired } = ship;
        let mood = if *inspired { ", inspired" } else { "" };
        format!("ship {id} of player {owner} at {position} with {cargo}{mood}")
    };
    if game.state().ships().eq(&frame.ships) {
        return Ok(());
    }
    let played = game.state().ships().map(describe).collect();
    same_items("a ship", frame.ships.iter().map(describe).collect(), played)
}

fn compare_banks(recorded: &Frame, played: &Frame) -> Comparison {
    same("the list of banks", &recorded.banks, &played.banks)?;
    same("the list of deposits", &recorded.deposited, &played.deposited)
}

fn described(incidents: &[Incident]) -> Vec<String> {
    let describe = |incident: &Incident| match incident.clone() {
        Incident::Construct { ship, owner, position } => {
            format!("ship {ship} of player {owner} builds at {position}")
        }
        Incident::Spawn { ship, owner, position, cargo } => {
            format!("ship {ship} of player {owner} spawns at {position} with {cargo}")
        }
        Incident::Shipwreck { mut ships, position } => {
            ships.sort_unstable();
            format!("ships {ships:?} sink at {position}")
        }
    };
    incidents.iter().map(describe).collect()
}

/// The statistics in a fixed order, without those that the replay's engine did not keep.
fn comparable(mut statistics: Statistics, quirks: Quirks) -> Statistics {
    statistics.deliveries.sort_by_key(|(position, _)| (position.y, position.x));
    if !quirks.fewer_statistics {
        return statistics;
    }
    Statistics {
        ships_spawned: 0,
        last_spawn_turn: 0,
        ships_peak: 0,
        dropoff_collisions: 0,
        dropped: 0,
        carried_at_end: 0,
        ..statistics
    }
}

/// A row, a column and the halite there.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Cell(i32, i32, u32);

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{} holding {}", self.1, self.0, self.2)
    }
}

fn same<T: PartialEq + Debug>(what: impl fmt::Display, recorded: T, played: T) -> Comparison {
    if recorded == played {
        return Ok(());
    }
    Err(format!("{what} is {recorded:?} in the replay, but {played:?} in the engine"))
}

/// Compares two lists whose order means nothing.
fn same_items<T: Ord + fmt::Display>(
    what: &str,
    mut recorded: Vec<T>,
    mut played: Vec<T>,
) -> Comparison {
    recorded.sort_unstable();
    played.sort_unstable();
    let common = recorded.iter().zip(&played).take_while(|(one, other)| one == other).count();
    let next =
        |items: &[T]| items.get(common).map_or("no more".to_owned(), |item| format!("\"{item}\""));
    if recorded == played {
        return Ok(());
    }
    Err(format!("{what} differs: the replay has {}, the engine {}", next(&recorded), next(&played)))
}
