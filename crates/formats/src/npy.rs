//! NumPy's `.npy` arrays.

/// A number type that arrays are written in.
pub use npyz::AutoSerialize as Element;
use npyz::{DType, NpyFile, NpyHeader, Order, TypeChar, TypeWrite, WriteOptions, WriterBuilder};

use crate::{Error, Place, Result, limits};

/// An array of any real number type, in row-major order.
#[derive(Clone, Debug, PartialEq)]
pub struct Array {
    /// The length of each axis.
    pub shape: Vec<usize>,
    /// The numbers, with the last axis changing fastest. True is 1 and false is 0.
    pub values: Vec<f64>,
}

/// What an array's numbers were stored as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    /// `uint8`, as pictures are.
    Bytes,
    /// Strings of one character, given as its code.
    Characters,
    OtherNumbers,
}

/// As in NumPy.
const MAX_HEADER_BYTES: usize = 10_000;

/// Decodes booleans, integers or floats, of either byte order and either memory order.
pub fn decode(bytes: &[u8]) -> Result<Array> {
    match decode_any(bytes)? {
        (_, Content::Characters) => Err(Error::new("the array holds characters, not numbers")),
        (array, _) => Ok(array),
    }
}

pub(crate) fn decode_any(bytes: &[u8]) -> Result<(Array, Content)> {
    let array = open(bytes, |count| limits::CELLS.check(count))?;
    let shape: Vec<_> = array.shape().iter().map(|&axis| axis as usize).collect();
    let (dtype, order) = (array.dtype(), array.order());
    let DType::Plain(kind) = &dtype else { return Err(not_numbers(&dtype.descr())) };
    let code = |character: Option<char>| f64::from(u32::from(character.unwrap_or(' ')));
    let (kind, size) = (kind.type_char(), kind.size_field());
    let stored = match (kind, size) {
        (TypeChar::Bool, 1) => widen::<bool>(array, f64::from),
        (TypeChar::Int, 1) => widen::<i8>(array, f64::from),
        (TypeChar::Int, 2) => widen::<i16>(array, f64::from),
        (TypeChar::Int, 4) => widen::<i32>(array, f64::from),
        (TypeChar::Int, 8) => widen::<i64>(array, |number| number as f64),
        (TypeChar::Uint, 1) => widen::<u8>(array, f64::from),
        (TypeChar::Uint, 2) => widen::<u16>(array, f64::from),
        (TypeChar::Uint, 4) => widen::<u32>(array, f64::from),
        (TypeChar::Uint, 8) => widen::<u64>(array, |number| number as f64),
        (TypeChar::Float, 2) => widen::<npyz::half::f16>(array, f64::from),
        (TypeChar::Float, 4) => widen::<f32>(array, f64::from),
        (TypeChar::Float, 8) => widen::<f64>(array, f64::from),
        (TypeChar::UnicodeStr | TypeChar::ByteStr, 1) => {
            widen::<String>(array, |text| code(text.chars().next().filter(|c| !c.is_control())))
        }
        _ => Err(not_numbers(&dtype.descr())),
    }?;
    let content = match (kind, size) {
        (TypeChar::Uint, 1) => Content::Bytes,
        (TypeChar::UnicodeStr | TypeChar::ByteStr, _) => Content::Characters,
        _ => Content::OtherNumbers,
    };
    // In Fortran's order, the first axis changes fastest.
    let stored_at = |mut index: usize| {
        shape.iter().rev().fold(0, |offset, axis| {
            let along = index % axis;
            index /= axis;
            offset * axis + along
        })
    };
    let values = match order {
        Order::C => stored,
        Order::Fortran => (0..stored.len()).map(|index| stored[stored_at(index)]).collect(),
    };
    Ok((Array { shape, values }, content))
}

/// An array that has all the data for its shape, and whose number of values passes `check`.
pub fn open(bytes: &[u8], check: impl FnOnce(usize) -> Result<()>) -> Result<NpyFile<&[u8]>> {
    let cut_off = |what: &str| {
        Error::new(format!("{what}: is the file cut off?")).at(Place::Byte(bytes.len()))
    };
    let header = match bytes.strip_prefix(b"\x93NUMPY") {
        Some(&[1, _, low, high, ref rest @ ..]) => {
            rest.get(..u16::from_le_bytes([low, high]).into())
        }
        Some(&[_, _, a, b, c, d, ref rest @ ..]) => {
            rest.get(..u32::from_le_bytes([a, b, c, d]) as usize)
        }
        Some(_) => None,
        None => {
            let cause = "this is not a .npy array: it does not start with NumPy's signature";
            return Err(Error::new(cause));
        }
    };
    let header = header.ok_or_else(|| cut_off("the header ends too soon"))?;
    if header.contains(&b'[') {
        return Err(not_numbers("with fields"));
    }
    let damaged = || Error::new("the header is damaged").at(Place::Byte(10));
    check(claimed_count(header).ok_or_else(damaged)?)?;
    let mut data = bytes;
    let header = NpyHeader::from_reader(&mut data).map_err(|_| damaged())?;
    let size = header.dtype().num_bytes().unwrap_or(0) as u64;
    if header.len().saturating_mul(size) > data.len() as u64 {
        let shape = header.shape();
        return Err(cut_off(&format!("there is too little data for the shape {shape:?}")));
    }
    Ok(NpyFile::with_header(header, data))
}

/// The product of the nonzero axes, if the header is as plain as NumPy writes it. The parser
/// takes any Python literal: it lets the product overflow, and takes exponential time over nesting.
fn claimed_count(header: &[u8]) -> Option<usize> {
    let header = str::from_utf8(header).ok().filter(|text| text.len() <= MAX_HEADER_BYTES)?;
    if header.matches(['{', '(']).count() != 2 {
        return None;
    }
    let axes = header.split_once('(')?.1.split_once(')')?.0.split(',');
    let mut axes = axes.map(str::trim).filter(|axis| !axis.is_empty());
    axes.try_fold(1, |count: usize, axis| {
        Some(count.saturating_mul(axis.parse::<usize>().ok()?.max(1)))
    })
}

fn not_numbers(dtype: &str) -> Error {
    Error::new(format!("the dtype {dtype} is not a real number or a single character"))
}

fn widen<T: npyz::Deserialize>(
    array: NpyFile<&[u8]>,
    widen: impl Fn(T) -> f64,
) -> Result<Vec<f64>> {
    let mut values = Vec::with_capacity(array.len() as usize);
    for value in array.data().map_err(Error::new)? {
        values.push(widen(value.map_err(Error::new)?));
    }
    Ok(values)
}

/// Encodes `values`, which fill `shape` in row-major order.
pub fn encode<T: Element>(shape: &[usize], values: &[T]) -> Vec<u8> {
    let mut bytes = header::<T>(shape);
    extend(&mut bytes, values);
    bytes
}

/// What comes before an array's data, for a writer that streams.
pub fn header<T: Element>(shape: &[usize]) -> Vec<u8> {
    let shape: Vec<_> = shape.iter().map(|&axis| axis as u64).collect();
    let options = WriteOptions::<T>::new().default_dtype().shape(&shape).writer(Vec::new());
    options.write_header_only().expect("writing to memory does not fail")
}

/// Adds the data of `values` to `bytes`.
pub fn extend<T: Element>(bytes: &mut Vec<u8>, values: &[T]) {
    let writer = T::writer(&T::default_dtype()).expect("a type is written as its own dtype");
    bytes.reserve(size_of_val(values));
    for value in values {
        writer.write_one(&mut *bytes, value).expect("writing to memory does not fail");
    }
}
