//! Which moves are worth trying, as tables over the byte of a cell's open neighbours.
//!
//! Open ground has many equally cheap paths. Only the canonical one is searched: it *sweeps* first
//! and then follows a *ray*, and it turns otherwise only where a wall forces it to. With diagonals,
//! the sweeps are the diagonals and the rays are straight. Without them, the sweeps run north and
//! south, and the rays east and west.
//!
//! ```text
//!    | | /--       --|--
//!    | /----       --|--
//!    s------       --s--
//! ```

use super::compass::{Heading, Spot};
use crate::Diagonal;
use crate::search::NO_HEADING;

/// The tables of one diagonal rule.
#[derive(Debug)]
pub(crate) struct Pruning {
    /// The headings that sweep.
    sweeps: u8,
    /// The eighths of a circle between a sweep and each of its two rays.
    fan: i8,
    /// By the heading of arrival, then by open neighbours. The last row, for a start, prunes nothing.
    onward: [[u8; 256]; 9],
    /// By open neighbours: the headings of arrival that force a turn here.
    forcing: [u8; 256],
}

static TABLES: [Pruning; 4] = [
    Pruning::new(Diagonal::Never),
    Pruning::new(Diagonal::NoWalls),
    Pruning::new(Diagonal::OneWall),
    Pruning::new(Diagonal::Always),
];

impl Pruning {
    pub(crate) fn of(rule: Diagonal) -> &'static Self {
        &TABLES[rule as usize]
    }

    /// The moves that the rule allows.
    #[inline]
    pub(crate) fn legal(&self, around: u8) -> u8 {
        self.onward(NO_HEADING, around)
    }

    /// The moves that a canonical path may make after arriving with `heading`.
    #[inline]
    pub(crate) fn onward(&self, heading: u8, around: u8) -> u8 {
        self.onward[usize::from(heading)][usize::from(around)]
    }

    /// The headings of arrival after which a canonical path may have to turn here.
    #[inline]
    pub(crate) fn forcing(&self, around: u8) -> u8 {
        self.forcing[usize::from(around)]
    }

    #[inline]
    pub(crate) const fn sweeps(&self) -> u8 {
        self.sweeps
    }

    #[inline]
    pub(crate) const fn rays_of(&self, sweep: Heading) -> [Heading; 2] {
        [sweep.turned(-self.fan), sweep.turned(self.fan)]
    }

    /// Where the canonical path between two cells stops sweeping.
    #[inline]
    pub(crate) fn elbow(&self, from: Spot, to: Spot) -> Spot {
        let Spot { x, y } = to - from;
        if self.fan == 1 {
            from + Spot { x: x.signum(), y: y.signum() } * x.abs().min(y.abs())
        } else {
            Spot { x: from.x, y: to.y }
        }
    }

    const fn new(rule: Diagonal) -> Self {
        let (sweeps, fan) =
            if matches!(rule, Diagonal::Never) { (0b0001_0001, 2) } else { (0b1010_1010, 1) };
        let mut tables = Self { sweeps, fan, onward: [[0; 256]; 9], forcing: [0; 256] };
        let mut entry = 0;
        while entry < 8 * 256 {
            let (heading, around) = (Heading::new((entry / 256) as u8), entry % 256);
            let legal = legal(rule, around as u8);
            let [left, right] = tables.rays_of(heading);
            let natural =
                heading.bit() | if heading.is_in(sweeps) { left.bit() | right.bit() } else { 0 };
            let forced = legal
                & (forced(rule, heading, around as u8, -1)
                    | forced(rule, heading, around as u8, 1));
            if forced != 0 && heading.turned(4).is_in(legal) {
                tables.forcing[around] |= heading.bit();
            }
            tables.onward[heading.index()][around] = legal & natural | forced;
            tables.onward[NO_HEADING as usize][around] = legal;
            entry += 1;
        }
        tables
    }
}

const fn legal(rule: Diagonal, around: u8) -> u8 {
    let (before, after) = (around.rotate_left(1), around.rotate_right(1));
    let diagonals = match rule {
        Diagonal::Never => 0,
        Diagonal::NoWalls => before & after,
        Diagonal::OneWall => before | after,
        Diagonal::Always => 0xff,
    };
    around & (0b0101_0101 | diagonals)
}

/// The moves to one `side` (-1 or 1) that a wall kept the previous cell from making as cheaply.
const fn forced(rule: Diagonal, heading: Heading, around: u8, side: i8) -> u8 {
    let (ahead, beside, behind) =
        (heading.turned(side), heading.turned(2 * side), heading.turned(3 * side));
    let horizontal = heading.index() % 4 == 2;
    match rule {
        Diagonal::Never if horizontal && !behind.is_in(around) => beside.bit(),
        Diagonal::NoWalls if !heading.is_diagonal() && !behind.is_in(around) => {
            beside.bit() | ahead.bit()
        }
        Diagonal::OneWall | Diagonal::Always if !heading.is_diagonal() && !beside.is_in(around) => {
            ahead.bit()
        }
        Diagonal::OneWall | Diagonal::Always if heading.is_diagonal() && !behind.is_in(around) => {
            beside.bit()
        }
        _ => 0,
    }
}
