//! A figure as text. A grid that is too wide is shrunk, and keeps its lines and marks.

use std::f64::consts::FRAC_PI_4;

use anstyle::{RgbColor, Style};
use gridwise_formats::Rgba;
use gridwise_grid::{Grid, Point, Point3, Size};

use super::{Figure, Mark, Shape};
use crate::palette::{PAPER, ink_on};

/// What a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terminal {
    /// Whether to use 24-bit colour.
    pub color: bool,
    /// The most characters in a line.
    pub width: usize,
}

impl Terminal {
    /// No colour, and no limit on width.
    pub const PLAIN: Self = Self { color: false, width: usize::MAX };

    /// `text` in `ink` on `fill`, if there is colour.
    pub fn paint(self, text: &str, ink: Rgba, fill: Rgba) -> String {
        let rgb = |color: Rgba| {
            let [red, green, blue, _] = color.over(PAPER).0;
            Some(RgbColor(red, green, blue).into())
        };
        self.styled(text, Style::new().fg_color(rgb(ink)).bg_color(rgb(fill)))
    }

    fn styled(self, text: &str, style: Style) -> String {
        if self.color { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }
}

/// How one cell is shown.
#[derive(Clone, Copy)]
struct Look<'a> {
    fill: Rgba,
    symbol: char,
    label: Option<&'a str>,
    frame: Option<char>,
    rank: Rank,
}

/// Of the cells that shrink into one, the highest is shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Ground,
    Arrow,
    Line,
    Mark,
}

const ARROWS: [char; 8] = ['→', '↘', '↓', '↙', '←', '↖', '↑', '↗'];
const DOUBLE_ARROWS: [char; 8] = ['⇒', '⇘', '⇓', '⇙', '⇐', '⇖', '⇑', '⇗'];

const FAINT: Style = Style::new().dimmed();

impl Figure {
    /// The figure as lines of text, each ending in a newline.
    pub fn text(&self, terminal: Terminal) -> String {
        let mut lines = Vec::new();
        for (text, style) in [(&self.title, Style::new().bold()), (&self.caption, FAINT)] {
            lines.extend((!text.is_empty()).then(|| terminal.styled(text, style)));
        }
        for z in 0..self.size.depth() as i32 {
            lines.extend((self.size.depth() > 1).then(|| format!("layer {z}")));
            lines.extend(self.layer_lines(&self.looks(z), terminal));
        }
        if let Some(bar) = self.color_bar.as_ref().filter(|_| terminal.color) {
            let shade = |step| terminal.paint(" ", PAPER, bar.ramp.at(f64::from(step) / 23.0));
            let [low, high] =
                [bar.ticks.first(), bar.ticks.last()].map(|tick| tick.map_or("", |t| t));
            lines.push(format!("{low} {} {high}", (0..24).map(shade).collect::<String>()));
        }
        lines.extend(self.key_lines(terminal));
        lines.iter().flat_map(|line| [line.trim_end_matches(' '), "\n"]).collect()
    }

    fn looks(&self, z: i32) -> Grid<Look<'_>> {
        let mut symbols = self.symbols.iter().skip(z as usize * self.size.layer().area());
        let mut looks = self.layer_fills(z).map(|&fill| {
            let symbol = symbols.next().copied().unwrap_or(' ');
            Look { fill, symbol, label: None, frame: None, rank: Rank::Ground }
        });
        for &(from, toward) in self.arrows.iter().filter(|(from, _)| from.z == z) {
            let look = &mut looks[from.flat()];
            (look.symbol, look.rank) = (self.arrow_symbol(from, toward), Rank::Arrow);
        }
        for (from, _) in self.side_arrows.iter().filter(|(from, _)| from.z == z) {
            let symbol = &mut looks[from.flat()].symbol;
            if let Some(way) = ARROWS.iter().position(|arrow| arrow == symbol) {
                *symbol = DOUBLE_ARROWS[way];
            }
        }
        for (point, text) in self.labels.iter().filter(|(point, _)| point.z == z) {
            looks[point.flat()].label = Some(text);
        }
        for (points, color) in self.lines.iter().filter(|(points, _)| points[0].z == z) {
            for point in self.cells_along(points) {
                looks[point] =
                    Look { rank: Rank::Line, ..Mark::block(*color, '*').on(looks[point]) };
            }
        }
        for (point, mark) in self.marks.iter().filter(|(point, _)| point.z == z) {
            looks[point.flat()] = mark.on(looks[point.flat()]);
        }
        looks
    }

    fn arrow_symbol(&self, from: Point3, toward: Point3) -> char {
        match self.heading(from, toward) {
            Some((across, down)) => {
                let eighths = (down.atan2(across) / FRAC_PI_4).round() as i32;
                ARROWS[eighths.rem_euclid(8) as usize]
            }
            None if toward.z > from.z => '▲',
            None => '▼',
        }
    }

    /// The cells of a line, with those between far points filled in on a square grid.
    fn cells_along(&self, points: &[Point3]) -> Vec<Point> {
        let mut cells: Vec<_> = points.iter().map(|point| point.flat()).collect();
        for pair in points.windows(2).filter(|_| self.layout.stagger().is_none()) {
            let (from, by) = (pair[0].flat(), pair[1].flat() - pair[0].flat());
            let steps = by.x.abs().max(by.y.abs());
            let part =
                |step, of| (f64::from(of) * f64::from(step) / f64::from(steps)).round() as i32;
            cells.extend(
                (1..steps).map(|step| from + Point::new(part(step, by.x), part(step, by.y))),
            );
        }
        cells
    }

    /// One layer under its ruler, with each row after its label.
    fn layer_lines(&self, looks: &Grid<Look>, terminal: Terminal) -> Vec<String> {
        let (columns, rows) = (looks.size().width(), looks.size().height());
        let indent = self.axes.longest(rows, true);
        let room = terminal.width.saturating_sub(indent + 2).max(8);
        let cell_width = self.cell_width(terminal);
        let fits = columns as usize * cell_width <= room;
        let shrink = (columns as usize).div_ceil(room);
        // How many characters across, and lines down, one cell takes.
        let (body, across, down) = match self.layout.stagger() {
            _ if !fits => {
                (shrunk(looks, shrink, terminal), 1.0 / shrink as f64, 0.5 / shrink as f64)
            }
            Some(stagger) if !stagger.is_rows() => {
                (self.rows(looks, cell_width, terminal), cell_width as f64, 2.0)
            }
            _ => (self.rows(looks, cell_width, terminal), cell_width as f64, 1.0),
        };

        let mut row_labels = vec![String::new(); body.len()];
        for (y, label) in self.axes.labels(rows, true, if fits { 1.0 } else { 4.0 / down }) {
            row_labels[(f64::from(y) * down) as usize] = label;
        }
        let gutter = |label: &str| match indent {
            0 => String::new(),
            _ => terminal.styled(&format!("{label:>indent$} "), FAINT),
        };
        let ruler = self.ruler(across).map(|ruler| gutter("") + &terminal.styled(&ruler, FAINT));
        ruler
            .into_iter()
            .chain(row_labels.iter().zip(body).map(|(label, row)| gutter(label) + &row))
            .collect()
    }

    fn cell_width(&self, terminal: Terminal) -> usize {
        let label = self.labels.iter().map(|(_, text)| text.chars().count() + 1).max();
        let framed = self.marks.iter().any(|(_, mark)| mark.shape == Shape::Frame);
        let content = label.unwrap_or(1) + usize::from(framed);
        match self.layout.stagger() {
            Some(stagger) if stagger.is_rows() => content.next_multiple_of(2),
            Some(_) => content.max(3),
            None => content.max(1 + usize::from(terminal.color)),
        }
    }

    /// The column labels, for cells that are `across` characters wide.
    fn ruler(&self, across: f64) -> Option<String> {
        let columns = self.size.layer().width();
        let room = (self.axes.longest(columns, false) + 1) as f64;
        let span = if room <= across { 1.0 } else { room.max(5.0) / across };
        let mut ruler = String::new();
        for (x, label) in self.axes.labels(columns, false, span) {
            let label = format!("{label:^width$}", width = across as usize);
            ruler = format!("{ruler:<start$}{label}", start = (f64::from(x) * across) as usize);
        }
        (!ruler.is_empty()).then(|| ruler.trim_end().to_owned())
    }

    /// The rows at full size. With staggered columns, each row takes two lines.
    fn rows(&self, looks: &Grid<Look>, width: usize, terminal: Terminal) -> Vec<String> {
        let (columns, rows) = (looks.size().width() as i32, looks.size().height() as i32);
        let stagger = self.layout.stagger();
        let push = |point| i32::from(stagger.is_some_and(|stagger| stagger.is_pushed(point)));
        if stagger.is_none_or(|stagger| stagger.is_rows()) {
            let row = |y| {
                let cells = (0..columns).map(|x| looks[Point::new(x, y)].text(width, terminal));
                " ".repeat(push(Point::new(0, y)) as usize * width / 2) + &cells.collect::<String>()
            };
            return (0..rows).map(row).collect();
        }
        let part = |x, line: i32| {
            let half = line - push(Point::new(x, 0));
            match looks.get(Point::new(x, half >> 1)) {
                Some(look) if half & 1 == 0 => look.text(width, terminal),
                Some(look) => terminal.paint(&" ".repeat(width), PAPER, look.fill),
                None => " ".repeat(width),
            }
        };
        let lines = 2 * rows + i32::from(terminal.color);
        (0..lines).map(|line| (0..columns).map(|x| part(x, line)).collect()).collect()
    }

    fn key_lines(&self, terminal: Terminal) -> Vec<String> {
        let (mut lines, mut used) = (Vec::<String>::new(), 0);
        for (mark, meaning) in &self.key {
            let symbol =
                if terminal.color && mark.shape == Shape::Block { ' ' } else { mark.symbol };
            let swatch = format!("{symbol:<width$}", width = 1 + usize::from(terminal.color));
            let swatch = terminal.paint(&swatch, ink_on(mark.color), mark.color);
            // Without colour, a meaning that starts with the symbol needs no swatch.
            let item = match !terminal.color && meaning.split(' ').next() == Some(&swatch) {
                true => format!("{meaning}   "),
                false => format!("{swatch} {meaning}   "),
            };
            let length = meaning.chars().count() + 6;
            used += length;
            match lines.last_mut() {
                Some(line) if used <= terminal.width.min(100) => *line += &item,
                _ => {
                    lines.push(item);
                    used = length;
                }
            }
        }
        lines
    }
}

impl Mark {
    fn on(self, look: Look) -> Look {
        let look = Look { rank: Rank::Mark, ..look };
        match self.shape {
            Shape::Frame => Look { frame: Some(self.symbol), ..look },
            Shape::Disc | Shape::Block => {
                Look { fill: self.color.over(look.fill), symbol: self.symbol, ..look }
            }
        }
    }
}

impl Look<'_> {
    fn text(&self, width: usize, terminal: Terminal) -> String {
        let content = match self.label {
            Some(label) => label.to_owned(),
            None if terminal.color && self.rank == Rank::Ground => String::new(),
            None => self.symbol.to_string(),
        };
        let text = match self.frame {
            Some(symbol) => format!("{content:>rest$}{symbol}", rest = width - 1),
            None if self.label.is_some() => format!("{content:>rest$} ", rest = width - 1),
            None => format!("{content:^width$}"),
        };
        terminal.paint(&text, ink_on(self.fill), self.fill)
    }
}

/// The rows at `shrink` cells to a character across, and twice as many down.
fn shrunk(looks: &Grid<Look>, shrink: usize, terminal: Terminal) -> Vec<String> {
    let block = |x: usize, y: usize, height: usize| {
        let size = Size::from_lengths(shrink, height).ok()?;
        let corner = Point::new(x as i32, y as i32);
        merged(size.points().filter_map(|at| looks.get(corner + at)))
    };
    let character = |x, y| match (terminal.color, block(x, y, shrink), block(x, y + shrink, shrink))
    {
        (true, Some((upper, _)), lower) => {
            terminal.paint("▀", upper, lower.map_or(upper, |lower| lower.0))
        }
        _ => block(x, y, 2 * shrink).map_or(' ', |(_, symbol)| symbol).to_string(),
    };
    let (columns, rows) = (looks.size().width() as usize, looks.size().height() as usize);
    let row = |y| (0..columns).step_by(shrink).map(|x| character(x, y)).collect();
    (0..rows).step_by(2 * shrink).map(row).collect()
}

/// The colour and character of a block of cells: those of a line or a mark in it, or else the mean
/// colour and the commonest character.
fn merged<'a>(looks: impl Iterator<Item = &'a Look<'a>> + Clone) -> Option<(Rgba, char)> {
    let highest = looks.clone().max_by_key(|look| look.rank)?;
    if highest.rank >= Rank::Line {
        return Some((highest.fill, highest.frame.unwrap_or(highest.symbol)));
    }
    let mut symbols: Vec<_> = looks.clone().map(|look| look.symbol).collect();
    symbols.sort_unstable();
    let commonest = symbols.chunk_by(|a, b| a == b).max_by_key(|run| run.len())?[0];
    Some((Rgba::mean(looks.map(|look| look.fill)), commonest))
}
