//! Reading what a request generates from.

use std::path::{Path, PathBuf};

use gridwise_level::{LoadOptions, Request, Source};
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

/// Like [`load`], with the files of a request's map to fill and of its guide.
///
/// `labels` and `level` are those maps' if the source is no sample. Otherwise `labels` are the
/// sample's, and `level` is for whichever files cannot be read without it.
pub fn load_with_maps(
    paths: &[PathBuf],
    [fill, guide]: [Option<&Path>; 2],
    options: &LoadOptions,
    request: &mut Request,
    context: &Context,
) -> Result<Source> {
    let needs_level = |path: &Path| {
        let mut without = options.clone();
        without.level.take().is_some() && without.read_map(context.files, path).is_err()
    };
    let is_sample = paths.iter().any(|path| options.is_sample(context.files, path));
    let mut for_source = options.clone();
    for (path, map) in [(fill, &mut request.fill), (guide, &mut request.guide)] {
        let Some(path) = path else { continue };
        let mut for_map = options.clone();
        if !is_sample {
            (for_source.labels, for_source.level) = (None, None);
        } else if !needs_level(path) {
            (for_map.labels, for_map.level) = (None, None);
        } else {
            for_map.labels = None;
            for_source.level.take_if(|_| !paths.iter().any(|path| needs_level(path)));
        }
        *map = Some(for_map.read_map(context.files, path)?);
    }
    load(paths, &for_source, context)
}

/// The names of the files, for the title of a picture.
pub fn title(paths: &[PathBuf]) -> String {
    let names = paths.iter().map(|path| path.file_name().unwrap_or_default().to_string_lossy());
    names.collect::<Vec<_>>().join(", ")
}
