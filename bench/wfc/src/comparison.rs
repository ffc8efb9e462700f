//! Time per finished output, and faithfulness to the sample, beside the `wfc` crate.
//!
//! Both get their rules and their grid ready beforehand, and choose cells by entropy, the crate's
//! only order, and tiles by plain weights. Failed attempts and repairs count, and so does starting
//! each output's wave.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use gridwise_bench::{Table, at_least, at_most, figure, geometric_mean};
use gridwise_formats::Disk;
use gridwise_grid::{Grid, Point, Size, Wrap};
use gridwise_level::{BatchEntry, Source};
use gridwise_wfc::{Order, Outcome, Rules};

use crate::peer::Peer;
use crate::{Result, timed};

/// Each side makes outputs for this many seconds, and at least `LEAST_OUTPUTS` unless the peer's
/// patience runs out.
const SECONDS: f64 = 0.15;
const LEAST_OUTPUTS: usize = 5;
const PATIENCE: Duration = Duration::from_secs(15);

#[derive(Default)]
struct Score {
    seconds: f64,
    /// For each output, how far its patterns' frequencies are from the sample's.
    distances: Vec<f64>,
}

pub(crate) fn run(entries: &[BatchEntry], chosen: &[usize]) -> Result<()> {
    let heading =
        ["entry", "tiles", "ours, ms", "wfc, ms", "ratio", "our distance", "its distance"];
    let table = Table::new("Per finished output, beside the wfc crate", &heading);
    let (mut overlapping, mut tiled, mut distances) = (Vec::new(), Vec::new(), Vec::new());
    for (index, entry) in entries.iter().enumerate() {
        if entry.limit.is_some() || !(chosen.is_empty() || chosen.contains(&index)) {
            continue;
        }
        let source = entry.source(&Disk)?;
        let Some(ours) = ours(entry, &source)? else { continue };
        let peer = peer(entry, source.rules());
        let ratio = peer.milliseconds() / ours.milliseconds();
        let figures =
            [ours.milliseconds(), peer.milliseconds(), ratio, ours.distance(), peer.distance()];
        let names = [format!("{index} {}", entry.name), source.rules().tile_count().to_string()];
        let figures = figures.map(|it| if it.is_finite() { figure(it) } else { "none".into() });
        table.row(&[&names[..], &figures].concat());
        if ratio.is_finite() && entry.is_overlapping {
            overlapping.push(ratio);
            distances.push([ours.distance(), peer.distance()]);
        } else if ratio.is_finite() {
            tiled.push(ratio);
        }
    }
    println!("\nThe means leave out the entries of which the peer finished no output.");
    at_least(
        &format!("{} overlapping entries", overlapping.len()),
        geometric_mean(overlapping.clone()),
        5.0,
    );
    at_least(&format!("{} tiled entries", tiled.len()), geometric_mean(tiled.clone()), 8.0);
    at_least("the least ratio", overlapping.into_iter().chain(tiled).fold(f64::MAX, f64::min), 1.0);
    let mean =
        |side: usize| distances.iter().map(|pair| pair[side]).sum::<f64>() / distances.len() as f64;
    println!("mean distance from the sample: ours {:.4}, the peer's {:.4}", mean(0), mean(1));
    at_most("ours, in times the peer's", mean(0) / mean(1), 1.0);
    Ok(())
}

/// Our score, or `None` if there is no solution.
fn ours(entry: &BatchEntry, source: &Source) -> Result<Option<Score>> {
    let rules = source.rules();
    let generator = entry.job(source)?.generator().order(Order::Entropy).feedback(false);
    let mut score = Score::default();
    while score.wants_more() {
        let seed = score.distances.len() as u64;
        let (outcome, seconds) = timed(|| generator.clone().seed(seed).run());
        let map: Grid<u32> = match outcome? {
            Outcome::Unsolvable(_) => return Ok(None),
            outcome => outcome.solution()?.to_grid(entry.size)?,
        };
        score.seconds += seconds;
        score.distances.push(distance_of_map(rules, &map, entry.wrap)?);
    }
    Ok(Some(score))
}

fn peer(entry: &BatchEntry, rules: &Rules<u32>) -> Score {
    let (mut peer, mut score) = (Peer::new(entry, rules), Score::default());
    let deadline = Instant::now() + PATIENCE;
    while score.wants_more() && Instant::now() < deadline {
        let (is_done, seconds) = timed(|| peer.generate(score.distances.len() as u64, deadline));
        score.seconds += seconds;
        score.distances.extend(is_done.then(|| distance(rules, &peer.tiles())));
    }
    score
}

/// The [`distance`] of the tiles that a map's windows show.
pub(crate) fn distance_of_map(rules: &Rules<u32>, map: &Grid<u32>, wrap: Wrap) -> Result<f64> {
    let pattern = |tile| (rules.pattern(tile).copied().collect::<Vec<u32>>(), tile);
    let tile_of: HashMap<_, _> = (0..rules.tile_count()).map(pattern).collect();
    let side = Size::from_lengths(rules.pattern_size(), rules.pattern_size())?;
    let window = |origin: Point| -> Option<Vec<u32>> {
        side.points().map(|at| Some(map[wrap.resolve(origin + at, map.size())?])).collect()
    };
    let tiles = map.size().points().filter_map(window).map(|window| tile_of[&window]);
    Ok(distance(rules, &tiles.collect::<Vec<_>>()))
}

/// The total variation distance between the tiles' frequencies and their weights: from 0 to 1.
fn distance(rules: &Rules<u32>, tiles: &[usize]) -> f64 {
    let total: f64 = rules.weights().iter().sum();
    let mut gaps: Vec<f64> = rules.weights().iter().map(|weight| weight / total).collect();
    tiles.iter().for_each(|&tile| gaps[tile] -= 1.0 / tiles.len() as f64);
    gaps.iter().map(|gap| gap.abs()).sum::<f64>() / 2.0
}

impl Score {
    fn wants_more(&self) -> bool {
        self.seconds < SECONDS || self.distances.len() < LEAST_OUTPUTS
    }

    fn milliseconds(&self) -> f64 {
        1e3 * self.seconds / self.distances.len() as f64
    }

    fn distance(&self) -> f64 {
        self.distances.iter().sum::<f64>() / self.distances.len() as f64
    }
}
