//! The demo's islands: the sample `isle` and new maps in its style, as a terminal can show them.

use anyhow::{Context as _, Result};
use gridwise_api::{Context, wfc};
use gridwise_formats::{Entry, Map, Rgba, Value};
use gridwise_level::{Ground, Source};
use gridwise_render::{Figure, Mark, Terminal};

const COUNT: usize = 6;
/// What stands for each kind of ground where there is no colour.
const SYMBOLS: [(&str, char); 5] =
    [("Sea", ' '), ("Shallows", '~'), ("Sand", '.'), ("Grass", ':'), ("Woods", '^')];
/// What stands for a tree, a house or a boat.
const OBSTACLE: char = '#';
/// The characters across a map at half its size. Three fit in 80 columns.
const THUMBNAIL: usize = 26;
const MOST_ABREAST: usize = 3;

pub(super) struct Isles {
    sample: Map,
    grounds: Vec<Ground>,
    /// Each with its seed.
    pub(super) made: Vec<(u64, Map)>,
}

impl Isles {
    pub(super) fn generate(seed: u64, context: &Context) -> Result<Self> {
        let source = Source::built_in("isle")?;
        let style = source.style().context("`isle` has no style")?;
        let generate = wfc::Generate { seed: Some(seed), ..Default::default() };
        let request = wfc::Several { count: Some(COUNT as u16), generate };
        let mut made = Vec::new();
        for answer in request.run(&source, context)?.each {
            made.push((answer.seed, answer.outcome.solved()?));
        }
        Ok(Self { sample: style.samples()[0].clone(), grounds: style.grounds(), made })
    }

    /// A map whose cells show an obstacle, or else the ground that is nearest in colour.
    pub(super) fn figure(&self, map: &Map) -> Figure {
        let nearest = |color: Rgba| {
            let gap = |ground: &&Ground| -> u32 {
                (0..3).map(|at| u32::from(ground.color.0[at].abs_diff(color.0[at])).pow(2)).sum()
            };
            self.grounds.iter().min_by_key(gap).map(symbol)
        };
        let symbol = |entry: &Entry| match &entry.value {
            Value::Tiles(layers) if layers[1] != 0 && entry.cost == Some(f64::INFINITY) => OBSTACLE,
            _ => entry.known_color().and_then(nearest).unwrap_or('?'),
        };
        let symbols: Vec<char> = map.legend().iter().map(symbol).collect();
        Figure::of_map(map, None).symbols(map.cells().iter().map(|&entry| symbols[entry as usize]))
    }

    /// The sample under a title, and then the new maps in rows.
    pub(super) fn text(&self, title: &str, caption: String, terminal: Terminal) -> String {
        let small = Terminal { width: THUMBNAIL + 2, ..terminal };
        let mut sample = self.figure(&self.sample).no_axes().title(title).caption(caption);
        for ground in self.grounds.iter().filter(|it| terminal.color || symbol(it) != ' ') {
            sample = sample.key(Mark::block(ground.color, symbol(ground)), &ground.name);
        }
        // In colour, a line holds two rows. Text has no such trick, so it gets half the size.
        let columns = self.sample.size().layer().width() as usize;
        let sample_width = terminal.width.min(if terminal.color { 2 * columns } else { columns });
        let mut text = sample.text(Terminal { width: sample_width, ..terminal });

        let abreast = (terminal.width.saturating_add(1) / (THUMBNAIL + 1)).clamp(1, MOST_ABREAST);
        for row in self.made.chunks(abreast) {
            let thumbnail = |(seed, map): &(u64, Map)| {
                format!("seed {seed}\n{}", self.figure(map).no_axes().text(small))
            };
            text += "\n";
            text += &side_by_side(&row.iter().map(thumbnail).collect::<Vec<_>>());
        }
        text
    }
}

fn symbol(ground: &Ground) -> char {
    SYMBOLS.iter().find(|(name, _)| *name == ground.name).map_or('?', |&(_, symbol)| symbol)
}

/// Joins thumbnails, which have the same number of lines.
fn side_by_side(thumbnails: &[String]) -> String {
    let mut lines = vec![String::new(); thumbnails[0].lines().count()];
    for thumbnail in thumbnails {
        for (line, part) in lines.iter_mut().zip(thumbnail.lines()) {
            *line += &format!("{part:THUMBNAIL$} ");
        }
    }
    lines.iter().flat_map(|line| [line.trim_end_matches(' '), "\n"]).collect()
}
