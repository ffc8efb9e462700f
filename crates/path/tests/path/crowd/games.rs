//! What happens in games: bridges, corridors, groups, idle units, and ways that close.

use gridwise_grid::{Cell, Point, Rng, Size, Square};
use gridwise_path::{Activity, Crowd, Diagonal, PathMap, Walker};

use super::{all_are, cells, checked_step, settle};
use crate::{map, open};

const RULES: [Diagonal; 2] = [Diagonal::Never, Diagonal::NoWalls];

/// Two fields of 20 by 21 cells, joined by a way that is so wide and 10 long.
fn banks(rule: Diagonal, width: i32) -> PathMap {
    let mut map = open(50, 21, rule);
    let river = (20..30).flat_map(|x| (0..21).map(move |y| (x, y)));
    map.set_walls(river.filter(|&(_, y)| !(10..10 + width).contains(&y)), true).unwrap();
    map
}

/// Adds units in columns of 20, from a column eastward.
fn block(crowd: &mut Crowd, map: &PathMap, x: i32, count: i32, walker: Walker) -> Vec<usize> {
    (0..count).map(|at| crowd.add(map, (x + at / 20, at % 20), walker).unwrap()).collect()
}

fn point(map: &PathMap, crowd: &Crowd, unit: usize) -> Point {
    map.point(crowd.unit(unit).unwrap().cell).unwrap()
}

/// The ticks, of so many, in which any unit moves.
fn restless_ticks(crowd: &mut Crowd, map: &PathMap, ticks: usize) -> usize {
    let mut moves = || {
        let before = cells(crowd);
        checked_step(crowd, map);
        before != cells(crowd)
    };
    (0..ticks).filter(|_| moves()).count()
}

#[test]
fn two_hundred_units_cross_a_bridge_one_cell_wide() {
    for (rule, as_group) in RULES.into_iter().flat_map(|rule| [(rule, true), (rule, false)]) {
        let map = banks(rule, 1);
        let mut crowd = Crowd::new(&map);
        let units = block(&mut crowd, &map, 2, 200, Walker::new());
        if as_group {
            crowd.send_group(&map, &units, (40, 10)).unwrap();
        }
        for &unit in units.iter().filter(|_| !as_group) {
            crowd.send(&map, unit, point(&map, &crowd, unit) + Point::new(34, 0)).unwrap();
        }
        settle(&mut crowd, &map, 1500);
        assert!(all_are(&crowd, Activity::Arrived));
        assert!(units.iter().all(|&unit| point(&map, &crowd, unit).x >= 28));
        assert!(as_group || crowd.units().all(|unit| unit.goal == Some(unit.cell)));
    }
}

#[test]
fn two_groups_pass_head_on_in_a_corridor() {
    for (rule, width, speed) in [(0, 1, 1.0), (1, 1, 1.0), (0, 2, 1.0), (0, 1, 0.5), (1, 2, 0.4)] {
        let map = banks(RULES[rule], width);
        let mut crowd = Crowd::new(&map);
        let west = block(&mut crowd, &map, 14, 60, Walker::new());
        let east = block(&mut crowd, &map, 33, 60, Walker::new().speed(speed));
        crowd.send_group(&map, &west, (42, 10)).unwrap();
        crowd.send_group(&map, &east, (7, 10)).unwrap();
        settle(&mut crowd, &map, 1500);
        assert!(west.iter().all(|&unit| point(&map, &crowd, unit).x >= 30));
        assert!(east.iter().all(|&unit| point(&map, &crowd, unit).x < 20));
    }
}

#[test]
fn large_units_pass_head_on_in_a_corridor_as_wide_as_they_are() {
    for rule in RULES {
        let map = banks(rule, 2);
        let mut crowd = Crowd::new(&map);
        for (from, to) in [(14, 42), (33, 7)] {
            let mut units = block(&mut crowd, &map, from, 20, Walker::new());
            units.extend(
                (0..6)
                    .map(|at| crowd.add(&map, (from + 2, 3 * at), Walker::new().size(2)).unwrap()),
            );
            crowd.send_group(&map, &units, (to, 10)).unwrap();
        }
        settle(&mut crowd, &map, 1500);
        assert!(all_are(&crowd, Activity::Arrived));
        assert!((0..52).all(|unit| (point(&map, &crowd, unit).x > 25) == (unit < 26)));
    }
}

#[test]
fn five_hundred_units_cross_rough_ground_while_walls_are_built() {
    let (size, mut rng) = (Size::new(256, 256).unwrap(), Rng::new(3));
    let patches: Vec<_> = (0..1024).map(|_| *rng.choose(&[1.0, 1.0, 2.0, 5.0]).unwrap()).collect();
    let costs: Vec<_> =
        size.points().map(|at| patches[(at.y / 8 * 32 + at.x / 8) as usize]).collect();
    let mut map = PathMap::from_costs(Square::eight(size), costs).unwrap();
    let mut crowd = Crowd::new(&map);
    for at in 0..500 {
        let (x, y) = (2 + at / 80 * 3, 8 + at % 80 * 3);
        crowd.add(&map, (x, y), Walker::new().size(if at % 10 == 0 { 2 } else { 1 })).unwrap();
        if at < 60 {
            crowd.send(&map, at as usize, (250, 250 - y)).unwrap();
        }
    }
    crowd.send_group(&map, &(60..300).collect::<Vec<_>>(), (225, 200)).unwrap();
    crowd.send_group(&map, &(300..500).collect::<Vec<_>>(), (225, 50)).unwrap();
    for _ in 0..200 {
        let (x, y) = (40 + rng.below(160) as i32, rng.below(250) as i32);
        let wall = (y..y + 6).map(|y| map.cell((x, y)).unwrap());
        let wall: Vec<Cell> = wall.filter(|&cell| crowd.unit_at(cell).is_none()).collect();
        map.set_walls(wall, true).unwrap();
        checked_step(&mut crowd, &map);
    }
    settle(&mut crowd, &map, 1000);
    assert!(all_are(&crowd, Activity::Arrived));
    assert!((0..500).all(|unit| point(&map, &crowd, unit).x > 200));
}

#[test]
fn a_group_packs_round_its_spot_and_then_stands_still() {
    for (rule, hold) in [(0, false), (1, false), (1, true)] {
        let map = open(60, 40, RULES[rule]);
        let mut crowd = Crowd::new(&map);
        let units = block(&mut crowd, &map, 0, 113, Walker::new().hold(hold));
        crowd.send_group(&map, &units, (40, 20)).unwrap();
        settle(&mut crowd, &map, 200);
        for &unit in &units {
            let Point { x, y } = point(&map, &crowd, unit) - Point::new(40, 20);
            assert!(x * x + y * y <= 49, "{x},{y}");
        }
        assert_eq!(restless_ticks(&mut crowd, &map, 50), 0);
    }
}

#[test]
fn units_that_are_each_sent_to_one_cell_all_arrive_and_make_way() {
    let map = open(30, 20, Diagonal::NoWalls);
    let mut crowd = Crowd::new(&map);
    for unit in block(&mut crowd, &map, 0, 40, Walker::new()) {
        crowd.send(&map, unit, (20, 10)).unwrap();
    }
    settle(&mut crowd, &map, 600);
    assert!(all_are(&crowd, Activity::Arrived));
    assert!((0..40).all(|unit| point(&map, &crowd, unit).x >= 15));
}

#[test]
fn idle_units_step_aside_and_return_unless_they_hold() {
    let map = map("###.###/......./#######", Diagonal::Never);
    for (hold, speed) in [(false, 1.0), (false, 0.3), (true, 1.0)] {
        let mut crowd = Crowd::new(&map);
        let idler = crowd.add(&map, (3, 1), Walker::new().hold(hold)).unwrap();
        let runner = crowd.add(&map, (0, 1), Walker::new().speed(speed)).unwrap();
        crowd.send(&map, runner, (6, 1)).unwrap();
        if hold {
            assert_eq!(crowd.unit(runner).unwrap().state, Activity::Unreachable);
            assert_eq!(restless_ticks(&mut crowd, &map, 20), 0);
            crowd.set_hold(idler, false).unwrap();
        }
        settle(&mut crowd, &map, 100);
        assert_eq!(crate::points(&map, &cells(&crowd)), [(3, 1), (6, 1)]);
        assert_eq!(crowd.unit(idler).unwrap().state, Activity::Idle);
    }
}

#[test]
fn a_unit_backs_out_of_a_dead_end_to_let_another_leave() {
    let map = map("#.#####/......./#.#####", Diagonal::Never);
    for speeds in [[1.0, 1.0], [0.5, 1.0], [1.0, 0.3], [0.4, 0.4]] {
        let mut crowd = Crowd::new(&map);
        crowd.add(&map, (2, 1), Walker::new().speed(speeds[0])).unwrap();
        crowd.add(&map, (5, 1), Walker::new().speed(speeds[1])).unwrap();
        crowd.send(&map, 0, (6, 1)).unwrap();
        settle(&mut crowd, &map, 150);
        assert_eq!(crate::points(&map, &cells(&crowd)), [(6, 1), (5, 1)]);
    }
}

#[test]
fn the_higher_priority_has_the_right_of_way() {
    let map = map(".#####./......./.#####.", Diagonal::Never);
    for first in [0, 1] {
        let mut crowd = Crowd::new(&map);
        for (unit, (from, to)) in [((1, 1), (6, 0)), ((5, 1), (0, 0))].into_iter().enumerate() {
            crowd.add(&map, from, Walker::new().priority((unit == first).into())).unwrap();
            crowd.send(&map, unit, to).unwrap();
        }
        (0..6).for_each(|_| checked_step(&mut crowd, &map));
        assert_eq!(crowd.unit(first).unwrap().state, Activity::Arrived);
        settle(&mut crowd, &map, 20);
    }
}

#[test]
fn a_speed_is_the_steps_in_a_tick() {
    let map = open(13, 1, Diagonal::Never);
    for (speed, ticks) in [(1.0, 12), (0.75, 16), (0.5, 24), (1.0 / 3.0, 36), (0.1, 120)] {
        let mut crowd = Crowd::new(&map);
        crowd.add(&map, (0, 0), Walker::new().speed(speed)).unwrap();
        crowd.send(&map, 0, (12, 0)).unwrap();
        assert_eq!(settle(&mut crowd, &map, 200), ticks);
    }
}

#[test]
fn a_unit_that_is_cut_off_says_so_and_goes_on_when_the_way_opens() {
    for rule in RULES {
        let mut map = banks(rule, 1);
        let mut crowd = Crowd::new(&map);
        let units = block(&mut crowd, &map, 0, 10, Walker::new());
        crowd.send_group(&map, &units[1..], (40, 10)).unwrap();
        crowd.send(&map, 0, (49, 0)).unwrap();
        map.set_wall((25, 10), true).unwrap();
        settle(&mut crowd, &map, 5);
        assert!(all_are(&crowd, Activity::Unreachable));
        assert_eq!(restless_ticks(&mut crowd, &map, 30), 0);
        map.set_wall((25, 10), false).unwrap();
        checked_step(&mut crowd, &map);
        settle(&mut crowd, &map, 150);
        assert!(all_are(&crowd, Activity::Arrived));
    }
}

#[test]
fn units_that_cannot_pass_each_other_say_so_and_calm_down() {
    let map = open(7, 1, Diagonal::Never);
    for goals in [[6, 0], [4, 2]] {
        let mut crowd = Crowd::new(&map);
        for (unit, from) in [0, 6].into_iter().enumerate() {
            crowd.add(&map, (from, 0), Walker::new()).unwrap();
            crowd.send(&map, unit, (goals[unit], 0)).unwrap();
        }
        restless_ticks(&mut crowd, &map, 30);
        assert_eq!(restless_ticks(&mut crowd, &map, 200), 0, "{goals:?}");
        assert!(crowd.units().any(|unit| unit.state == Activity::Blocked));
    }
}

#[test]
fn a_unit_steps_out_of_a_wall_that_is_built_on_it() {
    let mut map = open(5, 3, Diagonal::Never);
    let mut crowd = Crowd::new(&map);
    crowd.add(&map, (1, 1), Walker::new().hold(true)).unwrap();
    map.set_wall((1, 1), true).unwrap();
    checked_step(&mut crowd, &map);
    settle(&mut crowd, &map, 10);
    assert!(map.cost(cells(&crowd)[0]).is_some());
}

#[test]
fn bad_calls_are_refused_by_name_and_change_nothing() {
    let map = map("...#/....", Diagonal::Never);
    let mut crowd = Crowd::new(&map);
    crowd.add(&map, (1, 1), Walker::new()).unwrap();
    let mut add = |at, walker| crowd.add(&map, at, walker).unwrap_err().to_string();
    assert_eq!(add((0, 0), Walker::new().size(2)), "units 0 and 1 have the same start, 1,1");
    assert!(add((3, 0), Walker::new()).starts_with("unit 1 has no room at its start, 3,0"));
    assert!(add((0, 0), Walker::new().speed(f64::NAN)).contains("not a valid speed"));
    assert!(add((0, 0), Walker::new().size(9)).contains("from 1 to 8"));
    assert_eq!(
        crowd.send_group(&map, &[0, 4], (0, 0)).unwrap_err().to_string(),
        "the crowd has no unit 4"
    );
    assert!(crowd.send(&map, 0, (9, 9)).is_err());
    assert!(crowd.step(&open(2, 4, Diagonal::Never)).unwrap_err().to_string().contains("made for"));
    assert!(crowd.len() == 1 && all_are(&crowd, Activity::Idle));
    crowd.remove(0).unwrap();
    assert!(crowd.remove(0).is_err() && crowd.set_hold(0, false).is_err() && crowd.is_empty());
    assert_eq!(crowd.add(&map, (1, 1), Walker::new()), Ok(0));
}
