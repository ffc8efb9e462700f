//! The square patches of a sample, and redrawing a field with them.
//!
//! A patch on an edge of the field comes from that edge of the sample. So a town keeps its frame of
//! trees and a side view its sky, and lakes do not drift to the edge, where they need less shore.

use std::collections::HashMap;

use gridwise_grid::{GaveUp, Grid, Meter, Point, Rng, Size, Wrap};

use super::field::{Field, Flip, add_scaled};
use super::transport;

/// Of more distinct patches than this, so many are drawn, and up to twice as many from large
/// samples. It bounds the work for each point.
const MOST_PATCHES: usize = 400;
/// The most places in the samples that are looked at.
const MOST_PLACES: usize = 24_000;
/// Appeals are balanced over so many of a field's patches.
const MOST_ROWS: usize = 3000;
const ROUNDS: usize = 8;
/// So many products take as long as a unit of the solver's work.
const PRODUCTS: usize = 1000;
/// Patches that agree to within one such step count as one.
const STEPS: f32 = 16.0;
/// A value this small is left out of distances, which makes most values free.
const NEGLIGIBLE: f32 = 0.02;

/// The steps that leave a field from each of its zones: none from the inside, and one from an edge.
const ZONES: [Option<Point>; 5] = [
    None,
    Some(Point::new(0, -1)),
    Some(Point::new(0, 1)),
    Some(Point::new(-1, 0)),
    Some(Point::new(1, 0)),
];

/// The patches of each zone.
pub(super) struct Patchwork(Vec<Patches>);

impl Patchwork {
    /// The patches of the samples, each in all the `flips`. Given `shares`, those that help to reach
    /// them are used more.
    pub(super) fn new(
        samples: &[Field],
        side: usize,
        flips: &[Flip],
        shares: Option<&[f32]>,
        rng: &mut Rng,
    ) -> Self {
        let mut zones = ZONES.map(|exit| Patches::new(samples, side, flips, exit, rng));
        shares.iter().for_each(|shares| zones.iter_mut().for_each(|patches| patches.tilt(shares)));
        Self(zones.into())
    }

    /// From now on patches are matched by looks alone, which clears away the specks that were only
    /// there to make up a share.
    pub(super) fn stop_balancing(&mut self) {
        for patches in &mut self.0 {
            (patches.rounds, patches.appeals) = (0, patches.masses.clone());
        }
    }

    /// Replaces the patch around each point of a field, and averages where they overlap. `blur` says
    /// how far from the nearest a patch may be, as a share of the patches' spread.
    pub(super) fn redraw(
        &mut self,
        field: &Field,
        wrap: Wrap,
        blur: f32,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Field, GaveUp> {
        let size = field.size();
        let mut middles = ZONES.map(|_| Vec::new());
        // Large patches overlap so much that every other one will do.
        let skipped = if self.0[0].side > 3 { rng.below(2) as i32 } else { -1 };
        for point in size.points() {
            match zone(point, size, wrap) {
                0 if (point.x + point.y) % 2 == skipped && size.area() > 1 => {}
                zone => middles[zone].push(point),
            }
        }
        let reader = Reader::new(field, wrap);
        let (mut sums, mut weights) = (Field::new(size, field.channels()), Field::new(size, 1));
        for (patches, middles) in self.0.iter_mut().zip(middles) {
            let chosen = patches.choose(&reader, &middles, blur, rng, meter)?;
            let (side, bell) = (patches.side, patches.bell());
            for (middle, chosen) in middles.into_iter().zip(chosen) {
                let points = patches.patch(chosen).chunks_exact(field.channels());
                for ((offset, values), &weight) in offsets(side).zip(points).zip(&bell) {
                    let point = wrapped(middle + offset, size, wrap);
                    if size.contains(point) {
                        add_scaled(sums.at_mut(point), values, weight);
                        weights.at_mut(point)[0] += weight;
                    }
                }
            }
        }
        for (values, weight) in sums.points_mut().zip(weights.points()) {
            values.iter_mut().for_each(|value| *value /= weight[0]);
        }
        Ok(sums)
    }
}

fn zone(point: Point, size: Size, wrap: Wrap) -> usize {
    let leaves = |exit: &Option<Point>| {
        exit.is_some_and(|step| !size.contains(wrapped(point + step, size, wrap)))
    };
    ZONES.iter().position(leaves).unwrap_or(0)
}

struct Patches {
    side: usize,
    channels: usize,
    /// Each patch in turn, row by row.
    values: Vec<f32>,
    /// The same, as the first value of every patch, then the second.
    columns: Vec<f32>,
    squares: Vec<f32>,
    /// The share of the samples that each stands for.
    masses: Vec<f32>,
    appeals: Vec<f32>,
    /// Of balancing the appeals, at each pass.
    rounds: usize,
    /// The mean squared distance between two patches.
    spread: f32,
}

impl Patches {
    /// Those of the zone that is left by `exit`.
    fn new(
        samples: &[Field],
        side: usize,
        flips: &[Flip],
        exit: Option<Point>,
        rng: &mut Rng,
    ) -> Self {
        let channels = samples[0].channels();
        let length = side * side * channels;
        let readers: Vec<Reader> =
            samples.iter().map(|sample| Reader::new(sample, Wrap::NONE)).collect();
        let mut places = Vec::new();
        for (reader, &flip) in
            readers.iter().flat_map(|reader| flips.iter().map(move |flip| (reader, flip)))
        {
            let size = reader.field.size();
            let is_in_zone = |&middle: &Point| match exit {
                Some(step) => !size.contains(middle + flip.apply(step, 0)),
                None => zone(middle, size, Wrap::NONE) == 0 || size.width().min(size.height()) < 3,
            };
            places.extend(size.points().filter(is_in_zone).map(|middle| (reader, flip, middle)));
        }
        let share = MOST_PLACES as f64 / places.len() as f64;
        let mut distinct = Distinct::new();
        for (reader, flip, middle) in places.into_iter().filter(|_| rng.chance(share)) {
            distinct.add(reader.fingerprint(middle, side, flip), (reader, flip, middle));
        }

        let area: usize = samples.iter().map(|sample| sample.size().area()).sum();
        let most = (area / 8).clamp(MOST_PATCHES, 2 * MOST_PATCHES);
        let (mut values, mut masses) = (Vec::new(), Vec::new());
        for (index, mass) in thinned(&distinct.counts, most, rng) {
            let (reader, flip, middle) = distinct.firsts[index];
            reader
                .points(middle, side, flip)
                .for_each(|point| values.extend_from_slice(reader.field.at(point)));
            masses.push(mass);
        }
        let patches = || values.chunks_exact(length);
        let columns = (0..length).flat_map(|at| patches().map(move |patch| patch[at])).collect();
        let squares: Vec<f32> = patches().map(square).collect();
        let mut mean = vec![0.0; length];
        patches().zip(&masses).for_each(|(patch, &mass)| add_scaled(&mut mean, patch, mass));
        let mean_square: f32 = squares.iter().zip(&masses).map(|(a, b)| a * b).sum();
        let spread = (2.0 * (mean_square - square(&mean))).max(0.01);
        Self {
            side,
            channels,
            values,
            columns,
            squares,
            appeals: masses.clone(),
            rounds: ROUNDS,
            masses,
            spread,
        }
    }

    /// Reweighs the patches until their first channels have these means, as far as they can.
    fn tilt(&mut self, shares: &[f32]) {
        let area = (self.side * self.side) as f32;
        let mut means = vec![0.0; self.masses.len() * self.channels];
        let patches = self.values.chunks_exact(self.side * self.side * self.channels);
        for (patch, mean) in patches.zip(means.chunks_exact_mut(self.channels)) {
            patch.chunks_exact(self.channels).for_each(|at| add_scaled(mean, at, 1.0 / area));
        }
        for _ in 0..30 {
            let mut now = vec![1e-3; shares.len()];
            for (mean, &mass) in means.chunks_exact(self.channels).zip(&self.masses) {
                add_scaled(&mut now, mean, mass);
            }
            let lack: Vec<f32> = shares
                .iter()
                .zip(now)
                .map(|(share, now)| libm::logf((share + 1e-3) / now))
                .collect();
            for (mean, mass) in means.chunks_exact(self.channels).zip(&mut self.masses) {
                let gain = libm::expf(mean.iter().zip(&lack).map(|(a, b)| a * b).sum());
                *mass = (*mass * gain).max(1e-9);
            }
            let total: f32 = self.masses.iter().sum();
            self.masses.iter_mut().for_each(|mass| *mass /= total);
        }
    }

    /// A patch for each of the `middles`.
    fn choose(
        &mut self,
        reader: &Reader,
        middles: &[Point],
        blur: f32,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Vec<usize>, GaveUp> {
        let (side, count) = (self.side, self.masses.len());
        let fingerprint = |middle: Point| reader.fingerprint(middle, side, Flip::default());
        let share = MOST_ROWS as f64 / middles.len() as f64;
        let mut seen = Distinct::new();
        for &middle in middles.iter().filter(|_| rng.chance(share)) {
            seen.add(fingerprint(middle), middle);
        }
        // A point mixes about three channels, and a round goes over a row twice.
        let row_work = count * (3 * side * side + 2 * self.rounds) / PRODUCTS;
        meter.spend((row_work * seen.counts.len()) as u64)?;
        let mut rows = vec![0.0; seen.counts.len() * count];
        for (&middle, row) in seen.firsts.iter().zip(rows.chunks_exact_mut(count)) {
            self.affinities(reader, middle, blur, row);
        }
        for _ in (0..self.rounds).filter(|_| !rows.is_empty()) {
            transport::balance(&rows, &seen.counts, &self.masses, &mut self.appeals);
        }

        let (mut chosen, mut row) = (Vec::new(), vec![0.0; count]);
        for &middle in middles {
            meter.spend(2 * side as u64)?;
            let row = match seen.places.get(&fingerprint(middle)) {
                Some(&place) => &rows[place * count..][..count],
                None => {
                    meter.spend(row_work as u64)?;
                    self.affinities(reader, middle, blur, &mut row);
                    &row
                }
            };
            chosen.push(transport::draw(row, &self.appeals, rng.unit() as f32));
        }
        Ok(chosen)
    }

    fn patch(&self, index: usize) -> &[f32] {
        let length = self.side * self.side * self.channels;
        &self.values[index * length..][..length]
    }

    fn affinities(&self, reader: &Reader, middle: Point, blur: f32, row: &mut [f32]) {
        // The patch's own square is the same in every distance, so it is left out.
        row.copy_from_slice(&self.squares);
        let mut columns = self.columns.chunks_exact(row.len());
        // Four columns are added at a time, which saves most of the loads and stores.
        let (mut batch, mut length) = ([(0.0, &self.squares[..]); 4], 0);
        for point in reader.points(middle, self.side, Flip::default()) {
            for (&value, column) in reader.field.at(point).iter().zip(&mut columns) {
                batch[length] = (-2.0 * value, column);
                length += usize::from(value.abs() > NEGLIGIBLE);
                if length == batch.len() {
                    let [a, b, c, d] = batch.map(|(factor, column)| (factor, &column[..row.len()]));
                    for (at, sum) in row.iter_mut().enumerate() {
                        *sum += (a.0 * a.1[at] + b.0 * b.1[at]) + (c.0 * c.1[at] + d.0 * d.1[at]);
                    }
                    length = 0;
                }
            }
        }
        batch[..length].iter().for_each(|&(factor, column)| add_scaled(row, column, factor));
        transport::to_affinities(row, blur * self.spread);
    }

    /// How much each point of a patch counts in the average: most in the middle.
    fn bell(&self) -> Vec<f32> {
        let along = |at: i32| at as f32 / (self.side as f32 * 0.3);
        let weight = |at: Point| libm::expf(-0.5 * square(&[along(at.x), along(at.y)]));
        offsets(self.side).map(weight).collect()
    }
}

/// A field, with a fingerprint of each point.
struct Reader<'a> {
    field: &'a Field,
    wrap: Wrap,
    fingerprints: Grid<u64>,
}

impl<'a> Reader<'a> {
    fn new(field: &'a Field, wrap: Wrap) -> Self {
        let steps =
            |point: Point| field.at(point).iter().map(|value| (value * STEPS + 64.5) as u64);
        Self { field, wrap, fingerprints: Grid::from_fn(field.size(), |point| hash(steps(point))) }
    }

    /// The points of a patch. Beyond an edge that does not wrap, the edge goes on.
    fn points(&self, middle: Point, side: usize, flip: Flip) -> impl Iterator<Item = Point> {
        let size = self.field.size();
        offsets(side).map(move |offset| {
            let Point { x, y } = wrapped(middle + flip.apply(offset, 0), size, self.wrap);
            Point::new(x.clamp(0, size.width() as i32 - 1), y.clamp(0, size.height() as i32 - 1))
        })
    }

    fn fingerprint(&self, middle: Point, side: usize, flip: Flip) -> u64 {
        hash(self.points(middle, side, flip).map(|point| self.fingerprints[point]))
    }
}

fn hash(items: impl Iterator<Item = u64>) -> u64 {
    items.fold(0, |hash, item| (hash.rotate_left(5) ^ item).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// Patches without their repeats: where each was first seen, and how often.
struct Distinct<T> {
    firsts: Vec<T>,
    counts: Vec<f32>,
    places: HashMap<u64, usize>,
}

impl<T> Distinct<T> {
    fn new() -> Self {
        Self { firsts: Vec::new(), counts: Vec::new(), places: HashMap::new() }
    }

    fn add(&mut self, fingerprint: u64, sighting: T) {
        let place = *self.places.entry(fingerprint).or_insert(self.counts.len());
        if place == self.counts.len() {
            self.firsts.push(sighting);
            self.counts.push(0.0);
        }
        self.counts[place] += 1.0;
    }
}

/// About `most` of the items, with masses that sum to 1. The common ones all stay, and one of the
/// rare stands for several.
fn thinned(counts: &[f32], most: usize, rng: &mut Rng) -> Vec<(usize, f32)> {
    let mut least = 1.0_f32;
    while counts.iter().map(|count| (count / least).min(1.0)).sum::<f32>() > most as f32 {
        least *= 1.1;
    }
    let kept = counts.iter().enumerate().filter(|&(_, count)| rng.chance(f64::from(count / least)));
    let kept: Vec<(usize, f32)> = kept.map(|(index, count)| (index, count.max(least))).collect();
    let total: f32 = kept.iter().map(|&(_, count)| count).sum();
    kept.into_iter().map(|(index, count)| (index, count / total)).collect()
}

fn square(values: &[f32]) -> f32 {
    values.iter().map(|value| value * value).sum()
}

/// From the middle of a patch, whose side is odd.
fn offsets(side: usize) -> impl Iterator<Item = Point> {
    let reach = side as i32 / 2;
    (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| Point::new(x, y)))
}

#[inline]
fn wrapped(point: Point, size: Size, wrap: Wrap) -> Point {
    let along = |at: i32, length: u32, wraps| if wraps { at.rem_euclid(length as i32) } else { at };
    Point::new(along(point.x, size.width(), wrap.x), along(point.y, size.height(), wrap.y))
}
