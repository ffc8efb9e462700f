//! The maps of the Moving AI pathfinding benchmarks, as a unit on the ground sees them.

use gridwise_grid::Size;

use crate::text::{self, quoted};
use crate::{Entry, Error, Layout, Map, Place, Result, TerrainRules, Value, limits, table};

/// Ground, and swamp.
const OPEN: &str = ".GS";
/// Out of bounds, trees, and water.
const BLOCKED: &str = "@OTW";

/// The most lines of a title above the header.
const MOST_TITLES: usize = 5;

/// Whether the text has the format's first line, whatever its file is called.
pub(super) fn is_in(text: &str) -> bool {
    text::lines(text).take(MOST_TITLES + 1).any(|(_, line)| words(line) == ["type", "octile"])
}

pub(super) fn decode(text: &str) -> Result<Map> {
    let mut lines = text::lines(text).filter(|(_, line)| !line.chars().all(is_gap));
    let size = header(&mut lines)?;
    let (mut letters, mut rows) = (Vec::new(), 0);
    for (number, row) in lines {
        let before = letters.len();
        for (column, letter) in (1..).zip(row.chars()).filter(|&(_, letter)| !is_gap(letter)) {
            let known = letter.to_ascii_uppercase();
            if !OPEN.chars().chain(BLOCKED.chars()).any(|each| each == known) {
                let cause = format!("{} is not one of the letters {OPEN}{BLOCKED}", quoted(letter));
                return Err(Error::new(cause).at(Place::Column(number, column)));
            }
            letters.push(known as u8);
        }
        let (found, width) = (letters.len() - before, size.width());
        if found != width as usize {
            let cause = format!("this row has {found} cells, but the width is {width}");
            return Err(Error::new(cause).at_line(number));
        }
        rows += 1;
    }
    if rows != size.height() {
        let cause = format!("the map ends after {rows} rows, but the height is {}", size.height());
        return Err(Error::new(cause).at_line(text.lines().count()));
    }
    Map::from_values(size, letters.into_iter().map(char::from), |&letter| {
        // Other formats get the terrain, where a lone letter would be taken for a mark.
        let (cost, symbol) = if OPEN.contains(letter) { (1.0, '.') } else { (f64::INFINITY, '#') };
        Entry { cost: Some(cost), symbol: Some(symbol), ..Entry::new(Value::Char(letter)) }
    })
}

/// Reads up to and including the line `map`.
fn header<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Size> {
    let (mut width, mut height, mut last) = (None, None, 1);
    for (index, (number, line)) in lines.enumerate() {
        last = number;
        let fault = |cause: String| Error::new(cause).at_line(number);
        let length = |text: &str| {
            text.parse::<u32>()
                .map_err(|_| fault(format!("{} is not a number of cells", quoted(text))))
        };
        let words = words(line);
        match (&words.iter().map(String::as_str).collect::<Vec<_>>()[..], width, height) {
            (["type", _], ..) => {}
            (["width", cells], ..) => width = Some(length(cells)?),
            (["height", cells], ..) => height = Some(length(cells)?),
            (["map"], Some(width), Some(height)) => {
                let cells = (width as usize).saturating_mul(height as usize);
                let size = limits::CELLS.check(cells).and_then(|()| Ok(Size::new(width, height)?));
                return size.map_err(|error| error.at_line(number));
            }
            (_, None, None) if index < MOST_TITLES && line.contains(char::is_alphabetic) => {}
            _ => break,
        }
    }
    let cause =
        "a Moving AI map starts with the lines `type octile`, `height H`, `width W` and `map`";
    Err(Error::new(cause).at_line(last))
}

/// The first few words of a line of the header, in lower case.
fn words(line: &str) -> Vec<String> {
    line.split(is_gap).filter(|word| !word.is_empty()).take(3).map(str::to_lowercase).collect()
}

fn is_gap(character: char) -> bool {
    table::is_padding(character) || character == '"'
}

pub(super) fn encode(map: &Map) -> Result<String> {
    if map.size().depth() > 1 || map.layout() != Layout::Square {
        return Err(Error::new("a Moving AI map is one layer of squares"));
    }
    map.check_no_thin_walls("a Moving AI map")?;
    let terrain = TerrainRules::new().apply(map)?;
    let letters = map.each(|index, entry| match (&entry.value, terrain.by_entry()[index]) {
        (&Value::Char(own), 1.0) if OPEN.contains(own) => Some(own),
        (&Value::Char(own), f64::INFINITY) if BLOCKED.contains(own) => Some(own),
        (_, 1.0) => Some('.'),
        (_, f64::INFINITY) => Some('@'),
        _ => None,
    });
    let letters = letters.ok_or_else(|| {
        Error::new("a Moving AI map has walls and ground alone, and would lose the other costs")
    })?;
    let (width, height) = (map.size().layer().width(), map.size().layer().height());
    let mut text = format!("type octile\nheight {height}\nwidth {width}\nmap\n");
    for row in map.cells().chunks(width as usize) {
        text.extend(row.iter().map(|&index| letters[index as usize]).chain(['\n']));
    }
    Ok(text)
}
