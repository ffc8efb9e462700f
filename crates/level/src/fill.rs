//! Filling the holes of a partly drawn map.

use gridwise_grid::Cell;
use gridwise_map::words::listed;
use gridwise_map::{Document, Entry, Error, Map, Result, Value};

use crate::frame::Frame;
use crate::sample::can_hold_tiles_of;
use crate::{Job, Request, Source};

/// What becomes of the cells that hold one value of the drawn map.
enum Role {
    Hole,
    /// It names these values of the rules. A character may stand for several tiles.
    Known(Vec<u32>),
    /// The rules do not have it, so it is copied, as this entry of the output's legend.
    Foreign(u32),
}

/// The job with all that the request's map to fill has drawn, if it has one, and which of
/// that map's cells are holes.
pub(crate) fn keep_drawing(
    mut job: Job,
    source: &Source,
    request: &Request,
) -> Result<(Job, Vec<bool>)> {
    let Some(drawn) = &request.fill else {
        if request.hole.is_empty() && request.erase.is_empty() {
            return Ok((job, Vec::new()));
        }
        return Err(Error::new("there is no map to make holes in").hint("give one with", ["fill"]));
    };
    // Where painted tiles are a part of the source's values, they are of the level's too.
    let drawn = &match (drawn.project(), &job.canvas.legend()[0].value) {
        (Some(project), Value::Tiles(_)) => project.sample(drawn)?,
        _ => drawn.clone(),
    };
    job.project = drawn.project().cloned();
    if drawn.layout() != job.canvas.layout() {
        let (own, ruled) = (drawn.layout(), job.canvas.layout());
        return Err(Error::new(format!("the map to fill is {own}, and the rules are for {ruled}")));
    }
    if !can_hold_tiles_of(drawn, source.template()) {
        return Err(Error::new(
            "tile ids do not mean the same in the map to fill: give it the source's tile \
                 layers, and its tilesets in the same order",
        ));
    }
    let by_entry = roles(drawn, request, &mut job, source)?;
    let mut roles: Vec<&Role> = drawn.cells().iter().map(|&at| &by_entry[at as usize]).collect();
    for region in &request.erase {
        for cell in region.cells(drawn, request.wrap)? {
            roles[cell.index()] = &Role::Hole;
        }
    }
    if !roles.iter().any(|role| matches!(role, Role::Hole)) {
        let values = drawn.listed_values();
        let error = Error::new(format!("the map to fill has no holes, only {values}"));
        return Err(error.hint("name their value with", ["hole"]).hint("make one with", ["erase"]));
    }
    if let Some(style) = source.style() {
        let frame = Frame::new(drawn.layout(), drawn.size().layer(), request.wrap)?;
        for cell in style.cut_objects(drawn, &frame, &holes(&roles)) {
            roles[cell.index()] = &by_entry[drawn.cells()[cell.index()] as usize];
        }
    }
    job.document = match job.canvas.legend()[0].value {
        Value::Tiles(_) => drawn.document().cloned(),
        _ => Document::filled(drawn, |cell| matches!(roles[cell], Role::Hole)),
    };
    let holes = holes(&roles);
    let copied = |role: &&Role| if let Role::Foreign(index) = role { *index } else { 0 };
    job.canvas = job.painted(roles.iter().map(copied).collect())?.with_origin(drawn.origin());
    for (cell, role) in (0..).map(Cell::new).zip(roles) {
        job.generator = match role {
            Role::Hole => continue,
            Role::Known(values) if values.len() == 1 => job.generator.keep(cell, values[0]),
            Role::Known(values) => job.generator.allow([cell], values.iter().copied()),
            Role::Foreign(_) => job.generator.exclude([cell]),
        };
    }
    Ok((job, holes))
}

fn holes(roles: &[&Role]) -> Vec<bool> {
    roles.iter().map(|role| matches!(role, Role::Hole)).collect()
}

/// The role of each entry of the drawn map's legend.
fn roles(drawn: &Map, request: &Request, job: &mut Job, source: &Source) -> Result<Vec<Role>> {
    let holes = request.hole.iter().map(|hole| drawn.select(hole));
    let holes = holes.collect::<Result<Vec<_>>>()?.concat();
    let mut foreign = Vec::new();
    let mut roles = Vec::new();
    for ((index, entry), count) in (0..).zip(drawn.legend()).zip(drawn.counts()) {
        let values = namesakes(source, entry);
        // Whoever erases a part of a map means to keep the rest, with its empty cells.
        let is_unknown =
            values.is_empty() && matches!(entry.value, Value::Char(_) | Value::Name(_));
        let is_unfinished = is_blank(entry) && (request.erase.is_empty() || is_unknown);
        let is_hole = holes.contains(&index) || (holes.is_empty() && is_unfinished);
        roles.push(match values {
            _ if is_hole || count == 0 => Role::Hole,
            values if values.is_empty() => {
                foreign.push(&entry.value);
                Role::Foreign(job.canvas.add_entry(entry.clone()))
            }
            values => Role::Known(values),
        });
    }
    if !foreign.is_empty() {
        let known = source.listed_values();
        let foreign = listed(foreign);
        if !roles.iter().any(|role| matches!(role, Role::Known(_))) {
            return Err(Error::new(format!(
                "the map to fill has {foreign}, and the rules {known}"
            )));
        }
        job.notes.push(format!("the rules lack {foreign}: kept as drawn, with anything beside"));
    }
    Ok(roles)
}

/// The values of the rules that an entry of another map stands for: itself or, failing that, what it
/// names. So a map that was written from tile rules in any format can be read back.
fn namesakes(source: &Source, entry: &Entry) -> Vec<u32> {
    if let (Some(style), Value::Tiles(stack)) = (source.style(), &entry.value) {
        return style.tile_under(stack).into_iter().collect();
    }
    let legend = source.template().legend();
    let values = || source.rules().values().iter().copied();
    let is_same = |own: &Value| match own {
        Value::Name(name) if entry.aliases.contains(name) => true,
        Value::Tiles(_) => *own == entry.value,
        // The tileset that is written for a map has the names of its values.
        _ if matches!(entry.value, Value::Tiles(_)) => entry.aliases.contains(&own.to_string()),
        own => *own == entry.value,
    };
    let same: Vec<u32> = values().filter(|&at| is_same(&legend[at as usize].value)).collect();
    match (&legend[0].value, &entry.value) {
        _ if !same.is_empty() => same,
        (_, Value::Tiles(_)) => same,
        (_, value) => source.named(&value.to_string()),
    }
}

pub(crate) fn is_blank(entry: &Entry) -> bool {
    match &entry.value {
        Value::Char(symbol) => *symbol == '?',
        Value::Name(name) => name == "?",
        Value::Color(color) => color.alpha() == 0,
        Value::Tiles(layers) => layers.iter().all(|&id| id == 0),
        Value::Number(_) => false,
    }
}
