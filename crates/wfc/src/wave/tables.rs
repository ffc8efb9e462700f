//! Propagation for up to 512 tiles, eight candidates at a time.
//!
//! A cell supports, in each direction, the union of what its candidates accept there. Unions split
//! over bytes, so they are tabled for every value of every byte of a set:
//!
//! ```text
//!   support(set) = table[0][byte 0] | table[1][byte 1] | ...
//! ```
//!
//! An entry holds all the directions side by side, so one pass serves every neighbour. The code is
//! compiled for each size of entry, which keeps the union in vector registers.

use super::trail::Trail;
use super::{Blame, Conflict, Links};
use crate::rules::Side;
use crate::tile_set::bits;

/// The set sizes, in words, that the kernel is compiled for.
const WIDTHS: [usize; 6] = [1, 2, 3, 4, 6, 8];
/// Likewise the numbers of directions.
const DIRECTIONS: [usize; 2] = [4, 6];

/// How many words to give a set of this many tiles.
pub(crate) fn padded_words(tile_count: usize) -> usize {
    let words = tile_count.div_ceil(64);
    WIDTHS.into_iter().find(|&width| width >= words).unwrap_or(words)
}

type Kernel = fn(&[u64], &Links, &mut [u64], &mut Trail, usize) -> Result<(), Conflict>;

#[derive(Clone, Debug)]
pub(crate) struct SupportTables {
    /// Indexed by byte position, byte value, direction and word.
    entries: Vec<u64>,
    kernel: Kernel,
}

impl SupportTables {
    /// The tables for these rules, unless they have too many tiles or directions.
    pub(crate) fn new(sides: &[Side], tile_count: usize) -> Option<Self> {
        let words = padded_words(tile_count);
        let directions = DIRECTIONS.into_iter().find(|&count| count >= sides.len())?;
        let kernel = if directions == 4 { kernel::<4>(words) } else { kernel::<6>(words) }?;
        let size = directions * words;
        let mut entries = vec![0; tile_count.div_ceil(8) * 256 * size];
        for (position, table) in entries.chunks_exact_mut(256 * size).enumerate() {
            // Each tile doubles the table: the bytes without its bit, then the same with it.
            for (bit, tile) in (position * 8..tile_count).take(8).enumerate() {
                table.copy_within(..size << bit, size << bit);
                for entry in table[size << bit..size << (bit + 1)].chunks_exact_mut(size) {
                    for (side, support) in sides.iter().zip(entry.chunks_exact_mut(words)) {
                        side.class(tile).accepts.add_to(support);
                    }
                }
            }
        }
        Some(Self { entries, kernel })
    }

    /// Works through the trail, stopping at entry `end` at the latest.
    pub(super) fn propagate(
        &self,
        links: &Links,
        candidates: &mut [u64],
        trail: &mut Trail,
        end: usize,
    ) -> Result<(), Conflict> {
        (self.kernel)(&self.entries, links, candidates, trail, end)
    }
}

fn kernel<const D: usize>(words: usize) -> Option<Kernel> {
    Some(match words {
        1 => propagate::<1, D>,
        2 => propagate::<2, D>,
        3 => propagate::<3, D>,
        4 => propagate::<4, D>,
        6 => propagate::<6, D>,
        8 => propagate::<8, D>,
        _ => return None,
    })
}

fn propagate<const W: usize, const D: usize>(
    entries: &[u64],
    links: &Links,
    candidates: &mut [u64],
    trail: &mut Trail,
    end: usize,
) -> Result<(), Conflict> {
    let tables = entries.as_chunks::<W>().0.as_chunks::<D>().0.as_chunks::<256>().0;
    let candidates = candidates.as_chunks_mut::<W>().0;
    while trail.head < trail.len.min(end) {
        let cell = trail.cells[trail.head];
        let links = links.of(cell);
        trail.head += 1;
        trail.reserve(links.len());
        let waiting = &mut trail.waiting[..candidates.len()];
        let cells = &mut trail.cells[..];
        let saved = &mut trail.before.as_chunks_mut::<W>().0[..cells.len()];
        let mut len = trail.len;

        waiting[cell as usize] = false;
        let support = support(tables, &candidates[cell as usize]);
        for &link in links {
            let neighbor = link.cell as usize;
            let (before, keep) = (candidates[neighbor], &support[link.dir as usize]);
            let after: [u64; W] = std::array::from_fn(|word| before[word] & keep[word]);
            if after.iter().fold(0, |any, word| any | word) == 0 {
                trail.len = len;
                return Err(Conflict { cell, blame: Blame::Neighbor(link) });
            }
            // Whether a neighbour changes cannot be predicted, so its entry is always written,
            // and counted only if it did.
            let changed = (0..W).fold(0, |any, word| any | (before[word] ^ after[word])) != 0;
            candidates[neighbor] = after;
            (cells[len], saved[len]) = (link.cell, before);
            len += usize::from(changed & !waiting[neighbor]);
            waiting[neighbor] |= changed;
        }
        trail.len = len;
    }
    Ok(())
}

#[inline(always)]
fn support<const W: usize, const D: usize>(
    tables: &[[[[u64; W]; D]; 256]],
    set: &[u64; W],
) -> [[u64; W]; D] {
    let bytes = set.map(u64::to_le_bytes);
    let bytes = bytes.as_flattened();
    let mut support = [[0; W]; D];
    let mut add = |entry: &[[u64; W]; D]| {
        let words = support.as_flattened_mut().iter_mut();
        words.zip(entry.as_flattened()).for_each(|(word, entry)| *word |= entry);
    };
    if W <= 2 {
        tables.iter().zip(bytes).for_each(|(table, &byte)| add(&table[usize::from(byte)]));
    } else {
        // Wide entries cost more to add than a mispredicted loop does.
        bits(occupied_bytes(set)).for_each(|at| add(&tables[at][usize::from(bytes[at])]));
    }
    support
}

/// One bit for each byte of the set that is not zero.
fn occupied_bytes<const W: usize>(set: &[u64; W]) -> u64 {
    const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    const GATHER: u64 = 0x0002_0408_1020_4081;
    set.iter().enumerate().fold(0, |occupied, (index, &word)| {
        let high_bits = (((word & LOW_BITS) + LOW_BITS) | word) & !LOW_BITS;
        occupied | (high_bits.wrapping_mul(GATHER) >> 56) << (index * 8)
    })
}
