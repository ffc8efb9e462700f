//! What a terrain tile costs where the guide looks a certain way.
//!
//! A tile costs its squared distance from the guide, and a little more if it is rare. Its own place
//! in that space is where it stood in the sample, on average. Variants of one tile share a price, so
//! that the solver draws among them by their frequency.

use gridwise_wfc::guide::Field;

use super::sample::Sample;
use super::terrain::Terrain;
use crate::frame::{Frame, Quarters};
use crate::prices::Prices;

/// The guide is read in so many steps, so that most cells share their prices with others.
const STEPS: f32 = 8.0;
/// The cost of a squared distance. A tile that is wrong in all four quarters has one of 8.
const DISTANCE: f32 = 0.25;
/// What it adds to be half as common.
const RARITY: f32 = 0.008;
/// What a quarter adds that is of a kind which a sketch rules out. It outweighs the shores that a
/// narrow channel needs, which would else be cheaper to fill in.
const STRAY: f32 = 1.5;
/// Stands for the share of such a kind.
const RULED_OUT: u8 = u8::MAX;

#[derive(Clone, Debug)]
pub(super) struct Pricing {
    kinds: usize,
    /// By quarter and kind: that share in each tile.
    shares: Vec<Vec<f32>>,
    /// By tile: its cost where the guide is all zeros.
    base: Vec<f32>,
}

impl Pricing {
    /// `leaders` has the commonest variant of each tile, and `fields` are the guides of the sample's maps.
    pub(super) fn learn(
        sample: &Sample,
        terrain: &Terrain,
        leaders: &[usize],
        fields: &[(Frame, Field)],
    ) -> Self {
        let (tiles, kinds) = (&terrain.tiles, terrain.kinds.len());

        // A tile's own quarters count as one sighting.
        let mut sums: Vec<Vec<f32>> = tiles.iter().map(|tile| pure(tile.quarters, kinds)).collect();
        let mut counts = vec![1_usize; tiles.len()];
        for (cell, &tile) in sample.cells.iter().zip(&terrain.tile_of) {
            let (frame, field) = &fields[cell.map];
            let seen =
                frame.probes(cell.point).into_iter().flat_map(|probe| &field.at(probe)[..kinds]);
            sums[leaders[tile]].iter_mut().zip(seen).for_each(|(sum, share)| *sum += share);
            counts[leaders[tile]] += 1;
        }
        let place =
            |&leader: &usize| sums[leader].iter().map(|sum| sum / counts[leader] as f32).collect();
        let rarity =
            |&leader: &usize| RARITY * (sample.cells.len() / counts[leader]).max(1).ilog2() as f32;
        let rarities: Vec<f32> = leaders.iter().map(rarity).collect();
        let places: Vec<Vec<f32>> = leaders.iter().map(place).collect();
        let square = |place: &Vec<f32>| place.iter().map(|share| share * share).sum::<f32>();
        Self {
            kinds,
            shares: (0..4 * kinds)
                .map(|at| places.iter().map(|place| place[at]).collect())
                .collect(),
            base: places
                .iter()
                .zip(rarities)
                .map(|(place, rarity)| DISTANCE * square(place) + rarity)
                .collect(),
        }
    }

    /// The prices of every cell under a guide. A `sketch` has the most that each kind may have.
    pub(super) fn prices(&self, frame: &Frame, guide: &Field, sketch: Option<&Field>) -> Prices {
        Prices::by_key(
            frame.size.points(),
            |point, steps| {
                for probe in frame.probes(point) {
                    for (kind, share) in guide.at(probe)[..self.kinds].iter().enumerate() {
                        let is_ruled_out = sketch.is_some_and(|most| most.at(probe)[kind] < 0.1);
                        steps.push(if is_ruled_out {
                            RULED_OUT
                        } else {
                            (share * STEPS + 0.5) as u8
                        });
                    }
                }
            },
            |steps| self.row(steps),
        )
    }

    fn row(&self, steps: &[u8]) -> Vec<f32> {
        let mut row = self.base.clone();
        for (&steps, shares) in steps.iter().zip(&self.shares).filter(|&(&steps, _)| steps > 0) {
            if steps == RULED_OUT {
                row.iter_mut().zip(shares).for_each(|(cost, share)| *cost += STRAY * share);
                continue;
            }
            let wanted = f32::from(steps) / STEPS;
            for (cost, share) in row.iter_mut().zip(shares) {
                *cost += DISTANCE * wanted * (wanted - 2.0 * share);
            }
        }
        row.into_iter().map(|cost| cost.max(0.0)).collect()
    }
}

/// The share of each kind in each quarter.
fn pure(quarters: Quarters, kinds: usize) -> Vec<f32> {
    let shares = |own: u8| (0..kinds).map(move |kind| f32::from(kind == usize::from(own)));
    quarters.into_iter().flat_map(shares).collect()
}
