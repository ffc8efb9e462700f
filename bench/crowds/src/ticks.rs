//! Crowds that are stepped: a warehouse with endless goals, and a strategy game.

use gridwise_bench::{Table, at_least, at_most, figure};
use gridwise_grid::{Cell, Point, Rng, Size, Square};
use gridwise_path::{Activity, Crowd, PathMap, Walker};

use crate::instance::Instance;
use crate::{Result, timed};

const TICKS: usize = 1000;

/// Units, lacam0's milliseconds and goals in a step, and how many times as fast to be.
const WAREHOUSES: [(usize, f64, f64, f64); 2] =
    [(1000, 8.0, 5.13, 20.0), (10_000, 38.0, 33.9, 6.0)];

/// A unit that arrives is sent to a random cell at once. The time counts those orders, and the first.
pub(crate) fn endless() -> Result {
    for (units, peer_time, peer_goals, target) in WAREHOUSES {
        let instance = Instance::load("warehouse-20-40-10-2-2", "10000agents-1", units)?;
        let (result, time) = timed(|| serve(&instance));
        let (goals, time) = (result? as f64 / TICKS as f64, time / TICKS as f64);
        println!("\n## Endless goals for {units} units\n");
        println!("a tick: {} ms", figure(time));
        at_least("in times lacam0's speed", peer_time / time, target);
        at_least("goals in a tick", goals, peer_goals);
        at_most("peak memory so far, in MB", peak_megabytes()?, 1000.0);
    }
    Ok(())
}

/// The goals that were reached.
fn serve(instance: &Instance) -> Result<usize> {
    let (map, mut rng, mut reached) = (instance.map()?, Rng::new(1), 0);
    let open = (0..).map(Cell::new).zip(&instance.open);
    let open: Vec<_> = open.filter_map(|(cell, &is_open)| is_open.then_some(cell)).collect();
    let mut crowd = Crowd::new(&map);
    for &(start, goal) in &instance.ends {
        let unit = crowd.add(&map, start, Walker::new())?;
        crowd.send(&map, unit, goal)?;
    }
    for _ in 0..TICKS {
        crowd.step(&map)?;
        let arrived = crowd.units().filter(|unit| unit.state == Activity::Arrived);
        for unit in arrived.map(|unit| unit.id).collect::<Vec<_>>() {
            crowd.send(&map, unit, open[rng.index(open.len())])?;
            reached += 1;
        }
    }
    Ok(reached)
}

fn peak_megabytes() -> Result<f64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let peak = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
    Ok(peak.ok_or("the peak of memory is not known")?.parse::<f64>()? / 1000.0)
}

/// 500 units, 50 of them 2x2, cross weighted ground. A wall is built in each of the first 200 ticks.
pub(crate) fn game() -> Result {
    let heading = ["orders", "orders ms", "ticks", "mean ms", "slowest ms", "with an edit"];
    let (table, mut slowest) = (Table::new("A game", &heading), 0.0);
    for (name, as_groups) in [("five groups", true), ("a goal each", false)] {
        // The game is the same each time, so the quickest of each tick leaves out disturbances.
        let mut game = play(as_groups)?;
        for _ in 0..2 {
            let again = play(as_groups)?;
            game.ticks
                .iter_mut()
                .zip(again.ticks)
                .for_each(|(time, other)| *time = time.min(other));
        }
        let most = |times: &[f64]| times.iter().copied().fold(0.0, f64::max);
        let (count, (edited, others)) = (game.ticks.len() as f64, game.ticks.split_at(WALLS));
        let mean = game.ticks.iter().sum::<f64>() / count;
        let figures = [game.orders, count, mean, most(others), most(edited)].map(figure);
        table.row(&[&[name.to_owned()], &figures[..]].concat());
        slowest = most(&game.ticks).max(slowest);
    }
    println!();
    at_most("the slowest tick, in ms", slowest, 2.0);
    Ok(())
}

const WALLS: usize = 200;

/// The milliseconds that a game took.
struct Times {
    orders: f64,
    ticks: Vec<f64>,
}

fn play(as_groups: bool) -> Result<Times> {
    let (size, mut rng) = (Size::new(256, 256)?, Rng::new(3));
    let patches: Vec<_> = (0..1024).map(|_| [1.0, 1.0, 2.0, 5.0][rng.index(4)]).collect();
    let costs = size.points().map(|at| patches[(at.y / 8 * 32 + at.x / 8) as usize]);
    let mut map = PathMap::from_costs(Square::eight(size), costs.collect::<Vec<_>>())?;
    let mut crowd = Crowd::new(&map);
    let start = |unit: usize| (2 + unit as i32 / 80 * 3, 8 + unit as i32 % 80 * 3);
    for unit in 0..500 {
        crowd.add(&map, start(unit), Walker::new().size(if unit % 10 == 0 { 2 } else { 1 }))?;
    }
    let units: Vec<_> = (0..500).collect();
    let (result, orders) = timed(|| {
        if as_groups {
            let mut groups = units.chunks(100).zip((30..).step_by(48));
            return groups.try_for_each(|(group, y)| crowd.send_group(&map, group, (230, y)));
        }
        let across = |(x, y)| (252 - x, 253 - y);
        units.iter().try_for_each(|&unit| crowd.send(&map, unit, across(start(unit))))
    });
    result?;
    let mut ticks = Vec::new();
    while !crowd.is_settled() && ticks.len() < 5000 {
        let (x, y) = (40 + rng.below(160) as i32, rng.below(250) as i32);
        let wall = (y..y + 6).filter_map(|y| size.cell(Point::new(x, y)));
        let is_built = |&cell: &Cell| ticks.len() < WALLS && crowd.unit_at(cell).is_none();
        let wall: Vec<_> = wall.filter(is_built).collect();
        let (result, time) = timed(|| map.set_walls(wall, true).and_then(|()| crowd.step(&map)));
        result?;
        ticks.push(time);
    }
    if crowd.units().any(|unit| unit.state != Activity::Arrived) {
        return Err("not all units arrived".into());
    }
    Ok(Times { orders, ticks })
}
