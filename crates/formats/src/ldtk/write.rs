//! A [`Map`] as a level of a project.

use std::path::Path;

use gridwise_map::ldtk::{Project, Texts, fingerprint};

use super::draft::Draft;
use super::read::Measure;
use super::{entities, fresh, layers, new_level, relocate};
use crate::{Encoded, Error, Layout, Map, Result, Thing};

/// Where the levels go that had files of their own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Levels {
    Separate,
    Embedded,
}

/// Writes the project that is to lie at `path`. A map that did not come from LDtk gets one of its own.
pub(crate) fn encode(map: &Map, path: &Path, levels: Levels) -> Result<Encoded> {
    if map.size().depth() > 1 || map.layout() != Layout::Square {
        return Err(Error::new(
            "an LDtk level is flat and of squares: write .txt, .csv or a Tiled map",
        ));
    }
    let mut encoded = Encoded::default();
    if map.origin() != Default::default() {
        encoded.notes.push(format!("cell {} of the map is 0,0 in the level", map.origin()).into());
    }
    let (map, things) = map.without_things();
    let mut draft = match map.project() {
        Some(project) => edit(&map, project, things, &mut encoded)?,
        None => fresh::project(&map, things, path, &mut encoded)?,
    };
    encoded.level = (draft.outline()?.levels.len() > 1).then_some(draft.index + 1);
    relocate::paths(&mut draft, path.parent().unwrap_or(path))?;
    if levels == Levels::Embedded && !draft.texts.levels.is_empty() {
        relocate::embed(&mut draft)?;
        encoded.notes.push("its levels are now in the project's own file".into());
    }
    let files = relocate::separate(&mut draft, path)?;

    // What could not be read again is not written.
    let mut size = Measure::default();
    size.add(&draft.texts.project)?;
    for (path, text) in files {
        size.add(&text)?;
        encoded.beside.push((path, text.into_bytes()));
    }
    Ok(Encoded { bytes: draft.texts.project.into_bytes(), ..encoded })
}

fn edit(map: &Map, project: &Project, things: &[Thing], encoded: &mut Encoded) -> Result<Draft> {
    if let Some(fault) = &project.texts.fault {
        return Err(Error::new(format!("the project would lose a level: {fault}")));
    }
    let content = project.content(map)?;
    let mut draft = Draft { texts: Texts::clone(&project.texts), index: project.index };
    let seeds = content.level.layers.iter().map(|layer| layer.seed as u64);
    let mut ids =
        draft.ids(fingerprint(seeds.chain(things.iter().map(|it| it.cell.index() as u64))))?;
    if content.is_new {
        new_level::add(&mut draft, &content.level, &mut ids, &mut encoded.notes)?;
    }
    layers::write(&mut draft, project, &content)?;
    let main = &content.level.layers[content.main];
    let grid =
        entities::Grid { width: main.width, side: main.side(), corner: [main.left, main.top] };
    entities::add(&mut draft, things, grid, &mut ids, &mut encoded.notes)?;
    draft.count(&ids)?;
    Ok(draft)
}
