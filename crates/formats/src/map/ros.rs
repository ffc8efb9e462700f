//! The occupancy maps of ROS: a `.yaml` that names a grey picture, and says which greys are walls.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::{Entry, Error, Files, Map, Result, Rgba, Value, image, limits};

#[derive(Deserialize)]
struct Description {
    image: PathBuf,
    occupied_thresh: f64,
    free_thresh: f64,
    /// 0 or 1 in ROS 1, and also a boolean in ROS 2.
    #[serde(default)]
    negate: serde_norway::Value,
    #[serde(default)]
    mode: Mode,
}

#[derive(Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Mode {
    #[default]
    Trinary,
    Scale,
    /// A pixel is a percentage.
    Raw,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum Occupancy {
    Free,
    Occupied,
    Unknown,
}

/// Reads the description, and the picture that it names in `folder`.
pub(super) fn decode(text: &str, folder: &Path, files: &dyn Files) -> Result<Map> {
    limits::YAML_BYTES.check(text.len())?;
    let description: Description = serde_norway::from_str(text)
        .map_err(|error| Error::new(format!("this is not the YAML of a ROS map: {error}")))?;
    let (free, occupied) = (description.free_thresh, description.occupied_thresh);
    if !(0.0 <= free && free <= occupied && occupied <= 1.0) {
        return Err(Error::new("free_thresh and occupied_thresh must rise from 0 to 1"));
    }
    let picture = files.parse_named(&folder.join(&description.image), image::decode_any)?;
    let is_negated = description.negate == true || description.negate == 1;
    let cells = picture.values().iter().map(|&pixel| description.occupancy(pixel, is_negated));
    Map::from_values(picture.size(), cells, |occupancy| {
        let (cost, symbol, grey) = match occupancy {
            Occupancy::Free => (1.0, '.', 0xfefefe),
            Occupancy::Occupied => (f64::INFINITY, '#', 0x000000),
            Occupancy::Unknown => (f64::INFINITY, '?', 0xcdcdcd),
        };
        let entry = Entry::new(Value::Name(occupancy.to_string()));
        Entry { cost: Some(cost), symbol: Some(symbol), color: Some(Rgba::hex(grey)), ..entry }
    })
}

impl Description {
    fn occupancy(&self, pixel: Rgba, is_negated: bool) -> Occupancy {
        let grey = pixel.0[..3].iter().copied().map(f64::from).sum::<f64>() / 3.0;
        let chance = match self.mode {
            Mode::Raw => grey / 100.0,
            _ if is_negated => grey / 255.0,
            _ => 1.0 - grey / 255.0,
        };
        match chance {
            _ if chance > 1.0 || pixel.alpha() < 0xff => Occupancy::Unknown,
            _ if chance > self.occupied_thresh => Occupancy::Occupied,
            _ if chance < self.free_thresh => Occupancy::Free,
            _ => Occupancy::Unknown,
        }
    }
}
