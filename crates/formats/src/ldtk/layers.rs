//! Writing the numbers and the tiles of layers, and the terrain of their values.

use gridwise_map::ldtk::{Content, Kind, Layer, Level, Project, Tile};

use super::draft::Draft;
use super::text::{Edits, Object, list, pretty};
use crate::Result;

/// The editor writes this many numbers on a line.
const ROW: usize = 35;

/// Gives the map's level its `content`, and the auto-layers of the others the tiles that they lack.
pub(super) fn write(draft: &mut Draft, project: &Project, content: &Content) -> Result<()> {
    let mut complete = project.completer();
    draft.edit_levels(|is_own, object, edits| match is_own {
        true => set_layers(object, &content.level, edits),
        false => set_layers(object, &complete(object.node.parse()?)?, edits),
    })?;
    let clauses = content.values.iter().flat_map(|value| &value.clauses);
    let clauses: Vec<&str> = content.rules.iter().chain(clauses).map(String::as_str).collect();
    if clauses.is_empty() {
        return Ok(());
    }
    draft.edit(|outline, edits| {
        for def in outline.root.need("defs")?.object()?.list("layers")? {
            if def.field::<i32>("uid")? == content.level.layers[content.main].def_uid {
                let values: Vec<_> =
                    content.values.iter().map(|value| pretty(&value.def)).collect();
                edits.push(&def, "intGridValues", &values);
                let doc: String = def.field("doc")?;
                let kept = doc.split("; ").filter(|it| !it.is_empty() && !clauses.contains(it));
                let all: Vec<_> = kept.chain(clauses.iter().copied()).collect();
                edits.set(&def, "doc", &pretty(&all.join("; ")));
            }
        }
        Ok(())
    })
}

fn set_layers(object: &Object, level: &Level, edits: &mut Edits) -> Result<()> {
    if level.layers.iter().any(|layer| layer.is_changed) {
        let pairs = object.list("layerInstances")?.into_iter().zip(&level.layers);
        pairs
            .filter(|(_, layer)| layer.is_changed)
            .for_each(|(object, layer)| set_layer(&object, layer, edits));
    }
    Ok(())
}

fn set_layer(object: &Object, layer: &Layer, edits: &mut Edits) {
    if layer.kind == Kind::IntGrid {
        edits.set(object, "intGridCsv", &numbers(&layer.numbers));
        if object.get("intGrid").is_some() {
            edits.set(object, "intGrid", &old_numbers(&layer.numbers));
        }
    }
    match layer.kind {
        Kind::IntGrid | Kind::AutoLayer => {
            edits.set(object, "autoLayerTiles", &tiles(&layer.auto_layer_tiles))
        }
        Kind::Tiles => edits.set(object, "gridTiles", &tiles(&layer.grid_tiles)),
        Kind::Entities => {}
    }
}

pub(super) fn numbers(numbers: &[u32]) -> String {
    list(
        numbers.chunks(ROW).map(|row| row.iter().map(u32::to_string).collect::<Vec<_>>().join(",")),
    )
}

/// The form from before LDtk 0.8, which a project may ask for as well.
fn old_numbers(numbers: &[u32]) -> String {
    let used = numbers.iter().enumerate().filter(|(_, number)| **number != 0);
    list(used.map(|(cell, number)| format!(r#"{{ "coordId": {cell}, "v": {} }}"#, number - 1)))
}

pub(super) fn tiles(tiles: &[Tile]) -> String {
    list(tiles.iter().map(|tile| {
        let Tile { px: [x, y], src: [left, top], flips, id, alpha, rule, cell } = *tile;
        let origin = rule.map_or_else(|| cell.to_string(), |rule| format!("{rule},{cell}"));
        format!(r#"{{ "px": [{x},{y}], "src": [{left},{top}], "f": {flips}, "t": {id}, "d": [{origin}], "a": {alpha} }}"#)
    }))
}
