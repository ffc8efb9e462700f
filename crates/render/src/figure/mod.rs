//! A grid with things on it, described once for every kind of output.

mod map;
mod margins;
mod svg;
mod terminal;

use gridwise_formats::{Image, Layout, Rgba};
use gridwise_grid::{Grid, Point, Point3, Size3};

#[cfg(feature = "wfc")]
pub(crate) use map::{entry_colors, entry_symbols};
pub use terminal::Terminal;

use crate::palette::Ramp;

/// Coloured cells with labels, marks and lines, under a title.
///
/// Points count from the top left cell, whatever the [`origin`](Self::origin). Anything placed off
/// the grid is left out. Layers are drawn one after another.
#[derive(Clone, Debug)]
pub struct Figure {
    size: Size3,
    layout: Layout,
    fills: Vec<Rgba>,
    symbols: Vec<char>,
    /// The tiles' pictures, which a drawing shows instead of the fills.
    backdrop: Option<map::Backdrop>,
    title: String,
    caption: String,
    axes: Axes,
    labels: Vec<(Point3, String)>,
    marks: Vec<(Point3, Mark)>,
    lines: Vec<(Vec<Point3>, Rgba)>,
    arrows: Vec<(Point3, Point3)>,
    side_arrows: Vec<(Point3, Point3)>,
    color_bar: Option<ColorBar>,
    key: Vec<(Mark, String)>,
    cell_pixels: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
enum Axes {
    None,
    /// Coordinates, with this point at the top left.
    Numbers(Point),
    /// A label for each column and for each row.
    Named {
        columns: Vec<String>,
        rows: Vec<String>,
    },
}

#[derive(Clone, Debug)]
struct ColorBar {
    ramp: Ramp,
    /// Evenly spaced, from the low end.
    ticks: Vec<String>,
}

/// Something that picks out a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    shape: Shape,
    color: Rgba,
    symbol: char,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    Disc,
    Block,
    Frame,
}

impl Mark {
    /// A disc that bears `symbol`, and stays visible however small the cells are.
    pub const fn disc(color: Rgba, symbol: char) -> Self {
        Self { shape: Shape::Disc, color, symbol }
    }

    /// The whole cell in `color`, which is `symbol` in text.
    pub const fn block(color: Rgba, symbol: char) -> Self {
        Self { shape: Shape::Block, color, symbol }
    }

    /// A frame around the cell that leaves its content visible. In text, `symbol` stands beside it.
    pub const fn frame(color: Rgba, symbol: char) -> Self {
        Self { shape: Shape::Frame, color, symbol }
    }
}

impl Figure {
    /// A figure of square cells with these colours.
    pub fn new(fills: Grid<Rgba>) -> Self {
        Self::from_fills(fills.size().into(), fills.into_values())
    }

    fn from_fills(size: Size3, fills: Vec<Rgba>) -> Self {
        Self {
            size,
            layout: Layout::Square,
            symbols: vec!['.'; fills.len()],
            fills,
            backdrop: None,
            title: String::new(),
            caption: String::new(),
            axes: Axes::Numbers(Point::default()),
            labels: Vec::new(),
            marks: Vec::new(),
            lines: Vec::new(),
            arrows: Vec::new(),
            side_arrows: Vec::new(),
            color_bar: None,
            key: Vec::new(),
            cell_pixels: None,
        }
    }

    /// Sets the shape of the cells.
    pub fn layout(self, layout: Layout) -> Self {
        Self { layout, ..self }
    }

    /// Sets the line above the grid.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets the fainter line under the title.
    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// Numbers the rows and columns from `origin` at the top left.
    pub fn origin(self, origin: Point) -> Self {
        Self { axes: Axes::Numbers(origin), ..self }
    }

    /// Gives the columns, from the left, and the rows, from the top, labels of their own.
    pub fn named_axes(self, columns: Vec<String>, rows: Vec<String>) -> Self {
        Self { axes: Axes::Named { columns, rows }, ..self }
    }

    /// Leaves rows and columns unlabelled.
    pub fn no_axes(self) -> Self {
        Self { axes: Axes::None, ..self }
    }

    /// Sets the width of a cell in a drawing, which otherwise suits the size of the grid.
    pub fn cell_pixels(self, pixels: u32) -> Self {
        Self { cell_pixels: Some(pixels.max(1)), ..self }
    }

    /// Sets the characters that stand for the cells, in their order, in text without colour.
    pub fn symbols(mut self, symbols: impl IntoIterator<Item = char>) -> Self {
        self.symbols.iter_mut().zip(symbols).for_each(|(old, new)| *old = new);
        self
    }

    /// Gives the cells, in their order, new colours and characters. `None` leaves a cell as it is.
    pub(crate) fn repaint(mut self, looks: impl IntoIterator<Item = Option<(Rgba, char)>>) -> Self {
        for (cell, look) in (0..self.fills.len()).zip(looks) {
            if let Some((color, symbol)) = look {
                (self.fills[cell], self.symbols[cell]) = (color, symbol);
                self.veil_picture(cell, color.with_alpha(175));
            }
        }
        self
    }

    /// Mixes a share of a colour into the `chosen` cells, which are `symbol` in text.
    pub fn tint(
        mut self,
        chosen: impl IntoIterator<Item = bool>,
        (color, share): (Rgba, f64),
        symbol: char,
    ) -> Self {
        for (cell, is_chosen) in (0..self.fills.len()).zip(chosen) {
            if is_chosen {
                self.fills[cell] = self.fills[cell].mixed(color, share);
                self.symbols[cell] = symbol;
                self.veil_picture(cell, color.with_alpha((255.0 * share) as u8));
            }
        }
        self
    }

    /// Writes a short text in a cell, where there is room for it.
    pub fn label(mut self, point: impl Into<Point3>, text: impl Into<String>) -> Self {
        self.labels.extend(self.on_grid(point.into()).map(|point| (point, text.into())));
        self
    }

    /// Marks a cell. Later marks cover earlier ones, and all cover lines.
    pub fn mark(mut self, point: impl Into<Point3>, mark: Mark) -> Self {
        self.marks.extend(self.on_grid(point.into()).map(|point| (point, mark)));
        self
    }

    /// Draws straight lines through the middles of cells, as `*` in text. It breaks between layers;
    /// at a wrapped edge or a portal, end one line and start another.
    pub fn line(
        mut self,
        points: impl IntoIterator<Item = impl Into<Point3>>,
        color: Rgba,
    ) -> Self {
        let points: Vec<_> = points.into_iter().filter_map(|at| self.on_grid(at.into())).collect();
        self.lines.extend(points.chunk_by(|a, b| a.z == b.z).map(|part| (part.to_vec(), color)));
        self
    }

    /// Draws an arrow within the cell `from` that points at `toward`, which may be off the grid.
    pub fn arrow(mut self, from: impl Into<Point3>, toward: impl Into<Point3>) -> Self {
        self.arrows.extend(self.on_grid(from.into()).map(|from| (from, toward.into())));
        self
    }

    /// Draws a second way out of a cell that has an arrow, in a colour of its own. Text has no room
    /// for it, and doubles the stroke of the cell's own arrow.
    pub(crate) fn side_arrow(mut self, from: impl Into<Point3>, toward: impl Into<Point3>) -> Self {
        self.side_arrows.extend(self.on_grid(from.into()).map(|from| (from, toward.into())));
        self
    }

    /// Adds a colour bar with evenly spaced labels, from its low end to its high end.
    pub(crate) fn color_bar(self, ramp: Ramp, ticks: impl IntoIterator<Item = String>) -> Self {
        Self { color_bar: Some(ColorBar { ramp, ticks: ticks.into_iter().collect() }), ..self }
    }

    /// Says under the grid what a mark means. For a colour of cells, use a [`Mark::block`].
    pub fn key(mut self, mark: Mark, meaning: impl Into<String>) -> Self {
        self.key.push((mark, meaning.into()));
        self
    }

    /// Drops the key, whose height depends on what the grid shows.
    pub fn no_key(self) -> Self {
        Self { key: Vec::new(), ..self }
    }

    fn on_grid(&self, point: Point3) -> Option<Point3> {
        self.size.cell(point).map(|_| point)
    }

    fn fill(&self, point: Point3) -> Rgba {
        self.size.cell(point).map_or(Rgba::CLEAR, |cell| self.fills[cell.index()])
    }

    fn layer_fills(&self, z: i32) -> Image {
        Grid::from_fn(self.size.layer(), |point| self.fill(point.in_layer(z)))
    }

    /// The way that an arrow points in text.
    fn heading(&self, from: Point3, toward: Point3) -> Option<(f64, f64)> {
        way(self.layout.corner(from.flat()), self.layout.corner(toward.flat()))
    }
}

/// The step of length 1 from one place on the page toward another. Between layers there is none.
fn way(from: (f64, f64), toward: (f64, f64)) -> Option<(f64, f64)> {
    let (across, down) = (toward.0 - from.0, toward.1 - from.1);
    let length = across.hypot(down);
    (length > 0.0).then(|| (across / length, down / length))
}

impl Axes {
    /// The labels of `count` columns, or rows, that fit if each needs the room of `span` of them.
    fn labels(&self, count: u32, of_rows: bool, span: f64) -> Vec<(i32, String)> {
        let mut rounds = (0..9).flat_map(|power| [1, 2, 5].map(|times| times * 10_i64.pow(power)));
        let every = rounds.find(|&every| every as f64 >= span).unwrap_or(i64::MAX);
        let label = |index: i32| match self {
            Self::None => None,
            Self::Named { columns, rows } => {
                let label = if of_rows { rows } else { columns }.get(index as usize)?;
                let is_shown = of_rows || (i64::from(index) + 1) % every == 0;
                is_shown.then(|| label.clone())
            }
            Self::Numbers(origin) => {
                let number =
                    i64::from(index) + i64::from(if of_rows { origin.y } else { origin.x });
                (number % every == 0).then(|| number.to_string())
            }
        };
        (0..count as i32).filter_map(|index| Some((index, label(index)?))).collect()
    }

    /// The most characters in a label.
    fn longest(&self, count: u32, of_rows: bool) -> usize {
        self.labels(count, of_rows, 1.0)
            .iter()
            .map(|(_, label)| label.chars().count())
            .max()
            .unwrap_or(0)
    }
}
