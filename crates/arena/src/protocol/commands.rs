//! A bot's line, read as leniently as the official engine reads it.

use gridwise_halite::{Command, Direction, ShipId};

use crate::Fault;

const EXCERPT_BYTES: usize = 24;

/// Adds the commands in `line` to `commands`. Spaces are optional, so `gm1n` is two commands, and a
/// `c` without a number ends the line.
///
/// ```
/// use gridwise_halite::{Command, Direction};
///
/// let mut commands = Vec::new();
/// gridwise_arena::protocol::parse_commands(b"gm1n", &mut commands)?;
/// assert_eq!(commands, [Command::Spawn, Command::Move(1, Direction::North)]);
/// # Ok::<(), gridwise_arena::Fault>(())
/// ```
pub fn parse_commands(line: &[u8], commands: &mut Vec<Command>) -> Result<(), Fault> {
    let mut rest = Rest(line);
    loop {
        rest.skip_space();
        let start = rest.0;
        let unreadable = |expected| {
            let excerpt = start[..start.len().min(EXCERPT_BYTES)].trim_ascii_end();
            Fault::Unreadable { excerpt: excerpt.escape_ascii().to_string(), expected }
        };
        let own_ship =
            |id| ShipId::try_from(id).map_err(|_| unreadable("the id of one of its ships"));
        commands.push(match rest.letter() {
            None => return Ok(()),
            Some('g') => Command::Spawn,
            Some('c') => match rest.integer() {
                Some(id) => Command::Build(own_ship(id)?),
                None => return Ok(()),
            },
            Some('m') => {
                let id = rest.integer().ok_or_else(|| unreadable("a ship's id"))?;
                let direction = rest.letter().and_then(Direction::from_letter);
                let direction =
                    direction.ok_or_else(|| unreadable("a direction (n, e, s, w or o)"))?;
                Command::Move(own_ship(id)?, direction)
            }
            Some(_) => return Err(unreadable("a command (g, m or c)")),
        });
    }
}

struct Rest<'a>(&'a [u8]);

impl Rest<'_> {
    fn skip_space(&mut self) {
        while let [b' ' | b'\t'..=b'\r', rest @ ..] = self.0 {
            self.0 = rest;
        }
    }

    fn letter(&mut self) -> Option<char> {
        self.skip_space();
        self.0.split_off_first().map(|&byte| byte.into())
    }

    fn integer(&mut self) -> Option<i64> {
        self.skip_space();
        let sign = usize::from(matches!(self.0, [b'+' | b'-', ..]));
        let digits = self.0[sign..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        str::from_utf8(self.0.split_off(..sign + digits)?).ok()?.parse().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &[u8]) -> String {
        let mut commands = Vec::new();
        match parse_commands(line, &mut commands) {
            Ok(()) => commands.iter().map(Command::to_string).collect::<Vec<_>>().join(", "),
            Err(fault) => fault.to_string(),
        }
    }

    #[test]
    fn lenient_spellings_are_read() {
        assert_eq!(read(b""), "");
        assert_eq!(read(b"  m  +1 \t e c07g\r"), "m 1 e, c 7, g");
        assert_eq!(read(b"g c m 1 n"), "g");
    }

    #[test]
    fn the_unreadable_command_is_quoted() {
        assert_eq!(read(b"g G"), "it sent `G`, where a command (g, m or c) was expected");
        assert!(read(b"m 1 n m 2 x").starts_with("it sent `m 2 x`, where a direction"));
        assert!(read(b"m 1").contains("a direction"));
        assert!(read(b"m n").contains("a ship's id"));
        assert!(read(b"c -1").contains("one of its ships"));
        assert!(read(b"\xff\x1b[2J").starts_with(r"it sent `\xff\x1b[2J`"));
    }
}
