//! A start, an exit, locks and things for any map.

use gridwise_grid::{Cell, Wrap};
use gridwise_map::words::quoted;
use gridwise_map::{Map, Rgba, Terrain};
use gridwise_render::palette::{ACCENT, GOAL, HIGHLIGHT, START};
use gridwise_render::{Figure, Mark, counted};
use gridwise_structure::{Furnishing, Scatter, Span};
use serde::{Deserialize, Serialize};

use super::each::{setting_for, settings};
use super::{At, Each, all_at, with_route};
use crate::grid::TerrainOptions;
use crate::path::{Place, cell_named};
use crate::wfc::Status;
use crate::{Context, Error, Result, spelling};

/// A key has the colour of its door.
const LOCK_COLORS: [Rgba; 4] =
    [HIGHLIGHT, Rgba::hex(0xb455c8), Rgba::hex(0x56b4e9), Rgba::hex(0xf0e442)];
const THING_COLORS: [u32; 4] = [0x7a4a28, 0xa63d40, 0x3b6f6a, 0x5b5f97];
/// Past so many, things are drawn no larger than their cells.
const MOST_DISCS: usize = 500;

/// What to put on a map.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default, deny_unknown_fields)]
pub struct Furnish {
    /// The same seed gives the same result [default: a fresh one, which is printed]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub seed: Option<u64>,

    /// Where the level starts: a cell or a mark [default: the map's own S, or far out]
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y", allow_hyphen_values = true))]
    pub start: Option<Place>,

    /// Where it ends [default: the map's own E, or far from the start]
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y", allow_hyphen_values = true))]
    pub exit: Option<Place>,

    /// The exit is at least N steps from the start
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t))]
    pub distance: u32,

    /// Bar the way to the exit with N doors, each with its key before it
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t))]
    pub locks: u32,

    /// A door may be a row of up to N squares, as thick corridors and shores need [default: 1]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub door_width: Option<u32>,

    /// Join opposite edges: none, x, y or xy
    #[cfg_attr(feature = "clap", arg(long, default_value_t, value_parser = crate::words::wraps(), hide_possible_values = true))]
    pub wrap: Wrap,

    /// Spread N things of this name, such as chest=5, or of this character
    #[cfg_attr(feature = "clap", arg(long, value_name = "VALUE=N", help_heading = "Things"))]
    #[serde(deserialize_with = "settings")]
    pub scatter: Vec<Each<u32>>,

    /// Things of one name, these or each, are at least N steps apart
    #[cfg_attr(feature = "clap", arg(long, value_name = "[VALUE=]N", help_heading = "Things"))]
    #[serde(deserialize_with = "settings")]
    pub spacing: Vec<Each<u32>>,

    /// These things, or all, are so many steps from the start; either end may be left out
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "[VALUE=]MIN:MAX", help_heading = "Things")
    )]
    #[serde(deserialize_with = "settings")]
    pub from_start: Vec<Each<Span>>,

    /// These things lie at the ends of corridors, and at the backs of rooms with one way in
    #[cfg_attr(feature = "clap", arg(long, value_name = "VALUE", help_heading = "Things"))]
    #[serde(deserialize_with = "spelling::values")]
    pub in_dead_ends: Vec<String>,

    /// What the walls are.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub terrain: TerrainOptions,
}

/// The answer to [`Furnish`].
#[derive(Clone, Debug)]
pub struct Furnished {
    /// The map with its things, and where they are.
    pub level: gridwise_structure::Furnished,
    /// The seed that gives it again.
    pub seed: u64,
    bare: Map,
    terrain: Terrain,
}

impl Furnish {
    /// Furnishes `map`.
    pub fn run(&self, map: &Map, context: &Context) -> Result<Furnished> {
        let terrain = self.terrain.terrain(map, context)?;
        let cell = |place: &Option<Place>| match place {
            None => Ok(None),
            Some(Place::Number(index)) => Ok(Some(Cell::new((*index).min(map.cells().len())))),
            Some(Place::Name(name)) => cell_named(map, name).map(Some),
            Some(Place::Point(point)) => map.cell(*point).map(Some),
        };
        let mut furnishing = Furnishing::default();
        (furnishing.start, furnishing.exit) = (cell(&self.start)?, cell(&self.exit)?);
        (furnishing.distance, furnishing.locks) = (self.distance, self.locks as usize);
        furnishing.door_width = self.door_width;
        (furnishing.scatter, furnishing.wrap) = (self.scatters()?, self.wrap);

        let seed = context.seed(self.seed);
        let level = furnishing.place_within(map, &terrain, seed, &context.budget)?;
        if level.out_of_reach > 0 {
            let cells = counted(level.out_of_reach as u64, "cell");
            context.remark(format!("left bare: {cells} of ground out of the start's reach"));
        }
        Ok(Furnished { level, seed, bare: map.clone(), terrain })
    }

    fn scatters(&self) -> Result<Vec<Scatter>> {
        let mut scatters: Vec<Scatter> = Vec::new();
        for Each { name, setting: count } in &self.scatter {
            let Some(name) = name else {
                let error = Error::new(format!("the {count} things have no name"));
                return Err(error.hint("write", [("scatter", "VALUE=N")]));
            };
            if let Some(same) = scatters.iter_mut().find(|scatter| scatter.name == *name) {
                same.count = same.count.saturating_add(*count as usize);
                continue;
            }
            let mut scatter = Scatter::new(name, *count as usize);
            scatter.spacing = setting_for(&self.spacing, name).unwrap_or(0);
            scatter.from_start = setting_for(&self.from_start, name).unwrap_or(Span::ANY);
            scatter.in_dead_ends = self.in_dead_ends.contains(name);
            scatters.push(scatter);
        }
        let spaced = self.spacing.iter().map(|each| each.name.as_ref());
        let ranged = self.from_start.iter().map(|each| each.name.as_ref());
        for name in spaced.chain(ranged).chain(self.in_dead_ends.iter().map(Some)) {
            if !scatters.iter().any(|scatter| name.is_none_or(|name| *name == scatter.name)) {
                let cause = format!("no {} is scattered", name.map_or("thing".into(), quoted));
                return Err(Error::new(cause).hint("add", [("scatter", "VALUE=N")]));
            }
        }
        Ok(scatters)
    }
}

impl Furnished {
    /// All but the map.
    pub fn json(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Json<'a> {
            status: Status,
            seed: u64,
            start: At<'a>,
            exit: At<'a>,
            distance: u32,
            locks: Vec<Lock<'a>>,
            things: Vec<Thing<'a>>,
            route: Vec<At<'a>>,
            out_of_reach: usize,
            assumed: &'a [String],
        }
        #[derive(Serialize)]
        struct Lock<'a> {
            key: At<'a>,
            door: At<'a>,
        }
        #[derive(Serialize)]
        struct Thing<'a> {
            name: &'a str,
            kind: &'a str,
            mark: char,
            at: At<'a>,
        }
        let (level, at) = (&self.level, |cell| At(&self.bare, cell));
        let locks = level.locks.iter().map(|lock| Lock { key: at(lock.key), door: at(lock.door) });
        let things = level.things.iter();
        let things = things.map(|it| Thing {
            name: &it.name,
            kind: &it.kind,
            mark: it.mark,
            at: at(it.cell),
        });
        Json {
            status: Status::Solved,
            seed: self.seed,
            start: at(level.start),
            exit: at(level.exit),
            distance: level.distance,
            locks: locks.collect(),
            things: things.collect(),
            route: all_at(&self.bare, &level.route),
            out_of_reach: level.out_of_reach,
            assumed: self.terrain.assumed(),
        }
    }

    /// Where it starts and ends, in a line.
    pub fn verdict(&self) -> String {
        let level = &self.level;
        let [start, exit] = [level.start, level.exit].map(|cell| self.bare.name(cell));
        format!("from {start} to {exit}, {} apart", counted(level.distance.into(), "step"))
    }

    /// What it takes to finish, in a line.
    pub fn summary(&self) -> String {
        let locks = counted(self.level.locks.len() as u64, "lock");
        let walk = counted(self.level.route.len() as u64 - 1, "step");
        format!("{locks}, {walk} to play through, seed {}", self.seed)
    }

    /// The map with its things. The walk through it would hide much of it in text.
    pub fn figure(&self, shows_route: bool) -> Figure {
        const MOST_KEYED: usize = 4;
        let (map, level) = (&self.bare, &self.level);
        let mut figure =
            Figure::of_map(map, Some(&self.terrain)).title(self.verdict()).caption(self.summary());
        if shows_route {
            figure = with_route(figure, map, &level.route, ACCENT);
        }
        let ends = [(level.start, START, 'S', "start"), (level.exit, GOAL, 'E', "exit")];
        for (_, color, symbol, name) in ends {
            figure = figure.key(Mark::disc(color, symbol), name);
        }
        let (mut keys, mut kinds, mut last) = (0, Vec::new(), "");
        for thing in level.things.iter().filter(|thing| !["start", "exit"].contains(&&*thing.kind))
        {
            let (color, is_keyed) = if ["key", "door"].contains(&&*thing.kind) {
                keys += usize::from(thing.key.is_none());
                let is_new = std::mem::replace(&mut last, &thing.name) != thing.name;
                (LOCK_COLORS[(keys - 1) % LOCK_COLORS.len()], is_new && keys <= MOST_KEYED)
            } else {
                let is_new = kinds.last() != Some(&&thing.kind);
                kinds.extend(is_new.then_some(&thing.kind));
                (Rgba::hex(THING_COLORS[(kinds.len() - 1) % THING_COLORS.len()]), is_new)
            };
            let shape = if level.things.len() > MOST_DISCS { Mark::block } else { Mark::disc };
            figure = figure.mark(map.size().point(thing.cell), shape(color, thing.mark));
            if is_keyed {
                figure = figure.key(shape(color, thing.mark), &thing.name);
            }
        }
        for (cell, color, symbol, _) in ends {
            figure = figure.mark(map.size().point(cell), Mark::disc(color, symbol));
        }
        figure
    }
}
