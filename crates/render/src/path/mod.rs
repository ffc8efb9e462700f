//! Routes, searches and fields, drawn over the [figure of a map](Figure::of_map).
//!
//! ```
//! use gridwise_formats::{Format, Map, MapFile};
//! use gridwise_grid::Cell;
//! use gridwise_render::{Figure, Terminal, path::Overlay};
//!
//! let map = Map::decode(b".#.\n...\n", Format::Text)?;
//! let overlay = Overlay::new(Figure::of_map(&map, None).no_axes(), &map);
//! let figure = overlay.route(&[0, 3, 4, 5, 2].map(Cell::new)).figure();
//! assert_eq!(figure.text(Terminal::PLAIN), "*#*\n***\n* route\n");
//! # Ok::<(), gridwise_formats::Error>(())
//! ```

mod crowd;

use std::collections::HashSet;

use gridwise_formats::{Layout, Map, Rgba};
use gridwise_grid::{Cell, Point3};

use crate::palette::{ACCENT, FLOOR, GOAL, HIGHLIGHT, Ramp, SIDE_ARROW, START};
use crate::{Figure, Mark};

const OPEN: Rgba = Rgba::hex(0xf7cf7a);
const CLOSED: Rgba = Rgba::hex(0xb9d7ea);
const SHADOW: Rgba = Rgba::hex(0x7d8798);
const PORTAL: Mark = Mark::disc(Rgba::hex(0x8e5bb5), 'P');

/// A map's figure, to which the results of pathfinding are added one by one.
#[derive(Clone, Debug)]
pub struct Overlay<'a> {
    figure: Figure,
    map: &'a Map,
}

impl<'a> Overlay<'a> {
    /// Draws over `figure`, which shows `map`.
    pub fn new(figure: Figure, map: &'a Map) -> Self {
        Self { figure, map }
    }

    /// The figure with all that was added.
    pub fn figure(self) -> Figure {
        self.figure
    }

    /// Adds the cells that a search has closed, and those that it still has open.
    pub fn search(self, open: &[Cell], closed: &[Cell]) -> Self {
        let mut looks = vec![None; self.map.cells().len()];
        closed.iter().for_each(|cell| looks[cell.index()] = Some((CLOSED, 'x')));
        open.iter().for_each(|cell| looks[cell.index()] = Some((OPEN, 'o')));
        self.with(|figure| {
            figure
                .repaint(looks)
                .key(Mark::block(CLOSED, 'x'), "closed")
                .key(Mark::block(OPEN, 'o'), "open")
        })
    }

    /// Adds a line through every cell of a path, broken at portals and wrapped edges.
    pub fn route(self, cells: &[Cell]) -> Self {
        self.smooth_route(cells, cells)
    }

    /// Adds a line through the cells of a path that smoothing has `kept`.
    pub fn smooth_route(mut self, cells: &[Cell], kept: &[Cell]) -> Self {
        let (map, kept): (_, HashSet<_>) = (self.map, kept.iter().collect());
        for stretch in cells.chunk_by(|&from, &to| lie_together(map, from, to)) {
            let points = stretch
                .iter()
                .filter(|cell| kept.contains(cell))
                .map(|&cell| map.size().point(cell));
            self.figure = self.figure.line(points, ACCENT);
        }
        for pair in cells.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|cell| map.size().point(cell));
            if from.z != to.z {
                self.figure = self
                    .figure
                    .mark(from, Mark::disc(ACCENT, if to.z > from.z { '▲' } else { '▼' }));
            }
        }
        if cells.is_empty() {
            self
        } else {
            self.with(|figure| figure.key(Mark::block(ACCENT, '*'), "route"))
        }
    }

    /// Colours the cells by their finite `costs`, each with an arrow to its `next` cell unless that
    /// is itself.
    pub fn flow(self, costs: &[f64], next: &[Cell]) -> Self {
        let mut overlay = self.shade(costs);
        let map = overlay.map;
        for (cell, &next) in (0..).map(Cell::new).zip(next) {
            if next != cell {
                overlay.figure =
                    overlay.figure.arrow(map.size().point(cell), beyond(map, cell, next));
            }
        }
        overlay
    }

    /// Adds to a flow the steps by which units that are under way save a turn.
    pub fn straight_on(mut self, steps: &[(Cell, Cell)]) -> Self {
        for &(cell, next) in steps {
            let (from, toward) = (self.map.size().point(cell), beyond(self.map, cell, next));
            self.figure = self.figure.side_arrow(from, toward);
        }
        if !steps.is_empty() {
            let meaning = "some units that are under way keep straight on here";
            self.figure = self.figure.key(Mark::block(SIDE_ARROW, '⇒'), meaning);
        }
        self
    }

    /// Colours the cells by their finite `costs`, and writes those in all but the `starts` if the map is small.
    pub fn distances(self, costs: &[f64], starts: &[Cell]) -> Self {
        const MOST_COLUMNS: u32 = 32;
        let (size, starts): (_, HashSet<_>) = (self.map.size(), starts.iter().collect());
        let mut overlay = self.shade(costs);
        for (cell, &cost) in (0..).map(Cell::new).zip(costs) {
            if size.layer().width() <= MOST_COLUMNS && cost.is_finite() && !starts.contains(&cell) {
                overlay.figure = overlay.figure.label(size.point(cell), short(cost));
            }
        }
        overlay
    }

    /// Marks an eye, and puts all but the `visible` cells in shadow.
    pub fn view(self, eye: Cell, visible: &[Cell]) -> Self {
        let mut hidden = vec![true; self.map.cells().len()];
        visible.iter().for_each(|cell| hidden[cell.index()] = false);
        let shadow = Mark::block(FLOOR.mixed(SHADOW, 0.75), '░');
        self.with(|figure| figure.tint(hidden, (SHADOW, 0.75), '░').key(shadow, "not seen")).marks(
            &[eye],
            Mark::disc(START, '@'),
            "eye",
        )
    }

    /// Marks what is fled from.
    pub fn threats(self, cells: &[Cell]) -> Self {
        self.marks(cells, Mark::disc(GOAL, 'T'), "threat")
    }

    /// Marks the ends of portals.
    pub fn portals(self, ends: &[Cell]) -> Self {
        self.marks(ends, PORTAL, "portal")
    }

    /// Marks where routes start.
    pub fn starts(self, cells: &[Cell]) -> Self {
        self.marks(cells, Mark::disc(START, 'S'), "start")
    }

    /// Marks where routes end.
    pub fn goals(self, cells: &[Cell]) -> Self {
        self.marks(cells, Mark::disc(GOAL, 'G'), "goal")
    }

    /// Marks the cell where a route stops short of its goal.
    pub fn closest(self, cell: Option<Cell>) -> Self {
        self.marks(cell.as_slice(), Mark::disc(HIGHLIGHT, 'C'), "closest")
    }

    fn shade(self, costs: &[f64]) -> Self {
        let finite = || costs.iter().copied().filter(|cost| cost.is_finite());
        let least = finite().reduce(f64::min).unwrap_or(0.0);
        let span = finite().fold(least, f64::max) - least;
        let look = |share: f64| (Ramp::Distance.at(share), char::from(b'0' + (9.99 * share) as u8));
        let looks = costs.iter().map(|cost| cost.is_finite().then(|| look((cost - least) / span)));
        let ticks = (0..=4).map(|quarter| short(least + span * f64::from(quarter) / 4.0));
        self.with(|figure| figure.repaint(looks).color_bar(Ramp::Distance, ticks))
    }

    fn marks(self, cells: &[Cell], mark: Mark, meaning: &str) -> Self {
        if cells.is_empty() {
            return self;
        }
        let size = self.map.size();
        self.with(|figure| {
            cells
                .iter()
                .fold(figure, |figure, &cell| figure.mark(size.point(cell), mark))
                .key(mark, meaning)
        })
    }

    fn with(self, draw: impl FnOnce(Figure) -> Figure) -> Self {
        Self { figure: draw(self.figure), ..self }
    }
}

/// Whether two cells touch on the page.
fn lie_together(map: &Map, from: Cell, to: Cell) -> bool {
    let [from, to] = [from, to].map(|cell| map.size().point(cell));
    let [a, b] = [from, to].map(|point| map.layout().corner(point.flat()));
    let (across, down) = ((a.0 - b.0).abs(), (a.1 - b.1).abs());
    let reach = if map.layout() == Layout::Square { across.max(down) } else { across.hypot(down) };
    from.z == to.z && reach < 1.1
}

/// Where `next` seems to lie from `cell`: past the edge of the map, if the step wraps round it.
fn beyond(map: &Map, cell: Cell, next: Cell) -> Point3 {
    let (size, from, to) = (map.size().layer(), map.size().point(cell), map.size().point(next));
    let reach = if matches!(map.layout(), Layout::Diamond(_)) { 2 } else { 1 };
    let unwrapped = |from: i32, to: i32, length: u32| {
        let copies = [to, to - length as i32, to + length as i32];
        copies.into_iter().find(|copy| (copy - from).abs() <= reach).unwrap_or(to)
    };
    Point3::new(unwrapped(from.x, to.x, size.width()), unwrapped(from.y, to.y, size.height()), to.z)
}

/// A cost in few characters.
fn short(cost: f64) -> String {
    match cost.abs() {
        0.0 => "0".into(),
        ..0.1 | 1e6.. => format!("{cost:.1e}"),
        ..10.0 => format!("{cost:.1}").trim_end_matches(".0").into(),
        _ => format!("{cost:.0}"),
    }
}
