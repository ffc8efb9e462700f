//! The forms that JSON and Python may give an option in, for `#[serde(deserialize_with)]`.

use std::fmt;

use gridwise_map::TerrainRules;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// What a cell holds, as a string or a number.
pub fn value<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    Ok(Option::<Value>::deserialize(deserializer)?.map(|value| value.0))
}

/// What cells hold: one string or number, or a list of them, as a flag that repeats.
pub fn values<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    deserializer.deserialize_any(Values { several: true })
}

/// A number for each of some values: a mapping, or a list of `VALUE=N`.
pub fn amounts<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<(String, f64)>, D::Error> {
    deserializer.deserialize_any(Amounts)
}

struct Value(String);

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(deserializer.deserialize_any(Values { several: false })?.concat()))
    }
}

struct Values {
    several: bool,
}

impl<'de> Visitor<'de> for Values {
    type Value = Vec<String>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value, which is a string or a number")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(vec![text.to_owned()])
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Self::Value, E> {
        Ok(vec![u8::from(truth).to_string()])
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
        Ok(vec![number.to_string()])
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
        Ok(vec![number.to_string()])
    }

    fn visit_f64<E>(self, number: f64) -> Result<Self::Value, E> {
        Ok(vec![number.to_string()])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        if !self.several {
            return Err(de::Error::invalid_type(de::Unexpected::Seq, &self));
        }
        let values = Vec::<Value>::deserialize(SeqAccessDeserializer::new(items))?;
        Ok(values.into_iter().map(|value| value.0).collect())
    }
}

struct Amounts;

impl<'de> Visitor<'de> for Amounts {
    type Value = Vec<(String, f64)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(r#"a number for each value, such as {"~": 5}"#)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut amounts = Vec::new();
        while let Some((Value(value), amount)) = entries.next_entry()? {
            amounts.push((value, amount));
        }
        Ok(amounts)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        let items = Vec::<String>::deserialize(SeqAccessDeserializer::new(items))
            .map_err(|_: A::Error| de::Error::invalid_type(de::Unexpected::Seq, &self))?;
        items.iter().map(|item| TerrainRules::parse_cost(item).map_err(de::Error::custom)).collect()
    }
}
