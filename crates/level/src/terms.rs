//! The terms in which controls are given.
//!
//! Each reads from text, as the command line writes it, and through serde also from a list of its
//! parts. Its `values` are [selected](crate::Source::select) by name, and mean any of them.

use std::fmt;
use std::str::FromStr;

use gridwise_formats::text::{number, quoted};
use gridwise_map::{Error, Result};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::{Region, Zone};

/// Values in a region. Written `REGION=VALUE`.
#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    pub(crate) region: Region,
    pub(crate) values: Vec<String>,
}

/// Values that a region must not hold. Written `REGION=VALUE`, or `VALUE` for everywhere.
#[derive(Clone, Debug, PartialEq)]
pub struct Ban {
    pub(crate) region: Region,
    pub(crate) values: Vec<String>,
}

/// A factor for the weight of values. Written `REGION=VALUE=N`, or `VALUE=N` for everywhere.
#[derive(Clone, Debug, PartialEq)]
pub struct Weight {
    pub(crate) region: Region,
    pub(crate) values: Vec<String>,
    pub(crate) factor: f64,
}

/// A number of cells that hold some values. Written `VALUE=N`.
#[derive(Clone, Debug, PartialEq)]
pub struct Count {
    pub(crate) values: Vec<String>,
    pub(crate) count: usize,
}

impl Placed {
    /// Any of `values`, in each cell of `region`.
    pub fn new(region: impl Into<Region>, values: impl IntoIterator<Item: ToString>) -> Self {
        Self { region: region.into(), values: words(values) }
    }
}

impl Ban {
    /// None of `values`, in any cell of `region`.
    pub fn new(region: impl Into<Region>, values: impl IntoIterator<Item: ToString>) -> Self {
        Self { region: region.into(), values: words(values) }
    }
}

impl Weight {
    /// `values` are `factor` times as likely in `region`.
    pub fn new(
        region: impl Into<Region>,
        values: impl IntoIterator<Item: ToString>,
        factor: f64,
    ) -> Self {
        Self { region: region.into(), values: words(values), factor }
    }
}

impl Count {
    /// `count` cells that hold any of `values`.
    pub fn new(values: impl IntoIterator<Item: ToString>, count: usize) -> Self {
        Self { values: words(values), count }
    }
}

fn words(values: impl IntoIterator<Item: ToString>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}

/// A value may itself be or hold `=`, so the region is split off the front.
impl FromStr for Placed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once('=') {
            Some((region, value)) if !value.is_empty() => {
                Ok(Self::new(region.parse::<Region>()?, [value]))
            }
            _ => Err(malformed(text, "X,Y=VALUE, such as 3,4=#")),
        }
    }
}

impl FromStr for Ban {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Placed { region, values } =
            text.parse().unwrap_or_else(|_| Placed::new(Zone::All, [text]));
        Ok(Self { region, values })
    }
}

impl FromStr for Weight {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (target, factor) = text.rsplit_once('=').unwrap_or_default();
        match number(factor) {
            Some(factor) if !target.is_empty() && (0.0..f64::INFINITY).contains(&factor) => {
                let Ban { region, values } = target.parse()?;
                Ok(Self { region, values, factor })
            }
            _ => Err(malformed(text, "VALUE=FACTOR, with a factor of 0 or more")),
        }
    }
}

impl FromStr for Count {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (value, count) = text.rsplit_once('=').unwrap_or_default();
        match count.trim().parse() {
            Ok(count) if !value.is_empty() => Ok(Self::new([value], count)),
            _ => Err(malformed(text, "VALUE=N, with a whole number")),
        }
    }
}

fn malformed(text: &str, form: &str) -> Error {
    Error::new(format!("{} is not {form}", quoted(text)))
}

macro_rules! deserialize_terms {
    ($($term:ident $parts:tt),*) => {$(
        deserialize_terms!(@one $term $parts);
    )*};
    (@one $term:ident ($($part:ident),*)) => {
        impl<'de> Deserialize<'de> for $term {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_any(TextOr(|($($part),*)| Self { $($part),* }))
            }
        }
    };
}

deserialize_terms!(
    Placed(region, values),
    Ban(region, values),
    Weight(region, values, factor),
    Count(values, count)
);

/// Reads a `T` from its text, or makes it of its `Parts`.
pub(crate) struct TextOr<Parts, T>(pub(crate) fn(Parts) -> T);

impl<'de, Parts: Deserialize<'de>, T: FromStr<Err = Error>> Visitor<'de> for TextOr<Parts, T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("text, as the command line writes it")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, parts: A) -> Result<T, A::Error> {
        Parts::deserialize(SeqAccessDeserializer::new(parts)).map(self.0)
    }

    fn visit_map<A: MapAccess<'de>>(self, parts: A) -> Result<T, A::Error> {
        Parts::deserialize(MapAccessDeserializer::new(parts)).map(self.0)
    }
}
