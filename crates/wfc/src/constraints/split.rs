//! Finds the pieces that a graph has fallen into, at the cost of the small ones.
//!
//! A flood starts from each seed, and they take turns to advance one cell. Floods that meet become
//! one. A flood that runs dry has covered a whole piece, and when one flood is left, what it has
//! not reached need not be looked at (Even and Shiloach's trick).

use std::collections::VecDeque;

const UNSEEN: u32 = u32::MAX;

pub(super) struct Splitter {
    /// By cell: the flood that reached it.
    owner: Vec<u32>,
    reached: Vec<u32>,
    floods: Vec<Flood>,
    /// The floods that are still spreading, in the order of their turns.
    turns: VecDeque<u32>,
    spreading: usize,
}

#[derive(Default)]
struct Flood {
    /// Itself, or a flood that it was merged into.
    parent: u32,
    frontier: VecDeque<u32>,
    /// Where its cells are in `reached`.
    places: Vec<u32>,
}

impl Splitter {
    pub(super) fn new(cell_count: usize) -> Self {
        let owner = vec![UNSEEN; cell_count];
        Self {
            owner,
            reached: Vec::new(),
            floods: Vec::new(),
            turns: VecDeque::new(),
            spreading: 0,
        }
    }

    /// Starts afresh from distinct seeds.
    pub(super) fn start(&mut self, seeds: impl Iterator<Item = u32>) {
        self.reached.drain(..).for_each(|cell| self.owner[cell as usize] = UNSEEN);
        self.turns.clear();
        for (id, seed) in (0..).zip(seeds) {
            if self.floods.len() == id as usize {
                self.floods.push(Flood::default());
            }
            let flood = &mut self.floods[id as usize];
            flood.parent = id;
            flood.frontier.clear();
            flood.places.clear();
            self.claim(id, seed);
            self.turns.push_back(id);
        }
        self.spreading = self.turns.len();
    }

    /// The cells of the next piece found whole, as long as another piece with a seed remains.
    pub(super) fn next_piece<I: Iterator<Item = u32>>(
        &mut self,
        neighbors: impl Fn(u32) -> I,
    ) -> Option<Vec<u32>> {
        while self.spreading > 1 {
            let id = self.turns.pop_front()?;
            if self.floods[id as usize].parent != id {
                continue;
            }
            let Some(cell) = self.floods[id as usize].frontier.pop_front() else {
                self.spreading -= 1;
                let places = &mut self.floods[id as usize].places;
                places.sort_unstable();
                return Some(places.iter().map(|&place| self.reached[place as usize]).collect());
            };
            for next in neighbors(cell) {
                match self.owner[next as usize] {
                    UNSEEN => self.claim(self.root(id), next),
                    other => self.merge(self.root(id), self.root(other)),
                }
            }
            self.turns.push_back(id);
        }
        None
    }

    /// The nearest cell to `seed` that passes a test, the seed included.
    pub(super) fn find<I: Iterator<Item = u32>>(
        &mut self,
        seed: u32,
        neighbors: impl Fn(u32) -> I,
        test: impl Fn(u32) -> bool,
    ) -> Option<u32> {
        self.start(std::iter::once(seed));
        while let Some(cell) = self.floods[0].frontier.pop_front() {
            if test(cell) {
                return Some(cell);
            }
            for next in neighbors(cell) {
                if self.owner[next as usize] == UNSEEN {
                    self.claim(0, next);
                }
            }
        }
        None
    }

    /// The number of cells reached since the start.
    pub(super) fn effort(&self) -> usize {
        self.reached.len()
    }

    fn claim(&mut self, id: u32, cell: u32) {
        self.owner[cell as usize] = id;
        let flood = &mut self.floods[id as usize];
        flood.frontier.push_back(cell);
        flood.places.push(self.reached.len() as u32);
        self.reached.push(cell);
    }

    fn root(&self, mut id: u32) -> u32 {
        while self.floods[id as usize].parent != id {
            id = self.floods[id as usize].parent;
        }
        id
    }

    /// Pours the shorter frontier into the longer.
    fn merge(&mut self, a: u32, b: u32) {
        let Ok([a, b]) = self.floods.get_disjoint_mut([a as usize, b as usize]) else { return };
        let (into, from) = if a.frontier.len() >= b.frontier.len() { (a, b) } else { (b, a) };
        into.frontier.append(&mut from.frontier);
        if into.places.len() < from.places.len() {
            std::mem::swap(&mut into.places, &mut from.places);
        }
        into.places.append(&mut from.places);
        from.parent = into.parent;
        self.spreading -= 1;
    }
}
