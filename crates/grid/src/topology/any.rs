use crate::{Cell, Cube, Diamond, Dir, Edge, Graph, Hex, Metric, Square, Topology};

/// A topology that is chosen at run time.
///
/// It implements the traits itself, at the price of a branch and an allocation for each cell's
/// neighbours. Before a hot loop, match once instead. A match on it is exhaustive, so the compiler
/// finds each one that a new topology needs an arm in.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum AnyTopology {
    /// Squares.
    Square(Square),
    /// Hexagons.
    Hex(Hex),
    /// Staggered isometric squares.
    Diamond(Diamond),
    /// Cubes.
    Cube(Cube),
    /// A graph.
    Graph(Graph),
}

macro_rules! each {
    ($any:expr, $topology:ident => $body:expr) => {
        match $any {
            AnyTopology::Square($topology) => $body,
            AnyTopology::Hex($topology) => $body,
            AnyTopology::Diamond($topology) => $body,
            AnyTopology::Cube($topology) => $body,
            AnyTopology::Graph($topology) => $body,
        }
    };
}

impl Topology for AnyTopology {
    fn cell_count(&self) -> usize {
        each!(self, topology => topology.cell_count())
    }

    fn dir_count(&self) -> usize {
        each!(self, topology => topology.dir_count())
    }

    fn opposite(&self, dir: Dir) -> Dir {
        each!(self, topology => topology.opposite(dir))
    }

    fn dir_name(&self, dir: Dir) -> &str {
        each!(self, topology => topology.dir_name(dir))
    }

    fn neighbors(&self, cell: Cell) -> impl Iterator<Item = (Dir, Cell)> {
        self.edges(cell).map(|edge| (edge.dir, edge.to))
    }
}

impl Metric for AnyTopology {
    fn edge_capacity(&self) -> usize {
        each!(self, topology => topology.edge_capacity())
    }

    fn edges(&self, cell: Cell) -> impl Iterator<Item = Edge> {
        let mut edges = Vec::with_capacity(8);
        each!(self, topology => edges.extend(topology.edges(cell)));
        edges.into_iter()
    }

    fn distance_bound(&self, from: Cell, to: Cell) -> f64 {
        each!(self, topology => topology.distance_bound(from, to))
    }
}

macro_rules! from {
    ($($kind:ident),*) => {$(
        impl From<$kind> for AnyTopology {
            fn from(topology: $kind) -> Self {
                Self::$kind(topology)
            }
        }
    )*};
}

from!(Square, Hex, Diamond, Cube, Graph);
