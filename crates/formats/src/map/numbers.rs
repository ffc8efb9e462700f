//! Maps as CSV tables and as NumPy arrays.

use gridwise_grid::{Cell, Size3};

use super::fields::Fields;
use super::labels::Kind;
use super::sheets::{self, Sheets};
use crate::npy::Content;
use crate::text::{self, number, quoted};
use crate::{Entry, Error, Map, Place, Result, Value, npy, table};

/// Reads a table of numbers, characters, colours or names. In a file that `is_text`, a digit among
/// other characters is a character too.
pub(super) fn decode_table(sheets: &Sheets, is_text: bool) -> Result<Map> {
    let mut fields = Fields::for_rows(text::lines(&sheets.body).count());
    table::for_each_row(&sheets.body, |line, row| fields.push(line, row.iter().copied()))?;
    fields.drop_margins();
    fields.drop_labels(sheets.labels, true)?;
    let is_numeric = fields.is_mostly(Kind::Number);
    let has_symbols = is_text && fields.has_symbols_alone();
    fields.into_map(sheets, |field| match (field.parse(), number(field)) {
        (Ok(symbol), _) if has_symbols => Ok(Value::Char(symbol)),
        // Adding zero makes -0 the same value as 0.
        (_, Some(number)) => Ok(Value::Number(number + 0.0)),
        (Ok(symbol), _) if !is_numeric || symbol == '.' || symbol == '#' => Ok(Value::Char(symbol)),
        _ if field.is_empty() => Err(Error::new("this cell is empty")),
        _ if field.contains('\n') => Err(Error::new("this cell's quote is not closed on its line")),
        _ if is_numeric => Err(Error::new(format!("{} is not a number", quoted(field)))),
        _ => Ok(field
            .parse()
            .map_or_else(|_| Value::Name(table::unguarded(field).to_owned()), Value::Color)),
    })
}

pub(super) fn encode_table(map: &Map, fields: &[String]) -> String {
    sheets::join(map, |row| table::line(row.iter().map(|&index| &fields[index as usize])))
}

/// Reads `[columns]`, `[rows, columns]` or `[layers, rows, columns]`.
pub(super) fn decode_array(bytes: &[u8]) -> Result<Map> {
    let (npy::Array { shape, values }, content) = npy::decode_any(bytes)?;
    if content == Content::Bytes
        && matches!(shape[..], [rows, columns, 3 | 4] if rows.min(columns) > 4)
    {
        return Err(Error::new(format!(
            "bytes of the shape {shape:?} may be a picture or layers: save a picture as a PNG, \
             and layers with another dtype"
        )));
    }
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
    // Adding zero makes -0 the same value as 0.
    let bits = values.into_iter().map(|number| (number + 0.0).to_bits());
    Map::from_values(size, bits, |&bits| {
        let number = f64::from_bits(bits);
        let symbol = char::from_u32(number as u32).filter(|_| content == Content::Characters);
        Entry::new(symbol.map_or(Value::Number(number), Value::Char))
    })
}

/// Writes 32-bit integers if that loses nothing, and 64-bit floats otherwise.
pub(super) fn encode_array(map: &Map, numbers: &[f64]) -> Vec<u8> {
    let (depth, layer) = (map.size().depth(), map.size().layer());
    let shape = [depth, layer.height(), layer.width()].map(|axis| axis as usize);
    let shape = &shape[usize::from(depth == 1)..];
    let values = map.cells().iter().map(|&index| numbers[index as usize]);
    if numbers.iter().all(|&number| f64::from(number as i32) == number) {
        npy::encode(shape, &values.map(|value| value as i32).collect::<Vec<_>>())
    } else {
        npy::encode(shape, &values.collect::<Vec<_>>())
    }
}
