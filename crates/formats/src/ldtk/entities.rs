//! Things as entities.
//!
//! A thing becomes the project's entity that [stands for](entity_for) its kind, which is defined if
//! there is none. The fields `name`, `symbol`, `key` and `opens` are filled where the entity has them.

use std::collections::BTreeMap;

use gridwise_map::ldtk::entity_for;
use gridwise_map::tiled::json::list;
use gridwise_map::words::{listed, quoted};
use serde_json::{Value as Json, json};

use super::draft::{Draft, Ids};
use super::templates;
use super::text::{Object, pretty};
use crate::{Message, Result, Rgba, Thing};

/// Where the map's cells lie in the level.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub(super) width: u32,
    pub(super) side: i64,
    pub(super) corner: [i32; 2],
}

/// Adds the `things` to the draft's level.
pub(super) fn add(
    draft: &mut Draft,
    things: &[Thing],
    grid: Grid,
    ids: &mut Ids,
    notes: &mut Vec<Message>,
) -> Result<()> {
    if things.is_empty() {
        return Ok(());
    }
    let layers = layers(draft, grid, ids)?;
    let keys = Thing::keys(things);
    let mut doors = vec![None; things.len()];
    keys.iter()
        .enumerate()
        .for_each(|(door, key)| key.iter().for_each(|&key| doors[key] = Some(door)));
    let links: Vec<_> = keys.into_iter().zip(doors).map(|(key, door)| [key, door]).collect();
    let defs = define(draft, things, &links, &layers[0], grid, ids)?;

    let (world_iid, has_places) = {
        let outline = draft.outline()?;
        let world = outline.world(draft.index).0;
        let iid =
            world.get("dummyWorldIid").or(world.get("iid")).map(|it| it.parse()).transpose()?;
        (iid.unwrap_or(Json::Null), !world.field::<String>("worldLayout")?.starts_with("Linear"))
    };
    let mut contents = BTreeMap::<&str, Vec<Json>>::new();
    let mut unlinked = Vec::new();
    draft.edit_levels(|is_own, level, edits| {
        let instances = if is_own { level.list("layerInstances")? } else { Vec::new() };
        if instances.is_empty() {
            return Ok(());
        }
        let level_corner = [level.field::<i32>("worldX")?, level.field("worldY")?];
        let mut places = BTreeMap::new();
        for (kind, def) in &defs {
            let layer = layers.iter().find(|layer| accepts(layer, def)).unwrap_or(&layers[0]);
            places.insert(*kind, Place::of(&instances, layer)?);
        }
        let level_iid: String = level.field("iid")?;
        let reference = |thing: &Thing| {
            let layer = &places[thing.kind.as_str()].iid;
            json!({"entityIid": ids.iid(), "layerIid": layer, "levelIid": level_iid, "worldIid": world_iid})
        };
        let references: Vec<_> = things.iter().map(reference).collect();

        let mut added = vec![Vec::new(); instances.len()];
        for ((thing, [key, door]), reference) in things.iter().zip(&links).zip(&references) {
            let (def, place) = (&defs[thing.kind.as_str()], &places[thing.kind.as_str()]);
            let values = json!({
                "name": thing.name, "symbol": thing.mark,
                "key": key.map(|it| &references[it]), "opens": door.map(|it| &references[it]),
            });
            if key.is_some_and(|key| !has_link(def, "key") && !has_link(&defs[things[key].kind.as_str()], "opens")) {
                unlinked.push(&thing.name);
            }
            let px = place.pixel(thing, def, grid);
            let in_world = [0, 1].map(|axis| px[axis] + i64::from(level_corner[axis]));
            let mut entity = instance(def, px, place.side, &values);
            entity["iid"] = reference["entityIid"].clone();
            if has_places {
                (entity["__worldX"], entity["__worldY"]) = (in_world[0].into(), in_world[1].into());
            }
            if def["exportToToc"] == true {
                contents.entry(identifier(def)).or_default().push(content(def, &entity, reference, in_world));
            }
            added[place.index].push(pretty(&entity));
        }
        instances.iter().zip(added).for_each(|(layer, added)| edits.push(layer, "entityInstances", &added));
        Ok(())
    })?;
    if !unlinked.is_empty() {
        let doors = listed(unlinked);
        notes.push(
            format!(
                "nothing links {doors} to a key: give the door's entity a reference field `key`"
            )
            .into(),
        );
    }
    list_in_contents(draft, &contents)?;
    notes.extend(past_limits(draft, &defs)?);
    Ok(())
}

/// The definitions of the entity layers. If there is none, one is added above all others.
fn layers(draft: &mut Draft, grid: Grid, ids: &mut Ids) -> Result<Vec<Json>> {
    let mut added = None;
    let layers = draft.edit(|outline, edits| {
        let all = outline.root.need("defs")?.object()?.need("layers")?;
        let (mut layers, mut names) = (Vec::new(), Vec::new());
        for layer in all.items()? {
            let object = layer.object()?;
            names.push(object.field::<String>("identifier")?);
            if object.field::<String>("__type")? == "Entities" {
                layers.push(layer.parse()?);
            }
        }
        if layers.is_empty() {
            let name = ids.identifier("Entities", |name| names.iter().any(|it| it == name));
            let def = added.insert(templates::layer_def(ids.uid(), &name, "Entities", grid.side));
            edits.insert(all, pretty(def), true);
            layers.push(def.clone());
        }
        Ok(layers)
    })?;
    let Some(def) = added else { return Ok(layers) };
    draft.edit_levels(|_, level, edits| {
        if let Some(all) = level.get("layerInstances").filter(|it| it.text.starts_with('[')) {
            let pixels = [level.field::<u32>("pxWid")?, level.field("pxHei")?].map(i64::from);
            let layer = templates::layer(&def, &ids.iid(), level.field("uid")?, pixels);
            edits.insert(all, pretty(&layer), true);
        }
        Ok(())
    })?;
    Ok(layers)
}

/// The definition of each kind of the things. `links` has each one's key, and the door that it opens.
fn define<'a>(
    draft: &mut Draft,
    things: &'a [Thing],
    links: &[[Option<usize>; 2]],
    layer: &Json,
    grid: Grid,
    ids: &mut Ids,
) -> Result<BTreeMap<&'a str, Json>> {
    let mut kinds = BTreeMap::new();
    for (thing, links) in things.iter().zip(links) {
        let (_, is_linked) =
            kinds.entry(thing.kind.as_str()).or_insert((thing.color(), [false; 2]));
        *is_linked = [0, 1].map(|at| is_linked[at] || links[at].is_some());
    }
    draft.edit(|outline, edits| {
        let defs = outline.root.need("defs")?.object()?;
        let known = defs.list("entities")?.into_iter().map(|def| def.node.parse());
        let mut known: Vec<Json> = known.collect::<Result<_>>()?;
        let (count, mut found) = (known.len(), BTreeMap::new());
        for (kind, (color, is_linked)) in kinds {
            let name = ids.identifier(kind, |_| false);
            let identifiers: Vec<&str> = known.iter().map(identifier).collect();
            let index = entity_for(&name, &identifiers).unwrap_or_else(|| {
                let mut def = templates::entity_def(
                    ids.uid(),
                    &name,
                    &color.to_string().to_uppercase(),
                    grid.side,
                );
                let references = ["key", "opens"]
                    .into_iter()
                    .zip(is_linked)
                    .filter(|it| it.1)
                    .map(|it| (it.0, "EntityRef"));
                let fields =
                    [("name", "String"), ("symbol", "String")].into_iter().chain(references);
                def["fieldDefs"] = fields
                    .map(|(name, kind)| templates::field_def(ids.uid(), name, kind))
                    .collect();
                def["tags"] = list(layer, "requiredTags").iter().take(1).cloned().collect();
                known.push(def);
                known.len() - 1
            });
            found.insert(kind, known[index].clone());
        }
        edits.push(&defs, "entities", &known[count..].iter().map(pretty).collect::<Vec<_>>());
        Ok(found)
    })
}

fn identifier(def: &Json) -> &str {
    def["identifier"].as_str().unwrap_or_default()
}

/// Notes for the entities of which the project now has more than the editor lets one place. Those
/// of other levels stay where they are.
fn past_limits(draft: &mut Draft, defs: &BTreeMap<&str, Json>) -> Result<Vec<Message>> {
    let mut notes = Vec::new();
    for def in defs.values() {
        let Some(most @ 1..) = def["maxCount"].as_u64() else { continue };
        let (is_per_world, mut count) = (def["limitScope"] == "PerWorld", 0);
        draft.edit_levels(|is_own, level, _| {
            let layers =
                if is_own || is_per_world { level.list("layerInstances")? } else { Vec::new() };
            for layer in layers {
                for entity in layer.list("entityInstances")? {
                    count += u64::from(def["uid"] == entity.field::<i32>("defUid")?);
                }
            }
            Ok(())
        })?;
        if count > most {
            let (name, scope) =
                (quoted(identifier(def)), if is_per_world { "project" } else { "level" });
            notes.push(
                format!("the {scope} now has {count} of {name}, whose limit is {most}").into(),
            );
        }
    }
    Ok(notes)
}

/// Whether a layer's tags let it hold an entity.
fn accepts(layer: &Json, def: &Json) -> bool {
    let has_any = |key| list(layer, key).iter().any(|tag| list(def, "tags").contains(tag));
    (list(layer, "requiredTags").is_empty() || has_any("requiredTags")) && !has_any("excludedTags")
}

fn has_link(def: &Json, name: &str) -> bool {
    list(def, "fieldDefs").iter().any(|it| it["identifier"] == name && it["__type"] == "EntityRef")
}

/// An entity layer of the level.
struct Place {
    index: usize,
    iid: String,
    side: i64,
    corner: [i32; 2],
}

impl Place {
    fn of(instances: &[Object], def: &Json) -> Result<Self> {
        for (index, layer) in instances.iter().enumerate() {
            if def["uid"] == layer.field::<i32>("layerDefUid")? {
                let corner = [layer.field("__pxTotalOffsetX")?, layer.field("__pxTotalOffsetY")?];
                let side = layer.field::<u16>("__gridSize")?.max(1).into();
                return Ok(Self { index, iid: layer.field("iid")?, side, corner });
            }
        }
        Err(crate::Error::new("it lacks the project's entity layer: save it again in the editor"))
    }

    /// Where the pivot of a thing's entity is. The editor snaps it to the same part of a cell.
    fn pixel(&self, thing: &Thing, def: &Json, grid: Grid) -> [i64; 2] {
        let (cell, width) = (thing.cell.index() as i64, i64::from(grid.width));
        [(0, cell % width, "pivotX"), (1, cell / width, "pivotY")].map(|(axis, line, pivot)| {
            let within =
                (def[pivot].as_f64().unwrap_or(0.0).clamp(0.0, 1.0) * grid.side as f64) as i64;
            line * grid.side + within + i64::from(grid.corner[axis]) - i64::from(self.corner[axis])
        })
    }
}

/// An entity whose pivot is at `px`, in a layer whose cells are `side` wide.
fn instance(def: &Json, px: [i64; 2], side: i64, values: &Json) -> Json {
    let pivot = [&def["pivotX"], &def["pivotY"]];
    let cell = [0, 1].map(|axis| (px[axis] - i64::from(pivot[axis].as_f64() == Some(1.0))) / side);
    let fields: Vec<_> = list(def, "fieldDefs").iter().map(|it| field(it, values)).collect();
    json!({
        "__identifier": def["identifier"], "defUid": def["uid"], "px": px, "__grid": cell,
        "__pivot": pivot, "width": def["width"], "height": def["height"], "__tags": list(def, "tags"),
        "__tile": def["tileRect"], "__smartColor": def["color"], "fieldInstances": fields,
    })
}

/// A field with the one of `values` that has its name and type, or else with its default.
fn field(def: &Json, values: &Json) -> Json {
    let kind = def["__type"].as_str().unwrap_or_default();
    let given = &values[identifier(def)];
    let stored = match kind {
        "String" => given.as_str(),
        "EntityRef" => given["entityIid"].as_str(),
        _ => None,
    };
    let usual = &def["defaultOverride"]["params"][0];
    let value = match kind {
        _ if stored.is_some() => given.clone(),
        _ if def["isArray"] == true => json!([]),
        "Color" => Rgba::hex(usual.as_u64().unwrap_or(0) as u32 & 0xffffff)
            .to_string()
            .to_uppercase()
            .into(),
        "Point" | "Tile" | "EntityRef" => Json::Null,
        "Bool" => (usual == true).into(),
        "Int" | "Float" if usual.is_null() && def["canBeNull"] != true => {
            def["min"].as_f64().filter(|&it| it > 0.0).map_or(0.into(), |_| def["min"].clone())
        }
        _ => usual.clone(),
    };
    let wrapped = Vec::from_iter(stored.map(|text| json!({"id": "V_String", "params": [text]})));
    json!({
        "__identifier": def["identifier"], "__type": kind, "__value": value, "__tile": null,
        "defUid": def["uid"], "realEditorValues": wrapped,
    })
}

/// An entity as the table of contents lists it.
fn content(def: &Json, entity: &Json, reference: &Json, [x, y]: [i64; 2]) -> Json {
    let fields = list(def, "fieldDefs").iter().zip(list(entity, "fieldInstances"));
    let fields = fields.filter(|(def, _)| def["exportToToc"] == true);
    let fields: BTreeMap<_, _> = fields
        .filter_map(|(def, it)| Some((def["identifier"].as_str()?, &it["__value"])))
        .collect();
    json!({"iids": reference, "worldX": x, "worldY": y, "widPx": def["width"], "heiPx": def["height"], "fields": fields})
}

fn list_in_contents(draft: &mut Draft, contents: &BTreeMap<&str, Vec<Json>>) -> Result<()> {
    draft.edit(|outline, edits| {
        let flags: Vec<String> = outline.root.field("flags")?;
        for entry in outline.root.list("toc")? {
            let Some(added) = contents.get(entry.field::<String>("identifier")?.as_str()) else {
                continue;
            };
            let is_old = entry.get("instancesData").is_none();
            if !is_old {
                edits.push(&entry, "instancesData", &added.iter().map(pretty).collect::<Vec<_>>());
            }
            if is_old || flags.iter().any(|flag| flag == "ExportOldTableOfContentData") {
                edits.push(
                    &entry,
                    "instances",
                    &added.iter().map(|it| pretty(&it["iids"])).collect::<Vec<_>>(),
                );
            }
        }
        Ok(())
    })
}
