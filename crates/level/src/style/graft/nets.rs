//! Seeing that a graft cuts no road, and no way on foot.
//!
//! Floods count the pieces that touch the graft, before it and after. One that runs far gives up, and
//! the count then errs on the safe side.

use super::scion::Tissue;
use super::stock::{Holding, NOWHERE, Stock};
use crate::style::brief::Brief;
use crate::style::passage::{LARGEST_POCKET, LONGEST_FLOOD};
use crate::style::terrain::TerrainTile;

/// Cells that may not fall into more pieces.
pub(super) struct Net {
    /// By terrain tile: a bit for each direction in which it leads on. Without these, it is all that
    /// is not wall.
    sides: Option<Vec<u8>>,
    /// A piece of up to so many cells does not count.
    pocket: usize,
}

impl Net {
    /// The sample's ways, what the controls connect, and where there are objects, the way between them.
    pub(super) fn all(brief: &Brief, has_objects: bool) -> Vec<Self> {
        let (style, terms) = (&*brief.style, &brief.terms);
        let all_sides =
            |has: &[bool]| Some(has.iter().map(|&has| u8::from(has) * u8::MAX).collect());
        let ways = brief.ways.iter().map(|way| {
            let road = |tile: &TerrainTile| {
                let is_in =
                    |quarter: usize| way.network.kinds.contains(&tile.quarters[quarter % 4].into());
                (0..4).map(|dir| u8::from(is_in(dir) || is_in(dir + 1)) << dir).sum()
            };
            let sides = if way.by_corners {
                Some(style.tiles.iter().map(road).collect())
            } else {
                all_sides(&way.has)
            };
            Self { sides, pocket: way.pocket }
        });
        let connected = terms
            .unchanging
            .iter()
            .map(|&term| Self { sides: all_sides(&terms.terms[term].tiles), pocket: 0 });
        let open =
            Self { sides: None, pocket: if style.is_connected { 0 } else { LARGEST_POCKET } };
        ways.chain(connected).chain(has_objects.then_some(open)).collect()
    }

    #[inline]
    pub(super) fn sides(&self, stock: &Stock, cell: Holding) -> u8 {
        match &self.sides {
            Some(sides) => sides[cell.tile as usize],
            None => u8::from(!stock.is_wall(cell)) * u8::MAX,
        }
    }
}

pub(super) struct Flood {
    /// By cell: the last flood that reached it, and the last count in which it was an end.
    reached: Vec<u32>,
    is_end: Vec<u32>,
    clock: u32,
    queue: Vec<u32>,
    /// The cells that have been visited.
    pub(super) work: u64,
}

impl Flood {
    pub(super) fn new(cells: usize) -> Self {
        Self {
            reached: vec![0; cells],
            is_end: vec![0; cells],
            clock: 0,
            queue: Vec::new(),
            work: 0,
        }
    }

    /// The least and the most pieces of a net that there can be on and beside some cells.
    pub(super) fn pieces(
        &mut self,
        net: &Net,
        stock: &Stock,
        map: Tissue,
        cells: &[u32],
    ) -> [usize; 2] {
        self.clock += 1;
        let sides = |cell: u32| net.sides(stock, map.cells[cell as usize]);
        let mut ends: Vec<u32> = cells.iter().flat_map(|&cell| map.links[cell as usize]).collect();
        ends.extend(cells);
        ends.retain(|&end| {
            end != NOWHERE
                && sides(end) != 0
                && std::mem::replace(&mut self.is_end[end as usize], self.clock) != self.clock
        });
        let (mut left, mut whole, mut unfinished) = (ends.len(), 0, 0);
        for start in ends {
            if std::mem::replace(&mut self.reached[start as usize], self.clock) == self.clock {
                continue;
            }
            self.queue.clear();
            self.queue.push(start);
            left -= 1;
            let mut done = 0;
            while done < self.queue.len()
                && done < LONGEST_FLOOD
                && (left > 0 || done <= LARGEST_POCKET)
            {
                let cell = self.queue[done];
                for (dir, &next) in map.links[cell as usize].iter().enumerate() {
                    let is_new = next != NOWHERE && self.reached[next as usize] != self.clock;
                    if is_new && sides(cell) >> dir & sides(next) >> stock.back(dir) & 1 == 1 {
                        self.reached[next as usize] = self.clock;
                        left -= usize::from(self.is_end[next as usize] == self.clock);
                        self.queue.push(next);
                    }
                }
                done += 1;
            }
            self.work += done as u64;
            if done < self.queue.len() {
                unfinished += 1;
            } else if !self.is_pocket(net, stock, map) {
                whole += 1;
            }
        }
        [whole + unfinished.min(1), whole + unfinished]
    }

    /// Whether the piece that was just flooded may be out of reach.
    fn is_pocket(&self, net: &Net, stock: &Stock, map: Tissue) -> bool {
        let is_doorstep = |&cell: &u32| {
            let mut around =
                map.links[cell as usize].iter().enumerate().filter(|it| *it.1 != NOWHERE);
            around.any(|(dir, &next)| stock.has_door(map.cells[next as usize], stock.back(dir)))
        };
        self.queue.len() <= net.pocket && !self.queue.iter().any(is_doorstep)
    }
}
