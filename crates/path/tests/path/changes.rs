//! Fields, paused searches and cuts amid edits, against plain Dijkstra on the map as it then is.

use gridwise_grid::{Budget, Cancel, Cell, GaveUp, Rng, Size, Square, Topology};
use gridwise_path::{
    Diagonal, Error, Field, FieldQuery, Method, PathMap, Pose, Query, Search, Searcher, Unit,
};

use crate::agreement::{assert_best, ends, least, same, seeded};
use crate::world::{Mover, World};

fn world(seed: u64, rng: &mut Rng) -> World {
    if seed.is_multiple_of(4) { World::level(rng) } else { World::any(rng) }
}

#[test]
fn a_refreshed_field_is_the_field_of_the_edited_map() {
    let mut repairs = 0;
    for (seed, mut rng) in seeded(500) {
        let mut world = World::any(&mut rng);
        let (mut mover, sources) = (Mover::random(&mut rng, &world), ends(&world, &mut rng));
        let values: Vec<_> = sources.iter().map(|_| rng.below(8) as f64 * 1.5 - 6.0).collect();
        let range = if rng.chance(0.6) { f64::INFINITY } else { 9.0 * rng.unit() };
        let kind = rng.below(3);
        mover.facing = mover.facing.filter(|_| kind == 0);
        let query = match kind {
            0 => FieldQuery::outward(sources.clone()).values(values.clone()),
            1 => FieldQuery::toward(sources.clone()).values(values.clone()),
            _ => FieldQuery::flee(sources.clone()).daring(1.5),
        };
        let query = query.unit(&mover.unit()).range(range);
        let mut field = world.map.field(&query).unwrap();
        for _ in 0..4 {
            let look = |field: &Field, cell| (field.cost(cell), field.step(cell));
            let before: Vec<_> = world.topology.cells().map(|cell| look(&field, cell)).collect();
            (0..=rng.below(3)).for_each(|_| world.edit(&mut rng));
            let is_edited = field.is_stale(&world.map);
            if rng.chance(0.5) && !field.advance(&world.map, &query, rng.below(9)).unwrap() {
                let whole = world.map.field(&query).unwrap();
                let is_right =
                    |&cell: &Cell| same(field.cost(cell).unwrap(), whole.cost(cell).unwrap());
                assert!(field.is_stale(&world.map) && field.changed().is_none());
                assert!(field.cells().iter().all(is_right), "seed {seed}");
                world.edit(&mut rng);
            }
            while field.is_stale(&world.map) {
                field.advance(&world.map, &query, 1 + rng.below(40)).unwrap();
            }

            let rules = world.rules(&mover, &sources);
            let seeds: Vec<_> = sources.iter().copied().zip(values.iter().copied()).collect();
            let within = |cost: f64| if cost <= range + 1e-9 { cost } else { f64::INFINITY };
            let threat: Vec<_> = rules.dijkstra(&sources).into_iter().map(within).collect();
            let outward = rules.flood(&seeds, |_| true);
            for cell in (0..4).map(|_| world.cell(&mut rng)) {
                let is_threatened = |cell: Cell| threat[cell.index()].is_finite();
                let onward = rules.flood(&[(cell, 0.0)], |cell| kind != 2 || is_threatened(cell));
                let value = |cell: Cell| match kind {
                    1 => seeds
                        .iter()
                        .filter(|it| it.0 == cell)
                        .fold(f64::INFINITY, |a, b| a.min(b.1)),
                    _ if is_threatened(cell) => -1.5 * threat[cell.index()],
                    _ => f64::INFINITY,
                };
                let totals = world.topology.cells().map(|end| onward[end.index()] + value(end));
                let best = if kind == 0 {
                    outward[cell.index()]
                } else {
                    totals.fold(f64::INFINITY, f64::min)
                };
                let cost = field.cost(cell).unwrap_or(f64::INFINITY);
                assert!(same(cost, within(best)), "seed {seed}: {cost} for {best}");
                if kind != 0 && cost.is_finite() {
                    let poses = std::iter::successors(Some(Pose::new(cell)), |&at| field.step(at));
                    let cells: Vec<_> = poses.map(|pose| pose.cell).take(9999).collect();
                    assert!(
                        same(rules.walk(&cells) + value(cells[cells.len() - 1]), cost),
                        "seed {seed}"
                    );
                }
            }
            let whole = world.map.field(&query).unwrap();
            assert!(field.costs().zip(whole.costs()).all(|(a, b)| same(a, b)), "seed {seed}");
            assert_eq!(field.cells().len(), whole.cells().len(), "seed {seed}");
            if let Some(changed) = field.changed().filter(|_| is_edited) {
                let is_same = |cell: Cell| look(&field, cell) == before[cell.index()];
                assert!(
                    world.topology.cells().all(|cell| changed.contains(&cell) || is_same(cell)),
                    "seed {seed}"
                );
                repairs += 1;
            }
        }
    }
    assert!(repairs > 1000, "{repairs}");
}

#[test]
fn a_field_in_slices_shows_no_cost_that_a_later_heading_beats() {
    let map = crate::map("1213/2131/1#21/3112", Diagonal::NoWalls);
    let query = FieldQuery::toward([(0, 0)]).unit(&Unit::new().turn_cost(0.3));
    let (whole, mut field) = (map.field(&query).unwrap(), Field::default());
    while !field.advance(&map, &query, 1).unwrap() {
        for (cell, dir) in map
            .topology()
            .cells()
            .flat_map(|cell| map.topology().dirs().map(move |dir| (cell, dir)))
        {
            for pose in [Pose::new(cell), Pose::new(cell).facing(dir)] {
                assert!(
                    field.cost(pose).is_none_or(|cost| same(cost, whole.cost(pose).unwrap())),
                    "{pose:?}"
                );
            }
        }
    }
}

#[test]
fn a_lone_wall_changes_few_cells_of_a_field() {
    let (mut map, query) = (crate::open(99, 99, Diagonal::Never), FieldQuery::toward([(0, 0)]));
    let mut field = map.field(&query).unwrap();
    map.set_wall((20, 30), true).unwrap();
    assert!(field.is_stale(&map));
    assert_eq!(field.advance(&map, &query, 1), Ok(true));
    assert!(field.changed().unwrap().len() <= 9);

    field.refresh(&map, &FieldQuery::toward([(1, 0)])).unwrap();
    assert_eq!((field.changed(), field.cost(Cell::new(0))), (None, Some(1.0)), "another query");
}

#[test]
fn a_paused_search_ends_with_the_best_route_of_the_map_as_it_then_is() {
    for (seed, mut rng) in seeded(1500) {
        let mut world = world(seed, &mut rng);
        let is_level = seed.is_multiple_of(4);
        let mover = if is_level { Mover::PLAIN } else { Mover::random(&mut rng, &world) };
        let (starts, goals) = (ends(&world, &mut rng), ends(&world, &mut rng));
        if rng.chance(0.2) {
            world.map.prepare();
        }
        let mut search =
            Search::new(Query::between(starts.clone(), goals.clone()).unit(&mover.unit()));
        let route = loop {
            if let Some(route) = search.advance(&world.map, 1 + rng.below(4)).unwrap() {
                break route;
            }
            let cell = world.cell(&mut rng);
            if is_level { world.set_wall(cell, rng.chance(0.3)) } else { world.edit(&mut rng) }
        };
        let rules = world.rules(&mover, &[&starts[..], &goals[..]].concat());
        assert_best(
            route,
            &rules,
            (&starts, &goals),
            least(&rules.dijkstra(&starts), &goals),
            seed,
        );
    }
}

#[test]
fn edits_in_every_frame_do_not_hold_a_search_up() {
    for method in [Method::Auto, Method::Dijkstra] {
        let mut map = PathMap::new(Square::eight(Size::new(200, 200).unwrap()));
        map.set_walls((0..30).flat_map(|y| [(10, y), (20, y + 4), (30, y)]), true).unwrap();
        let query = Query::new((0, 0), (40, 0)).method(method);
        let (undisturbed, mut search) = (map.find(&query).unwrap(), Search::new(query));
        let mut frames = 0;
        while search.advance(&map, 2).unwrap().is_none() {
            frames += 1;
            map.set_wall((190, 190), frames % 2 == 1).unwrap();
        }
        assert!(frames > 2 && frames <= undisturbed.expanded(), "{method}: {frames}");
        let route = search.advance(&map, 0).unwrap().unwrap();
        assert_eq!((route.cost(), route.method()), (undisturbed.cost(), undisturbed.method()));
    }
}

#[test]
fn a_cut_is_a_start_that_loses_its_last_route() {
    let (mut searcher, mut cuts) = (Searcher::new(), 0);
    for (seed, mut rng) in seeded(1500) {
        let mut world = world(seed, &mut rng);
        let mover = if rng.chance(0.5) { Mover::PLAIN } else { Mover::random(&mut rng, &world) };
        let [starts, goals, walls] =
            [0; 3].map(|_| (0..=rng.below(2)).map(|_| world.cell(&mut rng)).collect::<Vec<_>>());
        let query = Query::between(starts.clone(), goals.clone()).unit(&mover.unit());
        let answer = searcher.would_cut(&world.map, walls.clone(), &query).unwrap();
        let routes = |world: &World| {
            let rules = world.rules(&mover, &[&starts[..], &goals[..]].concat());
            starts
                .iter()
                .filter(|&&start| least(&rules.dijkstra(&[start]), &goals).is_finite())
                .count()
        };
        let before = routes(&world);
        walls.iter().for_each(|&wall| world.set_wall(wall, true));
        assert_eq!(answer, routes(&world) < before, "seed {seed}");
        cuts += u32::from(answer);
    }
    assert!(cuts > 50, "{cuts}");
}

#[test]
fn a_cut_gives_up_with_its_budget() {
    let (map, token) = (crate::open(500, 1, Diagonal::Never), Cancel::new());
    let ask = |budget| map.would_cut([(250, 0)], &Query::new((0, 0), (499, 0)).budget(budget));
    assert_eq!(ask(Budget::new().work(100)), Err(Error::GaveUp(GaveUp::Work)));
    assert_eq!(ask(Budget::new().work(2000).cancel(&token)), Ok(true));
    token.cancel();
    assert_eq!(ask(Budget::new().cancel(&token)), Err(Error::GaveUp(GaveUp::Cancelled)));
}

#[test]
fn edits_at_once_are_the_edits_one_by_one() {
    for (seed, mut rng) in seeded(200) {
        let world = world(seed, &mut rng);
        let (mut single, mut bulk) = (world.map.clone(), world.map.clone());
        let query = FieldQuery::toward([world.cell(&mut rng)])
            .unit(&Mover::random(&mut rng, &world).unit().facing(None));
        let mut field = bulk.field(&query).unwrap();
        bulk.prepare();
        let costs = (0..rng.below(40))
            .map(|_| (world.cell(&mut rng), [0.5, 3.0, f64::INFINITY][rng.index(3)]));
        let costs: Vec<_> = costs.collect();
        costs.iter().for_each(|&(cell, cost)| single.set_cost(cell, cost).unwrap());
        bulk.set_costs(costs).unwrap();
        assert!(bulk.set_walls([Cell::new(0), Cell::new(9999)], true).is_err());
        field.refresh(&bulk, &query).unwrap();
        let expected = single.field(&query).unwrap();
        assert!(field.costs().zip(expected.costs()).all(|(a, b)| same(a, b)), "seed {seed}");
        let (start, goal) = (world.cell(&mut rng), world.cell(&mut rng));
        let [a, b] =
            [single, bulk].map(|map| map.find_path(start, goal).unwrap().cost().unwrap_or(-1.0));
        assert!(same(a, b), "seed {seed}");
    }
}

#[test]
fn a_fleeing_unit_leaves_a_dead_end_only_if_it_dares() {
    let map = crate::open(30, 1, Diagonal::Never);
    let goes_to = |daring| {
        let field =
            map.field(&FieldQuery::flee([(4, 0)]).daring(daring).unit(&Unit::new())).unwrap();
        crate::points(&map, &field.path(Cell::new(2))).pop()
    };
    assert_eq!([goes_to(1.1), goes_to(1.5)], [Some((0, 0)), Some((29, 0))]);
}

#[test]
fn an_index_of_weighted_terrain_follows_costs_and_towers() {
    let mut searcher = Searcher::new();
    for (seed, mut rng) in seeded(150) {
        let costs: &[f64] = [&[1.0, 2.0, 5.0][..], &[0.3, 1.0, 1.000_001, 7.7], &[0.6, 0.9, 2.1]]
            [seed as usize % 3];
        let mut world = World::of(&mut rng, 28, costs);
        let open: Vec<_> =
            world.topology.cells().filter(|cell| !world.walls[cell.index()]).collect();
        if world.sides() == 0 || open.len() < 20 {
            continue;
        }
        world.map.prepare();
        for round in 0..6 {
            for _ in 0..[0, 1, 1, 4, 1, 120][round] {
                let cell = *rng.choose(&open).unwrap();
                match rng.below(3) {
                    0 => world.set_cost(
                        cell,
                        *rng.choose(costs).unwrap() * if round == 4 { 0.9 } else { 1.0 },
                    ),
                    _ => world.set_wall(cell, !world.walls[cell.index()]),
                }
            }
            let (rules, start) = (world.rules(&Mover::PLAIN, &[]), *rng.choose(&open).unwrap());
            let best = rules.dijkstra(&[start]);
            for goal in (0..8).map(|_| *rng.choose(&open).unwrap()) {
                let route = searcher.find(&world.map, &Query::new(start, goal)).unwrap();
                assert_best(route, &rules, (&[start], &[goal]), best[goal.index()], seed);
                let is_indexed = (route.method(), route.expanded()) == (Method::Index, 0);
                assert!(is_indexed || route.cost().is_none(), "seed {seed}: {route:?}");
            }
        }
    }
}

#[test]
fn an_index_takes_in_steps_that_the_map_did_not_have() {
    let (mut searcher, mut kept) = (Searcher::new(), 0);
    for (seed, mut rng) in seeded(300) {
        let costs: &[f64] = if seed % 2 == 0 { &[1.0, 2.0, 5.0] } else { &[0.3, 1.000_001, 7.7] };
        let mut world = World::of(&mut rng, 28, costs);
        if world.sides() == 0 || world.walls.len() < 40 {
            continue;
        }
        world.map.prepare();
        let walls: Vec<_> =
            world.topology.cells().filter(|cell| world.walls[cell.index()]).collect();
        for round in 0..12 {
            for _ in 0..=rng.below(3) {
                match rng.choose(&walls).filter(|_| rng.chance(0.6)) {
                    Some(&wall) => world.set_wall(wall, !world.walls[wall.index()]),
                    None if seed % 4 > 0 => world.edit(&mut rng),
                    None => {}
                }
            }
            if round == 7 {
                // Too many edits to list.
                let (cell, is_wall) = (Cell::new(0), world.walls[0]);
                (0..200).for_each(|turn| world.set_wall(cell, is_wall ^ (turn % 2 == 0)));
            }
            let has_index = world.map.index_bytes().is_some();
            assert!(has_index || round > 1, "seed {seed}");
            let (rules, start) = (world.rules(&Mover::PLAIN, &[]), world.cell(&mut rng));
            let best = rules.dijkstra(&[start]);
            for goal in (0..8).map(|_| world.cell(&mut rng)) {
                let route = searcher.find(&world.map, &Query::new(start, goal)).unwrap();
                assert_best(route, &rules, (&[start], &[goal]), best[goal.index()], seed);
                if has_index && route.cost().is_some() {
                    assert_eq!(
                        (route.method(), route.expanded()),
                        (Method::Index, 0),
                        "seed {seed}"
                    );
                    kept += usize::from(round == 11);
                }
            }
        }
    }
    assert!(kept > 300, "{kept}");
}

#[test]
fn an_index_is_dropped_once_it_has_no_room_for_new_steps() {
    let mut map = crate::open(20, 20, Diagonal::Never);
    let walls = || (20..400).map(Cell::new);
    map.set_cost((1, 0), 2.0).unwrap();
    map.set_walls(walls(), true).unwrap();
    map.prepare();
    for (count, method) in [(30, Method::Index), (380, Method::AStar)] {
        map.set_walls(walls().take(count), false).unwrap();
        let route = map.find_path((0, 0), (5, 2)).unwrap();
        assert_eq!((route.cost(), route.method()), (Some(7.0), method));
    }
}

#[test]
fn a_route_that_outgrows_the_index_is_searched() {
    let mut map = crate::map("121/###", Diagonal::NoWalls);
    map.prepare();
    map.set_cost((1, 0), 1e6).unwrap();
    assert_eq!(map.find_path((0, 0), (2, 0)).unwrap().cost(), Some(1e6 + 1.0));
}
