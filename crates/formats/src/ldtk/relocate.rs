//! Making a project open from another folder, with its levels' files beside it or within it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::draft::Draft;
use super::text::{Edits, Node, Object, pretty};
use crate::{Error, Result, paths};

/// Rewrites every path, but those to levels, to lead from `folder`.
pub(super) fn paths(draft: &mut Draft, folder: &Path) -> Result<()> {
    let (from, to) = (PathBuf::from(&draft.texts.folder), paths::absolute(folder));
    if from == to {
        return Ok(());
    }
    let mover = Mover { from, to };
    draft.edit(|outline, edits| mover.definitions(&outline.root, edits))?;
    draft.edit_levels(|_, level, edits| mover.level(level, edits))
}

struct Mover {
    from: PathBuf,
    to: PathBuf,
}

impl Mover {
    fn definitions(&self, root: &Object, edits: &mut Edits) -> Result<()> {
        let defs = root.need("defs")?.object()?;
        for (list, key) in [("tilesets", "relPath"), ("externalEnums", "externalRelPath")] {
            defs.list(list)?.iter().try_for_each(|def| self.value(def.get(key), edits))?;
        }
        let contents = root.list("toc")?;
        self.defaults(&defs.list("levelFields")?, edits)?;
        for entity in defs.list("entities")? {
            let keys = self.defaults(&entity.list("fieldDefs")?, edits)?;
            let name = entity.need("identifier")?.text;
            let is_own = |it: &&Object| {
                !keys.is_empty() && it.get("identifier").is_some_and(|it| it.text == name)
            };
            for instance in contents
                .iter()
                .find(is_own)
                .map(|it| it.list("instancesData"))
                .transpose()?
                .iter()
                .flatten()
            {
                let fields = instance.need("fields")?.object()?;
                keys.iter().try_for_each(|key| self.value(fields.get(key), edits))?;
            }
        }
        Ok(())
    }

    /// Moves the defaults of those fields that are paths, and returns their names.
    fn defaults(&self, fields: &[Object], edits: &mut Edits) -> Result<HashSet<String>> {
        let mut names = HashSet::new();
        for field in fields.iter().filter(|field| is_path(field)) {
            self.editor_value(field.get("defaultOverride"), edits)?;
            names.insert(field.field("identifier")?);
        }
        Ok(names)
    }

    fn level(&self, level: &Object, edits: &mut Edits) -> Result<()> {
        self.value(level.get("bgRelPath"), edits)?;
        self.fields(level, edits)?;
        for layer in level.list("layerInstances")? {
            self.value(layer.get("__tilesetRelPath"), edits)?;
            layer.list("entityInstances")?.iter().try_for_each(|it| self.fields(it, edits))?;
        }
        Ok(())
    }

    fn fields(&self, owner: &Object, edits: &mut Edits) -> Result<()> {
        for field in owner.list("fieldInstances")?.iter().filter(|field| is_path(field)) {
            self.value(field.get("__value"), edits)?;
            for value in
                field.get("realEditorValues").map(Node::items).transpose()?.into_iter().flatten()
            {
                self.editor_value(Some(value), edits)?;
            }
        }
        Ok(())
    }

    /// The editor wraps a value as `{"id": "V_String", "params": [VALUE]}`.
    fn editor_value(&self, wrapped: Option<Node>, edits: &mut Edits) -> Result<()> {
        match wrapped.filter(|node| node.text.starts_with('{')) {
            Some(node) => self.value(node.object()?.get("params"), edits),
            None => Ok(()),
        }
    }

    /// Moves a path, or each in a list.
    fn value(&self, value: Option<Node>, edits: &mut Edits) -> Result<()> {
        let nodes = match value {
            Some(list) if list.text.starts_with('[') => list.items()?.collect(),
            one => Vec::from_iter(one),
        };
        for node in nodes.into_iter().filter(|node| node.text.starts_with('"')) {
            let path = node.parse::<String>()?.replace('\\', "/");
            if paths::is_file(&path) && Path::new(&path).is_relative() {
                let path = paths::relative(&paths::absolute(&self.from.join(path)), &self.to);
                edits.replace(node, pretty(&paths::written(&path)));
            }
        }
        Ok(())
    }
}

fn is_path(field: &Object) -> bool {
    field
        .get("__type")
        .is_some_and(|kind| matches!(kind.text, r#""FilePath""# | r#""Array<FilePath>""#))
}

/// The files of the levels of a project at `path`. As the editor does, it puts them in a folder that
/// has the project's name.
pub(super) fn separate(draft: &mut Draft, path: &Path) -> Result<Vec<(PathBuf, String)>> {
    let mut texts = std::mem::take(&mut draft.texts.levels);
    let folder = path.file_stem().unwrap_or_default().to_string_lossy();
    draft.edit(|outline, edits| {
        let (mut files, mut taken) = (Vec::new(), HashSet::new());
        for level in &outline.levels {
            let Some((old, text)) = level.file.as_ref().and_then(|it| texts.remove_entry(it))
            else {
                continue;
            };
            let old = old.replace('\\', "/");
            let mut name =
                Path::new(&old).file_stem().unwrap_or_default().to_string_lossy().into_owned();
            if !taken.insert(name.to_lowercase()) {
                name = format!("{name}-{}", files.len() + 1);
                taken.insert(name.to_lowercase());
            }
            let new = format!("{folder}/{name}.ldtkl");
            edits.update(&level.object, "externalRelPath", &new);
            files.push((path.with_file_name(new), text));
        }
        Ok(files)
    })
}

/// Puts the layers of all levels in the project's own file.
pub(super) fn embed(draft: &mut Draft) -> Result<()> {
    let texts = std::mem::take(&mut draft.texts.levels);
    draft.edit(|outline, edits| {
        edits.update(&outline.root, "externalLevels", false);
        for (level, path) in outline.levels.iter().filter_map(|it| Some((it, it.file.as_ref()?))) {
            let text = texts.get(path).ok_or_else(|| Error::new("a level's file is missing"))?;
            let layers = Node::root(text).object()?.need("layerInstances")?;
            edits.set(&level.object, "layerInstances", &Edits::default().extract(layers));
            edits.update(&level.object, "externalRelPath", ());
        }
        Ok(())
    })
}
