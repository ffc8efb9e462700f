use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::{Error, State};

/// One layer of an observation, from one player's side. Its value in a cell is a whole number, the
/// *level*, divided by the channel's divisor, which brings it to about -1..1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "&str", try_from = "String"))]
#[non_exhaustive]
pub enum Channel {
    /// The cell's halite / 1000, to two decimals. Wrecks can lift it past 1.
    Halite,
    /// A ship's cargo / 1000, to two decimals: positive for the player's, negative for others'.
    Ships,
    /// 1 for the player's shipyard and dropoffs, -1 for others'.
    Structures,
    /// 1 for the player's ships and -1 for others', so that empty ships show.
    Owners,
    /// Cargo / 1000: in a window, the middle ship's in every cell; on the whole board, that of each
    /// of the player's ships in its own cell.
    Cargo,
    /// The turns left, this one included, / 500, in every cell.
    TurnsLeft,
    /// The player's bank / 10,000 in every cell, and 1 from there up.
    Bank,
    /// 1 where a ship of the player's would be inspired.
    Inspiration,
    /// The distance to the player's nearest structure / 32. Downhill is the way home.
    Home,
}

impl Channel {
    /// The three channels of the classic tutorial: halite, ships and structures.
    pub const BASIC: &[Self] = Self::FULL.split_at(3).0;

    /// The basic channels, then those for what they cannot show.
    pub const FULL: &[Self] = &[
        Self::Halite,
        Self::Ships,
        Self::Structures,
        Self::Owners,
        Self::Cargo,
        Self::TurnsLeft,
        Self::Bank,
        Self::Inspiration,
        Self::Home,
    ];

    /// As a byte, a value is multiplied by this, rounded, and added to the channel's
    /// [`byte_zero`](Self::byte_zero). One that does not fit is the nearest that does.
    pub const BYTE_SCALE: f32 = 100.0;

    /// The byte that stands for 0.
    pub const fn byte_zero(self) -> u8 {
        if self.is_signed() { 128 } else { 0 }
    }

    /// Its name in files and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Halite => "halite",
            Self::Ships => "ships",
            Self::Structures => "structures",
            Self::Owners => "owners",
            Self::Cargo => "cargo",
            Self::TurnsLeft => "turns-left",
            Self::Bank => "bank",
            Self::Inspiration => "inspiration",
            Self::Home => "home",
        }
    }

    /// What a level is divided by to give the value. For halite and ships a level is ten halite.
    pub const fn divisor(self) -> f32 {
        match self {
            Self::Halite | Self::Ships => 100.0,
            Self::Structures | Self::Owners | Self::Inspiration => 1.0,
            Self::Cargo => 1000.0,
            Self::TurnsLeft => 500.0,
            Self::Bank => 10_000.0,
            Self::Home => 32.0,
        }
    }

    /// Whether it is negative for what belongs to other players.
    pub const fn is_signed(self) -> bool {
        match self {
            Self::Ships | Self::Structures | Self::Owners => true,
            Self::Halite
            | Self::Cargo
            | Self::TurnsLeft
            | Self::Bank
            | Self::Inspiration
            | Self::Home => false,
        }
    }

    /// The values that it can have in any game with the size and the constants of `state`.
    pub fn bounds(self, state: &State) -> RangeInclusive<f32> {
        let value = |level: u32| level.clamp(1, i16::MAX as u32) as f32 / self.divisor();
        let most = match self {
            // Wrecks can heap up any amount.
            Self::Halite => value(u32::MAX),
            Self::Ships => value(state.constants().max_cargo.div_ceil(10)),
            Self::Structures | Self::Owners | Self::Bank | Self::Inspiration => 1.0,
            Self::Cargo => value(state.constants().max_cargo),
            Self::TurnsLeft => value(state.turn_limit()),
            Self::Home => value(state.size().width() / 2 + state.size().height() / 2),
        };
        if self.is_signed() { -most..=most } else { 0.0..=most }
    }
}

impl fmt::Display for Channel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Channel {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let wanted = name.trim().to_lowercase().replace('_', "-");
        let found = Self::FULL.iter().find(|channel| channel.name() == wanted);
        found.copied().ok_or_else(|| Error::UnknownChannel(name.to_owned()))
    }
}

impl From<Channel> for &str {
    fn from(channel: Channel) -> Self {
        channel.name()
    }
}

impl TryFrom<String> for Channel {
    type Error = Error;

    fn try_from(name: String) -> Result<Self, Error> {
        name.parse()
    }
}
