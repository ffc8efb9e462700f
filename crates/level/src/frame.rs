//! Where a map's cells lie on its guide.
//!
//! Where kinds of ground meet within tiles, as on a shore, the guide has a point at each corner of a
//! cell. Where they meet between tiles, and on hexagons, it has one in each cell.
//!
//! ```text
//!   0---1---.        +---+---+
//!   |   |   |        | . | . |       the corners are numbered as quarters are
//!   3---2---.        +---+---+
//! ```

use gridwise_grid::{AnyTopology, Cell, Dir, Lattice, Point, Size, Wrap};
use gridwise_map::{Layout, Result};
use gridwise_wfc::guide::Field;

/// The kind of ground towards each corner of a tile, clockwise from the top left.
pub(crate) type Quarters = [u8; 4];

/// The shape of a map.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub(crate) layout: Layout,
    pub(crate) size: Size,
    pub(crate) wrap: Wrap,
    pub(crate) lattice: AnyTopology,
    /// Whether the guide's points are the corners of cells.
    pub(crate) by_corners: bool,
}

impl Frame {
    pub(crate) fn new(layout: Layout, size: Size, wrap: Wrap) -> Result<Self> {
        let lattice = layout.topology(size.into(), wrap, false)?;
        Ok(Self { layout, size, wrap, lattice, by_corners: false })
    }

    pub(crate) fn by_corners(self, by_corners: bool) -> Self {
        Self { by_corners, ..self }
    }

    #[inline]
    pub(crate) fn cell(&self, point: Point) -> Option<Cell> {
        self.size.cell(point).or_else(|| self.size.cell(self.wrap.resolve(point, self.size)?))
    }

    pub(crate) fn guide_size(&self) -> Size {
        let more = |wraps: bool| u32::from(self.by_corners && !wraps);
        Size::new(self.size.width() + more(self.wrap.x), self.size.height() + more(self.wrap.y))
            .unwrap_or(self.size)
    }

    /// The nearest point of the guide.
    pub(crate) fn inside(&self, point: Point) -> Point {
        let size = self.guide_size();
        Point::new(
            point.x.clamp(0, size.width() as i32 - 1),
            point.y.clamp(0, size.height() as i32 - 1),
        )
    }

    /// The point of the guide for each quarter of a cell.
    #[inline]
    pub(crate) fn probes(&self, cell: Point) -> [Point; 4] {
        let corners = match &self.lattice {
            _ if !self.by_corners => return [cell; 4],
            // A diamond's corners are the tops of itself and of three below it.
            AnyTopology::Diamond(diamonds) => {
                let [right, left] = [1, 2].map(|dir| diamonds.offset(cell, Dir::new(dir)));
                [cell, right, diamonds.offset(right, Dir::new(2)), left]
            }
            _ => [(0, 0), (1, 0), (1, 1), (0, 1)].map(|step| cell + step.into()),
        };
        match self.wrap {
            Wrap::NONE => corners,
            wrap => corners.map(|corner| wrap.resolve(corner, self.guide_size()).unwrap_or(corner)),
        }
    }

    /// A guide in which each point is the mean of the quarters that touch it. `add` adds a quarter
    /// of a cell to some channels, and says whether it has anything to add.
    pub(crate) fn field(
        &self,
        channels: usize,
        mut add: impl FnMut(usize, usize, &mut [f32]) -> bool,
    ) -> Field {
        let mut field = Field::new(self.guide_size(), channels);
        let mut counts = Field::new(self.guide_size(), 1);
        for (cell, point) in self.size.points().enumerate() {
            for (quarter, probe) in self.probes(point).into_iter().enumerate() {
                counts.at_mut(probe)[0] += f32::from(add(cell, quarter, field.at_mut(probe)));
            }
        }
        for (values, count) in field.points_mut().zip(counts.points()) {
            values.iter_mut().for_each(|value| *value /= count[0].max(1.0));
        }
        field
    }

    /// Whether a shape keeps its form when it is moved by `step`, as on staggered lines it may not.
    pub(crate) fn keeps_shape(&self, step: Point) -> bool {
        self.layout.stagger().is_none_or(|it| (if it.is_rows() { step.y } else { step.x }) % 2 == 0)
    }
}
