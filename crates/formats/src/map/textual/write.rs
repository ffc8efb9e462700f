//! Writing text and CSV that reads back as it was written.

use std::collections::HashMap;

use gridwise_grid::{Cell, Topology, Wrap};

use crate::{Entry, Error, Layout, Map, ReadOptions, Result, Sides, Value, table};

/// The rows of a map of characters, with comments for all else that it says.
pub(in super::super) fn text(map: &Map) -> Result<Vec<u8>> {
    checked(map, false, |is_exact| {
        let mut text = rows(map, is_exact);
        text.extend(terrain_comments(map)?.into_iter().map(|comment| comment + "\n"));
        Ok(text)
    })
}

/// The rows of a map of characters, with comments for its layout and layers alone.
pub(in super::super) fn rows(map: &Map, is_exact: bool) -> String {
    let symbols: Vec<_> =
        map.legend().iter().map(|entry| entry.known_symbol().unwrap_or('?')).collect();
    let mut text = String::with_capacity(map.cells().len());
    for (comments, row) in commented_rows(map, is_exact) {
        text.extend(comments.into_iter().map(|comment| comment + "\n"));
        text.extend(row.iter().map(|&index| symbols[index as usize]).chain(['\n']));
    }
    text
}

pub(in super::super) fn csv(map: &Map) -> Result<Vec<u8>> {
    let fields: Vec<_> =
        map.legend().iter().map(|entry| table::guarded(entry.value.to_string())).collect();
    checked(map, true, |is_exact| {
        let mut table = table::writer(&fields);
        for (comments, row) in commented_rows(map, is_exact) {
            for comment in comments {
                table.write_record([comment]).map_err(Error::new)?;
            }
            let record = row.iter().map(|&index| &fields[index as usize]);
            table.write_record(record).map_err(Error::new)?;
        }
        for comment in terrain_comments(map)? {
            table.write_record([comment]).map_err(Error::new)?;
        }
        String::from_utf8(table.into_inner().map_err(Error::new)?).map_err(Error::new)
    })
}

/// What `write` gives: with `# rows exact` only if rows would be taken for something else.
fn checked(map: &Map, is_csv: bool, write: impl Fn(bool) -> Result<String>) -> Result<Vec<u8>> {
    if is_plain(map, is_csv) {
        return Ok(write(false)?.into_bytes());
    }
    for is_exact in [false, true] {
        let text = write(is_exact)?;
        let read = crate::text::decoded(text.as_bytes())
            .and_then(|text| super::decode(&text, is_csv, &ReadOptions::default()));
        if read.is_ok_and(|read| has_same_values(map, &read)) {
            return Ok(text.into_bytes());
        }
    }
    let values = map.listed_values();
    Err(Error::new(format!(
        "the values {values} would not read back from this format: write a Tiled map"
    )))
}

/// Whether it surely reads back: walls and ground, or numbers whose edges do not count up.
fn is_plain(map: &Map, is_csv: bool) -> bool {
    let mut values = map.legend().iter().map(|entry| &entry.value);
    if !is_csv {
        return values.all(|value| matches!(value, Value::Char('.' | '#')));
    }
    let width = map.size().layer().width() as usize;
    let counts_up = |step: usize| {
        let edge = map.cells().iter().step_by(step).take(3);
        let edge: String =
            edge.map(|&index| map.legend()[index as usize].value.to_string()).collect();
        edge == "012" || edge == "123"
    };
    values.all(|value| matches!(value, Value::Number(_)))
        && width > 2
        && !counts_up(1)
        && !counts_up(width)
}

fn has_same_values(map: &Map, read: &Map) -> bool {
    let mut matched = vec![None; map.legend().len()];
    let is_same = |(&ours, &theirs): (&u32, &u32)| {
        matched[ours as usize].replace(theirs) == Some(theirs)
            || read.legend()[theirs as usize]
                .is_named(&map.legend()[ours as usize].value.to_string())
    };
    map.size() == read.size() && map.cells().iter().zip(read.cells()).all(is_same)
}

/// Each row, after the comments that stand above it.
fn commented_rows(map: &Map, is_exact: bool) -> impl Iterator<Item = (Vec<String>, &[u32])> {
    let (layer, depth) = (map.size().layer(), map.size().depth());
    (0..).zip(map.cells().chunks(layer.width() as usize)).map(move |(y, row)| {
        let mut comments = Vec::new();
        if y == 0 && map.layout() != Layout::Square {
            comments.push(format!("# layout {}", map.layout()));
        }
        if y == 0 && is_exact {
            comments.push("# rows exact".into());
        }
        if y == 0 && map.legend().iter().any(|entry| entry.is_id) {
            comments.push("# numbers ids".into());
        }
        if depth > 1 && y % layer.height() == 0 {
            comments.push(format!("# layer {}", y / layer.height()));
        }
        (comments, row)
    })
}

/// A comment for each value that declares its terrain, and for each cell that differs from most
/// cells of its value.
fn terrain_comments(map: &Map) -> Result<Vec<String>> {
    let legend = map.legend();
    if legend.iter().all(|entry| entry.cost.is_none() && entry.open_sides == Sides::ALL) {
        return Ok(Vec::new());
    }
    let (lattice, counts) = (map.topology(Wrap::NONE, false)?, map.counts());
    let terrain = |entry: &Entry| {
        let cost = |cost: f64| if cost.is_finite() { cost.to_string() } else { "wall".into() };
        let mut words = Vec::from_iter(entry.cost.map(cost));
        if entry.open_sides != Sides::ALL {
            let open = lattice.dirs().filter(|&dir| entry.open_sides.contains(dir));
            words.push("open".into());
            words.extend(open.map(|dir| lattice.dir_name(dir).into()));
        }
        words.join(" ")
    };
    let names: Vec<_> = legend.iter().map(|entry| entry.value.to_string()).collect();
    let terrains: Vec<_> = legend.iter().map(terrain).collect();
    let mut used: Vec<_> = (0..legend.len()).filter(|&index| counts[index] > 0).collect();
    used.sort_by_key(|&index| std::cmp::Reverse(counts[index]));
    let (mut comments, mut usual) = (Vec::new(), HashMap::new());
    let mut differs = vec![false; legend.len()];
    for index in used {
        let (name, terrain) = (&names[index], &terrains[index]);
        if !usual.contains_key(name) && !terrain.is_empty() {
            comments.push(format!("# value {name}={terrain}"));
        }
        differs[index] = *usual.entry(name).or_insert(terrain) != terrain;
    }
    for (cell, &index) in map.cells().iter().enumerate() {
        if differs[index as usize] {
            let name = map.name(Cell::new(cell));
            comments.push(format!("# cell {name}={}", terrains[index as usize]));
        }
    }
    Ok(comments)
}
