//! The numbers behind the rules.

use std::ops::RangeInclusive;

use gridwise_grid::Size;

use crate::Error;

/// The most turns that a game may last.
pub(crate) const MAX_TURNS: u32 = 1_000_000;
/// The most that a price, a hold or a fresh cell may be; it keeps every sum far from overflow.
const MAX_AMOUNT: u32 = 1_000_000;

/// The numbers behind the rules. The default is the contest's; change any field for another game.
///
/// Each field's doc gives the name that bots and replays know it by.
///
/// ```
/// use gridwise_halite::{Constants, Game};
///
/// let mut constants = Constants::default();
/// constants.initial_bank = 1000; // enough for one ship
/// let game = Game::builder().constants(constants).build()?;
/// assert_eq!(game.state().player(0).bank(), 1000);
/// # Ok::<(), gridwise_halite::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Constants {
    /// `INITIAL_ENERGY`: each player's bank at the start.
    pub initial_bank: u32,
    /// `NEW_ENTITY_ENERGY_COST`: the price of a ship.
    pub ship_cost: u32,
    /// `DROPOFF_COST`: the price of a dropoff, before the cell's halite and the cargo count off.
    pub dropoff_cost: u32,
    /// `MAX_ENERGY`: the most that a ship carries.
    pub max_cargo: u32,
    /// `EXTRACT_RATIO`: a ship mines its cell's halite divided by this, rounded up.
    pub extract_ratio: u32,
    /// `INSPIRED_EXTRACT_RATIO`: the same for an inspired ship.
    pub inspired_extract_ratio: u32,
    /// `MOVE_COST_RATIO`: leaving a cell costs its halite divided by this, rounded down.
    pub move_cost_ratio: u32,
    /// `INSPIRED_MOVE_COST_RATIO`: the same for an inspired ship.
    pub inspired_move_cost_ratio: u32,
    /// `INSPIRATION_ENABLED`: whether ships are ever inspired.
    pub inspiration_enabled: bool,
    /// `INSPIRATION_RADIUS`: how near an enemy ship must be to count.
    pub inspiration_radius: u32,
    /// `INSPIRATION_SHIP_COUNT`: how many enemy ships inspire.
    pub inspiration_ship_count: u32,
    /// `INSPIRED_BONUS_MULTIPLIER`: an inspired ship's bonus, as a multiple of its plain gain.
    pub inspired_bonus_multiplier: f64,
    /// `MIN_TURNS`: the turn limit on small maps.
    pub min_turns: u32,
    /// `MAX_TURNS`: the turn limit at `max_turn_threshold`. Once a game is set up, its own limit.
    pub max_turns: u32,
    /// `MIN_TURN_THRESHOLD`: the longest side that still gets `min_turns`.
    pub min_turn_threshold: u32,
    /// `MAX_TURN_THRESHOLD`: the side that gets `max_turns`.
    pub max_turn_threshold: u32,
    /// `MIN_CELL_PRODUCTION`: the least that a new map's richest cell holds.
    pub min_peak_halite: u32,
    /// `MAX_CELL_PRODUCTION`: the most that a new map's richest cell holds.
    pub max_peak_halite: u32,
    /// `PERSISTENCE`: the weight of each finer layer of the map's noise against the last.
    pub persistence: f64,
    /// `FACTOR_EXP_1`: the power to which the map's raw noise is raised.
    pub noise_exponent: f64,
    /// `FACTOR_EXP_2`: the power to which the sum of the layers is raised.
    pub map_exponent: f64,
    /// `STRICT_ERRORS`: whether a [`Warning`](crate::Warning) ends the game.
    pub strict: bool,
}

impl Default for Constants {
    fn default() -> Self {
        Self {
            initial_bank: 5000,
            ship_cost: 1000,
            dropoff_cost: 4000,
            max_cargo: 1000,
            extract_ratio: 4,
            inspired_extract_ratio: 4,
            move_cost_ratio: 10,
            inspired_move_cost_ratio: 10,
            inspiration_enabled: true,
            inspiration_radius: 4,
            inspiration_ship_count: 2,
            inspired_bonus_multiplier: 2.0,
            min_turns: 400,
            max_turns: 500,
            min_turn_threshold: 32,
            max_turn_threshold: 64,
            min_peak_halite: 900,
            max_peak_halite: 1000,
            persistence: 0.7,
            noise_exponent: 2.0,
            map_exponent: 2.0,
            strict: false,
        }
    }
}

impl Constants {
    /// What a ship pays to leave a cell that holds `halite`.
    #[inline]
    pub fn move_cost(&self, halite: u32, inspired: bool) -> u32 {
        let ratio = if inspired { self.inspired_move_cost_ratio } else { self.move_cost_ratio };
        halite / ratio.max(1)
    }

    /// What a turn of mining takes from a cell, and what it adds to the ship's cargo.
    ///
    /// ```
    /// let constants = gridwise_halite::Constants::default();
    /// assert_eq!(constants.mine(401, 0, false), (101, 101));
    /// assert_eq!(constants.mine(401, 0, true), (101, 303));
    /// assert_eq!(constants.mine(401, 880, true), (101, 120)); // the bonus is cut first
    /// ```
    #[inline]
    pub fn mine(&self, halite: u32, cargo: u32, inspired: bool) -> (u32, u32) {
        let ratio = if inspired { self.inspired_extract_ratio } else { self.extract_ratio };
        let share = halite.div_ceil(ratio.max(1));
        let bonus = if inspired { self.inspired_bonus_multiplier } else { 0.0 };
        let gain = (f64::from(share) + bonus * f64::from(share)) as u32;
        let room = self.max_cargo.saturating_sub(cargo);
        (share.min(room), gain.min(room))
    }

    /// Checks that a game can be played by these numbers.
    pub fn check(&self) -> Result<(), Error> {
        let amount = |name, value, least| whole(name, value, least..=MAX_AMOUNT);
        amount("NEW_ENTITY_ENERGY_COST", self.ship_cost, 0)?;
        amount("DROPOFF_COST", self.dropoff_cost, 0)?;
        amount("MAX_ENERGY", self.max_cargo, 1)?;
        amount("EXTRACT_RATIO", self.extract_ratio, 1)?;
        amount("INSPIRED_EXTRACT_RATIO", self.inspired_extract_ratio, 1)?;
        amount("MOVE_COST_RATIO", self.move_cost_ratio, 1)?;
        amount("INSPIRED_MOVE_COST_RATIO", self.inspired_move_cost_ratio, 1)?;
        whole("INSPIRATION_RADIUS", self.inspiration_radius, 0..=64)?;
        real("INSPIRED_BONUS_MULTIPLIER", self.inspired_bonus_multiplier, 0.0..=1000.0)?;
        whole("MIN_TURNS", self.min_turns, 0..=MAX_TURNS)?;
        whole("MAX_TURNS", self.max_turns, self.min_turns..=MAX_TURNS)?;
        amount("MIN_TURN_THRESHOLD", self.min_turn_threshold, 0)?;
        amount("MAX_TURN_THRESHOLD", self.max_turn_threshold, self.min_turn_threshold + 1)?;
        amount("MIN_CELL_PRODUCTION", self.min_peak_halite, 0)?;
        amount("MAX_CELL_PRODUCTION", self.max_peak_halite, self.min_peak_halite)?;
        real("PERSISTENCE", self.persistence, 0.0..=10.0)?;
        real("FACTOR_EXP_1", self.noise_exponent, 0.0..=10.0)?;
        real("FACTOR_EXP_2", self.map_exponent, 0.0..=10.0)
    }

    /// Whether this many enemy ships within the radius inspire a ship.
    pub(crate) fn inspires(&self, enemies: u32) -> bool {
        self.inspiration_enabled && enemies >= self.inspiration_ship_count
    }

    /// The constants of one game, as [`StateBuilder`](crate::StateBuilder) takes them: `max_turns`
    /// is `turn_limit`, or else follows from the map's longer side, past the threshold too.
    pub fn for_game(mut self, size: Size, turn_limit: Option<u32>) -> Result<Self, Error> {
        if let Some(turns) = turn_limit {
            whole("the turn limit", turns, 0..=MAX_TURNS)?;
            (self.min_turns, self.max_turns) = (turns, turns);
        }
        self.check()?;
        let excess = size.width().max(size.height()).saturating_sub(self.min_turn_threshold);
        let share =
            f64::from(excess) / f64::from(self.max_turn_threshold - self.min_turn_threshold);
        let extra = share * f64::from(self.max_turns - self.min_turns);
        self.max_turns = self.min_turns.saturating_add(extra as u32).min(MAX_TURNS);
        Ok(self)
    }
}

fn whole(name: &'static str, value: u32, allowed: RangeInclusive<u32>) -> Result<(), Error> {
    Error::check_range(name, value.into(), (*allowed.start()).into(), (*allowed.end()).into())
}

fn real(name: &'static str, value: f64, allowed: RangeInclusive<f64>) -> Result<(), Error> {
    if allowed.contains(&value) {
        return Ok(());
    }
    Err(Error::OutOfRange { name, value, least: *allowed.start(), most: *allowed.end() })
}
