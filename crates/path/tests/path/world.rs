//! The rules of movement, written plainly and apart from the engine, with Dijkstra over them.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::SQRT_2;

use gridwise_grid::{
    AnyTopology, Cell, Cube, Diamond, Dir, Graph, Hex, Lattice, Metric, Point3, Rng, Size, Size3,
    Square, Stagger, Topology, Wrap,
};
use gridwise_path::{Diagonal, PathMap, Unit};

/// A map, kept twice: as plain data, and in the engine.
pub(crate) struct World {
    pub(crate) map: PathMap,
    pub(crate) topology: AnyTopology,
    pub(crate) walls: Vec<bool>,
    costs: Vec<f64>,
    rule: Diagonal,
    price: f64,
    fences: BTreeSet<(Cell, Dir)>,
    portals: BTreeMap<(Cell, Cell), f64>,
}

/// A unit, as plain data.
#[derive(Clone, Debug)]
pub(crate) struct Mover {
    pub(crate) size: u32,
    pub(crate) turn_cost: f64,
    pub(crate) facing: Option<Dir>,
    pub(crate) wall_cost: f64,
    pub(crate) wall_reach: u32,
    pub(crate) alternates: bool,
    pub(crate) occupied_ends: bool,
    /// Whether it pays [`slope`] in place of the map's costs.
    pub(crate) sloped: bool,
}

/// A cell, the direction of the step into it, and whether the diagonals so far are odd in number.
type State = (Cell, Option<Dir>, bool);

/// An edge cost with one-way edges, which may be as little as half of the length.
fn slope(from: Cell, to: Cell, length: f64) -> Option<f64> {
    let noise = Rng::for_item(from.index() as u64, to.index() as u64).below(8);
    (noise > 0).then(|| 0.5 * length + 0.3 * (noise - 1) as f64)
}

impl Mover {
    pub(crate) const PLAIN: Self = Self {
        size: 1,
        turn_cost: 0.0,
        facing: None,
        wall_cost: 0.0,
        wall_reach: 1,
        alternates: false,
        occupied_ends: false,
        sloped: false,
    };

    pub(crate) fn random(rng: &mut Rng, world: &World) -> Self {
        let lattice = world.sides() > 0;
        Self {
            size: if lattice && rng.chance(0.25) { 2 + rng.below(2) as u32 } else { 1 },
            turn_cost: if lattice && rng.chance(0.25) { 2.0 * rng.unit() } else { 0.0 },
            facing: (lattice && rng.chance(0.3)).then(|| Dir::new(rng.index(world.sides()) as u8)),
            wall_cost: if lattice && rng.chance(0.2) { 3.0 * rng.unit() } else { 0.0 },
            wall_reach: 1 + rng.below(2) as u32,
            alternates: world.rule != Diagonal::Never && rng.chance(0.2),
            occupied_ends: rng.chance(0.25),
            sloped: rng.chance(0.25),
        }
    }

    pub(crate) fn unit(&self) -> Unit<'static> {
        let unit =
            Unit::new().size(self.size).turn_cost(self.turn_cost).occupied_ends(self.occupied_ends);
        let unit = unit.facing(self.facing).alternating_diagonals(self.alternates);
        let unit = unit.wall_cost(self.wall_cost).wall_reach(self.wall_reach);
        if self.sloped {
            unit.edge_cost(0.5, |step| slope(step.from, step.to, step.length))
        } else {
            unit
        }
    }
}

impl World {
    /// Unwrapped squares of one cost, with noise or blocks for walls: where the fast methods apply.
    pub(crate) fn level(rng: &mut Rng) -> Self {
        let (long, short) = (1 + rng.below(70) as u32, 1 + rng.below(16) as u32);
        let size =
            if rng.chance(0.5) { Size::new(long, short) } else { Size::new(short, long) }.unwrap();
        let mut world =
            Self::new(rng, Square::eight(size).into(), &[2.5], &[SQRT_2, SQRT_2, 1.0, 1.5, 2.0]);
        for _ in 0..rng.below(3) * 5 {
            let (corner, block) = (
                size.point(world.cell(rng)),
                Size::new(1 + rng.below(6) as u32, 1 + rng.below(6) as u32).unwrap(),
            );
            let wall = rng.chance(0.7);
            block
                .points()
                .filter_map(|at| size.cell(corner + at))
                .for_each(|cell| world.set_wall(cell, wall));
        }
        world
    }

    /// Any topology, with any terrain.
    pub(crate) fn any(rng: &mut Rng) -> Self {
        let costs: &[f64] = if rng.chance(0.3) { &[1.0] } else { &[0.3, 1.0, 1.0, 2.0, 7.0] };
        Self::of(rng, 9, costs)
    }

    /// Any topology of at most so many cells a side, with some of these costs.
    pub(crate) fn of(rng: &mut Rng, side: u64, costs: &[f64]) -> Self {
        let size = Size::new(1 + rng.below(side) as u32, 1 + rng.below(side) as u32).unwrap();
        let wrap = if rng.chance(0.5) {
            Wrap::NONE
        } else {
            Wrap { x: rng.chance(0.6), y: rng.chance(0.6), z: rng.chance(0.5) }
        };
        let stagger = Stagger::ALL[rng.index(4)];
        let (hex, diamond) = (Hex::new(size, stagger), Diamond::eight(size, stagger));
        let topology = match rng.below(6) {
            0 => hex.wrapped(wrap).unwrap_or(hex).into(),
            1 => diamond.wrapped(wrap).unwrap_or(diamond).into(),
            2 => Cube::new(Size3::new(size.width().min(5), size.height().min(5), 3).unwrap())
                .wrapped(wrap)
                .into(),
            3 => random_graph(rng, size.area()).into(),
            _ => Square::eight(size).wrapped(wrap).into(),
        };
        let mut world = Self::new(rng, topology, costs, &[SQRT_2, SQRT_2, 0.7, 1.0, 1.5, 2.0, 3.0]);
        for _ in 0..rng.below(2) * 8 {
            world.edit(rng);
        }
        world
    }

    fn new(rng: &mut Rng, topology: AnyTopology, costs: &[f64], prices: &[f64]) -> Self {
        let density = 0.45 * rng.unit().powi(2);
        let walls: Vec<_> = topology.cells().map(|_| rng.chance(density)).collect();
        let costs: Vec<_> = topology.cells().map(|_| *rng.choose(costs).unwrap()).collect();
        let mut map = PathMap::from_costs(topology.clone(), costs.clone()).unwrap();
        topology.cells().for_each(|cell| map.set_wall(cell, walls[cell.index()]).unwrap());
        let (mut rule, mut price) = (Diagonal::Never, SQRT_2);
        if topology.dir_count() == 8 {
            (rule, price) = (Diagonal::ALL[rng.index(4)], *rng.choose(prices).unwrap());
            map.set_diagonal(rule).unwrap();
            map.set_diagonal_cost(price).unwrap();
        }
        Self {
            map,
            topology,
            walls,
            costs,
            rule,
            price,
            fences: BTreeSet::new(),
            portals: BTreeMap::new(),
        }
    }

    pub(crate) fn cell(&self, rng: &mut Rng) -> Cell {
        Cell::new(rng.index(self.walls.len()))
    }

    pub(crate) fn set_wall(&mut self, cell: Cell, wall: bool) {
        self.walls[cell.index()] = wall;
        self.map.set_wall(cell, wall).unwrap();
    }

    pub(crate) fn set_cost(&mut self, cell: Cell, cost: f64) {
        (self.costs[cell.index()], self.walls[cell.index()]) = (cost, false);
        self.map.set_cost(cell, cost).unwrap();
    }

    /// Changes a wall, a cost, a side or a portal.
    pub(crate) fn edit(&mut self, rng: &mut Rng) {
        let (cell, other) = (self.cell(rng), self.cell(rng));
        match rng.below(6) {
            0 => self.set_cost(cell, if rng.chance(0.5) { 3.0 } else { 0.1 + 4.0 * rng.unit() }),
            1 | 2 if self.sides() > 0 => {
                let side = Dir::new(rng.index(self.sides()) as u8);
                let closed = !self.fences.contains(&(cell, side));
                self.map.set_side(cell, side, closed).unwrap();
                for next in self.go(cell, side).into_iter() {
                    for fence in [(cell, side), (next, self.topology.opposite(side))] {
                        _ = if closed {
                            self.fences.insert(fence)
                        } else {
                            self.fences.remove(&fence)
                        };
                    }
                }
            }
            3 => {
                self.portals.insert((cell, other), rng.below(3) as f64);
                self.map.add_portal(cell, other, self.portals[&(cell, other)]).unwrap();
            }
            4 => self
                .portals
                .pop_first()
                .into_iter()
                .for_each(|((from, to), _)| assert!(self.map.remove_portal(from, to).unwrap())),
            _ => self.set_wall(cell, !self.walls[cell.index()]),
        }
    }

    pub(crate) fn sides(&self) -> usize {
        match self.topology {
            AnyTopology::Graph(_) => 0,
            AnyTopology::Hex(_) | AnyTopology::Cube(_) => 6,
            _ => 4,
        }
    }

    fn go(&self, cell: Cell, dir: Dir) -> Option<Cell> {
        self.topology.neighbors(cell).find(|&(label, _)| label == dir).map(|(_, next)| next)
    }

    /// The cells under a unit, if all are on the map.
    fn under(&self, place: Cell, size: u32) -> Option<BTreeSet<Cell>> {
        let mut cells = BTreeSet::from([place]);
        let spreads: &[&[u8]] = if matches!(self.topology, AnyTopology::Hex(_)) {
            &[&[0, 1, 2, 3, 4, 5]]
        } else {
            &[&[1], &[2]]
        };
        for dirs in spreads.iter().flat_map(|dirs| std::iter::repeat_n(dirs, size as usize - 1)) {
            for cell in cells.clone() {
                for &dir in *dirs {
                    cells.insert(self.go(cell, Dir::new(dir))?);
                }
            }
        }
        (size.pow(2) as usize <= self.walls.len()).then_some(cells)
    }

    /// A cell's cost, with what a unit adds for the nearest wall in its layer.
    fn ground(&self, cell: Cell, mover: &Mover) -> f64 {
        let spread = |point: Point3| -> Vec<Point3> {
            let (flat, dirs) = (point.flat(), (0..8).map(Dir::new));
            let around: Vec<_> = match &self.topology {
                AnyTopology::Hex(hex) => dirs.take(6).map(|dir| hex.offset(flat, dir)).collect(),
                AnyTopology::Diamond(diamond) => {
                    dirs.map(|dir| diamond.offset(flat, dir)).collect()
                }
                _ => dirs.map(|dir| flat + Square::delta(dir)).collect(),
            };
            around.into_iter().map(|flat| flat.in_layer(point.z)).collect()
        };
        let is_wall = |point: &Point3| {
            let cell = match &self.topology {
                AnyTopology::Square(square) => square.cell(point.flat()),
                AnyTopology::Hex(hex) => hex.cell(point.flat()),
                AnyTopology::Diamond(diamond) => diamond.cell(point.flat()),
                AnyTopology::Cube(cube) => cube.cell(*point),
                AnyTopology::Graph(_) => None,
            };
            cell.is_some_and(|cell| self.walls[cell.index()])
        };
        let mut near: Vec<_> =
            self.map.point3(cell).filter(|_| mover.wall_cost > 0.0).into_iter().collect();
        for left in (1..=mover.wall_reach).rev() {
            let ring: Vec<_> =
                near.iter().flat_map(|&at| spread(at)).filter(|at| !near.contains(at)).collect();
            if ring.iter().any(is_wall) {
                return self.costs[cell.index()]
                    + mover.wall_cost * f64::from(left) / f64::from(mover.wall_reach);
            }
            near.extend(ring);
        }
        self.costs[cell.index()]
    }

    /// The rules for one unit with these ends.
    pub(crate) fn rules<'a>(&'a self, mover: &'a Mover, ends: &[Cell]) -> Rules<'a> {
        let mut walls = self.walls.clone();
        let exempt = ends
            .iter()
            .filter(|_| mover.occupied_ends)
            .filter_map(|&end| self.under(end, mover.size));
        exempt.flatten().for_each(|cell| walls[cell.index()] = false);
        let ground: Vec<_> = self.topology.cells().map(|cell| self.ground(cell, mover)).collect();
        let footing = |place| {
            let cells = self.under(place, mover.size)?;
            let splits = |&(cell, side): &(Cell, Dir)| {
                cells.contains(&cell) && cells.contains(&self.go(cell, side).unwrap())
            };
            let fits = cells.iter().all(|cell| !walls[cell.index()])
                && (mover.size == 1 || !self.fences.iter().any(splits));
            fits.then(|| cells.iter().map(|cell| ground[cell.index()]).fold(0.0, f64::max))
        };
        Rules { world: self, mover, footing: self.topology.cells().map(footing).collect() }
    }

    /// The length of the shortest way from any of some cells to each cell if there were no walls.
    pub(crate) fn open_distances(&self, from: &[Cell]) -> Vec<f64> {
        let mut distances = vec![f64::INFINITY; self.walls.len()];
        from.iter().for_each(|cell| distances[cell.index()] = 0.0);
        for _ in 0..self.walls.len().min(90) {
            for (cell, edge) in self
                .topology
                .cells()
                .flat_map(|cell| self.topology.edges(cell).map(move |edge| (cell, edge)))
            {
                let diagonal = if self.rule == Diagonal::Never { 2.0 } else { self.price };
                let length = if edge.length == 1.0 { 1.0 } else { diagonal };
                distances[edge.to.index()] =
                    distances[edge.to.index()].min(distances[cell.index()] + length);
            }
        }
        distances
    }

    /// Whether the engine's measure of nearness is the length of a real way across open ground.
    pub(crate) fn has_plain_distances(&self) -> bool {
        !matches!(self.topology, AnyTopology::Graph(_) | AnyTopology::Diamond(_))
            && self.price >= 1.0
    }
}

pub(crate) struct Rules<'a> {
    world: &'a World,
    mover: &'a Mover,
    /// For each cell, what it costs to enter if the unit fits there.
    footing: Vec<Option<f64>>,
}

impl Rules<'_> {
    /// The cheapest cost from the starts to each cell.
    pub(crate) fn dijkstra(&self, starts: &[Cell]) -> Vec<f64> {
        self.flood(&starts.iter().map(|&start| (start, 0.0)).collect::<Vec<_>>(), |_| true)
    }

    /// The same from starts with costs of their own, over the cells that are `allowed`.
    pub(crate) fn flood(&self, starts: &[(Cell, f64)], allowed: impl Fn(Cell) -> bool) -> Vec<f64> {
        // Positive numbers sort as their bits do.
        const LIFT: f64 = 64.0;
        let fitting = starts.iter().filter(|(start, _)| self.footing[start.index()].is_some());
        let mut queue: BTreeSet<(u64, State)> =
            fitting.map(|&(start, cost)| ((cost + LIFT).to_bits(), self.start(start))).collect();
        let (mut done, mut costs) = (BTreeSet::new(), vec![f64::INFINITY; self.footing.len()]);
        while let Some((bits, state)) = queue.pop_first() {
            let cost = f64::from_bits(bits);
            if allowed(state.0) && done.insert(state) {
                costs[state.0.index()] = costs[state.0.index()].min(cost - LIFT);
                let steps = self.steps(state).into_iter();
                queue.extend(steps.map(|(next, step)| ((cost + step).to_bits(), next)));
            }
        }
        costs
    }

    fn start(&self, cell: Cell) -> State {
        (cell, self.mover.facing, false)
    }

    pub(crate) fn first_steps(&self, from: Cell) -> Vec<(Cell, f64)> {
        let steps = self.steps(self.start(from)).into_iter();
        steps
            .filter(|_| self.footing[from.index()].is_some())
            .map(|(to, cost)| (to.0, cost))
            .collect()
    }

    /// The cheapest cost of walking exactly these cells. Infinite if they are no path.
    pub(crate) fn walk(&self, cells: &[Cell]) -> f64 {
        let mut ways: BTreeMap<State, f64> = self.footing[cells[0].index()]
            .map(|_| (self.start(cells[0]), 0.0))
            .into_iter()
            .collect();
        for &cell in &cells[1..] {
            for (state, cost) in std::mem::take(&mut ways) {
                for (next, step) in self.steps(state).into_iter().filter(|(next, _)| next.0 == cell)
                {
                    let best = ways.entry(next).or_insert(f64::INFINITY);
                    *best = best.min(cost + step);
                }
            }
        }
        ways.into_values().fold(f64::INFINITY, f64::min)
    }

    fn steps(&self, (from, facing, odd): State) -> Vec<(State, f64)> {
        let world = self.world;
        let price =
            |to, length, cost| if self.mover.sloped { slope(from, to, length) } else { Some(cost) };
        let edges = world.topology.edges(from).filter_map(|edge| {
            let diagonal = world.sides() == 4 && edge.dir.index() >= 4;
            let allowed = if diagonal {
                self.cuts(from, edge.dir)
            } else {
                !world.fences.contains(&(from, edge.dir))
            };
            let alternates = diagonal && self.mover.alternates;
            let length = if alternates {
                1.0 + f64::from(odd)
            } else if diagonal {
                world.price
            } else {
                edge.length
            };
            let cost = price(edge.to, length, length * self.footing[edge.to.index()]?)
                .filter(|_| allowed)?;
            let turn = if facing.is_some_and(|facing| facing != edge.dir) {
                self.mover.turn_cost
            } else {
                0.0
            };
            Some((
                (edge.to, Some(edge.dir).filter(|_| self.mover.turn_cost > 0.0), odd ^ alternates),
                cost + turn,
            ))
        });
        let portals = world
            .portals
            .iter()
            .filter(|((entry, to), _)| *entry == from && self.footing[to.index()].is_some());
        edges
            .chain(
                portals
                    .filter_map(|(&(_, to), &cost)| Some(((to, None, odd), price(to, 0.0, cost)?))),
            )
            .collect()
    }

    fn cuts(&self, from: Cell, corner: Dir) -> bool {
        let (world, [a, b]) =
            (self.world, [0, 1].map(|turn| Dir::new((corner.index() as u8 + turn) % 4)));
        let (mut fenced, mut blocked) = (0, 0);
        for (first, second) in [(a, b), (b, a)] {
            let beside = world.go(from, first);
            let fence = world.fences.contains(&(from, first))
                || beside.is_some_and(|beside| world.fences.contains(&(beside, second)));
            fenced += u8::from(fence);
            blocked += u8::from(
                fence || beside.is_none_or(|beside| self.footing[beside.index()].is_none()),
            );
        }
        match world.rule {
            Diagonal::Never => false,
            Diagonal::NoWalls => blocked == 0,
            Diagonal::OneWall => blocked <= 1,
            Diagonal::Always => fenced <= 1,
        }
    }
}

fn random_graph(rng: &mut Rng, nodes: usize) -> Graph {
    let mut graph = Graph::builder(nodes).unwrap();
    for _ in 0..rng.index(2 * nodes) {
        let [from, to] = [0; 2].map(|_| Cell::new(rng.index(nodes)));
        graph.edge(from, to, rng.below(9) as f64 * 0.7).unwrap();
    }
    graph.build()
}
