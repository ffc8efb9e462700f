//! NumPy's `.npy` arrays.

use std::io;

use npyz::{DType, NpyFile, NpyHeader, TypeChar};

use crate::{Error, Place, Result};

/// An array of any real number type, in row-major order.
#[derive(Clone, Debug, PartialEq)]
pub struct Array {
    /// The length of each axis.
    pub shape: Vec<usize>,
    /// The numbers, with the last axis changing fastest. True is 1 and false is 0.
    pub values: Vec<f64>,
}

/// Decodes booleans, integers or floats, of either byte order and either memory order.
pub fn decode(bytes: &[u8]) -> Result<Array> {
    if !bytes.starts_with(b"\x93NUMPY") {
        return Err(Error::new(
            "this is not a .npy array: it does not start with NumPy's signature",
        ));
    }
    let cut_off = |what: &str| {
        Error::new(format!("{what}: is the file cut off?")).at(Place::Byte(bytes.len()))
    };
    if claimed_count(bytes) > 1 << 48 {
        return Err(cut_off("there is too little data for its vast shape"));
    }
    let mut data = bytes;
    let header = NpyHeader::from_reader(&mut data).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => cut_off("the header ends too soon"),
        _ => Error::new("the header is damaged").at(Place::Byte(10)),
    })?;
    let dtype = header.dtype();
    let not_numbers = || Error::new(format!("the dtype {} is not a real number", dtype.descr()));
    let DType::Plain(kind) = &dtype else { return Err(not_numbers()) };
    let count = header.shape().iter().fold(1_u64, |count, &axis| count.saturating_mul(axis));
    if count.saturating_mul(kind.size_field()) > data.len() as u64 {
        return Err(cut_off(&format!(
            "there is too little data for the shape {:?}",
            header.shape()
        )));
    }

    let shape: Vec<_> = header.shape().iter().map(|&axis| axis as usize).collect();
    let strides: Vec<_> = header.strides().iter().map(|&stride| stride as usize).collect();
    let array = NpyFile::with_header(header, data);
    let stored = match (kind.type_char(), kind.size_field()) {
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
        _ => return Err(not_numbers()),
    }?;
    let stored_at = |mut index: usize| {
        shape.iter().zip(&strides).rev().fold(0, |offset, (axis, stride)| {
            let along = index % axis;
            index /= axis;
            offset + along * stride
        })
    };
    let values = (0..stored.len()).map(|index| stored[stored_at(index)]).collect();
    Ok(Array { shape, values })
}

/// The product of the header's nonzero axes, taken first because the parser lets it overflow.
fn claimed_count(bytes: &[u8]) -> u64 {
    let header = bytes.get(10..).and_then(|rest| rest.split(|&byte| byte == b'}').next());
    let header = String::from_utf8_lossy(header.unwrap_or_default());
    let shape = header.split("shape").nth(1).and_then(|rest| rest.split(')').next());
    let axes = shape.unwrap_or_default().split(|c: char| !c.is_ascii_digit());
    axes.filter_map(|axis| axis.parse().ok())
        .fold(1, |count, axis: u64| count.saturating_mul(axis.max(1)))
}

fn widen<T: npyz::Deserialize>(array: NpyFile<&[u8]>, widen: fn(T) -> f64) -> Result<Vec<f64>> {
    Ok(array.into_vec().map_err(Error::new)?.into_iter().map(widen).collect())
}

/// A number type that arrays are written in.
pub trait Element: Copy {
    /// NumPy's name for it.
    const DTYPE: &str;

    /// Adds the bytes of `values` to `bytes`.
    fn extend(bytes: &mut Vec<u8>, values: &[Self]);
}

macro_rules! elements {
    ($($type:ty = $dtype:literal),*) => {$(
        impl Element for $type {
            const DTYPE: &str = $dtype;

            fn extend(bytes: &mut Vec<u8>, values: &[Self]) {
                bytes.extend(values.iter().flat_map(|value| value.to_le_bytes()));
            }
        }
    )*};
}

elements!(u8 = "|u1", i8 = "|i1", u16 = "<u2", i16 = "<i2", u32 = "<u4", i32 = "<i4");
elements!(u64 = "<u8", i64 = "<i8", f32 = "<f4", f64 = "<f8");

/// Encodes `values`, which fill `shape` in row-major order.
pub fn encode<T: Element>(shape: &[usize], values: &[T]) -> Vec<u8> {
    debug_assert_eq!(shape.iter().product::<usize>(), values.len());
    let mut bytes = header::<T>(shape);
    T::extend(&mut bytes, values);
    bytes
}

/// What comes before an array's data. It is 128 bytes for any usual shape, so a writer that
/// streams may write it again once it knows the length.
pub fn header<T: Element>(shape: &[usize]) -> Vec<u8> {
    let axes: String = shape.iter().map(|axis| format!("{axis},")).collect();
    let facts = format!("{{'descr': '{}', 'fortran_order': False, 'shape': ({axes})}}", T::DTYPE);
    let length = (facts.len() + 11).next_multiple_of(128) - 10;
    let padded = format!("{facts:<width$}\n", width = length - 1);
    [b"\x93NUMPY\x01\x00", &(length as u16).to_le_bytes()[..], padded.as_bytes()].concat()
}
