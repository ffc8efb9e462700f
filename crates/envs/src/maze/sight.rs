//! What the agent sees of a level.
//!
//! A window is cut in coordinates in which a move is the same offset from every cell: columns and
//! rows on squares, and axial coordinates on hexagons.

use gridwise_formats::Layout;
use gridwise_grid::{Axial, Cell, Point, Size, Topology};

use super::level::{Builder, Level};
use crate::Layer;

/// The window around the agent.
pub(super) struct Sight {
    pub(super) size: Size,
    pub(super) layout: Layout,
    pub(super) radius: i32,
}

impl Sight {
    pub(super) fn side(&self) -> usize {
        2 * self.radius as usize + 1
    }

    /// The cost, a channel for each direction, and three for the goal.
    pub(super) fn layers(&self, builder: &Builder) -> Vec<Layer> {
        let ways = builder.topology.dirs().map(|dir| builder.topology.dir_name(dir));
        let bearings = ["goal-x", "goal-y"].map(Layer::signed);
        ["cost"].into_iter().chain(ways).chain(["goal"]).map(Layer::unit).chain(bearings).collect()
    }

    /// The channels of each cell that do not depend on where the agent is.
    pub(super) fn scenery(builder: &Builder, level: &Level) -> Vec<f32> {
        let depth = builder.topology.dir_count() + 2;
        let mut scenery = vec![0.0; builder.topology.cell_count() * depth];
        for (cell, values) in builder.topology.cells().zip(scenery.chunks_exact_mut(depth)) {
            let cost = builder.cost(&level.map, cell);
            values[0] = if cost.is_finite() { (cost / builder.dearest) as f32 } else { 0.0 };
            builder.steps(&level.exits, cell).for_each(|link| values[1 + link.way.index()] = 1.0);
            values[depth - 1] = f32::from(cell == level.goal);
        }
        scenery
    }

    /// Writes the window around `center`. What lies off the map looks like a wall.
    pub(super) fn cut(&self, scenery: &[f32], center: Cell, goal: Cell, window: &mut [f32]) {
        let (depth, center) = (scenery.len() / self.size.area(), self.place(center));
        let (to_goal, span) = (self.place(goal) - center, self.span());
        let bearing = [to_goal.x as f32 / span, to_goal.y as f32 / span];
        let reach = -self.radius..=self.radius;
        let offsets = reach.clone().flat_map(|y| reach.clone().map(move |x| Point::new(x, y)));
        for (offset, values) in offsets.zip(window.chunks_exact_mut(depth + bearing.len())) {
            let (own, shared) = values.split_at_mut(depth);
            match self.cell(center + offset) {
                Some(cell) => own.copy_from_slice(&scenery[cell.index() * depth..][..depth]),
                None => own.fill(0.0),
            }
            shared.copy_from_slice(&bearing);
        }
    }

    /// No two cells lie further apart than this along an axis.
    fn span(&self) -> f32 {
        let (width, height) = (self.size.width() as f32, self.size.height() as f32);
        if self.layout == Layout::Square { width.max(height) } else { width + height }
    }

    fn place(&self, cell: Cell) -> Point {
        let point = self.size.point(cell);
        let axial = self.layout.stagger().map(|stagger| stagger.to_axial(point));
        axial.map_or(point, |Axial { q, r }| Point::new(q, r))
    }

    fn cell(&self, place: Point) -> Option<Cell> {
        let axial = Axial { q: place.x, r: place.y };
        self.size.cell(self.layout.stagger().map_or(place, |stagger| stagger.to_point(axial)))
    }
}
