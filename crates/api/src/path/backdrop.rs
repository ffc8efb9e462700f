//! The picture of a map that answers are drawn on.

use gridwise_grid::Cell;
use gridwise_map::{Map, Terrain};
use gridwise_path::{Activity, Crowd};
use gridwise_render::palette::{ACCENT, GOAL, HIGHLIGHT, INK, START};
use gridwise_render::path::Overlay;
use gridwise_render::{Figure, counted};

use super::Ground;
use crate::Result;

/// A map with its terrain and portals.
#[derive(Clone, Debug)]
pub struct Backdrop<'a> {
    /// The map.
    pub map: &'a Map,
    /// Its terrain.
    pub terrain: &'a Terrain,
    /// Both ends of each portal.
    pub portals: Vec<Cell>,
    /// The name that begins a title.
    pub name: Option<String>,
}

impl Ground {
    /// What its answers are drawn on. A graph has no picture.
    pub fn backdrop(&self) -> Result<Backdrop<'_>> {
        let (map, terrain) = self.map("a picture")?;
        let portals = self.paths.portals().flat_map(|portal| [portal.from, portal.to]).collect();
        let name = self.file.as_ref().and_then(|file| file.file_name());
        Ok(Backdrop { map, terrain, portals, name: name.map(|name| name.display().to_string()) })
    }
}

impl Backdrop<'_> {
    /// The map alone.
    pub fn figure(&self) -> Figure {
        self.overlay("", "").portals(&self.portals).figure()
    }

    /// The map with the units of a crowd, by how they are getting on.
    pub fn crowd(&self, crowd: &Crowd) -> Figure {
        let title = format!("{} at tick {}", counted(crowd.len() as u64, "unit"), crowd.ticks());
        let mut overlay = self.overlay(&title, "").portals(&self.portals);
        let looks = [(INK, 'i'), (ACCENT, 'm'), (START, 'a'), (HIGHLIGHT, 'b'), (GOAL, 'u')];
        for (state, (color, symbol)) in Activity::ALL.into_iter().zip(looks) {
            let is_covered = |&cell: &Cell| {
                let unit = crowd.unit_at(cell).and_then(|unit| crowd.unit(unit));
                unit.is_some_and(|unit| unit.state == state)
            };
            let cells: Vec<_> =
                (0..self.map.cells().len()).map(Cell::new).filter(is_covered).collect();
            overlay = overlay.units(&cells, color, symbol, &state.to_string());
        }
        overlay.figure()
    }

    /// The map under a title, and a caption that also tells which values were taken to cost 1.
    pub(super) fn overlay(&self, title: &str, caption: &str) -> Overlay<'_> {
        let title = match &self.name {
            Some(name) => format!("{name}: {title}"),
            None => title.into(),
        };
        let caption = match self.terrain.note() {
            Some(note) if caption.is_empty() => note,
            Some(note) => format!("{caption}; {note}"),
            None => caption.into(),
        };
        let figure = Figure::of_map(self.map, Some(self.terrain)).title(title).caption(caption);
        Overlay::new(figure, self.map)
    }
}
