//! A map as an image: a pixel for each cell, or its tiles' pictures side by side.

use gridwise_grid::{Grid, Point, Size};

use crate::Document;
use crate::{Entry, Image, Map, Result, Rgba, Value, image};

impl Map {
    /// The map drawn with its tiles' pictures, or `None` if it has layers or its tiles have none.
    pub fn picture(&self) -> Result<Option<Image>> {
        let Some(tile) = self.tile_size().filter(|_| self.size.depth() == 1) else {
            return Ok(None);
        };
        let corner = |point: Point| {
            let (x, y) = self.corner(point);
            (x * f64::from(tile.width()), y * f64::from(tile.height()))
        };
        let points = self.size.layer().points();
        let (right, bottom) =
            points.clone().map(corner).fold((0.0, 0.0), |far, (x, y)| (x.max(far.0), y.max(far.1)));
        let (width, height) = (tile.width() as usize, tile.height() as usize);
        let size = image::size(right as usize + width, bottom as usize + height)?;

        let overhang = self.document().map_or(Point::default(), |document| document.overhang);
        let mut canvas = Grid::filled(size, Rgba::CLEAR);
        for (point, &index) in points.zip(&self.cells) {
            if let Some(picture) = &self.legend[index as usize].picture {
                let (x, y) = corner(point);
                image::paint(&mut canvas, picture, Point::new(x as i32, y as i32) + overhang);
            }
        }
        Ok(Some(canvas))
    }

    /// The size in pixels of the box around one cell of the [`picture`](Self::picture).
    pub fn tile_size(&self) -> Option<Size> {
        let picture = self.legend.iter().find_map(|entry| entry.picture.as_ref())?;
        Some(self.document().map_or(picture.size(), |document| document.tile))
    }

    /// Whether the [`picture`](Self::picture) shows its squares as diamonds, with 0,0 at the top.
    pub fn is_isometric(&self) -> bool {
        self.document().is_some_and(Document::is_isometric)
    }

    /// Like [`Layout::corner`](crate::Layout::corner), in the picture.
    fn corner(&self, point: Point) -> (f64, f64) {
        let left = self.size.layer().height() as i32 - 1;
        match self.is_isometric() {
            true => (f64::from(left + point.x - point.y) / 2.0, f64::from(point.x + point.y) / 2.0),
            false => self.layout.corner(point),
        }
    }

    /// The map with a cell for each pixel.
    pub fn from_pixels(image: &Image) -> Result<Self> {
        Self::from_values(image.size(), image.values(), |&&color| Entry::new(Value::Color(color)))
    }

    /// A pixel for each cell, given a colour for each entry.
    pub fn pixels(&self, colors: &[Rgba]) -> Result<Image> {
        let pixels = self.cells.iter().map(|&index| colors[index as usize]);
        Ok(Grid::from_vec(self.size.layer(), pixels.collect())?)
    }
}
