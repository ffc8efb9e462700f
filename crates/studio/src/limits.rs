//! How much one request may ask for. `docs/studio.md` states the same numbers.

use std::time::Duration;

use gridwise_api::{Limit, Result};

use crate::refusal::Refusal;

pub(crate) const TIME: Duration = Duration::from_secs(60);

pub(crate) const BODY_BYTES: usize = 32 << 20;

/// The units of a running crowd, and the ticks that one request plays of it.
pub(crate) const UNITS: usize = 2000;
pub(crate) const TICKS: usize = 256;

/// What the application layer is told.
pub(crate) fn most(limit: Limit) -> usize {
    use Limit::*;
    match limit {
        MapCells => 1024 * 1024,
        LegendValues => 1 << 14,
        TilePixels => 1 << 24,
        PicturePixels => 1 << 26,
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

/// Refuses a `count` that is past its limit.
pub(crate) fn check(limit: Limit, count: usize) -> Result<()> {
    limit.check(count, most(limit))
}

/// Refuses a request of too many `bytes`.
pub(crate) fn check_body(bytes: usize) -> Result<(), Refusal> {
    if bytes > BODY_BYTES { Err(body_too_large()) } else { Ok(()) }
}

pub(crate) fn body_too_large() -> Refusal {
    Refusal::too_large(format!("at most {BODY_BYTES} bytes in a request are taken here"))
}
