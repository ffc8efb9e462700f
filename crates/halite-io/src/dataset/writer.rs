use std::collections::HashMap;

use gridwise_formats::{Error, Result};
use gridwise_grid::Size;
use gridwise_halite::{Channel, Command, Observer, Planes, PlayerId, Replay, Symmetry};

use super::batch::Batch;
use super::manifest::{self, FILE_NAME};
use super::{GameEntry, Layout, Manifest, Pair, ShardEntry, Split};

/// How a dataset is stored.
#[derive(Clone, Debug)]
pub struct Options {
    /// The channels of a window.
    pub channels: Vec<Channel>,
    /// How far it reaches each way.
    pub radius: u32,
    /// How the observations are stored.
    pub layout: Layout,
    /// Whether each training pair is written in all eight symmetries. Held-out pairs never are.
    pub augment: bool,
    /// The share of the games that is held out. Games on one map all fall on one side.
    pub validation: f64,
    /// About the most unpacked data that is held in memory, and so in one shard.
    pub shard_bytes: usize,
}

/// Where the files of a dataset go.
pub trait Destination {
    /// Takes a file.
    fn add(&mut self, name: &str, bytes: Vec<u8>) -> Result<()>;

    /// Makes the files that it took the dataset.
    fn commit(self) -> Result<()>;
}

/// Writes a dataset game by game.
#[derive(Debug)]
pub struct Writer<D> {
    destination: D,
    options: Options,
    observer: Observer,
    manifest: Manifest,
    splits: HashMap<(u32, Size), Split>,
    /// One for each split and size of board.
    batches: Vec<Batch>,
}

impl<D: Destination> Writer<D> {
    /// Checks the options, and only then opens the destination.
    pub fn new(options: Options, open: impl FnOnce() -> Result<D>) -> Result<Self> {
        let Options { channels, validation, .. } = &options;
        let observer = Observer::new(channels, options.radius)?;
        if let Some(at) = (1..channels.len()).find(|&at| channels[..at].contains(&channels[at])) {
            return Err(Error::new(format!("the channel `{}` is named twice", channels[at])));
        }
        if !(0.0..=1.0).contains(validation) {
            let cause = format!("the share held out is {validation}, but must be from 0 to 1");
            return Err(Error::new(cause));
        }
        let manifest = Manifest::new(options.layout, options.radius, channels);
        let (splits, batches) = Default::default();
        Ok(Self { destination: open()?, options, observer, manifest, splits, batches })
    }

    /// Adds the pairs of these players, and returns their number. Each move is paired with the state
    /// that it was chosen in. A replay that fails [`Replay::check`] is refused, and adds nothing.
    pub fn add(&mut self, source: &str, replay: &Replay, players: &[PlayerId]) -> Result<u64> {
        replay.check()?;
        let has_pairs = |&player: &PlayerId| {
            let mut turns =
                (1..=replay.turns()).filter(|&turn| replay.commands(turn, player).is_some());
            turns.any(|turn| {
                replay.frames[turn as usize].ships.iter().any(|ship| ship.owner == player)
            })
        };
        let players: Vec<_> = players.iter().copied().filter(has_pairs).collect();
        if players.is_empty() {
            return Ok(0);
        }
        let (split, mut pairs) = (self.split_of(replay), 0);
        let symmetries =
            if self.options.augment && split == Split::Train { Symmetry::ALL.len() } else { 1 };
        for &player in &players {
            for &symmetry in &Symmetry::ALL[..symmetries] {
                pairs += self.add_player(replay, player, symmetry, split)?;
            }
        }
        let scores = players.iter().map(|&player| replay.statistics[player].score).collect();
        let (source, seed) = (source.to_owned(), replay.seed);
        self.manifest.games.push(GameEntry { source, seed, split, players, scores, pairs });
        Ok(pairs)
    }

    /// Whether no pair has been added yet.
    pub fn is_empty(&self) -> bool {
        self.manifest.games.is_empty()
    }

    /// Writes what is left, and commits the dataset.
    pub fn finish(mut self) -> Result<Manifest> {
        while !self.batches.is_empty() {
            self.write_batch(0)?;
        }
        let list = serde_json::to_string_pretty(&self.manifest)? + "\n";
        self.destination.add(FILE_NAME, list.into())?;
        self.destination.commit()?;
        Ok(self.manifest)
    }

    /// Holds out a new map whenever that keeps their share nearest to the one asked for.
    fn split_of(&mut self, replay: &Replay) -> Split {
        let held_out = |maps: usize| (maps as f64 * self.options.validation).round();
        let due = held_out(self.splits.len() + 1) > held_out(self.splits.len());
        let split = if due { Split::Validation } else { Split::Train };
        *self.splits.entry((replay.seed, replay.halite.size())).or_insert(split)
    }

    fn add_player(
        &mut self,
        replay: &Replay,
        player: PlayerId,
        symmetry: Symmetry,
        split: Split,
    ) -> Result<u64> {
        let (mut planes, mut count) = (Planes::new(&self.options.channels)?, 0);
        for state in replay.states() {
            let state = state?;
            let Some(commands) = replay.commands(state.turn(), player) else { break };
            let ships = state.player(player).ships();
            if ships.is_empty() {
                continue;
            }
            let pairs =
                ships.iter().zip(state.actions(player, commands)).map(|(ship, action)| Pair {
                    action: symmetry.action(action),
                    position: symmetry.point(ship.position, state.size()),
                    board: 0,
                    game: self.manifest.games.len(),
                    turn: state.turn(),
                    player,
                    ship: ship.id,
                    symmetry,
                    spawn: commands.contains(&Command::Spawn),
                });
            let pairs: Vec<_> = pairs.collect();
            planes.draw(&state, player);
            if symmetry != Symmetry::default() {
                planes = planes.transformed(symmetry);
            }
            for part in pairs.chunks(self.pairs_at_once()) {
                self.add_board(split, &planes, part)?;
            }
            count += pairs.len() as u64;
        }
        Ok(count)
    }

    /// A large fleet's wide windows could overfill a shard on their own.
    fn pairs_at_once(&self) -> usize {
        let window_bytes = self.observer.window_len() * size_of::<f32>();
        match self.options.layout {
            Layout::Boards => usize::MAX,
            Layout::Windows => (self.options.shard_bytes / 8 / window_bytes).max(1),
        }
    }

    fn add_board(&mut self, split: Split, planes: &Planes, pairs: &[Pair]) -> Result<()> {
        let (size, depth) = (planes.size(), planes.channels().len());
        let found =
            self.batches.iter().position(|batch| (batch.split, batch.size) == (split, size));
        let batch = match found {
            Some(index) => &mut self.batches[index],
            None => self.batches.push_mut(Batch::new(split, size, depth)),
        };
        batch.pairs.extend(pairs.iter().map(|&pair| Pair { board: batch.boards, ..pair }));
        batch.boards += 1;
        match self.options.layout {
            Layout::Boards => batch.add_planes(planes),
            Layout::Windows => batch.add_windows(planes, pairs, &mut self.observer)?,
        }
        if self.batches.iter().map(Batch::bytes).sum::<usize>() >= self.options.shard_bytes {
            let largest = (0..self.batches.len()).max_by_key(|&index| self.batches[index].bytes());
            self.write_batch(largest.unwrap_or(0))?;
        }
        Ok(())
    }

    fn write_batch(&mut self, index: usize) -> Result<()> {
        let batch = self.batches.remove(index);
        let number = self.manifest.shards.iter().filter(|shard| shard.split == batch.split).count();
        let file = manifest::shard_name(batch.split, number);
        let shard = batch.encode(self.options.layout, &self.observer)?;
        let (pairs, bytes) = (batch.pairs.len() as u64, shard.len() as u64);
        self.destination.add(&file, shard)?;
        self.manifest.shards.push(ShardEntry { file, split: batch.split, pairs, bytes });
        Ok(())
    }
}
