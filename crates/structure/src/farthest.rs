//! The two cells that are farthest apart, in a few sweeps rather than one from every cell.
//!
//! A sweep from `s` bounds how far anything is from each `v`: by `d(s, v) + e` from above, where `e`
//! is the sweep's own reach, and by `d(s, v)` and `e - d(s, v)` from below (Takes and Kosters). A
//! pair that beats the best so far also has one end more than half of that from the most central
//! cell (Crescenzi and others). Sweeps start in turn at a cell that could still be such an end, and
//! at one that seems central, until no end is left.

use gridwise_grid::{Cell, Meter};
use gridwise_map::Result;

use crate::flood::{FAR, Flood, Region};
use crate::ground::Ground;

/// The sweeps stop after this many visits to cells, which only a large map with long loops reaches.
const MOST_VISITS: usize = 1 << 25;
const FEWEST_SWEEPS: usize = 8;

/// Two cells, and the steps between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Farthest {
    /// The first in reading order, and the other.
    pub ends: [Cell; 2],
    /// The length of a shortest way from one to the other.
    pub steps: u32,
    /// Whether it is proved that no two cells are farther apart.
    pub is_exact: bool,
}

#[derive(Clone, Copy)]
struct Bounds {
    least: u32,
    most: u32,
    from_center: u32,
}

/// The farthest pair within any of the `regions`, of which the largest come first.
pub(crate) fn find(
    flood: &mut Flood,
    ground: &Ground,
    regions: &[Region],
    meter: &mut Meter,
) -> Result<Option<Farthest>> {
    let Some(largest) = regions.first() else { return Ok(None) };
    let strips = ground.strips();
    let mut best = Farthest { ends: [strips.cell(largest.first); 2], steps: 0, is_exact: true };
    let sweeps = MOST_VISITS / regions.iter().map(|region| region.cells).sum::<usize>();
    let mut bounds = vec![Bounds { least: 0, most: FAR, from_center: 0 }; ground.len()];
    for region in regions {
        let (mut source, mut radius) = (Some(region.first), FAR);
        if region.cells <= best.steps as usize + 1 {
            break;
        }
        for sweep in 0..sweeps.max(FEWEST_SWEEPS) {
            let Some(from) = source else { break };
            meter.spend(region.cells as u64)?;
            flood.sweep(from);
            let (to, reach) = (flood.last(), flood.steps(flood.last()));
            if reach > best.steps {
                let [from, to] = [from, to].map(|end| strips.cell(end));
                (best.ends, best.steps) = ([from.min(to), from.max(to)], reach);
            }
            let (mut end, mut center) = (None, (FAR, from));
            flood.each(|cell, steps| {
                let bounds = &mut bounds[cell];
                bounds.least = bounds.least.max(steps).max(reach - steps);
                bounds.most = bounds.most.min(reach + steps);
                if reach < radius {
                    bounds.from_center = steps;
                }
                if bounds.most > best.steps && 2 * bounds.from_center > best.steps {
                    end = end.max(Some((bounds.most, cell)));
                }
                if bounds.least < bounds.most {
                    center = center.min((bounds.least, cell));
                }
            });
            radius = radius.min(reach);
            let seeks_center = sweep > 0 && sweep % 2 == 0 && center.0 < radius;
            source = end.map(|(_, end)| if seeks_center { center.1 } else { end });
        }
        best.is_exact &= source.is_none();
    }
    Ok(Some(best))
}
