//! Lists of fleets: a whole layout a line, each ship by its ends.
//!
//! ```text
//! # gridwise-fleets 1 size=6x5 fleet=3,2 touching=none sinkings=length named-hits=false
//! A1-A3,C2-D2
//! ```
//!
//! The memory of an opponent is such a list, oldest first. Only there is the first line needed.

use gridwise_battleship::{Axes, Memory, Rules, Ship};

use super::{fields, rules_line};
use crate::{Error, Result, limits};

const FORMAT: &str = "gridwise-fleets";

/// Reads and writes fleets.
pub struct Fleets;

impl Fleets {
    /// One fleet, such as `A1-A3,C2-D2`, which must be a layout under the rules.
    pub fn one(text: &str, rules: &Rules) -> Result<Vec<Ship>> {
        layout(text, rules.axes(), rules)
    }

    /// A fleet as [`Self::one`] reads it, longest ship first.
    pub fn line(ships: &[Ship], rules: &Rules) -> String {
        let mut ships = ships.to_vec();
        ships.sort_by_key(|&ship| (std::cmp::Reverse(ship.length()), ship));
        Vec::from_iter(ships.into_iter().map(|ship| rules.axes().ship_text(ship))).join(",")
    }

    /// At least one fleet.
    pub fn parse(text: &str, rules: &Rules) -> Result<Vec<Vec<Ship>>> {
        let axes = *named_rules(text)?.as_ref().unwrap_or(rules).axes();
        let layouts = layouts(text, &axes, rules)?;
        if layouts.is_empty() { Err(Error::new("it has no fleets")) } else { Ok(layouts) }
    }

    /// The memory of games with this board, fleet and rule of touching. An empty file has none.
    pub fn memory(text: &str, rules: &Rules) -> Result<Memory> {
        let mut memory = Memory::new(rules.clone());
        if text.trim().is_empty() {
            return Ok(memory);
        }
        // The file is to be written again, so it must be one of ours.
        let Some(named) = named_rules(text)? else {
            return Err(Error::new(format!("it is no memory: one starts with `# {FORMAT}`")));
        };
        if !named.has_fleet_of(rules) || named.touching() != rules.touching() {
            let cause = "it remembers games with another board, fleet or rule of touching";
            return Err(Error::new(cause).hint("give another file to", ["memory"]));
        }
        layouts(text, named.axes(), rules)?.iter().try_for_each(|ships| memory.learn(ships))?;
        Ok(memory)
    }

    /// The file of a memory.
    pub fn text(memory: &Memory) -> String {
        let lines = memory.layouts().iter().map(|ships| Self::line(ships, memory.rules()) + "\n");
        rules_line::write(FORMAT, memory.rules()) + &String::from_iter(lines)
    }
}

fn named_rules(text: &str) -> Result<Option<Rules>> {
    let first = lines(text).next().and_then(|(_, line)| line.strip_prefix('#'));
    first.map_or(Ok(None), |comment| rules_line::read(FORMAT, comment))
}

fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let bare = text.lines().map(|line| line.trim_matches(fields::is_padding));
    (1..).zip(bare).filter(|(_, line)| !line.is_empty())
}

fn layouts(text: &str, axes: &Axes, rules: &Rules) -> Result<Vec<Vec<Ship>>> {
    limits::HANDWRITTEN_BYTES.check(text.len())?;
    let read = |(number, line)| layout(line, axes, rules).map_err(|error| error.at_line(number));
    lines(text).filter(|(_, line)| !line.starts_with('#')).map(read).collect()
}

fn layout(text: &str, axes: &Axes, rules: &Rules) -> Result<Vec<Ship>> {
    let joined = Vec::from_iter(text.split(['-', '–']).map(str::trim)).join("-");
    let words = joined.split(|it| fields::is_padding(it) || it == '|').filter(|it| !it.is_empty());
    let ships: Vec<Ship> = words.map(|ends| axes.ship(ends)).collect::<Result<_, _>>()?;
    rules.check_layout(&ships)?;
    Ok(ships)
}
