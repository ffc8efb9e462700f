//! Several maps side by side.

use gridwise_formats::{Image, Map, Result, Rgba};
use gridwise_grid::{Grid, Point, Size};

use super::level_figure;
use crate::{Drawing, Font, Rect};

const MARGIN: f64 = 20.0;
const HEADER: f64 = 44.0;
const CAPTION: f64 = 30.0;
/// The most pixels across all the maps of a row, and across one.
const WIDEST_ROW: u32 = 2400;
const WIDEST_MAP: u32 = 720;

/// A contact sheet: each map under its caption, all at about one size.
pub fn contact_sheet(title: &str, maps: &[(String, &Map)]) -> Result<Drawing> {
    let columns = (3 * maps.len()).div_ceil(2).isqrt().max(maps.len().min(3)).max(1);
    let widest = WIDEST_MAP.min(WIDEST_ROW / columns as u32).max(1);
    let mut pictures = Vec::new();
    for (_, map) in maps {
        let picture = match map.picture()? {
            Some(picture) => picture,
            None => level_figure(map).drawing().pixels()?,
        };
        pictures.push(shrunk(&picture, widest)?);
    }
    let most = |length: fn(Size) -> u32| {
        pictures.iter().map(|it| f64::from(length(it.size()))).fold(0.0, f64::max)
    };
    let (column, row) = (most(Size::width).max(120.0) + MARGIN, most(Size::height) + CAPTION);
    let rows = maps.len().div_ceil(columns);
    let mut drawing =
        Drawing::new(MARGIN + column * columns as f64, HEADER + row * rows as f64 + MARGIN);
    drawing.text((MARGIN, 26.0), title, Font::TITLE);
    for (at, ((caption, _), picture)) in maps.iter().zip(pictures).enumerate() {
        let (x, y) =
            (MARGIN + column * (at % columns) as f64, HEADER + row * (at / columns) as f64);
        drawing.text((x, y + 18.0), caption, Font::LABEL);
        let size = picture.size();
        drawing
            .image(Rect::new(x, y + CAPTION, size.width().into(), size.height().into()), picture);
    }
    Ok(drawing)
}

/// A picture at no more than `widest` pixels each way, each the mean of those that it stands for.
fn shrunk(picture: &Image, widest: u32) -> Result<Image> {
    let size = picture.size();
    let longest = u64::from(size.width().max(size.height()).max(widest));
    let less = |length: u32| (u64::from(length) * u64::from(widest) / longest).max(1) as u32;
    let small = Size::new(less(size.width()), less(size.height()))?;
    let span = |at: i32, from: u32, to: u32| {
        let start = |at: i32| (i64::from(at) * i64::from(from) / i64::from(to)) as i32;
        start(at)..start(at + 1)
    };
    Ok(Grid::from_fn(small, |at| {
        let rows = span(at.y, size.height(), small.height());
        Rgba::mean(rows.flat_map(|y| {
            span(at.x, size.width(), small.width()).map(move |x| picture[Point::new(x, y)])
        }))
    }))
}
