//! Line charts.

use gridwise_formats::Rgba;

use crate::palette::{FAINT_INK, INK, RULE};
use crate::{Anchor, Drawing, Font, Paint, Rect};

/// Named lines over two axes. The vertical axis includes zero.
#[derive(Clone, Debug)]
pub struct Chart {
    title: String,
    x_label: String,
    y_label: String,
    series: Vec<Series>,
}

#[derive(Clone, Debug)]
struct Series {
    name: String,
    color: Rgba,
    points: Vec<(f64, f64)>,
}

const PLOT: Rect = Rect::new(84.0, 84.0, 620.0, 340.0);

impl Chart {
    /// A chart with no lines yet.
    pub fn new(title: impl Into<String>, x_label: &str, y_label: &str) -> Self {
        Self {
            title: title.into(),
            x_label: x_label.into(),
            y_label: y_label.into(),
            series: Vec::new(),
        }
    }

    /// Adds a line. Points that are not finite are left out.
    pub fn series(
        mut self,
        name: impl Into<String>,
        color: Rgba,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        let points = points.into_iter().filter(|(x, y)| x.is_finite() && y.is_finite()).collect();
        self.series.push(Series { name: name.into(), color, points });
        self
    }

    /// Draws the chart, with its key on the right.
    pub fn drawing(&self) -> Drawing {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let across = Axis::around(points().map(|point| point.0));
        let up = Axis::around(points().map(|point| point.1).chain([0.0]));
        let (right, bottom) = PLOT.at(1.0, 1.0);
        let widest =
            self.series.iter().map(|series| Font::LABEL.width(&series.name)).fold(0.0, f64::max);
        let width = (right + 76.0 + widest).max(48.0 + Font::TITLE.width(&self.title));

        let mut drawing = Drawing::new(width, bottom + 64.0);
        drawing.text((24.0, 30.0), &self.title, Font::TITLE);
        drawing.text((24.0, PLOT.y - 24.0), &self.y_label, Font::LABEL);
        let middle = Font::LABEL.anchored(Anchor::Middle);
        drawing.text((PLOT.at(0.5, 1.0).0, bottom + 42.0), &self.x_label, middle);
        for (share, label) in up.ticks() {
            let (x, y) = PLOT.at(0.0, 1.0 - share);
            drawing.line([(x, y), (right, y)], Paint::stroke(RULE, 1.0));
            drawing.text((x - 8.0, y), &label, Font::LABEL.anchored(Anchor::End));
        }
        for (share, label) in across.ticks() {
            let (x, y) = PLOT.at(share, 1.0);
            drawing.line([(x, y), (x, y + 5.0)], Paint::stroke(FAINT_INK, 1.0));
            drawing.text((x, y + 18.0), &label, middle);
        }
        for (row, Series { name, color, points }) in self.series.iter().enumerate() {
            let pen = Paint::stroke(*color, 2.5);
            drawing.line(
                points.iter().map(|&(x, y)| PLOT.at(across.share(x), 1.0 - up.share(y))),
                pen,
            );
            let y = PLOT.y + 22.0 * row as f64;
            drawing.line([(right + 24.0, y), (right + 44.0, y)], pen);
            drawing.text((right + 52.0, y), name, Font { color: INK, ..Font::LABEL });
        }
        drawing
    }
}

/// A range from `first * step` to `last * step`, where the step is 1, 2 or 5 times a power of ten.
struct Axis {
    first: i64,
    last: i64,
    step: f64,
}

impl Axis {
    fn around(values: impl Iterator<Item = f64>) -> Self {
        let range = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = range.unwrap_or_default();
        let high = if high > low { high } else { low + 1.0 };
        let least = (high - low) / 10.0;
        let power = 10_f64.powi(least.log10().floor() as i32);
        let step =
            [1.0, 2.0, 5.0].map(|times| times * power).into_iter().find(|&step| step >= least);
        let step = step.unwrap_or(10.0 * power);
        Self { first: (low / step).floor() as i64, last: (high / step).ceil() as i64, step }
    }

    fn share(&self, value: f64) -> f64 {
        (value / self.step - self.first as f64) / (self.last - self.first) as f64
    }

    /// Each round value's place along the axis, and its label.
    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let decimals = (-self.step.log10().floor()).max(0.0) as usize;
        (self.first..=self.last).map(move |tick| {
            let value = tick as f64 * self.step;
            (self.share(value), format!("{value:.decimals$}"))
        })
    }
}
