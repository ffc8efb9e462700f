//! The lines of text between the engine and a bot.
//!
//! ```text
//! engine, once    {constants as JSON}         engine, each turn    TURN
//!                 PLAYERS YOUR_ID               for each player    ID SHIPS DROPOFFS BANK
//!   each player   ID X Y                          each ship        ID X Y CARGO
//!                 WIDTH HEIGHT                    each dropoff     ID X Y
//!   each row      HALITE HALITE ...                                CELLS
//!                                                 each cell        X Y HALITE
//! bot, once       NAME                        bot, each turn       g m 3 n c 5
//! ```

mod client;
mod commands;

use std::io::Write;

pub use client::serve;
pub use commands::parse_commands;
use gridwise_grid::Point;
use gridwise_halite::{PlayerId, Replay, State};
use gridwise_halite_io::greeting_to_json;

use crate::Error;

const MAX_NAME_BYTES: usize = 30;

/// Writes all that `player` was sent in a recorded game, up to and including `last_turn`. Given to
/// a bot as its standard input, it takes the bot through that game again.
pub fn write_transcript(
    replay: &Replay,
    player: PlayerId,
    last_turn: u32,
    mut out: impl Write,
) -> Result<(), Error> {
    let start = replay.state(1)?;
    start.check_player(player)?;
    send(&mut out, &greeting(&start, player))?;
    for state in turns_seen(replay, player, last_turn) {
        send(&mut out, &recorded_turn(replay, &state?))?;
    }
    Ok(())
}

fn send(out: &mut impl Write, message: &[u8]) -> Result<(), Error> {
    let sent = out.write_all(message).and_then(|()| out.flush());
    sent.map_err(|error| Error::io("cannot write to the other side", &error))
}

/// The states that a player was sent, which include that of the turn that eliminated it.
pub(crate) fn turns_seen(
    replay: &Replay,
    player: PlayerId,
    last_turn: u32,
) -> impl Iterator<Item = Result<State, gridwise_halite::Error>> {
    let eliminated = (1..replay.turns()).find(|&turn| replay.commands(turn, player).is_none());
    replay.states().take(eliminated.unwrap_or(replay.turns()).min(last_turn) as usize)
}

pub(crate) fn recorded_turn(replay: &Replay, state: &State) -> Vec<u8> {
    let touched = match state.turn() as usize {
        1 => &[][..],
        turn => &replay.frames[turn - 1].cells,
    };
    let mut message = Vec::new();
    write_turn(&mut message, state, touched.iter().map(|&(position, _)| position));
    message
}

pub(crate) fn greeting(state: &State, player: PlayerId) -> Vec<u8> {
    let mut out = greeting_to_json(state).into_bytes();
    out.push(b'\n');
    line(&mut out, [state.players().len() as u64, player as u64]);
    for (id, player) in (0..).zip(state.players()) {
        line(&mut out, [id, player.shipyard().x as u64, player.shipyard().y as u64]);
    }
    line(&mut out, [state.size().width().into(), state.size().height().into()]);
    for row in state.halite().rows() {
        row.iter().for_each(|&halite| number(&mut out, halite.into()));
        out.push(b'\n');
    }
    out
}

pub(crate) fn write_turn(
    out: &mut Vec<u8>,
    state: &State,
    touched: impl ExactSizeIterator<Item = Point>,
) {
    line(out, [state.turn().into()]);
    for (id, player) in (0..).zip(state.players()) {
        line(out, [id, player.ships().len() as u64, player.dropoffs().len() as u64, player.bank()]);
        for ship in player.ships() {
            let Point { x, y } = ship.position;
            line(out, [ship.id.into(), x as u64, y as u64, ship.cargo.into()]);
        }
        for dropoff in player.dropoffs() {
            line(out, [dropoff.id.into(), dropoff.position.x as u64, dropoff.position.y as u64]);
        }
    }
    line(out, [touched.len() as u64]);
    for cell in touched {
        line(out, [cell.x as u64, cell.y as u64, state.halite()[cell].into()]);
    }
}

pub(crate) fn parse_name(line: &[u8]) -> String {
    let name = String::from_utf8_lossy(line.strip_suffix(b"\r").unwrap_or(line));
    name[..name.floor_char_boundary(MAX_NAME_BYTES)].to_owned()
}

fn line<const N: usize>(out: &mut Vec<u8>, values: [u64; N]) {
    values.into_iter().for_each(|value| number(out, value));
    out.pop();
    out.push(b'\n');
}

/// Writes a number and a space. This is most of the referee's own work, so it avoids `fmt`.
fn number(out: &mut Vec<u8>, value: u64) {
    out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
    out.push(b' ');
}
