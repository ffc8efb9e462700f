//! Running the queries of a scenario, and comparing their lengths.

use std::time::Instant;

use gridwise_grid::{Budget, Cancel, Wrap, parallel};
use gridwise_path::{Method, Query, Searcher};

use super::{Scenario, Trial};
use crate::{Error, Map, Result, Terrain};

/// How a scenario went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trials {
    /// The queries that were run.
    pub queries: usize,
    /// Those that were not, because an end is blocked.
    pub skipped: usize,
    /// The queries whose routes have another length, each with the cost that was found.
    pub mismatches: Vec<(Trial, Option<f64>)>,
    /// The time to build the map and any index.
    pub prepare_seconds: f64,
    /// The time to find every route's waypoints.
    pub search_seconds: f64,
    /// The method that answered.
    pub method: Method,
    /// The size of the index, or 0 without one.
    pub index_bytes: usize,
}

impl Scenario {
    /// Runs the queries on `map`. [`Method::Auto`] prepares an index if that looks quicker in all.
    pub fn run(
        &self,
        map: &Map,
        terrain: &Terrain,
        method: Method,
        threads: usize,
        cancel: &Cancel,
    ) -> Result<Trials> {
        let (start, budget) = (Instant::now(), Budget::new().cancel(cancel));
        let mut ground = map.path_map(terrain, Wrap::NONE)?;
        let has_open_ends =
            |trial: &&Trial| ground.cost(trial.start).and(ground.cost(trial.goal)).is_some();
        let trials: Vec<_> = self.trials().iter().filter(has_open_ends).collect();
        let query = |trial: &&Trial| {
            let query = Query::new(trial.start, trial.goal).method(method);
            query.waypoints_only(true).budget(budget.clone())
        };
        let queries: Vec<_> = trials.iter().map(query).collect();
        if method == Method::Index || method == Method::Auto && ground.is_worth_preparing(&queries)
        {
            ground.prepare_within(&budget).map_err(Error::new)?;
        }

        let prepared = Instant::now();
        let answers = parallel::map(threads, queries.len(), Searcher::new, |searcher, item| {
            searcher.find(&ground, &queries[item]).map(|route| (route.cost(), route.method()))
        });
        let search_seconds = prepared.elapsed().as_secs_f64();
        budget.meter().check().map_err(Error::new)?;

        let answers = answers.into_iter().collect::<Result<Vec<_>, _>>()?;
        let compared = trials.iter().zip(&answers).map(|(&&trial, &(cost, _))| (trial, cost));
        Ok(Trials {
            queries: trials.len(),
            skipped: self.trials().len() - trials.len(),
            mismatches: compared.filter(|(trial, cost)| !trial.accepts(*cost)).collect(),
            prepare_seconds: (prepared - start).as_secs_f64(),
            search_seconds,
            method: answers.first().map_or(method, |&(_, method)| method),
            index_bytes: ground.index_bytes().unwrap_or(0),
        })
    }
}
