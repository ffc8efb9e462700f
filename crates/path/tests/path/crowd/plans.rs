//! Whole plans, against the validator and against trying every joint step.

use std::collections::HashSet;

use gridwise_grid::{Budget, Cancel, Cell, GaveUp, Rng};
use gridwise_path::{Diagonal, Error, PathMap, Plan, PlanQuery, PlanStatus, Unit};

use crate::world::World;
use crate::{map, open};

#[derive(Default)]
struct Units {
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    sizes: Vec<u32>,
    fewest_steps: u64,
}

impl Units {
    /// Up to so many units, each of which could reach its goal alone.
    fn random(rng: &mut Rng, world: &World, count: usize, large: f64) -> Self {
        let mut units = Self::default();
        for _ in 0..4 * count {
            let size = if world.sides() > 0 && rng.chance(large) { 2 } else { 1 };
            let (start, goal, sizes) =
                (world.cell(rng), world.cell(rng), [&units.sizes, &[size][..]].concat());
            let can_stand = |others: &[Cell], cell| {
                let paths: Vec<_> = others.iter().chain([&cell]).map(|&cell| [cell]).collect();
                world.map.check_plan(&paths, &sizes).unwrap().is_none()
            };
            if sizes.len() <= count
                && can_stand(&units.starts, start)
                && can_stand(&units.goals, goal)
                && let Some(steps) = fewest_steps(&world.map, size, start, goal)
            {
                units.starts.push(start);
                units.goals.push(goal);
                (units.sizes, units.fewest_steps) = (sizes, units.fewest_steps + steps);
            }
        }
        units
    }

    fn query(&self) -> PlanQuery {
        let ends = self.starts.iter().copied().zip(self.goals.iter().copied());
        PlanQuery::new(ends).sizes(self.sizes.clone())
    }

    #[track_caller]
    fn check(&self, map: &PathMap, plan: &Plan) {
        assert_eq!(map.check_plan(&plan.paths, &self.sizes), Ok(None));
        assert!(plan.paths.iter().map(|path| &path[0]).eq(&self.starts));
        assert!(plan.paths.iter().map(|path| path.last().unwrap()).eq(&self.goals));
        assert!(plan.paths.iter().all(|path| !path.ends_with(&[path[path.len() - 1]; 2])));
        assert_eq!(plan.lower_bound, self.fewest_steps);
    }

    /// Whether any joint steps that the validator accepts lead to the goals.
    fn have_a_plan(&self, map: &PathMap) -> bool {
        let (mut seen, mut open) =
            (HashSet::from([self.starts.clone()]), vec![self.starts.clone()]);
        while let Some(places) = open.pop().filter(|_| !seen.contains(&self.goals)) {
            let mut joint = vec![Vec::new()];
            for (&from, &size) in places.iter().zip(&self.sizes) {
                let moves: Vec<_> = neighbors(map, size, from).chain([from]).collect();
                let longer = |steps: &Vec<[Cell; 2]>| {
                    moves.iter().map(|&to| [steps, &[[from, to]][..]].concat()).collect::<Vec<_>>()
                };
                joint = joint.iter().flat_map(longer).collect();
            }
            for steps in joint {
                let next: Vec<_> = steps.iter().map(|step| step[1]).collect();
                if !seen.contains(&next) && map.check_plan(&steps, &self.sizes) == Ok(None) {
                    seen.insert(next.clone());
                    open.push(next);
                }
            }
        }
        seen.contains(&self.goals)
    }
}

fn neighbors(map: &PathMap, size: u32, from: Cell) -> impl Iterator<Item = Cell> + use<> {
    map.steps(from, &Unit::new().size(size)).unwrap().into_iter().map(|step| step.to)
}

fn fewest_steps(map: &PathMap, size: u32, start: Cell, goal: Cell) -> Option<u64> {
    let (mut seen, mut rim, mut steps) = (HashSet::from([start]), vec![start], 0);
    while !seen.contains(&goal) && !rim.is_empty() {
        let next = rim.iter().flat_map(|&cell| neighbors(map, size, cell));
        (rim, steps) = (next.filter(|&cell| seen.insert(cell)).collect(), steps + 1);
    }
    seen.contains(&goal).then_some(steps)
}

#[test]
fn every_plan_passes_the_validator() {
    let (mut solved, mut improved) = (0, 0);
    for seed in 0..120 {
        println!("seed {seed}");
        let mut rng = Rng::new(seed);
        let mut world = if seed % 2 == 0 {
            World::level(&mut rng)
        } else {
            World::of(&mut rng, 12, &[1.0, 3.0])
        };
        if seed % 4 == 0 {
            world.map.set_diagonal(Diagonal::Never).unwrap();
        }
        let count = 1 + rng.index(world.walls.len().min(120) / 3 + 1);
        let units = Units::random(&mut rng, &world, count, if seed % 3 == 0 { 0.2 } else { 0.0 });
        let query = units.query().seed(seed).budget(Budget::new().work(8000));
        if units.starts.is_empty() {
            continue;
        }
        let [first, plan] =
            [0, u64::MAX].map(|work| world.map.plan(&query.clone().improve_until(work)).unwrap());
        assert_eq!(first.status, plan.status);
        if plan.status == PlanStatus::Solved {
            units.check(&world.map, &first);
            units.check(&world.map, &plan);
            assert!(plan.cost() <= first.cost());
            (solved, improved) = (solved + 1, improved + u32::from(plan.cost() < first.cost()));
        }
    }
    assert!(solved > 80 && improved > 40, "{solved} solved, {improved} improved");
}

#[test]
fn tiny_puzzles_agree_with_brute_force() {
    let mut counts = [0, 0];
    for seed in 0..500 {
        let mut rng = Rng::new(seed);
        let world = World::of(&mut rng, 4, &[1.0]);
        let count =
            if world.walls.len() <= 6 { 4 } else { 2 + usize::from(world.walls.len() <= 9) };
        let units = Units::random(&mut rng, &world, count, 0.2);
        if units.starts.len() > 1 {
            let plan = world.map.plan(&units.query().improve_until(0)).unwrap();
            let has_plan = units.have_a_plan(&world.map);
            let status = if has_plan { PlanStatus::Solved } else { PlanStatus::Unsolvable };
            assert_eq!(plan.status, status, "seed {seed}");
            if has_plan {
                units.check(&world.map, &plan);
            }
            counts[usize::from(has_plan)] += 1;
        }
    }
    assert!(counts[0] > 30 && counts[1] > 100, "{counts:?}");
}

#[test]
fn the_same_work_gives_the_same_plan_on_any_number_of_threads() {
    for rule in [Diagonal::Never, Diagonal::NoWalls] {
        let (map, mut rng) = (open(20, 20, rule), Rng::new(1));
        let [mut starts, mut goals] = [(); 2].map(|()| (0..400).map(Cell::new).collect::<Vec<_>>());
        rng.shuffle(&mut starts);
        rng.shuffle(&mut goals);
        let query = PlanQuery::new(starts.into_iter().zip(goals).take(150)).improve_until(100_000);
        let [one, three] = [1, 3].map(|threads| map.plan(&query.clone().threads(threads)).unwrap());
        assert_eq!((&one.paths, one.work), (&three.paths, three.work));
        assert_eq!(map.check_plan(&one.paths, &[]), Ok(None));
        let first = map.plan(&query.improve_until(0)).unwrap();
        let excess = |plan: &Plan| plan.cost().unwrap() - plan.lower_bound;
        assert!(3 * excess(&one) < 2 * excess(&first), "{} from {}", excess(&one), excess(&first));
    }
}

#[test]
fn a_search_that_is_stopped_says_why() {
    let (map, cancel) = (open(40, 1, Diagonal::Never), Cancel::new());
    let query = PlanQuery::new([((0, 0), (39, 0)), ((39, 0), (0, 0))]);
    let status = |budget| map.plan(&query.clone().budget(budget)).unwrap().status;
    assert_eq!(status(Budget::new().cancel(&cancel)), PlanStatus::Unsolvable);
    assert_eq!(status(Budget::new().work(20)), PlanStatus::GaveUp(GaveUp::Work));
    cancel.cancel();
    assert_eq!(status(Budget::new().cancel(&cancel)), PlanStatus::GaveUp(GaveUp::Cancelled));
}

#[test]
fn bad_ends_are_refused_with_their_units() {
    for rule in [Diagonal::Never, Diagonal::NoWalls] {
        let map = map("...#./...#.", rule);
        let refusal =
            |second| map.plan(&PlanQuery::new([((0, 0), (2, 0)), second])).unwrap_err().to_string();
        assert_eq!(refusal(((0, 0), (1, 1))), "units 0 and 1 have the same start, 0,0");
        assert_eq!(refusal(((1, 1), (2, 0))), "units 0 and 1 have the same goal, 2,0");
        assert!(refusal(((1, 1), (3, 0))).starts_with("unit 1 has no room at its goal, 3,0"));
        assert_eq!(
            refusal(((1, 1), (4, 0))),
            "unit 1 has no way from its start, 1,1, to its goal, 4,0"
        );
    }
    let many = PlanQuery::new((0..2049).map(|at| (Cell::new(at), Cell::new(at))));
    let map =
        PathMap::new(gridwise_grid::Square::eight(gridwise_grid::Size::new(1024, 1024).unwrap()));
    assert_eq!(map.plan(&many), Err(Error::TooManyUnits { count: 2049, most: 2048 }));
}
