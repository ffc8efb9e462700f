use std::path::{Path, PathBuf};

use gridwise_formats::{Error, Files, Result};
use gridwise_grid::Size;
use gridwise_halite::{Channel, Observer, Planes};

use super::archive::ArchiveReader;
use super::manifest::{FILE_NAME, locate};
use super::{Layout, Manifest, Pair, ShardEntry, Split, pair};

/// A dataset, read one shard at a time.
///
/// ```no_run
/// use gridwise_halite_io::dataset::{Dataset, Split};
///
/// # let files = gridwise_formats::Bundle::new();
/// for shard in Dataset::open(&files, "data".as_ref())?.shards(Split::Train) {
///     shard?.for_each(|pair, window| println!("{} values, then {:?}", window.len(), pair.action));
/// }
/// # Ok::<(), gridwise_formats::Error>(())
/// ```
#[derive(Clone)]
pub struct Dataset<'a> {
    files: &'a dyn Files,
    folder: PathBuf,
    manifest: Manifest,
    observer: Observer,
}

/// The pairs of one file, in memory.
#[derive(Clone, Debug)]
pub struct Shard {
    pairs: Vec<Pair>,
    observations: Observations,
    observer: Observer,
}

#[derive(Clone, Debug)]
enum Observations {
    Boards(Vec<Planes>),
    Windows(Vec<f32>),
}

impl<'a> Dataset<'a> {
    /// Reads the list in `folder`, and no shard yet.
    pub fn open(files: &'a dyn Files, folder: &Path) -> Result<Self> {
        let manifest = Manifest::load(files, folder)?;
        let channels: Result<Vec<Channel>, _> =
            manifest.channels.iter().map(|channel| channel.name.parse()).collect();
        let observer = channels.and_then(|channels| Observer::new(&channels, manifest.radius));
        let observer =
            observer.map_err(|error| Error::new(error).in_file(folder.join(FILE_NAME)))?;
        Ok(Self { files, folder: folder.to_owned(), manifest, observer })
    }

    /// What the dataset holds.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The shards of one part, each read when it is asked for.
    pub fn shards(&self, split: Split) -> impl Iterator<Item = Result<Shard>> {
        self.manifest
            .shards
            .iter()
            .filter(move |entry| entry.split == split)
            .map(|entry| self.shard(entry))
    }

    /// Reads one of the manifest's shards.
    pub fn shard(&self, entry: &ShardEntry) -> Result<Shard> {
        self.files.parse(&locate(self.files, &self.folder, &entry.file), |bytes| {
            let mut archive = ArchiveReader::open(bytes)?;
            let pairs = pair::read(&mut archive)?;
            let observations = match self.manifest.layout {
                Layout::Boards => Observations::Boards(self.read_boards(&mut archive, &pairs)?),
                Layout::Windows => {
                    Observations::Windows(self.read_windows(&mut archive, pairs.len())?)
                }
            };
            Ok(Shard { pairs, observations, observer: self.observer.clone() })
        })
    }

    fn read_boards(&self, archive: &mut ArchiveReader, pairs: &[Pair]) -> Result<Vec<Planes>> {
        let channels = self.observer.channels();
        let arrays = channels.iter().map(|channel| archive.array::<i16, 3>(channel.name()));
        let arrays: Vec<_> = arrays.collect::<Result<_>>()?;
        let shape @ [count, height, width] = arrays[0].0;
        let size = Size::from_lengths(width, height)?;
        if arrays
            .iter()
            .any(|(other, levels)| *other != shape || levels.len() / size.area() != count)
        {
            return Err(Error::new("its channels differ in shape"));
        }
        if let Some(index) =
            pairs.iter().position(|pair| pair.board >= count || !size.contains(pair.position))
        {
            return Err(Error::new(format!("pair {index} is on none of its boards")));
        }
        let board = |board: usize| {
            let cells = board * size.area()..(board + 1) * size.area();
            let levels = cells.flat_map(|cell| arrays.iter().map(move |(_, levels)| levels[cell]));
            Ok(Planes::from_levels(channels, size, levels.collect())?)
        };
        (0..count).map(board).collect()
    }

    fn read_windows(&self, archive: &mut ArchiveReader, pairs: usize) -> Result<Vec<f32>> {
        let (shape, values) = archive.array::<f32, 4>("observations")?;
        let [rows, columns, channels] = self.observer.shape();
        let expected = [pairs, rows, columns, channels];
        if shape != expected {
            return Err(Error::new(format!(
                "its observations have the shape {shape:?}, not {expected:?}"
            )));
        }
        Ok(values)
    }
}

impl Shard {
    /// Its pairs.
    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    /// The boards that the pairs are on; none if the dataset stores windows.
    pub fn boards(&self) -> &[Planes] {
        match &self.observations {
            Observations::Boards(boards) => boards,
            Observations::Windows(_) => &[],
        }
    }

    /// Calls `visit` with each pair in order, and its window of `[row, column, channel]` values.
    pub fn for_each(&self, visit: impl FnMut(&Pair, &[f32])) {
        self.for_each_of(0..self.pairs.len(), visit);
    }

    /// Like [`for_each`](Self::for_each), for the pairs at these places, which it must have. Those
    /// of one board are quickest when they follow each other.
    pub fn for_each_of(
        &self,
        places: impl IntoIterator<Item = usize>,
        mut visit: impl FnMut(&Pair, &[f32]),
    ) {
        let (mut observer, mut seen) = (self.observer.clone(), None);
        let mut window = vec![0.0; observer.window_len()];
        for place in places {
            let pair = &self.pairs[place];
            match &self.observations {
                Observations::Windows(values) => {
                    visit(pair, &values[place * window.len()..][..window.len()]);
                }
                Observations::Boards(boards) => {
                    if seen.replace(pair.board) != Some(pair.board) {
                        let looked = observer.look_at(&boards[pair.board]);
                        looked.expect("it was read for these channels");
                    }
                    let cut = observer.write_window(pair.position, &mut window);
                    cut.expect("it was checked on reading");
                    visit(pair, &window);
                }
            }
        }
    }
}
