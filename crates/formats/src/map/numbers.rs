//! Maps as CSV tables and as NumPy arrays.

use gridwise_grid::{Cell, Size3};

use super::sheets::{self, Sheets};
use crate::table::{self, Row};
use crate::text::{number, quoted};
use crate::{Entry, Error, Map, Place, Result, Value, npy};

/// Reads a table of numbers, characters, colours or names.
pub(super) fn decode_table(text: &str) -> Result<Map> {
    let sheets = Sheets::split(text)?;
    let mut rows = table::rows(&sheets.body)?;
    let numeric = mostly_numbers(&rows);
    let labels = strip_headings(&mut rows, numeric);
    for row in &rows {
        let fits = |field: &str| !field.is_empty() && (!numeric || is_terrain(field));
        if let Some(column) = row.fields.iter().position(|field| !fits(field)) {
            let cause = match row.fields[column].as_str() {
                "" => "this cell is empty".to_owned(),
                field => format!("{} is not a number", quoted(field)),
            };
            return Err(Error::new(cause).at(Place::Column(row.line, labels + column + 1)));
        }
    }
    let size =
        sheets.size(&rows.iter().map(|row| (row.line, row.fields.len())).collect::<Vec<_>>())?;
    let fields = || rows.iter().flat_map(|row| &row.fields);
    let map = match fields().map(|field| number(field)).collect() {
        Some(numbers) => from_numbers(size, numbers),
        None => Map::from_values(size, fields(), |field| Entry::new(value_of(field))),
    };
    Ok(map?.with_layout(sheets.layout))
}

fn is_terrain(field: &str) -> bool {
    field == "." || field == "#" || number(field).is_some()
}

fn value_of(field: &str) -> Value {
    (number(field).map(Value::Number))
        .or_else(|| field.parse().ok().map(Value::Char))
        .or_else(|| field.parse().ok().map(Value::Color))
        .unwrap_or_else(|| Value::Name(field.to_owned()))
}

/// Whether at least half of the first rows, or of the last, is numbers, so that anything else is a
/// heading or a slip.
fn mostly_numbers(rows: &[Row]) -> bool {
    [0, rows.len() / 2].into_iter().any(|start| {
        let fields = || rows[start..].iter().take(20).flat_map(|row| &row.fields);
        2 * fields().filter(|field| number(field).is_some()).count() >= fields().count()
    })
}

/// Drops titles and the labels of columns and rows, and returns how many columns it dropped.
fn strip_headings(rows: &mut Vec<Row>, numeric: bool) -> usize {
    let Some(width) = rows.last().map(|row| row.fields.len()) else { return 0 };
    let is_word = |field: &String| !is_terrain(field) && !field.eq_ignore_ascii_case("nan");
    let is_heading = |row: &&Row| match numeric {
        true => row.fields.iter().all(is_word) && !row.fields[0].is_empty(),
        false => row.fields.len() == 1 && width > 1,
    };
    let headings = rows.iter().take_while(is_heading).count().min(rows.len() - 1);
    rows.drain(..headings);

    // Spreadsheets and pandas leave the corner empty above labelled rows.
    let has_corner =
        rows.len() > 1 && rows[0].fields[0].is_empty() && counts_on(&rows[0].fields[1..]);
    if has_corner {
        rows.remove(0);
    }
    let lettered =
        numeric && width > 1 && rows.len() > 1 && rows.iter().all(|row| is_word(&row.fields[0]));
    if has_corner || lettered {
        rows.iter_mut().for_each(|row| drop(row.fields.remove(0)));
    }
    usize::from(has_corner || lettered)
}

/// Whether `labels` are words, or numbers that count up by one.
fn counts_on(labels: &[String]) -> bool {
    let numbers: Vec<_> = labels.iter().filter_map(|label| number(label)).collect();
    numbers.is_empty()
        || numbers[0] <= 1.0 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1.0)
}

pub(super) fn encode_table(map: &Map, fields: &[String]) -> String {
    sheets::join(map, |row| table::line(row.iter().map(|&index| &fields[index as usize])))
}

/// Reads `[columns]`, `[rows, columns]` or `[layers, rows, columns]`.
pub(super) fn decode_array(bytes: &[u8]) -> Result<Map> {
    let npy::Array { shape, values } = npy::decode(bytes)?;
    let size = match shape.iter().map(|&axis| axis as u32).collect::<Vec<_>>()[..] {
        [width] => Size3::new(width, 1, 1),
        [height, width] => Size3::new(width, height, 1),
        [depth, height, width] => Size3::new(width, height, depth),
        _ => {
            let cause =
                format!("the shape {shape:?} is not (rows, columns) or (layers, rows, columns)");
            return Err(Error::new(cause));
        }
    }?;
    if let Some(index) = values.iter().position(|value| value.is_nan()) {
        let error = Error::new("NaN is not a value: write a wall as infinity or -1");
        return Err(error.at(Place::Cell(size.point(Cell::new(index)))));
    }
    from_numbers(size, values)
}

/// Writes 32-bit integers if that loses nothing, and 64-bit floats otherwise.
pub(super) fn encode_array(map: &Map, numbers: &[f64]) -> Vec<u8> {
    let (depth, layer) = (map.size.depth(), map.size.layer());
    let shape = [depth, layer.height(), layer.width()].map(|axis| axis as usize);
    let shape = &shape[usize::from(depth == 1)..];
    let values = map.cells.iter().map(|&index| numbers[index as usize]);
    if numbers.iter().all(|&number| f64::from(number as i32) == number) {
        npy::encode(shape, &values.map(|value| value as i32).collect::<Vec<_>>())
    } else {
        npy::encode(shape, &values.collect::<Vec<_>>())
    }
}

fn from_numbers(size: Size3, numbers: Vec<f64>) -> Result<Map> {
    // Adding zero makes -0 the same value as 0.
    let bits = numbers.into_iter().map(|number| (number + 0.0).to_bits());
    Map::from_values(size, bits, |&bits| Entry::new(Value::Number(f64::from_bits(bits))))
}
