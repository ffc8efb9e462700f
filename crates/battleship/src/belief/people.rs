//! Where people put their ships.
//!
//! A ship weighs the product of a factor for each of its squares. The example `fit_people` chooses
//! the factors so that the exact odds of the empty board are the totals of 56,837 real fleets.

use std::sync::LazyLock;

use gridwise_grid::{Meter, Rng};

use super::{Belief, Placements};
use crate::named::named;
use crate::search::STEP_WORK;
use crate::{Error, Preset, Rules, Ship};

static PEOPLE: LazyLock<Placements> = LazyLock::new(|| {
    let rows = include_str!("people.txt").lines().filter(|line| !line.starts_with('#'));
    let number = |word: &str| word.parse().expect("a test reads this file");
    let factors: Vec<f64> = rows.flat_map(str::split_whitespace).map(number).collect();
    let rules = Rules::default();
    let weight = |ship: Ship| ship.squares().map(|square| factors[rules.index(square)]).product();
    rules.ships().map(|ship| (ship, weight(ship))).collect()
});

/// What is believed of an opponent of whom nothing else is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Prior {
    /// Every layout is equally likely.
    #[default]
    Uniform,
    /// Ships lie where people put them. It needs the classic board and fleet.
    People,
}

named!(Prior, "kind of layout", { Uniform => "uniform", People => "people" });

impl Prior {
    /// The best guess against a person: [`Self::People`] under the classic rules, also in salvos.
    pub fn against_a_person(rules: &Rules) -> Self {
        if rules.preset_without_salvo() == Some(Preset::Classic) {
            Self::People
        } else {
            Self::Uniform
        }
    }

    /// Its weights under these rules.
    pub fn belief(self, rules: &Rules) -> Result<Belief, Error> {
        let mut belief = Belief::default();
        if self == Self::People {
            belief.parts[0].placements = placements(rules)?.clone();
        }
        Ok(belief)
    }
}

/// The weight of a ship on the classic board.
pub(crate) fn weight(ship: Ship) -> f64 {
    PEOPLE.of(ship)
}

impl Belief {
    /// The prior that it is, if nothing more is believed.
    pub(crate) fn prior(&self) -> Option<Prior> {
        match (&self.parts[..], &self.layouts[..]) {
            _ if self.is_uniform() => Some(Prior::Uniform),
            ([only], []) if only.placements == *PEOPLE => Some(Prior::People),
            _ => None,
        }
    }
}

fn placements(rules: &Rules) -> Result<&'static Placements, Error> {
    if rules.has_fleet_of(&Rules::default()) { Ok(&PEOPLE) } else { Err(Error::NotClassic) }
}

/// A layout of the model: each ship is drawn by its weight, until none of them clash.
pub(crate) fn draw(rules: &Rules, rng: &mut Rng, meter: &mut Meter) -> Result<Vec<Ship>, Error> {
    let placements = placements(rules)?;
    let choices = |&length: &usize| -> (Vec<Ship>, Vec<f64>) {
        rules.board().ships(length).map(|ship| (ship, placements.of(ship))).unzip()
    };
    let choices: Vec<_> = rules.fleet().iter().map(choices).collect();
    loop {
        meter.spend(STEP_WORK)?;
        let drawn =
            choices.iter().map(|(ships, weights)| ships[rng.weighted(weights).unwrap_or(0)]);
        let ships: Vec<Ship> = drawn.collect();
        if rules.check_layout(&ships).is_ok() {
            return Ok(ships);
        }
    }
}
