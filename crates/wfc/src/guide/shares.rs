//! Corrections to the first channels of a field, which are the shares of its kinds.

use super::field::{Field, add_scaled, greatest};

/// No kind is favoured by so much that it wins where another is pure.
const GREATEST_BIAS: f32 = 0.45;
const ROUNDS: usize = 40;
/// The biases are tuned on about so many points.
const MOST_POINTS: usize = 8192;

/// The share of the points at which each kind leads, once it is given its bias.
pub(super) fn leading<'a>(points: impl Iterator<Item = &'a [f32]>, biases: &[f32]) -> Vec<f32> {
    let mut counts = vec![0_usize; biases.len()];
    for point in points {
        counts[greatest(point.iter().zip(biases).map(|(value, bias)| value + bias))] += 1;
    }
    let total: usize = counts.iter().sum();
    counts.iter().map(|&count| count as f32 / total as f32).collect()
}

/// The share of the neighbouring points at which different kinds lead.
pub(super) fn boundaries(field: &Field, kinds: usize) -> f32 {
    let leaders = field.leaders(kinds).into_values();
    let width = field.size().width() as usize;
    let across =
        leaders.chunks(width).flat_map(|row| row.windows(2)).filter(|pair| pair[0] != pair[1]);
    let down = leaders.iter().zip(&leaders[width..]).filter(|(above, below)| above != below);
    (across.count() + down.count()) as f32 / (2 * leaders.len()) as f32
}

/// Favours each kind where kinds are mixed, until it leads at its share of the points. Averaging
/// patches wears rare and thin kinds away, and this restores them.
pub(super) fn restore(field: &mut Field, shares: &[f32]) {
    let stride = (field.size().area() / MOST_POINTS) | 1;
    let mut biases = vec![0.0; shares.len()];
    for round in 0..ROUNDS {
        let now = leading(field.points().step_by(stride), &biases);
        let rate = 0.3 * (1.0 - round as f32 / ROUNDS as f32);
        for ((bias, share), now) in biases.iter_mut().zip(shares).zip(now) {
            let lack = (share - now) / (share + now + 0.01).sqrt();
            *bias = (*bias + rate * lack).clamp(-GREATEST_BIAS, GREATEST_BIAS);
        }
    }
    for point in field.points_mut() {
        let kinds = &mut point[..shares.len()];
        if kinds.iter().all(|&share| share < 0.97) {
            for (share, bias) in kinds.iter_mut().zip(&biases) {
                *share = if *share > 0.01 { (*share + bias).max(0.001) } else { 0.0 };
            }
            let total = kinds.iter().sum::<f32>().max(0.001);
            kinds.iter_mut().for_each(|share| *share /= total);
        }
    }
}

/// Cuts each kind down to its ceiling, and gives what it loses to the kinds that have room.
pub(super) fn cap(field: &mut Field, ceiling: &Field, shares: &[f32]) {
    let mut room = vec![0.0; shares.len()];
    for (point, ceiling) in field.points_mut().zip(ceiling.points()) {
        let mut excess = 0.0;
        for (kind, &most) in ceiling.iter().enumerate() {
            if most < 0.999 && point[kind] > most {
                excess += point[kind] - most;
                point[kind] = most;
            }
            room[kind] =
                (most - point[kind]).max(0.0) * (point[kind].max(0.0) + shares[kind] + 1e-3);
        }
        let total: f32 = room.iter().sum();
        if excess > 0.0 && total > 0.0 {
            add_scaled(point, &room, excess / total);
        }
    }
}
