//! The tiles or patterns of a source, and who may sit beside whom.

use gridwise_formats::{Image, Map, Result, image};
use gridwise_grid::{Dir, Grid, Point, Size, Topology, Wrap};
use gridwise_level::Source;

use super::painter::sprites;
use crate::figure::{entry_colors, entry_symbols};
use crate::palette::{GOAL, INK, RULE, ink_on};
use crate::{Drawing, Font, Paint, Rect, Terminal, grouped};

const MARGIN: f64 = 20.0;
const HEADER: f64 = 92.0;
const ROW: f64 = 64.0;
/// The side of a row's own tile, and of its neighbours, which stand in two lines.
const LARGE: f64 = 48.0;
const SMALL: f64 = 24.0;
const GAP: f64 = 4.0;
const MOST_PER_LINE: usize = 8;

/// Draws the rules of a source.
#[derive(Clone, Debug)]
pub struct RuleSheet<'a> {
    source: &'a Source,
    sides: Vec<(Dir, String)>,
    sprites: Vec<Image>,
}

impl<'a> RuleSheet<'a> {
    /// The sheet of a source.
    pub fn new(source: &'a Source) -> Result<Self> {
        let topology = source.topology(source.default_size(), Wrap::NONE)?;
        let sides = topology.dirs().map(|dir| (dir, topology.dir_name(dir).to_owned())).collect();
        let side = LARGE as u32 / source.rules().pattern_size() as u32;
        Ok(Self { source, sides, sprites: sprites(source.template(), Size::new(side, side)?) })
    }

    /// Each direction, with its name.
    pub fn sides(&self) -> &[(Dir, String)] {
        &self.sides
    }

    /// A tile's name, or a pattern's number.
    pub fn name(&self, tile: usize) -> String {
        let rules = self.source.rules();
        match rules.pattern(tile).next() {
            Some(&value) if rules.pattern_size() == 1 => self.source.name(value),
            _ => tile.to_string(),
        }
    }

    /// How many ordered pairs are allowed in a direction.
    pub fn pairs(&self, dir: Dir) -> usize {
        let rules = self.source.rules();
        (0..rules.tile_count()).map(|tile| rules.neighbors(tile, dir).count()).sum()
    }

    /// How many tiles or patterns there are, and how many pairs.
    pub fn caption(&self) -> String {
        let rules = self.source.rules();
        let count = grouped(rules.tile_count());
        let tiles = match rules.pattern_size() {
            1 => format!("{count} tiles"),
            size => {
                format!("{count} patterns of {size}x{size} over {} values", rules.values().len())
            }
        };
        // Each pair is met from both ends.
        let pairs = self.sides.iter().map(|&(dir, _)| self.pairs(dir)).sum::<usize>() / 2;
        format!("{tiles}, {} pairs of neighbours", grouped(pairs))
    }

    /// A row for each of `tiles`, with its neighbours on every side. Dead ends are framed in red.
    pub fn drawing(&self, title: &str, caption: &str, tiles: &[usize]) -> Result<Drawing> {
        let rules = self.source.rules();
        let name_font = Font { color: INK, ..Font::LABEL };
        let names = tiles.iter().map(|&tile| name_font.width(&self.name(tile)));
        let left = MARGIN + LARGE + names.fold(90.0, f64::max) + 24.0;
        let counts = self.sides.iter().flat_map(|&(dir, _)| {
            tiles.iter().map(move |&tile| rules.neighbors(tile, dir).count())
        });
        let per_line = counts.max().unwrap_or(0).div_ceil(2).clamp(3, MOST_PER_LINE);
        let column = per_line as f64 * (SMALL + GAP) + 24.0;
        let width = (left + column * self.sides.len() as f64)
            .max(Font::LABEL.width(caption) + 2.0 * MARGIN);

        let mut drawing = Drawing::new(width, HEADER + ROW * tiles.len() as f64 + MARGIN);
        drawing.text((MARGIN, 26.0), title, Font::TITLE);
        drawing.text((MARGIN, 48.0), caption, Font::LABEL);
        let columns = || self.sides.iter().zip((0..).map(|at| left + column * f64::from(at)));
        for ((_, name), x) in columns() {
            drawing.text((x, HEADER - 14.0), name, Font { bold: true, ..name_font });
        }
        let dead_ends = rules.dead_ends();
        for (&tile, y) in tiles.iter().zip((0..).map(|row| HEADER + ROW * f64::from(row))) {
            drawing.line([(MARGIN, y), (width - MARGIN, y)], Paint::stroke(RULE, 1.0));
            let place = Rect::new(MARGIN, y + (ROW - LARGE) / 2.0, LARGE, LARGE);
            self.swatch(&mut drawing, tile, place)?;
            if dead_ends.iter().any(|&(dead, _)| dead == tile) {
                drawing.rect(place, Paint::stroke(GOAL, 3.0));
            }
            let x = MARGIN + LARGE + 12.0;
            drawing.text((x, y + 23.0), &self.name(tile), name_font);
            drawing.text((x, y + 42.0), &format!("weight {}", rules.weights()[tile]), Font::LABEL);
            for (&(dir, _), x) in columns() {
                let neighbors: Vec<usize> = rules.neighbors(tile, dir).collect();
                self.neighbors(&mut drawing, &neighbors, (x, y), per_line)?;
            }
        }
        Ok(drawing)
    }

    fn neighbors(
        &self,
        drawing: &mut Drawing,
        tiles: &[usize],
        (x, y): (f64, f64),
        per_line: usize,
    ) -> Result<()> {
        let place = |at: usize| {
            let (column, line) = ((at % per_line) as f64, (at / per_line) as f64);
            Rect::new(x + column * (SMALL + GAP), y + 6.0 + line * (SMALL + GAP), SMALL, SMALL)
        };
        let shown = if tiles.len() > 2 * per_line { 2 * per_line - 1 } else { tiles.len() };
        for (at, &tile) in tiles[..shown].iter().enumerate() {
            self.swatch(drawing, tile, place(at))?;
        }
        if tiles.is_empty() {
            drawing.text((x, y + ROW / 2.0), "nothing", Font { color: GOAL, ..Font::LABEL });
        } else if shown < tiles.len() {
            drawing.text(
                place(shown).at(0.0, 0.5),
                &format!("+{}", tiles.len() - shown),
                Font::LABEL,
            );
        }
        Ok(())
    }

    fn swatch(&self, drawing: &mut Drawing, tile: usize, place: Rect) -> Result<()> {
        let (rules, side) = (self.source.rules(), self.sprites[0].size().width() as usize);
        let size = rules.pattern_size();
        let mut picture =
            Grid::filled(image::size(side * size, side * size)?, crate::palette::PAPER);
        for (at, &value) in rules.pattern(tile).enumerate() {
            let corner = Point::new((at % size * side) as i32, (at / size * side) as i32);
            image::paint(&mut picture, &self.sprites[value as usize], corner);
        }
        drawing.image(place, picture);
        drawing.rect(place, Paint::stroke(RULE, 1.0));
        Ok(())
    }

    /// Patterns side by side as text, each under its number and weight.
    pub fn gallery(&self, tiles: &[usize], terminal: Terminal) -> String {
        let rules = self.source.rules();
        let cells = cell_texts(self.source.template(), rules.values(), terminal);
        let (size, cell_width) = (rules.pattern_size(), if terminal.color { 2 } else { 1 });
        let label = |&tile: &usize| format!("{tile} x{}", rules.weights()[tile]);
        let width =
            tiles.iter().map(|tile| label(tile).len()).fold(size * cell_width, usize::max) + 2;
        let mut text = String::new();
        for shelf in tiles.chunks((terminal.width.min(100) / width).max(1)) {
            let mut lines = vec![String::new(); size + 1];
            for tile in shelf {
                lines[0] += &format!("{:width$}", label(tile));
                let values: Vec<u32> = rules.pattern(*tile).copied().collect();
                for (line, row) in lines[1..].iter_mut().zip(values.chunks(size)) {
                    line.extend(row.iter().map(|&value| cells[value as usize].as_str()));
                    *line += &" ".repeat(width - size * cell_width);
                }
            }
            text.extend(lines.iter().flat_map(|line| [line.trim_end(), "\n"]));
            text.push('\n');
        }
        text
    }
}

/// How each entry of the legend looks in a terminal.
fn cell_texts(template: &Map, values: &[u32], terminal: Terminal) -> Vec<String> {
    // Only the values that occur in a map are given characters.
    let shown = Size::from_lengths(values.len(), 1)
        .ok()
        .and_then(|size| template.with_cells(size, values.to_vec()).ok());
    let map = shown.as_ref().unwrap_or(template);
    let looks = entry_colors(map, None).into_iter().zip(entry_symbols(map, None));
    let text = |(color, symbol): (_, char)| match terminal.color {
        true => terminal.paint("  ", ink_on(color), color),
        false => symbol.to_string(),
    };
    looks.map(text).collect()
}
