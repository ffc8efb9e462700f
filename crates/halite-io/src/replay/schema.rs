//! The JSON of a replay, key for key.

use std::collections::BTreeMap;

use gridwise_halite::{PlayerId, ShipId, Statistics};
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

/// Declares a player's statistics, and both conversions, from one table of the keys that the engine
/// has under another name.
macro_rules! player_statistics {
    ($($(#[$option:meta])* $key:ident: $type:ty = $field:ident,)*) => {
        #[derive(Serialize, Deserialize)]
        pub(super) struct PlayerStatistics {
            $($(#[$option])* $key: $type,)*
            halite_per_dropoff: Vec<(Location, u64)>,
            mining_efficiency: f64,
            number_dropoffs: usize,
            pub(super) player_id: PlayerId,
        }

        impl PlayerStatistics {
            pub(super) fn new((player_id, of): (PlayerId, &Statistics)) -> Self {
                let deliveries = of.deliveries.iter().map(|&(at, amount)| (at.into(), amount));
                let efficiency = of.deposited as f64 / of.mined as f64;
                Self {
                    $($key: of.$field,)*
                    halite_per_dropoff: deliveries.collect(),
                    mining_efficiency: if of.mined == 0 { 0.0 } else { efficiency },
                    number_dropoffs: of.deliveries.len().saturating_sub(1),
                    player_id,
                }
            }

            pub(super) fn read(&self) -> Statistics {
                let deliveries = self.halite_per_dropoff.iter().map(|&(at, n)| (at.into(), n));
                Statistics { $($field: self.$key,)* deliveries: deliveries.collect() }
            }
        }
    };
}

// Those with a default are missing from the replays of early engines.
player_statistics! {
    all_collisions: u32 = collisions,
    average_entity_distance: u32 = average_distance,
    #[serde(default)] carried_at_end: u64 = carried_at_end,
    #[serde(default)] dropoff_collisions: u32 = dropoff_collisions,
    final_production: u64 = score,
    interaction_opportunities: u64 = encounters,
    last_turn_alive: u32 = last_turn_alive,
    #[serde(default)] last_turn_ship_spawn: u32 = last_spawn_turn,
    max_entity_distance: u32 = max_distance,
    random_id: u32 = tie_breaker,
    rank: usize = rank,
    self_collisions: u32 = self_collisions,
    #[serde(default)] ships_peak: u32 = ships_peak,
    #[serde(default)] ships_spawned: u32 = ships_spawned,
    total_bonus: u64 = bonus,
    #[serde(default)] total_dropped: u64 = dropped,
    total_mined: u64 = mined,
    total_production: u64 = deposited,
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
