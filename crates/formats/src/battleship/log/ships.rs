//! The lengths of ships that a log calls by name.

use gridwise_battleship::{Mark, Position, Preset, Ship, Square};

use super::entry::Entry;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ShipName {
    Carrier,
    Battleship,
    Cruiser,
    Submarine,
    Destroyer,
    PatrolBoat,
}

impl ShipName {
    /// The ship of a word in lower case.
    pub(super) fn of(word: &str) -> Option<Self> {
        Some(match word {
            "carrier" | "авианосец" => Self::Carrier,
            "battleship" | "линкор" => Self::Battleship,
            "cruiser" | "крейсер" => Self::Cruiser,
            "submarine" | "sub" => Self::Submarine,
            "destroyer" | "эсминец" => Self::Destroyer,
            "patrol" | "patrolboat" | "катер" => Self::PatrolBoat,
            _ => return None,
        })
    }

    /// Its length, where `entry` of the `log` fires at `square` in this position.
    ///
    /// The older sets have a cruiser of 3 and a destroyer of 2, and the newer a destroyer of 3 and a
    /// patrol boat of 2. In the Russian fleet the smallest ships have 1.
    pub(super) fn length(
        self,
        entry: &Entry,
        square: Square,
        log: &[Entry],
        position: &Position,
    ) -> Result<usize> {
        let mut fleet = position.rules().fleet().to_vec();
        fleet.sort_unstable_by(|a, b| b.cmp(a));
        let is_russian = fleet == Preset::Russian.rules().fleet();
        let is_named = |name| log.iter().any(|other| other.ship == Some(name));
        let doubt = |lengths: &str| {
            let cure = format!("write its length, as in `{} 2`", entry.mark);
            Err(Error::new(format!("a ship of this name may have length {lengths}: {cure}")))
        };
        match self {
            Self::Carrier => Ok(5),
            Self::Battleship => Ok(4),
            Self::Cruiser => Ok(3),
            Self::Submarine | Self::PatrolBoat if is_russian => Ok(1),
            Self::Submarine if fleet.contains(&1) => doubt("1 or 3"),
            Self::PatrolBoat if fleet.contains(&1) => doubt("1 or 2"),
            Self::Submarine => Ok(3),
            Self::PatrolBoat => Ok(2),
            Self::Destroyer if is_russian || is_named(Self::Cruiser) => Ok(2),
            Self::Destroyer if is_named(Self::PatrolBoat) => Ok(3),
            Self::Destroyer if entry.mark == Mark::Sunk && could_sink_three(square, position) => {
                doubt("2 or 3")
            }
            Self::Destroyer => Ok(2),
        }
    }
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
