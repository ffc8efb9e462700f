//! Matching patches so that every part of the sample is used about equally.
//!
//! If each patch took its nearest in the sample, the plainest would win everywhere, and a map would
//! fade to lawn. So each patch of the sample has an *appeal*, which Sinkhorn's iteration lowers
//! while the patch is taken more often than it occurs, and raises while it is taken less:
//!
//! ```text
//!   share of i that goes to j  =  affinity(i, j) * appeal(j) / sum over j of the same
//!   appeal(j)                 *=  mass(j) / all that goes to j
//! ```

/// Floats that are summed side by side. The order is fixed, so sums agree on every platform.
const LANES: usize = 8;
/// Keeps products clear of the subnormal numbers, which are slow.
const FAINTEST: f32 = 1e-15;

/// Turns squared distances into affinities: 1 for the nearest, and about `1/e` at `blur` beyond.
pub(super) fn to_affinities(distances: &mut [f32], blur: f32) {
    let nearest = fold(distances, distances, f32::MAX, |a, _| a, |a, b| if b < a { b } else { a });
    let rate = 1.0 / (16.0 * blur);
    for distance in distances {
        // `(1 + x/16)^-16` is near `exp(-x)`, and takes only arithmetic.
        let base = 1.0 + (*distance - nearest) * rate;
        let base = if base < 8.0 { base } else { 8.0 };
        let fourth = (base * base) * (base * base);
        *distance = 1.0 / ((fourth * fourth) * (fourth * fourth));
    }
}

/// Improves `appeals`, given rows of affinities and how many patches each row stands for.
pub(super) fn balance(rows: &[f32], counts: &[f32], masses: &[f32], appeals: &mut [f32]) {
    let total: f32 = counts.iter().sum();
    let mut taken = vec![0.0; masses.len()];
    for (row, count) in rows.chunks_exact(masses.len()).zip(counts) {
        let sum = fold(row, appeals, 0.0, |a, b| a * b, |a, b| a + b);
        super::field::add_scaled(&mut taken, row, count / total / sum);
    }
    let mut most = 0.0_f32;
    for ((appeal, mass), taken) in appeals.iter_mut().zip(masses).zip(taken) {
        *appeal = mass / taken;
        most = most.max(*appeal);
    }
    appeals.iter_mut().for_each(|appeal| *appeal = (*appeal / most).max(FAINTEST));
}

/// Draws a patch in proportion to its share of a row. `luck` is from 0 to 1.
pub(super) fn draw(row: &[f32], appeals: &[f32], luck: f32) -> usize {
    let sum = |row: &[f32], appeals: &[f32]| fold(row, appeals, 0.0, |a, b| a * b, |a, b| a + b);
    let mut left = luck * sum(row, appeals);
    let mut first = 0;
    // Whole runs are passed over first.
    for run in [8 * LANES, 1] {
        while first + run < row.len() {
            let share = sum(&row[first..][..run], &appeals[first..][..run]);
            if left < share {
                break;
            }
            (left, first) = (left - share, first + run);
        }
    }
    first
}

/// Pairs the two slices and merges the results, in a way that compiles to vector code.
#[inline(always)]
fn fold(
    first: &[f32],
    second: &[f32],
    start: f32,
    pair: impl Fn(f32, f32) -> f32,
    merge: impl Fn(f32, f32) -> f32,
) -> f32 {
    let ((first, first_rest), (second, second_rest)) =
        (first.as_chunks::<LANES>(), second.as_chunks::<LANES>());
    let mut lanes = [start; LANES];
    for (a, b) in first.iter().zip(second) {
        lanes = std::array::from_fn(|lane| merge(lanes[lane], pair(a[lane], b[lane])));
    }
    let rest = first_rest.iter().zip(second_rest).map(|(&a, &b)| pair(a, b));
    lanes.into_iter().chain(rest).fold(start, merge)
}
