//! How much one request may ask for. `docs/studio.md` states the same numbers.

use std::time::Duration;

use crate::refusal::{Refusal, Result};

/// The requests that are worked on at once. Others wait.
pub(crate) const WORKERS: usize = 4;
pub(crate) const TIME: Duration = Duration::from_secs(60);

pub(crate) const BODY: Limit = Limit(32 << 20, "bytes in a request");
pub(crate) const MAP_CELLS: Limit = Limit(1024 * 1024, "cells in a map");
pub(crate) const LEGEND: Limit = Limit(1 << 14, "values in a map");
pub(crate) const TILE_PIXELS: Limit = Limit(1 << 24, "pixels in a map's tiles");
pub(crate) const PICTURE_PIXELS: Limit = Limit(1 << 26, "pixels in a picture");

/// What the application layer is told.
pub(crate) fn most(limit: gridwise_api::Limit) -> usize {
    use gridwise_api::Limit::*;
    match limit {
        MapCells => MAP_CELLS.0,
        LegendValues => LEGEND.0,
        TilePixels => TILE_PIXELS.0,
        PicturePixels => PICTURE_PIXELS.0,
        GeneratedCells => 512 * 512,
        GeneratorBytes => 1 << 30,
        SampleCells => 256 * 256,
        PatternSide => 6,
        ListedPairs => 1 << 22,
        SeaCells => 128 * 128,
        Turns => 2000,
        ObservedValues => 1 << 24,
        DatasetBytes => 64 << 20,
    }
}

/// The most of something, and what that is.
#[derive(Clone, Copy)]
pub(crate) struct Limit(pub(crate) usize, &'static str);

impl Limit {
    pub(crate) fn check(self, count: usize) -> Result<()> {
        if count <= self.0 { Ok(()) } else { Err(self.refusal()) }
    }

    pub(crate) fn refusal(self) -> Refusal {
        let Self(most, what) = self;
        Refusal::too_large(format!(
            "the studio takes at most {most} {what}: use the command line for more"
        ))
    }
}
