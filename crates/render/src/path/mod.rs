//! Routes, searches and fields, drawn over the [figure of a map](Figure::of_map).
//!
//! ```
//! use gridwise_formats::{Format, Map, TerrainRules, path::path_map};
//! use gridwise_grid::Wrap;
//! use gridwise_render::{Figure, Terminal, path::Overlay};
//!
//! let map = Map::decode(b".#.\n...\n", Format::Text)?;
//! let ground = map.path_map(&TerrainRules::new().apply(&map)?, Wrap::NONE)?;
//! let route = ground.find_path((0, 0), (2, 0))?;
//! let overlay = Overlay::new(Figure::of_map(&map, None).no_axes(), &map);
//! assert_eq!(overlay.route(route.cells()).figure().text(Terminal::PLAIN), "*#*\n***\n* route\n");
//! # Ok::<(), gridwise_formats::Error>(())
//! ```

use std::collections::HashSet;

use gridwise_formats::{Layout, Map, Rgba};
use gridwise_grid::{Cell, Point3};
use gridwise_path::{Field, PathMap};

use crate::palette::{ACCENT, GOAL, HIGHLIGHT, Ramp, START};
use crate::{Figure, Mark};

const OPEN: Rgba = Rgba::hex(0xf7cf7a);
const CLOSED: Rgba = Rgba::hex(0xb9d7ea);
const PORTAL: Mark = Mark::disc(Rgba::hex(0x8e5bb5), 'P');

/// What is drawn of a [`Field`], so that a copy of its numbers can be drawn too.
pub trait Reach {
    /// The cells that were reached, from the cheapest.
    fn cells(&self) -> &[Cell];
    /// The cost of a cell, if it was reached.
    fn cost(&self, cell: Cell) -> Option<f64>;
    /// The cell one step nearer to the source.
    fn next(&self, cell: Cell) -> Option<Cell>;
}

impl Reach for Field {
    fn cells(&self) -> &[Cell] {
        Self::cells(self)
    }

    fn cost(&self, cell: Cell) -> Option<f64> {
        Self::cost(self, cell)
    }

    fn next(&self, cell: Cell) -> Option<Cell> {
        Self::next(self, cell)
    }
}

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

    /// Colours the cells of a field by their cost, each with an arrow to its next cell.
    pub fn flow(self, field: &impl Reach) -> Self {
        let map = self.map;
        let steps = field.cells().iter().filter_map(|&cell| Some((cell, field.next(cell)?)));
        let arrow = |figure: Figure, (cell, next)| {
            figure.arrow(map.size().point(cell), beyond(map, cell, next))
        };
        self.shade(field).with(|figure| steps.fold(figure, arrow))
    }

    /// Colours the cells of a field by their cost, and writes it in them if the map is small.
    pub fn distances(self, field: &impl Reach) -> Self {
        const MOST_COLUMNS: u32 = 32;
        let size = self.map.size();
        let labelled = field.cells().iter().filter(|_| size.layer().width() <= MOST_COLUMNS);
        let costs = labelled.filter_map(|&cell| {
            Some((size.point(cell), field.cost(cell).filter(|&cost| cost > 0.0)?))
        });
        self.shade(field).with(|figure| {
            costs.fold(figure, |figure, (point, cost)| figure.label(point, short(cost)))
        })
    }

    /// Marks both ends of each portal.
    pub fn portals(self, ground: &PathMap) -> Self {
        let ends: Vec<_> = ground.portals().flat_map(|portal| [portal.from, portal.to]).collect();
        self.marks(&ends, PORTAL, "portal")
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

    fn shade(self, field: &impl Reach) -> Self {
        let most = field.cells().last().and_then(|&cell| field.cost(cell)).unwrap_or(0.0);
        let cells = (0..self.map.cells().len()).map(Cell::new);
        let digit = |share: f64| char::from(b'0' + (9.99 * share) as u8);
        let looks = cells.map(|cell| {
            field.cost(cell).map(|cost| (Ramp::Distance.at(cost / most), digit(cost / most)))
        });
        let ticks = (0..=4).map(|quarter| short(most * f64::from(quarter) / 4.0));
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
    match cost {
        0.0 => "0".into(),
        ..0.1 | 1e6.. => format!("{cost:.1e}"),
        ..10.0 => format!("{cost:.1}").trim_end_matches(".0").into(),
        _ => format!("{cost:.0}"),
    }
}
