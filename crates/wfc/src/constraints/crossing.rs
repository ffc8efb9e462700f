//! At least one of some edges can be walked.

use std::sync::Arc;

use super::{Constraint, Walkable};
use crate::layout::Layout;
use crate::outcome::Cause;
use crate::wave::{Link, Wave};

pub(crate) struct Crossing {
    walkable: Arc<Walkable>,
    /// Each edge as its two cells, with the direction in which each faces the other.
    edges: Vec<[Link; 2]>,
    /// The edge that could still be walked when last asked, which spares a look at the others.
    watched: usize,
}

impl Crossing {
    /// There must be an edge.
    pub(crate) fn new(walkable: Arc<Walkable>, edges: Vec<[Link; 2]>) -> Self {
        Self { walkable, edges, watched: 0 }
    }
}

impl Constraint for Crossing {
    fn notice(&mut self, _: u32, _: &Wave, _: &Layout) {}

    fn enforce(&mut self, wave: &mut Wave, layout: &Layout) -> Result<(), u32> {
        let may_be_open =
            |end: &Link| self.walkable.at(layout.site(end.cell), wave).1 >> end.dir & 1 == 1;
        let mut edges = (self.watched..self.edges.len()).chain(0..self.watched);
        let open = edges.find(|&edge| self.edges[edge].iter().all(may_be_open));
        self.watched = open.ok_or(self.edges[self.watched][0].cell)?;
        Ok(())
    }

    fn cause(&self) -> Cause<u32> {
        Cause::Disconnected { values: self.walkable.values.values() }
    }
}
