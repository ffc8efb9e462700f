//! A layout under construction: the state that every counter, sampler and search works on.
//!
//! All of them first put ships on the hits. The ships left after that are *free*: they may lie
//! anywhere on the open squares, and the marks no longer matter.

use std::iter;

use crate::area::{Area, ones};
use crate::{MAX_SIDE, Position, Ship, Square, Touching};

#[derive(Clone, Copy)]
pub(crate) struct Partial<'a> {
    pub(crate) position: &'a Position,
    /// Where a further ship may lie.
    pub(crate) open: Area,
    /// The hits that no ship covers yet. They are all open.
    pub(crate) hits: Area,
    pub(crate) left: Fleet,
    /// That of the rules, or a stricter one.
    pub(crate) touching: Touching,
}

impl<'a> Partial<'a> {
    /// No ship placed yet.
    pub(crate) fn new(position: &'a Position) -> Self {
        let hits = position.struck();
        let left = position.rules().fleet().iter().copied().collect();
        let touching = position.rules().touching();
        Self { position, open: position.unknown() | hits, hits, left, touching }
    }

    /// Places the ships that are the only way to cover some hit, as most sunk ships are.
    ///
    /// Such a ship is part of every layout. The result may still have no layouts.
    pub(crate) fn settled(position: &'a Position) -> (Self, Vec<Ship>) {
        Self::settled_under(position, Touching::Allowed)
    }

    /// Like [`settled`](Self::settled), for the layouts that obey this rule too.
    pub(crate) fn settled_under(position: &'a Position, touching: Touching) -> (Self, Vec<Ship>) {
        let touching = touching.max(position.rules().touching());
        let (mut partial, mut forced) = (Self { touching, ..Self::new(position) }, Vec::new());
        loop {
            let before = forced.len();
            let sinkings = partial.hits & position.sunk();
            for hit in sinkings.squares().chain((partial.hits - sinkings).squares()) {
                if let Some(ship) = partial.only_ship_over(hit) {
                    partial.place(ship);
                    forced.push(ship);
                }
            }
            if forced.len() == before || partial.hits.is_empty() {
                return (partial, forced);
            }
        }
    }

    fn only_ship_over(&self, hit: Square) -> Option<Ship> {
        let mut ships = self.hits.contains(hit).then(|| self.ships_over(hit))?;
        ships.next().filter(|_| ships.next().is_none())
    }

    /// Whether a glance shows that the ships left cannot be placed.
    pub(crate) fn is_hopeless(&self) -> bool {
        let needed: usize = self.left.ships().sum();
        // Ships that may not touch still do not overlap when grown by a row and a column.
        let rules = self.position.rules();
        let grown: usize = rules.fleet().iter().map(|length| 2 * (length + 1)).sum();
        (self.touching() == Touching::None && grown > (rules.width() + 1) * (rules.height() + 1))
            || !(self.hits.len()..=self.open.len()).contains(&needed)
            || self.left.lengths().any(|length| self.open.ships(length).next().is_none())
            || self.hits.squares().any(|hit| self.ships_over(hit).next().is_none())
    }

    /// The ways to place the ships left if they could overlap, with equal ships told apart.
    pub(crate) fn labelled_bound(&self) -> f64 {
        self.left.ships().map(|length| self.open.ship_count(length) as f64).product()
    }

    pub(crate) fn touching(&self) -> Touching {
        self.touching
    }

    /// The hit to cover next. Sinkings come first, because they leave the fewest choices.
    pub(crate) fn next_hit(&self) -> Option<Square> {
        (self.hits & self.position.sunk()).first().or_else(|| self.hits.first())
    }

    /// Every ship that can be placed over `hit`.
    pub(crate) fn ships_over(&self, hit: Square) -> impl Iterator<Item = Ship> {
        let lengths = match self.position.told_length(hit) {
            Some(length) => self.left.lengths & 1 << length,
            None => self.left.lengths,
        };
        let ships = ones(lengths).flat_map(move |length| Ship::all_over(hit, length));
        ships.filter(|&ship| self.accepts(ship))
    }

    /// Whether the ship fits among those placed, and agrees with the marks under and around it.
    pub(crate) fn accepts(&self, ship: Ship) -> bool {
        self.open.holds(ship) && self.position.allows(ship) && !self.strands_a_hit(ship)
    }

    /// Whether these are the ships left, in places that fit.
    pub(crate) fn is_completed_by(mut self, ships: &[Ship]) -> bool {
        for &ship in ships {
            if self.left.count(ship.length()) == 0 || !self.accepts(ship) {
                return false;
            }
            self.place(ship);
        }
        self.hits.is_empty() && self.left.len() == 0
    }

    fn strands_a_hit(&self, ship: Ship) -> bool {
        if self.touching() == Touching::Allowed {
            return false;
        }
        let mut others = self.hits;
        others.clear(ship, Touching::Allowed);
        others.meets(ship, self.touching())
    }

    pub(crate) fn place(&mut self, ship: Ship) {
        self.open.clear(ship, self.touching());
        self.hits.clear(ship, Touching::Allowed);
        self.left.remove(ship.length());
    }

    pub(crate) fn with(&self, ship: Ship) -> Self {
        let mut next = *self;
        next.place(ship);
        next
    }

    /// Visits every way to cover the hits, with the ships that it adds to `placed`.
    ///
    /// `step` is called at every branch, so that a caller can stop a search that finds little.
    pub(crate) fn for_each_cover<E>(
        &self,
        placed: &mut Vec<Ship>,
        step: &mut impl FnMut() -> Result<(), E>,
        visit: &mut impl FnMut(&Self, &[Ship]) -> Result<(), E>,
    ) -> Result<(), E> {
        step()?;
        let Some(hit) = self.next_hit() else { return visit(self, placed) };
        for ship in self.ships_over(hit) {
            placed.push(ship);
            self.with(ship).for_each_cover(placed, step, visit)?;
            placed.pop();
        }
        Ok(())
    }
}

/// How many ships there are of each length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Fleet {
    counts: [u16; MAX_SIDE + 1],
    /// A bit for each length whose count is not 0.
    lengths: u32,
}

impl Fleet {
    pub(crate) fn count(&self, length: usize) -> usize {
        usize::from(self.counts[length])
    }

    pub(crate) fn len(&self) -> usize {
        self.lengths().map(|length| self.count(length)).sum()
    }

    /// The different lengths, shortest first.
    pub(crate) fn lengths(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        ones(self.lengths)
    }

    /// The length of every ship, longest first.
    pub(crate) fn ships(self) -> impl Iterator<Item = usize> {
        (1..=MAX_SIDE).rev().flat_map(move |length| iter::repeat_n(length, self.count(length)))
    }

    pub(crate) fn remove(&mut self, length: usize) {
        self.counts[length] -= 1;
        if self.counts[length] == 0 {
            self.lengths &= !(1 << length);
        }
    }

    /// The number of ways to swap ships of equal length among themselves.
    pub(crate) fn symmetry(&self) -> f64 {
        self.lengths().flat_map(|length| 1..=self.counts[length]).map(f64::from).product()
    }
}

impl FromIterator<usize> for Fleet {
    fn from_iter<I: IntoIterator<Item = usize>>(lengths: I) -> Self {
        let mut fleet = Self::default();
        for length in lengths {
            fleet.counts[length] += 1;
            fleet.lengths |= 1 << length;
        }
        fleet
    }
}
