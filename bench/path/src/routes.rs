//! Single routes, beside the peer. Every cost is compared with the peer's.
//!
//! Other queries run between two timed passes over a map's own, so that no pass finds its answers in
//! the cache.

use std::error::Error;

use cpu_time::ThreadTime;
use gridwise_bench::{Table, at_least, at_most, figure, geometric_mean};
use gridwise_grid::{AnyTopology, Hex, Square, Stagger, Wrap};
use gridwise_path::{PathMap, Query, Searcher, Unit};

use crate::level::{Ends, Level};
use crate::peer::Peer;
use crate::{median, once};

pub(crate) const TURN_COST: f64 = 2.0;
const SECONDS_PER_METHOD: f64 = 0.05;
const SECONDS_BETWEEN_PASSES: f64 = 0.005;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Moves {
    Four,
    Eight,
    /// Of a unit that covers two cells by two.
    Large,
    Hexagons,
    Wrapped,
    Turning,
}

impl Moves {
    pub(crate) fn wrap(self) -> Wrap {
        if self == Self::Wrapped { Wrap::XY } else { Wrap::NONE }
    }

    fn topology(self, level: &Level) -> AnyTopology {
        match self {
            Self::Four => Square::four(level.size).into(),
            Self::Hexagons => Hex::new(level.size, Stagger::OddRows).into(),
            _ => Square::eight(level.size).wrapped(self.wrap()).into(),
        }
    }

    fn unit(self) -> Unit<'static> {
        match self {
            Self::Large => Unit::new().size(2),
            Self::Turning => Unit::new().turn_cost(TURN_COST),
            _ => Unit::new(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Costs {
    Equal,
    Whole,
    /// The whole ones times 0.7.
    Fractional,
    /// Square roots near the whole ones, which are multiples of no one number.
    Irrational,
}

impl Costs {
    /// What the peer is given for each of the whole costs, which makes the cheapest 1.
    fn relative(self, whole: f64) -> f64 {
        if self == Self::Irrational { (whole * whole - whole + 1.0).sqrt() } else { whole }
    }
}

pub(crate) struct Case {
    pub(crate) name: &'static str,
    title: &'static str,
    moves: Moves,
    costs: Costs,
    /// The least speed-up without an index and, if one is tried, with it. 0 is none.
    targets: &'static [f64],
}

pub(crate) const CASES: [Case; 9] = [
    Case::new(
        "eight",
        "Eight neighbours, equal costs",
        Moves::Eight,
        Costs::Equal,
        &[100.0, 400.0],
    ),
    Case::new("four", "Four neighbours, equal costs", Moves::Four, Costs::Equal, &[0.0, 0.0]),
    Case::new("weighted", "Weighted terrain", Moves::Eight, Costs::Whole, &[5.0, 100.0]),
    Case::new("fractional", "Fractional costs", Moves::Eight, Costs::Fractional, &[5.0, 100.0]),
    Case::new("irrational", "Irrational costs", Moves::Eight, Costs::Irrational, &[5.0, 100.0]),
    Case::new("large", "Weighted, a 2x2 unit", Moves::Large, Costs::Whole, &[5.0]),
    Case::new("hexagons", "Weighted hexagons", Moves::Hexagons, Costs::Whole, &[3.0]),
    Case::new("wrapped", "Weighted and wrapped", Moves::Wrapped, Costs::Whole, &[3.0]),
    Case::new("turns", "Weighted, with a turn cost", Moves::Turning, Costs::Whole, &[3.0]),
];

/// The least speed-ups of a new searcher's first queries, as waypoints, on equal costs.
const FIRST_TARGETS: [f64; 2] = [100.0, 500.0];

#[derive(Default)]
struct Measured {
    peer_micros: f64,
    /// Times the peer, or else microseconds, without an index and with one, with every cell listed.
    listed: [f64; 2],
    /// The same for the waypoints alone, in the first pass of a new searcher over a new map.
    first: [f64; 2],
    /// To make the map and warm it up.
    build_seconds: f64,
    prepare_seconds: f64,
    megabytes: f64,
}

impl Case {
    const fn new(
        name: &'static str,
        title: &'static str,
        moves: Moves,
        costs: Costs,
        targets: &'static [f64],
    ) -> Self {
        Self { name, title, moves, costs, targets }
    }

    /// The peer takes up to a second for one query over weighted terrain.
    pub(crate) fn usual_queries(&self) -> usize {
        if self.costs == Costs::Equal { 100 } else { 10 }
    }

    pub(crate) fn run(
        &self,
        levels: &[Level],
        queries: usize,
        is_alone: bool,
    ) -> Result<(), Box<dyn Error>> {
        let unprepared = if is_alone { "µs" } else { "times" };
        let heading = [
            "map",
            "peer µs",
            unprepared,
            "prepared",
            "first",
            "prepared",
            "build ms",
            "prepare s",
            "index MB",
        ];
        let table = Table::new(self.title, &heading);
        let row = |name: &str, figures: &[f64]| {
            let cell = |&number: &f64| if number > 0.0 { figure(number) } else { String::new() };
            table.row(
                &[name.to_owned()].into_iter().chain(figures.iter().map(cell)).collect::<Vec<_>>(),
            );
        };
        let (mut all, mut most_seconds, mut most_megabytes) = (Vec::new(), 0.0_f64, 0.0_f64);
        for level in levels {
            let Some(it) = self.measure(level, queries, is_alone)? else { continue };
            let [plain, prepared] = it.listed;
            row(
                &level.name,
                &[
                    it.peer_micros,
                    plain,
                    prepared,
                    it.first[0],
                    it.first[1],
                    it.build_seconds * 1e3,
                    it.prepare_seconds,
                    it.megabytes,
                ],
            );
            if level.size.area() <= 512 * 512 {
                most_seconds = most_seconds.max(it.prepare_seconds);
                most_megabytes = most_megabytes.max(it.megabytes);
            }
            all.push(it);
        }
        let mean = |of: &dyn Fn(&Measured) -> f64| geometric_mean(all.iter().map(of));
        let listed = [0, 1].map(|column| mean(&|it| it.listed[column]));
        let first = [0, 1].map(|column| mean(&|it| it.first[column]));
        row(
            "geometric mean",
            &[mean(&|it| it.peer_micros), listed[0], listed[1], first[0], first[1]],
        );
        println!();
        if is_alone {
            return Ok(());
        }
        for (column, &target) in
            self.targets.iter().enumerate().filter(|(_, target)| **target > 0.0)
        {
            let name = ["unprepared", "prepared"][column];
            at_least(&format!("times the peer, {name}"), listed[column], target);
            if self.costs == Costs::Equal {
                at_least(
                    &format!("a new searcher's waypoints, {name}"),
                    first[column],
                    FIRST_TARGETS[column],
                );
            }
        }
        if self.targets.len() > 1 {
            at_most("most seconds to prepare 512x512 cells", most_seconds, 2.0);
            at_most("most MB for 512x512 cells", most_megabytes, 100.0);
        }
        Ok(())
    }

    /// Nothing is measured on a map where the unit has too few routes.
    fn measure(
        &self,
        level: &Level,
        count: usize,
        is_alone: bool,
    ) -> Result<Option<Measured>, Box<dyn Error>> {
        let mut costs =
            if self.costs == Costs::Equal { level.costs.clone() } else { level.rough_costs() };
        let peer = Peer::new(level.size, &costs, |cost| self.costs.relative(cost), self.moves);
        let scale = if self.costs == Costs::Fractional { 0.7 } else { 1.0 };
        for cost in costs.iter_mut().filter(|cost| cost.is_finite()) {
            *cost = scale * self.costs.relative(*cost);
        }
        let unit = self.moves.unit();
        let build = || {
            let map = PathMap::from_array(self.moves.topology(level), &costs)?;
            map.warm_up(&unit).map(|()| map)
        };
        let map = build()?;

        // From each of some evenly spaced queries on, the first of a few that has a route.
        let mut searcher = Searcher::new();
        let mut has_route = |&&(start, goal): &&Ends| match self.moves {
            Moves::Large | Moves::Hexagons => {
                let route = searcher.find(&map, &Query::new(start, goal).unit(&unit));
                route.is_ok_and(|route| route.cost().is_some())
            }
            _ => map.cost(start).and(map.cost(goal)).is_some(),
        };
        let firsts = (0..count).map(|query| (2 * query + 1) * level.queries.len() / (2 * count));
        let ends =
            firsts.filter_map(|first| level.queries[first..].iter().take(8).find(&mut has_route));
        let ends: Vec<_> = ends.copied().collect();
        if 2 * ends.len() < count {
            return Ok(None);
        }
        let (truth, peer_seconds) = once(|| {
            let asked = ends.iter().filter(|_| !is_alone);
            asked.map(|&(start, goal)| Some(peer.cost(start, goal)? * scale)).collect::<Vec<_>>()
        });
        let micros = |seconds: f64| seconds * 1e6 / ends.len() as f64;
        let score = |seconds| if is_alone { micros(seconds) } else { peer_seconds / seconds };
        let peer_micros = if is_alone { 0.0 } else { micros(peer_seconds) };
        let trial = Trial { level, unit: &unit, ends: &ends, truth };
        // As in `path scen`, the first queries come straight after the map is made.
        let (map, build_seconds) = once(build);
        let (mut map, mut measured) =
            (map?, Measured { peer_micros, build_seconds, ..Measured::default() });
        for column in 0..self.targets.len() {
            if column == 1 {
                measured.prepare_seconds = once(|| map.prepare()).1;
                measured.megabytes = map.index_bytes().unwrap_or(0) as f64 / 1e6;
            }
            if self.costs == Costs::Equal {
                let (mut searcher, seconds) = once(Searcher::new);
                measured.first[column] = score(seconds + trial.pass(&map, &mut searcher, true));
            }
            measured.listed[column] = score(trial.time(&map, &mut searcher));
        }
        Ok(Some(measured))
    }
}

struct Trial<'a> {
    level: &'a Level,
    unit: &'a Unit<'static>,
    ends: &'a [Ends],
    truth: Vec<Option<f64>>,
}

impl Trial<'_> {
    fn cost(
        &self,
        map: &PathMap,
        searcher: &mut Searcher,
        (start, goal): Ends,
        is_brief: bool,
    ) -> Option<f64> {
        let query = Query::new(start, goal).unit(self.unit).waypoints_only(is_brief);
        searcher.find(map, &query).ok()?.cost()
    }

    /// The seconds that all the queries take, after checking their costs.
    fn pass(&self, map: &PathMap, searcher: &mut Searcher, is_brief: bool) -> f64 {
        let (costs, seconds) = once(|| {
            self.ends
                .iter()
                .map(|&ends| self.cost(map, searcher, ends, is_brief))
                .collect::<Vec<_>>()
        });
        for (cost, truth) in costs.into_iter().zip(&self.truth) {
            let agrees = cost.zip(*truth).is_some_and(|(cost, truth)| (cost - truth).abs() < 1e-6);
            assert!(agrees, "{}: {cost:?}, where the peer has {truth:?}", self.level.name);
        }
        seconds
    }

    /// The median of some passes.
    fn time(&self, map: &PathMap, searcher: &mut Searcher) -> f64 {
        let (start, mut times) = (ThreadTime::now(), Vec::new());
        // A prime stride visits the scenario's short and long queries alike.
        let mut others = self.level.queries.iter().cycle().step_by(7919);
        while times.is_empty() || start.elapsed().as_secs_f64() < SECONDS_PER_METHOD {
            let pause = ThreadTime::now();
            while pause.elapsed().as_secs_f64() < SECONDS_BETWEEN_PASSES {
                others.by_ref().take(2).for_each(|&ends| _ = self.cost(map, searcher, ends, false));
            }
            times.push(self.pass(map, searcher, false));
        }
        median(times)
    }
}
