//! From a bot's name to a bot in a seat, for whatever plays many games.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use crate::Entrant;

type Maker = Arc<dyn Fn() -> Entrant + Send + Sync>;

/// The bots that can be named: those added here, and all that [`Entrant::new`] knows.
#[derive(Clone, Default)]
#[must_use]
pub struct Roster(BTreeMap<String, Maker>);

impl Roster {
    /// A roster with nothing added.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a bot. `make` is called for each seat of each game.
    pub fn with(
        mut self,
        name: impl Into<String>,
        make: impl Fn() -> Entrant + Send + Sync + 'static,
    ) -> Self {
        self.0.insert(name.into(), Arc::new(make));
        self
    }

    /// A fresh bot of this name, for one seat of one game.
    pub fn entrant(&self, name: &str) -> Entrant {
        self.0.get(name).map_or_else(|| Entrant::new(name), |make| make())
    }

    /// An [`entrant`](Self::entrant) for each seat.
    pub fn entrants(&self, names: &[String]) -> Vec<Entrant> {
        names.iter().map(|name| self.entrant(name)).collect()
    }
}

impl fmt::Debug for Roster {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}
