//! Small random problems, judged by trying every assignment.

use std::collections::HashSet;

use gridwise_grid::{
    AnyTopology, Cell, Cube, Dir, Graph, Grid, Hex, Regions, Rng, Size3, Square, Stagger, Topology,
    Wrap,
};
use gridwise_wfc::{Generator, Method, Order, Outcome, Rules};

use crate::support::{size, square, windows};

const ORDERS: [Order; 4] = [Order::Entropy, Order::Fewest, Order::Scanline, Order::Random];

#[test]
fn tile_problems_agree_with_brute_force() {
    let mut answers = [0; 2];
    for seed in 0..2500 {
        let rng = &mut Rng::new(seed);
        let topology = random_topology(rng);
        let tiles = 2 + rng.below(2) as u8;
        let density = 0.3 + rng.unit() * 0.4;
        let mut builder =
            (0..tiles).fold(Rules::builder(&topology), |all, tile| all.tile(tile, 1.0));
        let mut allowed = HashSet::new();
        for (tile, other) in (0..tiles).flat_map(|tile| (0..tiles).map(move |other| (tile, other)))
        {
            for dir in topology.dirs().filter(|_| rng.chance(density)) {
                builder = builder.pair(tile, dir, other);
                allowed.extend([(tile, dir, other), (other, topology.opposite(dir), tile)]);
            }
        }
        // Unusable extra tiles take the same problem through every width of the propagation.
        let extras = [0, 0, 0, 70, 140, 200, 300, 450, 600][seed as usize % 9];
        let rules = widened(&builder.build().unwrap(), &topology, extras);
        let controls = Controls::random(rng, &topology, tiles);
        let edges = edges(&topology);
        let is_valid = |values: &[u8]| {
            edges.iter().all(|&(a, dir, b)| allowed.contains(&(values[a], dir, values[b])))
                && controls.hold(&topology, values)
        };
        let generator = Generator::new(&rules, &topology)
            .ban(topology.cells(), (0..extras).map(|extra| 256 + extra));
        let generator = controls.apply(generator);
        answers[usize::from(agrees(&generator, seed, &topology, tiles, is_valid))] += 1;
    }
    assert!(answers.iter().all(|&count| count > 500), "a lopsided test: {answers:?}");
}

#[test]
fn overlapping_problems_agree_with_brute_force() {
    let mut answers = [0; 2];
    for seed in 0..600 {
        let rng = &mut Rng::new(seed);
        let mut sample = Grid::from_fn(size(4, 3), |_| rng.below(2) as u32);
        sample.values_mut()[..2].copy_from_slice(&[0, 1]);
        let (side, input_wrap, wrap) =
            (2 + rng.below(2) as u32, random_wrap(rng), random_wrap(rng));
        let learner = Rules::learn(&sample).pattern(side as usize).symmetry(1).wrap(input_wrap);
        let output = square(3 + rng.below(2) as u32, 3).wrapped(wrap);
        let topology = AnyTopology::from(output);
        let controls = Controls::random(rng, &topology, 2);
        let known = windows(&sample, side, input_wrap);
        let is_valid = |values: &[u8]| {
            let grid = Grid::from_vec(output.size(), values.iter().map(|&v| v.into()).collect());
            windows(&grid.unwrap(), side, wrap).iter().all(|window| known.contains(window))
                && controls.hold(&topology, values)
        };
        let generator = controls.apply(Generator::new(&learner.build().unwrap(), &topology));
        answers[usize::from(agrees(&generator, seed, &topology, 2, is_valid))] += 1;
    }
    assert!(answers.iter().all(|&count| count > 100), "a lopsided test: {answers:?}");
}

/// Asserts that the solver's answer is right, and returns whether there is a solution.
fn agrees(
    generator: &Generator<u32>,
    seed: u64,
    topology: &AnyTopology,
    tiles: u8,
    is_valid: impl Fn(&[u8]) -> bool,
) -> bool {
    let (base, cells) = (u32::from(tiles), topology.cell_count() as u32);
    let digits =
        |code: u32| Vec::from_iter((0..cells).map(|at| (code / base.pow(at) % base) as u8));
    let exists = (0..base.pow(cells)).any(|code| is_valid(&digits(code)));
    let methods = [Method::Auto, Method::Complete, Method::Repair];
    for method in methods.into_iter().filter(|&method| exists || method != Method::Repair) {
        let generator =
            generator.clone().seed(seed).order(ORDERS[seed as usize % 4]).method(method);
        match generator.run().unwrap() {
            Outcome::Solved(solution) => {
                let values = Vec::from_iter(solution.values().map(|value| *value.unwrap() as u8));
                assert!(is_valid(&values), "seed {seed}, {method:?}: {values:?} is not valid");
            }
            Outcome::Unsolvable(why) => assert!(!exists, "seed {seed}, {method:?}: {why}"),
            Outcome::Thwarted(why) => panic!("seed {seed}, {method:?}: {why}"),
            Outcome::GaveUp(why) => panic!("seed {seed}, {method:?}: {why}"),
        }
    }
    exists
}

/// The same rules, with their tiles scattered among `extras` others.
fn widened(rules: &Rules<u8>, topology: &AnyTopology, extras: u32) -> Rules<u32> {
    let mut builder = Rules::builder(topology);
    for tile in 0..rules.tile_count() {
        for extra in (256..256 + extras).skip(tile).step_by(rules.tile_count()) {
            builder = builder.neighbors(extra, [extra]);
        }
        builder = builder.tile(tile as u32, 1.0);
    }
    for (tile, dir) in
        (0..rules.tile_count()).flat_map(|tile| topology.dirs().map(move |d| (tile, d)))
    {
        for other in rules.neighbors(tile, dir) {
            builder = builder.pair(tile as u32, dir, other as u32);
        }
    }
    builder.build().unwrap()
}

fn random_wrap(rng: &mut Rng) -> Wrap {
    Wrap { x: rng.chance(0.4), y: rng.chance(0.4), z: rng.chance(0.4) }
}

fn random_topology(rng: &mut Rng) -> AnyTopology {
    let (width, height) = (1 + rng.below(4) as u32, 1 + rng.below(2) as u32);
    let wrap = random_wrap(rng);
    match rng.below(6) {
        0 => square(width, height).wrapped(wrap).into(),
        1 => square(3, 3).wrapped(wrap).into(),
        2 => Square::eight(size(width, height)).wrapped(wrap).into(),
        3 => {
            let hex = Hex::new(size(width, height), Stagger::ALL[rng.index(4)]);
            hex.wrapped(wrap).unwrap_or(hex).into()
        }
        4 => Cube::new(Size3::new(2, height, 2).unwrap()).wrapped(wrap).into(),
        _ => {
            let mut graph = Graph::builder(7).unwrap();
            for _ in 0..rng.below(12) {
                graph.edge(Cell::new(rng.index(7)), Cell::new(rng.index(7)), 1.0).unwrap();
            }
            graph.build().into()
        }
    }
}

fn edges(topology: &AnyTopology) -> Vec<(usize, Dir, usize)> {
    let from =
        |cell: Cell| topology.neighbors(cell).map(move |(d, to)| (cell.index(), d, to.index()));
    topology.cells().flat_map(from).collect()
}

/// Each control about half the time. Tile 0 is the wall.
struct Controls {
    tiles: u8,
    pin: Option<(Cell, u8)>,
    count: Option<(u8, usize, usize)>,
    run: Option<(u8, usize)>,
    connect: bool,
    join: Option<[Cell; 2]>,
    /// The open sides of tile 1, a bit each.
    sides: u64,
}

impl Controls {
    fn random(rng: &mut Rng, topology: &AnyTopology, tiles: u8) -> Self {
        let cells = topology.cell_count();
        let [a, b, c] = [(); 3].map(|()| Cell::new(rng.index(cells)));
        let [x, y, z] = [(); 3].map(|()| rng.below(tiles.into()) as u8);
        let (least, has_lines) = (rng.index(cells), !matches!(topology, AnyTopology::Graph(_)));
        Self {
            tiles,
            pin: rng.chance(0.4).then_some((a, x)),
            count: rng.chance(0.4).then(|| (y, least, least + rng.index(3))),
            run: (has_lines && rng.chance(0.3)).then(|| (z, rng.index(4))),
            connect: rng.chance(0.4),
            join: rng.chance(0.25).then_some([b, c]),
            sides: if rng.chance(0.5) { rng.next_u64() | rng.next_u64() } else { !0 }
                & ((1 << topology.dir_count()) - 1),
        }
    }

    fn apply(&self, mut generator: Generator<u32>) -> Generator<u32> {
        let walkable = || 1..u32::from(self.tiles);
        generator =
            generator.open_sides(1, (0..8).filter(|d| self.sides >> d & 1 == 1).map(Dir::new));
        if let Some((cell, value)) = self.pin {
            generator = generator.pin(cell, value.into());
        }
        if let Some((value, least, most)) = self.count {
            generator = generator.count([value.into()], least..=most);
        }
        if let Some((value, longest)) = self.run {
            generator = generator.longest_run([value.into()], longest);
        }
        if let Some(cells) = self.join {
            generator = generator.join(cells, walkable());
        }
        if self.connect { generator.connect(walkable()) } else { generator }
    }

    fn hold(&self, topology: &AnyTopology, values: &[u8]) -> bool {
        let value = |cell: Cell| values[cell.index()];
        let count = |wanted| values.iter().filter(|&&value| value == wanted).count();
        let run = |start: Cell, dir: Dir, wanted: u8| {
            let step = |&cell: &Cell| topology.neighbors(cell).find(|edge| edge.0 == dir);
            let next = |cell: &Cell| step(cell).map(|edge| edge.1).filter(|&next| next != start);
            std::iter::successors(Some(start), next)
                .take_while(|&cell| value(cell) == wanted)
                .count()
        };
        let is_open = |cell, dir: Dir| value(cell) > 1 || self.sides >> dir.index() & 1 == 1;
        let regions = || {
            let passes = |from, dir, to| is_open(from, dir) && is_open(to, topology.opposite(dir));
            Regions::with_edges(topology, |cell| value(cell) > 0, passes)
        };
        self.pin.is_none_or(|(cell, pinned)| value(cell) == pinned)
            && self.count.is_none_or(|(value, least, most)| (least..=most).contains(&count(value)))
            && self.run.is_none_or(|(value, longest)| {
                topology.cells().all(|cell| topology.dirs().all(|d| run(cell, d, value) <= longest))
            })
            && (!self.connect || regions().count() <= 1)
            && self.join.is_none_or(|[a, b]| regions().connected(a, b))
    }
}
