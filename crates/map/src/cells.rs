//! A map's indices into its legend.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, OnceLock};

use serde::Serialize;

/// Copies of a map share these, and how often each occurs, which terrain and marks ask many times.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub(crate) struct Cells(Arc<Counted>);

#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
struct Counted {
    indices: Vec<u32>,
    #[serde(skip)]
    counts: OnceLock<Vec<usize>>,
}

impl Cells {
    pub(crate) fn new(indices: Vec<u32>) -> Self {
        Self(Arc::new(Counted { indices, counts: OnceLock::new() }))
    }

    /// How often each index occurs, in a legend of so many `entries`.
    pub(crate) fn counts(&self, entries: usize) -> Vec<usize> {
        let count = || {
            let mut counts = vec![0; entries];
            self.iter().for_each(|&index| counts[index as usize] += 1);
            counts
        };
        let mut counts = self.0.counts.get_or_init(count).clone();
        counts.resize(entries, 0);
        counts
    }
}

impl Deref for Cells {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        &self.0.indices
    }
}

impl DerefMut for Cells {
    fn deref_mut(&mut self) -> &mut [u32] {
        let own = Arc::make_mut(&mut self.0);
        own.counts.take();
        &mut own.indices
    }
}
