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
/// moving toward its goal across open ground. A bucket grows by `CHUNK` entries at a time.
#[derive(Clone, Debug)]
pub(crate) struct OpenList<const CHUNK: u32> {
    buckets_per_cost: f64,
    is_rough: bool,
    /// The bucket being emptied. Unless the list is rough, the ring holds only later ones.
    cursor: i64,
    buckets_passed: usize,
    /// Unless the list is rough, the entries up to the cursor, by falling key.
    ready: Vec<Entry>,
    ring: Ring<CHUNK>,
    heap: BinaryHeap<Reverse<(i64, u32)>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    key: f64,
    pub(crate) node: u32,
    /// In the ring, the next entry of the bucket. While a bucket is sorted, the entry's age.
    link: u32,
}

impl<const CHUNK: u32> Default for OpenList<CHUNK> {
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

impl<const CHUNK: u32> OpenList<CHUNK> {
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
        if self.is_rough {
            self.ring.drain(self.cursor as usize % RING, &mut self.ready);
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
    #[inline(always)]
    pub(crate) fn push_all(&mut self, entries: &[(f64, u32)]) {
        let rest = if self.is_rough { self.push_near(entries) } else { entries };
        rest.iter().for_each(|&(key, node)| self.push_seldom(key, node));
    }

    /// Gives the ring of a rough list the first entries that are within its reach, and returns the rest.
    #[inline(always)]
    fn push_near<'a>(&mut self, mut entries: &'a [(f64, u32)]) -> &'a [(f64, u32)] {
        let (cursor, scale) = (self.cursor, self.buckets_per_cost);
        while let [(key, node), ref rest @ ..] = *entries
            && let bucket = bucket(key, scale).max(cursor)
            && bucket - cursor < RING as i64
        {
            self.ring.push(bucket as usize % RING, Entry { key, node, link: END });
            entries = rest;
        }
        entries
    }

    #[inline(never)]
    fn push_seldom(&mut self, key: f64, node: u32) {
        self.push(key, node);
    }

    /// Removes a node with the least key.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<u32> {
        if self.is_rough {
            if let [entry] = self.pop_some(1) {
                return Some(entry.node);
            }
        } else if self.ready.is_empty() {
            self.advance();
        }
        match (self.ready.last(), self.least_in_heap()) {
            (Some(top), Some(key)) if top.key <= key => self.ready.pop().map(|top| top.node),
            (_, Some(_)) => self.heap.pop().map(|Reverse((_, node))| node),
            (_, None) => self.ready.pop().map(|top| top.node),
        }
    }

    /// Removes up to so many of the newest entries of the first bucket of a rough list. There are none
    /// only if it is empty, or has had to become exact.
    #[inline(always)]
    pub(crate) fn pop_some(&mut self, most: usize) -> &[Entry] {
        if self.is_between_buckets() {
            self.advance_roughly();
        }
        self.ring.pop(self.cursor as usize % RING, most as u32)
    }

    /// Whether a rough list has emptied the bucket at hand.
    #[inline(always)]
    pub(crate) fn is_between_buckets(&self) -> bool {
        self.ring.heads[self.cursor as usize % RING] == END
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

    /// Moves the cursor to the first bucket in use.
    #[inline(always)]
    fn move_cursor(&mut self) {
        let gap = self.ring.gap_after(self.cursor as usize % RING);
        let in_ring = gap.map_or(i64::MAX, |gap| self.cursor + gap as i64);
        match self.least_in_heap() {
            Some(key) => self.cursor = self.cursor.max(in_ring.min(self.bucket(key))),
            None if gap.is_some() => self.cursor = in_ring,
            None => {}
        }
    }

    /// Readies what the ring holds of the first bucket in use.
    #[inline(always)]
    fn advance(&mut self) {
        self.move_cursor();
        self.ring.drain(self.cursor as usize % RING, &mut self.ready);
        if self.ready.len() > 1 {
            self.sort_ready();
        }
    }

    /// Brings all of the first bucket in use into the ring.
    fn advance_roughly(&mut self) {
        self.move_cursor();
        self.buckets_passed += 1;
        // The first bucket holds all keys below some size.
        if self.cursor == 0 {
            self.make_exact();
            return;
        }
        while let Some(key) = self.least_in_heap().filter(|&key| self.bucket(key) <= self.cursor)
            && let Some(Reverse((_, node))) = self.heap.pop()
        {
            self.ring.push(self.cursor as usize % RING, Entry { key, node, link: END });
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
        bucket(key, self.buckets_per_cost).max(0)
    }
}

#[inline(always)]
fn bucket(key: f64, buckets_per_cost: f64) -> i64 {
    (key * buckets_per_cost + ROUNDER).to_bits() as i64
}

/// Turns the bits of a float into a number that sorts as the float does, and back.
#[inline(always)]
fn in_order(bits: i64) -> i64 {
    bits ^ ((bits >> 63) as u64 >> 1) as i64
}

/// Buckets as linked chunks of one pool, with two levels of bits that say which are in use.
#[derive(Clone, Debug)]
struct Ring<const CHUNK: u32> {
    /// The newest entry of each bucket.
    heads: Box<[u32; RING]>,
    used: [u64; 64],
    used_words: u64,
    pool: Vec<Entry>,
    free: u32,
}

impl<const CHUNK: u32> Ring<CHUNK> {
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

    #[inline(always)]
    fn push(&mut self, slot: usize, entry: Entry) {
        let link = self.heads[slot];
        let mut at = link.wrapping_add(1);
        if at.is_multiple_of(CHUNK) {
            at = self.take_chunk();
            self.used[slot / 64] |= 1 << (slot % 64);
            self.used_words |= 1 << (slot / 64);
        }
        (self.heads[slot], self.pool[at as usize]) = (at, Entry { link, ..entry });
    }

    #[inline(always)]
    fn take_chunk(&mut self) -> u32 {
        if let Some(vacant) = self.pool.get(self.free as usize) {
            return std::mem::replace(&mut self.free, vacant.link);
        }
        self.pool.extend((0..CHUNK).map(|_| Entry { key: 0.0, node: 0, link: END }));
        self.pool.len() as u32 - CHUNK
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

    /// Removes up to so many of the newest entries of a bucket, all of one chunk.
    #[inline(always)]
    fn pop(&mut self, slot: usize, most: u32) -> &[Entry] {
        let last = self.heads[slot];
        if last == END {
            return &[];
        }
        let first = last - (last % CHUNK).min(most - 1);
        self.heads[slot] = self.pool[first as usize].link;
        if first.is_multiple_of(CHUNK) {
            self.pool[first as usize].link = std::mem::replace(&mut self.free, first);
            if self.heads[slot] == END {
                self.take(slot);
            }
        }
        &self.pool[first as usize..last as usize + 1]
    }

    /// Moves a bucket's entries to `out`, newest first, each with its place there as its age.
    #[inline]
    fn drain(&mut self, slot: usize, out: &mut Vec<Entry>) {
        let mut last = self.take(slot);
        while last != END {
            let first = last - last % CHUNK;
            let chunk = &mut self.pool[first as usize..last as usize + 1];
            let aged = chunk.iter().rev().zip(out.len() as u32..u32::MAX);
            out.extend(aged.map(|(&entry, link)| Entry { link, ..entry }));
            last = std::mem::replace(&mut chunk[0].link, self.free);
            self.free = first;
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
            let mut list = OpenList::<4>::default();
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

        #[test]
        fn a_rough_list_loses_nothing_and_is_never_a_step_out(
            script in prop::collection::vec(prop::option::weighted(0.6, 0.0..9.0f64), 0..400),
            spread in prop::sample::select(vec![0.1, 1.0, 900.0]),
            exact_from in 0..500_usize,
        ) {
            let mut list = OpenList::<4>::default();
            list.reset(1.0, true);
            let (mut keys, mut waiting, mut last) = (Vec::new(), Vec::new(), 0.0f64);
            for (turn, action) in script.into_iter().chain([None; 400]).enumerate() {
                if turn == exact_from {
                    list.make_exact();
                }
                if let Some(rise) = action {
                    list.push_all(&[(last + rise * spread, keys.len() as u32)]);
                    waiting.push(keys.len() as u32);
                    keys.push(last + rise * spread);
                } else if let Some(node) = list.pop() {
                    let (count, slack) = (waiting.len(), f64::from(turn < exact_from));
                    waiting.retain(|&other| other != node);
                    last = keys[node as usize];
                    prop_assert_eq!(waiting.len() + 1, count);
                    prop_assert!(waiting.iter().all(|&other| last <= keys[other as usize] + slack));
                } else {
                    prop_assert!(waiting.is_empty());
                }
            }
        }
    }
}
