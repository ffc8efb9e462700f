//! Where each ship is bound.
//!
//! A cell is scored by the turns that it would take to go there, fill the hold from cells like
//! it, and get home. `pace` is one over the cell's worth, with a share for its surroundings:
//!
//! ```text
//! turns = distance + room * pace * (mining + roaming * distance) + homing * way home
//! ```
//!
//! No two ships get the same cell. The ship nearest to its choice claims first, and one that finds
//! its choice taken chooses again. A ship goes home once filling up would pay less than a new trip.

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

pub(super) struct Targets<'a> {
    survey: &'a Survey<'a>,
    combat: &'a Combat<'a>,
    prey: Vec<&'a Ship>,
    /// The distance to the nearest structure, counting the one that is planned.
    way_home: Field,
    pace: Field,
    /// The best pace of any cell, which bounds the search.
    best_pace: f32,
    /// The halite that a ship earns in a turn, over a whole trip.
    pub(super) wage: f32,
}

impl<'a> Targets<'a> {
    pub(super) fn new(survey: &'a Survey<'a>, combat: &'a Combat<'a>, site: Option<&Site>) -> Self {
        let tuning = survey.tuning;
        let homes = survey.player.structures().chain(site.map(|site| site.position));
        let cells = survey.worth_later.iter().zip(&survey.surroundings).zip(&combat.presence);
        let pace = cells.map(|((worth, around), presence)| {
            (1.0 + tuning.contested * presence) / (worth + 0.01)
                + tuning.surroundings / (around + 1.0)
        });
        let pace: Field = pace.collect();
        let mut targets = Self {
            survey,
            combat,
            prey: combat.prey(),
            way_home: survey.board.distances(homes.clone()),
            best_pace: smallest(&pace),
            pace,
            wage: 0.0,
        };
        let fresh_trip =
            |home| targets.search(home, survey.capacity, Choice { position: home, turns: NEVER });
        let wages = homes.clone().map(|home| survey.capacity / fresh_trip(home).turns);
        targets.wage = most(tuning.least_wage, wages.sum::<f32>() / homes.count() as f32);
        targets
    }

    /// The errand of each of our ships.
    pub(super) fn assign(&mut self, site: Option<&Site>) -> Vec<Errand> {
        let (survey, ships) = (self.survey, self.survey.player.ships());
        let mut errands = vec![Errand::Unload; ships.len()];
        let mut queue = BinaryHeap::new();
        let late = late_ships(survey);
        for (index, ship) in ships.iter().enumerate() {
            match site {
                _ if late[index] => errands[index] = Errand::LastReturn,
                Some(site) if site.funded && site.builder.id == ship.id => {
                    errands[index] = Errand::Visit(site.position);
                }
                _ => queue.push(Reverse((0, 0, index, None))),
            }
        }
        while let Some(Reverse((_, _, index, claim))) = queue.pop() {
            let ship = &ships[index];
            if let Some(cell) = claim.filter(|&cell: &usize| self.pace[cell] < NEVER) {
                self.pace[cell] = NEVER;
                continue;
            }
            let choice = self.best_cell(ship);
            if let Some(prey) = self.best_prey(ship, choice.turns) {
                errands[index] = Errand::Visit(prey);
            } else if self.should_unload(ship, choice.turns) {
                errands[index] = Errand::Unload;
            } else {
                errands[index] = Errand::Visit(choice.position);
                let distance = survey.board.torus.distance(ship.position, choice.position);
                let cell = survey.board.cell(choice.position);
                if distance == 0 {
                    self.pace[cell] = NEVER;
                } else {
                    queue.push(Reverse((distance, ship.cargo, index, Some(cell))));
                }
            }
        }
        errands
    }

    fn should_unload(&self, ship: &Ship, turns: f32) -> bool {
        let (survey, tuning) = (self.survey, self.survey.tuning);
        let extra_turns = turns - tuning.homing * self.way_home[survey.cell(ship)];
        let early = survey.turns_left / survey.state.turn_limit() as f32;
        let eagerness = tuning.unloading + tuning.early_unloading * early * early * early * early;
        let laden = ship.cargo as f32 >= tuning.least_load * survey.capacity;
        (laden && survey.room(ship) < extra_turns * self.wage * eagerness)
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
                self.survey.worth_now[cell] - tuning.deterrence * self.combat.risk(ship, cell);
            let own = if cell == here {
                tuning.staying
            } else {
                1.0 + tuning.contested * self.combat.presence[cell]
            };
            let pace = own / most(worth, 0.01)
                + tuning.surroundings / (self.survey.surroundings[cell] + 1.0);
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
            let cells = board
                .column_gaps(from)
                .iter()
                .zip(&self.pace[row.clone()])
                .zip(&self.way_home[row.clone()]);
            let trips = cells.map(|((across, &pace), &way_home)| {
                let distance = across + down;
                let possible = (distance > 1.0) & (distance + way_home < turns_left);
                if possible { self.turns(distance, room, pace, way_home) } else { NEVER }
            });
            // Counting runs on vectors, and most rows have nothing better.
            if trips.clone().map(|turns| u32::from(turns < best.turns)).sum::<u32>() > 0 {
                for (cell, turns) in row.zip(trips) {
                    if turns < best.turns && self.pace[cell] < NEVER {
                        best = Choice { position: board.point(cell), turns };
                    }
                }
            }
        }
        best
    }

    /// An enemy ship that pays better to chase than a trip of `turns` does.
    fn best_prey(&self, ship: &Ship, mut turns: f32) -> Option<Point> {
        let (survey, mut best) = (self.survey, None);
        for enemy in &self.prey {
            let distance = survey.board.torus.distance(ship.position, enemy.position) as f32;
            if distance > least(survey.tuning.hunting_range, survey.turns_left) && turns < NEVER {
                continue;
            }
            let prize =
                self.combat.wreck(ship, enemy, survey.cell(enemy))[0] * survey.tuning.hunting;
            let chase = self.turns(
                distance,
                survey.room(ship),
                1.0 / prize,
                self.way_home[survey.cell(enemy)],
            );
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

/// Which ships must start for home now. A structure takes four ships a turn, so the farthest
/// ships of a large fleet leave early.
fn late_ships(survey: &Survey) -> Vec<bool> {
    let (ships, tuning) = (survey.player.ships(), survey.tuning);
    let queue = ships.len() as f32 / survey.player.structures().count() as f32 * tuning.last_queue;
    let late = |ship: &Ship| {
        let way_home = survey.way_home[survey.cell(ship)];
        let margin = tuning.last_margin + least(queue, way_home) + tuning.last_delay * way_home;
        ship.cargo > 0 && survey.turns_left <= way_home + margin
    };
    ships.iter().map(late).collect()
}

fn smallest(field: &[f32]) -> f32 {
    // Positive floats sort as their bits do, and a minimum of integers runs on vectors.
    field.iter().map(|value| value.to_bits()).min().map_or(NEVER, f32::from_bits)
}
