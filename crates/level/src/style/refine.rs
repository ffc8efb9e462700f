//! From a draft to a map that is like its sample, by [grafts](super::graft): first of terrain alone,
//! and once the objects stand on it, of both.

use gridwise_grid::Cell;

use super::Style;
use super::compose::{Composer, Stop};
use super::graft::{Effort, Grafter, Holding};
use super::poverty::too_poor;

const ON_TERRAIN: Effort = Effort { heat: 4.0, work: 6_500_000, work_per_cell: 300 };
const ON_ALL: Effort = Effort { heat: 2.0, work: 4_500_000, work_per_cell: 200 };
/// Terrain that keeps this much of the sample's is worse than a broken road, and this much no new map.
const MOSTLY_KEPT: f32 = 0.5;
const COPIED: f32 = 0.8;
const ONLY_A_COPY: &str =
    "its tiles fit together in too few ways, so that the best new map was all but a copy";

impl Composer<'_> {
    /// Terrain that is plainly unlike the sample gets another try, from the sample's own if that has
    /// the size, and so does terrain whose ways are in pieces. After that the sample is refused.
    pub(super) fn refine_terrain(&mut self, draft: &[usize]) -> Result<Vec<usize>, Stop> {
        let (brief, style) = (self.brief, &*self.brief.style);
        let tiles = self.graft_terrain(draft)?;
        if !brief.is_free {
            return Ok(tiles);
        }
        let fault = |tiles: &[usize]| style.likeness.fault(brief.frame.size, tiles);
        let cut_off =
            |tiles: &[usize]| brief.ways.iter().map(|way| way.cut_off(brief, tiles)).sum::<f32>();
        let sample = style.bare_stock.map_like(&brief.frame).map(terrain_of);
        let is_alike = fault(&tiles).is_none();
        let start = match &sample {
            Some(sample) if !is_alike || cut_off(&tiles) > cut_off(sample) => sample.clone(),
            None if !is_alike => self.best_draft()?.tiles,
            _ => return Ok(tiles),
        };
        let second = self.graft_terrain(&start)?;
        let kept = sample.map_or(0.0, |sample| kept_share(style, &sample, &second));
        match fault(&second).or_else(|| (kept > COPIED).then(|| ONLY_A_COPY.to_owned())) {
            None if !is_alike || kept <= MOSTLY_KEPT => Ok(second),
            Some(why) if !is_alike => Err(Stop::Refused(too_poor(why))),
            _ => Ok(tiles),
        }
    }

    fn graft_terrain(&mut self, tiles: &[usize]) -> Result<Vec<usize>, Stop> {
        let brief = self.brief;
        let solver = (!brief.is_free).then(|| self.generator.solver()).transpose();
        let solver = solver.map_err(|error| Stop::Refused(error.into()))?;
        let allows = |cell: Cell, tile: u32| {
            solver
                .as_ref()
                .is_none_or(|solver| solver.candidates(cell).iter().any(|it| *it.0 == tile))
        };
        let cells = tiles.iter().map(|&tile| Holding::bare(tile)).collect();
        let grafter = Grafter::new(brief, &brief.style.bare_stock, cells, &allows);
        let mut tiles = terrain_of(&grafter.run(ON_TERRAIN, &mut self.rng, &mut self.meter)?);
        if !brief.is_free {
            // Grafts know nothing of counts and runs, so the solver has the last word.
            tiles =
                self.solve(self.keeping(&tiles).costs().improving(tiles), &mut Vec::new(), &[])?;
        }
        let prices = self.keeping(&tiles);
        self.mend(tiles, prices, &mut Vec::new())
    }

    /// For a map without controls, which moving an object could break.
    pub(super) fn refine_all(&mut self, mut cells: Vec<Holding>) -> Result<Vec<Holding>, Stop> {
        let (brief, stock) = (self.brief, &self.brief.style.stock);
        if !brief.style.objects.is_empty() {
            let grafter = Grafter::new(brief, stock, cells, &|_, _| true);
            cells = grafter.run(ON_ALL, &mut self.rng, &mut self.meter)?;
        }
        if stock.map_like(&brief.frame) == Some(&cells) {
            return Err(Stop::Refused(too_poor(ONLY_A_COPY.to_owned())));
        }
        Ok(cells)
    }
}

/// The share of the sample's terrain, but for its commonest tile, that is still in its place.
fn kept_share(style: &Style, sample: &[usize], tiles: &[usize]) -> f32 {
    let commonest = (0..style.tiles.len()).max_by_key(|&tile| style.tiles[tile].count);
    let pairs = || sample.iter().zip(tiles).filter(|pair| Some(*pair.0) != commonest);
    pairs().filter(|(old, new)| old == new).count() as f32 / pairs().count().max(1) as f32
}

fn terrain_of(cells: &[Holding]) -> Vec<usize> {
    cells.iter().map(|cell| cell.tile as usize).collect()
}
