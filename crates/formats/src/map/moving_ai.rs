//! The maps of the Moving AI pathfinding benchmarks, as a unit on the ground sees them.

use gridwise_grid::Size;

use crate::text::{self, quoted};
use crate::{Entry, Error, Layout, Map, Place, Result, TerrainRules, Value};

/// Ground, and swamp.
const OPEN: &str = ".GS";
/// Out of bounds, trees, and water.
const BLOCKED: &str = "@OTW";

pub(super) fn decode(text: &str) -> Result<Map> {
    let mut lines = text::lines(text);
    let size = header(&mut lines)?;
    let (mut letters, mut rows) = (Vec::new(), 0);
    for (number, row) in lines {
        let known = |letter: char| [OPEN, BLOCKED].iter().any(|set| set.contains(letter));
        if let Some((column, letter)) =
            (1..).zip(row.chars()).find(|c| !known(c.1.to_ascii_uppercase()))
        {
            let cause = format!("{} is not one of the letters {OPEN}{BLOCKED}", quoted(letter));
            return Err(Error::new(cause).at(Place::Column(number, column)));
        }
        if row.len() != size.width() as usize {
            let cause =
                format!("this row has {} cells, but the width is {}", row.len(), size.width());
            return Err(Error::new(cause).at_line(number));
        }
        letters.extend(row.bytes().map(|letter| letter.to_ascii_uppercase()));
        rows += 1;
    }
    if rows != size.height() {
        let cause = format!("the map ends after {rows} rows, but the height is {}", size.height());
        return Err(Error::new(cause).at_line(text.lines().count()));
    }
    Map::from_values(size, letters.into_iter().map(char::from), |&letter| Entry {
        cost: Some(if OPEN.contains(letter) { 1.0 } else { f64::INFINITY }),
        ..Entry::new(Value::Char(letter))
    })
}

/// Reads up to and including the line `map`.
fn header<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Size> {
    let (mut width, mut height, mut last) = (None, None, 1);
    for (number, line) in lines {
        last = number;
        let fault = |cause: String| Error::new(cause).at_line(number);
        let length = |text: &str| {
            text.parse::<u32>()
                .map_err(|_| fault(format!("{} is not a number of cells", quoted(text))))
        };
        match (&line.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>()[..], width, height)
        {
            (["type", _], ..) => {}
            (["width", cells], ..) => width = Some(length(cells)?),
            (["height", cells], ..) => height = Some(length(cells)?),
            (["map"], Some(width), Some(height)) => {
                return Size::new(width, height).map_err(|error| fault(error.to_string()));
            }
            _ => break,
        }
    }
    let cause =
        "a Moving AI map starts with the lines `type octile`, `height H`, `width W` and `map`";
    Err(Error::new(cause).at_line(last))
}

pub(super) fn encode(map: &Map) -> Result<String> {
    if map.size.depth() > 1 || map.layout != Layout::Square {
        return Err(Error::new("a Moving AI map is one layer of squares"));
    }
    TerrainRules::new().apply(map)?;
    let letter = |entry: &Entry| match (&entry.value, entry.known_cost()?) {
        (&Value::Char(own), 1.0) if OPEN.contains(own) => Some(own),
        (&Value::Char(own), f64::INFINITY) if BLOCKED.contains(own) => Some(own),
        (_, 1.0) => Some('.'),
        (_, f64::INFINITY) => Some('@'),
        _ => None,
    };
    let letters = map.each(letter).ok_or_else(|| {
        Error::new("a Moving AI map has walls and ground alone, and would lose the other costs")
    })?;
    let (width, height) = (map.size.layer().width(), map.size.layer().height());
    let rows = super::symbols::encode(map, &letters);
    Ok(format!("type octile\nheight {height}\nwidth {width}\nmap\n{rows}"))
}
