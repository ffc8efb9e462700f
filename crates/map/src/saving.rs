//! Saving and loading a map with serde, which unlike any one file format keeps all of it.

use std::sync::Arc;

use gridwise_grid::{Point, Size3};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::ldtk::Project;
use crate::things::Things;
use crate::{Document, Entry, Error, Layout, Map};

#[derive(Deserialize)]
#[serde(rename = "Map")]
pub(crate) struct SavedMap {
    size: Size3,
    cells: Vec<u32>,
    legend: Vec<Entry>,
    layout: Layout,
    origin: Point,
    document: Option<Arc<Document>>,
    project: Option<Project>,
    things: Things,
}

impl TryFrom<SavedMap> for Map {
    type Error = Error;

    fn try_from(saved: SavedMap) -> Result<Self, Error> {
        let map = Self::new(saved.size, saved.cells, saved.legend)?;
        let mut map = map.with_layout(saved.layout).with_origin(saved.origin);
        if !saved.things.fit(&map) {
            return Err(Error::new("the map's things are not on it"));
        }
        saved.project.as_ref().map(Project::check).transpose()?;
        (map.project, map.things) = (saved.project, saved.things);
        Ok(match saved.document {
            Some(document) => map.with_document(Arc::unwrap_or_clone(document)),
            None => map,
        })
    }
}

/// A number that may be infinite. JSON has no such number, so formats for people get it as text.
pub(crate) mod number {
    use super::*;

    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Spelled {
        Finite(f64),
        Text(String),
    }

    pub(crate) fn serialize<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
        if number.is_finite() || !serializer.is_human_readable() {
            serializer.serialize_f64(*number)
        } else {
            serializer.collect_str(number)
        }
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
        if !deserializer.is_human_readable() {
            return f64::deserialize(deserializer);
        }
        match Spelled::deserialize(deserializer)? {
            Spelled::Finite(number) => Ok(number),
            Spelled::Text(text) => text.parse().map_err(serde::de::Error::custom),
        }
    }
}

/// An optional [`number`].
pub(crate) mod cost {
    use super::*;

    #[derive(Deserialize, Serialize)]
    #[serde(transparent)]
    struct Cost(#[serde(with = "number")] f64);

    pub(crate) fn serialize<S: Serializer>(
        cost: &Option<f64>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        cost.map(Cost).serialize(serializer)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<f64>, D::Error> {
        Ok(Option::<Cost>::deserialize(deserializer)?.map(|cost| cost.0))
    }
}

/// JSON as its text, since a format that does not describe itself could not load it otherwise.
pub(crate) mod json {
    use serde::de::DeserializeOwned;

    use super::*;

    pub(crate) fn serialize<S: Serializer>(
        json: &impl Serialize,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&serde_json::to_string(json).map_err(serde::ser::Error::custom)?)
    }

    pub(crate) fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<T, D::Error> {
        serde_json::from_str(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use gridwise_grid::Size;

    use super::*;
    use crate::Value;

    #[test]
    fn walls_come_back_from_text_and_from_bytes() {
        let wall = Entry { cost: Some(f64::INFINITY), ..Entry::new(Value::Name("rock".into())) };
        let legend = vec![wall, Entry::new(Value::Number(f64::NEG_INFINITY))];
        let map = Map::new(Size::new(2, 1).unwrap(), vec![1, 0], legend).unwrap();
        let json = serde_json::to_string(&map).unwrap();
        let bytes = rmp_serde::to_vec(&map).unwrap();
        let loaded: [Map; 2] =
            [serde_json::from_str(&json).unwrap(), rmp_serde::from_slice(&bytes).unwrap()];
        for loaded in loaded {
            assert_eq!((loaded.cells(), loaded.legend()), (map.cells(), map.legend()));
        }
        assert!(serde_json::from_str::<Map>(&json.replace("[1,0]", "[2,0]")).is_err());
    }
}
