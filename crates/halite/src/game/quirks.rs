/// The ways in which the official engine once differed from its last version. They matter only for
/// checking the replays of the contest's ladder. The default is the last version.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Quirks {
    /// A player without ships needed more than the price of one to stay in the game.
    pub(crate) needs_spare_halite: bool,
    /// The game ended as soon as the map was empty, even with cargo on its way.
    pub(crate) empty_map_ends: bool,
    /// A spawn onto an occupied shipyard sank the ship there, but made none and used no id.
    pub(crate) blocked_spawn_is_lost: bool,
    /// A player was not counted as alive on the turn in which it went bankrupt.
    pub(crate) bankruptcy_is_backdated: bool,
    /// Six of the statistics were not yet kept.
    pub(crate) fewer_statistics: bool,
    /// The search for bankrupt players stopped once it had passed two that could play.
    pub(crate) hasty_end_test: bool,
    /// A game that ended early made its last record under the last turn's number, not the next.
    pub(crate) early_end_is_short: bool,
}

impl Quirks {
    /// The quirks of a version such as `1.0.2.3.ge291`. An unreadable one counts as the last.
    pub(crate) fn of(version: &str) -> Self {
        let numbers: Vec<u32> = version.split('.').map_while(|part| part.parse().ok()).collect();
        let before = |release: &[u32]| !numbers.is_empty() && numbers.as_slice() < release;
        Self {
            needs_spare_halite: before(&[1, 1]),
            empty_map_ends: before(&[1, 1, 3]),
            blocked_spawn_is_lost: before(&[1, 1, 6]),
            bankruptcy_is_backdated: before(&[1, 1, 6]),
            fewer_statistics: before(&[1, 1, 6]),
            hasty_end_test: before(&[1, 2]),
            early_end_is_short: before(&[1, 2]),
        }
    }
}
