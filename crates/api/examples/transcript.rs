//! Prints routes, and a crowd's every step and some saves, on a map of costs from a formula. The npm
//! package's tests do the same in WebAssembly, and compare the hashes.

use gridwise_api::game::{CostOptions, MemberOptions, Navigator, Routing};
use gridwise_api::{Context, Effort, Result};
use gridwise_formats::Bundle;
use gridwise_grid::{Point, Size};

const SIDE: i32 = 64;

fn cost(index: i32) -> f64 {
    let noise = index.cast_unsigned().wrapping_mul(2_654_435_761) >> 24;
    match index / SIDE {
        0 | 63 => 1.0,
        _ if noise < 50 => f64::INFINITY,
        _ => 1.0 + f64::from(noise % 7) / 4.0,
    }
}

fn main() -> Result<()> {
    let (costs, files) = (Vec::from_iter((0..SIDE * SIDE).map(cost)), Bundle::new());
    let map = Navigator::of_costs(Size::new(64, 64)?, &costs, &CostOptions::default())?;
    for _ in 0..2 {
        for x in 0..SIDE {
            let (from, to) = ([Point::new(x, 0)], [Point::new(x * 7 % SIDE, 63)]);
            map.find(&from, &to, &Routing::default(), |route| {
                let cells: Vec<_> = route.points.map(|point| point.to_string()).collect();
                println!("{} {}", route.cost.to_bits(), cells.join(","));
            })?;
        }
        map.prepare(&Effort::default(), &Context::new(&files))?;
    }
    let mut crowd = map.crowd()?;
    let units = (0..SIDE).map(|x| crowd.add(Point::new(x, 0), &MemberOptions::default()));
    crowd.send(&units.collect::<Result<Vec<_>>>()?, Point::new(30, 63))?;
    for tick in 0..150 {
        map.set_wall(&[Point::new(tick % SIDE, 40)], tick < 50)?;
        crowd.step()?;
        let cells = crowd.members(|_, units| Vec::from_iter(units.map(|it| it.at.to_string())))?;
        println!("{}", cells.join(","));
        if tick % 50 == 3 {
            let saved = crowd.save()?;
            println!("{}", Vec::from_iter(saved.iter().map(u8::to_string)).join(","));
            crowd = map.load_crowd(&saved)?;
        }
    }
    Ok(())
}
