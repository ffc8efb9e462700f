//! Drawing the plan of a level: walls, connected ground, and doors.

mod area;
mod corridors;
mod land;
mod maze;
mod noise;
mod plots;
mod rooms;

use std::ops::RangeInclusive;

use gridwise_grid::{Grid, Rng, Size};
use gridwise_map::{Entry, Error, Map, Result, Rgba, Value, limits};
use serde::{Deserialize, Serialize};

use crate::{Span, unmet};

/// What a cell of a drawing holds, which is also its index in the legend.
const WALL: u8 = 0;
const FLOOR: u8 = 1;
const DOOR: u8 = 2;

/// The shortest side of a sketch, in corridors' widths.
const LEAST_SIDE: u32 = 5;

/// A kind of sketch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, strum::Display)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    /// Rooms with corridors and doors
    Rooms,
    /// Chambers and winding tunnels
    Caves,
    /// Corridors without rooms
    Maze,
    /// Land in a sea, joined by bridges
    Islands,
}

/// The plan of a level. In its map `#` is a wall, `.` is ground and `+` is a door.
///
/// Its ground is connected and walled in. A number that is given is met exactly, or refused with an
/// error of the kind [`NoAnswer`](gridwise_map::ErrorKind::NoAnswer).
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Sketch {
    /// What to draw
    #[cfg_attr(feature = "clap", arg(ignore_case = true))]
    pub kind: Kind,

    /// The size in cells
    #[cfg_attr(feature = "clap", arg(long, value_name = "WxH", default_value_t = usual_size()))]
    #[serde(default = "usual_size")]
    pub size: Size,

    /// Rooms: how many [default: one for about 150 cells]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = "Shape"))]
    pub rooms: Option<u32>,

    /// Rooms: the cells along a side of each [default: what suits their number]
    #[cfg_attr(feature = "clap", arg(long, value_name = "MIN:MAX", help_heading = "Shape"))]
    pub room_size: Option<Span>,

    /// Rooms and maze: the ways that lead round [default: one for five rooms; none in a maze]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = "Shape"))]
    pub loops: Option<u32>,

    /// Rooms and maze: the corridors that lead nowhere [default: one for four rooms; as they fall in a maze]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = "Shape"))]
    pub dead_ends: Option<u32>,

    /// Caves and islands: about how much is ground, from 0 to 1 [default: 0.45 of caves, 0.35 of islands]
    #[cfg_attr(feature = "clap", arg(long, value_name = "SHARE", help_heading = "Shape"))]
    #[cfg_attr(feature = "clap", arg(allow_negative_numbers = true))]
    pub share: Option<f64>,

    /// Caves and islands: about how many cells across a chamber or an island is [default: 9 for caves; by the size for islands]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = "Shape"))]
    pub scale: Option<u32>,

    /// The width of corridors, tunnels and bridges, and the least of a room's or a maze's walls [default: 1, or more in tiles that need it]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = "Shape"))]
    pub thickness: Option<u32>,
}

fn usual_size() -> Size {
    Size::new(60, 36).expect("it is neither empty nor vast")
}

impl Sketch {
    /// A sketch with the usual shape.
    pub fn new(kind: Kind, size: Size) -> Self {
        let (rooms, room_size, loops, dead_ends, share, scale, thickness) = Default::default();
        Self { kind, size, rooms, room_size, loops, dead_ends, share, scale, thickness }
    }

    /// Draws the sketch of a seed.
    pub fn draw(&self, seed: u64) -> Result<Map> {
        let (thickness, rng) = (self.checked_thickness()?, &mut Rng::new(seed));
        let (width, height) = (self.size.width() / thickness, self.size.height() / thickness);
        let drawing = match self.kind {
            Kind::Rooms => rooms::draw(self, Size::new(width, height)?, thickness, rng)?,
            Kind::Maze => maze::draw(self, Size::new(width, height)?, rng)?,
            Kind::Caves | Kind::Islands => land::draw(self, thickness, rng)?,
        };
        let cells = match self.kind {
            Kind::Rooms | Kind::Maze => enlarged(&drawing, thickness as usize, self.size),
            Kind::Caves | Kind::Islands => enlarged(&drawing, 1, self.size),
        };
        let mut legend = Vec::with_capacity(3);
        legend.extend(['#', '.'].map(|symbol| Entry::new(Value::Char(symbol))));
        match self.kind {
            Kind::Rooms if drawing.values().contains(&DOOR) => {
                let color = Some(Rgba::hex(0xa86a38));
                legend.push(Entry { color, ..Entry::new(Value::Char('+')) });
            }
            Kind::Islands => {
                legend[usize::from(WALL)].color = Some(Rgba::hex(0x3f86b8));
                legend[usize::from(FLOOR)].color = Some(Rgba::hex(0x8fc46a));
            }
            _ => {}
        }
        Map::new(self.size, cells, legend)
    }

    /// Refuses what makes no sense, and returns the thickness.
    fn checked_thickness(&self) -> Result<u32> {
        limits::CELLS.check(self.size.area())?;
        let (is_rooms, is_land) =
            (self.kind == Kind::Rooms, matches!(self.kind, Kind::Caves | Kind::Islands));
        for (name, is_given, applies) in [
            ("rooms", self.rooms.is_some(), is_rooms),
            ("room_size", self.room_size.is_some(), is_rooms),
            ("loops", self.loops.is_some(), !is_land),
            ("dead_ends", self.dead_ends.is_some(), !is_land),
            ("share", self.share.is_some(), is_land),
            ("scale", self.scale.is_some(), is_land),
        ] {
            if is_given && !applies {
                let cause = format!("a sketch of the kind {} has no such control", self.kind);
                return Err(Error::new(cause).hint("leave out", [name]));
            }
        }
        for (name, number, least) in
            [("rooms", self.rooms, 1), ("scale", self.scale, 2), ("thickness", self.thickness, 1)]
        {
            if let Some(number) = number.filter(|&number| number < least) {
                let cause = format!("{number} is too little");
                return Err(Error::new(cause).hint("give at least", [(name, least)]));
            }
        }
        let thickness = self.thickness.unwrap_or(1);
        let least = match is_land {
            true => thickness.saturating_add(LEAST_SIDE - 1),
            false => thickness.saturating_mul(LEAST_SIDE),
        };
        if self.size.width().min(self.size.height()) < least {
            let cause = format!("{} is too small: a side needs {least} cells", self.size);
            return Err(unmet(cause).hint("give a larger", ["size"]));
        }
        Ok(thickness)
    }
}

/// Any number of a range.
fn among(range: RangeInclusive<i32>, rng: &mut Rng) -> i32 {
    range.start() + rng.index((range.end() - range.start() + 1) as usize) as i32
}

/// Each cell as a block of `times` by `times`, in the middle of walls that fill up `size`.
fn enlarged(drawing: &Grid<u8>, times: usize, size: Size) -> Vec<u32> {
    let (width, height) = (size.width() as usize, size.height() as usize);
    let margin = |length: usize, own: u32| (length - times * own as usize) / 2;
    let left = margin(width, drawing.size().width());
    if drawing.size() == size {
        return drawing.values().iter().map(|&cell| u32::from(cell)).collect();
    }
    let mut cells = Vec::with_capacity(size.area());
    cells.resize(margin(height, drawing.size().height()) * width, WALL.into());
    for row in drawing.rows() {
        let start = cells.len();
        cells.resize(start + left, WALL.into());
        if times == 1 {
            cells.extend(row.iter().map(|&cell| u32::from(cell)));
        } else {
            row.iter().for_each(|&cell| cells.extend(std::iter::repeat_n(u32::from(cell), times)));
        }
        cells.resize(start + width, WALL.into());
        (1..times).for_each(|_| cells.extend_from_within(start..start + width));
    }
    cells.resize(size.area(), WALL.into());
    cells
}
