//! Choosing the objects of a map, and making room for them.
//!
//! Large objects choose their sites first, and may take one where the ground is not quite right.
//! The ground then makes way, as a shore straightens for a pier. The rest go where there is room.

use gridwise_wfc::guide::Field;

use super::character::Way;
use super::compose::{Composer, Stop};
use super::landmark::Site;
use super::stamp::{Stamp, Stamper};
use super::terrain::differing;

/// Objects of this many cells are large.
const LARGE: usize = 4;
/// The share of an object's ground that may be wrong before the ground makes way, and after.
const MENDABLE: f32 = 0.5;
const TOLERABLE: f32 = 0.1;
/// What a wrong quarter costs under an object.
const MAKING_WAY: f32 = 3.0;
/// No more copies of an object are tried once so many have found no site.
const PATIENCE: usize = 4;

impl Composer<'_> {
    /// The terrain as it ends up, and the objects on it.
    pub(super) fn furnish(
        &mut self,
        tiles: Vec<usize>,
        guide: &Field,
        mut sites: Vec<Site>,
    ) -> Result<(Vec<usize>, Vec<Stamp>), Stop> {
        let (brief, style) = (self.brief, &*self.brief.style);
        let mut wanted = self.wanted_objects(&tiles);
        self.add_demanded(&mut wanted);
        // Ground that was asked for gives way less.
        let mendable = if brief.is_free { MENDABLE } else { MENDABLE * 0.6 };
        let (large, small) = wanted
            .split_at(wanted.partition_point(|&object| style.objects[object].parts.len() >= LARGE));
        let mut stamper = Stamper::new(brief, &tiles, guide)?;
        let mut homeless = Vec::new();
        for &object in large {
            if !stamper.place(object, mendable, &mut self.rng, &mut self.meter)? {
                homeless.push(object);
            }
        }
        let planned = stamper.stamps.split_off(brief.terms.pinned.len());
        let tiles = self.make_way(tiles, &planned, &mut sites)?;

        let mut stamper = Stamper::new(brief, &tiles, guide)?;
        homeless.extend(
            planned
                .into_iter()
                .filter(|&stamp| !stamper.put(stamp, TOLERABLE))
                .map(|stamp| stamp.object),
        );
        for &object in homeless.iter().chain(small) {
            stamper.place(object, TOLERABLE, &mut self.rng, &mut self.meter)?;
        }
        for (at, bounds) in brief.terms.bounds.iter().enumerate() {
            let term = &brief.terms.terms[bounds.term];
            let named = (0..style.objects.len()).filter(|&object| term.names_object(object));
            let mut named: Vec<(usize, usize)> = named.map(|object| (object, PATIENCE)).collect();
            while stamper.tallies[at] < bounds.least {
                if named.is_empty() {
                    return Err(Stop::NoRoom {
                        words: term.words.join("|"),
                        placed: stamper.tallies[at],
                        least: bounds.least,
                    });
                }
                let (pick, before) = (self.rng.index(named.len()), stamper.tallies[at]);
                stamper.place(named[pick].0, TOLERABLE, &mut self.rng, &mut self.meter)?;
                named[pick].1 -= usize::from(stamper.tallies[at] <= before);
                named.retain(|&(_, patience)| patience > 0);
            }
        }
        let stamps = stamper.stamps;
        Ok((tiles, stamps))
    }

    /// Each object as often as keeps its density on its kind of ground, or along its edge.
    fn wanted_objects(&mut self, tiles: &[usize]) -> Vec<usize> {
        let (brief, style) = (self.brief, &*self.brief.style);
        let (mut before, mut now) = (vec![0.0; style.kinds.len()], vec![0.0; style.kinds.len()]);
        for tile in &style.tiles {
            tile.quarters.iter().for_each(|&kind| before[usize::from(kind)] += tile.count as f64);
        }
        for (&tile, _) in tiles.iter().zip(&brief.is_drawn).filter(|(_, is_drawn)| !**is_drawn) {
            style.tiles[tile].quarters.iter().for_each(|&kind| now[usize::from(kind)] += 1.0);
        }
        let maps = style.area as f64 / style.size.area() as f64;
        let longer = |now: u32, before: u32| f64::from(now) / f64::from(before) / maps;

        // What is left over from one object counts towards the next, so the total is right.
        let (mut wanted, mut owed) = (Vec::new(), 0.25 + self.rng.unit() / 2.0);
        for (index, object) in style.objects.iter().enumerate() {
            let [left, top, right, bottom] = object.edge_gaps.map(|gap| gap.is_some());
            let hosts = now[object.host] / before[object.host];
            let hosts_at_edge = (hosts * style.area as f64 / tiles.len() as f64 * 2.0).min(1.0);
            let copies = match (left || right, top || bottom) {
                (false, false) => hosts,
                (true, false) => {
                    hosts_at_edge * longer(brief.frame.size.height(), style.size.height())
                }
                (false, true) => {
                    hosts_at_edge * longer(brief.frame.size.width(), style.size.width())
                }
                (true, true) => hosts_at_edge / maps,
            };
            let room = tiles.len() as f64 / style.objects.len() as f64;
            owed += (copies * brief.terms.factors[index]).min(room.max(copies));
            wanted.extend(std::iter::repeat_n(index, owed as usize));
            owed = owed.fract();
        }
        wanted
    }

    /// Adds the objects that a least count needs, so that the ground makes way for those too.
    fn add_demanded(&mut self, wanted: &mut Vec<usize>) {
        let terms = &self.brief.terms;
        for bounds in
            terms.bounds.iter().filter(|bounds| terms.terms[bounds.term].names_only_objects())
        {
            let cells = |object: usize| {
                terms.terms[bounds.term].parts[object].iter().filter(|&&is| is).count()
            };
            let named: Vec<usize> =
                (0..self.brief.style.objects.len()).filter(|&object| cells(object) > 0).collect();
            let mut count: usize = wanted.iter().map(|&object| cells(object)).sum();
            // Some will find no site, so there are a few to spare.
            while count
                < bounds
                    .least
                    .saturating_add(bounds.least.div_ceil(4))
                    .min(self.brief.frame.size.area())
            {
                wanted.push(named[self.rng.index(named.len())]);
                count += cells(wanted[wanted.len() - 1]);
            }
        }
        wanted.sort_unstable();
    }

    /// Solves the terrain again where it is not what the objects stood on.
    fn make_way(
        &mut self,
        tiles: Vec<usize>,
        stamps: &[Stamp],
        sites: &mut Vec<Site>,
    ) -> Result<Vec<usize>, Stop> {
        let (frame, style) = (&self.brief.frame, &*self.brief.style);
        let mut prices = self.keeping(&tiles);
        let (mut rows, mut is_wrong) = (vec![None; style.tiles.len()], false);
        for stamp in stamps {
            for part in &style.objects[stamp.object].parts {
                let Some(cell) = frame.cell(stamp.corner + part.offset) else { continue };
                let wanted = &style.tiles[part.under];
                is_wrong |= style.tiles[tiles[cell.index()]].quarters != wanted.quarters;
                let faults = style.tiles.iter().map(|tile| {
                    differing(tile.quarters, wanted.quarters)
                        + usize::from(tile.is_layered || tile.is_wall != wanted.is_wall)
                });
                let row =
                    || prices.add_row(faults.map(|faults| MAKING_WAY * faults as f32).collect());
                prices.row_of[cell.index()] = *rows[part.under].get_or_insert_with(row);
            }
        }
        if !is_wrong {
            return Ok(tiles);
        }
        let is_whole = |way: &&Way| way.is_vital && way.cut_off(self.brief, &tiles) == 0.0;
        let whole: Vec<&Way> = self.brief.ways.iter().filter(is_whole).collect();
        let made = self.solve(prices.clone().costs().improving(tiles), sites, &whole)?;
        let mended = self.mend(made.clone(), prices, sites)?;
        Ok(if whole.iter().all(|way| way.cut_off(self.brief, &mended) == 0.0) {
            mended
        } else {
            made
        })
    }
}
