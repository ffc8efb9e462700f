//! What is believed of the opponent.

use std::path::PathBuf;

use gridwise_battleship::{Belief, Memory, Prior, Rules, Ship};
use gridwise_formats::battleship::Fleets;
use serde::Deserialize;

#[cfg(feature = "clap")]
use crate::words::one_of;
use crate::{Context, Error, Result, spelling};

/// How likely the opponent is to choose each layout. All its parts apply together.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Beliefs"))]
#[serde(default)]
pub struct BeliefOptions {
    /// Where ships are believed to lie [default: people in a classic game against a person, and else uniform]
    #[cfg_attr(feature = "clap", arg(long, value_name = "KIND", value_parser = one_of(Prior::ALL, Prior::name)))]
    pub layouts: Option<Prior>,

    /// Layouts in which no ships touch are this many times as likely
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub spacing: Option<f64>,

    /// Layouts with this ship are N times as likely, such as A1-A5=3; repeat it
    #[cfg_attr(feature = "clap", arg(long, value_name = "SHIP=N", value_parser = parse_weight))]
    #[serde(deserialize_with = "spelling::amounts")]
    pub weight: Vec<(String, f64)>,

    /// The opponent's habits, from this file of their fleets. A game makes the file, and adds to it
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    #[serde(skip)]
    pub memory: Option<PathBuf>,

    /// A fleet that the opponent placed before, such as A1-A5,C1-C4,...; repeat it, oldest first
    #[cfg_attr(feature = "clap", arg(long, value_name = "FLEET"))]
    #[serde(deserialize_with = "spelling::values")]
    pub seen: Vec<String>,
}

/// One opponent, of whom more may be learnt.
#[derive(Clone, Debug)]
pub struct Opponent {
    /// Their fleets so far.
    pub memory: Memory,
    prior: Prior,
    spacing: f64,
    weights: Vec<(Ship, f64)>,
}

impl BeliefOptions {
    /// The opponent, whose `usual` layouts apply unless others were asked for. A file of memory
    /// that is missing or empty is a stranger's.
    pub fn opponent(&self, rules: &Rules, usual: Prior, context: &Context) -> Result<Opponent> {
        let files = context.files;
        let is_empty = |path| files.read(path).is_ok_and(|bytes| bytes.trim_ascii().is_empty());
        let path = self.memory.as_deref();
        let path = path.filter(|&it| files.has_folder(it) || files.has_file(it) && !is_empty(it));
        let mut memory = match path {
            Some(path) => files.parse_text(path, |text| Fleets::memory(text, rules))?,
            None => Memory::new(rules.clone()),
        };
        for fleet in &self.seen {
            memory.learn(&Fleets::one(fleet, rules).map_err(|it| it.hint("check", ["seen"]))?)?;
        }
        let weight = |(ends, factor): &(String, f64)| Ok((placement(ends, rules)?, *factor));
        let weights = self.weight.iter().map(weight).collect::<Result<_>>();
        Ok(Opponent {
            memory,
            prior: self.layouts.unwrap_or(usual),
            spacing: self.spacing.unwrap_or(1.0),
            weights: weights.map_err(|error| error.hint("check", ["weight"]))?,
        })
    }
}

impl Opponent {
    /// What to believe of their next fleet.
    pub fn belief(&self) -> Result<Belief> {
        let belief = self.memory.belief(self.prior)?;
        Ok(belief.placements(self.weights.iter().copied())?.spacing(self.spacing)?)
    }
}

#[cfg(feature = "clap")]
fn parse_weight(text: &str) -> Result<(String, f64)> {
    let weight = text.split_once('=').and_then(|(ship, n)| Some((ship.into(), n.parse().ok()?)));
    weight.ok_or_else(|| Error::new("give a ship and a number, such as A1-A5=3"))
}

fn placement(ends: &str, rules: &Rules) -> Result<Ship> {
    let ship = rules.axes().ship(ends)?;
    if rules.contains(ship.end()) && rules.fleet().contains(&ship.length()) {
        return Ok(ship);
    }
    Err(Error::new(format!("no ship of the fleet can lie at {}", rules.axes().ship_text(ship))))
}
