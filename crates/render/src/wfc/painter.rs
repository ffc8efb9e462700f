//! A map half solved: each cell is the weighted mean of what it may still become.

use gridwise_formats::{Image, Layout, Map, Result, Rgba, image};
use gridwise_grid::{Cell, Grid, Point, Point3, Size};
use gridwise_wfc::Solver;

use crate::figure::entry_colors;

/// Paints the states of solvers that fill one map. Layers are laid side by side.
#[derive(Clone, Debug)]
pub struct Painter<'a> {
    canvas: &'a Map,
    /// By entry of the legend, all of one size.
    sprites: Vec<Image>,
    sprite_size: Size,
    /// Cells with this many tiles left are black.
    untouched: Option<usize>,
}

impl<'a> Painter<'a> {
    /// Paints with the tiles' own pictures or, where there are none, a pixel for each cell.
    /// `canvas` is that of the [`Job`](gridwise_level::Job).
    pub fn new(canvas: &'a Map) -> Result<Self> {
        let size = canvas.tile_size().map_or(Size::new(1, 1), Ok)?;
        Ok(Self::with_sprites(canvas, size))
    }

    /// Paints so that the picture's longer side is about `pixels`, or a pixel for each cell.
    pub fn fitting(canvas: &'a Map, pixels: u32) -> Result<Self> {
        let (columns, rows) = layer_grid(canvas);
        let layer = canvas.size().layer();
        let room = (pixels / (layer.width() * columns).max(layer.height() * rows)).clamp(1, 32);
        let size = match canvas.tile_size() {
            // Whole multiples keep pixel art sharp.
            Some(tile) if room >= tile.width() => {
                let factor = room / tile.width();
                Size::new(tile.width() * factor, tile.height() * factor)
            }
            Some(tile) => Size::new(room, (room * tile.height() / tile.width()).max(1)),
            None => Size::new(room, room),
        };
        Ok(Self::with_sprites(canvas, size?))
    }

    /// Paints black the cells that may still hold any of `tile_count` tiles.
    pub fn black_background(self, tile_count: usize) -> Self {
        Self { untouched: Some(tile_count), ..self }
    }

    fn with_sprites(canvas: &'a Map, size: Size) -> Self {
        Self { canvas, sprites: sprites(canvas, size), sprite_size: size, untouched: None }
    }

    /// The solver's present state.
    pub fn paint(&self, solver: &Solver<u32>) -> Result<Image> {
        let cells = || (0..self.canvas.cells().len()).map(Cell::new);
        let corner = |cell| self.corner(self.canvas.size().point(cell));
        let (right, bottom) =
            cells().map(corner).fold((0, 0), |far, at| (at.x.max(far.0), at.y.max(far.1)));
        let (width, height) = (self.sprite_size.width(), self.sprite_size.height());
        let size = image::size(right as usize + width as usize, bottom as usize + height as usize)?;
        let mut picture = Grid::filled(size, Rgba::CLEAR);
        for cell in cells() {
            match solver.candidates(cell)[..] {
                _ if self.untouched == Some(solver.tiles_left(cell)) => {
                    let black = Grid::filled(self.sprite_size, Rgba::BLACK);
                    image::paint(&mut picture, &black, corner(cell));
                }
                [] => image::paint(
                    &mut picture,
                    self.sprite(self.canvas.cells()[cell.index()]),
                    corner(cell),
                ),
                [(&value, _)] => image::paint(&mut picture, self.sprite(value), corner(cell)),
                ref shares => image::paint(&mut picture, &self.blend(shares), corner(cell)),
            }
        }
        Ok(picture)
    }

    fn sprite(&self, value: u32) -> &Image {
        &self.sprites[value as usize]
    }

    fn blend(&self, shares: &[(&u32, f64)]) -> Image {
        let mut sums = Grid::filled(self.sprite_size, [0.0_f32; 4]);
        for &(&value, share) in shares {
            for (sum, pixel) in sums.values_mut().iter_mut().zip(self.sprite(value).values()) {
                let [red, green, blue, alpha] = pixel.0.map(f32::from);
                let weight = share as f32 * alpha;
                *sum = std::array::from_fn(|at| sum[at] + weight * [red, green, blue, 1.0][at]);
            }
        }
        sums.map(|&[red, green, blue, alpha]| {
            Rgba([red / alpha, green / alpha, blue / alpha, alpha].map(|level| level.round() as u8))
        })
    }

    fn corner(&self, point: Point3) -> Point {
        let (layer, columns) = (self.canvas.size().layer(), layer_grid(self.canvas).0 as i32);
        let (x, y) = self.canvas.layout().corner(point.flat());
        let x = x + f64::from(point.z % columns) * f64::from(layer.width() + 1);
        let y = y + f64::from(point.z / columns) * f64::from(layer.height() + 1);
        let (width, height) = (self.sprite_size.width(), self.sprite_size.height());
        Point::new((x * f64::from(width)) as i32, (y * f64::from(height)) as i32)
    }
}

/// The columns and rows in which a map's layers are laid.
fn layer_grid(map: &Map) -> (u32, u32) {
    let columns = (map.size().depth() - 1).isqrt() + 1;
    (columns, map.size().depth().div_ceil(columns))
}

/// Each entry's picture at one size or, if it has none, its colour in the shape of a cell.
pub(super) fn sprites(map: &Map, size: Size) -> Vec<Image> {
    // The middle of a pixel, in shares of the sprite.
    let middle = |at: Point| {
        let share = |at: i32, length: u32| (f64::from(at) + 0.5) / f64::from(length);
        (share(at.x, size.width()), share(at.y, size.height()))
    };
    let pictures = map.legend().iter().map(|entry| entry.picture.as_deref());
    let sprite = |(picture, color): (Option<&Image>, Rgba)| {
        Grid::from_fn(size, |at| match (picture, middle(at)) {
            (Some(picture), (x, y)) => {
                let (width, height) = (picture.size().width(), picture.size().height());
                picture[Point::new((x * f64::from(width)) as i32, (y * f64::from(height)) as i32)]
            }
            (None, (x, y)) if is_inside(map.layout(), x, y) => color,
            (None, _) => Rgba::CLEAR,
        })
    };
    pictures.zip(entry_colors(map, None)).map(sprite).collect()
}

/// Whether a place in a cell's box is in the cell. The margin closes the gaps that rounding leaves.
fn is_inside(layout: Layout, x: f64, y: f64) -> bool {
    const MARGIN: f64 = 0.08;
    let (x, y) = ((x - 0.5).abs(), (y - 0.5).abs());
    match layout {
        Layout::Square => true,
        Layout::Hex(stagger) if stagger.is_rows() => y + x / 2.0 <= 0.5 + MARGIN,
        Layout::Hex(_) => x + y / 2.0 <= 0.5 + MARGIN,
        Layout::Diamond(_) => x + y <= 0.5 + MARGIN,
    }
}
