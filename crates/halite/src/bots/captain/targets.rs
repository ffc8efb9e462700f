//! Where each ship is bound.
//!
//! A cell is scored by the turns that it would take to go there, fill the hold from cells like
//! it, and get home. `pace` is one over the cell's worth, with a share for its surroundings:
//!
//! ```text
//! turns = travel * distance + room * pace * (mining + roaming * distance) + homing * way home
//! ```
//!
//! The ship nearest to its choice claims first, and one that finds its choice taken chooses again.
//! A ship goes home once filling up would pay less than a new trip.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridwise_grid::Point;

use super::board::{Field, least, most};
use super::combat::Combat;
use super::economy::Site;
use super::survey::Survey;
use crate::Ship;

/// The pace of a cell that is taken, and the turns of a trip that cannot be made.
const NEVER: f32 = 1e9;

/// What a ship is to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Errand {
    /// Go to this cell, or mine it if already there.
    Visit(Point),
    /// Take the cargo home.
    Unload,
    /// Get home before the game ends, and sink there if need be.
    LastReturn,
}

#[derive(Clone, Copy)]
struct Choice {
    position: Point,
    turns: f32,
}

/// A ship's wish for a cell. Claims are heard in the order of these fields.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    distance: u32,
    cargo: u32,
    ship: usize,
    cell: usize,
    /// The bits of the cell's pace when it was chosen. They change if another ship takes it.
    pace: u32,
}

pub(super) struct Targets<'a> {
    survey: &'a Survey<'a>,
    combat: &'a Combat<'a>,
    prey: Vec<&'a Ship>,
    /// Our structures, and the one that is planned.
    homes: Vec<Point>,
    /// The distance to the nearest of those.
    way_home: Field,
    pace: Field,
    /// The part of that which is due to the surroundings and the region.
    pace_around: Field,
    /// The best pace of any cell, which bounds the search.
    best_pace: f32,
    /// The best pace and the shortest way home in each row, by which whole rows are skipped.
    best_of_rows: Vec<[f32; 2]>,
}

impl<'a> Targets<'a> {
    pub(super) fn new(survey: &'a Survey<'a>, combat: &'a Combat<'a>, site: Option<&Site>) -> Self {
        let tuning = survey.tuning;
        let homes: Vec<_> =
            survey.player.structures().chain(site.map(|site| site.position)).collect();
        let pace_around = pace_around(survey);
        let cells = survey.worth_later.iter().zip(&pace_around).zip(&combat.presence);
        let pace = cells.map(|((worth, around), presence)| {
            (1.0 + tuning.contested * presence) / (worth + 0.01) + around
        });
        let pace: Field = pace.collect();
        let way_home = survey.board.distances(homes.iter().copied());
        let (prey, best_pace) = (combat.prey(), smallest(&pace));
        let rows = pace.chunks(survey.board.width).zip(way_home.chunks(survey.board.width));
        let best_of_rows = rows.map(|(paces, ways)| [paces, ways].map(smallest)).collect();
        Self { survey, combat, prey, homes, way_home, pace, pace_around, best_pace, best_of_rows }
    }

    /// The halite that a ship earns in a turn, over a whole trip from home.
    pub(super) fn wage(&self) -> f32 {
        let capacity = self.survey.capacity;
        let trip = |position| self.search(position, capacity, Choice { position, turns: NEVER });
        let total: f32 = self.homes.iter().map(|&home| capacity / trip(home).turns).sum();
        most(self.survey.tuning.least_wage, total / self.homes.len() as f32)
    }

    /// The errand of each of our ships.
    pub(super) fn assign(mut self, site: Option<&Site>, wage: f32) -> Vec<Errand> {
        let (survey, mut claims) = (self.survey, BinaryHeap::new());
        let ships = survey.player.ships();
        let first_errand = |(index, ship): (usize, &Ship)| match site {
            _ if is_late(survey, ship) => Errand::LastReturn,
            Some(site) if site.funded && site.builder == ship => Errand::Visit(site.position),
            _ => self.choose(index, wage, &mut claims),
        };
        let mut errands: Vec<_> = ships.iter().enumerate().map(first_errand).collect();
        while let Some(Reverse(claim)) = claims.pop() {
            if self.pace[claim.cell].to_bits() == claim.pace {
                self.take(&ships[claim.ship], claim.cell);
            } else {
                errands[claim.ship] = self.choose(claim.ship, wage, &mut claims);
            }
        }
        errands
    }

    /// A ship's errand as things stand. If that is a cell to sail to, it joins the `claims`.
    fn choose(
        &mut self,
        index: usize,
        wage: f32,
        claims: &mut BinaryHeap<Reverse<Claim>>,
    ) -> Errand {
        let (board, ship) = (self.survey.board, &self.survey.player.ships()[index]);
        let Choice { position, turns } = self.best_cell(ship);
        if let Some(prey) = self.best_prey(ship, turns) {
            return Errand::Visit(prey);
        }
        if self.should_unload(ship, turns, wage) {
            return Errand::Unload;
        }
        let (distance, cell) =
            (board.torus.distance(ship.position, position), board.cell(position));
        if distance == 0 {
            self.take(ship, cell);
        } else {
            let pace = self.pace[cell].to_bits();
            claims.push(Reverse(Claim { distance, cargo: ship.cargo, ship: index, cell, pace }));
        }
        Errand::Visit(position)
    }

    /// Takes a cell off the market, unless it holds more than `ship` can carry, as after a wreck.
    fn take(&mut self, ship: &Ship, cell: usize) {
        let (survey, around) = (self.survey, self.pace_around[cell]);
        let taken = survey.tuning.sharing * (survey.room(ship) + survey.capacity / 4.0);
        let left = 1.0 / (self.pace[cell] - around) - taken;
        self.pace[cell] = if left > 1.0 { 1.0 / left + around } else { NEVER };
    }

    fn should_unload(&self, ship: &Ship, turns: f32, wage: f32) -> bool {
        let (survey, tuning) = (self.survey, self.survey.tuning);
        let extra_turns = most(1.0, turns - tuning.homing * self.way_home[survey.cell(ship)]);
        let early = survey.turns_left / survey.state.turn_limit() as f32;
        let eagerness = tuning.unloading + tuning.early_unloading * early * early * early * early;
        let laden = ship.cargo as f32 >= tuning.least_load * survey.capacity;
        (laden && survey.room(ship) < extra_turns * wage * eagerness)
            || (turns >= NEVER && ship.cargo > 0)
    }

    fn best_cell(&self, ship: &Ship) -> Choice {
        let Survey { tuning, board, .. } = *self.survey;
        let (here, room) = (self.survey.cell(ship), self.survey.room(ship));
        let mut best = Choice { position: ship.position, turns: NEVER };
        if !self.survey.state.can_move(ship) {
            return Choice { turns: 0.0, ..best };
        }
        // On its own cell and the next ones, the ship knows about inspiration and about danger.
        for cell in board.moves(here) {
            let distance = f32::from(cell != here);
            if self.pace[cell] >= NEVER || distance + self.way_home[cell] >= self.survey.turns_left
            {
                continue;
            }
            let worth =
                self.survey.worth_now[cell] - tuning.deterrence * self.combat.cost(ship, cell);
            let own = if cell == here {
                tuning.staying
            } else {
                1.0 + tuning.contested * self.combat.presence[cell]
            };
            let pace = own / most(worth, 0.01) + self.pace_around[cell];
            let turns = self.turns(distance, room, pace, self.way_home[cell]);
            if turns < best.turns {
                best = Choice { position: board.point(cell), turns };
            }
        }
        self.search(ship.position, room, best)
    }

    /// The best cell two or more steps from `from`, if it beats `best`.
    fn search(&self, from: Point, room: f32, mut best: Choice) -> Choice {
        let (board, turns_left) = (self.survey.board, self.survey.turns_left);
        let way_here = self.way_home[board.cell(from)];
        for (down, row) in board.rows_around(from) {
            if self.turns(down, room, self.best_pace, most(0.0, way_here - down)) >= best.turns {
                break;
            }
            let [pace, way_home] = self.best_of_rows[row.start / board.width];
            if self.turns(down, room, pace, way_home) >= best.turns {
                continue;
            }
            let (paces, ways_home) = (&self.pace[row.clone()], &self.way_home[row.clone()]);
            let cells = board.column_gaps(from).iter().zip(paces).zip(ways_home);
            let trips = cells.map(|((across, &pace), &way_home)| {
                let distance = across + down;
                let possible = (distance > 1.0) & (distance + way_home < turns_left);
                (possible, self.turns(distance, room, pace, way_home))
            });
            // Most rows have nothing better, and a count without branches runs on vectors.
            let better =
                trips.clone().map(|(possible, turns)| u32::from(possible & (turns < best.turns)));
            if better.sum::<u32>() == 0 {
                continue;
            }
            for (cell, (possible, turns)) in row.zip(trips) {
                if possible & (turns < best.turns) && self.pace[cell] < NEVER {
                    best = Choice { position: board.point(cell), turns };
                }
            }
        }
        best
    }

    /// An enemy ship that pays better to chase than a trip of `turns` does. A ship with no time for
    /// any trip chases from any distance.
    fn best_prey(&self, ship: &Ship, mut turns: f32) -> Option<Point> {
        let (survey, mut best) = (self.survey, None);
        for enemy in &self.prey {
            let distance = survey.board.torus.distance(ship.position, enemy.position) as f32;
            if distance > least(survey.tuning.hunting_range, survey.turns_left) && turns < NEVER {
                continue;
            }
            let prize = self.combat.prize(ship, enemy) * survey.tuning.hunting;
            let way_home = self.way_home[survey.cell(enemy)];
            let chase = self.turns(distance, survey.room(ship), 1.0 / prize, way_home);
            if prize > 0.0 && chase < turns && survey.state.can_move(ship) {
                (turns, best) = (chase, Some(enemy.position));
            }
        }
        best
    }

    #[inline]
    fn turns(&self, distance: f32, room: f32, pace: f32, way_home: f32) -> f32 {
        let tuning = self.survey.tuning;
        let filling = most(1.0, room * pace * (tuning.mining + tuning.roaming * distance));
        distance * tuning.travel + filling + tuning.homing * way_home
    }
}

/// What a cell's neighbourhood adds to its pace.
fn pace_around(survey: &Survey) -> Field {
    let tuning = survey.tuning;
    let halite = survey.surroundings.iter().zip(&survey.region);
    let fleets = survey.our_room.iter().zip(&survey.their_room);
    let pace = halite.zip(fleets).map(|((near, far), (ours, theirs))| {
        let company =
            (tuning.hostility * theirs + tuning.congestion * ours) / (ours + theirs + 1.0);
        most(0.0, (tuning.surroundings + company) / (near + 1.0) + tuning.region / (far + 1.0))
    });
    pace.collect()
}

/// Whether `ship` must start for home now. A structure takes only four ships a turn, so those of a
/// large fleet leave early, the farthest most of all.
pub(super) fn is_late(survey: &Survey, ship: &Ship) -> bool {
    let Survey { player, tuning, .. } = *survey;
    let queue =
        player.ships().len() as f32 / (player.dropoffs().len() + 1) as f32 * tuning.last_queue;
    let way_home = survey.way_home[survey.cell(ship)];
    let margin = tuning.last_margin + least(queue, way_home) + tuning.last_delay * way_home;
    ship.cargo > 0 && survey.turns_left <= way_home + margin
}

fn smallest(field: &[f32]) -> f32 {
    // Positive floats sort as their bits do, and a minimum of integers runs on vectors.
    field.iter().map(|value| value.to_bits()).min().map_or(NEVER, f32::from_bits)
}
