//! A collapse as an animated GIF.

use std::time::Duration;

use gridwise_formats::{Error, Map, Result};
use gridwise_wfc::{Outcome, Solver};

use super::Painter;
use crate::Animation;

const FRAMES: u64 = 80;
const PIXELS: u32 = 640;
const FRAME_TIME: Duration = Duration::from_millis(60);
const LAST_FRAME_TIME: Duration = Duration::from_secs(2);

/// Runs a fresh solver, and returns a GIF of it filling `canvas`.
///
/// The frames are spread over `choices` choices. A seed always makes the same choices, so take
/// their number from the [`Stats`](gridwise_wfc::Stats) of an earlier run.
pub fn collapse_gif(canvas: &Map, mut solver: Solver<u32>, choices: u64) -> Result<Vec<u8>> {
    let painter = Painter::fitting(canvas, PIXELS)?;
    let mut frame = painter.paint(&solver)?;
    let mut animation = Animation::new(frame.size())?;
    let stride = choices.div_ceil(FRAMES).max(1);
    for _ in 0..choices.div_ceil(stride) {
        animation.push(&frame, FRAME_TIME)?;
        if let Some(Outcome::GaveUp(why)) = solver.advance(stride) {
            return Err(Error::new(why));
        }
        frame = painter.paint(&solver)?;
    }
    animation.push(&frame, LAST_FRAME_TIME)?;
    animation.finish()
}
