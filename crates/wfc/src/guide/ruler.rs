//! Straightening the boundaries of a field whose samples were drawn with a ruler.
//!
//! Averaged patches leave a road with jogs, and here and there too narrow. So each straight stretch
//! of a boundary is tried one point further on. The move is kept if it leaves fewer windows with a
//! corner in them, or that no sample has:
//!
//! ```text
//!   . . . . . . . .        . . . . . . . .
//!   . . # # # . . .        . . . . . . . .
//!   # # # # # # # #   ->   # # # # # # # #
//!   # # # # # # . .        # # # # # # # #
//! ```

use std::collections::HashSet;

use gridwise_grid::{Grid, Point, Wrap};

use super::field::{Field, Flip};

/// The side of a window.
const SIDE: i32 = 4;
/// What a window costs that has a corner, or is in no sample, and what it costs to move a point.
const CORNER: i32 = 2;
const UNSEEN: i32 = 4;
const MOVE: i32 = 3;
const LONGEST_STRETCH: i32 = 16;
const ROUNDS: usize = 4;

type Window = [u8; (SIDE * SIDE) as usize];

#[derive(Clone, Debug)]
pub(super) struct Ruler {
    kinds: usize,
    seen: HashSet<Window>,
    /// The share of the samples' windows that have a corner. A field may keep as many.
    corners: f32,
}

impl Ruler {
    pub(super) fn new(samples: &[Field], kinds: usize) -> Self {
        let mut windows = Vec::new();
        for sample in samples {
            let sketch = Sketch { kinds: sample.leaders(kinds), wrap: Wrap::NONE };
            windows.extend(sample.size().points().map(|corner| sketch.window(corner)));
        }
        // What can be drawn is left to the rules. A road is as wide whichever way it runs.
        let flipped = |window: &Window, flip: Flip| {
            let from = |at: usize| flip.apply(offset(at), SIDE - 1);
            std::array::from_fn(|at| window[(from(at).y * SIDE + from(at).x) as usize])
        };
        let corners = windows.iter().filter(|window| has_corner(window)).count() as f32
            / windows.len() as f32;
        let seen: HashSet<Window> = windows.into_iter().collect();
        let seen =
            seen.iter().flat_map(|it| Flip::all().map(move |flip| flipped(it, flip))).collect();
        Self { kinds, seen, corners }
    }

    pub(super) fn straighten(&self, field: &mut Field, wrap: Wrap) {
        let mut sketch = Sketch { kinds: field.leaders(self.kinds), wrap };
        let size = field.size();
        let windows = size.points().map(|corner| self.cost_of(&sketch.window(corner)));
        let mut excess = windows.map(i64::from).sum::<i64>()
            - (self.corners * (CORNER as usize * size.area()) as f32) as i64;
        let steps = [(0, -1), (0, 1), (-1, 0), (1, 0)].map(Point::from);
        for longest in (1..=ROUNDS as i32).map(|round| round * LONGEST_STRETCH / ROUNDS as i32) {
            if excess <= 0 {
                return;
            }
            for (start, outwards) in size.points().flat_map(|at| steps.map(|step| (at, step))) {
                let Some(stretch) = sketch.stretch(start, outwards, longest) else { continue };
                let (own, other) = (sketch.at(start), sketch.at(start + outwards));
                let before = self.cost(&sketch, &stretch);
                sketch.paint(&stretch, other);
                let gain = before - self.cost(&sketch, &stretch);
                if gain <= MOVE * stretch.len() as i32 {
                    sketch.paint(&stretch, own);
                    continue;
                }
                excess -= i64::from(gain);
                for point in stretch {
                    let shares = field.at(sketch.inside(point + outwards))[..self.kinds].to_vec();
                    field.at_mut(sketch.inside(point))[..self.kinds].copy_from_slice(&shares);
                }
            }
        }
    }

    /// Of all the windows over a stretch.
    fn cost(&self, sketch: &Sketch, stretch: &[Point]) -> i32 {
        let (first, last) = (stretch[0], stretch[stretch.len() - 1]);
        let mut cost = 0;
        for y in first.y - SIDE + 1..=last.y {
            for x in first.x - SIDE + 1..=last.x {
                cost += self.cost_of(&sketch.window(Point::new(x, y)));
            }
        }
        cost
    }

    fn cost_of(&self, window: &Window) -> i32 {
        let is_plain = window.iter().all(|&kind| kind == window[0]);
        CORNER * i32::from(has_corner(window))
            + UNSEEN * i32::from(!is_plain && !self.seen.contains(window))
    }
}

fn has_corner(window: &Window) -> bool {
    let (rows, _) = window.as_chunks::<{ SIDE as usize }>();
    rows.iter().any(|row| *row != rows[0]) && rows.iter().any(|row| *row != [row[0]; SIDE as usize])
}

/// The leading kinds of a field. Beyond an edge that does not wrap, the edge goes on.
struct Sketch {
    kinds: Grid<u8>,
    wrap: Wrap,
}

impl Sketch {
    fn inside(&self, point: Point) -> Point {
        let size = self.kinds.size();
        let along = |at: i32, length: u32, wraps| match wraps {
            true => at.rem_euclid(length as i32),
            false => at.clamp(0, length as i32 - 1),
        };
        Point::new(
            along(point.x, size.width(), self.wrap.x),
            along(point.y, size.height(), self.wrap.y),
        )
    }

    fn at(&self, point: Point) -> u8 {
        self.kinds[self.inside(point)]
    }

    fn window(&self, corner: Point) -> Window {
        std::array::from_fn(|at| self.at(corner + offset(at)))
    }

    fn paint(&mut self, points: &[Point], kind: u8) {
        points.iter().for_each(|&point| self.kinds[point] = kind);
    }

    /// The straight stretch of boundary that starts at a point and faces `outwards`, if one does.
    fn stretch(&self, start: Point, outwards: Point, longest: i32) -> Option<Vec<Point>> {
        let sides =
            |point: Point| self.kinds.get(point).map(|&own| [own, self.at(point + outwards)]);
        let [own, other] = sides(start).filter(|[own, other]| own != other)?;
        let along = |by: i32| start + Point::new(outwards.y.abs() * by, outwards.x.abs() * by);
        let is_on = |point: &Point| sides(*point) == Some([own, other]);
        if is_on(&along(-1)) {
            return None;
        }
        let stretch: Vec<Point> = (0..=longest).map(along).take_while(is_on).collect();
        (stretch.len() as i32 <= longest).then_some(stretch)
    }
}

fn offset(at: usize) -> Point {
    Point::new(at as i32 % SIDE, at as i32 / SIDE)
}
