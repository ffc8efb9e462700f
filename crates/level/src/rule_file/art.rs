//! How the tiles of a rule file look: colours, pictures and voxel models.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use gridwise_grid::{Cell, Grid, Point, Point3, Size, Size3, Wrap};

use super::schema::{File, Tile};
use gridwise_formats::Files;
use gridwise_formats::text::{self, quoted};
use gridwise_formats::{Entry, Error, Image, Layout, Result, Rgba, Voxels, image, limits};

const LARGEST_SIDE: u32 = 1024;

/// What all tiles of a file share.
pub(super) struct Art<'a> {
    layout: Layout,
    files: &'a dyn Files,
    folder: &'a Path,
    palette: HashMap<char, Rgba>,
    /// The pixels of a cell: as the file says, or else as its first picture has it.
    pixels: Option<Size>,
    /// The voxels of a cell, as the first model has it.
    voxels: Option<Size3>,
    /// The parts so far, in all their variants.
    parts: usize,
}

impl<'a> Art<'a> {
    pub(super) fn new(
        file: &File,
        layout: Layout,
        files: &'a dyn Files,
        folder: &'a Path,
    ) -> Result<Self> {
        let mut palette = HashMap::from([('.', Rgba::CLEAR)]);
        for (&symbol, color) in &file.palette {
            palette.insert(symbol, color.parse()?);
        }
        let pixels: Option<Size> = file.pixels.as_deref().map(str::parse).transpose()?;
        if pixels.is_some_and(|size| size.width().max(size.height()) > LARGEST_SIDE) {
            return Err(Error::new(format!("`pixels` is at most {LARGEST_SIDE} on a side")));
        }
        Ok(Self { layout, files, folder, palette, pixels, voxels: None, parts: 0 })
    }

    /// A copy of `entry` for each part of a tile of `size`, with that part's looks.
    pub(super) fn dress(&mut self, tile: &Tile, size: Size3, entry: Entry) -> Result<Vec<Entry>> {
        let color = tile.color.as_deref().map(|text| self.color(text)).transpose()?;
        self.parts += size.volume() * tile.variants();
        let mut entries = vec![Entry { color, ..entry }; size.volume()];
        let places = (0..).map(|index| size.point(Cell::new(index)));
        if let Some(text) = &tile.voxels {
            let (model, cell) = self.model(text, size)?;
            for (entry, at) in entries.iter_mut().zip(places) {
                let side = cell.depth() as i32;
                let source = |to: Point3| {
                    Point3::new(at.x * side + to.x, at.y * side + to.y, at.z * side + to.z)
                };
                entry.voxels = Some(Arc::new(Voxels::from_fn(cell, |to| model.get(source(to)))));
            }
        } else if let Some(picture) = self.picture(tile)? {
            let pictures = self.cut(&picture, size.layer(), color)?;
            let turns = tile.turns.unwrap_or(1);
            if self.layout == Layout::Square
                && turns > 1
                && pictures[0].size() != pictures[0].size().transposed()
            {
                return Err(Error::new("a tile that turns needs square cells"));
            }
            for (entry, picture) in
                entries.iter_mut().zip(pictures.into_iter().map(Arc::new).cycle())
            {
                entry.picture = Some(picture);
            }
        }
        Ok(entries)
    }

    /// Gives every entry a picture if any has one, so that a map of them can be drawn.
    pub(super) fn finish(&self, mut legend: Vec<Entry>) -> Result<Vec<Entry>> {
        self.check_size()?;
        for (index, entry) in legend.iter_mut().enumerate() {
            if let Some(cell) = self.voxels {
                let plain =
                    || Arc::new(Voxels::from_fn(cell, |_| entry.color.unwrap_or(Rgba::CLEAR)));
                let model = entry.voxels.clone().unwrap_or_else(plain);
                entry
                    .color
                    .get_or_insert_with(|| Rgba::mean(model.solid().map(|(_, color)| color)));
                (entry.picture, entry.voxels) = (model.view(2).ok().map(Arc::new), Some(model));
            } else if let Some(cell) = self.pixels.filter(|_| entry.picture.is_none()) {
                let color = entry.color.unwrap_or(Rgba::category(index));
                entry.picture = Some(Arc::new(self.layout.plain_tile(cell, color)));
            }
        }
        Ok(legend)
    }

    /// Once any part has a picture or a model, every part gets one of the same size. A model is
    /// also drawn, in 64 pixels for each voxel of a layer.
    fn check_size(&self) -> Result<()> {
        let model = self.voxels.map_or(0, |cell| cell.volume() + 64 * cell.layer().area());
        let each = model + self.pixels.map_or(0, Size::area);
        limits::TILE_PIXELS.check(self.parts.saturating_mul(each))
    }

    /// A colour, written out or as a character of the palette.
    fn color(&self, text: &str) -> Result<Rgba> {
        text.parse().map_or_else(|_| text.parse(), |symbol| self.paint(symbol))
    }

    fn paint(&self, symbol: char) -> Result<Rgba> {
        let unknown = || Error::new(format!("{} is not in the [palette]", quoted(symbol)));
        self.palette.get(&symbol).copied().ok_or_else(unknown)
    }

    fn drawn<'t>(&self, rows: impl Iterator<Item = &'t str>) -> Result<Image> {
        let rows = rows.map(|row| row.chars().map(|symbol| self.paint(symbol)).collect());
        Ok(Grid::from_rows(rows.collect::<Result<Vec<Vec<_>>>>()?)?)
    }

    fn picture(&self, tile: &Tile) -> Result<Option<Image>> {
        match (&tile.art, &tile.picture) {
            (Some(_), Some(_)) => Err(Error::new("it has both `art` and a `picture`")),
            (Some(art), None) => self.drawn(text::lines(art).map(|(_, row)| row)).map(Some),
            (None, Some(name)) => self.files.image(&self.folder.join(name)).map(Some),
            (None, None) => Ok(None),
        }
    }

    /// The picture of each part: `picture` is centred on the whole tile, over its colour.
    fn cut(&mut self, picture: &Image, parts: Size, color: Option<Rgba>) -> Result<Vec<Image>> {
        let corners: Vec<_> = parts.points().map(|part| self.corner(part)).collect();
        let (right, bottom) = corners[corners.len() - 1];
        let drawn = [picture.size().width(), picture.size().height()].map(f64::from);
        let share =
            Size::new((drawn[0] / (right + 1.0)) as u32, (drawn[1] / (bottom + 1.0)) as u32);
        let cell = *self.pixels.get_or_insert(self.pixels.map_or(share, Ok)?);
        self.check_size()?;
        let (width, height) = (f64::from(cell.width()), f64::from(cell.height()));
        let margin = [(right + 1.0) * width - drawn[0], (bottom + 1.0) * height - drawn[1]];
        if margin.iter().any(|&margin| margin < 0.0) {
            let found = picture.size();
            return Err(Error::new(format!(
                "its picture of {found} is too large for cells of {cell} pixels"
            )));
        }

        let shape = self.layout.plain_tile(cell, Rgba::WHITE);
        let part = |&(x, y): &(f64, f64)| {
            let corner = Point::new(
                (x * width - margin[0] / 2.0) as i32,
                (y * height - margin[1] / 2.0) as i32,
            );
            let part = picture.part(corner, cell, Wrap::NONE, Rgba::CLEAR);
            let pixel = |at: Point| part[at].over(color.unwrap_or(Rgba::CLEAR));
            Image::from_fn(
                cell,
                |at| if shape[at] == Rgba::CLEAR { Rgba::CLEAR } else { pixel(at) },
            )
        };
        Ok(corners.iter().map(part).collect())
    }

    /// Where a part's box lies from the first part's, in cells.
    fn corner(&self, part: Point) -> (f64, f64) {
        let (x, y) = (f64::from(part.x), f64::from(part.y));
        match self.layout {
            Layout::Hex(stagger) if stagger.is_rows() => (x + y / 2.0, 0.75 * y),
            Layout::Hex(_) => (0.75 * x, y + x / 2.0),
            Layout::Square | Layout::Diamond(_) => (x, y),
        }
    }

    /// A model whose layers stand side by side, from the lowest, and the voxels of one cell.
    /// Layers that are left out at the top are empty.
    fn model(&mut self, text: &str, parts: Size3) -> Result<(Voxels, Size3)> {
        let rows: Vec<Vec<_>> =
            text::lines(text).map(|(_, row)| row.split_whitespace().collect()).collect();
        let depth = rows.iter().map(Vec::len).max().unwrap_or(0).max(1);
        let layer = |z| self.drawn(rows.iter().map(|row| row.get(z).copied().unwrap_or_default()));
        let layers = (0..depth).map(layer).collect::<Result<Vec<_>>>()?;

        let side =
            self.voxels.map_or(layers[0].size().width() / parts.layer().width(), Size3::depth);
        let cell = *self.voxels.insert(Size3::new(side, side, side)?);
        self.check_size()?;
        let whole = Size3::new(
            side * parts.layer().width(),
            side * parts.layer().height(),
            side * parts.depth(),
        )?;
        if depth > whole.depth() as usize
            || layers.iter().any(|layer| layer.size() != whole.layer())
        {
            let (most, size) = (whole.depth(), whole.layer());
            return Err(Error::new(format!(
                "its `voxels` must be at most {most} layers of {size}"
            )));
        }
        let color =
            |at: Point3| layers.get(at.z as usize).map_or(Rgba::CLEAR, |layer| layer[at.flat()]);
        Ok((Voxels::from_fn(whole, color), cell))
    }
}

/// Turns an entry's looks clockwise by `steps` of its `sides`.
pub(super) fn turn(entry: &mut Entry, steps: usize, sides: usize) {
    if let Some(picture) = &mut entry.picture {
        *picture = Arc::new(match sides {
            6 => image::turned_by_sixths(picture, steps as u32),
            _ => (0..steps).fold(Image::clone(picture), |picture, _| picture.turned()),
        });
    }
    (0..steps).for_each(|_| move_voxels(entry, |to, last| Point3::new(to.y, last - to.x, to.z)));
}

/// Swaps left and right in an entry's looks.
pub(super) fn mirror(entry: &mut Entry) {
    entry.picture = entry.picture.as_ref().map(|picture| Arc::new(picture.mirrored()));
    move_voxels(entry, |to, last| Point3 { x: last - to.x, ..to });
}

fn move_voxels(entry: &mut Entry, source: impl Fn(Point3, i32) -> Point3) {
    if let Some(model) = &mut entry.voxels {
        let last = model.size().depth() as i32 - 1;
        *model = Arc::new(Voxels::from_fn(model.size(), |to| model.get(source(to, last))));
    }
}
