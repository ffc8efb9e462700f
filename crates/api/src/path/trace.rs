//! A search, step by step, for a page to replay.

use gridwise_path::Search;
use serde::Serialize;

use super::{Find, Found, Ground};
use crate::{Context, Result};

/// Listing the open cells looks at every cell. A trace does so at most this many times in all.
const MOST_LOOKS: usize = 4_000_000;

/// For each cell, the step at which the search opened and closed it, from 1, or 0 if it never did.
#[derive(Clone, Debug, Serialize)]
pub struct Trace {
    steps: u32,
    opened: Vec<u32>,
    closed: Vec<u32>,
}

impl Find {
    /// Runs the search that gave `found` again, a node at a time. On a large map the open cells are
    /// listed only now and then, so a cell may be seen to open late.
    pub fn trace(&self, found: &Found, ground: &Ground, context: &Context) -> Result<Trace> {
        let count = ground.cell_count();
        let stride = (found.expanded as usize).div_ceil((MOST_LOOKS / count).max(1)).max(1) as u32;
        let mut trace = Trace { steps: 0, opened: vec![0; count], closed: vec![0; count] };
        let mut search = Search::new(self.question(ground, context)?.query());
        loop {
            let is_over = search.advance(&ground.paths, 1)?.is_some();
            let mut seen = Vec::new();
            if let Some(cell) = search.current().filter(|cell| trace.closed[cell.index()] == 0) {
                trace.steps += 1;
                trace.closed[cell.index()] = trace.steps;
                seen.push(cell);
            }
            if is_over || !seen.is_empty() && trace.steps.is_multiple_of(stride) {
                seen.extend(search.open_cells());
            }
            for cell in seen {
                if trace.opened[cell.index()] == 0 {
                    trace.opened[cell.index()] = trace.steps;
                }
            }
            if is_over {
                return Ok(trace);
            }
            context.host.progress(trace.steps.into(), found.expanded, "nodes");
        }
    }
}
