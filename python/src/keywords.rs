//! Python's keywords as a request of the application layer.
//!
//! This is a serde format of its own, because a wrong type or an unknown keyword must raise
//! `TypeError` and a wrong value `InputError`, and because NumPy's numbers and arrays are welcome.

use std::fmt::{self, Display};
use std::path::PathBuf;

use gridwise_api::spelling;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyList, PyMapping, PyString, PyTuple};
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Unexpected, Visitor};

use crate::error::{Error, Result};

/// An argument that is a `dict` of keywords. One that is `None` takes its default.
pub(crate) struct Keywords<T>(pub(crate) T);

impl<'py, T: DeserializeOwned> FromPyObject<'_, 'py> for Keywords<T> {
    type Error = Error;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> Result<Self> {
        let keywords = object.cast::<PyDict>().map_err(PyErr::from)?;
        let given: Vec<_> = keywords.iter().filter(|(_, value)| !value.is_none()).collect();
        let entries = given.iter().map(|(key, value)| (Object(key.clone()), Object(value.clone())));
        let (culprit, fault) = match spelling::request(entries) {
            Ok(request) => return Ok(Self(request)),
            Err(failure) => failure,
        };
        let name = culprit.map_or(String::new(), |index| format!("{}: ", given[index].0));
        Err(match fault {
            Fault::Value(cause) => Error::input(name + &cause),
            Fault::Type(cause) => Error::wrong_type(name + &cause),
            Fault::Missing(_) => Error::wrong_type(fault),
        })
    }
}

#[derive(Debug, PartialEq)]
enum Fault {
    Value(String),
    Type(String),
    Missing(&'static str),
}

impl de::Error for Fault {
    fn custom<T: Display>(cause: T) -> Self {
        let cause = cause.to_string();
        // For a struct with flattened groups, serde has no other way of telling this.
        match cause.strip_prefix("unknown field ") {
            Some(name) => Self::Type(format!("there is no keyword {name}")),
            None => Self::Value(cause),
        }
    }

    fn invalid_type(found: Unexpected, expected: &dyn de::Expected) -> Self {
        Self::Type(format!("expected {}, not {found}", in_words(expected)))
    }

    fn invalid_value(found: Unexpected, expected: &dyn de::Expected) -> Self {
        Self::Value(format!("expected {}, not {found}", in_words(expected)))
    }

    fn missing_field(name: &'static str) -> Self {
        Self::Missing(name)
    }
}

/// What serde expected, without the names of Rust's types.
fn in_words(expected: &dyn de::Expected) -> String {
    let text = expected.to_string();
    let most = match text.as_str() {
        "f32" | "f64" => return "a number".into(),
        "i32" | "i64" => return "an integer".into(),
        "u8" => u8::MAX.into(),
        "u16" => u16::MAX.into(),
        "u32" => u32::MAX.into(),
        "u64" | "usize" => u64::MAX,
        _ => return text,
    };
    format!("an integer from 0 to {most}")
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Value(cause) | Self::Type(cause) => f.write_str(cause),
            Self::Missing(name) => write!(f, "{name} is required"),
        }
    }
}

impl std::error::Error for Fault {}

impl From<PyErr> for Fault {
    fn from(error: PyErr) -> Self {
        Self::Value(error.to_string())
    }
}

struct Object<'py>(Bound<'py, PyAny>);

impl<'de> Deserializer<'de> for Object<'_> {
    type Error = Fault;

    /// Python's own types are tried first, because each `extract` that fails builds an exception.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let Self(object) = self;
        if object.is_none() {
            visitor.visit_unit()
        } else if let Ok(text) = object.cast::<PyString>() {
            visitor.visit_str(&text.to_cow()?)
        } else if let Ok(bytes) = object.cast::<PyBytes>() {
            visitor.visit_bytes(bytes.as_bytes())
        } else if let Ok(number) = object.cast::<PyFloat>() {
            visitor.visit_f64(number.value())
        } else if let Some(number) = plain_integer(&object) {
            visitor.visit_i64(number)
        } else if let Ok(items) = object.cast::<PyList>() {
            SeqDeserializer::new(items.iter().map(Self)).deserialize_any(visitor)
        } else if let Ok(items) = object.cast::<PyTuple>() {
            SeqDeserializer::new(items.iter().map(Self)).deserialize_any(visitor)
        } else if let Ok(truth) = object.cast::<PyBool>() {
            visitor.visit_bool(truth.is_true())
        } else if let Ok(mapping) = object.cast::<PyMapping>() {
            let keys = mapping.keys()?.into_iter().map(Self);
            let values = mapping.values()?.into_iter().map(Self);
            MapDeserializer::new(keys.zip(values)).deserialize_any(visitor)
        } else if let Ok(truth) = object.extract() {
            visitor.visit_bool(truth)
        } else if let Ok(number) = object.extract() {
            visitor.visit_i64(number)
        } else if let Ok(number) = object.extract() {
            visitor.visit_u64(number)
        } else if let Ok(items) = object.try_iter() {
            let items = items.map(|item| item.map(Self)).collect::<PyResult<Vec<_>>>()?;
            SeqDeserializer::new(items.into_iter()).deserialize_any(visitor)
        } else if object.hasattr(intern!(object.py(), "__index__"))? {
            Err(Fault::Value(format!("{object} is too large")))
        } else if let Ok(number) = object.extract() {
            visitor.visit_f64(number)
        } else if let Ok(path) = object.extract::<PathBuf>() {
            visitor.visit_str(&path.to_string_lossy())
        } else {
            Err(de::Error::invalid_type(Unexpected::Other(&format!("{object:?}")), &visitor))
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.0.is_none() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    /// Only enums of plain words.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        _variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_enum(<String as de::Deserialize>::deserialize(self)?.into_deserializer())
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

fn plain_integer(object: &Bound<PyAny>) -> Option<i64> {
    object.cast_exact::<PyInt>().ok()?.extract().ok()
}

impl IntoDeserializer<'_, Fault> for Object<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
