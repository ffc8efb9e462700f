//! A collapse as an animated GIF.

use std::time::Duration;

use gridwise_render::Animation;
use gridwise_render::wfc::Painter;
use gridwise_wfc::Outcome;

use super::Generated;
use crate::{Context, Result};

const FRAMES: u64 = 80;
const PIXELS: u32 = 640;
const FRAME_TIME: Duration = Duration::from_millis(60);
const LAST_FRAME_TIME: Duration = Duration::from_secs(2);

impl Generated {
    /// Solves it again, and returns a GIF of the collapse.
    pub fn gif(&self, context: &Context) -> Result<Vec<u8>> {
        let (job, mut solver, choices) = self.replay(context)?;
        let painter = Painter::fitting(job.canvas(), PIXELS)?;
        let mut frame = painter.paint(&solver)?;
        let mut animation = Animation::new(frame.size())?;
        let stride = choices.div_ceil(FRAMES).max(1);
        for _ in 0..choices.div_ceil(stride) {
            animation.push(&frame, FRAME_TIME)?;
            if let Some(Outcome::GaveUp(why)) = solver.advance(stride) {
                return Err(why.into());
            }
            frame = painter.paint(&solver)?;
        }
        animation.push(&frame, LAST_FRAME_TIME)?;
        animation.finish()
    }
}
