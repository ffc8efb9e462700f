//! Reading what a request generates from.

use std::path::{Path, PathBuf};

use gridwise_level::{LoadOptions, Source};
use gridwise_map::Map;

use crate::{Context, Error, Limit, Result};

/// Loads one rule file, tileset or built-in, or any number of samples.
pub fn load(paths: &[PathBuf], options: &LoadOptions, context: &Context) -> Result<Source> {
    context.check(Limit::PatternSide, options.pattern.unwrap_or(0))?;
    match paths {
        [] => Err(Error::new("name a sample, a rule file or a built-in")),
        [path] if !options.is_sample(context.files, path) => {
            Ok(announced(Source::load_with(context.files, path, options)?, context))
        }
        [first, ..] => {
            let (mut samples, mut cells) = (Vec::new(), 0);
            for path in paths {
                let sample = options.read_map(context.files, path)?;
                cells += sample.cells().len();
                context.check(Limit::SampleCells, cells)?;
                samples.push(sample);
            }
            learn(&samples, options, context).map_err(|error| error.in_file(first))
        }
    }
}

/// Learns from samples that are maps already.
pub fn learn(samples: &[Map], options: &LoadOptions, context: &Context) -> Result<Source> {
    Ok(announced(Source::from_samples(samples, options)?, context))
}

fn announced(source: Source, context: &Context) -> Source {
    source.notes().iter().for_each(|note| context.warn(note.as_str()));
    source
}

/// Like [`load`], with a map to fill.
///
/// `labels` and `level` are the fill's if the source is no sample. Otherwise `labels` are the
/// sample's, and `level` is for whichever of them cannot be read without it.
pub fn load_with_fill(
    paths: &[PathBuf],
    fill: &Path,
    options: &LoadOptions,
    context: &Context,
) -> Result<(Source, Map)> {
    let (mut for_source, mut for_fill) = (options.clone(), options.clone());
    let needs_level = |path: &Path, options: &LoadOptions| {
        let mut without = options.clone();
        without.level.take().is_some() && without.read_map(context.files, path).is_err()
    };
    if paths.iter().any(|path| options.is_sample(context.files, path)) {
        for_fill.labels = None;
        if !needs_level(fill, &for_fill) {
            for_fill.level = None;
        } else if !paths.iter().any(|path| needs_level(path, options)) {
            for_source.level = None;
        }
    } else {
        (for_source.labels, for_source.level) = (None, None);
    }
    Ok((load(paths, &for_source, context)?, for_fill.read_map(context.files, fill)?))
}

/// The names of the files, for the title of a picture.
pub fn title(paths: &[PathBuf]) -> String {
    let names = paths.iter().map(|path| path.file_name().unwrap_or_default().to_string_lossy());
    names.collect::<Vec<_>>().join(", ")
}
