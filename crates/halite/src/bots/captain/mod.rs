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

use board::Board;
use combat::Combat;
use routes::Routes;
pub use steward::Steward;
use survey::Survey;
use targets::{Errand, Targets};
pub use tuning::Tuning;

use crate::{Bot, Command, PlayerId, Ship, State};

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

    let bids = |index: usize, ship: &Ship| {
        let errand = errands[index];
        orders::ship_bids(survey, ship, errand == Errand::LastReturn, routes.costs(ship, errand))
    };
    let spawn = economy::buys_ship(survey, ship_worth, site.as_ref());
    let spawn = spawn.then_some(wage * survey.tuning.spawn_priority);
    orders::give(survey, site.as_ref(), spawn, bids, commands);
}
