//! How near the plain model keeps to each sample picture, and what `connect` makes of each.

use std::cmp::Reverse;

use gridwise_bench::{Table, at_most, figure, geometric_mean};
use gridwise_formats::{Disk, MapFile};
use gridwise_grid::{Size, Square, Wrap};
use gridwise_level::Source;
use gridwise_testkit::data_root;
use gridwise_wfc::{Generator, Obstacle, Outcome};

use crate::comparison::distance_of_map;
use crate::{Result, timed};

const SEEDS: std::ops::Range<u64> = 100..103;

struct Picture {
    name: String,
    source: Source,
    /// Its commonest colour, and that colour's share.
    commonest: (u32, f64),
}

pub(crate) fn run() -> Result<()> {
    let mut pictures = Vec::new();
    for file in std::fs::read_dir(data_root().join("wfc/samples"))? {
        let path = file?.path();
        let (map, source) = (gridwise_formats::Map::load(&path)?, Source::load(&Disk, &path)?);
        let count = |value: u32| map.cells().iter().filter(|&&cell| cell == value).count();
        let values = 0..map.legend().len() as u32;
        let value = values.min_by_key(|&value| Reverse(count(value))).ok_or("no colours")?;
        let commonest = (value, count(value) as f64 / map.cells().len() as f64);
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        pictures.push(Picture { name, source, commonest });
    }
    pictures.sort_by(|a, b| a.name.cmp(&b.name));
    frequencies(&pictures)?;
    connectivity(&pictures)
}

fn frequencies(pictures: &[Picture]) -> Result<()> {
    let heading = ["picture", "plain", "feedback", "polish", "plain, ms", "feedback", "polish"];
    let table = Table::new("Distance from the sample at 64x64, and time", &heading);
    let (size, seeds, mut rows) = (Size::new(64, 64)?, SEEDS.count() as f64, Vec::new());
    for Picture { name, source, .. } in pictures {
        let generator = Generator::new(source.rules(), &Square::four(size));
        let ways = [generator.clone().feedback(false), generator.clone(), generator.polish(true)];
        let (mut distances, mut times) = ([0.0; 3], [0.0; 3]);
        for seed in SEEDS {
            for (index, way) in ways.iter().enumerate() {
                let (outcome, seconds) = timed(|| way.clone().seed(seed).run());
                let map = outcome?.solution()?.to_grid(size)?;
                distances[index] += distance_of_map(source.rules(), &map, Wrap::NONE)? / seeds;
                times[index] += 1e3 * seconds / seeds;
            }
        }
        let figures = distances.into_iter().chain(times).map(figure);
        table.row(&std::iter::once(name.clone()).chain(figures).collect::<Vec<_>>());
        rows.push((distances, times));
    }
    let mean = |way: usize| rows.iter().map(|row| row.0[way]).sum::<f64>() / rows.len() as f64;
    let time = |way: usize| geometric_mean(rows.iter().map(|row| row.1[way] / row.1[0]));
    println!("\nplain distance {:.3}; polish takes {:.2} times the time", mean(0), time(2));
    at_most("distance with feedback", mean(1), 0.13);
    at_most("its time, in times the plain", time(1), 1.2);
    at_most("distance with polish", mean(2), 0.08);
    Ok(())
}

fn connectivity(pictures: &[Picture]) -> Result<()> {
    let heading = ["picture", "ending", "cells", "expected", "ms"];
    let table = Table::new("Connecting the commonest colour at 48x48", &heading);
    let (size, mut unexplained) = (Size::new(48, 48)?, 0.0);
    for Picture { name, source, commonest: (value, share) } in pictures {
        let generator = Generator::new(source.rules(), &Square::four(size)).connect([*value]);
        let (outcome, seconds) = timed(|| generator.seed(SEEDS.start).run());
        let outcome = outcome?;
        unexplained += f64::from(matches!(outcome, Outcome::GaveUp(_)));
        let (ending, cells) = match outcome {
            Outcome::Solved(map) => {
                ("solved", map.values().filter(|&held| held == Some(value)).count().to_string())
            }
            Outcome::Unsolvable(_) => ("unsolvable", String::new()),
            Outcome::Thwarted(Obstacle::Cut { .. }) => ("always cut", String::new()),
            Outcome::Thwarted(_) => ("lopsided", String::new()),
            Outcome::GaveUp(_) => ("gave up", String::new()),
        };
        let expected = format!("{:.0}", share * size.area() as f64);
        table.row(&[name.clone(), ending.into(), cells, expected, figure(1e3 * seconds)]);
    }
    at_most("\ngave up without a cause", unexplained, 0.0);
    Ok(())
}
