//! The disk and the terminal, as one command lends them to its request.
//!
//! It knows what the command is to write and what it has read, so no output replaces an input,
//! not even one that only another file names, such as a tileset's picture.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use gridwise_api::{Context, Error, Host, Note, Result};
use gridwise_formats::{Disk, Encoded, Files, Map, MapFile, disk};
use gridwise_grid::Budget;
use gridwise_render::Drawing;
use indicatif::ProgressBar;

use crate::output::{Output, flag};

pub(crate) struct Workspace {
    output: Output,
    outputs: HashSet<PathBuf>,
    /// The inputs that an output may replace.
    edited: Vec<PathBuf>,
    inputs: Mutex<HashSet<PathBuf>>,
    bar: OnceLock<ProgressBar>,
}

impl Workspace {
    /// For a command that will write `outputs`. It refuses any that could not be written, so that
    /// no work is lost to them.
    pub(crate) fn new(
        output: &Output,
        outputs: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Self> {
        let mut known = HashSet::new();
        for path in outputs {
            let path = path.as_ref();
            if !known.insert(destination(path)?) {
                return Err(Error::new("two outputs have this name").in_file(path));
            }
        }
        let (inputs, bar) = Default::default();
        Ok(Self { output: *output, outputs: known, edited: Vec::new(), inputs, bar })
    }

    /// Lets an output replace `input`, of which it is a new version.
    pub(crate) fn editing(mut self, input: Option<&Path>) -> Self {
        self.edited.extend(input.and_then(|path| path.canonicalize().ok()));
        self
    }

    pub(crate) fn context(&self) -> Context<'_> {
        Context { files: self, host: self, budget: Budget::new() }
    }

    /// Writes a file, and says so.
    pub(crate) fn save(&self, path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.check_not_read(path)?;
        disk::write(path, bytes)?;
        self.say(format!("wrote {}", path.display()));
        Ok(())
    }

    /// Writes a picture if a file was asked for, and says so.
    pub(crate) fn save_drawing(
        &self,
        path: Option<&Path>,
        draw: impl FnOnce() -> Drawing,
    ) -> Result<()> {
        match path {
            Some(path) => self.save(path, draw().encode_for(path)?),
            None => Ok(()),
        }
    }

    /// Writes a map, and says so and what its format could not hold.
    pub(crate) fn save_map(&self, path: &Path, map: &Map) -> Result<()> {
        self.save_encoded(path, map.encode_for(path)?)
    }

    /// Writes a file with those that belong beside it, and says so.
    pub(crate) fn save_encoded(&self, path: &Path, encoded: Encoded) -> Result<()> {
        self.check_not_read(path)?;
        let mut notes = Vec::new();
        for (beside, bytes) in &encoded.beside {
            // The levels of an LDtk project have a folder, which may be new.
            let folder = beside.parent().filter(|_| beside.parent() != path.parent());
            notes.push(match folder {
                Some(folder) => format!("its levels are in {}", folder.display()).into(),
                None => format!("its tiles are in {}", beside.display()).into(),
            });
            if folder.is_some_and(|folder| !folder.is_dir()) {
                continue;
            }
            if self.outputs.contains(&destination(beside)?) {
                let cause = format!("the tiles of {} have this name too", path.display());
                return Err(Error::new(cause).in_file(beside));
            }
            if !Disk.read_named(beside).is_ok_and(|old| *old == **bytes) {
                self.check_not_read(beside)?;
            }
        }
        notes.dedup();
        notes.extend(encoded.level.map(|number| format!("the map is its level {number}").into()));
        notes.extend(encoded.save(path)?);
        self.say(format!("wrote {}", path.display()));
        notes.into_iter().for_each(|note| self.note(Note::Remark(note)));
        Ok(())
    }

    /// Refuses to write to a file that was read.
    pub(crate) fn check_not_read(&self, path: &Path) -> Result<()> {
        let inputs = self.inputs.lock().unwrap_or_else(PoisonError::into_inner);
        if inputs.contains(&destination(path)?) { Err(replaces_input(path)) } else { Ok(()) }
    }

    /// Notes that `path` is an input, unless it is to be an output.
    fn will_read(&self, path: &Path) -> Result<()> {
        let Some(real) = path.canonicalize().ok().filter(|real| !self.edited.contains(real)) else {
            return Ok(());
        };
        let is_output = self.outputs.contains(&real);
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner).insert(real);
        if is_output { Err(replaces_input(path)) } else { Ok(()) }
    }

    /// Prints a line on stderr, above any progress bar.
    fn say(&self, line: String) {
        match self.bar.get() {
            Some(bar) => bar.suspend(|| self.output.note(line)),
            None => self.output.note(line),
        }
    }
}

/// The one name of the file that writing to `path` makes or replaces.
fn destination(path: &Path) -> Result<PathBuf> {
    if let Ok(real) = path.canonicalize() {
        return Ok(real);
    }
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    match folder.canonicalize() {
        Ok(real) if real.is_dir() => Ok(real.join(path.file_name().unwrap_or_default())),
        _ => Err(Error::new("cannot write it: its folder does not exist").in_file(path)),
    }
}

fn replaces_input(path: &Path) -> Error {
    let error = Error::new("it is an input, and the output would replace it");
    error.hint("give another name to", ["out"]).in_file(path)
}

impl Files for Workspace {
    fn read(&self, path: &Path) -> Result<Cow<'_, [u8]>> {
        self.will_read(path)?;
        Disk.read(path)
    }

    fn read_named(&self, path: &Path) -> Result<Cow<'_, [u8]>> {
        self.will_read(path)?;
        Disk.read_named(path)
    }

    fn has_file(&self, path: &Path) -> bool {
        Disk.has_file(path)
    }

    fn has_folder(&self, path: &Path) -> bool {
        Disk.has_folder(path)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        Disk.list(folder)
    }
}

impl Host for Workspace {
    fn note(&self, note: Note) {
        match note {
            Note::Warning(message) => self.say(Output::warning(message.spelled(flag))),
            Note::Remark(message) => self.say(format!("note: {}", message.spelled(flag))),
            Note::Seed(seed) => self.say(format!("seed {seed}")),
        }
    }

    fn progress(&self, done: u64, total: u64, things: &'static str) {
        let bar = self.bar.get_or_init(|| self.output.progress(total, things));
        bar.set_position(done);
        if done == total {
            bar.finish_and_clear();
        }
    }

    fn fresh_seed(&self) -> u32 {
        getrandom::u32().expect("the system has a source of randomness")
    }
}
