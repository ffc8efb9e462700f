//! The bot's side of the protocol.

use std::fmt::Display;
use std::io::{BufRead, Read, Write};

use gridwise_grid::{Grid, Point, Size};
use gridwise_halite::{Bot, Command, MAX_PLAYERS, MAX_SIDE, State, StateBuilder};
use gridwise_halite_io::read_greeting;

use super::send;
use crate::{Error, Fault};

/// Far more than the constants or a row of the widest map take.
const MAX_LINE_BYTES: u64 = 1 << 16;

/// Plays `bot` for an engine that speaks the protocol on `input` and `output`, until `input` ends.
///
/// ```no_run
/// let (input, output) = (std::io::stdin().lock(), std::io::stdout().lock());
/// gridwise_arena::protocol::serve(&mut gridwise_halite::bots::Random, input, output)?;
/// # Ok::<(), gridwise_arena::Error>(())
/// ```
pub fn serve(bot: &mut impl Bot, input: impl BufRead, mut output: impl Write) -> Result<(), Error> {
    let mut lines = Lines { input, text: String::new(), number: 0 };
    lines.expect("the constants")?;
    let (constants, seed) = read_greeting(&lines.text).map_err(|cause| lines.error(cause))?;
    let [players, me]: [usize; 2] = lines.numbers("the number of players and our id")?;
    if me >= players || players > MAX_PLAYERS {
        return Err(lines.error(format!("there is no player {me} of {players}")));
    }
    let shipyard = |_| lines.numbers("a player's id and shipyard").map(|[_, x, y]| point(x, y));
    let shipyards: Vec<_> = (0..players).map(shipyard).collect::<Result<_, _>>()?;
    let mut halite = lines.map()?;
    send(&mut output, format!("{}\n", bot.name()).as_bytes())?;

    while lines.advance()? {
        let state = lines.turn(&shipyards, &mut halite)?.constants(constants.clone()).seed(seed);
        let state = state.map_players(players.next_power_of_two()).build();
        let state =
            state.map_err(|cause| lines.error(format!("in the turn that ends here, {cause}")))?;
        let mut commands = Vec::new();
        bot.try_play(&state, me, &mut commands)
            .map_err(|cause| Fault::Failed(cause).on_turn(state.turn()))?;
        let line = commands.iter().map(Command::to_string).collect::<Vec<_>>().join(" ") + "\n";
        send(&mut output, line.as_bytes())?;
    }
    Ok(())
}

/// A coordinate too large for a point stays off the map.
fn point(x: u32, y: u32) -> Point {
    Point::new(x.try_into().unwrap_or(i32::MAX), y.try_into().unwrap_or(i32::MAX))
}

struct Lines<R> {
    input: R,
    text: String,
    number: usize,
}

impl<R: BufRead> Lines<R> {
    fn map(&mut self) -> Result<Grid<u32>, Error> {
        let [width, height] = self.numbers("the width and height")?;
        let size = Size::new(width, height).ok().filter(|_| width.max(height) <= MAX_SIDE);
        let size = size.ok_or_else(|| self.error(format!("a map cannot be {width}x{height}")))?;
        let mut halite = Grid::filled(size, 0);
        for row in halite.values_mut().chunks_exact_mut(width as usize) {
            self.expect("a row of the map")?;
            self.parse_into(row, "a row of the map")?;
        }
        Ok(halite)
    }

    /// Reads a turn from its first line on, and brings `halite` up to date.
    fn turn(&mut self, shipyards: &[Point], halite: &mut Grid<u32>) -> Result<StateBuilder, Error> {
        let ([turn], mut fleets) = (self.parse("the turn")?, Vec::new());
        for _ in shipyards {
            let [_, ships, dropoffs, bank] =
                self.numbers("a player's id, ships, dropoffs and bank")?;
            let ships =
                (0..ships).map(|_| self.numbers("a ship")).collect::<Result<Vec<_>, _>>()?;
            let dropoffs = (0..dropoffs).map(|_| self.numbers("a dropoff"));
            fleets.push((bank, ships, dropoffs.collect::<Result<Vec<_>, _>>()?));
        }
        let [cells]: [u32; 1] = self.numbers("the number of cells")?;
        for _ in 0..cells {
            let [x, y, amount] = self.numbers("a cell and its halite")?;
            let cell = halite.get_mut(point(x, y));
            *cell.ok_or_else(|| self.error(format!("the cell {x},{y} is off the map")))? = amount;
        }
        let mut state = State::builder(halite.clone()).turn(turn);
        for (owner, (bank, ships, dropoffs)) in fleets.into_iter().enumerate() {
            state = state.player(shipyards[owner], bank);
            for [id, x, y, cargo] in ships {
                state = state.ship(owner, id, point(x, y), cargo);
            }
            for [id, x, y] in dropoffs {
                state = state.dropoff(owner, id, point(x, y));
            }
        }
        Ok(state)
    }

    fn numbers<T: Number, const N: usize>(&mut self, what: &str) -> Result<[T; N], Error> {
        self.expect(what)?;
        self.parse(what)
    }

    fn parse<T: Number, const N: usize>(&self, what: &str) -> Result<[T; N], Error> {
        let mut numbers = [T::default(); N];
        self.parse_into(&mut numbers, what).map(|()| numbers)
    }

    fn parse_into<T: Number>(&self, numbers: &mut [T], what: &str) -> Result<(), Error> {
        let mut words = self.text.split_ascii_whitespace();
        let filled = numbers.iter_mut().try_for_each(|number| {
            *number = words.next()?.parse().ok()?;
            Some(())
        });
        if filled.is_some() && words.next().is_none() {
            return Ok(());
        }
        let found = self.text[..self.text.floor_char_boundary(40)].trim().escape_debug();
        Err(self.error(format!("expected {what} ({} numbers), but found `{found}`", numbers.len())))
    }

    fn expect(&mut self, what: &str) -> Result<(), Error> {
        if self.advance()? {
            Ok(())
        } else {
            Err(self.error(format!("the input ends before {what}")))
        }
    }

    /// Reads the next line that is not blank, if there is one.
    fn advance(&mut self) -> Result<bool, Error> {
        loop {
            self.text.clear();
            self.number += 1;
            match self.input.by_ref().take(MAX_LINE_BYTES).read_line(&mut self.text) {
                Ok(0) => return Ok(false),
                Ok(length) if length as u64 == MAX_LINE_BYTES && !self.text.ends_with('\n') => {
                    return Err(self.error(format!("it is longer than {MAX_LINE_BYTES} bytes")));
                }
                Ok(_) if self.text.trim_ascii().is_empty() => {}
                Ok(_) => return Ok(true),
                Err(cause) => return Err(self.error(cause)),
            }
        }
    }

    fn error(&self, cause: impl Display) -> Error {
        Error::new(format!("line {} from the engine: {cause}", self.number))
    }
}

trait Number: std::str::FromStr + Copy + Default {}

impl<T: std::str::FromStr + Copy + Default> Number for T {}
