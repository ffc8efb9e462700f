//! One conformance test for every topology, and each lattice against plane geometry.

use std::collections::HashSet;

use gridwise_grid::*;

const WRAPS: [Wrap; 4] = [Wrap::NONE, Wrap::X, Wrap::Y, Wrap::XY];

fn sizes() -> impl Iterator<Item = Size> {
    (1..=6).flat_map(|width| (1..=6).map(move |height| Size::new(width, height).unwrap()))
}

fn conforms(topology: &(impl Metric + std::fmt::Debug)) {
    for dir in topology.dirs() {
        assert_eq!(topology.opposite(topology.opposite(dir)), dir);
        assert_eq!(topology.dir_named(&topology.dir_name(dir).to_uppercase()), Some(dir));
    }
    let mut ids = HashSet::new();
    for cell in topology.cells() {
        let edges: Vec<_> = topology.edges(cell).collect();
        assert!(topology.neighbors(cell).eq(edges.iter().map(|edge| (edge.dir, edge.to))));
        for edge in &edges {
            assert!(edge.id < topology.edge_capacity() && ids.insert(edge.id));
            let ways = |from, dir, to| {
                let same =
                    |other: &Edge| (other.dir, other.to, other.length) == (dir, to, edge.length);
                topology.edges(from).filter(same).count()
            };
            let back = ways(edge.to, topology.opposite(edge.dir), cell);
            assert_eq!(ways(cell, edge.dir, edge.to), back, "{topology:?} {cell:?} {edge:?}");
            for goal in topology.cells() {
                let fall =
                    topology.distance_bound(cell, goal) - topology.distance_bound(edge.to, goal);
                assert!(fall <= edge.length + 1e-9, "{topology:?} {cell:?} {goal:?}");
            }
        }
        assert_eq!(topology.distance_bound(cell, cell), 0.0);
    }
}

/// A lattice also has coordinates, and its bound is the true distance when `exact`.
fn lattice_conforms<L>(lattice: L, exact: bool)
where
    L: Lattice + Metric + Copy + Into<AnyTopology> + std::fmt::Debug,
{
    conforms(&lattice);
    let any: AnyTopology = lattice.into();
    for cell in lattice.cells() {
        assert_eq!(lattice.cell(lattice.point(cell)), Some(cell));
        let steps = lattice.dirs().filter_map(|dir| Some((dir, lattice.step(cell, dir)?)));
        assert!(steps.eq(any.neighbors(cell)));
    }
    if exact {
        let first = Cell::new(0);
        for (cell, distance) in lattice.cells().zip(distances(&lattice, first)) {
            assert!((any.distance_bound(first, cell) - distance).abs() < 1e-9, "{lattice:?}");
        }
    }
}

/// Bellman and Ford's method.
fn distances(topology: &impl Metric, from: Cell) -> Vec<f64> {
    let mut best = vec![f64::INFINITY; topology.cell_count()];
    best[from.index()] = 0.0;
    for _ in topology.cells() {
        for cell in topology.cells() {
            for edge in topology.edges(cell) {
                best[edge.to.index()] = best[edge.to.index()].min(best[cell.index()] + edge.length);
            }
        }
    }
    best
}

#[test]
fn every_topology_conforms() {
    for (size, wrap) in sizes().flat_map(|size| WRAPS.map(|wrap| (size, wrap))) {
        lattice_conforms(Square::four(size).wrapped(wrap), true);
        lattice_conforms(Square::eight(size).wrapped(wrap), true);
        for stagger in Stagger::ALL {
            let Ok(hex) = Hex::new(size, stagger).wrapped(wrap) else { continue };
            lattice_conforms(hex, true);
            let roomy = size.width().min(size.height()) > 1;
            lattice_conforms(Diamond::four(size, stagger).wrapped(wrap).unwrap(), roomy);
            lattice_conforms(Diamond::eight(size, stagger).wrapped(wrap).unwrap(), roomy);
        }
        for (depth, z) in [(1, true), (2, true), (3, true), (2, false)] {
            let size = Size3::new(size.width().min(4), size.height().min(4), depth).unwrap();
            lattice_conforms(Cube::new(size).wrapped(Wrap { z, ..wrap }), true);
        }
    }
    for seed in 0..200 {
        let graph = random_graph(&mut Rng::new(seed));
        conforms(&graph);
        conforms(&AnyTopology::from(graph));
    }
}

fn random_graph(rng: &mut Rng) -> Graph {
    let nodes = rng.index(8);
    let mut graph = Graph::builder(nodes).unwrap();
    let up = graph.direction("up", "down").unwrap();
    let dirs = [Graph::LINK, up, graph.direction("beside", "beside").unwrap()];
    for _ in 0..rng.index(3 * nodes) {
        let [from, to] = [(); 2].map(|()| Cell::new(rng.index(nodes)));
        graph.labelled_edge(from, to, *rng.choose(&dirs).unwrap(), rng.unit()).unwrap();
    }
    graph.build()
}

/// Where the middle of a cell is drawn, with lines `pitch` apart.
fn middle(stagger: Stagger, point: Point, pitch: f64) -> (f64, f64) {
    let (x, y) = (f64::from(point.x), f64::from(point.y));
    match stagger {
        Stagger::OddRows => (x + y % 2.0 / 2.0, y * pitch),
        Stagger::EvenRows => (x - y % 2.0 / 2.0, y * pitch),
        Stagger::OddColumns => (x * pitch, y + x % 2.0 / 2.0),
        Stagger::EvenColumns => (x * pitch, y - x % 2.0 / 2.0),
    }
}

fn bearing(from: (f64, f64), to: (f64, f64)) -> String {
    let word = |by: f64, less, more| {
        if by < -0.1 {
            less
        } else if by > 0.1 {
            more
        } else {
            ""
        }
    };
    [word(to.1 - from.1, "north", "south"), word(to.0 - from.0, "west", "east")].concat()
}

/// The neighbours are the cells within `reach` on the page, and are named by their bearing.
fn matches_geometry(
    lattice: &impl Lattice<Point = Point>,
    reach: f64,
    middle: impl Fn(Point) -> (f64, f64),
) {
    for cell in lattice.cells() {
        let here = middle(lattice.point(cell));
        let near: HashSet<_> = (lattice.cells().map(|other| (other, middle(lattice.point(other)))))
            .filter(|&(other, at)| other != cell && (at.0 - here.0).hypot(at.1 - here.1) < reach)
            .map(|(other, at)| (bearing(here, at), other))
            .collect();
        let named = lattice.neighbors(cell).map(|(dir, to)| (lattice.dir_name(dir).to_owned(), to));
        assert_eq!(named.collect::<HashSet<_>>(), near);
    }
}

#[test]
fn neighbours_are_the_cells_that_touch_on_the_page() {
    for size in sizes() {
        let square = |point: Point| (f64::from(point.x), f64::from(point.y));
        matches_geometry(&Square::four(size), 1.1, square);
        matches_geometry(&Square::eight(size), 1.5, square);
        for stagger in Stagger::ALL {
            matches_geometry(&Hex::new(size, stagger), 1.1, |at| middle(stagger, at, 0.866));
            matches_geometry(&Diamond::four(size, stagger), 0.8, |at| middle(stagger, at, 0.5));
            matches_geometry(&Diamond::eight(size, stagger), 1.1, |at| middle(stagger, at, 0.5));
        }
    }
}

#[test]
fn a_hex_direction_is_one_axial_step_in_every_layout() {
    let steps = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];
    let size = Size::new(9, 9).unwrap();
    for stagger in Stagger::ALL {
        let hex = Hex::new(size, stagger);
        assert_eq!(stagger.to_axial(Point::new(0, 0)), Axial::new(0, 0));
        for point in size.points().map(|point| point - Point::new(4, 4)) {
            let axial = stagger.to_axial(point);
            assert_eq!(stagger.to_point(axial), point);
            for (dir, (q, r)) in hex.dirs().zip(steps) {
                let next = stagger.to_axial(hex.offset(point, dir));
                assert_eq!(next, Axial::new(axial.q + q, axial.r + r));
                assert_eq!(axial.distance(next), 1);
            }
            let part = stagger.seen_from(point);
            assert_eq!(part.is_pushed(Point::new(1, 1)), stagger.is_pushed(point + (1, 1).into()));
        }
    }
}

#[test]
fn an_odd_number_of_staggered_lines_cannot_wrap() {
    let size = Size::new(4, 3).unwrap();
    let error = Hex::new(size, Stagger::OddRows).wrapped(Wrap::Y).unwrap_err();
    assert_eq!(error.to_string(), "3 staggered rows cannot wrap: their number must be even");
    assert!(Hex::new(size, Stagger::OddRows).wrapped(Wrap::X).is_ok());
    assert!(Hex::new(size, Stagger::OddColumns).wrapped(Wrap::XY).is_ok());
}

#[test]
fn cubes_have_a_layer_above_and_below() {
    let cube = Cube::new(Size3::new(3, 3, 3).unwrap());
    let around = cube.neighbors(cube.cell(Point3::new(0, 0, 1)).unwrap());
    let around: Vec<_> =
        around.map(|(dir, to)| format!("{} {}", cube.dir_name(dir), cube.point(to))).collect();
    assert_eq!(around, ["east 1,0,1", "south 0,1,1", "up 0,0,2", "down 0,0,0"]);
}

#[test]
fn a_graph_refuses_what_it_cannot_hold() {
    let mut graph = Graph::builder(2).unwrap();
    let [a, b, c] = [0, 1, 2].map(Cell::new);
    assert_eq!(graph.edge(a, c, 1.0).err(), Some(Error::NoSuchNode { node: 2, count: 2 }));
    for length in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(matches!(graph.edge(a, b, length), Err(Error::BadLength(_))));
    }
    assert_eq!(graph.labelled_edge(a, b, Dir::new(1), 1.0).err(), Some(Error::NoSuchDirection(1)));
    assert_eq!(graph.direction("up", "down"), graph.direction("up", "down"));
    assert_eq!(graph.direction("left", "up"), Err(Error::DirectionTaken("up".into())));
    let last =
        (0..254).map(|n| graph.direction(&n.to_string(), &n.to_string())).collect::<Vec<_>>();
    assert_eq!(last[252..], [Ok(Dir::new(255)), Err(Error::TooManyDirections)]);
    assert_eq!(graph.build().neighbors(a).count(), 0);
}
