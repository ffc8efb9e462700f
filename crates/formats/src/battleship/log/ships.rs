//! The lengths of ships that a log calls by name.

use gridwise_battleship::{Mark, Position, Preset, Ship, Square};

use super::entry::Entry;
use crate::{Error, Result};

/// The words for each ship, of which the first is its name.
const NAMES: [&[&str]; 6] = [
    &["carrier", "авианосец"],
    &["battleship", "линкор"],
    &["cruiser", "крейсер"],
    &["submarine", "sub"],
    &["destroyer", "эсминец"],
    &["patrol", "patrolboat", "катер"],
];

/// The name of the ship that a word in lower case means.
pub(super) fn name(word: &str) -> Option<&'static str> {
    NAMES.iter().find(|words| words.contains(&word)).map(|words| words[0])
}

/// The length of any ship that `entry` of the `log` names, which fires at `square` in this position.
///
/// The older sets have a cruiser of 3 and a destroyer of 2, and the newer a destroyer of 3 and a
/// patrol boat of 2. In the Russian fleet the smallest ships have 1.
pub(super) fn length(
    entry: &Entry,
    square: Square,
    log: &[Entry],
    position: &Position,
) -> Result<Option<usize>> {
    let Some(name) = entry.ship else { return Ok(None) };
    let mut fleet = position.rules().fleet().to_vec();
    fleet.sort_unstable_by(|a, b| b.cmp(a));
    let is_russian = fleet == Preset::Russian.rules().fleet();
    let is_named = |name| log.iter().any(|other| other.ship == Some(name));
    let doubt = |lengths: &str| {
        let cure = format!("write its length, as in `{} 2`", entry.mark);
        Err(Error::new(format!("a ship of this name may have length {lengths}: {cure}")))
    };
    Ok(Some(match name {
        "carrier" => 5,
        "battleship" => 4,
        "submarine" | "patrol" if is_russian => 1,
        "submarine" | "patrol" if fleet.contains(&1) => return doubt("1 or more"),
        "cruiser" | "submarine" => 3,
        "destroyer" if is_russian || is_named("cruiser") => 2,
        "destroyer" if is_named("patrol") => 3,
        "destroyer" if entry.mark == Mark::Sunk && could_sink_three(square, position) => {
            return doubt("2 or 3");
        }
        _ => 2,
    }))
}

/// Whether two hits on ships afloat make a line of three with the square.
fn could_sink_three(square: Square, position: &Position) -> bool {
    let (marks, point) = (position.marks(), square.point());
    let is_struck = |at: Square| at == square || marks.get(at.point()) == Some(&Mark::Hit);
    let across = (-2..=0).map(|back| ((point.x + back, point.y), (point.x + back + 2, point.y)));
    let down = (-2..=0).map(|back| ((point.x, point.y + back), (point.x, point.y + back + 2)));
    let mut ships = across.chain(down).filter_map(|(start, end)| Ship::between(start, end));
    position.rules().fleet().contains(&3) && ships.any(|ship| ship.squares().all(is_struck))
}
