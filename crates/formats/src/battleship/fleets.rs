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

    /// At least one fleet. As in a spreadsheet, a title and headings may come first, and a fleet
    /// may have notes beside it.
    pub fn parse(text: &str, rules: &Rules) -> Result<Vec<Vec<Ship>>> {
        limits::HANDWRITTEN_BYTES.check(text.len())?;
        let axes = *named_rules(text)?.as_ref().unwrap_or(rules).axes();
        // A heading such as `S1` is a square too.
        let is_ship = |word: &String| {
            axes.ship(word).is_ok_and(|ship| ship.length() > 1 || rules.lengths() == [1])
        };
        let has_ships = |line: &str| words(line).iter().any(is_ship);
        let first = lines(text).find(|(_, line)| !line.starts_with('#') && has_ships(line));
        let among_notes = |line: &str| {
            let ships: Vec<Ship> = words(line).iter().filter_map(|it| axes.ship(it).ok()).collect();
            rules.check_layout(&ships).map(|()| ships).or_else(|_| layout(line, &axes, rules))
        };
        let layouts = layouts(text, first.map_or(1, |(number, _)| number), among_notes)?;
        if layouts.is_empty() { Err(Error::new("it has no fleets")) } else { Ok(layouts) }
    }

    /// The memory of games with this board, fleet and rule of touching. An empty file has none.
    pub fn memory(text: &str, rules: &Rules) -> Result<Memory> {
        limits::HANDWRITTEN_BYTES.check(text.len())?;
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
        let layouts = layouts(text, 1, |line| layout(line, named.axes(), rules))?;
        layouts.iter().try_for_each(|ships| memory.learn(ships))?;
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

/// The fleets from the line numbered `first` on.
fn layouts(
    text: &str,
    first: usize,
    read: impl Fn(&str) -> Result<Vec<Ship>>,
) -> Result<Vec<Vec<Ship>>> {
    let lines = lines(text).filter(|&(number, line)| number >= first && !line.starts_with('#'));
    lines.map(|(number, line)| read(line).map_err(|error| error.at_line(number))).collect()
}

fn layout(text: &str, axes: &Axes, rules: &Rules) -> Result<Vec<Ship>> {
    let ships: Vec<Ship> =
        words(text).iter().map(|ends| axes.ship(ends)).collect::<Result<_, _>>()?;
    rules.check_layout(&ships)?;
    Ok(ships)
}

fn words(text: &str) -> Vec<String> {
    let joined = Vec::from_iter(text.split(['-', '–']).map(str::trim)).join("-");
    let words = joined.split(|it| fields::is_padding(it) || it == '|');
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}
