//! The strongest built-in bot. A turn goes through these files in order:
//!
//! ```text
//! survey.rs    where the halite, the inspiration and the fleets are
//! economy.rs   what a ship is worth, and where the next dropoff should stand
//! forecast.rs  where the enemy's ships will move
//! combat.rs    what a wreck is worth, and the inspiration given to the enemy
//! targets.rs   an errand for each ship
//! routes.rs    the cost of each of its five moves
//! traffic.rs   the cheapest moves for the whole fleet that do not collide
//! ```
//!
//! Nothing is remembered from turn to turn, and only arithmetic that is the same on every platform
//! is used. The weights are all in `tuning.rs`.

mod board;
mod combat;
mod economy;
mod forecast;
mod routes;
mod survey;
mod targets;
mod traffic;
mod tuning;

use board::Board;
use combat::Combat;
use routes::Routes;
use survey::Survey;
use targets::{Errand, Targets};
use traffic::{Bid, Bids};
pub use tuning::Tuning;

use crate::{Bot, Command, Direction, PlayerId, Ship, State};

/// Plays the whole game: it picks targets, builds dropoffs, seeks inspiration, fights where it is
/// stronger, and brings everything home at the end.
///
/// Its moves follow from the [`State`] alone, so it can take over any game on any turn, and a
/// network that sees the state can learn from it.
///
/// ```
/// use gridwise_halite::{Game, bots::Captain};
///
/// let mut game = Game::builder().seed(1).size("32x32".parse()?).players(1).build()?;
/// game.play(&mut [Captain::new()]);
/// assert!(game.statistics()[0].score > 50_000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Captain {
    board: Option<Board>,
    tuning: Option<Tuning>,
}

impl Captain {
    /// A captain for any map and any seat.
    pub fn new() -> Self {
        Self::default()
    }

    /// A captain with other weights, for the tuner.
    #[doc(hidden)]
    pub fn tuned(tuning: Tuning) -> Self {
        Self { board: None, tuning: Some(tuning) }
    }
}

impl Bot for Captain {
    fn name(&self) -> &str {
        "captain"
    }

    fn play(&mut self, state: &State, me: PlayerId, commands: &mut Vec<Command>) {
        if state.check_player(me).is_err() {
            return;
        }
        self.board.take_if(|board| board.torus != state.torus());
        let board = self.board.get_or_insert_with(|| Board::new(state.size()));
        let tuning = self.tuning.as_ref().unwrap_or(Tuning::for_players(state.players().len()));
        command_fleet(&Survey::new(state, me, board, tuning), commands);
    }
}

fn command_fleet(survey: &Survey, commands: &mut Vec<Command>) {
    let ship_worth = economy::ship_worth(survey);
    let site = economy::plan_dropoff(survey);
    let combat = Combat::new(survey, ship_worth);
    let targets = Targets::new(survey, &combat, site.as_ref());
    let wage = targets.wage();
    let errands = targets.assign(site.as_ref(), wage);
    let routes = Routes::new(survey, &combat, wage, site.as_ref(), &errands);

    let (mut sailors, mut bids) = (Vec::new(), Vec::new());
    for (ship, errand) in survey.player.ships().iter().zip(errands) {
        if site.as_ref().is_some_and(|site| site.ready && site.builder == ship) {
            commands.push(Command::Build(ship.id));
        } else {
            sailors.push(ship.id);
            bids.push(ship_bids(survey, ship, errand, routes.costs(ship, errand)));
        }
    }
    let price = survey.state.constants().ship_cost;
    let spare = survey.player.bank().checked_sub(site.map_or(0, |site| site.reserve));
    if ship_worth > price as f32 && spare >= Some(price.into()) {
        bids.push(spawn_bids(survey, wage * survey.tuning.spawn_priority));
    }

    let mut picks = traffic::resolve(&bids, survey.board.area()).into_iter();
    for (ship, pick) in sailors.into_iter().zip(&mut picks) {
        commands.push(Command::Move(ship, Direction::ALL[pick]));
    }
    if picks.next() == Some(0) {
        commands.push(Command::Spawn);
    }
}

fn ship_bids(survey: &Survey, ship: &Ship, errand: Errand, costs: [f32; 5]) -> Bids {
    let cells = survey.board.moves(survey.cell(ship));
    // A player with no ship and less than the price of one is bankrupt, and scores nothing.
    let solvent = survey.player.bank() >= survey.state.constants().ship_cost.into();
    let may_sink = errand == Errand::LastReturn && solvent;
    Direction::ALL.map(|way| {
        let cell = cells[way as usize];
        let shared = may_sink && survey.way_home[cell] == 0.0;
        let possible = way == Direction::Stay || survey.state.can_move(ship);
        possible.then(|| bid((!shared).then_some(cell), costs[way as usize]))
    })
}

/// A new ship bids for the shipyard like any other; its second choice is to wait a turn.
fn spawn_bids(survey: &Survey, cost_of_waiting: f32) -> Bids {
    let shipyard = survey.board.cell(survey.player.shipyard());
    [Some(bid(Some(shipyard), 0.0)), Some(bid(None, cost_of_waiting)), None, None, None]
}

/// Costs become whole numbers, so that the sums in the assignment are exact.
fn bid(cell: Option<usize>, cost: f32) -> Bid {
    Bid { cell, cost: (cost * 64.0).clamp(-1e12, 1e12) as i64 }
}
