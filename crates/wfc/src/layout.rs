//! Where each cell of the output gets its value.
//!
//! The wave has a *slot* for each cell. With plain tiles a cell shows the tile in its own slot. An
//! overlapping pattern hangs from its slot down and to the right, so where the map does not wrap
//! the last slots are idle, and their cells show the rest of the last whole patterns:
//!
//! ```text
//!   slot     0 1 2 3 - -      3x3 patterns, a row of 6 cells
//!   shows    0 1 2 3 3 3
//!   offset   0 0 0 0 1 2
//! ```

use std::sync::Arc;

use gridwise_grid::Square;

use crate::Error;
use crate::rules::Model;
use crate::tile_set::{self, TileSet};
use crate::wave::{Links, Wave};

/// Where one cell gets its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Site {
    /// From the pattern in `slot`, at `offset`.
    Solved { slot: u32, offset: u32 },
    /// It was drawn beforehand, with this value.
    Kept(u32),
    /// It is no part of the map.
    Excluded,
}

pub(crate) struct Layout {
    /// Every edge of the topology.
    pub(crate) grid: Arc<Links>,
    /// The edges along which the rules hold.
    pub(crate) links: Arc<Links>,
    pattern_size: usize,
    /// By cell. Empty when every cell shows its own slot.
    sites: Vec<Site>,
    /// By slot, and empty likewise.
    in_use: Vec<bool>,
    /// The cells that show another's slot, as sorted `(slot, cell)`.
    borrowers: Vec<(u32, u32)>,
}

impl Layout {
    /// A layout in which every cell shows its own slot.
    pub(crate) fn plain(grid: Arc<Links>, pattern_size: usize) -> Self {
        let (sites, in_use, borrowers) = (Vec::new(), Vec::new(), Vec::new());
        Self { links: grid.clone(), grid, pattern_size, sites, in_use, borrowers }
    }

    /// The layout of a map with some cells kept or excluded.
    pub(crate) fn new(grid: Arc<Links>, size: usize, fixed: &[(u32, Site)]) -> Result<Self, Error> {
        let mut layout = Self::plain(grid.clone(), size);
        let all_fit = size == 1 || grid.cells().all(|cell| grid.of(cell).len() == 4);
        if all_fit && fixed.is_empty() {
            return Ok(layout);
        }
        let mut sites: Vec<_> = grid.cells().map(|slot| Site::Solved { slot, offset: 0 }).collect();
        fixed.iter().for_each(|&(cell, site)| sites[cell as usize] = site);
        let is_free = |cell: usize| matches!(sites[cell], Site::Solved { .. });
        let in_use = |slot: u32| match size {
            1 => sites[slot as usize] != Site::Excluded,
            _ => layout.fits(slot) && layout.window(slot).any(|cell| is_free(cell as usize)),
        };
        let in_use: Vec<bool> = grid.cells().map(in_use).collect();
        let ruled = |a, b| in_use[a] && in_use[b] && (size > 1 || is_free(a) || is_free(b));
        layout.links = Arc::new(grid.filtered(ruled));
        layout.in_use = in_use;
        for (cell, site) in grid.cells().zip(&mut sites) {
            if matches!(site, Site::Solved { .. }) && !layout.is_in_use(cell) {
                let cover = layout.covering(cell).next();
                let (slot, offset) = cover.ok_or(Error::OutputTooSmall { pattern: size })?;
                *site = Site::Solved { slot, offset: offset as u32 };
                layout.borrowers.push((slot, cell));
            }
        }
        layout.borrowers.sort_unstable();
        Ok(Self { sites, ..layout })
    }

    pub(crate) fn site(&self, cell: u32) -> Site {
        self.sites.get(cell as usize).copied().unwrap_or(Site::Solved { slot: cell, offset: 0 })
    }

    pub(crate) fn is_in_use(&self, slot: u32) -> bool {
        self.in_use.get(slot as usize).copied().unwrap_or(true)
    }

    /// The cells that may get their value from a slot.
    pub(crate) fn readers(&self, slot: u32) -> impl Iterator<Item = u32> + '_ {
        let first = self.borrowers.partition_point(|&(lender, _)| lender < slot);
        let borrowers = self.borrowers[first..].iter().take_while(move |pair| pair.0 == slot);
        std::iter::once(slot).chain(borrowers.map(|&(_, cell)| cell))
    }

    /// The cells under the pattern in a slot, row by row.
    pub(crate) fn window(&self, slot: u32) -> impl Iterator<Item = u32> + '_ {
        let rows = self.grid.line(slot, Square::SOUTH).take(self.pattern_size);
        rows.flat_map(|start| self.grid.line(start, Square::EAST).take(self.pattern_size))
    }

    /// The slots in use whose patterns cover a cell, each with the cell's offset in it.
    pub(crate) fn covering(&self, cell: u32) -> impl Iterator<Item = (u32, usize)> + '_ {
        let size = self.pattern_size;
        let rows = self.grid.line(cell, Square::NORTH).zip(0..size);
        let slots = rows.flat_map(move |(start, row)| {
            self.grid.line(start, Square::WEST).zip(row * size..(row + 1) * size)
        });
        slots.filter(|&(slot, _)| self.is_in_use(slot))
    }

    fn fits(&self, slot: u32) -> bool {
        let far = |from, dir| self.grid.line(from, dir).nth(self.pattern_size - 1);
        far(slot, Square::EAST).and_then(|corner| far(corner, Square::SOUTH)).is_some()
    }
}

/// A set of values, with the tiles that show one of them at each offset.
#[derive(Clone, Debug)]
pub(crate) struct Selection {
    values: Vec<bool>,
    tiles: Vec<TileSet>,
}

/// Whether a cell holds one of a set of values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holds {
    No,
    Maybe,
    Yes,
}

impl Selection {
    pub(crate) fn new(model: &Model, test: impl Fn(u32) -> bool) -> Self {
        let values: Vec<bool> = (0..model.tiles.value_count as u32).map(test).collect();
        let showing = |offset| model.showing(offset, |value| values[value as usize]);
        Self { tiles: (0..model.area()).map(showing).collect(), values }
    }

    pub(crate) fn contains(&self, value: u32) -> bool {
        self.values[value as usize]
    }

    pub(crate) fn values(&self) -> Vec<u32> {
        (0..self.values.len() as u32).filter(|&value| self.contains(value)).collect()
    }

    /// The other values.
    pub(crate) fn complement(&self, model: &Model) -> Self {
        Self::new(model, |value| !self.contains(value))
    }

    pub(crate) fn holds(&self, site: Site, wave: &Wave) -> Holds {
        match site {
            Site::Solved { slot, offset } => {
                let (candidates, tiles) = (wave.candidates(slot), &self.tiles[offset as usize]);
                match tile_set::intersects(candidates, tiles) {
                    true if tile_set::is_subset(candidates, tiles) => Holds::Yes,
                    true => Holds::Maybe,
                    false => Holds::No,
                }
            }
            Site::Kept(value) if self.contains(value) => Holds::Yes,
            Site::Kept(_) | Site::Excluded => Holds::No,
        }
    }

    /// Makes a cell hold one of the values, or returns false if it cannot.
    #[must_use]
    pub(crate) fn impose(&self, site: Site, wave: &mut Wave) -> bool {
        match site {
            Site::Solved { slot, offset } => wave.restrict(slot, &self.tiles[offset as usize]),
            Site::Kept(value) => self.contains(value),
            Site::Excluded => true,
        }
    }
}
