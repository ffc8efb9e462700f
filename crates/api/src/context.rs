//! What a front end lends to a request.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use gridwise_formats::Files;
use gridwise_grid::Budget;

use crate::{Error, ErrorKind, Message, Result};

/// The means of one request.
#[derive(Clone)]
pub struct Context<'a> {
    /// Where the files that the request names are.
    pub files: &'a dyn Files,
    /// The front end.
    pub host: &'a dyn Host,
    /// The front end's own limit on time, and its way to cancel. A request may ask for less.
    pub budget: Budget,
}

/// The front end, as a running request sees it. By default it hears nothing and allows everything.
pub trait Host: Sync {
    /// Tells the user something beside the answer.
    fn note(&self, _note: Note) {}

    /// Tells that `done` of `total` `things`, such as games, are done. A `total` of 0 is unknown.
    fn progress(&self, _done: u64, _total: u64, _things: &'static str) {}

    /// A seed for a request that has none. It is short enough to type again.
    fn fresh_seed(&self) -> u32 {
        0
    }

    /// The most of something that one request may ask for.
    fn most(&self, _limit: Limit) -> usize {
        usize::MAX
    }
}

impl Host for () {}

/// Something that the user is told beside the answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    /// The request may not mean what its author thinks.
    Warning(Message),
    /// Something that helps to read the answer.
    Remark(Message),
    /// The fresh seed that was drawn.
    Seed(u64),
}

/// What a front end that serves others may bound. It prints as the things that are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "`Display` describes each")]
pub enum Limit {
    MapCells,
    LegendValues,
    TilePixels,
    PicturePixels,
    GeneratedCells,
    GeneratorBytes,
    SampleCells,
    PatternSide,
    ListedPairs,
    SeaCells,
    Turns,
    ObservedValues,
    DatasetBytes,
}

impl Limit {
    /// Refuses a `count` that is more than `most`.
    pub fn check(self, count: usize, most: usize) -> Result<()> {
        if count <= most {
            return Ok(());
        }
        Err(Error::of_kind(ErrorKind::TooLarge, format!("at most {most} {self} are taken here")))
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::MapCells => "cells in a map",
            Self::LegendValues => "values in a map",
            Self::TilePixels => "pixels in a map's tiles",
            Self::PicturePixels => "pixels in a picture",
            Self::GeneratedCells => "cells to generate",
            Self::GeneratorBytes => "bytes of memory to generate with",
            Self::SampleCells => "cells in the samples",
            Self::PatternSide => "cells on a pattern's side",
            Self::ListedPairs => "pairs of neighbours to list",
            Self::SeaCells => "cells in a Halite map",
            Self::Turns => "turns in a game",
            Self::ObservedValues => "values in an observation",
            Self::DatasetBytes => "bytes in a dataset",
        })
    }
}

impl<'a> Context<'a> {
    /// These files, no limits, and nobody to tell.
    pub fn new(files: &'a dyn Files) -> Self {
        Self { files, host: &(), budget: Budget::new() }
    }

    /// Refuses a `count` that is more than the front end allows.
    pub fn check(&self, limit: Limit, count: usize) -> Result<()> {
        limit.check(count, self.host.most(limit))
    }

    /// The seed that a request gave, or else a fresh one, of which the user is told.
    pub fn seed(&self, given: Option<u64>) -> u64 {
        given.unwrap_or_else(|| {
            let seed = self.host.fresh_seed().into();
            self.host.note(Note::Seed(seed));
            seed
        })
    }

    /// A function that tells the front end of one more of `total` `things`, after `done` others.
    pub fn counter(&self, done: u64, total: u64, things: &'static str) -> impl Fn() + Sync {
        let (host, done) = (self.host, Mutex::new(done));
        // The lock is held over the call, so that the counts arrive in order.
        move || {
            let mut done = done.lock().unwrap_or_else(PoisonError::into_inner);
            *done += 1;
            host.progress(*done, total, things);
        }
    }

    /// Gives the user a [`Note::Warning`].
    pub fn warn(&self, message: impl Into<Message>) {
        self.host.note(Note::Warning(message.into()));
    }

    /// Gives the user a [`Note::Remark`].
    pub fn remark(&self, message: impl Into<Message>) {
        self.host.note(Note::Remark(message.into()));
    }
}
