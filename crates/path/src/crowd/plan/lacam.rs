//! A complete search for a plan: lazy constraints addition (LaCAM; Okumura, 2023).
//!
//! It goes depth first over the positions of all units together, and [PIBT](crate::crowd::pibt) makes
//! each from the one before. Mostly that leads straight to the goals. Each time that a position comes
//! up again, its first units are forced to take other steps, until every joint step has been tried.

use std::cmp::Reverse;
use std::collections::HashMap;

use gridwise_grid::{Cell, GaveUp, Rng};

use super::distances::Distances;
use super::guidance::Guidance;
use super::trips::Trip;
use super::work::Work;
use crate::crowd::pibt::{Pibt, Scene, Traffic, WAIT};
use crate::crowd::steps::{Hop, Steps, for_each_under};

/// The fine work of one unit's step.
const STEP_WORK: u64 = 9;
/// How often a position that comes up again leads back to the start, which escapes from dead ends.
const RESTARTS: f64 = 0.002;

/// Where all units are at some tick.
struct Position {
    places: Box<[Cell]>,
    /// The units that are off their goals, those that have been so longest first.
    walkers: Box<[u32]>,
    hash: u64,
    parent: usize,
    /// Above its parent's.
    depth: u32,
    /// Which of its steps each of the first units is to take next time. It counts like an odometer,
    /// and gets a digit longer each time round.
    forced: Vec<u32>,
}

/// When a search is to stop, short of its budget.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) bytes: u64,
    pub(super) positions: usize,
}

pub(super) struct Lacam<'a, D> {
    steps: &'a Steps<'a>,
    fleet: Fleet<'a, D>,
    traffic: Traffic,
    rng: Rng,
    positions: Vec<Position>,
    by_hash: HashMap<u64, usize>,
    stack: Vec<usize>,
    /// The position that the fleet and the traffic are in.
    current: usize,
    next_places: Vec<(usize, Cell)>,
    bytes: u64,
}

impl<'a, D: Distances> Lacam<'a, D> {
    pub(super) fn new(
        steps: &'a Steps<'a>,
        trips: &'a [Trip],
        distances: &'a mut D,
        guidance: Option<Guidance>,
        mut rng: Rng,
    ) -> Self {
        let places: Vec<_> = trips.iter().map(|trip| trip.start).collect();
        let mut traffic = Traffic::new(steps.map.shape.cell_count());
        traffic.admit(trips.len());
        for (unit, trip) in trips.iter().enumerate() {
            for_each_under(&steps.map.shape, trip.size, trip.start, |cell| {
                traffic.occupants.set(cell, unit)
            });
        }
        let mut walkers: Vec<_> = (0..trips.len() as u32).collect();
        walkers.retain(|&unit| trips[unit as usize].length > 0);
        rng.shuffle(&mut walkers);
        walkers.sort_by_key(|&unit| Reverse(trips[unit as usize].length));
        let start = Position {
            places: places.clone().into(),
            walkers: walkers.into(),
            hash: 0,
            parent: 0,
            depth: 0,
            forced: Vec::new(),
        };
        Self {
            steps,
            fleet: Fleet { trips, places, distances, guidance, is_trapped: false },
            traffic,
            rng,
            positions: vec![start],
            by_hash: HashMap::from([(0, 0)]),
            stack: vec![0],
            current: 0,
            next_places: Vec::new(),
            bytes: 0,
        }
    }

    /// The units' paths, or `None` if no plan exists or it has made too many positions.
    pub(super) fn run(
        mut self,
        bounds: Bounds,
        work: &mut Work,
    ) -> Result<Option<Vec<Vec<Cell>>>, GaveUp> {
        let count = self.fleet.trips.len();
        for _ in 0..bounds.positions {
            let Some(&at) = self.stack.last() else { break };
            if self.positions[at].walkers.is_empty() {
                return Ok(Some(self.paths_to(at)));
            } else if self.bytes > bounds.bytes {
                return Err(GaveUp::Work);
            } else if self.positions[at].forced.len() > count {
                self.stack.pop();
                continue;
            }
            self.go_to(at);
            let guiding = self.fleet.guide(self.steps, &mut self.rng);
            let has_stepped = self.step();
            if std::mem::take(&mut self.fleet.is_trapped) {
                self.positions[at].forced = vec![0; count + 1];
            } else if has_stepped {
                self.push_successor();
            }
            let stepping = STEP_WORK * (3 + self.next_places.len() as u64) + count as u64 / 16;
            work.spend(stepping + guiding + self.fleet.distances.take_work())?;
        }
        Ok(None)
    }

    fn go_to(&mut self, at: usize) {
        if at != self.current {
            let places = self.positions[at].places.iter().copied().enumerate();
            self.next_places.clear();
            self.next_places.extend(places.filter(|&(unit, to)| to != self.fleet.places[unit]));
            self.take_steps();
            self.current = at;
        }
    }

    fn take_steps(&mut self) {
        let (shape, occupants) = (&self.steps.map.shape, &mut self.traffic.occupants);
        for &(unit, to) in &self.next_places {
            let size = self.fleet.size(unit);
            let from = std::mem::replace(&mut self.fleet.places[unit], to);
            for_each_under(shape, size, from, |cell| occupants.release(cell, unit));
            for_each_under(shape, size, to, |cell| occupants.set(cell, unit));
        }
    }

    /// Lists the next places under the current position's next constraints, if they allow any.
    fn step(&mut self) -> bool {
        let choices = self.forced_choices();
        let Position { walkers, forced, .. } = &mut self.positions[self.current];
        let moves = choices.iter().zip(&*forced);
        let moves: Vec<_> = moves.map(|((unit, to), &digit)| (*unit, to[digit as usize])).collect();
        let mut pibt = Pibt::new(&mut self.traffic, self.steps, &mut self.fleet, &mut self.rng);
        let collision = moves.iter().position(|&(unit, to)| !pibt.force(unit, to));
        let is_valid = collision.is_none() && pibt.make_way(&moves);
        if is_valid {
            walkers.iter().for_each(|&unit| pibt.choose(unit as usize));
            // One that rests may be advised to make way before anybody pushes it.
            for unit in 0..pibt.scene.guidance.as_ref().map_or(0, |_| pibt.scene.places.len()) {
                if pibt.scene.advice(unit).is_some_and(|to| to != pibt.scene.places[unit]) {
                    pibt.choose(unit);
                }
            }
        }
        pibt.finish(&mut self.next_places);

        // No constraints that begin like colliding ones need be tried.
        let last = collision.map_or(forced.len(), |at| at + 1);
        match (0..last).rfind(|&at| forced[at] as usize + 1 < choices[at].1.len()) {
            Some(at) => {
                forced[at] += 1;
                forced[at + 1..].fill(0);
            }
            None => *forced = vec![0; forced.len() + 1],
        }
        is_valid
    }

    /// The units that the current position forces, each with its next places in a fixed order.
    fn forced_choices(&self) -> Vec<(usize, Vec<Cell>)> {
        let Position { places, walkers, forced, hash, .. } = &self.positions[self.current];
        let resting = (0..places.len()).filter(|&unit| self.fleet.is_goal(unit, places[unit]));
        let units = walkers.iter().map(|&unit| unit as usize).chain(resting);
        let choices = |unit: usize| {
            let mut choices = vec![places[unit]];
            self.steps.for_each(self.fleet.size(unit), places[unit], |hop| choices.push(hop.to));
            Rng::for_item(*hash, unit as u64).shuffle(&mut choices);
            (unit, choices)
        };
        units.take(forced.len()).map(choices).collect()
    }

    fn push_successor(&mut self) {
        let parent = self.current;
        let Position { mut hash, depth, .. } = self.positions[parent];
        let mut displaced = Vec::new();
        for &(unit, to) in &self.next_places {
            let from = self.fleet.places[unit];
            hash ^= unit_hash(unit, from) ^ unit_hash(unit, to);
            if from != to && self.fleet.is_goal(unit, from) {
                displaced.push(unit as u32);
            }
        }
        self.take_steps();
        let places = &self.fleet.places;
        let mut key = hash;
        while self.by_hash.get(&key).is_some_and(|&at| *self.positions[at].places != **places) {
            key = key.wrapping_add(1);
        }
        self.current = *self.by_hash.entry(key).or_insert(self.positions.len());
        self.stack.push(self.current);
        self.bytes += 16;
        if let Some(known) = self.positions.get_mut(self.current) {
            if known.depth > depth + 1 {
                (known.parent, known.depth) = (parent, depth + 1);
            }
            // Guidance that leads in a circle would do so again.
            self.fleet.guidance = None;
            if self.rng.chance(RESTARTS) {
                self.stack.push(0);
            }
            return;
        }
        let mut walkers =
            Vec::with_capacity(self.positions[parent].walkers.len() + displaced.len());
        let is_walking = |&&unit: &&u32| !self.fleet.is_goal(unit as usize, places[unit as usize]);
        walkers.extend(self.positions[parent].walkers.iter().filter(is_walking));
        walkers.extend(displaced);
        self.bytes += 256 + 4 * (places.len() + walkers.len()) as u64;
        let (places, walkers) = (places.as_slice().into(), walkers.into());
        let (depth, forced) = (depth + 1, Vec::new());
        self.positions.push(Position { places, walkers, hash, parent, depth, forced });
    }

    fn paths_to(&self, end: usize) -> Vec<Vec<Cell>> {
        let parent = |&at: &usize| (at > 0).then(|| self.positions[at].parent);
        let chain: Vec<_> = std::iter::successors(Some(end), parent).collect();
        let trips = self.fleet.trips;
        let mut paths: Vec<_> = trips.iter().map(|trip| vec![trip.goal]).collect();
        for (tick, &at) in (0..chain.len()).rev().zip(&chain) {
            let Position { places, walkers, .. } = &self.positions[at];
            for unit in walkers.iter().map(|&unit| unit as usize) {
                if paths[unit].len() == 1 {
                    paths[unit] = vec![trips[unit].goal; tick + 2];
                }
                paths[unit][tick] = places[unit];
            }
        }
        paths
    }
}

#[inline(always)]
fn unit_hash(unit: usize, place: Cell) -> u64 {
    let mixed = ((unit as u64) << 32 | place.index() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

/// The units, in one position.
struct Fleet<'a, D> {
    trips: &'a [Trip],
    places: Vec<Cell>,
    distances: &'a mut D,
    guidance: Option<Guidance>,
    /// Whether one has turned out to be where no way leads to its goal, as behind a portal.
    is_trapped: bool,
}

impl<D: Distances> Fleet<'_, D> {
    #[inline(always)]
    fn advice(&self, unit: usize) -> Option<Cell> {
        self.guidance.as_ref()?.next(unit)
    }

    /// Brings any guidance to this position, and gives the fine work done.
    fn guide(&mut self, steps: &Steps, rng: &mut Rng) -> u64 {
        self.guidance.take_if(|guidance| guidance.has_ended());
        let Some(guidance) = &mut self.guidance else { return 0 };
        guidance.follow(steps, self.trips, self.distances, &self.places, rng)
    }
}

impl<D: Distances> Scene for Fleet<'_, D> {
    const ARE_ALIKE: bool = D::ARE_PLAIN;

    #[inline(always)]
    fn place(&self, unit: usize) -> Cell {
        self.places[unit]
    }

    #[inline(always)]
    fn is_goal(&self, unit: usize, place: Cell) -> bool {
        self.trips[unit].goal == place
    }

    #[inline(always)]
    fn rank(&mut self, steps: &Steps, unit: usize, mut each: impl FnMut(Hop, u32)) {
        let place = self.places[unit];
        self.is_trapped |= !self.distances.reach(steps, unit, place);
        let advice = self.advice(unit);
        if advice == Some(place) {
            each(Hop::wait(place), 0);
        }
        self.distances.for_each_step(
            steps,
            unit,
            place,
            #[inline(always)]
            |hop, change| {
                let is_diagonal = !D::ARE_PLAIN && steps.has_diagonals && hop.heading >= 4;
                let rank = if change < 0 { 1 } else { WAIT + 1 + 2 * change.min(2) as u32 };
                each(hop, if advice == Some(hop.to) { 0 } else { rank + u32::from(is_diagonal) });
            },
        );
    }

    #[inline(always)]
    fn closer(&self, steps: &Steps, unit: usize, place: Cell) -> u8 {
        self.distances.closer(steps, unit, place)
    }

    fn may_back_out(&self) -> bool {
        self.guidance.is_none()
    }

    fn is_closer(&mut self, steps: &Steps, unit: usize, from: Cell, to: Cell) -> bool {
        self.distances.reach(steps, unit, from) && self.distances.is_closer(unit, from, to)
    }

    #[inline(always)]
    fn size(&self, unit: usize) -> u32 {
        if D::ARE_PLAIN { 1 } else { self.trips[unit].size }
    }
}
