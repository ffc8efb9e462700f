//! The cells of a tile, with what each face accepts, in each turn and mirror image.
//!
//! Parts know their neighbours within the tile by direction and not by place, so turning a large
//! tile is only turning each part.

use std::fmt;

use gridwise_grid::{AnyTopology, Axial, Cell, Cube, Dir, Lattice, Point3, Size3, Topology};

use super::art::{self, Art};
use super::schema::Tile;
use gridwise_formats::text::{listed, quoted};
use gridwise_formats::{Entry, Error, Result, Value};

const LARGEST_TILE: usize = 1024;
const NO_SUCH_GRID: &str = "a rule file's grid is square, hex or cube";

#[derive(Clone)]
pub(super) struct Part {
    pub(super) entry: Entry,
    pub(super) weight: f64,
    /// By direction.
    pub(super) faces: Vec<Face>,
}

#[derive(Clone)]
pub(super) enum Face {
    /// It meets the part with this index.
    Inner(usize),
    Outer {
        sockets: Vec<Socket>,
        neighbors: Vec<String>,
        is_open: bool,
    },
}

/// What a face shows, as words joined by `-`.
#[derive(Clone)]
pub(super) enum Socket {
    /// Read clockwise round the tile, so its neighbour reads the same edge backwards.
    Side(Vec<String>),
    /// The top or the bottom of a cube: one word, or four for its north, east, south and west.
    Lid(Vec<String>),
}

impl Part {
    /// The parts of every variant of `tile`, numbered from `first`.
    pub(super) fn all(
        tile: &Tile,
        first: usize,
        lattice: &AnyTopology,
        art: &mut Art,
    ) -> Result<Vec<Self>> {
        let (turns, sides) = (tile.turns.unwrap_or(1), side_count(lattice));
        if turns == 0 || sides % turns != 0 {
            let allowed = listed((1..=sides).filter(|turns| sides % turns == 0));
            return Err(Error::new(format!("`turns` is one of {allowed}, not {turns}")));
        }
        let size = size(tile, lattice)?;
        let plain = plain_parts(tile, size, lattice, art)?;
        let variants = tile.variants();
        let symbols: Vec<_> = tile.symbol.iter().flat_map(|symbols| symbols.chars()).collect();
        if symbols.len() > 1 && symbols.len() != variants
            || symbols.iter().any(|c| c.is_whitespace() || c.is_control())
        {
            return Err(Error::new(format!(
                "`symbol` is one visible character, or one for each of the {variants} variants"
            )));
        }

        let mut parts = Vec::new();
        for variant in 0..variants {
            let name = tile.name.get_ref();
            let name = if variants > 1 { format!("{name} {variant}") } else { name.clone() };
            for (index, part) in plain.iter().enumerate() {
                let part = if variant >= turns { part.mirrored(lattice) } else { part.clone() };
                let mut part = part.turned(variant % turns, lattice);
                part.renumber(first + variant * plain.len());
                part.weight /= variants as f64;
                part.entry.symbol = symbols.get(variant).or(symbols.first()).copied();
                part.entry.value = Value::Name(name.clone());
                if plain.len() > 1 {
                    part.entry.value = Value::Name(format!("{name} part {index}"));
                    part.entry.aliases.extend((variants > 1).then(|| name.clone()));
                }
                parts.push(part.with_open_sides(lattice));
            }
        }
        Ok(parts)
    }

    fn turned(mut self, steps: usize, lattice: &AnyTopology) -> Self {
        let sides = side_count(lattice);
        self.faces[..sides].rotate_right(steps);
        self.edit_sockets(|socket| match socket {
            Socket::Lid(words) if words.len() == 4 => words.rotate_right(steps),
            _ => {}
        });
        art::turn(&mut self.entry, steps, sides);
        self
    }

    /// With left and right swapped.
    fn mirrored(&self, lattice: &AnyTopology) -> Self {
        let mut part = self.clone();
        let sides = side_count(lattice);
        let image_of_first = match lattice {
            AnyTopology::Hex(hex) => 2 + usize::from(hex.stagger().is_rows()),
            AnyTopology::Square(_) | AnyTopology::Cube(_) => 0,
            AnyTopology::Diamond(_) | AnyTopology::Graph(_) => unreachable!("{NO_SUCH_GRID}"),
        };
        part.faces[..sides].reverse();
        part.faces[..sides].rotate_right(image_of_first + 1);
        part.edit_sockets(|socket| match socket {
            Socket::Side(words) => words.reverse(),
            Socket::Lid(words) => words[1..].reverse(),
        });
        art::mirror(&mut part.entry);
        part
    }

    fn edit_sockets(&mut self, edit: impl Fn(&mut Socket)) {
        for face in &mut self.faces {
            if let Face::Outer { sockets, .. } = face {
                sockets.iter_mut().for_each(&edit);
            }
        }
    }

    fn renumber(&mut self, first: usize) {
        for face in &mut self.faces {
            if let Face::Inner(other) = face {
                *other += first;
            }
        }
    }

    fn with_open_sides(mut self, lattice: &AnyTopology) -> Self {
        let is_open =
            |dir: &Dir| !matches!(self.faces[dir.index()], Face::Outer { is_open: false, .. });
        if !lattice.dirs().all(|dir| is_open(&dir)) {
            self.entry.open_sides = lattice.dirs().filter(is_open).collect();
        }
        self
    }
}

impl Socket {
    /// The socket that fits it.
    pub(super) fn mate(&self) -> Self {
        match self {
            Self::Side(words) => Self::Side(words.iter().rev().cloned().collect()),
            Self::Lid(_) => self.clone(),
        }
    }
}

impl fmt::Display for Socket {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Side(words) => f.write_str(&words.join("-")),
            Self::Lid(words) => write!(f, "lid {}", words.join("-")),
        }
    }
}

/// The directions that a turn moves, which come first and clockwise on every lattice.
fn side_count(lattice: &AnyTopology) -> usize {
    lattice.dir_count() - if matches!(lattice, AnyTopology::Cube(_)) { 2 } else { 0 }
}

fn size(tile: &Tile, lattice: &AnyTopology) -> Result<Size3> {
    let size: Size3 = tile.size.as_deref().unwrap_or("1x1").parse()?;
    if size.depth() > 1 && !matches!(lattice, AnyTopology::Cube(_)) {
        Err(Error::new(format!("a size of {size} needs `grid = \"cube\"`")))
    } else if size.volume() > LARGEST_TILE {
        Err(Error::new(format!("{size} is past the limit of {LARGEST_TILE} cells in a tile")))
    } else {
        Ok(size)
    }
}

/// The parts as written, row by row.
fn plain_parts(
    tile: &Tile,
    size: Size3,
    lattice: &AnyTopology,
    art: &mut Art,
) -> Result<Vec<Part>> {
    let weight = tile.weight.unwrap_or(1.0);
    if !(0.0..f64::INFINITY).contains(&weight)
        || tile.cost.is_some_and(|cost| cost.is_nan() || cost <= 0.0)
    {
        return Err(Error::new("a `weight` is 0 or more, and a `cost` is above 0"));
    }
    let cost = if tile.wall { Some(f64::INFINITY) } else { tile.cost };
    let entry = Entry {
        aliases: tile.names().cloned().collect(),
        cost,
        ..Entry::new(Value::Name(String::new()))
    };
    let entries = art.dress(tile, size, entry)?;

    let beyond =
        |index: usize, dir: Dir| size.cell(step(size.point(Cell::new(index)), dir, lattice));
    let mut faces = vec![Vec::new(); size.volume()];
    for dir in lattice.dirs() {
        let outer = (0..size.volume()).filter(|&index| beyond(index, dir).is_none());
        let mut outer = outer_faces(tile, dir, outer.count(), lattice)?.into_iter();
        for (index, faces) in faces.iter_mut().enumerate() {
            faces.extend(
                beyond(index, dir).map(|other| Face::Inner(other.index())).or_else(|| outer.next()),
            );
        }
    }
    Ok(entries.into_iter().zip(faces).map(|(entry, faces)| Part { entry, weight, faces }).collect())
}

/// One step within a large tile. On hexagons its cells lie along the axial axes.
fn step(point: Point3, dir: Dir, lattice: &AnyTopology) -> Point3 {
    match lattice {
        AnyTopology::Hex(hex) => {
            let next = hex.offset(hex.stagger().to_point(Axial::new(point.x, point.y)), dir);
            let Axial { q, r } = hex.stagger().to_axial(next);
            Point3::new(q, r, 0)
        }
        AnyTopology::Cube(cube) => cube.offset(point, dir),
        AnyTopology::Square(_) => (point.flat() + gridwise_grid::Square::delta(dir)).in_layer(0),
        AnyTopology::Diamond(_) | AnyTopology::Graph(_) => unreachable!("{NO_SUCH_GRID}"),
    }
}

/// The `count` faces of one side of a tile, in the order of their parts.
fn outer_faces(tile: &Tile, dir: Dir, count: usize, lattice: &AnyTopology) -> Result<Vec<Face>> {
    let names = || listed(lattice.dirs().map(|dir| lattice.dir_name(dir)));
    let side = |name: &str| {
        lattice.dir_named(name).ok_or_else(|| {
            Error::new(format!("{} is not a side: they are {}", quoted(name), names()))
        })
    };
    let open = tile
        .open
        .as_ref()
        .map(|open| open.split_whitespace().map(side).collect::<Result<Vec<_>>>());
    let is_open = open.transpose()?.is_none_or(|open| open.contains(&dir));
    let mut neighbors = tile.neighbors.clone();
    for (name, more) in &tile.beside {
        neighbors.extend(more.iter().filter(|_| side(name).is_ok_and(|side| side == dir)).cloned());
        side(name)?;
    }
    let neighbors: Vec<_> = neighbors.into_iter().map(toml::Spanned::into_inner).collect();

    let written: Vec<_> =
        tile.sockets.iter().flat_map(|sockets| sockets.split_whitespace()).collect();
    let along: Vec<_> = match written[..] {
        [] => vec![""],
        [all] => all.split(',').collect(),
        _ if written.len() == lattice.dir_count() => written[dir.index()].split(',').collect(),
        _ => {
            return Err(Error::new(format!(
                "`sockets` has one word, or one for each of {}",
                names()
            )));
        }
    };
    if along.len() != 1 && along.len() != count {
        let (side, found) = (lattice.dir_name(dir), along.len());
        return Err(Error::new(format!("its {side} side has {count} cells, but {found} sockets")));
    }
    let is_lid = matches!(lattice, AnyTopology::Cube(_)) && dir >= Cube::UP;
    let face = |choices: &str| {
        let sockets =
            choices.split('|').filter(|text| !text.is_empty()).map(|text| socket(text, is_lid));
        Ok(Face::Outer {
            sockets: sockets.collect::<Result<_>>()?,
            neighbors: neighbors.clone(),
            is_open,
        })
    };
    along.into_iter().cycle().take(count).map(face).collect()
}

fn socket(text: &str, is_lid: bool) -> Result<Socket> {
    let words: Vec<_> = text.split('-').map(str::to_lowercase).collect();
    match (is_lid, words.len()) {
        (false, _) => Ok(Socket::Side(words)),
        (true, 1 | 4) => Ok(Socket::Lid(words)),
        (true, _) => {
            Err(Error::new(format!("{}: a top or a bottom has one word or four", quoted(text))))
        }
    }
}
