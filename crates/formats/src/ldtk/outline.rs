//! A project's worlds and levels, and choosing one of them.

use super::text::{Node, Object};
use crate::text::{listed, quoted};
use crate::{Error, Level, Result};

pub(super) struct Outline<'a> {
    pub(super) root: Object<'a>,
    /// A project of one world is that world itself.
    worlds: Vec<Object<'a>>,
    /// Those of all worlds, in order.
    pub(super) levels: Vec<Listed<'a>>,
}

/// A level, as the project's own file has it.
pub(super) struct Listed<'a> {
    pub(super) object: Object<'a>,
    pub(super) name: String,
    /// The path to its own file, if its layers are there.
    pub(super) file: Option<String>,
    world: usize,
}

impl<'a> Outline<'a> {
    pub(super) fn of(text: &'a str) -> Result<Self> {
        let root = Node::root(text).object()?;
        let mut worlds = root.list("worlds")?;
        if worlds.is_empty() || root.need("levels")?.items()?.next().is_some() {
            worlds.insert(0, root.clone());
        }
        let mut levels = Vec::new();
        for (world, holder) in worlds.iter().enumerate() {
            for object in holder.list("levels")? {
                let has_layers = object.get("layerInstances").is_some_and(|it| it.text != "null");
                let file = if has_layers { None } else { object.field("externalRelPath")? };
                levels.push(Listed {
                    name: object.need("identifier")?.parse()?,
                    file,
                    object,
                    world,
                });
            }
        }
        Ok(Self { root, worlds, levels })
    }

    /// The world of the level at `index`, and all of that world's levels.
    pub(super) fn world(
        &self,
        index: usize,
    ) -> (&Object<'a>, impl Iterator<Item = (usize, &Listed<'a>)>) {
        let world = self.levels[index].world;
        (
            &self.worlds[world],
            self.levels.iter().enumerate().filter(move |(_, it)| it.world == world),
        )
    }

    /// The index of the level that is meant: by its number, its name, `WORLD/NAME` or its iid.
    pub(super) fn choose(&self, level: Option<&Level>) -> Result<usize> {
        let found = match level {
            None | Some(Level::All) if self.levels.len() == 1 => vec![0],
            None | Some(Level::All) => Vec::new(),
            Some(&Level::Number(number)) => {
                (1..=self.levels.len()).contains(&number).then(|| number - 1).into_iter().collect()
            }
            Some(Level::Name(name)) => match self.called(|own| own == name)? {
                none if none.is_empty() => self.called(|own| own.eq_ignore_ascii_case(name))?,
                exact => exact,
            },
        };
        let (count, names) = (self.levels.len(), listed(self.levels.iter().map(|it| &it.name)));
        let cause = match (level, &found[..]) {
            (_, &[only]) => return Ok(only),
            _ if count == 0 => return Err(Error::new("the project has no level")),
            (None | Some(Level::All), _) => format!("the project has {count} levels, {names}"),
            (Some(level), []) => format!("there is no level {}, only {names}", quoted(level)),
            (Some(level), several) => {
                format!("{} levels are called {}", several.len(), quoted(level))
            }
        };
        Err(Error::new(cause).hint("choose one with", [("level", "N"), ("level", "NAME")]))
    }

    fn called(&self, is_meant: impl Fn(&str) -> bool) -> Result<Vec<usize>> {
        let worlds = self.worlds.iter().map(|world| world.field("identifier"));
        let worlds: Vec<String> = worlds.collect::<Result<_>>()?;
        let mut found = Vec::new();
        for (index, level) in self.levels.iter().enumerate() {
            let full = format!("{}/{}", worlds[level.world], level.name);
            if is_meant(&level.name)
                || is_meant(&full)
                || is_meant(&level.object.field::<String>("iid")?)
            {
                found.push(index);
            }
        }
        Ok(found)
    }
}
