//! Union-find.

/// Numbered items in disjoint sets.
#[derive(Default)]
pub(crate) struct Sets(Vec<u32>);

impl Sets {
    /// Each item is alone.
    pub(crate) fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// Adds an item that is alone.
    pub(crate) fn add(&mut self) -> usize {
        self.0.push(self.0.len() as u32);
        self.0.len() - 1
    }

    /// The lowest item in the set of `item`.
    pub(crate) fn find(&mut self, mut item: usize) -> usize {
        // Two steps at a time mostly reach it at once, so the branch is easy to predict.
        loop {
            let above = self.0[self.0[item] as usize];
            self.0[item] = above;
            item = above as usize;
            if self.0[item] == above {
                return item;
            }
        }
    }

    /// Joins the sets of two items, and tells whether they were apart.
    pub(crate) fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b) as u32;
        a != b
    }
}
