//! Many units: where they are, where a plan takes them, and a film of it.

use std::collections::HashSet;
use std::time::Duration;

use gridwise_formats::{Image, Layout, Map, Result, Rgba};
use gridwise_grid::{Cell, Point};

use super::{Overlay, lie_together};
use crate::palette::{ACCENT, INK, PAPER, RULE, Ramp};
use crate::{Animation, Mark, Rect};

/// Up to so many units each have a letter and a colour of their own.
const FEW: usize = 8;
/// About the longer side of the map in a film, in pixels.
const FILM_PIXELS: u32 = 560;
/// In cells. Wider units would overlap when one follows another round a corner.
const UNIT_WIDTH: f64 = 0.72;
const GOAL_WIDTH: f64 = 0.28;
const MOST_FRAMES: usize = 200;
const MOST_FRAMES_A_TICK: usize = 5;
const FRAME_TIME: Duration = Duration::from_millis(50);
const PAUSE: Duration = Duration::from_millis(1200);

impl Overlay<'_> {
    /// Fills the cells of some units, which the key calls `meaning`.
    pub fn units(self, cells: &[Cell], color: Rgba, symbol: char, meaning: &str) -> Self {
        self.marks(cells, Mark::block(color, symbol), meaning)
    }

    /// Adds the paths of a few units, or for many the number of them that pass through each cell.
    pub fn plan(mut self, paths: &[Vec<Cell>]) -> Self {
        let (map, size) = (self.map, self.map.size());
        if paths.len() > FEW {
            let mut counts = vec![0.0; map.cells().len()];
            for cell in paths.iter().flat_map(HashSet::<&Cell>::from_iter) {
                counts[cell.index()] += 1.0;
            }
            counts.iter_mut().filter(|count| **count == 0.0).for_each(|count| *count = f64::NAN);
            let busiest = Mark::block(Ramp::Distance.at(1.0), '9');
            return self.shade(&counts).with(|figure| figure.key(busiest, "most units pass here"));
        }
        for ((path, letter), color) in paths.iter().zip('A'..).zip(colors(map, paths)) {
            for stretch in path.chunk_by(|&from, &to| lie_together(map, from, to)) {
                self.figure = self.figure.line(stretch.iter().map(|&at| size.point(at)), color);
            }
            let goal = Mark::disc(color, letter.to_ascii_lowercase());
            self.figure = self.figure.mark(size.point(path[path.len() - 1]), goal);
        }
        for (unit, (path, letter)) in paths.iter().zip('A'..).enumerate() {
            let meaning = format!("unit {unit}, to {}", letter.to_ascii_lowercase());
            self = self.marks(&path[..1], Mark::disc(Rgba::category(unit), letter), &meaning);
        }
        self
    }

    /// A GIF of units of these sizes that walk these paths, each toward a dot of its colour.
    /// `progress` is told of the frames that are done and of all, and can stop it with an error.
    pub fn film(
        self,
        paths: &[Vec<Cell>],
        sizes: &[u32],
        mut progress: impl FnMut(usize, usize) -> Result<()>,
    ) -> Result<Vec<u8>> {
        let (map, size) = (self.map, self.map.size());
        let abreast = (size.depth() - 1).isqrt() + 1;
        let side = abreast * size.layer().width().max(size.layer().height());
        let figure = self.figure.no_axes().cell_pixels((FILM_PIXELS / side).clamp(1, 48));
        let (mut stage, cell_box) = (figure.drawing().pixels()?, figure.cell_boxes());
        let body =
            |unit: usize, cell| footprint(map.layout(), cell_box(size.point(cell)), sizes[unit]);
        let colors = colors(map, paths);
        for (unit, path) in paths.iter().enumerate() {
            paint_disc(&mut stage, body(unit, path[path.len() - 1]), GOAL_WIDTH, colors[unit]);
        }

        let ticks = paths.iter().map(|path| path.len() - 1).max().unwrap_or(0).max(1);
        let frames =
            (ticks * (MOST_FRAMES / ticks).min(MOST_FRAMES_A_TICK)).max(ticks.min(MOST_FRAMES));
        let mut animation = Animation::new(stage.size())?;
        for frame in 0..=frames {
            let mut picture = stage.clone();
            let (tick, share) =
                (frame * ticks / frames, (frame * ticks % frames) as f64 / frames as f64);
            for (unit, path) in paths.iter().enumerate() {
                let [from, to] = [tick, tick + 1].map(|tick| path[tick.min(path.len() - 1)]);
                let share = if lie_together(map, from, to) { share } else { share.round() };
                let (from, to) = (body(unit, from), body(unit, to));
                let (x, y) = (from.x + share * (to.x - from.x), from.y + share * (to.y - from.y));
                paint_disc(&mut picture, Rect { x, y, ..from }, UNIT_WIDTH, colors[unit]);
            }
            paint_clock(&mut picture, frame as f64 / frames as f64);
            animation.push(&picture, if frame % frames == 0 { PAUSE } else { FRAME_TIME })?;
            progress(frame, frames)?;
        }
        animation.finish()
    }
}

/// A few units are told apart. Many are coloured by their goals' columns, and so sort themselves.
fn colors(map: &Map, paths: &[Vec<Cell>]) -> Vec<Rgba> {
    const SHADES: usize = 24;
    if paths.len() <= FEW {
        return (0..paths.len()).map(Rgba::category).collect();
    }
    let size = map.size();
    let color = |path: &Vec<Cell>| {
        let shade =
            size.point(path[path.len() - 1]).x as usize * SHADES / size.layer().width() as usize;
        let (red, green, blue) = colorous::TURBO.eval_rational(shade + 2, SHADES + 4).into_tuple();
        Rgba([red, green, blue, 0xff])
    };
    paths.iter().map(color).collect()
}

/// The box round a unit, from that round its cell.
fn footprint(layout: Layout, cell: Rect, size: u32) -> Rect {
    let more = f64::from(size - 1);
    let (x, y, scale) = match layout {
        Layout::Square => (0.0, 0.0, 1.0 + more),
        Layout::Diamond(_) => (more / 2.0, 0.0, 1.0 + more),
        Layout::Hex(_) => (more, more, 1.0 + 2.0 * more),
    };
    let (x, y) = cell.at(-x, -y);
    Rect::new(x, y, scale * cell.width, scale * cell.height)
}

/// Paints a disc that fills a `share` of a box. It has a dark rim if it is large enough.
fn paint_disc(picture: &mut Image, frame: Rect, share: f64, color: Rgba) {
    let (x, y) = frame.at(0.5, 0.5);
    let radius = (share * frame.width.min(frame.height) / 2.0).max(2.0 * share);
    let (rim, inner) = (color.mixed(INK, 0.55), if radius > 3.0 { radius - 1.0 } else { radius });
    for row in (y - radius) as i32..=(y + radius) as i32 {
        for column in (x - radius) as i32..=(x + radius) as i32 {
            let squared =
                (f64::from(column) + 0.5 - x).powi(2) + (f64::from(row) + 0.5 - y).powi(2);
            let pixel = Point::new(column, row);
            if squared <= radius * radius && picture.size().contains(pixel) {
                picture[pixel] = if squared <= inner * inner { color } else { rim };
            }
        }
    }
}

/// Paints a bar along the bottom, which shows how much of the film is over.
fn paint_clock(picture: &mut Image, share: f64) {
    let width = picture.size().width() as usize;
    for (row, pixels) in picture.values_mut().rchunks_mut(width).take(5).enumerate() {
        pixels.fill(if row == 4 { PAPER } else { RULE });
        pixels[..(share * width as f64) as usize].fill(ACCENT);
    }
}
