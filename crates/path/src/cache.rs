use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

/// A value that edits leave stale, and that its next reader brings up to date in place.
#[derive(Debug, Default)]
pub(crate) struct Cache<T> {
    fresh: OnceLock<T>,
    stale: Mutex<T>,
}

impl<T: Default> Cache<T> {
    /// The value, after `update` if it was stale.
    #[inline]
    pub(crate) fn get(&self, update: impl FnOnce(&mut T)) -> &T {
        if let Some(value) = self.fresh.get() {
            return value;
        }
        let mut stale = lock(&self.stale);
        self.fresh.get_or_init(|| {
            update(&mut stale);
            std::mem::take(&mut *stale)
        })
    }

    pub(crate) fn is_fresh(&self) -> bool {
        self.fresh.get().is_some()
    }

    /// The value, which counts as stale from now on.
    pub(crate) fn get_mut(&mut self) -> &mut T {
        let stale = self.stale.get_mut().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = self.fresh.take() {
            *stale = value;
        }
        stale
    }
}

impl<T: Clone> Clone for Cache<T> {
    fn clone(&self) -> Self {
        // While the lock is held, no reader can be moving the value from one place to the other.
        let stale = lock(&self.stale);
        Self { fresh: self.fresh.clone(), stale: Mutex::new(stale.clone()) }
    }
}

/// No caller's code runs under our locks, so a panic elsewhere leaves their values whole.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
