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
use gridwise_formats::{Labels, Layout};
use gridwise_grid::Wrap;
use gridwise_halite::Channel;
use gridwise_path::{Diagonal, Method};

/// A parser of `T` that knows the usual words for one.
#[derive(Clone)]
pub(crate) struct Words<T>(Vec<&'static str>, PhantomData<T>);

pub(crate) fn wraps() -> Words<Wrap> {
    Words::of("none x y xy z xz yz xyz")
}

pub(crate) fn layouts() -> Words<Layout> {
    Words::of(
        "square hex hex-odd-rows hex-even-rows hex-odd-columns hex-even-columns \
         diamond diamond-odd-rows diamond-even-rows diamond-odd-columns diamond-even-columns",
    )
}

pub(crate) fn labels() -> Words<Labels> {
    Words::of("none rows columns both")
}

pub(crate) fn diagonals() -> Words<Diagonal> {
    Words::of("never no-walls one-wall always")
}

pub(crate) fn algorithms() -> Words<Method> {
    Words::of("auto index jps astar dijkstra bfs greedy weighted:1.5")
}

pub(crate) fn channels() -> Words<Channel> {
    one_of(Channel::FULL, Channel::name)
}

/// For a type that lists its own choices.
pub(crate) fn one_of<T: Copy>(choices: &[T], name: fn(T) -> &'static str) -> Words<T> {
    Words(choices.iter().copied().map(name).collect(), PhantomData)
}

impl<T> Words<T> {
    fn of(words: &'static str) -> Self {
        Self(words.split(' ').collect(), PhantomData)
    }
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
        Some(Box::new(self.0.iter().copied().map(PossibleValue::new)))
    }
}
