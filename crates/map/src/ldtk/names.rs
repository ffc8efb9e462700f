//! The names that layers, tiles and entities give to cells.
//!
//! A cell that one of them covers has a copy of its value's entry, with the names added.

use std::collections::HashMap;

use gridwise_grid::{Point, Size};

use super::level::{Entity, Rect};
use super::roles::{ROLES, entity_for};
use super::{Defs, Kind, Layer, Project};
use crate::{Entry, Map, Result, Thing, limits};

/// The names of a number in an IntGrid.
pub(super) fn of_number(defs: &Defs, layer: &Layer, number: u32) -> Vec<String> {
    let mut names = Vec::new();
    if let Some(def) = defs.layer(layer.def_uid)
        && let Some(value) = def.value(number)
    {
        names.extend(value.identifier.as_ref().map(|name| format!("terrain:{name}")));
        let group = def.int_grid_values_groups.iter().find(|group| group.uid == value.group_uid);
        names.extend(group.and_then(|it| it.identifier.as_ref()).map(|it| format!("group:{it}")));
    }
    names.extend([format!("{}:{number}", layer.name), format!("layer:{}", layer.name)]);
    names
}

/// The memory that names take.
pub(super) fn bytes(names: &[String]) -> usize {
    names.iter().map(|name| name.len() + size_of::<String>()).sum::<usize>() + size_of::<Entry>()
}

/// The enum values that tiles are tagged with, by the uid of a tileset and the id of a tile.
pub(super) struct TileTags<'a>(HashMap<(i32, u32), Vec<&'a str>>);

impl<'a> TileTags<'a> {
    pub(super) fn of(defs: &'a Defs) -> Self {
        let mut tags = HashMap::<_, Vec<_>>::new();
        for tileset in &defs.tilesets {
            for tag in &tileset.enum_tags {
                for &id in &tag.tile_ids {
                    tags.entry((tileset.uid, id)).or_default().push(tag.enum_value_id.as_str());
                }
            }
        }
        Self(tags)
    }

    /// The names of a tile in a layer.
    pub(super) fn names(&self, layer: &Layer, id: u32) -> Vec<String> {
        let tags = layer.tileset_uid.and_then(|uid| self.0.get(&(uid, id))).into_iter().flatten();
        tags.map(|tag| format!("tag:{tag}")).chain([format!("layer:{}", layer.name)]).collect()
    }
}

/// The map, with the names that the layers which are not in its values give.
pub(super) fn add(project: &Project, map: Map) -> Result<Map> {
    let mut covers = Covers {
        main: project.main_layer(),
        size: map.size().layer(),
        cells: map.cells().to_vec(),
        legend: map.legend().to_vec(),
        covers: HashMap::new(),
        entries: HashMap::new(),
        tests: 0,
        name_bytes: 0,
    };
    let (tags, entities) = (TileTags::of(&project.defs), &project.defs.entities);
    let identifiers: Vec<&str> = entities.iter().map(|def| def.identifier.as_str()).collect();
    let roles = ROLES.map(|(role, _)| Some((entities[entity_for(role, &identifiers)?].uid, role)));
    for (index, layer) in project.level.layers.iter().enumerate().rev() {
        if project.slots.indices().any(|slot| slot == index) {
            continue;
        }
        let square = |[x, y]: [i64; 2]| {
            let corner = [x + i64::from(layer.left), y + i64::from(layer.top)];
            Rect::square(corner.map(|at| at as f64), layer.side() as f64)
        };
        match layer.kind {
            Kind::IntGrid => {
                let cells = layer.size()?.points().zip(&layer.numbers);
                for (at, &number) in cells.filter(|(_, number)| **number != 0) {
                    let rect = square([at.x, at.y].map(|at| i64::from(at) * layer.side()));
                    covers
                        .add((of_number(&project.defs, layer, number), None), covers.under(rect))?;
                }
            }
            Kind::Tiles => {
                for tile in &layer.grid_tiles {
                    let rect = square(tile.px.map(i64::from));
                    covers.add((tags.names(layer, tile.id), None), covers.under(rect))?;
                }
            }
            Kind::Entities => {
                for entity in &layer.entities {
                    let role = roles.iter().flatten().find(|role| role.0 == entity.def_uid);
                    let cover = of_entity(entity, layer, role.map(|role| role.1));
                    covers.add_entity(cover, entity, layer, &project.defs)?;
                }
            }
            Kind::AutoLayer => {}
        }
    }
    Map::new(covers.size, covers.cells, covers.legend)
}

/// Names, and perhaps a symbol.
type Cover = (Vec<String>, Option<char>);

struct Covers<'a> {
    main: &'a Layer,
    size: Size,
    cells: Vec<u32>,
    legend: Vec<Entry>,
    covers: HashMap<Cover, usize>,
    /// What becomes of an entry under a cover.
    entries: HashMap<(u32, usize), u32>,
    tests: usize,
    name_bytes: usize,
}

impl Covers<'_> {
    /// The cells whose centres lie in a box of the level.
    fn under(&self, mut rect: Rect) -> impl Iterator<Item = Point> + use<> {
        rect.x -= f64::from(self.main.left);
        rect.y -= f64::from(self.main.top);
        rect.centers(self.size, self.main.side() as f64)
    }

    /// An entity that can be resized is a region. Any other stands on the cell of its pivot.
    fn add_entity(
        &mut self,
        cover: Cover,
        entity: &Entity,
        layer: &Layer,
        defs: &Defs,
    ) -> Result<()> {
        let rect = entity.rect(layer);
        let is_region =
            defs.entity(entity.def_uid).is_some_and(|it| it.resizable_x || it.resizable_y);
        if is_region && self.under(rect).next().is_some() {
            return self.add(cover, self.under(rect));
        }
        let shifts = [(layer.left, self.main.left), (layer.top, self.main.top)];
        let [x, y] = [0, 1].map(|axis| {
            // A pivot at the right or at the bottom lies just past the entity.
            let inward = if entity.pivot[axis] == 1.0 { 1.0 } else { 0.0 };
            let pixel =
                entity.px[axis] - inward + f64::from(shifts[axis].0) - f64::from(shifts[axis].1);
            (pixel / self.main.side() as f64).floor() as i32
        });
        self.add(cover, [Point::new(x, y)])
    }

    fn add(&mut self, cover: Cover, points: impl IntoIterator<Item = Point>) -> Result<()> {
        limits::SHAPE_TESTS.add(&mut self.tests, cover.0.len())?;
        let count = self.covers.len();
        let id = *self.covers.entry(cover.clone()).or_insert(count);
        if id == count {
            limits::NAME_BYTES.add(&mut self.name_bytes, bytes(&cover.0))?;
        }
        for cell in points.into_iter().filter_map(|point| self.size.cell(point)) {
            limits::SHAPE_TESTS.add(&mut self.tests, 1)?;
            let (before, next) = (self.cells[cell.index()], self.legend.len() as u32);
            let index = *self.entries.entry((before, id)).or_insert(next);
            if index == next {
                let mut entry = self.legend[before as usize].clone();
                limits::SHAPE_TESTS
                    .add(&mut self.tests, entry.aliases.len().saturating_mul(cover.0.len()))?;
                let new: Vec<_> =
                    cover.0.iter().filter(|name| !entry.aliases.contains(name)).cloned().collect();
                entry.aliases.extend(new);
                entry.symbol = cover.1.or(entry.symbol);
                limits::NAME_BYTES.add(&mut self.name_bytes, bytes(&entry.aliases))?;
                self.legend.push(entry);
            }
            self.cells[cell.index()] = index;
        }
        Ok(())
    }
}

/// Its `role` is that of a start or an exit.
fn of_entity(entity: &Entity, layer: &Layer, role: Option<&str>) -> Cover {
    /// A longer text is no name.
    const LONGEST: usize = 64;
    let (mut names, mut symbol) = (vec![format!("entity:{}", entity.name)], None);
    for field in &entity.fields {
        let words = field.words().into_iter();
        for word in words.filter(|word| word.len() <= LONGEST && !word.contains(char::is_control)) {
            match (field.name.as_str(), word.as_str()) {
                ("name", _) => names.push(format!("object:{word}")),
                ("symbol", _) => symbol = word.parse().ok(),
                (name, "true") => names.push(format!("field:{name}")),
                (name, _) => names.push(format!("field:{name}={word}")),
            }
        }
    }
    if let Some(role) = role.filter(|role| !names.contains(&format!("object:{role}"))) {
        names.insert(1, format!("object:{role}"));
    }
    symbol = symbol.or(role.and_then(Thing::usual_mark));
    names.extend(entity.tags.iter().map(|tag| format!("tag:{tag}")));
    names.push(format!("layer:{}", layer.name));
    (names, symbol)
}
