//! Who may sit beside whom in one direction.
//!
//! Tiles that accept the same neighbours form a class. Overlapping patterns with the same strip
//! along that side are one class, and so are tiles with the same socket.

use std::collections::HashMap;
use std::hash::Hash;

use crate::tile_set::{SparseSet, TileSet};

#[derive(Clone, Debug)]
pub(crate) struct Side {
    pub(crate) class_of: Vec<u32>,
    pub(crate) classes: Vec<Class>,
    /// No neighbour is accepted by two classes, so losing a class loses all that it accepts.
    pub(crate) is_disjoint: bool,
    /// The tiles that accept any neighbour at all on this side.
    pub(crate) partnered: TileSet,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Class {
    pub(crate) members: SparseSet,
    pub(crate) accepts: SparseSet,
}

impl Side {
    /// From the neighbours that each tile accepts.
    pub(crate) fn from_lists(words: usize, accepted: &[TileSet]) -> Self {
        let (class_of, ids) = classify(accepted.iter());
        let mut accepts = vec![SparseSet::default(); ids.len()];
        for (set, class) in ids {
            accepts[class as usize] = SparseSet::from_dense(set);
        }
        Self::new(words, class_of, accepts)
    }

    /// Tile `a` accepts `b` when the key that `a` shows on this side is the one `b` shows back.
    pub(crate) fn from_keys<K: Hash + Eq>(
        words: usize,
        shown: impl Iterator<Item = K>,
        shown_back: impl Iterator<Item = K>,
    ) -> Self {
        let (class_of, ids) = classify(shown);
        let mut accepts = vec![SparseSet::default(); ids.len()];
        for (tile, key) in shown_back.enumerate() {
            if let Some(&class) = ids.get(&key) {
                accepts[class as usize].push(tile);
            }
        }
        Self::new(words, class_of, accepts)
    }

    /// From the class of each tile, and the neighbours that each class accepts.
    pub(super) fn new(words: usize, class_of: Vec<u32>, accepts: Vec<SparseSet>) -> Self {
        let mut classes: Vec<Class> =
            accepts.into_iter().map(|accepts| Class { accepts, ..Class::default() }).collect();
        let mut partnered = TileSet::empty(words);
        for (tile, &class) in class_of.iter().enumerate() {
            let class = &mut classes[class as usize];
            class.members.push(tile);
            if !class.accepts.is_empty() {
                partnered.insert(tile);
            }
        }
        let mut seen = vec![0; words];
        let is_disjoint = classes.iter().all(|class| {
            let is_new = !class.accepts.intersects(&seen);
            class.accepts.add_to(&mut seen);
            is_new
        });
        Self { class_of, classes, is_disjoint, partnered }
    }

    pub(crate) fn class(&self, tile: usize) -> &Class {
        &self.classes[self.class_of[tile] as usize]
    }

    /// Every tile that some member of `set` accepts.
    pub(crate) fn support(&self, set: &[u64]) -> TileSet {
        let present = self.classes.iter().filter(|class| class.members.intersects(set));
        TileSet::of(set.len(), present.flat_map(|class| class.accepts.tiles()))
    }
}

/// Numbers the distinct keys by first appearance.
fn classify<K: Hash + Eq>(keys: impl Iterator<Item = K>) -> (Vec<u32>, HashMap<K, u32>) {
    let mut ids = HashMap::new();
    let mut id_of = |key| {
        let next = ids.len() as u32;
        *ids.entry(key).or_insert(next)
    };
    (keys.map(&mut id_of).collect(), ids)
}
