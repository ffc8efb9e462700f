use gridwise_halite::{Channel, Observer, PlayerId, Replay};

use super::{Layout, Selection};

/// How a dataset is made.
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(super) channels: Vec<Channel>,
    pub(super) radius: u32,
    pub(super) layout: Layout,
    pub(super) selection: Selection,
    pub(super) augment: bool,
    pub(super) validation: f64,
    pub(super) shard_bytes: usize,
}

impl Options {
    /// Every player's pairs in these channels, with radius 16, and a tenth of the games held out.
    pub fn new(channels: &[Channel]) -> Self {
        Self {
            channels: channels.to_vec(),
            radius: Observer::DEFAULT_RADIUS,
            layout: Layout::default(),
            selection: Selection::new(),
            augment: false,
            validation: 0.1,
            shard_bytes: 32 << 20,
        }
    }

    /// How far a window reaches each way.
    pub fn radius(self, radius: u32) -> Self {
        Self { radius, ..self }
    }

    /// How the observations are stored.
    pub fn layout(self, layout: Layout) -> Self {
        Self { layout, ..self }
    }

    /// Whose moves are taken.
    pub fn selection(self, selection: Selection) -> Self {
        Self { selection, ..self }
    }

    /// Whether each training pair is written in all eight symmetries. Held-out pairs never are.
    pub fn augment(self, augment: bool) -> Self {
        Self { augment, ..self }
    }

    /// The share of the games that is held out. Games on one map all fall on one side.
    pub fn validation(self, share: f64) -> Self {
        Self { validation: share, ..self }
    }

    /// About the most unpacked data that is held in memory, and so in one shard.
    pub fn shard_bytes(self, bytes: usize) -> Self {
        Self { shard_bytes: bytes, ..self }
    }

    /// The players whose moves would be taken from a game.
    pub fn chosen_players(&self, replay: &Replay) -> Vec<PlayerId> {
        self.selection.choose(replay)
    }
}
