//! Making a connected level, with a start and a goal in it.

use gridwise_formats::{Map, Terrain};
use gridwise_grid::{AnyTopology, Budget, Cell, Dir, Rng, Size3, Topology, Wrap};
use gridwise_level::{Job, Outcome, Request, Source};
use gridwise_path::{Diagonal, FieldQuery};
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
}

/// One episode's world.
pub(super) struct Level {
    pub(super) map: Map,
    pub(super) start: Cell,
    pub(super) goal: Cell,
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
        Ok(Self { job, generator, topology, terrain, dearest })
    }

    pub(super) fn level(&self, seed: u64, budget: &Budget) -> Result<Level> {
        let mut rng = Rng::new(seed);
        for _ in 0..ATTEMPTS {
            let map = self.generate(rng.next_u64(), budget)?;
            let is_ground = |&cell: &Cell| self.cost(&map, cell).is_finite();
            let mut ground: Vec<_> = self.topology.cells().filter(is_ground).collect();
            rng.shuffle(&mut ground);
            if let [start, goal, ..] = ground[..] {
                let remaining = self.measure(&map, goal)?;
                return Ok(Level { map, start, goal, remaining });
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

    /// The steps that can be taken from a cell.
    pub(super) fn steps(&self, map: &Map, from: Cell) -> impl Iterator<Item = (Dir, Cell)> {
        let opens = move |cell, side| {
            self.cost(map, cell).is_finite() && map.entry(cell).open_sides.contains(side)
        };
        let neighbors = self.topology.neighbors(from);
        neighbors
            .filter(move |&(dir, to)| opens(from, dir) && opens(to, self.topology.opposite(dir)))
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

    fn measure(&self, map: &Map, goal: Cell) -> Result<Vec<f64>> {
        let mut ground = map.path_map(&self.terrain, Wrap::NONE)?;
        ground.set_diagonal(Diagonal::Never)?;
        let field = ground.field(&FieldQuery::toward([goal]))?;
        Ok(self.topology.cells().map(|cell| field.cost(cell).unwrap_or(f64::INFINITY)).collect())
    }
}

/// Whether the source's own controls already connect just these values.
fn connects(source: &Source, ground: &[u32]) -> bool {
    let within = |some: &[u32], all: &[u32]| some.iter().all(|value| all.contains(value));
    let own = source.select(&source.controls().connect);
    own.is_ok_and(|own| within(&own, ground) && within(ground, &own))
}
