//! Animated GIFs. A frame stores only what changed since the one before.

use std::time::Duration;

use gridwise_formats::{Error, Image, Result, Rgba};
use gridwise_grid::{Point, Size, Wrap};

use crate::palette::PAPER;

/// A looping GIF that grows by a frame at a time.
pub struct Animation {
    encoder: gif::Encoder<Vec<u8>>,
    /// What the viewer shows after the last frame.
    shown: Image,
}

/// From 1, the best colours, to 30, the quickest. It matters only past 256 colours in a frame.
const QUANTIZER_SPEED: i32 = 20;

impl Animation {
    /// An animation with frames of `size`.
    pub fn new(size: Size) -> Result<Self> {
        let (Ok(width), Ok(height)) = (size.width().try_into(), size.height().try_into()) else {
            return Err(Error::new(format!(
                "{size} is too large for a GIF: a side is at most 65535"
            )));
        };
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).map_err(Error::new)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(Error::new)?;
        Ok(Self { encoder, shown: Image::filled(size, Rgba::CLEAR) })
    }

    /// Adds a frame, on white paper, that is shown for `duration`.
    pub fn push(&mut self, frame: &Image, duration: Duration) -> Result<()> {
        if frame.size() != self.shown.size() {
            let (found, expected) = (frame.size(), self.shown.size());
            return Err(Error::new(format!("a frame of {found} does not fit a GIF of {expected}")));
        }
        let mut changes = frame.map(|pixel| pixel.over(PAPER));
        for (pixel, shown) in changes.values_mut().iter_mut().zip(self.shown.values_mut()) {
            if std::mem::replace(shown, *pixel) == *pixel {
                *pixel = Rgba::CLEAR;
            }
        }
        let one_pixel = (Point::default(), Size::new(1, 1)?);
        let (corner, size) = changes.bounds(|pixel| pixel.alpha() > 0).unwrap_or(one_pixel);
        let patch = changes.part(corner, size, Wrap::NONE, Rgba::CLEAR);
        let mut bytes: Vec<u8> = patch.values().iter().flat_map(|pixel| pixel.0).collect();
        let (width, height) = (size.width() as u16, size.height() as u16);
        let frame = gif::Frame {
            left: corner.x as u16,
            top: corner.y as u16,
            // Browsers slow a frame of under two hundredths of a second to ten.
            delay: (duration.as_millis() / 10).clamp(2, u16::MAX.into()) as u16,
            dispose: gif::DisposalMethod::Keep,
            ..gif::Frame::from_rgba_speed(width, height, &mut bytes, QUANTIZER_SPEED)
        };
        self.encoder.write_frame(&frame).map_err(Error::new)
    }

    /// The bytes of the GIF.
    pub fn finish(self) -> Result<Vec<u8>> {
        self.encoder.into_inner().map_err(Error::new)
    }
}
