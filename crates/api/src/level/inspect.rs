//! The structure of any map.

use gridwise_grid::{Cell, Wrap};
use gridwise_map::{Map, Rgba, Terrain};
use gridwise_render::palette::{ACCENT, GOAL, HIGHLIGHT, INK, PAPER};
use gridwise_render::{Figure, Mark, Table, counted, grouped};
use gridwise_structure::{Inspection, Structure};
use serde::{Deserialize, Serialize};

use super::{At, all_at, with_route};
use crate::grid::TerrainOptions;
use crate::{Context, Result};

/// What rooms are tinted with. None is the colour of a chokepoint or of a dead end.
const TINTS: [u32; 5] = [0x56b4e9, 0x009e73, 0xcc79a7, 0x8f7fe8, 0xb5c94a];
/// What the first rooms are marked with.
const SYMBOLS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// On a map of more cells, the tints replace the tiles' pictures rather than lie over them.
const MOST_GLAZED: usize = 128 * 128;

/// Asks for a map's rooms and how they join, its chokepoints, loops and dead ends.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default, deny_unknown_fields)]
pub struct Inspect {
    /// An obstacle of at most N cells in open ground is a pillar, which makes no loop and divides no room
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Self::default().pillar))]
    pub pillar: u32,

    /// Join opposite edges: none, x, y or xy
    #[cfg_attr(feature = "clap", arg(long, default_value_t, value_parser = crate::words::wraps(), hide_possible_values = true))]
    pub wrap: Wrap,

    /// What the walls are.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub terrain: TerrainOptions,
}

impl Default for Inspect {
    fn default() -> Self {
        let Inspection { pillar, wrap, .. } = Inspection::default();
        Self { pillar, wrap, terrain: TerrainOptions::default() }
    }
}

/// The answer to [`Inspect`].
#[derive(Clone, Debug)]
pub struct Inspected {
    /// What was found.
    pub structure: Structure,
    map: Map,
    terrain: Terrain,
}

impl Inspect {
    /// Inspects `map`.
    pub fn run(&self, map: &Map, context: &Context) -> Result<Inspected> {
        let terrain = self.terrain.terrain(map, context)?;
        let mut inspection = Inspection::default();
        (inspection.pillar, inspection.wrap) = (self.pillar, self.wrap);
        let structure = inspection.run_within(map, &terrain, &context.budget)?;
        Ok(Inspected { structure, map: map.clone(), terrain })
    }
}

impl Inspected {
    /// All of it but which room each cell is in.
    pub fn json(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Json<'a> {
            ground: usize,
            regions: &'a [usize],
            rooms: Vec<Room<'a>>,
            joins: Vec<Join<'a>>,
            chokepoints: Vec<At<'a>>,
            loops: usize,
            dead_ends: Vec<At<'a>>,
            farthest: Option<Farthest<'a>>,
            assumed: &'a [String],
        }
        #[derive(Serialize)]
        struct Room<'a> {
            center: At<'a>,
            corners: [At<'a>; 2],
            cells: usize,
            joins: usize,
        }
        #[derive(Serialize)]
        struct Join<'a> {
            rooms: &'a [usize],
            at: At<'a>,
            cells: usize,
        }
        #[derive(Serialize)]
        struct Farthest<'a> {
            from: At<'a>,
            to: At<'a>,
            steps: u32,
            exact: bool,
        }
        let (found, at) = (&self.structure, |cell| At(&self.map, cell));
        let rooms = found.rooms.iter().map(|room| Room {
            center: at(room.center),
            corners: room.corners.map(at),
            cells: room.cells,
            joins: room.joins,
        });
        let joins = found.joins.iter();
        let joins =
            joins.map(|join| Join { rooms: &join.rooms, at: at(join.at), cells: join.cells });
        Json {
            ground: found.regions.iter().sum(),
            regions: &found.regions,
            rooms: rooms.collect(),
            joins: joins.collect(),
            chokepoints: all_at(&self.map, &found.chokepoints),
            loops: found.loops,
            dead_ends: all_at(&self.map, &found.dead_ends),
            farthest: found.farthest.map(|pair| Farthest {
                from: at(pair.ends[0]),
                to: at(pair.ends[1]),
                steps: pair.steps,
                exact: pair.is_exact,
            }),
            assumed: self.terrain.assumed(),
        }
    }

    /// By cell: the index of its room, or -1.
    pub fn labels(&self) -> Vec<i32> {
        let label = |cell| self.structure.room_of(Cell::new(cell)).map_or(-1, |room| room as i32);
        (0..self.map.cells().len()).map(label).collect()
    }

    /// How many there are of each thing, in a line.
    pub fn verdict(&self) -> String {
        let found = &self.structure;
        let counts = [
            (found.rooms.len(), "room"),
            (found.loops, "loop"),
            (found.dead_ends.len(), "dead end"),
            (found.chokepoints.len(), "chokepoint"),
        ];
        counts.map(|(count, thing)| counted(count as u64, thing)).join(", ")
    }

    /// How much ground there is and how far it reaches, in a line.
    pub fn extent(&self) -> String {
        let Some(pair) = self.structure.farthest else { return "there is no ground".into() };
        let regions = &self.structure.regions;
        let [from, to] = pair.ends.map(|cell| self.map.name(cell));
        format!(
            "{} of ground in {}; the farthest{} are {from} and {to}, {} apart",
            counted(regions.iter().sum::<usize>() as u64, "cell"),
            counted(regions.len() as u64, "region"),
            if pair.is_exact { "" } else { " that were found" },
            counted(pair.steps.into(), "step"),
        )
    }

    /// The first rooms, by their marks in the figure, with those that each one joins.
    pub fn rooms(&self) -> Table {
        const MOST_NAMED: usize = 12;
        let name = |room: usize| SYMBOLS.get(room..=room).map_or(format!("#{room}"), str::to_owned);
        let row = |(index, room): (usize, &gridwise_structure::Room)| {
            let joins = self.structure.joins.iter().filter(|join| join.rooms.contains(&index));
            let others = joins.flat_map(|join| &join.rooms).filter(|&&other| other != index);
            let mut others: Vec<_> =
                others.take(MOST_NAMED + 1).map(|&other| name(other)).collect();
            others.iter_mut().skip(MOST_NAMED).for_each(|more| *more = "...".into());
            let [from, to] = room.corners.map(|cell| self.map.name(cell));
            let center = self.map.name(room.center);
            vec![name(index), center, format!("{from}:{to}"), grouped(room.cells), others.join(" ")]
        };
        let rows = self.structure.rooms.iter().enumerate().take(SYMBOLS.len()).map(row);
        Table::new(&["room", "center", "box", "cells", "joins"], rows)
    }

    /// The map with what was found. The way between the farthest cells would hide much of it in text.
    pub fn figure(&self, shows_route: bool) -> Figure {
        let (map, found) = (&self.map, &self.structure);
        let point = |cell| map.size().point(cell);
        let mut figure = Figure::of_map(map, Some(&self.terrain));
        let tints = self.room_tints();
        let tint = |cell| found.room_of(Cell::new(cell)).map_or(u8::MAX, |room| tints[room]);
        let mut colors: Vec<u8> = (0..map.cells().len()).map(tint).collect();
        let (chokepoint, dead_end) = (TINTS.len(), TINTS.len() + 1);
        found.chokepoints.iter().for_each(|cell| colors[cell.index()] = chokepoint as u8);
        found.dead_ends.iter().for_each(|cell| colors[cell.index()] = dead_end as u8);
        let rooms = TINTS.map(|tint| (Rgba::hex(tint), 0.45, '.'));
        let looks = rooms.into_iter().chain([(HIGHLIGHT, 0.7, '!'), (GOAL, 0.95, 'x')]);
        for (index, (color, share, symbol)) in (0..).zip(looks) {
            if map.tile_size().is_none() || colors.len() > MOST_GLAZED {
                figure =
                    figure.tint(colors.iter().map(|&own| own == index), (color, share), symbol);
                continue;
            }
            let glaze = Mark::block(color.with_alpha((200.0 * share) as u8), symbol);
            for cell in (0..colors.len()).filter(|&cell| colors[cell] == index) {
                figure = figure.mark(point(Cell::new(cell)), glaze);
            }
        }
        if shows_route {
            figure = with_route(figure, map, &found.route, ACCENT);
        }
        for (room, symbol) in found.rooms.iter().zip(SYMBOLS.chars()) {
            figure = figure.mark(point(room.center), Mark::disc(PAPER, symbol));
        }
        let end = Mark::disc(INK, '@');
        for cell in found.farthest.iter().flat_map(|pair| pair.ends) {
            figure = figure.mark(point(cell), end);
        }
        figure
            .title(self.verdict())
            .caption(self.extent())
            .key(Mark::disc(PAPER, '0'), "a room")
            .key(Mark::block(HIGHLIGHT, '!'), "chokepoint")
            .key(Mark::block(GOAL, 'x'), "dead end")
            .key(end, "farthest apart")
    }

    /// A colour for each room, which differs from those of the rooms that it opens into.
    pub fn tints(&self) -> Vec<Rgba> {
        self.room_tints().into_iter().map(|tint| Rgba::hex(TINTS[usize::from(tint)])).collect()
    }

    /// By room: its index into [`TINTS`].
    fn room_tints(&self) -> Vec<u8> {
        let found = &self.structure;
        let mut tints: Vec<u8> =
            (0..found.rooms.len()).map(|room| (room % TINTS.len()) as u8).collect();
        let mut pairs: Vec<_> = found.joins.iter().filter(|join| join.cells == 0).collect();
        pairs.sort_by_key(|join| join.rooms[1]);
        for joins in pairs.chunk_by(|a, b| a.rooms[1] == b.rooms[1]) {
            let room = joins[0].rooms[1];
            let mut choices = (0..TINTS.len()).map(|later| ((room + later) % TINTS.len()) as u8);
            let free = choices.find(|&tint| joins.iter().all(|join| tints[join.rooms[0]] != tint));
            tints[room] = free.unwrap_or(tints[room]);
        }
        tints
    }
}
