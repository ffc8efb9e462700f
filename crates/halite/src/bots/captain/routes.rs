//! What each of a ship's five moves costs it, in halite: time, fuel and the risk of a wreck.

use gridwise_grid::Point;

use super::board::{Field, STAY, least, most};
use super::combat::Combat;
use super::economy::Site;
use super::survey::Survey;
use super::targets::Errand;
use crate::{Direction, Ship};

/// How many steps of a route to a cell are looked at along each axis.
const LOOKAHEAD: usize = 8;

pub(super) struct Routes<'a> {
    survey: &'a Survey<'a>,
    combat: &'a Combat<'a>,
    wage: f32,
    /// What it costs a laden ship to get home from each cell.
    homeward: Field,
}

impl<'a> Routes<'a> {
    pub(super) fn new(
        survey: &'a Survey<'a>,
        combat: &'a Combat<'a>,
        wage: f32,
        site: Option<&Site>,
        errands: &[Errand],
    ) -> Self {
        let mut routes = Self { survey, combat, wage, homeward: Vec::new() };
        let site = site.filter(|site| site.funded).map(|site| site.position);
        routes.homeward = routes.homeward_costs(site, errands);
        routes
    }

    /// The cost of each move, in the order of [`Direction::ALL`]. Only the differences matter.
    pub(super) fn costs(&self, ship: &Ship, errand: Errand) -> [f32; 5] {
        let mut costs = match errand {
            Errand::Visit(goal) if goal == ship.position => self.mining_costs(ship),
            Errand::Visit(goal) => self.sailing_costs(ship, goal),
            Errand::Unload => self.homing_costs(ship),
            Errand::LastReturn => self.last_costs(ship),
        };
        for (cost, cell) in costs.iter_mut().zip(self.survey.board.moves(self.survey.cell(ship))) {
            *cost += self.combat.cost(ship, cell);
        }
        costs
    }

    fn mining_costs(&self, ship: &Ship) -> [f32; 5] {
        let (survey, tuning) = (self.survey, self.survey.tuning);
        let leaving = self.wage * tuning.leaving_wage
            + survey.gain(ship) * tuning.leaving_gain
            + survey.state.move_cost(ship) as f32;
        let cells = survey.board.moves(survey.cell(ship));
        // Making way costs up to half less if the cell beside is worth mining too.
        let worths = cells.map(|cell| survey.worth_now[cell]);
        let mut costs =
            worths.map(|worth| leaving * (1.0 - 0.5 * worth / (worth + worths[STAY] + 1.0)));
        costs[STAY] = 0.0;
        costs
    }

    fn sailing_costs(&self, ship: &Ship, goal: Point) -> [f32; 5] {
        let (survey, tuning) = (self.survey, self.survey.tuning);
        let torus = survey.board.torus;
        let mut costs = [self.wage * tuning.detour + survey.state.move_cost(ship) as f32; 5];
        let mut cheapest = f32::INFINITY;
        for way in torus.toward(ship.position, goal) {
            costs[way as usize] = self.tolls(torus.step(ship.position, way), goal);
            cheapest = least(cheapest, costs[way as usize]);
        }
        // The dearer way forward still beats waiting.
        for way in torus.toward(ship.position, goal) {
            costs[way as usize] =
                least(costs[way as usize] - cheapest, self.wage * tuning.waiting * 0.9);
        }
        costs[STAY] = self.wage * tuning.waiting - survey.gain(ship) * tuning.waiting_gain;
        costs
    }

    /// The least toll on a shortest way from `from` to `goal`, as far as the lookahead goes.
    fn tolls(&self, from: Point, goal: Point) -> f32 {
        let Survey { board, tuning, .. } = *self.survey;
        let offset = board.torus.offset(from, goal);
        let across = if offset.x > 0 { Direction::East } else { Direction::West };
        let down = if offset.y > 0 { Direction::South } else { Direction::North };
        let [columns, rows] =
            [offset.x, offset.y].map(|gap| LOOKAHEAD.min(gap.unsigned_abs() as usize));
        let mut tolls = [f32::INFINITY; LOOKAHEAD + 1];
        tolls[0] = 0.0;
        let mut row_start = board.cell(from);
        for _ in 0..=rows {
            let (mut cell, mut beside) = (row_start, f32::INFINITY);
            for toll in &mut tolls[..=columns] {
                let own = self.survey.halite[cell] * tuning.outward_burn
                    + self.combat.presence[cell] * self.wage * tuning.outward_block;
                *toll = least(*toll, beside) + own;
                (cell, beside) = (board.moves(cell)[across as usize], *toll);
            }
            row_start = board.moves(row_start)[down as usize];
        }
        // Of two equal ways, the one that leaves a choice for longer gets round more blockers.
        let [x, y] = [offset.x, offset.y].map(|gap| gap.abs() as f32);
        tolls[columns] + self.wage * tuning.straightness * (x - y).abs() / (1.0 + x + y)
    }

    fn homing_costs(&self, ship: &Ship) -> [f32; 5] {
        let (survey, tuning) = (self.survey, self.survey.tuning);
        let mut costs = survey.board.moves(survey.cell(ship)).map(|cell| self.homeward[cell]);
        let onward = costs[..STAY].iter().copied().fold(f32::INFINITY, least);
        let waiting = self.wage * tuning.laden_waiting - survey.gain(ship) * tuning.topping_up;
        costs[STAY] = least(costs[STAY], onward + waiting);
        costs
    }

    /// A step that leaves too few turns to get home loses the cargo.
    fn last_costs(&self, ship: &Ship) -> [f32; 5] {
        let survey = self.survey;
        let cells = survey.board.moves(survey.cell(ship));
        cells.map(|cell| {
            let spare_turns = survey.turns_left - 1.0 - survey.way_home[cell];
            let urgency =
                if spare_turns < 0.0 { 1.0 - spare_turns * 0.1 } else { 0.4 / (1.0 + spare_turns) };
            self.homeward[cell] + urgency * ship.cargo as f32
        })
    }

    /// Cells are settled from home outward. The second round finds ways that first lead away.
    fn homeward_costs(&self, site: Option<Point>, errands: &[Errand]) -> Field {
        let Survey { board, player, .. } = *self.survey;
        let distances = board.distances(player.structures().chain(site));
        let mut farthest = 0.0;
        for (ship, errand) in player.ships().iter().zip(errands) {
            if !matches!(errand, Errand::Visit(_)) {
                farthest = most(farthest, distances[self.survey.cell(ship)]);
            }
        }
        let (order, tolls) = (nearest_first(&distances, farthest as usize + 2), self.laden_tolls());
        let mut costs: Field =
            distances.iter().map(|&way| if way == 0.0 { 0.0 } else { 1e9 }).collect();
        for _ in 0..2 {
            for &cell in &order {
                let [north, east, south, west, own] = board.moves(cell).map(|cell| costs[cell]);
                costs[cell] =
                    least(own, tolls[cell] + least(least(north, east), least(south, west)));
            }
        }
        costs
    }

    /// What passing through each cell costs a laden ship.
    fn laden_tolls(&self) -> Field {
        let (survey, tuning) = (self.survey, self.survey.tuning);
        let (step, burn_rate) = (self.wage * tuning.laden_step, survey.burn_rate());
        let cells = survey.halite.iter().zip(&self.combat.presence);
        let fleets = survey.our_room.iter().zip(&survey.their_room);
        let tolls = cells.zip(fleets).map(|((halite, presence), (ours, theirs))| {
            let fear = tuning.laden_fear * theirs / (theirs + ours + 0.5);
            step + halite * burn_rate + presence * tuning.laden_block + fear
        });
        tolls.collect()
    }
}

/// The cells no farther than `limit`, by a counting sort on their distance.
fn nearest_first(distances: &[f32], limit: usize) -> Vec<usize> {
    let ring = |distance: f32| (distance as u32 as usize).min(limit + 1);
    let mut starts = vec![0; limit + 3];
    distances.iter().for_each(|&distance| starts[ring(distance) + 1] += 1);
    (1..starts.len()).for_each(|ring| starts[ring] += starts[ring - 1]);
    let (mut order, within) = (vec![0; distances.len()], starts[limit + 1]);
    for (cell, &distance) in distances.iter().enumerate() {
        order[starts[ring(distance)]] = cell;
        starts[ring(distance)] += 1;
    }
    order.truncate(within);
    order
}
