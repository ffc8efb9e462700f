//! From the engine's replay to the file's JSON.

use std::collections::BTreeMap;

use gridwise_halite::replay::{Frame, Incident, Seat};
use gridwise_halite::{Command, PlayerId, Replay, Ship, default_side};

use super::schema::{self, Document, FILE_VERSION, PlayerStatistics};
use crate::constants;

pub(super) fn document(replay: &Replay) -> Document {
    let row = |row: &[u32]| row.iter().map(|&energy| schema::Production { energy }).collect();
    // The first frame has no entry for anyone's ships, and the others have one for everyone's.
    let fleets = |index| if index == 0 { 0 } else { replay.seats.len() };
    Document {
        engine_version: replay.engine_version.clone(),
        constants: constants::to_object(&replay.constants, default_side(replay.seed)),
        file_version: FILE_VERSION,
        full_frames: (replay.frames.iter().enumerate())
            .map(|(index, each)| frame(each, fleets(index)))
            .collect(),
        game_statistics: schema::GameStatistics {
            execution_time: replay.milliseconds,
            map_total_halite: replay.halite.values().iter().copied().map(u64::from).sum(),
            number_turns: replay.turns() + 1,
            player_statistics: replay
                .statistics
                .iter()
                .enumerate()
                .map(PlayerStatistics::new)
                .collect(),
        },
        map_generator_seed: replay.seed,
        number_of_players: replay.map_players,
        players: replay.seats.iter().enumerate().map(player).collect(),
        production_map: schema::ProductionMap {
            grid: replay.halite.rows().map(row).collect(),
            height: replay.halite.size().height(),
            width: replay.halite.size().width(),
        },
    }
}

fn player((player_id, seat): (PlayerId, &Seat)) -> schema::Player {
    let (name, factory_location) = (seat.name.clone(), seat.shipyard.into());
    schema::Player { energy: seat.bank, entities: [], factory_location, name, player_id }
}

fn frame(frame: &Frame, fleets: usize) -> schema::Frame {
    let fleet = |owner| frame.ships.iter().filter(|ship| ship.owner == owner).map(entity).collect();
    let moves = frame.commands.iter().enumerate().filter_map(|(player, commands)| {
        Some((player, commands.as_ref()?.iter().map(command).collect()))
    });
    let by_player = |amounts: &[u64]| BTreeMap::from_iter(amounts.iter().copied().enumerate());
    schema::Frame {
        cells: frame
            .cells
            .iter()
            .map(|&(at, production)| schema::Cell { production, x: at.x, y: at.y })
            .collect(),
        deposited: by_player(&frame.deposited),
        energy: by_player(&frame.banks),
        entities: (0..fleets).map(|owner| (owner, fleet(owner))).collect(),
        events: frame.incidents.iter().cloned().map(event).collect(),
        moves: moves.collect(),
    }
}

fn entity(ship: &Ship) -> (u32, schema::Entity) {
    let (x, y) = (ship.position.x, ship.position.y);
    (ship.id, schema::Entity { energy: ship.cargo, is_inspired: ship.inspired, x, y })
}

fn command(command: &Command) -> schema::Move {
    let (letter, id, direction) = match *command {
        Command::Spawn => ('g', None, None),
        Command::Move(id, direction) => ('m', Some(id), Some(direction.letter())),
        Command::Build(id) => ('c', Some(id), None),
    };
    schema::Move { direction, id, letter }
}

fn event(incident: Incident) -> schema::Event {
    match incident {
        Incident::Construct { ship, owner, position } => {
            schema::Event::Construct { id: ship, location: position.into(), owner_id: owner }
        }
        Incident::Shipwreck { ships, position } => {
            schema::Event::Shipwreck { location: position.into(), ships }
        }
        Incident::Spawn { ship, owner, position, cargo } => schema::Event::Spawn {
            energy: cargo,
            id: ship,
            location: position.into(),
            owner_id: owner,
        },
    }
}
