//! A topology baked into one table, so that the solver is compiled once and does no arithmetic on
//! coordinates.

use gridwise_grid::{Dir, Topology};

/// One way along an edge.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub(crate) cell: u32,
    pub(crate) dir: u32,
}

#[derive(Debug)]
pub(crate) struct Links {
    /// Where each cell's links start, and where the last one's end.
    starts: Vec<u32>,
    links: Vec<Link>,
}

impl Links {
    pub(crate) fn new(topology: &impl Topology) -> Self {
        let mut baked = Self::with_capacity(topology.cell_count(), topology.dir_count().min(8));
        for cell in topology.cells() {
            for (dir, to) in topology.neighbors(cell) {
                baked.links.push(Link { cell: to.index() as u32, dir: dir.index() as u32 });
            }
            baked.starts.push(baked.links.len() as u32);
        }
        baked
    }

    /// The same cells, with only the edges whose two ends pass `keep`, which must be symmetric.
    pub(crate) fn filtered(&self, keep: impl Fn(usize, usize) -> bool) -> Self {
        let mut kept = Self::with_capacity(self.cell_count(), 4);
        for cell in self.cells() {
            let links = self.of(cell).iter();
            kept.links.extend(links.filter(|link| keep(cell as usize, link.cell as usize)));
            kept.starts.push(kept.links.len() as u32);
        }
        kept
    }

    /// The same edges, and one in direction `dir` between each of the sorted `cells` and the next.
    pub(crate) fn tied(&self, cells: &[u32], dir: u32) -> Self {
        let mut tied = Self::with_capacity(self.cell_count(), 4);
        for cell in self.cells() {
            tied.links.extend(self.of(cell));
            if let Ok(at) = cells.binary_search(&cell) {
                let others = cells[..at].last().into_iter().chain(cells.get(at + 1));
                tied.links.extend(others.map(|&cell| Link { cell, dir }));
            }
            tied.starts.push(tied.links.len() as u32);
        }
        tied
    }

    fn with_capacity(cells: usize, degree: usize) -> Self {
        let mut starts = Vec::with_capacity(cells + 1);
        starts.push(0);
        Self { starts, links: Vec::with_capacity(cells * degree) }
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub(crate) fn cells(&self) -> std::ops::Range<u32> {
        0..self.cell_count() as u32
    }

    #[inline]
    pub(crate) fn of(&self, cell: u32) -> &[Link] {
        &self.links[self.starts[cell as usize] as usize..self.starts[cell as usize + 1] as usize]
    }

    /// The first neighbour in a direction.
    pub(crate) fn step(&self, cell: u32, dir: Dir) -> Option<u32> {
        self.of(cell).iter().find(|link| link.dir as usize == dir.index()).map(|link| link.cell)
    }

    /// The cell itself, then the line of cells that leads away from it. A wrapped line has no end.
    pub(crate) fn line(&self, cell: u32, dir: Dir) -> impl Iterator<Item = u32> + '_ {
        std::iter::successors(Some(cell), move |&cell| self.step(cell, dir))
    }

    /// Lists in `cells` those up to `radius` steps from `center`, nearest first, and returns how many
    /// lie within each distance. `reached` is scratch, all false before and after.
    pub(crate) fn spread(
        &self,
        center: u32,
        radius: usize,
        cells: &mut Vec<u32>,
        reached: &mut [bool],
    ) -> Vec<usize> {
        cells.clear();
        cells.push(center);
        reached[center as usize] = true;
        let (mut ends, mut next) = (vec![1], 0);
        while ends.len() <= radius && next < cells.len() {
            for at in std::mem::replace(&mut next, cells.len())..next {
                for link in self.of(cells[at]) {
                    if !std::mem::replace(&mut reached[link.cell as usize], true) {
                        cells.push(link.cell);
                    }
                }
            }
            ends.push(cells.len());
        }
        cells.iter().for_each(|&cell| reached[cell as usize] = false);
        ends
    }

    /// Whether some cell has two edges with one label, as only a graph's can.
    pub(crate) fn branches(&self) -> bool {
        self.cells().map(|cell| self.of(cell)).any(|links| {
            (1..links.len()).any(|at| links[..at].iter().any(|link| link.dir == links[at].dir))
        })
    }
}
