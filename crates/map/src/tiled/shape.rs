//! The shapes of objects, and the cells whose centres they cover.

use gridwise_grid::Point;

use super::geometry::{Affine, Bounds, Vector};
use super::projection::Projection;
use crate::{Result, limits};

/// A centre this near to an outline is covered, so that a flip or a turn never decides a tie.
const NEAR: f64 = 1e-6;

#[derive(Clone, Debug)]
pub(super) enum Outline {
    Polygon(Vec<Vector>),
    /// An open line, which covers only what lies on it.
    Polyline(Vec<Vector>),
    /// A box from 0,0 whose corners are quarters of an ellipse: an ellipse or a capsule.
    Rounded {
        size: Vector,
        radius: Vector,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Shape {
    pub(super) outline: Outline,
    pub(super) to_screen: Affine,
}

impl Shape {
    pub(super) fn then(self, next: Affine) -> Self {
        Self { to_screen: self.to_screen.then(next), ..self }
    }

    /// The cells from `first` to `last` whose centres it covers. The tests are added to `work`.
    pub(super) fn cells(
        &self,
        projection: &Projection,
        [first, last]: [Point; 2],
        work: &mut usize,
    ) -> Result<Vec<Point>> {
        let Some(from_screen) = projection.lattice_to_screen.inverse() else {
            return Ok(Vec::new());
        };
        let to_lattice = self.to_screen.then(from_screen);
        let from_lattice = to_lattice.inverse();
        let corners = self.corners(to_lattice);
        let mut edges: Vec<_> = corners.windows(2).map(|ends| [ends[0], ends[1]]).collect();
        if let (Outline::Polygon(_), [start, .., end]) = (&self.outline, &corners[..]) {
            edges.push([*end, *start]);
        }
        limits::SHAPE_TESTS.add(work, edges.len() + 1)?;

        let Bounds { low, high } = Bounds::around(corners);
        let span = |low: f64, high: f64, first: i32, last: i32| {
            ((low - 0.5 - NEAR).ceil() as i32).max(first)..=((high + NEAR).floor() as i32).min(last)
        };
        let columns = span(low.x, high.x, first.x, last.x);
        let mut cells = Vec::new();
        for y in span(low.y, high.y, first.y, last.y) {
            // Only the edges that reach this row matter to it.
            let (top, bottom) = (f64::from(y) - NEAR, f64::from(y) + 0.5 + NEAR);
            let reaches = |[a, b]: &[Vector; 2]| a.y.max(b.y) >= top && a.y.min(b.y) <= bottom;
            let near: Vec<_> = edges.iter().copied().filter(reaches).collect();
            let tests = columns.size_hint().0.saturating_mul(near.len() + 1);
            limits::SHAPE_TESTS.add(work, tests.saturating_add(edges.len()))?;
            for cell in columns.clone().map(|x| Point::new(x, y)) {
                let centre = projection.in_lattice(cell);
                let is_covered = match self.outline {
                    Outline::Polygon(_) => is_within(&near, centre) || is_on(&near, centre),
                    Outline::Polyline(_) => is_on(&near, centre),
                    Outline::Rounded { size, radius } => from_lattice
                        .is_some_and(|back| is_in_rounded(size, radius, back.apply(centre))),
                };
                cells.extend(is_covered.then_some(cell));
            }
        }
        Ok(cells)
    }

    /// The middle of its box on the screen.
    pub(super) fn middle(&self) -> Vector {
        let Bounds { low, high } = Bounds::around(self.corners(self.to_screen));
        (low + high) * 0.5
    }

    fn corners(&self, map: Affine) -> Vec<Vector> {
        match &self.outline {
            Outline::Polygon(points) | Outline::Polyline(points) => {
                points.iter().map(|&point| map.apply(point)).collect()
            }
            Outline::Rounded { size, .. } => size.corners().map(|point| map.apply(point)).into(),
        }
    }
}

/// Whether a ray from `point` to the right crosses an odd number of edges.
fn is_within(edges: &[[Vector; 2]], point: Vector) -> bool {
    let is_crossed = |&&[a, b]: &&[Vector; 2]| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges.iter().filter(is_crossed).count() % 2 == 1
}

fn is_on(edges: &[[Vector; 2]], point: Vector) -> bool {
    edges.iter().any(|&[a, b]| {
        let along = b - a;
        let share = (point - a).dot(along) / along.dot(along).max(f64::MIN_POSITIVE);
        let gap = point - (a + along * share.clamp(0.0, 1.0));
        gap.dot(gap) <= NEAR * NEAR
    })
}

fn is_in_rounded(size: Vector, radius: Vector, point: Vector) -> bool {
    // How far the point is past the straight part, in radii.
    let past = |at: f64, size: f64, radius: f64| {
        ((at - size / 2.0).abs() - (size / 2.0 - radius)).max(0.0) / radius
    };
    let past = Vector::new(past(point.x, size.x, radius.x), past(point.y, size.y, radius.y));
    past.dot(past) <= 1.0 + NEAR
}
