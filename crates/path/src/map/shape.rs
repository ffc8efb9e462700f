//! The geometry of a topology that is chosen at run time.
//!
//! Directions are plain indices here. On squares and diamonds the four sides come first, and corner
//! `4 + k` lies between side `k` and the next.

use gridwise_grid::{
    AnyTopology, Cell, Diamond, Dir, Edge, Lattice, Metric, Point3, Size, Size3, Square, Topology,
    Wrap,
};

use crate::{Error, Place};

#[derive(Clone, Debug)]
pub(crate) struct Shape {
    topology: AnyTopology,
    /// The extent of a lattice. A graph has none.
    size: Option<Size3>,
    wrap: Wrap,
    /// The shortest and the longest edge of a graph, or 1.
    lengths: (f64, f64),
    dirs: u8,
}

impl Shape {
    pub(super) fn new(topology: AnyTopology) -> Self {
        let (size, wrap) = match &topology {
            AnyTopology::Square(square) => (Some(square.size().into()), square.wrap()),
            AnyTopology::Diamond(diamond) => (Some(diamond.size().into()), diamond.wrap()),
            AnyTopology::Hex(hex) => (Some(hex.size().into()), hex.wrap()),
            AnyTopology::Cube(cube) => (Some(cube.size()), cube.wrap()),
            AnyTopology::Graph(_) => (None, Wrap::NONE),
        };
        let dirs = if size.is_some() { topology.dir_count() as u8 } else { 0 };
        let mut shape = Self { topology, size, wrap, lengths: (1.0, 1.0), dirs };
        if let AnyTopology::Graph(graph) = &shape.topology {
            let lengths = graph
                .cells()
                .flat_map(|cell| graph.edges(cell))
                .map(|edge| (edge.length, edge.length));
            shape.lengths =
                lengths.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or(shape.lengths);
        }
        shape
    }

    /// The same squares or diamonds with eight neighbours, or with four.
    pub(crate) fn with_corners(&self, corners: bool) -> Option<Self> {
        let topology = match self.topology {
            AnyTopology::Square(square) => squares(square, corners).into(),
            AnyTopology::Diamond(diamond) => diamonds(diamond, corners).into(),
            AnyTopology::Hex(_) | AnyTopology::Cube(_) | AnyTopology::Graph(_) => return None,
        };
        Some(Self::new(topology))
    }

    pub(crate) fn topology(&self) -> &AnyTopology {
        &self.topology
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.topology.cell_count()
    }

    /// The columns, rows and layers of a lattice. For a graph they are 1.
    pub(crate) fn lengths_of_axes(&self) -> [u32; 3] {
        self.size.map_or([1; 3], |size| [size.layer().width(), size.layer().height(), size.depth()])
    }

    /// The size, if these are upright squares that do not wrap.
    pub(crate) fn plain_squares(&self) -> Option<Size> {
        let AnyTopology::Square(square) = &self.topology else { return None };
        (!self.wrap.x && !self.wrap.y).then(|| square.size())
    }

    pub(crate) fn wrap(&self) -> Wrap {
        self.wrap
    }

    pub(crate) fn is_lattice(&self) -> bool {
        self.size.is_some()
    }

    pub(crate) fn lengths(&self) -> (f64, f64) {
        self.lengths
    }

    /// The directions of a lattice. A graph has none.
    #[inline]
    pub(crate) fn dirs(&self) -> u8 {
        self.dirs
    }

    /// The directions that pass through a side, and not a corner.
    #[inline]
    pub(crate) fn sides(&self) -> u8 {
        if self.dirs() == 8 { 4 } else { self.dirs() }
    }

    pub(crate) fn opposite(&self, dir: u8) -> u8 {
        self.topology.opposite(Dir::new(dir)).index() as u8
    }

    #[inline]
    pub(crate) fn cell(&self, place: Place) -> Result<Cell, Error> {
        let cell = match place {
            Place::Cell(cell) => Some(cell).filter(|cell| cell.index() < self.cell_count()),
            Place::Point(point) => self.size.and_then(|size| size.cell(point)),
        };
        cell.ok_or_else(|| Error::OffMap { place, extent: self.extent() })
    }

    pub(crate) fn point(&self, cell: Cell) -> Option<Point3> {
        self.size.map(|size| size.point(cell))
    }

    /// A cell as a person would name it.
    pub(crate) fn place(&self, cell: Cell) -> Place {
        self.point(cell).map_or(Place::Cell(cell), Place::Point)
    }

    /// The neighbour of a lattice's cell.
    #[inline]
    pub(crate) fn step(&self, cell: Cell, dir: u8) -> Option<Cell> {
        match &self.topology {
            AnyTopology::Square(square) => square.step(cell, Dir::new(dir)),
            AnyTopology::Diamond(diamond) => diamond.step(cell, Dir::new(dir)),
            AnyTopology::Hex(hex) => hex.step(cell, Dir::new(dir)),
            AnyTopology::Cube(cube) => cube.step(cell, Dir::new(dir)),
            AnyTopology::Graph(_) => None,
        }
    }

    /// Whether the step from a cell leaves the map by a border or a wrapped edge.
    pub(crate) fn crosses_edge(&self, cell: Cell, dir: u8) -> bool {
        self.size.is_some_and(|size| size.cell(self.offset(size.point(cell), dir)).is_none())
    }

    /// The next point of a lattice that goes on for ever, unwrapped.
    pub(crate) fn offset(&self, point: Point3, dir: u8) -> Point3 {
        let (flat, dir) = (point.flat(), Dir::new(dir));
        match &self.topology {
            AnyTopology::Square(square) => square.offset(flat, dir).into(),
            AnyTopology::Diamond(diamond) => diamond.offset(flat, dir).into(),
            AnyTopology::Hex(hex) => hex.offset(flat, dir).into(),
            AnyTopology::Cube(cube) => cube.offset(point, dir),
            AnyTopology::Graph(_) => point,
        }
    }

    /// The cell that such a point wraps to.
    pub(crate) fn cell_at(&self, point: Point3) -> Option<Cell> {
        let size = self.size?;
        let z = if self.wrap.z { point.z.rem_euclid(size.depth() as i32) } else { point.z };
        size.cell(self.wrap.resolve(point.flat(), size.layer())?.in_layer(z))
    }

    /// The edges of a graph's node. A lattice has steps instead.
    #[inline]
    pub(crate) fn try_for_each_edge(
        &self,
        cell: Cell,
        each: impl FnMut(Edge) -> Result<(), Error>,
    ) -> Result<(), Error> {
        match &self.topology {
            AnyTopology::Graph(graph) => graph.edges(cell).try_for_each(each),
            AnyTopology::Square(_)
            | AnyTopology::Diamond(_)
            | AnyTopology::Hex(_)
            | AnyTopology::Cube(_) => Ok(()),
        }
    }

    /// Gives the cells of a lattice's layer that are so many steps from one, corners counting as steps.
    /// On a small wrapped map some come twice.
    pub(crate) fn for_each_in_ring(&self, center: Cell, radius: u32, mut each: impl FnMut(Cell)) {
        let Some(mut point) = self.point(center) else { return };
        let (outward, round, length): (&[u8], &[u8], _) = match self.topology {
            AnyTopology::Hex(_) => (&[4], &[0, 1, 2, 3, 4, 5], radius),
            AnyTopology::Square(_)
            | AnyTopology::Diamond(_)
            | AnyTopology::Cube(_)
            | AnyTopology::Graph(_) => (&[0, 3], &[1, 2, 3, 0], 2 * radius),
        };
        for &dir in outward {
            (0..radius).for_each(|_| point = self.offset(point, dir));
        }
        for &dir in round {
            for _ in 0..length {
                point = self.offset(point, dir);
                self.cell_at(point).into_iter().for_each(&mut each);
            }
        }
    }

    /// Gives a cell and those within `radius` steps of it, but at most one layer or one edge of a graph
    /// away. Some may come twice.
    pub(crate) fn for_each_near(&self, center: Cell, radius: u32, mut each: impl FnMut(Cell)) {
        let is_stacked = matches!(self.topology, AnyTopology::Cube(_));
        let stacked =
            [4, 5].into_iter().filter(|_| is_stacked).filter_map(|dir| self.step(center, dir));
        for middle in stacked.chain([center]) {
            each(middle);
            (1..=radius).for_each(|ring| self.for_each_in_ring(middle, ring, &mut each));
        }
        if let AnyTopology::Graph(graph) = &self.topology {
            graph.edges(center).for_each(|edge| each(edge.to));
        }
    }

    /// Whether `test` holds for every cell under a unit. It does not if one is off the map.
    pub(crate) fn covers(
        &self,
        place: Cell,
        size: u32,
        mut test: impl FnMut(Cell) -> bool,
    ) -> bool {
        if u64::from(size).pow(2) > self.cell_count() as u64 {
            return false;
        }
        let line = |from: Option<Cell>, dir: u8, length: u32| {
            std::iter::successors(Some(from), move |cell| {
                Some(cell.and_then(|cell| self.step(cell, dir)))
            })
            .take(length as usize)
        };
        let mut passes = |cell: Option<Cell>| cell.is_some_and(&mut test);
        if matches!(self.topology, AnyTopology::Hex(_)) {
            // Six triangles round the centre, each a row longer with every step along its spoke.
            passes(Some(place))
                && (0..6).all(|spoke| {
                    let mut rows = line(Some(place), spoke, size).zip(0..);
                    rows.all(|(first, length)| {
                        line(first, (spoke + 2) % 6, length).all(&mut passes)
                    })
                })
        } else {
            let [east, south] = [Square::EAST, Square::SOUTH].map(|dir| dir.index() as u8);
            line(Some(place), south, size).all(|first| line(first, east, size).all(&mut passes))
        }
    }

    fn extent(&self) -> String {
        match self.size {
            Some(size) if size.depth() == 1 => format!("{} cells", size.layer()),
            Some(size) => format!("{size} cells"),
            None => format!("{} nodes and no coordinates", self.cell_count()),
        }
    }
}

#[inline]
fn squares(like: Square, corners: bool) -> Square {
    if corners { Square::eight(like.size()) } else { Square::four(like.size()) }
        .wrapped(like.wrap())
}

#[inline]
fn diamonds(like: Diamond, corners: bool) -> Diamond {
    let build = if corners { Diamond::eight } else { Diamond::four };
    build(like.size(), like.stagger())
        .wrapped(like.wrap())
        .expect("these lines were wrapped before")
}
