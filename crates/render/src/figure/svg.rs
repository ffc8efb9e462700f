//! A figure's grid as a drawing. What stands around the grid is in `margins`.

use std::collections::BTreeMap;

use gridwise_formats::{Layout, Rgba};
use gridwise_grid::{Point, Point3, Stagger};

use super::{Figure, Mark, Shape, way};
use crate::drawing::Xy;
use crate::palette::{INK, PAPER, RULE, SIDE_ARROW, ink_on};
use crate::{Anchor, Drawing, Font, Paint, Rect};

/// The longer side that a grid is drawn at, about, in pixels.
const USUAL_SIDE: f64 = 880.0;
/// Past this many square cells a layer is one image, which is far smaller than its shapes.
const MOST_SHAPES: usize = 64 * 64;

/// Where the layers and their cells lie on the page.
pub(super) struct Page {
    tiling: Tiling,
    /// The width and height of the box around a cell.
    pub(super) cell: Xy,
    /// The box around each layer.
    pub(super) panels: Vec<Rect>,
}

#[derive(Clone, Copy)]
enum Tiling {
    Upright(Layout),
    Isometric { rows: u32 },
}

impl Tiling {
    /// As [`Layout::corner`].
    fn corner(self, point: Point) -> Xy {
        match self {
            Self::Upright(layout) => layout.corner(point),
            Self::Isometric { rows } => {
                let (x, y) = (f64::from(point.x), f64::from(point.y));
                ((f64::from(rows - 1) + x - y) / 2.0, (x + y) / 2.0)
            }
        }
    }

    /// A layout whose cells have the same outline.
    fn shape(self) -> Layout {
        match self {
            Self::Upright(layout) => layout,
            Self::Isometric { .. } => Layout::Diamond(Stagger::OddRows),
        }
    }
}

impl Figure {
    /// Draws the figure for an SVG or a PNG.
    pub fn drawing(&self) -> Drawing {
        let page = self.page();
        let mut drawing = self.draw_margins(&page);
        for z in 0..self.size.depth() as i32 {
            self.draw_cells(&mut drawing, &page, z);
        }
        let (blocks, others) = self.marks.iter().partition(|(_, mark)| mark.shape == Shape::Block);
        let draw_marks = |drawing: &mut Drawing, marks: Vec<&(Point3, Mark)>| {
            marks
                .into_iter()
                .for_each(|&(at, mark)| mark.draw(drawing, page.cell_box(at), page.tiling.shape()));
        };
        draw_marks(&mut drawing, blocks);
        self.draw_arrows(&mut drawing, &page, &self.side_arrows, Some(SIDE_ARROW));
        self.draw_arrows(&mut drawing, &page, &self.arrows, None);
        for (points, color) in &self.lines {
            let middles = || points.iter().map(|&point| page.cell_box(point).at(0.5, 0.5));
            let width = (0.24 * page.cell.0.min(page.cell.1)).max(2.5);
            drawing.line(middles(), Paint::stroke(PAPER.with_alpha(200), width + 2.0));
            drawing.line(middles(), Paint::stroke(*color, width));
        }
        draw_marks(&mut drawing, others);
        self.draw_labels(&mut drawing, &page);
        drawing
    }

    /// A function that gives the box round a cell in the drawing.
    pub(crate) fn cell_boxes(&self) -> impl Fn(Point3) -> Rect + use<> {
        let page = self.page();
        move |point| page.cell_box(point)
    }

    fn page(&self) -> Page {
        let layer = self.size.layer();
        let last = Point::new(layer.width() as i32 - 1, layer.height() as i32 - 1);
        let tiling = match self.is_isometric() {
            true => Tiling::Isometric { rows: layer.height() },
            false => Tiling::Upright(self.layout),
        };
        let corners = [(0, 0), (1, 0), (0, 1), (0, last.y)].map(|back| last - back.into());
        let (columns, rows) = (corners.into_iter().filter(|&corner| layer.contains(corner)))
            .map(|corner| tiling.corner(corner))
            .fold((0.0, 0.0), |far: Xy, (x, y)| (far.0.max(x + 1.0), far.1.max(y + 1.0)));
        let abreast = f64::from(self.size.depth()).sqrt().ceil();
        let cell = self.cell_size(USUAL_SIDE / (abreast * columns.max(rows)));
        let (width, height) = (columns * cell.0, rows * cell.1);

        let (indent, top) = self.panel_margins();
        let panel = |z: u32| {
            let (column, row) = (f64::from(z) % abreast, (f64::from(z) / abreast).floor());
            let x = (indent + (indent + width) * column).round();
            Rect::new(
                x,
                (self.heading_height() + top + (top + height) * row).round(),
                width,
                height,
            )
        };
        Page { tiling, cell, panels: (0..self.size.depth()).map(panel).collect() }
    }

    /// The box around a cell, given the width that would fill the page.
    fn cell_size(&self, filling: f64) -> Xy {
        if let Some(backdrop) = &self.backdrop {
            let (width, height) =
                (f64::from(backdrop.tile.width()), f64::from(backdrop.tile.height()));
            let wished = self.cell_pixels.map_or(filling.min(64.0) * 1.3, f64::from) / width;
            // Whole multiples and halvings keep pixel art even.
            let zoom = if wished >= 1.0 { wished.floor() } else { wished.log2().ceil().exp2() };
            return (width * zoom, height * zoom);
        }
        let least = if self.layout == Layout::Square { 1.0 } else { 4.0 };
        let width = self.cell_pixels.map_or(filling.round().clamp(least, 52.0), f64::from);
        let regular = 2.0 / 3_f64.sqrt();
        match self.layout {
            Layout::Hex(stagger) if stagger.is_rows() => (width, width * regular),
            Layout::Hex(_) => (width * regular, width),
            Layout::Square | Layout::Diamond(_) => (width, width),
        }
    }

    fn draw_cells(&self, drawing: &mut Drawing, page: &Page, z: i32) {
        let panel = page.panels[z as usize];
        if let Some(backdrop) = &self.backdrop
            && let Ok(Some(picture)) = backdrop.map.picture_of_cells()
        {
            drawing.image(panel, picture);
            let mut by_color = BTreeMap::<_, Vec<_>>::new();
            let veils = self.size.layer().points().zip(&backdrop.veils);
            for (point, &veil) in veils.filter(|(_, veil)| veil.alpha() > 0) {
                let shape = outline(page.tiling.shape(), page.cell_box(point.in_layer(z)), 1.0);
                by_color.entry(veil).or_default().push(shape);
            }
            for (veil, shapes) in by_color {
                drawing.polygons(shapes, Paint::fill(veil));
            }
            return;
        }
        if self.layout == Layout::Square && self.size.layer().area() > MOST_SHAPES {
            drawing.image(panel, self.layer_fills(z));
            return drawing.rect(panel, Paint::stroke(RULE, 1.0));
        }
        let mut by_color = BTreeMap::<_, Vec<_>>::new();
        for point in self.size.layer().points().map(|point| point.in_layer(z)) {
            by_color.entry(self.fill(point)).or_default().push(point);
        }
        for (color, points) in by_color {
            let shapes = points
                .into_iter()
                .map(|point| outline(page.tiling.shape(), page.cell_box(point), 1.0));
            // Small cells are outlined in their own colour, which hides the seams between them.
            let edge = if page.cell.0 >= 10.0 { color.over(PAPER).mixed(INK, 0.1) } else { color };
            drawing.polygons(shapes, Paint::fill(color).outlined(edge, 0.8));
        }
    }

    /// On small cells, only every few are given an arrow, and it spans the cells between.
    fn draw_arrows(
        &self,
        drawing: &mut Drawing,
        page: &Page,
        arrows: &[(Point3, Point3)],
        color: Option<Rgba>,
    ) {
        let every = (12.0 / page.cell.0).ceil() as i32;
        let reach = 0.32 * page.cell.0.min(page.cell.1) * f64::from(every);
        for &(from, toward) in arrows.iter().filter(|(at, _)| at.x % every + at.y % every == 0) {
            let (x, y) = page.cell_box(from).at(0.5, 0.5);
            let ink = color.unwrap_or_else(|| ink_on(self.fill(from)).with_alpha(210));
            let aim = page.cell_box(toward.flat().in_layer(from.z)).at(0.5, 0.5);
            let Some((across, down)) = way((x, y), aim) else {
                let symbol = if toward.z > from.z { "▲" } else { "▼" };
                let font =
                    Font { size: 1.8 * reach, color: ink, bold: false, anchor: Anchor::Middle };
                drawing.text((x, y), symbol, font);
                continue;
            };
            let at = |along: f64, aside: f64| {
                (
                    x + reach * (along * across - aside * down),
                    y + reach * (along * down + aside * across),
                )
            };
            let pen = Paint::stroke(ink, (0.2 * reach).max(1.0));
            drawing.line(
                [at(-1.0, 0.0), at(1.0, 0.0), at(0.3, 0.55), at(1.0, 0.0), at(0.3, -0.55)],
                pen,
            );
        }
    }

    fn draw_labels(&self, drawing: &mut Drawing, page: &Page) {
        let longest = self.labels.iter().map(|(_, text)| text.chars().count()).max().unwrap_or(1);
        let size = (0.36 * page.cell.1).min(1.2 * page.cell.0 / longest as f64);
        for (point, text) in self.labels.iter().filter(|_| size >= 6.0) {
            let solid = |(at, mark): &&(Point3, Mark)| at == point && mark.shape != Shape::Frame;
            let below =
                self.marks.iter().rfind(solid).map_or(self.fill(*point), |(_, mark)| mark.color);
            let font = Font { size, color: ink_on(below), bold: false, anchor: Anchor::Middle };
            drawing.text(page.cell_box(*point).at(0.5, 0.5), text, font);
        }
    }
}

impl Page {
    pub(super) fn cell_box(&self, point: Point3) -> Rect {
        let (panel, (x, y)) = (self.panels[point.z as usize], self.tiling.corner(point.flat()));
        Rect::new(panel.x + x * self.cell.0, panel.y + y * self.cell.1, self.cell.0, self.cell.1)
    }
}

impl Mark {
    pub(super) fn draw(self, drawing: &mut Drawing, cell: Rect, layout: Layout) {
        let (middle, side) = (cell.at(0.5, 0.5), cell.width.min(cell.height));
        match self.shape {
            Shape::Disc => {
                let radius = (0.38 * side).max(7.0);
                drawing.circle(middle, radius, Paint::fill(self.color).outlined(PAPER, 1.5));
                let color = ink_on(self.color);
                let font = Font { size: 1.2 * radius, color, bold: true, anchor: Anchor::Middle };
                drawing.text(middle, &self.symbol.to_string(), font);
            }
            Shape::Block => {
                let paint =
                    Paint::fill(self.color).outlined(self.color.mixed(INK, 0.15), 0.04 * side);
                drawing.polygons([outline(layout, cell, 1.0)], paint);
            }
            Shape::Frame => {
                let width = (0.08 * side).max(1.5);
                let pens = [
                    Paint::stroke(ink_on(self.color), 1.5 * width),
                    Paint::stroke(self.color, width),
                ];
                pens.into_iter()
                    .for_each(|pen| drawing.polygons([outline(layout, cell, 0.88)], pen));
            }
        }
    }
}

/// The corners of a cell in its box, shrunk to `scale` about its middle.
fn outline(layout: Layout, cell: Rect, scale: f64) -> impl Iterator<Item = Xy> {
    const POINTED: &[Xy] =
        &[(0.0, -0.5), (0.5, -0.25), (0.5, 0.25), (0.0, 0.5), (-0.5, 0.25), (-0.5, -0.25)];
    const FLAT: &[Xy] =
        &[(-0.5, 0.0), (-0.25, 0.5), (0.25, 0.5), (0.5, 0.0), (0.25, -0.5), (-0.25, -0.5)];
    let corners: &[Xy] = match layout {
        Layout::Square => &[(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)],
        Layout::Diamond(_) => &[(0.0, -0.5), (0.5, 0.0), (0.0, 0.5), (-0.5, 0.0)],
        Layout::Hex(stagger) if stagger.is_rows() => POINTED,
        Layout::Hex(_) => FLAT,
    };
    corners.iter().map(move |(x, y)| cell.at(0.5 + scale * x, 0.5 + scale * y))
}
