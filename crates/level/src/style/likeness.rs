//! Whether new terrain is like its sample at all, and if not, what is wrong with it.

use gridwise_grid::{Grid, Point, Size};
use gridwise_wfc::guide::Field;

use super::terrain::Terrain;

/// A sample with more of its boundaries running straight than this was drawn with a ruler.
const STRAIGHT: f32 = 0.45;
/// A map is not in the style with this share of other ground, or with this much of all that is not
/// the sample's commonest ground.
const UNRECOGNISABLE: f32 = 0.25;
const UNRECOGNISABLE_REST: f32 = 0.6;
/// Nor is it with boundaries so many times as long, or as short.
const RAGGED: f32 = 2.0;
/// Fewer cells than this tell nothing.
const FEW_CELLS: f32 = 20.0;

/// The sample as tones.
#[derive(Clone, Debug)]
pub(super) struct Likeness {
    /// By terrain tile.
    tones: Vec<u8>,
    /// By tone.
    shares: Vec<f32>,
    /// The length of the boundaries between tones, for each cell.
    boundaries: f32,
    /// Of the first map.
    area: usize,
}

/// Whether guides show boundaries that were drawn with a ruler.
pub(super) fn is_ruled(fields: &[Field], kinds: usize) -> bool {
    let maps: Vec<Grid<u8>> = fields.iter().map(|field| field.leaders(kinds)).collect();
    let (mut straight, mut all) = (0, 0);
    for (map, step) in
        maps.iter().flat_map(|map| [(map, Point::new(1, 0)), (map, Point::new(0, 1))])
    {
        let changes_at = |at: Point| Some(map.get(at)? != map.get(at + step)?);
        for at in map.size().points().filter(|&at| changes_at(at) == Some(true)) {
            let along = |by: i32| changes_at(at + Point::new(step.y * by, step.x * by));
            let runs_on = (1..4).map(along).min().flatten();
            (straight, all) = (
                straight + usize::from(runs_on == Some(true)),
                all + usize::from(runs_on.is_some()),
            );
        }
    }
    straight as f32 / all.max(1) as f32 > STRAIGHT
}

impl Likeness {
    /// `sizes` are those of the sample's maps.
    pub(super) fn new(sizes: &[Size], terrain: &Terrain) -> Self {
        let tones = terrain.tiles.iter().map(|tile| tile.tones[0]).collect();
        let mut likeness =
            Self { tones, shares: Vec::new(), boundaries: 0.0, area: sizes[0].area() };
        let (mut tiles, mut length) = (&terrain.tile_of[..], 0);
        likeness.shares = likeness.shares_of(tiles);
        for &size in sizes {
            length += likeness.boundaries_of(size, &tiles[..size.area()]);
            tiles = &tiles[size.area()..];
        }
        Self { boundaries: length as f32 / terrain.tile_of.len() as f32, ..likeness }
    }

    /// The share of some terrain that would have to change to give it the sample's shares.
    pub(super) fn other_ground(&self, tiles: &[usize]) -> f32 {
        self.shares_of(tiles).iter().zip(&self.shares).map(|(a, b)| (a - b).abs()).sum::<f32>()
            / 2.0
    }

    /// Why some terrain is not in the sample's style, if it is large enough to tell.
    pub(super) fn fault(&self, size: Size, tiles: &[usize]) -> Option<String> {
        let (area, wrong) = (tiles.len() as f32, self.other_ground(tiles));
        let rest = 1.0 - self.shares.iter().copied().fold(0.0, f32::max);
        let ragged = (self.boundaries_of(size, tiles) as f32 + FEW_CELLS)
            / (self.boundaries * area + FEW_CELLS);
        let percent = |share: f32| (100.0 * share) as u32;
        let fault = if wrong > UNRECOGNISABLE.min(UNRECOGNISABLE_REST * rest + FEW_CELLS / area) {
            format!("{}% of the best new map was other ground", percent(wrong))
        } else if ragged > RAGGED {
            format!("the best new map was in scraps, with boundaries {ragged:.1} times as long")
        } else if ragged < 1.0 / RAGGED {
            format!("the best new map was bare, with only {}% of its boundaries", percent(ragged))
        } else {
            return None;
        };
        (tiles.len() >= self.area)
            .then(|| format!("its tiles fit together in too few ways, so that {fault}"))
    }

    fn shares_of(&self, tiles: &[usize]) -> Vec<f32> {
        let mut counts = [0_usize; 256];
        tiles.iter().for_each(|&tile| counts[usize::from(self.tones[tile])] += 1);
        counts.iter().map(|&count| count as f32 / tiles.len() as f32).collect()
    }

    fn boundaries_of(&self, size: Size, tiles: &[usize]) -> usize {
        let width = size.width() as usize;
        let across = tiles.chunks(width).flat_map(|row| row.iter().zip(&row[1..]));
        let pairs = across.chain(tiles.iter().zip(&tiles[width..]));
        pairs.filter(|&(&one, &other)| self.tones[one] != self.tones[other]).count()
    }
}
