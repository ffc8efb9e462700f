//! Making a connected level, with a start and a goal in it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridwise_formats::{Entry, Map, Terrain};
use gridwise_grid::{AnyTopology, Budget, Cell, Dir, Rng, Size3, Topology, Wrap};
use gridwise_level::{Job, Outcome, Request, Source};
use gridwise_wfc::Generator;

use crate::{Error, MazeOptions, Result};

/// How many maps are generated in search of one with room for a start and a goal.
const ATTEMPTS: usize = 100;

/// What all levels of one environment share.
pub(super) struct Builder {
    job: Job,
    generator: Generator<u32>,
    pub(super) topology: AnyTopology,
    pub(super) terrain: Terrain,
    /// The cost of the dearest ground that the rules have.
    pub(super) dearest: f64,
    /// For each cell, its neighbours.
    links: Vec<Vec<Link>>,
    /// For each value, a bit for each direction in which it is open. A wall has none.
    open_sides: Vec<u8>,
}

/// A step to a neighbour.
pub(super) struct Link {
    pub(super) way: Dir,
    back: Dir,
    pub(super) to: Cell,
}

/// One episode's world.
pub(super) struct Level {
    pub(super) map: Map,
    pub(super) start: Cell,
    pub(super) goal: Cell,
    /// For each cell, a bit for each step that can be taken from it.
    pub(super) exits: Vec<u8>,
    /// The least cost from each cell to the goal, which is infinite for walls.
    pub(super) remaining: Vec<f64>,
}

impl Builder {
    pub(super) fn new(source: &Source, options: &MazeOptions) -> Result<Self> {
        let job = source.job(&Request::of_size(options.size))?;
        // The terrain must be known of every value that may come up, so it is asked of a map of all.
        let values = source.rules().values();
        let all =
            job.canvas().with_cells(Size3::new(values.len() as u32, 1, 1)?, values.to_vec())?;
        let terrain = options.terrain.apply(&all)?;
        if let Some(value) = terrain.unmatched().first() {
            return Err(Error::Invalid(format!("the source has no value `{value}`")));
        }
        let cost = |&value: &u32| terrain.by_entry()[value as usize];
        let ground: Vec<_> =
            values.iter().copied().filter(|value| cost(value).is_finite()).collect();
        let dearest = ground.iter().map(cost).reduce(f64::max);
        let dearest = dearest.ok_or_else(|| Error::Invalid("the source has only walls".into()))?;
        let generator = match connects(source, &ground) {
            true => job.generator(),
            false => job.generator().connect(ground),
        };
        let topology = job.canvas().topology(Wrap::NONE, false)?;
        let link = |(way, to)| Link { way, back: topology.opposite(way), to };
        let links =
            topology.cells().map(|cell| topology.neighbors(cell).map(link).collect()).collect();
        let sides = |(entry, cost): (&Entry, &f64)| {
            let open =
                topology.dirs().filter(|&dir| cost.is_finite() && entry.open_sides.contains(dir));
            open.map(bit).sum()
        };
        let open_sides = all.legend().iter().zip(terrain.by_entry()).map(sides).collect();
        Ok(Self { job, generator, topology, terrain, dearest, links, open_sides })
    }

    pub(super) fn level(&self, seed: u64, budget: &Budget) -> Result<Level> {
        let mut rng = Rng::new(seed);
        for _ in 0..ATTEMPTS {
            let map = self.generate(rng.next_u64(), budget)?;
            let is_ground = |&cell: &Cell| self.cost(&map, cell).is_finite();
            let mut ground: Vec<_> = self.topology.cells().filter(is_ground).collect();
            if ground.len() >= 2 {
                let [start, goal] = [(); 2].map(|()| ground.swap_remove(rng.index(ground.len())));
                let exits = self.exits(&map);
                let remaining = self.measure(&map, &exits, goal);
                return Ok(Level { map, start, goal, exits, remaining });
            }
        }
        Err(Error::Invalid(format!(
            "none of {ATTEMPTS} levels had room for a start and a goal: make them larger"
        )))
    }

    /// The cost of entering a cell, which is infinite for a wall.
    pub(super) fn cost(&self, map: &Map, cell: Cell) -> f64 {
        self.terrain.by_entry()[map.cells()[cell.index()] as usize]
    }

    /// The steps that can be taken from a cell, with a level's `exits`.
    pub(super) fn steps(&self, exits: &[u8], from: Cell) -> impl Iterator<Item = &Link> {
        let open = exits[from.index()];
        self.links[from.index()].iter().filter(move |link| open & bit(link.way) != 0)
    }

    /// For each cell, a bit for each direction in which it and its neighbour are open to each other.
    fn exits(&self, map: &Map) -> Vec<u8> {
        let sides = |cell: Cell| self.open_sides[map.cells()[cell.index()] as usize];
        let exits = |(cell, links): (Cell, &Vec<Link>)| {
            let entered = links.iter().filter(|link| sides(link.to) & bit(link.back) != 0);
            sides(cell) & entered.fold(0, |exits, link| exits | bit(link.way))
        };
        self.topology.cells().zip(&self.links).map(exits).collect()
    }

    fn generate(&self, seed: u64, budget: &Budget) -> Result<Map> {
        let outcome = self.generator.clone().seed(seed).budget(budget.clone()).run()?;
        match self.job.outcome(outcome)? {
            Outcome::GaveUp(why) => Err(gridwise_wfc::Error::GaveUp(why).into()),
            Outcome::Thwarted { reason } => Err(gridwise_wfc::Error::Thwarted { reason }.into()),
            Outcome::Unsolvable { reason, .. } => {
                Err(gridwise_wfc::Error::Unsolvable { reason }.into())
            }
            Outcome::Solved(map) => Ok(map),
        }
    }

    /// The least cost from each cell to the goal. To make a `PathMap` of a level, and ask it once,
    /// would take as long as to generate the level.
    fn measure(&self, map: &Map, exits: &[u8], goal: Cell) -> Vec<f64> {
        let mut remaining = vec![f64::INFINITY; exits.len()];
        remaining[goal.index()] = 0.0;
        // Costs are not negative, so their bits are in their order.
        let mut open = BinaryHeap::from([Reverse((0f64.to_bits(), goal.index()))]);
        while let Some(Reverse((bits, index))) = open.pop() {
            let through = f64::from_bits(bits) + self.cost(map, Cell::new(index));
            for &Link { to, .. } in self.steps(exits, Cell::new(index)) {
                if through < remaining[to.index()] {
                    remaining[to.index()] = through;
                    open.push(Reverse((through.to_bits(), to.index())));
                }
            }
        }
        remaining
    }
}

fn bit(dir: Dir) -> u8 {
    1 << dir.index()
}

/// Whether the source's own controls already connect just these values.
fn connects(source: &Source, ground: &[u32]) -> bool {
    let within = |some: &[u32], all: &[u32]| some.iter().all(|value| all.contains(value));
    let own = source.select(&source.controls().connect);
    own.is_ok_and(|own| within(&own, ground) && within(ground, &own))
}
