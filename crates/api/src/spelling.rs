//! The forms that JSON and Python may give an option in, for `#[serde(deserialize_with)]`.

use std::fmt;

use gridwise_map::TerrainRules;
use serde::de::value::{MapDeserializer, SeqAccessDeserializer};
use serde::de::{self, DeserializeOwned, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// Reads a request from its options, each a name and a value. A failure comes with the place in the
/// list of the option that is at fault, if one is.
pub fn request<'de, T, K, V, E>(
    options: impl Iterator<Item = (K, V)> + Clone,
) -> Result<T, (Option<usize>, E)>
where
    T: DeserializeOwned,
    K: IntoDeserializer<'de, E>,
    V: IntoDeserializer<'de, E>,
    E: de::Error,
{
    let read_without = |skipped: Option<usize>| {
        let others = options.clone().enumerate().filter(|&(index, _)| Some(index) != skipped);
        T::deserialize(MapDeserializer::new(others.map(|(_, option)| option)))
    };
    let fault = match read_without(None) {
        Ok(request) => return Ok(request),
        Err(fault) => fault,
    };
    // Serde does not say which field of a flattened group failed. It is the one without which the
    // fault goes, and of several such, one that is not itself required.
    let (cause, mut culprit) = (fault.to_string(), None);
    for index in 0..options.clone().count() {
        match read_without(Some(index)) {
            Ok(_) => return Err((Some(index), fault)),
            Err(other) if other.to_string() != cause => culprit = culprit.or(Some(index)),
            Err(_) => {}
        }
    }
    Err((culprit, fault))
}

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
