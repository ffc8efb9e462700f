//! `/api/v1`. Each route turns a request into an engine call, as a command does with its flags.

mod battleship;
mod catalog;
mod crowd;
mod files;
mod halite;
mod level;
mod offers;
mod original;
mod path;
mod preview;
mod shelf;
mod structure;
mod wfc;

use std::sync::Mutex;

use gridwise_api::battleship::{DuelRequest, Match};
use gridwise_grid::Cell;
use gridwise_halite::Replay;

use self::shelf::Shelf;
use crate::handlers::{Routes, call, call_for_json};
use crate::refusal::{Refusal, Result};

/// The one route that takes no request.
pub(crate) const CATALOG: &str = "/catalog";

pub(crate) fn routes() -> Routes {
    Routes::default()
        .route(CATALOG, Box::new(|_, _| Ok(catalog::catalog().to_string().into_bytes())))
        .route("/grid/read", call(level::read))
        .route("/grid/neighbors", call(level::neighbors))
        .route("/grid/window", call(level::window))
        .route("/path/find", call_for_json(path::find))
        .route("/path/field", call_for_json(path::field))
        .route("/path/sight", call_for_json(path::sight))
        .route("/path/view", call_for_json(path::view))
        .route("/path/steps", call_for_json(path::steps))
        .route("/path/survey", call_for_json(path::survey))
        .route("/path/tick", call_for_json(path::tick))
        .route("/path/cut", call_for_json(path::cut))
        .route("/path/crowd", call_for_json(path::crowd))
        .route("/path/verify", call_for_json(path::verify))
        .route("/path/scen", call_for_json(path::scen))
        .route("/path/export", call(path::export))
        .route("/wfc/generate", call(wfc::generate))
        .route("/wfc/inspect", call(wfc::inspect))
        .route("/wfc/batch", call(wfc::batch))
        .route("/wfc/export", call(wfc::export))
        .route("/level/sketch", call(structure::sketch))
        .route("/level/inspect", call(structure::inspect))
        .route("/level/furnish", call(structure::furnish))
        .route("/level/export", call(structure::export))
        .route("/battleship/read", call(battleship::read))
        .route("/battleship/odds", call(battleship::odds))
        .route("/battleship/advise", call(battleship::advise))
        .route("/battleship/duel", call(battleship::duel))
        .route("/battleship/hide", call(battleship::hide))
        .route("/battleship/arena", call(battleship::arena))
        .route("/battleship/export", call(battleship::export))
        .route("/halite/play", call(halite::play))
        .route("/halite/read", call(halite::read))
        .route("/halite/verify", call(halite::verify))
        .route("/halite/show", call(halite::show))
        .route("/halite/observe", call(halite::observe))
        .route("/halite/feed", call(halite::feed))
        .route("/halite/tournament", call(halite::tournament))
        .route("/halite/dataset", call(halite::dataset))
        .route("/halite/window", call(halite::window))
        .route("/halite/export", call(halite::export))
}

/// What is kept between requests, because it is slow to send or to work out again.
#[derive(Default)]
pub(crate) struct Memory {
    grounds: Shelf<gridwise_api::path::Ground>,
    replays: Shelf<Replay>,
    duel: Mutex<Option<(DuelRequest, Match)>>,
}

/// The cell of this number, on a map of `count` cells.
fn cell(index: usize, count: usize) -> Result<Cell> {
    match index < count {
        true => Ok(Cell::new(index)),
        false => Err(Refusal::bad(format!("cell {index} is off the map, which has {count} cells"))),
    }
}
