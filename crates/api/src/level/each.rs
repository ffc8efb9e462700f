//! An option that is given for all things, or for each by its name.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use gridwise_map::words::quoted;
use serde::{Deserialize, Deserializer, de};

use crate::{Error, Result};

/// A setting for the things of one name, or for all. Written `VALUE=N`, or `N`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Each<T> {
    /// The name of the things.
    pub name: Option<String>,
    /// What holds for them.
    pub setting: T,
}

impl<T: FromStr<Err: Display>> FromStr for Each<T> {
    type Err = Error;

    /// A name may itself be or hold `=`.
    fn from_str(text: &str) -> Result<Self> {
        let (name, setting) = match text.rsplit_once('=') {
            Some((name, setting)) => (Some(name.to_owned()), setting),
            None => (None, text),
        };
        match setting.trim().parse() {
            Ok(setting) => Ok(Self { name, setting }),
            Err(_) if text.parse::<f64>().is_ok() || !setting.contains(':') => {
                Err(Error::new(format!("{} does not end in a whole number, from 0", quoted(text))))
            }
            Err(cause) => Err(Error::new(cause)),
        }
    }
}

/// The last setting for `name`, or else the last for all.
pub(super) fn setting_for<T: Copy>(settings: &[Each<T>], name: &str) -> Option<T> {
    let last = |name: Option<&str>| settings.iter().rfind(|each| each.name.as_deref() == name);
    last(Some(name)).or_else(|| last(None)).map(|each| each.setting)
}

/// One setting for all, a mapping from names, or a list of words as on the command line.
pub(super) fn settings<'de, D, T>(deserializer: D) -> Result<Vec<Each<T>>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + FromStr<Err: Display>,
{
    #[derive(Deserialize)]
    #[serde(untagged, expecting = r#"give whole numbers, by name as in {"chest": 3}, or for all"#)]
    enum Form<T> {
        Word(String),
        Words(Vec<String>),
        ByName(BTreeMap<String, T>),
        ForAll(T),
    }
    let parse = |word: String| word.parse().map_err(de::Error::custom);
    match Form::deserialize(deserializer)? {
        Form::Word(word) => Ok(vec![parse(word)?]),
        Form::Words(words) => words.into_iter().map(parse).collect(),
        Form::ByName(all) => {
            Ok(all.into_iter().map(|(name, setting)| Each { name: Some(name), setting }).collect())
        }
        Form::ForAll(setting) => Ok(vec![Each { name: None, setting }]),
    }
}
