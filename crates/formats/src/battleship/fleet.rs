//! The lengths of a fleet, as people write them.

use std::fmt;
use std::str::FromStr;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};

use crate::text::quoted;
use crate::{Error, Result};

/// The length of every ship: `5,4,3,3,2`, or a list of numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fleet(pub Vec<usize>);

impl FromStr for Fleet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lengths: Option<_> = text.split(',').map(|it| it.trim().parse().ok()).collect();
        lengths.map(Self).ok_or_else(|| {
            Error::new(format!("{} is not a fleet: give lengths such as 5,4,3,3,2", quoted(text)))
        })
    }
}

impl<'de> Deserialize<'de> for Fleet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Lengths)
    }
}

struct Lengths;

impl<'de> Visitor<'de> for Lengths {
    type Value = Fleet;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the lengths of the ships, such as [5, 4, 3, 3, 2]")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Fleet, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, lengths: A) -> Result<Fleet, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(lengths)).map(Fleet)
    }
}
