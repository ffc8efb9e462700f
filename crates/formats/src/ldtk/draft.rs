//! A project's files while they are being changed, and the ids of what is added.

use gridwise_grid::Rng;
use gridwise_map::ldtk::{Texts, fingerprint};

use super::outline::Outline;
use super::text::{Edits, Node, Object};
use crate::text::quoted;
use crate::{Error, Place, Result};

pub(super) struct Draft {
    pub(super) texts: Texts,
    /// The level that the map is, among those of all worlds.
    pub(super) index: usize,
}

impl Draft {
    pub(super) fn outline(&self) -> Result<Outline<'_>> {
        let outline = Outline::of(&self.texts.project)?;
        match self.index < outline.levels.len() {
            true => Ok(outline),
            false => Err(Error::new("the map's level is not in its project")),
        }
    }

    /// Edits the project's own file.
    pub(super) fn edit<T>(
        &mut self,
        edit: impl FnOnce(&Outline, &mut Edits) -> Result<T>,
    ) -> Result<T> {
        let mut edits = Edits::default();
        let result = edit(&self.outline()?, &mut edits)?;
        if !edits.is_empty() {
            self.texts.project = edits.apply(Node::root(&self.texts.project));
        }
        Ok(result)
    }

    /// Edits each level, given whether it is the map's. One that has a file of its own is seen twice,
    /// and has its layers only there.
    pub(super) fn edit_levels(
        &mut self,
        mut edit: impl FnMut(bool, &Object, &mut Edits) -> Result<()>,
    ) -> Result<()> {
        let (mut files, own) = (std::mem::take(&mut self.texts.levels), self.index);
        self.edit(|outline, edits| {
            for (index, level) in outline.levels.iter().enumerate() {
                let in_level =
                    |error: Error| error.at(Place::Part(format!("level {}", quoted(&level.name))));
                edit(index == own, &level.object, edits).map_err(in_level)?;
                if let Some(path) = &level.file
                    && let Some(text) = files.get_mut(path)
                {
                    let (root, mut edits) = (Node::root(text), Edits::default());
                    root.object()
                        .and_then(|it| edit(index == own, &it, &mut edits))
                        .map_err(|it| it.in_file(path))?;
                    *text = edits.apply(root);
                }
            }
            Ok(())
        })?;
        self.texts.levels = files;
        Ok(())
    }

    /// Ids that are new to the project, and follow from it and from `seed`.
    pub(super) fn ids(&self, seed: u64) -> Result<Ids> {
        let root = self.outline()?.root;
        let texts = self.texts.levels.values().chain([&self.texts.project]);
        let words =
            texts.flat_map(|text| text.as_bytes().as_chunks().0).map(|&it| u64::from_le_bytes(it));
        Ok(Ids {
            rng: Rng::for_item(fingerprint(words), seed),
            next_uid: root.field::<i32>("nextUid")?.into(),
            style: root.field("identifierStyle")?,
        })
    }

    /// Tells the project of the uids that were taken.
    pub(super) fn count(&mut self, ids: &Ids) -> Result<()> {
        self.edit(|outline, edits| {
            edits.update(&outline.root, "nextUid", ids.next_uid);
            Ok(())
        })
    }
}

pub(super) struct Ids {
    rng: Rng,
    next_uid: i64,
    /// How the project spells identifiers.
    style: String,
}

impl Ids {
    /// Those of a project that has nothing yet.
    pub(super) fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed), next_uid: 1, style: "Capitalize".into() }
    }

    /// The number of a definition or a level.
    pub(super) fn uid(&mut self) -> i64 {
        self.next_uid += 1;
        self.next_uid - 1
    }

    /// The UUID of an instance.
    pub(super) fn iid(&mut self) -> String {
        let (high, low) = (self.rng.next_u64(), self.rng.next_u64());
        let [first, second, third] = [high >> 32, high >> 16 & 0xffff, high & 0xfff | 0x4000];
        format!(
            "{first:08x}-{second:04x}-{third:04x}-{:04x}-{:012x}",
            low >> 50 | 0x8000,
            low & 0xffff_ffff_ffff
        )
    }

    /// `name` as the editor would spell it, with a number after it if that `is_taken`.
    pub(super) fn identifier(&self, name: &str, is_taken: impl Fn(&str) -> bool) -> String {
        let mut name = identifier(name).unwrap_or_else(|| "Thing".into());
        match self.style.as_str() {
            "Uppercase" => name.make_ascii_uppercase(),
            "Lowercase" => name.make_ascii_lowercase(),
            "Capitalize" => name[..1].make_ascii_uppercase(),
            _ => {}
        }
        let numbered = (2..).map(|number: u64| format!("{name}_{number}"));
        [name.clone()].into_iter().chain(numbered).find(|it| !is_taken(it)).unwrap_or(name.clone())
    }
}

/// The letters and digits of `name` as an identifier, if it has any.
pub(super) fn identifier(name: &str) -> Option<String> {
    let words: Vec<_> =
        name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let start = if words.first()?.starts_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
    Some(format!("{start}{}", words.join("_")))
}
