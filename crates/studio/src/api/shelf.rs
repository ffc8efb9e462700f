//! The last few of something that is too large to send with each request.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use crate::work::locked;

const ROOM: usize = 4;

/// Things by their names, the newest first.
pub(super) struct Shelf<T>(Mutex<VecDeque<(String, Arc<T>)>>);

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Shelf<T> {
    pub(super) fn put(&self, name: String, thing: Arc<T>) {
        let mut things = locked(&self.0);
        things.retain(|(known, _)| *known != name);
        things.push_front((name, thing));
        things.truncate(ROOM);
    }

    pub(super) fn get(&self, name: &str) -> Option<Arc<T>> {
        locked(&self.0).iter().find(|(known, _)| known == name).map(|(_, thing)| thing.clone())
    }
}
