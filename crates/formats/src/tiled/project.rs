//! The project file, whose classes give default properties to tiles, layers and objects.
//!
//! A map does not name its project. It is the `.tiled-project` in the nearest folder at or above
//! the map, unless a property of the map says otherwise.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use gridwise_map::tiled::Document;
use gridwise_map::tiled::json::{self, list, list_mut, property, text};
use serde_json::{Value as Json, json};

use super::link::Linker;
use super::schema::LAYERS;
use super::{from_xml, paths, upgrade};
use crate::text::quoted;
use crate::{Error, Result, files, xml};

/// The map's property that names its project file.
const PROPERTY: &str = "tiled_project";

/// With the kinds of layers, the values of `type` that are no class.
const OTHER_TYPES: [&str; 2] = ["map", "tileset"];

type Classes = BTreeMap<String, Json>;

/// Finds the classes that `map` and its tilesets and templates use.
pub(super) fn add_classes(linker: &mut Linker, map: &mut Json) -> Result<()> {
    let (mut used, mut has_class_values) = (BTreeSet::new(), false);
    for_each_owner(linker, map, &mut |owner, _| {
        let is_own_word =
            |word: &&str| LAYERS.iter().any(|layer| layer.0 == *word) || OTHER_TYPES.contains(word);
        if owner["wangtiles"].is_null() {
            used.extend(json::class(owner).filter(|word| !is_own_word(word)).map(str::to_owned));
        }
        has_class_values |= list(owner, "properties").iter().any(|it| it["value"].is_array());
    });
    if used.is_empty() && !has_class_values {
        return Ok(());
    }

    let mut classes = Classes::new();
    for path in find(linker, map) {
        for (name, class) in read(linker, &path)? {
            if used.contains(&name) && !list(&class, "members").is_empty() {
                if classes.get(&name).is_some_and(|known| known["members"] != class["members"]) {
                    return Err(Error::new(format!(
                        "the project files in its folder differ on the class {}: name one in a \
                         file property `{PROPERTY}` of the map",
                        quoted(&name)
                    )));
                }
                linker.linked.project = Some(paths::written(&path));
                linker.linked.classes.insert(name.clone(), class.clone());
            }
            classes.insert(name, class);
        }
    }
    for_each_owner(linker, map, &mut |owner, folder| {
        list_mut(owner, "properties").for_each(|it| type_members(it, &classes, folder));
    });
    Ok(())
}

/// Names the project in a map that is written to `folder`, if it would not be found from there.
pub(super) fn name_in(document: &mut Document, folder: &Path) {
    if let Some(project) = &document.linked.project
        && Path::new(project).parent().is_some_and(|it| !paths::absolute(folder).starts_with(it))
    {
        json::set_property(&mut document.json, property(PROPERTY, "file", project.as_str()));
    }
}

/// Visits all that may have properties, with the folder of the file that it is in.
fn for_each_owner(linker: &mut Linker, map: &mut Json, visitor: &mut impl FnMut(&mut Json, &Path)) {
    let folder_of = |path: &str| Path::new(path).parent().unwrap_or(linker.folder).to_owned();
    let mut files = vec![(map, linker.folder.to_owned())];
    for tileset in &mut linker.linked.tilesets {
        let folder = tileset.source.as_deref().map_or(linker.folder.to_owned(), folder_of);
        files.push((&mut tileset.json, folder));
    }
    files.extend(linker.linked.templates.iter_mut().map(|(path, json)| (json, folder_of(path))));
    for (json, folder) in files {
        json::visit(json, &mut |owner| visitor(owner, &folder));
    }
}

fn find(linker: &Linker, map: &Json) -> Vec<PathBuf> {
    if let Some(named) = json::property_value(map, PROPERTY).as_str().filter(|it| !it.is_empty()) {
        return vec![paths::absolute(&linker.folder.join(named))];
    }
    for folder in paths::absolute(linker.folder).ancestors() {
        let mut names = linker.files.list(&linker.located(folder));
        names.retain(|name| files::extension(name) == "tiled-project");
        if !names.is_empty() {
            names.sort();
            return names.iter().filter_map(|it| Some(folder.join(it.file_name()?))).collect();
        }
    }
    Vec::new()
}

fn read(linker: &mut Linker, path: &Path) -> Result<Classes> {
    let project = linker.parse_text(path, crate::json::parse)?;
    let mut types = list(&project, "propertyTypes").to_vec();
    // Before 1.9, the classes of objects and tiles were in a file of their own.
    if let Some(name) = text(&project, "objectTypesFile") {
        let path = paths::absolute(&path.with_file_name(name));
        let old = linker.parse_text(&path, |text| match text.trim_start().starts_with('<') {
            true => from_xml::object_types(xml::parse(text, "objecttypes")?.root_element()),
            false => crate::json::parse(text),
        })?;
        let class = |old: &Json| json!({"name": old["name"], "members": old["properties"]});
        types.extend(old.as_array().into_iter().flatten().map(class));
    }
    let class = |class: &Json| {
        let mut members = json!({"properties": class["members"]});
        upgrade::properties(&mut members);
        let name = text(class, "name")?.to_owned();
        Some((name, json!({"useAs": class["useAs"], "members": members["properties"]})))
    };
    Ok(types.iter().filter_map(class).collect())
}

/// Gives the members of a class's value, which have no types in JSON, those of the class.
fn type_members(property: &mut Json, classes: &Classes, folder: &Path) {
    let class = text(property, "propertytype").and_then(|name| classes.get(name));
    let declared = class.map_or(&[][..], |class| list(class, "members"));
    for member in list_mut(property, "value") {
        if let Some(declared) = declared.iter().find(|it| it["name"] == member["name"]) {
            if member["type"].is_null() {
                member["type"] = declared["type"].clone();
                if member["type"] == "file" {
                    paths::resolve(&mut member["value"], folder);
                }
            }
            if let (None, Some(name)) =
                (text(member, "propertytype"), text(declared, "propertyType"))
            {
                member["propertytype"] = name.into();
            }
        }
        type_members(member, classes, folder);
    }
}
