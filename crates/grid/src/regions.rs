use crate::{Cell, Dir, Topology};

/// The connected regions of a topology's open cells, numbered in the order of their first cells.
///
/// ```
/// use gridwise_grid::{Cell, Grid, Regions, Square, Wrap};
///
/// let map = Grid::from_rows([".#.".chars()])?;
/// let flat = Square::four(map.size());
/// assert_eq!(Regions::new(&flat, |cell| map[cell] == '.').count(), 2);
///
/// let ring = Regions::new(&flat.wrapped(Wrap::X), |cell| map[cell] == '.');
/// assert!(ring.connected(Cell::new(0), Cell::new(2)));
/// # Ok::<(), gridwise_grid::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Regions {
    labels: Vec<u32>,
    sizes: Vec<usize>,
}

const CLOSED: u32 = u32::MAX;
const UNSEEN: u32 = u32::MAX - 1;

impl Regions {
    /// The regions in which every edge between two open cells joins them.
    pub fn new(topology: &impl Topology, is_open: impl FnMut(Cell) -> bool) -> Self {
        Self::with_edges(topology, is_open, |_, _, _| true)
    }

    /// The regions in which an edge between two open cells counts only if `joins(from, dir, to)`.
    /// That must give the same answer from both ends.
    pub fn with_edges(
        topology: &impl Topology,
        mut is_open: impl FnMut(Cell) -> bool,
        mut joins: impl FnMut(Cell, Dir, Cell) -> bool,
    ) -> Self {
        let mut labels: Vec<_> =
            topology.cells().map(|cell| if is_open(cell) { UNSEEN } else { CLOSED }).collect();
        let (mut sizes, mut frontier) = (Vec::new(), Vec::new());
        for first in topology.cells() {
            if labels[first.index()] != UNSEEN {
                continue;
            }
            let (label, mut size) = (sizes.len() as u32, 0);
            labels[first.index()] = label;
            frontier.push(first);
            while let Some(cell) = frontier.pop() {
                size += 1;
                for (dir, next) in topology.neighbors(cell) {
                    if labels[next.index()] == UNSEEN && joins(cell, dir, next) {
                        labels[next.index()] = label;
                        frontier.push(next);
                    }
                }
            }
            sizes.push(size);
        }
        Self { labels, sizes }
    }

    /// The number of regions.
    pub fn count(&self) -> usize {
        self.sizes.len()
    }

    /// The number of cells in each region.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    /// The region of `cell`, or `None` if it is closed.
    #[inline]
    pub fn of(&self, cell: Cell) -> Option<usize> {
        self.labels.get(cell.index()).filter(|&&label| label != CLOSED).map(|&label| label as usize)
    }

    /// Whether both cells are open and in one region.
    #[inline]
    pub fn connected(&self, a: Cell, b: Cell) -> bool {
        self.of(a).is_some() && self.of(a) == self.of(b)
    }
}
