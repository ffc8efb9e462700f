//! Adding a level to a project: a copy of another, resized and without its entities.

use std::collections::HashSet;

use gridwise_map::ldtk::Level;

use super::draft::{Draft, Ids};
use super::outline::Outline;
use super::text::{Edits, Node, Object};
use crate::{Error, Message, Result};

/// What the copy has of its own.
struct Heading {
    name: String,
    iid: String,
    uid: i64,
    corner: [i64; 2],
    file: Option<String>,
}

/// Adds a level with the size of `level` at the end of the world of the draft's own, and makes it that.
pub(super) fn add(
    draft: &mut Draft,
    level: &Level,
    ids: &mut Ids,
    notes: &mut Vec<Message>,
) -> Result<()> {
    let model = draft.index;
    let (mut heading, old_file, index) = draft.edit(|outline, edits| {
        let names: HashSet<_> = outline.levels.iter().map(|it| it.name.to_lowercase()).collect();
        let name = ids.identifier("Generated", |name| names.contains(&name.to_lowercase()));
        let (iid, listed) = (ids.iid(), &outline.levels[model]);
        let file = listed.file.as_ref().map(|_| format!("{iid}/{name}.ldtkl"));
        let corner = corner(outline, model)?;
        let heading = Heading { name, iid, uid: ids.uid(), corner, file };

        let (world, levels) = outline.world(model);
        notes.extend(misfit(world, level)?);
        let copy = copy(&listed.object, &heading, level, ids)?.extract(listed.object.node);
        edits.push(world, "levels", &[copy]);
        Ok((heading, listed.file.clone(), levels.last().map_or(model, |last| last.0) + 1))
    })?;
    draft.index = index;
    if let Some((old, new)) = old_file.zip(heading.file.take()) {
        let text = draft
            .texts
            .levels
            .get(&old)
            .ok_or_else(|| Error::new("the level's file is missing"))?;
        let root = Node::root(text);
        let text = copy(&root.object()?, &heading, level, ids)?.apply(root);
        draft.texts.levels.insert(new, text);
    }
    Ok(())
}

/// A note for a level that does not fill the cells of a GridVania world.
fn misfit(world: &Object, level: &Level) -> Result<Option<Message>> {
    let (width, height) = (world.field("worldGridWidth")?, world.field("worldGridHeight")?);
    let (across, down) = (level.px_wid, level.px_hei);
    let fits = across.is_multiple_of(width) && down.is_multiple_of(height);
    Ok((!fits && world.field::<String>("worldLayout")? == "GridVania").then(|| {
        format!("its {across}x{down} pixels do not fill the world's grid of {width}x{height}")
            .into()
    }))
}

/// A place to the right of all levels of the world, which touches none. A linear world has no places.
fn corner(outline: &Outline, model: usize) -> Result<[i64; 2]> {
    let (world, levels) = outline.world(model);
    let layout: String = world.field("worldLayout")?;
    if layout.starts_with("Linear") {
        return Ok([-1; 2]);
    }
    let width: u32 = world.field("worldGridWidth")?;
    let mut right = i64::MIN;
    for (_, other) in levels {
        let [x, width] = ["worldX", "pxWid"].map(|key| other.object.field::<i32>(key));
        right = right.max(i64::from(x?) + i64::from(width?));
    }
    let step = i64::from(width.max(16));
    let top: i32 = outline.levels[model].object.field("worldY")?;
    Ok([(right.div_euclid(step) + 1) * step, top.into()])
}

fn copy(model: &Object, heading: &Heading, level: &Level, ids: &mut Ids) -> Result<Edits> {
    let mut edits = Edits::default();
    edits.update(model, "identifier", &heading.name);
    edits.update(model, "useAutoIdentifier", false);
    edits.update(model, "iid", &heading.iid);
    edits.update(model, "uid", heading.uid);
    edits.update(model, "externalRelPath", &heading.file);
    edits.update(model, "worldX", heading.corner[0]);
    edits.update(model, "worldY", heading.corner[1]);
    edits.update(model, "pxWid", level.px_wid);
    edits.update(model, "pxHei", level.px_hei);
    edits.set(model, "__neighbours", "[]");
    for key in ["bgRelPath", "bgPos", "__bgPos"] {
        edits.update(model, key, ());
    }
    for (object, layer) in model.list("layerInstances")?.iter().zip(&level.layers) {
        edits.update(object, "iid", ids.iid());
        edits.update(object, "levelId", heading.uid);
        edits.update(object, "seed", layer.seed);
        edits.update(object, "__cWid", layer.width);
        edits.update(object, "__cHei", layer.height);
        edits.update(object, "__pxTotalOffsetX", layer.left);
        edits.update(object, "__pxTotalOffsetY", layer.top);
        edits.update(object, "pxOffsetX", 0);
        edits.update(object, "pxOffsetY", 0);
        for key in ["autoLayerTiles", "gridTiles", "entityInstances"] {
            edits.set(object, key, "[]");
        }
    }
    Ok(edits)
}
