//! Every optimal method against plain Dijkstra, on seeded random maps that keep changing.

use gridwise_grid::{Cell, Rng, Topology};
use gridwise_path::{
    Check, Error, FieldQuery, Method, Pose, Query, Route, Search, Searcher, Status,
};

use crate::world::{Mover, Rules, World};

const OPTIMAL: [Method; 6] = [
    Method::Auto,
    Method::Index,
    Method::JumpPoint,
    Method::AStar,
    Method::Dijkstra,
    Method::BreadthFirst,
];

/// Seeded generators. `PATH_SEEDS=100` makes a hundred times as many.
pub(crate) fn seeded(count: u64) -> impl Iterator<Item = (u64, Rng)> {
    let times = std::env::var("PATH_SEEDS").map_or(1, |times| times.parse().unwrap());
    (0..count * times).map(|seed| (seed, Rng::new(seed)))
}

pub(crate) fn same(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() < 1e-7
}

pub(crate) fn ends(world: &World, rng: &mut Rng) -> Vec<Cell> {
    let count = *rng.choose(&[1, 1, 1, 1, 1, 1, 2, 3, 5, 45]).unwrap();
    (0..count).map(|_| world.cell(rng)).collect()
}

pub(crate) fn least(costs: &[f64], cells: &[Cell]) -> f64 {
    cells.iter().map(|cell| costs[cell.index()]).fold(f64::INFINITY, f64::min)
}

/// Asserts that a route is a real path from a start to a goal, and costs `best`.
#[track_caller]
pub(crate) fn assert_best(
    route: &Route,
    rules: &Rules,
    (starts, goals): (&[Cell], &[Cell]),
    best: f64,
    seed: u64,
) {
    assert!(same(route.cost().unwrap_or(f64::INFINITY), best), "seed {seed}: {best} and {route:?}");
    let cells = route.cells();
    assert_eq!(cells.is_empty(), best.is_infinite(), "seed {seed}");
    if let (Some(first), Some(last)) = (cells.first(), cells.last()) {
        assert!(starts.contains(first) && goals.contains(last), "seed {seed}: {route:?}");
        assert!(same(rules.walk(cells), best), "seed {seed}: {best} and {route:?}");
        let mut rest = cells.iter();
        assert!(
            route.waypoints().iter().all(|waypoint| rest.any(|cell| cell == waypoint)),
            "seed {seed}"
        );
        assert_eq!(
            (route.waypoints().first(), route.waypoints().last()),
            (Some(first), Some(last))
        );
    }
}

/// Asks every method, and returns those that agreed to answer.
fn compare(
    world: &World,
    mover: &Mover,
    searcher: &mut Searcher,
    rng: &mut Rng,
    seed: u64,
) -> Vec<Method> {
    let (starts, goals) = (ends(world, rng), ends(world, rng));
    let rules = world.rules(mover, &[&starts[..], &goals[..]].concat());
    let best = least(&rules.dijkstra(&starts), &goals);
    let query = Query::between(starts.clone(), goals.clone()).unit(&mover.unit());
    let mut answers =
        |&method: &Method| match searcher.find(&world.map, &query.clone().method(method)) {
            Err(Error::Unsuited { .. } | Error::NotPrepared) => false,
            route => {
                let route = route.unwrap();
                assert_eq!(
                    route.status(),
                    if best.is_finite() { Status::Found } else { Status::Unreachable },
                    "seed {seed}: {method}"
                );
                assert_best(route, &rules, (&starts, &goals), best, seed);
                true
            }
        };
    OPTIMAL.into_iter().filter(|method| answers(method)).collect()
}

#[test]
fn jumping_and_the_index_on_level_squares() {
    let mut searcher = Searcher::new();
    for (seed, mut rng) in seeded(400) {
        let mut world = World::level(&mut rng);
        for _ in 0..2 {
            world.map.prepare();
            for _ in 0..4 {
                let answered = compare(&world, &Mover::PLAIN, &mut searcher, &mut rng, seed);
                assert_eq!(answered[..5], OPTIMAL[..5]);
            }
            for _ in 0..2 {
                let cell = world.cell(&mut rng);
                world.set_wall(cell, !world.walls[cell.index()]);
                assert_eq!(
                    compare(&world, &Mover::PLAIN, &mut searcher, &mut rng, seed)[1],
                    Method::JumpPoint
                );
            }
        }
    }
}

#[test]
fn regions_stay_exact_through_wall_edits() {
    let mut searcher = Searcher::new();
    for (seed, mut rng) in seeded(100) {
        let mut world = World::level(&mut rng);
        for _ in 0..10 {
            for _ in 0..40 {
                let cell = world.cell(&mut rng);
                world.set_wall(cell, rng.chance(0.5));
                let route = searcher
                    .find(&world.map, &Query::new(world.cell(&mut rng), world.cell(&mut rng)))
                    .unwrap();
                assert!(route.status() == Status::Found || route.expanded() == 0, "seed {seed}");
            }
            compare(&world, &Mover::PLAIN, &mut searcher, &mut rng, seed);
        }
    }
}

#[test]
fn every_unit_on_every_topology() {
    let (mut searcher, mut counts) = (Searcher::new(), [0; 6]);
    for (seed, mut rng) in seeded(1000) {
        let mut world = World::any(&mut rng);
        for round in 0..8 {
            if round % 4 == 0 {
                world.map.prepare();
            }
            let mover = Mover::random(&mut rng, &world);
            let answered = compare(&world, &mover, &mut searcher, &mut rng, seed);
            assert!(
                [Method::Auto, Method::AStar, Method::Dijkstra]
                    .iter()
                    .all(|method| answered.contains(method))
            );
            counts
                .iter_mut()
                .zip(OPTIMAL)
                .for_each(|(count, method)| *count += u32::from(answered.contains(&method)));
            world.edit(&mut rng);
        }
    }
    assert!(counts.iter().all(|&count| count >= 10), "{counts:?}");
}

#[test]
fn waypoints_alone_describe_a_best_route() {
    for (seed, mut rng) in seeded(150) {
        let mut world = World::level(&mut rng);
        world.map.prepare();
        let (map, start, goal) = (&world.map, world.cell(&mut rng), world.cell(&mut rng));
        let rules = world.rules(&Mover::PLAIN, &[]);
        let best = rules.dijkstra(&[start])[goal.index()];
        for method in [Method::Index, Method::JumpPoint, Method::AStar]
            .into_iter()
            .filter(|_| best.is_finite())
        {
            let route =
                map.find(&Query::new(start, goal).method(method).waypoints_only(true)).unwrap();
            assert_eq!((route.cells(), route.waypoints()[0]), (&[][..], start));
            let mut cells = vec![start];
            for leg in crate::points(map, route.waypoints()).windows(2) {
                let (x, y) = (leg[1].0 - leg[0].0, leg[1].1 - leg[0].1);
                assert!(
                    (x, y) != (0, 0) && (x == 0 || y == 0 || x.abs() == y.abs()),
                    "seed {seed}"
                );
                cells.extend((1..=x.abs().max(y.abs())).map(|n| {
                    map.cell((leg[0].0 + n * x.signum(), leg[0].1 + n * y.signum())).unwrap()
                }));
            }
            assert!(cells.last() == Some(&goal) && same(rules.walk(&cells), best), "seed {seed}");
        }
    }
}

#[test]
fn the_closest_cell_is_the_cheapest_of_the_nearest() {
    for (seed, mut rng) in seeded(600) {
        let mut world = if seed % 4 == 0 { World::level(&mut rng) } else { World::any(&mut rng) };
        let mover = if rng.chance(0.5) { Mover::PLAIN } else { Mover::random(&mut rng, &world) };
        let (starts, goals) = (ends(&world, &mut rng), ends(&world, &mut rng));
        if !world.has_plain_distances() {
            continue;
        }
        goals.iter().for_each(|&goal| world.set_wall(goal, true));
        if rng.chance(0.5) {
            world.map.prepare();
        }
        let rules = world.rules(&mover, &[&starts[..], &goals[..]].concat());
        let (costs, distances) = (rules.dijkstra(&starts), world.open_distances(&goals));
        let mut nearest: Vec<_> =
            world.topology.cells().filter(|cell| costs[cell.index()].is_finite()).collect();
        let distance = least(&distances, &nearest);
        nearest.retain(|cell| same(distances[cell.index()], distance));

        let route = world
            .map
            .find(&Query::between(starts.clone(), goals).unit(&mover.unit()).closest(true))
            .unwrap();
        let status = if nearest.is_empty() {
            Status::Unreachable
        } else if distance == 0.0 {
            Status::Found
        } else {
            Status::Partial
        };
        assert_eq!(route.status(), status, "seed {seed}");
        assert_best(&route, &rules, (&starts, &nearest), least(&costs, &nearest), seed);
    }
}

#[test]
fn fields_in_both_directions() {
    for (seed, mut rng) in seeded(400) {
        let world = World::any(&mut rng);
        let mover = Mover { facing: None, ..Mover::random(&mut rng, &world) };
        let sources = ends(&world, &mut rng);
        let (rules, range) = (
            world.rules(&mover, &sources),
            if rng.chance(0.5) { f64::INFINITY } else { 9.0 * rng.unit() },
        );
        let field = |query: FieldQuery<'static>| {
            world.map.field(&query.unit(&mover.unit()).range(range)).unwrap()
        };
        let (outward, toward) = (
            field(FieldQuery::outward(sources.clone())),
            field(FieldQuery::toward(sources.clone())),
        );
        let from_sources = rules.dijkstra(&sources);
        let within = from_sources.iter().filter(|&&cost| cost.is_finite() && cost <= range);
        assert_eq!(outward.cells().len(), within.count(), "seed {seed}");
        assert!(outward.cells().is_sorted_by_key(|&cell| outward.cost(cell)));
        for cell in (0..6).map(|_| world.cell(&mut rng)) {
            for (field, best) in [
                (&outward, from_sources[cell.index()]),
                (&toward, least(&rules.dijkstra(&[cell]), &sources)),
            ] {
                let best = if best <= range { best } else { f64::INFINITY };
                assert!(same(field.cost(cell).unwrap_or(f64::INFINITY), best), "seed {seed}");
                assert!(
                    best.is_infinite() || same(rules.walk(&field.path(cell)), best),
                    "seed {seed}"
                );
            }
            assert_eq!(toward.next(cell), toward.path(cell).get(1).copied());
            let poses = std::iter::successors(Some(Pose::new(cell)), |&pose| toward.step(pose));
            let followed: Vec<_> = poses.map(|pose| pose.cell).collect();
            if let Some(cost) = toward.cost(cell) {
                assert!(sources.contains(followed.last().unwrap()), "seed {seed}");
                assert!(same(rules.walk(&followed), cost), "seed {seed}");
            }
        }
    }
}

#[test]
fn slices_and_goal_tests_find_the_same_routes() {
    for (seed, mut rng) in seeded(400) {
        let world = if seed % 2 == 0 { World::level(&mut rng) } else { World::any(&mut rng) };
        let (starts, goals) = (ends(&world, &mut rng), ends(&world, &mut rng));
        let query = Query::between(starts.clone(), goals.clone()).closest(world.sides() > 0);
        let mut search = Search::new(query.clone());
        let sliced = std::iter::repeat_with(|| search.advance(&world.map, 3).unwrap().cloned())
            .flatten()
            .next();
        assert_eq!(sliced.unwrap(), world.map.find(&query).unwrap(), "seed {seed}");

        let rules = world.rules(&Mover::PLAIN, &[]);
        let route =
            world.map.find(&Query::until(starts.clone(), |cell| goals.contains(&cell))).unwrap();
        assert_best(
            &route,
            &rules,
            (&starts, &goals),
            least(&rules.dijkstra(&starts), &goals),
            seed,
        );
    }
}

#[test]
fn hasty_methods_give_real_paths_and_held_paths_are_priced_afresh() {
    for (seed, mut rng) in seeded(400) {
        let mut world = World::any(&mut rng);
        let (mover, start, goal) =
            (Mover::random(&mut rng, &world), world.cell(&mut rng), world.cell(&mut rng));
        let rules = world.rules(&mover, &[start, goal]);
        let best = rules.dijkstra(&[start])[goal.index()];
        let find = |method| {
            world.map.find(&Query::new(start, goal).unit(&mover.unit()).method(method)).unwrap()
        };
        let [greedy, weighted] = [Method::Greedy, Method::WeightedAStar(1.5)].map(find);
        assert_eq!(
            [&greedy, &weighted].map(|route| route.cost().is_some()),
            [best.is_finite(); 2],
            "seed {seed}"
        );
        let Some(cost) = weighted.cost() else { continue };
        assert!(
            same(rules.walk(weighted.cells()), cost) && cost <= 1.5 * best + 1e-7,
            "seed {seed}"
        );
        assert!(same(rules.walk(greedy.cells()), greedy.cost().unwrap()), "seed {seed}");

        (0..6).for_each(|_| world.edit(&mut rng));
        let (rules, cells) = (world.rules(&mover, &[start, goal]), greedy.cells());
        match world.map.check(cells, &mover.unit()).unwrap() {
            Check::Clear { cost } => assert!(same(rules.walk(cells), cost), "seed {seed}"),
            Check::Blocked { at } => {
                assert!(
                    rules.walk(&cells[..=at]).is_infinite()
                        && (at == 0 || rules.walk(&cells[..at]).is_finite()),
                    "seed {seed}"
                );
            }
        }
    }
}

#[test]
fn the_steps_from_a_cell_are_those_of_the_rules() {
    for (seed, mut rng) in seeded(400) {
        let world = World::any(&mut rng);
        let (mover, from) = (Mover::random(&mut rng, &world), world.cell(&mut rng));
        let steps = world.map.steps(from, &mover.unit()).unwrap();
        let expected = world.rules(&mover, &[from]).first_steps(from);
        assert_eq!(steps.len(), expected.len(), "seed {seed}");
        for (step, (to, cost)) in steps.iter().zip(expected) {
            assert!((step.from, step.to) == (from, to) && same(step.cost, cost), "seed {seed}");
        }
    }
}
