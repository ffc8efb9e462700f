//! Maps as NumPy arrays.

use gridwise_grid::{Cell, Size3};

use crate::npy::Content;
use crate::{Entry, Error, Map, Place, Result, Value, npy};

/// Reads `[columns]`, `[rows, columns]` or `[layers, rows, columns]`.
pub(super) fn decode(bytes: &[u8]) -> Result<Map> {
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
pub(super) fn encode(map: &Map, numbers: &[f64]) -> Vec<u8> {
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
