//! Pictures as grids of colours.

use gridwise_grid::{Grid, Point, Size};

use crate::{Error, Result, Rgba};

/// A picture.
pub type Image = Grid<Rgba>;

/// The most pixels in a picture that is drawn.
pub(crate) const MAX_PIXELS: usize = 1 << 28;

/// The size of a picture, unless it has too many pixels.
pub fn size(width: usize, height: usize) -> Result<Size> {
    if width.saturating_mul(height) > MAX_PIXELS {
        let cause =
            format!("a picture of {width}x{height} is past the limit of {MAX_PIXELS} pixels");
        return Err(Error::new(cause));
    }
    Ok(Size::from_lengths(width, height)?)
}

/// Paints `picture` over `canvas` with its top left pixel at `corner`. What falls outside is lost.
pub fn paint(canvas: &mut Image, picture: &Image, corner: Point) {
    picture.iter().for_each(|(at, pixel)| {
        if let Some(below) = canvas.get_mut(corner + at) {
            *below = pixel.over(*below);
        }
    });
}

/// The picture of a hexagon, turned clockwise about its middle by sixths of a turn.
pub fn turned_by_sixths(image: &Image, sixths: u32) -> Image {
    const SINE: f64 = 0.866_025_403_784_438_6;
    let turns = [(1.0, 0.0), (0.5, SINE), (-0.5, SINE), (-1.0, 0.0), (-0.5, -SINE), (0.5, -SINE)];
    let (cosine, sine) = turns[sixths as usize % 6];
    let [middle_x, middle_y] =
        [image.size().width(), image.size().height()].map(|side| f64::from(side) / 2.0);
    Grid::from_fn(image.size(), |at| {
        let (x, y) = (f64::from(at.x) + 0.5 - middle_x, f64::from(at.y) + 0.5 - middle_y);
        let from = [middle_x + x * cosine + y * sine, middle_y + y * cosine - x * sine];
        image
            .get(Point::new(from[0].floor() as i32, from[1].floor() as i32))
            .copied()
            .unwrap_or(Rgba::CLEAR)
    })
}
