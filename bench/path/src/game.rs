//! What a running game does between its routes, on weighted terrain: towers that are built and sold,
//! and fields of view.

use std::error::Error;

use gridwise_bench::{Table, at_least, figure, geometric_mean};
use gridwise_grid::{Cell, Rng, Square};
use gridwise_path::{FieldQuery, PathMap, Query, Searcher, View, ViewQuery};

use crate::level::Level;
use crate::{median, once};

const TOWERS: usize = 15;
const VIEWS: usize = 300;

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
        "view 10",
        "view 40",
    ];
    let (table, mut all) = (Table::new("A map that changes", &heading), Vec::new());
    let row = |name: &str, figures: [f64; 8]| {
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

fn measure(level: &Level) -> Result<[f64; 8], Box<dyn Error>> {
    let mut map = PathMap::from_costs(Square::eight(level.size), level.rough_costs())?;
    let (start, goal) = level.queries[level.queries.len() / 2];
    let (flow, route) = (FieldQuery::toward([goal]), Query::new(start, goal));
    let (mut field, mut searcher, mut rng) = (map.field(&flow)?, Searcher::new(), Rng::new(1));
    let open = field.cells().to_vec();
    let mut some = |count| (0..count).map(|_| open[rng.index(open.len())]).collect::<Vec<Cell>>();
    let (towers, eyes) = (some(TOWERS), some(VIEWS));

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
    for (&tower, wall) in towers.iter().flat_map(|tower| [(tower, true), (tower, false)]) {
        let (result, seconds) =
            once(|| map.set_wall(tower, wall).and_then(|()| searcher.find(&map, &stay).map(drop)));
        result?;
        repairs.push(seconds);
    }
    let mut view = View::default();
    let [near, far] = [10.0, 40.0].map(|radius| {
        let look = || {
            eyes.iter().try_for_each(|&eye| view.update(&map, &ViewQuery::new(eye).radius(radius)))
        };
        once(look).1 * 1e6 / VIEWS as f64
    });
    let [refresh, cut, repair] = [refreshes, cuts, repairs].map(|times| median(times) * 1e6);
    Ok([afresh * 1e6, refresh, afresh * 1e6 / refresh, cut, prepare * 1e3, repair, near, far])
}
