//! Gridwise beside the `pathfinding` crate's A*, on the Moving AI maps, on one thread.
//!
//! `cargo run --release -p bench-path -- [eight] [four] [weighted] [PART OF A MAP'S NAME]...`
//!
//! Every cost is compared with the peer's. Times are the thread's processor time, so that other
//! programs disturb them less. Other queries run between two timed passes over a map's 100, so
//! that no pass finds its answers in the cache.

mod peer;

use std::error::Error;
use std::path::Path;

use cpu_time::ThreadTime;
use gridwise_bench::{Table, at_least, at_most, figure, geometric_mean};
use gridwise_formats::path::Scenario;
use gridwise_formats::{Map, MapFile, TerrainRules};
use gridwise_grid::{Point, Rng, Size, Square};
use gridwise_path::{Diagonal, Method, PathMap, Query, Searcher};
use peer::Peer;

const QUERIES: usize = 100;
const SECONDS_PER_METHOD: f64 = 0.15;
const SECONDS_BETWEEN_PASSES: f64 = 0.01;

struct Case {
    name: &'static str,
    title: &'static str,
    rule: Diagonal,
    weighted: bool,
    /// The least speed-ups, without an index and with one.
    targets: Option<[f64; 2]>,
}

const CASES: [Case; 3] = [
    Case {
        name: "eight",
        title: "Eight neighbours, equal costs",
        rule: Diagonal::NoWalls,
        weighted: false,
        targets: Some([100.0, 500.0]),
    },
    Case {
        name: "four",
        title: "Four neighbours, equal costs",
        rule: Diagonal::Never,
        weighted: false,
        targets: None,
    },
    Case {
        name: "weighted",
        title: "Eight neighbours, weighted terrain",
        rule: Diagonal::NoWalls,
        weighted: true,
        targets: Some([2.5, 15.0]),
    },
];

struct Level {
    name: String,
    size: Size,
    costs: Vec<f64>,
    /// Evenly spaced among `all`.
    ends: Vec<(Point, Point)>,
    all: Vec<(Point, Point)>,
}

struct Measured {
    /// Microseconds a query: the peer; unprepared; prepared; and those two with every cell listed.
    micros: [f64; 5],
    build_seconds: f64,
    prepare_seconds: f64,
    megabytes: f64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let is_case = |word: &String| CASES.iter().any(|case| case.name == word);
    let (cases, names): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(is_case);
    let folder = gridwise_testkit::data("movingai").ok_or("the Moving AI maps are missing")?;
    let files = gridwise_testkit::files(&folder, "scen");
    let mut levels = files.iter().map(|file| Level::load(file)).collect::<Result<Vec<_>, _>>()?;
    levels.retain(|level| match names.is_empty() {
        true => level.name != "arena",
        false => names.iter().any(|name| level.name.contains(name)),
    });
    for case in
        CASES.iter().filter(|case| cases.is_empty() || cases.iter().any(|name| name == case.name))
    {
        case.run(&levels)?;
    }
    Ok(())
}

impl Case {
    fn run(&self, levels: &[Level]) -> Result<(), Box<dyn Error>> {
        let heading = [
            "map",
            "peer µs",
            "plain µs",
            "times",
            "index µs",
            "times",
            "build ms",
            "prepare s",
            "index MB",
        ];
        let table = Table::new(self.title, &heading);
        let row = |name: &str, [peer, plain, index, ..]: [f64; 5], rest: &[f64]| {
            let figures = [peer, plain, peer / plain, index, peer / index]
                .into_iter()
                .chain(rest.iter().copied());
            table
                .row(&[name.to_owned()].into_iter().chain(figures.map(figure)).collect::<Vec<_>>());
        };
        let mut all = Vec::new();
        for level in levels {
            let measured = self.measure(level)?;
            row(
                &level.name,
                measured.micros,
                &[measured.build_seconds * 1e3, measured.prepare_seconds, measured.megabytes],
            );
            all.push(measured);
        }
        let means = std::array::from_fn(|column| {
            geometric_mean(all.iter().map(|measured| measured.micros[column]))
        });
        let [peer, plain, index, plain_cells, index_cells] = means;
        row("geometric mean", means, &[]);
        if !self.weighted {
            row("with every cell listed", [peer, plain_cells, index_cells, 0.0, 0.0], &[]);
        }
        println!();
        if let Some([unprepared, prepared]) = self.targets {
            at_least("times the peer, unprepared", peer / plain, unprepared);
            at_least("times the peer, prepared", peer / index, prepared);
        }
        let per_area = |of: fn(&Measured) -> f64| {
            let scaled = levels.iter().zip(&all).map(|(level, measured)| {
                of(measured) / f64::max(1.0, level.size.area() as f64 / 512.0 / 512.0)
            });
            scaled.fold(0.0, f64::max)
        };
        at_most(
            "most seconds to prepare 512x512 cells",
            per_area(|measured| measured.prepare_seconds),
            2.0,
        );
        at_most("most MB for 512x512 cells", per_area(|measured| measured.megabytes), 25.0);
        Ok(())
    }

    fn measure(&self, level: &Level) -> Result<Measured, Box<dyn Error>> {
        let costs = if self.weighted { level.rough_costs() } else { level.costs.clone() };
        let peer = Peer::new(level.size, &costs, self.rule != Diagonal::Never);
        let (truth, peer_seconds) = once(|| {
            level.ends.iter().map(|&(start, goal)| peer.cost(start, goal)).collect::<Vec<_>>()
        });

        let squares = if self.rule == Diagonal::Never {
            Square::four(level.size)
        } else {
            Square::eight(level.size)
        };
        // The first query also finds the regions.
        let (map, build_seconds) = once(|| {
            let map = PathMap::from_costs(squares, costs)?;
            map.find_path(level.ends[0].0, level.ends[0].0).map(|_| map)
        });
        let mut map = map?;
        // Listing the cells is lost in the time of a search over weighted terrain.
        let time = |map: &PathMap, method| {
            let brief = level.time(map, method, true, &truth);
            [brief, if self.weighted { brief } else { level.time(map, method, false, &truth) }]
        };
        let [plain, plain_cells] = time(&map, Method::Auto);
        let ((), prepare_seconds) = once(|| map.prepare());
        let [index, index_cells] = time(&map, Method::Index);
        let micros = [peer_seconds, plain, index, plain_cells, index_cells]
            .map(|seconds| seconds * 1e6 / QUERIES as f64);
        Ok(Measured {
            micros,
            build_seconds,
            prepare_seconds,
            megabytes: map.index_bytes().unwrap_or(0) as f64 / 1e6,
        })
    }
}

impl Level {
    fn load(path: &Path) -> gridwise_formats::Result<Self> {
        let scenario = Scenario::load(path)?;
        let path = scenario.find_map(path)?;
        let map = Map::load(&path)?;
        let (size, costs) = (map.size().layer(), TerrainRules::new().apply(&map)?.costs(&map));
        let is_open = |point| size.cell(point).is_some_and(|cell| costs[cell.index()].is_finite());
        let ends = scenario.trials().iter().map(|trial| (trial.start, trial.goal));
        let all: Vec<_> = ends.filter(|&(start, goal)| is_open(start) && is_open(goal)).collect();
        let ends = (0..QUERIES).map(|query| all[query * all.len() / QUERIES]).collect();
        Ok(Self {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
            size,
            costs,
            ends,
            all,
        })
    }

    /// The same walls, on patches of 8 by 8 cells that cost from 1 to 9.
    fn rough_costs(&self) -> Vec<f64> {
        let patch = |point: Point| {
            1.0 + Rng::for_item((point.x / 8) as u64, (point.y / 8) as u64).below(9) as f64
        };
        self.size.points().zip(&self.costs).map(|(point, cost)| cost * patch(point)).collect()
    }

    /// The seconds that all queries take, after checking their costs.
    fn time(
        &self,
        map: &PathMap,
        method: Method,
        waypoints_only: bool,
        truth: &[Option<f64>],
    ) -> f64 {
        let mut searcher = Searcher::new();
        let mut cost = |&(start, goal): &(Point, Point)| {
            let query = Query::new(start, goal).method(method).waypoints_only(waypoints_only);
            searcher.find(map, &query).ok().and_then(|route| route.cost())
        };
        let (start, mut times) = (ThreadTime::now(), Vec::new());
        // A prime stride visits the scenario's short and long queries alike.
        let mut others = self.all.iter().cycle().step_by(7919);
        while times.is_empty() || start.elapsed().as_secs_f64() < SECONDS_PER_METHOD {
            let pause = ThreadTime::now();
            while pause.elapsed().as_secs_f64() < SECONDS_BETWEEN_PASSES {
                others.by_ref().take(4).for_each(|ends| _ = cost(ends));
            }
            let (costs, seconds) = once(|| self.ends.iter().map(&mut cost).collect::<Vec<_>>());
            let agrees = |(cost, truth): (&Option<f64>, &Option<f64>)| {
                cost.zip(*truth).is_some_and(|(cost, truth)| (cost - truth).abs() < 1e-6)
            };
            assert!(
                costs.iter().zip(truth).all(agrees),
                "{}: {method} differs from the peer",
                self.name
            );
            times.push(seconds);
        }
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    }
}

/// The result of `work`, and the seconds of processor time that it took.
fn once<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ThreadTime::now();
    (work(), start.elapsed().as_secs_f64())
}
