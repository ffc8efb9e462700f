//! A map as an image: a pixel for each cell, or its tiles' pictures side by side.

use gridwise_grid::{Grid, Point, Size};

use crate::{Document, Entry, Image, Map, Result, Rgba, Value, image};

impl Map {
    /// The map drawn with its tiles' pictures, or `None` if it has layers or its tiles have none.
    /// A Tiled map is drawn as the editor exports it, with room for its layers' offsets.
    pub fn picture(&self) -> Result<Option<Image>> {
        self.draw(false)
    }

    /// The [`picture`](Self::picture) cut to the box around the cells, to go under a figure of them.
    pub fn picture_of_cells(&self) -> Result<Option<Image>> {
        self.draw(true)
    }

    fn draw(&self, cropped: bool) -> Result<Option<Image>> {
        let Some(tile) = self.tile_size().filter(|_| self.size.depth() == 1) else {
            return Ok(None);
        };
        if let Some(project) = self.project() {
            return project.draw(self).map(Some);
        }
        if let Some(document) = self.drawn_document() {
            return document.draw(self, cropped).map(Some);
        }
        let corner = |point: Point| {
            let (x, y) = self.layout.corner(point);
            (x * f64::from(tile.width()), y * f64::from(tile.height()))
        };
        let points = self.size.layer().points();
        let (right, bottom) =
            points.clone().map(corner).fold((0.0, 0.0), |far, (x, y)| (x.max(far.0), y.max(far.1)));
        let (width, height) = (tile.width() as usize, tile.height() as usize);
        let size = image::size(right as usize + width, bottom as usize + height)?;

        let mut canvas = Grid::filled(size, Rgba::CLEAR);
        for (point, &index) in points.zip(self.cells()) {
            if let Some(picture) = &self.legend[index as usize].picture {
                let (x, y) = corner(point);
                image::paint(&mut canvas, picture, Point::new(x as i32, y as i32));
            }
        }
        Ok(Some(canvas))
    }

    /// The size in pixels of the box around one cell of the [`picture`](Self::picture).
    pub fn tile_size(&self) -> Option<Size> {
        match (self.project(), self.drawn_document()) {
            (Some(project), _) => project.tile_size(),
            (None, Some(document)) => document.tile_size(self),
            (None, None) => {
                self.legend.iter().find_map(|entry| Some(entry.picture.as_ref()?.size()))
            }
        }
    }

    /// Whether the [`picture`](Self::picture) slants its squares, as an isometric or oblique map does.
    pub fn is_slanted(&self) -> bool {
        self.drawn_document().is_some_and(Document::is_slanted)
    }

    /// Whether the [`picture`](Self::picture) shows its squares as diamonds, in rows that run down
    /// to the right.
    pub fn is_isometric(&self) -> bool {
        self.drawn_document().is_some_and(|document| document.json["orientation"] == "isometric")
    }

    /// Its document, if its values are that document's tiles.
    fn drawn_document(&self) -> Option<&Document> {
        self.document().filter(|document| document.kept.is_none())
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
