//! A position as one line of text, as in the official engine's results and `--from-snapshot`.
//!
//! ```text
//! VERSION;fractal,WIDTH,HEIGHT,PLAYERS,SEED;HALITE,HALITE,...,;
//! and for each player    ID;BANK;X-Y,DROPOFF-X-Y,...,;SHIP-X-Y-CARGO,...,;
//! ```

use std::fmt::Write;
use std::str::FromStr;

use gridwise_formats::text::quoted;
use gridwise_formats::{Error, Place, Result};
use gridwise_grid::{Grid, Point, Size};
use gridwise_halite::replay::ENGINE_VERSION;
use gridwise_halite::{Constants, PlayerId, State, StateBuilder};

/// The snapshot of a state.
pub fn encode(state: &State) -> String {
    let (width, height) = (state.size().width(), state.size().height());
    let (players, seed) = (state.map_players(), state.seed());
    let mut text = format!("{ENGINE_VERSION};fractal,{width},{height},{players},{seed};");
    state.halite().values().iter().for_each(|halite| _ = write!(text, "{halite},"));
    for (id, player) in state.players().iter().enumerate() {
        _ = write!(text, ";{id};{};", player.bank());
        _ = write!(text, "{}-{},", player.shipyard().x, player.shipyard().y);
        for dropoff in player.dropoffs() {
            _ = write!(text, "{}-{}-{},", dropoff.id, dropoff.position.x, dropoff.position.y);
        }
        text.push(';');
        for ship in player.ships() {
            _ = write!(text, "{}-{}-{}-{},", ship.id, ship.position.x, ship.position.y, ship.cargo);
        }
    }
    text + ";"
}

/// The first turn of a new game from a snapshot. As in the official engine, ships and dropoffs get
/// new ids in the order listed, and the turn limit follows from the size unless one is given.
pub fn decode(text: &str, constants: Constants, turn_limit: Option<u32>) -> Result<State> {
    let text = text.trim();
    let parts: Vec<_> = text.strip_suffix(';').unwrap_or(text).split(';').collect();
    let [_version, map, cells, players @ ..] = &parts[..] else {
        return Err(Error::new(
            "this is not a snapshot: it should start VERSION;fractal,W,H,PLAYERS,SEED;",
        ));
    };
    let ("fractal", numbers) = map.split_once(',').unwrap_or_default() else {
        return Err(Error::new(format!("the map {} is not of the type `fractal`", quoted(map))));
    };
    let [width, height, map_players, seed] = fixed(numbers, ',', "WIDTH,HEIGHT,PLAYERS,SEED")?;
    let size = Size::new(width, height)?;
    let halite =
        items(cells).map(|cell| fixed(cell, ',', "a cell's halite").map(|[halite]| halite));
    let halite = Grid::from_vec(size, halite.collect::<Result<_>>()?)?;
    let constants = constants.for_game(size, turn_limit)?;

    let mut state =
        State::builder(halite).constants(constants).seed(seed).map_players(map_players as usize);
    let (players, []) = players.as_chunks::<4>() else {
        return Err(Error::new(
            "the last player lacks one of ID;BANK;STRUCTURES;SHIPS: is the text cut off?",
        ));
    };
    let mut players: Vec<_> = players.iter().collect();
    players.sort_by_key(|[id, ..]| id.trim().parse::<PlayerId>().ok());
    let mut ids = [0, 0];
    for (owner, fields) in players.into_iter().enumerate() {
        state = add_player(state, owner, fields, &mut ids)
            .map_err(|error| error.at(Place::Part(format!("player {owner}"))))?;
    }
    Ok(state.build()?)
}

/// Puts a player's pieces on the board, and counts on the next ids of ships and of dropoffs.
fn add_player(
    mut state: StateBuilder,
    owner: PlayerId,
    [id, bank, structures, ships]: &[&str; 4],
    [next_ship, next_dropoff]: &mut [u32; 2],
) -> Result<StateBuilder> {
    if fixed::<PlayerId, 1>(id, ',', "a player's id")? != [owner] {
        return Err(Error::new("it is missing: the ids must count up from 0"));
    }
    let mut structures = items(structures);
    let [x, y] = fixed(structures.next().unwrap_or_default(), '-', "a shipyard, X-Y")?;
    let [bank] = fixed(bank, ',', "a bank")?;
    state = state.player(Point::new(x, y), bank);
    for dropoff in structures {
        let [_, x, y] = fixed(dropoff, '-', "a dropoff, ID-X-Y")?;
        state = state.dropoff(owner, *next_dropoff, Point::new(x, y));
        *next_dropoff += 1;
    }
    for ship in items(ships) {
        let [_, x, y, cargo] = fixed::<i32, 4>(ship, '-', "a ship, ID-X-Y-CARGO")?;
        state = state.ship(owner, *next_ship, (x, y), cargo.unsigned_abs());
        *next_ship += 1;
    }
    Ok(state)
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.trim().split_terminator(',')
}

/// Exactly `N` numbers with `separator` between them.
fn fixed<T: FromStr, const N: usize>(text: &str, separator: char, what: &str) -> Result<[T; N]> {
    let numbers: Option<Vec<T>> =
        text.split(separator).map(|part| part.trim().parse().ok()).collect();
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or_else(|| Error::new(format!("{} is not {what}", quoted(text))))
}
