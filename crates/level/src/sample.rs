//! Rules learned from maps.

use std::collections::HashMap;
use std::mem::discriminant;

use gridwise_grid::{Grid, Wrap};
use gridwise_wfc::Rules;

use super::{LoadOptions, Source, Style};
use crate::style::stack_of;
use gridwise_map::{Entry, Error, Layout, Map, Result, Value};

/// A picture with more colours than this is a photo or a smoothed drawing.
const MOST_COLORS: usize = 1000;

impl Source {
    /// Learns rules from samples of one kind. Outputs take the first one's layout and tilesets.
    ///
    /// Tiled maps and painted LDtk levels give a [`Style`], unless an option for patterns is set.
    pub fn from_samples(samples: &[Map], options: &LoadOptions) -> Result<Self> {
        let LoadOptions { pattern, symmetry, wrap_input, gap, subset, .. } = options;
        let asks_for_patterns =
            pattern.or(*symmetry).is_some() || wrap_input.is_some() || !gap.is_empty();
        if asks_for_patterns
            || subset.is_some()
            || samples.is_empty()
            || !samples.iter().all(Map::is_from_editor)
        {
            return Self::of_patterns(samples, options);
        }
        let bare = samples.iter().map(Map::as_sample).collect::<Result<Vec<_>>>()?;
        if bare.iter().any(|sample| stack_of(&sample.legend()[0]).is_empty()) {
            return Self::of_patterns(samples, options);
        }
        bare.iter().try_for_each(|sample| check_alike(&bare[0], sample))?;
        Style::learn(&bare, samples)
    }

    pub(crate) fn of_patterns(samples: &[Map], options: &LoadOptions) -> Result<Self> {
        let samples = &samples.iter().map(Map::trimmed).collect::<Result<Vec<_>>>()?;
        let first = samples.first().ok_or_else(|| Error::new("there is no sample"))?;
        if options.subset.is_some() {
            return Err(Error::new("this is a sample, not a tileset").hint("leave out", ["subset"]));
        }
        let mut template = first.clone();
        let cells = samples.iter().map(|sample| merge(&mut template, sample));
        let cells = cells.collect::<Result<Vec<_>>>()?;
        let gaps = options.gap.iter().map(|gap| template.select(gap));
        let gaps = gaps.collect::<Result<Vec<_>>>()?.concat();

        let is_cubic = first.size().depth() > 1;
        let rules = match first.layout() == Layout::Square && !is_cubic {
            true => learn_patterns(samples, cells, &gaps, options)?,
            false => learn_adjacency(samples, &cells, &gaps, options)?,
        };
        let source = Self::new(rules, template)?;
        Ok(if is_cubic { source.cubic() } else { source })
    }
}

/// Adds a sample's values to the template's legend, and returns its cells as indices into that.
fn merge(template: &mut Map, sample: &Map) -> Result<Vec<u32>> {
    if let (Value::Color(_), colors @ MOST_COLORS..) =
        (&sample.legend()[0].value, sample.legend().len())
    {
        return Err(Error::new(format!(
            "the picture has {colors} colours, like a photo or a smoothed drawing, so hardly a \
             pattern repeats: reduce it to a palette of a few dozen"
        )));
    }
    check_alike(template, sample)?;
    // Values hold floats and cannot be hashed, but their debug text is exact.
    let key = |entry: &Entry| format!("{:?}", entry.value);
    let known: HashMap<String, u32> = template.legend().iter().map(key).zip(0..).collect();
    let index = |entry: &Entry| {
        known.get(&key(entry)).copied().unwrap_or_else(|| template.add_entry(entry.clone()))
    };
    let indices: Vec<u32> = sample.legend().iter().map(index).collect();
    Ok(sample.cells().iter().map(|&cell| indices[cell as usize]).collect())
}

fn check_alike(first: &Map, sample: &Map) -> Result<()> {
    let shape = |map: &Map| {
        let rows = map.layout().stagger().map(|stagger| stagger.is_rows());
        (
            discriminant(&map.legend()[0].value),
            discriminant(&map.layout()),
            rows,
            map.size().depth() > 1,
        )
    };
    if shape(first) != shape(sample) {
        return Err(Error::new("the samples differ in their kind of value or in their grid"));
    }
    if !can_hold_tiles_of(first, sample) {
        return Err(Error::new(
            "the samples' tile ids do not mean the same: give them the same tile layers, and the \
             same tilesets in the same order",
        ));
    }
    Ok(())
}

/// Whether the cells of one Tiled map or LDtk level mean the same in another. True of any other maps.
pub(super) fn can_hold_tiles_of(map: &Map, other: &Map) -> bool {
    if let Some((own, other)) = map.project().zip(other.project()) {
        return own.has_layers_of(other);
    }
    let (Value::Tiles(layers), Value::Tiles(others)) =
        (&map.legend()[0].value, &other.legend()[0].value)
    else {
        return true;
    };
    let documents = map.document().zip(other.document());
    layers.len() == others.len() && documents.is_none_or(|(own, other)| own.has_tilesets_of(other))
}

fn learn_patterns(
    samples: &[Map],
    cells: Vec<Vec<u32>>,
    gaps: &[u32],
    options: &LoadOptions,
) -> Result<Rules<u32>> {
    let grids =
        samples.iter().zip(cells).map(|(map, cells)| Grid::from_vec(map.size().layer(), cells));
    let grids = grids.collect::<Result<Vec<_>, _>>()?;
    // Moving a tile does not turn its picture, and a painted map seldom meets itself at the edges.
    let is_tiled = matches!(samples[0].legend()[0].value, Value::Tiles(_));
    let (pattern, symmetry, wrap) = match samples[0].project() {
        _ if is_tiled => (2, 1, Wrap::NONE),
        // Rules draw an IntGrid either way round, but many games have an up and a down.
        Some(_) => (3, 2, Wrap::XY),
        None => (3, 8, Wrap::XY),
    };
    let learner = Rules::learn(&grids[0])
        .pattern(options.pattern.unwrap_or(pattern))
        .symmetry(options.symmetry.unwrap_or(symmetry))
        .wrap(options.wrap_input.unwrap_or(wrap));
    let learner = grids[1..].iter().fold(learner, |learner, grid| learner.sample(grid));
    Ok(gaps.iter().fold(learner, |learner, &gap| learner.gap(gap)).build()?)
}

fn learn_adjacency(
    samples: &[Map],
    cells: &[Vec<u32>],
    gaps: &[u32],
    options: &LoadOptions,
) -> Result<Rules<u32>> {
    if options.pattern.unwrap_or(1) != 1 || options.symmetry.unwrap_or(1) != 1 {
        return Err(Error::new(
            "patterns and symmetry need a flat square sample, and this one can only teach which \
             values touch",
        )
        .hint("leave out", ["pattern", "symmetry"]));
    }
    let wrap = options.wrap_input.unwrap_or_default();
    let mut builder = Rules::builder(&samples[0].topology(wrap, false)?);
    for (sample, cells) in samples.iter().zip(cells) {
        let value_at = |index: usize| Some(cells[index]).filter(|value| !gaps.contains(value));
        builder = builder.sample(&sample.topology(wrap, false)?, |cell| value_at(cell.index()));
    }
    Ok(builder.build()?)
}
