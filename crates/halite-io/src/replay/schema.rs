//! The JSON of a replay, key for key.

use std::collections::BTreeMap;

use gridwise_halite::{PlayerId, ShipId};
use serde::{Deserialize, Serialize};

use crate::constants::Object;

pub(super) const FILE_VERSION: u32 = 3;

#[derive(Serialize, Deserialize)]
pub(super) struct Document {
    #[serde(rename = "ENGINE_VERSION")]
    pub(super) engine_version: String,
    #[serde(rename = "GAME_CONSTANTS")]
    pub(super) constants: Object,
    #[serde(rename = "REPLAY_FILE_VERSION")]
    pub(super) file_version: u32,
    pub(super) full_frames: Vec<Frame>,
    pub(super) game_statistics: GameStatistics,
    pub(super) map_generator_seed: u32,
    pub(super) number_of_players: usize,
    pub(super) players: Vec<Player>,
    pub(super) production_map: ProductionMap,
}

/// What a replay of any Halite engine says of its version.
#[derive(Deserialize)]
pub(super) struct Versions {
    #[serde(rename = "ENGINE_VERSION")]
    pub(super) engine: Option<String>,
    #[serde(rename = "REPLAY_FILE_VERSION")]
    pub(super) file: Option<u32>,
    /// Halite I, II and IV have this key.
    #[serde(rename = "version")]
    pub(super) other_season: Option<serde_json::Value>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Frame {
    pub(super) cells: Vec<Cell>,
    pub(super) deposited: BTreeMap<PlayerId, u64>,
    pub(super) energy: BTreeMap<PlayerId, u64>,
    pub(super) entities: BTreeMap<PlayerId, BTreeMap<ShipId, Entity>>,
    pub(super) events: Vec<Event>,
    pub(super) moves: BTreeMap<PlayerId, Vec<Move>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Cell {
    pub(super) production: u32,
    pub(super) x: i32,
    pub(super) y: i32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Entity {
    pub(super) energy: u32,
    pub(super) is_inspired: bool,
    pub(super) x: i32,
    pub(super) y: i32,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Event {
    Construct { id: ShipId, location: Location, owner_id: PlayerId },
    Shipwreck { location: Location, ships: Vec<ShipId> },
    Spawn { energy: u32, id: ShipId, location: Location, owner_id: PlayerId },
}

/// Not a tagged enum, as serde would buffer each one, and moves are a third of the file.
#[derive(Serialize, Deserialize)]
pub(super) struct Move {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) direction: Option<char>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) id: Option<ShipId>,
    #[serde(rename = "type")]
    pub(super) letter: char,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Location {
    pub(super) x: i32,
    pub(super) y: i32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct GameStatistics {
    #[serde(default)]
    pub(super) execution_time: u64,
    #[serde(default)]
    pub(super) map_total_halite: u64,
    pub(super) number_turns: u32,
    pub(super) player_statistics: Vec<PlayerStatistics>,
}

/// Those with a default are missing from the replays of early engines.
#[derive(Serialize, Deserialize)]
pub(super) struct PlayerStatistics {
    pub(super) all_collisions: u32,
    pub(super) average_entity_distance: u32,
    #[serde(default)]
    pub(super) carried_at_end: u64,
    #[serde(default)]
    pub(super) dropoff_collisions: u32,
    pub(super) final_production: u64,
    pub(super) halite_per_dropoff: Vec<(Location, u64)>,
    pub(super) interaction_opportunities: u64,
    pub(super) last_turn_alive: u32,
    #[serde(default)]
    pub(super) last_turn_ship_spawn: u32,
    pub(super) max_entity_distance: u32,
    pub(super) mining_efficiency: f64,
    pub(super) number_dropoffs: usize,
    pub(super) player_id: PlayerId,
    pub(super) random_id: u32,
    pub(super) rank: usize,
    pub(super) self_collisions: u32,
    #[serde(default)]
    pub(super) ships_peak: u32,
    #[serde(default)]
    pub(super) ships_spawned: u32,
    pub(super) total_bonus: u64,
    #[serde(default)]
    pub(super) total_dropped: u64,
    pub(super) total_mined: u64,
    pub(super) total_production: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Player {
    pub(super) energy: u64,
    #[serde(skip_deserializing)]
    pub(super) entities: [Entity; 0],
    pub(super) factory_location: Location,
    pub(super) name: String,
    pub(super) player_id: PlayerId,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ProductionMap {
    pub(super) grid: Vec<Vec<Production>>,
    pub(super) height: u32,
    pub(super) width: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Production {
    pub(super) energy: u32,
}

impl From<gridwise_grid::Point> for Location {
    fn from(point: gridwise_grid::Point) -> Self {
        Self { x: point.x, y: point.y }
    }
}

impl From<Location> for gridwise_grid::Point {
    fn from(location: Location) -> Self {
        Self::new(location.x, location.y)
    }
}
