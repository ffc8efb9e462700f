//! From the file's JSON to the engine's replay. This checks the shape; whether a frame describes a
//! possible state is for the engine to say.

use std::collections::BTreeMap;

use gridwise_formats::text::quoted;
use gridwise_formats::{Error, Place, Result};
use gridwise_grid::{Grid, Point};
use gridwise_halite::replay::{ENGINE_VERSION, Frame, Incident, Seat};
use gridwise_halite::{Command, Direction, MAX_PLAYERS, PlayerId, Replay, Ship};

use super::schema::{self, Document, FILE_VERSION, PlayerStatistics, Versions};
use crate::constants;

pub(super) fn replay(json: &[u8]) -> Result<Replay> {
    let within =
        |part: &'static str| move |error: Error| error.at(Place::Part(format!("`{part}`")));
    let mut document = match serde_json::from_slice::<Document>(json) {
        Ok(document) if document.file_version == FILE_VERSION => document,
        Ok(document) => {
            return Err(other_engine(&format!("file version {}", document.file_version)));
        }
        Err(error) => return Err(other_version(json).map_or(error.into(), |it| other_engine(&it))),
    };
    if document.full_frames.len() < 2 {
        return Err(within("full_frames")(Error::new("there must be a first and a last frame")));
    }
    let (count, results) =
        (document.players.len(), &mut document.game_statistics.player_statistics);
    document.players.sort_by_key(|player| player.player_id);
    results.sort_by_key(|player| player.player_id);
    check_ids(document.players.iter().map(|player| player.player_id), count)
        .map_err(within("players"))?;
    check_ids(results.iter().map(|player| player.player_id), count)
        .map_err(within("player_statistics"))?;
    let frames = document.full_frames.into_iter().enumerate().map(|(index, each)| {
        frame(each, count).map_err(|error| error.at(Place::Part(format!("frame {index}"))))
    });
    Ok(Replay {
        engine_version: document.engine_version,
        constants: constants::from_object(&document.constants).map_err(within("GAME_CONSTANTS"))?,
        seed: document.map_generator_seed,
        map_players: document.number_of_players,
        halite: halite(&document.production_map).map_err(within("production_map"))?,
        seats: document.players.into_iter().map(seat).collect(),
        frames: frames.collect::<Result<_>>()?,
        statistics: results.iter().map(PlayerStatistics::read).collect(),
        milliseconds: document.game_statistics.execution_time,
    })
}

/// The version that a file claims, unless that is ours.
fn other_version(json: &[u8]) -> Option<String> {
    match serde_json::from_slice(json).ok()? {
        Versions { file: Some(file), .. } if file != FILE_VERSION => {
            Some(format!("file version {file}"))
        }
        Versions { engine: Some(engine), .. } => {
            (engine != ENGINE_VERSION).then(|| quoted(&engine).to_string())
        }
        Versions { other_season, .. } => {
            Some(quoted(other_season?.to_string().trim_matches('"')).to_string())
        }
    }
}

fn other_engine(version: &str) -> Error {
    Error::new(format!(
        "the replay is of another engine version, {version}: only those in the layout of \
         Halite III's {ENGINE_VERSION} can be read"
    ))
}

fn check_ids(ids: impl Iterator<Item = PlayerId>, count: usize) -> Result<()> {
    if !(1..=MAX_PLAYERS).contains(&count) {
        return Err(Error::new(format!(
            "there are {count} players, but a game has 1 to {MAX_PLAYERS}"
        )));
    }
    match ids.eq(0..count) {
        true => Ok(()),
        false => Err(Error::new(format!(
            "there must be an entry for each player from 0 to {}",
            count - 1
        ))),
    }
}

fn halite(map: &schema::ProductionMap) -> Result<Grid<u32>> {
    let grid = Grid::from_rows(map.grid.iter().map(|row| row.iter().map(|cell| cell.energy)))?;
    let (size, width, height) = (grid.size(), map.width, map.height);
    if (size.width(), size.height()) != (width, height) {
        return Err(Error::new(format!("the grid is {size}, but is said to be {width}x{height}")));
    }
    Ok(grid)
}

fn seat(player: schema::Player) -> Seat {
    Seat { name: player.name, shipyard: player.factory_location.into(), bank: player.energy }
}

fn frame(frame: schema::Frame, players: usize) -> Result<Frame> {
    if let Some(player) = frame.moves.keys().chain(frame.entities.keys()).find(|&&id| id >= players)
    {
        return Err(gridwise_halite::Error::NoSuchPlayer { player: *player, count: players }.into());
    }
    let amounts = |amounts: BTreeMap<PlayerId, u64>| {
        check_ids(amounts.keys().copied(), players).map(|()| amounts.into_values().collect())
    };
    let ships = frame.entities.iter().flat_map(|(&owner, fleet)| {
        fleet.iter().map(move |(&id, ship)| {
            let position = Point::new(ship.x, ship.y);
            Ship { id, owner, position, cargo: ship.energy, inspired: ship.is_inspired }
        })
    });
    let sent = |player| frame.moves.get(&player).map(|moves| moves.iter().map(command).collect());
    Ok(Frame {
        ships: ships.collect(),
        commands: (0..players).map(|player| sent(player).transpose()).collect::<Result<_>>()?,
        incidents: frame.events.into_iter().map(incident).collect(),
        cells: frame
            .cells
            .iter()
            .map(|cell| (Point::new(cell.x, cell.y), cell.production))
            .collect(),
        banks: amounts(frame.energy)?,
        deposited: amounts(frame.deposited)?,
    })
}

fn command(sent: &schema::Move) -> Result<Command> {
    match (sent.letter, sent.id, sent.direction.and_then(Direction::from_letter)) {
        ('m', Some(id), Some(direction)) => Ok(Command::Move(id, direction)),
        ('c', Some(id), _) => Ok(Command::Build(id)),
        ('g', ..) => Ok(Command::Spawn),
        _ => Err(Error::new(format!("{} is not a command", serde_json::to_string(sent)?))),
    }
}

fn incident(event: schema::Event) -> Incident {
    match event {
        schema::Event::Construct { id, location, owner_id } => {
            Incident::Construct { ship: id, owner: owner_id, position: location.into() }
        }
        schema::Event::Shipwreck { location, ships } => {
            Incident::Shipwreck { ships, position: location.into() }
        }
        schema::Event::Spawn { energy, id, location, owner_id } => {
            Incident::Spawn { ship: id, owner: owner_id, position: location.into(), cargo: energy }
        }
    }
}
