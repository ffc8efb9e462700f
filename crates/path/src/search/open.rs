//! The open list: a priority queue that is nearly always constant time.
//!
//! A search pops keys in rising order and pushes keys a little above the last one popped, so most
//! entries can wait unsorted in a ring of narrow buckets. A bucket is sorted when its turn comes,
//! and by then it holds a handful of entries. Whatever breaks the pattern goes to a binary heap, so
//! the order is exact for any keys. A *rough* list has buckets a whole step wide, and does not sort them.
//!
//! ```text
//!   ready      ring, a bucket per 1/32 of a step        heap
//!  [sorted] | . . x . x x . . . . . x . . . . . . |  far ahead, or out of turn
//!   cursor
//! ```

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const BUCKETS_PER_STEP: f64 = 32.0;
/// Adding this rounds a float to a whole number, which its lowest bits then hold.
const ROUNDER: f64 = (3u64 << 51) as f64;
const RING: usize = 64 * 64;
const END: u32 = u32::MAX;

/// Nodes by rising key. Among equal keys the newest tends to come first, which keeps a search
/// moving toward its goal across open ground.
#[derive(Clone, Debug)]
pub(crate) struct OpenList {
    buckets_per_cost: f64,
    is_rough: bool,
    /// The bucket being emptied. Unless the list is rough, the ring holds only later ones.
    cursor: i64,
    buckets_passed: usize,
    /// Entries up to the cursor, by falling key.
    ready: Vec<Entry>,
    ring: Ring,
    heap: BinaryHeap<Reverse<(i64, u32)>>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    key: f64,
    node: u32,
    /// In the ring, the next entry of the bucket. While a bucket is sorted, the entry's age.
    link: u32,
}

impl Default for OpenList {
    fn default() -> Self {
        Self {
            buckets_per_cost: 1.0,
            is_rough: false,
            cursor: 0,
            buckets_passed: 0,
            ready: Vec::new(),
            ring: Ring::new(),
            heap: BinaryHeap::new(),
        }
    }
}

impl OpenList {
    /// Empties the list for a search whose cheapest steps cost about `step`. Only speed depends on it.
    pub(crate) fn reset(&mut self, step: f64, is_rough: bool) {
        self.ready.clear();
        self.ring.clear();
        self.heap.clear();
        self.buckets_passed = 0;
        self.scale(step, is_rough);
    }

    fn scale(&mut self, step: f64, is_rough: bool) {
        let buckets = if is_rough { 1.0 } else { BUCKETS_PER_STEP };
        self.buckets_per_cost = if step > 0.0 { (buckets / step).min(1e150) } else { buckets };
        (self.is_rough, self.cursor) = (is_rough, self.bucket(0.0) - 1);
    }

    /// As [`reset`](Self::reset), but keeps the nodes that have a `key`, which may be any.
    pub(crate) fn rebuild(&mut self, step: f64, is_rough: bool, key: impl Fn(u32) -> Option<f64>) {
        let mut entries = std::mem::take(&mut self.ready);
        while let Some(slot) = self.ring.gap_after(0) {
            self.ring.drain(slot, &mut entries);
        }
        entries.extend(self.heap.drain().map(|Reverse((_, node))| Entry {
            key: 0.0,
            node,
            link: END,
        }));
        entries.retain_mut(|entry| key(entry.node).map(|key| entry.key = key).is_some());
        self.scale(step, is_rough);
        self.cursor = entries
            .iter()
            .map(|entry| self.bucket(entry.key))
            .min()
            .map_or(self.cursor, |first| first - 1);
        entries.drain(..).for_each(|entry| self.push(entry.key, entry.node));
        self.ready = entries;
    }

    /// Keeps to the exact order from now on, and says whether it did not so far.
    pub(crate) fn make_exact(&mut self) -> bool {
        self.gather();
        if self.is_rough {
            (0..).zip(self.ready.iter_mut().rev()).for_each(|(age, entry)| entry.link = age);
            self.sort_ready();
        }
        std::mem::take(&mut self.is_rough)
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, key: f64, node: u32) {
        // Whether a key falls in the bucket at hand is hard to guess, so a rough list does not ask.
        let bucket = self.bucket(key).max(self.cursor);
        let entry = Entry { key, node, link: END };
        if (i64::from(!self.is_rough)..RING as i64).contains(&(bucket - self.cursor)) {
            self.ring.push(bucket as usize % RING, entry);
        } else if bucket == self.cursor && self.ready.last().is_none_or(|top| key <= top.key) {
            self.ready.push(entry);
        } else {
            self.heap.push(Reverse((in_order(key.to_bits() as i64), node)));
        }
    }

    /// Pushes each key and node.
    #[inline(never)]
    pub(crate) fn push_all(&mut self, entries: impl Iterator<Item = (f64, u32)>) {
        entries.for_each(|(key, node)| self.push(key, node));
    }

    /// Readies what a rough list has been given for the bucket at hand, to come next.
    #[inline(always)]
    fn gather(&mut self) {
        if self.is_rough {
            self.ring.drain(self.cursor as usize % RING, &mut self.ready);
        }
    }

    /// Removes a node with the least key.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<u32> {
        self.gather();
        if self.ready.is_empty() {
            self.advance();
        }
        match (self.ready.last(), self.least_in_heap()) {
            (Some(top), Some(key)) if top.key <= key => self.ready.pop().map(|top| top.node),
            (_, Some(_)) => self.heap.pop().map(|Reverse((_, node))| node),
            (_, None) => self.ready.pop().map(|top| top.node),
        }
    }

    /// Removes up to so many nodes of the first bucket of a rough list, the newest first.
    #[inline(always)]
    pub(crate) fn pop_many(&mut self, most: usize) -> impl Iterator<Item = u32> {
        self.gather();
        if self.ready.is_empty() {
            self.advance();
            while let Some(key) =
                self.least_in_heap().filter(|&key| self.bucket(key) <= self.cursor && self.is_rough)
                && let Some(Reverse((_, node))) = self.heap.pop()
            {
                self.ready.push(Entry { key, node, link: END });
            }
        }
        self.ready.drain(self.ready.len().saturating_sub(most)..).rev().map(|entry| entry.node)
    }

    pub(crate) fn is_rough(&self) -> bool {
        self.is_rough
    }

    pub(crate) fn buckets_passed(&self) -> usize {
        self.buckets_passed
    }

    #[inline(always)]
    fn least_in_heap(&self) -> Option<f64> {
        self.heap.peek().map(|&Reverse((bits, _))| f64::from_bits(in_order(bits) as u64))
    }

    /// Moves the cursor to the first bucket in use, and readies what the ring holds of it.
    #[inline(always)]
    fn advance(&mut self) {
        let in_ring =
            self.ring.gap_after(self.cursor as usize % RING).map(|gap| self.cursor + gap as i64);
        let in_heap = self.least_in_heap().map(|key| self.bucket(key));
        if let Some(bucket) =
            in_ring.filter(|&in_ring| in_heap.is_none_or(|in_heap| in_ring <= in_heap))
        {
            (self.cursor, self.buckets_passed) = (bucket, self.buckets_passed + 1);
            self.ring.drain(bucket as usize % RING, &mut self.ready);
            if self.ready.len() > 1 && !self.is_rough {
                self.sort_ready();
            }
        } else if let Some(bucket) = in_heap {
            self.cursor = self.cursor.max(bucket);
            // The first bucket holds all keys below some size.
            self.is_rough &= bucket > 0;
        }
    }

    #[inline(always)]
    fn sort_ready(&mut self) {
        self.ready.sort_unstable_by_key(|entry| {
            Reverse((in_order(entry.key.to_bits() as i64), entry.link))
        });
    }

    #[inline(always)]
    fn bucket(&self, key: f64) -> i64 {
        ((key * self.buckets_per_cost + ROUNDER).to_bits() as i64).max(0)
    }
}

/// Turns the bits of a float into a number that sorts as the float does, and back.
#[inline(always)]
fn in_order(bits: i64) -> i64 {
    bits ^ ((bits >> 63) as u64 >> 1) as i64
}

/// Buckets as linked lists in one pool, with two levels of bits that say which are in use.
#[derive(Clone, Debug)]
struct Ring {
    heads: Box<[u32; RING]>,
    used: [u64; 64],
    used_words: u64,
    pool: Vec<Entry>,
    free: u32,
}

impl Ring {
    fn new() -> Self {
        Self {
            heads: Box::new([END; RING]),
            used: [0; 64],
            used_words: 0,
            pool: Vec::new(),
            free: END,
        }
    }

    fn clear(&mut self) {
        while let Some(gap) = self.gap_after(0) {
            self.take(gap);
        }
        self.pool.clear();
        self.free = END;
    }

    #[inline]
    fn push(&mut self, slot: usize, entry: Entry) {
        let entry = Entry { link: self.heads[slot], ..entry };
        if let Some(vacant) = self.pool.get_mut(self.free as usize) {
            self.heads[slot] = std::mem::replace(&mut self.free, vacant.link);
            *vacant = entry;
        } else {
            self.heads[slot] = self.pool.len() as u32;
            self.pool.push(entry);
        }
        self.used[slot / 64] |= 1 << (slot % 64);
        self.used_words |= 1 << (slot / 64);
    }

    /// How far round the ring from `slot` the first bucket in use lies.
    #[inline]
    fn gap_after(&self, slot: usize) -> Option<usize> {
        let (word, bit) = (slot / 64, slot % 64);
        let near = self.used[word] >> bit;
        if near != 0 {
            return Some(near.trailing_zeros() as usize);
        }
        if self.used_words == 0 {
            return None;
        }
        let words = 1 + self.used_words.rotate_right(word as u32 + 1).trailing_zeros() as usize;
        Some(words * 64 + self.used[(word + words) % 64].trailing_zeros() as usize - bit)
    }

    /// Moves a bucket's entries to `out`, newest first, each with its place there as its age.
    #[inline]
    fn drain(&mut self, slot: usize, out: &mut Vec<Entry>) {
        let mut at = self.take(slot);
        while let Some(entry) = self.pool.get_mut(at as usize) {
            out.push(Entry { link: out.len() as u32, ..*entry });
            let next = std::mem::replace(&mut entry.link, self.free);
            (self.free, at) = (at, next);
        }
    }

    #[inline]
    fn take(&mut self, slot: usize) -> u32 {
        self.used[slot / 64] &= !(1 << (slot % 64));
        self.used_words &= !(u64::from(self.used[slot / 64] == 0) << (slot / 64));
        std::mem::replace(&mut self.heads[slot], END)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn pops_in_the_order_of_a_sorted_list(
            step in prop::sample::select(vec![0.0, 1e-300, 0.01, 1.0, 1e6]),
            script in prop::collection::vec(prop::option::weighted(0.6, -2.0..12.0f64), 0..400),
            spread in prop::sample::select(vec![0.001, 1.0, 30.0, 1e200]),
        ) {
            let mut list = OpenList::default();
            list.push(5.0, 0);
            list.reset(step, false);
            let (mut keys, mut waiting, mut last) = (Vec::new(), Vec::<f64>::new(), 0.0f64);
            for action in script {
                if let Some(rise) = action {
                    let key = last + (rise * 4.0).round() * spread;
                    list.push(key, keys.len() as u32);
                    keys.push(key);
                    waiting.push(key);
                } else {
                    waiting.sort_by(|a, b| b.total_cmp(a));
                    let expected = waiting.pop();
                    prop_assert_eq!(list.pop().map(|node| keys[node as usize]), expected);
                    last = expected.unwrap_or(last);
                }
            }
        }
    }
}
