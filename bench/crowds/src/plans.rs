//! Whole plans: how soon there is one, and how good it is after a second.

use cpu_time::ThreadTime;
use gridwise_bench::{Table, at_least, at_most, figure, geometric_mean};
use gridwise_grid::{Budget, Cancel};
use gridwise_path::{Plan, PlanQuery};

use crate::instance::Instance;
use crate::{Result, timed};

const SEEDS: u64 = 5;

pub(crate) struct Case {
    pub(crate) map: &'static str,
    units: usize,
    /// The median milliseconds of lacam0's first plan.
    lacam0: f64,
    /// The most that a plan may cost after a second, over its lower bound.
    target: f64,
}

pub(crate) const CASES: [Case; 8] = [
    Case { map: "random-32-32-20", units: 400, lacam0: 18.0, target: 1.746 },
    Case { map: "maze-32-32-4", units: 300, lacam0: 180.0, target: 2.202 },
    Case { map: "empty-48-48", units: 1000, lacam0: 81.0, target: 1.302 },
    Case { map: "room-64-64-8", units: 1000, lacam0: 280.0, target: 4.554 },
    Case { map: "warehouse-20-40-10-2-2", units: 1000, lacam0: 1172.0, target: 1.0032 },
    Case { map: "ost003d", units: 1000, lacam0: 470.0, target: 1.098 },
    Case { map: "den520d", units: 1000, lacam0: 774.0, target: 1.0128 },
    Case { map: "Paris_1_256", units: 1000, lacam0: 1574.0, target: 1.0068 },
];

impl Case {
    /// The best plan within so much processor time, its cost over its lower bound, and its
    /// milliseconds. With no time it is the first.
    fn solve(&self, seed: u64, seconds: Option<f64>) -> Result<(Plan, f64, f64)> {
        let instance = Instance::load(self.map, "random-1", self.units)?;
        let (map, cancel) = (instance.map()?, Cancel::new());
        let query = PlanQuery::new(instance.ends).seed(seed).budget(Budget::new().cancel(&cancel));
        let query = query.improve_until(if seconds.is_some() { u64::MAX } else { 0 });
        let start = ThreadTime::now();
        let mut watch = |_| {
            if seconds.is_some_and(|limit| start.elapsed().as_secs_f64() >= limit) {
                cancel.cancel();
            }
        };
        let (plan, time) = timed(|| map.plan_observed(&query, &mut watch));
        let plan = plan?;
        if let Some(fault) = map.check_plan(&plan.paths, &[])? {
            return Err(format!("{}: {fault}", self.map).into());
        }
        let ratio = plan.cost().ok_or("there is no plan")? as f64 / plan.lower_bound as f64;
        Ok((plan, ratio, time))
    }
}

/// Each figure is the median over some seeds, and counts the distances too.
pub(crate) fn first(cases: &[&Case]) -> Result {
    let table =
        Table::new("The first plan", &["map", "units", "ratio", "ms", "lacam0 ms", "times"]);
    let mut all = Vec::new();
    for case in cases {
        let solve = |seed| case.solve(seed, None);
        let mut runs = (0..SEEDS).map(solve).collect::<Result<Vec<_>>>()?;
        runs.sort_by(|a, b| a.2.total_cmp(&b.2));
        let (_, ratio, time) = runs[runs.len() / 2];
        all.push(case.lacam0 / time);
        let figures = [case.units as f64, ratio, time, case.lacam0, case.lacam0 / time].map(figure);
        table.row(&[&[case.map.to_owned()], &figures[..]].concat());
    }
    println!();
    at_least("a first plan, in times lacam0's speed", geometric_mean(all), 8.0);
    Ok(())
}

pub(crate) fn better(cases: &[&Case]) -> Result {
    let heading = ["map", "ratio", "target", "work", "processor ms"];
    let (table, mut worst) = (Table::new("The plan after one second", &heading), 0.0);
    for case in cases {
        let (plan, ratio, time) = case.solve(0, Some(1.0))?;
        worst = f64::max(worst, (ratio - 1.0) / (case.target - 1.0));
        let [ratio, target] = [ratio, case.target].map(|ratio| format!("{ratio:.4}"));
        table.row(&[case.map.into(), ratio, target, plan.work.to_string(), figure(time)]);
    }
    println!();
    at_most("the largest share of the excess that a target allows", worst, 1.0);
    Ok(())
}
