use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use gridwise_formats::{Error, Result, disk};
use gridwise_grid::Size;
use gridwise_halite::{Command, Observer, Planes, PlayerId, Replay, Symmetry};
use tempfile::TempDir;

use super::batch::Batch;
use super::handover::{self, file_names};
use super::lock::Lock;
use super::manifest::{self, FILE_NAME};
use super::{GameEntry, Layout, Manifest, Options, Pair, ShardEntry, Split};

const DRAFT_PREFIX: &str = ".gridwise-dataset-draft-";

/// Writes a dataset game by game. Until it is finished, a dataset already in the folder stays.
#[derive(Debug)]
pub struct Writer {
    folder: PathBuf,
    draft: TempDir,
    options: Options,
    observer: Observer,
    manifest: Manifest,
    splits: HashMap<(u32, Size), Split>,
    /// One for each split and size of board.
    batches: Vec<Batch>,
    /// Last, so that it outlasts the draft.
    _lock: Lock,
}

impl Writer {
    /// Starts a dataset in `folder`, which is made if need be, unless another is being written there.
    pub fn create(folder: &Path, options: Options) -> Result<Self> {
        let observer = Observer::new(&options.channels, options.radius)?;
        let channels = &options.channels;
        if let Some(repeated) =
            (1..channels.len()).find(|&at| channels[..at].contains(&channels[at]))
        {
            return Err(Error::new(format!("the channel `{}` is named twice", channels[repeated])));
        }
        if !(0.0..=1.0).contains(&options.validation) {
            return Err(Error::new(format!(
                "the share held out is {}, but must be from 0 to 1",
                options.validation
            )));
        }
        disk::create_folder(folder)?;
        let lock = Lock::take(folder)?;
        handover::complete(folder)?;
        check_replaceable(folder)?;
        // A run that was killed leaves its draft, which may be large.
        for name in file_names(folder).filter(|name| name.starts_with(DRAFT_PREFIX)) {
            _ = fs::remove_dir_all(folder.join(name));
        }
        let draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).tempdir_in(folder);
        Ok(Self {
            folder: folder.to_owned(),
            draft: draft
                .map_err(|error| Error::io("cannot write in it", &error).in_file(folder))?,
            manifest: Manifest::new(options.layout, options.radius, channels),
            options,
            observer,
            splits: HashMap::new(),
            batches: Vec::new(),
            _lock: lock,
        })
    }

    /// Adds the chosen players' pairs, and returns their number. Each move is paired with the state
    /// that it was chosen in. A replay that fails [`Replay::check`] is refused, and adds nothing.
    pub fn add(&mut self, source: &str, replay: &Replay) -> Result<u64> {
        replay.check()?;
        let has_pairs = |&player: &PlayerId| {
            let mut turns =
                (1..=replay.turns()).filter(|&turn| replay.commands(turn, player).is_some());
            turns.any(|turn| {
                replay.frames[turn as usize].ships.iter().any(|ship| ship.owner == player)
            })
        };
        let players: Vec<_> =
            self.options.selection.choose(replay).into_iter().filter(has_pairs).collect();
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

    /// Writes what is left, and puts the dataset in the place of any earlier one in the folder.
    pub fn finish(mut self) -> Result<Manifest> {
        while !self.batches.is_empty() {
            self.write_batch(0)?;
        }
        let draft = self.draft.path();
        disk::write(&draft.join(FILE_NAME), serde_json::to_string_pretty(&self.manifest)? + "\n")?;
        check_replaceable(&self.folder)?;
        handover::begin(draft, &self.folder)?;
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
        let path = self.draft.path().join(&file);
        batch
            .write(&path, self.options.layout, &self.observer)
            .map_err(|error| error.in_file(self.folder.join(&file)))?;
        let bytes = fs::metadata(&path).map_or(0, |facts| facts.len());
        self.manifest.shards.push(ShardEntry {
            file,
            split: batch.split,
            pairs: batch.pairs.len() as u64,
            bytes,
        });
        Ok(())
    }
}

/// Checks that whatever in `folder` is named like a shard belongs to its dataset.
fn check_replaceable(folder: &Path) -> Result<()> {
    let old = folder.join(FILE_NAME).exists().then(|| Manifest::load(folder)).transpose()?;
    let listed: Vec<_> =
        old.into_iter().flat_map(|old| old.shards).map(|shard| shard.file).collect();
    match file_names(folder)
        .filter(|name| manifest::is_shard_name(name) && !listed.contains(name))
        .min()
    {
        Some(name) => {
            let cause =
                "it is named like a shard, but is in no dataset: move it, or choose another folder";
            Err(Error::new(cause).in_file(folder.join(name)))
        }
        None => Ok(()),
    }
}
