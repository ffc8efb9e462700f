//! Joining the pieces of a road, or of a cave's floor, once the terrain is solved.
//!
//! The guide has them in one piece, but the tiles that draw it may pinch a neck shut. The solver
//! could forbid that, but it would open the neck by a hair, or fill in all that lies behind it. So
//! corridors of the sample's width are priced in instead, and the terrain is improved.

use gridwise_grid::{Cell, Regions};
use gridwise_wfc::guide::{Field, Network};

use super::brief::Brief;
use super::character::Way;
use super::compose::{Composer, Stop};
use super::landmark::Site;
use crate::frame::Frame;
use crate::prices::Prices;

const ROUNDS: usize = 3;
/// What a tile costs that blocks a corridor, or is left of a crumb.
const BLOCKING: f32 = 3.0;

impl Composer<'_> {
    /// Terrain that was solved at these prices, with its ways joined as far as corridors can.
    pub(super) fn mend(
        &mut self,
        mut tiles: Vec<usize>,
        mut prices: Prices,
        sites: &mut Vec<Site>,
    ) -> Result<Vec<usize>, Stop> {
        let brief = self.brief;
        for _ in 0..ROUNDS {
            let Some(way) = brief.ways.iter().find(|way| way.cut_off(brief, &tiles) > 0.0) else {
                break;
            };
            way.price_corridors(brief, &tiles, sites, &mut prices);
            tiles = self.solve(prices.clone().costs().improving(tiles), sites, &[])?;
        }
        Ok(tiles)
    }
}

impl Way {
    /// The share of it that lies outside its largest piece.
    pub(super) fn cut_off(&self, brief: &Brief, tiles: &[usize]) -> f32 {
        if self.by_corners {
            return self.alone().cut_off(&self.field(brief, tiles), brief.frame.wrap);
        }
        let pieces = Regions::new(&brief.frame.lattice, |cell| self.has[tiles[cell.index()]]);
        let sizes = || pieces.sizes().iter().filter(|&&size| size > self.pocket);
        let all: usize = sizes().sum();
        (all - sizes().max().unwrap_or(&0)) as f32 / all.max(1) as f32
    }

    /// Raises the prices of the tiles that keep it in pieces. Corridors go round the `sites`.
    fn price_corridors(&self, brief: &Brief, tiles: &[usize], sites: &[Site], prices: &mut Prices) {
        let (frame, own) = (self.frame(brief), [self.network.kinds[0] as u8; 4]);
        let mut is_pinned = vec![false; tiles.len()];
        sites
            .iter()
            .flat_map(|site| &site.tiles)
            .for_each(|(cell, _)| is_pinned[cell.index()] = true);
        let ceiling = frame.field(2, |cell, quarter, most| {
            let (is_in, is_free) = (self.shows(brief, tiles[cell], quarter), !is_pinned[cell]);
            most[0] += f32::from(is_in || (is_free && brief.allows(Cell::new(cell), own)));
            most[1] += f32::from(!is_in || is_free);
            true
        });
        let before = self.field(brief, tiles);
        let mut after = before.clone();
        self.alone().join(&mut after, 2, 1.0, frame.wrap, Some(&ceiling));

        for (cell, point) in frame.size.points().enumerate() {
            let is_in = |field: &Field| frame.probes(point).map(|probe| field.at(probe)[0] >= 0.5);
            let wanted = is_in(&after);
            if wanted != is_in(&before) {
                let wrong =
                    |tile| (0..4).filter(|&at| self.shows(brief, tile, at) != wanted[at]).count();
                prices.raise(
                    cell,
                    (0..self.has.len()).map(|tile| BLOCKING * wrong(tile) as f32 / 4.0),
                );
            }
        }
    }

    /// Whether it takes in a quarter of a tile.
    fn shows(&self, brief: &Brief, tile: usize, quarter: usize) -> bool {
        match self.by_corners {
            true => self.network.kinds.contains(&brief.style.tiles[tile].quarters[quarter].into()),
            false => self.has[tile],
        }
    }

    /// Terrain as two kinds: this way, and all else.
    fn field(&self, brief: &Brief, tiles: &[usize]) -> Field {
        self.frame(brief).field(2, |cell, quarter, shares| {
            shares[usize::from(!self.shows(brief, tiles[cell], quarter))] += 1.0;
            true
        })
    }

    /// Its network in such a field.
    fn alone(&self) -> Network {
        Network { kinds: vec![0], width: self.network.width }
    }

    fn frame(&self, brief: &Brief) -> Frame {
        brief.frame.clone().by_corners(self.by_corners)
    }
}
