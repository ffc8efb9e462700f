//! What a running game does between its routes, on weighted terrain: towers that are built and sold,
//! walls that are pulled down, and fields of view.

use std::error::Error;

use gridwise_bench::{Table, at_least, figure, geometric_mean};
use gridwise_grid::{Cell, Rng, Square};
use gridwise_path::{FieldQuery, PathMap, Query, Searcher, View, ViewQuery};

use crate::level::Level;
use crate::{median, once};

const TOWERS: usize = 15;
const VIEWS: usize = 200;

/// Each time is the median over the towers, and counts the edit itself.
pub(crate) fn run(levels: &[Level]) -> Result<(), Box<dyn Error>> {
    let heading = [
        "map",
        "field µs",
        "refresh µs",
        "times",
        "cut µs",
        "prepare ms",
        "index µs",
        "dig µs",
        "view 10",
        "view 40",
    ];
    let (table, mut all) = (Table::new("A map that changes", &heading), Vec::new());
    let row = |name: &str, figures: [f64; 9]| {
        table.row(&[name.to_owned()].into_iter().chain(figures.map(figure)).collect::<Vec<_>>());
    };
    for level in levels.iter().filter(|level| level.size.area() <= 512 * 512) {
        all.push(measure(level)?);
        row(&level.name, all[all.len() - 1]);
    }
    let means = std::array::from_fn(|column| geometric_mean(all.iter().map(|row| row[column])));
    row("geometric mean", means);
    println!();
    at_least("a field after one edit, over computing it again", means[2], 100.0);
    Ok(())
}

fn measure(level: &Level) -> Result<[f64; 9], Box<dyn Error>> {
    let mut map = PathMap::from_costs(Square::eight(level.size), level.rough_costs())?;
    let (start, goal) = level.queries[level.queries.len() / 2];
    let (flow, route) = (FieldQuery::toward([goal]), Query::new(start, goal));
    let (mut field, mut searcher, mut rng) = (map.field(&flow)?, Searcher::new(), Rng::new(1));
    let towers: Vec<_> = (0..TOWERS).filter_map(|_| rng.choose(field.cells()).copied()).collect();
    let (walls, open): (Vec<_>, Vec<_>) =
        (0..level.size.area()).map(Cell::new).partition(|&cell| map.cost(cell).is_none());
    let eyes: Vec<_> = (0..VIEWS).map(|eye| open[eye * open.len() / VIEWS]).collect();

    let mut view = View::default();
    let [near, far] = [10.0, 40.0].map(|radius| {
        let mut look = || {
            eyes.iter().try_for_each(|&eye| view.update(&map, &ViewQuery::new(eye).radius(radius)))
        };
        median((0..5).map(|_| once(&mut look).1).collect()) * 1e6 / VIEWS as f64
    });

    let afresh = median((0..5).map(|_| once(|| field.update(&map, &flow)).1).collect());
    let (mut cuts, mut refreshes, mut repairs) = (Vec::new(), Vec::new(), Vec::new());
    for &tower in &towers {
        cuts.push(once(|| searcher.would_cut(&map, [tower], &route)).1);
        for wall in [true, false] {
            let (result, seconds) =
                once(|| map.set_wall(tower, wall).and_then(|()| field.refresh(&map, &flow)));
            result?;
            refreshes.push(seconds);
        }
    }
    let prepare = once(|| map.prepare()).1;
    let stay = Query::new(start, start);
    let borders_ground = |&&wall: &&Cell| field.cost(Cell::new(wall.index() + 1)).is_some();
    let doors: Vec<_> = walls[..walls.len() - 1].iter().filter(borders_ground).copied().collect();
    let mut repair = |cell, wall| {
        let (result, seconds) =
            once(|| map.set_wall(cell, wall).and_then(|()| searcher.find(&map, &stay).map(drop)));
        result.map(|()| seconds)
    };
    for &tower in &towers {
        repairs.extend([repair(tower, true)?, repair(tower, false)?]);
    }
    let digs = (0..TOWERS).map(|dig| repair(doors[dig * doors.len() / TOWERS], false));
    let digs = digs.collect::<Result<Vec<_>, _>>()?;
    let [refresh, cut, repair, dig] =
        [refreshes, cuts, repairs, digs].map(|times| median(times) * 1e6);
    Ok([afresh * 1e6, refresh, afresh * 1e6 / refresh, cut, prepare * 1e3, repair, dig, near, far])
}
