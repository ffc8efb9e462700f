//! A level of a project as a [`Map`].

use std::path::{Path, PathBuf};

use gridwise_map::ldtk::{self, Art, Defs, Project, Texts};

use super::outline::Outline;
use super::text::{Node, Object};
use crate::text::{self, quoted};
use crate::{Error, Files, Level, Map, Place, Result, files, limits, paths};

/// Reads one level. The files that the project names are looked for from `folder`.
pub(crate) fn decode(
    text: &str,
    folder: &Path,
    files: &dyn Files,
    level: Option<&Level>,
) -> Result<Map> {
    let mut size = Measure::default();
    size.add(text)?;
    check_version(&Node::root(text).object().map_err(|error| {
        match text.trim_start().starts_with('{') {
            true => error,
            false => not_a_project(),
        }
    })?)?;
    let outline = Outline::of(text)?;
    let index = outline.choose(level)?;
    let named = |path: &str| folder.join(path.replace('\\', "/"));

    let mut texts = Texts {
        folder: paths::written(&paths::absolute(folder)),
        project: text.into(),
        ..Texts::default()
    };
    for (at, path) in
        outline.levels.iter().enumerate().filter_map(|(at, it)| Some((at, it.file.as_ref()?)))
    {
        if texts.levels.contains_key(path) {
            return Err(Error::new(format!("two levels have the file {}", quoted(path))));
        }
        match files.parse_named(&named(path), text::decode) {
            Ok(text) => {
                size.add(&text)?;
                texts.levels.insert(path.clone(), text);
            }
            Err(error) if at == index => return Err(error),
            // One level is of use without the others, unless the project is to be written.
            Err(error) => _ = texts.fault.get_or_insert(error.to_string()),
        }
    }
    let listed = &outline.levels[index];
    let level: ldtk::Level = match &listed.file {
        Some(path) => {
            // What the project has of it is all that stays, if its layers are moved there.
            listed.object.node.parse::<ldtk::Level>()?;
            Node::root(&texts.levels[path]).parse().map_err(|it| it.in_file(named(path)))?
        }
        None => listed.object.node.parse()?,
    };
    let defs: Defs = outline.root.need("defs")?.parse()?;

    // A level is of use without its art, so an image that cannot be read is no error.
    let (mut art, mut pixels) = (Art::default(), 0);
    let images = defs.images().map(|(uid, path)| (Some(uid), path));
    for (uid, path) in images.chain(level.bg_rel_path.as_deref().map(|path| (None, path))) {
        let Ok(image) = files.image(&named(path)) else { continue };
        limits::TILE_PIXELS.add(&mut pixels, image.size().area())?;
        match uid {
            Some(uid) => _ = art.tilesets.insert(uid, image),
            None => art.background = Some(image),
        }
    }
    let map = Project::new(texts, defs, art, index, level).and_then(Project::into_map);
    map.map_err(|error| error.at(Place::Part(format!("level {}", quoted(&listed.name)))))
}

/// Reads a level's own file at `path` through its project, which is named after the level's folder.
pub(crate) fn decode_level(text: &str, path: &Path, files: &dyn Files) -> Result<Map> {
    let iid = Level::Name(Node::root(text).object()?.need("iid")?.parse()?);
    let folder = path.parent().unwrap_or(path);
    let beside = files.list(folder).into_iter().find(|it| files::extension(it) == "ldtk");
    let name = paths::absolute(folder).file_name().map(|name| format!("{}.ldtk", name.display()));
    let above = name.map(|name| folder.join("..").join(name)).filter(|it| files.has_file(it));
    let project: PathBuf = above.or(beside).ok_or_else(|| {
        Error::new("an LDtk level is read through its project, and that was not found: give the .ldtk file")
    })?;
    let folder = project.parent().unwrap_or(&project);
    files.parse_named(&project, |bytes| decode(&text::decoded(bytes)?, folder, files, Some(&iid)))
}

fn not_a_project() -> Error {
    Error::new("this is not an LDtk project")
}

fn check_version(root: &Object) -> Result<()> {
    let version: String = root.get("jsonVersion").ok_or_else(not_a_project)?.parse()?;
    match version.split('.').next() {
        Some("1") => Ok(()),
        Some("0") => Err(Error::new(format!(
            "it is from LDtk {}, and projects are read from 1.0 on: save it again in the editor",
            quoted(version)
        ))),
        _ => Err(Error::new(format!(
            "it is from LDtk {}, and only version 1 is known",
            quoted(version)
        ))),
    }
}

/// The size of all of a project's files.
#[derive(Default)]
pub(super) struct Measure {
    bytes: usize,
    values: usize,
}

impl Measure {
    pub(super) fn add(&mut self, text: &str) -> Result<()> {
        limits::LDTK_BYTES.add(&mut self.bytes, text.len())?;
        limits::LDTK_COMMAS.add(&mut self.values, text.bytes().filter(|&byte| byte == b',').count())
    }
}
