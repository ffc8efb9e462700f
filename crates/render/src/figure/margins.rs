//! What stands around the grid in a drawing: the title, the axes, the colour bar and the key.

use gridwise_formats::{Image, Layout};
use gridwise_grid::Point;

use super::svg::Page;
use super::{Axes, ColorBar, Figure};
use crate::palette::{INK, RULE};
use crate::{Anchor, Drawing, Font, Paint, Rect};

const MARGIN: f64 = 20.0;
/// The height of a line of small text.
const LINE: f64 = 24.0;
const BAR_WIDTH: f64 = 16.0;
const SWATCH: f64 = 16.0;

impl Figure {
    /// The room above the first layer that the title and the caption take.
    pub(super) fn heading_height(&self) -> f64 {
        let height = |text: &str, height: f64| if text.is_empty() { 0.0 } else { height };
        height(&self.title, 30.0) + height(&self.caption, LINE)
    }

    /// The room to the left of each layer, and above it.
    pub(super) fn panel_margins(&self) -> (f64, f64) {
        let row_label = "0".repeat(self.axes.longest(self.size.layer().height(), true));
        let lines = u8::from(self.axes != Axes::None) + u8::from(self.size.depth() > 1);
        (MARGIN + Font::LABEL.width(&row_label) + 4.0, MARGIN + (LINE - 4.0) * f64::from(lines))
    }

    /// Paper of the right size, with everything on it but the grid.
    pub(super) fn draw_margins(&self, page: &Page) -> Drawing {
        let far_corners = page.panels.iter().map(|panel| panel.at(1.0, 1.0));
        let (right, bottom) =
            far_corners.fold((0.0, 0.0), |far, (x, y)| (x.max(far.0), y.max(far.1)));
        let top = page.panels[0].y;
        let bar = Rect::new(right + MARGIN, top, BAR_WIDTH, (bottom - top).max(120.0));
        let (right, bottom) = match &self.color_bar {
            Some(color_bar) => (bar.x + color_bar.width(), bar.y + bar.height),
            None => (right, bottom),
        };
        let heading = Font::TITLE.width(&self.title).max(Font::LABEL.width(&self.caption));
        let right = right.max(MARGIN + heading).max(if self.key.is_empty() { 0.0 } else { 320.0 });
        let swatches = self.key_places(page.panels[0].x, right, bottom + MARGIN - 4.0);
        let bottom = swatches.last().map_or(bottom, |last| last.y + last.height);

        let mut drawing = Drawing::new(right + MARGIN, bottom + MARGIN);
        let caption_y = self.heading_height() + 2.0;
        for (text, y, font) in
            [(&self.title, 28.0, Font::TITLE), (&self.caption, caption_y, Font::LABEL)]
        {
            if !text.is_empty() {
                drawing.text((MARGIN, y), text, font);
            }
        }
        // Isometric rows and columns do not end at the margins.
        for z in (0..self.size.depth() as i32).filter(|_| !self.is_isometric()) {
            self.draw_axes(&mut drawing, page, z);
        }
        if let Some(color_bar) = &self.color_bar {
            color_bar.draw(&mut drawing, bar);
        }
        for ((mark, meaning), swatch) in self.key.iter().zip(swatches) {
            mark.draw(&mut drawing, swatch, Layout::Square);
            drawing.text(swatch.at(1.4, 0.5), meaning, Font { color: INK, ..Font::LABEL });
        }
        drawing
    }

    fn draw_axes(&self, drawing: &mut Drawing, page: &Page, z: i32) {
        let (panel, layer) = (page.panels[z as usize], self.size.layer());
        if self.size.depth() > 1 {
            let y = panel.y - self.panel_margins().1 + MARGIN + 6.0;
            drawing.text((panel.x, y), &format!("layer {z}"), Font { color: INK, ..Font::LABEL });
        }
        let middle = |x, y| page.cell_box(Point::new(x, y).in_layer(z)).at(0.5, 0.5);
        let pitch = (middle(1, 0).0 - middle(0, 0).0, middle(0, 1).1 - middle(0, 0).1);
        let room = Font::LABEL.width(&"0".repeat(self.axes.longest(layer.width(), false))) + 6.0;
        // Where not every column has room for a label, a few are better than as many as fit.
        let span = |room: f64, pitch: f64| if room <= pitch { 1.0 } else { 60.0 / pitch };
        for (x, label) in self.axes.labels(layer.width(), false, span(room, pitch.0)) {
            drawing.text(
                (middle(x, 0).0, panel.y - 12.0),
                &label,
                Font::LABEL.anchored(Anchor::Middle),
            );
        }
        for (y, label) in self.axes.labels(layer.height(), true, span(22.0, pitch.1)) {
            drawing.text(
                (panel.x - 7.0, middle(0, y).1),
                &label,
                Font::LABEL.anchored(Anchor::End),
            );
        }
    }

    /// The swatch of each item of the key, flowing in lines from `left` to `right`.
    fn key_places(&self, left: f64, right: f64, top: f64) -> Vec<Rect> {
        let (mut x, mut y) = (left, top);
        let place = |(_, meaning): &(_, String)| {
            let width = 1.4 * SWATCH + Font::LABEL.width(meaning);
            if x > left && x + width > right {
                (x, y) = (left, y + LINE);
            }
            let swatch = Rect::new(x, y, SWATCH, SWATCH);
            x = (x + width + MARGIN).round();
            swatch
        };
        self.key.iter().map(place).collect()
    }
}

impl ColorBar {
    fn width(&self) -> f64 {
        BAR_WIDTH + 6.0 + self.ticks.iter().map(|tick| Font::LABEL.width(tick)).fold(0.0, f64::max)
    }

    fn draw(&self, drawing: &mut Drawing, bar: Rect) {
        let shades = (0..=255).rev().map(|step| [self.ramp.at(f64::from(step) / 255.0)]);
        if let Ok(shades) = Image::from_rows(shades) {
            drawing.image(bar, shades);
        }
        drawing.rect(bar, Paint::stroke(RULE, 1.0));
        for (index, tick) in self.ticks.iter().enumerate() {
            let (x, y) = bar.at(1.0, 1.0 - index as f64 / (self.ticks.len() - 1).max(1) as f64);
            drawing.text((x + 6.0, y), tick, Font::LABEL);
        }
    }
}
