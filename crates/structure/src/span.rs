//! A least and a most.

use std::fmt;
use std::str::FromStr;

use gridwise_map::words::quoted;
use gridwise_map::{Error, Result};
use serde::Deserialize;

/// Whole numbers from a least to a most, both included. Written `3:8`, `3:`, `:8`, or `5` for just one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Form")]
pub struct Span {
    pub(crate) least: u32,
    pub(crate) most: u32,
}

impl Span {
    /// Every number.
    pub const ANY: Self = Self { least: 0, most: u32::MAX };

    /// From `least` to `most`, unless that is backwards.
    pub fn new(least: u32, most: u32) -> Result<Self> {
        if least > most {
            return Err(Error::new(format!("the least, {least}, is more than the most, {most}")));
        }
        Ok(Self { least, most })
    }

    pub(crate) fn contains(self, number: u32) -> bool {
        (self.least..=self.most).contains(&number)
    }
}

impl FromStr for Span {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (least, most) = text.split_once(':').unwrap_or((text, text));
        let end = |end: &str, open: u32| match end.trim() {
            "" if text.contains(':') => Ok(open),
            end => end.parse().map_err(|_| {
                Error::new(format!("{} is not MIN:MAX, such as 4:9, 4: or :9", quoted(text)))
            }),
        };
        Self::new(end(least, 0)?, end(most, u32::MAX)?)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.most {
            u32::MAX => write!(f, "{}:", self.least),
            most => write!(f, "{}:{most}", self.least),
        }
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a span is a whole number, or a least and a most")]
enum Form {
    One(u32),
    Text(String),
    Ends(Option<u32>, Option<u32>),
}

impl TryFrom<Form> for Span {
    type Error = Error;

    fn try_from(form: Form) -> Result<Self> {
        match form {
            Form::One(number) => Self::new(number, number),
            Form::Text(text) => text.parse(),
            Form::Ends(least, most) => Self::new(least.unwrap_or(0), most.unwrap_or(u32::MAX)),
        }
    }
}
