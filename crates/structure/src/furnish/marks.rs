//! The names of new things, and the characters that stand for them in text.

use std::collections::{BTreeMap, HashSet};

use gridwise_map::words::quoted;
use gridwise_map::{Error, Map, Result, Terrain, Thing};

use super::{Lock, Scatter};

/// For things whose names have no letter left, and for locks past the alphabet.
const SPARE: &str = "$*!&%@=^<>";
/// What the start, the exit and the locks are called.
const RESERVED: [&str; 6] = ["start", "exit", "key", "door", "S", "E"];

pub(super) struct Marks<'a> {
    map: &'a Map,
    taken: HashSet<char>,
    things: BTreeMap<&'a str, char>,
    /// The number in the name of the last lock.
    number: usize,
}

impl<'a> Marks<'a> {
    /// Refuses things that could not be told from what the map has.
    pub(super) fn new(map: &'a Map, terrain: &Terrain, scatters: &'a [Scatter]) -> Result<Self> {
        let mut taken = HashSet::from(['S', 'E']);
        let mut walls = HashSet::from(['#']);
        for ((entry, cost), count) in map.legend().iter().zip(terrain.by_entry()).zip(map.counts())
        {
            let symbol = entry.known_symbol().filter(|_| count > 0);
            taken.extend(symbol);
            walls.extend(symbol.filter(|_| cost.is_infinite()));
        }
        let mut names: Vec<&str> = scatters.iter().map(|scatter| scatter.name.as_str()).collect();
        names.sort_by_key(|name| (name.chars().count() > 1, *name));
        names.dedup();
        let mut things = BTreeMap::new();
        for name in names {
            let own = name.parse::<char>().ok();
            let is_terrain = |own: char| own == '.' || own.is_ascii_digit() || walls.contains(&own);
            let cause = if name.trim().is_empty() || name.contains(char::is_control) {
                "is no name"
            } else if RESERVED.contains(&name) {
                "names the start, the exit or a lock"
            } else if own.is_some_and(is_terrain) {
                "stands for terrain"
            } else {
                let letters = name.chars().filter(char::is_ascii_alphabetic);
                let mut wished = letters.chain(SPARE.chars()).chain('a'..='z').chain('α'..='ω');
                let mark = own.or_else(|| wished.find(|mark| !taken.contains(mark))).unwrap_or('*');
                taken.insert(mark);
                things.insert(name, mark);
                continue;
            };
            let error = Error::new(format!("{} {cause}", quoted(name)));
            return Err(error.hint("give a word, such as", [("scatter", "chest=3")]));
        }
        Ok(Self { map, taken, things, number: 0 })
    }

    pub(super) fn of_thing(&self, name: &str) -> char {
        self.things[name]
    }

    /// A key with a small letter, and its door with the capital.
    pub(super) fn of_lock(&mut self, lock: &Lock) -> [Thing; 2] {
        let is_used = |name: String| self.map.legend().iter().any(|entry| entry.is_named(&name));
        let mut numbers = self.number + 1..;
        self.number = numbers.find(|number| !is_used(format!("key{number}"))).unwrap_or(0);
        let mut pairs = ('a'..='z').zip('A'..='Z').chain(('à'..='ö').zip('À'..='Ö'));
        let is_free =
            |(key, door): &(char, char)| !self.taken.contains(key) && !self.taken.contains(door);
        let (key_mark, door_mark) = pairs.find(is_free).unwrap_or(('þ', 'Þ'));
        self.taken.extend([key_mark, door_mark]);
        let thing = |kind: &str, mark, cell| Thing {
            name: format!("{kind}{}", self.number),
            ..Thing::new(kind, mark, cell)
        };
        let key = thing("key", key_mark, lock.key);
        let door = Thing { key: Some(key.name.clone()), ..thing("door", door_mark, lock.door) };
        [key, door]
    }
}
