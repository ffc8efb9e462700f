//! Autotiling: from a colour for each cell to the tiles of a Wang set.
//!
//! A set of corners spreads a cell's colour to all four, as Tiled's brush does, and the rarer colour
//! wins. A set that has edges keeps the blob's colour within its cell: a side or a corner has it
//! only if all the cells there do.
//!
//! ```text
//!   . . . .      .   .   .   .   .          +---+---+---+---+
//!   . # # .      .   #   #   #   .          | . | # # # | . |
//!   . . . .      .   #   #   #   .          +---+---+---+---+
//!    cells            corners                     edges
//! ```

use gridwise_grid::{Dir, Grid, Point, Topology};
use gridwise_map::tiled::WangSet;
use gridwise_wfc::Costs;

use crate::frame::Frame;
use crate::junctions::Junctions;
use crate::prices::Prices;

/// The colour of a cell that may be anything.
pub(crate) const FREE: u8 = u8::MAX;
/// What a corner or an edge of the wrong colour costs.
const WRONG: f32 = 0.5;

#[derive(Clone, Debug)]
pub(crate) struct Autotiler {
    set: WangSet,
    has_edges: bool,
    has_corners: bool,
    junctions: Junctions,
}

impl Autotiler {
    pub(crate) fn new(set: WangSet) -> Self {
        let uses = |first: usize| {
            set.tiles
                .iter()
                .any(|tile| tile.colors[first..].iter().step_by(2).any(|&color| color > 0))
        };
        let (has_edges, has_corners) = (uses(0), uses(1));
        let corners = set.tiles.iter().map(|tile| [7, 1, 3, 5].map(|place| tile.colors[place]));
        Self {
            junctions: Junctions::new(corners, set.colors.len() + 1),
            set,
            has_edges,
            has_corners,
        }
    }

    /// Colour 0, which is none, counts.
    pub(crate) fn color_count(&self) -> u8 {
        (self.set.colors.len() + 1).min(FREE.into()) as u8
    }

    pub(crate) fn name(&self, color: u8) -> &str {
        self.set.colors.get(usize::from(color).wrapping_sub(1)).map_or("", String::as_str)
    }

    /// The colours of a tile, in the places that the set uses.
    pub(crate) fn colors_of(&self, tile: usize) -> Vec<u8> {
        self.places().map(|place| self.set.tiles[tile].colors[place]).collect()
    }

    /// The likeliest tile that is all of one colour.
    pub(crate) fn pure_tile(&self, color: u8) -> Option<usize> {
        let pure = (0..self.set.tiles.len())
            .filter(|&tile| self.colors_of(tile).iter().all(|&own| own == color));
        pure.max_by(|&a, &b| self.set.tiles[a].weight.total_cmp(&self.set.tiles[b].weight))
    }

    /// The likelihood of a colour, which its pure tile has once for each corner.
    pub(crate) fn probability(&self, color: u8) -> f64 {
        self.pure_tile(color).map_or(0.0, |tile| self.set.tiles[tile].weight.sqrt().sqrt())
    }

    /// The colours that can fill an area beside one of this colour.
    pub(crate) fn touching(&self, color: u8) -> impl Iterator<Item = u8> {
        (0..self.color_count()).filter(move |&other| {
            other != color && self.junctions.touch(color, other) && self.probability(other) > 0.0
        })
    }

    /// What each tile costs in each cell. Where `by_majority`, as suits smooth shapes, a corner has
    /// the colour of most of its cells.
    pub(crate) fn costs(&self, frame: &Frame, cells: &Grid<u8>, by_majority: bool) -> Costs {
        let mut counts = [0_usize; 256];
        cells.values().iter().for_each(|&color| counts[usize::from(color)] += 1);
        let row = |wanted: &[u8]| {
            let wrong = |colors: &[u8; 8]| {
                self.places().filter(|&at| wanted[at] != FREE && wanted[at] != colors[at]).count()
            };
            self.set.tiles.iter().map(|tile| WRONG * wrong(&tile.colors) as f32).collect()
        };
        if self.has_edges {
            // The background is the colour that may have a corner without the edges beside it.
            let mut ranks = counts.map(|count| (0, count));
            for colors in self.set.tiles.iter().map(|tile| tile.colors).filter(|_| self.has_corners)
            {
                let is_alone = |&at: &usize| {
                    colors[at] != colors[at - 1] && colors[at] != colors[(at + 1) % 8]
                };
                [1, 3, 5, 7]
                    .into_iter()
                    .filter(is_alone)
                    .for_each(|at| ranks[usize::from(colors[at])].0 += 1);
            }
            return Prices::by_key(
                frame.size.points(),
                |cell, wanted| wanted.extend(within(frame, cells, &ranks, cell)),
                row,
            )
            .costs();
        }
        let frame = &frame.clone().by_corners(true);
        let mut around = Grid::filled(frame.guide_size(), [FREE; 4]);
        for (cell, &color) in cells.iter() {
            frame
                .probes(cell)
                .into_iter()
                .enumerate()
                .for_each(|(quarter, probe)| around[frame.inside(probe)][quarter] = color);
        }
        let mut corners = around.map(|colors| {
            let votes = |color: u8| {
                if by_majority { colors.iter().filter(|&&other| other == color).count() } else { 0 }
            };
            let rank = |&color: &u8| (4 - votes(color), counts[usize::from(color)], color);
            colors.iter().copied().filter(|&color| color != FREE).min_by_key(rank).unwrap_or(FREE)
        });
        self.junctions.clear(frame, &mut corners);
        let key = |cell: Point, wanted: &mut Vec<u8>| {
            let [first, second, third, fourth] =
                frame.probes(cell).map(|probe| corners[frame.inside(probe)]);
            wanted.extend([FREE, second, FREE, third, FREE, fourth, FREE, first]);
        };
        Prices::by_key(frame.size.points(), key, row).costs()
    }

    fn places(&self) -> impl Iterator<Item = usize> {
        (0..8).filter(|place| if place % 2 == 0 { self.has_edges } else { self.has_corners })
    }
}

/// The colours around a cell, where the colour of the highest rank among the cells there wins.
fn within(frame: &Frame, cells: &Grid<u8>, ranks: &[(usize, usize); 256], cell: Point) -> [u8; 8] {
    let step = |from: Option<Point>, side: usize| {
        let mut neighbors = frame.lattice.neighbors(frame.cell(from?)?);
        neighbors
            .find(|&(dir, _)| dir == Dir::new(side as u8 % 4))
            .map(|(_, to)| frame.size.point(to))
    };
    let sides = [0, 1, 2, 3].map(|side| step(Some(cell), side));
    std::array::from_fn(|place| {
        let (side, is_corner) = (place / 2, place % 2 == 1);
        let beyond = if is_corner {
            [sides[(side + 1) % 4], step(sides[side], side + 1)]
        } else {
            [None; 2]
        };
        let colors =
            [Some(cell), sides[side]].into_iter().chain(beyond).flatten().map(|at| cells[at]);
        colors
            .filter(|&color| color != FREE)
            .max_by_key(|&color| (ranks[usize::from(color)], color))
            .unwrap_or(FREE)
    })
}
