//! Which of the Generate view's choices can work with a source and its level.

use gridwise_formats::{Format, Layout, Map, MapFile};
use gridwise_level::{Request, Source, WALKABLE};
use serde::Serialize;

const MOST_CONNECTED: usize = 60;
const LARGEST_PATTERN: u32 = 5;

#[derive(Serialize)]
pub(super) struct Offers {
    /// Those of `/wfc/export`.
    formats: Vec<&'static str>,
    /// The values that can be made one region.
    connect: Vec<String>,
    /// The side of the largest pattern that can be learned, or 0 if the source has none.
    pattern: u32,
    polish: bool,
}

impl Offers {
    /// `sample` is the map that the source was learned from, if there is one.
    pub(super) fn of(
        source: &Source,
        sample: Option<&Map>,
        request: &Request,
        level: Option<&Map>,
    ) -> Self {
        let is_plain = source.style().is_none() && !source.is_cubic();
        let patterned = sample.filter(|sample| is_plain && sample.layout() == Layout::Square);
        let shortest = |map: &Map| map.size().layer().width().min(map.size().layer().height());
        let mut polished = request.clone();
        polished.polish = true;
        Self {
            formats: level.map(formats).unwrap_or_default(),
            connect: connected(source, sample.is_some()),
            pattern: patterned.map_or(0, |sample| shortest(sample).min(LARGEST_PATTERN)),
            polish: source.job(&polished).is_ok(),
        }
    }
}

fn formats(level: &Map) -> Vec<&'static str> {
    let is_flat = level.size().depth() == 1;
    let holds = |format| level.encode(format).is_ok();
    let formats = [
        // Without tiles to draw, a `png` has a pixel for each cell.
        ("picture", level.tile_size().is_none() && !level.is_solid()),
        ("png", true),
        ("svg", true),
        ("gif", true),
        ("tmx", is_flat),
        ("tmj", is_flat),
        ("json", is_flat),
        ("ldtk", is_flat && level.layout() == Layout::Square),
        ("txt", holds(Format::Text)),
        ("csv", holds(Format::Csv)),
        ("npy", holds(Format::Npy)),
        ("vox", level.layout() == Layout::Square && !level.is_from_editor()),
    ];
    formats.into_iter().filter(|(_, works)| *works).map(|(format, _)| format).collect()
}

fn connected(source: &Source, is_learned: bool) -> Vec<String> {
    let (template, values) = (source.template(), source.rules().values());
    let has_walls = template.legend().iter().any(|entry| entry.known_cost() == Some(f64::INFINITY));
    let mut names = Vec::from_iter(has_walls.then(|| WALKABLE.to_owned()));
    if is_learned && template.document().is_none() {
        names.extend(values.iter().map(|&value| source.name(value)));
    } else {
        names.extend(source.paints().into_iter().map(|(name, _)| name));
    }
    names.truncate(MOST_CONNECTED);
    names.retain(|name| source.select(std::slice::from_ref(name)).is_ok());
    names
}
