//! A map as an image: a pixel for each cell, or its tiles' pictures side by side.

use gridwise_grid::{Grid, Point, Size};

use crate::{Error, Image, Map, Result, Rgba, image};

impl Map {
    /// The map drawn with its tiles' pictures, or `None` if it has layers or its tiles have none.
    pub fn picture(&self) -> Result<Option<Image>> {
        let Some(tile) = self.tile_size().filter(|_| self.size.depth() == 1) else {
            return Ok(None);
        };
        let corner = |point: Point| {
            let (x, y) = self.layout.corner(point);
            (x * f64::from(tile.width()), y * f64::from(tile.height()))
        };
        let points = self.size.layer().points();
        let (right, bottom) = (points.clone().map(corner))
            .fold((0.0, 0.0), |far, (x, y)| (x.max(far.0), y.max(far.1)));
        let (width, height) = (tile.width() as usize, tile.height() as usize);
        let size = image::size(right as usize + width, bottom as usize + height)?;

        let mut canvas = Grid::filled(size, Rgba::CLEAR);
        for (point, &index) in points.zip(&self.cells) {
            if let Some(picture) = &self.legend[index as usize].picture {
                let (x, y) = corner(point);
                image::paint(&mut canvas, picture, Point::new(x as i32, y as i32));
            }
        }
        Ok(Some(canvas))
    }

    /// The size in pixels of the box around one cell of the [`picture`](Self::picture).
    pub fn tile_size(&self) -> Option<Size> {
        self.legend.iter().find_map(|entry| Some(entry.picture.as_ref()?.size()))
    }

    /// A pixel for each cell, given a colour for each entry.
    pub(super) fn pixels(&self, colors: &[Rgba]) -> Result<Image> {
        if self.size.depth() > 1 {
            return Err(Error::new("a PNG map has one layer: write .txt, .csv or .npy instead"));
        }
        let pixels = self.cells.iter().map(|&index| colors[index as usize]);
        Ok(Grid::from_vec(self.size.layer(), pixels.collect())?)
    }
}
