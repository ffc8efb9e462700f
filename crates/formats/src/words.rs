//! The words that a shell offers for a flag whose type parses itself.
//!
//! The type stays the judge, with its own message, and may take more: any letter case, or
//! `weighted:` with any weight.

use std::error::Error;
use std::ffi::OsStr;
use std::marker::PhantomData;
use std::str::FromStr;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command};
use gridwise_grid::{Stagger, Wrap};

use crate::{Labels, Layout};

/// A parser of `T` that knows the usual words for one.
#[derive(Clone)]
pub struct Words<T>(Vec<String>, PhantomData<T>);

impl<T> Words<T> {
    /// Offers these words, such as the `VARIANTS` that `strum` derives.
    pub fn new(words: impl IntoIterator<Item = impl ToString>) -> Self {
        Self(words.into_iter().map(|word| word.to_string()).collect(), PhantomData)
    }
}

/// For a type that lists its own choices.
pub fn one_of<T: Copy>(choices: &[T], name: fn(T) -> &'static str) -> Words<T> {
    Words::new(choices.iter().copied().map(name))
}

/// Every set of axes.
pub fn wraps() -> Words<Wrap> {
    Words::new((0..8).map(|axes| Wrap { x: axes & 1 != 0, y: axes & 2 != 0, z: axes & 4 != 0 }))
}

/// Every layout, and the short names.
pub fn layouts() -> Words<Layout> {
    let mut words = vec![Layout::Square.to_string()];
    for (short, shape) in [("hex", Layout::Hex as fn(_) -> _), ("diamond", Layout::Diamond)] {
        words.push(short.into());
        words.extend(Stagger::ALL.map(|stagger| shape(stagger).to_string()));
    }
    Words::new(words)
}

/// Every choice of labels.
pub fn labels() -> Words<Labels> {
    Words::new(<Labels as strum::VariantNames>::VARIANTS)
}

impl<T> TypedValueParser for Words<T>
where
    T: FromStr<Err: Error + Send + Sync + 'static> + Clone + Send + Sync + 'static,
{
    type Value = T;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        text: &OsStr,
    ) -> clap::error::Result<T> {
        T::from_str.parse_ref(command, arg, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}
