//! Sets of tiles, one bit a tile. The free functions work on the words of any such set.

use std::ops::Deref;

/// An owned set of tiles. Every set of one rule set has the same number of words.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TileSet(Box<[u64]>);

impl TileSet {
    pub(crate) fn empty(words: usize) -> Self {
        Self(vec![0; words].into())
    }

    pub(crate) fn of(words: usize, tiles: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::empty(words);
        tiles.into_iter().for_each(|tile| set.insert(tile));
        set
    }

    pub(crate) fn insert(&mut self, tile: usize) {
        self.0[tile / 64] |= 1 << (tile % 64);
    }

    pub(crate) fn add_all(&mut self, other: &[u64]) {
        self.0.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
    }

    /// The tiles of this set that are not in `other`.
    pub(crate) fn without(&self, other: &[u64]) -> Self {
        Self(self.iter().zip(other).map(|(word, other)| word & !other).collect())
    }
}

impl Deref for TileSet {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        &self.0
    }
}

/// The members of a set, in ascending order.
pub(crate) fn tiles(set: &[u64]) -> impl Iterator<Item = usize> + '_ {
    set.iter().enumerate().flat_map(|(index, &word)| bits(word).map(move |bit| index * 64 + bit))
}

/// The positions of the ones in a word, in ascending order.
pub(crate) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

pub(crate) fn count(set: &[u64]) -> usize {
    set.iter().map(|word| word.count_ones() as usize).sum()
}

/// Whether the set has two members or more, found without counting them.
pub(crate) fn has_several(set: &[u64]) -> bool {
    let (mut repeats, mut occupied) = (0, 0);
    for &word in set {
        repeats |= word & word.wrapping_sub(1);
        occupied += u32::from(word != 0);
    }
    (repeats != 0) | (occupied > 1)
}

pub(crate) fn intersects(set: &[u64], other: &[u64]) -> bool {
    set.iter().zip(other).any(|(word, other)| word & other != 0)
}

pub(crate) fn is_subset(set: &[u64], of: &[u64]) -> bool {
    set.iter().zip(of).all(|(word, of)| word & !of == 0)
}

/// A set that stores only its non-zero words: a few tiles among thousands.
#[derive(Clone, Debug, Default)]
pub(crate) struct SparseSet(Vec<(u32, u64)>);

impl SparseSet {
    pub(crate) fn from_dense(set: &[u64]) -> Self {
        Self((0..).zip(set.iter().copied()).filter(|&(_, word)| word != 0).collect())
    }

    /// Adds a tile that is not below any added before.
    pub(crate) fn push(&mut self, tile: usize) {
        let (index, bit) = ((tile / 64) as u32, 1 << (tile % 64));
        match self.0.last_mut() {
            Some((last, word)) if *last == index => *word |= bit,
            _ => self.0.push((index, bit)),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = usize> + '_ {
        self.0
            .iter()
            .flat_map(|&(index, word)| bits(word).map(move |bit| index as usize * 64 + bit))
    }

    pub(crate) fn intersects(&self, set: &[u64]) -> bool {
        self.0.iter().any(|&(index, word)| set[index as usize] & word != 0)
    }

    pub(crate) fn add_to(&self, set: &mut [u64]) {
        self.0.iter().for_each(|&(index, word)| set[index as usize] |= word);
    }

    pub(crate) fn remove_from(&self, set: &mut [u64]) {
        self.0.iter().for_each(|&(index, word)| set[index as usize] &= !word);
    }
}
