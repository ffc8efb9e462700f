//! Painting as the editor does: pictures under an affine map, with a layer's opacity, tint and mode.

use gridwise_grid::{Point, Size};

use super::Layer;
use super::geometry::{Affine, Bounds, Vector};
use super::json::text;
use crate::{Image, Rgba};

/// How a layer's pictures are painted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// What red, green, blue and opacity are multiplied by.
    factors: [f64; 4],
    /// Mixes a channel of what is below with one of what is painted, unless that just covers it.
    blend: Option<fn(f64, f64) -> f64>,
}

impl Style {
    pub(super) const PLAIN: Self = Self { factors: [1.0; 4], blend: None };

    pub(super) fn of(layer: &Layer) -> Self {
        let mut style = Self { blend: text(layer.json, "mode").and_then(blend), ..Self::PLAIN };
        for json in layer.lineage() {
            style = style.faded(json["opacity"].as_f64().unwrap_or(1.0));
            let tint = text(json, "tintcolor").and_then(color).unwrap_or(Rgba::WHITE);
            for (factor, channel) in style.factors.iter_mut().zip(tint.0) {
                *factor *= f64::from(channel) / 255.0;
            }
        }
        style
    }

    pub(super) fn faded(mut self, opacity: f64) -> Self {
        self.factors[3] *= opacity.clamp(0.0, 1.0);
        self
    }

    pub(super) fn tinted(&self, pixel: Rgba) -> Rgba {
        Rgba(std::array::from_fn(|at| (f64::from(pixel.0[at]) * self.factors[at] + 0.5) as u8))
    }

    /// A pixel that is tinted already, painted on `below`.
    pub(super) fn paint(&self, pixel: Rgba, below: Rgba) -> Rgba {
        let Some(blend) = self.blend else { return pixel.over(below) };
        let share = |channel: u8| f64::from(channel) / 255.0;
        let mixed = Rgba(std::array::from_fn(|at| {
            (blend(share(below.0[at]), share(pixel.0[at])).clamp(0.0, 1.0) * 255.0).round() as u8
        }));
        pixel.mixed(mixed, share(below.alpha())).with_alpha(pixel.alpha()).over(below)
    }
}

/// Tiled puts the opacity first, as in `#aarrggbb`.
fn color(text: &str) -> Option<Rgba> {
    let digits = text.trim_start_matches('#');
    let Rgba(mut channels) = format!("#{digits}").parse().ok()?;
    if digits.len() == 8 {
        channels.rotate_left(1);
    }
    Some(Rgba(channels))
}

/// The blend modes of the W3C's compositing standard.
fn blend(mode: &str) -> Option<fn(f64, f64) -> f64> {
    fn hard_light(below: f64, top: f64) -> f64 {
        if top <= 0.5 { 2.0 * below * top } else { 1.0 - 2.0 * (1.0 - below) * (1.0 - top) }
    }
    fn soft_light(below: f64, top: f64) -> f64 {
        let lifted = if below <= 0.25 {
            ((16.0 * below - 12.0) * below + 4.0) * below
        } else {
            below.sqrt()
        };
        below + (2.0 * top - 1.0) * if top <= 0.5 { below * (1.0 - below) } else { lifted - below }
    }
    Some(match mode {
        "add" => |below, top| below + top,
        "multiply" => |below, top| below * top,
        "screen" => |below, top| below + top - below * top,
        "overlay" => |below, top| hard_light(top, below),
        "darken" => f64::min,
        "lighten" => f64::max,
        "color-dodge" => |below, top| below / (1.0 - top).max(f64::EPSILON),
        "color-burn" => |below, top| 1.0 - (1.0 - below) / top.max(f64::EPSILON),
        "hard-light" => hard_light,
        "soft-light" => soft_light,
        "difference" => |below, top| (below - top).abs(),
        "exclusion" => |below, top| below + top - 2.0 * below * top,
        _ => return None,
    })
}

/// A picture that is ready to be painted, and where its top left pixel goes.
pub(super) struct Sprite {
    pub(super) corner: Point,
    pub(super) pixels: Image,
}

impl Sprite {
    /// What falls within `clip` of `picture` under the map `to_screen`, tinted.
    pub(super) fn new(
        picture: &Image,
        to_screen: Affine,
        clip: Bounds,
        style: &Style,
    ) -> Option<Self> {
        let back = to_screen.inverse()?;
        let (corner, size) = Self::extent(vector(picture.size()), to_screen, clip)?;
        let pixels = Image::from_fn(size, |at| {
            // Just past the middle, so that a picture that lies half a pixel off is rounded one way.
            let middle = Vector::new(f64::from(corner.x + at.x), f64::from(corner.y + at.y))
                + Vector::new(0.499, 0.499);
            let from = back.apply(middle);
            let pixel = picture.get(Point::new(from.x.floor() as i32, from.y.floor() as i32));
            pixel.map_or(Rgba::CLEAR, |&pixel| style.tinted(pixel))
        });
        Some(Self { corner, pixels })
    }

    /// The corner and the size of the sprite of a picture of `size`.
    pub(super) fn extent(size: Vector, to_screen: Affine, clip: Bounds) -> Option<(Point, Size)> {
        let Bounds { low, high } = Bounds::around(size.corners().map(|at| to_screen.apply(at)));
        let low = rounded(Vector::new(low.x.max(clip.low.x), low.y.max(clip.low.y)));
        let high = rounded(Vector::new(high.x.min(clip.high.x), high.y.min(clip.high.y)));
        let size = Size::new((high.x - low.x).try_into().ok()?, (high.y - low.y).try_into().ok()?);
        Some((low, size.ok()?))
    }

    /// Paints it on `canvas`, `shift` from its own corner. What falls outside is lost.
    pub(super) fn paint(&self, canvas: &mut Image, shift: Point, style: &Style) {
        let corner = self.corner + shift;
        let (width, height) = (canvas.size().width() as i32, canvas.size().height() as i32);
        let (left, skipped) = (corner.x.clamp(0, width) as usize, (-corner.x).max(0) as usize);
        for (y, row) in (corner.y..height).zip(self.pixels.rows()).filter(|(y, _)| *y >= 0) {
            let line =
                &mut canvas.values_mut()[y as usize * width as usize..][left..width as usize];
            for (below, &pixel) in line.iter_mut().zip(row.iter().skip(skipped)) {
                if pixel.alpha() > 0 {
                    *below = style.paint(pixel, *below);
                }
            }
        }
    }
}

pub(super) fn vector(size: Size) -> Vector {
    Vector::new(size.width().into(), size.height().into())
}

/// The nearest pixel, kept small enough for a few of them to be added up.
pub(super) fn rounded(point: Vector) -> Point {
    let nearest = |at: f64| ((at + 0.5).floor() as i32).clamp(-1 << 29, 1 << 29);
    Point::new(nearest(point.x), nearest(point.y))
}
