//! Pictures of Halite III. Halite is grey, darker where there is more, so that colour is left for
//! the players. Player 0's ships are `a` and its structures `A`, player 1's `b` and `B`, and so on.

mod film;
mod window;

pub use film::{film, frame};
use gridwise_formats::Rgba;
use gridwise_grid::Grid;
use gridwise_halite::{PlayerId, Replay, State};
pub use window::{channel, window};

use crate::palette::{FLOOR, WALL};
use crate::{Chart, Figure, Mark};

/// The bands of halite in a key and in text without colour: the least amount, and its character.
const BANDS: [(u32, char); 5] = [(0, ' '), (25, '.'), (100, ':'), (300, '+'), (700, '#')];

/// The colour of a player.
pub const fn player_color(player: PlayerId) -> Rgba {
    Rgba::category(player)
}

/// The letter of a player's ships.
pub(crate) const fn player_letter(player: PlayerId) -> char {
    (b'a' + (player % 26) as u8) as char
}

/// The bots' names as they are safe to print: a bot chooses its own, and may put control codes in it.
pub fn player_names(replay: &Replay) -> Vec<String> {
    let safe = |name: &str| name.replace(char::is_control, "?").chars().take(40).collect();
    replay.seats.iter().map(|seat| safe(&seat.name)).collect()
}

/// The board in a game that lasts `turns`, with each player's name, bank and fleet in the key.
pub fn board(state: &State, names: &[String], turns: u32) -> Figure {
    let moment = match state.turn() {
        turn if turn > turns => format!("The end, after turn {turns}"),
        turn => format!("Turn {turn} of {turns}"),
    };
    let (size, seed, halite) = (state.size(), state.seed(), state.total_halite());
    let caption = format!("{size}, seed {seed}, with {halite} halite in the sea");
    let mut figure = sea(state.halite()).title(moment).caption(caption);
    for (id, (player, name)) in state.players().iter().zip(names).enumerate() {
        figure = player.structures().fold(figure, |figure, at| figure.mark(at, structure_mark(id)));
        let (bank, ships) = (player.bank(), player.ships().len());
        figure = figure.key(ship_mark(id), format!("{name}: bank {bank}, ships {ships}"));
    }
    figure = figure.key(structure_mark(0), "shipyard or dropoff");
    for ship in state.ships() {
        figure = figure.mark(ship.position, ship_mark(ship.owner));
    }
    halite_key(figure)
}

/// Each player's bank over the game.
pub fn scores(replay: &Replay) -> Chart {
    let title = format!("Banks on {}, seed {}", replay.halite.size(), replay.seed);
    let mut chart = Chart::new(title, "turn", "halite");
    for (player, name) in player_names(replay).iter().enumerate() {
        let banks = replay.banks(player).enumerate().map(|(turn, bank)| (turn as f64, bank as f64));
        chart = chart.series(format!("{player} {name}"), player_color(player), banks);
    }
    chart
}

fn ship_mark(player: PlayerId) -> Mark {
    Mark::disc(player_color(player), player_letter(player))
}

fn structure_mark(player: PlayerId) -> Mark {
    Mark::block(player_color(player), player_letter(player).to_ascii_uppercase())
}

fn sea(halite: &Grid<u32>) -> Figure {
    let symbol =
        |&amount: &u32| BANDS.iter().rfind(|band| amount >= band.0).map_or(' ', |band| band.1);
    Figure::new(halite.map(|&amount| shade(amount))).symbols(halite.values().iter().map(symbol))
}

fn halite_key(figure: Figure) -> Figure {
    BANDS[1..].iter().fold(figure, |figure, &(amount, symbol)| {
        figure.key(Mark::block(shade(amount), symbol), format!("{amount} halite"))
    })
}

/// The power spreads out the small amounts, which most cells hold. Few shades keep files small.
fn shade(halite: u32) -> Rgba {
    const SHADES: f64 = 32.0;
    let share = (f64::from(halite) / 1000.0).min(1.0).powf(0.7);
    FLOOR.mixed(WALL, (share * SHADES).round() / SHADES)
}
