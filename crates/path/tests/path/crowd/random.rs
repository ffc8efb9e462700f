//! Stepped crowds on seeded maps of every topology, amid orders and edits.

use gridwise_grid::{Rng, Size, Square};
use gridwise_path::{Activity, Check, Crowd, PathMap, Unit, Walker};

use super::{checked_step, settle};
use crate::world::{Mover, World};

fn walker(rng: &mut Rng, world: &World) -> Walker {
    let size = if world.sides() > 0 && rng.chance(0.2) { 2 + rng.below(2) as u32 } else { 1 };
    let speed = *rng.choose(&[1.0, 1.0, 1.0, 0.75, 0.5, 0.3]).unwrap();
    Walker::new().size(size).speed(speed).priority(rng.below(3) as i32).hold(rng.chance(0.1))
}

/// Does what a game might between two ticks. Some of it is refused.
fn meddle(rng: &mut Rng, world: &World, crowd: &mut Crowd) {
    let (map, unit, cell) = (&world.map, rng.index(crowd.len() + 1), world.cell(rng));
    _ = match rng.below(12) {
        0..=2 => crowd.add(map, cell, walker(rng, world)).map(drop),
        3..=6 => crowd.send(map, unit, cell),
        7 => {
            let group: Vec<_> =
                crowd.units().map(|unit| unit.id).filter(|_| rng.chance(0.5)).collect();
            crowd.send_group(map, &group, cell)
        }
        8 => crowd.remove(unit),
        9 => crowd.stop(unit),
        10 => crowd.set_hold(unit, rng.chance(0.3)),
        _ => crowd.set_speed(unit, 0.2 + 0.8 * rng.unit()),
    };
}

fn game(rng: &mut Rng) -> (World, Crowd) {
    let world =
        if rng.chance(0.3) { World::level(rng) } else { World::of(rng, 14, &[1.0, 1.0, 3.0]) };
    let mut crowd = Crowd::new(&world.map);
    crowd.set_effort(*rng.choose(&[7, 60, 4000]).unwrap());
    for _ in 0..rng.index(world.walls.len().min(120)) {
        _ = crowd.add(&world.map, world.cell(rng), walker(rng, &world));
        meddle(rng, &world, &mut crowd);
    }
    (world, crowd)
}

#[test]
fn every_tick_passes_the_validator() {
    for seed in 0..400 {
        println!("seed {seed}");
        let mut rng = Rng::new(seed);
        let (mut world, mut crowd) = game(&mut rng);
        for _ in 0..40 {
            meddle(&mut rng, &world, &mut crowd);
            if rng.chance(0.15) {
                world.edit(&mut rng);
            }
            checked_step(&mut crowd, &world.map);
        }
    }
}

#[test]
fn a_lone_unit_takes_a_cheapest_route_or_says_that_there_is_none() {
    for seed in 0..600 {
        let mut rng = Rng::new(seed);
        let world = if seed % 3 == 0 {
            World::level(&mut rng)
        } else {
            World::of(&mut rng, 30, &[1.0, 2.0, 7.0])
        };
        let size = if world.sides() > 0 && rng.chance(0.2) { 2 } else { 1 };
        let (map, start, goal) = (&world.map, world.cell(&mut rng), world.cell(&mut rng));
        let mut crowd = Crowd::new(map);
        let Ok(unit) = crowd.add(map, start, Walker::new().size(size)) else { continue };
        crowd.send(map, unit, goal).unwrap();
        let mover = Mover { size, ..Mover::PLAIN };
        let best = world.rules(&mover, &[]).dijkstra(&[start])[goal.index()];
        let mut path = vec![start];
        while !crowd.is_settled() && path.len() < 2000 {
            crowd.step(map).unwrap();
            path.push(crowd.unit(unit).unwrap().cell);
        }
        let state = crowd.unit(unit).unwrap().state;
        assert_eq!(
            state,
            if best.is_finite() { Activity::Arrived } else { Activity::Unreachable },
            "seed {seed}"
        );
        let Check::Clear { cost } = map.check(&path, &Unit::new().size(size)).unwrap() else {
            panic!("seed {seed}: it waited or jumped");
        };
        assert!(
            cost <= best * 1.001 && (cost == 0.0 || best.is_finite()),
            "seed {seed}: {cost} for {best}"
        );
    }
}

#[test]
fn a_unit_finds_its_way_again_after_any_edits() {
    for seed in 0..400 {
        let mut rng = Rng::new(seed);
        let mut world = if seed % 2 == 0 {
            World::level(&mut rng)
        } else {
            World::of(&mut rng, 30, &[1.0, 2.0])
        };
        let (start, goal, mut crowd) =
            (world.cell(&mut rng), world.cell(&mut rng), Crowd::new(&world.map));
        let Ok(unit) = crowd.add(&world.map, start, Walker::new()) else { continue };
        crowd.set_effort(50);
        crowd.send(&world.map, unit, goal).unwrap();
        for _ in 0..12 {
            for _ in 0..5 {
                let cell = world.cell(&mut rng);
                world.set_wall(cell, rng.chance(0.6));
            }
            checked_step(&mut crowd, &world.map);
        }
        checked_step(&mut crowd, &world.map);
        println!("seed {seed}");
        settle(&mut crowd, &world.map, 2000);
        let unit = crowd.unit(unit).unwrap();
        let is_joined =
            world.rules(&Mover::PLAIN, &[]).dijkstra(&[unit.cell])[goal.index()].is_finite();
        assert_eq!(unit.state, if is_joined { Activity::Arrived } else { Activity::Unreachable });
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_loaded_crowd_goes_on_as_the_saved_one() {
    for seed in 0..120 {
        let mut rng = Rng::new(seed);
        let (mut world, mut crowd) = game(&mut rng);
        let mut twin = crowd.clone();
        for tick in 0..40 {
            meddle(&mut rng.clone(), &world, &mut twin);
            meddle(&mut rng, &world, &mut crowd);
            if rng.chance(0.2) {
                world.edit(&mut rng);
            }
            if tick == 9 {
                twin = serde_json::from_str(&serde_json::to_string(&twin).unwrap()).unwrap();
            } else if tick % 6 == 0 {
                twin = rmp_serde::from_slice(&rmp_serde::to_vec(&twin).unwrap()).unwrap();
            }
            crowd.step(&world.map).unwrap();
            twin.step(&world.map).unwrap();
            assert!(crowd.units().eq(twin.units()), "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn warm_ticks_allocate_nothing() {
    let (size, mut rng) = (Size::new(48, 48).unwrap(), Rng::new(1));
    let rough: Vec<_> = size.points().map(|_| 1.0 + rng.below(3) as f64).collect();
    for mut map in
        [PathMap::new(Square::four(size)), PathMap::from_costs(Square::eight(size), rough).unwrap()]
    {
        let mut crowd = Crowd::new(&map);
        let mut cell = || (rng.below(47) as i32, rng.below(47) as i32);
        for at in 0..300 {
            let walker = Walker::new()
                .size(if at % 10 == 0 { 2 } else { 1 })
                .speed(if at % 7 == 0 { 0.5 } else { 1.0 });
            if let Ok(unit) = crowd.add(&map, cell(), walker) {
                crowd.send(&map, unit, cell()).unwrap();
            }
        }
        crowd.send_group(&map, &(0..60).collect::<Vec<_>>(), (24, 24)).unwrap();
        for _ in 0..150 {
            map.set_wall(cell(), true).unwrap();
            assert_eq!(allocation_counter::measure(|| crowd.step(&map).unwrap()).count_total, 0);
        }
    }
}
