use gridwise_grid::Point;

use crate::{Bot, Command, Direction, PlayerId, Ship, State};

/// How far a ship looks for a cell to mine.
const SIGHT: i32 = 8;

/// Sends each ship to the cell with the most halite for the distance, and home when it is nearly
/// full. It builds no dropoffs and does not fight. Copy it to start a bot of your own.
#[derive(Clone, Copy, Debug, Default)]
pub struct Greedy;

impl Bot for Greedy {
    fn name(&self) -> &str {
        "greedy"
    }

    fn play(&mut self, state: &State, me: PlayerId, commands: &mut Vec<Command>) {
        let Some(player) = state.players().get(me) else { return };
        let (torus, home) = (state.torus(), player.shipyard());
        let closing = state.turns_left() <= 20;

        // A ship holds its cell until it has picked another, so that no two end on the same one.
        let mut held: Vec<Point> = player.ships().iter().map(|ship| ship.position).collect();
        let mut goals = held.clone();
        for (index, ship) in player.ships().iter().enumerate() {
            let goal =
                if should_unload(state, ship) { home } else { best_cell(state, ship, &goals) };
            goals[index] = goal;
            if goal == ship.position || !state.can_move(ship) {
                continue;
            }
            let is_open = |&direction: &Direction| {
                let cell = torus.step(ship.position, direction);
                let enemy = state.ship_at(cell).is_some_and(|other| other.owner != me);
                (cell == home && closing) || !(held.contains(&cell) || (enemy && cell != home))
            };
            // A ship that is blocked steps aside, in a direction that changes, to break up jams.
            let mut aside = (0..4).map(|side| Direction::STEPS[(side + state.turn() as usize) % 4]);
            let ahead = torus.toward(ship.position, goal).filter(is_open);
            let cheapest = ahead.min_by_key(|&way| state.halite()[torus.step(ship.position, way)]);
            if let Some(direction) = cheapest.or_else(|| aside.find(is_open)) {
                held[index] = torus.step(ship.position, direction);
                commands.push(Command::Move(ship.id, direction));
            }
        }

        let price = u64::from(state.constants().ship_cost);
        let early = state.turn() <= state.turns_left();
        let enough_halite = state.total_halite() > 5 * price * state.ships().count() as u64;
        if early && enough_halite && player.bank() >= price && !held.contains(&home) {
            commands.push(Command::Spawn);
        }
    }
}

/// Whether the ship is nearly full, or has only just the time to get home. Less cargo is enough
/// near home, so that a ship does not turn back for what it burnt on the way.
fn should_unload(state: &State, ship: &Ship) -> bool {
    let player = state.player(ship.owner);
    let way_home = state.torus().distance(ship.position, player.shipyard());
    let percent = (70 + 2 * way_home).min(90);
    let queue = player.ships().len() as u32 / 4 + 2;
    ship.cargo * 100 >= state.constants().max_cargo * percent
        || state.turns_left() <= way_home + queue
}

/// The cell in sight, not yet `taken`, that pays most for the turns spent on it and on the way.
fn best_cell(state: &State, ship: &Ship, taken: &[Point]) -> Point {
    let torus = state.torus();
    let pay = |cell| {
        let distance = torus.distance(ship.position, cell);
        let turns = if distance == 0 { 1 } else { distance + 3 };
        f64::from(state.halite()[cell]) / f64::from(turns)
    };
    let mut best = ship.position;
    for y in -SIGHT..=SIGHT {
        for x in y.abs() - SIGHT..=SIGHT - y.abs() {
            let cell = torus.wrap(ship.position + Point::new(x, y));
            if pay(cell) > pay(best) && !taken.contains(&cell) {
                best = cell;
            }
        }
    }
    best
}
