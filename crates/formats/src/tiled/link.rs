//! Reading a Tiled file, and the tilesets, templates and images that it names.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridwise_map::tiled::json::{self, field, list, text};
use gridwise_map::tiled::{Document, Layer, Linked, Tileset};
use gridwise_map::{Image, Rgba, Value, limits};
use serde_json::Value as Json;

use super::{embedded, from_xml, paths, project, upgrade};
use crate::{Error, Files, Result, image, xml};

/// Parses a `map`, a `tileset` or a `template`, as `kind` says, whose paths start at `folder`.
pub(super) fn parse(text: &str, kind: &str, folder: &Path) -> Result<Json> {
    let mut json = match text.trim_start().starts_with('<') {
        true => from_xml::element(xml::parse(text, kind)?.root_element())?,
        false => crate::json::parse(text)?,
    };
    if !json.is_object() || json.get("type").is_some_and(|found| found != kind) {
        return Err(Error::new(format!("this is not a Tiled {kind}")));
    }
    json["type"] = kind.into();
    upgrade::document(&mut json)?;
    paths::resolve_all(&mut json, folder);
    Ok(json)
}

fn tileset(first_id: u32, source: Option<String>, mut content: Json) -> Tileset {
    upgrade::terrains_to_wang_set(&mut content);
    Tileset::new(first_id, source, content)
}

/// Gathers what one map refers to.
pub(super) struct Linker<'a> {
    pub(super) files: &'a dyn Files,
    /// The map's own folder, as it was given.
    pub(super) folder: &'a Path,
    pub(super) linked: Linked,
    bytes: usize,
}

impl<'a> Linker<'a> {
    pub(super) fn new(files: &'a dyn Files, folder: &'a Path) -> Self {
        Self { files, folder, linked: Linked::default(), bytes: 0 }
    }

    /// The document of `map`, whose tile layers hold the global `ids`.
    pub(super) fn link(
        mut self,
        mut map: Json,
        ids: impl Iterator<Item = u32>,
    ) -> Result<Document> {
        for json in list(&map, "tilesets") {
            let source = text(json, "source").filter(|source| paths::is_file(source));
            let content = source.map_or_else(|| Ok(json.clone()), |it| self.read(it, "tileset"))?;
            let tileset = tileset(field(json, "firstgid")?, source.map(str::to_owned), content);
            self.linked.tilesets.push(tileset);
        }
        self.linked.tilesets.sort_by_key(|tileset| tileset.first_id);

        let layers = Layer::all(&map);
        let objects: Vec<_> = layers.iter().flat_map(|it| list(it.json, "objects")).collect();
        let tiles = self.linked.tilesets.iter().flat_map(|it| list(&it.json, "tiles"));
        let shapes = tiles.flat_map(|tile| list(&tile["objectgroup"], "objects"));
        let templates = objects.iter().copied().chain(shapes).filter_map(|it| text(it, "template"));
        for path in templates.map(str::to_owned).collect::<BTreeSet<_>>() {
            let object = self.template(&path)?;
            self.linked.templates.insert(path, object);
        }

        let placed = objects.into_iter().chain(self.linked.templates.values());
        let ids = ids.chain(placed.filter_map(|object| json::id(object, "gid")));
        let ids = ids.map(|id| id & Value::TILE_ID).collect();
        self.add_images(&layers, &ids)?;
        project::add_classes(&mut self, &mut map)?;
        Ok(Document::new(map, self.linked))
    }

    /// A path as `files` expects it: relative, if the map's own was.
    pub(super) fn located(&self, path: &Path) -> PathBuf {
        match self.folder.is_absolute() {
            true => path.to_owned(),
            false => paths::relative(path, &paths::absolute("".as_ref())),
        }
    }

    /// Parses a file of text that the map names.
    pub(super) fn parse_text(
        &mut self,
        path: &Path,
        parse: impl FnOnce(&str) -> Result<Json>,
    ) -> Result<Json> {
        self.files.parse_named(&self.located(path), |bytes| {
            let text = crate::text::decoded(bytes)?;
            limits::TILESET_BYTES.add(&mut self.bytes, text.len())?;
            parse(&text)
        })
    }

    pub(super) fn read(&mut self, path: &str, kind: &str) -> Result<Json> {
        let path = Path::new(path);
        self.parse_text(path, |text| parse(text, kind, path.parent().unwrap_or(path)))
    }

    /// The object of a template, with its tile's id in the map's terms.
    fn template(&mut self, path: &str) -> Result<Json> {
        let template = self.read(path, "template")?;
        // XML cannot tell one of a kind from a list.
        let only = |one: &str, many: &str| template.get(one).or(list(&template, many).first());
        let object = only("object", "objects").filter(|object| object.is_object());
        let mut object =
            object.cloned().ok_or_else(|| Error::new("it has no object").in_file(path))?;
        if let (Some(id), Some(tileset)) = (json::id(&object, "gid"), only("tileset", "tilesets"))
            && let Some(source) = text(tileset, "source")
        {
            let known = self.linked.tilesets.iter().find(|it| it.source.as_deref() == Some(source));
            let first_id = known.map_or(self.linked.next_id(), |known| known.first_id);
            if known.is_none() {
                let content = self.read(source, "tileset")?;
                self.linked.tilesets.push(self::tileset(first_id, Some(source.into()), content));
            }
            let own_first = json::id(tileset, "firstgid").unwrap_or(1);
            object["gid"] = id.wrapping_sub(own_first).wrapping_add(first_id).into();
        }
        Ok(object)
    }

    /// Reads the tilesets' sheets and the layers' images. Of tiles that have images of their own,
    /// which may be thousands, it reads those among `ids` or in a Wang set.
    fn add_images(&mut self, layers: &[Layer], ids: &BTreeSet<u32>) -> Result<()> {
        let mut owners: Vec<_> = layers.iter().map(|layer| layer.json).collect();
        for (index, tileset) in self.linked.tilesets.iter().enumerate() {
            let end = self.linked.tilesets.get(index + 1).map_or(u32::MAX, |next| next.first_id);
            let own = ids.range(tileset.first_id..).take_while(|&&id| id < end);
            let in_sets =
                list(&tileset.json, "wangsets").iter().flat_map(|it| list(it, "wangtiles"));
            let in_sets = in_sets.filter_map(|tile| json::id(tile, "tileid"));
            for tile in
                own.map(|id| id - tileset.first_id).chain(in_sets).map(|id| tileset.tile(id))
            {
                owners.push(tile);
                owners.extend(json::id(&tile["animation"][0], "tileid").map(|id| tileset.tile(id)));
            }
            owners.push(&tileset.json);
        }
        let (mut tried, mut pixels) = (BTreeSet::new(), 0);
        for owner in owners {
            if let Some(key) = Linked::image_key(owner)
                && tried.insert(key.clone())
                && let Some(image) = self.image(owner)
            {
                limits::TILE_PIXELS.add(&mut pixels, image.size().area())?;
                self.linked.images.insert(key, Arc::new(image));
            }
        }
        Ok(())
    }

    /// A map is of use without its art, so an image that cannot be read is no error.
    fn image(&self, owner: &Json) -> Option<Image> {
        let source = text(owner, "image")?;
        let mut image = match embedded::Image::parse(source) {
            Some(embedded) => image::decode(&embedded.bytes().ok()?).ok()?,
            None if paths::is_file(source) => {
                self.files.image(&self.located(source.as_ref())).ok()?
            }
            None => return None,
        };
        let key: Option<Rgba> = text(owner, "transparentcolor").and_then(|it| it.parse().ok());
        let keyed = image.values_mut().iter_mut().filter(|pixel| Some(**pixel) == key);
        keyed.for_each(|pixel| *pixel = Rgba::CLEAR);
        Some(image)
    }
}
