//! A model that is ready to run. Each thread keeps the last one that it loaded.
//!
//! Loading takes as long as ten runs, and a notebook or the studio asks for a model anew with each
//! question about a state.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gridwise_map::Result;

use crate::card::Card;
use crate::graph::Graph;

/// A larger model is not kept.
const MOST_BYTES: usize = 8 << 20;

thread_local! {
    static LAST: RefCell<Option<(Vec<u8>, Arc<Loaded>)>> = const { RefCell::new(None) };
}

pub(super) struct Loaded {
    pub(super) card: Card,
    /// Only one network has it at a time, so this is never waited for.
    graph: Mutex<Graph>,
}

impl Loaded {
    /// A model is tried out before it is used, unless it is known to be sound.
    pub(super) fn new(bytes: &[u8], is_sound: bool) -> Result<Arc<Self>> {
        let spare = LAST.with_borrow(|last| match last {
            Some((known, it)) if Arc::strong_count(it) == 1 && known == bytes => Some(it.clone()),
            _ => None,
        });
        if let Some(spare) = spare {
            return Ok(spare);
        }
        let mut graph = Graph::decode(bytes)?;
        let card = Card::read(|key| graph.metadata(key))?;
        if !is_sound {
            graph.try_out(&card)?;
        }
        let loaded = Arc::new(Self { card, graph: graph.into() });
        LAST.set((bytes.len() <= MOST_BYTES).then(|| (bytes.to_vec(), loaded.clone())));
        Ok(loaded)
    }

    pub(super) fn graph(&self) -> MutexGuard<'_, Graph> {
        self.graph.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
