//! The strongest built-in bot. A turn goes through these files in order:
//!
//! ```text
//! survey.rs    where the halite, the inspiration and the fleets are
//! economy.rs   what a ship is worth, and where the next dropoff should stand
//! forecast.rs  where the enemy's ships will move
//! combat.rs    what a wreck is worth, and the inspiration given to the enemy
//! targets.rs   an errand for each ship
//! routes.rs    the cost of each of its five moves
//! orders.rs    those costs as bids for cells, and the winning bids as commands
//! traffic.rs   the cheapest moves for the whole fleet that do not collide
//! ```
//!
//! Nothing is remembered from turn to turn, and only arithmetic that is the same on every platform
//! is used. The weights are all in `tuning.rs`. `steward.rs` lends the economy and the traffic to
//! a bot that chooses its own moves.

mod board;
mod combat;
mod economy;
mod forecast;
mod orders;
mod routes;
mod steward;
mod survey;
mod targets;
mod traffic;
mod tuning;

use board::{Board, least};
use combat::Combat;
use economy::Site;
use routes::Routes;
pub use steward::Steward;
use survey::Survey;
use targets::{Errand, Targets};
pub use tuning::Tuning;

use crate::{Bot, Command, PlayerId, Ship, State};

/// How much less a move scores than a ship's best, for each turn of earnings that it loses.
const TURN_SCORE: f32 = 4.0;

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

    /// A captain with these weights, whatever the number of players.
    pub fn tuned(tuning: Tuning) -> Self {
        Self { board: None, tuning: Some(tuning) }
    }

    fn survey<'a>(&'a mut self, state: &'a State, me: PlayerId) -> Option<Survey<'a>> {
        state.check_player(me).ok()?;
        self.board.take_if(|board| board.torus != state.torus());
        let board = self.board.get_or_insert_with(|| Board::new(state.size()));
        let tuning = self.tuning.as_ref().unwrap_or(Tuning::for_players(state.players().len()));
        Some(Survey::new(state, me, board, tuning))
    }
}

impl Bot for Captain {
    fn name(&self) -> &str {
        "captain"
    }

    fn play(&mut self, state: &State, me: PlayerId, commands: &mut Vec<Command>) {
        let Some(survey) = &self.survey(state, me) else { return };
        let Plan { ship_worth, site, wage, errands, costs } = Plan::new(survey);
        let bids = |index: usize, ship: &Ship| {
            orders::ship_bids(survey, ship, errands[index] == Errand::LastReturn, costs[index])
        };
        let spawn = economy::buys_ship(survey, ship_worth, site.as_ref());
        let spawn = spawn.then_some(wage * survey.tuning.spawn_priority);
        orders::give(survey, site.as_ref(), spawn, bids, commands);
    }

    fn scores(&mut self, state: &State, me: PlayerId) -> Option<Vec<[f32; 5]>> {
        let Plan { wage, costs, .. } = Plan::new(&self.survey(state, me)?);
        let scores = |costs: [f32; 5]| {
            let cheapest = costs.into_iter().fold(f32::INFINITY, least);
            costs.map(|cost| TURN_SCORE * (cheapest - cost) / wage)
        };
        Some(costs.into_iter().map(scores).collect())
    }
}

/// What the captain means to do, before its ships make way for each other.
struct Plan<'a> {
    ship_worth: f32,
    site: Option<Site<'a>>,
    /// The halite that a ship earns in a turn.
    wage: f32,
    errands: Vec<Errand>,
    /// The cost of each move of each ship.
    costs: Vec<[f32; 5]>,
}

impl<'a> Plan<'a> {
    fn new(survey: &Survey<'a>) -> Self {
        let ship_worth = economy::ship_worth(survey);
        let site = economy::plan_dropoff(survey);
        let combat = Combat::new(survey, ship_worth);
        let targets = Targets::new(survey, &combat, site.as_ref());
        let wage = targets.wage();
        let errands = targets.assign(site.as_ref(), wage);
        let routes = Routes::new(survey, &combat, wage, site.as_ref(), &errands);
        let ships = survey.player.ships().iter().zip(&errands);
        let costs = ships.map(|(ship, &errand)| routes.costs(ship, errand)).collect();
        Self { ship_worth, site, wage, errands, costs }
    }
}
