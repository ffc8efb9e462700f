//! Gridwise's own tile rules, in TOML. `docs/tile-rules.md` describes the format.
//!
//! A tile as written becomes *parts*, one for each of its cells; each turn or mirror image copies
//! those; and every part is then one tile of the rules and one entry of the legend.

mod art;
mod part;
mod schema;
mod typos;

use std::collections::HashSet;
use std::path::Path;

use gridwise_grid::{AnyTopology, Cube, Dir, Size3, Topology, Wrap};
use gridwise_wfc::{MAX_TILES, Rules, RulesBuilder};
use toml::Spanned;

use self::art::Art;
use self::part::{Face, Part};
use self::schema::{File, Tile, VERSION};
use super::{Controls, LoadOptions, Source};
use gridwise_formats::Files;
use gridwise_formats::text::{self, listed, quoted};
use gridwise_formats::{Error, Layout, Map, Place, Result, limits};

/// Reads the text of a rule file whose pictures are in `folder`.
pub(super) fn parse(
    text: &str,
    files: &dyn Files,
    folder: &Path,
    options: &LoadOptions,
) -> Result<Source> {
    options.refuse_sample_options()?;
    if options.subset.is_some() {
        return Err(Error::new("these rules have no subsets").hint("leave tiles out with", ["ban"]));
    }
    limits::HANDWRITTEN_BYTES.check(text.len())?;
    let text = &without_title(text);
    let file = read(text)?;
    let at = |span: std::ops::Range<usize>| Place::Line(text::line_of(text.as_bytes(), span.start));
    let (layout, lattice) = match file.grid.as_deref().unwrap_or("square").trim() {
        name if name.eq_ignore_ascii_case("cube") => {
            (Layout::Square, Cube::new(Size3::new(1, 1, 1)?).into())
        }
        name => {
            let layout = name.parse().ok().filter(|layout| !matches!(layout, Layout::Diamond(_)));
            let unknown =
                || Error::new(format!("{} is not a grid: write square, hex or cube", quoted(name)));
            let layout: Layout = layout.ok_or_else(unknown)?;
            (layout, layout.topology(Size3::new(1, 1, 1)?, Wrap::NONE, false)?)
        }
    };

    let mut art = Art::new(&file, layout, files, folder)?;
    let (mut parts, mut names) = (Vec::new(), HashSet::new());
    for tile in &file.tile {
        let name = tile.name.get_ref();
        let in_tile = |error: Error| {
            error.at(Place::Part(format!("{}, tile {}", at(tile.name.span()), quoted(name))))
        };
        if name.trim().is_empty() {
            return Err(in_tile(Error::new("its name is empty")));
        }
        if name.contains(char::is_control) {
            return Err(in_tile(Error::new(
                "its name has a line break or another control character",
            )));
        }
        if !names.insert(name) {
            return Err(in_tile(Error::new("an earlier tile has this name")));
        }
        parts.extend(Part::all(tile, parts.len(), &lattice, &mut art).map_err(in_tile)?);
        if parts.len() > MAX_TILES {
            return Err(gridwise_wfc::Error::TooManyTiles { count: parts.len() }.into());
        }
    }
    check_names(&file.tile).map_err(|(error, name)| error.at(at(name.span())))?;

    let rules = rules(&parts, &lattice)?;
    let legend = parts.into_iter().map(|part| part.entry).collect();
    let template =
        Map::new(Size3::new(1, 1, 1)?, vec![0], art.finish(legend)?)?.with_layout(layout);
    let mut source = Source::new(rules, template)?.with_notes(socket_warnings(&file.tile));
    if matches!(lattice, AnyTopology::Cube(_)) {
        source = source.cubic();
    }
    if let Some(size) = &file.size {
        source = source.with_default_size(size.parse::<Size3>()?);
    }
    let controls = controls(&file, text)?;
    // Only the values can be checked here: the cells depend on the size that is asked for.
    let checked = controls.apply(source.generator(&lattice, None)?, &source, |_| Ok(Vec::new()));
    drop(checked.map_err(|error| error.at(Place::Part("[controls]".into())))?);
    if let Some(landscape) = &file.landscape {
        landscape.check(&source).map_err(|error| error.at(Place::Part("[landscape]".into())))?;
    }
    source.landscape = file.landscape;
    Ok(source.with_controls(controls))
}

/// A title above the rules is left blank, so every line keeps its number. A line that starts with
/// one of our keys is no title, so that `grid hex` is refused and not dropped.
fn without_title(text: &str) -> String {
    let is_title = |line: &&str| {
        let line = line.trim_start();
        let is_in_key = |c: char| c.is_alphanumeric() || "_-.\"'".contains(c);
        let (word, rest) = line.split_at(line.find(|c| !is_in_key(c)).unwrap_or(line.len()));
        let is_assigned = !word.is_empty() && rest.trim_start().starts_with('=');
        !(is_assigned || line.starts_with('[') || schema::KEYS.contains(&word))
    };
    let title: Vec<_> = text.split_inclusive('\n').take_while(is_title).collect();
    "\n".repeat(title.len()) + &text[title.iter().map(|line| line.len()).sum()..]
}

/// Reads the version first, so that a later format is refused as such and not for its new keys.
fn read(text: &str) -> Result<File> {
    let located = |error: toml::de::Error| {
        let offset = error.span().map_or(0, |span| span.start);
        Error::new(error.message().trim_end()).at_line(text::line_of(text.as_bytes(), offset))
    };
    match toml::from_str::<schema::Versioned>(text).map_err(located)?.format {
        Some(VERSION) => toml::from_str(text).map_err(located),
        Some(other) => {
            Err(Error::new(format!("this version of Gridwise reads format {VERSION}, not {other}")))
        }
        None => Err(Error::new(format!("a rule file starts with `format = {VERSION}`")).at_line(1)),
    }
}

fn socket_warnings(tiles: &[Tile]) -> Vec<String> {
    const MOST_TOLD: usize = 10;
    let lonely = typos::lonely_sockets(tiles);
    let mut warnings = Vec::new();
    for &(tile, socket) in lonely.iter().take(MOST_TOLD) {
        let (name, socket) = (quoted(tiles[tile].name.get_ref()), quoted(socket));
        warnings.push(format!("the socket {socket} of {name} fits no other tile: is it misspelt?"));
    }
    if lonely.len() > MOST_TOLD {
        warnings.push(format!("{} more sockets fit no other tile", lonely.len() - MOST_TOLD));
    }
    warnings
}

/// Finds a neighbour that is neither a tile nor a tag.
fn check_names(tiles: &[Tile]) -> Result<(), (Error, &Spanned<String>)> {
    let known: HashSet<_> = tiles.iter().flat_map(Tile::names).collect();
    match tiles.iter().flat_map(Tile::neighbor_names).find(|name| !known.contains(name.get_ref())) {
        Some(name) => {
            let known = listed(tiles.iter().map(|tile| tile.name.get_ref()));
            Err((
                Error::new(format!(
                    "there is no tile {}: the tiles are {known}",
                    quoted(name.get_ref())
                )),
                name,
            ))
        }
        None => Ok(()),
    }
}

/// A list of neighbours becomes sockets too: `to NAME` fits `is NAME`, which every part of that name
/// has on all sides. Listing the pairs instead would take the square of a tag's number of parts.
fn rules(parts: &[Part], lattice: &AnyTopology) -> Result<Rules<u32>> {
    let mut builder = Rules::builder(lattice);
    for (index, part) in (0..).zip(parts) {
        builder = builder.tile(index, part.weight);
    }
    for (index, part) in (0..).zip(parts) {
        for (dir, face) in lattice.dirs().zip(&part.faces) {
            builder = add_face(builder, index, dir, face, &part.entry.aliases);
        }
    }
    Ok(builder.build()?)
}

fn add_face(
    builder: RulesBuilder<u32>,
    part: u32,
    dir: Dir,
    face: &Face,
    names: &[String],
) -> RulesBuilder<u32> {
    match face {
        Face::Inner(other) => builder.fuse(part, dir, *other as u32),
        Face::Outer { sockets, neighbors, .. } => {
            let named = |name: &String| [format!("is {name}"), format!("to {name}")];
            let wanted = neighbors.iter().map(named).map(|[is, to]| [to, is]);
            let own = sockets.iter().map(|socket| [socket.to_string(), socket.mate().to_string()]);
            let all = names.iter().map(named).chain(wanted).chain(own);
            all.fold(builder, |builder, [socket, mate]| {
                builder.socket(part, dir, &socket).socket_pair(socket, mate)
            })
        }
    }
}

/// The keys are spelled as the command's flags, with hyphens.
fn controls(file: &File, text: &str) -> Result<Controls> {
    let mut fields = toml::Table::new();
    let mut controls = Controls::default();
    // Reading after each key finds the line of a mistake.
    for (key, value) in &file.controls {
        let line = text::line_of(text.as_bytes(), key.span().start);
        let in_line = |cause: &str| Error::new(cause.trim_end()).at_line(line);
        if fields.insert(key.get_ref().replace('-', "_"), value.clone()).is_some() {
            return Err(in_line("this control is given twice"));
        }
        controls = fields.clone().try_into().map_err(|error| in_line(error.message()))?;
    }
    Ok(controls)
}
