use crate::{Cell, Dir, Edge, Error, Metric, Size, Topology};

/// Nodes with any number of edges, none included. Loops and parallel edges are allowed.
///
/// The edge that was added `i`th has id `2 * i` forwards and `2 * i + 1` backwards, so a table of
/// costs by id can make it one-way.
///
/// ```
/// use gridwise_grid::{Cell, Graph, Topology};
///
/// let [cellar, hall, garden] = [0, 1, 2].map(Cell::new);
/// let mut house = Graph::builder(3)?;
/// let up = house.direction("up", "down")?;
/// house.labelled_edge(cellar, hall, up, 2.5)?.edge(hall, garden, 1.0)?;
/// let house = house.build();
///
/// let ways: Vec<_> = house.neighbors(hall).map(|(dir, to)| (house.dir_name(dir), to)).collect();
/// assert_eq!(ways, [("down", cellar), ("link", garden)]);
/// # Ok::<(), gridwise_grid::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    /// The edges of node `n` are `edges[starts[n]..starts[n + 1]]`.
    starts: Vec<usize>,
    edges: Vec<Edge>,
    labels: Vec<Label>,
}

#[derive(Clone, Debug, PartialEq)]
struct Label {
    name: String,
    opposite: Dir,
}

impl Graph {
    /// The label of a plain edge, named `link`. It is its own opposite.
    pub const LINK: Dir = Dir::new(0);

    /// Starts a graph of `node_count` nodes, at most [`Size::MAX_CELLS`].
    pub fn builder(node_count: usize) -> Result<GraphBuilder, Error> {
        if node_count > Size::MAX_CELLS {
            return Err(Error::TooLarge { cells: node_count as u128 });
        }
        let link = Label { name: "link".into(), opposite: Self::LINK };
        Ok(GraphBuilder { node_count, edges: Vec::new(), labels: vec![link] })
    }
}

impl Topology for Graph {
    fn cell_count(&self) -> usize {
        self.starts.len() - 1
    }

    fn dir_count(&self) -> usize {
        self.labels.len()
    }

    fn opposite(&self, dir: Dir) -> Dir {
        self.labels[dir.index()].opposite
    }

    fn dir_name(&self, dir: Dir) -> &str {
        &self.labels[dir.index()].name
    }

    #[inline]
    fn neighbors(&self, cell: Cell) -> impl Iterator<Item = (Dir, Cell)> {
        self.edges(cell).map(|edge| (edge.dir, edge.to))
    }
}

impl Metric for Graph {
    fn edge_capacity(&self) -> usize {
        self.edges.len()
    }

    #[inline]
    fn edges(&self, cell: Cell) -> impl Iterator<Item = Edge> {
        self.edges[self.starts[cell.index()]..self.starts[cell.index() + 1]].iter().copied()
    }
}

/// Collects the directions and edges of a [`Graph`].
#[derive(Clone, Debug)]
pub struct GraphBuilder {
    node_count: usize,
    /// Both ways of every edge, each with the node that it leaves.
    edges: Vec<(Cell, Edge)>,
    labels: Vec<Label>,
}

impl GraphBuilder {
    /// Declares a direction and its opposite, which may be itself, and returns the first.
    /// Declaring the same pair again is harmless.
    pub fn direction(&mut self, name: &str, opposite: &str) -> Result<Dir, Error> {
        let find = |name: &str| self.labels.iter().position(|label| label.name == name);
        match (find(name), find(opposite)) {
            (None, None) => {}
            (Some(known), Some(back)) if self.labels[known].opposite.index() == back => {
                return Ok(Dir::new(known as u8));
            }
            (Some(_), _) => return Err(Error::DirectionTaken(name.into())),
            (None, Some(_)) => return Err(Error::DirectionTaken(opposite.into())),
        }
        let dir = |index: usize| index.try_into().map(Dir::new).or(Err(Error::TooManyDirections));
        let forth = dir(self.labels.len())?;
        let back = dir(self.labels.len() + usize::from(name != opposite))?;
        self.labels.push(Label { name: name.into(), opposite: back });
        if back != forth {
            self.labels.push(Label { name: opposite.into(), opposite: forth });
        }
        Ok(forth)
    }

    /// Joins two nodes, both ways, with the label [`Graph::LINK`].
    pub fn edge(&mut self, from: Cell, to: Cell, length: f64) -> Result<&mut Self, Error> {
        self.labelled_edge(from, to, Graph::LINK, length)
    }

    /// Joins two nodes with the label `dir`, and its opposite on the way back.
    pub fn labelled_edge(
        &mut self,
        from: Cell,
        to: Cell,
        dir: Dir,
        length: f64,
    ) -> Result<&mut Self, Error> {
        let node = from.max(to).index();
        if node >= self.node_count {
            return Err(Error::NoSuchNode { node, count: self.node_count });
        }
        if !(0.0..f64::INFINITY).contains(&length) {
            return Err(Error::BadLength(length));
        }
        let back =
            self.labels.get(dir.index()).ok_or(Error::NoSuchDirection(dir.index()))?.opposite;
        let id = self.edges.len();
        self.edges.push((from, Edge::new(id, dir, to, length)));
        self.edges.push((to, Edge::new(id + 1, back, from, length)));
        Ok(self)
    }

    /// The graph. Each node keeps its edges in the order in which they were added.
    pub fn build(mut self) -> Graph {
        self.edges.sort_by_key(|&(from, _)| from);
        let mut starts = vec![0; self.node_count + 1];
        for (from, _) in &self.edges {
            starts[from.index() + 1] += 1;
        }
        for node in 0..self.node_count {
            starts[node + 1] += starts[node];
        }
        let edges = self.edges.into_iter().map(|(_, edge)| edge).collect();
        Graph { starts, edges, labels: self.labels }
    }
}
